//! Saving a game and resuming it, through real files.

use super::{databases, walkthrough, *};
use crate::{
    LocalTime, Result,
    programs::adventure::{
        AdventureOptions, Preset,
        names::Line,
        run::AdventureRun,
        saves::{SaveFolder, SavedAdventure},
    },
    storage::{Disk, Files, faulty::Faulty},
};
use std::{fs, rc::Rc};
use tempfile::TempDir;

pub struct Home {
    folder: TempDir,
    pub files: Rc<dyn Files>,
    pub manners: Manners,
    pub options: AdventureOptions,
    /// Each run is a minute after the last.
    pub minutes: i64,
}

impl Home {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            folder,
            files: Rc::new(Disk),
            options: AdventureOptions::default(),
            minutes: 0,
            manners: Manners::default(),
        }
    }

    fn saves(&self) -> SaveFolder {
        SaveFolder::new(Rc::clone(&self.files), self.folder.path().into(), false)
    }

    /// One run, which hangs up when the lines are used up.
    pub fn try_run(&mut self, cave: &Cave, lines: &str) -> (Result<()>, Vec<String>) {
        let mut console = ScriptedConsole::new(lines.split_terminator(", "));
        self.minutes += 1;
        console.manners = self.manners;
        console.now = LocalTime::from_seconds(self.minutes * 60);
        let (options, saves, random) = (&self.options, self.saves(), Random::new(1));
        let mut run = AdventureRun::new(cave, options, saves, random);
        (run.start(&mut console), console.replies)
    }

    pub fn run(&mut self, lines: &str) -> String {
        self.try_run(&CAVE, lines).1.concat()
    }

    /// The turns of each waiting game, the latest first.
    pub fn waiting(&self) -> Vec<u32> {
        self.saves().list(&CAVE, false).0.iter().map(|game| game.0.state.turns).collect()
    }
}

#[test]
fn a_save_at_every_line_of_a_whole_game_changes_no_reply() {
    let (seed, winner) = walkthrough::victories(&CAVE, 3).remove(0);
    let expected = unbroken(&CAVE, seed, None, &[vec!["no".into()], winner.log.clone()].concat());
    let mut player = Player::new(&CAVE, seed);
    for (line, reply) in winner.log.iter().zip(&expected[2..]) {
        player.state =
            serde_json::from_str(&serde_json::to_string(&player.state).unwrap()).unwrap();
        assert_eq!(&player.send(line).reply, reply, "{line}");
    }
    assert_eq!(player.score(), 350);
}

#[test]
fn neither_suspending_nor_a_hang_up_changes_what_follows() {
    let lines: Vec<_> = "no, depression, look, look, look, yes, yes, building, in, take, lamp, on, \
        fee, fie, foe, foo, blah, blah, plugh, look, look, w, jump, yes, score, maybe, no, quit, yes"
        .split(", ")
        .collect();
    let (_, expected) = Home::new().try_run(&CAVE, &lines.join(", "));
    assert!(expected.last().unwrap().contains("You finish with"));
    for at in 2..lines.len() {
        let is_question = ["yes", "no", "maybe"].contains(&lines[at]);
        for leaving in ["", "save, yes"].into_iter().take(if is_question { 1 } else { 2 }) {
            let mut home = Home::new();
            home.run(&format!("{}, {leaving}", lines[..at].join(", ")));
            let (_, replies) = home.try_run(&CAVE, &format!("yes, {}", lines[at..].join(", ")));
            assert_eq!(replies[2..], expected[at + 1..], "{leaving:?} before line {at}");
            assert!(home.waiting().is_empty(), "a game that has ended is not offered again");
        }
    }
}

#[test]
fn a_hang_up_at_a_question_comes_back_to_that_question_however_often() {
    let mut home = Home::new();
    home.run("no, in, take lamp, on, plugh, w, jump");
    for _ in 0..2 {
        assert!(home.run("yes").contains(CAVE.message(Message::FirstDeath)));
    }
    assert!(home.run("yes, yes").contains(CAVE.message(Message::FirstRevival)));
}

#[test]
fn declining_or_leaving_at_the_greeting_loses_nothing() {
    let mut home = Home::new();
    home.run("no, in, out");
    for lines in ["", "yes", "no", "no, no", "no, no, quit, yes", "no, no, magic mode"] {
        home.run(lines);
        assert_eq!(home.waiting(), [2], "{lines}");
    }
    home.run("no, no, in");
    assert_eq!(home.waiting(), [1, 2]);
    assert!(home.run("3, 2, s").contains("2. 1970-01-01 00:01, 32 points after 2 turns"));
    assert_eq!(home.waiting(), [3, 1]);
}

#[test]
fn two_copies_of_one_game_keep_both_their_saves() {
    let mut home = Home::new();
    home.run("no, in");
    let (mut save, origin) = home.saves().list(&CAVE, false).0.remove(0);
    home.run("yes, out, in");
    (save.state.turns, save.saved_at) = (50, 1000);
    home.saves().mark_finished(&origin);
    home.saves().store(&save, Some(&origin)).unwrap();
    assert_eq!(home.waiting(), [50, 3]);
}

#[test]
fn a_failed_save_says_so_and_play_goes_on() {
    let mut home = Home::new();
    home.files = Rc::new(Faulty::new(0..usize::MAX));
    let (outcome, replies) = home.try_run(&CAVE, "no, in, save, yes, take keys");
    assert!(replies[4].contains("is not saved: cannot write") && replies[5].starts_with("OK."));
    assert!(outcome.unwrap_err().to_string().starts_with("your adventure could not be saved"));
}

#[test]
fn a_damaged_save_is_named_and_left_and_does_not_stop_a_new_game() {
    let mut home = Home::new();
    home.run("no, in");
    let (SavedAdventure { mut state, text, .. }, origin) =
        home.saves().list(&CAVE, false).0.remove(0);
    state.deaths = 200;
    home.saves()
        .store(
            &SavedAdventure { text, saved_at: 0, state, typed: vec![], used_undo: false },
            Some(&origin),
        )
        .unwrap();
    let damaged = fs::read(&origin.path).unwrap();
    assert!(home.run("no, in, out").contains("game-1.save is damaged"));
    assert_eq!((fs::read(&origin.path).unwrap(), home.waiting()), (damaged, vec![2]));
}

#[test]
fn a_save_names_its_text_and_resumes_under_another() {
    let other = databases::load(&databases::with_tabs().replace("OK.", "Aye.")).unwrap();
    let mut home = Home::new();
    home.run("no, in");
    let (_, replies) = home.try_run(&other, "yes, take keys");
    assert!(replies[1].contains("the built-in text") && replies[2].starts_with("Aye."));
    let said = home.run("yes, inventory");
    assert!(said.contains("mine.dat") && said.contains("Ring of keys"), "{said}");
}

#[test]
fn a_database_with_a_word_for_it_can_resume_in_mid_game() {
    let file = databases::with_tabs().replace("\n2\tROAD\n", "\n2\tROAD\n2032\tRESUM\n");
    let (cave, mut home) = (databases::load(&file).unwrap(), Home::new());
    let (_, replies) = home.try_run(&cave, "no, resume, in, take keys");
    assert!(replies[2].contains(&CAVE.lines[Line::NothingToResume]));
    let (_, replies) = home.try_run(&cave, "no, no, resume, yes, inventory");
    assert!(replies[5].contains("Ring of keys"));
    assert_eq!(home.waiting(), [3]);
}

#[test]
fn a_demonstration_is_not_saved() {
    let mut home = Home::new();
    (home.options.hours, home.minutes) = (Some(Preset::Classic), 9 * 60);
    assert!(home.run("no, yes, no, in, save").contains(CAVE.message(Message::NoSuspendingDemo)));
    assert!(home.waiting().is_empty());
}
