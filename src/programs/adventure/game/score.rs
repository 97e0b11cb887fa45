//! Points and ranks.

use super::{Game, GameState, state::LIVES};
use crate::{
    programs::adventure::{
        cave::Cave,
        names::{Hint, Line, Named, Object, Phase, Room, WizardMessage},
    },
    text::counted,
};

pub const MOST_POINTS: i32 = 350;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    GaveUp,
    /// The player came out with a dead lamp, which scores as giving up.
    LampDied,
    Evicted,
    Died,
    WokeDwarves,
    BlownUp,
    Lava,
    Victory,
}

impl Ending {
    /// Whether the player may want to take it back.
    pub fn is_mishap(self) -> bool {
        !matches!(self, Self::GaveUp | Self::Evicted | Self::Victory)
    }
}

impl GameState {
    /// The score, were the game to end this way now.
    pub fn score(&self, cave: &Cave, ending: Ending) -> i32 {
        let for_the_repository = match ending {
            Ending::Victory => 45,
            Ending::Lava => 30,
            Ending::BlownUp => 25,
            _ => 10,
        };
        let feats = [
            (true, 2),
            (true, 10 * i32::from(LIVES - self.deaths)),
            (!matches!(ending, Ending::GaveUp | Ending::LampDied), 4),
            (self.band.is_disturbed(), 25),
            (self.is_closing(), 25),
            (self.is_closed(), for_the_repository),
            (self.things.lies_in(Object::Magazine, Room::WittsEnd), 1),
        ];
        let earned: i32 = feats.iter().filter(|feat| feat.0).map(|feat| feat.1).sum();
        let treasures: i32 = Object::treasures().map(|treasure| self.worth(treasure)).sum();
        let bought = Hint::all().filter(|&hint| self.hints[hint].taken);
        earned + treasures - bought.map(|hint| i32::from(cave.hints[hint].cost)).sum::<i32>()
    }

    fn worth(&self, treasure: Object) -> i32 {
        let phase = self.things.phase(treasure);
        let is_safe = phase == Phase::PLAIN && self.things.lies_in(treasure, Room::WellHouse);
        match treasure {
            _ if phase.is_unnoticed() => 0,
            _ if !is_safe => 2,
            Object::Chest => 14,
            _ if treasure < Object::Chest => 12,
            _ => 16,
        }
    }
}

impl Game<'_> {
    /// Gives the score and the rank, and returns the line with the score.
    pub fn report_score(&mut self, ending: Ending) -> String {
        if ending == Ending::Evicted {
            self.say(WizardMessage::Evicted);
        }
        self.show_status(ending);
        let (score, turns) = (self.state.score(self.cave, ending), self.state.turns);
        let mut summary =
            self.narrator.fill(Line::FinalScore, &[&score, &MOST_POINTS, &counted(turns, "turn")]);
        if self.has_used_undo {
            summary = format!("{summary} {}", self.narrator.fill(Line::UndoWasUsed, &[]));
        }
        self.narrator.say_text(&summary);
        if let Some((top, lower)) = self.cave.ranks.split_last() {
            let rank = lower.iter().find(|rank| rank.highest_score >= score);
            self.narrator.say_text(&rank.unwrap_or(top).text);
            match rank.map(|rank| i64::from(rank.highest_score) + 1 - i64::from(score)) {
                Some(short) => self.narrator.say_line(Line::NextRank, &[&counted(short, "point")]),
                None => self.say(Line::TopRank),
            }
        }
        summary
    }
}
