//! The reader of original databases, on one written from the built-in cave.

use super::*;
use crate::programs::adventure::{
    cave::{Anchor, Condition, ExitOutcome, Meaning, Remark},
    names::{Hint, Verb, WizardMessage},
    probe,
};
use std::path::Path;

/// Leading numbers, and text.
type Row = (Vec<i64>, String);

fn id(name: impl Named) -> i64 {
    name.number() as i64
}

fn remark_id(remark: Remark) -> i64 {
    id(Message::all().find(|&message| Remark::from(message) == remark).unwrap())
}

fn text(number: i64, text: &str) -> Vec<Row> {
    let text = if text.is_empty() { ">$< (silent)" } else { text };
    text.split('\n').map(|line| (vec![number], line.into())).collect()
}

fn figures(numbers: impl IntoIterator<Item = i64>) -> Row {
    (numbers.into_iter().collect(), String::new())
}

/// Sections 1 to 11.
fn sections(cave: &Cave) -> [Vec<Row>; 11] {
    let mut all: [Vec<Row>; 11] = Default::default();
    let [long, short, exits, words, objects, messages, places, defaults, bits, ranks, hints] =
        &mut all;
    for room in Room::all().skip(1) {
        let plan = &cave.rooms[room];
        long.extend(text(id(room), &plan.long));
        short.extend(plan.short.iter().flat_map(|short| text(id(room), short)));
        let has = [
            plan.is_lit,
            plan.liquid == Some(Object::Oil),
            plan.liquid.is_some(),
            plan.bars_pirate,
        ];
        let set = (0..).zip(has).filter(|bit| bit.1).map(|bit| bit.0);
        bits.extend(
            set.chain(plan.areas.iter().copied().map(id)).map(|bit| figures([bit, id(room)])),
        );
        for exit in &plan.exits {
            let test = match exit.condition {
                Condition::Always => 0,
                Condition::Percent(chance) => chance.into(),
                Condition::NoDwarves => 100,
                Condition::Carrying(object) => 100 + id(object),
                Condition::Near(object) => 200 + id(object),
                Condition::Unless(object, phase) => 300 + 100 * i64::from(phase.0) + id(object),
            };
            let target = match exit.outcome {
                ExitOutcome::Go(room) => id(room),
                ExitOutcome::Say(remark) => 500 + remark_id(remark),
                ExitOutcome::TightTunnel => 301,
                ExitOutcome::DropEmerald => 302,
                ExitOutcome::TrollBridge => 303,
            };
            let motions = exit.motions.iter().copied().map(id);
            exits.push(figures([id(room), 1000 * test + target].into_iter().chain(motions)));
        }
    }
    for (word, meaning) in cave.vocabulary.entries() {
        let number = match meaning {
            Meaning::Motion(motion) => id(motion),
            Meaning::Object(object) => 1000 + id(object),
            Meaning::Verb(verb) => 2000 + id(verb),
            Meaning::Remark(remark) => 3000 + remark_id(remark),
            Meaning::Syllable(place) => 3000 + i64::from(place),
        };
        words.extend(text(number, &word));
    }
    for object in Object::all() {
        let plan = &cave.objects[object];
        objects.extend(text(id(object), &plan.name));
        objects.extend((0..).zip(&plan.texts).flat_map(|(state, words)| text(100 * state, words)));
        let second = match plan.anchor {
            Anchor::Loose => 0,
            Anchor::Fixed => -1,
            Anchor::AlsoIn(room) => id(room),
        };
        places.push(figures([id(object), plan.start.map_or(0, id), second]));
    }
    messages.extend(Message::all().flat_map(|message| text(id(message), cave.message(message))));
    defaults.extend(
        Verb::all().map(|verb| figures([id(verb), cave.defaults[verb].map_or(0, remark_id)])),
    );
    ranks.extend(cave.ranks.iter().flat_map(|rank| text(rank.highest_score.into(), &rank.text)));
    for hint in Hint::all() {
        let plan = cave.hints[hint];
        let offer = plan
            .offer
            .map(|it| [it.after_turns.into(), remark_id(it.question), remark_id(it.answer)]);
        let [turns, question, answer] = offer.unwrap_or([9999, 0, 0]);
        hints.push(figures([id(hint), turns, plan.cost.into(), question, answer]));
    }
    all
}

fn written(field: fn(i64) -> String) -> String {
    let mut rows = Vec::new();
    for (number, section) in (1..).zip(sections(&CAVE)) {
        rows.extend([vec![figures([number])], section, vec![figures([-1])]].concat());
    }
    rows.push(figures([0]));
    let line = |(numbers, text): Row| numbers.into_iter().map(field).collect::<String>() + &text;
    rows.into_iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

/// The built-in cave in the layout of 1977.
pub fn with_tabs() -> String {
    written(|number| format!("{number}\t"))
}

pub fn load(text: &str) -> crate::Result<Cave> {
    Cave::from_database(&crate::text::decode(text.as_bytes()), Path::new("mine.dat"))
}

#[test]
fn every_layout_gives_back_the_same_cave() {
    for file in [
        with_tabs(),
        with_tabs().replace('\n', "\r\n\r\n") + "\tanything at all\x1a",
        with_tabs().replace("\n-1\n", "\n-1\tEND\n"),
        written(|number| format!("{number:<8}")),
        written(|number| format!("{number:8}")),
        written(|number| format!("{number:6}")),
    ] {
        let cave = load(&file).unwrap();
        assert_eq!(cave.rooms, CAVE.rooms);
        assert_eq!(cave.objects, CAVE.objects);
        assert_eq!(cave.vocabulary, CAVE.vocabulary);
        assert_eq!(cave.messages, CAVE.messages);
        assert_eq!(
            (&cave.hints, &cave.ranks, &cave.defaults),
            (&CAVE.hints, &CAVE.ranks, &CAVE.defaults)
        );
        assert_eq!(cave.wizard[WizardMessage::Charlatan], CAVE.wizard[WizardMessage::Charlatan]);
    }
}

#[test]
fn takes_extra_words_and_messages_and_makes_control_codes_harmless() {
    let file = with_tabs()
        .replace("\n2\tROAD\n", "\n2\tROAD\n1005\twand  (a comment)\n3250\tping\n2040\tdance\n")
        .replace("\n54\tOK.\n", "\n54\tOK.\n250\tPong\t\x1b[2J\n");
    let cave = load(&file).unwrap();
    let mut player = Player { pinned_roll: Some(CALM), ..Player::new(&cave, 1) };
    player.send("ping").reads("Pong    ^[[2J").send("dance").reads("know the word \"dance\"");
    player.clone().classic().send("dance").hears(Message::UnknownWord);
    player.send("take wand").reads("no wand");
}

#[test]
fn the_limit_that_a_database_states_for_the_message_of_the_day_is_made_the_true_one() {
    let file = with_tabs().replace("\n-1\n0\n", "\n-1\n12\n23\tAT MOST 70 TO A LINE.\n-1\n0\n");
    assert_eq!(load(&file).unwrap().wizard[WizardMessage::ExplainMessage], "AT MOST 80 TO A LINE.");
}

#[test]
fn four_letters_count_if_no_word_has_more() {
    let mut file = with_tabs();
    for (word, _) in CAVE.vocabulary.entries().filter(|entry| entry.0.len() == 5) {
        file = file.replace(&format!("\t{word}\n"), &format!("\t{}\n", &word[..4]));
    }
    let cave = load(&file).unwrap();
    Player::new(&cave, 1)
        .send("enter strewn")
        .hears(Message::WetFeet)
        .send("builx")
        .is_in(Room::WellHouse);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let file = with_tabs();
    for (right, wrong, reason) in [
        ("1\t2\t2\t44\t29", "1\t141\t2", "the 350-point game has no room 141"),
        ("1\t2\t2\t44\t29", "1\t2", "needs a destination and a motion"),
        ("1\t2\t2\t44\t29", "1\t2\tup", "only numbers belong here"),
        ("2\tROAD", "ROAD", "should start with a number"),
        ("2\tROAD", "1045\tROAD", "has no object 45"),
        ("100\tThe grate stands open.", "300\tAjar.", "text 100 should come next"),
        ("11", "13", "another version of Adventure"),
        ("11", "10", "section 10 again"),
    ] {
        let line = 1 + file.lines().position(|line| line == right).unwrap();
        let fault = load(&file.replacen(&format!("\n{right}\n"), &format!("\n{wrong}\n"), 1));
        let fault = fault.unwrap_err().to_string();
        assert!(
            fault.starts_with(&format!("mine.dat, line {line}: ")) && fault.contains(reason),
            "{fault}"
        );
    }
    for (file, reason) in [
        (String::new(), "it is empty"),
        (file[..file.len() / 2].rsplit_once('\n').unwrap().0.into(), "cut short"),
        (file.replace("\n54\tOK.\n", "\n"), "message 54 is needed"),
        (file.replace("\n16\t14\t1\n", "\n16\t16\t1\n"), "room 16 passes the player on for ever"),
        (file.replace("\n16\t14\t1\n", "\n16\t50014\t1\n"), "last way out of room 16"),
        (file.replace("\n16\t14\t1\n", "\n"), "room 16 has no way out"),
        (file.replace("\n4\t4\t2\t62\t63\n", "\n"), "has hint 4, but section 11 does not"),
        (
            file.replace("\n1\tRing of keys\n0\tSomebody has left a ring of keys here.\n", "\n"),
            "section 5 does not describe this object",
        ),
    ] {
        let fault = load(&file).unwrap_err().to_string();
        assert!(fault.contains(reason), "{fault}");
    }
}

#[test]
fn other_layouts_and_versions_are_refused_as_such_with_a_file_that_would_do() {
    let rooms = |count| (1..=count).map(|room| format!("{room}\tA room.\n")).collect::<String>();
    let four_files = include_str!("../../../../tests/data/adventure/advent-hash.txt");
    for (file, reason) in [
        (four_files.into(), "mine.dat: this is the four-file layout of the C ports (advent1.txt"),
        ("\r\n#1\r\n/Keys\r\n".into(), "four-file layout"),
        ("\x01\x02\x03\0\0\0\x7f\n".into(), "packed or compiled"),
        ("TEXT  OK\n".into(), "line 1: this layout is not read"),
        (" 1\n   1MOOR A\n".into(), "line 2: this layout is not read"),
        (format!("1\n{}-1\n2\nNew syntax", rooms(250)), "longer version of Adventure: it has 250"),
        (format!("1\n{}-1\n0\n", rooms(78)), "Crowther's first: it has 78 rooms and 1 section"),
    ] {
        let fault = load(&file).unwrap_err().to_string();
        assert!(fault.contains(reason) && fault.contains("advent.dat of the PDP-10"), "{fault}");
    }
}

#[test]
fn a_file_with_any_number_changed_is_refused_or_plays() {
    let (file, mut random) = (with_tabs(), Random::new(3));
    let digits: Vec<_> =
        file.match_indices(|it: char| it.is_ascii_digit()).map(|it| it.0).collect();
    let mut played = 0;
    for _ in 0..300 {
        let (mut changed, at) = (file.clone(), *random.pick(&digits).unwrap());
        changed
            .replace_range(at..=at, random.pick(&["", "0", "1", "3", "9", "-", "99999"]).unwrap());
        played += load(&changed).map(|cave| probe::tour(&cave)).iter().count();
    }
    assert!((30..290).contains(&played), "{played}");
}
