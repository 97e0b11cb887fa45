//! A device of your own: a 40-column glass teletype with only capitals, in an ADM-3A's face.
//! Try `cargo run --example device`, then add `-- --window --crt`.

use glasstty::{LineEditor, Machine, Program, Result, hardware::*};
use std::process::ExitCode;

const ROWS: usize = 24;
const COLUMNS: usize = 40;

struct Teletype {
    screen: Screen,
    looks_like: Description,
}

impl Device for Teletype {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            let Position { mut row, mut column } = self.screen.cursor();
            match byte {
                b'\r' => column = 0,
                b'\x08' => column = column.saturating_sub(1),
                b'\n' if row + 1 == ROWS => self.screen.scroll_up(0, Cell::BLANK),
                b'\n' => row += 1,
                b' '..=b'~' => {
                    let glyph = Glyph::from_code(byte.to_ascii_uppercase());
                    self.screen.row_mut(row)[column] = Cell::new(glyph, Pen::PLAIN);
                    column += 1;
                }
                _ => {}
            }
            self.screen.set_cursor(Position::new(row, column));
        }
    }

    fn frame(&mut self) -> Frame<'_> {
        Frame::of_text(&self.screen).with_face_of(&self.looks_like)
    }
}

fn main() -> ExitCode {
    let screen = Screen::new(ROWS, COLUMNS, Colouring::Phosphor);
    let looks_like = Description::built_in("adm3a").expect("a built-in terminal");
    Program::new("device").run_on(Teletype { screen, looks_like }, count_words)
}

fn count_words(machine: &mut Machine) -> Result<()> {
    let mut editor = LineEditor::new(200).with_history(20);
    machine.print("Type a line. Esc leaves.\r\n> ")?;
    while let Some(line) = machine.read_line(&mut editor)? {
        machine.print(&format!("\r\nWords: {}\r\n> ", line.split_whitespace().count()))?;
    }
    Ok(())
}
