use super::*;
use crate::hardware::Key;

#[test]
fn save_all_names_asks_and_skips() {
    let pc = TestComputer::with(&[
        ("doomsav0.dsg", &titled(START, "I finally won")),
        ("doomsav1.dsg", &titled(POWERS, "I finally lost")),
        ("doomsav2.dsg", NODE_2),
        ("doomsav3.dsg", &titled(NODE_2, "LONGNAME.CN2")),
        ("doomsav5.dsg", b"junk"),
    ]);
    pc.play("s56").lacks("Saved").shows(&["Slot 6 is invalid: it is too short"]);
    pc.play("sa").shows(&["won 1 player ** Saved **", "lost 1 player Overwrite? (y/N) _"]);
    pc.play("sa\nn").lacks("Saved").shows(&[
        "Slot 3 - NET GAME 2 players * Skipped *",
        "Slot 4 - LONGNAME.CN2 2 players * Skipped *",
        "Slot 5 - ** Empty **",
        "Slot 6 - * Invalid *",
    ]);
    assert_eq!(pc.names("GAMES"), ["DDAY.LST", "I_FINALL"]);
    assert!(pc.holds("GAMES/I_FINALL", &pc.read("doomsav0.dsg")));
    pc.play("s2y");
    assert!(pc.holds("GAMES/I_FINALL", &pc.read("doomsav1.dsg")));
}

#[test]
fn deleting_a_slot_needs_a_yes_and_keeps_a_copy() {
    let pc = TestComputer::with(&[("doomsav0.dsg", START), ("doomsav1.dsg", b"junk")]);
    pc.play("sd").shows(&["Slot # _"]);
    pc.play("sd<Esc>d1nd3y").shows(&["Slot 1 - START"]);
    pc.play("sd1yd2Y").shows(&["Slot 1 - ** Empty **", "Slot 2 - ** Empty **"]);
    assert!(pc.holds("GAMES/DDAY.BAK/DOOMSAV1.DSG.001", b"junk"));
}

#[test]
fn transfer_takes_its_answers_in_one_burst_and_clears_the_rest() {
    let pc = TestComputer::with(&[]);
    for index in 0..6 {
        pc.put(&format!("doomsav{index}.dsg"), &titled(NODE_2, &format!("S{index}")));
        pc.put(&format!("../floppy/DOOMSAV{index}.DSG"), START);
    }
    pc.play("st").shows(&["Drive (A/B) __"]);
    pc.play("sta").shows(&["Slot 1 (y/cr/N) _"]);
    pc.play("sta<Esc>\n\n<Esc><Esc>Y").shows(&["S1 2 players Transferred", "** Done **"]);
    assert_eq!(pc.names("../floppy"), ["DOOMSAV1.DSG", "DOOMSAV2.DSG", "DOOMSAV5.DSG"]);
    assert!(pc.holds("../floppy/DOOMSAV5.DSG", &pc.read("doomsav5.dsg")));
    assert!(pc.holds("GAMES/DDAY.BAK/A-DOOMSAV0.DSG.001", START));
    pc.play("sd2ytanyyyyy").shows(&["Slot 2 - ** Empty ** * No File *"]);
    assert!(!pc.names("../floppy").contains(&"DOOMSAV1.DSG".into()));
}

#[test]
fn companions_are_collected_one_floppy_at_a_time() {
    let pc = TestComputer::with(&[("doomsav0.dsg", &titled(FOUR_PLAYERS, "QUAD"))]);
    pc.play("s1").shows(&["4 players NC# 2 drv: __"]);
    pc.play("s1yb").shows(&["** Error **", "B: has no folder"]);
    pc.play("s1yaa").shows(&["** Error **", "holds no DOOMSAV0.DSG"]);
    pc.play("s1ya<Esc>").shows(&["NC# 2 drv: __"]);

    let mut later = FOUR_PLAYERS.to_vec();
    later[49] += 1;
    for other in [&later, NODE_2, b"junk"] {
        pc.put("../floppy/doomsav0.dsg", other);
        pc.play("s1ya").shows(&["** Size! **"]);
    }
    pc.play("s1ya<Esc>").shows(&["NC# 3 drv: __"]);
    assert_eq!(pc.names("GAMES"), ["DDAY.LST", "QUAD"]);

    pc.put("../floppy/doomsav0.dsg", FOUR_PLAYERS);
    pc.play("s1ya<Esc><Esc><Esc>pdnoted\n");
    pc.play("s1y<Esc>a<Esc>").shows(&["** Saved **"]);
    assert_eq!(pc.names("GAMES"), ["DDAY.LST", "QUAD", "QUAD.NC2", "QUAD.NC3"]);
    pc.play("pm<Esc>y").shows(&["QUAD - noted 1 files missing"]);

    pc.play("l+1\n<Esc>aa").shows(&["** No file **"]);
    assert_eq!(pc.save("../floppy/doomsav1.dsg").title(), "QUAD.NC3");
    assert_eq!(pc.save("doomsav1.dsg").note().unwrap(), "noted");
}

#[test]
fn a_floppy_that_vanishes_is_reported_and_not_made_again() {
    let pc = TestComputer::with(&[("doomsav0.dsg", START), ("doomsav1.dsg", POWERS)]);
    let (floppy, pocket) = (pc.path("../floppy"), pc.path("../pocket"));
    let mut screens = [
        ("Slot 2 (y/cr/N)", Key::char('y')),
        ("** Error **", Key::ESC),
        ("Drive (A/B)", Key::ESC),
        ("Enter choice", Key::CTRL_C),
    ]
    .into_iter();
    pc.run(on_disk("stay").player(move |frame| {
        let _ = Disk.rename(&floppy, &pocket);
        let (wanted, key) = screens.next()?;
        let text = frame.screen().text();
        assert!(text.contains(wanted) && !text.contains("Done"), "{text}");
        Some(key)
    }));
    assert_eq!(Disk.entry(&pc.path("../floppy")), None);
    assert_eq!(pc.names("../pocket"), ["doomsav0.dsg"]);
    assert!(pc.holds("doomsav1.dsg", POWERS));
}
