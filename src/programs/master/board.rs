//! MASTER's screen, in ANSI.SYS sequences and nothing else. It fits 24 rows.

use super::rules::{Colours, GUESSES, GuessScore, PEGS, Peg, PegCode};
use crate::hardware::{
    Colour::{self, *},
    ansi_sys::Sequences,
};

/// Rows and columns count from 1, as the sequences do.
const BOX_LEFT: usize = 24;
const PEGS_LEFT: usize = BOX_LEFT + 6;
const PEG_WIDTH: usize = 4;
const SCORE_LEFT: usize = PEGS_LEFT + PEGS * PEG_WIDTH + 1;
const GOAL_ROW: usize = 2;
const FIRST_GUESS_ROW: usize = 4;
const BOTTOM_ROW: usize = FIRST_GUESS_ROW + 2 * GUESSES - 1;
const MESSAGE_ROW: usize = BOTTOM_ROW + 1;
const LEGEND_LEFT: usize = 5;
const KEYS_LEFT: usize = 61;

/// The half block leaves a gap before the letter.
const PEG: &str = "█▌";

/// Light enough for black and blue pegs.
const BOARD: Colour = LightGrey;
/// Shows both black dots and white.
const SCORE_WELL: Colour = Brown;

#[derive(Default)]
pub(super) struct Board(Sequences);

impl Board {
    pub fn take(&mut self) -> String {
        self.0.take()
    }

    pub fn new_game(&mut self, colours: Colours) {
        self.0.say(White, Blue, "\x1b[2J");
        self.0.go(1, BOX_LEFT).say(Black, BOARD, "╔══════════╡ M A S T E R ╞═══════╗");
        self.0.go(GOAL_ROW, BOX_LEFT).say(Black, BOARD, "║      ?   ?   ?   ?             ║");
        self.0.go(GOAL_ROW + 1, BOX_LEFT).say(Black, BOARD, "╟────────────────────────────────╢");
        for row in FIRST_GUESS_ROW..BOTTOM_ROW {
            self.0.go(row, BOX_LEFT).say(Black, BOARD, &format!("║{:22}", ""));
            self.0.say(Black, SCORE_WELL, &" ".repeat(2 * PEGS + 1)).say(Black, BOARD, " ║");
        }
        self.0.go(BOTTOM_ROW, BOX_LEFT).say(Black, BOARD, "╚════════════════════════════════╝");
        for turn in 0..GUESSES {
            self.0.go(guess_row(turn), BOX_LEFT + 2).say(Black, BOARD, &format!("{:2}", turn + 1));
            self.guess(turn, &[]);
        }
        self.legend(colours);
        self.keys();
    }

    fn legend(&mut self, colours: Colours) {
        self.0.go(FIRST_GUESS_ROW - 1, LEGEND_LEFT).say(Black, BOARD, "┌── Colours ──┐");
        let mut row = FIRST_GUESS_ROW;
        for &peg in colours.pegs() {
            self.0.go(row, LEGEND_LEFT).say(Black, BOARD, "│             │");
            self.0.go(row + 1, LEGEND_LEFT).say(Black, BOARD, "│ ").say(colour_of(peg), BOARD, PEG);
            self.0.say(Black, BOARD, &format!(" {:9}│", peg.name()));
            row += 2;
        }
        self.0.go(row, LEGEND_LEFT).say(Black, BOARD, "│             │");
        self.0.go(row + 1, LEGEND_LEFT).say(Black, BOARD, "└─────────────┘");
    }

    fn keys(&mut self) {
        let keys = [
            ("Letter", "place a peg"),
            ("Bksp", "take it back"),
            ("Enter", "guess"),
            ("?", "hint"),
            ("Esc", "leave"),
        ];
        for (row, (key, effect)) in (FIRST_GUESS_ROW..).step_by(2).zip(keys) {
            self.0
                .go(row, KEYS_LEFT)
                .say(Yellow, Blue, &format!("{key:7}"))
                .say(LightGrey, Blue, effect);
        }
        for (row, ink, dot, place) in
            [(16, Black, " ■ ", "right place"), (19, White, " ○ ", "wrong place")]
        {
            self.0.go(row, KEYS_LEFT).say(ink, SCORE_WELL, dot).say(
                LightGrey,
                Blue,
                " right colour,",
            );
            self.0.go(row + 1, KEYS_LEFT + 4).say(LightGrey, Blue, place);
        }
    }

    fn pegs(&mut self, row: usize, pegs: &[Peg]) {
        self.0.go(row, PEGS_LEFT);
        for place in 0..PEGS {
            match pegs.get(place) {
                Some(&peg) => self.0.say(colour_of(peg), BOARD, PEG).say(
                    Black,
                    BOARD,
                    &format!("{} ", peg.letter()),
                ),
                None => self.0.say(Black, BOARD, " ·  "),
            };
        }
    }

    /// Shows the pegs placed so far, with the cursor on the next hole.
    pub fn guess(&mut self, turn: usize, pegs: &[Peg]) {
        self.pegs(guess_row(turn), pegs);
        self.0.go(guess_row(turn), (PEGS_LEFT + 1 + pegs.len() * PEG_WIDTH).min(SCORE_LEFT - 1));
    }

    pub fn score(&mut self, turn: usize, score: GuessScore) {
        self.0.go(guess_row(turn), SCORE_LEFT + 1);
        self.0.say(Black, SCORE_WELL, &"■ ".repeat(score.black)).say(
            White,
            SCORE_WELL,
            &"○ ".repeat(score.white),
        );
    }

    pub fn reveal(&mut self, goal: PegCode) {
        self.pegs(GOAL_ROW, &goal);
    }

    /// Leaves the cursor after the text.
    pub fn message(&mut self, text: &str) {
        self.0.go(MESSAGE_ROW, 1).say(White, Blue, "\x1b[K");
        self.0.go(MESSAGE_ROW, 41 - text.len() / 2).say(White, Blue, text);
    }
}

fn guess_row(turn: usize) -> usize {
    FIRST_GUESS_ROW + 2 * turn
}

fn colour_of(peg: Peg) -> Colour {
    match peg {
        Peg::Black => Black,
        Peg::Blue => Blue,
        Peg::Green => Green,
        Peg::Red => Red,
        Peg::Yellow => Yellow,
        Peg::White => White,
        Peg::Cyan => LightCyan,
        Peg::Magenta => Magenta,
    }
}
