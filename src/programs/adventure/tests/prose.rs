//! The built-in prose keeps what a player needs from it.

use super::*;

fn long(room: Room) -> &'static str {
    &CAVE.rooms[room].long
}

fn rooms_called(prefix: &str) -> Vec<Room> {
    Room::all().filter(|room| format!("{room:?}").starts_with(prefix)).collect()
}

#[test]
fn every_clue_is_there() {
    let text = |object| CAVE.text(object, Phase::PLAIN);
    for (prose, clue) in [
        (long(Room::DebrisRoom), "XYZZY"),
        (long(Room::GoldRoom), "STEPS"),
        (long(Room::Y2), "Y2"),
        (long(Room::GiantRoom), "FEE FIE FOE FOO"),
        (long(Room::RepositoryNortheast), "rusty star"),
        (long(Room::RepositorySouthwest), "rusty mark"),
        (CAVE.message(Message::HollowVoice), "PLUGH"),
        (text(Object::Rod), "rusty star"),
        (text(Object::MarkedRod), "rusty mark"),
        (text(Object::Plant), "Water"),
        (text(Object::VendingMachine), "DROP COINS"),
        (text(Object::Emerald), "plover"),
        (text(Object::Troll), "throw"),
    ] {
        assert!(prose.contains(clue), "{prose}");
    }
}

#[test]
fn rooms_that_should_be_confused_read_alike() {
    let dead_ends = [Room::CrossoverDeadEnd, Room::PiratesLair, Room::VendingDeadEnd];
    for rooms in [rooms_called("Alike"), [rooms_called("DeadEnd"), dead_ends.to_vec()].concat()] {
        let rooms = rooms.into_iter().filter(|&room| room != Room::DeadEndCrawl);
        assert_eq!(rooms.map(long).collect::<BTreeSet<_>>().len(), 1);
    }
    assert_eq!(long(Room::WindowRight).replace("the right", "the left"), long(Room::WindowLeft));
}

#[test]
fn the_second_maze_differs_only_in_the_order_of_its_words() {
    let texts: BTreeSet<_> = rooms_called("Different").into_iter().map(long).collect();
    let words: BTreeSet<BTreeSet<_>> =
        texts.iter().map(|text| text.split([' ', ',']).collect()).collect();
    assert_eq!((texts.len(), words.len()), (11, 1));
}

#[test]
fn whatever_can_be_carried_is_called_by_a_word_that_the_parser_knows() {
    use crate::programs::adventure::cave::{Anchor, Meaning};
    let is_portable = |&object: &Object| CAVE.objects[object].anchor == Anchor::Loose;
    let listed = Object::all().filter(is_portable).filter(|&it| !CAVE.objects[it].name.is_empty());
    for object in listed {
        let plan = &CAVE.objects[object];
        for text in plan.texts.iter().take(1).chain([&plan.name]) {
            let words = text.split(|letter: char| !letter.is_alphabetic());
            let mut meanings = words.flat_map(|word| CAVE.vocabulary.meanings(word));
            assert!(meanings.any(|meaning| meaning == Meaning::Object(object)), "{text}");
        }
    }
}
