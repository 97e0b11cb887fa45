//! What the game asks of its picture. A board draws in ANSI.SYS sequences and nothing else, and fits
//! 24 rows.
//!
//! Rows and columns count from 1, as the sequences do.

use super::{
    rules::{Colours, GuessScore, Peg, PegCode},
    statistics::Tally,
};
use crate::{
    hardware::{Colour::*, Key, ansi_sys::Sequences},
    machine::ClickArea,
    text,
};
use std::ops::Range;

const MESSAGE_ROW: usize = 24;

/// The keys that a board lists, with their names and effects.
pub(super) const KEYS: [(Option<Key>, &str, &str); 5] = [
    (None, "Letter", "place a peg"),
    (Some(Key::BACKSPACE), "Bksp", "take it back"),
    (Some(Key::ENTER), "Enter", "guess"),
    (Some(Key::char('?')), "?", "hint"),
    (Some(Key::ESC), "Esc", "leave"),
];

pub(super) trait Board {
    /// All that has been drawn and not yet sent.
    fn out(&mut self) -> &mut Sequences;

    fn new_game(&mut self, colours: Colours);

    /// Shows the pegs placed so far, with the cursor on the next hole.
    fn guess(&mut self, turn: usize, pegs: &[Peg]);

    fn score(&mut self, turn: usize, score: GuessScore);

    fn reveal(&mut self, goal: PegCode);

    /// Replaces the list of keys with the player's record.
    fn tally(&mut self, tally: &Tally);

    /// What can be clicked while a guess is made: the colours and the keys.
    fn click_areas(&self, colours: Colours) -> Vec<ClickArea>;

    /// Leaves the cursor after the text.
    fn message(&mut self, text: &str) {
        self.out().go(MESSAGE_ROW, 1).say(White, Blue, "\x1b[K");
        self.out().go(MESSAGE_ROW, centred(text.len())).say(White, Blue, text);
    }
}

/// The `(Y` and `N)` of a message that ends in `(Y/N) `.
pub(super) fn yes_and_no_areas(message: &str) -> [ClickArea; 2] {
    let slash = centred(message.len()) + message.len() - "/N) ".len();
    let answers = [(slash - 3..slash, 'y', "Yes"), (slash + 1..slash + 4, 'n', "No")];
    answers.map(|(columns, answer, label)| {
        click_area(MESSAGE_ROW..MESSAGE_ROW + 1, columns, Key::char(answer)).labelled(label).once()
    })
}

pub(super) fn peg_area(rows: Range<usize>, columns: Range<usize>, peg: Peg) -> ClickArea {
    let label = text::capitalised(&peg.name().to_lowercase());
    click_area(rows, columns, Key::char(peg.letter())).labelled(label)
}

/// The area of one of `KEYS`, which has this effect.
pub(super) fn key_area(row: usize, columns: Range<usize>, key: Key, effect: &str) -> ClickArea {
    click_area(row..row + 1, columns, key).labelled(text::capitalised(effect))
}

fn click_area(rows: Range<usize>, columns: Range<usize>, key: Key) -> ClickArea {
    ClickArea::cells(rows.start - 1..rows.end - 1, columns.start - 1..columns.end - 1, [key])
}

/// The first column of something this wide in the middle of the screen.
pub(super) fn centred(width: usize) -> usize {
    41 - width / 2
}
