//! `glasstty cpm`.

use super::{
    guest::GuestOptions,
    options::ScreenOptions,
    output,
    session::{self, PlainText, ProgramNeeds, Session},
};
use crate::{
    Error, Result,
    programs::{
        cpm::{self, CpmOptions, DriveLetter, Software, Speed},
        guest::{self, Arrows, GuestKeyboard},
    },
    storage::{Disk, Entry, Files, folder_of},
    text::printable_lines,
};
use clap::builder::{OsStringValueParser, TypedValueParser};
use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
    rc::Rc,
};

#[derive(clap::Args, Debug, Default)]
pub(super) struct Args {
    /// A .COM or .SUB file, whose folder is drive A; or an archive or a folder, which is drive A
    /// [default: the A> prompt in this folder]
    #[arg(value_name = "FILE|FOLDER")]
    program: Option<PathBuf>,
    /// Its command line, such as the name of a file on one of the drives
    #[arg(value_name = "ARG")]
    arguments: Vec<String>,
    /// Make a folder one of the drives A to P; may be given for each
    #[arg(long = "drive", value_name = "B=DIR", value_parser = OsStringValueParser::new().try_map(drive))]
    drives: Vec<(DriveLetter, PathBuf)>,
    /// Let the program change no file
    #[arg(long)]
    read_only: bool,
    /// Give the program text files as they are, without turning LF into CR LF
    #[arg(long)]
    binary: bool,
    /// Put back what the last run erased or changed in this folder or archive; repeat it to go further back
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    undo: Option<PathBuf>,
    /// The Z80's speed [default: 4, or max in a pipe]
    #[arg(long, value_name = "N|max")]
    mhz: Option<Speed>,
    /// What the arrows and page keys send: the terminal's own codes, or what editors expect
    #[arg(long, value_name = "terminal|wordstar", default_value = "terminal")]
    arrows: Arrows,
    #[command(flatten)]
    guest: GuestOptions,
    #[command(flatten)]
    screen: ScreenOptions,
}

fn drive(text: OsString) -> std::result::Result<(DriveLetter, PathBuf), &'static str> {
    let parts =
        clap_lex::OsStrExt::split_once(&*text, "=").filter(|(_, folder)| !folder.is_empty());
    let (letter, folder) = parts.ok_or("give a letter and a folder, as in B=games")?;
    Ok((letter.to_string_lossy().trim_end_matches(':').parse()?, folder.into()))
}

/// For `glasstty FILE`.
pub(super) fn open(
    file: PathBuf,
    arguments: Vec<String>,
    screen: ScreenOptions,
) -> Result<ExitCode> {
    run(Args { program: Some(file), arguments, screen, ..Args::default() })
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    // Not the session's, which a headless run throws away with all that was written there.
    let folders = || session::folders(args.screen.home.as_deref());
    if let Some(path) = &args.undo {
        let folder = Software::folder_to_undo(&Disk, folders, path)?;
        output::print(&(printable_lines(&cpm::undo(Rc::new(Disk), &folder)?) + "\n"))?;
        return Ok(ExitCode::SUCCESS);
    }
    let drive_a = args.drives.iter().find(|(letter, _)| *letter == DriveLetter::A);
    let path = match &args.program {
        Some(given) => find_program(given),
        None => drive_a.map_or(".".into(), |(_, folder)| folder.clone()),
    };
    let title =
        if cpm::is_folder(&Disk, &path) { "CP/M".into() } else { path.display().to_string() };
    let needs =
        ProgramNeeds { title: &title, plain: PlainText::IfPiped, ..ProgramNeeds::default() };
    let session = Session::prepare(&args.screen, needs)?;
    let software = Software::open(&Disk, folders, &path, &args.arguments)?;
    let drives = drives(&args.drives, &software)?;
    let mut status = ExitCode::SUCCESS;
    session.run_on(&session.description(guest::TERMINAL)?, |machine| {
        let options = CpmOptions {
            drives,
            read_only: args.read_only,
            binary: args.binary,
            speed: args.mhz.unwrap_or(if machine.is_plain() { Speed::MAX } else { Speed::USUAL }),
            keyboard: GuestKeyboard::new(args.guest.escape)
                .with_arrows(args.arrows)
                .with_send_allowed(args.guest.allow_send),
        };
        let outcome = cpm::run(machine, software.start, options);
        software.notes.into_iter().for_each(|note| machine.farewell(note));
        machine.leave_screen_behind();
        let outcome = outcome?;
        if outcome.has_failed {
            status = ExitCode::FAILURE;
        }
        if machine.settings().window && !outcome.was_left {
            cpm::wait_after_end(machine, " Ended. Any key closes this window. ")?;
        } else if args.guest.hold && !machine.is_plain() {
            machine.key()?;
        }
        Ok(())
    })?;
    Ok(status)
}

/// The file itself if there is one, else as CP/M finds a command: in any case, and with `.COM`.
fn find_program(given: &Path) -> PathBuf {
    let is_file =
        |path: &Path| Disk.resolve(path).is_ok_and(|path| Disk.entry(&path) != Some(Entry::Folder));
    let is_meant = is_file(given) || given.to_string_lossy().ends_with(std::path::is_separator);
    let Some(wanted) = given.file_name().and_then(|name| name.to_str()).filter(|_| !is_meant)
    else {
        return given.into();
    };
    let entries = Disk.list(folder_of(given)).unwrap_or_default();
    let found = ["", ".com", ".cpm", ".sub"].into_iter().find_map(|ending| {
        let names = entries.iter().map(|(name, _)| name);
        names
            .filter(|name| name.eq_ignore_ascii_case(format!("{wanted}{ending}")))
            .map(|name| given.with_file_name(name))
            .find(|path| is_file(path))
    });
    found.unwrap_or_else(|| given.into())
}

fn drives(
    given: &[(DriveLetter, PathBuf)],
    software: &Software,
) -> Result<BTreeMap<DriveLetter, PathBuf>> {
    let mut drives = BTreeMap::new();
    for (letter, folder) in given {
        Disk.list(folder)
            .map_err(|cause| Error::file(&format!("make drive {letter} of"), folder, &cause))?;
        if drives.insert(*letter, folder.clone()).is_some() {
            return Err(Error::usage(format!(
                "drive {letter} has two folders; give each its own letter"
            )));
        }
    }
    if software.is_a_drive && drives.get(&DriveLetter::A).is_some_and(|a| *a != software.folder) {
        return Err(Error::usage(
            "the archive or folder that you named is drive A; give --drive another letter",
        ));
    }
    drives.entry(DriveLetter::A).or_insert_with(|| software.folder.clone());
    Ok(drives)
}
