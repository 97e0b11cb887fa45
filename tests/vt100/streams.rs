//! Seeded streams of everything that the models obey.

use crate::{BOTH, fed};
use glasstty::{Random, hardware::Device};

/// Text among moves, edits, regions and modes. `with_sizes` adds what only the VT100 has.
pub fn random_stream(seed: u64, with_sizes: bool) -> String {
    let mut random = Random::new(seed);
    (0..150).map(|_| random_piece(&mut random, with_sizes)).collect()
}

fn random_piece(random: &mut Random, with_sizes: bool) -> String {
    let (row, other_row, column) = (random.below(27), random.below(27), random.below(90));
    let count = if random.chance(1, 6) { random.below(100) } else { random.below(5) };
    let (switch, extent) = (pick(random, &["h", "l"]), random.below(3));
    match random.below(if with_sizes { 32 } else { 30 }) {
        0..9 => {
            let length = if random.chance(1, 4) { random.below(120) } else { random.below(12) };
            (0..length).map(|_| char::from(random.between(0x20..=0x7e) as u8)).collect()
        }
        9..12 => pick(random, &["\r", "\n", "\r\n", "\x08", "\t", "\x0b", "\x0c"]).into(),
        12..14 => pick(random, &["\x1bD", "\x1bM", "\x1bE", "\x1b7", "\x1b8", "\x1bH"]).into(),
        14..17 => format!("\x1b[{row};{column}{}", pick(random, &["H", "H", "f"])),
        17 => format!("\x1b[{row};79Hxy"),
        18..20 => format!("\x1b[{count}{}", pick(random, &["A", "B", "C", "D"])),
        20..22 => format!("\x1b[{count}{}", pick(random, &["L", "M", "P", "@"])),
        22 => format!("\x1b[{extent}{}", pick(random, &["K", "K", "K", "K", "J"])),
        23..25 => format!("\x1b[{row};{other_row}r"),
        25..28 => format!("\x1b[{}{switch}", pick(random, &["?6", "?7", "4", "20"])),
        28 => format!("\x1b[{};{}m", random.below(8), random.between(20..=49)),
        29 => pick(random, &["\x1b[g", "\x1b[3g", "\x1b[r", "\x1b[H", "\x1b[?5h"]).into(),
        30 => pick(random, &["\x1b#3", "\x1b#4", "\x1b#5", "\x1b#6"]).into(),
        _ => pick(random, &["\x1b#8", "\x1b[?3h", "\x1b[?3l", "\x1b[?2l", "\x1b<", "\x1bc"]).into(),
    }
}

fn pick(random: &mut Random, choices: &[&'static str]) -> &'static str {
    choices[random.below(choices.len() as u32) as usize]
}

/// `trace` takes no fast path.
#[test]
fn the_fast_paths_agree_with_one_byte_at_a_time() {
    let others = [
        "base = 'vt100'\nansi_colour = true",
        "base = 'vt100'\nrows = 2\ncolumns = 1",
        "base = 'xterm-color'\nrows = 1\ncolumns = 3",
    ];
    let odd = ["\x1b[38;5;4m", "\x1b[3b", "\x1b(0", "\x1b(B", "\x1bN", "é漢", "\x1b[6n", "\x1b[2S"];
    for (seed, terminal) in (0..150).zip(BOTH.iter().chain(&others).cycle()) {
        let mut random = Random::new(seed);
        let (mut fast, mut plain) = (fed(terminal, ""), fed(terminal, ""));
        for _ in 0..30 {
            let mut bytes: Vec<u8> =
                (0..5).flat_map(|_| random_piece(&mut random, true).into_bytes()).collect();
            let at = random.below(bytes.len() as u32 + 1) as usize;
            bytes.splice(at..at, pick(&mut random, &odd).bytes());
            bytes.chunks(1 + random.below(60) as usize).for_each(|part| fast.write(part));
            bytes.iter().for_each(|&byte| drop(plain.trace(byte)));
            assert!(fast.frame().screen() == plain.frame().screen(), "{terminal}, seed {seed}");
        }
        assert_eq!(replies(&mut *fast), replies(&mut *plain), "{terminal}, seed {seed}");
    }
}

/// The `xterm-color` model passes some attributes to its crate as they come, and changes others.
#[test]
fn any_attributes_agree_with_one_byte_at_a_time() {
    let mut streams = vec![format!("\x1b[{}7m", "1;".repeat(16))];
    for number in 0..=300 {
        for (before, after) in
            [("", ""), ("0", ";4"), ("1;", ""), ("5;", ""), ("38;5;", ";7"), ("48;2;1;", ";3;4")]
        {
            streams.push(format!("\x1b[{before}{number}{after}m"));
        }
    }
    for terminal in ["vt100", "xterm-color"] {
        let small = format!("base = '{terminal}'\nrows = 2\ncolumns = 4\nansi_colour = true");
        let (mut fast, mut plain) = (fed(&small, ""), fed(&small, ""));
        for attributes in &streams {
            let stream = format!("\x1b[m\r{attributes}a\x1b[5m{attributes}b");
            fast.write(stream.as_bytes());
            stream.bytes().for_each(|byte| drop(plain.trace(byte)));
            assert!(fast.frame().screen() == plain.frame().screen(), "{terminal}: {stream:?}");
        }
    }
}

/// `xterm-color` leaves lines to its crate only where it can see that the cursor starts a row.
#[test]
fn lines_edited_after_any_move_agree_with_one_byte_at_a_time() {
    let moves =
        ["\x1b[2;1H", "\x1b[12;1H", "\x1b[2;11H", "\x1b[2;5;1H", "\r", "[2;1H", "\x1b[9;1H"];
    for setting in ["", "\x1b[2;4r", "\x1b[2;4r\x1b[?6h"] {
        for (step, edit) in moves.iter().flat_map(|step| [(step, 'L'), (step, 'M')]) {
            let stream = format!("one\r\ntwo\r\nthree{setting}\x1b[2;3H{step}\x1b[{edit}xy");
            let (mut fast, mut plain) = (fed("xterm-color", &stream), fed("xterm-color", ""));
            stream.bytes().for_each(|byte| drop(plain.trace(byte)));
            assert!(fast.frame().screen() == plain.frame().screen(), "{stream:?}");
        }
    }
}

#[test]
fn an_emoji_in_the_last_cell_stays_there_and_can_be_overwritten() {
    let mut terminal = fed("xterm-color", "\x1b[24;80H\u{2764}\u{fe0f}");
    assert!(terminal.frame().screen().row_text(23).ends_with('\u{2764}'));
    terminal.write(b"\x1b[23;80Ha\x1b[24;80Hb");
    assert!(terminal.frame().screen().row_text(23).ends_with('b'));
}

pub fn replies(device: &mut dyn Device) -> String {
    let mut replies = Vec::new();
    device.take_replies(&mut replies);
    String::from_utf8(replies).unwrap()
}
