//! The way in for a program of someone else's.

use super::{
    options::ScreenOptions,
    session::{self, ProgramNeeds, Session},
};
use crate::{
    Machine, Result,
    hardware::{AnsiSys, Description, Device},
    machine::OwnOption,
};
use clap::{Arg, ArgAction, Args};
use std::{ffi::OsString, process::ExitCode};

/// Gives a program of your own the options and hosts that the built-in ones have: `--window`,
/// `--patch`, `--headless`, `--keys`, `--record` and the rest.
///
/// ```
/// use glasstty::Program;
/// use std::process::ExitCode;
///
/// // Leave out `arguments` to use the process's own.
/// let status = Program::new("hello").arguments(["--headless"]).run_on_dos(|machine| {
///     machine.print("\x1b[1;33mHello.\x1b[0m Press a key.")?;
///     machine.key()?;
///     Ok(())
/// });
/// assert_eq!(status, ExitCode::SUCCESS);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Program {
    name: &'static str,
    about: Option<&'static str>,
    graphics: bool,
    set_up: bool,
    arguments: Option<Vec<OsString>>,
    /// The program's own options and arguments, each with its name.
    declared: Vec<(&'static str, Arg)>,
}

impl Program {
    /// The name stands in `--help` and in the window's title.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            about: None,
            graphics: false,
            set_up: false,
            arguments: None,
            declared: Vec::new(),
        }
    }

    /// A line for `--help`.
    pub fn about(self, about: &'static str) -> Self {
        Self { about: Some(about), ..self }
    }

    /// Asks the terminal at the start whether it has sixel or kitty graphics. Without this,
    /// [`Machine::shows_pixels`] is false in every terminal.
    pub fn with_graphics(self) -> Self {
        Self { graphics: true, ..self }
    }

    /// Gives F2 to the Set-Up screen and F11 to full screen, as in the built-in programs. Without
    /// this they are the program's own.
    pub fn with_set_up(self) -> Self {
        Self { set_up: true, ..self }
    }

    /// Adds the option `--NAME VALUE`, which [`Machine::option`] reads. It may have any name but
    /// `help`. If glasstty has an option of that name, that one becomes `--glasstty-NAME`.
    pub fn option(self, name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        self.declare(name, help, |arg| {
            arg.long(name).value_name(value_name).allow_negative_numbers(true)
        })
    }

    /// Like [`option`](Self::option), for `--NAME` alone, which [`Machine::switch`] reads.
    pub fn switch(self, name: &'static str, help: &'static str) -> Self {
        self.declare(name, help, |arg| arg.long(name).num_args(0).default_missing_value(""))
    }

    /// Adds an argument that may follow the program's name, which [`Machine::option`] reads.
    pub fn argument(self, name: &'static str, help: &'static str) -> Self {
        self.declare(name, help, |arg| arg.value_name(name))
    }

    fn declare(
        mut self,
        name: &'static str,
        help: &'static str,
        shape: impl Fn(Arg) -> Arg,
    ) -> Self {
        // Clap keeps names for good, and this id is none of glasstty's own.
        let id: &'static str = format!("own {name}").leak();
        self.declared.push((name, shape(Arg::new(id).help(help).action(ArgAction::Set))));
        self
    }

    /// Options to use in place of the process's arguments, without the program's name.
    pub fn arguments(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { arguments: Some(arguments.into_iter().map(Into::into).collect()), ..self }
    }

    /// Runs `program` on the ANSI.SYS console and its display adapter.
    ///
    /// A hang-up is a success. Any other error is printed once the user's terminal is given back.
    pub fn run_on_dos(self, program: impl FnOnce(&mut Machine) -> Result<()>) -> ExitCode {
        self.launch(|options, needs| {
            let session = Session::prepare(options, needs)?;
            session.refuse_emulate("this is a DOS program")?;
            session.run(Box::new(AnsiSys::new(session.settings.adapter)), program)
        })
    }

    /// Runs `program` on the terminal that `--emulate` names, or else on `default`, such as
    /// `"tvi925"`. An [`Encoder`](crate::hardware::Encoder) speaks its codes.
    pub fn run_on_terminal(
        self,
        default: &str,
        program: impl FnOnce(&mut Machine, &Description) -> Result<()>,
    ) -> ExitCode {
        self.launch(|options, needs| session::on_terminal(options, needs, default, program))
    }

    /// Runs `program` on a device of your own. It refuses `--emulate`.
    pub fn run_on(
        self,
        device: impl Device,
        program: impl FnOnce(&mut Machine) -> Result<()>,
    ) -> ExitCode {
        self.launch(|options, needs| {
            let session = Session::prepare(options, needs)?;
            session.refuse_emulate("this program has a device of its own")?;
            session.run(Box::new(device), program)
        })
    }

    fn launch(
        self,
        run: impl FnOnce(&ScreenOptions, ProgramNeeds) -> Result<ExitCode>,
    ) -> ExitCode {
        super::report(self.parse().and_then(|(options, own_options)| {
            let needs = ProgramNeeds {
                title: self.name,
                graphics: self.graphics,
                keeps_function_keys: !self.set_up,
                own_options: &own_options,
                ..ProgramNeeds::default()
            };
            run(&options, needs)
        }))
    }

    fn parse(&self) -> Result<(ScreenOptions, Vec<OwnOption>)> {
        let own = || self.declared.iter().map(|(_, arg)| arg);
        // So that no option that glasstty gains later can break a program.
        let give_way = |option: Arg| match option.get_long() {
            Some(long) if own().any(|own| own.get_long() == Some(long)) => {
                let renamed: &'static str = format!("glasstty-{long}").leak();
                option.long(renamed)
            }
            _ => option,
        };
        let command = ScreenOptions::augment_args(clap::Command::new(self.name))
            .about(self.about.unwrap_or_default())
            .mut_args(give_way)
            .args(own());
        let arguments =
            self.arguments.clone().unwrap_or_else(|| std::env::args_os().skip(1).collect());
        let matches =
            command.try_get_matches_from(std::iter::once(self.name.into()).chain(arguments));
        let given = |&(name, ref own): &(&str, Arg)| {
            let value = matches.as_ref().ok()?.get_one::<String>(own.get_id().as_str())?;
            Some(OwnOption { name: name.into(), value: value.clone() })
        };
        let own_options = self.declared.iter().filter_map(given).collect();
        Ok((super::parse(matches)?, own_options))
    }
}
