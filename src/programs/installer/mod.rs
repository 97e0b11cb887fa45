//! The installer, `glasstty terminal new`. It runs on an unknown terminal, finds its codes by asking
//! what the user sees, and saves them as a description.
//!
//! It writes a terminal's own bytes to the machine's device, and reads keys as the bytes that the
//! device sends for them. So it cannot tell a model from a real terminal behind [`unknown_terminal`].

mod choose;
mod dialogue;
mod families;
mod findings;
mod further;
mod handbook;
mod interview;
mod keys;
mod measure;
mod mend;
mod offers;
mod saving;
mod search;
mod trials;

use crate::{Machine, Result, hardware::Description, machine::Pacing, settings::Setting, text};
use dialogue::{Asked, Dialogue, Stop};
use findings::Findings;
use interview::Interview;
use saving::SavedPatch;

/// The installer, with what it may know beyond the machine. The default needs only a machine.
#[derive(Default)]
pub(crate) struct Installer {
    /// The settings of the line, if the host is a real terminal that is sent the device's bytes.
    pub real_line: Option<Vec<Setting>>,
    pub terminfo: Option<Terminfo>,
}

/// The system's terminfo database.
#[derive(Clone, Copy)]
pub(crate) struct Terminfo {
    /// Each entry's short and long name.
    pub list: fn() -> Vec<(String, String)>,
    /// The text of an entry's description.
    pub import: fn(&str) -> Result<String>,
}

/// Stands for a real terminal until it is known. Its keys are the bytes that would otherwise be
/// changed or acted on between the line and the installer.
pub(crate) fn unknown_terminal() -> Description {
    let text = r"
        name = 'unknown terminal'
        clear = '^Z'
        move = '\E={row+32}{col+32}'
        keys = { up = '^Z', down = '^J', left = '^H', delete = '^?', insert = '^@' }
    ";
    Description::parse(text).expect("it is a valid description")
}

impl Installer {
    /// Runs on the machine's device, whichever terminal that is.
    pub fn run(&self, machine: &mut Machine) -> Result<()> {
        let line = self.real_line.as_deref();
        if line.is_some() {
            machine.set_pacing(Pacing::Fixed);
        }
        let mut dialogue = Dialogue::new(machine);
        let mut findings = Findings::new();
        let saved = dialogue.with_back(|dialogue| {
            findings = Findings::new();
            Interview { dialogue, findings: &mut findings, installer: self }.run()
        });
        let outcome = match saved {
            Ok(saved) => {
                dialogue.machine.farewell(how_to_use(&saved, line));
                make_offers(&mut dialogue, &saved, &findings.description()?, line)
            }
            Err(stop) => {
                keep_for_later(dialogue.machine, &findings, line);
                Err(stop)
            }
        };
        match outcome {
            Err(Stop::Failed(error)) => Err(error),
            _ => Ok(()),
        }
    }
}

fn make_offers(
    dialogue: &mut Dialogue,
    saved: &SavedPatch,
    description: &Description,
    line: Option<&[Setting]>,
) -> Asked<()> {
    dialogue.say(&format!("Saved. From now on, --patch {} draws for this terminal.", saved.id))?;
    offers::make_default(dialogue, &saved.id, line)?;
    offers::patch_program(dialogue, description)?;
    offers::play_rogue(dialogue, description, line.is_some())
}

fn how_to_use(saved: &SavedPatch, line: Option<&[Setting]>) -> String {
    let options = line.unwrap_or_default().iter().filter(|setting| setting.value().is_some());
    let options = String::from_iter(options.map(|setting| format!(" --{setting}")));
    format!(
        "The description is in {}. On that terminal, play with `glasstty rogue --patch {}{options}`.",
        saved.path.display(),
        saved.id
    )
}

/// Saves what is known for a user who has left early.
fn keep_for_later(machine: &mut Machine, findings: &Findings, line: Option<&[Setting]>) {
    if findings.is_empty() {
        return;
    }
    match saving::save_unasked(machine, findings) {
        Ok(saved) if findings.description().is_ok() => machine.farewell(how_to_use(&saved, line)),
        Ok(SavedPatch { id, path }) => machine.farewell(format!(
            "What is known so far is in {}; `glasstty terminal check {id}` says what it lacks.",
            path.display()
        )),
        Err(error) => {
            machine.farewell(format!("Not saved: {error}. This is the description so far:"));
            findings.text().lines().for_each(|line| machine.farewell(text::printable(line)));
        }
    }
}
