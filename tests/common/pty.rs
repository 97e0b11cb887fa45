//! A program on a pseudo-terminal, with the `vt100` crate for its screen.

use super::{eventually, xvfb::Running};
use rustix::{
    fs::{Mode, OFlags},
    process::Signal,
    pty,
    termios::{self, Winsize},
};
use std::{
    cell::RefCell,
    fs::File,
    io::{Read, Write},
    process::{Command, ExitStatus},
};

pub struct Pty {
    pub process: Running,
    master: Option<File>,
    slave: File,
    /// The terminal's settings before the program started.
    pub settings_before: String,
    received: RefCell<Vec<u8>>,
    size: (u16, u16),
}

/// A pseudo-terminal's master, which never blocks, its slave and the slave's name.
pub fn open_pair() -> (File, File, String) {
    let open = |name: &str| {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap())
    };
    let master = open("/dev/ptmx");
    pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
    rustix::fs::fcntl_setfl(&master, OFlags::NONBLOCK).unwrap();
    let name = pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    (master, open(&name), name)
}

impl Pty {
    pub fn spawn(mut command: Command, rows: u16, columns: u16) -> Self {
        let (master, slave, _) = open_pair();
        set_size(&slave, rows, columns);
        let settings_before = settings(&slave);
        let [input, output, errors] = [(); 3].map(|()| slave.try_clone().unwrap());
        let process = Running(command.stdin(input).stdout(output).stderr(errors).spawn().unwrap());
        Self {
            process,
            master: Some(master),
            slave,
            settings_before,
            received: RefCell::default(),
            size: (rows, columns),
        }
    }

    pub fn send(&self, bytes: impl AsRef<[u8]>) {
        self.master.as_ref().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    /// Pastes as a terminal does: in brackets if the program has asked for them.
    pub fn paste(&self, text: &str) {
        let text = text.replace('\n', "\r");
        let is_bracketed = self.screen().bracketed_paste();
        self.send(if is_bracketed { format!("\x1b[200~{text}\x1b[201~") } else { text });
    }

    /// Everything that the program has sent so far.
    pub fn received(&self) -> Vec<u8> {
        if let Some(mut master) = self.master.as_ref() {
            // It ends with "would block", having kept what there was.
            let _ = master.read_to_end(&mut self.received.borrow_mut());
        }
        self.received.borrow().clone()
    }

    pub fn screen(&self) -> vt100::Screen {
        let mut parser =
            vt100::Parser::new(self.size.0.try_into().unwrap(), self.size.1.try_into().unwrap(), 0);
        parser.process(&self.received());
        parser.screen().clone()
    }

    /// The screen's text, once it shows `text`.
    pub fn wait_for(&self, text: &str) -> String {
        let found = || Some(self.screen().contents()).filter(|screen| screen.contains(text));
        eventually(|| format!("{text:?} on\n{}", self.screen().contents()), found)
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        eventually(
            || "the program to end".into(),
            || {
                self.received();
                self.process.0.try_wait().unwrap()
            },
        )
    }

    pub fn settings(&self) -> String {
        settings(&self.slave)
    }

    pub fn signal(&self, signal: Signal) {
        self.process.signal(signal);
    }

    pub fn resize(&mut self, rows: u16, columns: u16) {
        set_size(&self.slave, rows, columns);
        self.size = (rows, columns);
        self.signal(Signal::WINCH);
    }

    /// Stops taking output, as after Ctrl-S.
    pub fn freeze(&self) {
        termios::tcflow(&self.slave, termios::Action::OOff).unwrap();
    }

    /// Closes the terminal's side, as closing its window does.
    pub fn hang_up(&mut self) {
        self.received();
        self.master = None;
    }
}

fn set_size(terminal: &File, rows: u16, columns: u16) {
    termios::tcsetwinsize(
        terminal,
        Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
    )
    .unwrap();
}

fn settings(terminal: &File) -> String {
    format!("{:?}", termios::tcgetattr(terminal).unwrap())
}
