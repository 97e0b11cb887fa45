//! The plain board of `--classic`: a grey box with a row for each guess.

use super::{
    board::{Board, KEYS, key_area, peg_area},
    rules::{Colours, GUESSES, GuessScore, PEGS, Peg, PegCode},
    statistics::Tally,
};
use crate::{
    hardware::{
        Colour::{self, *},
        ansi_sys::Sequences,
    },
    machine::ClickArea,
};

const GOAL_ROW: usize = 2;
const FIRST_GUESS_ROW: usize = 4;
const BOTTOM_ROW: usize = FIRST_GUESS_ROW + 2 * GUESSES - 1;
const LEGEND_LEFT: usize = 5;
const LEGEND_WIDTH: usize = 15;
const BOX_LEFT: usize = 24;
const PEGS_LEFT: usize = 30;
const PEG_WIDTH: usize = 4;
const DOTS_LEFT: usize = 48;
const PANEL_LEFT: usize = 61;
/// The panel stops short of the last column, where the driver would wrap.
const PANEL_WIDTH: usize = 80 - PANEL_LEFT;

/// Light enough for black and blue pegs.
const BOARD: Colour = LightGrey;
/// Behind the dots. A PC shows both black and white on it.
const SCORE_WELL: Colour = Brown;

/// The title, the hidden goal, and the line under it.
const BOX_TOP: [&str; 3] = [
    "╔══════════╡ M A S T E R ╞═══════╗",
    "║      ?   ?   ?   ?             ║",
    "╟────────────────────────────────╢",
];
const BOX_BOTTOM: &str = "╚════════════════════════════════╝";

#[derive(Default)]
pub(super) struct ClassicBoard {
    out: Sequences,
}

impl ClassicBoard {
    fn legend(&mut self, colours: Colours) {
        let name_width = LEGEND_WIDTH - 2 - PEG_WIDTH;
        self.out.go(FIRST_GUESS_ROW - 1, LEGEND_LEFT).say(Black, BOARD, "┌── Colours ──┐");
        let mut row = FIRST_GUESS_ROW;
        for &peg in colours.pegs() {
            self.out.go(row, LEGEND_LEFT).say(Black, BOARD, "│             │");
            self.out.go(row + 1, LEGEND_LEFT).say(Black, BOARD, "│ ");
            self.peg(peg).say(Black, BOARD, &format!(" {:name_width$}│", peg.name()));
            row += 2;
        }
        self.out.go(row, LEGEND_LEFT).say(Black, BOARD, "│             │");
        self.out.go(row + 1, LEGEND_LEFT).say(Black, BOARD, "└─────────────┘");
    }

    fn keys(&mut self) {
        for (row, (_, name, effect)) in (FIRST_GUESS_ROW..).step_by(2).zip(KEYS) {
            self.out.go(row, PANEL_LEFT).say(Yellow, Blue, &format!("{name:7}"));
            self.out.say(LightGrey, Blue, effect);
        }
        for (row, colour, dot, place) in
            [(16, Black, " ■ ", "right place"), (19, White, " ○ ", "wrong place")]
        {
            self.out.go(row, PANEL_LEFT).say(colour, SCORE_WELL, dot);
            self.out.say(LightGrey, Blue, " right colour,");
            self.out.go(row + 1, PANEL_LEFT + 4).say(LightGrey, Blue, place);
        }
    }

    /// Draws a peg at the cursor, without its letter.
    fn peg(&mut self, peg: Peg) -> &mut Sequences {
        let colour = [Black, Blue, Green, Red, Yellow, White, LightCyan, Magenta][peg as usize];
        self.out.say(colour, BOARD, "█▌")
    }

    fn pegs(&mut self, row: usize, pegs: &[Peg]) {
        self.out.go(row, PEGS_LEFT);
        for place in 0..PEGS {
            match pegs.get(place) {
                Some(&peg) => self.peg(peg).say(Black, BOARD, &format!("{} ", peg.letter())),
                None => self.out.say(Black, BOARD, &format!("{:PEG_WIDTH$}", " ·")),
            };
        }
    }
}

impl Board for ClassicBoard {
    fn out(&mut self) -> &mut Sequences {
        &mut self.out
    }

    fn new_game(&mut self, colours: Colours) {
        self.out.say(White, Blue, "\x1b[2J");
        for (row, line) in (1..).zip(BOX_TOP) {
            self.out.go(row, BOX_LEFT).say(Black, BOARD, line);
        }
        for row in FIRST_GUESS_ROW..BOTTOM_ROW {
            self.out.go(row, BOX_LEFT).say(Black, BOARD, &format!("║{:22}", ""));
            self.out.say(Black, SCORE_WELL, &" ".repeat(2 * PEGS + 1)).say(Black, BOARD, " ║");
        }
        self.out.go(BOTTOM_ROW, BOX_LEFT).say(Black, BOARD, BOX_BOTTOM);
        for turn in 0..GUESSES {
            self.out.go(guess_row(turn), BOX_LEFT + 2).say(
                Black,
                BOARD,
                &format!("{:2}", turn + 1),
            );
            self.guess(turn, &[]);
        }
        self.legend(colours);
        self.keys();
    }

    fn guess(&mut self, turn: usize, pegs: &[Peg]) {
        self.pegs(guess_row(turn), pegs);
        let next_hole = PEGS_LEFT + 1 + pegs.len() * PEG_WIDTH;
        self.out.go(guess_row(turn), next_hole.min(DOTS_LEFT - 2));
    }

    fn score(&mut self, turn: usize, score: GuessScore) {
        self.out.go(guess_row(turn), DOTS_LEFT);
        self.out.say(Black, SCORE_WELL, &"■ ".repeat(score.black));
        self.out.say(White, SCORE_WELL, &"○ ".repeat(score.white));
    }

    fn reveal(&mut self, goal: PegCode) {
        self.pegs(GOAL_ROW, &goal);
    }

    fn tally(&mut self, tally: &Tally) {
        let summary = tally.summary().map(|line| (White, line));
        let heading = [(White, String::new()), (Yellow, "Guesses to win".into())];
        let spread = tally.spread("■").into_iter().map(|line| (LightGrey, line));
        let mut lines = summary.into_iter().chain(heading).chain(spread);
        for row in FIRST_GUESS_ROW..BOTTOM_ROW {
            let (colour, line) = lines.next().unwrap_or((White, String::new()));
            let line = format!("{line:PANEL_WIDTH$.PANEL_WIDTH$}");
            self.out.go(row, PANEL_LEFT).say(colour, Blue, &line);
        }
    }

    fn click_areas(&self, colours: Colours) -> Vec<ClickArea> {
        let legend = (FIRST_GUESS_ROW + 1..).step_by(2).zip(colours.pegs()).map(|(row, peg)| {
            peg_area(row..row + 1, LEGEND_LEFT..LEGEND_LEFT + LEGEND_WIDTH, *peg)
        });
        let panel =
            (FIRST_GUESS_ROW..).step_by(2).zip(KEYS).filter_map(|(row, (key, _, effect))| {
                Some(key_area(row, PANEL_LEFT..PANEL_LEFT + PANEL_WIDTH, key?, effect))
            });
        legend.chain(panel).collect()
    }
}

fn guess_row(turn: usize) -> usize {
    FIRST_GUESS_ROW + 2 * turn
}
