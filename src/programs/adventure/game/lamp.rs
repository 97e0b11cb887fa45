//! Light, and the running down of the lamp.

use super::{Ending, Game, Next};
use crate::programs::adventure::names::{
    Message,
    Object::{Batteries, Lamp},
    Phase, Verb,
};

/// With no more life than this, the lamp is dim.
pub const DIM: i32 = 30;
const LIFE_OF_BATTERIES: i32 = 2500;

impl Game<'_> {
    pub(super) fn is_dark(&self) -> bool {
        self.state.is_dark(self.cave)
    }

    /// One turn's worth. It ends the game if the player has come out with a dead lamp.
    pub(super) fn burn_lamp(&mut self) -> Option<Next> {
        if self.is(Lamp, Phase::LAMP_ON) {
            self.state.lamp_life = self.state.lamp_life.saturating_sub(1);
        }
        let has_spares = self.here(Batteries) && self.is(Batteries, Phase::BATTERIES_FRESH);
        match self.state.lamp_life {
            ..=DIM if has_spares && self.here(Lamp) => self.change_batteries(),
            0 => {
                self.state.lamp_life = -1;
                self.set(Lamp, Phase::LAMP_OFF);
                if self.here(Lamp) {
                    self.say(Message::LampIsDead);
                }
            }
            ..0 if self.state.room.is_above_ground() => {
                self.say(Message::NoLampNoGame);
                return Some(Self::end(Ending::LampDied));
            }
            ..=DIM if self.here(Lamp) && !self.state.lamp_warned => self.warn_of_dim_lamp(),
            _ => {}
        }
        None
    }

    fn change_batteries(&mut self) {
        self.say(Message::BatteriesChanged);
        self.set(Batteries, Phase::BATTERIES_SPENT);
        if self.carrying(Batteries) {
            self.put_here(Batteries);
        }
        self.state.lamp_life += LIFE_OF_BATTERIES;
        self.state.lamp_warned = false;
    }

    fn warn_of_dim_lamp(&mut self) {
        self.state.lamp_warned = true;
        self.say(if self.is(Batteries, Phase::BATTERIES_SPENT) {
            Message::LampDimNoSpares
        } else if self.state.things.is_nowhere(Batteries) {
            Message::LampDimBuyBatteries
        } else {
            Message::LampDimFetchBatteries
        });
    }

    pub(super) fn light_lamp(&mut self) -> Next {
        if !self.here(Lamp) {
            return self.give_default_reply(Verb::On);
        }
        if self.state.lamp_life < 0 {
            return self.reply(Message::LampIsDead);
        }
        self.set(Lamp, Phase::LAMP_ON);
        self.say(Message::LampOn);
        if self.state.was_dark { Next::Describe } else { Next::Prompt }
    }

    pub(super) fn put_out_lamp(&mut self) -> Next {
        if !self.here(Lamp) {
            return self.give_default_reply(Verb::Off);
        }
        self.set(Lamp, Phase::LAMP_OFF);
        self.say(Message::LampOff);
        if self.is_dark() {
            self.say(Message::PitchDark);
        }
        Next::Prompt
    }
}
