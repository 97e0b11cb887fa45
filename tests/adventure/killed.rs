//! After `kill -9`: checkpoints.

use super::{
    FIRST_SAVE, assert_says,
    common::{self, Sandbox, eventually, pty::Pty},
    play,
};
use glasstty::Random;
use rustix::process::Signal;
use std::{
    fs, thread,
    time::{Duration, Instant},
};

const CHECKPOINT: &str = "home/adventure/checkpoint-1";
const MOST_LOST: Duration = Duration::from_secs(5);

fn start(sandbox: &Sandbox, arguments: &[&str], keys: &str, reply: &str) -> Pty {
    let pty = Pty::spawn(sandbox.command(&[&["adventure"], arguments].concat()), 24, 80);
    pty.wait_for(">");
    pty.send(keys);
    pty.wait_for(reply);
    pty
}

fn kill(mut pty: Pty) {
    pty.signal(Signal::KILL);
    assert!(!pty.wait_for_exit().success());
}

fn kill_once_checkpoint_has(pty: Pty, sandbox: &Sandbox, text: &str) {
    let read = || fs::read_to_string(sandbox.path(CHECKPOINT)).unwrap_or_default();
    eventually(read, || read().contains(text).then_some(()));
    kill(pty);
}

/// Takes turns for that long and kills the game. Returns when each was seen to be done.
fn play_until_killed(pty: Pty, time: Duration) -> Vec<Instant> {
    let (start, mut turns) = (Instant::now(), Vec::new());
    while start.elapsed() < time {
        pty.send(format!("say w{}\r", turns.len()));
        pty.wait_for(&format!("\"w{},\"", turns.len()));
        turns.push(Instant::now());
        thread::sleep(Duration::from_millis(150).min(time.saturating_sub(start.elapsed())));
    }
    kill(pty);
    turns
}

#[test]
fn a_game_killed_at_a_random_moment_resumes_no_more_than_five_seconds_back() {
    let trial = |seed, arguments: &[&str]| {
        let (sandbox, mut random) = (Sandbox::new(), Random::new(seed));
        let (mut answer, mut turns_before) = ("no\r", 0);
        for _ in 0..2 {
            let pty = start(&sandbox, arguments, answer, "The road gives up");
            let time = MOST_LOST + Duration::from_millis((500 + random.below(1500)).into());
            let turns = play_until_killed(pty, time);
            let last = *turns.last().unwrap();
            let owed = turns.iter().filter(|&&done| last - done >= MOST_LOST).count();

            let offer = sandbox.screen(&["adventure"], "");
            assert_says(&offer, &["cut off", "An adventure of yours is waiting"]);
            let label = offer.split_once(" after ").unwrap().1;
            let total: usize = label.split(' ').next().unwrap().parse().unwrap();
            assert!((owed..=turns.len()).contains(&(total - turns_before)), "{owed}: {offer}");
            (answer, turns_before) = ("yes\r", total);
        }
    };
    thread::scope(|scope| {
        for (seed, arguments) in (1..).zip([&[][..], &["--classic"], &["--plain"]]) {
            scope.spawn(move || trial(seed, arguments));
        }
    });
}

#[test]
fn a_kill_does_not_escape_a_death_and_the_end_of_the_game_leaves_nothing() {
    let sandbox = Sandbox::new();
    let pty = start(&sandbox, &[], "no\rin\rget lamp\ron\rplugh\rw\rjump\r", "You are dead");
    kill_once_checkpoint_has(pty, &sandbox, "jump");
    let pty = start(&sandbox, &[], "yes\r", "You are dead");
    pty.send("no\r");
    pty.wait_for("RESTART or QUIT");
    // Long enough for a checkpoint to be written, if one were wrongly kept.
    thread::sleep(Duration::from_millis(1500));
    kill(pty);
    assert!(sandbox.screen(&["adventure"], "").starts_with("Welcome"));
}

#[test]
fn a_save_that_the_player_named_is_never_written_over() {
    let sandbox = Sandbox::new();
    play(&sandbox, "", "no, in, save kept");
    let named = "home/adventure/named-kept.save";
    let before = sandbox.read(named);
    let pty = start(&sandbox, &[named], "take keys\r", "OK.");
    kill_once_checkpoint_has(pty, &sandbox, "Carried");
    let screen = sandbox.screen(&["adventure", named], "yes\ninventory\n");
    assert_says(&screen, &["in place of the file", "Ring of keys"]);
    assert!(sandbox.read(named) == before && sandbox.path(FIRST_SAVE).exists());
    assert!(!sandbox.path(CHECKPOINT).exists());
}

#[test]
fn the_wizard_makes_a_killed_game_wait_and_keeps_no_demonstration() {
    let at = |time| ["--hours", "classic", "--now", time];
    let sandbox = Sandbox::new();
    let pty = start(&sandbox, &at("2026-12-25T10:00"), "no\ryes\rno\rin\r", "well house");
    thread::sleep(Duration::from_millis(1500));
    kill(pty);
    assert!(!sandbox.path(CHECKPOINT).exists());

    let pty = start(&sandbox, &at("2026-12-25T18:00"), "no\rin\r", "well house");
    kill_once_checkpoint_has(pty, &sandbox, "WellHouse");
    let screen = sandbox.screen(&[&["adventure"], &at("2026-12-25T18:20")[..]].concat(), "yes\n");
    assert_says(&screen, &["minutes ago", "Not even a wizard"]);
    assert!(sandbox.path(FIRST_SAVE).exists());
}

#[test]
fn a_stored_checkpoint_opens_and_a_damaged_one_is_named_and_left() {
    let sandbox = Sandbox::new();
    sandbox.write(CHECKPOINT, "glasstty adventure-checkpoint 1 0\n{}\n");
    let sample = fs::read(common::data("stored/adventure-1.checkpoint")).unwrap();
    sandbox.write("home/adventure/checkpoint-2", sample);
    assert_says(&sandbox.screen(&["adventure"], ""), &["checkpoint-1 is damaged", "cut off"]);
    let output = play(&sandbox, FIRST_SAVE, "no, inventory, quit, yes");
    assert_says(&output, &["> score", "Brass lamp", "help of UNDO"]);
    assert!(sandbox.path(CHECKPOINT).exists());
}

#[test]
fn a_home_that_cannot_be_written_is_reported_before_play() {
    let sandbox = Sandbox::new();
    sandbox.write("home/adventure", "a file where the folder should be");
    assert_says(&sandbox.screen(&["adventure"], ""), &["Take care", "cannot write in", "Welcome"]);
}
