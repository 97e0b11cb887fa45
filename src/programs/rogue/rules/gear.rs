//! Wielding, wearing, rings and dropping.

use super::{
    TurnResult,
    item::{Hand, Use},
    level::Loot,
    pack::PackSlot,
    turn::Turn,
};

impl Turn<'_> {
    /// Takes off the item that is in use as `how`. False if a curse prevents it.
    fn put_away(&mut self, how: Use) -> TurnResult<bool> {
        let Some(slot) = self.game.pack.in_use(how) else { return Ok(true) };
        let item = &mut self.game.pack[slot];
        if item.cursed && !self.game.player.curses_loosened.is_running() {
            let noun = item.kind.class().noun();
            self.refuse(format!("A curse binds the {noun} to you"))?;
            return Ok(false);
        }
        item.in_use = None;
        Ok(true)
    }

    fn take_up(&mut self, slot: PackSlot, how: Use, verb: &str) -> TurnResult {
        let name = self.game.lore.describe(&self.game.pack[slot]);
        self.game.pack[slot].in_use = Some(how);
        self.say(format!("You {verb} {name}"))
    }

    pub fn wield(&mut self, choice: Option<PackSlot>) -> TurnResult {
        if !self.put_away(Use::Wielded)? {
            return Ok(());
        }
        match choice {
            Some(slot) => self.take_up(slot, Use::Wielded, "ready"),
            None => self.say("You will fight with your fists"),
        }
    }

    pub fn wear(&mut self, choice: Option<PackSlot>) -> TurnResult {
        if !self.put_away(Use::Worn)? {
            return Ok(());
        }
        let Some(slot) = choice else { return self.say("You go unarmoured") };
        self.game.pack[slot].identified = true;
        self.take_up(slot, Use::Worn, "buckle on")
    }

    /// The hand must be free.
    pub fn put_on(&mut self, slot: PackSlot, hand: Hand) -> TurnResult {
        if self.game.pack[slot].in_use.is_some() {
            return self.refuse("That ring is on your other hand");
        }
        self.take_up(slot, Use::OnHand(hand), "slip on")?;
        self.offer_to_name(self.game.pack[slot].kind)
    }

    pub fn remove_ring(&mut self, hand: Hand) -> TurnResult {
        if let Some(slot) = self.game.pack.in_use(Use::OnHand(hand))
            && self.put_away(Use::OnHand(hand))?
        {
            self.say(format!("You slip off {}", self.game.lore.describe(&self.game.pack[slot])))?;
        }
        Ok(())
    }

    pub fn drop(&mut self, slot: PackSlot) -> TurnResult {
        let here = self.game.player.at;
        if self.game.pack[slot].in_use.is_some() {
            return self.refuse("You cannot drop what you are using");
        }
        if !self.game.level.is_bare(here) {
            return self.refuse("There is no room for it here");
        }
        let item = self.game.pack.take_all(slot);
        self.game.level.lay(here, Loot::Item(item));
        self.say(format!("You set down {}", self.game.lore.describe(&item)))
    }
}
