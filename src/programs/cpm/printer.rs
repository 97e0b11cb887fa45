//! The printer: a new file in drive A's folder for each run that prints.

use super::CpmComputer;
use crate::{Error, storage::GrowingFile};
use std::{io, path::PathBuf};

/// Output is written when this much waits, and whenever the program waits or ends.
const MOST_UNWRITTEN: usize = 4096;
const LONGEST_PRINTOUT: u64 = 8 << 20;

#[derive(Default)]
pub(super) struct Printer {
    file: Option<(PathBuf, Box<dyn GrowingFile>)>,
    length: u64,
    unwritten: Vec<u8>,
    has_failed: bool,
}

impl CpmComputer<'_> {
    pub(super) fn send_to_printer(&mut self, byte: u8) {
        self.printer.unwritten.push(byte);
        self.note_work();
        if self.printer.unwritten.len() >= MOST_UNWRITTEN {
            self.write_printout();
        }
    }

    pub(super) fn write_printout(&mut self) {
        let bytes = std::mem::take(&mut self.printer.unwritten);
        if bytes.is_empty() || self.printer.has_failed {
            return;
        }
        if let Err(why) = self.append_to_printout(&bytes) {
            (self.printer.has_failed, self.has_failed) = (true, true);
            self.note(format!("printer output was lost: {why}"));
        }
    }

    fn append_to_printout(&mut self, bytes: &[u8]) -> Result<(), String> {
        let failure =
            |path: &PathBuf, cause: io::Error| Error::file("write", path, &cause).to_string();
        let (path, file) = match self.printer.file.take() {
            Some(open) => open,
            None => {
                let path = self.disks.path_for_printout()?;
                let file = self.terminal.machine.files().create_file(&path);
                let file = file.map_err(|cause| failure(&path, cause))?;
                self.note(format!("what went to the printer is in {}", path.display()));
                (path, file)
            }
        };
        let (path, file) = self.printer.file.insert((path, file));
        if self.printer.length >= LONGEST_PRINTOUT {
            return Err(format!("{} has reached the limit of 8 MiB", path.display()));
        }
        let written = file.write_at((self.printer.length, bytes)).and_then(|()| file.flush());
        self.printer.length += bytes.len() as u64;
        written.map_err(|cause| failure(path, cause))
    }
}
