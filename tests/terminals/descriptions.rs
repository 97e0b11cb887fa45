//! The description format: what it accepts, and what it says about mistakes.

use crate::{ZORBA, after, described};
use glasstty::{
    Random,
    hardware::{Description, Key, Style},
    internals::terminal::fuzz_description,
};

const VERSION_1: &str = include_str!("../data/stored/description-1.toml");

#[test]
fn three_lines_make_a_terminal() {
    assert_eq!(described(ZORBA).name(), "Telcon Zorba");
    let mut zorba = after(ZORBA, "junk\x1bH\x1bE\x1bY!\"ab\x08c\r\nd\x07");
    assert_eq!(zorba.text(), "|  ac|d");
    assert!(zorba.0.take_bell());
    assert_eq!(zorba.send("\x1bY7ox").text().lines().next().unwrap()[..6], *"  ac|d");
    assert_eq!(after(ZORBA, "\x1bH\x1bY!!x").text(), "| x");
}

#[test]
fn version_1_reads_as_it_always_has() {
    let mut sample = after(
        VERSION_1,
        "junk\x0c\x1b&a3c01Rab\x08\x1bK\x1bG4\x1b\\q{\x1b^\x1bzx5\x1e\x1b?\x1bfok\r",
    );
    assert_eq!((sample.text(), sample.style(1, 3)), ("|  a─│".into(), Style::REVERSE));
    assert_eq!((sample.replies(), sample.status()), ("2;6\r".into(), Some("ok".into())));
    assert_eq!((sample.screen().rows(), sample.screen().columns()), (20, 64));
    let mut sent = Vec::new();
    [Key::UP, Key::DOWN, Key::LEFT].into_iter().for_each(|key| sample.0.key_bytes(key, &mut sent));
    assert_eq!(sent, b"\x1bA\x08");
}

#[test]
fn other_spacing_letter_case_and_line_ends_read_the_same() {
    for variant in [
        format!("\u{feff}{ZORBA}"),
        ZORBA.replace('\n', "\r\n\r\n"),
        ZORBA.replace('\n', "\r"),
        ZORBA.replace(" = ", "\t=\u{a0} "),
        ZORBA.replace("move", "  MOVE").replace("name", "Name").replace("{row+32}", "{ Row + 32 }"),
        ZORBA.replace(r"'\EH\EE'", "[27, 0x48, 0o33, 69]"),
        ZORBA.replace(r"'\EH\EE'", r#""\u001bH^[E""#),
        format!("{ZORBA}\x1a"),
    ] {
        assert_eq!(described(&variant), described(ZORBA), "{variant:?}");
    }
}

#[test]
fn a_code_may_take_over_an_implied_control_code() {
    let text = "name = 'x'\nclear = '^H'\nmove = '^J{row+32}{col+32}'\ncarriage_return = false";
    assert_eq!(after(text, "junk\x08\n!!a\rb").text(), "| ab");
}

#[test]
fn a_code_may_start_with_a_printable_byte_or_use_the_eighth_bit() {
    let hazeltine = "name = 'x'\nclear = '~^\\'\nmove = '~^Q{col}{row}'";
    assert_eq!(after(hazeltine, "junk~\x1ca~\x11\x02\x01b").text(), "a|  b");
    assert_eq!(after("base = 'adm3a'\ncolumns = 132", b"\x1b=!\xa0").cursor(), (1, 128));
}

#[test]
fn a_mistake_gets_its_line_its_column_and_a_remedy() {
    for (line, column, remedy) in [
        (r"claer_eol = '\ET'", 1, "did you mean `clear_eol`?"),
        (r#"clear_eol = "\ET""#, 15, "single quotes"),
        (r"clear_eol = \ET", 13, "key = 'code'"),
        (r"clear_eol = ‘\ET’", 13, "curly quotes"),
        (r"clear_eol = '\E''", 17, r"\x27"),
        (r"clear_eol = '\E\q'", 16, r"\q means nothing"),
        (r"clear_eol = '\x1'", 14, "two hexadecimal digits"),
        (r"clear_eol = '\E^'", 16, r"\^ for a caret"),
        (r"clear_eol = 'é'", 14, r"like \xC4"),
        (r"clear_eol = ''", 13, "or write false"),
        (r"clear_eol = 27", 13, "[0x1B, 0x4B]"),
        (r"clear_eol = [27, 256]", 18, "0 to 255"),
        (r"clear_eol = '\E{row}'", 13, "no use for {row}"),
        (r"move = '\E={row+32}'", 8, "has no {col}"),
        (r"move = '\E={rwo}{col}'", 12, "a move has {row} and {col}"),
        (r"move = '\E={row+32{col}'", 12, "from 0 to 255"),
        (r"move = '\E={row}{col'", 17, "never closed"),
        (r"move = '\E={row:x}{col}'", 12, "write :d"),
        (r"move = '\E={row:d}{col:d}H'", 8, "where the digits of {row} end"),
        (r"move = '{row}{col}'", 8, "start it with a fixed byte"),
        (r"move = '\E={row}{col+200}'", 8, "reaches 279"),
        (r"attribute = '\EG{bits}'", 13, "[attribute_bits]"),
        (r"status_text = '\Ef{text}'", 15, "{text}^M"),
        (r"rows = 256", 8, "from 1 to 255"),
        (r"wrap = true", 8, "\"immediate\", \"deferred\""),
        (r"version = 2", 11, "newer glasstty"),
        (r"BASE = 'adm31'", 1, "given twice"),
        (r"graphics_codes = 'ab'", 18, "one glyph for each"),
        (r"never_send = ['hoem']", 15, "did you mean `home`?"),
        (r"keys = { pageup = '^A' }", 10, "did you mean `page_up`?"),
        (r"keys = { clear_eol = '^A' }", 10, "move it above the first [table]"),
        (r"delays = { clear_eol = '^A' }", 12, "move it above the first [table]"),
        (r"delays = { clear = '20ms' }", 20, "milliseconds"),
        (r"delays = { clear = -1 }", 20, "milliseconds"),
    ] {
        let error =
            Description::parse(&format!("base = 'adm3a'\n{line}\n")).unwrap_err().to_string();
        let place = format!("line 2, column {column}: ");
        assert!(error.contains(&place) && error.contains(remedy), "{line}: {error}");
    }
}

#[test]
fn what_is_missing_or_too_large_is_refused() {
    for (text, expected) in [
        (String::new(), "needs `name`"),
        ("name = 'x'\nclear = '^Z'".into(), "needs `move`"),
        ("base = 'tvi952'".into(), "did you mean `tvi925`?"),
        ("#".repeat((1 << 20) + 1), "1 MiB"),
        (format!("clear = {}", "[".repeat(100_000)), "line 1"),
        (format!("{} = 1", "k".repeat(100_000)), "there is no key"),
        ("\"\\u001b[2J\\n\" = 1".into(), "`^[[2J^J`"),
    ] {
        let error = Description::parse(&text).unwrap_err().to_string();
        assert!(error.contains(expected) && error.len() < 1000, "{error}");
    }
}

#[test]
fn no_damage_to_a_description_causes_a_panic() {
    let samples = [
        VERSION_1,
        ZORBA,
        include_str!("../../terminals/wy50.toml"),
        include_str!("../../terminals/vt100.toml"),
    ];
    let mut random = Random::new(3);
    for sample in samples.iter().cycle().take(600) {
        let mut bytes = sample.as_bytes().to_vec();
        for _ in 0..=random.below(3) {
            let [to, from] = [(); 2].map(|()| random.below(bytes.len() as u32) as usize);
            bytes[to] = bytes[from];
        }
        fuzz_description(&bytes);
    }
}
