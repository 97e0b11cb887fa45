//! A serial line's framing and flow control, as options and settings spell them.

use std::{fmt, num::NonZeroU32, str::FromStr, time::Duration};

/// How a character is framed on the wire, as in `8N1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Framing {
    pub data_bits: u8,
    pub parity: Parity,
    pub stop_bits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parity {
    None,
    Even,
    Odd,
}

impl Framing {
    /// The bits of a byte that cross the line.
    pub fn mask(self) -> u8 {
        if self.data_bits == 7 { 0x7f } else { 0xff }
    }

    /// How long one character takes, start bit included.
    pub fn character_time(self, baud: NonZeroU32) -> Duration {
        let bits = 1 + self.data_bits + u8::from(self.parity != Parity::None) + self.stop_bits;
        Duration::from_secs(bits.into()) / baud.get()
    }
}

impl Default for Framing {
    fn default() -> Self {
        Self { data_bits: 8, parity: Parity::None, stop_bits: 1 }
    }
}

impl FromStr for Framing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const REMEDY: &str = "give the data bits (7 or 8), parity (N, E or O) and stop bits (1 or 2), as in 8N1 or 7E1";
        let text = text.to_ascii_uppercase().replace(['-', ',', '/'], "");
        let &[data, parity, stop] = text.as_bytes() else { return Err(REMEDY) };
        Ok(Self {
            data_bits: match data {
                b'7' => 7,
                b'8' => 8,
                _ => return Err(REMEDY),
            },
            parity: match parity {
                b'N' => Parity::None,
                b'E' => Parity::Even,
                b'O' => Parity::Odd,
                b'M' => return Err("for 7 bits with mark parity use 7N2, the same on the wire"),
                b'S' => return Err("for 7 bits with space parity use 8N1, the same on the wire"),
                _ => return Err(REMEDY),
            },
            stop_bits: match stop {
                b'1' => 1,
                b'2' => 2,
                _ => return Err(REMEDY),
            },
        })
    }
}

impl fmt::Display for Framing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parity = match self.parity {
            Parity::None => 'N',
            Parity::Even => 'E',
            Parity::Odd => 'O',
        };
        write!(f, "{}{parity}{}", self.data_bits, self.stop_bits)
    }
}

/// How the far end asks for a pause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flow {
    /// It never does.
    #[default]
    None,
    /// With XOFF and XON (Ctrl-S and Ctrl-Q).
    Xon,
    /// With the RTS and CTS wires.
    Rts,
}
