//! Patch areas assembled here, with the codes of eight patches that were in use.

use super::*;
use crate::hardware::terminal::Description;

const PUSH_HL: &[u8] = &[0xe5];
const POP_HL: &[u8] = &[0xe1];
const RET: &[u8] = &[0xc9];
const CALL_PRINT: &[u8] = &[0xcd, 0x09, 0x01];
const JP_PRINT: &[u8] = &[0xc3, 0x09, 0x01];
const CALL_DECIMAL: &[u8] = &[0xcd, 0x0c, 0x01];
const LD_A_H: u8 = 0x7c;
const LD_A_L: u8 = 0x7d;
/// LD L,H; LD H,0
const ROW_TO_HL: &[u8] = &[0x6c, 0x26, 0];
/// LD H,0
const COLUMN_TO_HL: &[u8] = &[0x26, 0];
const INC_L: &[u8] = &[0x2c];
/// The spare space, for a routine that does not fit in its own.
const SPARE: usize = 0x270;
const JP_SPARE: &[u8] = &[0xc3, 0x70, 0x02];

/// LD C,n; CALL for each byte.
fn print(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|&byte| [&[0x0e, byte], CALL_PRINT].concat()).collect()
}

/// LD A,r; ADD A,n; LD C,A
fn offset(load: u8, by: u8) -> Vec<u8> {
    vec![load, 0xc6, by, 0x4f]
}

fn keeping_hl(code: &[&[u8]]) -> Vec<u8> {
    [PUSH_HL, &code.concat(), POP_HL].concat()
}

fn binary_move(prefix: &[u8], first: Vec<u8>, second: Vec<u8>) -> Vec<u8> {
    [&keeping_hl(&[&print(prefix)]), &keeping_hl(&[&first, CALL_PRINT]), &second, JP_PRINT].concat()
}

fn row_then_column(prefix: &[u8], row_offset: u8) -> Vec<u8> {
    binary_move(prefix, offset(LD_A_H, row_offset), offset(LD_A_L, 32))
}

fn decimal_move([before, between, after]: [&[u8]; 3], step: &[u8]) -> Vec<u8> {
    [
        &keeping_hl(&[&print(before)]),
        &keeping_hl(&[ROW_TO_HL, step, CALL_DECIMAL, &print(between)]),
        COLUMN_TO_HL,
        step,
        CALL_DECIMAL,
        &print(after),
        RET,
    ]
    .concat()
}

struct Area(Vec<u8>);

impl Area {
    fn new(name: &str, clear: &[u8], routine: &[u8]) -> Self {
        let area = Self(vec![0; 512]).poke(0x100, &[0xc3, 0x00, 0x03]).poke(0x103, JUMPS);
        let area = area.poke(0x1d0, name.as_bytes()).poke(0x1f0, clear);
        if routine.len() <= 47 {
            area.poke(0x200, routine)
        } else {
            area.poke(0x200, JP_SPARE).poke(SPARE, routine)
        }
    }

    fn poke(mut self, address: usize, bytes: &[u8]) -> Self {
        self.0[address - 0x100..][..bytes.len()].copy_from_slice(bytes);
        self
    }

    fn clear_eol(self, bits: u8, code: &[u8]) -> Self {
        self.poke(0x22f, &[bits]).poke(0x260, code)
    }

    fn stock() -> Self {
        let area = Self::new("(Televideo TS803)", b"\x1a", &row_then_column(b"\x1b=", 32));
        let slots = (0x230..).step_by(8).zip(b"()REWQTY");
        slots.fold(area.poke(0x22f, &[0xff]), |area, (at, &last)| area.poke(at, &[0x1b, last]))
    }

    fn import(&self) -> Description {
        Description::parse(&from_patch_area("TEST.COM", &self.0).unwrap()).unwrap()
    }
}

fn code(description: &Description, action: Action) -> String {
    description.code(action).map(Code::to_string).unwrap_or_default()
}

fn refusal(file: &[u8]) -> String {
    from_patch_area("TEST.COM", file).unwrap_err().to_string()
}

#[test]
fn recovers_eight_period_patches() {
    let ansi = decimal_move([b"\x1b[", b";", b"H"], INC_L);
    let hewlett_packard = decimal_move([b"\x1b&a", b"r", b"C"], &[]);
    let vt52 = row_then_column(b"\x1bY", 32);
    for (area, expected) in [
        (Area::stock(), ["Televideo TS803", "^Z", r"\E={row+32}{col+32}", r"\ET"]),
        (
            Area::new("(VT-100)", b"\x1b[2J\x1b[1;1H", &ansi).clear_eol(0xc0, b"\x1b[0K"),
            ["VT-100", r"\E[2J\E[1;1H", r"\E[{row+1:d};{col+1:d}H", r"\E[0K"],
        ),
        (
            Area::new("DEC VT-100", b"\x1b[H\x1b[J", &ansi).clear_eol(0xc3, b"\x1b[K"),
            ["DEC VT-100", r"\E[H\E[J", r"\E[{row+1:d};{col+1:d}H", r"\E[K"],
        ),
        (
            Area::new("NC100", b"\x01", &row_then_column(b"\x10", 70)).clear_eol(0xcf, b"\x1f"),
            ["NC100", "^A", "^P{row+70}{col+32}", "^_"],
        ),
        (
            Area::new("NC100", b"\x01", &row_then_column(b"\x10", 32)).clear_eol(0xcf, b"\x1f"),
            ["NC100", "^A", "^P{row+32}{col+32}", "^_"],
        ),
        (
            Area::new("ZX Spectrum +3", b"\x1bH\x1bJ", &vt52).clear_eol(0xdf, b"\x1bK"),
            ["ZX Spectrum +3", r"\EH\EJ", r"\EY{row+32}{col+32}", r"\EK"],
        ),
        (
            Area::new("Telcon Zorba", b"\x1bH\x1bE", &vt52).clear_eol(0xcf, b"\x1bK"),
            ["Telcon Zorba", r"\EH\EE", r"\EY{row+32}{col+32}", r"\EK"],
        ),
        (
            Area::new("HP-125", b"\x1bH\x1bJ", &hewlett_packard).clear_eol(0xff, b"\x1bK"),
            ["HP-125", r"\EH\EJ", r"\E&a{row:d}r{col:d}C", r"\EK"],
        ),
    ] {
        let imported = area.import();
        let [clear, moves, eol] =
            [Action::Clear, Action::Move, Action::ClearEol].map(|action| code(&imported, action));
        assert_eq!([imported.name(), &clear, &moves, &eol], expected);
        assert!(imported.clashes().is_empty());
    }
}

#[test]
fn reads_all_eight_strings_in_their_order() {
    let imported = Area::stock().import();
    let keys = "dim_off dim_on delete_line insert_line delete_character insert_character \
                clear_eol clear_eos";
    for (key, last) in keys.split_whitespace().zip("()REWQTY".chars()) {
        assert_eq!(code(&imported, Action::from_key(key).unwrap()), format!(r"\E{last}"));
    }
}

#[test]
fn recovers_the_column_first_and_a_shared_subroutine() {
    let column_first = binary_move(b"\x1b\x11", offset(LD_A_L, 0), offset(LD_A_H, 96));
    let imported = Area::new("Hazeltine", b"\x1b\x1c", &column_first).import();
    assert_eq!(code(&imported, Action::Move), r"\E^Q{col}{row+96}");

    // CALL and JP to a subroutine that sends A + 32.
    let (call, send_a) = ([0xcd, 0x70, 0x02], [&[0xc6, 32, 0x4f], JP_PRINT].concat());
    let row = keeping_hl(&[&[LD_A_H], &call]);
    let routine = [&keeping_hl(&[&print(b"\x1b=")]), &row, &[LD_A_L][..], JP_SPARE].concat();
    let imported = Area::new("Shared", b"\x1a", &routine).poke(SPARE, &send_a).import();
    assert_eq!(code(&imported, Action::Move), r"\E={row+32}{col+32}");
}

#[test]
fn ignores_junk_in_disabled_slots_and_after_the_name() {
    let area = Area::stock().poke(0x22f, &[0x40]).poke(0x1d0, b"(A \"B\"\\\x1b)\0old text");
    let imported = area.import();
    assert_eq!(imported.name(), "A \"B\"\\");
    assert_eq!(code(&imported, Action::ClearEol), r"\ET");
    assert_eq!(code(&imported, Action::ClearEos) + &code(&imported, Action::DimOn), "");
}

#[test]
fn a_clashing_string_is_kept_as_a_comment() {
    let text = from_patch_area("TEST.COM", &Area::stock().poke(0x268, b"\x1bT").0).unwrap();
    assert!(text.contains("\nclear_eol = '\\ET'\n# clear_eos = '\\ET'\n"), "{text}");
}

#[test]
fn a_whole_program_reads_as_its_first_pages_do() {
    let mut whole = Area::stock();
    whole.0.resize(22_784, 0x76);
    assert_eq!(whole.import(), Area::stock().import());
}

#[test]
fn refuses_what_is_not_a_patch_area() {
    for length in [0, 2, 13, 511] {
        assert!(refusal(&Area::stock().0[..length]).contains("truncated"), "{length}");
    }
    // MOV AH,4Ch; INT 21h
    assert!(refusal(&[&b"\xb4\x4c\xcd\x21"[..], &[0; 492]].concat()).contains("DOS program"));
    assert!(refusal(&[b'x'; 600]).contains("has no QTERM patch area"));
    assert!(refusal(&Area::stock().poke(0x1f0, &[0]).0).contains("no code to clear"));
}

#[test]
fn refuses_a_routine_that_gives_no_usable_answer() {
    // ADD A,A in place of the offset.
    let doubled = binary_move(b"\x1b=", vec![LD_A_H, 0x87, 0x4f], offset(LD_A_L, 32));
    for (routine, expected) in [
        (&[0x18, 0xfe][..], "never returns"),
        (&[0x76], "never returns"),
        (&[0xd3, 0x01, 0xc9], "I/O port"),
        (&[0xcd, 0x05, 0x00], "jumps to 0005h"),
        (&[0xcd, 0x09, 0x01, 0x18, 0xfb], "more than 64 bytes"),
        (RET, "sends nothing"),
        (&doubled, "fixed offsets"),
    ] {
        let message = refusal(&Area::new("Bad", b"\x1a", routine).0);
        assert!(message.contains(expected), "{message}");
    }
}
