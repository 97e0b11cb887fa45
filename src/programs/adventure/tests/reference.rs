//! Against the original databases, and transcripts of the original program.

use super::{databases::load, walkthrough, *};
use crate::programs::adventure::names::{Hint, Line, WizardMessage};
use std::path::PathBuf;

const DATABASES: [&str; 4] = [
    "pdp10-tabs-upper.dat",
    "bsd-tabs-mixed.dat",
    "f77-columns-upper.dat",
    "f77-columns-mixed.dat",
];

fn folder(name: &str) -> PathBuf {
    let data = std::env::var_os("GLASSTTY_REFERENCE_DATA").expect("set GLASSTTY_REFERENCE_DATA");
    PathBuf::from(data).join("adventure").join(name)
}

fn database(name: &str) -> String {
    std::fs::read_to_string(folder("db").join(name)).unwrap()
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_lowercase).collect()
}

/// Puts one of the original program's own lines, which no database holds, into our words.
fn in_our_words(line: &str, turns: u32) -> String {
    let pieces: Vec<_> =
        line.split([' ', ',', '.', '?', '"']).filter(|it| !it.is_empty()).collect();
    let (ours, blanks) = match pieces[..] {
        ["What", "do", "you", .., word] => (Line::DoWhatWith, vec![word.into()]),
        ["I", "see", "no", word, _] => (Line::NotHere, vec![word.into()]),
        [word, "What"] => (Line::NeedsObject, vec![word.into()]),
        ["Okay", word] => (Line::Echo, vec![word.into()]),
        ["Please", "answer", ..] => (Line::YesOrNo, vec![]),
        ["If", "you", .., score, _, _, _, _, most] => {
            (Line::ScoreSoFar, vec![score.into(), most.into()])
        }
        ["I", "am", .., cost, _] => (Line::HintPrice, vec![format!("{cost} points")]),
        ["To", "achieve", .., short, _, _] => (Line::NextRank, vec![format!("{short} points")]),
        ["You", "scored", score, .., most, _, taken, _] => {
            let taken = taken.replace('N', &turns.to_string());
            (Line::FinalScore, vec![score.into(), most.into(), format!("{taken} turns")])
        }
        _ => return line.into(),
    };
    blanks
        .iter()
        .fold(CAVE.lines[ours].clone(), |line, blank: &String| line.replacen("{}", blank, 1))
}

#[test]
#[ignore = "needs GLASSTTY_REFERENCE_DATA"]
fn reproduces_every_transcript() {
    let mut compared = 0;
    for name in ["pdp10-tabs-upper.dat", "f77-columns-upper.dat"] {
        let cave = load(&database(name)).unwrap();
        for entry in std::fs::read_dir(folder("transcripts")).unwrap() {
            let path = entry.unwrap().path();
            let (name, text) = (path.to_string_lossy(), std::fs::read_to_string(&path).unwrap());
            let text = format!("\n{text}");
            let mut parts = text.split("\n> ");
            let greeting = parts.next().unwrap();
            let exchanges: Vec<_> = parts.map(|part| part.split_once('\n').unwrap()).collect();
            let commands: Vec<String> = exchanges.iter().map(|it| it.0.into()).collect();
            let mut turns = 0;
            let replies = if name.ends_with(".end.txt") {
                let mut player = walkthrough::played_up_to(&cave, "# Stage 8");
                let replies = commands.iter().map(|command| player.send(command).reply.clone());
                let replies = [String::new()].into_iter().chain(replies).collect();
                turns = player.state.turns;
                replies
            } else {
                unbroken_under(
                    Manners::Classic,
                    &cave,
                    1,
                    name.ends_with(".calm.txt").then_some(CALM),
                    &commands,
                )
            };
            assert_eq!(replies.len(), exchanges.len() + 1, "{name}");
            for ((command, theirs), ours) in [("", greeting)].iter().chain(&exchanges).zip(replies)
            {
                let theirs: Vec<_> = theirs.lines().map(|line| in_our_words(line, turns)).collect();
                assert_eq!(words(&ours), words(&theirs.join(" ")), "{name}: {command}");
            }
            compared += 1;
        }
    }
    assert_eq!(compared, 20);
}

#[test]
#[ignore = "needs GLASSTTY_REFERENCE_DATA"]
fn every_database_wins_350_points_however_its_lines_end() {
    for name in DATABASES {
        let (unix, dos) = (database(name), database(name).replace('\n', "\r\n") + "\x1a");
        let (cave, from_dos) = (load(&unix).unwrap(), load(&dos).unwrap());
        assert_eq!((&cave.rooms, &cave.messages), (&from_dos.rooms, &from_dos.messages));
        assert!(!walkthrough::victories(&cave, 4).is_empty(), "{name}");
    }
}

#[test]
#[ignore = "needs GLASSTTY_REFERENCE_DATA"]
fn the_430_point_game_is_refused_as_that() {
    let fault = load(&database("not-350-adventure-2.5.text")).unwrap_err().to_string();
    assert!(fault.contains("line 2248: this is another version of Adventure"), "{fault}");
}

#[test]
#[ignore = "needs GLASSTTY_REFERENCE_DATA"]
fn the_built_in_map_words_and_figures_are_the_originals() {
    let [ours, theirs] = [CAVE.clone(), load(&database(DATABASES[0])).unwrap()].map(|mut cave| {
        // Of a text, only whether it says anything is left.
        let blot = |text: &mut String| *text = text.is_empty().to_string();
        for room in Room::all() {
            let plan = &mut cave.rooms[room];
            plan.short.iter_mut().chain([&mut plan.long]).for_each(blot);
        }
        for object in Object::all() {
            cave.objects[object].name.clear();
            cave.objects[object].texts.iter_mut().for_each(blot);
        }
        cave.ranks.iter_mut().for_each(|rank| blot(&mut rank.text));
        cave
    });
    Room::all().for_each(|room| assert_eq!(ours.rooms[room], theirs.rooms[room], "{room:?}"));
    Object::all().for_each(|it| assert_eq!(ours.objects[it], theirs.objects[it], "{it:?}"));
    Hint::all().for_each(|hint| assert_eq!(ours.hints[hint], theirs.hints[hint], "{hint:?}"));
    assert_eq!(ours.vocabulary, theirs.vocabulary);
    assert_eq!((ours.defaults, ours.ranks), (theirs.defaults, theirs.ranks));
}

/// Every run of eight words, whatever the case and punctuation.
fn runs_of_eight(texts: Vec<&String>) -> BTreeSet<String> {
    let bare = |text: &String| {
        words(&text.replace('\'', "").replace(|it: char| !it.is_alphanumeric(), " "))
    };
    let words: Vec<_> = texts.into_iter().flat_map(bare).collect();
    words.windows(8).map(|run| run.join(" ")).collect()
}

fn prose(cave: &Cave) -> Vec<&String> {
    let rooms = Room::all().map(|room| &cave.rooms[room]);
    let objects = Object::all().map(|object| &cave.objects[object]);
    (rooms.flat_map(|plan| plan.short.iter().chain([&plan.long])))
        .chain(objects.flat_map(|plan| plan.texts.iter().chain([&plan.name])))
        .chain(cave.messages.values())
        .chain(cave.ranks.iter().map(|rank| &rank.text))
        .chain(WizardMessage::all().map(|message| &cave.wizard[message]))
        .collect()
}

#[test]
#[ignore = "needs GLASSTTY_REFERENCE_DATA"]
fn the_built_in_prose_shares_no_run_of_eight_words_with_any_original() {
    let lines = Line::all().map(|line| &CAVE.lines[line]).collect();
    let sights = Object::all().flat_map(|object| &CAVE.sights[object]).map(|sight| &sight.1);
    let comforts = sights.chain(&CAVE.comfortable_instructions).collect();
    let ours = runs_of_eight([prose(&CAVE), lines, comforts].concat());
    for name in DATABASES {
        let theirs = runs_of_eight(prose(&load(&database(name)).unwrap()));
        assert!(ours.len() > 5000 && theirs.len() > 5000);
        assert_eq!(ours.intersection(&theirs).collect::<Vec<_>>(), [""; 0], "{name}");
    }
}
