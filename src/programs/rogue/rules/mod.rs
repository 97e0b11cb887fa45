//! The rules. They know no screen and no key: a [`Command`] goes in, and whatever the player
//! should learn or decide goes through an [`Audience`].

mod check;
mod dice;
mod dig;
mod fighting;
mod gear;
mod grid;
mod item;
mod level;
mod lore;
mod monsters;
mod pack;
mod player;
mod potions;
mod scrolls;
mod sight;
mod stock;
mod tables;
#[cfg(test)]
mod tests;
mod turn;
mod walking;
mod wands;

pub(crate) use grid::{COLUMNS, Direction, Grid, ROWS, Spot};
pub(super) use item::{Class, Hand};
pub(super) use lore::NAME_LIMIT;
pub(super) use pack::Slot;
pub(super) use tables::Species;
pub(super) use turn::{Command, Flow};

use crate::{Error, Random, Result};
use level::Level;
use lore::Lore;
use pack::Pack;
use player::Player;
use serde::{Deserialize, Serialize};
use tables::{Difficulty, EASY, NORMAL};

/// Everything that decides what happens next. A save holds this as it stands between commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Game {
    #[serde(with = "crate::machine::random::stored")]
    random: Random,
    pub easy: bool,
    pub depth: i32,
    turns: u64,
    pub player: Player,
    pub pack: Pack,
    pub lore: Lore,
    level: Level,
    genocided: Vec<Species>,
    /// A leprechaun has died, so the next pile of gold is a rich one.
    hoard_due: bool,
    /// How many items have been made, which numbers each find.
    finds: u32,
}

impl Game {
    pub fn new(mut random: Random, easy: bool) -> Self {
        let mut game = Self {
            easy,
            depth: 1,
            turns: 0,
            player: Player::new(&mut random),
            pack: Pack::starting_kit(&mut random),
            lore: Lore::shuffled(&mut random),
            level: Level::solid_rock(),
            genocided: Vec::new(),
            hoard_due: false,
            finds: 0,
            random,
        };
        game.arrive(1);
        game.stir_sleepers();
        game
    }

    fn difficulty(&self) -> &'static Difficulty {
        if self.easy { &EASY } else { &NORMAL }
    }

    /// What the player is worth, in gold pieces, if the game ends so.
    pub fn worth(&self, ending: &Ending) -> u64 {
        const AMULET: u64 = 1000;
        let gold = self.player.gold;
        match ending {
            Ending::Killed(_) => gold - gold / 10,
            Ending::Quit => gold,
            Ending::Won => gold + AMULET + self.pack.value(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ending {
    /// By a monster, trap or wand, named with its article.
    Killed(String),
    Quit,
    Won,
}

impl Ending {
    fn killed_by(killer: &str) -> Self {
        Self::Killed(with_article(killer))
    }
}

fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {noun}")
}

/// Why a command did not run to its end.
#[derive(Debug, PartialEq)]
pub(super) enum Stop {
    Ended(Ending),
    /// The audience has gone, and the game is left in mid-turn.
    Cut(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Cut(error)
    }
}

pub(super) type Played<T = ()> = std::result::Result<T, Stop>;

/// A symbol laid over the map.
pub(super) type Mark = (Spot, u8);

/// Whoever follows the game. A question answered with `None` was cancelled.
pub(super) trait Audience {
    fn tell(&mut self, game: &Game, message: &str) -> Result<()>;

    /// Waits until the last message has been read.
    fn pause(&mut self, game: &Game) -> Result<()>;

    /// One step of a run or a repeat is done.
    fn progress(&mut self, game: &Game) -> Result<()>;

    /// One frame of something in flight.
    fn flash(&mut self, game: &Game, marks: &[Mark]) -> Result<()>;

    /// What a detection found, to be shown without the map.
    fn reveal(&mut self, game: &Game, marks: &[Mark]) -> Result<()>;

    fn item_to_identify(&mut self, game: &Game) -> Result<Option<Slot>>;

    fn species_to_wipe_out(&mut self, game: &Game) -> Result<Option<Species>>;

    fn name_for_kind(&mut self, game: &Game) -> Result<Option<String>>;
}
