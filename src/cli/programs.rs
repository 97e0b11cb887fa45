//! The commands of the built-in programs, made from their entries.

use super::{
    adventure, dday, master,
    options::ScreenOptions,
    output, rogue,
    session::{self, ProgramNeeds, Session},
    wf,
};
use crate::{
    Machine, Result,
    built_in::BuiltIn,
    hardware::Description,
    launch::idle_options,
    programs::UsualDevice,
    settings::{Graphics, SettingName},
    storage::Disk,
};
use std::process::ExitCode;

/// What a program's command takes. `ScreenOptions` serves for one with no options of its own.
pub(super) trait ProgramArgs {
    fn run(self, program: BuiltIn) -> Result<ExitCode>;
}

impl ProgramArgs for ScreenOptions {
    fn run(self, program: BuiltIn) -> Result<ExitCode> {
        play(program, &self, program.entry().play)
    }
}

macro_rules! program_commands {
    ($($program:ident => $args:ty,)*) => {
        #[derive(clap::Subcommand, Debug)]
        #[command(defer = true)]
        pub(super) enum ProgramCommand {
            $(#[command(about = BuiltIn::$program.entry().blurb)] $program($args),)*
        }

        impl ProgramCommand {
            pub fn run(self) -> Result<ExitCode> {
                match self { $(Self::$program(args) => args.run(BuiltIn::$program),)* }
            }
        }

        // This does not compile while a program lacks its command.
        const _: fn(BuiltIn) = |($(BuiltIn::$program)|*)| ();
    };
}

program_commands! {
    Adventure => adventure::Args,
    Rogue => rogue::Args,
    Master => master::Args,
    Wf => wf::Args,
    Dday => dday::Args,
}

pub(super) fn needs(program: BuiltIn) -> ProgramNeeds<'static> {
    ProgramNeeds {
        title: program.title(),
        program: program.entry().name,
        graphics: program.entry().draws_graphics,
        ..ProgramNeeds::default()
    }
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
    let draws_own_letters =
        program.entry().draws_graphics && session.settings.graphics != Graphics::Text;
    if draws_own_letters && options.asks_for(SettingName::Font) {
        return Err(idle_options::refusal(
            "font",
            "a font is for text modes, as with --graphics text",
        ));
    }
    let device = device(program, &session)?;
    session.run_on(&device, |machine| play(machine, &device))
}

pub(super) fn print_scores(program: BuiltIn, options: &ScreenOptions) -> Result<ExitCode> {
    options.refuse_for_listing("--scores", &[])?;
    let folder = session::folders(options.home.as_deref())?.data.join(program.entry().name);
    let read_scores = program.entry().scores.expect("only a program with scores has --scores");
    output::print(&(read_scores(&Disk, &folder)?.join("\n") + "\n")).map(|()| ExitCode::SUCCESS)
}
