//! The title, the grave, the way out and the table of scores.

use super::ColourPainter;
use crate::{
    hardware::{Colour::*, Pen, Position, Screen},
    programs::{
        colour_screen::{ink, ink_or_underline},
        rogue::rules::{Fate, RogueGame},
    },
};

const TITLE: &str = include_str!("../../../../roms-free-data/pictures/rogue-title.txt");
const GRAVE: &str = include_str!("../../../../roms-free-data/pictures/rogue-grave.txt");
const DAYLIGHT: &str = include_str!("../../../../roms-free-data/pictures/rogue-daylight.txt");
const FAME: &str = include_str!("../../../../roms-free-data/pictures/rogue-fame.txt");

const TITLE_MAP: [&str; 4] = [
    "--------------      ########     -----------------",
    "|..!...?...=.+#######      ##@###+...D....*..,..%|",
    "|.)...:...]..|                   |.^....../......|",
    "--------------                   -----------------",
];
const CARVED: Pen = Pen::coloured(Black, LightGrey);
/// The rows under the picture of the table of scores start here.
const SCORES_ROW: usize = 5;

impl ColourPainter {
    pub fn draw_title(self, screen: &mut Screen, [credit, aim, prompt]: [&str; 3]) {
        self.put_picture(screen, TITLE);
        self.draw_map(screen, Position::new(14, 15), &TITLE_MAP.map(str::as_bytes));
        self.centre(screen, 19, credit, ink(LightGrey));
        self.centre(screen, 20, aim, ink(LightCyan));
        self.centre(screen, 22, prompt, ink(Yellow));
    }

    /// `epilogue` is for a win, and `parting` for a death.
    pub fn draw_ending(
        self,
        screen: &mut Screen,
        game: &RogueGame,
        ending: &Fate,
        epilogue: &[&str],
        parting: &str,
    ) {
        let worth = game.worth(ending);
        if let Fate::Killed(killer) = ending {
            self.put_picture(screen, GRAVE);
            self.centre(screen, 8, "R. I. P.", CARVED);
            self.centre(screen, 10, "laid low by", CARVED);
            self.centre(screen, 11, killer, Pen::coloured(Red, LightGrey));
            self.centre(screen, 12, &format!("at depth {}", game.depth), CARVED);
            self.centre(
                screen,
                14,
                &format!("{worth} gold pieces"),
                Pen::coloured(Blue, LightGrey),
            );
            self.centre(screen, 21, parting, ink(LightCyan));
        } else {
            self.put_picture(screen, DAYLIGHT);
            (15..).zip(epilogue).for_each(|(row, line)| self.centre(screen, row, line, ink(White)));
            self.centre(screen, 20, &format!("Your final worth: {worth} gold pieces"), ink(Yellow));
        }
    }

    /// Takes the lines of `ScoreTable`: a title, a blank, the names of the columns, and the scores.
    pub fn draw_scores(self, screen: &mut Screen, lines: &[String]) {
        self.put_picture(screen, FAME);
        let [title, _, rows @ ..] = lines else { return };
        let row = |(place, line): (usize, &String)| {
            let pen = match place {
                _ if line.starts_with('>') => Pen::coloured(White, Red),
                0 => ink_or_underline(LightCyan),
                1 => ink(Yellow),
                2 | 3 => ink(White),
                _ => ink(LightGrey),
            };
            vec![(line.clone(), pen)]
        };
        self.draw_framed(
            screen,
            SCORES_ROW,
            title,
            &Vec::from_iter(rows.iter().enumerate().map(row)),
        );
    }
}
