//! `glasstty paths`.

use super::{output, session, settings};
use crate::{
    Result,
    programs::{adventure, rogue, wf},
    storage::{Disk, Files},
};
use std::{path::PathBuf, process::ExitCode};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// Create the settings file, with every setting explained, unless there is one
    #[arg(long)]
    init: bool,
    /// Where settings, saves and scores go [env: GLASSTTY_HOME]
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let folders = session::folders(args.home.as_deref())?;
    let file = settings::file::path(&folders);
    if args.init && Disk.entry(&file).is_none() {
        Disk.store(&file, settings::file::template().as_bytes())?;
    }
    let absent = if Disk.entry(&file).is_none() {
        " (not there yet; `glasstty paths --init` creates it)"
    } else {
        ""
    };
    let lines = [
        ("settings", format!("{}{absent}", file.display())),
        ("your terminal patches", folders.terminals().display().to_string()),
        ("the data folder", folders.data.display().to_string()),
        ("Rogue's saves and scores", folders.data.join(rogue::FOLDER).display().to_string()),
        ("Adventure's saves and hours", folders.data.join(adventure::FOLDER).display().to_string()),
        ("WF's totals", folders.data.join(wf::FOLDER).display().to_string()),
        ("D-Day's settings", "DDAY.DAT, in the folder that you start it in".into()),
    ];
    output::print(&lines.map(|(what, place)| format!("{what:29}{place}\n")).concat())?;
    Ok(ExitCode::SUCCESS)
}
