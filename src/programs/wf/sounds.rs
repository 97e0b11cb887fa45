//! What the speaker plays.

use crate::hardware::Note;

const G3: f64 = 196.0;
const C5: f64 = 523.25;
const D5: f64 = 587.33;
const E5: f64 = 659.26;
const F5: f64 = 698.46;
const G5: f64 = 783.99;
const A5: f64 = 880.0;
const B5: f64 = 987.77;
const C6: f64 = 1046.5;
const E6: f64 = 1318.5;

const fn tone(hertz: f64, milliseconds: u64) -> Note {
    Note::tone(hertz, milliseconds)
}

const SHORT_REST: Note = Note::rest(25);

/// A peg flicks the pointer.
pub(super) const CLICK: &[Note] = &[tone(1500.0, 4)];
pub(super) const HIT: &[Note] = &[tone(C6, 40), tone(E6, 150)];
pub(super) const MISS: &[Note] = &[tone(110.0, 380)];
pub(super) const REFUSED: &[Note] = &[tone(G3, 50)];
pub(super) const LOSE_TURN: &[Note] = &[tone(392.0, 160), SHORT_REST, tone(277.18, 340)];
pub(super) const NEW_PUZZLE: &[Note] = &[tone(E5, 90), tone(C5, 90), tone(G5, 90), tone(C6, 200)];

/// A slide whistle, down three octaves.
pub(super) const BANKRUPT: &[Note] = &{
    let mut slide = [SHORT_REST; 48];
    let (mut step, mut hertz) = (0, 1000.0);
    while step < slide.len() {
        slide[step] = tone(hertz, 20);
        (step, hertz) = (step + 1, hertz * 0.957);
    }
    slide
};

#[rustfmt::skip]
pub(super) const SOLVED: &[Note] = &[
    tone(C5, 100), tone(E5, 100), tone(G5, 100), tone(C6, 180), SHORT_REST,
    tone(A5, 100), tone(B5, 100), tone(C6, 420),
];

#[rustfmt::skip]
pub(super) const WINNER: &[Note] = &[
    tone(G5, 110), SHORT_REST, tone(G5, 110), SHORT_REST, tone(E5, 130), tone(G5, 130), tone(C6, 380), SHORT_REST,
    tone(A5, 130), tone(F5, 130), tone(A5, 130), tone(G5, 380), SHORT_REST,
    tone(D5, 130), tone(F5, 130), tone(B5, 130), tone(C6, 130), tone(E6, 130), tone(C6, 560),
];
