//! `glasstty bench`.

use super::{
    options::ScreenOptions,
    output,
    session::{Needs, Session},
};
use crate::{
    Result,
    bench::{self, live, report},
    host::signals,
    storage::OutputFile,
};
use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Write the results to a file, as is needed to keep those of --live in a terminal
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Measure this terminal, or the window, from end to end
    #[arg(long)]
    live: bool,
    /// With --live, measure the window
    #[arg(long, requires = "live")]
    window: bool,
    /// The window's size, as a multiple of 640x480
    #[arg(long, value_name = "N", requires = "window", value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: Option<u8>,
    /// Give the window scan lines and phosphor glow
    #[arg(long, requires = "window")]
    crt: bool,
    /// How long to measure in all
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u16).range(..=3600))]
    seconds: u16,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let budget = Duration::from_secs(args.seconds.into());
    let file = args.output.as_deref().map(OutputFile::create).transpose()?;
    let _catching = signals::catch();
    let measurements = if args.live { measure_live(&args, budget)? } else { measure(budget)? };
    let results =
        if args.json { report::json(&measurements) } else { report::table(&measurements) };
    match file {
        Some(mut file) => {
            file.append(results.as_bytes());
            file.commit()?;
        }
        None => output::print(&results)?,
    }
    if cfg!(debug_assertions) {
        output::remark("This is a debug build, and far slower than `cargo run --release`.");
    }
    Ok(ExitCode::SUCCESS)
}

fn measure_live(args: &Args, budget: Duration) -> Result<Vec<report::Measurement>> {
    let options = ScreenOptions {
        window: args.window,
        no_window: !args.window,
        scale: args.scale,
        crt: args.crt,
        ..Default::default()
    };
    let session = Session::prepare(&options, Needs { title: "bench", ..Needs::default() })?;
    if args.window {
        live::window(session.window(session.rasteriser()?)?, budget)
    } else if io::stdin().is_terminal() && io::stdout().is_terminal() {
        live::terminal(session.modern_terminal()?, budget)
    } else {
        Err(crate::Error::usage(
            "--live draws on standard output, which is no terminal; use --output FILE to keep the results, or add --window",
        ))
    }
}

fn measure(budget: Duration) -> Result<Vec<report::Measurement>> {
    let jobs = bench::jobs();
    let count = jobs.len();
    let progress = |line: &str| {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{line:78.78}\r");
        }
    };
    let run = |(done, job): (usize, bench::Job)| {
        progress(&format!("[{}/{count}] {}: {}", done + 1, job.group, job.name));
        if signals::told_to_end() {
            Err(crate::Error::interrupted())
        } else {
            Ok(job.run(budget / count as u32))
        }
    };
    let measurements = jobs.into_iter().enumerate().map(run).collect();
    progress("");
    measurements
}
