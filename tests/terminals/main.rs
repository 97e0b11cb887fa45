//! Period terminals through the library: their descriptions, their models and the encoder.

#[path = "../common/mod.rs"]
mod common;

mod ansi_bbs;
mod behaviour;
mod block_mode;
mod descriptions;
mod encoding;
mod streams;
mod terminfo;

use glasstty::hardware::{AdapterKind, Description, Device, Position, Screen, Style};

const ZORBA: &str = r#"
name = "Telcon Zorba"
# base = "tvi925"               # start from another description, and change only what differs
clear = '\EH\EE'                # \E is Esc, ^Z a control code, \x1B any byte; \\ \^ \{ are themselves
move = '\EY{row+32}{col+32}'    # from 0; {row+32} is one byte, {row+1:d} decimal digits; either order
"#;

/// A built-in by its name, or a description by its text.
fn described(name_or_text: &str) -> Description {
    Description::built_in(name_or_text).unwrap_or_else(|| {
        Description::parse(name_or_text).unwrap_or_else(|error| panic!("{error}"))
    })
}

/// A device, with short ways to ask about it.
struct Probe(Box<dyn Device>);

impl Probe {
    fn of(description: &Description) -> Self {
        Self(description.device(AdapterKind::Vga))
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.write(bytes.as_ref());
        self
    }

    fn screen(&mut self) -> &Screen {
        self.0.frame().screen()
    }

    /// The rows down to the last with text, between bars.
    fn text(&mut self) -> String {
        self.screen().text().trim_end().replace('\n', "|")
    }

    fn cursor(&mut self) -> (usize, usize) {
        let Position { row, column } = self.screen().cursor();
        (row, column)
    }

    fn style(&mut self, row: usize, column: usize) -> Style {
        let screen = self.screen();
        screen.row(row)[column].pen().look(screen.colouring()).style
    }

    fn status(&mut self) -> Option<String> {
        let text: String =
            self.screen().status_line()?.iter().map(|cell| cell.glyph().to_char()).collect();
        Some(text.trim_end().into())
    }

    fn replies(&mut self) -> String {
        let mut replies = Vec::new();
        self.0.take_replies(&mut replies);
        replies.into_iter().map(char::from).collect()
    }
}

/// A fresh terminal that has been sent some bytes.
fn after(name_or_text: &str, bytes: impl AsRef<[u8]>) -> Probe {
    let mut probe = Probe::of(&described(name_or_text));
    probe.send(bytes);
    probe
}
