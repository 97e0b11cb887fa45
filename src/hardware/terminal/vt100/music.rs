//! ANSI music: `ESC [ M`, `N` or `|`, then notes in the language of BASIC's PLAY, then Ctrl-N.
//!
//! `ESC [ M` also deletes a line, and only the Ctrl-N tells the two apart. So the terminal carries
//! on as if there were no tune, and takes that back if one does come.

use super::state::Vt100State;
use crate::hardware::{Note, Screen};
use std::time::Duration;

const END_OF_TUNE: u8 = 0x0e;
/// Text that runs on for longer is no tune.
const LONGEST_TUNE: usize = 1024;
/// The most that is kept of notes that nobody takes.
const MOST_NOTES: usize = 4096;
const HIGHEST_OCTAVE: u32 = 6;

/// What has come since a code that may start a tune.
#[derive(Clone)]
pub(super) struct PossibleTune {
    screen_before: Screen,
    text: Vec<u8>,
}

/// The settings of PLAY, which last from one tune to the next.
#[derive(Clone)]
pub(super) struct Player {
    octave: u32,
    /// A note's usual length, as a fraction of a whole note: 4 is a quarter.
    length: u32,
    quarter_notes_a_minute: u32,
    /// How many eighths of its length a note sounds for.
    sounding_eighths: u32,
    pub notes: Vec<Note>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            octave: 4,
            length: 4,
            quarter_notes_a_minute: 120,
            sounding_eighths: 7,
            notes: Vec::new(),
        }
    }
}

impl Vt100State {
    /// `letter` ended the code. An `M` is also the first letter of the tune, as in `MF`.
    pub(super) fn expect_tune(&mut self, letter: u8) {
        let text = Vec::from_iter((letter == b'M').then_some(letter));
        self.possible_tune = Some(PossibleTune { screen_before: self.screen.clone(), text });
    }

    /// Whether this byte ended a tune, which is then played.
    pub(super) fn ends_tune(&mut self, byte: u8) -> bool {
        let Some(mut tune) = self.possible_tune.take() else { return false };
        if byte == END_OF_TUNE {
            self.screen = tune.screen_before;
            self.player.play(&tune.text);
            return true;
        }
        let is_notation = byte.is_ascii_alphanumeric() || b"#+-.<>; ".contains(&byte);
        if is_notation && tune.text.len() < LONGEST_TUNE {
            tune.text.push(byte.to_ascii_uppercase());
            self.possible_tune = Some(tune);
        }
        false
    }
}

impl Player {
    fn play(&mut self, mut text: &[u8]) {
        while let Some(&letter) = text.split_off_first() {
            match letter {
                b'A'..=b'G' => {
                    let natural = [9, 11, 0, 2, 4, 5, 7][usize::from(letter - b'A')];
                    let shift = match take_one_of(&mut text, b"#+-") {
                        Some(b'-') => -1,
                        sharp => i32::from(sharp.is_some()),
                    };
                    let length = take_number(&mut text);
                    self.sound(Some(self.octave as i32 * 12 + natural + shift), length, &mut text);
                }
                // Notes are numbered from 1, and 0 is a rest.
                b'N' => {
                    let number = take_number(&mut text).filter(|number| (1..=84).contains(number));
                    self.sound(number.map(|number| number as i32 - 1), None, &mut text);
                }
                b'P' => {
                    let length = take_number(&mut text);
                    self.sound(None, length, &mut text);
                }
                b'O' => self.octave = take_number(&mut text).unwrap_or(4).min(HIGHEST_OCTAVE),
                b'>' => self.octave = HIGHEST_OCTAVE.min(self.octave + 1),
                b'<' => self.octave = self.octave.saturating_sub(1),
                b'L' => self.length = take_number(&mut text).unwrap_or(4).clamp(1, 64),
                b'T' => {
                    self.quarter_notes_a_minute =
                        take_number(&mut text).unwrap_or(120).clamp(32, 255)
                }
                // Foreground and background are alike here: a tune never holds the screen up.
                b'M' => match take_one_of(&mut text, b"FBLNS") {
                    Some(b'L') => self.sounding_eighths = 8,
                    Some(b'N') => self.sounding_eighths = 7,
                    Some(b'S') => self.sounding_eighths = 6,
                    _ => {}
                },
                _ => {}
            }
        }
    }

    /// Adds a note, or a rest. Semitones count from the lowest C, and `text` may go on with dots.
    fn sound(&mut self, semitone: Option<i32>, length: Option<u32>, text: &mut &[u8]) {
        /// The A of octave 2, in which middle C lies.
        const CONCERT_A: (i32, f64) = (33, 440.0);
        let parts = length.unwrap_or(self.length).clamp(1, 64) * self.quarter_notes_a_minute;
        let mut time = Duration::from_secs(4 * 60) / parts;
        let mut dot = time;
        while take_one_of(text, b".").is_some() {
            dot /= 2;
            time += dot;
        }
        let hertz = |semitone| CONCERT_A.1 * (f64::from(semitone - CONCERT_A.0) / 12.0).exp2();
        let tone = semitone.map(|semitone| Note {
            length: time * self.sounding_eighths / 8,
            ..Note::tone(hertz(semitone), 0)
        });
        let silence = time - tone.map_or(Duration::ZERO, Note::length);
        if self.notes.len() < MOST_NOTES {
            self.notes.extend(tone);
            self.notes
                .extend((!silence.is_zero()).then_some(Note { length: silence, ..Note::rest(0) }));
        }
    }
}

fn take_one_of(text: &mut &[u8], wanted: &[u8]) -> Option<u8> {
    text.first().filter(|first| wanted.contains(first))?;
    text.split_off_first().copied()
}

fn take_number(text: &mut &[u8]) -> Option<u32> {
    let digits = text.split_off(..text.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
    str::from_utf8(digits).ok()?.parse().ok()
}
