use super::*;
use crate::{
    programs::dday::{samples::*, save::PlayerField},
    storage::{Disk, faulty::Faulty},
};

const A: Drive = Drive::FLOPPIES[0];

fn name(text: &str) -> GameName {
    GameName::from_text(text).unwrap()
}

fn health(value: i32) -> PlayerPatch {
    let mut patch = PlayerPatch::default();
    patch.set(PlayerField::Health, value);
    patch
}

fn second_computer() -> Remote {
    Remote { computer: Computer::all().next().unwrap(), drive: A, slot: SaveSlot::FIRST }
}

fn four_player_desk() -> TestComputer {
    TestComputer::with(&[
        ("doomsav0.dsg", START),
        ("../floppy/DOOMSAV0.DSG", &titled(FOUR_PLAYERS, "FLOPPY")),
        ("GAMES/QUAD", &titled(FOUR_PLAYERS, "QUAD")),
        ("GAMES/QUAD.NC2", FOUR_PLAYERS),
        ("GAMES/quad.cn3", FOUR_PLAYERS),
        ("GAMES/QUAD.NC4", FOUR_PLAYERS),
        ("GAMES/NEW.NC2", POWERS),
        ("GAMES/NEW.CN4", DOLLS),
    ])
}

type Operation = fn(&Store, ShownGame) -> FileResult<()>;

const OPERATIONS: [(&str, Operation); 10] = [
    ("patch", |store, game| store.patch_game(game, 2, &health(7)).map(drop)),
    ("rename", |store, game| store.rename_game(game, &name("NEW")).map(drop)),
    ("delete", |store, game| store.delete_game(game.name)),
    ("overwrite", |store, game| store.add_game(game.name, &save(START), true).map(drop)),
    ("describe", |store, game| store.describe_game(game, "note").map(drop)),
    ("load", |store, game| store.load_slot(SaveSlot::FIRST, game.save)),
    ("delete slot", |store, _| store.delete_slot(SaveSlot::FIRST)),
    ("clear floppy", |store, _| store.put_on_floppy(A, SaveSlot::FIRST, None)),
    ("collect", |store, game| store.collect_companion(game, second_computer()).map(drop)),
    ("send", |store, game| store.send_companion(game, second_computer()).map(drop)),
];

fn attempt(pc: &TestComputer, files: Rc<dyn Files>, operation: Operation) -> FileResult<()> {
    operation(&pc.store(files), ShownGame { name: &name("QUAD"), save: &save(FOUR_PLAYERS) })
}

#[test]
fn a_failure_at_any_step_keeps_every_file() {
    for (what, operation) in OPERATIONS {
        let (pc, counter) = (four_player_desk(), Rc::new(Faulty::new(0..0)));
        let before = pc.snapshot();
        attempt(&pc, counter.clone(), operation).unwrap();
        let after = pc.snapshot();
        assert_ne!(after, before, "{what}");
        for (path, old) in &before {
            let is_kept = after.get(path) == Some(old) || pc.backups().contains(old);
            assert!(is_kept, "{what} lost {path:?}");
        }

        for step in 0..counter.changes() {
            let pc = four_player_desk();
            attempt(&pc, Rc::new(Faulty::new(step..step + 1)), operation).unwrap_err();
            assert_eq!(pc.snapshot(), before, "{what}, step {step} failing once");

            // As after a power cut: nothing more is written until the next run.
            attempt(&pc, Rc::new(Faulty::new(step..usize::MAX)), operation).ok();
            pc.store(Rc::new(Disk)).game_names().unwrap();
            assert!([&before, &after].contains(&&pc.snapshot()), "{what}, cut at step {step}");
        }
    }
}

#[test]
fn recovery_can_itself_be_cut_short() {
    let (_, rename) = OPERATIONS[1];
    let counter = Rc::new(Faulty::new(0..0));
    attempt(&four_player_desk(), counter.clone(), rename).unwrap();
    let pc = four_player_desk();
    let before = pc.snapshot();
    attempt(&pc, Rc::new(Faulty::new(counter.changes() - 1..usize::MAX)), rename).unwrap_err();
    assert_eq!(pc.names("GAMES"), ["DDAY.JNL", "NEW", "NEW.NC2", "NEW.NC3", "NEW.NC4"]);
    let one_step = || pc.store(Rc::new(Faulty::new(1..usize::MAX))).game_names().is_err();
    assert_eq!((0..20).take_while(|_| one_step()).count(), 9);
    assert_eq!(pc.snapshot(), before);
}

#[test]
fn the_first_journal_format_is_still_recovered_but_later_files_are_respected() {
    for (new, left) in [(&b"renamed"[..], &["OLD"][..]), (b"put here since", &["NEW", "OLD"])] {
        let pc = TestComputer::with(&[
            ("GAMES/DDAY.JNL", FIRST_JOURNAL),
            ("GAMES/DDAY.BAK/OLD.001", START),
            ("GAMES/NEW", new),
        ]);
        pc.store(Rc::new(Disk)).game_names().unwrap();
        assert_eq!(pc.names("GAMES"), left);
        assert!(pc.holds("GAMES/OLD", START));
    }
}

#[test]
fn the_latest_ten_different_copies_are_kept() {
    let pc = TestComputer::with(&[
        ("doomsav0.dsg", START),
        ("GAMES/DDAY.BAK/DOOMSAV0.DSG.txt", b"mine"),
    ]);
    let store = pc.store(Rc::new(Disk));
    let version = |number| titled(START, &format!("V{number}"));
    for number in (1..=12).chain([12; 15]) {
        store.load_slot(SaveSlot::FIRST, &save(&version(number))).unwrap();
    }
    let names = pc.names("GAMES/DDAY.BAK");
    assert_eq!((names.len(), names[0].as_str()), (11, "DOOMSAV0.DSG.004"));
    assert!(pc.holds("GAMES/DDAY.BAK/DOOMSAV0.DSG.004", &version(3)));
    assert!(pc.holds("GAMES/DDAY.BAK/DOOMSAV0.DSG.013", &version(12)));
}

#[test]
fn two_running_copies_lose_none_of_each_others_patches() {
    let pc = four_player_desk();
    std::thread::scope(|scope| {
        for player in 1..=3 {
            let pc = &pc;
            scope.spawn(move || {
                let (store, shown) = (pc.store(Rc::new(Disk)), save(FOUR_PLAYERS));
                let game = ShownGame { name: &name("QUAD"), save: &shown };
                for value in 1..=8 {
                    store.patch_game(game, player, &health(value)).unwrap();
                    assert_eq!(pc.value("GAMES/QUAD", player, PlayerField::Health), value);
                }
            });
        }
    });
    for file in ["QUAD", "QUAD.NC2", "quad.cn3", "QUAD.NC4"] {
        let health = |player| pc.value(&format!("GAMES/{file}"), player, PlayerField::Health);
        assert_eq!([1, 2, 3].map(health), [8; 3], "{file}");
    }
}

#[test]
fn a_game_replaced_since_it_was_shown_is_left_alone() {
    for (what, operation) in OPERATIONS {
        if matches!(what, "patch" | "rename" | "describe" | "collect") {
            let pc = four_player_desk();
            pc.put("GAMES/QUAD", PLAYERS_1_AND_3);
            let before = pc.snapshot();
            let error = attempt(&pc, Rc::new(Disk), operation).unwrap_err().error;
            assert!(error.to_string().starts_with("QUAD was replaced"), "{what}");
            assert_eq!(pc.snapshot(), before, "{what}");
        }
    }
}

#[test]
fn renaming_takes_the_companions_along_and_adopts_no_strays() {
    let pc = four_player_desk();
    pc.put("GAMES/QUAD.NC4", b"damaged");
    attempt(&pc, Rc::new(Disk), OPERATIONS[1].1).unwrap();
    assert_eq!(pc.names("GAMES"), ["NEW", "NEW.NC2", "NEW.NC3", "QUAD.NC4"]);
    for file in ["NEW", "NEW.NC2", "NEW.NC3"] {
        assert!(pc.holds(&format!("GAMES/{file}"), &titled(FOUR_PLAYERS, file)));
    }
}

#[test]
fn companions_that_do_not_fit_are_counted_and_left_alone() {
    let pc = four_player_desk();
    pc.put("GAMES/QUAD.NC3", NODE_2);
    pc.put("GAMES/QUAD.NC4", &FOUR_PLAYERS[..9000]);
    let game = ShownGame { name: &name("QUAD"), save: &save(FOUR_PLAYERS) };
    assert_eq!(pc.store(Rc::new(Disk)).patch_game(game, 1, &health(7)).unwrap().missing, 2);
    assert_eq!(pc.value("GAMES/QUAD.NC2", 1, PlayerField::Health), 7);
    assert!(pc.holds("GAMES/QUAD.NC3", NODE_2) && pc.holds("GAMES/quad.cn3", FOUR_PLAYERS));
    assert!(pc.holds("GAMES/QUAD.NC4", &FOUR_PLAYERS[..9000]));
}

#[test]
fn saving_the_same_game_again_keeps_its_companions_and_description() {
    let pc = TestComputer::with(&[
        ("GAMES/COOP", &[NODE_1, FIRST_NOTE].concat()),
        ("GAMES/COOP.NC2", NODE_2),
        ("GAMES/SOLO.NC2", NODE_2),
    ]);
    let store = pc.store(Rc::new(Disk));
    assert!(!store.add_game(&name("COOP"), &save(NODE_1), false).unwrap());
    store.add_game(&name("COOP"), &save(&titled(NODE_1, "coop")), true).unwrap();
    assert!(pc.holds("GAMES/COOP", &[&titled(NODE_1, "coop"), FIRST_NOTE].concat()));
    assert_eq!(pc.names("GAMES"), ["COOP", "COOP.NC2", "SOLO.NC2"]);

    store.add_game(&name("COOP"), &save(NODE_2), true).unwrap();
    store.add_game(&name("SOLO"), &save(NODE_1), false).unwrap();
    assert!(pc.holds("GAMES/COOP", NODE_2));
    assert_eq!(pc.names("GAMES"), ["COOP", "SOLO"]);
}

#[cfg(target_os = "linux")]
#[test]
fn of_names_that_differ_by_case_one_is_used_and_the_rest_never_touched() {
    let pc = TestComputer::bare(&[
        ("DOOMSAV0.DSG", POWERS),
        ("doomsav0.dsg", START),
        ("DoomSav1.dsg", POWERS),
        ("doomSAV1.dsg", START),
        ("games/Abc", POWERS),
        ("games/abc", START),
    ]);
    let store = pc.store(Rc::new(Disk));
    assert_eq!(store.game_names().unwrap(), [name("ABC")]);
    assert_eq!(store.game(&name("ABC")).unwrap().title(), "POWERS");
    SlotPage::Doom.slots().take(3).for_each(|slot| store.load_slot(slot, &save(DOLLS)).unwrap());
    store.add_game(&name("ABC"), &save(DOLLS), true).unwrap();
    for file in ["doomsav0.dsg", "DoomSav1.dsg", "doomsav2.dsg", "games/Abc"] {
        assert!(pc.holds(file, DOLLS), "{file}");
    }
    assert!(pc.holds("DOOMSAV0.DSG", POWERS));
    assert!(pc.holds("doomSAV1.dsg", START) && pc.holds("games/abc", START));
}

#[test]
fn a_floppy_must_be_a_folder_of_its_own() {
    let pc = TestComputer::with(&[]);
    let mut store = pc.store(Rc::new(Disk));
    assert!(store.check_floppy(Drive::FLOPPIES[1]).unwrap_err().on_floppy);
    for folder in ["absent", ".", "../pc/GAMES", "DDAY.DAT"] {
        store.settings.drives.insert(A, folder.into());
        let failure = store.put_on_floppy(A, SaveSlot::FIRST, Some(&save(START))).unwrap_err();
        assert!(failure.on_floppy, "{folder}");
    }
    assert_eq!(pc.snapshot().len(), 1);
}

#[test]
fn a_scripted_patch_of_an_archived_game_reaches_its_companions() {
    let pc = four_player_desk();
    let request =
        scripted::Request { player: Some(3), max: true, values: vec![(PlayerField::Armor, 5)] };
    let path = pc.path("GAMES/QUAD");
    assert!(scripted::patch(&Disk, &path, &path, &request).unwrap().warnings.is_empty());
    let values =
        [PlayerField::Health, PlayerField::Armor].map(|field| pc.value("GAMES/quad.cn3", 3, field));
    assert_eq!(values, [65535, 5]);
}
