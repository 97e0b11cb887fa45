//! `--capture`, `--dump-text` and `--dump-vram`.

use crate::{
    Result,
    hardware::{Frame, Screen},
    machine::ports::Observer,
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
    covered: Option<Screen>,
}

impl Dump {
    pub fn new(kind: DumpKind, file: OutputFile) -> Self {
        Self { kind, file: Some(file), covered: None }
    }
}

impl Observer for Dump {
    fn covered(&mut self, own: &Frame) {
        self.covered = Some(own.screen.clone());
    }

    fn finish(&mut self, last: &Frame, _: Duration) -> Result<()> {
        let Some(mut file) = self.file.take() else { return Ok(()) };
        let screen = self.covered.as_ref().unwrap_or(last.screen);
        match self.kind {
            DumpKind::Text => file.append(screen.text().as_bytes()),
            DumpKind::Vram => {
                for cell in (0..screen.rows()).flat_map(|row| screen.row(row)) {
                    file.append(&[cell.glyph().nearest_code(), cell.pen().attribute()]);
                }
            }
        }
        file.commit()
    }
}
