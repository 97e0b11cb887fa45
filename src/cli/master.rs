//! `glasstty master`.

use super::{
    options::ScreenOptions,
    output,
    session::{self, Needs, Session},
};
use crate::{
    Result,
    hardware::AnsiSys,
    programs::master::{self, Colours, Statistics},
    storage::{Disk, StoredValue},
};
use std::process::ExitCode;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// How many colours are in play
    #[arg(long, alias = "colors", value_name = "N", default_value_t = Colours::USUAL, value_parser = clap::value_parser!(u8).range(2..=8))]
    colours: u8,
    /// Run on a PC that has not loaded ANSI.SYS, to see what that looked like
    #[arg(long)]
    no_ansi: bool,
    /// Print your wins, streak and spread of guesses instead of playing
    #[arg(long, conflicts_with_all = ["colours", "no_ansi"])]
    scores: bool,
    #[command(flatten)]
    screen: ScreenOptions,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    if args.scores {
        let folder = session::folders(args.screen.home.as_deref())?.data.join(master::FOLDER);
        output::print(&Statistics::load(&Disk, &folder)?.to_text())?;
        return Ok(ExitCode::SUCCESS);
    }
    let session = Session::prepare(&args.screen, Needs { title: "MASTER", ..Needs::default() })?;
    let console = if args.no_ansi { AnsiSys::without_driver } else { AnsiSys::new };
    let console = console(session.dos_adapter()?);
    session.run(Box::new(console), |machine| master::play(machine, Colours::first(args.colours)))
}
