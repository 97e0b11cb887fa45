//! Who may come in, and when.

use super::{Settings, challenge::Challenge, show_hours};
use crate::{
    LocalTime, Random, Result,
    programs::adventure::{
        game::Ticket,
        names::{Line, WizardMessage::*},
        voice::{PROMPT, Voice},
    },
    text::counted,
};

/// Letters of the magic word that count.
const SIGNIFICANT: usize = 4;

pub struct Gate<'a> {
    settings: &'a Settings,
    random: Random,
    /// Nobody is tested again in a run once he has passed.
    knows_wizard: bool,
}

impl<'a> Gate<'a> {
    pub fn new(settings: &'a Settings, random: Random) -> Self {
        Self { settings, random, knows_wizard: false }
    }

    /// For a new game. `None` turns the player away.
    pub fn admit(&mut self, voice: &mut Voice) -> Result<Option<Ticket>> {
        if let Some(ticket) = self.check_hours(voice)? {
            return Ok(Some(ticket));
        }
        if self.settings.demo_turns.is_none() {
            return Ok(None);
        }
        let accepts = voice.ask(OfferDemo)?;
        voice.say(VeryWell);
        Ok(accepts.then_some(Ticket::Demo))
    }

    /// For a game that was put by at that time.
    pub fn readmit(&mut self, voice: &mut Voice, saved: LocalTime) -> Result<Option<Ticket>> {
        let latency = i64::from(self.settings.latency);
        let minutes = (voice.now().seconds() - saved.seconds()).div_euclid(60);
        // A clock that has been put back must not lock anyone out.
        let ticket = if (0..latency).contains(&minutes) {
            voice.say_line(Line::SuspendedRecently, &[&counted(minutes, "minute")]);
            if minutes < latency / 3 {
                voice.say(FarTooSoon);
                return Ok(None);
            }
            voice.say(TooSoon);
            self.test(voice)?.then_some(Ticket::Wizard)
        } else {
            self.check_hours(voice)?
        };
        if ticket.is_none() {
            voice.say(ComeBackLater);
        }
        Ok(ticket)
    }

    fn check_hours(&mut self, voice: &mut Voice) -> Result<Option<Ticket>> {
        if !self.knows_wizard && self.settings.is_prime_time(voice.now()) {
            voice.say(CaveIsClosed);
            show_hours(voice, self.settings);
            voice.say(WizardsOnly);
            return Ok(self.test(voice)?.then_some(Ticket::Wizard));
        }
        Ok(Some(if self.knows_wizard { Ticket::Wizard } else { Ticket::Ordinary }))
    }

    /// Whether the player is a wizard.
    pub fn test(&mut self, voice: &mut Voice) -> Result<bool> {
        if self.knows_wizard {
            return Ok(true);
        }
        if !voice.ask(AreYouAWizard)? {
            voice.say(VeryWell);
            return Ok(false);
        }
        self.knows_wizard = self.examine(voice)?;
        voice.say(if self.knows_wizard { Recognised } else { Charlatan });
        Ok(self.knows_wizard)
    }

    fn examine(&mut self, voice: &mut Voice) -> Result<bool> {
        let stem = |word: &str| word.to_uppercase().chars().take(SIGNIFICANT).collect::<String>();
        voice.say(SayTheWord);
        if stem(&voice.listen()?.first) != stem(&self.settings.magic_word) {
            return Ok(false);
        }
        if voice.ask(KnowWhatIThought)? {
            return Ok(false);
        }
        let (challenge, asked) = (Challenge::new(&mut self.random), voice.now());
        voice.say_text(&challenge.spelt());
        let mut reply = String::new();
        while reply.is_empty() {
            reply = voice.read_line(PROMPT)?.split_whitespace().collect();
        }
        let is_right_at = |time| {
            challenge.reply(self.settings.magic_number, time).spelt().eq_ignore_ascii_case(&reply)
        };
        Ok(is_right_at(asked) || is_right_at(voice.now()))
    }
}
