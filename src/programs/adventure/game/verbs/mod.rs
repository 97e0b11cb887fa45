//! What each verb does. This file dispatches them, and holds QUIT, SCORE, SUSPEND and the like.

mod carrying;
mod fighting;
mod food;
mod liquids;
mod locks;
mod magic;

pub use carrying::MOST_CARRIED;

use super::{Admission, Ending, Game, Halt, MOST_POINTS, Next};
use crate::{
    Result,
    programs::adventure::{
        cave::Anchor,
        names::{Line, Message, Object, Verb, WizardMessage},
        wizard,
    },
    text::counted,
};

impl Game<'_> {
    pub(super) fn act(&mut self, verb: Verb, object: Option<Object>, chanted: u8) -> Result<Next> {
        use Verb::*;
        Ok(match (verb, object) {
            (Nothing, _) => self.reply(Message::Ok),
            (On, _) => self.light_lamp(),
            (Off, _) => self.put_out_lamp(),
            (Blast, _) => self.blast(),
            (Take, _) => self.take(object),
            (Unlock | Lock, _) => self.work_lock(verb, object),
            (Attack, _) => self.attack(object, verb)?,
            (Pour, _) => self.pour(object),
            (Drink, _) => self.drink(object),
            (Fill, _) => self.fill(object),
            (Eat, _) => self.eat(object),
            (Read, _) => self.read(object)?,

            (Drop, Some(object)) => self.put_down(object),
            (Wave, Some(object)) => self.wave(object),
            (Throw, Some(object)) => self.throw(object)?,
            (Find | Inventory, Some(object)) => self.find(verb, object),
            (Feed, Some(object)) => self.feed(object),
            (Break, Some(object)) => self.smash(object),
            (Wake, Some(object)) => self.wake(object),
            (Rub, Some(object)) if object != Object::Lamp => self.reply(Message::NothingUnexpected),
            (Drop | Say | Wave | Calm | Rub | Throw | Find | Feed | Break | Wake, None) => {
                self.ask_for_object()
            }

            (Inventory, None) => self.take_inventory(),
            (Chant, None) => self.chant(chanted),
            (Quit, None) => self.offer_to_quit(Message::ReallyQuit)?,
            (Score, None) => {
                let score = self.state.score(self.cave, Ending::GaveUp);
                self.narrator.say_line(Line::ScoreSoFar, &[&score, &MOST_POINTS]);
                self.offer_to_quit(Message::QuitNow)?
            }
            (Brief, None) => {
                self.state.is_brief = true;
                self.reply(Message::BriefFromNowOn)
            }
            (Hours, None) => {
                self.say(WizardMessage::OpeningHours);
                wizard::show_hours(&mut self.narrator, self.settings);
                Next::Prompt
            }
            (Suspend, None) => self.offer_to_suspend()?,
            (Resume, _) => Next::Halt(Halt::Resume),

            (Walk, _) | (_, Some(_)) => self.give_default_reply(verb),
        })
    }

    /// Gives the verb's default reply.
    pub(super) fn give_default_reply(&mut self, verb: Verb) -> Next {
        self.cave.defaults[verb].map_or(Next::Prompt, |remark| self.reply(remark))
    }

    pub(super) fn is_loose(&self, object: Object) -> bool {
        self.state.things.anchor(object) == Anchor::Loose
    }

    fn offer_to_quit(&mut self, question: Message) -> Result<Next> {
        let quits = self.narrator.offer(question, Message::Ok)?;
        Ok(if quits { Self::end(Ending::GaveUp) } else { Next::Prompt })
    }

    fn offer_to_suspend(&mut self) -> Result<Next> {
        match self.settings.latency {
            _ if self.admission == Admission::Demo => {
                return Ok(self.reply(Message::NoSuspendingDemo));
            }
            0 => self.say(Line::OfferToSuspend),
            wait => {
                self.narrator.say_line(Line::OfferToSuspendAndWait, &[&counted(wait, "minute")])
            }
        }
        if self.has_comforts() {
            self.say(Line::SaveAndPlayOn);
        }
        let accepts = self.narrator.offer(Message::Acceptable, Message::Ok)?;
        Ok(if accepts { Next::Halt(Halt::Suspend) } else { Next::Prompt })
    }
}

/// The item, if there is exactly one.
fn sole<T: Copy>(items: &[T]) -> Option<T> {
    if let [item] = items { Some(*item) } else { None }
}
