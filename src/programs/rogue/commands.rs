//! From keys to commands, through whatever prompts each one needs.

use super::{
    buttons,
    colour::ColourPainter,
    keys::{self, RECALL, REDRAW},
    pages,
    rules::{
        Class, Direction, Hand, Interaction, Mark, NAME_LIMIT, PackSlot, RogueCommand, RogueGame,
        Species,
    },
    ui::RogueUi,
};
use crate::{Result, hardware::Key};

/// The answer to a prompt for an item.
enum Choice {
    Item(PackSlot),
    /// `%`: no weapon, or no armour.
    NoItem,
    /// The pack holds nothing of the class, as a message has said.
    NothingToChoose,
    Cancelled,
}

impl Choice {
    fn command(self, with: impl FnOnce(PackSlot) -> RogueCommand) -> Option<RogueCommand> {
        match self {
            Self::Item(slot) => Some(with(slot)),
            Self::NoItem | Self::NothingToChoose => Some(RogueCommand::Failed),
            Self::Cancelled => None,
        }
    }

    fn command_or_none(self, with: fn(Option<PackSlot>) -> RogueCommand) -> Option<RogueCommand> {
        match self {
            Self::NoItem => Some(with(None)),
            other => other.command(|slot| with(Some(slot))),
        }
    }
}

impl RogueUi<'_> {
    /// Waits for a command key, and reads the repeat count before it.
    pub fn counted_key(&mut self, game: &RogueGame) -> Result<(Key, u8)> {
        let mut count = 0u8;
        loop {
            self.draw(game);
            let manners = self.manners;
            let key = self.key(&|| buttons::commands(manners))?;
            self.messages.showing.clear();
            match key.typed().and_then(|character| character.to_digit(10)) {
                Some(digit) => count = count.saturating_mul(10).saturating_add(digit as u8),
                None => return Ok((key, count.max(1))),
            }
        }
    }

    /// The command that `key` begins. `None` if it is no command, or a prompt was cancelled.
    pub fn command(&mut self, game: &mut RogueGame, key: Key) -> Result<Option<RogueCommand>> {
        if let Some(direction) = keys::direction(key) {
            let command =
                if keys::is_shifted(key) { RogueCommand::Run } else { RogueCommand::Move };
            return Ok(Some(command(direction)));
        }
        let letter = match key {
            REDRAW => 'v',
            RECALL => 'm',
            Key::F1 => '?',
            Key::SPACE | Key::ENTER | Key::ESC => return Ok(None),
            _ => key.typed().unwrap_or_default(),
        };
        Ok(match letter {
            '.' => Some(RogueCommand::Rest),
            's' => Some(RogueCommand::Search),
            '>' => Some(RogueCommand::Descend),
            '<' => Some(RogueCommand::Ascend),
            'e' => Some(RogueCommand::Eat),
            'q' => self.choose(game, Class::Potion, "Quaff what?")?.command(RogueCommand::Quaff),
            'r' => self.choose(game, Class::Scroll, "Read what?")?.command(RogueCommand::Read),
            'z' => self.zap(game, None)?,
            'p' | 't' => {
                match self.ask(game, "Direction?", &buttons::directions, keys::direction)? {
                    Some(direction) if letter == 'p' => self.zap(game, Some(direction))?,
                    Some(direction) => self.throw(game, direction)?,
                    None => None,
                }
            }
            'w' => self.equip(game, Class::Weapon, "Wield")?.command_or_none(RogueCommand::Wield),
            'W' => self.equip(game, Class::Armour, "Wear")?.command_or_none(RogueCommand::Wear),
            'P' => self.put_on_ring(game)?,
            'R' => self.remove_ring(game)?,
            'd' => self.choose_any(game)?.command(RogueCommand::Drop),
            'c' => self.call(game)?,
            'i' | '?' | '/' | 'm' | 'v' => {
                self.inform(game, letter).map(|()| Some(RogueCommand::Free))?
            }
            // The original had no such command, so it must not even run down a spell.
            'D' if !self.manners.is_classic() => {
                self.page(game, "", &pages::discoveries(game)).map(|()| None)?
            }
            _ => self.say(game, "That key does nothing; ? lists the commands").map(|()| None)?,
        })
    }

    fn inform(&mut self, game: &RogueGame, letter: char) -> Result<()> {
        match letter {
            'i' if self.manners.is_classic() => pages::supplies_and_gear(game)
                .iter()
                .try_for_each(|page| self.page(game, "Your pack", page)),
            'i' => self.page(game, "Your pack", &pages::inventory(game, None)),
            '?' => self.page(game, "Commands", &pages::commands(self.manners)),
            '/' => self.page(game, "Symbols", &pages::symbols()),
            'm' => self.say(game, &self.messages.last.clone()),
            _ => {
                self.repaint_all();
                Ok(())
            }
        }
    }

    fn zap(
        &mut self,
        game: &RogueGame,
        direction: Option<Direction>,
    ) -> Result<Option<RogueCommand>> {
        let wand = self.choose(game, Class::Wand, "Zap what?")?;
        Ok(wand.command(|slot| RogueCommand::Zap(slot, direction)))
    }

    fn throw(&mut self, game: &RogueGame, direction: Direction) -> Result<Option<RogueCommand>> {
        let missile = self.choose(game, Class::Weapon, "Throw what?")?;
        Ok(missile.command(|slot| RogueCommand::Throw(slot, direction)))
    }

    fn put_on_ring(&mut self, game: &RogueGame) -> Result<Option<RogueCommand>> {
        let free = hands(|hand| !game.pack.has_ring_on(hand));
        if free.is_empty() {
            self.say(game, "Both your hands have rings on them")?;
            return Ok(Some(RogueCommand::Failed));
        }
        match self.choose(game, Class::Ring, "Put on which ring?")? {
            Choice::Item(slot) => {
                Ok(self.hand(game, &free)?.map(|hand| RogueCommand::PutOn(slot, hand)))
            }
            other => Ok(other.command(|_| RogueCommand::Failed)),
        }
    }

    fn remove_ring(&mut self, game: &RogueGame) -> Result<Option<RogueCommand>> {
        let ringed = hands(|hand| game.pack.has_ring_on(hand));
        if ringed.is_empty() {
            self.say(game, "Your fingers are bare")?;
            return Ok(Some(RogueCommand::Failed));
        }
        Ok(self.hand(game, &ringed)?.map(RogueCommand::Remove))
    }

    /// Asks only if there is a choice.
    fn hand(&mut self, game: &RogueGame, hands: &[Hand]) -> Result<Option<Hand>> {
        if let [only] = *hands {
            return Ok(Some(only));
        }
        self.ask(game, "Left or Right ring", &buttons::hands, |key| match keys::answer(key)? {
            'l' => Some(Hand::Left),
            'r' => Some(Hand::Right),
            _ => None,
        })
    }

    fn call(&mut self, game: &mut RogueGame) -> Result<Option<RogueCommand>> {
        match self.choose_any(game)? {
            Choice::Cancelled => return Ok(None),
            Choice::NoItem | Choice::NothingToChoose => {}
            Choice::Item(slot) if game.lore.is_known(game.pack[slot].kind) => {
                self.say(game, "You know its true name already")?;
            }
            Choice::Item(slot) => {
                let Some(name) = self.name_for_kind(game)? else { return Ok(None) };
                game.lore.call(game.pack[slot].kind, &name);
            }
        }
        Ok(Some(RogueCommand::Free))
    }

    fn choose_any(&mut self, game: &RogueGame) -> Result<Choice> {
        let class_of =
            |symbol| Class::ALL.into_iter().find(|class| char::from(class.symbol()) == symbol);
        while let Some(key) =
            self.ask_key(game, "Which class of item?", &|| buttons::classes(game))?
        {
            if let Some(class) = key.typed().and_then(class_of) {
                return self.choose(game, class, &format!("Which {}?", class.noun()));
            }
            if key == Key::char('*') {
                self.page(game, "Classes of item", &pages::classes())?;
            }
        }
        Ok(Choice::Cancelled)
    }

    fn choose(&mut self, game: &RogueGame, class: Class, question: &str) -> Result<Choice> {
        self.choose_by(game, class, &format!("{question} (* for list)"), false)
    }

    fn equip(&mut self, game: &RogueGame, class: Class, verb: &str) -> Result<Choice> {
        let prompt = format!("{verb} what? (* for list, % for no {})", class.noun());
        self.choose_by(game, class, &prompt, true)
    }

    fn choose_by(
        &mut self,
        game: &RogueGame,
        class: Class,
        prompt: &str,
        or_none: bool,
    ) -> Result<Choice> {
        if game.pack.of_class(class).next().is_none() {
            self.say(game, &format!("There is no {} in your pack", class.noun()))?;
            return Ok(Choice::NothingToChoose);
        }
        while let Some(key) =
            self.ask_key(game, prompt, &|| buttons::items(game, class, or_none))?
        {
            match key.typed() {
                Some('*') => self.page(game, "Your pack", &pages::list(game, class))?,
                Some('%') if or_none => return Ok(Choice::NoItem),
                label => {
                    if let Some(slot) = label.and_then(|label| game.pack.labelled(class, label)) {
                        return Ok(Choice::Item(slot));
                    }
                }
            }
        }
        Ok(Choice::Cancelled)
    }
}

fn hands(suits: impl Fn(Hand) -> bool) -> Vec<Hand> {
    [Hand::Left, Hand::Right].into_iter().filter(|&hand| suits(hand)).collect()
}

impl Interaction for RogueUi<'_> {
    fn tell(&mut self, game: &RogueGame, message: &str) -> Result<()> {
        self.say(game, message)
    }

    fn pause(&mut self, game: &RogueGame) -> Result<()> {
        self.finish_message(game)
    }

    fn progress(&mut self, game: &RogueGame) -> Result<()> {
        self.draw(game);
        self.paint()
    }

    fn flash(&mut self, game: &RogueGame, marks: &[Mark]) -> Result<()> {
        RogueUi::flash(self, game, marks)
    }

    fn reveal(&mut self, game: &RogueGame, marks: &[Mark]) -> Result<()> {
        self.finish_message(game)?;
        self.clear();
        self.put_marks(marks, ColourPainter::cell);
        self.more()
    }

    fn item_to_identify(&mut self, game: &RogueGame) -> Result<Option<PackSlot>> {
        loop {
            match self.choose_any(game)? {
                Choice::Item(slot) => return Ok(Some(slot)),
                Choice::Cancelled => return Ok(None),
                Choice::NoItem | Choice::NothingToChoose => {}
            }
        }
    }

    fn species_to_wipe_out(&mut self, game: &RogueGame) -> Result<Option<Species>> {
        while let Some(key) = self.ask_key(game, "which monster?", &buttons::species)? {
            match key.typed().and_then(Species::from_letter) {
                None if key == Key::char('*') => self.page(game, "Symbols", &pages::symbols())?,
                None => {}
                species => return Ok(species),
            }
        }
        Ok(None)
    }

    fn name_for_kind(&mut self, game: &RogueGame) -> Result<Option<String>> {
        self.ask_line(game, "call it: ", NAME_LIMIT)
    }
}
