//! The importers: patch areas and compiled terminfo entries.

use crate::{convert, hardware::terminal::Description};

/// Any bytes as a program; behind a good jump table, so that the routine is run; and as Intel HEX.
pub fn fuzz_patch_area(bytes: &[u8]) {
    let mut area =
        [b"\xc3\x00\x03\xc3\x06\x00\xc3\x09\x00\xc3\x0c\x00\xc3", &[0; 195][..], bytes].concat();
    area.resize(area.len().max(512), 0);
    let records = [b":0101F0001AF4\n", bytes].concat();
    for file in [bytes, &area, &records] {
        must_load(convert::from_patch_area("FUZZ.COM", file).ok());
    }
    let vt52 = Description::built_in("vt52").expect("it is built in");
    convert::apply_to_patch_area(&vt52, "FUZZ.COM", &area).expect("its codes always fit");
}

pub fn fuzz_terminfo(bytes: &[u8]) {
    must_load(convert::from_terminfo("fuzz", bytes).ok());
}

fn must_load(imported: Option<String>) {
    if let Some(text) = imported {
        convert::to_terminfo(&Description::parse(&text).expect("an imported description loads"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    fn noise(random: &mut Random, alphabet: &[u8], length: usize) -> Vec<u8> {
        (0..length).map(|_| alphabet[random.below(alphabet.len() as u32) as usize]).collect()
    }

    #[test]
    fn any_machine_code_is_imported_or_refused() {
        let (mut random, every_byte) = (Random::new(1), Vec::from_iter(0..=255));
        for _ in 0..300 {
            fuzz_patch_area(&noise(&mut random, &every_byte, 816));
        }
    }

    /// A compiled entry with only `clear` and `cup`, the sixth and eleventh strings.
    fn entry(cup: &[u8]) -> Vec<u8> {
        let table = [b"\x1a\0", cup, b"\0"].concat();
        let header = [0x011a, 2, 0, 0, 11, table.len() as i16, i16::from(b'x')];
        let offsets = [-1, -1, -1, -1, -1, 0, -1, -1, -1, -1, 2];
        header.into_iter().chain(offsets).flat_map(i16::to_le_bytes).chain(table).collect()
    }

    #[test]
    fn any_move_program_is_imported_or_refused() {
        let imported = convert::from_terminfo("x", &entry(b"\x1b$%p2%3d%p1%02d")).unwrap();
        assert!(imported.contains(r"move = '\E${col:3d}{row:2d}'"), "{imported}");
        for cup in [
            "%p1%p2%/%c",
            "%p1%p2%m%c",
            "%{2147483647}%{2}%+%c",
            "%{99999}%{99999}%*%c",
            "%p1%65535d",
            "%p1%.65535d",
            "%p0%c",
        ] {
            assert!(convert::from_terminfo("x", &entry(cup.as_bytes())).is_err(), "{cup}");
        }
        let mut random = Random::new(1);
        for _ in 0..2000 {
            fuzz_terminfo(&entry(&noise(
                &mut random,
                b"%%%%%pp1290{}'cdxsl+-*/m?te;iPgaA$<>.:#",
                12,
            )));
        }
    }
}
