//! `glasstty run` and `glasstty connect`: other people's software inside the virtual terminal.

use super::{
    options::ScreenOptions,
    session::{Needs, Session},
};
use crate::{
    Error, Result,
    hardware::Key,
    host::line::{
        Wire,
        serial::{LineSettings, Port},
    },
    programs::guest::{Ending, converse},
};
use std::{ffi::OsString, path::PathBuf, process::ExitCode, time::Duration};

const DEFAULT_TERMINAL: &str = "tvi925";

#[derive(clap::Args, Debug)]
pub(super) struct RunArgs {
    /// The program and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    /// The terminfo name to give it in TERM [default: the virtual terminal's]
    #[arg(long, value_name = "NAME")]
    term: Option<String>,
    /// Keep the screen when the program has ended, until a key is pressed
    #[arg(long)]
    hold: bool,
    #[command(flatten)]
    escape: Escape,
    #[command(flatten)]
    screen: ScreenOptions,
}

#[derive(clap::Args, Debug)]
pub(super) struct ConnectArgs {
    /// The serial port that the computer is on, such as /dev/ttyUSB0
    port: PathBuf,
    #[command(flatten)]
    escape: Escape,
    #[command(flatten)]
    screen: ScreenOptions,
}

#[derive(clap::Args, Debug)]
struct Escape {
    /// The control key that, followed by q, leaves
    #[arg(long = "escape", value_name = "^KEY", default_value = "^]", value_parser = control_key)]
    key: Key,
}

fn control_key(text: &str) -> std::result::Result<Key, &'static str> {
    let text = text.to_ascii_uppercase();
    let name = ["^", "CTRL-", "CTRL+"].iter().find_map(|prefix| text.strip_prefix(prefix));
    match name.map(str::as_bytes) {
        // The others are Backspace, Tab, Enter and Esc.
        Some(&[letter @ b'A'..=b'_']) if !b"HIJM[".contains(&letter) => {
            Ok(Key::from_ascii(char::from(letter & 0x1f)))
        }
        _ => Err("name a control key that has no other name, such as ^] or ^A"),
    }
}

#[cfg(unix)]
pub(super) fn run(args: RunArgs) -> Result<ExitCode> {
    unix::run(&args)
}

#[cfg(not(unix))]
pub(super) fn run(_: RunArgs) -> Result<ExitCode> {
    Err(Error::failure("`run` needs a Unix pseudo-terminal; on Windows, use it under WSL"))
}

pub(super) fn connect(args: ConnectArgs) -> Result<ExitCode> {
    let needs = Needs { title: &args.port.to_string_lossy(), ..Needs::default() };
    let session = Session::prepare(&args.screen, needs)?;
    let options = &session.options;
    let settings = LineSettings { baud: options.baud, format: options.format, flow: options.flow };
    // Before the screen is taken, so that a wrong name costs no flicker.
    let port = Port::open(&args.port, settings)?;
    session.run(session.description(DEFAULT_TERMINAL)?.device(session.adapter()), |machine| {
        machine.take_baud();
        let line = port.into_ends().and_then(|ends| Wire::new(ends, Duration::ZERO));
        let mut line = line.map_err(|cause| Error::file("use", &args.port, &cause))?;
        if converse(machine, &mut line, args.escape.key)? == Ending::GuestLeft {
            machine.farewell(format!("The line on {} has closed.", args.port.display()));
        }
        Ok(())
    })
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::{
        cli::{descriptions::terminfo_file, session},
        convert::terminfo_name,
        hardware::{AdapterKind, terminal::Description},
        host::line::pty::{GuestProcess, Tty},
    };

    pub fn run(args: &RunArgs) -> Result<ExitCode> {
        let (name, arguments) = args.command.split_first().expect("clap requires a command");
        let needs = Needs { title: &name.to_string_lossy(), ..Needs::default() };
        let mut status = 0;
        session::on_terminal(&args.screen, needs, DEFAULT_TERMINAL, |machine, description| {
            let term = args.term.clone().unwrap_or_else(|| term_for(description));
            let mut erase = Vec::new();
            machine.device().key_bytes(Key::BACKSPACE, &mut erase);
            let tty = Tty {
                term: &term,
                rows: description.rows() as u16,
                columns: description.columns() as u16,
                erase: erase.first().copied().filter(|_| erase.len() == 1),
                ctrl_z_is_a_key: description.keys().any(|(_, sent)| sent == b"\x1a"),
                has_tabs: has_tabs(description),
                baud: machine.take_baud(),
            };
            // As `tset` would at a login.
            machine.write(&description.tab_setup())?;
            let mut program = GuestProcess::start(name, arguments, &tty)?;
            if terminfo_lean::locate::locate(&term).is_err() {
                machine.farewell(terminfo_advice(&term, args, description));
            }
            let ending = converse(machine, &mut program.line, args.escape.key);
            let own_status = program.finish();
            if ending? == Ending::GuestLeft {
                status = own_status.unwrap_or(1);
                if args.hold {
                    machine.key()?;
                }
            }
            Ok(())
        })?;
        Ok(status.into())
    }

    /// The terminal's own name, unless terminfo lacks it and the description names another entry.
    fn term_for(description: &Description) -> String {
        let own = terminfo_name(description);
        description.terminfo.clone().filter(|_| terminfo_file(&own).is_none()).unwrap_or(own)
    }

    /// Whether a tab moves the cursor to the next stop. If not, the system expands them.
    fn has_tabs(description: &Description) -> bool {
        let mut device = description.device(AdapterKind::Vga);
        device.write(&description.tab_setup());
        device.write(b"\t");
        device.frame().screen().cursor().column == 8
    }

    fn terminfo_advice(term: &str, args: &RunArgs, description: &Description) -> String {
        let problem =
            format!("This system has no terminfo entry for {term}, which screen programs need.");
        if args.term.is_some() {
            return format!("{problem}\nCheck the name, or leave out --term.");
        }
        let source = args.screen.emulate.as_deref().unwrap_or(description.id());
        let source = if source.contains(' ') { format!("'{source}'") } else { source.into() };
        format!(
            "{problem}\n\
             Make one with: glasstty terminal export {source} | tic -\n\
             Entries for most period terminals are also in the package ncurses-term."
        )
    }
}
