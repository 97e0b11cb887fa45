//! WAVE, the giant's chant, and READ.

use super::{Game, Next, sole};
use crate::{
    Result,
    programs::adventure::{
        cave::Meaning,
        names::{
            Hint, Message,
            Object::{self, *},
            Phase, Room, Verb,
        },
    },
};

/// FEE FIE FOE FOO.
const CHANT_LENGTH: u8 = 4;

impl Game<'_> {
    pub(super) fn wave(&mut self, object: Object) -> Next {
        match self.in_hand(object) {
            None => self.reply(Message::NotCarrying),
            Some(Rod) if self.at(Fissure) && !self.state.is_closing() => {
                let (phase, text) = match self.state.things.phase(Fissure) {
                    Phase::FISSURE_OPEN => (Phase::FISSURE_BRIDGED, Phase::FISSURE_BRIDGED),
                    _ => (Phase::FISSURE_OPEN, Phase::BRIDGE_VANISHING),
                };
                self.set(Fissure, phase);
                self.reply((Fissure, text))
            }
            Some(_) => self.give_default_reply(Verb::Wave),
        }
    }

    pub(super) fn chant(&mut self, chanted: u8) -> Next {
        let due = chanted.saturating_add(1);
        let is_due =
            self.cave.vocabulary.meanings(&self.word).any(|it| it == Meaning::Syllable(due));
        match (is_due, due) {
            (false, 1) => self.reply(Message::NothingHappens),
            (false, _) => self.reply(Message::ChantSpoiled),
            (true, CHANT_LENGTH) => self.recall_eggs(),
            (true, _) => {
                self.state.chant = due;
                self.reply(Message::Ok)
            }
        }
    }

    fn recall_eggs(&mut self) -> Next {
        let is_at_nest = self.state.room == Room::GiantRoom;
        let things = &self.state.things;
        if things.lies_in(Eggs, Room::GiantRoom) || is_at_nest && self.carrying(Eggs) {
            return self.reply(Message::NothingHappens);
        }
        // If the eggs paid the troll, he comes back for another treasure.
        if things.is_nowhere(Eggs)
            && things.is_nowhere(Troll)
            && things.is(Troll, Phase::TROLL_WAITING)
        {
            self.set(Troll, Phase::TROLL_PAID_ONCE);
        }
        let text = match self.here(Eggs) {
            _ if is_at_nest => Phase::PLAIN,
            true => Phase::EGGS_VANISHING,
            false => Phase::EGGS_ELSEWHERE,
        };
        self.state.things.put(Eggs, Room::GiantRoom);
        self.reply((Eggs, text))
    }

    pub(super) fn read(&mut self, object: Option<Object>) -> Result<Next> {
        let holds_clue = self.state.is_closed() && self.carrying(Oyster);
        let mut writings = vec![Magazine, Tablet, MazeMessage];
        writings.retain(|&writing| self.here(writing));
        let obvious = if holds_clue { Some(Oyster) } else { sole(&writings) };
        Ok(match object.or(obvious.filter(|_| !self.is_dark())) {
            None => self.ask_for_object(),
            Some(_) if self.is_dark() => self.see_no_such_thing(),
            Some(Magazine) => self.reply(Message::ReadMagazine),
            Some(Tablet) => self.reply(Message::ReadTablet),
            Some(MazeMessage) => self.reply(Message::ReadMazeMessage),
            Some(Oyster) if holds_clue && self.state.hints[Hint::Clue].taken => {
                self.reply(Message::SameClue)
            }
            Some(Oyster) if holds_clue => {
                let taken = self.narrator.offer(Message::OfferClue, Message::Clue)?;
                self.state.hints[Hint::Clue].taken = taken;
                Next::Prompt
            }
            Some(_) => self.give_default_reply(Verb::Read),
        })
    }
}
