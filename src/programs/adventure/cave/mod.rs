//! The game's fixed data: map, words, figures and prose, built in or from a database.

mod built_in;
mod check;
mod database;
mod foreign;
mod phrasebook;
mod records;
mod vocabulary;

pub use phrasebook::{Phrase, Phrasebook};
pub use vocabulary::{Meaning, Vocabulary};

use super::names::{
    Hint, Line, Message, Motion, Named, NamedTable, Object, Phase, Room, Verb, WizardMessage,
};
use std::collections::BTreeMap;

/// In every text a line feed is a fixed break, and an empty text says nothing.
#[derive(Clone, Debug, Default)]
pub struct Cave {
    /// Whose words these are, for a save to note.
    pub source: String,
    pub rooms: NamedTable<Room, RoomPlan>,
    pub objects: NamedTable<Object, ObjectPlan>,
    pub vocabulary: Vocabulary,
    pub defaults: NamedTable<Verb, Option<Remark>>,
    pub hints: NamedTable<Hint, HintPlan>,
    /// The ranks, from the lowest up.
    pub ranks: Vec<Rank>,
    pub messages: BTreeMap<Remark, String>,
    pub wizard: NamedTable<WizardMessage, String>,
    pub lines: NamedTable<Line, String>,
    pub phrasebook: Phrasebook,
    /// What EXAMINE says of an object, in one state or in any. The first that fits is said.
    pub sights: NamedTable<Object, Vec<(Option<Phase>, String)>>,
    /// The instructions as they are with comforts. A database has none.
    pub comfortable_instructions: Option<String>,
    /// The same cave with the English of recordings of version 1, while one is replayed.
    pub for_version_1_recording: Option<Box<Cave>>,
}

/// Any message by its number: a database may add some that the rules have no name for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark(usize);

impl From<Message> for Remark {
    fn from(message: Message) -> Self {
        Self(message.number())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomPlan {
    pub long: String,
    pub short: Option<String>,
    pub is_lit: bool,
    pub liquid: Option<Object>,
    pub bars_pirate: bool,
    /// The hints that lingering here can bring on.
    pub areas: Vec<Hint>,
    pub exits: Vec<Exit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    pub motions: Vec<Motion>,
    pub condition: Condition,
    pub outcome: ExitOutcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Always,
    Percent(u32),
    /// Always, for the player.
    NoDwarves,
    Carrying(Object),
    /// Carried, or lying in the room.
    Near(Object),
    Unless(Object, Phase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitOutcome {
    Go(Room),
    Say(Remark),
    TightTunnel,
    /// Leaves the emerald behind, and goes on to the next exit.
    DropEmerald,
    TrollBridge,
}

/// Whether an object can be picked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Anchor {
    #[default]
    Loose,
    Fixed,
    /// Fixed, and to be seen from a second room as well.
    AlsoIn(Room),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectPlan {
    /// The name as the inventory lists it.
    pub name: String,
    /// One for each state.
    pub texts: Vec<String>,
    pub start: Option<Room>,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HintPlan {
    pub cost: u16,
    /// `None` for help that the player has to ask for.
    pub offer: Option<Offer>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub after_turns: u32,
    pub question: Remark,
    pub answer: Remark,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rank {
    pub highest_score: i32,
    pub text: String,
}

impl Cave {
    pub fn message(&self, message: impl Into<Remark>) -> &str {
        self.messages.get(&message.into()).map_or("", String::as_str)
    }

    pub fn text(&self, object: Object, phase: Phase) -> &str {
        let texts = &self.objects[object].texts;
        usize::try_from(phase.0).ok().and_then(|at| texts.get(at)).map_or("", String::as_str)
    }

    pub fn sight(&self, object: Object, phase: Phase) -> Option<&str> {
        let mut sights = self.sights[object].iter();
        let fits = |state: Option<Phase>| state.is_none_or(|state| state == phase.noticed());
        sights.find(|sight| fits(sight.0)).map(|sight| sight.1.as_str())
    }

    /// Whether the room only says something and passes the player on.
    pub fn is_forced(&self, room: Room) -> bool {
        self.rooms[room].exits.first().is_some_and(|exit| exit.motions.contains(&Motion::Any))
    }
}

impl RoomPlan {
    /// The short description, or the long one if there is no other.
    pub fn brief(&self) -> &str {
        self.short.as_ref().unwrap_or(&self.long)
    }
}

impl Exit {
    /// The room that it leads to, if it simply leads to one.
    pub fn room(&self) -> Option<Room> {
        match self.outcome {
            ExitOutcome::Go(room) => Some(room),
            _ => None,
        }
    }
}
