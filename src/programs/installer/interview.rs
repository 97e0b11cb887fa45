//! The order of the questions, up to the saving of the description.

use super::{
    Installer, choose,
    dialogue::{Asked, Dialogue, number_in},
    families::Family,
    findings::Findings,
    further::FurtherCodes,
    handbook, keys, measure,
    saving::{self, SavedPatch},
    search,
    trials::Basics,
    unknown_terminal,
};
use crate::{hardware::terminal::Action, programs::test_card};

const WELCOME: &str = "
This finds out how to draw on your terminal, and saves that for all glasstty's programs. It takes \
about two minutes.

End each answer with Return. At any question, b takes back your last answer, and q leaves and \
keeps what is known so far.";

const THREE_WAYS: &str = "
  1  Choose the terminal from a list
  2  Type its codes from its handbook
  3  Find its codes by trial, with no handbook
Which way would you like? (1, 2 or 3)";

/// Codes that take a terminal about as long as a clear does.
const SLOW_CODES: [Action; 4] =
    [Action::Clear, Action::ClearEos, Action::InsertLine, Action::DeleteLine];

/// Where the codes beyond clear and move come from.
enum FurtherSource {
    Known,
    Handbook,
    Families(Vec<&'static Family>),
}

pub(super) struct Interview<'a, 'm> {
    pub dialogue: &'a mut Dialogue<'m>,
    pub findings: &'a mut Findings,
    pub installer: &'a Installer,
}

impl Interview<'_, '_> {
    pub fn run(&mut self) -> Asked<SavedPatch> {
        let (basics, source) = self.find_basics()?;
        let is_known = matches!(source, FurtherSource::Known);
        if !is_known {
            self.findings.set_code(Action::Clear, &basics.clear);
            self.findings.set_code(Action::Move, &basics.moves);
        }
        measure::size_and_wrap(self.dialogue, self.findings, &basics)?;
        let may_be_slow = self.installer.real_line.is_some() && !is_known;
        let delay = if may_be_slow { measure::delay(self.dialogue, &basics)? } else { 0 };
        self.set_delays(delay);
        self.find_further_codes(&basics, source)?;
        self.set_delays(delay);
        basics.clear_screen(self.dialogue)?;
        if self.dialogue.yes_or_no("Shall I learn the arrows and the function keys?")? {
            keys::learn(self.dialogue, self.findings)?;
        }
        self.show_card(&basics)?;
        saving::ask_and_save(self.dialogue, self.findings)
    }

    fn find_basics(&mut self) -> Asked<(Basics, FurtherSource)> {
        let Self { dialogue, findings, installer } = self;
        dialogue.say(WELCOME)?;
        loop {
            let found = match dialogue.ask(THREE_WAYS, |answer| number_in(answer, 1, 3))? {
                1 => choose::choose(dialogue, findings, installer.terminfo)?
                    .map(|basics| (basics, FurtherSource::Known)),
                2 => Some((handbook::find_basics(dialogue, findings)?, FurtherSource::Handbook)),
                _ => {
                    let found = search::search(dialogue, findings)?;
                    if found.is_none() {
                        dialogue.say(
                            "\nNone of the codes that I know works here. If the terminal can be \
                             set up to imitate another, do that and try again.",
                        )?;
                    }
                    found.map(|(basics, families)| (basics, FurtherSource::Families(families)))
                }
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
    }

    fn set_delays(&mut self, milliseconds: u64) {
        for action in SLOW_CODES {
            if milliseconds > 0 && self.findings.has(action) {
                self.findings.set_in("delays", action.key(), milliseconds, "milliseconds");
            }
        }
    }

    fn find_further_codes(&mut self, basics: &Basics, source: FurtherSource) -> Asked<()> {
        if matches!(source, FurtherSource::Known) || !test_card::fits(&self.findings.description()?)
        {
            return Ok(());
        }
        basics.clear_screen(self.dialogue)?;
        let question = "That is enough to play. Further codes make drawing faster, and add \
                        highlights. Shall we try them?";
        if !self.dialogue.yes_or_no(question)? {
            return Ok(());
        }
        let mut further = FurtherCodes { dialogue: self.dialogue, findings: self.findings, basics };
        match source {
            FurtherSource::Families(families) => further.try_those_of(families),
            _ => further.ask_for_each(),
        }
    }

    fn show_card(&mut self, basics: &Basics) -> Asked<()> {
        let description = self.findings.description()?;
        let question = "\nThe test card tries all that is known, page by page. Show it?";
        if !test_card::fits(&description) || !self.dialogue.yes_or_no(question)? {
            return Ok(());
        }
        if !self.dialogue.is_replaying() {
            let is_real = self.installer.real_line.is_some();
            let machine = &mut *self.dialogue.machine;
            if is_real {
                machine.host().change_terminal(&description, true);
            }
            test_card::show(machine, &description)?;
            if is_real {
                machine.host().change_terminal(&unknown_terminal(), true);
            }
        }
        basics.clear_screen(self.dialogue)?;
        let question = "If a line of the card said FAILED, type its name, and I will leave that \
                        code out. Otherwise press Return.";
        let without = |findings: &Findings, key: &str| match Action::from_key(key) {
            Some(action) if description.code(action).is_some() => {
                findings.changed(|findings| findings.set(key, false, "it failed on the test card"))
            }
            _ => Err("That is not the name of one of this terminal's codes.".into()),
        };
        while let Some(changed) = self.dialogue.ask(question, |answer| match answer {
            "" => Ok(None),
            _ => without(self.findings, &answer.to_ascii_lowercase()).map(Some),
        })? {
            *self.findings = changed;
            self.dialogue.say("That is left out.\n")?;
        }
        Ok(())
    }
}
