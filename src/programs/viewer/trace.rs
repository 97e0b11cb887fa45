//! Lists a stream command by command, in words.

use crate::hardware::{Device, Traced, cp437, terminal::notation};
use std::fmt::Write;

/// Longer text goes on in another line, and a longer sequence is cut short in the listing.
const MOST_BYTES: usize = 48;
const UNKNOWN: &str = "??";

#[derive(Default)]
pub(crate) struct Trace {
    /// The offset of the next byte.
    offset: u64,
    /// The offset of the first byte not yet listed.
    start: u64,
    held: Vec<u8>,
    holds_text: bool,
    unknown: u64,
}

impl Trace {
    /// Feeds the device, and appends a line for each command and each run of text.
    pub fn feed(&mut self, device: &mut dyn Device, bytes: &[u8], listing: &mut String) {
        for &byte in bytes {
            let traced = device.trace(byte);
            if self.holds_text && (traced != Traced::Text || self.held.len() == MOST_BYTES) {
                self.list_text(listing);
            }
            if self.held.len() < MOST_BYTES {
                self.held.push(byte);
            }
            self.offset += 1;
            match traced {
                Traced::Pending => {}
                Traced::Text => self.holds_text = true,
                Traced::Command(words) => self.list("", &words, listing),
                Traced::Unknown(words) => {
                    self.unknown += 1;
                    self.list(UNKNOWN, &words, listing);
                }
            }
        }
    }

    /// Lists what is left, and sums up.
    pub fn finish(mut self, listing: &mut String) {
        if self.holds_text {
            self.list_text(listing);
        } else if !self.held.is_empty() {
            self.unknown += 1;
            self.list(UNKNOWN, "the stream ends inside this sequence", listing);
        }
        let _ = writeln!(listing, "{} bytes; {} not understood", self.offset, self.unknown);
    }

    fn list_text(&mut self, listing: &mut String) {
        let text: String = self.held.iter().copied().map(cp437::to_char).collect();
        let _ = writeln!(listing, "{:>8}     text \"{text}\"", self.start);
        self.begin_line();
    }

    fn list(&mut self, mark: &str, words: &str, listing: &mut String) {
        let mut bytes = notation(&self.held).replace(' ', r"\x20");
        if self.offset - self.start > self.held.len() as u64 {
            bytes.push_str("...");
        }
        let _ = writeln!(listing, "{:>8} {mark:2}  {bytes:16} {words}", self.start);
        self.begin_line();
    }

    fn begin_line(&mut self) {
        self.held.clear();
        (self.start, self.holds_text) = (self.offset, false);
    }
}
