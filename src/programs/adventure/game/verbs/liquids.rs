//! POUR, DRINK and FILL.

use super::{Game, Next};
use crate::programs::adventure::names::{
    Message,
    Object::{self, *},
    Phase, Verb,
};

impl Game<'_> {
    pub(super) fn pour(&mut self, object: Option<Object>) -> Next {
        let named = object.filter(|&object| object != Bottle);
        let Some(liquid) = named.or(self.state.things.bottled()) else {
            return self.ask_for_object();
        };
        if !self.carrying(liquid) {
            return self.reply(Message::NotCarrying);
        }
        if !liquid.is_liquid() {
            return self.reply(Message::CannotPour);
        }
        self.set(Bottle, Phase::BOTTLE_EMPTY);
        match liquid {
            Oil if self.at(Door) => {
                self.set(Door, Phase::DOOR_OILED);
                self.reply(Message::HingesOiled)
            }
            _ if self.at(Door) => {
                self.set(Door, Phase::DOOR_RUSTED);
                self.reply(Message::HingesRust)
            }
            Oil if self.at(Plant) => self.reply(Message::PlantRefusesOil),
            _ if self.at(Plant) => self.water_plant(),
            _ => self.reply(Message::PouredAway),
        }
    }

    fn water_plant(&mut self) -> Next {
        let (change, plant, top) = match self.state.things.phase(Plant) {
            Phase::PLANT_TOWERING => {
                (Phase::PLANT_DROWNING, Phase::PLANT_SEEDLING, Phase::TOP_HIDDEN)
            }
            Phase::PLANT_TALL => {
                (Phase::PLANT_SECOND_SPURT, Phase::PLANT_TOWERING, Phase::TOP_TOWERING)
            }
            _ => (Phase::PLANT_FIRST_SPURT, Phase::PLANT_TALL, Phase::TOP_TALL),
        };
        self.set(Plant, plant);
        self.set(PlantTop, top);
        self.reply_and_stay((Plant, change))
    }

    pub(super) fn drink(&mut self, object: Option<Object>) -> Next {
        match object {
            Some(object) if object != Water => self.reply(Message::Ridiculous),
            _ if self.liquid_in_bottle_here() == Some(Water) => {
                self.set(Bottle, Phase::BOTTLE_EMPTY);
                self.reply(Message::BottleDrained)
            }
            None if self.liquid_in_room() != Some(Water) => self.ask_for_object(),
            _ => self.give_default_reply(Verb::Drink),
        }
    }

    pub(super) fn fill(&mut self, object: Option<Object>) -> Next {
        let vessel = object.or(self.here(Bottle).then_some(Bottle));
        match (vessel, self.liquid_in_room()) {
            (None, _) => self.ask_for_object(),
            (Some(Bottle), _) if self.state.things.bottled().is_some() => {
                self.reply(Message::BottleIsFull)
            }
            (Some(Bottle), None) => self.reply(Message::NothingForBottle),
            (Some(Bottle), Some(Oil)) => {
                self.set(Bottle, Phase::BOTTLE_OF_OIL);
                self.reply(Message::FilledWithOil)
            }
            (Some(Bottle), Some(_)) => {
                self.set(Bottle, Phase::BOTTLE_OF_WATER);
                self.reply(Message::FilledWithWater)
            }
            (Some(Vase), None) => self.reply(Message::NothingForVase),
            (Some(Vase), _) if !self.carrying(Vase) => self.reply(Message::NotCarrying),
            (Some(Vase), _) => {
                self.say(Message::VaseCracks);
                self.break_vase();
                self.reply((Vase, Phase::VASE_SMASHING))
            }
            _ => self.give_default_reply(Verb::Fill),
        }
    }
}
