//! Admission: the opening hours, the wait before a restart, and the wizard's test.

use super::{WizardSettings, challenge::Challenge, show_hours};
use crate::{
    LocalTime, Random, Result,
    programs::adventure::{
        game::Admission,
        names::{Line, WizardMessage::*},
        narrator::{Narrator, PROMPT},
    },
    text::counted,
};

/// Letters of the magic word that count.
const SIGNIFICANT: usize = 4;

pub struct Gatekeeper<'a> {
    settings: &'a WizardSettings,
    random: Random,
    /// Nobody is tested again in a run once he has passed.
    knows_wizard: bool,
}

impl<'a> Gatekeeper<'a> {
    pub fn new(settings: &'a WizardSettings, random: Random) -> Self {
        Self { settings, random, knows_wizard: false }
    }

    /// Decides whether a new game may start. `None` turns the player away.
    pub fn admit(&mut self, narrator: &mut Narrator) -> Result<Option<Admission>> {
        if let Some(admission) = self.check_hours(narrator)? {
            return Ok(Some(admission));
        }
        if self.settings.demo_turns.is_none() {
            return Ok(None);
        }
        let accepts = narrator.ask(OfferDemo)?;
        narrator.say(VeryWell);
        Ok(accepts.then_some(Admission::Demo))
    }

    /// Decides whether a saved game may resume, given when it was saved.
    pub fn readmit(
        &mut self,
        narrator: &mut Narrator,
        saved: LocalTime,
    ) -> Result<Option<Admission>> {
        let latency = i64::from(self.settings.latency);
        let minutes = (narrator.now().seconds() - saved.seconds()).div_euclid(60);
        // A clock that has been put back must not lock anyone out.
        let admission = if (0..latency).contains(&minutes) {
            narrator.say_line(Line::SuspendedRecently, &[&counted(minutes, "minute")]);
            if minutes < latency / 3 {
                narrator.say(FarTooSoon);
                return Ok(None);
            }
            narrator.say(TooSoon);
            self.test(narrator)?.then_some(Admission::Wizard)
        } else {
            self.check_hours(narrator)?
        };
        if admission.is_none() {
            narrator.say(ComeBackLater);
        }
        Ok(admission)
    }

    fn check_hours(&mut self, narrator: &mut Narrator) -> Result<Option<Admission>> {
        if !self.knows_wizard && self.settings.is_prime_time(narrator.now()) {
            narrator.say(CaveIsClosed);
            show_hours(narrator, self.settings);
            narrator.say(WizardsOnly);
            return Ok(self.test(narrator)?.then_some(Admission::Wizard));
        }
        Ok(Some(if self.knows_wizard { Admission::Wizard } else { Admission::Ordinary }))
    }

    /// Whether the player is a wizard.
    pub fn test(&mut self, narrator: &mut Narrator) -> Result<bool> {
        if self.knows_wizard {
            return Ok(true);
        }
        if !narrator.ask(AreYouAWizard)? {
            narrator.say(VeryWell);
            return Ok(false);
        }
        self.knows_wizard = self.examine(narrator)?;
        narrator.say(if self.knows_wizard { Recognised } else { Charlatan });
        Ok(self.knows_wizard)
    }

    fn examine(&mut self, narrator: &mut Narrator) -> Result<bool> {
        let stem = |word: &str| word.to_uppercase().chars().take(SIGNIFICANT).collect::<String>();
        narrator.say(SayTheWord);
        if stem(&narrator.listen()?.first) != stem(&self.settings.magic_word) {
            return Ok(false);
        }
        if narrator.ask(KnowWhatIThought)? {
            return Ok(false);
        }
        let (challenge, asked) = (Challenge::new(&mut self.random), narrator.now());
        narrator.say_text(&challenge.spelt());
        let mut reply = String::new();
        while reply.is_empty() {
            reply = narrator.read_line(PROMPT)?.split_whitespace().collect();
        }
        let is_right_at = |time| {
            challenge.reply(self.settings.magic_number, time).spelt().eq_ignore_ascii_case(&reply)
        };
        Ok(is_right_at(asked) || is_right_at(narrator.now()))
    }
}
