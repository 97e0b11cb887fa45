//! The game on a virtual terminal.

use super::*;
use crate::{
    Machine,
    hardware::{AdapterKind, Description, Key},
    machine::testing::Rig,
    programs::adventure::{AdventureOptions, Cave, play},
};
use std::{cell::RefCell, rc::Rc};

fn played(terminal: &str, rig: Rig) -> Machine {
    let mut machine = rig.build(Description::built_in(terminal).unwrap().device(AdapterKind::Vga));
    assert!(
        play(&mut machine, &Cave::built_in(), &AdventureOptions::default())
            .is_err_and(|error| error.is_hang_up())
    );
    machine
}

fn screen(terminal: &str, keys: &str) -> String {
    played(terminal, Rig::new(keys)).frame().screen().text().trim_end().into()
}

#[test]
fn every_terminal_shows_the_same_words_and_leaves_the_last_column_alone() {
    let keys = format!(
        "no\nhelp\nin\n{}<Home>say \ntake lanp<Left><Backspace>m\n",
        "abcdefghij".repeat(9)
    );
    let last_rows = |screen: &str| screen.lines().rev().take(20).collect::<Vec<_>>().join("\n");
    let expected = screen("adm31", &keys);
    assert!(expected.ends_with("> take lamp\nOK.\n\n>"));
    assert!(expected.replace('\n', "").contains(&format!("\"{},\"", "abcdefghij".repeat(9))));
    for terminal in Description::built_in_names() {
        let (shown, columns) =
            (screen(terminal, &keys), Description::built_in(terminal).unwrap().columns());
        assert!(shown.lines().all(|line| line.len() < columns), "{terminal}");
        if columns == 80 {
            assert_eq!(last_rows(&shown), last_rows(&expected), "{terminal}");
        }
    }
}

#[test]
fn history_has_arrows_and_plain_keys_and_keeps_the_draft() {
    for [up, down] in [["<Up>", "<Down>"], ["<Ctrl-p>", "<Ctrl-n>"]] {
        assert!(screen("adm31", &format!("no\nin\nout\n{up}{up}")).ends_with("> in"));
        assert!(screen("adm31", &format!("no\nin\nta{up}{up}{down}{down}ke")).ends_with("> take"));
    }
}

/// At the first prompt, with so much in the well house that it takes two screens to list.
fn crowded_house() -> (tempfile::TempDir, Vec<&'static str>) {
    use crate::programs::adventure::saves::{SaveFolder, SavedAdventure};
    let mut state = Player::at(Room::RoadEnd, &[]).send("nothing").state.clone();
    for treasure in Object::treasures() {
        state.things.put(treasure, Room::WellHouse);
        state.things.set(treasure, Phase::PLAIN);
    }
    let home = tempfile::tempdir().unwrap();
    let saves =
        SaveFolder::new(Rc::new(crate::storage::Disk), home.path().join("adventure"), false);
    saves
        .store(
            &SavedAdventure {
                text: CAVE.source.clone(),
                saved_at: 0,
                state,
                typed: vec![],
                used_undo: false,
            },
            None,
        )
        .unwrap();
    (home, Object::treasures().map(|treasure| CAVE.text(treasure, Phase::PLAIN)).collect())
}

#[test]
fn nothing_scrolls_away_unread_even_if_a_row_is_out_of_sight() {
    for terminal in ["adm31", "ansi.sys"] {
        let ((home, treasures), seen) = (crowded_house(), Rc::new(RefCell::new(String::new())));
        let pages = Rc::clone(&seen);
        let rig = Rig::new("<Rows 24>yes\nin\n").home(home.path()).player(move |frame| {
            let (screen, last) = (frame.screen(), frame.screen().cursor().row);
            pages.borrow_mut().extend((last - 23..=last).map(|row| screen.row_text(row) + "\n"));
            screen.row_text(last).starts_with("[Space").then_some(Key::SPACE)
        });
        played(terminal, rig);
        let seen = seen.borrow();
        assert!(seen.contains("This is a well house") && seen.matches("[Space").count() == 1);
        assert!(treasures.iter().all(|text| seen.contains(&text[..30])), "{seen}");
    }
}

#[test]
fn typing_through_a_pause_loses_no_letter() {
    let (home, _) = crowded_house();
    let mut machine = played("adm31", Rig::new("yes\nin\nout\n").home(home.path()));
    assert!(machine.frame().screen().text().contains("> out\nYou're back where"));
}

#[test]
fn a_reply_cut_off_at_a_pause_is_given_again_on_resuming() {
    let (home, _) = crowded_house();
    played("adm31", Rig::new("yes\nin\n").home(home.path()));
    let mut machine = played("adm31", Rig::new("yes\n").home(home.path()));
    assert!(machine.frame().screen().text().contains("> in\n\nThis is a well house"));
}
