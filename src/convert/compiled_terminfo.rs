//! Writes a terminfo entry in the compiled form that term(5) describes, so that no `tic` is needed.

use std::collections::BTreeMap;

const MAGIC: i16 = 0o432;
const ABSENT: i16 = -1;
/// The most that curses reads of an entry in this form.
const LARGEST_ENTRY: usize = 4096;

// Where the format keeps each capability that an exported entry can have.
#[rustfmt::skip]
const BOOLEANS: &[(&str, usize)] = &[
    ("bw", 0), ("am", 1), ("xenl", 4), ("msgr", 14), ("hz", 18), ("bce", 28),
];
#[rustfmt::skip]
const NUMBERS: &[(&str, usize)] = &[
    ("cols", 0), ("it", 1), ("lines", 2), ("xmc", 4), ("colors", 13), ("pairs", 14),
];
#[rustfmt::skip]
const STRINGS: &[(&str, usize)] = &[
    ("cbt", 0), ("bel", 1), ("cr", 2), ("csr", 3), ("tbc", 4), ("clear", 5), ("el", 6), ("ed", 7),
    ("hpa", 8), ("cup", 10), ("cud1", 11), ("home", 12), ("civis", 13), ("cub1", 14), ("cnorm", 16),
    ("cuf1", 17), ("ll", 18), ("cuu1", 19), ("dch1", 21), ("dl1", 22), ("smacs", 25), ("blink", 26),
    ("bold", 27), ("smcup", 28), ("dim", 30), ("smir", 31), ("invis", 32), ("rev", 34),
    ("smso", 35), ("smul", 36), ("ech", 37), ("rmacs", 38), ("sgr0", 39), ("rmcup", 40),
    ("rmir", 42), ("rmso", 43), ("rmul", 44), ("ich1", 52), ("il1", 53), ("kbs", 55), ("kdch1", 59),
    ("kcud1", 61), ("kf1", 66), ("kf10", 67), ("kf2", 68), ("kf3", 69), ("kf4", 70), ("kf5", 71),
    ("kf6", 72), ("kf7", 73), ("kf8", 74), ("kf9", 75), ("khome", 76), ("kich1", 77), ("kcub1", 79),
    ("knp", 81), ("kpp", 82), ("kcuf1", 83), ("kcuu1", 87), ("nel", 103), ("dch", 105), ("dl", 106),
    ("cud", 107), ("ich", 108), ("indn", 109), ("il", 110), ("cub", 111), ("cuf", 112),
    ("rin", 113), ("cuu", 114), ("rc", 126), ("vpa", 127), ("sc", 128), ("ind", 129), ("ri", 130),
    ("sgr", 131), ("hts", 132), ("ht", 134), ("acsc", 146), ("kcbt", 148), ("smam", 151),
    ("rmam", 152), ("kend", 164), ("kf11", 216), ("kf12", 217), ("kf13", 218), ("kf14", 219),
    ("kf15", 220), ("kf16", 221), ("el1", 269), ("u6", 293), ("u7", 294), ("op", 297),
    ("setaf", 359), ("setab", 360),
];

/// `flags` are booleans and numbers as a source has them, such as `am` and `cols#80`.
pub(super) fn compile(
    name: &str,
    flags: &[String],
    strings: &BTreeMap<String, Vec<u8>>,
) -> Vec<u8> {
    let size = |places: &[(&str, usize)]| places.last().map_or(0, |(_, place)| place + 1);
    let names = format!("{name}|as glasstty describes it\0");

    let mut booleans = vec![0; size(BOOLEANS)];
    for &(name, place) in BOOLEANS {
        booleans[place] = flags.iter().any(|flag| flag == name).into();
    }
    let mut numbers = vec![ABSENT; size(NUMBERS)];
    for &(name, place) in NUMBERS {
        let value = |flag: &String| flag.strip_prefix(name)?.strip_prefix('#')?.parse().ok();
        numbers[place] = flags.iter().find_map(value).unwrap_or(ABSENT);
    }
    let (mut offsets, mut table) = (vec![ABSENT; size(STRINGS)], Vec::new());
    // What is left when the header, the sections above and a byte of padding are counted.
    let room = LARGEST_ENTRY
        .saturating_sub(13 + names.len() + booleans.len() + 2 * (numbers.len() + offsets.len()));
    for &(name, place) in STRINGS {
        if let Some(string) = strings.get(name).filter(|string| table.len() + string.len() < room) {
            offsets[place] = table.len() as i16;
            // A string cannot hold a NUL, and curses sends 80h in its place.
            table.extend(string.iter().map(|&byte| if byte == 0 { 0x80 } else { byte }));
            table.push(0);
        }
    }

    let sizes = [names.len(), booleans.len(), numbers.len(), offsets.len(), table.len()];
    let header = [MAGIC].into_iter().chain(sizes.map(|size| size as i16));
    let mut entry: Vec<_> = header.flat_map(i16::to_le_bytes).collect();
    entry.extend(names.bytes().chain(booleans));
    entry.resize(entry.len().next_multiple_of(2), 0);
    entry.extend(numbers.into_iter().chain(offsets).flat_map(i16::to_le_bytes).chain(table));
    entry
}
