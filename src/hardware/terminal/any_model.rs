//! A terminal of whichever model its description names.

use super::{
    DescribedTerminal, Description, Model, Reading, vt100::Vt100, xterm_color::XtermColor,
};
use crate::hardware::{AdapterKind, AnsiSys, Device, Frame, Key, Note, Screen, Traced};
use std::fmt;

/// The terminal that a [`Description`] describes, such as a TeleVideo 925 or a VT100.
///
/// It behaves as the device of [`Description::device`] does, and can be cloned. ANSI.SYS gets a
/// VGA.
#[derive(Clone)]
pub struct Terminal(AnyModel);

#[derive(Clone)]
enum AnyModel {
    Described(Box<DescribedTerminal>),
    AnsiSys(Box<AnsiSys>),
    Vt100(Box<Vt100>),
    XtermColor(Box<XtermColor>),
}

impl Terminal {
    /// A terminal just switched on.
    pub fn new(description: &Description) -> Self {
        Self(AnyModel::new(description, AdapterKind::Vga))
    }

    /// The model that has pages, block mode and sending, if it is that one.
    #[cfg_attr(not(feature = "programs"), allow(dead_code))]
    pub(crate) fn as_described(&mut self) -> Option<&mut DescribedTerminal> {
        match &mut self.0 {
            AnyModel::Described(terminal) => Some(terminal),
            _ => None,
        }
    }

    /// Interprets one byte, and says what kind of code it completed.
    #[cfg_attr(not(feature = "programs"), allow(dead_code))]
    pub(crate) fn read(&mut self, byte: u8) -> Reading {
        match &mut self.0 {
            AnyModel::Described(terminal) => terminal.read(byte),
            AnyModel::AnsiSys(console) => Reading::of_traced(&console.trace(byte)),
            AnyModel::Vt100(terminal) => terminal.read(byte),
            AnyModel::XtermColor(terminal) => terminal.read(byte),
        }
    }
}

impl Description {
    /// The device that this describes, just switched on. `adapter` matters only to ANSI.SYS.
    pub fn device(&self, adapter: AdapterKind) -> Box<dyn Device> {
        match AnyModel::new(self, adapter) {
            // Callers find the console by its type, to reach its adapter.
            AnyModel::AnsiSys(console) => console,
            model => Box::new(Terminal(model)),
        }
    }
}

impl AnyModel {
    fn new(description: &Description, adapter: AdapterKind) -> Self {
        match description.model {
            Model::Described => Self::Described(DescribedTerminal::new(description).into()),
            Model::AnsiSys => Self::AnsiSys(AnsiSys::new(adapter).into()),
            Model::Vt100 | Model::AnsiBbs => Self::Vt100(Vt100::new(description).into()),
            Model::XtermColor => Self::XtermColor(XtermColor::new(description).into()),
        }
    }
}

/// Calls a method of whichever model it is.
macro_rules! forward {
    ($model:expr, $($call:tt)*) => {
        match $model {
            AnyModel::Described(device) => device.$($call)*,
            AnyModel::AnsiSys(device) => device.$($call)*,
            AnyModel::Vt100(device) => device.$($call)*,
            AnyModel::XtermColor(device) => device.$($call)*,
        }
    };
}

impl Device for Terminal {
    fn write(&mut self, bytes: &[u8]) {
        forward!(&mut self.0, write(bytes));
    }

    fn frame(&mut self) -> Frame<'_> {
        forward!(&mut self.0, frame())
    }

    fn take_bell(&mut self) -> bool {
        forward!(&mut self.0, take_bell())
    }

    fn take_notes(&mut self, notes: &mut Vec<Note>) {
        forward!(&mut self.0, take_notes(notes));
    }

    fn take_replies(&mut self, replies: &mut Vec<u8>) {
        forward!(&mut self.0, take_replies(replies));
    }

    fn key_bytes(&self, key: Key, bytes: &mut Vec<u8>) {
        forward!(&self.0, key_bytes(key, bytes));
    }

    fn trace(&mut self, byte: u8) -> Traced {
        forward!(&mut self.0, trace(byte))
    }

    fn keep_history(&mut self, rows: usize) {
        forward!(&mut self.0, keep_history(rows));
    }

    fn history(&mut self) -> Option<Screen> {
        forward!(&mut self.0, history())
    }
}

impl fmt::Debug for Terminal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terminal").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::{Moment, Rasteriser};

    #[test]
    fn a_terminal_and_its_clone_have_the_full_model() {
        for name in ["vt100", "xterm-color", "ansi.sys"] {
            let mut terminal = Terminal::new(&Description::built_in(name).unwrap());
            terminal.write(b"\x1b[3;4Ha\x1b[6");
            let (mut copy, mut replies) = (terminal.clone(), Vec::new());
            copy.write(b"n");
            copy.take_replies(&mut replies);
            assert!(replies.starts_with(b"\x1b[") && replies.contains(&b'R'), "{name}");
            assert_eq!(copy.frame().screen().row_text(2), "   a", "{name}");
        }
    }

    #[test]
    fn a_terminal_is_drawn_in_its_own_face_unless_given_the_pcs() {
        let mut terminal = Terminal::new(&Description::built_in("vt100").unwrap());
        let width = |frame: &Frame| Rasteriser::default().render(frame, Moment::Lit).width;
        assert_eq!(width(&terminal.frame()), 800);
        let pc = Description::built_in("ansi.sys").unwrap();
        assert_eq!(width(&terminal.frame().with_face_of(&pc)), 720);
    }
}
