//! The virtual terminal with a guest on its line: a program, or another computer.

use crate::{Machine, Result, hardware::Key, machine::Line};

/// These terminals had a key for it, beside the two that Backspace and Delete stand for.
const RUBOUT: &[u8] = b"\x7f";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    GuestLeft,
    UserLeft,
}

/// Shows the guest's output and sends it keys, until one side leaves.
///
/// After `escape`, `q` leaves, `b` sends a break where the line has one, Backspace sends a rubout,
/// and `escape` sends itself.
pub(crate) fn converse(machine: &mut Machine, line: &mut dyn Line, escape: Key) -> Result<Ending> {
    machine.give_keys_to_guest();
    // A typist needs erasing more than stepping left.
    machine.prefer_backspace_to_left();
    let (mut received, mut escaped) = (Vec::new(), false);
    loop {
        let mut to_send = Vec::new();
        let Some(key) = machine.key_or_line(line)? else {
            if !line.receive(&mut received) {
                return Ok(Ending::GuestLeft);
            }
            machine.write(&received)?;
            machine.device().take_replies(&mut to_send);
            line.send(&to_send);
            continue;
        };
        let keys: &[Key] = match (std::mem::take(&mut escaped), key.typed()) {
            (true, Some('q' | 'Q')) => return Ok(Ending::UserLeft),
            (true, Some('b' | 'B')) if line.send_break() => &[],
            (true, _) if key == Key::BACKSPACE => {
                to_send.extend(RUBOUT);
                &[]
            }
            (true, _) if key != escape => &[escape, key],
            (false, _) if key == escape => {
                escaped = true;
                &[]
            }
            _ => &[key],
        };
        keys.iter().for_each(|&key| machine.device().key_bytes(key, &mut to_send));
        line.send(&to_send);
    }
}
