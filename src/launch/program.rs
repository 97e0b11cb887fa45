//! The way in for a program of someone else's.

use super::{
    options::ScreenOptions,
    session::{self, Needs},
};
use crate::{Machine, Result, hardware::Description};
use clap::Args;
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
}

impl Program {
    /// The name stands in `--help` and in the window's title.
    pub fn new(name: &'static str) -> Self {
        Self { name, about: None, graphics: false, set_up: false, arguments: None }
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

    /// Options to use in place of the process's arguments, without the program's name.
    pub fn arguments(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { arguments: Some(arguments.into_iter().map(Into::into).collect()), ..self }
    }

    /// Runs `program` on the ANSI.SYS console and its display adapter.
    ///
    /// A hang-up is a success. Any other error is printed once the user's terminal is given back.
    pub fn run_on_dos(self, program: impl FnOnce(&mut Machine) -> Result<()>) -> ExitCode {
        super::report(
            self.options().and_then(|options| session::on_dos(&options, self.needs(), program)),
        )
    }

    /// Runs `program` on the terminal that `--emulate` names, or else on `default`, such as
    /// `"tvi925"`. An [`Encoder`](crate::hardware::Encoder) speaks its codes.
    pub fn run_on_terminal(
        self,
        default: &str,
        program: impl FnOnce(&mut Machine, &Description) -> Result<()>,
    ) -> ExitCode {
        super::report(
            self.options()
                .and_then(|options| session::on_terminal(&options, self.needs(), default, program)),
        )
    }

    fn needs(&self) -> Needs<'static> {
        Needs {
            title: self.name,
            graphics: self.graphics,
            keeps_function_keys: !self.set_up,
            ..Needs::default()
        }
    }

    fn options(&self) -> Result<ScreenOptions> {
        let command = ScreenOptions::augment_args(clap::Command::new(self.name))
            .about(self.about.unwrap_or_default());
        let arguments =
            self.arguments.clone().unwrap_or_else(|| std::env::args_os().skip(1).collect());
        let matches =
            command.try_get_matches_from(std::iter::once(self.name.into()).chain(arguments));
        super::parse(matches)
    }
}
