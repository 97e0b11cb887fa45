//! `--patch` with standard input and output on pipes.

use crate::{ZORBA, common::Sandbox, holds, shown_on};
use glasstty::{Random, hardware::Description};

fn sent(sandbox: &Sandbox, arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let output = sandbox.run_with_input(arguments, input).0;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn with_80_columns() -> impl Iterator<Item = &'static str> {
    Description::built_in_names()
        .filter(|name| Description::built_in(name).unwrap().columns() == 80)
}

/// A Zorba that knows only its two codes and the implied ones, and takes neither wrapping nor
/// scrolling on trust. It shares nothing with the models.
fn strict_zorba(mut bytes: &[u8]) -> String {
    let mut cells = [[b' '; 80]; 24];
    let (mut row, mut column) = (0, 0);
    while !bytes.is_empty() {
        let mut length = 1;
        match *bytes {
            [0x1b, b'H', 0x1b, b'E', ..] => {
                (cells, row, column, length) = ([[b' '; 80]; 24], 0, 0, 4)
            }
            [0x1b, b'Y', to_row, to_column, ..] => {
                (row, column, length) = ((to_row - 32).into(), (to_column - 32).into(), 4);
            }
            [b'\r', ..] if column < 80 => column = 0,
            [b'\n', ..] if column < 80 && row < 23 => row += 1,
            [0x08, ..] if (1..80).contains(&column) => column -= 1,
            [0x07, ..] => {}
            [byte @ b' '..=b'~', ..] if column < 80 && (row, column) != (23, 79) => {
                cells[row][column] = byte;
                column += 1;
            }
            _ => panic!("{:?} at row {row}, column {column}", &bytes[..bytes.len().min(4)]),
        }
        bytes = &bytes[length..];
    }
    cells.iter().map(|row| format!("{}\n", str::from_utf8(row).unwrap().trim_end())).collect()
}

#[test]
fn three_lines_are_enough_to_play_and_to_emulate() {
    let sandbox = Sandbox::new();
    sandbox.write("zorba.toml", ZORBA);
    let game = sent(&sandbox, &["master", "--seed", "1", "--patch", "zorba.toml"], b"rgby\r");
    let screen = strict_zorba(&game);
    assert!(screen.contains("M A S T E R"), "{screen}");

    sandbox.write("game.bin", game);
    assert_eq!(sandbox.screen(&["type", "game.bin", "--emulate", "zorba.toml"], ""), screen);
}

#[test]
fn keys_from_a_pipe_are_all_played_before_its_end_hangs_up() {
    let sandbox = Sandbox::new();
    let game = ["master", "--seed", "1", "--baud", "115200"];
    let expected = Sandbox::new().screen(&game, "rgby\nyybb\nr");
    let patched = [&game[..], &["--patch", "ansi.sys", "--dump-text", "last"]].concat();
    let bytes = sent(&sandbox, &patched, b"rgby\ryybb\rr");
    assert_eq!(sandbox.text("last"), expected);
    // On the wire, the ring's code would be a tab.
    assert_eq!(shown_on("ansi.sys", &bytes), expected.replace('○', "o").replace('♦', "*"));
}

#[test]
fn every_terminal_keeps_a_full_picture_unscrolled() {
    let sandbox = Sandbox::new();
    let rows: Vec<String> =
        (b'A'..b'Y').map(|letter| char::from(letter).to_string().repeat(80)).collect();
    sandbox.write("full.txt", rows.join("\r\n"));
    let whole = rows.join("\n");
    for name in with_80_columns() {
        let bytes =
            sent(&sandbox, &["type", "full.txt", "--emulate", "vt100", "--patch", name], b"");
        let screen = shown_on(name, &bytes);
        // The last cell may have been spared.
        assert!(screen.starts_with(&whole[..whole.len() - 1]), "{name}:\n{screen}");
    }
}

#[test]
fn a_taller_screen_pans_to_its_cursor() {
    let sandbox = Sandbox::new();
    let lines: Vec<_> = (1..=25).map(|number| format!("line {number}")).collect();
    let stream = lines.join("\r\n");
    let bytes = sent(&sandbox, &["type", "-", "--patch", "adm3a"], stream.as_bytes());
    assert_eq!(shown_on("adm3a", &bytes), lines[1..].join("\n") + "\n");
}

#[test]
fn the_bell_rings_and_seven_bits_are_kept_to() {
    let sandbox = Sandbox::new();
    let arguments = ["type", "-", "--patch", "ansi.sys", "--format", "7E1"];
    let bytes = sent(&sandbox, &arguments, b"\xda\xc4\xbf\x07");
    assert!(bytes.is_ascii() && holds(&bytes, b"+-+") && holds(&bytes, b"\x07"), "{bytes:?}");

    sandbox.write("high.toml", ZORBA.replace("col+32", "col+128"));
    let refused = sandbox.run(&["master", "--patch", "high.toml", "--format", "7E1"]).failure(2);
    assert!(refused.contains("use --format 8N1"), "{refused}");
}

#[test]
fn a_delay_is_filled_with_nuls_at_a_known_speed() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.toml", format!("{ZORBA}[delays]\nclear = 50"));
    let bytes = sent(&sandbox, &["type", "-", "--patch", "slow.toml", "--baud", "9600"], b"x");
    // 50 ms at 960 characters a second.
    assert!(bytes.starts_with(&[&b"\x1bH\x1bE"[..], &[0; 48]].concat()), "{bytes:?}");
}

#[test]
fn the_terminals_own_keys_are_decoded() {
    let sandbox = Sandbox::new();
    let keys = b"   \x0b\x16\x01@\r\x1bQ\x1b";
    let bytes = sent(&sandbox, &["terminal", "test", "--patch", "tvi925"], keys);
    let screen = shown_on("tvi925", &bytes);
    assert!(screen.contains("<Up> <Down> <F1> <Ins> <Esc>"), "{screen}");
}

#[test]
fn the_test_card_sends_the_codes_themselves() {
    let sandbox = Sandbox::new();
    sandbox.write("wrong.toml", "base = 'adm31'\nclear_eol = '\\EZ'");
    for (patch, result) in [("adm31", "ok\n"), ("wrong.toml", "ok FAILED\n")] {
        let bytes = sent(&sandbox, &["terminal", "test", "--patch", patch], b" ");
        let screen = shown_on("adm31", &bytes);
        assert!(screen.contains(&format!("{:24}{result}", "clear_eol")), "{screen}");
    }
}

#[test]
fn rogue_signs_on_with_the_name_in_the_patch() {
    let sandbox = Sandbox::new();
    sandbox.write("zorba.toml", ZORBA);
    let screen = strict_zorba(&sent(&sandbox, &["rogue", "--patch", "zorba.toml"], b""));
    assert!(screen.contains("(Telcon Zorba)"), "{screen}");
}

#[test]
fn adventure_loses_no_word_on_a_narrow_terminal() {
    let (sandbox, narrow) = (Sandbox::new(), format!("{ZORBA}columns = 40"));
    sandbox.write("narrow.toml", &narrow);
    let words = |text: String| text.split_whitespace().map(String::from).collect::<Vec<_>>();
    let plain = sandbox.run_with_input(&["adventure"], b"no\n").success();
    let patched = sent(&sandbox, &["adventure", "--patch", "narrow.toml"], b"no\r");
    assert_eq!(words(shown_on(&narrow, &patched)), words(plain));
}

#[test]
fn random_games_arrive_whole_on_every_terminal() {
    let mut random = Random::new(3);
    for name in with_80_columns().chain(["zorba.toml"]) {
        let (sandbox, seed) = (Sandbox::new(), random.below(1000).to_string());
        sandbox.write("zorba.toml", ZORBA);
        let keys: Vec<u8> =
            (0..300).map(|_| *random.pick(b"hjklyubnHJKL   i?/s").unwrap()).collect();
        let rogue = ["rogue", "--seed", &seed, "--patch", name, "--dump-text", "screen"];
        let bytes = sent(&sandbox, &rogue, &keys);
        let shown = shown_on(if name == "zorba.toml" { ZORBA } else { name }, &bytes);
        assert_eq!(shown.trim_end(), sandbox.text("screen").trim_end(), "{name}, seed {seed}");
    }
}

#[test]
fn left_takes_a_peg_back_only_where_it_is_also_backspace() {
    let pegs = |terminal, keys: &[u8]| {
        let sandbox = Sandbox::new();
        sent(&sandbox, &["master", "--patch", terminal, "--dump-text", "screen"], keys);
        sandbox.text("screen").matches("█R█").count()
    };
    assert_eq!([pegs("tvi925", b"rr\x08"), pegs("vt100", b"rr\x1b[D")], [1, 2]);
}
