//! Which terminal was a program written for? Its patch area may say, and its output may show.

use super::from_patch_area;
use crate::{
    Machine,
    hardware::{
        AdapterKind, Device, Position, Traced,
        terminal::{Action, Description, Values},
    },
    machine::Observer,
    text,
};
use std::{cell::RefCell, rc::Rc};

/// When several terminals fit equally well, these are preferred, in this order.
const COMMONEST: [&str; 6] = ["tvi925", "vt100", "kaypro", "adm3a", "vt52", "ansi.sys"];
const ESC: u8 = 0x1b;
/// How much output is judged, from its first Esc on.
const SAMPLE_SIZE: usize = 1 << 14;
/// Fewer unknown codes than this are no reason to change terminals.
const MANY_CODES: usize = 8;
/// Another terminal is suggested only if it has this many times fewer unknown codes.
const IMPROVEMENT: usize = 4;

fn built_ins() -> impl Iterator<Item = Description> {
    let others = Description::built_in_names().filter(|name| !COMMONEST.contains(name));
    COMMONEST.into_iter().chain(others).filter_map(Description::built_in)
}

/// The terminal that a program's QTERM patch area describes: a built-in one that obeys its codes,
/// since that has keys and a face too, or else one made of the codes alone.
pub(crate) fn patched_for(program: &[u8]) -> Option<Description> {
    let patch = Description::parse(&from_patch_area("the program", program).ok()?).ok()?;
    Some(built_ins().find(|built_in| obeys(built_in, &patch)).unwrap_or(patch))
}

/// Whether the patch's codes to clear, move and clear to the end of a line work on a terminal.
fn obeys(terminal: &Description, patch: &Description) -> bool {
    let code =
        |action, values| patch.code(action).map(|code| code.bytes(values)).unwrap_or_default();
    let mut probe = [&b"junk\r\njunk"[..], &code(Action::Clear, Values::NONE), b"home"].concat();
    for Position { row, column } in
        [Position::new(23, 70), Position::new(9, 10), Position::new(2, 0)]
    {
        probe.extend(code(Action::Move, Values::at(row, column)));
        probe.extend(b"text\x08\x08");
        probe.extend(code(Action::ClearEol, Values::NONE));
    }
    let [shown, meant] = [terminal, patch].map(|description| {
        let mut device = description.device(AdapterKind::Vga);
        device.write(&probe);
        let frame = device.frame();
        let rows = 0..frame.screen().rows().min(patch.rows());
        rows.map(|row| frame.screen().row_text(row)).collect::<Vec<_>>()
    });
    shown == meant
}

/// Runs `program`, and leaves the user advice if it wrote for another terminal than `shown_on`.
pub(crate) fn advising<T>(
    machine: &mut Machine,
    shown_on: &Description,
    program: impl FnOnce(&mut Machine) -> T,
) -> T {
    let sample = OutputSample::default();
    machine.observe(Box::new(sample.clone()));
    let outcome = program(machine);
    sample.advise(machine, shown_on);
    outcome
}

/// The part of some output that is judged. Its clones share it.
#[derive(Clone, Default)]
pub(crate) struct OutputSample(Rc<RefCell<Vec<u8>>>);

impl OutputSample {
    pub fn add(&self, mut bytes: &[u8]) {
        let mut sample = self.0.borrow_mut();
        if sample.is_empty() {
            bytes = &bytes[memchr::memchr(ESC, bytes).unwrap_or(bytes.len())..];
        }
        let room = SAMPLE_SIZE - sample.len();
        sample.extend(&bytes[..bytes.len().min(room)]);
    }

    pub fn advise(&self, machine: &mut Machine, shown_on: &Description) {
        if let Some(advice) = advice(&self.0.borrow(), shown_on) {
            machine.farewell(advice);
        }
    }
}

impl Observer for OutputSample {
    fn bytes(&mut self, bytes: &[u8]) {
        self.add(bytes);
    }
}

fn advice(sample: &[u8], shown_on: &Description) -> Option<String> {
    if sample.is_empty() {
        return None;
    }
    let unknown = unknown_codes(sample, &mut *shown_on.device(AdapterKind::Vga));
    if unknown < MANY_CODES {
        return None;
    }
    let counted = built_ins()
        .map(|other| (unknown_codes(sample, &mut *other.device(AdapterKind::Vga)), other));
    let (left, better) = counted.min_by_key(|(count, _)| *count)?;
    (left * IMPROVEMENT <= unknown).then(|| {
        format!(
            "That output had {} that the {} does not know, and the {} does.\nTry --emulate {}",
            text::counted(unknown - left, "code"),
            shown_on.name(),
            better.name(),
            better.id()
        )
    })
}

fn unknown_codes(sample: &[u8], device: &mut dyn Device) -> usize {
    let (mut unknown, mut keypad_is_on) = (0, false);
    for (index, &byte) in sample.iter().enumerate() {
        let traced = device.trace(byte);
        let is_two_bytes =
            matches!(traced, Traced::Command(_)) && sample[..index].ends_with(&[ESC]);
        // Most terminals start a cursor address with `Esc =`. DEC's switch the keypad on with it,
        // and a program that meant that would not do so again and again.
        let is_misread = is_two_bytes && byte == b'=' && keypad_is_on;
        if is_two_bytes && matches!(byte, b'=' | b'>') {
            keypad_is_on = byte == b'=';
        }
        unknown += usize::from(is_misread || matches!(traced, Traced::Unknown(_)));
    }
    unknown
}
