//! `glasstty FILE…`: each file in the program that its kind calls for.

use super::{
    Cli, cpm,
    options::ScreenOptions,
    output, programs,
    session::{self, ProgramNeeds, Session},
    view,
};
use crate::{
    Error, Result,
    built_in::{BuiltIn, FileKind, KnownFile, open_stored},
    hardware::AnsiSys,
    programs::menu::{Chosen, note_recent},
    storage::{Disk, Files, is_device},
    text,
};
use clap::CommandFactory;
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

/// CP/M prepares this many names from a program's command line. More are rather a shell's wildcard.
const MOST_CPM_ARGUMENTS: usize = 2;

pub(super) fn run(paths: &[PathBuf], options: ScreenOptions) -> Result<ExitCode> {
    refuse_mistyped_command(&paths[0])?;
    let mut found = Vec::from_iter(paths.iter().map(|path| identify(path)));
    let arguments = cpm_arguments(paths, &found);
    found.truncate(paths.len() - arguments.len());
    let (known, mut refusals): (Vec<_>, Vec<_>) = found.into_iter().partition(Result::is_ok);
    let known = Vec::from_iter(known.into_iter().flatten());
    let last_refusal = if known.is_empty() { refusals.pop() } else { None };
    for refusal in refusals.iter().filter_map(|refusal| refusal.as_ref().err()) {
        output::remark(&format!("glasstty: {refusal}"));
    }
    last_refusal.transpose()?;
    if let ([only], false) = (&known[..], options.headless || known[0].kind == FileKind::Folder) {
        let folders = session::folders(options.home.as_deref())?;
        note_recent(&Disk, &folders, &Chosen::File(only.path.clone()));
    }
    let status = open(&known, arguments, options)?;
    Ok(if refusals.is_empty() { status } else { ExitCode::FAILURE })
}

fn identify(path: &Path) -> Result<KnownFile> {
    // It could be read only once, and finding its kind would be that once.
    if path == "-" || is_device(path) {
        return Err(Error::failure(format!(
            "{} is a pipe or a device; give it to `glasstty view`, `type` or `connect`",
            path.display()
        )));
    }
    KnownFile::at(&Disk, path)
}

/// The words after a CP/M program, if they are its command line and not further things to open.
fn cpm_arguments(paths: &[PathBuf], found: &[Result<KnownFile>]) -> Vec<String> {
    use FileKind::{CpmArchive, CpmProgram, ShortLines, Text};
    let kind = |found: &Result<KnownFile>| found.as_ref().ok().map(|file| file.kind);
    let is_argument = |found| matches!(kind(found), None | Some(Text | ShortLines | CpmArchive));
    let is_command_line = kind(&found[0]) == Some(CpmProgram)
        && found.len() <= 1 + MOST_CPM_ARGUMENTS
        && found[1..].iter().all(is_argument);
    let words = paths[1..].iter().filter(|_| is_command_line);
    words.map(|word| word.to_string_lossy().into_owned()).collect()
}

/// CP/M and the viewer go through their commands, which also serve pipes and whole screenshots.
fn open(known: &[KnownFile], arguments: Vec<String>, options: ScreenOptions) -> Result<ExitCode> {
    if known.iter().all(|file| file.kind.is_for_viewer()) {
        return view::open(known.iter().map(|file| file.path.clone()).collect(), options);
    }
    let only_kind = Some(known[0].kind).filter(|_| known.len() == 1);
    let program = match only_kind {
        Some(FileKind::CpmProgram | FileKind::CpmArchive) => {
            return cpm::open(known[0].path.clone(), arguments, options);
        }
        Some(FileKind::SavedGame(game)) => Some(game),
        Some(FileKind::DoomSave) => Some(BuiltIn::Dday),
        Some(FileKind::PuzzleList) => Some(BuiltIn::Wf),
        Some(FileKind::AdventureDatabase) => Some(BuiltIn::Adventure),
        _ => None,
    };
    if let Some(program) = program {
        return programs::play(program, &options, |machine, _| open_stored(machine, known));
    }
    let needs = ProgramNeeds { graphics: true, is_menu: true, ..ProgramNeeds::default() };
    let session = Session::prepare(&options, needs)?;
    if only_kind == Some(FileKind::Description) {
        session.refuse_emulate("the file is the terminal to test")?;
    }
    let device = Box::new(AnsiSys::new(session.settings.adapter));
    session.run(device, |machine| open_stored(machine, known))
}

/// A bare word that names no file was more likely meant as a command.
fn refuse_mistyped_command(first: &Path) -> Result<()> {
    let word = first.to_string_lossy();
    if Disk.entry(first).is_some() || word == "-" || word.contains(['.', '/', '\\']) {
        return Ok(());
    }
    let command = Cli::command();
    let names = Vec::from_iter(command.get_subcommands().map(clap::Command::get_name));
    Err(Error::usage(match text::nearest(&word, names).first() {
        Some(&name) if name == word => format!("give the options after `{name}`, not before it"),
        Some(name) => format!("there is no command or file `{word}`; did you mean `{name}`?"),
        None => {
            format!("there is no command or file `{word}`; `glasstty --help` lists the commands")
        }
    }))
}
