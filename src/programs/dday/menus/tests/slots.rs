use super::*;
use crate::hardware::Key;

#[test]
fn save_all_names_asks_and_skips() {
    let desk = Desk::with(&[
        ("doomsav0.dsg", &titled(START, "I finally won")),
        ("doomsav1.dsg", &titled(POWERS, "I finally lost")),
        ("doomsav2.dsg", NODE_2),
        ("doomsav3.dsg", &titled(NODE_2, "LONGNAME.CN2")),
        ("doomsav5.dsg", b"junk"),
    ]);
    desk.play("s56").lacks("Saved").shows(&["Slot 6 is invalid: it is too short"]);
    desk.play("sa").shows(&["won 1 player ** Saved **", "lost 1 player Overwrite? (y/N) _"]);
    desk.play("sa\nn").lacks("Saved").shows(&[
        "Slot 3 - NET GAME 2 players * Skipped *",
        "Slot 4 - LONGNAME.CN2 2 players * Skipped *",
        "Slot 5 - ** Empty **",
        "Slot 6 - * Invalid *",
    ]);
    assert_eq!(desk.names("GAMES"), ["I_FINALL"]);
    assert!(desk.holds("GAMES/I_FINALL", &desk.read("doomsav0.dsg")));
    desk.play("s2y");
    assert!(desk.holds("GAMES/I_FINALL", &desk.read("doomsav1.dsg")));
}

#[test]
fn deleting_a_slot_needs_a_yes_and_keeps_a_copy() {
    let desk = Desk::with(&[("doomsav0.dsg", START), ("doomsav1.dsg", b"junk")]);
    desk.play("sd").shows(&["Slot # _"]);
    desk.play("sd<Esc>d1nd3y").shows(&["Slot 1 - START"]);
    desk.play("sd1yd2Y").shows(&["Slot 1 - ** Empty **", "Slot 2 - ** Empty **"]);
    assert!(desk.holds("GAMES/DDAY.BAK/DOOMSAV1.DSG.001", b"junk"));
}

#[test]
fn transfer_takes_its_answers_in_one_burst_and_clears_the_rest() {
    let desk = Desk::with(&[]);
    for index in 0..6 {
        desk.put(&format!("doomsav{index}.dsg"), &titled(NODE_2, &format!("S{index}")));
        desk.put(&format!("../floppy/DOOMSAV{index}.DSG"), START);
    }
    desk.play("st").shows(&["Drive (A/B) __"]);
    desk.play("sta").shows(&["Slot 1 (y/cr/N) _"]);
    desk.play("sta<Esc>\n\n<Esc><Esc>Y").shows(&["S1 2 players Transferred", "** Done **"]);
    assert_eq!(desk.names("../floppy"), ["DOOMSAV1.DSG", "DOOMSAV2.DSG", "DOOMSAV5.DSG"]);
    assert!(desk.holds("../floppy/DOOMSAV5.DSG", &desk.read("doomsav5.dsg")));
    assert!(desk.holds("GAMES/DDAY.BAK/A-DOOMSAV0.DSG.001", START));
    desk.play("sd2ytanyyyyy").shows(&["Slot 2 - ** Empty ** * No File *"]);
    assert!(!desk.names("../floppy").contains(&"DOOMSAV1.DSG".into()));
}

#[test]
fn companions_are_collected_one_floppy_at_a_time() {
    let desk = Desk::with(&[("doomsav0.dsg", &titled(FOUR_PLAYERS, "QUAD"))]);
    desk.play("s1").shows(&["4 players NC# 2 drv: __"]);
    desk.play("s1yb").shows(&["** Error **", "B: has no folder"]);
    desk.play("s1yaa").shows(&["** Error **", "holds no DOOMSAV0.DSG"]);
    desk.play("s1ya<Esc>").shows(&["NC# 2 drv: __"]);

    let mut later = FOUR_PLAYERS.to_vec();
    later[49] += 1;
    for other in [&later, NODE_2, b"junk"] {
        desk.put("../floppy/doomsav0.dsg", other);
        desk.play("s1ya").shows(&["** Size! **"]);
    }
    desk.play("s1ya<Esc>").shows(&["NC# 3 drv: __"]);
    assert_eq!(desk.names("GAMES"), ["QUAD"]);

    desk.put("../floppy/doomsav0.dsg", FOUR_PLAYERS);
    desk.play("s1ya<Esc><Esc><Esc>pdnoted\n");
    desk.play("s1y<Esc>a<Esc>").shows(&["** Saved **"]);
    assert_eq!(desk.names("GAMES"), ["QUAD", "QUAD.NC2", "QUAD.NC3"]);
    desk.play("pm<Esc>y").shows(&["QUAD - noted 1 files missing"]);

    desk.play("l+1\n<Esc>aa").shows(&["** No file **"]);
    assert_eq!(desk.save("../floppy/doomsav1.dsg").title(), "QUAD.NC3");
    assert_eq!(desk.save("doomsav1.dsg").note().unwrap(), "noted");
}

#[test]
fn a_floppy_that_vanishes_is_reported_and_not_made_again() {
    let desk = Desk::with(&[("doomsav0.dsg", START), ("doomsav1.dsg", POWERS)]);
    let (floppy, pocket) = (desk.path("../floppy"), desk.path("../pocket"));
    let mut screens = [
        ("Slot 2 (y/cr/N)", Key::char('y')),
        ("** Error **", Key::ESC),
        ("Drive (A/B)", Key::ESC),
        ("Enter choice", Key::CTRL_C),
    ]
    .into_iter();
    desk.run(Rig::new("stay").player(move |frame| {
        let _ = Disk.rename(&floppy, &pocket);
        let (wanted, key) = screens.next()?;
        let text = frame.screen().text();
        assert!(text.contains(wanted) && !text.contains("Done"), "{text}");
        Some(key)
    }));
    assert_eq!(Disk.entry(&desk.path("../floppy")), None);
    assert_eq!(desk.names("../pocket"), ["doomsav0.dsg"]);
    assert!(desk.holds("doomsav1.dsg", POWERS));
}
