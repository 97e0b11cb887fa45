//! The table of the ten best scores.

use super::rules::{Fate, RogueGame};
use crate::{
    LocalTime,
    storage::{Format, StoredValue},
    text,
};
use serde::{Deserialize, Serialize};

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
        text::printable(&format!(
            "{place:>3} {:>6} {:>3}  {day}  {fate}{easy}",
            self.worth, self.level
        ))
    }
}

/// The best first; of equals, the earlier.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ScoreTable {
    best: Vec<ScoreEntry>,
    /// The score just entered, and its place from 0, which may be past the end of the table.
    #[serde(skip)]
    entered: Option<(ScoreEntry, usize)>,
}

impl StoredValue for ScoreTable {
    const FILE: &str = "scores";
    const FORMAT: Format = Format { kind: "rogue-scores", version: 1 };
}

impl ScoreTable {
    /// Adds a score, and returns the table as it then stands.
    pub(super) fn enter(&mut self, score: ScoreEntry) -> Self {
        let place = self.best.iter().take_while(|other| other.worth >= score.worth).count();
        self.best.insert(place, score.clone());
        self.best.truncate(PLACES);
        self.entered = Some((score, place));
        self.clone()
    }

    /// The place of the score just entered, counted from 1, if it is among the best ten.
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
        for (place, score) in (1..=PLACES).zip(&self.best) {
            let mark = if self.place() == Some(place) { '>' } else { ' ' };
            lines.push(score.line(&format!("{mark}{place:2}")));
        }
        if let Some((score, PLACES..)) = &self.entered {
            lines.extend([String::new(), score.line(">  ")]);
        }
        lines
    }
}
