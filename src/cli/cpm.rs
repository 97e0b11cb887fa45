//! `glasstty cpm`.

use super::{
    guest::GuestOptions,
    options::ScreenOptions,
    output,
    session::{ProgramNeeds, Session},
    which_terminal,
};
use crate::{
    Error, Result,
    programs::{
        cpm::{self, ComProgram, CpmOptions, DriveLetter, Speed, UndoBy},
        guest::{self, Arrows, GuestKeyboard},
    },
    storage::{DATA_LIMIT, Disk, Entry, Files, folder_of},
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

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// The program; its folder is drive A
    #[arg(value_name = "FILE.COM", required_unless_present = "undo")]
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
    /// Put back what the last run erased or changed in this folder; repeat it to go further back
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    undo: Option<PathBuf>,
    /// The Z80's speed
    #[arg(long, value_name = "N|max", default_value = "4")]
    mhz: Speed,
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

pub(super) fn run(args: Args) -> Result<ExitCode> {
    if let Some(folder) = &args.undo {
        output::print(&(printable_lines(&cpm::undo(Rc::new(Disk), folder)?) + "\n"))?;
        return Ok(ExitCode::SUCCESS);
    }
    let path = find_program(&args.program.unwrap_or_default());
    let name = path.display().to_string();
    let code = Disk.load(&path, DATA_LIMIT)?;
    let session =
        Session::prepare(&args.screen, ProgramNeeds { title: &name, ..ProgramNeeds::default() })?;
    let patched_for = which_terminal::patched_for(&code)
        .filter(|_| session.settings.terminal_for_run().is_none());
    let description = patched_for.map_or_else(|| session.description(guest::TERMINAL), Ok)?;
    let program = ComProgram::new(&name, code, &args.arguments)?;
    let options = CpmOptions {
        drives: drives(&args.drives, folder_of(&path))?,
        read_only: args.read_only,
        binary: args.binary,
        undo_by: UndoBy::Command,
        speed: args.mhz,
        keyboard: GuestKeyboard::new(args.guest.escape).with_arrows(args.arrows),
    };
    session.run_on(&description, |machine| {
        let has_read_key = which_terminal::advising(machine, &description, |machine| {
            cpm::run(machine, &program, options)
        })?;
        if args.guest.hold {
            machine.key()?;
        } else if !has_read_key && !args.screen.headless && session.settings.patch.is_none() {
            machine.farewell(format!("{name} has ended. To read its screen, add --hold."));
        }
        Ok(())
    })
}

/// The file itself if there is one, else as CP/M finds a command: in any case, and with `.COM`.
fn find_program(given: &Path) -> PathBuf {
    let is_file =
        |path: &Path| Disk.resolve(path).is_ok_and(|path| Disk.entry(&path) != Some(Entry::Folder));
    let Some(wanted) = given.file_name().and_then(|name| name.to_str()).filter(|_| !is_file(given))
    else {
        return given.into();
    };
    let entries = Disk.list(folder_of(given)).unwrap_or_default();
    let found = ["", ".com", ".cpm"].into_iter().find_map(|ending| {
        let names = entries.iter().map(|(name, _)| name);
        names
            .filter(|name| name.eq_ignore_ascii_case(format!("{wanted}{ending}")))
            .map(|name| given.with_file_name(name))
            .find(|path| is_file(path))
    });
    found.unwrap_or_else(|| given.into())
}

fn drives(given: &[(DriveLetter, PathBuf)], own: &Path) -> Result<BTreeMap<DriveLetter, PathBuf>> {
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
    drives.entry(DriveLetter::A).or_insert_with(|| own.into());
    Ok(drives)
}
