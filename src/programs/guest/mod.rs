//! The virtual terminal with a guest on its line: a program, or another computer.

mod keys;
mod line_ends;
mod shell_filter;
mod terminal_keys;

pub(crate) use keys::{Arrows, GuestKeyboard, Pressed};
pub(crate) use {line_ends::LineEnd, shell_filter::ShellFilter};

use crate::{
    Machine, Result,
    error::remedy,
    hardware::{Key, KeyCode},
    machine::Line,
};

/// The terminal that a guest has unless another is chosen.
pub(crate) const TERMINAL: &str = "tvi925";
/// The key that starts a command to glasstty itself.
pub(crate) const USUAL_ESCAPE: Key = Key::char(']').with_ctrl();

/// Who ended a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Departure {
    Guest,
    User,
}

/// The terminal's side of a line.
pub(crate) struct Conversation {
    keyboard: GuestKeyboard,
    /// Keys also go to the terminal's own screen, as in half duplex.
    pub echoes: bool,
    /// What ends the guest's lines.
    pub new_line: LineEnd,
    /// What Enter sends in place of CR.
    pub enter: LineEnd,
    pub filter: Option<ShellFilter>,
    has_heard: bool,
}

impl Conversation {
    pub fn new(keyboard: GuestKeyboard) -> Self {
        Self {
            keyboard,
            echoes: false,
            new_line: LineEnd::CrLf,
            enter: LineEnd::Cr,
            filter: None,
            has_heard: false,
        }
    }

    /// Whether the guest has sent anything.
    pub fn has_heard(&self) -> bool {
        self.has_heard
    }

    /// Shows the guest's output and sends it keys, until one side leaves.
    pub fn run(&mut self, machine: &mut Machine, line: &mut dyn Line) -> Result<Departure> {
        self.keyboard.claim_keys(machine);
        let departure = self.converse(machine, line);
        if terminal_keys::described(machine).is_some_and(|it| it.has_refused_to_send()) {
            machine.farewell(format!(
                "The guest asked the terminal to type back what its screen showed, and was refused.{}",
                remedy!("\nIf it is a program that reads the screen, add --allow-send.")
            ));
        }
        departure
    }

    fn converse(&mut self, machine: &mut Machine, line: &mut dyn Line) -> Result<Departure> {
        let mut received = Vec::new();
        loop {
            let Some(key) = machine.key_or_line(line)? else {
                if !line.receive(&mut received) {
                    machine.set_overlay(None);
                    return Ok(Departure::Guest);
                }
                self.has_heard |= !received.is_empty();
                self.new_line.complete(&mut received);
                if let Some(filter) = &mut self.filter {
                    filter.filter(&mut received);
                }
                machine.write(&received)?;
                let mut replies = Vec::new();
                machine.device().take_replies(&mut replies);
                line.send(&replies);
                continue;
            };
            match self.keyboard.press(machine, key) {
                Pressed::Bytes(mut bytes) => {
                    if key.code == KeyCode::Enter && bytes == b"\r" {
                        bytes = self.enter.bytes().into();
                    }
                    line.send(&bytes);
                    if self.echoes {
                        self.new_line.complete(&mut bytes);
                        machine.write(&bytes)?;
                    }
                }
                Pressed::Break => line.send_break(),
                Pressed::SwitchSpeed => {}
                Pressed::Leave => return Ok(Departure::User),
            }
        }
    }
}
