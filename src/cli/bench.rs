//! `glasstty bench`.

use super::{
    options::ScreenOptions,
    output,
    session::{ProgramNeeds, Session},
};
use crate::{
    Result,
    bench::{
        self, Job, Summary,
        compare::{self, Baseline},
        file::{self, Playback},
        live,
        report::{self, Measurement},
    },
    hardware::cp437,
    host::{modern::abilities::Abilities, signals},
    settings::{Setting, SettingName},
    storage::{Disk, Files, OutputFile},
    text,
};
use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

/// How long a table takes to measure, unless `--seconds` says otherwise.
const TABLE_TIME: Duration = Duration::from_secs(9);
const SUMMARY_PROGRESS: &str = "Measuring glasstty and its yardsticks...";

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// ANSI art or a capture to measure, in place of the built-in work
    #[arg(conflicts_with = "live")]
    file: Option<PathBuf>,
    /// The virtual terminal that FILE is for [default: ansi.sys]
    #[arg(long, value_name = "NAME|FILE", requires = "file", conflicts_with = "live")]
    emulate: Option<PathBuf>,
    /// The real terminal that FILE's screens are encoded for [default: vt100]
    #[arg(long, value_name = "NAME|FILE", requires = "file", conflicts_with = "live")]
    patch: Option<PathBuf>,
    /// Print a table of every device, graphics mode and kind of frame, in place of the summary
    #[arg(long, conflicts_with_all = ["file", "live"])]
    all: bool,
    /// Print every row, with ratios against the results of an earlier --json
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,
    /// Print every row as JSON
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
    #[arg(long, value_name = "N", requires = "window", value_parser = |text: &str| Setting::new(SettingName::Scale, text))]
    scale: Option<Setting>,
    /// Give the window scan lines and phosphor glow
    #[arg(long, requires = "window")]
    crt: bool,
    /// How long to measure in all [default: 4 for the summary, or else 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=3600))]
    seconds: Option<u16>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let budget = args.seconds.map(|seconds| Duration::from_secs(seconds.into()));
    let baseline = args.compare.as_deref().map(load_baseline).transpose()?;
    let jobs = args.file.as_deref().map(|path| jobs_for_file(path, &args)).transpose()?;
    let file = args.output.as_deref().map(OutputFile::create).transpose()?;
    let _catching = signals::catch();
    let wants_rows = args.all || args.json || args.live || jobs.is_some() || baseline.is_some();
    let mut rows_compared = None;
    let results = if wants_rows {
        let budget = budget.unwrap_or(TABLE_TIME);
        let mut measurements = match jobs {
            _ if args.live => measure_live(&args, budget)?,
            Some(jobs) => with_progress(|progress| measure(jobs, budget, progress))?,
            None => with_progress(|progress| measure_everything(budget, progress))?,
        };
        rows_compared = baseline.map(|baseline| baseline.add_ratios(&mut measurements));
        if args.json { report::json(&measurements) } else { report::table(&measurements) }
    } else {
        summary_screen(budget)?
    };
    match file {
        Some(mut file) => {
            file.append(results.as_bytes());
            file.commit()?;
        }
        None => output::print(&results)?,
    }
    if let (Some(path), Some(0)) = (&args.compare, rows_compared) {
        output::remark(&format!(
            "{} has none of these rows; compare runs that have the same FILE and options.",
            path.display()
        ));
    }
    if cfg!(debug_assertions) {
        output::remark("This is a debug build, and far slower than `cargo run --release`.");
    }
    Ok(ExitCode::SUCCESS)
}

fn load_baseline(path: &Path) -> Result<Baseline> {
    Baseline::parse(&Disk.load_text(path, compare::SIZE_LIMIT)?, &path.display().to_string())
}

fn jobs_for_file(path: &Path, args: &Args) -> Result<Vec<Job>> {
    let emulate = args.emulate.as_ref().map(|name| Setting::new(SettingName::Emulate, name));
    let options = ScreenOptions::default().with_settings(emulate.transpose()?);
    let session = Session::prepare(&options, ProgramNeeds::default())?;
    let real = session.find(args.patch.as_deref().unwrap_or("vt100".as_ref()))?;
    let name = text::printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let bytes = Disk.load(path, file::SIZE_LIMIT)?;
    let playback =
        Playback::new(&name, bytes, session.description("ansi.sys")?, session.settings.adapter)?;
    Ok(playback.jobs(session.rasteriser()?, real))
}

fn measure_live(args: &Args, budget: Duration) -> Result<Vec<Measurement>> {
    let window = Setting::switch(SettingName::Window, args.window);
    let crt = args.crt.then(|| Setting::switch(SettingName::Crt, true));
    let given = [Some(window), crt, args.scale.clone()];
    let options = ScreenOptions::default().with_settings(given.into_iter().flatten());
    let session =
        Session::prepare(&options, ProgramNeeds { title: "bench", ..ProgramNeeds::default() })?;
    if args.window {
        live::window(session.window(&session.settings, session.rasteriser()?)?, budget)
    } else if io::stdin().is_terminal() && io::stdout().is_terminal() {
        live::terminal(session.modern_terminal()?, budget)
    } else {
        Err(crate::Error::usage(
            "--live draws on standard output, which is no terminal; use --output FILE to keep the results, or add --window",
        ))
    }
}

fn summary_screen(budget: Option<Duration>) -> Result<String> {
    let lines = with_progress(|progress| {
        let between_rows = || progress(SUMMARY_PROGRESS);
        match budget {
            Some(budget) => Ok(Summary::measure(budget, between_rows)?.lines()),
            None => bench::summary(between_rows),
        }
    })?;
    let screen = lines.join("\n") + "\n";
    if Abilities::of_environment().unicode {
        return Ok(screen);
    }
    let to_ascii = |code| if code == b'\n' { '\n' } else { cp437::to_ascii(code).into() };
    Ok(cp437::encode(&screen).map(to_ascii).collect())
}

fn measure_everything(budget: Duration, progress: Progress) -> Result<Vec<Measurement>> {
    let mut measurements = measure(bench::jobs(), budget * 3 / 4, progress)?;
    let summary = Summary::measure(budget / 4, || progress(SUMMARY_PROGRESS))?;
    measurements.extend(summary.into_measurements());
    Ok(measurements)
}

fn measure(jobs: Vec<Job>, budget: Duration, progress: Progress) -> Result<Vec<Measurement>> {
    let count = jobs.len();
    let run = |(done, job): (usize, Job)| {
        progress(&format!("[{}/{count}] {}: {}", done + 1, job.group, job.name))?;
        Ok(job.run(budget / count as u32))
    };
    jobs.into_iter().enumerate().map(run).collect()
}

/// Says what is being measured, and fails if the user has asked to stop.
type Progress<'a> = &'a dyn Fn(&str) -> Result<()>;

/// Gives `work` a line on the terminal for its progress, and wipes that line afterwards.
fn with_progress<T>(work: impl FnOnce(Progress) -> Result<T>) -> Result<T> {
    let show = |line: &str| {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{line:78.78}\r");
        }
    };
    let result = work(&|line| {
        show(line);
        if signals::told_to_end() { Err(crate::Error::interrupted()) } else { Ok(()) }
    });
    show("");
    result
}
