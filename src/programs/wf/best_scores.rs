//! `WFBEST.DAT`, the ten highest banks that people have finished a game with.

use super::{computer::Strength, rules::WfGame, scene::NAME_LIMIT};
use crate::{
    LocalTime,
    storage::{Format, StoredValue},
    text::counted,
};
use serde::{Deserialize, Serialize};

pub(super) const PLACES: usize = 10;
const NO_SCORES: &str = "None yet. Finish a game to enter.";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct BestScore {
    name: String,
    score: u32,
    /// The date, written like 2026-12-25.
    date: String,
    rivals: usize,
    /// The strongest computer among the rivals.
    computer: Option<Strength>,
}

/// The highest first, and the older of two that are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BestScores(Vec<BestScore>);

impl StoredValue for BestScores {
    const FILE: &str = "WFBEST.DAT";
    const FORMAT: Format = Format { kind: "wf-best", version: 1 };
}

impl BestScores {
    /// Enters the people of a finished game. Returns the seat of the best who gained a place, and
    /// that place, from 1.
    pub(super) fn enter(&mut self, game: &WfGame, now: LocalTime) -> Option<(usize, usize)> {
        let (year, month, day) = now.date();
        let players = game.players();
        let mut seats: Vec<_> = (0..players.len())
            .filter(|&seat| players[seat].computer.is_none() && players[seat].bank > 0)
            .collect();
        // The highest goes in first, so that no later one moves it down.
        seats.sort_by_key(|&seat| std::cmp::Reverse(players[seat].bank));
        let mut best = None;
        for seat in seats {
            let entry = BestScore {
                name: players[seat].name.clone(),
                score: players[seat].bank,
                date: format!("{year:04}-{month:02}-{day:02}"),
                rivals: players.len() - 1,
                computer: players.iter().filter_map(|player| player.computer).max(),
            };
            let at = self.0.partition_point(|other| other.score >= entry.score);
            self.0.insert(at, entry);
            best = best.or((at < PLACES).then_some((seat, at + 1)));
        }
        self.0.truncate(PLACES);
        best
    }

    /// A heading and a line for each place, 56 columns at most; or one line if there is none.
    pub fn lines(&self) -> Vec<String> {
        if self.0.is_empty() {
            return vec![NO_SCORES.into()];
        }
        let line = |place: &str, name: &str, score: &str, date: &str, against: &str| {
            format!(
                "{place:>2}  {name:NAME_LIMIT$.NAME_LIMIT$} {score:>7}  {date:10.10}  {against}"
            )
        };
        let rows = (1..).zip(self.0.iter().take(PLACES)).map(|(place, entry): (u32, _)| {
            let against = match (entry.rivals, entry.computer) {
                (0, _) => "nobody".into(),
                (rivals, None) => counted(rivals, "rival"),
                (rivals, Some(strength)) => {
                    format!("{}, {}", counted(rivals, "rival"), strength.name())
                }
            };
            line(&place.to_string(), &entry.name, &entry.score.to_string(), &entry.date, &against)
        });
        [line("", "Name", "Score", "Date", "Against")].into_iter().chain(rows).collect()
    }
}
