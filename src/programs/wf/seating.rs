//! Who plays: the questions before a game, and the answers that are remembered for the next.

use super::{
    FOLDER, Switches,
    computer::Strength,
    frontend::{AltCommand, Frontend, KeyMeaning},
    puzzle::Letter,
    rules::{Contestant, MOST_PLAYERS, WfGame},
    runner::{Interruption, PlayResult},
    scene::{Mood, NAME_LIMIT, Prompt, TypedLine},
};
use crate::{
    Error,
    hardware::{Glyph, Key},
    machine::KeySource,
    storage::{Format, StoredValue},
};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The computers that are suggested to someone who would play alone.
const RIVALS_FOR_ONE: usize = 2;

#[derive(Debug, Default, Serialize, Deserialize)]
struct Remembered {
    /// By seat. Empty if nobody has given one.
    names: [String; MOST_PLAYERS],
    strength: Strength,
}

impl StoredValue for Remembered {
    const FILE: &str = "WFNAMES.DAT";
    const FORMAT: Format = Format { kind: "wf-names", version: 1 };
}

impl Frontend<'_> {
    /// Asks what the command line has left open. Classic manners ask only how many people play.
    pub fn seat_players(&mut self, switches: &Switches) -> PlayResult<Vec<Contestant>> {
        let asks_more = !self.scene.manners.is_classic();
        let count = match switches.players {
            Some(count) => count,
            None => {
                let most = MOST_PLAYERS - switches.computers.as_ref().map_or(0, Vec::len);
                self.say(Mood::Good, "Welcome to the show!");
                self.ask_number(Prompt::Players(most), 1..=most, None)?
            }
        };
        let mut people: Vec<_> = (0..count).map(Contestant::in_seat).collect();
        let mut computers = switches.computers.clone();
        if asks_more {
            let remembered = self.recall(count);
            if computers.is_none() && count < MOST_PLAYERS {
                let chosen = Strength::of(self.machine.settings());
                let usual =
                    if chosen == Strength::default() { remembered.strength } else { chosen };
                computers = Some(self.ask_computers(count, usual)?);
            }
            for (seat, person) in people.iter_mut().enumerate() {
                let known = &remembered.names[seat];
                if !known.is_empty() {
                    person.name = known.chars().take(NAME_LIMIT).collect();
                }
                self.ask_name(seat, &mut person.name)?;
            }
        }
        let computers = computers.unwrap_or_default().into_iter().enumerate();
        people.extend(computers.map(|(order, strength)| Contestant::computer(order, strength)));
        Ok(people)
    }

    /// What is remembered for so many people. A recording holds it, since its run may change it.
    fn recall(&mut self, people: usize) -> Remembered {
        const RECORDED_AS: &str = "players";
        let mut remembered = self.machine.replayed_value(RECORDED_AS).unwrap_or_else(|| {
            let loaded =
                Remembered::load(&*self.machine.files(), &self.machine.data_folder(FOLDER));
            loaded.map_err(|error| self.report_names(&error)).unwrap_or_default()
        });
        remembered.names[people..].fill(String::new());
        self.machine.record_value(RECORDED_AS, &remembered);
        remembered
    }

    fn ask_computers(&mut self, people: usize, usual: Strength) -> PlayResult<Vec<Strength>> {
        let (most, suggested) =
            (MOST_PLAYERS - people, if people == 1 { RIVALS_FOR_ONE } else { 0 });
        self.say(Mood::Plain, format!("Press Enter for {suggested}."));
        let count = self.ask_number(Prompt::Computers(most), 0..=most, Some(suggested))?;
        if count == 0 {
            return Ok(Vec::new());
        }
        self.say(Mood::Plain, format!("Press Enter for {}.", usual.name()));
        let strength = loop {
            let key = self.ask_on_title(Prompt::Strength)?;
            let typed = key.typed().and_then(|typed| typed.to_string().parse().ok());
            if let Some(strength) = typed.or((key == Key::ENTER).then_some(usual)) {
                break strength;
            }
        };
        if strength != usual {
            self.remember(|remembered| remembered.strength = strength);
        }
        Ok(vec![strength; count])
    }

    fn ask_name(&mut self, seat: usize, name: &mut String) -> PlayResult {
        self.say(Mood::Plain, format!("Enter keeps {name}."));
        let mut line = self.line_editor(NAME_LIMIT);
        let typed = line.read(|line, _| -> PlayResult<Key> {
            loop {
                let key = self.ask_on_title(Prompt::FirstName(seat, TypedLine::of(line)))?;
                if self.allows_in_name(key) {
                    return Ok(key);
                }
            }
        })?;
        if let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) {
            *name = typed.trim().into();
            self.remember_name(seat, name);
        }
        Ok(())
    }

    /// Says why, if the key types a character that the PC cannot show.
    pub fn allows_in_name(&mut self, key: Key) -> bool {
        let shows = |typed| Glyph::from_char(typed).code().is_some() || Letter::of(typed).is_some();
        let is_allowed =
            key.typed().is_none_or(shows) || self.machine.key_source() == KeySource::OldRecording;
        if !is_allowed {
            self.say(Mood::Plain, "Spell the name in Latin letters.");
        }
        is_allowed
    }

    fn ask_number(
        &mut self,
        prompt: Prompt,
        allowed: RangeInclusive<usize>,
        on_enter: Option<usize>,
    ) -> PlayResult<usize> {
        loop {
            let key = self.ask_on_title(prompt.clone())?;
            let digit = key.typed().and_then(|typed| typed.to_digit(10)).map(|it| it as usize);
            let number = if key == Key::ENTER { on_enter } else { digit };
            if let Some(number) = number.filter(|number| allowed.contains(number)) {
                return Ok(number);
            }
        }
    }

    fn ask_on_title(&mut self, prompt: Prompt) -> PlayResult<Key> {
        self.ask_before_play(prompt, None)
    }

    /// Shows the prompt over `game`, or else over the title. Of the commands, only Quit works.
    pub fn ask_before_play(&mut self, prompt: Prompt, game: Option<&WfGame>) -> PlayResult<Key> {
        self.scene.prompt = prompt;
        loop {
            self.draw(game)?;
            let key = self.machine.key()?;
            match self.interpret(key) {
                KeyMeaning::Plain(key) => return Ok(key),
                KeyMeaning::Command(AltCommand::Quit) => return Err(Interruption::Quit),
                KeyMeaning::Command(_) if matches!(self.scene.prompt, Prompt::Players(_)) => {
                    self.say(Mood::Plain, "First say how many play.");
                }
                KeyMeaning::Command(_) | KeyMeaning::Handled => {}
            }
        }
    }

    pub fn remember_name(&mut self, seat: usize, name: &str) {
        self.remember(|remembered| remembered.names[seat] = name.into());
    }

    fn remember(&mut self, change: impl FnOnce(&mut Remembered)) {
        let (files, folder) = (self.machine.files(), self.machine.data_folder(FOLDER));
        if !self.scene.manners.is_classic()
            && let Err(error) = Remembered::update(&*files, &folder, change)
        {
            self.report_names(&error);
        }
    }

    fn report_names(&mut self, error: &Error) {
        let message = format!("Names are not remembered: {error}");
        self.report("Cannot keep the names; details on leaving", message);
    }
}
