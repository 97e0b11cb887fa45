//! The last screens: a tombstone or a banner, the pack, and the best scores.

use super::{
    keys, pages,
    rules::{Fate, RogueGame},
    ui::{MESSAGE_PEN, MESSAGE_ROW, RogueUi, STATUS_ROW, TEXT_WIDTH},
};
use crate::{
    ClickArea, Result,
    hardware::{Key, Position},
};

const TOMBSTONE: &str = r#"
               _.-------------._
            .-'        |        '-.
          .'         --+--         '.
         /             |             \
        |                             |
        |          R. I. P.           |
        |                             |
        |        laid  low  by        |
        |                             |
        |                             |
   (o)  |                             |   (o)
 (o)|   |                             | (o)|
  \\|/ _|_____________________________|_ \\|/
""\|/""\/"""\|/""""\/""\|/"""\/"""\|/""\/""\|/"
"#;
const TOMBSTONE_TOP: usize = 3;
const EPITAPH_ROW: usize = 12;

const BANNER: &str = "
#####     ###    ##  ##  ##      ######   ####   ##  ##  ######
##  ##   ## ##   ##  ##  ##        ##    ##      ##  ##    ##
##  ##  ##   ##   ####   ##        ##    ## ###  ######    ##
##  ##  #######    ##    ##        ##    ##  ##  ##  ##    ##
#####   ##   ##    ##    ######  ######   ####   ##  ##    ##
";
const BANNER_TOP: usize = 3;

const EPILOGUE: [&str; 4] = [
    "You climb the last stair and stand blinking in the sun,",
    "with the Amulet of Funidoog warm against your chest.",
    "The merchants of the town bid for everything in your pack,",
    "and nobody believes a word of your story.",
];

const PARTING: &str = "The Amulet will wait for someone else.";

const WORTH_ROW: usize = 18;
const PARTING_ROW: usize = 20;
/// Where the cursor is left for whatever uses the terminal next.
const EXIT: Position = Position::new(STATUS_ROW, 0);

impl RogueUi<'_> {
    pub fn show_ending(&mut self, game: &RogueGame, ending: &Fate) -> Result<()> {
        let worth = game.worth(ending);
        self.clear();
        if let Some(colour) = self.colour {
            colour.draw_ending(&mut self.screen, game, ending, &EPILOGUE, PARTING);
        } else if let Fate::Killed(killer) = ending {
            self.put_picture(TOMBSTONE_TOP, TOMBSTONE);
            self.centre(EPITAPH_ROW, killer);
            self.centre(WORTH_ROW, &format!("Total worth: {worth} gold pieces"));
            self.centre(PARTING_ROW, PARTING);
        } else {
            self.put_picture(BANNER_TOP, BANNER);
            (11..).zip(EPILOGUE).for_each(|(row, line)| self.centre(row, line));
            self.centre(WORTH_ROW, &format!("Your final worth: {worth} gold pieces"));
        }
        self.more_at_exit()
    }

    pub fn show_scores(&mut self, lines: &[String]) -> Result<()> {
        self.put_lines(lines);
        self.more_at_exit()
    }

    pub fn show_revealed_pack(&mut self, mut game: RogueGame) -> Result<()> {
        game.reveal_pack();
        self.page(&game, "", &pages::inventory(&game, Some("What your pack really held")))
    }

    /// Shows the scores with the question under them.
    pub fn ask_to_play_again(&mut self, scores: &[String]) -> Result<bool> {
        match self.colour {
            Some(colour) => colour.draw_scores(&mut self.screen, scores),
            None => self.put_lines(scores),
        }
        self.put_in(Position::new(MESSAGE_ROW, 0), "Play again? (y/n) ", MESSAGE_PEN);
        let key = self.await_key(&ClickArea::yes_and_no, |key| {
            key == Key::ESC || matches!(keys::answer(key), Some('y' | 'n'))
        })?;
        Ok(keys::answer(key) == Some('y'))
    }

    fn more_at_exit(&mut self) -> Result<()> {
        self.put_more();
        self.set_cursor(EXIT);
        self.pass_more()
    }

    /// Centres a picture whose text starts with a line break.
    pub fn put_picture(&mut self, top: usize, picture: &str) {
        let lines = || picture.lines().skip(1);
        let left = (TEXT_WIDTH - lines().map(str::len).max().unwrap_or(0)) / 2;
        (top..).zip(lines()).for_each(|(row, line)| self.put(Position::new(row, left), line));
    }

    pub fn centre(&mut self, row: usize, text: &str) {
        self.put(Position::new(row, TEXT_WIDTH.saturating_sub(text.len()) / 2), text);
    }
}
