//! WF through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod computers;
mod evening;
mod hosts;
mod lists;

use common::{Image, Sandbox, data};
use std::{collections::BTreeSet, fs};

fn screenshot(arguments: &[&str], keys: &str) -> Image {
    Sandbox::new().screenshot(&[&["wf"], arguments].concat(), keys).0
}

#[test]
fn each_mode_has_its_own_size_and_keeps_to_its_adapters_colours() {
    let is_vga: fn(u8) -> bool = |level| level >> 6 == level & 3;
    let is_ega: fn(u8) -> bool = |level| level % 0x55 == 0;
    for (arguments, size, count, is_possible) in [
        (&[][..], (640, 480), 16, is_vga),
        (&["V", "--adapter", "hercules"], (640, 480), 16, is_vga),
        (&["e"], (640, 350), 16, is_ega),
        (&["--adapter", "ega"], (640, 350), 16, is_ega),
        (&["s", "h"], (720, 348), 2, |_| true),
    ] {
        for keys in ["", "3\n\n\n\n<At 0><Tab>"] {
            let image = screenshot(arguments, keys);
            let colours: BTreeSet<_> = image.pixels.iter().collect();
            assert_eq!(
                ((image.width, image.height), colours.len()),
                (size, count),
                "{arguments:?}"
            );
            assert!(colours.iter().copied().flatten().all(|&level| is_possible(level)));
        }
    }
}

#[test]
fn a_wrong_switch_gets_the_list_of_switches() {
    for switches in [["wf", "q", "3"], ["wf", "e", "V"]] {
        let message = Sandbox::new().run(&switches).failure(2);
        assert!(
            message.contains("no sound") && message.contains("the number of players"),
            "{message}"
        );
    }
}

#[test]
fn the_speaker_is_heard_unless_the_switch_silences_it() {
    let loud_bytes = |switch| {
        let sandbox = Sandbox::new();
        sandbox.screen(
            &["wf", "2", switch, "--graphics", "text", "--record-sound", "out.wav"],
            "\n\n\ns",
        );
        let samples = sandbox.read("out.wav").split_off(44);
        samples.iter().filter(|&sample| Some(sample) != samples.last()).count()
    };
    assert!(loud_bytes("n") > 1000);
    assert_eq!(loud_bytes("s"), 0);
}

#[test]
fn a_terminal_that_can_only_clear_and_move_shows_the_game_in_ascii() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", "Place,Café Noir");
    let play = ["wf", "2", "--puzzles", "one.txt", "--patch", "adm3a"];
    sandbox.write("sent", sandbox.run_with_input(&play, b"\r\r\r\t?g\t").0.stdout);
    let screen = sandbox.screen(&["type", "sent", "--emulate", "adm3a"], "");
    for text in
        ["| C | A | F | E |...| N | O | I | R |", "|   1000    |", ">Player 1<", "Press Enter"]
    {
        assert!(screen.contains(text), "no {text:?} on\n{screen}");
    }
}

#[test]
fn files_stored_in_format_1_are_still_read() {
    let sandbox = Sandbox::new();
    let stored = |name| fs::read(data("stored").join(name)).unwrap();
    sandbox.write("WF.DAT", stored("wf-puzzles-1.dat"));
    sandbox.write("home/wf/WFSEEN.DAT", stored("wf-seen-1.dat"));
    sandbox.write("home/wf/WFTOTAL.TXT", stored("wf-totals-1.txt"));
    assert_eq!(
        sandbox.run(&["wf", "--puzzles", "WF.DAT", "--list"]).success(),
        "PHRASE\tREADY, WILLING AND ABLE\nPLACE\tCAFÉ DE FLORE\nOUR PETS\tREX THE DOG\n\
         TITLE\t20,000 LEAGUES\nTHING\tGRANDMA'S HAT\n"
    );
    // Four of the five have been seen. With none seen, this seed would deal another.
    let play = ["wf", "1", "--puzzles", "WF.DAT", "--graphics", "text", "--seed", "2"];
    assert!(sandbox.screen(&play, "0\np").contains("Thing"));
    let totals = sandbox.read("home/wf/WFTOTAL.TXT");
    let added = totals.strip_prefix(&stored("wf-totals-1.txt")[..]).unwrap();
    assert!(String::from_utf8_lossy(added).contains("quit in round 1"));
}

#[test]
fn names_and_best_scores_stored_in_format_1_are_still_read() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["wf", "--scores"]).success().starts_with("None yet"));
    for (name, sample) in [("WFNAMES.DAT", "wf-names-1.dat"), ("WFBEST.DAT", "wf-best-1.dat")] {
        sandbox.write(&format!("home/wf/{name}"), fs::read(data("stored").join(sample)).unwrap());
    }
    assert_eq!(
        sandbox.run(&["wf", "--scores"]).success(),
        "    Name           Score  Date        Against\n \
         1  Ann              600  2026-12-25  1 rival\n \
         2  Zoë              450  2026-12-25  1 rival\n \
         3  Ann              150  2026-12-25  1 rival, easy\n"
    );
    let screen = |keys| sandbox.screen(&["wf", "2", "--graphics", "text"], keys);
    assert!(screen("1").contains("Press Enter for easy."));
    assert!(screen("0\n").contains("Enter keeps Zoë."));
}
