//! Checkpoints of a program of one's own, and opening the built-in games' saves.

use crate::{common::data, console, text};
use glasstty::{
    Machine, WaitingGame,
    built_in::{BuiltIn, open_files},
    hardware::Key,
    hosting::{MemoryStorage, Storage},
    testing::Rig,
};

/// A machine whose keys come from a player, and not from a script.
fn machine(storage: &MemoryStorage, keys: &str) -> Machine {
    let mut keys = Vec::from_iter(keys.chars()).into_iter().map(|key| match key {
        '\n' => Key::ENTER,
        _ => Key::char(key),
    });
    Rig::new("<Graphics text>")
        .storage(storage.clone())
        .player(move |_| keys.next())
        .build(console())
}

fn waiting(machine: &mut Machine) -> Vec<WaitingGame<u32>> {
    machine.waiting_games(&machine.saves("dice", 1), |saved| saved.text.parse().ok())
}

fn games(storage: &MemoryStorage) -> Vec<u32> {
    waiting(&mut machine(storage, "")).iter().map(|waiting| waiting.game).collect()
}

#[test]
fn a_game_waits_from_the_end_of_its_run_until_it_is_discarded() {
    let storage = MemoryStorage::default();
    let mut machine = machine(&storage, "");
    let saves = machine.saves("dice", 1);
    saves.store("checkpoint-1", "a save").unwrap();
    for (text, others) in [("1", &[][..]), ("2", &[1])] {
        let mut checkpoint = saves.checkpoint();
        checkpoint.keep(&machine, text).unwrap();
        assert_eq!(games(&storage), others);
    }
    assert_eq!(games(&storage), [2, 1]);
    waiting(&mut machine).remove(1).checkpoint.keep(&machine, "3").unwrap();
    assert_eq!(games(&storage), [3, 2]);
    waiting(&mut machine).remove(0).checkpoint.discard();
    assert_eq!((games(&storage), saves.names().unwrap()), (vec![2], vec!["checkpoint-1".into()]));
}

#[test]
fn a_checkpoint_has_the_format_of_a_save() {
    let storage = MemoryStorage::default();
    let machine = machine(&storage, "");
    let saves = machine.saves("dice", 1);
    saves.checkpoint().keep(&machine, "7").unwrap();
    let bytes = storage.read("programs/dice/_checkpoints/checkpoint-1").unwrap().unwrap();
    storage.write("programs/dice/copy", &bytes).unwrap();
    assert_eq!(saves.load("copy").unwrap().unwrap().text, "7");
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_on_leaving() {
    let storage = MemoryStorage::default();
    storage.write("programs", b"a file in the way").unwrap();
    let mut machine = machine(&storage, "");
    let mut checkpoint = machine.saves("dice", 1).checkpoint();
    assert!(checkpoint.keep(&machine, "1").is_err() && checkpoint.keep(&machine, "2").is_ok());
    checkpoint.close(&mut machine);
    assert!(machine.take_farewells()[0].starts_with("The game could not be kept: cannot write"));
}

fn open_brought(machine: &mut glasstty::Machine, bytes: &[u8]) -> glasstty::Result<()> {
    open_files(machine, &["brought".into()], |_| Ok(bytes.into()))
}

/// The last screen of a run that opens a file.
fn open(storage: &MemoryStorage, bytes: &[u8], keys: &str) -> String {
    let mut machine = machine(storage, keys);
    assert!(open_brought(&mut machine, bytes).unwrap_err().is_hang_up());
    text(&mut machine)
}

#[test]
fn a_backup_of_a_game_that_has_moved_on_is_offered_and_replaces_nothing() {
    for (sample, to_question, playing_on) in [
        ("rogue-save-2.sav", " ", " y   sss"),
        ("rogue-checkpoint-1", " ", " y   sss"),
        ("adventure-1.save", "", "yes\nno\nlook\nlook\n"),
        ("adventure-1.checkpoint", "", "yes\nno\nlook\nlook\n"),
        ("master-checkpoint-1", "", "yrr\n"),
        ("wf-checkpoint-1", "", "yz"),
    ] {
        let (storage, backup) =
            (MemoryStorage::default(), std::fs::read(data("stored").join(sample)).unwrap());
        let offer = open(&storage, &backup, to_question);
        assert!(offer.contains("Resume") || offer.contains("take it up"), "{offer}");
        open(&storage, &backup, playing_on);
        let contents = || {
            let names = storage.names().unwrap().into_iter();
            Vec::from_iter(names.map(|name| storage.read(&name).unwrap()))
        };
        let before = contents();
        for _ in 0..2 {
            let again = open(&storage, &backup, to_question).replace("ROGUE2.SAV", "ROGUE.SAV ");
            assert_eq!(again, offer, "{sample}");
            let after = contents();
            assert!(
                after.len() == before.len() + 1 && before.iter().all(|old| after.contains(old))
            );
        }
    }
}

#[test]
fn a_file_that_is_no_sound_save_is_refused_and_not_stored() {
    let storage = MemoryStorage::default();
    for kind in
        ["rogue-save", "adventure-checkpoint", "master-checkpoint", "wf-checkpoint", "wf-best"]
    {
        let bytes = format!("glasstty {kind} 1 0\n{{}}\n");
        let refusal = open_brought(&mut machine(&storage, ""), bytes.as_bytes());
        assert!(refusal.unwrap_err().to_string().starts_with("brought is "));
    }
    assert_eq!(storage.names().unwrap(), [""; 0]);
}

#[test]
fn wf_can_pass_to_an_older_game_and_discard_it() {
    let storage = MemoryStorage::default();
    let play = |keys| {
        let mut machine = machine(&storage, keys);
        BuiltIn::Wf.run(&mut machine).unwrap_err();
        text(&mut machine)
    };
    play("10Ann\np");
    play("n10Bob\np");
    assert!(play("odn").contains("Ann") && play("ody").contains("Bob"));
    assert!(play("dy").contains("How many players?"));
}
