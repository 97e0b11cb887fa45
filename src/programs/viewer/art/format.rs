//! Tells what a file is, from its first bytes, its SAUCE record and its name, in that order.

use super::{
    super::sauce::{FileKind, Sauce},
    Parsed,
    ansi::END_MARK,
    likeness::is_text,
    memory::XBIN_MARK,
};
use crate::{
    programs::foreign_kind,
    text::{counted, has_ending},
};

pub(crate) const TND: &str = "a TundraDraw picture (TND)";
pub(crate) const PCB: &str = "a PCBoard screen (PCB)";
pub(crate) const RIP: &str = "a RIPscrip drawing (RIP)";
pub(crate) const AVATAR: &str = "an Avatar screen (AVT)";
const ADF: &str = "an ArtWorx picture (ADF)";
const IDF: &str = "an iCE Draw picture (IDF)";

/// The endings of names that say that a file is art of a kind that is read.
const ART_ENDINGS: [&str; 9] = ["ans", "ice", "asc", "diz", "nfo", "txt", "xb", "xbin", "bin"];
const VT100_ENDINGS: [&str; 2] = ["vt", "vt100"];
const REFUSED_ENDINGS: [(&str, &str); 7] = [
    ("tnd", TND),
    ("adf", ADF),
    ("idf", IDF),
    ("pcb", PCB),
    ("rip", RIP),
    ("avt", AVATAR),
    ("seq", "a Commodore screen (PETSCII)"),
];
/// The first bytes of art in other formats.
const REFUSED_MARKS: [(&[u8], &str); 3] =
    [(b"\x18TUNDRA24", TND), (b"\x041.3", IDF), (b"\x041.4", IDF)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ArtFormat {
    /// Text, with or without escape sequences.
    Text,
    XBin,
    Bin,
}

impl ArtFormat {
    pub fn of(name: &str, body: &[u8], sauce: &Sauce) -> Parsed<Self> {
        let marked =
            REFUSED_MARKS.iter().find(|(mark, _)| body.starts_with(mark)).map(|found| found.1);
        let named = REFUSED_ENDINGS
            .iter()
            .find(|(ending, _)| has_ending(name, &[ending]))
            .map(|found| found.1);
        let foreign = foreign_kind(name, body);
        let refused = match (marked.or(foreign.as_deref()).or(named), sauce.kind) {
            _ if body.starts_with(XBIN_MARK) => return Ok(Self::XBin),
            (Some(what), _) | (_, FileKind::Other(what)) => what,
            (_, FileKind::Bin) => return Ok(Self::Bin),
            (_, FileKind::XBin) => return Ok(Self::XBin),
            _ if has_ending(name, &["xb", "xbin"]) => return Ok(Self::XBin),
            _ if has_ending(name, &["bin"]) && !has_sequences(body) => return Ok(Self::Bin),
            _ if has_ripscrip_commands(body) => RIP,
            _ if has_pcboard_codes(body) => PCB,
            (_, FileKind::Unstated)
                if !(is_art_name(name) || has_sequences(body) || is_text(body)) =>
            {
                "data of an unknown kind"
            }
            _ => return Ok(Self::Text),
        };
        let remedy = match refused {
            archive if archive.ends_with("archive") => "unpack it, and view the folder",
            art if art.ends_with(')') => "save it as ANSI or XBin in an art editor",
            _ => "name an ANSI, text, XBin or BIN file",
        };
        Err(format!("it is {refused}, which is not read; {remedy}"))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "ANSI",
            Self::XBin => "XBin",
            Self::Bin => "BIN",
        }
    }
}

pub(crate) fn is_art_name(name: &str) -> bool {
    has_ending(name, &ART_ENDINGS) || is_vt100_name(name)
}

pub(crate) fn is_vt100_name(name: &str) -> bool {
    has_ending(name, &VT100_ENDINGS)
}

/// Whether anything marks a file as art. A capture of a program's output is not.
pub(crate) fn is_art(name: &str, start: &[u8], sauce: Option<&Sauce>) -> bool {
    let is_capture = has_ending(name, &["bin"]) && has_sequences(start);
    sauce.is_some() || start.starts_with(XBIN_MARK) || is_art_name(name) && !is_capture
}

/// Looks for a digit too, since Esc and `[` are also a colour and a character in video memory.
pub(crate) fn has_sequences(body: &[u8]) -> bool {
    let starts = body.windows(4).filter(|bytes| {
        matches!(bytes, [0x1b, b'[', b'0'..=b'9' | b'?' | b'=', b'0'..=b'9' | b';' | b'A'..=b'z'])
    });
    starts.count() > body.len() / 1000
}

fn has_ripscrip_commands(body: &[u8]) -> bool {
    let is_command = |line: &&[u8]| matches!(line, [b'!', b'|', b'*' | b'0'..=b'z', ..]);
    let lines = body.split(|&byte| byte == b'\n').take(20);
    lines.clone().filter(is_command).count() * 2 >= lines.count()
}

/// `@X`, and an attribute in hexadecimal.
fn has_pcboard_codes(body: &[u8]) -> bool {
    let is_code =
        |bytes: &&[u8]| bytes.starts_with(b"@X") && bytes[2..].iter().all(u8::is_ascii_hexdigit);
    body.starts_with(b"@CLS@")
        || body.windows(4).filter(is_code).count() > body.len() / 200 && !has_sequences(body)
}

/// A warning for a file that is read as text and may be something else. `after` is what follows
/// the mark that ends the text.
pub(super) fn doubt_about_text(text: &[u8], after: &[u8]) -> Option<String> {
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 11..=12 | 14..=0x1f);
    let is_pipe_code = |bytes: &&[u8]| matches!(bytes, [b'|', b'0'..=b'2', b'0'..=b'9']);
    let padding =
        after.iter().take_while(|&&byte| matches!(byte, 0 | END_MARK | b' ' | b'\r' | b'\n'));
    let lost = &after[padding.count()..];
    if !lost.is_empty() && !lost.starts_with(b"SAUCE") && !lost.starts_with(b"COMNT") {
        Some(format!(
            "a Ctrl-Z ends the text, so {} after it did not show",
            counted(after.len(), "byte")
        ))
    } else if has_sequences(text) {
        None
    } else if text.iter().filter(is_control).count() > 4 + text.len() / 20 {
        Some("it has many control codes, and may not be text; a picture of video memory needs a name that ends in .bin".into())
    } else if text.windows(3).filter(is_pipe_code).count() > 2 + text.len() / 200 {
        Some(
            "it seems to have a bulletin board's colour codes, such as |07, which show as text"
                .into(),
        )
    } else {
        None
    }
}
