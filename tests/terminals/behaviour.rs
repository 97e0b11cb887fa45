//! What each model does with its codes.

use crate::{Probe, after};
use glasstty::hardware::{Colour, CursorShape, Key, KeyCode, Style, Traced};

const EDITING: [&str; 8] =
    ["tvi912", "tvi920", "tvi925", "tvi950", "adm31", "wy50", "wy60", "f100"];

fn adm_family() -> impl Iterator<Item = &'static str> {
    EDITING.into_iter().chain(["adm3a", "kaypro", "kaypro84", "c128"])
}

fn is_912(name: &str) -> bool {
    matches!(name, "tvi912" | "tvi920")
}

fn to(row: u8, column: u8) -> String {
    format!("\x1b={}{}", char::from(row + 32), char::from(column + 32))
}

#[test]
fn parity_padding_and_unknown_codes_leave_no_mark() {
    assert_eq!(after("tvi925", b"a\0\x7f\x02\xe2\x1b~c\x1b\rd\x9b=!!e").text(), "abcd| e");
}

#[test]
fn the_whole_family_shares_the_codes_of_the_adm3a() {
    for name in adm_family() {
        let mut terminal = after(name, "junk\x1aab\x08\nc\x0b\x0cd\r\x07");
        assert_eq!((terminal.text(), terminal.cursor()), ("ab d| c".into(), (0, 0)), "{name}");
        assert!(terminal.0.take_bell() && !terminal.0.take_bell());
        assert_eq!(terminal.send(to(23, 0)).send("\n\x1e").text(), " c", "{name}");
        assert_eq!(terminal.cursor(), (0, 0));
    }
}

#[test]
fn the_last_column_wraps_at_once_and_the_last_cell_scrolls() {
    for name in adm_family() {
        let mut terminal = after(name, to(0, 79) + "x");
        assert_eq!(terminal.cursor(), (1, 0), "{name}");
        terminal.send(to(23, 79) + "y");
        assert_eq!(
            (terminal.cursor(), terminal.text().trim_start_matches(['|', ' '])),
            ((23, 0), "y")
        );
    }
}

#[test]
fn each_family_has_its_own_edges() {
    let tries = [
        to(5, 0) + "\x08",
        "\x08".into(),
        "\x0b".into(),
        to(5, 79) + "\x0c",
        to(26, 85),
        to(34, 3),
    ];
    let televideo = [(4, 79), (0, 0), (0, 0), (6, 0), (23, 79), (23, 3)];
    let wyse = [(4, 79), (0, 0), (23, 0), (6, 0), (23, 79), (23, 3)];
    for name in adm_family() {
        let expected = match name {
            "adm3a" => [(5, 0), (0, 0), (0, 0), (6, 0), (0, 0), (2, 3)],
            "kaypro" => [(5, 0), (0, 0), (0, 0), (5, 79), (2, 5), (10, 3)],
            "kaypro84" => [(4, 79), (0, 0), (0, 0), (6, 0), (0, 0), (0, 0)],
            "tvi912" | "tvi920" => [(4, 79), (23, 79), (23, 0), (6, 0), (2, 5), (10, 3)],
            "wy50" | "wy60" => wyse,
            _ => televideo,
        };
        assert_eq!(tries.each_ref().map(|bytes| after(name, bytes).cursor()), expected, "{name}");
    }
}

#[test]
fn editing_works_from_the_cursor() {
    for name in EDITING.into_iter().chain(["c128"]) {
        for (codes, text, cursor) in [
            ("Tt", "abc|d|ghi", (1, 1)),
            ("Yy", "abc|d", (1, 1)),
            ("*:", "", (0, 0)),
            ("E", "abc||def|ghi", (1, 0)),
            ("R", "abc|ghi", (1, 0)),
            ("Q", "abc|d ef|ghi", (1, 1)),
            ("W", "abc|df|ghi", (1, 1)),
        ] {
            for code in codes.chars() {
                let mut terminal = after(name, format!("abc\r\ndef\r\nghi{}\x1b{code}", to(1, 1)));
                assert_eq!((&*terminal.text(), terminal.cursor()), (text, cursor), "{name} {code}");
            }
        }
        assert_eq!(after(name, to(0, 79) + "x\x1e\x1bQ").text(), "", "{name}");
    }
}

#[test]
fn only_some_models_have_the_richer_codes() {
    let having = |bytes: &str, text: &str| {
        adm_family().filter(|name| after(name, bytes).text() == text).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(having("ad\x08\x1bqb\x1br\x0ce", "abde"), "tvi950 adm31 wy50 wy60 f100");
    assert_eq!(having("a\x1bjb", " b|a"), "tvi925 tvi950 wy50 wy60 f100");
    assert_eq!(having("a\x16b", "a| b"), "tvi925 tvi950 f100");
    assert_eq!(having("a\x1fb", "a|b"), EDITING.join(" "));
    assert_eq!(having("ab\x08\x18", "a"), "kaypro kaypro84 c128");
    assert_eq!(having("ab\r\nc\x0b\x17", "a"), "kaypro kaypro84 c128");
    assert_eq!(after("adm3a", "ab\r\x1bT\x1bR\t").text(), "ab");
    assert!(after("tvi925", format!("a{}\x16", to(23, 0))).text() == "a");
}

#[test]
fn tabs_move_without_erasing() {
    for name in EDITING {
        let tabbed = if is_912(name) { "xbc" } else { "abc             x" };
        assert_eq!(after(name, "abc\r\t\tx").text(), tabbed, "{name}");
        let clear_all = if name.starts_with("wy") { "\x1b0" } else { "\x1b3" };
        let mut terminal =
            after(name, format!("{clear_all}   \x1b1   \x1b1   \x1b1\r\t\t\x1b2\r\t\t"));
        assert_eq!(terminal.cursor(), (0, 9), "{name}");
        let [back, past_the_last] = if is_912(name) { [9, 9] } else { [3, 79] };
        assert_eq!(terminal.send("\x1bI").cursor(), (0, back), "{name}");
        assert_eq!(terminal.send("\t\t").cursor(), (0, past_the_last), "{name}");
    }
    for name in ["tvi925", "tvi950"] {
        assert_eq!(after(name, "\x1bi").cursor(), (0, 8), "{name}");
    }
    assert_eq!(after("h19", "\t".repeat(11)).cursor(), (0, 74));
}

#[test]
fn the_cursor_is_reported_with_or_without_a_page() {
    for name in EDITING {
        let expected = format!("\"%\r{}\"%\r", if is_912(name) { '0' } else { ' ' });
        assert_eq!(after(name, "\x1b-0\"%\x1b?\x1b/").replies(), expected, "{name}");
    }
    assert_eq!(["wy50", "wy60"].map(|name| after(name, "\x1b ").replies()), ["50\r", "60\r"]);
    assert_eq!(after("h19", "ab\x1bn").replies(), "\x1bY \"");
    assert_eq!(after("wy50", "\x1ba12R40C\x1bb\x1b{\x1bb").replies(), "12R40C1R1C");
    assert_eq!(after("vt52", "\x1bZ").replies(), "\x1b/K");
}

const FORM: &str = "\x1b)Name:\x1b(ann\x1b)Age:\x1b(42\x1e";

#[test]
fn protected_text_is_only_dim_until_protect_mode() {
    for name in EDITING {
        let mut terminal = after(name, FORM);
        assert_eq!(
            (terminal.style(0, 4), terminal.style(0, 5)),
            (Style::DIM, Style::PLAIN),
            "{name}"
        );
        assert_eq!(terminal.send("G").text(), "Game:annAge:42");
        assert_eq!(terminal.send("\x1a").text(), "");
    }
}

#[test]
fn protect_mode_keeps_a_form() {
    for name in EDITING {
        let form = |more: &str| after(name, format!("{FORM}\x1b&{more}"));
        assert_eq!(form("bob7").text(), "Name:bobAge:72", "{name}");
        assert_eq!(form("\t").cursor(), (0, 12));
        assert_eq!(form("\t\x08").cursor(), (0, 7));
        assert_eq!(form("\x1bW").text(), "Name:nn Age:42");
        assert_eq!(form("\x1bQ").text(), "Name: anAge:42");
        for erase in ["\x1a", "\x1b;", "\x1b:", "\x1bT", "\x1bY"] {
            assert_eq!(form(erase).text(), "Name:   Age:", "{name} {erase:?}");
        }
        assert_eq!(
            form(&("\x1bE\x1bR\x1bR".to_owned() + &to(23, 0) + "\n")).text(),
            "Name:annAge:42"
        );
        assert_eq!(form("\x1b'\x1eG").text(), "Game:annAge:42");
        assert_eq!(
            form("\x1b+").text().is_empty(),
            name.starts_with("wy") || is_912(name),
            "{name}"
        );
        let mut cleared = form("\x1b)\x1b*a\r\x1b)b\rc");
        assert_eq!(cleared.text(), "c");
        assert_eq!(form("\x1b)\x1b*a").style(0, 0), Style::PLAIN);
    }
    assert_eq!(after("tvi925", format!("{FORM}\x1b&\t\x1bI")).cursor(), (0, 5));
    assert_eq!(after("wy50", format!("{FORM}\x1b&\x1b.x")).text()[..15], *"Name:xxxAge:xxx");
}

#[test]
fn the_912_has_two_codes_that_work_only_in_protect_mode() {
    assert_eq!(after("tvi912", format!("{FORM}\x1b&\t4\x1bI")).cursor(), (0, 12));
    let column = format!("ab\r\ncd\r\nef\r\n\x1b)gh\x1b(\r\nij{}", to(1, 1));
    let mut terminal = after("tvi912", format!("{column}\x1b&\x1b1{}123", to(2, 0)));
    assert_eq!(terminal.text(), "ab|c|1 23|gh|ij");
    assert_eq!(after("tvi912", format!("{column}\x1b1")).text(), "ab|cd|ef|gh|ij");
}

#[test]
fn the_screen_fills_with_protected_blanks_or_with_an_attribute() {
    for name in ["tvi950", "wy50"] {
        let mut terminal = after(name, format!("{FORM}\x1b&\x1b,a"));
        assert_eq!((terminal.text(), terminal.style(9, 9)), ("a".into(), Style::DIM), "{name}");
        assert_eq!(terminal.send("\x1b&bc").text(), "c", "{name}");
    }
    let mut wyse = after("wy50", format!("{FORM}\x1b&\x1b!4{}x", to(3, 3)));
    assert_eq!((wyse.text(), wyse.style(3, 3)), ("Name:   Age:|||   x".into(), Style::REVERSE));
}

#[test]
fn attribute_codes_differ_in_meaning_and_in_whether_they_take_a_cell() {
    let all = Style::HIDDEN | Style::BLINK | Style::REVERSE | Style::UNDERLINE;
    for (name, codes, column, style) in [
        ("tvi912", "\x1bj", 1, Style::REVERSE),
        ("tvi912", "\x1bj\x1bl", 2, Style::UNDERLINE),
        ("tvi912", "\x1bj\x08\x1bl", 1, Style::REVERSE | Style::UNDERLINE),
        ("tvi912", "\x1bl\x1b^\x1bk", 3, Style::BLINK),
        ("kaypro84", "\x1bB1\x1a\x1bB0", 0, Style::REVERSE),
        ("h19", "\x1bp", 0, Style::REVERSE),
        ("osborne1", "\x1b)\x1bl", 0, Style::DIM | Style::UNDERLINE),
        ("soroc120", "\x1b)", 0, Style::DIM),
        ("viewpoint", "\x0e\x1b0R\x0c", 0, Style::REVERSE | Style::BLINK),
        ("hz1500", "~\x1f", 0, Style::BOLD),
        ("tvi920", "\x1b^\x1b_", 2, Style::BLINK | Style::HIDDEN),
        ("tvi920", "\x1b^\x1b_\x1bq", 3, Style::PLAIN),
        ("tvi925", "\x1bG?", 1, all),
        ("tvi950", "\x1bG8\x1bG4", 2, Style::REVERSE),
        ("wy50", "\x1bGt", 1, Style::DIM | Style::REVERSE),
        ("wy60", "\x1bGr", 0, Style::DIM | Style::BLINK),
        ("f100", "\x1bG8", 0, Style::UNDERLINE),
        ("adm31", "\x1bG5", 1, Style::UNDERLINE | Style::REVERSE),
        (
            "kaypro",
            "\x1bB0\x1bB1\x1bB2\x1bB3\x1bC2",
            0,
            Style::REVERSE | Style::DIM | Style::UNDERLINE,
        ),
        ("c128", "\x1bG3\x1bG4\x1bG1", 0, Style::UNDERLINE | Style::REVERSE),
        ("c128", "\x1bG2\x1bG0\x1b)", 0, Style::DIM),
        ("vt100", "\x1b[1;5m\x1b[38;5;7;3m", 0, Style::BOLD | Style::BLINK),
    ] {
        let mut terminal = after(name, format!("{codes}x"));
        let found = (terminal.text(), terminal.style(0, column));
        assert_eq!(found, (" ".repeat(column) + "x", style), "{name} {codes:?}");
    }
}

#[test]
fn a_cookie_governs_what_is_already_there_until_it_is_overwritten() {
    let mut terminal = after("tvi925", format!("one two{}\x1bG0x{}\x1bG4", to(2, 0), to(0, 3)));
    let styles = |terminal: &mut Probe| {
        [(0, 2), (0, 3), (0, 4), (1, 9), (2, 1)]
            .map(|(row, column)| terminal.style(row, column) == Style::REVERSE)
    };
    assert_eq!(styles(&mut terminal), [false, false, true, true, false]);
    assert_eq!(styles(terminal.send("\x08-")), [false; 5]);
    assert_eq!(styles(&mut after("tvi912", "one\x1bj")), [false, false, true, true, true]);
    let mut by_row = after("base = 'tvi925'\ncookies = 'row'", "one\x1bG4");
    assert_eq!(styles(&mut by_row), [false, false, true, false, false]);
}

#[test]
fn line_graphics() {
    for (name, bytes, text) in [
        ("tvi950", "\x1b$ABCDEFGHIJKLMNOP\x1b%A", "╰╭╮╯└┌┐┘┼│─┤├┬┴PA"),
        ("wy50", "\x1bH22\x1bH\x020123456789:;<=>?\x1bH\x030", "┌2┬└┌┐├┘│█┼┤─▒═┴║░0"),
        ("wy60", "\x1bcEZD?\x1bcDZ", "┌─┐Z"),
        ("f100", "\x1b%FK\x1b$F", "┌─F"),
        ("kaypro", "\x1bGabyz\x1bAa\x03", "αβΩζaχ"),
        ("kaypro84", "\x1bGa\x1bA\x03", "a"),
        ("h19", "\x1bFfac`\x1bGf", "┌─┐│f"),
        ("vt52", "\x1bFfp\x1bGf", "°─f"),
        ("vt100", "\x1b(0lqk\x1b(Bl\x1b)0\x0ex\x0fx", "┌─┐l│x"),
    ] {
        assert_eq!(after(name, bytes).text(), text, "{name}");
    }
}

#[test]
fn the_status_line_stands_apart_from_the_screen() {
    for name in ["tvi925", "tvi950", "f100"] {
        let mut terminal = after(name, "a\x1bfready\rb");
        assert_eq!((terminal.text(), terminal.status()), ("ab".into(), None), "{name}");
        assert_eq!(terminal.send("\x1bg\x1a").status().unwrap(), "ready");
    }
    let mut televideo = after("tvi925", "\x1bg\x1bfa\x1bG4b\r");
    assert_eq!(televideo.status().unwrap(), "a b");
    assert_eq!(televideo.screen().status_line().unwrap()[2].pen().style(), Style::REVERSE);
    assert_eq!(televideo.send("\x1bh").status(), None);
    assert_eq!(after("wy50", "\x1bFhello\r").status().unwrap(), "hello");
    assert_eq!(after("wy50", "\x1bFhello\r\x1bF\r").status(), None);
    let mut commodore = after("c128", to(24, 2) + "disk\x1eA>");
    assert_eq!((commodore.status().unwrap(), commodore.text()), ("  disk".into(), "A>".into()));
}

#[test]
fn settings_of_the_cursor_and_the_whole_screen() {
    use CursorShape::*;
    for (name, bytes, shape) in [
        ("tvi925", "\x1b.0", Hidden),
        ("tvi925", "\x1b.2", SteadyBlock),
        ("tvi950", "\x1b.0\x1b.3", BlinkingUnderline),
        ("wy50", "\x1b`4\x1b`0\x1b`1", SteadyUnderline),
        ("kaypro", "\x1bC4", Hidden),
    ] {
        assert_eq!(after(name, bytes).screen().cursor_shape(), shape, "{name}");
    }
    for (name, on, off, style) in [
        ("tvi925", "\x1bb", "\x1bd", Style::REVERSE),
        ("tvi925", "\x1bo", "\x1bn", Style::HIDDEN),
        ("wy50", "\x1b`8", "\x1b`9", Style::HIDDEN),
        ("wy50", "\x1b)x\x1b`6", "\x1b`A", Style::REVERSE),
        ("vt100", "\x1b[?5h", "\x1b[?5l", Style::REVERSE),
    ] {
        let mut terminal = after(name, on);
        assert_eq!(
            (terminal.style(0, 0), terminal.send(off).style(0, 0)),
            (style, Style::PLAIN),
            "{name}"
        );
    }
    let mut wide = after("wy50", "\x1b`;\x1ba1R130C");
    assert_eq!((wide.cursor(), wide.send("\x1b`:").screen().columns()), ((0, 129), 80));
}

#[test]
fn parameters_of_what_is_left_out_do_not_show() {
    for (name, bytes) in [
        ("tvi925", "\x1bDF"),
        ("tvi950", "\x1b!1\x1be \x1b\\1\x1b016\x1bx0ab\x1b|11dir\r\x19"),
        ("tvi950", "\x1b`for\r\nthe \x1b=printer\x1b\x1ba"),
        ("wy50", "\x1bz0Help\r\x1bz@dir\r\x7f\x1bA10\x1b`@"),
        ("wy60", "\x1bwJ\x1bcB0\x1bcC1\x1bc20\x1bc?\x1bd$\x1be1\x1b~4\x1bZ1@dir\x7f"),
        ("kaypro", "\x1b*ab\x1b ab\x1bLabcd\x1bDabcd\x1bB5\x1bC7"),
        ("c128", "\x1bLabcd\x1bDabcd\x1b\x1b\x1bA"),
        ("vt100", "\x1b]0;title\x07\x1bP+q\x1b\\\x1b#5\x1b[>4;2m\x1b[?2004h"),
    ] {
        assert_eq!(after(name, format!("<{bytes}>")).text(), "<>", "{name}");
    }
}

#[test]
fn what_is_special_to_one_model() {
    assert_eq!(after("wy60", format!("\x1bd.{}ab\x1bd/", to(23, 79))).cursor(), (23, 79));
    assert_eq!(after("f100", "\x1b[%\x1b]*").cursor(), (5, 10));
    assert_eq!(after("kaypro", to(23, 9) + "\n").cursor(), (23, 0));
    assert_eq!(after("kaypro", "ab\x1bB6\r\n\x1bC6").cursor(), (0, 2));
    assert_eq!(
        after("vt52", "abc\r\nd\x1bH\x1bC\x1bK\x1bY\"oxy").text(),
        format!("a|d|{:>80}", "y")
    );
    let mut commodore = after("c128", "\x1b\x1b\x1b'\x1b\x1b\x1b6x");
    let screen = commodore.screen();
    assert_eq!(
        screen.row(0)[0].pen().look(screen.colouring()).colours,
        Some((Colour::Yellow, Colour::Blue))
    );
}

#[test]
fn the_1984_kaypro_prints_blocks_and_draws_dots() {
    let text = |bytes: &[u8]| after("kaypro84", bytes).text();
    // The byte has no bit for the bottom left dot. A pair of bytes does.
    assert_eq!(text(b"\x82\x81\x8f\xd5\xff"), "⠁⠈▀▐⢿");
    assert_eq!(text(b"\x1bB5\x81\xff\x80\x8fa\x81\x80\x1bC5\x81"), "█▀a⡀⠈");
    assert_eq!(text(b"a\x1b*  \x1b*#\"\x1b* #\x1b*!#\x1b !#"), "a⡈");
    assert_eq!(text(b"\x1bL  '#"), "⢣| ⢣");
    assert_eq!(text(b"\x1bL'#  \x1bD  #!"), "| ⢣");
    assert_eq!(after("kaypro84", b"\x1b*\x80 \x1b*\xff\xff").status().unwrap(), "⠁");
}

#[test]
fn the_1984_kaypro_keeps_its_status_row_only_when_asked() {
    let shown = |bytes: String| {
        let mut terminal = after("kaypro84", to(24, 0) + "disk" + &bytes);
        (terminal.screen().row_text(23), terminal.status())
    };
    assert_eq!(shown(to(23, 0) + "\n"), ("disk".into(), None));
    assert_eq!(shown("\x1a".into()), ("".into(), None));
    assert_eq!(shown(format!("\x1bB7\x1a{}\n", to(23, 0))), ("".into(), Some("disk".into())));
    assert_eq!(after("kaypro84", to(23, 9) + "\n").cursor(), (23, 9));
}

#[test]
fn the_h19_erases_in_every_direction_and_has_a_25th_line() {
    for (code, text) in [("o", "abc|  f|ghi"), ("b", "|  f|ghi"), ("l", "abc||ghi"), ("z", "")] {
        let mut terminal = after("h19", format!("abc\r\ndef\r\nghi\x1bY!!\x1b{code}"));
        assert_eq!(terminal.text(), text, "{code}");
    }
    let mut terminal = after("h19", "a\x1bj\x1bx1\x1bY8 old text\r\x1blnew\x1bkb");
    assert_eq!((terminal.text(), terminal.status().unwrap()), ("ab".into(), "new".into()));
    terminal.send("\x1bY8 \x1bEagain");
    assert_eq!((terminal.text(), terminal.status().unwrap()), ("ab".into(), "again".into()));
    let mut switched_off = after("h19", "\x1bY8!x\x1bx1");
    assert_eq!((switched_off.text(), switched_off.status()), (" x".into(), None));
}

#[test]
fn the_hazeltine_takes_each_of_its_addresses() {
    for (column, row, cursor) in
        [(5, 3, (3, 5)), (101, 35, (3, 5)), (79, 119, (23, 79)), (90, 30, (23, 79))]
    {
        assert_eq!(after("hz1500", [b'~', 0x11, column, row]).cursor(), cursor);
    }
}

#[test]
fn the_vt100_agrees_with_another_emulator() {
    for stream in [
        "\x1b[1;79Habc",
        "\x1b[1;80Ha\x08b",
        "\x1b[?7l\x1b[24;79Habc\x1b[?7h",
        "a\x1bDb\x1bEc\x1b[H\x1bMd",
        "\x1b[3g\x1b[5C\x1bH\ra\tb\tc",
        "\x1b[2;3r\x1b[3Ha\nb\nc\x1b[r",
        "\x1b[5;5H\x1b[s\x1b[H\x1b[ua\x1b(0\x1b7\x1b(B\x1b8",
        "\x1b[2\x18Ja\x1b[\r2Cb",
    ] {
        let (mut ours, mut theirs) = (after("vt100", stream), crate::encoding::Judge::new());
        theirs.send(stream.as_bytes());
        assert_eq!(ours.screen().text(), theirs.text(), "{stream:?}");
    }
    assert_eq!(after("vt100", "\x1b[3;80Hx\x1b[6n\x1b[c").replies(), "\x1b[3;80R\x1b[?1;2c");
}

#[test]
fn keys_send_what_the_keyboard_did() {
    let function = |number| Key::new(KeyCode::Function(number));
    for (name, before, key, sent) in [
        ("tvi925", "", Key::DOWN, "\x16"),
        ("tvi925", "", Key::BACKSPACE, "\x08"),
        ("tvi925", "", Key::LEFT, "\x08"),
        ("tvi925", "", Key::DELETE, "\x1bW"),
        ("tvi925", "", function(11).with_shift(), "\x01j\r"),
        ("tvi925", "", function(12), ""),
        ("tvi925", "", Key::CTRL_C, "\x03"),
        ("tvi925", "\x1b#", Key::ENTER, ""),
        ("tvi925", "\x1b#\x1b\"", Key::ENTER, "\r"),
        ("tvi912", "", Key::F1, ""),
        ("tvi920", "", Key::F1, "\x01@\r"),
        ("adm31", "", function(2), "\x012\r"),
        ("adm3a", "", Key::DOWN, "\n"),
        ("adm3a", "\x0f", Key::DOWN, ""),
        ("wy60", "", function(16), "\x01O\r"),
        ("wy50", "", Key::PAGE_UP, "\x1bJ"),
        ("vt100", "", Key::UP, "\x1b[A"),
        ("vt100", "\x1b[?1h", Key::UP, "\x1bOA"),
    ] {
        let mut bytes = Vec::new();
        after(name, before).0.key_bytes(key, &mut bytes);
        assert_eq!(bytes, sent.as_bytes(), "{name} {key}");
    }
}

#[test]
fn a_trace_says_what_each_command_was() {
    let trace = |name, stream: &str| {
        let mut terminal = after(name, "");
        let words = stream.bytes().filter_map(|byte| match terminal.0.trace(byte) {
            Traced::Command(words) => Some(words),
            Traced::Unknown(words) => Some(format!("? {words}")),
            _ => None,
        });
        words.collect::<Vec<_>>()
    };
    assert_eq!(
        trace("tvi925", "\x1b=!#x\x1bG6\x1b[2J\x1bfhi\x07\r"),
        [
            "move to row 1, column 3",
            "set the attributes: reverse, blink (takes a cell)",
            "? not a code of this terminal: dropped",
            "load the status line with 'hi^G'",
        ]
    );
    assert_eq!(trace("vt52", "\x1bH\x1bK"), ["go home", "clear to the end of the line"]);
    assert_eq!(
        trace("vt100", "\x1b[2;4H\x1b[1K"),
        ["move to row 1, column 3", "clear from the start of the line"]
    );
}
