//! What DOS does to text before the console driver sees it. Raw output skips this.

/// Expands tabs by DOS's own column counter, and ends a file at Ctrl-Z.
#[derive(Clone, Debug, Default)]
pub(crate) struct DosText {
    /// It counts the bytes of escape sequences too, and knows nothing of the cursor.
    column: u8,
    ended: bool,
}

impl DosText {
    /// Appends what the driver gets for `bytes`.
    pub fn cook(&mut self, bytes: &[u8], cooked: &mut Vec<u8>) {
        for &byte in bytes {
            self.ended |= byte == 0x1a;
            match byte {
                _ if self.ended => return,
                b'\t' => {
                    let spaces = 8 - self.column % 8;
                    cooked.extend(std::iter::repeat_n(b' ', spaces.into()));
                    self.column = self.column.wrapping_add(spaces);
                    continue;
                }
                0x08 => self.column = self.column.wrapping_sub(1),
                b'\r' => self.column = 0,
                ..0x20 | 0x7f => {}
                _ => self.column = self.column.wrapping_add(1),
            }
            cooked.push(byte);
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }
}
