//! Whole streams: recorded ones with known screens, and random ones.

use crate::{Probe, ZORBA, after, common, described, encoding::Judge};
use glasstty::{
    Random,
    hardware::{Description, Style},
    internals::terminal::fuzz_stream,
};
use std::{fs, path::Path};

fn replay(name: &str, stream: &Path) -> Probe {
    let mut terminal = after(name, fs::read(stream).unwrap());
    let expected = fs::read_to_string(stream.with_extension("txt")).unwrap();
    let expected: String = expected.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    assert_eq!(terminal.screen().text(), expected, "{} on {name}", stream.display());
    terminal
}

#[test]
fn curses_output_gives_the_screen_that_curses_held() {
    let data = common::data("terminals");
    for name in ["adm31", "adm3a", "ansi.sys", "tvi912", "tvi925", "tvi950", "wy50", "wy60"] {
        for stream in ["curses-a.bin", "curses-b.bin"] {
            replay(name, &data.join(name).join(stream));
        }
    }
    replay("tvi920", &data.join("tvi912/curses-a.bin"));
}

#[test]
#[ignore = "needs GLASSTTY_REFERENCE_DATA"]
fn the_original_rogue_gives_its_screens_on_every_terminal_that_its_manual_lists() {
    let data = common::reference_data("rogue");
    for name in ["tvi912", "tvi925", "tvi950", "adm31", "wy50", "wy60", "f100", "c128"] {
        assert_eq!(replay(name, &data.join("tvi-explore.bin")).cursor(), (3, 53));
        assert_eq!(replay(name, &data.join("tvi-inventory.bin")).cursor(), (23, 79));
    }
    let patch = r"name = 'VT-100'
        clear = '\E[2J\E[1;1H'
        move = '\E[{row+1:d};{col+1:d}H'
        clear_eol = '\E[0K'";
    for name in ["vt100", patch] {
        assert_eq!(replay(name, &data.join("vt100-explore.bin")).cursor(), (5, 6));
    }
}

/// Text, moves, line ends and commands in about the measure that reaches every state.
fn noise(random: &mut Random, parts: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..parts {
        let mut byte = |from: u32, count: u32| (from + random.below(count)) as u8;
        match byte(0, 13) {
            0 | 1 => bytes.extend((0..byte(0, 100)).map(|_| byte(32, 95))),
            2 => bytes.extend(b"\r\n"),
            3 => bytes.extend([0x1b, b"=Y"[usize::from(byte(0, 2))], byte(30, 30), byte(30, 90)]),
            4 => bytes.push(byte(0, 32)),
            5 => bytes.push(byte(0, 256)),
            6 => bytes.extend(
                format!("\x1b[{};{}{}", byte(0, 30), byte(0, 256), char::from(byte(64, 63)))
                    .bytes(),
            ),
            7 => bytes.extend([0x1b, b"G`.HB"[usize::from(byte(0, 5))], byte(48, 12)]),
            8 => bytes.extend([b"~`"[usize::from(byte(0, 2))], byte(0, 32), byte(0, 128)]),
            _ => bytes.extend([0x1b, byte(32, 95)]),
        }
    }
    bytes
}

#[test]
fn words_parted_by_steps_to_the_right_agree_with_one_byte_at_a_time() {
    for name in ["tvi925", "adm3a", "base = 'tvi925'\nright_wraps = false"] {
        for indent in 0..4 {
            let stream = "-".repeat(200) + "\x1e" + &" ".repeat(indent) + &"ab\x0c".repeat(70);
            let mut traced = after(name, "");
            stream.bytes().for_each(|byte| drop(traced.0.trace(byte)));
            assert!(after(name, &stream).screen() == traced.screen(), "{name}, from {indent}");
        }
    }
}

#[test]
fn cutting_a_stream_anywhere_changes_nothing() {
    let odd = [
        "base = 'tvi925'\nrows = 1\ncolumns = 1",
        "base = 'vt100'\nrows = 1\ncolumns = 1",
        "base = 'vt100'\nrows = 255\ncolumns = 255",
        "base = 'wy50'\nwrap = 'deferred'\nmove = '\\E={col+31}{row+33}'\ncolumns = 200",
        "base = 'hz1500'\nbell = '`b'\nrow_modulo = 8\nrepeat_last = '\\Er{count+32}'",
        "base = 'hz1500'\nbell = '`b'\ntab = '|'",
    ];
    let mut random = Random::new(1);
    for name in Description::built_in_names().chain([ZORBA, ANSI_BY_CODES]).chain(odd) {
        let description = described(name);
        for _ in 0..20 {
            let [mut whole, mut cut, mut traced] = [(); 3].map(|()| Probe::of(&description));
            for _ in 0..4 {
                let stream = noise(&mut random, 60);
                whole.send(&stream);
                for piece in stream.chunks(1 + random.below(9) as usize) {
                    cut.send(piece);
                }
                // Tracing takes none of the shortcuts that writing does.
                for &byte in &stream {
                    traced.0.trace(byte);
                }
                let expected = (traced.screen().clone(), traced.replies(), traced.0.take_bell());
                for other in [&mut whole, &mut cut] {
                    let found = (other.screen().clone(), other.replies(), other.0.take_bell());
                    assert!(found == expected, "{name}: {}", stream.escape_ascii());
                }
            }
        }
    }
}

/// An ANSI terminal made of codes alone.
const ANSI_BY_CODES: &str = r"
    name = 'ANSI'
    clear = '\E[H\E[2J'
    move = '\E[{row+1:d};{col+1:d}H'
    wrap = 'deferred'
    index = '\ED'
    reverse_line_feed = '\EM'
    clear_bol = '\E[1K'
    insert_lines = '\E[{count:d}L'
    delete_lines = '\E[{count:d}M'
    insert_characters = '\E[{count:d}@'
    delete_characters = '\E[{count:d}P'
    erase_characters = '\E[{count:d}X'
    repeat_last = '\E[{count:d}b'
    scroll_up_by = '\E[{count:d}S'
    scroll_down_by = '\E[{count:d}T'
    scroll_region = '\E[{row+1:d};{row2+1:d}r'
    ansi_attributes = '\E[{numbers}m'
";

#[test]
fn counted_codes_and_regions_agree_with_another_emulator() {
    let mut random = Random::new(6);
    let (mut ours, mut theirs) = (after(ANSI_BY_CODES, ""), Judge::new());
    for _ in 0..200 {
        let (top, bottom) = (random.between(1..=11), random.between(12..=24));
        let mut stream = format!("\x1b[{top};{bottom}r");
        for _ in 0..10 {
            let (row, column) = (random.between(top..=bottom), random.between(1..=40));
            let count = random.between(1..=30);
            let code = match *random.pick(b"LM@PXbSTKDI").unwrap() {
                b'K' => "\x1b[1K".into(),
                b'D' => "\x1bD".into(),
                b'I' => "\x1bM".into(),
                last => format!(
                    "\x1b[{}{}",
                    if last == b'b' { count } else { 1 + count / 8 },
                    char::from(last)
                ),
            };
            stream += &format!("\x1b[{row};{column}Hsome text\x1b[{row};{column}H{row}\x1b[0;7m");
            stream += &format!("!{code}");
        }
        theirs.send(stream.as_bytes());
        assert_eq!(ours.send(&stream).screen().text(), theirs.text(), "{stream:?}");
    }
    for (numbers, style) in [
        ("1;4;7", Style::BOLD | Style::UNDERLINE | Style::REVERSE),
        ("5;7;27;31", Style::BLINK),
        ("4;;2;38;5;1", Style::DIM),
    ] {
        assert_eq!(
            after(ANSI_BY_CODES, format!("\x1b[{numbers}mx")).style(0, 0),
            style,
            "{numbers}"
        );
    }
}

#[test]
fn no_stream_panics_a_terminal_its_encoder_or_its_key_decoder() {
    let mut random = Random::new(2);
    for choice in 0..140 {
        let mut stream = vec![choice];
        stream.extend(noise(&mut random, 200));
        stream.extend((0..500).map(|_| random.below(256) as u8));
        fuzz_stream(&stream);
    }
}

#[test]
fn answers_that_nobody_takes_do_not_pile_up() {
    for (name, question) in [("tvi925", "\x1b?"), ("vt100", "\x1b[6n")] {
        assert!((1000..5000).contains(&after(name, question.repeat(10_000)).replies().len()));
    }
}
