//! `glasstty run` and `glasstty connect`: other people's software inside the virtual terminal.

use super::{
    descriptions::terminfo_file,
    options::ScreenOptions,
    session::{ProgramNeeds, Session},
    which_terminal,
};
use crate::{
    Error, Machine, Result,
    built_in::start_on_terminal,
    hardware::{Description, Key},
    host::line::{
        self, Ends, TypingDelays, Wire,
        serial::LineSettings,
        telnet::{FarEnd, TerminalIdentity},
    },
    machine::Pacing,
    programs::{
        cpm::usual_terminal,
        guest::{self, Conversation, Departure, GuestKeyboard, LineEnd},
        menu::{Chosen, note_recent},
    },
    storage::Disk,
};
use std::{ffi::OsString, num::NonZeroU32, path::PathBuf, process::ExitCode, time::Duration};

#[derive(clap::Args, Debug, Default)]
pub(super) struct RunArgs {
    /// The program and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    /// The name to give it in TERM, and so the system's terminfo entry [default: the virtual terminal's name, with an entry made for it]
    #[arg(long, value_name = "NAME")]
    term: Option<String>,
    /// Pass its output on unchanged, for an emulator that sends binary cursor addresses
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    guest: GuestOptions,
    #[command(flatten)]
    screen: ScreenOptions,
}

#[derive(clap::Args, Debug)]
pub(super) struct ConnectArgs {
    /// Where the computer is: a serial port such as /dev/ttyUSB0, telnet://HOST:PORT or tcp://HOST:PORT
    port: PathBuf,
    /// The terminal type to give a telnet server [default: the virtual terminal's]
    #[arg(long, value_name = "NAME")]
    term: Option<String>,
    /// Show what is typed, for a computer that does not echo it
    #[arg(long, visible_alias = "local-echo")]
    echo: bool,
    /// What ends the lines that arrive: lf or cr for a device that sends only that
    #[arg(long, value_name = "lf|cr|crlf", default_value = "crlf")]
    new_line: LineEnd,
    /// What Enter sends
    #[arg(long, value_name = "cr|lf|crlf", default_value = "cr")]
    enter: LineEnd,
    /// Rest this many milliseconds after each character, so that a slow computer takes in a paste
    #[arg(long, value_name = "MS", default_value_t = 0)]
    char_delay: u16,
    /// Rest this many more after each line
    #[arg(long, value_name = "MS", default_value_t = 0)]
    line_delay: u16,
    #[command(flatten)]
    guest: GuestOptions,
    #[command(flatten)]
    screen: ScreenOptions,
}

// What `run`, `connect` and `cpm` have in common.
#[derive(clap::Args, Debug)]
pub(super) struct GuestOptions {
    /// Keep the screen when the guest has gone, until a key is pressed
    #[arg(long)]
    pub hold: bool,
    /// Let the guest make the terminal send its screen at any time, and not only while you fill in a form
    #[arg(long)]
    pub allow_send: bool,
    /// The control key that, followed by q, leaves, and followed by ? lists its other uses
    #[arg(long, value_name = "^KEY", default_value = "^]", value_parser = control_key)]
    pub escape: Key,
}

impl Default for GuestOptions {
    fn default() -> Self {
        Self { hold: false, allow_send: false, escape: guest::USUAL_ESCAPE }
    }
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

/// The user's own shell, from the menu.
#[cfg(unix)]
pub(super) fn run_shell(machine: &mut Machine) -> Result<()> {
    let shell = std::env::var_os("SHELL").filter(|shell| !shell.is_empty());
    let args = RunArgs { command: vec![shell.unwrap_or("/bin/sh".into())], ..RunArgs::default() };
    let description = usual_terminal(machine)?;
    start_on_terminal(machine, &description);
    unix::run_on(machine, &description, &args, &mut 0)
}

#[cfg(not(unix))]
pub(super) fn run_shell(_: &mut Machine) -> Result<()> {
    run(RunArgs::default()).map(drop)
}

pub(super) fn connect(args: ConnectArgs) -> Result<ExitCode> {
    let name = args.port.to_string_lossy();
    let needs = ProgramNeeds { title: &name, opens_line: true, ..ProgramNeeds::default() };
    let session = Session::prepare(&args.screen, needs)?;
    let description = session.description(guest::TERMINAL)?;
    // Before the screen is taken, so that a wrong name costs no flicker.
    let opened = open_line(&args, &description, LineSettings::of(&session.settings))?;
    if !args.screen.headless {
        note_recent(&Disk, &session.folders, &Chosen::Address(name.to_string()));
    }
    session.run_on(&description, |machine| converse(machine, &description, &args, opened))
}

pub(super) fn connect_from_menu(machine: &mut Machine, address: &str) -> Result<()> {
    let args = ConnectArgs {
        port: address.into(),
        term: None,
        echo: false,
        new_line: LineEnd::CrLf,
        enter: LineEnd::Cr,
        char_delay: 0,
        line_delay: 0,
        // The menu would clear the other side's last words.
        guest: GuestOptions { hold: true, ..GuestOptions::default() },
        screen: ScreenOptions::default(),
    };
    machine.print(&format!("\x1b[0m\x1b[2JCalling {}...", crate::text::printable(address)))?;
    machine.show()?;
    let description = usual_terminal(machine)?;
    let opened = open_line(&args, &description, LineSettings::of(machine.settings()))?;
    note_recent(&Disk, machine.folders(), &Chosen::Address(address.into()));
    start_on_terminal(machine, &description);
    let outcome = converse(machine, &description, &args, opened);
    machine.port_baud = None;
    outcome
}

/// A line, and its speed if it has one.
type OpenLine = (Ends, Option<NonZeroU32>);

fn open_line(
    args: &ConnectArgs,
    terminal: &Description,
    settings: LineSettings,
) -> Result<OpenLine> {
    let term = args.term.clone().unwrap_or_else(|| term_for(terminal));
    line::open(&args.port, settings, TerminalIdentity::new(term, terminal), FarEnd::Computer)
}

fn converse(
    machine: &mut Machine,
    description: &Description,
    args: &ConnectArgs,
    (ends, baud): OpenLine,
) -> Result<()> {
    let name = args.port.display();
    // The line keeps to the speed by itself.
    machine.set_pacing(Pacing::Fixed);
    machine.port_baud = baud;
    let wire = Wire::new(ends, Duration::ZERO);
    let mut wire = wire.map_err(|cause| Error::file("use", &args.port, &cause))?;
    let [key, line] = [args.char_delay, args.line_delay].map(|ms| Duration::from_millis(ms.into()));
    wire.delays = TypingDelays { key, line };
    let keyboard = GuestKeyboard::new(args.guest.escape)
        .with_break(wire.medium.has_break())
        .with_send_allowed(args.guest.allow_send);
    let mut conversation = Conversation::new(keyboard);
    (conversation.echoes, conversation.new_line, conversation.enter) =
        (args.echo, args.new_line, args.enter);
    let departure = which_terminal::advising(machine, description, |machine| {
        conversation.run(machine, &mut wire)
    });
    if departure == Ok(Departure::Guest) {
        let why = wire.medium.why_ended();
        machine.farewell(why.unwrap_or_else(|| format!("The line on {name} has closed.")));
        if args.guest.hold {
            machine.key()?;
        }
    } else if !conversation.has_heard() {
        machine.farewell(format!(
            "Nothing came from {name}. Check that it is the right line; \
                 some computers wait for Enter before they answer."
        ));
    }
    departure.map(drop)
}

/// The terminal's own name, unless terminfo lacks it and the description names another entry.
fn term_for(description: &Description) -> String {
    let own = description.terminfo_name();
    description.terminfo.clone().filter(|_| terminfo_file(&own).is_none()).unwrap_or(own)
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::{
        cli::session,
        convert::guest_terminfo,
        hardware::AdapterKind,
        host::line::pty::{GuestProcess, Tty, terminfo_folder},
        programs::guest::ShellFilter,
    };
    use std::io;
    use tempfile::TempDir;

    pub fn run(args: &RunArgs) -> Result<ExitCode> {
        let title = args.command[0].to_string_lossy();
        let needs = ProgramNeeds { title: &title, ..ProgramNeeds::default() };
        let mut status = 0;
        session::on_terminal(&args.screen, needs, guest::TERMINAL, |machine, description| {
            run_on(machine, description, args, &mut status)
        })?;
        Ok(status.into())
    }

    /// `status` gets the program's, also if the user goes away while its last screen is held.
    pub fn run_on(
        machine: &mut Machine,
        description: &Description,
        args: &RunArgs,
        status: &mut u8,
    ) -> Result<()> {
        let (name, arguments) = args.command.split_first().expect("clap requires a command");
        let term = args.term.clone().unwrap_or_else(|| match term_for(description) {
            // Under this name vim ignores terminfo, and sends codes that a VT52 never had.
            name if name == "vt52" => "vt52-basic".into(),
            name => name,
        });
        let terminfo = own_terminfo(&term, args, description).unwrap_or_else(|cause| {
            machine.farewell(format!(
                "No terminfo entry could be made for {term}: {cause}.\n\
                     Screen programs need one; check the name, and that TMPDIR can be written."
            ));
            None
        });
        let mut erase = Vec::new();
        machine.device().key_bytes(Key::BACKSPACE, &mut erase);
        let tty = Tty {
            term: &term,
            terminfo: terminfo.as_ref().map(TempDir::path),
            rows: description.rows() as u16,
            columns: description.columns() as u16,
            erase: erase.first().copied().filter(|_| erase.len() == 1),
            ctrl_z_is_a_key: description.keys().any(|(_, sent)| sent == b"\x1a"),
            has_tabs: has_tabs(description),
            raw_output: args.raw,
            baud: machine.set_pacing(Pacing::ByGuest),
        };
        // As `tset` would at a login.
        machine.write(&description.tab_setup())?;
        let mut program = GuestProcess::start(name, arguments, &tty)?;
        let keyboard =
            GuestKeyboard::new(args.guest.escape).with_send_allowed(args.guest.allow_send);
        let mut conversation = Conversation::new(keyboard);
        conversation.filter = ShellFilter::new(description).filter(|_| !args.raw);
        let departure = which_terminal::advising(machine, description, |machine| {
            conversation.run(machine, &mut program.line)
        });
        let own_status = program.finish();
        if departure? == Departure::Guest {
            *status = own_status.unwrap_or(1);
            if args.guest.hold {
                machine.key()?;
            }
        }
        Ok(())
    }

    /// Whether a tab moves the cursor to the next stop. If not, the system expands them.
    fn has_tabs(description: &Description) -> bool {
        let mut device = description.device(AdapterKind::Vga);
        device.write(&description.tab_setup());
        device.write(b"\t");
        device.frame().screen().cursor().column == 8
    }

    /// An entry made from the description, unless `--term` names one that the system has.
    fn own_terminfo(
        term: &str,
        args: &RunArgs,
        description: &Description,
    ) -> io::Result<Option<TempDir>> {
        if args.term.is_some() && terminfo_file(term).is_some() {
            return Ok(None);
        }
        terminfo_folder(term, &guest_terminfo(description, term)).map(Some)
    }
}
