//! The one error type: why a run stops early.

use std::{fmt, io, path::Path};

/// The result of anything that can stop a run.
pub type Result<T> = std::result::Result<T, Error>;

/// The part of a message that names a command or an option, and after `else` what takes its place
/// where there is no command line, as in the page. With no `else`, nothing does.
///
/// Both are `&str` or both are `String`. Only the feature `hosts` has a command line, so the page's
/// module does not even hold the first, and `web/tests/words.test.js` searches it to make sure.
macro_rules! remedy {
    ($on_command_line:expr $(,)?) => {
        $crate::error::remedy!($on_command_line, else Default::default())
    };
    ($on_command_line:expr, else $elsewhere:expr $(,)?) => {
        if cfg!(feature = "hosts") { $on_command_line } else { $elsewhere }
    };
}
pub(crate) use remedy;

/// What kind of stop an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The window closed, the line hung up, a signal arrived or a headless script ran out.
    HangUp,
    /// The user pressed Ctrl-C. Programs treat it as a hang-up.
    Interrupted,
    /// Plain-text input came to its end.
    EndOfInput,
    /// The command line asks for something impossible. The process exits with 2.
    Usage,
    /// Anything else. The process exits with 1.
    Failure,
}

/// A stop, with one plain message that names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// A failure. The message should name the cause and the remedy.
    pub fn failure(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failure, message)
    }

    /// A mistake on the command line.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    /// What a host returns once the user has gone for good.
    pub fn hang_up() -> Self {
        Self::new(ErrorKind::HangUp, "the terminal hung up")
    }

    /// What a host returns to end the running program as Ctrl-C does. A built-in one can then be
    /// started on the same machine.
    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn end_of_input() -> Self {
        Self::new(ErrorKind::EndOfInput, "the input ended")
    }

    /// "cannot `action` `path`", with the system's reason and the usual remedy for it.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn file(action: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::*;
        // Windows refuses to read a folder as a file with a mere "Access is denied".
        #[cfg(windows)]
        if cause.kind() == PermissionDenied && action == "read" && path.read_dir().is_ok() {
            return Self::file(action, path, &IsADirectory.into());
        }
        let remedy = match cause.kind() {
            InvalidFilename => "use another name",
            NotFound | NotADirectory => "check the name and its folder",
            PermissionDenied | ReadOnlyFilesystem => "check its permissions, or use another place",
            IsADirectory => "name a file, not a folder",
            StorageFull | QuotaExceeded => "free some space and try again",
            FileTooLarge if action.starts_with("write") => remedy!(
                "raise the limit on the size of files (ulimit -f), or use another disk",
                else "write a smaller file"
            ),
            FileTooLarge => "check that it is the right file",
            _ => "check the file and try again",
        };
        let reason = system_reason(cause);
        Self::failure(format!("cannot {action} {}: {reason}; {remedy}", path.display()))
    }

    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// What kind of stop this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the user has left, by a hang-up or Ctrl-C: the moment for a game to save itself.
    pub fn is_hang_up(&self) -> bool {
        matches!(self.kind, ErrorKind::HangUp | ErrorKind::Interrupted)
    }
}

/// The system's words, fit for the middle of a message: with no number, and no full stop.
pub(crate) fn system_reason(cause: &io::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error").next().unwrap_or(&text).trim_end_matches('.').into()
}

impl fmt::Display for Error {
    /// Messages quote files and their names, so control codes are made harmless here, once.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::text::printable_lines(&self.message))
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_systems_sentence_becomes_part_of_ours() {
        let cause = io::Error::new(io::ErrorKind::NotFound, "File not found. (os error 2)");
        assert_eq!(
            Error::file("read", "a.ans".as_ref(), &cause).to_string(),
            "cannot read a.ans: File not found; check the name and its folder"
        );
    }
}
