//! A frame's bytes, gathered by copies of fixed size, which need neither a call nor a branch.

/// Up to `N` bytes, kept padded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<const N: usize> {
    bytes: [u8; N],
    length: u8,
}

impl<const N: usize> Piece<N> {
    pub const EMPTY: Self = Self { bytes: [0; N], length: 0 };

    pub const fn new(text: &[u8]) -> Self {
        let mut piece = Self::EMPTY;
        piece.bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        piece.length = text.len() as u8;
        piece
    }

    pub const fn of_char(character: char) -> Self {
        Self::new(character.encode_utf8(&mut [0; 4]).as_bytes())
    }

    pub fn len(&self) -> usize {
        self.length.into()
    }
}

/// Writes into a buffer that is known to be large enough.
pub(super) struct Output<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl<'a> Output<'a> {
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn piece<const N: usize>(&mut self, piece: &Piece<N>) {
        self.piece_if(true, piece);
    }

    #[inline(always)]
    pub fn piece_if<const N: usize>(&mut self, wanted: bool, piece: &Piece<N>) {
        self.buffer[self.length..self.length + N].copy_from_slice(&piece.bytes);
        self.length += piece.len() * usize::from(wanted);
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
