//! `--capture`, `--dump-text` and `--dump-vram`.

use crate::{
    Result,
    hardware::{Frame, Screen},
    machine::Observer,
    storage::OutputFile,
};
use std::time::Duration;

/// Every byte that the program sent to its device.
pub(crate) struct Capture(pub Option<OutputFile>);

impl Observer for Capture {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.iter_mut().for_each(|file| file.append(bytes));
    }

    fn finish(&mut self, _: &Frame, _: Duration) -> Result<()> {
        self.0.take().map_or(Ok(()), OutputFile::commit)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum DumpKind {
    Text,
    /// Character and attribute bytes, as in a PC's video memory.
    Vram,
}

/// The device's own last screen.
pub(crate) struct Dump {
    kind: DumpKind,
    file: Option<OutputFile>,
}

impl Dump {
    pub fn new(kind: DumpKind, file: OutputFile) -> Self {
        Self { kind, file: Some(file) }
    }
}

impl Observer for Dump {
    fn last_screen(&mut self, screen: &Screen) {
        let Some(file) = &mut self.file else { return };
        match self.kind {
            DumpKind::Text => file.append(screen.text().as_bytes()),
            DumpKind::Vram => {
                for cell in (0..screen.rows()).flat_map(|row| screen.row(row)) {
                    file.append(&[cell.glyph().nearest_code(), cell.pen().attribute()]);
                }
            }
        }
    }

    fn finish(&mut self, _: &Frame, _: Duration) -> Result<()> {
        self.file.take().map_or(Ok(()), OutputFile::commit)
    }
}
