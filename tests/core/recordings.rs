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
