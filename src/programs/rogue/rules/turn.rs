//! The course of one command: the player acts, the dungeon answers, effects run down.

use super::{
    Audience, Ending, Game, Played, Stop,
    grid::Direction,
    item::{Hand, Kind},
    level::Tile,
    pack::Slot,
    player::{Hunger, REST},
};

const LONGEST_RUN: u8 = 80;

/// A command with its questions answered. Each slot holds an item of the class that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Move(Direction),
    Run(Direction),
    Rest,
    Search,
    Descend,
    Ascend,
    Eat,
    Quaff(Slot),
    Read(Slot),
    /// With a direction, the wand is pointed.
    Zap(Slot, Option<Direction>),
    Throw(Slot, Direction),
    Wield(Option<Slot>),
    Wear(Option<Slot>),
    PutOn(Slot, Hand),
    Remove(Hand),
    Drop(Slot),
    /// One that could not be carried out, which still takes a turn.
    Failed,
    /// One that takes no turn, such as a look into the pack.
    Free,
}

impl Command {
    /// Whether it can be repeated without asking the player anything again.
    pub fn repeats(self) -> bool {
        use Command::*;
        matches!(self, Move(_) | Run(_) | Rest | Search | Descend | Ascend | Eat)
    }
}

/// Whether a repeat count may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Calm,
    Disturbed,
}

/// What an action took.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    Turn,
    /// No turn, though it counts as a command.
    Free,
    /// The player thought better of it.
    Cancelled,
}

/// A command in progress. The rules are its methods, spread over the modules by subject.
pub(super) struct Turn<'a> {
    pub game: &'a mut Game,
    pub audience: &'a mut dyn Audience,
    /// Something happened that ends a run or a repeat.
    pub disturbed: bool,
    /// Turns still to be lost to sleep, a faint or a freeze.
    pub helpless: i32,
}

impl Game {
    /// Carries out a command, up to `count` times if it [repeats](Command::repeats).
    pub fn perform(
        &mut self,
        command: Command,
        count: u8,
        audience: &mut dyn Audience,
    ) -> Played<Flow> {
        let mut turn = Turn::new(self, audience);
        if turn.faints_instead_of(command) {
            turn.say("You black out from hunger")?;
            turn.helpless = turn.game.random.between(4..=7);
            turn.lose_turns()?;
        } else if turn.repeat(command, count)? == Cost::Cancelled {
            return Ok(Flow::Disturbed);
        }
        turn.run_down_effects()?;
        turn.game.survey();
        turn.game.stir_sleepers();
        Ok(if turn.disturbed { Flow::Disturbed } else { Flow::Calm })
    }
}

impl<'a> Turn<'a> {
    pub fn new(game: &'a mut Game, audience: &'a mut dyn Audience) -> Self {
        Self { game, audience, disturbed: false, helpless: 0 }
    }

    pub fn say(&mut self, message: impl AsRef<str>) -> Played {
        Ok(self.audience.tell(self.game, message.as_ref())?)
    }

    /// Says why the command failed, and ends its repeats.
    pub fn refuse(&mut self, reason: impl AsRef<str>) -> Played {
        self.disturbed = true;
        self.say(reason)
    }

    /// After a use that did not give the kind away.
    pub fn offer_to_name(&mut self, kind: Kind) -> Played {
        if self.game.lore.is_nameless(kind)
            && let Some(name) = self.audience.name_for_kind(self.game)?
        {
            self.game.lore.call(kind, &name);
        }
        Ok(())
    }

    fn faints_instead_of(&mut self, command: Command) -> bool {
        self.game.player.hunger() == Some(Hunger::Fainting)
            && !matches!(command, Command::Eat | Command::Free)
            && self.game.random.chance(1, 8)
    }

    fn repeat(&mut self, command: Command, count: u8) -> Played<Cost> {
        let times = match command {
            Command::Run(_) => LONGEST_RUN,
            _ if command.repeats() => count.max(1),
            _ => 1,
        };
        for left in (0..times).rev() {
            let cost = self.act(command)?;
            if cost != Cost::Turn {
                self.disturbed = true;
                return Ok(cost);
            }
            self.game.survey();
            self.let_the_dungeon_act()?;
            self.lose_turns()?;
            let walking = matches!(command, Command::Move(_) | Command::Run(_));
            if left == 0 || self.disturbed || (walking && self.game.is_worth_stopping()) {
                break;
            }
            self.audience.progress(self.game)?;
        }
        Ok(Cost::Turn)
    }

    fn act(&mut self, command: Command) -> Played<Cost> {
        match command {
            Command::Move(direction) | Command::Run(direction) => return self.walk(direction),
            Command::Read(slot) => return self.read(slot),
            Command::Free => return Ok(Cost::Free),
            Command::Rest => self.exert(REST)?,
            Command::Search => self.search()?,
            Command::Descend => self.descend()?,
            Command::Ascend => self.ascend()?,
            Command::Eat => self.eat()?,
            Command::Quaff(slot) => self.quaff(slot)?,
            Command::Zap(slot, direction) => self.zap(slot, direction)?,
            Command::Throw(slot, direction) => self.throw(slot, direction)?,
            Command::Wield(slot) => self.wield(slot)?,
            Command::Wear(slot) => self.wear(slot)?,
            Command::PutOn(slot, hand) => self.put_on(slot, hand)?,
            Command::Remove(hand) => self.remove_ring(hand)?,
            Command::Drop(slot) => self.drop(slot)?,
            Command::Failed => self.disturbed = true,
        }
        Ok(Cost::Turn)
    }

    fn is_on_stairs(&self) -> bool {
        self.game.level.tiles.get(self.game.player.at) == Tile::Stairs
    }

    fn descend(&mut self) -> Played {
        if !self.is_on_stairs() {
            return self.refuse("There are no stairs here");
        }
        self.game.arrive(self.game.depth + 1);
        self.disturbed = true;
        Ok(())
    }

    fn ascend(&mut self) -> Played {
        if !self.is_on_stairs() {
            return self.refuse("There are no stairs here");
        }
        if !self.game.pack.amulet {
            return self.refuse("Only the bearer of the Amulet may climb");
        }
        if self.game.depth == 1 {
            return Err(Stop::Ended(Ending::Won));
        }
        self.say("The Amulet draws you up the stairs")?;
        self.change_level(self.game.depth - 1)
    }

    /// Leaves for another depth, once the message that says why has been read.
    pub fn change_level(&mut self, depth: i32) -> Played {
        self.audience.pause(self.game)?;
        self.game.arrive(depth);
        self.disturbed = true;
        Ok(())
    }

    fn let_the_dungeon_act(&mut self) -> Played {
        self.game.turns += 1;
        if !self.game.player.hasted.is_running() || self.game.turns.is_multiple_of(2) {
            self.move_monsters()?;
        }
        if self.game.turns.is_multiple_of(16) {
            self.game.heal_monsters();
        }
        if self.game.random.chance(1, 512) {
            self.game.create_wanderer();
        }
        Ok(())
    }

    fn lose_turns(&mut self) -> Played {
        if self.helpless == 0 {
            return Ok(());
        }
        while self.helpless > 0 {
            self.let_the_dungeon_act()?;
            self.helpless -= 1;
        }
        self.disturbed = true;
        self.say("Your limbs obey you once more")
    }

    fn run_down_effects(&mut self) -> Played {
        self.game.player.seeing_invisible.tick();
        self.game.player.curses_loosened.tick();
        if self.game.player.confused.tick() {
            self.say("Your head clears")?;
        }
        if self.game.player.hasted.tick() {
            self.say("The world catches up with you")?;
        }
        Ok(())
    }
}
