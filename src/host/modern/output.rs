//! Collects a frame's bytes. Short codes are copied at a fixed size, which avoids a call to `memcpy`.

/// Up to `N` bytes, kept padded.
#[derive(Clone, Copy, Debug)]
pub(super) struct PaddedBytes<const N: usize> {
    bytes: [u8; N],
    length: u8,
}

impl<const N: usize> PaddedBytes<N> {
    pub const EMPTY: Self = Self { bytes: [0; N], length: 0 };

    pub const fn new(text: &[u8]) -> Self {
        let mut padded = Self::EMPTY;
        padded.bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        padded.length = text.len() as u8;
        padded
    }

    pub const fn of_char(character: char) -> Self {
        Self::new(character.encode_utf8(&mut [0; 4]).as_bytes())
    }

    pub fn len(&self) -> usize {
        self.length.into()
    }
}

/// Writes into a buffer that is known to be large enough.
pub(super) struct FrameWriter<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl<'a> FrameWriter<'a> {
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn padded<const N: usize>(&mut self, padded: &PaddedBytes<N>) {
        self.padded_if(true, padded);
    }

    #[inline(always)]
    pub fn padded_if<const N: usize>(&mut self, wanted: bool, padded: &PaddedBytes<N>) {
        self.buffer[self.length..self.length + N].copy_from_slice(&padded.bytes);
        self.length += padded.len() * usize::from(wanted);
    }

    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer[self.length..self.length + bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    /// Ends a sequence, in place of the `;` after its last parameter.
    #[inline(always)]
    pub fn close(&mut self, last: u8) {
        self.buffer[self.length - 1] = last;
    }

    #[inline]
    pub fn number(&mut self, number: usize) {
        if number >= 100 {
            self.number(number / 10);
        } else if number >= 10 {
            self.bytes(&[b'0' + (number / 10) as u8]);
        }
        self.bytes(&[b'0' + (number % 10) as u8]);
    }
}
