use crate::{common, console};
use glasstty::{
    Machine,
    hosting::{MemoryStorage, Storage},
    testing::Rig,
};

fn machine() -> (Machine, MemoryStorage) {
    let storage = MemoryStorage::default();
    (Rig::new("").storage(storage.clone()).build(console()), storage)
}

#[test]
fn saves_are_stored_listed_and_removed() {
    let saves = machine().0.saves("cave", 1);
    assert_eq!((saves.load("one"), saves.names()), (Ok(None), Ok(vec![])));
    saves.store("two", "2").unwrap();
    saves.store("Zoë.1", "").unwrap();
    assert_eq!(saves.update("two", |old| old.unwrap().text + "!").unwrap(), "2!");
    assert_eq!(saves.names().unwrap(), ["Zoë.1", "two"]);
    assert_eq!([saves.remove("two"), saves.remove("two")], [Ok(()), Ok(())]);
    assert_eq!(saves.names().unwrap(), ["Zoë.1"]);
}

#[test]
fn the_first_format_opens_and_says_its_version() {
    let (machine, storage) = machine();
    let sample = std::fs::read(common::data("stored/program-save-1")).unwrap();
    storage.write("programs/cave/game", &sample).unwrap();
    let saved = machine.saves("cave", 3).load("game").unwrap().unwrap();
    assert_eq!((saved.version, saved.text.as_str()), (1, "7 rooms\n\"lamp\""));
}

#[test]
fn a_newer_or_damaged_save_is_refused_and_left() {
    let (machine, storage) = machine();
    machine.saves("cave", 2).store("newer", "x").unwrap();
    storage.write("programs/cave/damaged", b"glasstty program-save 1 00000000\n\"x\"\n").unwrap();
    let saves = machine.saves("cave", 1);
    for name in ["newer", "damaged"] {
        let before = storage.read(&format!("programs/cave/{name}")).unwrap();
        assert!(saves.load(name).unwrap_err().to_string().contains("left as it is"));
        assert!(saves.store(name, "y").is_err());
        assert_eq!(storage.read(&format!("programs/cave/{name}")).unwrap(), before);
    }
}

#[test]
fn a_name_cannot_reach_another_programs_files() {
    let (machine, storage) = machine();
    for name in ["", "..", "../rogue", "a/b", "a\\b", "/a", ".lock", "C:a", &"a".repeat(65)] {
        assert!(machine.saves("cave", 1).store(name, "x").is_err(), "{name}");
        assert!(machine.saves(name, 1).store("game", "x").is_err(), "{name}");
    }
    assert_eq!(storage.names().unwrap(), [""; 0]);
}

#[test]
fn a_save_too_large_to_load_again_is_not_stored() {
    let saves = machine().0.saves("cave", 1);
    saves.store("game", "small").unwrap();
    assert!(saves.store("game", &"x".repeat(16 << 20)).unwrap_err().to_string().contains("16 MiB"));
    assert_eq!(saves.load("game").unwrap().unwrap().text, "small");
}
