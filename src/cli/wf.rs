//! `glasstty wf`.

use super::{
    options::ScreenOptions,
    output,
    programs::{self, ProgramArgs},
};
use crate::{
    Error, Random, Result,
    built_in::BuiltIn,
    programs::wf::{self, LoadedList, PuzzleList, Strength, Switches},
    settings::Setting,
    storage::{Disk, OutputFile},
    text::counted,
};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    #[arg(value_name = "SWITCH", help = format!("Any of these, in any order:\n{}", Switches::HELP))]
    switches: Vec<String>,
    /// Add this many computer players
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=4))]
    computers: Option<u8>,
    /// How well they play: easy, medium (the default) or hard; or one for each, as easy,hard
    #[arg(long, value_name = "STRENGTH", value_delimiter = ',')]
    strength: Vec<Strength>,
    /// Print the best scores, instead of playing
    #[arg(long, conflicts_with_all = ["list", "pack", "benchmark"])]
    scores: bool,
    /// Have the three strengths play this many games, and print who won, instead of playing
    #[arg(long, value_name = "GAMES", conflicts_with_all = ["list", "pack"], value_parser = clap::value_parser!(u32).range(1..=100_000))]
    benchmark: Option<u32>,
    /// Play your own list: text or CSV with a category and a puzzle on each line, or a packed list
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// The encoding of your list, if it is not UTF-8: windows-1252, cp437 and so on
    #[arg(long, value_name = "NAME", requires = "puzzles")]
    encoding: Option<wf::ListEncoding>,
    /// Print the puzzles as they were read, instead of playing
    #[arg(long)]
    list: bool,
    /// Write your list scrambled, so that players cannot read the answers, instead of playing
    #[arg(long, value_name = "WF.DAT", requires = "puzzles")]
    pack: Option<PathBuf>,
    #[command(flatten)]
    screen: ScreenOptions,
}

impl ProgramArgs for Args {
    fn run(self, program: BuiltIn) -> Result<ExitCode> {
        let switches = Switches::parse(self.switches.iter().map(String::as_str))?;
        // A mistake is refused before a screen opens.
        let computers = self.computers.map(usize::from);
        switches.clone().with_computers(computers, &self.strength)?;
        if self.scores {
            return programs::print_scores(program, &self.screen);
        }
        let own = self
            .puzzles
            .as_deref()
            .map(|path| PuzzleList::load(&Disk, path, self.encoding))
            .transpose()?;
        if self.list || self.pack.is_some() || self.benchmark.is_some() {
            self.screen.refuse_for_listing("--list, --pack or --benchmark", &[])?;
            return work_on_list(&self, own);
        }
        let screen = self.screen.with_settings(switches.adapter.map(Setting::adapter));
        programs::play(program, &screen, |machine, _| {
            let mut strengths = self.strength;
            if strengths.is_empty() && computers.is_some() {
                strengths.push(Strength::of(machine.settings()));
            }
            let switches = switches.with_computers(computers, &strengths)?;
            wf::play(machine, switches.or_settings(machine.settings())?, own)
        })
    }
}

/// `--list`, `--pack` and `--benchmark`.
fn work_on_list(args: &Args, own: Option<LoadedList>) -> Result<ExitCode> {
    let LoadedList { list, left_out, remarks } =
        own.unwrap_or_else(|| PuzzleList::built_in().into());
    if args.list {
        print_list(&list)?;
    }
    remarks.iter().for_each(|remark| output::remark(remark));
    if let Some(games) = args.benchmark {
        let mut random = Random::new(args.screen.seed.unwrap_or(1));
        output::print(&wf::benchmark(&list, games, &mut random).to_string())?;
    } else if left_out > 0 {
        let so = if args.pack.is_some() { ", so nothing was packed" } else { "" };
        let all = left_out + list.len();
        return Err(Error::failure(format!(
            "{left_out} of {all} puzzles cannot be played{so}; mend or remove them"
        )));
    }
    if let Some(target) = &args.pack {
        pack(&list, target)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints in batches, since a listing can be eight times the size of its file.
fn print_list(list: &PuzzleList) -> Result<()> {
    const BATCH_BYTES: usize = 64 << 10;
    let mut batch = String::new();
    for line in list.listing() {
        batch += &line;
        if batch.len() >= BATCH_BYTES {
            output::print(&std::mem::take(&mut batch))?;
        }
    }
    output::print(&batch)
}

fn pack(list: &PuzzleList, target: &Path) -> Result<()> {
    let mut file = OutputFile::create(target)?;
    if file.replaces_other_kind(PuzzleList::packed_opening().as_bytes()) {
        return Err(Error::usage(format!(
            "{} exists and is not a packed list; give --pack another name, or remove it",
            target.display()
        )));
    }
    file.append(&list.pack()?);
    file.commit()?;
    output::remark(&format!("Packed {} into {}.", counted(list.len(), "puzzle"), target.display()));
    Ok(())
}
