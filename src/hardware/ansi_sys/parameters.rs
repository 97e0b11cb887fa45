//! The parameters of an escape sequence, gathered as the driver gathered them: a byte each.

/// Room for the longest key reassignment that the table can take, and more.
const CAPACITY: usize = 512;

#[derive(Clone, Debug)]
pub(super) struct Parameters {
    values: [u8; CAPACITY],
    /// The index of the parameter that is being read. Once the list is full, further parameters
    /// overwrite the last.
    current: usize,
}

impl Parameters {
    pub fn new() -> Self {
        Self { values: [0; CAPACITY], current: 0 }
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.current, self.values[0]) = (0, 0);
    }

    /// Numbers wrap round at 256.
    #[inline]
    pub fn digit(&mut self, digit: u8) {
        let value = &mut self.values[self.current];
        *value = value.wrapping_mul(10).wrapping_add(digit);
    }

    #[inline]
    pub fn next(&mut self) {
        self.current = (self.current + 1).min(CAPACITY - 1);
        self.values[self.current] = 0;
    }

    pub fn quoted(&mut self, byte: u8) {
        self.values[self.current] = byte;
        self.next();
    }

    /// The string's last byte is the current parameter again, so that `"a";1` is two parameters.
    pub fn close_quote(&mut self) {
        self.current = self.current.saturating_sub(1);
    }

    /// Never empty: a missing parameter is 0.
    pub fn all(&self) -> &[u8] {
        &self.values[..=self.current]
    }
}
