//! What can be done with a new description: making it the default, patching a CP/M program with it,
//! and playing Rogue.

use super::dialogue::{Asked, Dialogue};
use crate::{
    Result, convert,
    hardware::Description,
    programs::rogue,
    settings::{self, Setting, SettingName},
    storage::{DATA_LIMIT, Files},
};
use std::path::{Path, PathBuf};

/// `line` has the settings of the line to a real terminal, and is `None` on a model.
pub(super) fn make_default(
    dialogue: &mut Dialogue,
    id: &str,
    line: Option<&[Setting]>,
) -> Asked<()> {
    let (name, question) = match line {
        Some(_) => (
            SettingName::Patch,
            "Make it the default? Every glasstty program will then draw for this terminal, \
             wherever you start it.",
        ),
        None => (
            SettingName::Emulate,
            "Make it the default? Programs that run on a terminal will then run on a model made \
             from this description.",
        ),
    };
    if !dialogue.yes_or_no(&format!("\n{question}"))? {
        return Ok(());
    }
    let mut changes = vec![Setting::new(name, id)?];
    if let Some(line) = line {
        changes.extend(line.iter().cloned().chain([Setting::unset(SettingName::Window)]));
    }
    let machine = &dialogue.machine;
    let news = match settings::save(&*machine.files(), machine.folders(), &changes) {
        Ok(news) => format!("{news} To undo that, remove its `{}` line.", name.as_str()),
        Err(error) => format!("Not saved: {error}."),
    };
    dialogue.say(&news)
}

pub(super) fn patch_program(dialogue: &mut Dialogue, description: &Description) -> Asked<()> {
    let files = dialogue.machine.files();
    let question = "\nTo patch a copy of CP/M's ROGUE.COM or QTERM.COM for this terminal, type the \
                    name of its file. Otherwise press Return.";
    let patch = |program: PathBuf| -> Result<_> {
        let (bytes, origin) = (files.load(&program, DATA_LIMIT)?, program.display().to_string());
        Ok((convert::apply_to_patch_area(description, &origin, &bytes)?, program))
    };
    let answer = dialogue.ask(question, |answer| match answer {
        "" | "n" | "N" => Ok(None),
        _ => patch(path_of(&*files, answer))
            .map(Some)
            .map_err(|error| format!("Not patched: {error}.")),
    })?;
    let Some((patched, program)) = answer else { return Ok(()) };
    let stem = program.file_stem().unwrap_or_default().to_string_lossy();
    let usual = program.with_file_name(format!("{stem:.5}NEW.COM"));
    let question = format!("What shall the copy be called? Return gives {}.", usual.display());
    loop {
        let copy = dialogue.ask(&question, |answer| {
            Ok(if answer.is_empty() { usual.clone() } else { path_of(&*files, answer) })
        })?;
        if files.resolve(&copy).is_ok_and(|copy| files.resolve(&program).is_ok_and(|it| it == copy))
        {
            dialogue.say("That is the original, which stays as it is.")?;
            continue;
        }
        let replace = format!("{} exists already. Replace it?", copy.display());
        if files.entry(&copy).is_some() && !dialogue.yes_or_no(&replace)? {
            continue;
        }
        match files.store(&copy, &patched.bytes) {
            Ok(()) => dialogue.say(&format!("{} is patched.", copy.display()))?,
            Err(error) => {
                dialogue.say(&format!("Not written: {error}."))?;
                continue;
            }
        }
        return patched.warnings.iter().try_for_each(|warning| dialogue.say(warning));
    }
}

fn path_of(files: &dyn Files, typed: &str) -> PathBuf {
    let path = Path::new(typed.trim_matches(['"', '\'']));
    let in_home = path.strip_prefix("~").ok().zip(files.home_folder());
    in_home.map_or(path.into(), |(rest, home)| home.join(rest))
}

pub(super) fn play_rogue(
    dialogue: &mut Dialogue,
    description: &Description,
    is_real: bool,
) -> Asked<()> {
    if description.columns() < 80
        || description.rows() < 24
        || !dialogue.yes_or_no("\nPlay Rogue now?")?
    {
        return Ok(());
    }
    let machine = &mut *dialogue.machine;
    // A model stays in place, so that it shows whether the new codes suit it.
    if is_real {
        machine.host().change_terminal(description, false);
        machine.start_program(description.device(machine.settings().adapter));
    }
    Ok((rogue::ENTRY.play)(machine, description)?)
}
