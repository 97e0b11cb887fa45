//! `--capture`, `--dump-text` and `--dump-vram`.

use crate::{
    Result,
    hardware::{Frame, Screen},
    machine::Observer,
    storage::OutputFile,
};
use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) enum DumpKind {
    /// Every byte that the program sent to its device.
    Capture,
    /// The characters of the device's own last screen.
    Text,
    /// That screen's character and attribute bytes, as in a PC's video memory.
    Vram,
}

pub(crate) struct Dump {
    kind: DumpKind,
    file: OutputFile,
}

impl Dump {
    pub fn new(kind: DumpKind, file: OutputFile) -> Self {
        Self { kind, file }
    }
}

impl Observer for Dump {
    fn bytes(&mut self, bytes: &[u8]) {
        if let DumpKind::Capture = self.kind {
            self.file.append(bytes);
        }
    }

    fn last_screen(&mut self, screen: &Screen) {
        match self.kind {
            DumpKind::Capture => {}
            DumpKind::Text => self.file.append(screen.text().as_bytes()),
            DumpKind::Vram => {
                for cell in (0..screen.rows()).flat_map(|row| screen.row(row)) {
                    self.file.append(&[cell.glyph().nearest_code(), cell.pen().attribute()]);
                }
            }
        }
    }

    fn finish(&mut self, _: &Frame, _: Duration) -> Result<()> {
        self.file.commit()
    }
}
