//! ATTACK, THROW, BREAK and WAKE.

use super::{Game, Next};
use crate::{
    Result,
    programs::adventure::{
        cave::Anchor,
        game::state::Pending,
        names::{
            Message, Named,
            Object::{self, *},
            Phase, Room, Verb,
        },
    },
};

impl Game<'_> {
    /// `verb` is THROW when the axe has found nothing to be thrown at.
    pub(super) fn attack(&mut self, object: Option<Object>, verb: Verb) -> Result<Next> {
        let targets = object.map_or_else(|| self.likely_targets(verb), |object| vec![object]);
        let message = match targets[..] {
            [] => Message::NothingToAttack,
            [_, _, ..] => return Ok(self.ask_for_object()),
            [Bird] if self.state.is_closed() => Message::LeaveBirdAlone,
            [Bird] => {
                self.kill_bird();
                Message::BirdKilled
            }
            [Clam | Oyster] => Message::ShellTooHard,
            [Snake] => Message::SnakeTooDangerous,
            [Troll] => Message::TrollTooTough,
            [Dwarf] if self.state.is_closed() => return Ok(self.wake_dwarves()),
            [Dwarf] => Message::BareHands,
            [Bear] if self.is(Bear, Phase::BEAR_WILD) => Message::BearTooStrong,
            [Bear] if self.is(Bear, Phase::BEAR_DEAD) => Message::AlreadyDead,
            [Bear] => Message::BearIsHurt,
            [Dragon] if self.is(Dragon, Phase::DRAGON_ALIVE) => return self.challenge_dragon(),
            [Dragon] => Message::AlreadyDead,
            [_] => return Ok(self.give_default_reply(verb)),
        };
        Ok(self.reply(message))
    }

    /// Enemies, or failing those the harmless.
    fn likely_targets(&self, verb: Verb) -> Vec<Object> {
        let enemies = [
            (Dwarf, self.dwarf_here()),
            (Snake, self.here(Snake)),
            (Dragon, self.at_living_dragon()),
            (Troll, self.at(Troll)),
            (Bear, self.wild_bear_here()),
        ];
        let harmless = [
            (Bird, self.here(Bird) && verb != Verb::Throw),
            (Clam, self.here(Clam) || self.here(Oyster)),
        ];
        let targets = if enemies.iter().any(|enemy| enemy.1) { &enemies[..] } else { &harmless };
        targets.iter().filter(|target| target.1).map(|target| target.0).collect()
    }

    /// Without the bird there is no getting past the snake to the jewelry.
    pub(super) fn kill_bird(&mut self) {
        self.state.things.destroy(Bird);
        self.set(Bird, Phase::BIRD_FREE);
        if self.state.things.lies_in(Snake, Room::KingsHall) {
            self.state.lose_a_treasure();
        }
    }

    /// The question sounds rhetorical, so anything but yes is taken as the next command.
    fn challenge_dragon(&mut self) -> Result<Next> {
        self.say(Message::BareHands);
        self.state.pending = Pending::default();
        match self.next_command()? {
            Next::Obey(words) if words.yes_or_no() == Some(true) => {
                self.history.join_line_to_last()
            }
            other => return Ok(other),
        }
        let things = &mut self.state.things;
        things.fix(Dragon, Room::DragonsCanyon, Phase::DRAGON_DEAD);
        things.put(Rug, Room::DragonsCanyon);
        things.release(Rug);
        for object in Object::all() {
            let sides = [Room::DragonFromNorth, Room::DragonFromEast];
            if sides.iter().any(|&side| things.lies_in(object, side)) {
                things.put(object, Room::DragonsCanyon);
            }
        }
        self.state.room = Room::DragonsCanyon;
        Ok(self.reply_and_stay((Dragon, Phase::DRAGON_DYING)))
    }

    pub(super) fn throw(&mut self, object: Object) -> Result<Next> {
        Ok(match self.in_hand(object) {
            None => self.reply(Message::NotCarrying),
            Some(treasure) if treasure.is_treasure() && self.at(Troll) => {
                self.state.things.destroy(treasure);
                self.state.things.troll_leaves();
                self.reply(Message::TrollTakesToll)
            }
            Some(Food) if self.here(Bear) => self.feed(Bear),
            Some(Axe) => self.throw_axe()?,
            Some(object) => self.put_down(object),
        })
    }

    fn throw_axe(&mut self) -> Result<Next> {
        let room = self.state.room;
        let message = if self.dwarf_here() {
            if self.state.random.chance(1, 3) {
                Message::DwarfDodges
            } else if self.state.band.kill_one_in(room) {
                Message::FirstDwarfKilled
            } else {
                Message::DwarfKilled
            }
        } else if self.at_living_dragon() {
            Message::AxeBouncesOff
        } else if self.at(Troll) {
            Message::TrollReturnsAxe
        } else if self.wild_bear_here() {
            self.state.things.fix(Axe, room, Phase::AXE_BY_THE_BEAR);
            self.state.things.bring_to_front(Bear);
            return Ok(self.reply(Message::AxeLandsByBear));
        } else {
            return self.attack(None, Verb::Throw);
        };
        self.put_here(Axe);
        Ok(self.reply_and_stay(message))
    }

    pub(super) fn smash(&mut self, object: Object) -> Next {
        match object {
            Mirror if self.state.is_closed() => {
                self.say(Message::MirrorShatters);
                self.wake_dwarves()
            }
            Mirror => self.reply(Message::OutOfReach),
            Vase if self.is(Vase, Phase::PLAIN) => {
                if self.carrying(Vase) {
                    self.put_here(Vase);
                }
                self.set(Vase, Phase::VASE_BROKEN);
                self.state.things.set_anchor(Vase, Anchor::Fixed);
                self.reply(Message::VaseHurled)
            }
            _ => self.give_default_reply(Verb::Break),
        }
    }

    pub(super) fn wake(&mut self, object: Object) -> Next {
        if object != Dwarf || !self.state.is_closed() {
            return self.give_default_reply(Verb::Wake);
        }
        self.say(Message::ProdDwarf);
        self.wake_dwarves()
    }
}
