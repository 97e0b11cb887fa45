//! The keys of a block-mode terminal that a modern keyboard lacks: SEND, editing and modes.

use crate::{
    Machine,
    hardware::{
        Device, Key, Terminal,
        indicators::{Indicators, KeyRoute},
        terminal::{Action, DescribedTerminal},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TerminalKey {
    /// It acts in the terminal, in every mode.
    Local(Action),
    /// It has the action's code, which goes where the terminal's mode sends it.
    Editing(Action),
    /// It switches a mode: the actions for on and for off.
    Switch(Action, Action),
}

/// Each key, with the key that stands for it after the escape key, and its line in the list.
const KEYS: [(Key, TerminalKey, &str); 16] = {
    use {Action::*, TerminalKey::*};
    [
        (Key::ENTER, Local(SendPage), "SEND the page"),
        (Key::char('l'), Local(SendLine), "SEND the line"),
        (Key::char('m'), Local(SendMessage), "SEND the message"),
        (Key::char('('), Local(MessageStart), "mark a message's start"),
        (Key::char(')'), Local(MessageEnd), "mark a message's end"),
        (Key::char('i'), Editing(InsertLine), "LINE INSERT"),
        (Key::DELETE, Editing(DeleteLine), "LINE DELETE"),
        (Key::char('e'), Editing(ClearEol), "LINE ERASE"),
        (Key::char('p'), Editing(ClearEos), "PAGE ERASE"),
        (Key::char('c'), Editing(ClearUnprotected), "CLEAR"),
        (Key::INSERT, Switch(InsertModeOn, InsertModeOff), "insert mode on or off"),
        (Key::char('n'), Local(NextPage), "show the next page"),
        (Key::char('k'), Switch(BlockModeOn, BlockModeOff), "block mode on or off"),
        (Key::char('h'), Switch(HalfDuplex, FullDuplex), "half or full duplex"),
        (Key::char('v'), Switch(MonitorOn, MonitorOff), "monitor mode on or off"),
        (Key::char('r'), Local(Reset), "reset the terminal"),
    ]
};

/// The machine's terminal, if it is one that codes describe.
pub(super) fn described(machine: &mut Machine) -> Option<&mut DescribedTerminal> {
    machine.device_as::<Terminal>()?.as_described()
}

/// The keys that the machine's terminal has: none, unless it has block mode.
pub(super) fn offered(machine: &mut Machine) -> Vec<(Key, TerminalKey, &'static str)> {
    let Some(terminal) = described(machine).filter(|it| it.can(Action::BlockModeOn)) else {
        return Vec::new();
    };
    let is_there = |&(_, key, _): &(Key, TerminalKey, &str)| match key {
        // These had a key or a switch even where they had no code.
        TerminalKey::Local(Action::Reset) | TerminalKey::Switch(Action::HalfDuplex, _) => true,
        TerminalKey::Local(action) | TerminalKey::Editing(action) => terminal.can(action),
        TerminalKey::Switch(on, _) => terminal.can(on),
    };
    KEYS.into_iter().filter(is_there).collect()
}

impl TerminalKey {
    /// Gives the bytes that go to the line.
    pub fn press(self, machine: &mut Machine) -> Vec<u8> {
        let mut sent = Vec::new();
        let Some(terminal) = described(machine) else { return sent };
        match self {
            Self::Local(action) => terminal.press_local_key(action, &mut sent),
            Self::Editing(action) => terminal.press_editing_key(action, &mut sent),
            Self::Switch(on, off) => {
                let is_on = is_on(on, terminal.frame().indicators);
                terminal.press_local_key(if is_on { off } else { on }, &mut sent);
            }
        }
        sent
    }
}

fn is_on(mode: Action, indicators: Indicators) -> bool {
    match mode {
        Action::BlockModeOn => indicators.route == KeyRoute::Block,
        Action::HalfDuplex => indicators.route == KeyRoute::HalfDuplex,
        Action::MonitorOn => indicators.monitoring,
        _ => indicators.inserting,
    }
}
