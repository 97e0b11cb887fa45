//! The shipped codes against those of ncurses' terminfo.

use crate::{Probe, after};
use glasstty::hardware::{Description, Encoder, Key, KeyCode, Position, Screen, Style};
use std::process::Command;

/// What `tput` sends, without padding, if the entry has the capability.
fn tput(name: &str, capability: &str) -> Option<Vec<u8>> {
    let output =
        Command::new("tput").args(["-x", "-T", name]).args(capability.split(' ')).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "tput does not know {name} {capability}");
    // Terminfo keeps a NUL as 80h, and sets the top bit of a Hazeltine's columns.
    let bytes = output
        .stdout
        .iter()
        .filter(|&&byte| byte != 0)
        .map(|&byte| if byte == 0x80 || name == "hz1500" { byte & 0x7f } else { byte });
    output.status.success().then(|| bytes.collect())
}

fn names() -> impl Iterator<Item = &'static str> {
    Description::built_in_names().filter(|name| !matches!(*name, "ansi-bbs" | "c128" | "kaypro84"))
}

/// Three rows of text, with the cursor in the middle.
fn prepared(name: &str) -> Probe {
    let mut terminal = after(name, "abc\r\ndef\r\nghi");
    // The entry of the 912 leaves it to a file to set the tab stops.
    if matches!(name, "tvi912" | "tvi920") {
        terminal.send("\x1b= (\x1b1");
    }
    terminal.send(tput(name, "cup 1 1").unwrap());
    terminal
}

#[test]
#[ignore = "needs tput and ncurses-term"]
fn the_codes_sent_to_clear_and_move_are_those_of_terminfo() {
    for name in names() {
        let description = Description::built_in(name).unwrap();
        let mut screen = Screen::new(24, 80, glasstty::hardware::Colouring::Phosphor);
        screen.set_cursor(Position::new(17, 43));
        let mut sent = Vec::new();
        Encoder::new(&description).paint(&screen, &mut sent);
        assert_eq!(
            sent,
            [tput(name, "clear").unwrap(), tput(name, "cup 17 43").unwrap()].concat(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs tput and ncurses-term"]
fn every_model_does_what_terminfo_expects_of_it() {
    for name in names() {
        for (capability, text, cursor) in [
            ("home", "abc|def|ghi", (0, 0)),
            ("cuu1", "abc|def|ghi", (0, 1)),
            ("cud1", "abc|def|ghi", (2, 1)),
            ("cub1", "abc|def|ghi", (1, 0)),
            ("cuf1", "abc|def|ghi", (1, 2)),
            ("ri", "abc|def|ghi", (0, 1)),
            ("ht", "abc|def|ghi", (1, 8)),
            ("cbt", "abc|def|ghi", (1, 0)),
            ("hpa 9", "abc|def|ghi", (1, 9)),
            ("vpa 9", "abc|def|ghi", (9, 1)),
            ("ll", "abc|def|ghi", (23, 0)),
            ("el", "abc|d|ghi", (1, 1)),
            ("ed", "abc|d", (1, 1)),
            ("il1", "abc||def|ghi", (1, 0)),
            ("dl1", "abc|ghi", (1, 0)),
            ("ich1", "abc|d ef|ghi", (1, 1)),
            ("dch1", "abc|df|ghi", (1, 1)),
        ] {
            let Some(code) = tput(name, capability) else { continue };
            let mut terminal = prepared(name);
            terminal.send(code);
            assert_eq!(
                (&*terminal.text(), terminal.cursor()),
                (text, cursor),
                "{name} {capability}"
            );
        }
        for capability in [
            "is1", "is2", "is3", "rs1", "rs2", "rs3", "smcup", "smkx", "flash", "cnorm", "sgr0",
            "dsl",
        ] {
            let code = tput(name, capability).unwrap_or_default();
            assert_eq!(after(name, code).send("x").text().trim(), "x", "{name} {capability}");
        }
        for (capability, style) in [
            ("rev", Style::REVERSE),
            ("smul", Style::UNDERLINE),
            ("blink", Style::BLINK),
            ("dim", Style::DIM),
        ] {
            let Some(code) = tput(name, capability).filter(|_| name != "ansi.sys") else {
                continue;
            };
            let mut terminal = after(name, tput(name, "is2").unwrap_or_default());
            terminal.send(code);
            let (row, column) = terminal.cursor();
            assert_eq!(terminal.send("x").style(row, column), style, "{name} {capability}");
        }
    }
}

#[test]
#[ignore = "needs tput and ncurses-term"]
fn keys_send_what_terminfo_expects() {
    let function = |number| Key::new(KeyCode::Function(number));
    for name in names() {
        let terminal = after(name, tput(name, "smkx").unwrap_or_default());
        for (capability, key) in [
            ("kcuu1", Key::UP),
            ("kcud1", Key::DOWN),
            ("kcub1", Key::LEFT),
            ("kcuf1", Key::RIGHT),
            ("kbs", Key::BACKSPACE),
            ("khome", Key::HOME),
            ("kich1", Key::INSERT),
            ("kdch1", Key::DELETE),
            ("kpp", Key::PAGE_UP),
            ("knp", Key::PAGE_DOWN),
            ("kcbt", Key::TAB.with_shift()),
            ("kf1", function(1)),
            ("kf3", function(3)),
        ] {
            // Terminfo has one entry for the 912 and the 920, but only the 920 has function keys.
            let applies = !(name == "tvi912" && capability.starts_with("kf"));
            let Some(expected) = tput(name, capability).filter(|_| applies) else { continue };
            let mut sent = Vec::new();
            terminal.0.key_bytes(key, &mut sent);
            assert_eq!(sent, expected, "{name} {capability}");
        }
    }
}
