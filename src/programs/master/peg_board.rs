//! The usual board: a wooden one that lies across the screen, with a column for each guess.

use super::{
    board::{Board, KEYS, centred, key_area, peg_area},
    rules::{Colours, GUESSES, GuessScore, PEGS, Peg, PegCode},
    statistics::Tally,
};
use crate::{
    hardware::{
        Colour::{self, *},
        Key,
        ansi_sys::Sequences,
    },
    machine::ClickArea,
};

const TOP_ROW: usize = 2;
const FIRST_PEG_ROW: usize = 3;
const PEG_ROWS: usize = 3;
/// The line under the pegs, which holds the numbers of the guesses.
const DIVIDER_ROW: usize = 15;
const DOTS_ROW: usize = 16;
const BOTTOM_ROW: usize = 18;
const TRAY_ROW: usize = 20;
const KEYS_ROW: usize = 23;
const LEFT: usize = 3;
const WIDTH: usize = 76;
const GUESS_WIDTH: usize = 6;
/// The columns inside the frame, for the guesses and then for the goal.
const GUESSES_WIDTH: usize = GUESSES * GUESS_WIDTH + 1;
const GOAL_WIDTH: usize = WIDTH - GUESSES_WIDTH - 3;
const GOAL_LEFT: usize = LEFT + GUESSES_WIDTH + 2;
const TRAY_WIDTH: usize = 9;

/// What the display can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Palette {
    Exact,
    /// Its brown may be yellow, so the board is cyan.
    Approximate,
    /// Each peg has a pattern in place of its colour.
    Monochrome,
}

pub(super) struct PegBoard {
    out: Sequences,
    palette: Palette,
    /// The colour of the board, of its frame, of the words on it and of its holes.
    wood: Colour,
    frame: Colour,
    words: Colour,
    holes: Colour,
}

impl PegBoard {
    pub fn new(palette: Palette) -> Self {
        let (wood, frame, words, holes) = match palette {
            Palette::Exact => (Brown, Yellow, White, Black),
            Palette::Approximate => (Cyan, Black, Black, Black),
            Palette::Monochrome => (Black, LightGrey, White, LightGrey),
        };
        Self { out: Sequences::default(), palette, wood, frame, words, holes }
    }

    /// Draws a round peg of five columns by three rows, with a letter in its middle.
    fn peg(
        &mut self,
        (row, column): (usize, usize),
        (colour, pattern): (Colour, &str),
        letter: char,
    ) {
        let (colour, sides, middle) = match self.palette {
            Palette::Monochrome => (White, pattern, Black),
            // Only the dark form of a colour can be a background.
            _ => (colour, "██", Colour::from_number(colour.number() & 7)),
        };
        let [top, bottom] = if self.palette == Palette::Monochrome {
            ["┌───┐", "└───┘"]
        } else {
            [" ▄▄▄ ", " ▀▀▀ "]
        };
        let ink = if middle == LightGrey { Black } else { White };
        self.out.go(row, column).say(colour, self.wood, top);
        self.out.go(row + 1, column).say(colour, self.wood, sides);
        self.out.say(ink, middle, &letter.to_string()).say(colour, self.wood, sides);
        self.out.go(row + 2, column).say(colour, self.wood, bottom);
    }

    /// A column of four places, with a hole in each that has no peg.
    fn pegs(&mut self, column: usize, pegs: &[Peg]) {
        for place in 0..PEGS {
            let top = peg_row(place);
            if let Some(&peg) = pegs.get(place) {
                self.peg((top, column), appearance(peg), peg.letter());
            } else {
                for (row, line) in (top..).zip(["     ", "  ○  ", "     "]) {
                    self.out.go(row, column).say(self.holes, self.wood, line);
                }
            }
        }
    }

    fn number(&mut self, turn: usize, is_in_play: bool) {
        let (ink, paper) = if is_in_play { (Black, LightGrey) } else { (self.words, self.wood) };
        self.out.go(DIVIDER_ROW, guess_column(turn) + 1).say(
            ink,
            paper,
            &format!("{:^3}", turn + 1),
        );
    }

    /// The colour of the black dots, and of the white. A monochrome screen has only their shapes.
    fn dot_colours(&self) -> [Colour; 2] {
        [if self.palette == Palette::Monochrome { LightGrey } else { Black }, White]
    }

    fn frame(&mut self) {
        let line = |[left, fill, middle, right]: [&str; 4]| {
            [left, &fill.repeat(GUESSES_WIDTH), middle, &fill.repeat(GOAL_WIDTH), right].concat()
        };
        for row in TOP_ROW..=BOTTOM_ROW {
            let pieces = match row {
                TOP_ROW => ["╔", "═", "╤", "╗"],
                DIVIDER_ROW => ["╟", "─", "┼", "╢"],
                BOTTOM_ROW => ["╚", "═", "╧", "╝"],
                _ => ["║", " ", "│", "║"],
            };
            self.out.go(row, LEFT).say(self.frame, self.wood, &line(pieces));
            self.out.say(Black, Blue, if row == TOP_ROW { "▄" } else { "█" });
        }
        self.out.go(BOTTOM_ROW + 1, LEFT + 1).say(Black, Blue, &"▀".repeat(WIDTH));
        let title = "  M A S T E R  ";
        self.out.go(TOP_ROW, centred(title.len())).say(Yellow, Red, title);
    }

    fn hidden_goal(&mut self) {
        self.out.go(DIVIDER_ROW, GOAL_LEFT + 3).say(self.words, self.wood, " Goal ");
        for row in (0..PEGS).map(peg_row) {
            self.peg((row, GOAL_LEFT + 4), (LightGrey, "░░"), '?');
        }
        let [black, white] = self.dot_colours();
        for (row, colour, dot, meaning) in
            [(DOTS_ROW, black, " ■", " in place"), (DOTS_ROW + 1, white, " ♦", " misplaced")]
        {
            self.out.go(row, GOAL_LEFT).say(colour, self.wood, dot);
            self.out.say(self.words, self.wood, meaning);
        }
    }

    /// The pegs to choose from, and the keys.
    fn tray(&mut self, colours: Colours) {
        for (column, peg) in tray_places(colours) {
            let (colour, pattern) = appearance(peg);
            let (colour, halves) = match self.palette {
                Palette::Monochrome => {
                    (White, ["┌───┐".into(), format!("{pattern}{}{pattern}", peg.letter())])
                }
                _ => (colour, ["▄███▄".into(), "▀███▀".into()]),
            };
            for (row, half) in (TRAY_ROW..).zip(halves) {
                self.out.go(row, column + 2).say(colour, Blue, &half);
            }
            self.out.go(TRAY_ROW + 2, column).say(
                White,
                Blue,
                &format!("{:^TRAY_WIDTH$}", peg.name()),
            );
        }
        for (column, (_, name, effect)) in key_places() {
            self.out.go(KEYS_ROW, column).say(Yellow, Blue, name);
            self.out.say(LightGrey, Blue, &format!(" {effect}"));
        }
    }
}

impl Board for PegBoard {
    fn out(&mut self) -> &mut Sequences {
        &mut self.out
    }

    fn new_game(&mut self, colours: Colours) {
        self.out.say(White, Blue, "\x1b[2J");
        self.frame();
        for turn in 0..GUESSES {
            self.pegs(guess_column(turn), &[]);
            self.score(turn, GuessScore { black: 0, white: 0 });
        }
        self.hidden_goal();
        self.tray(colours);
    }

    fn guess(&mut self, turn: usize, pegs: &[Peg]) {
        self.number(turn, true);
        self.pegs(guess_column(turn), pegs);
        let row = if pegs.len() < PEGS { peg_row(pegs.len()) + 1 } else { DOTS_ROW };
        self.out.go(row, guess_column(turn) + 2);
    }

    fn score(&mut self, turn: usize, score: GuessScore) {
        self.number(turn, false);
        let [black, white] = self.dot_colours();
        for place in 0..PEGS {
            let (colour, dot) = match place {
                _ if place < score.black => (black, "■"),
                _ if place < score.black + score.white => (white, "♦"),
                _ => (self.holes, "·"),
            };
            self.out.go(DOTS_ROW + place / 2, guess_column(turn) + 1 + place % 2 * 2);
            self.out.say(colour, self.wood, dot);
        }
    }

    fn reveal(&mut self, goal: PegCode) {
        self.pegs(GOAL_LEFT + 4, &goal);
    }

    /// Under each guess, a bar shows how many games were won with it.
    fn tally(&mut self, tally: &Tally) {
        const BAR_ROWS: usize = KEYS_ROW - TRAY_ROW;
        for row in TRAY_ROW..=KEYS_ROW {
            self.out.go(row, 1).say(White, Blue, "\x1b[K");
        }
        for (turn, (wins, halves)) in tally.bars(2 * BAR_ROWS).enumerate() {
            for step in 0..halves.div_ceil(2) {
                let block = if halves > 2 * step + 1 { "███" } else { "▄▄▄" };
                self.out
                    .go(KEYS_ROW - 1 - step, guess_column(turn) + 1)
                    .say(LightGreen, Blue, block);
            }
            self.out.go(KEYS_ROW, guess_column(turn)).say(White, Blue, &format!("{wins:^5}"));
        }
        self.out.go(KEYS_ROW, GOAL_LEFT - 2).say(Yellow, Blue, "◄ wins by guess");
        for (row, line) in (TRAY_ROW..).zip(tally.summary()) {
            self.out.go(row, (GOAL_LEFT - 2).min(80 - line.len())).say(White, Blue, &line);
        }
    }

    fn click_areas(&self, colours: Colours) -> Vec<ClickArea> {
        let pegs = tray_places(colours)
            .map(|(column, peg)| peg_area(TRAY_ROW..KEYS_ROW, column..column + TRAY_WIDTH, peg));
        let keys = key_places().filter_map(|(column, (key, name, effect))| {
            Some(key_area(KEYS_ROW, column..column + name.len() + 1 + effect.len(), key?, effect))
        });
        pegs.chain(keys).collect()
    }
}

fn guess_column(turn: usize) -> usize {
    LEFT + 2 + turn * GUESS_WIDTH
}

fn peg_row(place: usize) -> usize {
    FIRST_PEG_ROW + place * PEG_ROWS
}

/// Each colour in play, with its first column in the tray.
fn tray_places(colours: Colours) -> impl Iterator<Item = (usize, Peg)> {
    let pegs = colours.pegs();
    (centred(pegs.len() * TRAY_WIDTH)..).step_by(TRAY_WIDTH).zip(pegs.iter().copied())
}

/// Each of `KEYS`, with its first column.
fn key_places() -> impl Iterator<Item = (usize, (Option<Key>, &'static str, &'static str))> {
    const GAP: usize = 3;
    KEYS.into_iter().scan(LEFT + 2, |next, listed @ (_, name, effect)| {
        Some((std::mem::replace(next, *next + name.len() + 1 + effect.len() + GAP), listed))
    })
}

/// A peg's colour, and its pattern on a monochrome adapter.
fn appearance(peg: Peg) -> (Colour, &'static str) {
    match peg {
        Peg::Black => (Black, "::"),
        Peg::Blue => (LightBlue, "≡≡"),
        Peg::Green => (LightGreen, "╬╬"),
        Peg::Red => (LightRed, "▒▒"),
        Peg::Yellow => (Yellow, "//"),
        Peg::White => (White, "██"),
        Peg::Cyan => (LightCyan, "≈≈"),
        Peg::Magenta => (LightMagenta, "▄▀"),
    }
}
