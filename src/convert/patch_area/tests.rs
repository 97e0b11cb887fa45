//! Patch areas assembled here, with the codes of eight patches that were in use.

use super::*;
use crate::{
    Random,
    hardware::terminal::{Description, Values},
};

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
    // CALL 0021h, and CALL 0005h after OR H; LD C,H; CALL 0021h
    for z80 in [&b"\x3a\xcd\x21\x00\xc9"[..], b"\xb4\x4c\xcd\x21\x00\xcd\x05\x00"] {
        assert!(refusal(z80).starts_with("TEST.COM has no QTERM patch area"), "{z80:?}");
    }
    assert!(refusal(&[0; 600]).contains("has no QTERM patch area"));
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

/// The records of an overlay: all that is not zero after the program's jumps.
fn intel_hex(area: &Area) -> String {
    let blocks = (0x100_u16..).step_by(16).zip(area.0.chunks(16)).skip(1);
    let record = |(address, data): (u16, &[u8])| {
        let mut bytes = [&[data.len() as u8][..], &address.to_be_bytes(), &[0], data].concat();
        bytes.push(bytes.iter().fold(0_u8, |sum, &byte| sum.wrapping_sub(byte)));
        format!(":{}\r\n", bytes.iter().map(|byte| format!("{byte:02X}")).collect::<String>())
    };
    blocks.filter(|(_, data)| *data != [0; 16]).map(record).collect()
}

#[test]
fn an_overlay_reads_as_the_program_that_it_patches() {
    let expected = Area::stock().import();
    let records = intel_hex(&Area::stock());
    for overlay in [
        format!("{records}:00000001FF\r\n"),
        format!(
            "\u{feff}\n{}:0000000000\n\x1a\x1ajunk",
            records.to_lowercase().replace('\r', " \n")
        ),
    ] {
        assert_eq!(Area(overlay.into()).import(), expected);
    }
    for filler in [0x00, 0xff] {
        let loaded = Area::stock().poke(0x100, &[filler; 16]);
        assert_eq!(Area(loaded.0[..384].into()).import(), expected);
    }
}

#[test]
fn a_damaged_overlay_is_refused_by_line() {
    let first = intel_hex(&Area::stock()).lines().next().unwrap().to_owned();
    for (second, expected) in [
        (":0101F0001AF5", "line 2: the record's checksum is wrong"),
        (":0201F0001AF3", "line 2: the record is not as long"),
        (":01", "line 2: the record is cut short"),
        ("org 1f0h", "line 2: this is not an Intel HEX record"),
        (":0101F0001AF4", "has no move routine"),
    ] {
        let message = refusal(format!("{first}\n{second}").as_bytes());
        assert!(message.contains(expected), "{message}");
    }
}

fn described(lines: &str) -> Description {
    Description::parse(&format!("base = 'adm3a'\n{lines}")).unwrap()
}

fn applied(description: &Description, area: &Area) -> Area {
    Area(apply_to_patch_area(description, "TEST.COM", &area.0).unwrap().bytes)
}

fn assert_survives_applying(description: &Description, area: &Area) -> Area {
    let patched = applied(description, area);
    let imported = patched.import();
    for action in [Action::Clear, Action::Move] {
        assert_eq!(code(&imported, action), code(description, action));
    }
    patched
}

#[test]
fn every_built_in_is_applied_and_imported_again() {
    for name in Description::built_in_names() {
        let description = Description::built_in(name).unwrap();
        let imported = assert_survives_applying(&description, &Area::stock()).import();
        assert_eq!(imported.name(), description.name());
        for action in &STRINGS[2..] {
            assert_eq!(code(&imported, *action), code(&description, *action), "{name}");
        }
    }
}

#[test]
fn the_televideo_gets_the_strings_that_rogue_came_with() {
    let patched = applied(&Description::built_in("tvi925").unwrap(), &Area::stock());
    assert_eq!(patched.0[CAPABILITIES..], Area::stock().0[CAPABILITIES..]);
}

#[test]
fn generated_moves_are_applied_over_one_another_and_imported_again() {
    let (mut random, mut area) = (Random::new(1), Area::stock());
    for _ in 0..25 {
        let mut pick = |choices: &[&'static str]| *random.pick(choices).unwrap();
        let forms = ["", "+32", "+128", ":d", "+1:d", "+200:d", ":2d", "+1:2d", "+50:3d"];
        let [one, two] =
            if pick(&["row", "col"]) == "row" { ["row", "col"] } else { ["col", "row"] };
        let (lead, end) = (pick(&["^P", r"\E=", r"\E&a", r"\E^@"]), pick(&["H", "^M", r"\E\\"]));
        let moves = format!("{lead}{{{one}{}}};{{{two}{}}}{end}", pick(&forms), pick(&forms));
        area = assert_survives_applying(&described(&format!("move = '{moves}'")), &area);
    }
}

#[test]
fn a_long_routine_takes_only_free_space_and_leaves_the_program_alone() {
    let long = described(r"move = '\E[{row:3d};{col:3d}H'");
    // Rogue's code starts at 0300h and QTERM's at 0500h.
    for (entry, spare_end) in [(0x03, 512), (0x05, 1024)] {
        let mut area = Area::stock().poke(0x102, &[entry]).poke(0x270, &[0xc9; 20]);
        area.0.resize(spare_end, 0);
        area.0.resize(2000, 0x76);
        let patched = assert_survives_applying(&long, &area);
        for kept in [0..SIGN_ON.start, 0x170..0x184, spare_end..2000] {
            assert_eq!(patched.0[kept.clone()], area.0[kept]);
        }
        let sent = MoveRoutine::load(&patched.0).call(Values::at(9, 79));
        assert_eq!(sent.unwrap(), b"\x1b[009;079H");
    }
    let full = Area::stock().poke(0x2f0, &[0xc9]);
    let message = apply_to_patch_area(&long, "TEST.COM", &full.0).unwrap_err().to_string();
    assert!(message.starts_with("`move`") && message.contains("room for 47"), "{message}");
}

#[test]
fn a_code_that_cannot_fit_is_named() {
    let apply = |lines| apply_to_patch_area(&described(lines), "TEST.COM", &Area::stock().0);
    for (lines, expected) in [
        (r"clear = '\E234567890123456'", "has 16 bytes, and the patch area has room for 15"),
        ("clear = '^Z^@'", "`clear` ('^Z^@') has a NUL"),
        (r"move = '\E={row:3d}{col+200:3d}'", "has numbers too large"),
    ] {
        let message = apply(lines).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let lines = "clear = '\\E23456789012345'\nclear_eol = '\\ET345678'\nclear_eos = '\\EY34567'\n\
                 dim_on = '\\E)'\ndim_off = '\\E^@'\ncolumns = 64";
    let patched = apply(lines).unwrap();
    assert_eq!(patched.bytes[CAPABILITIES], 0x80);
    let warnings = patched.warnings.join("\n");
    for part in ["`clear_eol`", "`dim_off`", "has 64x24", "the delays of `clear`"] {
        assert!(warnings.contains(part), "{warnings}");
    }
}
