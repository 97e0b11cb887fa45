//! Writing to the console: the sequences for a place and a pair of colours.

use crate::hardware::Colour;
use std::fmt::Write;

/// Gathers text and sequences, to be printed in one piece.
#[derive(Default)]
pub(crate) struct Sequences(String);

impl Sequences {
    /// Rows and columns count from 1.
    pub fn go(&mut self, row: usize, column: usize) -> &mut Self {
        let _ = write!(self.0, "\x1b[{row};{column}H");
        self
    }

    /// The driver cannot turn brightness off by itself, so every pen starts with a reset.
    pub fn say(&mut self, ink: Colour, paper: Colour, text: &str) -> &mut Self {
        let bright = if ink.is_bright() { "1;" } else { "" };
        let _ =
            write!(self.0, "\x1b[0;{bright}3{};4{}m{text}", ink.ansi_digit(), paper.ansi_digit());
        self
    }

    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.0)
    }
}
