//! A line over TCP, bare or with Telnet. It only ever connects: nothing listens.

use super::{
    Ends, Medium,
    telnet::{BREAK, FarEnd, Telnet, TerminalIdentity},
};
use crate::{Error, Result};
use std::{
    io::{self, ErrorKind, Read, Write},
    net::{Shutdown, TcpStream, ToSocketAddrs},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
    time::Duration,
};

const TELNET_PORT: u16 = 23;
/// How long each of a host's addresses may take to answer.
const CONNECT_TIME: Duration = Duration::from_secs(10);

/// `telnet://HOST[:PORT]` or `tcp://HOST:PORT`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SocketAddress {
    /// The address as the user wrote it.
    text: String,
    is_telnet: bool,
    host: String,
    port: u16,
}

impl SocketAddress {
    /// `None` if the text has no scheme, and so names a serial port.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let Some((scheme, rest)) = text.split_once("://") else { return Ok(None) };
        let refuse = |why: &str| {
            Error::usage(format!("{text} {why}; write telnet://HOST:PORT or tcp://HOST:PORT"))
        };
        let is_telnet = match scheme.to_ascii_lowercase().as_str() {
            "telnet" => true,
            "tcp" => false,
            _ => return Err(refuse("is not a kind of line that glasstty has")),
        };
        let rest = rest.strip_suffix('/').unwrap_or(rest);
        // The colons of an IPv6 address are inside its brackets.
        let (host, port) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok().filter(|&port| port > 0)),
            None => (rest, is_telnet.then_some(TELNET_PORT)),
        };
        let port = port.ok_or_else(|| refuse("needs a port from 1 to 65535"))?;
        let host = host.trim_start_matches('[').trim_end_matches(']');
        if host.is_empty() || host.contains(['/', '@', ' ']) {
            return Err(refuse("names no host"));
        }
        Ok(Some(Self { text: text.into(), is_telnet, host: host.into(), port }))
    }

    pub fn connect(&self, terminal: TerminalIdentity, far_end: FarEnd) -> Result<Ends> {
        let failed = |cause: io::Error| self.cannot_connect(&cause);
        let addresses = (self.host.as_str(), self.port).to_socket_addrs();
        let mut outcome = Err(ErrorKind::NotFound.into());
        for address in addresses.into_iter().flatten() {
            outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIME));
        }
        let stream = outcome.map_err(failed)?;
        // Each key should leave at once. A server that has closed already may refuse this.
        let _ = stream.set_nodelay(true);
        // A Unix server answers Ctrl-C with a command of which one byte is marked urgent. Taking
        // that byte out of the stream would leave the other as text.
        let _ = socket2::SockRef::from(&stream).set_out_of_band_inline(true);

        let mut opening = Vec::new();
        let telnet = self.is_telnet.then(|| Telnet::new(terminal, far_end, &mut opening));
        let connection = Arc::new(Connection {
            name: self.text.clone(),
            stream,
            writing: Mutex::new(()),
            telnet: telnet.map(Mutex::new),
            end: OnceLock::new(),
        });
        // If this fails, reading will say why, after whatever the server sent first.
        let _ = connection.send(&opening);
        Ok(Ends {
            input: Box::new(SocketEnd(connection.clone())),
            output: Box::new(SocketEnd(connection.clone())),
            medium: Box::new(Socket(connection)),
        })
    }

    fn cannot_connect(&self, cause: &io::Error) -> Error {
        let advice = match cause.kind() {
            ErrorKind::NotFound => "the host's name is unknown; check it, and the network".into(),
            ErrorKind::ConnectionRefused => {
                "the connection was refused; check the port, and that the server is running".into()
            }
            ErrorKind::TimedOut => format!(
                "there was no answer in {} seconds; check the address, and that the machine is on",
                CONNECT_TIME.as_secs()
            ),
            kind => format!("{kind}; check the address and the network"),
        };
        Error::failure(format!("cannot connect to {}: {advice}", self.text))
    }
}

/// What the line's two threads and its owner share.
struct Connection {
    name: String,
    stream: TcpStream,
    /// Held while writing, so that an answer to the server never lands inside other bytes.
    writing: Mutex<()>,
    telnet: Option<Mutex<Telnet>>,
    /// How the far end ended the connection, for the user.
    end: OnceLock<String>,
}

impl Connection {
    fn send(&self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let _writing = lock(&self.writing);
        (&self.stream).write_all(bytes).inspect_err(|cause| self.note_end(Some(cause)))
    }

    fn note_end(&self, cause: Option<&io::Error>) {
        self.end.get_or_init(|| match cause.map(io::Error::kind) {
            None | Some(ErrorKind::BrokenPipe) => format!("{} closed the connection.", self.name),
            Some(kind) => format!("The connection to {} was lost ({kind}).", self.name),
        });
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct SocketEnd(Arc<Connection>);

impl Read for SocketEnd {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = match (&self.0.stream).read(bytes) {
                Ok(count @ 1..) => count,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                end => {
                    self.0.note_end(end.err().as_ref());
                    return Ok(0);
                }
            };
            let Some(telnet) = &self.0.telnet else { return Ok(count) };
            let mut answers = Vec::new();
            let kept = lock(telnet).decode(&mut bytes[..count], &mut answers);
            // The server's last words are worth showing even if it no longer listens.
            let _ = self.0.send(&answers);
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

impl Write for SocketEnd {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut encoded = Vec::new();
        match &self.0.telnet {
            Some(telnet) => lock(telnet).encode(bytes, &mut encoded),
            None => encoded.extend(bytes),
        }
        self.0.send(&encoded).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Dropping it hangs up.
struct Socket(Arc<Connection>);

impl Medium for Socket {
    fn has_break(&self) -> bool {
        self.0.telnet.is_some()
    }

    fn send_break(&mut self) {
        // From a thread, since a server that has stopped reading must not hold up the keyboard.
        let connection = self.0.clone();
        let _ = thread::Builder::new().spawn(move || connection.send(&BREAK));
    }

    fn why_ended(&self) -> Option<String> {
        self.0.end.get().cloned()
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.0.stream.shutdown(Shutdown::Both);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_write_them() {
        for (text, is_telnet, host, port) in [
            ("telnet://localhost", true, "localhost", 23),
            ("TELNET://localhost:2323/", true, "localhost", 2323),
            ("telnet://[::1]", true, "::1", 23),
            ("tcp://[::1]:7", false, "::1", 7),
        ] {
            let expected = SocketAddress { text: text.into(), is_telnet, host: host.into(), port };
            assert_eq!(SocketAddress::parse(text), Ok(Some(expected)));
        }
        assert_eq!(SocketAddress::parse("/dev/ttyUSB0"), Ok(None));
        for wrong in [
            "ssh://h:22",
            "tcp://h",
            "tcp://h:0",
            "tcp://h:65536",
            "tcp://:7",
            "telnet://",
            "telnet://u@h",
        ] {
            assert!(SocketAddress::parse(wrong).unwrap_err().to_string().contains("HOST:PORT"));
        }
    }

    #[test]
    fn a_host_that_never_answers_gets_a_plain_message() {
        let address = SocketAddress::parse("tcp://localhost:7").unwrap().unwrap();
        let message = address.cannot_connect(&ErrorKind::TimedOut.into()).to_string();
        assert!(
            message.contains("tcp://localhost:7: there was no answer in 10 seconds"),
            "{message}"
        );
    }
}
