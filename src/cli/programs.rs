//! The commands of the built-in programs, made from their entries.

use super::{
    adventure, dday, master,
    options::ScreenOptions,
    output, rogue,
    session::{self, Needs, Session},
    wf,
};
use crate::{
    Machine, Result, built_in::BuiltIn, hardware::Description, programs::UsualDevice, storage::Disk,
};
use clap::{ArgMatches, Command};
use std::process::ExitCode;

/// What a program's command takes. `ScreenOptions` serves for one with no options of its own.
pub(super) trait ProgramArgs: clap::Args {
    fn run(self, program: BuiltIn) -> Result<ExitCode>;
}

impl ProgramArgs for ScreenOptions {
    fn run(self, program: BuiltIn) -> Result<ExitCode> {
        play(program, &self, program.entry().play)
    }
}

fn args_of(program: BuiltIn) -> ArgsHandler {
    match program {
        BuiltIn::Adventure => ArgsHandler::of::<adventure::Args>(),
        BuiltIn::Rogue => ArgsHandler::of::<rogue::Args>(),
        BuiltIn::Master => ArgsHandler::of::<master::Args>(),
        BuiltIn::Wf => ArgsHandler::of::<wf::Args>(),
        BuiltIn::Dday => ArgsHandler::of::<dday::Args>(),
    }
}

struct ArgsHandler {
    declare: fn(Command) -> Command,
    run: fn(BuiltIn, &ArgMatches) -> Result<ExitCode>,
}

impl ArgsHandler {
    fn of<A: ProgramArgs>() -> Self {
        Self {
            declare: A::augment_args,
            run: |program, matches| {
                A::from_arg_matches(matches).expect("clap has checked them").run(program)
            },
        }
    }
}

/// The program that the command line names, with its arguments.
#[derive(Debug)]
pub(super) struct ProgramCommand(BuiltIn, ArgMatches);

impl ProgramCommand {
    pub fn run(&self) -> Result<ExitCode> {
        (args_of(self.0).run)(self.0, &self.1)
    }
}

impl clap::Subcommand for ProgramCommand {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(BuiltIn::ALL.iter().map(|&program| {
            let entry = program.entry();
            Command::new(entry.name).about(entry.blurb).defer(args_of(program).declare)
        }))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        name.parse::<BuiltIn>().is_ok()
    }
}

impl clap::FromArgMatches for ProgramCommand {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let named = matches
            .subcommand()
            .and_then(|(name, args)| Some(Self(name.parse().ok()?, args.clone())));
        named.ok_or_else(|| clap::Error::new(clap::error::ErrorKind::MissingSubcommand))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|command| *self = command)
    }
}

pub(super) fn needs(program: BuiltIn) -> Needs<'static> {
    Needs { title: program.title(), graphics: program.entry().draws_graphics, ..Needs::default() }
}

/// The device that the program runs on in this session.
pub(super) fn device(program: BuiltIn, session: &Session) -> Result<Description> {
    if program.entry().device == UsualDevice::Pc {
        session.refuse_emulate("this is a DOS program")?;
    }
    program.device(&session.settings, &Disk, &session.folders)
}

/// Starts the program's run. `play` stands in for its entry's, to give it what only a command can.
pub(super) fn play(
    program: BuiltIn,
    options: &ScreenOptions,
    play: impl FnOnce(&mut Machine, &Description) -> Result<()>,
) -> Result<ExitCode> {
    let session = Session::prepare(options, needs(program))?;
    let device = device(program, &session)?;
    session.run_on(&device, |machine| play(machine, &device))
}

pub(super) fn print_scores(program: BuiltIn, options: &ScreenOptions) -> Result<ExitCode> {
    let folder = session::folders(options.home.as_deref())?.data.join(program.entry().name);
    let read_scores = program.entry().scores.expect("only a program with scores has --scores");
    output::print(&(read_scores(&Disk, &folder)?.join("\n") + "\n")).map(|()| ExitCode::SUCCESS)
}
