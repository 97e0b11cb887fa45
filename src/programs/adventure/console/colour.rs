//! What the colour edition adds to the teletype: a title, inks and a status bar.
//!
//! ANSI.SYS can scroll only its whole screen, so the bar is the last visible row. It is wiped
//! before any text is written, and drawn again at each wait.

use super::{Status, Tone};
use crate::{
    Machine, Result,
    hardware::{Colour::*, Pen, ansi_sys::Sequences},
    programs::{
        adventure::game::MOST_POINTS,
        colour_screen::{ColourScreen, colours_of, ink, ink_or_underline},
    },
};

const TITLE: &str = include_str!("../../../../roms-free-data/pictures/adventure-title.txt");
const CREDIT: &str = "Colossal Cave, by Will Crowther and Don Woods, 1977";
const ERASE_TO_END: &str = "\x1b[K";

pub struct ColourOutput {
    screen: ColourScreen,
    /// `None` until a game is in play.
    pub status: Option<Status>,
    /// The row that the bar is on, counted from 1, while it shows.
    bar_row: Option<usize>,
}

impl ColourOutput {
    pub fn new(screen: ColourScreen) -> Self {
        Self { screen, status: None, bar_row: None }
    }

    /// The title waits for no key, so that the same keys play the same game in either edition.
    pub fn title(&self) -> String {
        let (mut out, picture) = (Sequences::default(), self.screen.picture(TITLE));
        for (row, cells) in (1..).zip(&picture) {
            out.go(row, 1);
            for run in cells.chunk_by(|one, next| one.pen() == next.pen()) {
                let (text, paper) = colours_of(run[0].pen());
                let glyphs = String::from_iter(run.iter().map(|it| it.glyph().to_char()));
                let glyphs = match self.screen {
                    // A terminal has its shade in the VT100's line graphics.
                    ColourScreen::Terminal if glyphs.contains('▒') => {
                        format!("\x1b(0{}\x1b(B", glyphs.replace('▒', "a"))
                    }
                    _ => glyphs,
                };
                out.say(text, paper, &glyphs);
            }
        }
        self.say(out.go(picture.len() + 1, 1), ink(Cyan), &format!("{CREDIT:^79}\r\n\r\n"));
        out.take()
    }

    fn say(&self, out: &mut Sequences, pen: Pen, text: &str) {
        let (colour, paper) = colours_of(self.screen.adapt(pen));
        out.say(colour, paper, text);
    }

    /// The text, after the sequence that selects its ink.
    pub fn in_tone(&self, tone: Tone, text: &str) -> String {
        let pen = match tone {
            Tone::Plain => ink(LightGrey),
            Tone::Aside => ink(Cyan),
            Tone::Room => ink(White),
            Tone::Thing => ink_or_underline(LightCyan),
            Tone::Treasure => ink_or_underline(Yellow),
            Tone::Danger if self.screen == ColourScreen::MonochromePc => {
                Pen::coloured(Black, LightGrey)
            }
            Tone::Danger => ink(LightRed),
            Tone::Player => ink(LightGreen),
        };
        let mut out = Sequences::default();
        self.say(&mut out, pen, text);
        out.take()
    }

    pub fn hide_bar(&mut self, machine: &mut Machine) -> Result<()> {
        let Some(bar_row) = self.bar_row.take() else { return Ok(()) };
        let (cursor, mut out) = (machine.frame().screen().cursor(), Sequences::default());
        out.go(bar_row, 1).say(LightGrey, Black, ERASE_TO_END);
        machine.print(&out.go(cursor.row + 1, cursor.column + 1).take())
    }

    /// Call it with the cursor at the start of an empty row, where it stays.
    pub fn show_bar(&mut self, machine: &mut Machine) -> Result<()> {
        self.hide_bar(machine)?;
        let (bar_row, mut out) = (machine.visible_rows(), Sequences::default());
        let screen = machine.frame().screen();
        let row = screen.cursor().row + 1;
        let rows_to_free = (row + 1).saturating_sub(bar_row);
        out.go(screen.rows(), 1).say(LightGrey, Black, &"\n".repeat(rows_to_free));
        let (place, figures) = match &self.status {
            Some(Status { place, score, turns }) => {
                (place.as_str(), format!("Score: {score} of {MOST_POINTS}   Turns: {turns}"))
            }
            None => ("", "F2 opens Set-Up".into()),
        };
        let place = if place.is_empty() { "Colossal Cave" } else { place };
        let room = screen.columns().saturating_sub(figures.len() + 4);
        // A monochrome adapter shows blue as black.
        let paper = if self.screen == ColourScreen::MonochromePc { LightGrey } else { Blue };
        let left = format!("{ERASE_TO_END} {place:room$.room$}  ");
        self.say(out.go(bar_row, 1), Pen::coloured(White, paper), &left);
        self.say(&mut out, Pen::coloured(Yellow, paper), &figures);
        self.bar_row = Some(bar_row);
        machine.print(&out.go(row - rows_to_free, 1).take())
    }
}
