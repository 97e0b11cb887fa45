//! Plain lines in and out, with no escape codes: for pipes, scrollback and screen readers.

use super::{
    signals, stream,
    wait::{Waiter, Wakeup},
};
use crate::{
    Error, LocalTime, Result,
    hardware::{Frame, Key, cp437},
    machine::{Capabilities, Event, Host, InputMode},
    text,
};
use std::{collections::VecDeque, io, time::Duration};

/// Input is decoded once this many bytes wait, even in mid-line.
const MOST_UNDECODED: usize = 1 << 20;

pub(crate) struct Plain {
    waiter: Waiter,
    unsent: String,
    undecoded: Vec<u8>,
    keys: VecDeque<Key>,
    ended: bool,
    /// A guest gets control keys too.
    is_for_guest: bool,
}

impl Plain {
    pub fn new() -> Result<Self> {
        let (unsent, undecoded, keys) = Default::default();
        Ok(Self {
            waiter: Waiter::new()?,
            unsent,
            undecoded,
            keys,
            ended: false,
            is_for_guest: false,
        })
    }

    fn send(&mut self) -> Result<()> {
        match stream::send(std::mem::take(&mut self.unsent).as_bytes()) {
            // A reader that has had enough, such as `head`, ends the run as the end of input does.
            Err(error) if error.is_hang_up() && !signals::told_to_end() => {
                Err(Error::end_of_input())
            }
            sent => sent,
        }
    }

    fn read(&mut self) -> Result<()> {
        let mut bytes = [0; 8192];
        #[cfg(unix)]
        let count = {
            use std::os::fd::AsFd;
            while self.waiter.wait(Some(io::stdin().as_fd()), None)? != Wakeup::Input {}
            rustix::io::read(io::stdin(), &mut bytes)
        };
        #[cfg(windows)]
        let count = {
            // A read cannot be interrupted, so a thread makes it.
            let (sender, receiver) = std::sync::mpsc::channel();
            let waker = self.waiter.waker();
            std::thread::spawn(move || {
                let _ = sender.send((io::Read::read(&mut io::stdin(), &mut bytes), bytes));
                waker.wake();
            });
            while self.waiter.wait(None, None)? != Wakeup::Waker {}
            let count;
            (count, bytes) = receiver.recv().map_err(|_| Error::hang_up())?;
            count
        };
        // A terminal that has hung up fails to read; a pipe or a file just ends.
        let count = count.map_err(|_| Error::hang_up())?;
        self.ended = count == 0;
        self.undecoded.extend(&bytes[..count]);
        self.keys.extend(take_lines(&mut self.undecoded, self.ended, self.is_for_guest));
        Ok(())
    }
}

impl Drop for Plain {
    fn drop(&mut self) {
        stream::release();
    }
}

impl Host for Plain {
    fn capabilities(&self) -> Capabilities {
        // Its bell is silence.
        Capabilities { plain: true, bell: true, ..Capabilities::default() }
    }

    fn time(&self) -> Duration {
        self.waiter.time()
    }

    fn local_time(&self) -> Option<LocalTime> {
        Some(super::clock::local_time())
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        self.send()
    }

    fn wait(&mut self, _: &Frame, limit: Option<Duration>) -> Result<Event> {
        if limit.is_some() {
            while self.waiter.wait(None, limit)? != Wakeup::Timeout {}
            return Ok(Event::Timeout);
        }
        loop {
            match self.keys.pop_front() {
                _ if signals::told_to_end() => return Err(Error::hang_up()),
                Some(key) => return Ok(Event::Key(key)),
                None if self.ended => return Err(Error::end_of_input()),
                None => self.read()?,
            }
        }
    }

    fn set_input_mode(&mut self, mode: InputMode) {
        self.is_for_guest = mode.guest;
    }

    fn transcribe(&mut self, bytes: &[u8]) -> Result<()> {
        self.unsent.extend(bytes.iter().filter_map(|&byte| match byte {
            b'\n' => Some('\n'),
            ..0x20 | 0x7f => None,
            _ => Some(cp437::to_char(byte)),
        }));
        Ok(())
    }
}

/// Removes the whole lines from `input`, and gives their keys.
fn take_lines(input: &mut Vec<u8>, has_ended: bool, is_for_guest: bool) -> Vec<Key> {
    let length = match input[..] {
        _ if has_ended || input.len() >= MOST_UNDECODED => input.len(),
        // A file in UTF-16 is decoded whole, since only its start has the byte order mark.
        [0xfe | 0xff, 0xfe | 0xff, ..] => 0,
        _ => memchr::memrchr(b'\n', input).map_or(0, |line_feed| line_feed + 1),
    };
    let ends_in_ctrl_z = input[..length].ends_with(b"\x1a");
    let mut lines = text::decode(input.drain(..length).as_slice());
    if is_for_guest && ends_in_ctrl_z {
        // It ends the text that PIP or ED is reading.
        lines.push('\x1a');
    } else if has_ended && !lines.is_empty() && !lines.ends_with('\n') {
        lines.push('\n');
    }
    let key = |character: char| match character {
        _ if is_for_guest => Some(Key::from_ascii(character)),
        '\n' => Some(Key::ENTER),
        '\t' => Some(Key::SPACE),
        _ => (!character.is_control()).then(|| Key::char(character)),
    };
    lines.chars().filter_map(key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_read_the_same_however_saved_and_cut() {
        let utf16: Vec<u8> =
            "\u{feff}go é\r\nup\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in ["go é\nup".as_bytes(), "\u{feff}go\té\r\nup\r\n\x1a".as_bytes(), &utf16] {
            let (mut input, mut keys) = (Vec::new(), Vec::new());
            for &byte in saved {
                input.push(byte);
                keys.extend(take_lines(&mut input, false, false));
            }
            keys.extend(take_lines(&mut input, true, false));
            assert_eq!(keys.iter().map(Key::to_string).collect::<String>(), "go é<Enter>up<Enter>");
        }
    }
}
