//! Views laid over the device, which goes on working under them.
//!
//! Set-Up, the scrollback and the questions about a paste belong to the machine. While one shows,
//! the program stays in its wait, the clock stands still, and no key is recorded. So the program
//! cannot tell, and neither can a replay.

mod panel;
mod paste;
mod scrollback;
mod set_up;
#[cfg(test)]
mod tests;

use super::{
    Event, Machine,
    input::{Due, Wanted},
};
use crate::{
    Error, Result,
    hardware::{Key, frame::Still},
};

/// For one report of the wheel, however hard it was spun.
const MOST_ARROWS_FROM_WHEEL: usize = 100;

/// What a reserved key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ViewCommand {
    SetUp,
    PageBack,
    PageForward,
}

/// The keys that the machine keeps from the program.
#[derive(Default)]
pub(super) struct ReservedKeys {
    alone: Vec<(Key, ViewCommand)>,
    /// A guest's escape key, and what is reserved after it.
    prefix: Option<Key>,
    after_prefix: Vec<(Key, ViewCommand)>,
    /// The prefix has been pressed, and is held back until the next key shows what it is for.
    has_prefix: bool,
}

/// What becomes of a key that the user pressed.
enum Sorted {
    Command(ViewCommand),
    ForProgram(Vec<Key>),
}

impl ReservedKeys {
    pub fn page_back_key(&self) -> Option<Key> {
        let found = self.alone.iter().find(|(_, command)| *command == ViewCommand::PageBack);
        found.map(|&(key, _)| key)
    }

    fn sort(&mut self, key: Key) -> Sorted {
        let prefix = self.prefix.filter(|_| std::mem::take(&mut self.has_prefix));
        let table = if prefix.is_some() { &self.after_prefix } else { &self.alone };
        if let Some(command) = look_up(table, key) {
            return Sorted::Command(command);
        }
        self.has_prefix = prefix.is_none() && self.prefix == Some(key);
        let keys = prefix.into_iter().chain([key]).filter(|_| !self.has_prefix);
        Sorted::ForProgram(keys.collect())
    }
}

fn look_up(table: &[(Key, ViewCommand)], key: Key) -> Option<ViewCommand> {
    let key = key.typed().map_or(key, |typed| Key::char(typed.to_ascii_lowercase()));
    table.iter().find(|(reserved, _)| *reserved == key).map(|&(_, command)| command)
}

/// Who opened a view, and so where its keys come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Opener {
    User,
    Script,
}

impl Machine {
    /// Shows `view` in place of the device's frame, or with `None` the device's again. Dumps always
    /// have the device's own screen.
    pub(crate) fn set_overlay(&mut self, view: Option<Still>) {
        (self.overlay, self.unshown) = (view, true);
    }

    /// Keeps these keys from the program, in place of any before. Letters are in lower case.
    pub(crate) fn reserve_keys(&mut self, keys: &[(Key, ViewCommand)]) {
        self.keyboard.reserved.alone = keys.into();
        self.update_input_mode();
    }

    /// The same for keys that follow a guest's escape key.
    pub(crate) fn reserve_keys_after(&mut self, prefix: Key, keys: &[(Key, ViewCommand)]) {
        (self.keyboard.reserved.prefix, self.keyboard.reserved.after_prefix) =
            (Some(prefix), keys.into());
    }

    /// Carries out whatever the user did that is for the machine, and returns the program's keys.
    pub(super) fn keys_for_program(&mut self, event: Event) -> Result<Vec<Key>> {
        let keys = match event {
            Event::Key(key) => self.keyboard.preferences.interpret(key, &self.host.capabilities()),
            Event::Click(_) | Event::Button { .. } => self.clicked_keys(&event),
            Event::Paste(text) => return self.pasted_keys(&text),
            Event::Scroll { rows_back } if self.keyboard.preferences.wheel_is_arrows => {
                let arrow = if rows_back > 0 { Key::UP } else { Key::DOWN };
                let arrow = Key { shift: self.keyboard.preferences.wheel_adds_shift, ..arrow };
                vec![arrow; rows_back.unsigned_abs().min(MOST_ARROWS_FROM_WHEEL)]
            }
            Event::Scroll { rows_back } => return self.scroll_back(rows_back, Opener::User),
            Event::Woken | Event::Timeout => Vec::new(),
        };
        let mut for_program = Vec::new();
        for key in keys {
            for_program.extend(match self.sort(key) {
                Sorted::Command(command) => self.open_view(command, Opener::User)?,
                Sorted::ForProgram(keys) => keys,
            });
        }
        Ok(for_program)
    }

    fn sort(&mut self, key: Key) -> Sorted {
        match self.set_up_command(key).filter(|_| !self.keyboard.reserved.has_prefix) {
            Some(command) => Sorted::Command(command),
            None => self.keyboard.reserved.sort(key),
        }
    }

    /// Whether the last key came from a recording of version 1, under classic manners. When that was
    /// made, no scripted key opened a view, and the menu ignored O and P.
    pub(crate) fn key_is_from_old_classic_recording(&self) -> bool {
        self.manners.is_classic() && self.key_source() == super::KeySource::OldRecording
    }

    /// Carries out a script's key if it is for the machine, and returns the program's.
    pub(super) fn scripted_key_for_program(&mut self, key: Key) -> Result<Option<Key>> {
        let command =
            self.set_up_command(key).or_else(|| look_up(&self.keyboard.reserved.alone, key));
        match command.filter(|_| !self.key_is_from_old_classic_recording()) {
            Some(command) => Ok(self.open_view(command, Opener::Script)?.pop()),
            None => Ok(Some(key)),
        }
    }

    /// Returns the key that closed the view, if that is for the program.
    fn open_view(&mut self, command: ViewCommand, opener: Opener) -> Result<Vec<Key>> {
        let page = self.page();
        match command {
            ViewCommand::SetUp => self.set_up(opener),
            ViewCommand::PageBack => self.scroll_back(page, opener),
            ViewCommand::PageForward => Ok(Vec::new()),
        }
    }

    /// Runs a view, then puts back the program's own overlay and what it had to click.
    fn with_view<T>(&mut self, view: impl FnOnce(&mut Self, &Still) -> Result<T>) -> Result<T> {
        let overlay = self.overlay.take();
        let under = overlay.clone().unwrap_or_else(|| self.device.frame().to_still());
        self.keyboard.offer.is_for_view = true;
        let outcome = self.offering(Vec::new(), |machine| view(machine, &under));
        self.keyboard.offer.is_for_view = false;
        self.set_overlay(overlay);
        if let Some(words) = self.words_for_picture(&under) {
            self.host.describe_picture(&words);
        }
        outcome.and_then(|outcome| self.show().map(|()| outcome))
    }

    /// Shows the view and waits for what the user or the script does next.
    fn view_event(&mut self, opener: Opener) -> Result<Event> {
        self.show()?;
        loop {
            let wanted = Wanted::Next { untimed_at: self.clock.elapsed() };
            match (opener == Opener::Script).then(|| self.next_due(wanted)).flatten() {
                Some(Due::Key(key, _)) => {
                    self.take_step();
                    return Ok(Event::Key(key));
                }
                Some(other) => drop(self.take(other)?),
                None if !self.host.capabilities().keys_have_ended => match self.host_event(None)? {
                    Event::Woken | Event::Timeout => {}
                    event => return Ok(event),
                },
                // Keys typed before the view opened may still be waiting for the program.
                None if !self.keyboard.queue.is_empty() => return Ok(Event::Key(Key::ESC)),
                None => return Err(self.stop(Error::hang_up())),
            }
        }
    }
}
