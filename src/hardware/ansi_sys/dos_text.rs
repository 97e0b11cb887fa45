//! What DOS does to text before the console driver sees it. Raw output skips this.

use memchr::{memchr, memrchr};

const CTRL_Z: u8 = 0x1a;
const BACKSPACE: u8 = 0x08;

/// Expands tabs by DOS's own column counter, and ends a file at Ctrl-Z.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DosText {
    /// DOS's column counter. It counts the bytes of escape sequences too, and knows nothing of the
    /// cursor.
    column: u8,
    ended: bool,
}

impl DosText {
    /// What the driver gets for `bytes`. They are copied, into `buffer`, only if they hold a tab.
    pub fn cook<'a>(&mut self, bytes: &'a [u8], buffer: &'a mut Vec<u8>) -> &'a [u8] {
        let end = if self.ended { Some(0) } else { memchr(CTRL_Z, bytes) };
        let mut rest = &bytes[..end.unwrap_or(bytes.len())];
        self.ended = end.is_some();
        buffer.clear();
        while let Some(tab) = memchr(b'\t', rest) {
            self.count(&rest[..tab]);
            let spaces = 8 - self.column % 8;
            self.column = self.column.wrapping_add(spaces);
            buffer.extend_from_slice(&rest[..tab]);
            buffer.resize(buffer.len() + usize::from(spaces), b' ');
            rest = &rest[tab + 1..];
        }
        self.count(rest);
        if buffer.is_empty() {
            return rest;
        }
        buffer.extend_from_slice(rest);
        buffer
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Moves the counter over text that has no tabs. Only what follows the last CR matters.
    fn count(&mut self, text: &[u8]) {
        let (start, line) = memrchr(b'\r', text).map_or((self.column, text), |at| (0, &text[at..]));
        // This loop has no branches, so that the compiler vectorises it.
        self.column = line.iter().fold(start, |column, &byte| {
            let prints = (byte >= 0x20) & (byte != 0x7f);
            column.wrapping_add(u8::from(prints).wrapping_sub(u8::from(byte == BACKSPACE)))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    /// The plain twin of `cook`.
    fn cook_each(dos: &mut DosText, bytes: &[u8]) -> Vec<u8> {
        let mut cooked = Vec::new();
        for &byte in bytes {
            dos.ended |= byte == CTRL_Z;
            match byte {
                _ if dos.ended => break,
                b'\t' => {
                    let spaces = 8 - dos.column % 8;
                    cooked.extend(std::iter::repeat_n(b' ', spaces.into()));
                    dos.column = dos.column.wrapping_add(spaces);
                    continue;
                }
                BACKSPACE => dos.column = dos.column.wrapping_sub(1),
                b'\r' => dos.column = 0,
                ..0x20 | 0x7f => {}
                _ => dos.column = dos.column.wrapping_add(1),
            }
            cooked.push(byte);
        }
        cooked
    }

    #[test]
    fn whole_runs_agree_with_one_byte_at_a_time() {
        let (mut random, mut buffer) = (Random::new(4), Vec::new());
        for _ in 0..300 {
            let (mut fast, mut plain) = (DosText::default(), DosText::default());
            for _ in 0..6 {
                let byte = |random: &mut Random| match random.below(40) {
                    0 => b'\t',
                    1 => random.below(0x20) as u8,
                    _ => 0x20 + random.below(224) as u8,
                };
                let piece: Vec<u8> = (0..random.below(120)).map(|_| byte(&mut random)).collect();
                assert_eq!(fast.cook(&piece, &mut buffer), cook_each(&mut plain, &piece));
                assert_eq!(fast, plain);
            }
        }
    }
}
