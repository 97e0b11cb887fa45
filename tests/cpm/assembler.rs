//! Puts small CP/M programs together. They report by sending raw bytes to the terminal.

pub const ORIGIN: u16 = 0x100;
/// Places for a program's data, above its code.
pub const FCB: u16 = 0x1000;
pub const OTHER_FCB: u16 = 0x1040;
pub const DATA: u16 = 0x1100;
pub const DEFAULT_BUFFER: u16 = 0x80;

/// The BIOS's entries, by their places in its table.
pub const CONST: u8 = 2;
pub const CONIN: u8 = 3;
pub const CONOUT: u8 = 4;

#[derive(Clone, Default)]
pub struct Z80 {
    code: Vec<u8>,
    data: Vec<(u16, Vec<u8>)>,
}

impl Z80 {
    pub fn new() -> Self {
        Self::default()
    }

    /// The .COM file: the code, a `RET`, and the data.
    pub fn image(&self) -> Vec<u8> {
        let mut image = [&self.code[..], &[0xc9]].concat();
        for (address, bytes) in &self.data {
            let start = usize::from(address - ORIGIN);
            image.resize(image.len().max(start + bytes.len()), 0);
            image[start..][..bytes.len()].copy_from_slice(bytes);
        }
        image
    }

    pub fn code(mut self, bytes: &[u8]) -> Self {
        self.code.extend(bytes);
        self
    }

    /// An instruction that ends in an address.
    pub fn op(self, opcode: u8, word: u16) -> Self {
        self.code(&[opcode]).code(&word.to_le_bytes())
    }

    pub fn here(&self) -> u16 {
        ORIGIN + self.code.len() as u16
    }

    pub fn data(mut self, address: u16, bytes: &[u8]) -> Self {
        self.data.push((address, bytes.into()));
        self
    }

    /// An FCB with a drive (0 for the current one) and the eleven characters of a name.
    pub fn fcb_at(self, address: u16, drive: u8, name: &str) -> Self {
        self.data(address, &[drive]).data(address + 1, format!("{name:11}").as_bytes())
    }

    pub fn fcb(self, name: &str) -> Self {
        self.fcb_at(FCB, 0, name)
    }

    /// `LD A,byte; LD (address),A`.
    pub fn poke(self, address: u16, byte: u8) -> Self {
        self.code(&[0x3e, byte]).op(0x32, address)
    }

    /// Sets the FCB's random record.
    pub fn seek(self, record: u32) -> Self {
        (0..3).fold(self, |z80, byte| z80.poke(FCB + 33 + byte, (record >> (8 * byte)) as u8))
    }

    /// `LD C,function; LD DE,argument; CALL 5`.
    pub fn bdos(self, function: u8, argument: u16) -> Self {
        self.code(&[0x0e, function]).op(0x11, argument).op(0xcd, 5)
    }

    /// Calls the BDOS, and sends the A that it returns.
    pub fn ask(self, function: u8, argument: u16) -> Self {
        self.bdos(function, argument).send_a()
    }

    /// Finds the BIOS through page zero, and calls an entry.
    pub fn bios(self, entry: u8) -> Self {
        // LD HL,back; PUSH HL; LD HL,(1); LD L,offset; JP (HL)
        let back = self.here() + 10;
        self.op(0x21, back).code(&[0xe5]).op(0x2a, 1).code(&[0x2e, entry * 3, 0xe9])
    }

    pub fn send_a(self) -> Self {
        self.code(&[0x4f]).bios(CONOUT)
    }

    /// L, then H.
    pub fn send_hl(self) -> Self {
        self.code(&[0xe5, 0x7d]).send_a().code(&[0xe1, 0x7c]).send_a()
    }

    pub fn send(self, bytes: &[u8]) -> Self {
        bytes.iter().fold(self, |z80, &byte| z80.code(&[0x3e, byte]).send_a())
    }

    /// Sends `length` bytes from where HL points.
    pub fn send_from_hl(self, length: u16) -> Self {
        // LD A,(HL); INC HL; PUSH HL; send; POP HL
        self.repeat(length, |z80| z80.code(&[0x7e, 0x23, 0xe5]).send_a().code(&[0xe1]))
    }

    pub fn send_memory(self, address: u16, length: u16) -> Self {
        self.op(0x21, address).send_from_hl(length)
    }

    /// Each round takes 47 cycles more than `body`.
    pub fn repeat(self, times: u16, body: impl FnOnce(Self) -> Self) -> Self {
        let start = self.here() + 3;
        // LD BC,times; PUSH BC; body; POP BC; DEC BC; LD A,B; OR C; JP NZ,start
        body(self.op(0x01, times).code(&[0xc5])).code(&[0xc1, 0x0b, 0x78, 0xb1]).op(0xc2, start)
    }

    pub fn forever(self, body: impl FnOnce(Self) -> Self) -> Self {
        let start = self.here();
        body(self).op(0xc3, start)
    }

    /// Polls through function 6 until there is a key, which is left in A.
    pub fn poll_for_key(self) -> Self {
        let start = self.here();
        self.bdos(6, 0xff).code(&[0xb7]).op(0xca, start)
    }
}
