//! Serial ports: their settings as the command line spells them, and opening one.

use super::{Ends, Medium};
use crate::{
    Error, Result,
    error::system_reason,
    settings::{self, Flow, Framing},
};
use serial2::{CharSize, FlowControl, Parity, SerialPort, Settings, StopBits};
use std::{
    io,
    num::NonZeroU32,
    path::{Path, PathBuf},
    time::Duration,
};

const USUAL_BAUD: NonZeroU32 = NonZeroU32::new(9600).unwrap();

/// What the command line said about a line. A port takes 9600, 8N1 and no flow control for
/// whatever is not said; the user's own terminal stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LineSettings {
    pub baud: Option<NonZeroU32>,
    pub format: Option<Framing>,
    pub flow: Option<Flow>,
}

impl LineSettings {
    pub fn of(settings: &crate::settings::Settings) -> Self {
        Self { baud: settings.baud, format: settings.format, flow: settings.flow }
    }
}

/// An open serial port. Dropping it puts its settings back.
pub(crate) struct Port {
    port: SerialPort,
    path: PathBuf,
    baud: NonZeroU32,
    format: Framing,
    #[cfg(unix)]
    before: rustix::termios::Termios,
    #[cfg(unix)]
    closer: super::Closer,
}

impl Port {
    pub fn open(path: &Path, settings: LineSettings) -> Result<Self> {
        let refused = |cause: io::Error| cannot_open(path, &cause);
        #[cfg(unix)]
        let (port, before) = unix::open(path).map_err(refused)?;
        #[cfg(not(unix))]
        let port = SerialPort::open(path, serial2::KeepSettings).map_err(refused)?;
        let port = Self {
            port,
            path: path.into(),
            baud: settings.baud.unwrap_or(USUAL_BAUD),
            format: settings.format.unwrap_or_default(),
            #[cfg(unix)]
            before,
            #[cfg(unix)]
            closer: super::Closer::new().map_err(refused)?,
        };
        port.configure(settings.flow.unwrap_or_default())?;
        Ok(port)
    }

    fn configure(&self, flow: Flow) -> Result<()> {
        let change = |option: String, edit: &dyn Fn(&mut Settings) -> io::Result<()>| {
            let applied = self.port.get_configuration().and_then(|mut settings| {
                edit(&mut settings)?;
                self.port.set_configuration(&settings)
            });
            applied.map_err(|_| {
                Error::failure(format!(
                    "{} cannot be set to {option}; try another setting, at both ends of the line",
                    self.path.display()
                ))
            })
        };
        change(format!("--baud {}", self.baud), &|settings| {
            settings.set_raw();
            settings.set_baud_rate(self.baud.get())
        })?;
        let framed = change(format!("--format {}", self.format), &|settings| {
            let Framing { data_bits, parity, stop_bits } = self.format;
            settings.set_char_size(if data_bits == 7 { CharSize::Bits7 } else { CharSize::Bits8 });
            settings.set_parity(match parity {
                settings::Parity::None => Parity::None,
                settings::Parity::Even => Parity::Even,
                settings::Parity::Odd => Parity::Odd,
            });
            settings.set_stop_bits(if stop_bits == 1 { StopBits::One } else { StopBits::Two });
            Ok(())
        });
        // A pseudo-terminal has no wires, and so no framing to set.
        if self.port.read_cts().is_ok() {
            framed?;
        }
        let (name, control) = match flow {
            Flow::None => ("none", FlowControl::None),
            Flow::Xon => ("xon", FlowControl::XonXoff),
            Flow::Rts => ("rts", FlowControl::RtsCts),
        };
        change(format!("--flow {name}"), &|settings| {
            settings.set_flow_control(control);
            Ok(())
        })?;
        // Unix raises these when a port is opened, and many a terminal or modem is dead without
        // them. A virtual port may have none.
        if cfg!(windows) {
            let _ = self.port.set_dtr(true);
            if flow != Flow::Rts {
                let _ = self.port.set_rts(true);
            }
        }
        Ok(())
    }

    pub fn baud(&self) -> NonZeroU32 {
        self.baud
    }

    pub fn into_ends(self) -> Result<Ends> {
        let path = self.path.clone();
        self.split().map_err(|cause| cannot_open(&path, &cause))
    }

    fn split(self) -> io::Result<Ends> {
        #[cfg(unix)]
        let (input, output) =
            (self.closer.share(&self.port)?, super::Draining(self.closer.share(&self.port)?));
        #[cfg(not(unix))]
        let (input, output) = {
            let mut output = self.port.try_clone()?;
            // The far end may hold the line up for as long as it likes.
            output.set_write_timeout(Duration::from_secs(24 * 60 * 60))?;
            (self.port.try_clone()?, output)
        };
        Ok(Ends { input: Box::new(input), output: Box::new(output), medium: Box::new(self) })
    }
}

impl Medium for Port {
    fn has_break(&self) -> bool {
        true
    }

    /// Holds the line in the break state for a quarter of a second.
    fn send_break(&mut self) {
        if self.port.set_break(true).is_ok() {
            std::thread::sleep(Duration::from_millis(250));
            let _ = self.port.set_break(false);
        }
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        // Closing a port waits for unsent bytes, which a stopped line never takes. A
        // pseudo-terminal does not wait, and would lose what its far end has yet to read.
        if self.port.read_cts().is_ok() {
            let _ = self.port.discard_output_buffer();
        }
        #[cfg(unix)]
        let _ = rustix::termios::tcsetattr(
            &self.port,
            rustix::termios::OptionalActions::Now,
            &self.before,
        );
    }
}

fn cannot_open(path: &Path, cause: &io::Error) -> Error {
    use io::ErrorKind::*;
    let name = path.to_string_lossy();
    let has_port_number =
        name.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    let advice = match cause.kind() {
        NotFound | InvalidFilename if has_port_number => {
            format!("there is no such port; for a network, write telnet://{name} or tcp://{name}")
        }
        NotFound | NotADirectory => format!("there is no such port; {}", ports_here()),
        PermissionDenied => format!("permission denied; {}", how_to_get_access(path)),
        ResourceBusy | WouldBlock => {
            "it is in use; close the other program, or stop the getty on that port".into()
        }
        IsADirectory | Unsupported => format!("it is not a serial port; {}", ports_here()),
        _ => format!("{}; check that the adapter is plugged in", system_reason(cause)),
    };
    Error::failure(format!("cannot open {}: {advice}", path.display()))
}

fn ports_here() -> String {
    let mut ports = SerialPort::available_ports().unwrap_or_default();
    ports.sort();
    let names: Vec<_> = ports.iter().take(8).map(|port| port.display().to_string()).collect();
    if names.is_empty() {
        "plug in the adapter and name its port, such as /dev/ttyUSB0 or COM3".into()
    } else {
        format!("check the adapter, or name one of {}", names.join(", "))
    }
}

#[cfg(unix)]
fn how_to_get_access(path: &Path) -> String {
    use std::os::unix::fs::MetadataExt;
    let groups = std::fs::read_to_string("/etc/group").unwrap_or_default();
    let owner = path.metadata().ok().and_then(|port| unix::group_name(&groups, port.gid()));
    let group = owner.filter(|&group| group != "root").unwrap_or("dialout");
    format!("join the port's group (sudo usermod -aG {group} $USER) and log in again")
}

#[cfg(not(unix))]
fn how_to_get_access(_: &Path) -> String {
    "close the other program that has the port open".into()
}

#[cfg(unix)]
mod unix {
    use super::*;
    use rustix::{
        fs::{Mode, OFlags},
        termios::{self, ControlModes, InputModes, OptionalActions, Termios},
    };
    use std::{
        fs::{File, TryLockError},
        os::fd::OwnedFd,
    };

    /// The port, locked against other terminal programs, and its settings as they were.
    pub fn open(path: &Path) -> io::Result<(SerialPort, Termios)> {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
        let before = termios::tcgetattr(&file).map_err(|_| io::ErrorKind::Unsupported)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        // A three-wire cable brings no carrier.
        let mut local = before.clone();
        local.control_modes |= ControlModes::CLOCAL | ControlModes::CREAD;
        local.input_modes -= InputModes::IXANY;
        termios::tcsetattr(&file, OptionalActions::Now, &local)?;
        Ok((OwnedFd::from(file).into(), before))
    }

    pub fn group_name(groups: &str, id: u32) -> Option<&str> {
        groups.lines().find_map(|line| {
            let mut fields = line.split(':');
            let name = fields.next()?;
            (fields.nth(1)?.parse() == Ok(id)).then_some(name)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_read_as_handbooks_spell_them() {
        for (text, shown, bits) in [("8N1", "8N1", 10), ("7-e-1", "7E1", 10), ("8o2", "8O2", 12)] {
            let format: Framing = text.parse().unwrap();
            assert_eq!(format.to_string(), shown);
            let time = format.character_time(NonZeroU32::new(1000).unwrap());
            assert_eq!(time, Duration::from_millis(bits));
        }
        for wrong in ["", "9N1", "8X1", "8N3", "8N11", "é1"] {
            assert!(wrong.parse::<Framing>().unwrap_err().contains("8N1 or 7E1"), "{wrong}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_forbidden_port_names_the_group_to_join() {
        let denied = cannot_open(Path::new("/no/port"), &io::ErrorKind::PermissionDenied.into());
        assert!(denied.to_string().contains("usermod -aG dialout"), "{denied}");
        assert_eq!(unix::group_name("root:x:0:\nuucp:x:14:ann\n", 14), Some("uucp"));
    }
}
