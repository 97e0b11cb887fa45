//! `glasstty adventure`.

use super::{
    options::ScreenOptions,
    session::{Needs, PlainText, Session},
};
use crate::{
    Result,
    programs::adventure::{self, AdventureOptions, Cave, Preset},
    storage::{DATA_LIMIT, Disk, Files},
};
use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A saved game to resume, and to save back to
    save: Option<PathBuf>,
    /// Play with the words of your own copy of the original database (advent.dat)
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// Plain lines in and out, with no escape codes and no pauses; the default in a pipe
    #[arg(long)]
    plain: bool,
    /// Opening hours for this run, in place of the wizard's
    #[arg(long, value_enum, ignore_case = true)]
    hours: Option<Hours>,
    #[command(flatten)]
    screen: ScreenOptions,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Hours {
    /// Always open, with no wait before a restart
    Home,
    /// Closed on weekdays from 8 to 12 and 13 to 17, with a wait of 90 minutes
    Classic,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let cave = match &args.data {
        Some(path) => {
            Cave::from_database(&crate::text::decode(&Disk.load(path, DATA_LIMIT)?), path)?
        }
        None => Cave::built_in(),
    };
    let hours = args.hours.map(|hours| match hours {
        Hours::Home => Preset::Home,
        Hours::Classic => Preset::Classic,
    });
    let plain = if args.plain { PlainText::Always } else { PlainText::IfPiped };
    let needs = Needs { title: "Adventure", plain, ..Needs::default() };
    let session = Session::prepare(&args.screen, needs)?;
    let terminal = match (session.chosen_terminal(), session.small_patched_terminal()?) {
        (None, Some(small)) => small,
        _ => session.description(adventure::TERMINAL)?,
    };
    session.run(terminal.device(session.adapter()), |machine| {
        let is_fed = machine.is_plain() && !io::stdin().is_terminal();
        let is_piped = is_fed || machine.is_plain() && !io::stdout().is_terminal();
        adventure::play(
            machine,
            &cave,
            &AdventureOptions { save: args.save, hours, is_piped, is_fed },
        )
    })
}
