//! What scrolls do.

use super::{
    RogueGame, TurnResult,
    grid::MapPoint,
    item::{ItemKind, Use},
    level::{Loot, Terrain},
    monsters::Monster,
    pack::PackSlot,
    tables::Scroll,
    turn::{Cost, Turn},
};

/// How the reading of a scroll turned out.
enum ScrollOutcome {
    /// The effect identified the kind.
    Obvious,
    Obscure,
    /// The player cancelled the question that it asked.
    BrokenOff,
}

impl RogueGame {
    fn map_level(&mut self) {
        for at in MapPoint::all() {
            if self.level.tiles.get(at).is_secret_door() {
                self.level.tiles.set(at, Terrain::Door);
            }
            if !matches!(self.level.tiles.get(at), Terrain::Floor | Terrain::Rock) {
                self.level.mapped.set(at, true);
            }
        }
    }

    fn summon(&mut self) {
        let has_room =
            |game: &Self, at| game.level.tiles.get(at).is_open() && game.is_unoccupied(at);
        let near = self.random_spot_among(self.player.at.neighbours(), has_room);
        if let Some(at) = near.or_else(|| self.free_floor(|_, _| true)) {
            self.create_monster(at, true);
        }
    }
}

impl Turn<'_> {
    pub fn read(&mut self, slot: PackSlot) -> TurnResult<Cost> {
        let pack_before = self.game.pack.clone();
        let kind = self.game.pack.take_one(slot).kind;
        let ItemKind::Scroll(scroll) = kind else {
            unreachable!("only scrolls are offered to read")
        };
        self.say("The scroll crumbles to ash")?;
        match self.scroll_takes_effect(scroll)? {
            ScrollOutcome::Obvious => self.game.lore.learn(kind),
            ScrollOutcome::Obscure => self.offer_to_name(kind)?,
            ScrollOutcome::BrokenOff => {
                self.game.pack = pack_before;
                self.say("Unspent, the ash becomes a scroll again")?;
                return Ok(Cost::Cancelled);
            }
        }
        Ok(Cost::Turn)
    }

    fn scroll_takes_effect(&mut self, scroll: Scroll) -> TurnResult<ScrollOutcome> {
        use ScrollOutcome::*;
        Ok(match scroll {
            Scroll::MagicMapping => {
                self.game.map_level();
                self.say("The plan of this level unfolds in your mind")?;
                Obvious
            }
            Scroll::EnchantArmour => {
                self.enchant(Use::Worn, "Your armour takes on a silver sheen")?
            }
            Scroll::EnchantWeapon => {
                self.enchant(Use::Wielded, "Your weapon hums, keen and eager")?
            }
            Scroll::Light => {
                self.light_room()?;
                Obvious
            }
            Scroll::DetectMagic => {
                let items = self.game.detect_loot(|loot| matches!(loot, Loot::Item(_)));
                let found = self.detect(&items, "Enchanted things glint in your mind's eye")?;
                if found { Obvious } else { Obscure }
            }
            Scroll::ConfuseMonster => {
                self.game.player.red_hands = true;
                self.say("A red glow gathers round your fists")?;
                Obscure
            }
            Scroll::RemoveCurse => {
                self.game.player.curses_loosened.start(2);
                self.say("For a moment, nothing you carry has a hold on you")?;
                Obscure
            }
            Scroll::Identify => self.identify()?,
            Scroll::Teleport => {
                self.game.teleport_player();
                Obvious
            }
            Scroll::AggravateMonster => {
                self.game.level.monsters.iter_mut().for_each(Monster::wake);
                self.say("A gong booms through every room")?;
                Obscure
            }
            Scroll::CreateMonster => {
                self.game.summon();
                Obscure
            }
            Scroll::Genocide => self.genocide()?,
        })
    }

    fn enchant(&mut self, how: Use, message: &str) -> TurnResult<ScrollOutcome> {
        match self.game.pack.in_use(how) {
            Some(slot) => {
                self.game.pack[slot].plus += 1;
                self.game.pack[slot].cursed = false;
                self.say(message)?;
            }
            None => self.fizzle()?,
        }
        Ok(ScrollOutcome::Obscure)
    }

    pub fn light_room(&mut self) -> TurnResult {
        let here = self.game.player.at;
        let Some(room) = self.game.level.rooms.iter_mut().find(|room| room.contains(here)) else {
            return self.say("A light flares, and the corridor swallows it");
        };
        room.lit = true;
        self.game.remember_view();
        self.say("Light fills the room, and stays")
    }

    fn identify(&mut self) -> TurnResult<ScrollOutcome> {
        self.game.lore.learn(ItemKind::Scroll(Scroll::Identify));
        self.say("One thing in your pack will give up its secret")?;
        if self.game.pack.is_empty() {
            self.fizzle()?;
            return Ok(ScrollOutcome::Obvious);
        }
        let Some(slot) = self.interaction.item_to_identify(self.game)? else {
            return Ok(ScrollOutcome::BrokenOff);
        };
        self.game.pack[slot].identified = true;
        self.game.lore.learn(self.game.pack[slot].kind);
        self.say(format!("You have {}", self.game.lore.describe(&self.game.pack[slot])))?;
        Ok(ScrollOutcome::Obvious)
    }

    fn genocide(&mut self) -> TurnResult<ScrollOutcome> {
        self.game.lore.learn(ItemKind::Scroll(Scroll::Genocide));
        self.say("Name a breed by its letter, and it will breed no more")?;
        let Some(species) = self.interaction.species_to_wipe_out(self.game)? else {
            return Ok(ScrollOutcome::BrokenOff);
        };
        if !self.game.genocided.contains(&species) {
            self.game.genocided.push(species);
        }
        self.say(format!("No {} will be born again", species.row().name))?;
        Ok(ScrollOutcome::Obvious)
    }
}
