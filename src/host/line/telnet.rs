//! The client's side of the Telnet protocol (RFC 854), with no I/O.
//!
//! It negotiates binary transmission (RFC 856), the server's echo (857), suppressing go-ahead (858),
//! the terminal's type (1091) and its size (1073), and refuses every other option. It answers only a
//! request that changes something, so no negotiation can loop.

use crate::hardware::Description;

/// "Interpret as command". Twice over, it is the byte FFh itself.
const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const SUBNEGOTIATION: u8 = 250;
const SUBNEGOTIATION_END: u8 = 240;
pub(super) const BREAK: [u8; 2] = [IAC, 243];

const BINARY: u8 = 0;
const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;
const TERMINAL_TYPE: u8 = 24;
const WINDOW_SIZE: u8 = 31;
const TYPE_IS: u8 = 0;
const SEND_TYPE: u8 = 1;

/// The options that we use, and those that we want the server to use.
const OURS: [u8; 4] = [BINARY, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE];
const THEIRS: [u8; 3] = [BINARY, ECHO, SUPPRESS_GO_AHEAD];

/// What is kept of a subnegotiation. The only one that we act on has two bytes.
const LONGEST_SUBNEGOTIATION: usize = 8;

/// What a server is told of the terminal.
#[derive(Clone, Debug)]
pub(crate) struct TerminalIdentity {
    /// Its terminfo name.
    pub name: String,
    pub rows: u16,
    pub columns: u16,
}

impl TerminalIdentity {
    pub fn new(name: String, description: &Description) -> Self {
        Self { name, rows: description.rows() as u16, columns: description.columns() as u16 }
    }
}

/// What is at the far end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FarEnd {
    Computer,
    /// Its Enter may arrive as CR LF, which is one key.
    Terminal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OptionState {
    Off,
    Requested,
    On,
}

/// The options of one direction.
struct OptionSet {
    states: [OptionState; 256],
    wanted: &'static [u8],
    /// The commands with which we agree and refuse.
    yes: u8,
    no: u8,
}

impl OptionSet {
    fn request(wanted: &'static [u8], yes: u8, no: u8, to_server: &mut Vec<u8>) -> Self {
        let mut states = [OptionState::Off; 256];
        for &option in wanted {
            states[usize::from(option)] = OptionState::Requested;
            to_server.extend([IAC, yes, option]);
        }
        Self { states, wanted, yes, no }
    }

    fn is_on(&self, option: u8) -> bool {
        self.states[usize::from(option)] == OptionState::On
    }

    /// The server asks for an option on or off, or answers our request.
    fn settle(&mut self, option: u8, on: bool, to_server: &mut Vec<u8>) {
        let agreed = on && self.wanted.contains(&option);
        let state = if agreed { OptionState::On } else { OptionState::Off };
        let before = std::mem::replace(&mut self.states[usize::from(option)], state);
        if before == if on { OptionState::Off } else { OptionState::On } {
            to_server.extend([IAC, if agreed { self.yes } else { self.no }, option]);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Parsing {
    Data,
    Command,
    /// An option's number is due, after this verb.
    Option(u8),
    Subnegotiation,
    CommandInSubnegotiation,
}

pub(crate) struct Telnet {
    terminal: TerminalIdentity,
    far_end: FarEnd,
    ours: OptionSet,
    theirs: OptionSet,
    parsing: Parsing,
    follows_return: bool,
    subnegotiation: Vec<u8>,
}

impl Telnet {
    /// Appends our opening requests to `to_server`.
    pub fn new(terminal: TerminalIdentity, far_end: FarEnd, to_server: &mut Vec<u8>) -> Self {
        Self {
            terminal,
            far_end,
            ours: OptionSet::request(&OURS, WILL, WONT, to_server),
            theirs: OptionSet::request(&THEIRS, DO, DONT, to_server),
            parsing: Parsing::Data,
            follows_return: false,
            subnegotiation: Vec::new(),
        }
    }

    /// Takes the commands out of `bytes`, and gives how many bytes of data are left at its start.
    /// A command may be split across calls.
    pub fn decode(&mut self, bytes: &mut [u8], to_server: &mut Vec<u8>) -> usize {
        let mut kept = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            if self.parse(byte, to_server) && !self.completes_return(byte) {
                bytes[kept] = byte;
                kept += 1;
            }
        }
        kept
    }

    /// True if the byte is data.
    fn parse(&mut self, byte: u8, to_server: &mut Vec<u8>) -> bool {
        use Parsing::*;
        self.parsing = match (self.parsing, byte) {
            (Data, IAC) => Command,
            (Data, _) | (Command, IAC) => {
                self.parsing = Data;
                return true;
            }
            (Subnegotiation, IAC) => CommandInSubnegotiation,
            (Subnegotiation, _) | (CommandInSubnegotiation, IAC) => {
                if self.subnegotiation.len() < LONGEST_SUBNEGOTIATION {
                    self.subnegotiation.push(byte);
                }
                Subnegotiation
            }
            (CommandInSubnegotiation, SUBNEGOTIATION_END) => {
                if self.subnegotiation == [TERMINAL_TYPE, SEND_TYPE]
                    && self.ours.is_on(TERMINAL_TYPE)
                {
                    let name = self.terminal.name.as_bytes();
                    subnegotiate(&[&[TERMINAL_TYPE, TYPE_IS], name].concat(), to_server);
                }
                Data
            }
            // Any other command also ends a subnegotiation that the server left open.
            (Command | CommandInSubnegotiation, WILL..=DONT) => Option(byte),
            (Command | CommandInSubnegotiation, SUBNEGOTIATION) => {
                self.subnegotiation.clear();
                Subnegotiation
            }
            (Command | CommandInSubnegotiation, _) => Data,
            (Option(verb), _) => {
                self.negotiate(verb, byte, to_server);
                Data
            }
        };
        false
    }

    /// Outside binary mode a CR is followed by NUL, or else by LF.
    fn completes_return(&mut self, byte: u8) -> bool {
        let follows_return = std::mem::replace(&mut self.follows_return, byte == b'\r');
        let is_filler = byte == 0 || byte == b'\n' && self.far_end == FarEnd::Terminal;
        follows_return && is_filler && !self.theirs.is_on(BINARY)
    }

    fn negotiate(&mut self, verb: u8, option: u8, to_server: &mut Vec<u8>) {
        let options = if matches!(verb, DO | DONT) { &mut self.ours } else { &mut self.theirs };
        options.settle(option, matches!(verb, DO | WILL), to_server);
        if (verb, option) == (DO, WINDOW_SIZE) {
            let size = [self.terminal.columns, self.terminal.rows].map(u16::to_be_bytes);
            subnegotiate(&[&[WINDOW_SIZE], size.as_flattened()].concat(), to_server);
        }
    }

    /// Appends data as it must go to the server.
    pub fn encode(&self, bytes: &[u8], to_server: &mut Vec<u8>) {
        for (index, &byte) in bytes.iter().enumerate() {
            push_escaped(byte, to_server);
            if byte == b'\r' && bytes.get(index + 1) != Some(&b'\n') && !self.ours.is_on(BINARY) {
                to_server.push(0);
            }
        }
    }
}

fn subnegotiate(bytes: &[u8], to_server: &mut Vec<u8>) {
    to_server.extend([IAC, SUBNEGOTIATION]);
    bytes.iter().for_each(|&byte| push_escaped(byte, to_server));
    to_server.extend([IAC, SUBNEGOTIATION_END]);
}

fn push_escaped(byte: u8, to_server: &mut Vec<u8>) {
    to_server.extend(std::iter::repeat_n(byte, if byte == IAC { 2 } else { 1 }));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(far_end: FarEnd) -> Telnet {
        let terminal = TerminalIdentity { name: "wy50".into(), rows: 24, columns: 255 };
        Telnet::new(terminal, far_end, &mut Vec::new())
    }

    /// The data and the answers.
    fn feed(client: &mut Telnet, bytes: &[u8], piece: usize) -> (Vec<u8>, Vec<u8>) {
        let (mut data, mut answers) = (Vec::new(), Vec::new());
        for piece in bytes.to_vec().chunks_mut(piece) {
            let kept = client.decode(piece, &mut answers);
            data.extend(&piece[..kept]);
        }
        (data, answers)
    }

    #[test]
    fn answers_only_what_changes_something() {
        let mut client = client(FarEnd::Computer);
        for (from_server, answer) in [
            // Agreement with our request, the same again, then off, off again, and on.
            (&b"\xff\xfb\x01"[..], &b""[..]),
            (b"\xff\xfb\x01", b""),
            (b"\xff\xfc\x01", b"\xff\xfe\x01"),
            (b"\xff\xfc\x01", b""),
            (b"\xff\xfb\x01", b"\xff\xfd\x01"),
            // We never echo, and have no line mode.
            (b"\xff\xfd\x01", b"\xff\xfc\x01"),
            (b"\xff\xfb\x22", b"\xff\xfe\x22"),
            (b"\xff\xfe\x22", b""),
            (b"\xff\xfd\x1f", b"\xff\xfa\x1f\0\xff\xff\0\x18\xff\xf0"),
            (b"\xff\xfa\x18\x01\xff\xf0", b""),
            (b"\xff\xfd\x18\xff\xfa\x18\x01\xff\xf0", b"\xff\xfa\x18\0wy50\xff\xf0"),
        ] {
            assert_eq!(
                feed(&mut client, from_server, 64),
                (vec![], answer.into()),
                "{from_server:?}"
            );
        }
    }

    #[test]
    fn a_return_is_padded_only_outside_binary_mode() {
        let mut computer = client(FarEnd::Computer);
        let encoded = |client: &Telnet| {
            let mut sent = Vec::new();
            client.encode(b"\r\n\xff\r", &mut sent);
            sent
        };
        assert_eq!(feed(&mut computer, b"\r\0\r\n\xff\xff\0", 1).0, b"\r\r\n\xff\0");
        assert_eq!(encoded(&computer), b"\r\n\xff\xff\r\0");
        assert_eq!(feed(&mut computer, b"\xff\xfb\0\xff\xfd\0\r\0", 1).0, b"\r\0");
        assert_eq!(encoded(&computer), b"\r\n\xff\xff\r");
        assert_eq!(feed(&mut client(FarEnd::Terminal), b"\r\n\r\0\n", 1).0, b"\r\r\n");
    }
}
