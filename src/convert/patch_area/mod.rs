//! The terminal patch area at the start of QTERM.COM, which CP/M Rogue borrowed.

#[cfg(feature = "cli")]
mod apply;
#[cfg(feature = "cli")]
mod assemble;
mod hex;
mod layout;
mod z80;

#[cfg(feature = "cli")]
pub(crate) use apply::apply_to_patch_area;

use super::{
    draft::{Draft, DraftLine},
    fit::{fit_move, positions},
};
use crate::{
    Error, Result,
    hardware::terminal::{Action, Code},
};
use layout::{
    CAPABILITIES, CLEAR, COLUMNS, JP, JUMP_TABLE, JUMPS, LONGEST, MOVE, ROWS, SHORTEST, SIGN_ON,
    STRINGS,
};
use std::ops::Range;
use z80::MoveRoutine;

/// A description's text, from a patched program, its first pages, or an overlay for it.
/// `origin` names the file in messages.
pub(crate) fn from_patch_area(origin: &str, file: &[u8]) -> Result<String> {
    if hex::is_intel_hex(file) {
        return describe(origin, &hex::load(origin, file)?);
    }
    if is_loaded_overlay(file) {
        let mut image = file.to_vec();
        image.resize(LONGEST, 0);
        return describe(origin, &image);
    }
    let remedy = "import a CP/M ROGUE.COM or QTERM.COM, its first 512 bytes, or an overlay for it";
    check_program(origin, file, remedy)?;
    describe(origin, file)
}

/// Whether it is an overlay that was loaded on its own, with a filler in place of the program's
/// jumps.
fn is_loaded_overlay(file: &[u8]) -> bool {
    let Some(jumps) = file.get(JUMP_TABLE) else { return false };
    let is_filler = |filler| jumps.iter().all(|&byte| byte == filler);
    (is_filler(0x00) || is_filler(0xff))
        && file.get(CLEAR.start).is_some_and(|&byte| byte != jumps[0])
}

fn describe(origin: &str, image: &[u8]) -> Result<String> {
    let string =
        |slot: Range<usize>| image[slot].split(|&byte| byte == 0).next().unwrap_or_default();
    let unusable = |why: &str| {
        Error::failure(format!(
            "{origin}: {why}; check that this copy was patched and works, \
             or write the description from the terminal's handbook"
        ))
    };
    if string(CLEAR).is_empty() {
        return Err(unusable("its patch area has no code to clear the screen"));
    }
    if image[MOVE].iter().all(|&byte| byte == 0) {
        return Err(unusable("its patch area has no move routine"));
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
        let bytes = string(layout::string(slot));
        let is_there = image[CAPABILITIES] & 1 << slot != 0 && !bytes.is_empty();
        is_there.then(|| DraftLine::code(STRINGS[slot], &Code::from_bytes(bytes)))
    };
    // The most useful first. A highlight is of no use without its end.
    for slots in [&[6][..], &[7], &[3], &[2], &[5], &[4], &[1, 0]] {
        draft.offer(slots.iter().map(line).collect::<Option<_>>().unwrap_or_default());
    }
    draft.settle().map_err(|error| unusable(&format!("its codes cannot be used ({error})")))?;
    Ok(draft.text())
}

/// Refuses a file that does not start with a whole patch area.
fn check_program(origin: &str, file: &[u8], remedy: &str) -> Result<()> {
    let starts_right = file.first().is_none_or(|&first| first == JP)
        && file.iter().skip(3).zip(JUMPS).all(|(byte, expected)| byte == expected);
    if !starts_right {
        let what = if is_for_dos(file) { "looks like a DOS program, and has" } else { "has" };
        return Err(Error::failure(format!("{origin} {what} no QTERM patch area; {remedy}")));
    }
    if file.len() < SHORTEST {
        return Err(Error::failure(format!(
            "{origin} is truncated: it has {} bytes, and the patch area takes {SHORTEST}; \
             copy it again, in binary mode",
            file.len()
        )));
    }
    Ok(())
}

fn recover_move(image: &[u8]) -> std::result::Result<Code, String> {
    let mut routine = MoveRoutine::load(image);
    let samples = positions(ROWS, COLUMNS)
        .map(|at| Ok((at, routine.call(at)?)))
        .collect::<std::result::Result<Vec<_>, String>>()?;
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

/// `CD 21` is both DOS's `INT 21h` and a Z80's `CALL`, so it counts only just after a function
/// number is loaded, and only in a program that never calls the BDOS.
pub(crate) fn is_for_dos(code: &[u8]) -> bool {
    let calls_dos = |bytes: &[u8]| {
        matches!(
            bytes,
            [0xb4, ..=0x6c, 0xcd, 0x21, _]
                | [_, 0xb4, ..=0x6c, 0xcd, 0x21]
                | [0xb8, _, ..=0x6c, 0xcd, 0x21]
        )
    };
    let calls_bdos = |bytes: &[u8]| matches!(bytes, [0xcd | 0xc3, 0x05, 0x00]);
    code.starts_with(b"MZ") || code.windows(5).any(calls_dos) && !code.windows(3).any(calls_bdos)
}
