//! A program on a pseudo-terminal that is set up as a login on the real terminal would be.

use super::{
    Closer, Ends, Medium, Wire,
    polled::Polled,
    readers::{Pace, Paced},
};
use crate::{Error, Result, host::wait::readable, settings::Framing};
use pty_process::{Size, blocking};
use rustix::termios::{
    self, Action, LocalModes, OptionalActions, OutputModes, QueueSelector, SpecialCodeIndex,
};
use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, PipeReader, Read, Write},
    num::NonZeroU32,
    os::{
        fd::{AsFd, OwnedFd},
        unix::process::ExitStatusExt,
    },
    path::Path,
    process::ExitStatus,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};
use tempfile::TempDir;

/// How long a program gets to tidy up after a hang-up, before we leave without it.
const HANG_UP_GRACE: Duration = Duration::from_secs(1);
/// Bytes to drain after the program exits; more than a pty holds.
const MOST_AFTER_EXIT: usize = 1 << 17;

/// Settings of the outer terminal that would mislead a program about the inner one.
const OUTER_VARIABLES: [&str; 7] = [
    "LINES",
    "COLUMNS",
    "TERMCAP",
    "COLORTERM",
    "TERM_PROGRAM",
    "TERM_PROGRAM_VERSION",
    "VTE_VERSION",
];

/// What the program is told about its terminal.
pub(crate) struct Tty<'a> {
    pub term: &'a str,
    /// A folder that has the terminfo entry of that name, if the system's is not to be used.
    pub terminfo: Option<&'a Path>,
    pub rows: u16,
    pub columns: u16,
    /// What its Backspace key sends.
    pub erase: Option<u8>,
    /// One of its keys sends Ctrl-Z, which then must not stop the program.
    pub ctrl_z_is_a_key: bool,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux expands them"))]
    pub has_tabs: bool,
    /// Its bytes reach the terminal unchanged: no LF becomes CR LF, and no tab becomes spaces.
    pub raw_output: bool,
    pub baud: Option<NonZeroU32>,
}

pub(crate) struct GuestProcess {
    pub line: Wire,
    status: Receiver<io::Result<ExitStatus>>,
}

impl GuestProcess {
    pub fn start(name: &OsStr, arguments: &[OsString], tty: &Tty) -> Result<Self> {
        if is_cpm_program(name.as_ref()) {
            let name = name.display();
            return Err(Error::failure(format!(
                "cannot run {name}: it looks like a CP/M program; use glasstty cpm {name}"
            )));
        }
        let no_terminal = |cause: &dyn std::fmt::Display| {
            Error::failure(format!(
                "cannot open a pseudo-terminal: {cause}; close some programs and try again"
            ))
        };
        let (pty, pts) = blocking::open().map_err(|cause| no_terminal(&cause))?;
        pty.resize(Size::new(tty.rows, tty.columns)).map_err(|cause| no_terminal(&cause))?;
        set_modes(&pts, tty).map_err(|cause| no_terminal(&cause))?;

        let mut command = blocking::Command::new(name).args(arguments).env("TERM", tty.term);
        command = command.envs(tty.terminfo.map(|folder| ("TERMINFO", folder)));
        for variable in OUTER_VARIABLES {
            command = command.env_remove(variable);
        }
        // In a UTF-8 locale curses draws its boxes in UTF-8, which no model reads.
        command =
            command.env("LC_ALL", "C").envs(crate::host::window::input_method::removed_variable());
        // Our own handle also keeps the line open for a program that closes its terminal and opens
        // it again.
        let held = pts.as_fd().try_clone_to_owned().map_err(|cause| no_terminal(&cause))?;
        let mut child = command.spawn(pts).map_err(|cause| cannot_run(name, &cause))?;

        let watch = || {
            let (exit, running) = io::pipe()?;
            let (report, status) = mpsc::channel();
            thread::Builder::new().spawn(move || {
                let _ = report.send(child.wait());
                drop(running);
            })?;
            rustix::io::ioctl_fionbio(&pty, true)?;
            let closer = Closer::new()?;
            let output =
                GuestOutput { pty: closer.share(&pty)?, exit, left_after_exit: MOST_AFTER_EXIT };
            let pace = Pace::default();
            let keys = GuestInput { pty: closer.share(&pty)?, terminal: held, pace: pace.clone() };
            let mut medium = Box::new(PseudoTerminal { pace: pace.clone(), _closer: closer });
            medium.set_baud(tty.baud);
            let ends =
                Ends { input: Box::new(Paced::new(output, pace)), output: Box::new(keys), medium };
            Ok(Self { line: Wire::new(ends, Duration::ZERO)?, status })
        };
        watch().map_err(|cause: io::Error| no_terminal(&cause))
    }

    /// Hangs up if the program still runs. Gives its status as a shell would, if it ends in time.
    pub fn finish(self) -> Option<u8> {
        drop(self.line);
        let status = self.status.recv_timeout(HANG_UP_GRACE).ok()?.ok()?;
        status.code().or(status.signal().map(|signal| 128 + signal)).map(|code| code as u8)
    }
}

/// A temporary terminfo database that has one compiled entry.
pub(crate) fn terminfo_folder(name: &str, entry: &[u8]) -> io::Result<TempDir> {
    let first = name.bytes().next().filter(|_| !name.contains('/') && !name.starts_with('.'));
    let first = first.ok_or(io::ErrorKind::InvalidFilename)?;
    let database = tempfile::Builder::new().prefix("glasstty-terminfo-").tempdir()?;
    // Linux files an entry under its first letter, and macOS under that letter's code.
    for folder in [char::from(first).to_string(), format!("{first:02x}")] {
        let folder = database.path().join(folder);
        fs::create_dir(&folder)?;
        fs::write(folder.join(name), entry)?;
    }
    Ok(database)
}

struct PseudoTerminal {
    pace: Pace,
    _closer: Closer,
}

impl Medium for PseudoTerminal {
    fn set_baud(&mut self, baud: Option<NonZeroU32>) {
        *self.pace.lock() = baud.map(|baud| Framing::default().character_time(baud));
    }
}

/// What the program is sent.
///
/// On a real line, Ctrl-C throws away the output that is queued. A pty keeps kilobytes of it, which
/// a paced line would take many seconds to show.
struct GuestInput {
    pty: Polled,
    /// The program's side.
    terminal: OwnedFd,
    pace: Pace,
}

impl GuestInput {
    fn flushes_output(&self, bytes: &[u8]) -> bool {
        let signalling =
            [SpecialCodeIndex::VINTR, SpecialCodeIndex::VQUIT, SpecialCodeIndex::VSUSP];
        termios::tcgetattr(&self.terminal).is_ok_and(|modes| {
            modes.local_modes & (LocalModes::ISIG | LocalModes::NOFLSH) == LocalModes::ISIG
                && signalling.into_iter().any(|code| bytes == [modes.special_codes[code]])
        })
    }
}

impl Write for GuestInput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        /// The system raises the signal a moment after the write.
        const SIGNAL_TIME: Duration = Duration::from_millis(100);
        if self.pace.lock().is_none() || !self.flushes_output(bytes) {
            return self.pty.write(bytes);
        }
        // Stopped first, or the program would fill the queue again before the signal reached it.
        let _ = termios::tcflow(&self.terminal, Action::OOff);
        let _ = termios::tcflush(&self.pty, QueueSelector::IFlush);
        let written = self.pty.write(bytes);
        thread::sleep(SIGNAL_TIME);
        let _ = termios::tcflow(&self.terminal, Action::OOn);
        written
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What the program writes. It ends when the program exits, even if a child still holds the pty.
struct GuestOutput {
    pty: Polled,
    /// Closes when the program has exited.
    exit: PipeReader,
    left_after_exit: usize,
}

impl Read for GuestOutput {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let most = self.left_after_exit.min(bytes.len());
        let count = self.pty.read_until(Some(self.exit.as_fd()), &mut bytes[..most])?;
        if readable([Some(self.exit.as_fd())], Some(Duration::ZERO)).is_ok_and(|[exited]| exited) {
            self.left_after_exit -= count;
        }
        Ok(count)
    }
}

fn set_modes(pts: &blocking::Pts, tty: &Tty) -> io::Result<()> {
    let mut modes = termios::tcgetattr(pts)?;
    if let Some(erase) = tty.erase {
        modes.special_codes[SpecialCodeIndex::VERASE] = erase;
    }
    if tty.ctrl_z_is_a_key {
        // The value of `_POSIX_VDISABLE`.
        let disabled = if cfg!(any(target_os = "linux", target_os = "android")) { 0 } else { 0xff };
        modes.special_codes[SpecialCodeIndex::VSUSP] = disabled;
    }
    #[cfg(any(target_os = "linux", target_os = "android"))]
    modes.output_modes.set(OutputModes::TAB3, !tty.has_tabs);
    modes.output_modes |= OutputModes::OPOST | OutputModes::ONLCR;
    if tty.raw_output {
        modes.output_modes = OutputModes::empty();
    }
    if let Some(baud) = tty.baud {
        // Programs only read the speed, to choose their padding, so an odd one may be left out.
        let _ = modes.set_speed(baud.get());
    }
    Ok(termios::tcsetattr(pts, OptionalActions::Now, &modes)?)
}

/// Asked before it is started, since the system gives an executable file that it cannot place to
/// the shell.
fn is_cpm_program(path: &Path) -> bool {
    /// A script, ELF, two kinds of Mach-O, and the portable executables that are also named .com.
    const NATIVE: [&[u8]; 5] =
        [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZqF"];
    let ending = path.extension().unwrap_or_default();
    let mut start = Vec::new();
    (ending.eq_ignore_ascii_case("com") || ending.eq_ignore_ascii_case("cpm"))
        && File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok()
        && !NATIVE.iter().any(|magic| start.starts_with(magic))
}

fn cannot_run(name: &OsStr, cause: &pty_process::Error) -> Error {
    let kind = match cause {
        pty_process::Error::Io(cause) => cause.kind(),
        _ => io::ErrorKind::Other,
    };
    let advice = match kind {
        io::ErrorKind::NotFound if name.as_encoded_bytes().contains(&b' ') => {
            "there is no such program; give its arguments as separate words, or use sh -c".into()
        }
        io::ErrorKind::NotFound => "there is no such program; check the name and PATH".into(),
        io::ErrorKind::PermissionDenied => {
            "permission denied; check that it is a program, and executable (chmod +x)".into()
        }
        _ => format!("{cause}; check that it is a program for this system"),
    };
    Error::failure(format!("cannot run {}: {advice}", name.display()))
}
