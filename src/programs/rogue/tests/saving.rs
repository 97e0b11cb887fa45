use super::*;
use crate::{internals::rogue::fuzz_save, storage::faulty::Faulty};
use serde_json::{Value, json};

fn resuming(keys: &[Key]) -> Vec<Key> {
    [&[Key::SPACE, Key::char('y')], keys].concat()
}

fn named(path: PathBuf) -> RogueOptions {
    RogueOptions { save: Some(path), easy: false }
}

#[test]
fn a_hang_up_after_every_single_key_changes_nothing() {
    for seed in 0..3 {
        let keys = random_keys(seed, 250);
        let unbroken = TestHome::with(rich_game(seed));
        let expected = unbroken.press(resuming(&keys), &RogueOptions::default()).screens;
        assert_eq!(expected.len(), keys.len() + 3, "the game must outlast the keys");
        let broken = TestHome::with(rich_game(seed));
        for (index, key) in keys.iter().enumerate() {
            let run = broken.press(resuming(&[*key]), &RogueOptions::default());
            assert!(
                run.hung_up() && run.screens[2..] == expected[index + 2..index + 4],
                "key {index}"
            );
        }
        let (broken, unbroken) = (broken.save("ROGUE.SAV"), unbroken.save("ROGUE.SAV"));
        assert!(RogueSave { saved: unbroken.saved.clone(), ..broken } == unbroken);
    }
}

#[test]
fn saving_on_request_changes_nothing_either() {
    let (unbroken, broken) = (TestHome::with(rich_game(4)), TestHome::with(rich_game(4)));
    let settle = [Key::ESC; 12];
    for keys in random_keys(4, 300).chunks(30) {
        let keys = resuming(&[keys, &settle].concat());
        let expected = unbroken.press(keys.clone(), &RogueOptions::default());
        let run = broken
            .press([keys, vec![Key::char('S'), Key::char('Y')]].concat(), &RogueOptions::default());
        assert_eq!(run.outcome, Ok(()));
        assert!(run.screens[2..expected.screens.len()] == expected.screens[2..]);
    }
    assert_eq!(broken.saves(), ["ROGUE.SAV"]);
}

#[test]
fn a_hang_up_before_the_game_starts_touches_no_save() {
    let home = TestHome::with(new_game(1));
    let before = home.bytes("ROGUE.SAV");
    assert!(home.run("").hung_up() && home.run(" x").text().contains("A saved game is waiting"));
    assert!(home.press(vec![], &named("ROGUE.SAV".into())).hung_up());
    assert!(home.saves().len() == 1 && home.bytes("ROGUE.SAV") == before);
}

#[test]
fn a_declined_game_is_kept_whatever_becomes_of_the_new_one() {
    let home = TestHome::with(rich_game(1));
    let before = home.bytes("ROGUE.SAV");
    home.run(" nQy");
    assert_eq!(home.run(" nS").message(), "Filename ROGUE2.SAV?");
    home.run(" <Esc>Sy");
    assert_eq!(home.saves(), ["ROGUE.SAV", "ROGUE2.SAV", "ROGUE3.SAV"]);
    assert_eq!(home.bytes("ROGUE.SAV"), before);
    assert!(home.run(" 43").text().contains("Level: 12"));
}

#[test]
fn a_save_outlives_resuming_until_the_game_ends_or_moves() {
    let home = TestHome::with(new_game(1));
    let elsewhere = home.folder.path().join("kept");
    let run = home.resume(&format!("Sn{}\n", elsewhere.display()));
    assert!(run.farewells.contains("kept") && home.saves().is_empty());

    let watched = elsewhere.clone();
    let mut keys = " sQy".chars().map(Key::char);
    let rig = home.rig().player(move |_| keys.next().filter(|_| Disk.entry(&watched).is_some()));
    let mut machine = rig.build(televideo().device(AdapterKind::Vga));
    assert_eq!(play(&mut machine, &televideo(), &named(elsewhere.clone())), Ok(()));
    assert!(Disk.entry(&elsewhere).is_none() && home.scores()[3].ends_with("quit at depth 1"));
}

#[test]
fn another_file_is_overwritten_only_on_a_yes() {
    let home = TestHome::with(new_game(1));
    Disk.write(&home.path("notes"), b"mine").unwrap();
    let ask = format!("Sn{}\n", home.path("notes").display());
    assert_eq!(home.resume(&ask).message(), "That file exists. Overwrite it?");
    assert!(home.resume(&format!("{ask}n")).hung_up());
    assert_eq!(home.bytes("notes"), b"mine");
    assert!(home.save("ROGUE.SAV").game == new_game(1));
    assert_eq!(home.resume(&format!("{ask}y")).outcome, Ok(()));
    assert!(home.save("notes").game == new_game(1));
}

#[test]
fn the_keys_in_a_save_cannot_write_a_file() {
    let home = TestHome::new();
    let typed = format!("Sn{}<Enter>y", home.path("planted").display());
    FORMAT
        .store(&Disk, &home.path("ROGUE.SAV"), &RogueSave { typed, ..RogueSave::of(new_game(1)) })
        .unwrap();
    assert!(home.resume("").hung_up() && Disk.entry(&home.path("planted")).is_none());
}

#[test]
fn a_failed_save_says_why_and_play_goes_on() {
    let home = TestHome::with(new_game(1));
    for (name, reason) in [("no/such/folder", "check the name"), ("locks", "not an ordinary file")]
    {
        let path = home.folder.path().join(if name == "locks" { FOLDER } else { name });
        let run = home.resume(&format!("Sn{}\n    Q", path.display()));
        assert!(run.transcript().contains("Not saved: ") && run.transcript().contains(reason));
        assert_eq!(run.message(), "Sure?");
        home.resume("<Esc>");
    }
}

#[test]
fn whichever_write_fails_one_whole_save_remains() {
    for keys in ["sSy", "s"] {
        for failing in (0..8).flat_map(|step| [step..step + 1, step..usize::MAX]) {
            let mut home = TestHome::with(new_game(1));
            let before = home.bytes("ROGUE.SAV");
            home.files = Rc::new(Faulty::new(failing.clone()));
            let run = home.resume(keys);
            let stored = home.saves().iter().any(|name| home.save(name).game != new_game(1));
            match &run.outcome {
                Err(error) if !error.is_hang_up() => {
                    assert!(error.to_string().contains("free some space"), "{error}");
                    assert!(failing.len() > 1 && home.bytes("ROGUE.SAV") == before);
                }
                _ => assert!(stored && run.farewells.contains("saved in"), "{keys} {failing:?}"),
            }
        }
    }
}

#[test]
fn a_game_in_play_is_not_offered_to_another_copy_or_overwritten_by_it() {
    let home = TestHome::with(new_game(1));
    let machine = home.rig().build(televideo().device(AdapterKind::Vga));
    assert!(has_saved_game(&machine));
    let in_play = SaveFolder::new(&machine).open(&home.path("ROGUE.SAV")).unwrap();
    assert!(!has_saved_game(&machine));
    let refusal = home.press(vec![], &named(home.path("ROGUE.SAV"))).outcome.unwrap_err();
    assert!(refusal.to_string().contains("in use by another"));
    let run = home.run(&format!(" Sn{}\n   ", home.path("ROGUE.SAV").display()));
    assert!(run.transcript().contains("in use by another"));
    assert!(home.saves() == ["ROGUE.SAV", "ROGUE2.SAV"] && home.save("ROGUE.SAV") == in_play.0);
}

#[test]
fn a_file_replaced_during_play_is_neither_overwritten_nor_removed() {
    for keys in [" y", " yQy"] {
        let home = TestHome::with(new_game(1));
        let (path, mut keys) = (home.path("ROGUE.SAV"), keys.chars().map(Key::char));
        let rig = home.rig().player(move |frame| {
            if frame.screen().row_text(22).starts_with("Level") {
                Disk.write(&path, b"other").unwrap();
            }
            keys.next()
        });
        let _ = play(
            &mut rig.build(televideo().device(AdapterKind::Vga)),
            &televideo(),
            &RogueOptions::default(),
        );
        assert_eq!(home.bytes("ROGUE.SAV"), b"other");
        assert_ne!(home.saves().len() == 2, home.scores().len() > 1, "saved or scored");
    }
}

#[test]
fn a_damaged_save_is_refused_by_name_and_kept() {
    let home = TestHome::with(new_game(1));
    let mut nonsense = RogueSave::of(new_game(1));
    nonsense.game.depth = 0;
    for damaged in [home.bytes("ROGUE.SAV")[..500].to_vec(), FORMAT.seal(&nonsense).unwrap()] {
        Disk.write(&home.path("ROGUE.SAV"), &damaged).unwrap();
        let refusal = home.press(vec![], &named(home.path("ROGUE.SAV"))).outcome.unwrap_err();
        assert!(refusal.to_string().contains("ROGUE.SAV is damaged"));
        let run = home.run("  Qy");
        assert!(run.screens[1].text().contains("damaged") && run.farewells.contains("damaged"));
        assert_eq!((run.outcome, home.bytes("ROGUE.SAV")), (Ok(()), damaged));
    }
}

/// The JSON pointer of every number, flag, string and list, with two entries of each list.
fn fields(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Object(object) => {
            object.iter().for_each(|(name, it)| fields(it, format!("{here}/{name}"), found))
        }
        Value::Array(list) => {
            (0..2).zip(list).for_each(|(at, it)| fields(it, format!("{here}/{at}"), found))
        }
        _ => {}
    }
    found.push(here);
}

#[test]
fn no_value_in_any_field_of_a_save_causes_a_panic() {
    let whole = serde_json::to_value(RogueSave::of(rich_game(2))).unwrap();
    let mut pointers = Vec::new();
    fields(&whole, String::new(), &mut pointers);
    let values = json!([
        0,
        -1,
        79,
        1_000_000,
        i32::MAX,
        i32::MIN,
        u64::MAX,
        "",
        "é\u{1b}<",
        [],
        true,
        "worn"
    ]);
    for pointer in pointers {
        for value in values.as_array().unwrap() {
            let mut save = whole.clone();
            let field = save.pointer_mut(&pointer).unwrap();
            if field.is_null() || std::mem::discriminant(field) == std::mem::discriminant(value) {
                *field = value.clone();
                fuzz_save(&serde_json::to_vec(&save).unwrap());
            }
        }
    }
}

#[test]
fn the_table_keeps_the_ten_best_in_order() {
    let home = TestHome::new();
    let enter = |gold| {
        let mut game = new_game(1);
        game.player.gold = gold;
        let score =
            scores::ScoreEntry::new(&game, &rules::Fate::Quit, crate::LocalTime::from_seconds(0));
        scores::ScoreTable::update(&Disk, &home.path(""), |table| table.enter(score)).unwrap()
    };
    let places =
        [30, 50, 30, 90, 10, 20, 40, 60, 70, 80, 100].map(|gold| enter(gold).place().unwrap());
    assert_eq!(places, [1, 1, 3, 1, 5, 5, 3, 2, 2, 2, 1]);
    let worths =
        home.scores()[3..].iter().map(|line| line[3..10].trim().to_owned()).collect::<Vec<_>>();
    assert_eq!(worths.join(" "), "100 90 80 70 60 50 40 30 30 20");
    assert_eq!(enter(5).lines().last().unwrap(), ">        5   1  1970-01-01  quit at depth 1");
}

#[test]
fn a_damaged_table_is_kept_and_the_player_is_told() {
    let home = TestHome::with(new_game(1));
    Disk.write(&home.path("scores"), b"glasstty rogue-scores 1 0\n{}").unwrap();
    let run = home.resume("Qy");
    assert!(run.outcome.is_ok() && run.farewells.contains("scores is damaged"));
    assert_eq!(home.bytes("scores"), b"glasstty rogue-scores 1 0\n{}");
}
