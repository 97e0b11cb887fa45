//! After `kill -9`: checkpoints.

use super::{
    FIRST_SAVE, assert_says,
    common::{self, Sandbox, eventually, pty::Pty},
    play,
};
use glasstty::Random;
use rustix::process::Signal;
use std::{fs, thread};

const CHECKPOINT: &str = "home/adventure/checkpoint-1";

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

/// Whether a checkpoint is being kept, even if it has yet to be written.
fn keeps_checkpoint(pty: &Pty) -> bool {
    pty.process.wait_until_blocked().iter().any(|thread| thread == "checkpoint")
}

fn kill_once_checkpoint_has(pty: Pty, sandbox: &Sandbox, text: &str) {
    let read = || fs::read_to_string(sandbox.path(CHECKPOINT)).unwrap_or_default();
    eventually(read, || read().contains(text).then_some(()));
    assert!(keeps_checkpoint(&pty));
    kill(pty);
}

/// The number that follows `label` in `text`.
fn number_after(label: &str, text: &str) -> Option<u32> {
    text.split_once(label)?.1.split(|digit: char| !digit.is_ascii_digit()).next()?.parse().ok()
}

/// The delay before a checkpoint is written is a constant, which `write_behind.rs` checks.
#[test]
fn a_game_in_constant_play_is_checkpointed_and_resumes_from_there_after_a_kill() {
    let trial = |seed, arguments: &[&str]| {
        let (sandbox, mut random) = (Sandbox::new(), Random::new(seed));
        let (mut answer, mut turns_before) = ("no\r", 0);
        for _ in 0..2 {
            let pty = start(&sandbox, arguments, answer, "The road gives up");
            let mut turns = turns_before;
            let mut take_turn = || {
                turns += 1;
                pty.send(format!("say w{turns}\r"));
                pty.wait_for(&format!("\"w{turns},\""));
            };
            let kept = eventually(
                || "a checkpoint".into(),
                || {
                    take_turn();
                    let checkpoint = fs::read_to_string(sandbox.path(CHECKPOINT)).ok()?;
                    number_after("\"turns\":", &checkpoint).filter(|&kept| kept > turns_before)
                },
            );
            (0..random.below(40)).for_each(|_| take_turn());
            kill(pty);

            let offer = sandbox.screen(&["adventure"], "");
            assert_says(&offer, &["cut off", "An adventure of yours is waiting"]);
            let total = number_after(" after ", &offer).unwrap();
            assert!((kept..=turns).contains(&total), "{kept} to {turns}: {offer}");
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
    assert!(!keeps_checkpoint(&pty));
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
    assert!(!keeps_checkpoint(&pty));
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
