//! glasstty in a web page: one machine, and one program after another on it.
//!
//! Programs are straight-line code, so the module is suspended whenever it asks the page for
//! something. `site/engine.js` does that with JSPI, or with Asyncify.

mod host;
mod keys;
mod messages;
mod page;
mod sound;
mod start;
mod storage;

use glasstty::{
    Error, ErrorKind, Machine, Result,
    built_in::{self, BuiltIn},
};
use host::JobWaits;
use messages::{Job, Outcome, Question, Start, Update};

fn run() {
    std::panic::set_hook(Box::new(|panic| notify(&panic.to_string())));
    let (start, _): (Start, _) = page::ask(&Question::Start, &[]);
    let job_waits = JobWaits::default();
    let (mut machine, mut job) = match start::machine_and_job(&start, &job_waits) {
        Ok(started) => started,
        Err(error) => return notify(&format!("glasstty cannot start: {error}")),
    };
    while run_and_report(&mut machine, &job) {
        job = if job_waits.take() { page::ask(&Question::NextJob, &[]).0 } else { Job::Menu };
    }
}

/// False once the page has hung up.
fn run_and_report(machine: &mut Machine, job: &Job) -> bool {
    match run_job(machine, job) {
        Err(error) if error.kind() == ErrorKind::HangUp => return false,
        Err(error) if error.kind() != ErrorKind::Interrupted => notify(&error.to_string()),
        _ => {}
    }
    report_end(machine);
    true
}

fn report_end(machine: &mut Machine) {
    // The page shows these, since the menu has room for only two lines and may not come next.
    let farewells = machine.take_farewells();
    if !farewells.is_empty() {
        notify(&farewells.join("\n"));
    }
}

fn run_job(machine: &mut Machine, job: &Job) -> Result<()> {
    match job {
        Job::Menu => {
            built_in::menu(machine)?;
            machine.print(
                "\x1b[0m\x1b[2J\x1b[12;17HYou may close this tab. Any key shows the menu. ",
            )?;
            machine.any_key().map(drop)
        }
        Job::Program { name } => name.parse::<BuiltIn>()?.run(machine),
        Job::Open { names } => {
            built_in::open_files(machine, names, |index| read_opened(index, &names[index]))
        }
        Job::Import { name } => built_in::import_backup(machine, name, &read_opened(0, name)?),
        Job::Cpm { name, arguments } => {
            built_in::run_cpm(machine, name, arguments)?;
            report_end(machine);
            notify(&format!("{name} has ended. Any key shows the menu."));
            machine.any_key().map(drop)
        }
        Job::UndoCpm { folder } => {
            built_in::undo_cpm(machine, folder).map(|report| notify(&report))
        }
    }
}

fn read_opened(index: usize, name: &str) -> Result<Vec<u8>> {
    let (outcome, bytes) = page::ask::<Outcome<()>>(&Question::Opened { index }, &[]);
    let read = outcome.into_result().map(|()| bytes);
    read.map_err(|cause| Error::failure(format!("cannot read {name}: {cause}")))
}

fn notify(text: &str) {
    page::tell(&Update::Notice { text }, &[]);
}
