//! Writing a description into a program's patch area.

use super::{
    assemble::assemble_move,
    check_program,
    layout::{
        self, CAPABILITIES, CLEAR, COLUMNS, JP, LONGEST, MOVE, ROWS, SHORTEST, SIGN_ON, SPARE,
        STRINGS, address,
    },
    recover_move,
    z80::MoveRoutine,
};
use crate::{
    Error, Result,
    convert::Highlight,
    hardware::{
        Style,
        terminal::{Action, Code, Cookies, Description, Values, notation},
    },
};
use std::ops::Range;

/// A patched copy of a program.
#[derive(Debug)]
pub(crate) struct PatchedProgram {
    pub bytes: Vec<u8>,
    /// A sentence for each part of the description that the program will do without.
    pub warnings: Vec<String>,
}

/// `origin` names the program in messages.
pub(crate) fn apply_to_patch_area(
    description: &Description,
    origin: &str,
    program: &[u8],
) -> Result<PatchedProgram> {
    check_program(origin, program, "name a CP/M ROGUE.COM or QTERM.COM")?;
    let mut patched = PatchedProgram { bytes: program.into(), warnings: Vec::new() };
    let misfit = |why: String| {
        Error::failure(format!(
            "{why}; give {} another code for it, or play with `glasstty rogue --patch`",
            description.id()
        ))
    };
    let required = |action| description.code(action).expect("every description has it");
    patched.write_name(description.name());
    let clear = required(Action::Clear).bytes(Values::NONE);
    patched.write_string(CLEAR, Action::Clear, &clear).map_err(misfit)?;
    patched.write_move(required(Action::Move)).map_err(misfit)?;
    patched.write_optional_strings(description);
    patched.warn_of_size_and_delays(description);
    Ok(patched)
}

impl PatchedProgram {
    /// Fills the rest of the slot with zeros.
    fn write(&mut self, slot: Range<usize>, bytes: &[u8]) {
        let slot = &mut self.bytes[slot];
        slot.fill(0);
        slot[..bytes.len()].copy_from_slice(bytes);
    }

    fn write_name(&mut self, name: &str) {
        let printable = name.chars().map(|c| if c.is_ascii_graphic() { c } else { ' ' });
        let name: String = printable.take(SIGN_ON.len() - "()\0".len()).collect();
        self.write(SIGN_ON, format!("({name})").as_bytes());
    }

    fn write_string(
        &mut self,
        slot: Range<usize>,
        action: Action,
        bytes: &[u8],
    ) -> std::result::Result<(), String> {
        let label = format!("`{}` ('{}')", action.key(), notation(bytes));
        if bytes.contains(&0) {
            return Err(format!("{label} has a NUL, which would end its string in the patch area"));
        }
        if bytes.len() >= slot.len() {
            let (length, room) = (bytes.len(), slot.len() - 1);
            return Err(format!(
                "{label} has {length} bytes, and the patch area has room for {room}"
            ));
        }
        self.write(slot, bytes);
        Ok(())
    }

    fn write_move(&mut self, code: &Code) -> std::result::Result<(), String> {
        let routine = assemble_move(code);
        self.remove_spilled_routine();
        if routine.len() <= MOVE.len() {
            self.write(MOVE, &routine);
        } else {
            let end = self.spare_end();
            let free = self.bytes[SPARE..end].iter().rev().take_while(|&&byte| byte == 0).count();
            if routine.len() > free {
                return Err(format!(
                    "`move` ('{code}') takes {} bytes of Z80 code, and the patch area has room for {}",
                    routine.len(),
                    free.max(MOVE.len())
                ));
            }
            let start = end - routine.len();
            let [low, high] = address(start).to_le_bytes();
            self.write(start..end, &routine);
            self.write(MOVE, &[JP, low, high]);
        }
        // The routine counts in single bytes, which a large offset overflows.
        let last = Values::at(ROWS - 1, COLUMNS - 1);
        if MoveRoutine::load(&self.bytes).call(last) != Ok(code.bytes(last)) {
            return Err(format!("`move` ('{code}') has numbers too large for the patch area"));
        }
        Ok(())
    }

    /// Rogue's own code follows the first two pages, and QTERM's the first four.
    fn spare_end(&self) -> usize {
        let entry = u16::from_le_bytes([self.bytes[1], self.bytes[2]]);
        if entry >= address(LONGEST) && self.bytes.len() >= LONGEST { LONGEST } else { SHORTEST }
    }

    /// Frees the spare space that an earlier `apply` took.
    fn remove_spilled_routine(&mut self) {
        let Ok(earlier) = recover_move(&self.bytes) else { return };
        let (routine, end) = (assemble_move(&earlier), self.spare_end());
        if self.bytes[SPARE..end].ends_with(&routine) {
            self.write(end - routine.len()..end, &[]);
        }
    }

    fn write_optional_strings(&mut self, description: &Description) {
        let highlight = highlight(description);
        let mut present = 0;
        for (number, action) in STRINGS.into_iter().enumerate() {
            let bytes = match action {
                Action::DimOff => highlight.as_ref().map(|codes| codes.off.clone()),
                Action::DimOn => highlight.as_ref().map(|codes| codes.on.clone()),
                _ => description.code(action).map(|code| code.bytes(Values::NONE)),
            };
            self.write(layout::string(number), &[]);
            match bytes.map(|bytes| self.write_string(layout::string(number), action, &bytes)) {
                Some(Ok(())) => present |= 1 << number,
                Some(Err(why)) => self.warnings.push(format!("Left out: {why}.")),
                None => {}
            }
        }
        // A highlight needs both its start and its end.
        const HIGHLIGHT: u8 = 0b11;
        if present & HIGHLIGHT != HIGHLIGHT {
            present &= !HIGHLIGHT;
        }
        self.bytes[CAPABILITIES] = present;
    }

    fn warn_of_size_and_delays(&mut self, description: &Description) {
        let (rows, columns) = (description.rows(), description.columns());
        if rows < ROWS || columns < COLUMNS {
            self.warnings.push(format!(
                "The program draws on {COLUMNS}x{ROWS} cells, and this terminal has {columns}x{rows}."
            ));
        }
        let written = [Action::Clear, Action::Move].into_iter().chain(STRINGS);
        let slow = written.filter(|&action| !description.delay(action).for_rows(1).is_zero());
        let slow: Vec<_> = slow.map(|action| format!("`{}`", action.key())).collect();
        if !slow.is_empty() {
            self.warnings.push(format!(
                "Left out: the delays of {}. If the terminal loses text, slow the line down.",
                slow.join(", ")
            ));
        }
    }
}

/// The attribute for highlights: dim if the terminal has it, or else another. Its code must take no
/// cell.
fn highlight(description: &Description) -> Option<Highlight> {
    let of =
        |style| Highlight::of(description, style).filter(|_| description.cookies == Cookies::None);
    let others = [Style::REVERSE, Style::BOLD, Style::UNDERLINE];
    of(Style::DIM)
        .or_else(|| Highlight::protected(description))
        .or_else(|| others.into_iter().find_map(of))
}
