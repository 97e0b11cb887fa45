//! The course of one command: the player acts, the dungeon answers, effects run down.

use super::{
    Fate, Interaction, RogueGame, Stop, TurnResult,
    grid::Direction,
    item::{Hand, ItemKind},
    level::Terrain,
    pack::PackSlot,
    player::{Hunger, REST},
};

const LONGEST_RUN: u8 = 80;

/// A command with its questions answered. Each slot holds an item of the class that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RogueCommand {
    Move(Direction),
    Run(Direction),
    Rest,
    Search,
    Descend,
    Ascend,
    Eat,
    Quaff(PackSlot),
    Read(PackSlot),
    /// With a direction, the wand is pointed.
    Zap(PackSlot, Option<Direction>),
    Throw(PackSlot, Direction),
    Wield(Option<PackSlot>),
    Wear(Option<PackSlot>),
    PutOn(PackSlot, Hand),
    Remove(Hand),
    Drop(PackSlot),
    /// A command that could not be carried out. It still takes a turn.
    Failed,
    /// A command that takes no turn, such as listing the pack.
    Free,
}

impl RogueCommand {
    /// Whether it can be repeated without asking the player anything again.
    pub fn repeats(self) -> bool {
        use RogueCommand::*;
        matches!(self, Move(_) | Run(_) | Rest | Search | Descend | Ascend | Eat)
    }
}

/// Whether something happened that ends a repeat count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Disturbance {
    Calm,
    Disturbed,
}

/// How much game time an action took.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    Turn,
    /// No turn, though it counts as a command.
    Free,
    /// The player cancelled a question.
    Cancelled,
}

/// A command in progress. The rules are its methods, spread over the modules by subject.
pub(super) struct Turn<'a> {
    pub game: &'a mut RogueGame,
    pub interaction: &'a mut dyn Interaction,
    /// Something happened that ends a run or a repeat.
    pub disturbed: bool,
    /// Turns still to be lost to sleep, a faint or a freeze.
    pub helpless: i32,
}

impl RogueGame {
    /// Carries out a command, up to `count` times if it [repeats](Command::repeats).
    pub fn perform(
        &mut self,
        command: RogueCommand,
        count: u8,
        interaction: &mut dyn Interaction,
    ) -> TurnResult<Disturbance> {
        let mut turn = Turn::new(self, interaction);
        if turn.faints_instead_of(command) {
            turn.say("You black out from hunger")?;
            turn.helpless = turn.game.random.between(4..=7);
            turn.lose_turns()?;
        } else if turn.repeat(command, count)? == Cost::Cancelled {
            return Ok(Disturbance::Disturbed);
        }
        turn.run_down_effects()?;
        turn.game.remember_view();
        turn.game.wake_nearby_sleepers();
        Ok(if turn.disturbed { Disturbance::Disturbed } else { Disturbance::Calm })
    }
}

impl<'a> Turn<'a> {
    pub fn new(game: &'a mut RogueGame, interaction: &'a mut dyn Interaction) -> Self {
        Self { game, interaction, disturbed: false, helpless: 0 }
    }

    pub fn say(&mut self, message: impl AsRef<str>) -> TurnResult {
        Ok(self.interaction.tell(self.game, message.as_ref())?)
    }

    /// Says why the command failed, and ends its repeats.
    pub fn refuse(&mut self, reason: impl AsRef<str>) -> TurnResult {
        self.disturbed = true;
        self.say(reason)
    }

    /// Asks what to call a kind that was used but not identified.
    pub fn offer_to_name(&mut self, kind: ItemKind) -> TurnResult {
        if self.game.lore.is_nameless(kind)
            && let Some(name) = self.interaction.name_for_kind(self.game)?
        {
            self.game.lore.call(kind, &name);
        }
        Ok(())
    }

    fn faints_instead_of(&mut self, command: RogueCommand) -> bool {
        self.game.player.hunger() == Some(Hunger::Fainting)
            && !matches!(command, RogueCommand::Eat | RogueCommand::Free)
            && self.game.random.chance(1, 8)
    }

    fn repeat(&mut self, command: RogueCommand, count: u8) -> TurnResult<Cost> {
        let times = match command {
            RogueCommand::Run(_) => LONGEST_RUN,
            _ if command.repeats() => count.max(1),
            _ => 1,
        };
        for left in (0..times).rev() {
            let cost = self.act(command)?;
            if cost != Cost::Turn {
                self.disturbed = true;
                return Ok(cost);
            }
            self.game.remember_view();
            self.let_the_dungeon_act()?;
            self.lose_turns()?;
            let walking = matches!(command, RogueCommand::Move(_) | RogueCommand::Run(_));
            if left == 0 || self.disturbed || (walking && self.game.is_worth_stopping()) {
                break;
            }
            self.interaction.progress(self.game)?;
        }
        Ok(Cost::Turn)
    }

    fn act(&mut self, command: RogueCommand) -> TurnResult<Cost> {
        match command {
            RogueCommand::Move(direction) | RogueCommand::Run(direction) => {
                return self.walk(direction);
            }
            RogueCommand::Read(slot) => return self.read(slot),
            RogueCommand::Free => return Ok(Cost::Free),
            RogueCommand::Rest => self.exert(REST)?,
            RogueCommand::Search => self.search()?,
            RogueCommand::Descend => self.descend()?,
            RogueCommand::Ascend => self.ascend()?,
            RogueCommand::Eat => self.eat()?,
            RogueCommand::Quaff(slot) => self.quaff(slot)?,
            RogueCommand::Zap(slot, direction) => self.zap(slot, direction)?,
            RogueCommand::Throw(slot, direction) => self.throw(slot, direction)?,
            RogueCommand::Wield(slot) => self.wield(slot)?,
            RogueCommand::Wear(slot) => self.wear(slot)?,
            RogueCommand::PutOn(slot, hand) => self.put_on(slot, hand)?,
            RogueCommand::Remove(hand) => self.remove_ring(hand)?,
            RogueCommand::Drop(slot) => self.drop(slot)?,
            RogueCommand::Failed => self.disturbed = true,
        }
        Ok(Cost::Turn)
    }

    fn is_on_stairs(&self) -> bool {
        self.game.level.tiles.get(self.game.player.at) == Terrain::Stairs
    }

    fn descend(&mut self) -> TurnResult {
        if !self.is_on_stairs() {
            return self.refuse("There are no stairs here");
        }
        self.game.arrive(self.game.depth + 1);
        self.disturbed = true;
        Ok(())
    }

    fn ascend(&mut self) -> TurnResult {
        if !self.is_on_stairs() {
            return self.refuse("There are no stairs here");
        }
        if !self.game.pack.amulet {
            return self.refuse("Only the bearer of the Amulet may climb");
        }
        if self.game.depth == 1 {
            return Err(Stop::Ended(Fate::Won));
        }
        self.say("The Amulet draws you up the stairs")?;
        self.change_level(self.game.depth - 1)
    }

    /// Leaves for another depth, once the message that says why has been read.
    pub fn change_level(&mut self, depth: i32) -> TurnResult {
        self.interaction.pause(self.game)?;
        self.game.arrive(depth);
        self.disturbed = true;
        Ok(())
    }

    fn let_the_dungeon_act(&mut self) -> TurnResult {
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

    fn lose_turns(&mut self) -> TurnResult {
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

    fn run_down_effects(&mut self) -> TurnResult {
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
