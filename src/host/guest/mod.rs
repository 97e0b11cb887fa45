//! Guests of the virtual terminal: a program on a pseudo-terminal, or a computer on a serial port.
#![cfg(unix)]

mod link;
mod program;

pub(crate) use link::Link;
pub(crate) use program::{Program, Tty};

use super::serial::Port;
use crate::{Machine, Result, hardware::Key};
use link::Received;
use std::time::{Duration, Instant};

/// A busy guest is shown, and the keyboard read, once in this time.
const FRAME: Duration = Duration::from_millis(16);
/// These terminals had a key for it, beside the two that Backspace and Delete stand for.
const RUBOUT: &[u8] = b"\x7f";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    GuestLeft,
    UserLeft,
}

/// Shows the guest's output and sends it keys, until one side leaves.
///
/// After `escape`, `q` leaves, `b` sends a break on a `port`, Backspace sends a rubout, and
/// `escape` sends itself.
pub(crate) fn converse(
    machine: &mut Machine,
    link: &mut Link,
    escape: Key,
    port: Option<&Port>,
) -> Result<Ending> {
    machine.leave_job_control_to_guest();
    // A typist misses erasing more than stepping left.
    machine.prefer_backspace_to_left();
    let mask = port.map_or(0xff, |port| port.format().mask());
    let mut next_frame = Instant::now();
    let mut escaped = false;
    loop {
        let Some(key) = machine.key_or_guest(link.watch())? else {
            if !relay_output(machine, link, mask, next_frame)? {
                return Ok(Ending::GuestLeft);
            }
            next_frame = Instant::now() + FRAME;
            continue;
        };
        let keys: &[Key] = match (std::mem::take(&mut escaped), key.typed(), port) {
            (true, Some('q' | 'Q'), _) => return Ok(Ending::UserLeft),
            (true, Some('b' | 'B'), Some(port)) => {
                port.send_break();
                &[]
            }
            (true, ..) if key == Key::BACKSPACE => {
                link.send(RUBOUT);
                &[]
            }
            (true, ..) if key != escape => &[escape, key],
            (false, ..) if key == escape => {
                escaped = true;
                &[]
            }
            _ => &[key],
        };
        let mut bytes = Vec::new();
        keys.iter().for_each(|&key| machine.device().key_bytes(key, &mut bytes));
        link.send(&bytes);
    }
}

/// Gives the device all that the guest writes until `next_frame`, and at most a frame's time of a
/// flood. So an echo shows at once, and many small writes share a frame. False if the guest has gone.
fn relay_output(
    machine: &mut Machine,
    link: &mut Link,
    mask: u8,
    next_frame: Instant,
) -> Result<bool> {
    let start = Instant::now();
    let mut replies = Vec::new();
    while start.elapsed() < FRAME {
        match link.receive(next_frame) {
            Received::Bytes(bytes) => {
                bytes.iter_mut().for_each(|byte| *byte &= mask);
                machine.write(bytes)?;
            }
            Received::Nothing => break,
            Received::End => return Ok(false),
        }
        machine.device().take_replies(&mut replies);
        link.send(&replies);
        replies.clear();
    }
    Ok(true)
}
