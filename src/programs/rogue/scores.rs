//! The table of the ten best scores.

use super::rules::{Fate, RogueGame};
use crate::{
    Error, LocalTime, Result,
    storage::{Files, Format},
    text,
};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: Format = Format { kind: "rogue-scores", version: 1 };
const FILE: &str = "scores";
const PLACES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ScoreEntry {
    pub worth: u64,
    ending: Fate,
    depth: i32,
    level: i32,
    easy: bool,
    /// The local time at which the game ended.
    ended: String,
}

impl ScoreEntry {
    pub fn new(game: &RogueGame, ending: &Fate, now: LocalTime) -> Self {
        Self {
            worth: game.worth(ending),
            ending: ending.clone(),
            depth: game.depth,
            level: game.player.level,
            easy: game.easy,
            ended: now.to_string(),
        }
    }

    fn line(&self, place: &str) -> String {
        let fate = match &self.ending {
            Fate::Killed(killer) => format!("killed by {killer} at depth {}", self.depth),
            Fate::Quit => format!("quit at depth {}", self.depth),
            Fate::Won => "brought out the Amulet".into(),
        };
        let (day, easy) =
            (self.ended.get(..10).unwrap_or(""), if self.easy { " (easy)" } else { "" });
        text::inert(&format!("{place:>3} {:>6} {:>3}  {day}  {fate}{easy}", self.worth, self.level))
    }
}

/// The best first; of equals, the earlier.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct ScoreTable {
    best: Vec<ScoreEntry>,
    /// The score just entered, and its place from 0, which may be past the end of the table.
    #[serde(skip)]
    entered: Option<(ScoreEntry, usize)>,
}

impl ScoreTable {
    /// Reads the table in the game's folder; an empty one if no game has ended yet.
    pub fn load(files: &dyn Files, folder: &Path) -> Result<Self> {
        let mut table: Self = FORMAT.load(files, &folder.join(FILE))?.unwrap_or_default();
        table.best.truncate(PLACES);
        Ok(table)
    }

    /// Adds a score to the stored table, with other copies kept out meanwhile.
    pub(super) fn enter(files: &dyn Files, folder: &Path, score: ScoreEntry) -> Result<Self> {
        let lock = folder.join("scores.lock");
        let locked = files.create_folder(folder).and_then(|()| files.lock(&lock));
        let _lock = locked.map_err(|cause| Error::file("write", &lock, &cause))?;
        let mut table = Self::load(files, folder)?;
        let place = table.best.iter().take_while(|other| other.worth >= score.worth).count();
        table.best.insert(place, score.clone());
        table.best.truncate(PLACES);
        table.entered = Some((score, place));
        FORMAT.store(files, &folder.join(FILE), &table)?;
        Ok(table)
    }

    /// From 1, if the score just entered is among the ten.
    pub(super) fn place(&self) -> Option<usize> {
        self.entered.as_ref().map(|(_, place)| place + 1).filter(|&place| place <= PLACES)
    }

    /// The table as text, with `>` at the score just entered.
    pub fn lines(&self) -> Vec<String> {
        if self.best.is_empty() {
            return vec!["No game of Rogue has ended yet.".into()];
        }
        let heading = ["The ten best games", "", "     Worth Exp  Date        Fate"];
        let mut lines = Vec::from(heading.map(String::from));
        for (place, score) in (1..).zip(&self.best) {
            let mark = if self.place() == Some(place) { '>' } else { ' ' };
            lines.push(score.line(&format!("{mark}{place:2}")));
        }
        if let Some((score, PLACES..)) = &self.entered {
            lines.extend([String::new(), score.line(">  ")]);
        }
        lines
    }
}
