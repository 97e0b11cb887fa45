use super::*;

impl TestComputer {
    fn health(&self, file: &str) -> i32 {
        self.value(file, 1, PlayerField::Health)
    }
}

/// An older game is in the archive, and sorts before the one in `slot_file`.
fn with_two_games(slot_file: &str) -> TestComputer {
    TestComputer::with(&[("GAMES/ALPHA", POWERS), (slot_file, &titled(START, "zeta"))])
}

#[test]
fn the_manuals_recipe_patches_the_game_just_archived_under_both_manners() {
    for manners in ["<Classic on>", "<Classic off>"] {
        let pc = with_two_games("doomsav0.dsg");
        pc.play(&format!("{manners}S1<Esc>PSzeta\n")).shows(&["Game 2 - ZETA"]);
        pc.play(&format!("{manners}PSzeta\nE500\n<Esc>Y<Esc>L2\n<Esc>")).shows(&["Main-Menu"]);
        assert!(pc.health("doomsav0.dsg") == 500 && pc.holds("GAMES/ALPHA", POWERS), "{manners}");
    }
}

#[test]
fn patch_and_load_open_on_the_last_game_and_the_slot_that_it_came_from() {
    for (file, keys) in [("doomsav2.dsg", "3"), ("doomsav7.dsg", "8"), ("doomsav76.dsg", "<PgUp>7")]
    {
        let pc = with_two_games(file);
        pc.put("doomsav0.dsg", DOLLS);
        pc.play(&format!("S{keys}<Esc>PE500\n<Esc>Y"));
        pc.play("L").shows(&[": 2 ZETA", "holds zeta <ENTER> puts ZETA there"]);
        // The second Enter only moves on.
        pc.play("L\n\n");
        assert!(pc.health(file) == 500 && pc.holds("GAMES/ALPHA", POWERS), "{file}");
        assert!(pc.names("").len() == 3 && pc.holds("doomsav0.dsg", DOLLS), "{file}");
    }
}

#[test]
fn the_offered_game_gives_way_to_a_typed_number_and_to_backspace() {
    let pc = with_two_games("doomsav0.dsg");
    pc.play("s1<Esc>l<Backspace>\n\n<Esc>l+1\n<Esc>l++\n");
    assert_eq!(pc.names(""), ["DDAY.DAT", "doomsav0.dsg", "doomsav1.dsg", "doomsav2.dsg"]);
    assert!(pc.holds("doomsav1.dsg", POWERS) && pc.holds("doomsav2.dsg", &pc.read("GAMES/ZETA")));
}

#[test]
fn the_last_game_follows_patches_and_renames_and_is_ignored_by_classic_manners() {
    let pc = many_games(70);
    pc.play("p+e9\n<Esc>y<Esc>p").shows(&["Game 2 - G02"]);
    pc.play("prZZ\n<Esc>l\n").shows(&["slot 1: 70 ZZ"]);
    assert_eq!(pc.health("doomsav0.dsg"), 9);
    pc.play_classic("p").shows(&["Game 1 - G01"]);
    pc.play("pxy<Esc>p").shows(&["Game 1 - G01"]);
    pc.play("l").lacks("puts");
}

#[test]
fn a_stored_last_game_of_format_1_is_read_and_a_damaged_one_is_left() {
    let pc = with_two_games("GAMES/ZETA");
    pc.put("GAMES/DDAY.LST", FIRST_LAST_GAME);
    pc.play("p").shows(&["Game 2 - ZETA"]);
    pc.put("GAMES/DDAY.LST", b"mine");
    pc.play("p+e9\n<Esc>y<Esc>p").shows(&["Game 2 - ZETA"]);
    assert!(pc.holds("GAMES/DDAY.LST", b"mine"));
}

#[test]
fn crispy_dooms_slots_are_archived_deleted_loaded_and_transferred() {
    let pc = TestComputer::with(&[("doomsav6.dsg", POWERS), ("doomsav10.dsg", START)]);
    pc.play_classic("s7p1").lacks("Slot 7").lacks("Saved");
    pc.play("s").shows(&["Slot 7 - POWERS", "Slot 8 - ** Empty ** (Crispy", "1 of 8"]);
    pc.play("sp1").shows(&["Slot 11 - START 1 player ** Saved **"]);
    pc.play("s<PgDn>d1y<Esc>lp-1\n").shows(&["slot 28: 1 START"]);
    assert_eq!(pc.names(""), ["DDAY.DAT", "doomsav27.dsg", "doomsav6.dsg"]);
    pc.play("stannnnnny").shows(&["** Done **"]);
    assert_eq!(pc.names("../floppy"), ["doomsav6.dsg"]);
}

#[test]
fn doom_2_is_named_when_the_map_the_wad_or_an_object_shows_it() {
    let with_wad =
        |wad: &str| [START, format!("crispy-doom 5.12.0\nwadfilename {wad}\n").as_bytes()].concat();
    let mut with_revenant = START.to_vec();
    let first = save(START).to_json()["first_object_offset"].as_u64().unwrap() as usize;
    with_revenant[first + 88] = 5;
    for (bytes, is_doom_2) in [
        (DOOM_2.into(), true),
        (with_wad("DOOM2.WAD"), true),
        (with_revenant, true),
        (with_wad("freedoom1.wad"), false),
    ] {
        let pc = TestComputer::with(&[("GAMES/G", &bytes)]);
        assert_eq!(pc.play("p").has("Game -> Doom II"), is_doom_2);
        assert_eq!(save(&bytes).to_text().contains("episode 1"), !is_doom_2);
        pc.play_classic("p").shows(&["Episode -> 1"]);
    }
    assert!(ALL.iter().all(|&bytes| save(bytes).is_doom_2() == (bytes == DOOM_2)));
}

#[test]
fn prompts_have_the_full_line_editor() {
    let pc = many_games(1);
    pc.play("pdjunk<Ctrl-u>ood<Home>g<End> one\n").shows(&["G01 - good one"]);
    pc.play("prac<Left>b\n").shows(&["Game 1 - ABC"]);
}
