//! MASTER's screen, in ANSI.SYS sequences and nothing else. It fits 24 rows.
//!
//! Rows and columns count from 1, as the sequences do.

use super::{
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
use std::ops::Range;

const GOAL_ROW: usize = 2;
const FIRST_GUESS_ROW: usize = 4;
const BOTTOM_ROW: usize = FIRST_GUESS_ROW + 2 * GUESSES - 1;
const MESSAGE_ROW: usize = BOTTOM_ROW + 1;
const LEGEND_LEFT: usize = 5;
const LEGEND_WIDTH: usize = 15;
const PANEL_LEFT: usize = 61;
/// The panel stops short of the last column, where the driver would wrap.
const PANEL_WIDTH: usize = 80 - PANEL_LEFT;

/// Light enough for black and blue pegs.
const BOARD: Colour = LightGrey;
/// Behind the dots of the classic board. A PC shows both black and white on it.
const SCORE_WELL: Colour = Brown;

/// The keys that the panel lists, with their names and effects.
const KEYS: [(Option<Key>, &str, &str); 5] = [
    (None, "Letter", "place a peg"),
    (Some(Key::BACKSPACE), "Bksp", "take it back"),
    (Some(Key::ENTER), "Enter", "guess"),
    (Some(Key::char('?')), "?", "hint"),
    (Some(Key::ESC), "Esc", "leave"),
];

/// How pegs and dots are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoardStyle {
    /// Narrow pegs, and dots on brown.
    Classic,
    /// Pale pegs and white dots have black around them, so that no palette loses them.
    Colour,
    /// Each peg has a pattern in place of its colour.
    Monochrome,
}

/// The box that holds the guesses, and the columns of what is in it.
struct BoxShape {
    left: usize,
    /// The title, the hidden goal, and the line under it.
    top: [&'static str; 3],
    bottom: &'static str,
    pegs_left: usize,
    peg_width: usize,
    dots_left: usize,
}

const NARROW_BOX: BoxShape = BoxShape {
    left: 24,
    top: [
        "╔══════════╡ M A S T E R ╞═══════╗",
        "║      ?   ?   ?   ?             ║",
        "╟────────────────────────────────╢",
    ],
    bottom: "╚════════════════════════════════╝",
    pegs_left: 30,
    peg_width: 4,
    dots_left: 48,
};

const WIDE_BOX: BoxShape = BoxShape {
    left: 22,
    top: [
        "╔══════════╡ M A S T E R ╞═══════════╗",
        "║     ?    ?    ?    ?               ║",
        "╟────────────────────────┬───────────╢",
    ],
    bottom: "╚════════════════════════╧═══════════╝",
    pegs_left: 27,
    peg_width: 5,
    dots_left: 49,
};

pub(super) struct Board {
    out: Sequences,
    style: BoardStyle,
    shape: &'static BoxShape,
}

impl Board {
    pub fn new(style: BoardStyle) -> Self {
        let shape = if style == BoardStyle::Classic { &NARROW_BOX } else { &WIDE_BOX };
        Self { out: Sequences::default(), style, shape }
    }

    /// Hands over all that was drawn since the last call.
    pub fn take(&mut self) -> String {
        self.out.take()
    }

    pub fn new_game(&mut self, colours: Colours) {
        let left = self.shape.left;
        self.out.say(White, Blue, "\x1b[2J");
        for (row, line) in (1..).zip(self.shape.top) {
            self.out.go(row, left).say(Black, BOARD, line);
        }
        for row in FIRST_GUESS_ROW..BOTTOM_ROW {
            self.out.go(row, left);
            if self.style == BoardStyle::Classic {
                self.out.say(Black, BOARD, &format!("║{:22}", ""));
                self.out.say(Black, SCORE_WELL, &" ".repeat(2 * PEGS + 1)).say(Black, BOARD, " ║");
            } else {
                self.out.say(Black, BOARD, &format!("║{:24}│{:11}║", "", ""));
            }
        }
        self.out.go(BOTTOM_ROW, left).say(Black, BOARD, self.shape.bottom);
        for turn in 0..GUESSES {
            self.out.go(guess_row(turn), left + 2).say(Black, BOARD, &format!("{:2}", turn + 1));
            self.guess(turn, &[]);
        }
        self.legend(colours);
        self.keys();
    }

    fn legend(&mut self, colours: Colours) {
        let name_width = LEGEND_WIDTH - 2 - self.shape.peg_width;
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
        let [behind_black, behind_white] = self.behind_dots();
        for (row, colour, behind, dot, place) in [
            (16, Black, behind_black, " ■ ", "right place"),
            (19, White, behind_white, " ○ ", "wrong place"),
        ] {
            self.out.go(row, PANEL_LEFT).say(colour, behind, dot);
            self.out.say(LightGrey, Blue, " right colour,");
            self.out.go(row + 1, PANEL_LEFT + 4).say(LightGrey, Blue, place);
        }
    }

    /// The backgrounds of the black dots and of the white.
    fn behind_dots(&self) -> [Colour; 2] {
        if self.style == BoardStyle::Classic { [SCORE_WELL; 2] } else { [BOARD, Black] }
    }

    /// Draws a peg at the cursor, without its letter.
    fn peg(&mut self, peg: Peg) -> &mut Sequences {
        let (colour, pattern) = appearance(peg);
        match self.style {
            BoardStyle::Classic => self.out.say(colour, BOARD, "█▌"),
            BoardStyle::Colour if colour.is_bright() => self.out.say(colour, Black, "▐█▌"),
            BoardStyle::Colour => self.out.say(colour, BOARD, "▐█▌"),
            BoardStyle::Monochrome => self.out.say(Black, BOARD, pattern),
        }
    }

    fn pegs(&mut self, row: usize, pegs: &[Peg]) {
        self.out.go(row, self.shape.pegs_left);
        for place in 0..PEGS {
            match pegs.get(place) {
                Some(&peg) => self.peg(peg).say(Black, BOARD, &format!("{} ", peg.letter())),
                None => self.out.say(Black, BOARD, &format!("{:1$}", " ·", self.shape.peg_width)),
            };
        }
    }

    /// Shows the pegs placed so far, with the cursor on the next hole.
    pub fn guess(&mut self, turn: usize, pegs: &[Peg]) {
        self.pegs(guess_row(turn), pegs);
        let next_hole = self.shape.pegs_left + 1 + pegs.len() * self.shape.peg_width;
        let last_column =
            self.shape.dots_left - if self.style == BoardStyle::Classic { 2 } else { 3 };
        self.out.go(guess_row(turn), next_hole.min(last_column));
    }

    pub fn score(&mut self, turn: usize, score: GuessScore) {
        let [behind_black, behind_white] = self.behind_dots();
        let margin = if score.white > 0 && behind_white != behind_black { " " } else { "" };
        self.out.go(guess_row(turn), self.shape.dots_left);
        self.out.say(Black, behind_black, &"■ ".repeat(score.black));
        self.out.say(White, behind_white, &format!("{margin}{}", "○ ".repeat(score.white)));
    }

    pub fn reveal(&mut self, goal: PegCode) {
        self.pegs(GOAL_ROW, &goal);
    }

    /// Replaces the list of keys with the player's record.
    pub fn tally(&mut self, tally: &Tally) {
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

    /// Leaves the cursor after the text.
    pub fn message(&mut self, text: &str) {
        self.out.go(MESSAGE_ROW, 1).say(White, Blue, "\x1b[K");
        self.out.go(MESSAGE_ROW, message_left(text)).say(White, Blue, text);
    }
}

/// What can be clicked while a guess is made: the colours of the legend, and the keys of the panel.
pub(super) fn click_areas(colours: Colours) -> Vec<ClickArea> {
    let legend = (FIRST_GUESS_ROW + 1..).step_by(2).zip(colours.pegs()).map(|(row, peg)| {
        click_area(row, LEGEND_LEFT..LEGEND_LEFT + LEGEND_WIDTH, Key::char(peg.letter()))
    });
    let panel = (FIRST_GUESS_ROW..).step_by(2).zip(KEYS).filter_map(|(row, (key, ..))| {
        Some(click_area(row, PANEL_LEFT..PANEL_LEFT + PANEL_WIDTH, key?))
    });
    legend.chain(panel).collect()
}

/// The `(Y` and `N)` of a message that ends in `(Y/N) `.
pub(super) fn yes_and_no_areas(message: &str) -> [ClickArea; 2] {
    let slash = message_left(message) + message.len() - "/N) ".len();
    [(slash - 3..slash, 'y'), (slash + 1..slash + 4, 'n')]
        .map(|(columns, answer)| click_area(MESSAGE_ROW, columns, Key::char(answer)))
}

fn click_area(row: usize, columns: Range<usize>, key: Key) -> ClickArea {
    ClickArea::cells(row - 1..row, columns.start - 1..columns.end - 1, [key])
}

fn guess_row(turn: usize) -> usize {
    FIRST_GUESS_ROW + 2 * turn
}

fn message_left(text: &str) -> usize {
    41 - text.len() / 2
}

/// A peg's colour, and its pattern on a monochrome adapter.
fn appearance(peg: Peg) -> (Colour, &'static str) {
    match peg {
        Peg::Black => (Black, "██ "),
        Peg::Blue => (Blue, "≡≡ "),
        Peg::Green => (Green, "╬╬ "),
        Peg::Red => (Red, "▒▒ "),
        Peg::Yellow => (Yellow, "// "),
        Peg::White => (White, "[] "),
        Peg::Cyan => (LightCyan, "≈≈ "),
        Peg::Magenta => (Magenta, "▄▀ "),
    }
}
