//! Pages, sending, monitor mode and programmed keys on the ADM-31, the TeleVideos and the Wyses.

use crate::{after, described};
use glasstty::hardware::{Colouring, Encoder, Key, KeyCode, Pen, Position, Screen, Style};

const SENDERS: [&str; 7] = ["adm31", "tvi912", "tvi920", "tvi925", "tvi950", "wy50", "wy60"];

/// Two fields, the first filled in, with the cursor at the end of the second's text.
const FORM: &str =
    "\x1b*\x1b)Name\x1b(\x1b= *\x1b)Age\x1b(\x1b=! \x1b)Town\x1b(\x1b&\x1eAnn\t7\tLeeds";

#[test]
fn each_page_keeps_its_text_and_its_cursor() {
    for name in SENDERS.into_iter().filter(|&name| name != "wy50") {
        let mut terminal = after(name, "first\x1b-1!!second\x1b/");
        assert_eq!(terminal.text(), "| second", "{name}");
        assert!(["!!'\r", "1!'\r"].contains(&&*terminal.replies()), "{name}");
        assert_eq!(terminal.send("\x1b-0 %!").text(), "first!", "{name}");
        assert_eq!(terminal.send("\x1bK?").text(), "| second?", "{name}");
    }
    assert_eq!(after("tvi950", "a\x1bJd\x1b-3 !e").text(), "de");
    assert_eq!(after("wy60", "a\x1bw1b\x1bw0c\x1bwG").text(), "ac");
}

#[test]
fn a_form_is_sent_with_or_without_its_protected_fields() {
    for name in SENDERS {
        for (request, sent) in [
            ('4', "\x1cLeeds\r"),
            ('5', "\x1cAnn\x1c7\x1f\x1cLeeds\r"),
            ('6', "\x1b)Town\x1b(Leeds\r"),
            ('7', "\x1b)Name\x1b(Ann\x1b)Age\x1b(7\x1f\x1b)Town\x1b(Leeds\r"),
        ] {
            assert_eq!(after(name, format!("{FORM}\x1b{request}")).replies(), sent, "{name}");
        }
    }
    let own_delimiters = format!("\x1bx0,\0\x1bx1\r\n\x1bx4\x03\0{FORM}\x1b5");
    assert_eq!(after("tvi950", own_delimiters).replies(), ",Ann,7\r\n,Leeds\x03");
    let described = "base = 'adm31'\n[delimiters]\nfield = false\nend = '^D'";
    assert_eq!(after(described, format!("{FORM}\x1b4")).replies(), "Leeds\x04");
    assert_eq!(after("tvi925", "a\x1bG4b\x1b6").replies(), "a\x1bG4b\r");
}

#[test]
fn a_message_lies_between_its_marks() {
    let mut wyse = after("wy50", "not\x1b8this\r\ntoo\x1b9nor\x1bS");
    assert_eq!((wyse.replies(), wyse.cursor()), ("this\x1ftoo\r".into(), (1, 4)));
    let mut unmarked = after("adm31", "all\x1bs");
    assert_eq!(unmarked.replies(), format!("all{}\r", "\x1f".repeat(23)));
    assert_eq!(unmarked.cursor(), (0, 0));
}

#[test]
fn monitor_mode_shows_control_codes_until_it_is_ended() {
    for name in SENDERS {
        let mut terminal = after(name, "\x1bUa\x1a\r\x1b=!!\x1bX\r\nb");
        assert_eq!(terminal.text(), "aZM[=!![X|b", "{name}");
        assert_eq!([0, 1].map(|at| terminal.style(0, at)), [Style::PLAIN, Style::REVERSE]);
    }
}

#[test]
fn function_keys_are_programmed_and_labels_do_not_show() {
    let f2 = Key::new(KeyCode::Function(2));
    for (name, codes, key, expected) in [
        ("tvi950", "\x1b|21dir\r\x19", f2, "dir\r"),
        ("tvi950", "\x1b|=1dir\x19", f2.with_shift(), "dir"),
        ("tvi950", "\x1b|=1dir\x19", f2, "\x01A\r"),
        ("wy50", "\x1bz1LIST\r\x1bzQMORE\r\x1bzAls\r\x7f", f2, "ls\r"),
        ("wy50", "\x1bzAls\x7f\x1bzA\x7f", f2, "\x01A\r"),
        ("wy60", "\x1bZ1als\x7f", f2.with_shift(), "ls"),
    ] {
        let (mut terminal, mut sent) = (after(name, format!("{codes}x")), Vec::new());
        terminal.0.key_bytes(key, &mut sent);
        assert_eq!((&sent[..], &*terminal.text()), (expected.as_bytes(), "x"), "{codes:?}");
    }
}

#[test]
fn the_925s_clock_codes_print_nothing() {
    assert_eq!(after("tvi925", "a\x1b 1A0830b\x1b P1145c\x1b 2d").text(), "abcd");
}

#[test]
fn a_real_adm31_is_sent_what_is_right_whether_or_not_attributes_take_a_cell() {
    let mut screen = Screen::new(24, 80, Colouring::Phosphor);
    screen.put(Position::HOME, "a bright word", Pen::PLAIN);
    screen.put(Position::new(0, 2), "bright", Pen::PLAIN.styled(Style::REVERSE));
    let mut bytes = Vec::new();
    Encoder::new(&described("adm31")).paint(&screen, &mut bytes);
    for terminal in ["adm31", "base = 'adm31'\ncookies = 'none'"] {
        let mut terminal = after(terminal, &bytes);
        assert_eq!(terminal.text(), "a bright word");
        assert_eq!([0, 2, 9].map(|at| terminal.style(0, at) != Style::PLAIN), [false, true, false]);
    }
    let mut model = after("adm31", "\x1bG4a\r\nb");
    assert_eq!((model.style(0, 1), model.style(1, 0)), (Style::REVERSE, Style::PLAIN));
}

#[test]
fn a_files_own_codes_win_over_the_modes_of_its_base() {
    let own = "base = 'tvi925'\nreverse_on = '\\EB0'\nignore = '\\EU'\n[replies]\n'\\E7' = 'x'";
    let mut terminal = after(own, "\x1bU\x1bB0\x1b7a\r\nb");
    assert_eq!((terminal.text(), terminal.replies()), (" a|b".into(), "x".into()));
}
