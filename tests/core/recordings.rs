//! A recording of any version replays as it was played.

use crate::common::{self, Sandbox};

fn stored(name: &str) -> String {
    std::fs::read_to_string(common::data("stored").join(name)).unwrap()
}

#[test]
fn a_classic_recording_of_version_1_passes_over_the_keys_that_did_nothing_then() {
    // O, S, P and F2 in the menu; then Adventure, with PgUp before the command `in`.
    for name in ["menu-1.keys", "menu-1-classic.keys"] {
        let screen = Sandbox::new().screen(&[], &stored(name));
        assert!(screen.contains("> in\nThis is a well house"), "{name}:\n{screen}");
        assert!(screen.contains("> take all\nYou have lost me."), "{name}:\n{screen}");
    }
}

#[test]
fn a_classic_recording_of_version_2_has_the_whole_menu() {
    // O in the menu, under classic manners.
    let (sandbox, recording) = (Sandbox::new(), stored("menu-2.keys"));
    let screen = sandbox.screen(&["--record-keys", "again.keys"], &recording);
    assert!(screen.contains("Options") && !screen.contains("Colossal Cave"), "{screen}");
    assert_eq!(sandbox.text("again.keys").replace("<Program menu>", ""), recording);
}

#[test]
fn the_menu_is_the_same_under_either_manners() {
    for keys in ["", "o"] {
        let [classic, usual] = [&["--classic"][..], &[]].map(|it| Sandbox::new().screen(it, keys));
        assert_eq!(classic, usual);
    }
}

#[test]
fn a_recording_of_version_1_has_the_english_that_adventure_knew_then() {
    // With the comforts, it holds CLIMB DOWN, FETCH, EXITS and READ NOTE. The screen is that run's.
    let screen = Sandbox::new().screen(&["adventure"], &stored("adventure-1.keys"));
    assert_eq!(screen, stored("adventure-1.screen"));
}

#[test]
fn a_recording_that_saves_an_option_replays_in_the_same_home() {
    let sandbox = Sandbox::new();
    // Each run gives MASTER one more colour, and saves that.
    let runs = ["1296 goals", "2401 goals"].map(|goals| {
        let played = sandbox.screen(&["--seed", "7", "--record-keys", "run.keys"], "ojls<Esc>m?");
        assert!(played.contains(goals), "{played}");
        (sandbox.text("run.keys"), played)
    });
    for (recording, played) in runs.iter().chain(&runs) {
        assert_eq!(&sandbox.screen(&[], recording), played, "{recording}");
    }
}

#[test]
fn a_recordings_options_win_over_the_file_and_lose_to_the_command_line() {
    let (sandbox, recording) = (Sandbox::new(), stored("master-2.keys"));
    sandbox.write("home/config.toml", "master-colours = 3");
    let screen = sandbox.screen(&["master", "--record-keys", "again.keys"], &recording);
    assert!(screen.contains("1296 goals"), "{screen}");
    assert_eq!(sandbox.text("again.keys"), recording);
    let given = Sandbox::new().screen(&["master", "--colours", "2"], &recording);
    assert!(given.contains("16 goals"), "{given}");
}
