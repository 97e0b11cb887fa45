//! The `glasstty` command: each subcommand's arguments, and the program that it starts.

mod adventure;
mod bench;
mod cpm;
mod dday;
mod guest;
mod manual;
mod master;
mod menu;
mod open;
mod paths;
mod programs;
mod rogue;
mod terminal;
mod type_file;
mod view;
mod wf;

use crate::{
    convert::which_terminal,
    launch::{options, output, parse, recorders, report, session},
    settings::{self, descriptions},
};
use clap::{CommandFactory, Parser, Subcommand};
use std::{path::PathBuf, process::ExitCode};

/// Period terminals, ANSI.SYS and EGA/VGA, with five programs rebuilt on them
///
/// With no command, a menu; with files, whatever opens them. Each program shows in this terminal, in a window (--window) or
/// on a real vintage terminal (--patch).
#[derive(Parser, Debug)]
#[command(name = "glasstty", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// CP/M software, art, a DOOM save, a saved game, a puzzle list, an Adventure database, a key
    /// script or a terminal's description
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    screen: options::ScreenOptions,
}

#[derive(Subcommand, Debug)]
#[command(defer = true)]
enum Command {
    #[command(flatten)]
    Program(programs::ProgramCommand),
    /// Show ANSI, XBin and BIN art as it was drawn
    View(view::Args),
    /// Show a file as DOS's TYPE did, or a capture of a terminal's bytes
    Type(type_file::Args),
    /// Run a CP/M program or archive, or get the A> prompt; Ctrl-] then q leaves
    Cpm(cpm::Args),
    /// Run any program inside a virtual terminal; Ctrl-] then q leaves
    Run(guest::RunArgs),
    /// Be the terminal of a computer on a serial port or a network; Ctrl-] then q leaves
    Connect(guest::ConnectArgs),
    /// List, check, import, export and test terminal descriptions
    Terminal(terminal::Args),

    /// Measure how fast the devices and hosts render
    Bench(bench::Args),
    /// Say where settings, saves and scores are
    Paths(paths::Args),
    /// Print a script that completes commands and options in a shell
    Completions(manual::CompletionsArgs),
    /// Print the manual page, or write one for every command
    Man(manual::ManArgs),
}

/// Runs the `glasstty` command.
pub fn main() -> ExitCode {
    crate::host::window::input_method::use_xlib_input_method();
    #[cfg(unix)]
    crate::host::signals::survive_file_size_limit();
    let matches = Cli::command().try_get_matches_from(arguments());
    report(parse(matches).and_then(|cli: Cli| match cli.command {
        None if cli.files.is_empty() => menu::run(&cli.screen),
        None => open::run(&cli.files, cli.screen),
        Some(Command::Program(program)) => program.run(),
        Some(Command::View(args)) => view::run(args),
        Some(Command::Type(args)) => type_file::run(args),
        Some(Command::Cpm(args)) => cpm::run(args),
        Some(Command::Run(args)) => guest::run(args),
        Some(Command::Connect(args)) => guest::connect(args),
        Some(Command::Terminal(args)) => terminal::run(args),

        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Paths(args)) => paths::run(args),
        Some(Command::Completions(args)) => manual::completions(args),
        Some(Command::Man(args)) => manual::man(args),
    }))
}

/// Windows's shells leave wildcards to the program. They are expanded only where files are to be
/// shown or opened, since a CP/M program has wildcards of its own.
fn arguments() -> Vec<std::ffi::OsString> {
    let shows_files = |first: &str| matches!(first, "type" | "view") || first.contains(['*', '?']);
    match std::env::args_os().nth(1) {
        Some(first) if shows_files(&first.to_string_lossy()) => wild::args_os().collect(),
        _ => std::env::args_os().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::CommandFactory;

    #[test]
    fn the_argument_definitions_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
