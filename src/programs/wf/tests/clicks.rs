//! The mouse, in both views. Each click is aimed at what the screen shows.

use super::*;
use crate::{
    hardware::{Picture, Point, Position},
    machine::{Click, Event},
};

/// Clicks the first character of each text in turn, where it last stands on the screen.
fn click_texts(seed: u64, switches: &str, texts: &'static [&str]) -> PlayedGame {
    let mut texts = texts.iter();
    let rig = Rig::new(&format!("<Seed {seed}><Graphics text>"));
    let rig = rig.player_with_mouse(move |frame| {
        let (screen, text) = (frame.screen().text(), texts.next()?);
        let at = screen.rfind(text).unwrap_or_else(|| panic!("no {text:?} on\n{screen}"));
        let (row, line) = screen[..at].split('\n').enumerate().last()?;
        Some(Event::Click(Click::Cell(Position::new(row, line.chars().count()))))
    });
    run(rig, switches, TOMATO)
}

#[test]
fn a_round_is_played_by_clicks_in_text() {
    let seed = seed_for("s", "consonant for 500");
    let played = click_texts(
        seed,
        "",
        &["(1)", "(0)", "Enter", "pin", "T U V", "(B)", "Esc", "uy a", "(O)"],
    );
    assert_eq!(played.shows(&["There are 2 O's", "Round   1500"]).board(), "TTTOTO");
    click_texts(1, "1", &["(2)", "ard", "Enter"]).shows(&["Dot (PC)"]);
    // A letter is no move, though S would spin.
    click_texts(1, "2", &["(0)", "Enter", "Enter", "S T U", "(P)"]).shows(&["Player 1 passes"]);
}

#[test]
fn the_footer_the_help_and_its_questions_are_clicked_in_text() {
    click_texts(1, "", &["Best"]).shows(&["BEST SCORES"]);
    assert!(click_texts(1, "", &["Best", "None yet", "Alt-X"]).quit);
    click_texts(1, "2", &["(0)", "Enter", "Enter", "(P)", "F1", "Give up", "(Y)"])
        .shows(&["Press Enter to go on"]);
    click_texts(1, "2", &["(0)", "Enter", "Enter", "(P)", "F1", "Reset", "(N)", "F1", "COMMANDS"])
        .shows(&["The game goes on", "Player 2, your move"]);
}

/// The last picture after these keys and then these clicks, given on a picture of 640x480.
fn picture(kind: AdapterKind, keys: &str, clicks: &'static [(i32, i32)]) -> Picture {
    let seed = seed_for("s", "consonant for 500");
    let mut clicks = clicks.iter();
    let rig = Rig::new(&format!("<Seed {seed}>{keys}")).player_with_mouse(move |frame| {
        let (picture, (x, y)) = (frame.graphics()?, clicks.next()?);
        let (width, height) = (picture.width() as i32, picture.height() as i32);
        Some(Event::Click(Click::Pixel(Point::new(x * width / 640, y * height / 480))))
    });
    let mut machine = rig.build(Box::new(AnsiSys::new(kind)));
    let own = PuzzleList::read(TOMATO.as_bytes(), Path::new("list"), None).unwrap();
    assert!(play(&mut machine, Switches::default(), Some(own)).is_err());
    machine.frame().graphics().unwrap().clone()
}

#[test]
fn clicks_on_each_adapter_do_what_their_keys_do() {
    // A key that is already due skips an animation, and means nothing at a prompt.
    const SKIP: &str = "<At 0><Tab>";
    for kind in [AdapterKind::Vga, AdapterKind::Ega, AdapterKind::Hercules] {
        let spun = format!("10\n{SKIP}s{SKIP}");
        for (before, clicks, keys) in [
            ("", &[(430, 375), (565, 375), (560, 375)][..], "14h"),
            (&spun, &[(544, 265), (410, 445), (487, 445), (350, 468), (300, 236)], "tbo?n"),
            (&format!("10\n{SKIP}"), &[(544, 265), (520, 445)], "p"),
        ] {
            let typed = picture(kind, &format!("{before}{keys}"), &[]);
            assert!(picture(kind, before, clicks) == typed, "{kind:?}: {keys}");
        }
    }
}
