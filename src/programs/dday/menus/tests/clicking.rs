use super::*;

impl TestComputer {
    /// The screen after the keys, and then a click on each label.
    fn click(&self, keys: &str, labels: &[&'static str]) -> LastScreen {
        let rig = on_disk(keys).clicking(labels);
        let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
        let _ = dday::run(&mut machine, &self.working(), &[]);
        LastScreen(Some(machine.frame().screen().clone()))
    }
}

#[test]
fn a_game_is_archived_patched_and_loaded_with_the_mouse_alone() {
    let pc = TestComputer::with(&[("doomsav1.dsg", START), ("GAMES/ALPHA", POWERS)]);
    pc.click("", &["lot file", "START", "Exit to Main"]).shows(&["Main-Menu"]);
    pc.click("", &["atch game", "Chainsaw", "<Y>", "<ENTER>", "Finish", "y/"]).shows(&["Saved"]);
    pc.click("", &["oad saved", "-ALPHA", "slot 3", "ENTER> Load", "-START", "ENTER> Load"]);
    assert!(pc.holds("doomsav2.dsg", POWERS));
    assert_eq!(pc.value("doomsav3.dsg", 1, PlayerField::Chainsaw), 1);
}

#[test]
fn each_side_of_a_pair_of_keys_and_each_field_has_its_own_click() {
    let pc = many_games(3);
    pc.click("p", &["DN>", "file #", "PG-UP"]).shows(&["Game 2 - G02"]);
    pc.click("pe", &["Rockets"]).cursor_is_on("Rockets");
    pc.click("p", &["Rockets", "Armor"]).cursor_is_on("Armor");
    pc.click("s", &["age 1 of"]).shows(&["Slot 11"]);
}

#[test]
fn a_question_takes_no_click_on_the_menu_behind_it() {
    let pc = TestComputer::with(&[("doomsav0.dsg", START), ("GAMES/G", START)]);
    pc.click("pd", &["escription "]).shows(&["Game description: ____"]);
    pc.click("st", &["Save all"]).shows(&["Drive (A/B) __"]);
    pc.click("sta", &["Slot 2"]).shows(&["Slot 1 (y/cr/N) _"]);
    pc.click("st", &["B)", "Slot 2"]).shows(&["Drive (A/B) __"]).lacks("Error");
    pc.click("sd", &["START", "N)"]).shows(&["Slot 1 - START"]).lacks("Delete?");
    pc.click("sd", &["START", "(y"]).shows(&["Slot 1 - ** Empty **"]);
}
