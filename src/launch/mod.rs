//! From a command line to a running machine: options, settings, the host and the recorders.

pub(crate) mod idle_options;
pub(crate) mod options;
pub(crate) mod output;
mod program;
pub(crate) mod recorders;
mod same_file;
pub(crate) mod session;
mod setting_options;

pub use program::Program;

use crate::{Error, ErrorKind, Result};
use clap::FromArgMatches;
use std::process::ExitCode;

/// Clap quotes arguments as they came, so its complaints go the way of all other messages.
pub(crate) fn parse<T: FromArgMatches>(
    matches: clap::error::Result<clap::ArgMatches>,
) -> Result<T> {
    let parsed = matches.and_then(|matches| Ok((T::from_arg_matches(&matches)?, matches)));
    let (parsed, matches) = parsed.map_err(|complaint| {
        if !complaint.use_stderr() {
            complaint.exit();
        }
        let text = complaint.render().to_string();
        Error::usage(text.trim_end().trim_start_matches("error: "))
    })?;
    same_file::check_arguments(&matches).map(|()| parsed)
}

/// Prints any error, and gives the status for it.
pub(crate) fn report(outcome: Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        let status = match error.kind() {
            ErrorKind::Usage => 2,
            ErrorKind::Failure => 1,
            ErrorKind::HangUp | ErrorKind::Interrupted | ErrorKind::EndOfInput => {
                return ExitCode::SUCCESS;
            }
        };
        output::remark(&format!("glasstty: {error}"));
        ExitCode::from(status)
    })
}
