//! The PC keyboard as DOS delivers it, and the driver's table of reassigned keys.

use crate::hardware::{Key, KeyCode, cp437};

/// The driver's table holds about this many bytes, each entry with one more for its length.
const TABLE_SIZE: usize = 400;
/// Stands in place of 0 before the grey cursor keys, once `ESC [ 1 q` tells them apart.
const GREY: u8 = 224;

/// A key as the BIOS reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stroke {
    Character(u8),
    Scan(u8),
    Grey(u8),
}

#[derive(Clone, Debug, Default)]
pub(super) struct DosKeyboard {
    reassigned: Vec<(Stroke, Vec<u8>)>,
    pub tells_grey_keys_apart: bool,
}

impl DosKeyboard {
    /// `ESC [ key ; bytes p`.
    pub fn reassign(&mut self, parameters: &[u8]) {
        let (stroke, bytes) = match *parameters {
            [0, scan, ref bytes @ ..] => (Stroke::Scan(scan), bytes),
            [GREY, scan, ref bytes @ ..] if self.tells_grey_keys_apart => {
                (Stroke::Grey(scan), bytes)
            }
            [GREY, scan, ref bytes @ ..] => (Stroke::Scan(scan), bytes),
            [character, ref bytes @ ..] => (Stroke::Character(character), bytes),
            [] => return,
        };
        self.reassigned.retain(|(other, _)| *other != stroke);
        let size = |stroke: Stroke, bytes: &[u8]| {
            bytes.len() + if let Stroke::Character(_) = stroke { 2 } else { 3 }
        };
        let used: usize = self.reassigned.iter().map(|(stroke, bytes)| size(*stroke, bytes)).sum();
        if !bytes.is_empty() && used + size(stroke, bytes) <= TABLE_SIZE {
            self.reassigned.push((stroke, bytes.to_vec()));
        }
    }

    pub fn key_bytes(&self, key: Key, out: &mut Vec<u8>) {
        let stroke = match stroke(key) {
            Some(Stroke::Grey(scan)) if !self.tells_grey_keys_apart => Stroke::Scan(scan),
            Some(stroke) => stroke,
            None => return,
        };
        match (self.reassigned.iter().find(|(other, _)| *other == stroke), stroke) {
            (Some((_, bytes)), _) => out.extend(bytes),
            (None, Stroke::Character(character)) => out.push(character),
            (None, Stroke::Scan(scan) | Stroke::Grey(scan)) => out.extend([0, scan]),
        }
    }
}

fn stroke(key: Key) -> Option<Stroke> {
    let grey = |plain, ctrl, alt| {
        Some(Stroke::Grey(if key.alt {
            alt
        } else if key.ctrl {
            ctrl
        } else {
            plain
        }))
    };
    let held = if key.alt {
        3
    } else if key.ctrl {
        2
    } else {
        usize::from(key.shift)
    };
    match key.code {
        KeyCode::Home => grey(0x47, 0x77, 0x97),
        KeyCode::Up => grey(0x48, 0x8d, 0x98),
        KeyCode::PageUp => grey(0x49, 0x84, 0x99),
        KeyCode::Left => grey(0x4b, 0x73, 0x9b),
        KeyCode::Right => grey(0x4d, 0x74, 0x9d),
        KeyCode::End => grey(0x4f, 0x75, 0x9f),
        KeyCode::Down => grey(0x50, 0x91, 0xa0),
        KeyCode::PageDown => grey(0x51, 0x76, 0xa1),
        KeyCode::Insert => grey(0x52, 0x92, 0xa2),
        KeyCode::Delete => grey(0x53, 0x93, 0xa3),
        KeyCode::Function(number @ 1..=10) => {
            Some(Stroke::Scan([0x3b, 0x54, 0x5e, 0x68][held] + number - 1))
        }
        KeyCode::Function(number @ 11..=12) => {
            Some(Stroke::Scan([0x85, 0x87, 0x89, 0x8b][held] + number - 11))
        }
        KeyCode::Tab if key.shift => Some(Stroke::Scan(0x0f)),
        KeyCode::Char(character) if key.alt => {
            let rows = [
                ("qwertyuiop", 0x10),
                ("asdfghjkl", 0x1e),
                ("zxcvbnm", 0x2c),
                ("1234567890-=", 0x78),
            ];
            let wanted = character.to_ascii_lowercase();
            rows.into_iter()
                .find_map(|(row, first)| Some(Stroke::Scan(first + row.find(wanted)? as u8)))
        }
        _ => key
            .to_ascii()
            .or_else(|| cp437::from_char(key.typed()?).filter(|&code| code > 0x7f))
            .map(Stroke::Character),
    }
}
