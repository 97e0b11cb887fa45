use super::*;
use crate::{Random, hardware::KeyCode};

fn console(bytes: &[u8]) -> AnsiSys {
    let mut console = AnsiSys::new(AdapterKind::Vga);
    console.write(bytes);
    console
}

fn sent(console: &AnsiSys, key: Key) -> Vec<u8> {
    let mut bytes = Vec::new();
    console.key_bytes(key, &mut bytes);
    bytes
}

/// Mostly sequences, some of them broken, with text and stray bytes between.
fn stream(random: &mut Random) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..random.below(300) {
        match random.below(8) {
            0 => bytes.push(random.below(256) as u8),
            1 => bytes.extend(b"\r\n"),
            2 | 3 => bytes.extend((0..random.below(100)).map(|_| 0x20 + random.below(224) as u8)),
            _ => {
                let parameter = |random: &mut Random| match random.below(12) {
                    0 => String::new(),
                    1 => "\"ab\"".into(),
                    2 => format!("={}", random.below(20)),
                    3 => random.below(1000).to_string(),
                    _ => random.below(50).to_string(),
                };
                let parameters: Vec<_> = (0..random.below(4)).map(|_| parameter(random)).collect();
                bytes.extend(format!("\x1b[{}", parameters.join(";")).bytes());
                bytes.extend(random.pick(b"mmmmmmmmHHHHHHHHABCDfJKsunhlpqRM\x1b"));
            }
        }
    }
    bytes
}

#[test]
fn any_stream_cut_anywhere_gives_what_byte_by_byte_gives() {
    let mut random = Random::new(20);
    for round in 0..300 {
        let kind = [AdapterKind::Vga, AdapterKind::Ega, AdapterKind::Hercules][round % 3];
        let bytes = stream(&mut random);
        let [mut whole, mut cut, mut plain] = [(); 3].map(|()| AnsiSys::new(kind));
        whole.write(&bytes);
        bytes.chunks(1 + random.below(23) as usize).for_each(|piece| cut.write(piece));
        bytes.iter().for_each(|&byte| drop(plain.trace(byte)));
        let state = |console: &mut AnsiSys| {
            (console.frame().to_still(), console.attribute, console.replies.clone())
        };
        assert!(state(&mut whole) == state(&mut plain), "round {round}, whole");
        assert!(state(&mut cut) == state(&mut plain), "round {round}, cut");
    }
}

#[test]
fn reports_the_cursor_in_two_digits_each() {
    let mut replies = Vec::new();
    console(b"hello\x1b[6n").take_replies(&mut replies);
    assert_eq!(replies, b"\x1b[01;06R\r");
    assert!(console(&b"\x1b[n".repeat(10_000)).replies.len() < 5_000);
}

#[test]
fn forty_columns_wrap_at_forty() {
    let text = console(&[b"\x1b[?1h".as_slice(), &[b'x'; 41]].concat()).frame().screen().text();
    assert!(text.starts_with(&format!("{}\nx\n", "x".repeat(40))));
}

#[test]
fn graphics_modes_draw_scroll_and_erase_pixels() {
    let lit = |bytes: &[u8]| {
        let mut console = console(bytes);
        let picture = console.frame().graphics().unwrap();
        let first = picture.pixels().iter().position(|&colour| colour != 0);
        first.map(|at| (at % 320, at / 320, picture.pixels()[at]))
    };
    assert_eq!(lit(b"\x1b[=13h\x1b[1;33;44m\x1b[3;2H\xdb"), Some((8, 16, 14)));
    assert_eq!(lit(b"\x1b[=13h\x1b[3;2H\xdb\x1b[25H\n"), Some((8, 8, 7)));
    assert_eq!(lit(b"\x1b[=13h\x1b[44m\xdb\r\x1b[K"), None);
    assert_eq!(lit(b"\x1b[=19h\x1b[44m\xdb\x1b[2J"), None);
}

#[test]
fn keys_arrive_as_dos_delivers_them() {
    let console = console(b"");
    let function = |number| Key::new(KeyCode::Function(number));
    for (key, bytes) in [
        (Key::UP, &[0, 0x48][..]),
        (Key::PAGE_DOWN.with_ctrl(), &[0, 0x76]),
        (function(10).with_shift(), &[0, 0x5d]),
        (function(12).with_alt(), &[0, 0x8c]),
        (Key::char('x').with_alt(), &[0, 0x2d]),
        (Key::char('=').with_alt(), &[0, 0x83]),
        (Key::TAB.with_shift(), &[0, 0x0f]),
        (Key::char('é'), &[0x82]),
        (Key::BACKSPACE, &[0x08]),
    ] {
        assert_eq!(sent(&console, key), bytes, "{key}");
    }
}

#[test]
fn keys_can_be_reassigned_until_the_table_is_full() {
    let mut console = console(b"\x1b[0;59;\"dir\";13p\x1b['a';'b'p");
    assert_eq!(
        (sent(&console, Key::F1), sent(&console, Key::char('a'))),
        (b"dir\r".to_vec(), b"b".to_vec())
    );
    console.write(format!("\x1b[0;59p\x1b[120;'{}'p", "y".repeat(400)).as_bytes());
    assert_eq!(
        (sent(&console, Key::F1), sent(&console, Key::char('x'))),
        (vec![0, 0x3b], b"x".to_vec())
    );
}

#[test]
fn keeps_the_last_rows_of_a_tall_picture() {
    let mut console = console(b"");
    console.keep_history(30);
    (0..100).for_each(|line| console.write(format!("\r\n{line}").as_bytes()));
    let expected: String = (70..100).map(|line| format!("{line}\n")).collect();
    assert_eq!(console.whole_picture().text(), expected);
}
