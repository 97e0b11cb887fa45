//! A guest's keyboard: the bytes that keys send it, and the commands behind the escape key.

use super::terminal_keys::{self, TerminalKey};
use crate::{
    Machine,
    hardware::{CursorShape, Device, Key, KeyCode, Pen, Position, Style, Terminal},
    machine::ViewCommand,
};
use std::{any::Any, str::FromStr};

/// These terminals had a key for it, beside the two that Backspace and Delete stand for.
const RUBOUT: u8 = 0x7f;

const SCROLLING_KEYS: [(Key, ViewCommand); 2] = [
    (Key { shift: true, ..Key::PAGE_UP }, ViewCommand::PageBack),
    (Key { shift: true, ..Key::PAGE_DOWN }, ViewCommand::PageForward),
];

/// What the escape key and one more key do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum EscapeCommand {
    Leave,
    Break,
    Rubout,
    SwitchSpeed,
    SendEscape,
    ListKeys,
    Terminal(TerminalKey),
    /// The machine takes these keys before they get here, unless a script typed them.
    View(ViewCommand),
}

/// What the arrows and the keys around them send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Arrows {
    /// What the virtual terminal's own do.
    #[default]
    Terminal,
    /// WordStar's control keys, which most CP/M editors took over.
    WordStar,
}

impl FromStr for Arrows {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "terminal" => Ok(Self::Terminal),
            "wordstar" => Ok(Self::WordStar),
            _ => Err("give terminal or wordstar"),
        }
    }
}

/// What a key asks of the guest's line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pressed {
    /// There may be none.
    Bytes(Vec<u8>),
    Break,
    SwitchSpeed,
    Leave,
}

pub(crate) struct GuestKeyboard {
    escape: Key,
    arrows: Arrows,
    can_break: bool,
    can_switch_speed: bool,
    /// Whether the guest can make the terminal send its screen at any time.
    allows_send: bool,
    state: EscapeState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum EscapeState {
    Idle,
    Escaped,
    ListingKeys,
}

impl GuestKeyboard {
    pub fn new(escape: Key) -> Self {
        Self {
            escape,
            arrows: Arrows::Terminal,
            can_break: false,
            can_switch_speed: false,
            allows_send: false,
            state: EscapeState::Idle,
        }
    }

    pub fn with_arrows(self, arrows: Arrows) -> Self {
        Self { arrows, ..self }
    }

    /// Whether the guest's line has a break signal.
    pub fn with_break(self, can_break: bool) -> Self {
        Self { can_break, ..self }
    }

    /// For a guest whose processor is emulated.
    pub fn with_speed_switch(self) -> Self {
        Self { can_switch_speed: true, ..self }
    }

    pub fn with_send_allowed(self, allows_send: bool) -> Self {
        Self { allows_send, ..self }
    }

    /// Keeps the guest from asking a terminal for its screen unprompted, unless that is allowed.
    pub fn guard_sending(&self, device: &mut dyn Device) {
        let terminal = (device as &mut dyn Any).downcast_mut().and_then(Terminal::as_described);
        if let Some(terminal) = terminal {
            terminal.guard_sending(!self.allows_send);
        }
    }

    /// Has the machine hand over every key, Ctrl-C and Ctrl-Z too.
    pub fn claim_keys(&self, machine: &mut Machine) {
        self.guard_sending(machine.device());
        machine.keep_scrollback();
        machine.reserve_keys(&SCROLLING_KEYS);
        let page_keys =
            [(Key::PAGE_UP, ViewCommand::PageBack), (Key::PAGE_DOWN, ViewCommand::PageForward)];
        machine.reserve_keys_after(self.escape, &Vec::from_iter(self.view_keys().chain(page_keys)));
        machine.prefer_keys(|keys| keys.is_guest = true);
        // A typist needs erasing more than stepping left.
        machine.prefer_keys(|keys| keys.prefers_backspace = true);
    }

    pub fn escape(&self) -> Key {
        self.escape
    }

    /// Whether the next key is not for the guest.
    pub fn awaits_command(&self) -> bool {
        self.state != EscapeState::Idle
    }

    /// Each command with its key and its line in the list. A new one needs a row here, and an arm
    /// in [`press`](Self::press).
    fn commands(&self) -> impl Iterator<Item = (Key, EscapeCommand, &'static str)> {
        let commands = [
            (Key::char('q'), EscapeCommand::Leave, "hang up and leave"),
            (Key::char('s'), EscapeCommand::View(ViewCommand::SetUp), "Set-Up"),
            (
                Key::char('u'),
                EscapeCommand::View(ViewCommand::PageBack),
                "scroll up, to earlier rows",
            ),
            (Key::char('d'), EscapeCommand::View(ViewCommand::PageForward), "scroll down again"),
            (Key::char('b'), EscapeCommand::Break, "send a break"),
            (Key::char('f'), EscapeCommand::SwitchSpeed, "full speed, or back again"),
            (Key::BACKSPACE, EscapeCommand::Rubout, "send DEL, the RUBOUT key"),
            (self.escape, EscapeCommand::SendEscape, "send that key itself"),
            (Key::char('?'), EscapeCommand::ListKeys, "list these keys"),
        ];
        commands.into_iter().filter(|&(_, command, _)| match command {
            EscapeCommand::Break => self.can_break,
            EscapeCommand::SwitchSpeed => self.can_switch_speed,
            _ => true,
        })
    }

    fn view_keys(&self) -> impl Iterator<Item = (Key, ViewCommand)> {
        self.commands().filter_map(|(key, command, _)| match command {
            EscapeCommand::View(view) => Some((key, view)),
            _ => None,
        })
    }

    pub fn press(&mut self, machine: &mut Machine, key: Key) -> Pressed {
        let state = std::mem::replace(&mut self.state, EscapeState::Idle);
        if state == EscapeState::ListingKeys {
            machine.set_overlay(None);
            machine.reserve_keys(&SCROLLING_KEYS);
        }
        let lower_case = key.typed().map_or(key, |typed| Key::char(typed.to_ascii_lowercase()));
        let lower_case = Key { keypad: false, ..lower_case };
        let offered =
            if state == EscapeState::Idle { Vec::new() } else { terminal_keys::offered(machine) };
        let offered =
            offered.into_iter().map(|(key, it, does)| (key, EscapeCommand::Terminal(it), does));
        let command = self.commands().chain(offered).find(|(wanted, ..)| *wanted == lower_case);
        let keys: &[Key] = match (state, command.map(|(_, command, _)| command)) {
            // After the list, the escape key starts a command afresh, as the list itself says.
            (EscapeState::Idle | EscapeState::ListingKeys, Some(EscapeCommand::SendEscape)) => {
                self.state = EscapeState::Escaped;
                &[]
            }
            (EscapeState::Idle, _) | (_, Some(EscapeCommand::SendEscape)) => &[key],
            (EscapeState::Escaped, None | Some(EscapeCommand::View(_))) => &[self.escape, key],
            (EscapeState::ListingKeys, None | Some(EscapeCommand::View(_))) => &[],
            (_, Some(EscapeCommand::Leave)) => return Pressed::Leave,
            (_, Some(EscapeCommand::Break)) => return Pressed::Break,
            (_, Some(EscapeCommand::SwitchSpeed)) => return Pressed::SwitchSpeed,
            (_, Some(EscapeCommand::Rubout)) => return Pressed::Bytes(vec![RUBOUT]),
            (_, Some(EscapeCommand::Terminal(key))) => return Pressed::Bytes(key.press(machine)),
            (_, Some(EscapeCommand::ListKeys)) => {
                self.state = EscapeState::ListingKeys;
                machine.reserve_keys(&Vec::from_iter(self.view_keys()));
                self.list_keys(machine);
                &[]
            }
        };
        let mut bytes = Vec::new();
        for &key in keys {
            match wordstar_letters(key).filter(|_| self.arrows == Arrows::WordStar) {
                Some(letters) => bytes.extend(letters.bytes().map(|letter| letter & 0x1f)),
                None => match terminal_keys::described(machine) {
                    Some(terminal) => terminal.press(key, &mut bytes),
                    None => machine.device().key_bytes(key, &mut bytes),
                },
            }
        }
        Pressed::Bytes(bytes)
    }

    /// Lays the list over the top of the screen. The guest goes on under it.
    fn list_keys(&self, machine: &mut Machine) {
        const WIDTH: usize = 40;
        let name = |key: Key| key.to_string().replace(['<', '>'], "");
        let entry = |key, does| format!(" {:10} {does}", name(key));
        let mut own = vec![format!("{}, then:", name(self.escape))];
        own.extend(self.commands().map(|(key, _, does)| entry(key, does)));
        own.push("Any other key closes this list.".into());
        let mut columns = vec![own];
        let offered = terminal_keys::offered(machine);
        if !offered.is_empty() {
            let entries = offered.into_iter().map(|(key, _, does)| entry(key, does));
            columns.push(["The terminal's keys:".into()].into_iter().chain(entries).collect());
        }

        let mut view = machine.frame().to_still();
        view.graphics = None;
        let left = view.screen.columns().saturating_sub(WIDTH * columns.len()) / 2;
        for (column, lines) in (left..).step_by(WIDTH).zip(&columns) {
            for (row, line) in lines.iter().enumerate() {
                let (at, pen) = (Position::new(row, column), Pen::PLAIN.styled(Style::REVERSE));
                view.screen.put(at, &format!(" {line:0$}", WIDTH - 1), pen);
            }
        }
        // Hosts pan to the cursor, seen or not.
        view.screen.set_cursor(Position::new(0, left));
        view.screen.cursor_shape = CursorShape::Hidden;
        machine.set_overlay(Some(view));
    }
}

/// The letters to send with Ctrl for a key.
fn wordstar_letters(key: Key) -> Option<&'static str> {
    Some(match (key.code, key.ctrl) {
        (KeyCode::Up, _) => "E",
        (KeyCode::Down, _) => "X",
        (KeyCode::Left, false) => "S",
        (KeyCode::Right, false) => "D",
        (KeyCode::Left, true) => "A",
        (KeyCode::Right, true) => "F",
        (KeyCode::PageUp, _) => "R",
        (KeyCode::PageDown, _) => "C",
        (KeyCode::Home, false) => "QS",
        (KeyCode::End, false) => "QD",
        (KeyCode::Home, true) => "QR",
        (KeyCode::End, true) => "QC",
        (KeyCode::Insert, _) => "V",
        (KeyCode::Delete, _) => "G",
        _ => return None,
    })
}
