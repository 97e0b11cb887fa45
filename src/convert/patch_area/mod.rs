//! The terminal patch area at the start of QTERM.COM, which CP/M Rogue borrowed.

mod z80;

use super::{
    draft::{Draft, DraftLine},
    fit::{fit_move, positions},
};
use crate::{
    Error, Result,
    hardware::terminal::{Action, Code},
};
use z80::{MoveRoutine, ORIGIN, RoutineFault};

/// Two pages hold a patch; a long move routine may spill into two more.
const SHORTEST: usize = 512;
const LONGEST: usize = 1024;

/// The jump table after the start address, as every such program is stored.
const JUMPS: &[u8] = b"\xc3\x06\x00\xc3\x09\x00\xc3\x0c\x00\xc3";
const JUMP: u8 = 0xc3;

/// Addresses in memory, each with the room that its string has.
const SIGN_ON: (usize, usize) = (0x1d0, 32);
const CLEAR: (usize, usize) = (0x1f0, 16);
/// Bit n says that string n is there.
const CAPABILITIES: usize = 0x22f;
const FIRST_STRING: usize = 0x230;
const STRING_ROOM: usize = 8;
const STRINGS: [Action; 8] = [
    Action::DimOff,
    Action::DimOn,
    Action::DeleteLine,
    Action::InsertLine,
    Action::DeleteCharacter,
    Action::InsertCharacter,
    Action::ClearEol,
    Action::ClearEos,
];

/// A description's text, from a patched program or its first pages. `origin` names it in messages.
pub(crate) fn from_patch_area(origin: &str, file: &[u8]) -> Result<String> {
    let image = check_kind(origin, file)?;
    let memory = |address: usize| &image[address - usize::from(ORIGIN)..];
    let string = |(address, room): (usize, usize)| {
        memory(address)[..room].split(|&byte| byte == 0).next().unwrap_or_default()
    };
    let unusable = |why: &str| {
        Error::failure(format!(
            "{origin}: {why}; check that this copy was patched and works, \
             or write the description from the terminal's handbook"
        ))
    };
    if string(CLEAR).is_empty() {
        return Err(unusable("its patch area has no code to clear the screen"));
    }
    let moves = recover_move(image).map_err(|why| unusable(&format!("its move routine {why}")))?;

    let mut draft = Draft::new(
        &format!(
            "Imported from the patch area of {origin}.\n\
             A patch area says nothing of size, wrap, cursor steps, delays or keys."
        ),
        vec![
            DraftLine::text("name", &name(string(SIGN_ON))),
            DraftLine::code(Action::Clear, &Code::from_bytes(string(CLEAR))),
            DraftLine::code(Action::Move, &moves),
        ],
    );
    // A slot whose bit is clear may hold anything.
    let line = |&slot: &usize| {
        let bytes = string((FIRST_STRING + slot * STRING_ROOM, STRING_ROOM));
        let is_there = memory(CAPABILITIES)[0] & 1 << slot != 0 && !bytes.is_empty();
        is_there.then(|| DraftLine::code(STRINGS[slot], &Code::from_bytes(bytes)))
    };
    // The most useful first. A highlight is of no use without its end.
    for slots in [&[6][..], &[7], &[3], &[2], &[5], &[4], &[1, 0]] {
        draft.offer(slots.iter().map(line).collect::<Option<_>>().unwrap_or_default());
    }
    draft.finish().map_err(|error| unusable(&format!("its codes cannot be used ({error})")))
}

/// The part of the file that a patch can use.
fn check_kind<'a>(origin: &str, file: &'a [u8]) -> Result<&'a [u8]> {
    const REMEDY: &str = "import a CP/M ROGUE.COM or QTERM.COM, or the first 512 bytes of one";
    let starts_right = file.first().is_none_or(|&first| first == JUMP)
        && file.iter().skip(3).zip(JUMPS).all(|(byte, expected)| byte == expected);
    if !starts_right {
        // Nearly every DOS program calls DOS, with INT 21h.
        let is_dos = file.starts_with(b"MZ") || file.windows(2).any(|pair| pair == b"\xcd\x21");
        let what = if is_dos { "looks like a DOS program, and has" } else { "has" };
        return Err(Error::failure(format!("{origin} {what} no QTERM patch area; {REMEDY}")));
    }
    if file.len() < SHORTEST {
        return Err(Error::failure(format!(
            "{origin} is truncated: it has {} bytes, and the patch area takes {SHORTEST}; \
             copy it again, in binary mode",
            file.len()
        )));
    }
    Ok(&file[..file.len().min(LONGEST)])
}

fn recover_move(image: &[u8]) -> std::result::Result<Code, String> {
    let mut routine = MoveRoutine::load(image);
    let samples = positions(24, 80)
        .map(|at| Ok((at, routine.call(at.row as u8, at.value as u8)?)))
        .collect::<std::result::Result<Vec<_>, RoutineFault>>()
        .map_err(|fault| fault.to_string())?;
    if samples.iter().all(|(_, sent)| sent.is_empty()) {
        return Err("sends nothing".into());
    }
    fit_move(&samples).ok_or_else(|| {
        "does not send the row and column as bytes or decimal numbers with fixed offsets".into()
    })
}

/// The sign-on string, without the brackets that Rogue prints around it.
fn name(sign_on: &[u8]) -> String {
    let printable = sign_on.iter().map(|byte| char::from(byte & 0x7f)).filter(|c| !c.is_control());
    let text: String = printable.collect();
    let text = text.trim();
    let name =
        text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text).trim();
    if name.is_empty() { "Imported terminal" } else { name }.into()
}

#[cfg(test)]
mod tests;
