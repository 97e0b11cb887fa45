//! The rules. They know no screen and no key: a [`RogueCommand`] goes in, and whatever the player
//! should learn or decide goes through an [`Interaction`].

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

pub(crate) use grid::{COLUMNS, Direction, MapPoint, ROWS};
pub(super) use item::{Class, Hand};
pub(super) use lore::NAME_LIMIT;
pub(super) use pack::PackSlot;
pub(super) use player::Hunger;
pub(super) use tables::Species;
pub(super) use turn::{Disturbance, RogueCommand};

use crate::{Error, Random, Result};
use level::Level;
use lore::Lore;
use pack::Pack;
use player::RoguePlayer;
use serde::{Deserialize, Serialize};
use tables::{Difficulty, EASY, NORMAL};

/// Everything that decides what happens next. A save holds this as it stands between commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RogueGame {
    #[serde(with = "crate::machine::random::stored")]
    random: Random,
    pub easy: bool,
    pub depth: i32,
    turns: u64,
    pub player: RoguePlayer,
    pub pack: Pack,
    pub lore: Lore,
    level: Level,
    genocided: Vec<Species>,
    /// A leprechaun has died, so the next pile of gold is a rich one.
    hoard_due: bool,
    /// How many items have been made. Each takes the next number as its `find`.
    finds: u32,
}

impl RogueGame {
    pub fn new(mut random: Random, easy: bool) -> Self {
        let mut game = Self {
            easy,
            depth: 1,
            turns: 0,
            player: RoguePlayer::new(&mut random),
            pack: Pack::starting_kit(&mut random),
            lore: Lore::shuffled(&mut random),
            level: Level::solid_rock(),
            genocided: Vec::new(),
            hoard_due: false,
            finds: 0,
            random,
        };
        game.arrive(1);
        game.wake_nearby_sleepers();
        game
    }

    fn difficulty(&self) -> &'static Difficulty {
        if self.easy { &EASY } else { &NORMAL }
    }

    /// Identifies everything in the pack, once the game is over.
    pub fn reveal_pack(&mut self) {
        for item in &mut self.pack.items {
            item.identified = true;
            self.lore.learn(item.kind);
        }
    }

    /// The score, in gold pieces, for this way of ending.
    pub fn worth(&self, ending: &Fate) -> u64 {
        const AMULET: u64 = 1000;
        let gold = self.player.gold;
        match ending {
            Fate::Killed(_) => gold - gold / 10,
            Fate::Quit => gold,
            Fate::Won => gold + AMULET + self.pack.value(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fate {
    /// Killed by a monster, trap or wand, named with its article.
    Killed(String),
    Quit,
    Won,
}

impl Fate {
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
    Ended(Fate),
    /// A hang-up or another error left the game in mid-turn.
    Interrupted(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Interrupted(error)
    }
}

pub(super) type TurnResult<T = ()> = std::result::Result<T, Stop>;

/// A symbol laid over the map.
pub(super) type Mark = (MapPoint, u8);

/// How the rules show things and ask questions. An answer of `None` means cancelled.
pub(super) trait Interaction {
    fn tell(&mut self, game: &RogueGame, message: &str) -> Result<()>;

    /// Waits until the last message has been read.
    fn pause(&mut self, game: &RogueGame) -> Result<()>;

    /// One step of a run or a repeat is done.
    fn progress(&mut self, game: &RogueGame) -> Result<()>;

    /// One frame of something in flight.
    fn flash(&mut self, game: &RogueGame, marks: &[Mark]) -> Result<()>;

    /// What a detection found, to be shown without the map.
    fn reveal(&mut self, game: &RogueGame, marks: &[Mark]) -> Result<()>;

    fn item_to_identify(&mut self, game: &RogueGame) -> Result<Option<PackSlot>>;

    fn species_to_wipe_out(&mut self, game: &RogueGame) -> Result<Option<Species>>;

    fn name_for_kind(&mut self, game: &RogueGame) -> Result<Option<String>>;
}
