//! Line ends for a device that does not use a terminal's own: CR LF in, and CR out.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineEnd {
    Cr,
    Lf,
    CrLf,
}

impl LineEnd {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Cr => b"\r",
            Self::Lf => b"\n",
            Self::CrLf => b"\r\n",
        }
    }

    /// Turns each line end of this kind into CR LF.
    pub fn complete(self, bytes: &mut Vec<u8>) {
        if let [end] = *self.bytes() {
            *bytes = bytes.split(|&byte| byte == end).collect::<Vec<_>>().join(&b"\r\n"[..]);
        }
    }
}

impl FromStr for LineEnd {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "cr" => Ok(Self::Cr),
            "lf" => Ok(Self::Lf),
            "crlf" => Ok(Self::CrLf),
            _ => Err("give cr, lf or crlf"),
        }
    }
}
