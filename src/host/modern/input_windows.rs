//! Reads the Windows console's keyboard, which sends events and not bytes.

use super::Seen;
use crate::{
    Error, Result,
    hardware::{Key, KeyCode, Position},
    host::{
        inline::Abilities,
        wait::{Source, Waiter, Wakeup},
    },
    machine::{Click, Event},
};
use crossterm::event::{self, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use std::{
    fs::File,
    os::windows::io::AsHandle,
    time::{Duration, Instant},
};

pub(super) struct Input {
    pub waiter: Waiter,
    console: File,
}

/// The console's keyboard is there whatever standard input carries.
pub(crate) fn has_keyboard() -> bool {
    open_console().is_ok()
}

fn open_console() -> std::io::Result<File> {
    File::options().read(true).write(true).open("CONIN$")
}

impl Input {
    pub fn open() -> Result<Self> {
        if !crossterm::ansi_support::supports_ansi() {
            return Err(Error::failure(
                "this console takes no escape sequences; use Windows Terminal, or --window",
            ));
        }
        let console = open_console().map_err(|_| {
            Error::failure("there is no console to read keys from; try --window or --headless")
        })?;
        Ok(Self { waiter: Waiter::new()?, console })
    }

    pub fn next(&mut self, deadline: Option<Instant>) -> Result<Seen> {
        loop {
            if !event::poll(Duration::ZERO).map_err(|_| Error::hang_up())? {
                let limit =
                    deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
                match self.waiter.wait(Some(Source::Console(self.console.as_handle())), limit)? {
                    Wakeup::Waker => return Ok(Seen::Event(Event::Woken)),
                    Wakeup::Timeout => return Ok(Seen::Event(Event::Timeout)),
                    Wakeup::Input | Wakeup::Signal => continue,
                }
            }
            match event::read().map_err(|_| Error::hang_up())? {
                event::Event::Resize(..) => return Ok(Seen::Disturbance),
                event::Event::Key(press) if press.kind != KeyEventKind::Release => {
                    if let Some(key) = translate(press) {
                        return Ok(Seen::Event(Event::Key(key)));
                    }
                }
                event::Event::Mouse(mouse)
                    if mouse.kind == MouseEventKind::Down(MouseButton::Left) =>
                {
                    let at = Position::new(mouse.row.into(), mouse.column.into());
                    return Ok(Seen::Event(Event::Click(Click::Cell(at))));
                }
                _ => {}
            }
        }
    }

    /// Answers do not come through the event queue, so only `--graphics` turns pixels on.
    pub fn probe(&mut self, _question: &[u8]) -> Result<Abilities> {
        Ok(Abilities::default())
    }

    /// The console's mouse is a mode of its input, and not a code.
    pub fn report_mouse(&mut self, wanted: bool) {
        let _ = if wanted {
            crossterm::execute!(std::io::stdout(), event::EnableMouseCapture)
        } else {
            crossterm::execute!(std::io::stdout(), event::DisableMouseCapture)
        };
    }

    pub fn catch_up(&mut self) -> Result<bool> {
        Ok(crossterm::cursor::position().is_ok())
    }
}

fn translate(press: KeyEvent) -> Option<Key> {
    use event::KeyCode as Theirs;
    let [ctrl, alt, shift] = [KeyModifiers::CONTROL, KeyModifiers::ALT, KeyModifiers::SHIFT]
        .map(|held| press.modifiers.contains(held));
    let code = match press.code {
        // AltGr arrives as Ctrl and Alt together.
        Theirs::Char(character) if ctrl == alt => return Some(Key::from_ascii(character)),
        Theirs::Char(character) if ctrl => return Some(Key::char(character).with_ctrl()),
        Theirs::Char(character) => return Some(Key::char(character).with_alt()),
        Theirs::Enter => KeyCode::Enter,
        Theirs::Esc => KeyCode::Esc,
        Theirs::Tab | Theirs::BackTab => KeyCode::Tab,
        Theirs::Backspace => KeyCode::Backspace,
        Theirs::Up => KeyCode::Up,
        Theirs::Down => KeyCode::Down,
        Theirs::Left => KeyCode::Left,
        Theirs::Right => KeyCode::Right,
        Theirs::Home => KeyCode::Home,
        Theirs::End => KeyCode::End,
        Theirs::PageUp => KeyCode::PageUp,
        Theirs::PageDown => KeyCode::PageDown,
        Theirs::Insert => KeyCode::Insert,
        Theirs::Delete => KeyCode::Delete,
        Theirs::F(number) => KeyCode::Function(number),
        _ => return None,
    };
    Some(Key { ctrl, alt, shift, ..Key::new(code) })
}
