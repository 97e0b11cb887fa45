//! `glasstty rogue`.

use super::{
    options::ScreenOptions,
    output,
    session::{self, Needs},
};
use crate::{
    Result,
    programs::rogue::{self, RogueOptions, scores::ScoreTable},
    storage::{Disk, StoredValue},
};
use std::{path::PathBuf, process::ExitCode};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A saved game to resume [default: offer those that are waiting]
    #[arg(value_name = "SAVE")]
    save: Option<PathBuf>,
    /// Make a new game easier, as the original secretly did one time in ten
    #[arg(long, conflicts_with = "save")]
    easy: bool,
    /// Print the ten best scores instead of playing
    #[arg(long, conflicts_with_all = ["save", "easy"])]
    scores: bool,
    #[command(flatten)]
    screen: ScreenOptions,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    if args.scores {
        let folder = session::folders(args.screen.home.as_deref())?.data.join(rogue::FOLDER);
        output::print(&(ScoreTable::load(&Disk, &folder)?.lines().join("\n") + "\n"))?;
        return Ok(ExitCode::SUCCESS);
    }
    let options = RogueOptions { save: args.save, easy: args.easy };
    let needs = Needs { title: "Rogue", ..Needs::default() };
    session::on_terminal(&args.screen, needs, rogue::TERMINAL, |machine, terminal| {
        rogue::play(machine, terminal, &options)
    })
}
