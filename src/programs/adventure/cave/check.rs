//! Checks that a cave has every message and exit that the rules use, and no endless forced moves.

use super::{Cave, Condition, ExitOutcome, Meaning, Remark};
use crate::programs::adventure::names::{Hint, Message, Named, NamedTable, Room, Verb};

impl Cave {
    /// The first fault found, in words.
    pub(super) fn check(&self) -> Result<(), String> {
        if let Some(Remark(number)) = self.remarks().find(|at| !self.messages.contains_key(at)) {
            return Err(format!("message {number} is needed, but section 6 does not have it"));
        }
        if self.ranks.is_empty() {
            return Err("section 10 has no ranks".into());
        }
        for room in Room::all().filter(|&room| room != Room::Nowhere) {
            let number = room.number();
            let areas = &self.rooms[room].areas;
            if let Some(hint) = areas.iter().find(|&&hint| self.hints[hint].offer.is_none()) {
                let hint = hint.number();
                return Err(format!("room {number} has hint {hint}, but section 11 does not"));
            }
            let Some(last) = self.rooms[room].exits.last() else {
                return Err(format!("room {number} has no way out in section 3"));
            };
            let is_sure = matches!(last.condition, Condition::Always | Condition::NoDwarves);
            if !is_sure || last.outcome == ExitOutcome::DropEmerald {
                return Err(format!("the last way out of room {number} may lead nowhere"));
            }
        }
        self.check_forced_rooms()
    }

    /// Every message that something can call for.
    fn remarks(&self) -> impl Iterator<Item = Remark> {
        let exits = Room::all().flat_map(|room| &self.rooms[room].exits);
        let of_exits = exits.filter_map(|exit| match exit.outcome {
            ExitOutcome::Say(remark) => Some(remark),
            _ => None,
        });
        let of_words = self.vocabulary.entries().filter_map(|(_, meaning)| match meaning {
            Meaning::Remark(remark) => Some(remark),
            _ => None,
        });
        let offers = Hint::all().filter_map(|hint| self.hints[hint].offer);
        Message::all()
            .map(Remark::from)
            .chain(of_exits)
            .chain(of_words)
            .chain(Verb::all().filter_map(|verb| self.defaults[verb]))
            .chain(offers.flat_map(|offer| [offer.question, offer.answer]))
    }

    /// Every chain of forced moves must end in a room where the player can stay.
    fn check_forced_rooms(&self) -> Result<(), String> {
        let mut restless: Vec<_> = Room::all().filter(|&room| self.is_forced(room)).collect();
        let mut is_restless = NamedTable::<Room, bool>::default();
        restless.iter().for_each(|&room| is_restless[room] = true);
        while let Some(settled) = restless.iter().position(|&room| {
            let mut exits = self.rooms[room].exits.iter();
            exits.all(|exit| exit.room().is_some_and(|next| !is_restless[next]))
        }) {
            is_restless[restless.remove(settled)] = false;
        }
        match restless.first() {
            Some(room) => Err(format!("room {} passes the player on for ever", room.number())),
            None => Ok(()),
        }
    }
}
