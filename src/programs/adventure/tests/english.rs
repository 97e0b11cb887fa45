//! The English that is understood with comforts, against the original's commands.

use super::{walkthrough::played_up_to, *};
use crate::programs::adventure::{
    cave::{Anchor, Meaning},
    names::{Line, Motion},
};
use Object::*;

/// Where some lines led.
pub struct Played {
    pub state: GameState,
    /// All that was said.
    pub said: String,
    pub is_at_question: bool,
    pub is_over: bool,
}

/// Plays on from a prompt, without a break. A request that needs files is passed over.
pub fn play_on(state: &GameState, manners: Manners, lines: &[impl AsRef<str>]) -> Played {
    let mut console = ScriptedConsole::new(lines.iter().map(AsRef::as_ref));
    console.manners = manners;
    let (narrator, settings) = (Narrator::new(&CAVE, &mut console), WizardSettings::default());
    let mut game = Game::new(narrator, state.clone(), &settings, Admission::Ordinary);
    let halts = std::iter::from_fn(|| game.play(Next::Listen).ok());
    let is_over = halts.into_iter().any(|halt| matches!(halt, Halt::Over(_) | Halt::Suspend));
    let (is_at_question, state) = (!game.narrator.heard.is_empty(), game.state);
    Played { state, said: console.replies.concat(), is_at_question, is_over }
}

/// The original's words, spelt in full.
fn original_words() -> Vec<&'static str> {
    let lines = include_str!("../../../../roms-free-data/adventure/words.txt").lines();
    let lists = lines.filter(|line| !line.starts_with(['#', 'd', 'c']));
    lists.flat_map(|line| line.split(' ').skip(2)).collect()
}

/// A line of known words, unknown ones and punctuation, which often makes some sense.
pub fn random_line(random: &mut Random) -> String {
    static WORDS: LazyLock<[Vec<&str>; 3]> = LazyLock::new(|| {
        let common = "n s e w u d take drop all it them and , . then but again x lamp axe jump the";
        let odd = ["\"", "'s", "?", "é", "İ", "\u{1b}[2J", "{}", "-", "0", "&", "..", "of", "\t"];
        let rare = CAVE.phrasebook.words().chain(odd).collect();
        [common.split(' ').collect(), original_words(), rare]
    });
    let length = 1 + random.below(3) * random.below(4);
    let mut word = || {
        let list = &WORDS[[0, 0, 1, 2][random.below(4) as usize]];
        *random.pick(list).unwrap()
    };
    (0..length).map(|_| word()).collect::<Vec<_>>().join(" ")
}

fn in_house() -> GameState {
    Player::new(&CAVE, 1).send("in").state.clone()
}

fn at(room: Room, carrying: &[Object]) -> GameState {
    Player::at(room, carrying).state
}

/// Lines are parted by `/`. Both must leave every part of the state the same, turns and dice too.
#[track_caller]
fn assert_means(state: &GameState, english: &str, original: &str) -> String {
    let lines = |text: &str| text.split_terminator('/').map(String::from).collect::<Vec<_>>();
    let ours = play_on(state, Manners::Comfortable, &lines(english));
    let theirs = play_on(state, Manners::Classic, &lines(original));
    assert!(ours.state == theirs.state, "{english}:\n{}\n{original}:\n{}", ours.said, theirs.said);
    ours.said
}

#[test]
fn english_becomes_the_originals_commands_at_their_cost_in_turns() {
    let everything = "take keys/take lamp/take food/take bottle";
    for (english, original) in [
        ("i/l/z/wait/x lamp/look at the keys", "inventory/look/null/null/look/look"),
        ("q/Yeah!", "quit/yes"),
        ("Take the lamp./pick up keys/pick the food up", "take lamp/take keys/take food"),
        ("get all", everything),
        ("take/everything", &format!("take/{everything}")),
        ("take all/drop/lamp, keys", &format!("{everything}/drop/drop lamp/drop keys")),
        ("take/the lamp and the keys", "take/take lamp/take keys"),
        ("take keys, lamp and food, and the bottle of water", everything),
        ("take all but the keys and water", "take lamp/take food"),
        ("take lamp and keys/put them down", "take lamp/take keys/drop lamp/drop keys"),
        ("grab brass lamp and turn it on then go out; g", "take lamp/on/out/out"),
        ("switch on the light/turn off the light/turn lamp on", "on/off/on"),
        ("take lamp, keys/drop all except lamp", "take lamp/take keys/drop keys"),
        ("out.go to the valley/walk back to the well house", "out/valley/house"),
        ("go out of the building and head south", "out/s"),
        ("say \"xyzzy\"", "xyzzy"),
        ("xyzzy/z/z/z/z/z/z", "xyzzy/look/look/look/look/look/look"),
        ("what do I have?/pick/put", "inventory/take/drop"),
        ("say/i", "say/i"),
        ("fee fie foe foo", "fee/fie/foe/foo"),
        ("where am I?/where is the lamp?/?", "look/find lamp/help"),
    ] {
        let said = assert_means(&in_house(), english, original);
        assert!(!said.contains("Ignoring") && !said.contains("know the word"), "{english}: {said}");
    }
}

#[test]
fn things_are_known_by_the_names_that_the_game_gives_them() {
    for (room, load, english, original) in [
        (Room::PloverRoom, &[][..], "northeast/south/North-East", "ne/s/ne"),
        (Room::SwissCheese, &[], "go north east", "ne"),
        (Room::Waterfall, &[], "take the jewelled trident", "take trident"),
        (Room::Waterfall, &[], "take the jeweled trident", "take trident"),
        (Room::ShellRoom, &[], "take giant clam", "take clam"),
        (
            Room::LowPassage,
            &[Chest],
            "take bars of silver and drop pirate's chest",
            "take silver/drop chest",
        ),
        (Room::WellHouse, &[Chain, Gold], "drop the chain of gold", "drop chain"),
        (Room::WellHouse, &[Rod, Rug, Gold], "drop all treasures", "drop gold/drop rug"),
        (Room::OutsideGrate, &[Keys], "open the grate with the keys", "open grate"),
        (
            Room::BirdChamber,
            &[Cage],
            "put the bird in the cage/drop all",
            "take bird/drop lamp/drop cage",
        ),
        (Room::WestPit, &[Bottle], "x plant and water it", "look/water plant"),
        (Room::WestPit, &[Bottle], "pour the water on the plant", "pour water"),
        (Room::BarrenRoom, &[Food], "give the food to the bear", "feed bear"),
        (Room::ChasmSouthwest, &[Eggs], "give eggs to troll, cross bridge", "throw eggs/cross"),
        (Room::DragonFromEast, &[], "kill the dragon/Yes!", "kill dragon/yes"),
        (Room::DragonFromEast, &[], "kill the dragon/i", "kill dragon/inventory"),
    ] {
        let said = assert_means(&at(room, load), english, original);
        assert!(!said.contains("Ignoring"), "{english}: {said}");
    }
}

#[test]
fn what_is_ignored_unknown_or_left_undone_is_said() {
    let long_line = format!("drop all{} but lamp", " ".repeat(250));
    for (english, original, reply) in [
        ("take the purple lamp quickly", "take lamp", "(Ignoring \"purple quickly\".)"),
        ("take food from shelf", "take food", "(Ignoring \"from shelf\".)"),
        ("leave lamp", "leave lamp", "(Ignoring \"lamp\".)"),
        ("say hello there", "say hello", "(Ignoring \"there\".)"),
        ("take the wheelbarrows", "take blah", "the word \"wheelbarrows\""),
        ("never take the lamp", "never take", "the word \"never\""),
        ("frob, take lamp", "frob", "not done the rest"),
        ("take with", "take blah", "sense of \"with\""),
        ("take it", "", "mean by \"it\""),
        ("again", "", "anything yet"),
        ("take all but lmap", "", "mean by \"lmap\""),
        ("eat all", "", "TAKE ALL or DROP ALL"),
        ("drop all", "", "nothing to drop"),
        ("xyzzy/take all", "xyzzy", "too dark"),
        (&long_line, "", "shorter lines"),
    ] {
        let said = assert_means(&in_house(), english, original);
        assert!(said.contains(reply), "{english}: {said}");
    }
}

#[test]
fn all_stops_when_the_hands_are_full_and_a_line_stops_at_a_death_or_a_dwarf() {
    let laden = at(Room::WellHouse, &[Rod, Cage, Axe, Pillow, Magazine]);
    let said = assert_means(&laden, "take all", "take keys/take food");
    assert!(said.starts_with("keys: OK.\n\nfood: Your arms are full"), "{said}");

    let said = assert_means(&at(Room::WindowLeft, &[]), "jump then out/yes", "jump/yes");
    assert!(said.contains(&CAVE.lines[Line::RestNotDone]));

    let (mut state, waits) = (at(Room::KingsHall, &[]), ["z"; 100].join(","));
    let said = (0..50).find_map(|_| {
        let played = play_on(&state, Manners::Comfortable, &[&waits]);
        state = played.state;
        played.said.split_once("no good!").map(|(_, after)| after.to_owned())
    });
    let said = said.expect("no dwarf came");
    assert!(said.contains(&CAVE.lines[Line::RestNotDone]) && !said.contains("no good"), "{said}");
}

/// Whether, in the west pit, this is a verb of motion that fails there and then a way to go.
fn is_failing_verb_with_a_way(first: &str, second: &str) -> bool {
    use Motion::*;
    let second = CAVE.phrasebook.usual_word(second, &CAVE.vocabulary);
    matches!(
        [first, second].map(|word| CAVE.vocabulary.meaning(word)),
        [Some(Meaning::Motion(Crawl | Cross | Jump | Forward | Down)), Some(Meaning::Motion(way))]
            if way.is_direction() || way == Climb
    )
}

#[test]
fn a_verb_of_motion_goes_the_way_that_is_named() {
    for (room, english, original) in [
        (Room::PitTop, "climb down/go back up", "down/up"),
        (Room::CobbleCrawl, "crawl west", "west"),
        (Room::CobbleCrawl, "squeeze to the east", "east"),
        (Room::EastPit, "climb out", "out"),
        (Room::WellHouse, "exit west", "out"),
        (Room::PitTop, "climb the steps", "steps"),
        (Room::RoadEnd, "continue south/walk back north", "south/north"),
        (Room::CleanPitBrink, "climb down", "climb"),
    ] {
        let said = assert_means(&at(room, &[]), english, original);
        assert!(!said.contains("Ignoring"), "{english}: {said}");
    }
    // Here the original's CRAWL goes east.
    let said = assert_means(&at(Room::DebrisRoom, &[]), "crawl west", "crawl");
    assert!(said.contains("(Ignoring \"west\".)"), "{said}");
}

#[test]
fn writing_can_be_read_where_there_is_some() {
    for (room, english, original, reply) in [
        (Room::DebrisRoom, "read the note", "look", "It says: \"XYZZY (magic)\""),
        (Room::GoldRoom, "read the words on the wall", "look", "NO USE TRYING"),
        (Room::ChasmSouthwest, "look at the sign", "look", "TROLL BRIDGE"),
        (Room::DarkRoom, "read the inscription", "look", "WELL DONE"),
        (Room::Hill, "read the note", "look", "nothing written"),
    ] {
        let said = assert_means(&at(room, &[]), english, original);
        assert!(said.contains(reply), "{english}: {said}");
    }
    assert!(!assert_means(&in_house(), "xyzzy/read note", "xyzzy/look").contains("magic"));
}

#[test]
fn oops_corrects_the_word_that_was_not_known() {
    assert_means(&in_house(), "pick up the lmap/oops lamp", "take lmap/take lamp");
    assert_means(&in_house(), "tkae keys/oops take", "tkae keys/take keys");
    let said = assert_means(&in_house(), "take lmap/out/oops lamp/oops", "take lmap/out");
    assert_eq!(said.matches(&CAVE.lines[Line::NothingToCorrect]).count(), 2);
}

#[test]
fn exits_names_only_ways_that_were_taken_and_tells_no_maze_room_from_another() {
    for (room, moves, reply) in [
        (Room::RoadEnd, "", "You have not yet gone anywhere from here."),
        (Room::RoadEnd, "in/out/ne/south/north/in/out/", "From here you have gone IN, SOUTH."),
        (Room::AlikeA, "", &CAVE.lines[Line::TooAlikeForExits]),
        (Room::DebrisRoom, "off/", &CAVE.lines[Line::TooDarkForExits]),
    ] {
        let said = assert_means(&at(room, &[]), &format!("{moves}exits"), moves);
        assert!(said.trim_end().ends_with(reply), "{said}");
    }
}

#[test]
fn any_command_that_the_original_understood_changes_the_same_things() {
    let (words, state) = (original_words(), at(Room::WestPit, &[Bottle, Keys, Cage, Axe]));
    let mut compared = 0;
    for first in words.iter().filter(|&&first| first != "save") {
        // After these the original pays no heed to a second word, whatever it is.
        let ends_command = matches!(CAVE.vocabulary.meaning(first), Some(Meaning::Motion(motion)) if motion != Motion::Enter);
        let others = CAVE.phrasebook.words().filter(|_| ends_command);
        let seconds: BTreeSet<_> = words.iter().copied().chain([""]).chain(others).collect();
        for second in seconds {
            let line = format!("{first} {second}");
            if is_failing_verb_with_a_way(first, second) {
                continue;
            }
            assert_means(&state, &line, &line);
            compared += 1;
        }
    }
    assert!(compared > 80_000, "{compared}");
}

#[test]
fn no_line_panics_the_parser_or_goes_unanswered() {
    let mut random = Random::new(16);
    let starts = [
        in_house(),
        at(Room::DragonFromEast, &[Axe, Bird, Cage]),
        at(Room::ChasmNortheast, &[Eggs, Bear, Bottle, Food]),
        played_up_to(&CAVE, "# Stage 8").state,
    ];
    for state in starts.iter().cycle().take(3000) {
        let lines = [(); 3].map(|()| random_line(&mut random));
        let played = play_on(state, Manners::Comfortable, &lines);
        assert!(played.is_over || played.is_at_question || played.state.is_valid(&CAVE));
        let first = play_on(state, Manners::Comfortable, &lines[..1]);
        let needs_files =
            ["save", "restore", "load", "resume", "restart", "start", "new", "script"];
        let is_silent =
            lines[0].trim().is_empty() || needs_files.iter().any(|it| lines[0].contains(it));
        assert!(is_silent || !first.said.is_empty(), "{:?}", lines[0]);
    }
}

#[test]
fn examine_describes_the_thing_in_place_of_the_room() {
    let sight = |object, phase| CAVE.sight(object, phase).unwrap();
    let house = in_house();
    for (state, english, reply) in [
        (&house, "x lamp", sight(Lamp, Phase::LAMP_OFF)),
        (&at(Room::Hill, &[]), "examine my lantern", sight(Lamp, Phase::LAMP_ON)),
        (&house, "look in the bottle", sight(Bottle, Phase::BOTTLE_OF_WATER)),
        (&house, "x troll", "I can see no troll from here."),
        (&house, "x roof", "I can tell you no more about the roof."),
        (&house, "x building", "I can tell you no more about the building."),
        (&house, "x me", &CAVE.lines[Line::SightOfPlayer]),
        (&house, "x sofa", "I don't know the word \"sofa\"."),
        (&at(Room::Hill, &[]), "look at trees", CAVE.message(Message::Trees)),
    ] {
        assert_eq!(assert_means(state, english, "look").trim_end(), reply);
    }
    let said = assert_means(&house, "xyzzy/x rod", "xyzzy/look");
    assert!(!said.contains("iron") && said.matches("utterly dark").count() == 2, "{said}");
}

#[test]
fn every_thing_that_can_be_seen_has_a_sight_and_what_can_be_carried_a_word() {
    for object in Object::all().filter(|it| ![Knife, Pirate, AbsentTroll].contains(it)) {
        assert!(CAVE.sight(object, Phase::PLAIN).is_some(), "{object:?}");
        let plan = &CAVE.objects[object];
        if plan.anchor == Anchor::Loose || object.is_treasure() {
            let word = object.word();
            let mut meanings = CAVE.vocabulary.meanings(&word);
            assert!(meanings.any(|meaning| meaning == Meaning::Object(object)), "{object:?}");
        }
    }
}

#[test]
fn the_winning_game_goes_the_same_way_with_comforts() {
    let (seed, winner) = walkthrough::victories(&CAVE, 3).remove(0);
    let played = play_on(&Player::new(&CAVE, seed).state, Manners::Comfortable, &winner.log);
    assert_eq!(played.state.score(&CAVE, Ending::Victory), 350);
    assert!(played.is_over && played.state == winner.state);
}
