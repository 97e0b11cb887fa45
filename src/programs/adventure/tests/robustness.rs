//! Nothing that can be typed or loaded stops the game with a panic.

use super::{walkthrough::played_up_to, *};
use crate::programs::adventure::{probe, saves::SavedAdventure};
use serde_json::Value;

fn vocabulary() -> Vec<String> {
    BTreeSet::from_iter(CAVE.vocabulary.entries().map(|entry| entry.0)).into_iter().collect()
}

fn try_every_pair(player: &Player) {
    let words = vocabulary();
    let mut player = Player { log: Vec::new(), pinned_roll: None, ..player.clone() };
    for first in &words {
        for second in &words {
            player.state.random.fork();
            let mut trial = player.clone();
            trial.send(&format!("{first} {second}"));
            assert!(
                trial.is_saving_a_copy || !trial.reply.is_empty(),
                "`{first} {second}` drew no reply"
            );
            assert!(trial.ending.is_some() || trial.state.is_valid(&CAVE), "{first} {second}");
        }
    }
}

#[test]
fn any_two_words_in_the_dark() {
    try_every_pair(Player::at(Room::OrientalRoom, &[Object::Bottle, Object::Magazine]).send("off"));
}

#[test]
fn any_two_words_to_the_classic_parser() {
    try_every_pair(&Player::at(Room::WellHouse, &[Object::Rod, Object::Cage]).classic());
}

#[test]
fn any_two_words_when_dead_and_when_revived() {
    let mut player = Player::at(Room::WindowLeft, &[Object::Keys]);
    try_every_pair(player.send("jump").hears(Message::FirstDeath));
    try_every_pair(player.send("yes"));
}

#[test]
fn any_two_words_at_the_troll_with_everything() {
    let everything: Vec<_> =
        Object::all().filter(|&it| !CAVE.objects[it].name.is_empty()).collect();
    try_every_pair(Player::at(Room::ChasmNortheast, &everything).give(&[Object::Bear]));
}

#[test]
fn any_two_words_while_the_cave_is_closing() {
    let mut player = played_up_to(&CAVE, "# Stage 7");
    player.send("plugh, s").repeat(25, "nothing").send("n");
    assert!(player.state.is_closing());
    try_every_pair(&player);
}

#[test]
fn any_two_words_once_it_has_closed() {
    try_every_pair(played_up_to(&CAVE, "# Stage 8").send("take oyster, take bottle, sw, take rod"));
}

#[test]
fn random_commands_from_every_room() {
    let (words, mut random) = (vocabulary(), Random::new(9));
    let mut sent = 0;
    for room in Room::all().filter(|&room| room != Room::Nowhere && !CAVE.is_forced(room)) {
        let load = [Object::Axe, Object::Bottle, Object::Food, Object::Keys, Object::Eggs];
        let mut player = Player { pinned_roll: None, ..Player::at(room, &load) };
        while player.ending.is_none() && player.log.len() < 400 {
            let [first, second] = [(); 2].map(|()| random.pick(&words).unwrap());
            match random.below(8) {
                0 => player.send(["yes", "no"][random.below(2) as usize]),
                1..4 => player.send(first),
                _ => player.send(&format!("{first} {second}")),
            };
        }
        sent += player.log.len();
    }
    assert!(sent > 10_000, "{sent}");
}

/// The JSON pointer of everything in the value.
fn pointers(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(at, item)| pointers(item, format!("{here}/{at}"), found));
        }
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(name, field)| pointers(field, format!("{here}/{name}"), found));
        }
        _ => {}
    }
    found.push(here);
}

#[test]
fn a_save_with_nonsense_in_any_field_is_refused_or_plays_on() {
    let state = played_up_to(&CAVE, "# Stage 5").state;
    let save = SavedAdventure {
        text: String::new(),
        saved_at: 0,
        state,
        typed: vec!["quit".into()],
        used_undo: false,
    };
    let (save, mut places) = (serde_json::to_value(save).unwrap(), Vec::new());
    pointers(&save, String::new(), &mut places);
    let nonsense = r#"[0, 3, -128, 127, 255, -2147483648, 4294967295, [], "Nowhere", "Pipes", "Carried", "Closed"]"#;
    let (mut refused, mut played) = (0, 0);
    for place in places {
        for value in serde_json::from_str::<Vec<Value>>(nonsense).unwrap() {
            let mut changed = save.clone();
            *changed.pointer_mut(&place).unwrap() = value;
            match probe::tour_from_save(&CAVE, changed.to_string().as_bytes()) {
                Some(_) => played += 1,
                None => refused += 1,
            }
        }
    }
    assert!(refused > 1000 && played > 500, "{refused} refused, {played} played");
}

#[test]
fn settings_and_answers_at_their_limits_overflow_nothing() {
    let mut settings = serde_json::to_value(WizardSettings::default()).unwrap();
    for (first_day, is_to_come) in [(i64::MIN, false), (i64::MAX, true)] {
        settings["holiday"] =
            serde_json::json!({"first_day": first_day, "days": u32::MAX, "name": "Odd"});
        let answers = "n\nn\ny\n99999999999\n-1\n2147483647\n2147483647\nLate\n-2147483648\n\n\n2147483647\nn";
        let said = probe::maintain(&CAVE, settings.to_string().as_bytes(), answers);
        assert_eq!(said.contains("Odd"), is_to_come);
        assert!(said.contains("starts in 2147483647 days: Late"), "{said}");
    }
}
