//! TAKE, DROP, FIND and INVENTORY.

use super::{Game, Next, sole};
use crate::programs::adventure::names::{
    Message, Named,
    Object::{self, *},
    Phase, Room, Verb,
};

pub const MOST_CARRIED: usize = 7;

impl Game<'_> {
    pub(super) fn take(&mut self, object: Option<Object>) -> Next {
        let obvious = sole(&self.state.things.listed_in(self.state.room));
        let Some(mut object) = object.or(obvious.filter(|_| !self.dwarf_here())) else {
            return self.ask_for_object();
        };
        if self.carrying(object) {
            return self.reply(Message::AlreadyCarrying);
        }
        if !self.is_loose(object) {
            return self.reply(self.why_immovable(object));
        }
        if object.is_liquid() {
            if self.liquid_in_bottle_here() != Some(object) {
                return self.scoop_up();
            }
            object = Bottle;
        }
        if self.state.things.load().len() >= MOST_CARRIED {
            return self.reply(Message::HandsFull);
        }
        if object == Bird && self.is(Bird, Phase::BIRD_FREE) {
            if self.carrying(Rod) {
                return self.reply(Message::BirdIsAfraid);
            }
            if !self.carrying(Cage) {
                return self.reply(Message::NoCage);
            }
            self.set(Bird, Phase::BIRD_CAGED);
        }
        if matches!(object, Bird | Cage) && !self.is(Bird, Phase::BIRD_FREE) {
            self.state.things.carry(Bird);
            self.state.things.carry(Cage);
        }
        self.state.things.carry(object);
        self.reply(Message::Ok)
    }

    fn why_immovable(&self, object: Object) -> Message {
        match object {
            Plant if self.state.things.phase(Plant).noticed() == Phase::PLANT_SEEDLING => {
                Message::PlantIsRooted
            }
            Bear if self.is(Bear, Phase::BEAR_FED) => Message::BearIsChained,
            Chain if !self.is(Bear, Phase::BEAR_WILD) => Message::ChainIsLocked,
            _ => Message::NotSerious,
        }
    }

    fn scoop_up(&mut self) -> Next {
        if self.carrying(Bottle) {
            self.fill(Some(Bottle))
        } else {
            self.reply(Message::NoContainer)
        }
    }

    /// Both rods answer to ROD.
    pub(super) fn in_hand(&self, object: Object) -> Option<Object> {
        let alike = if object == Rod { MarkedRod } else { object };
        [object, alike].into_iter().find(|&object| self.carrying(object))
    }

    pub(super) fn put_down(&mut self, object: Object) -> Next {
        let Some(object) = self.in_hand(object) else { return self.reply(Message::NotCarrying) };
        match object {
            Bird if self.here(Snake) => {
                self.say(Message::BirdRoutsSnake);
                if self.state.is_closed() {
                    return self.wake_dwarves();
                }
                self.state.things.destroy(Snake);
                self.set(Snake, Phase::SNAKE_GONE);
            }
            Bird if self.at_living_dragon() => {
                self.kill_bird();
                return self.reply(Message::DragonBurnsBird);
            }
            Coins if self.here(VendingMachine) => {
                self.state.things.destroy(Coins);
                self.put_here(Batteries);
                return self.reply((Batteries, Phase::BATTERIES_FRESH));
            }
            Bear if self.at(Troll) => {
                self.say(Message::BearRoutsTroll);
                self.state.things.troll_leaves();
                self.set(Troll, Phase::TROLL_GONE);
            }
            Vase if self.state.room == Room::SoftRoom => self.say(Message::Ok),
            Vase if self.at(Pillow) => {
                self.set(Vase, Phase::PLAIN);
                self.say((Vase, Phase::VASE_LANDING_SOFTLY));
            }
            Vase => {
                self.break_vase();
                return self.reply((Vase, Phase::VASE_SMASHING));
            }
            _ => self.say(Message::Ok),
        }
        match object {
            Cage if !self.is(Bird, Phase::BIRD_FREE) => self.put_here(Bird),
            Bird => self.set(Bird, Phase::BIRD_FREE),
            _ => {}
        }
        self.put_here(if object.is_liquid() { Bottle } else { object });
        Next::Prompt
    }

    pub(super) fn break_vase(&mut self) {
        self.state.things.fix(Vase, self.state.room, Phase::VASE_BROKEN);
    }

    pub(super) fn find(&mut self, verb: Verb, object: Object) -> Next {
        let is_near = self.at(object)
            || object == Dwarf && self.dwarf_here()
            || [self.liquid_in_room(), self.liquid_in_bottle_here()].contains(&Some(object));
        if self.carrying(object) {
            self.reply(Message::AlreadyCarrying)
        } else if self.state.is_closed() {
            self.reply(Message::AroundSomewhere)
        } else if is_near {
            self.reply(Message::RightHere)
        } else {
            self.give_default_reply(verb)
        }
    }

    pub(super) fn take_inventory(&mut self) -> Next {
        let held = Object::all().filter(|&object| object != Bear && self.carrying(object));
        let names: Vec<_> = held.map(|object| self.cave.objects[object].name.as_str()).collect();
        if !names.is_empty() {
            let heading = self.cave.message(Message::Carrying);
            self.narrator.say_text(&format!("{heading}\n  {}", names.join("\n  ")));
        }
        if self.carrying(Bear) {
            self.say(Message::BearFollows);
        } else if names.is_empty() {
            self.say(Message::CarryingNothing);
        }
        Next::Prompt
    }
}
