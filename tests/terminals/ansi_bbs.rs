//! The terminal of the DOS communications programs.

use crate::{after, common::Sandbox};
use glasstty::hardware::{Colour, Position, Style};

#[test]
fn it_draws_as_a_board_expects() {
    for (bytes, text, cursor) in [
        (&b"old\x1b[2Jnew"[..], "new", (0, 3)),
        (b"old\x0cnew", "new", (0, 3)),
        (b"\x10\x1a\xc9\x7f\0\tx", "►→╔⌂    x", (0, 9)),
        (b"\x1b[99;99H\x1b[9C\x1b[9B", "", (24, 79)),
        (b"a\r\nb\r\nc\x1b[2H\x1b[M\x1b[H\x1b[L", "|a|c", (0, 0)),
        (b"abcd\x1b[2G\x1b[P\x1b[2@\x1b[1K", "   cd", (0, 1)),
        (b"a\r\nb\x1b[S\x1b[2T", "||b", (1, 1)),
        (b"a\x1b[=255h\x1b[0;40 D\x1b(U\x1b[<0c\x1b]4;1\x1b\\b", "ab", (0, 2)),
    ] {
        let mut terminal = after("ansi-bbs", bytes);
        assert_eq!(
            (&*terminal.text(), terminal.cursor()),
            (text, cursor),
            "{}",
            bytes.escape_ascii()
        );
    }
    assert_eq!(after("ansi-bbs", "x".repeat(80)).cursor(), (1, 0));
    assert_eq!(after("ansi-bbs", format!("\x1b[?7l{}", "x".repeat(90))).cursor(), (0, 79));
}

#[test]
fn blinking_becomes_a_bright_background_on_request() {
    let look = |codes: &str| {
        let mut terminal = after("ansi-bbs", format!("{codes}x"));
        let screen = terminal.screen();
        let look = screen.cell(Position::HOME).pen().look(screen.colouring());
        (look.colours.unwrap(), look.style)
    };
    assert_eq!(look("\x1b[1;5;33;41m"), ((Colour::Yellow, Colour::Red), Style::BLINK));
    assert_eq!(look("\x1b[?33h\x1b[5;41m"), ((Colour::LightGrey, Colour::LightRed), Style::PLAIN));
    assert_eq!(look("\x1b[7;32;44m").0, (Colour::Blue, Colour::Green));
    // Restoring the cursor leaves the colours alone.
    assert_eq!(look("\x1b[s\x1b[31m\x1b[u").0, (Colour::Red, Colour::Black));
}

#[test]
fn a_tune_is_played_and_leaves_the_screen_alone() {
    for start in ["M", "MF", "MB", "N", "|"] {
        let mut terminal =
            after("ansi-bbs", format!("top\x1b[{start} t60 O2 ML A8. >C# P2 MS N34\x0e!"));
        assert_eq!(terminal.text(), "top!", "{start}");
        let mut notes = Vec::new();
        terminal.0.take_notes(&mut notes);
        let heard = notes
            .iter()
            .map(|note| (note.hertz().unwrap_or(0.0).round() as u32, note.length().as_millis()));
        assert_eq!(
            Vec::from_iter(heard),
            [(440, 750), (554, 1000), (0, 2000), (440, 750), (0, 250)]
        );
    }
    assert_eq!(after("ansi-bbs", "gone\r\nstays\x1b[H\x1b[MBe").text(), "Beays");
}

#[test]
fn tunes_that_follow_each_other_are_all_played() {
    let sandbox = Sandbox::new();
    sandbox.write("tunes", "\x1b[MFT120L4CD\x0e\x1b[MBEF\x0e");
    // At this speed the second tune comes while the first is sounding.
    let options = ["--emulate", "ansi-bbs", "--baud", "1200", "--record-sound", "tunes.wav"];
    sandbox.run(&[&["type", "tunes", "--headless"], &options[..]].concat()).success();
    let wav = sandbox.read("tunes.wav");
    let bytes_a_second = u32::from_le_bytes(wav[28..32].try_into().unwrap());
    let seconds = wav.len() as f64 / f64::from(bytes_a_second);
    assert!((2.0..2.3).contains(&seconds), "{seconds}");
}
