//! Saving the description where `--patch NAME` finds it, and never over another unasked.

use super::{
    dialogue::{Asked, Dialogue},
    findings::Findings,
};
use crate::{Machine, Result, hardware::Description, settings::descriptions};
use std::path::PathBuf;

const LONGEST_ID: usize = 32;

pub(super) struct SavedPatch {
    /// The name that `--patch` takes.
    pub id: String,
    pub path: PathBuf,
}

pub(super) fn ask_and_save(dialogue: &mut Dialogue, findings: &mut Findings) -> Asked<SavedPatch> {
    let usual = findings.name().to_owned();
    let question = format!("\nWhat is this terminal called? Return gives \"{usual}\".");
    loop {
        let name = dialogue.ask(&question, |answer| match answer {
            "" => Ok(usual.clone()),
            _ if answer.contains(char::is_alphanumeric) => Ok(answer.into()),
            _ => Err("A name needs a letter or a digit.".into()),
        })?;
        findings.set_name(&name);
        let id = id_for(&name);
        let existing = file_named(dialogue.machine, &id);
        let replace = format!("You have a terminal named {id} already. Replace it?");
        if existing.is_some() && !dialogue.yes_or_no(&replace)? || dialogue.is_replaying() {
            continue;
        }
        let path = existing.unwrap_or_else(|| new_path(dialogue.machine, &id));
        match dialogue.machine.files().store(&path, findings.text().as_bytes()) {
            Ok(()) => return Ok(SavedPatch { id, path }),
            Err(error) => dialogue.say(&format!("Not saved: {error}."))?,
        }
    }
}

/// Saves under a name that is not in use, for a user who has left.
pub(super) fn save_unasked(machine: &Machine, findings: &Findings) -> Result<SavedPatch> {
    let files = machine.files();
    let _lock = files.create_and_lock_folder(&machine.folders().terminals())?;
    let first = id_for(findings.name());
    let mut ids = std::iter::once(first.clone()).chain((2..).map(|n| format!("{first}-{n}")));
    let id = ids.find(|id| file_named(machine, id).is_none()).expect("the numbers do not end");
    let path = new_path(machine, &id);
    files.store(&path, findings.text().as_bytes())?;
    Ok(SavedPatch { id, path })
}

/// A file's name for a terminal. It is never a built-in's, which it would replace for every program.
fn id_for(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let id: String = Vec::from_iter(words).join("-").chars().take(LONGEST_ID).collect();
    let id = id.trim_end_matches('-');
    if id.is_empty() {
        "my-terminal".into()
    } else if Description::built_in_names().any(|built_in| built_in == id) {
        format!("my-{id}")
    } else {
        id.into()
    }
}

fn file_named(machine: &Machine, id: &str) -> Option<PathBuf> {
    let own = descriptions::in_folder(&*machine.files(), &machine.folders().terminals());
    own.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(id)).map(|(_, path)| path)
}

fn new_path(machine: &Machine, id: &str) -> PathBuf {
    machine.folders().terminals().join(format!("{id}.toml"))
}
