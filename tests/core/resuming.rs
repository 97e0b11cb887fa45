//! Games that were cut off, their checkpoints, and recordings that meet them.

use crate::common::{Sandbox, data};
use std::fs;

/// With this seed MASTER's first goal is RRYL.
const MASTER: [&str; 3] = ["master", "--seed", "7"];
const QUESTION: &str = "Resume this game?";
/// Two people, no computers, and the suggested names.
const SEATS: &str = "2\n\n\n";

fn master(sandbox: &Sandbox, keys: &str) -> String {
    sandbox.screen(&["master", "--seed", "1"], keys)
}

fn scores(sandbox: &Sandbox) -> String {
    sandbox.run(&["master", "--scores"]).success()
}

fn wf(sandbox: &Sandbox, seed: u32, keys: &str) -> String {
    sandbox.write("one.txt", "Thing,Tasty tomato");
    let seed = seed.to_string();
    sandbox.screen(&["wf", "--graphics", "text", "--puzzles", "one.txt", "--seed", &seed], keys)
}

/// WF's screen from the players' cards to the question, without the notice between them.
fn cards_and_question(screen: &str) -> Vec<&str> {
    screen
        .lines()
        .enumerate()
        .filter(|(row, _)| matches!(row, 14..=18 | 21))
        .map(|it| it.1)
        .collect()
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(data("stored").join(name)).unwrap()
}

#[track_caller]
fn assert_shows(screen: &str, texts: &[&str]) {
    texts.iter().for_each(|text| assert!(screen.contains(text), "no {text:?} on\n{screen}"));
}

#[test]
fn master_resumes_with_its_goal_guesses_and_pegs() {
    for leaving in ["", "<Ctrl-c>"] {
        let sandbox = Sandbox::new();
        sandbox.screen(&MASTER, &format!("bbbb\n?rr{leaving}"));
        assert_shows(&master(&sandbox, ""), &[QUESTION]);
        assert_shows(
            &master(&sandbox, "yyl\n"),
            &["win, in 2 guesses", "Won 1 of 1", "1 with hints"],
        );
        assert!(!master(&sandbox, "").contains(QUESTION));
    }
}

#[test]
fn leaving_master_does_not_dodge_a_loss_even_under_classic_manners() {
    for (manners, keys) in [("--no-classic", "n"), ("--classic", "n"), ("--classic", "y<Esc>")] {
        let sandbox = Sandbox::new();
        sandbox.screen(&MASTER, &"bbbb\n".repeat(9));
        sandbox.screen(&["master", manners], keys);
        assert_shows(&scores(&sandbox), &["Won 0 of 1"]);
        assert!(!master(&sandbox, "").contains(QUESTION));
    }
}

#[test]
fn wf_resumes_in_its_round_and_stands_once_in_the_totals() {
    let (sandbox, solve) = (Sandbox::new(), "atasty tomato\n\n");
    let left = wf(&sandbox, 1, &format!("2\nAnn\n\n{solve}{solve}stp"));
    assert_shows(&sandbox.text("home/wf/WFTOTAL.TXT"), &["quit in round 3"]);
    assert_shows(&wf(&sandbox, 2, ""), &[QUESTION, "Round 3 of 5", "Ann"]);
    let resumed = wf(&sandbox, 2, "y");
    assert_eq!(cards_and_question(&resumed), cards_and_question(&left));
    assert!(resumed.lines().take(10).eq(left.lines().take(10)), "{resumed}");

    assert_shows(&wf(&sandbox, 2, &format!("y{}", solve.repeat(3))), &["Another game?"]);
    let totals = sandbox.text("home/wf/WFTOTAL.TXT");
    assert!(totals.contains("finished") && totals.matches("Ann").count() == 1, "{totals}");
    assert!(!wf(&sandbox, 2, "").contains(QUESTION));
}

#[test]
fn leaving_wf_while_the_wheel_turns_does_not_change_where_it_stops() {
    // With these seeds the second spin is a Bankrupt, a Lose Turn and points.
    for (seed, outcome) in [(1, "BANKRUPT! Player 1 loses"), (28, "LOSE TURN!"), (2, "stops on")] {
        let unbroken = wf(&Sandbox::new(), seed, &format!("{SEATS}sts"));
        let sandbox = Sandbox::new();
        assert_shows(&wf(&sandbox, seed, &format!("{SEATS}sts<At 7500><HangUp>")), &["spins..."]);
        let resumed = wf(&sandbox, seed + 1, "y");
        assert_shows(&resumed, &[outcome]);
        assert_eq!(cards_and_question(&resumed), cards_and_question(&unbroken));
    }
}

#[test]
fn a_computer_completes_the_call_that_it_had_announced() {
    let sandbox = Sandbox::new();
    assert_shows(&wf(&sandbox, 2, "11h\np<At 7700><HangUp>"), &["Chip (PC) calls R."]);
    let announced = wf(&sandbox, 9, "y<At 100><HangUp>");
    assert!(announced.contains("calls R.") && !announced.contains(QUESTION), "{announced}");
    assert_shows(&wf(&sandbox, 9, "y"), &["there is no R."]);
}

#[test]
fn a_solution_that_wf_has_shown_cannot_be_answered_after_resuming() {
    let sandbox = Sandbox::new();
    assert_shows(&wf(&sandbox, 1, &format!("{SEATS}p<Alt-g>y")), &["Here is the solution"]);
    assert_shows(&wf(&sandbox, 1, "y"), &["Round 1. Player 2 begins."]);
}

#[test]
fn wf_keeps_a_declined_game_and_forgets_one_that_is_quit_or_discarded() {
    let sandbox = Sandbox::new();
    wf(&sandbox, 1, "2\nAnn\n\np");
    wf(&sandbox, 1, "n2\nBob\n\np");
    assert_shows(&wf(&sandbox, 1, ""), &[QUESTION, "Bob"]);
    wf(&sandbox, 1, "y<Alt-x>y");
    assert_shows(&wf(&sandbox, 1, ""), &[QUESTION, "Ann"]);
    let other_list = sandbox.screen(&["wf", "--graphics", "text"], "");
    assert_shows(&other_list, &["began with another puzzle list"]);
}

#[test]
fn a_script_that_does_not_answer_plays_a_new_game_and_leaves_the_waiting_one() {
    let sandbox = Sandbox::new();
    let first = sandbox.screen(&MASTER, "bbbb\n");
    assert_eq!(sandbox.screen(&MASTER, "bbbb\n"), first);
    assert!(
        scores(&sandbox).starts_with("No game")
            && sandbox.path("home/master/checkpoint-2").exists()
    );
}

/// Records a run in `sandbox`, and checks its replays there and in an empty home.
#[track_caller]
fn assert_replays(sandbox: &Sandbox, program: &[&str], keys: &str) {
    let live = sandbox.screen(&[program, &["--record-keys", "recorded"]].concat(), keys);
    let recording = sandbox.text("recorded");
    for home in [sandbox, sandbox, &Sandbox::new()] {
        assert_eq!(home.screen(program, &recording), live, "{recording}");
    }
}

#[test]
fn a_recording_of_wf_replays_whatever_has_been_seen_named_or_left_waiting() {
    let (sandbox, program) = (Sandbox::new(), ["wf", "--graphics", "text"]);
    sandbox.screen(&program, "<Seed 3>11hA>n\n<Alt-n><Alt-n><Alt-x>");
    assert_replays(&sandbox, &program, "<Seed 3>11\n\n<Alt-n><Alt-n>st");
    assert_replays(&sandbox, &program, "<Seed 4>y<Alt-n>y");
    assert_replays(&sandbox, &program, "<Seed 5>n2\n\n\nst");
}

#[test]
fn a_recording_of_master_is_not_asked_about_a_game_that_it_never_met() {
    let sandbox = Sandbox::new();
    assert_replays(&sandbox, &["master"], "<Seed 7>yyrr\n");
    assert_replays(&sandbox, &["master"], "<Seed 8>ybbll\n");
    let released =
        "<Seed 7><Now 2026-12-25T10:33:00><Classic off><Rows 24><Graphics text><At 9>y<At 9>b";
    assert_eq!(sandbox.screen(&["master"], released), Sandbox::new().screen(&["master"], released));
}

#[test]
fn checkpoints_of_format_1_resume() {
    let sandbox = Sandbox::new();
    sandbox.write("home/master/checkpoint-1", sample("master-checkpoint-1"));
    sandbox.write("home/wf/checkpoint-1", sample("wf-checkpoint-1"));
    assert_shows(&master(&sandbox, "yyl\n"), &["You win, in 3 guesses"]);
    assert_shows(&wf(&sandbox, 1, "y"), &["Round 2 of 5", "Zoë", "Chip (PC)", "call a consonant"]);
}

#[test]
fn a_damaged_checkpoint_is_named_and_left() {
    for program in ["master", "wf"] {
        let (sandbox, path) = (Sandbox::new(), format!("home/{program}/checkpoint-1"));
        let damaged =
            format!("glasstty {program}-checkpoint 1 {:08x}\n\"\"\n", crc32fast::hash(b"\"\""));
        sandbox.write(&path, &damaged);
        let ran = sandbox.run(&[program, "--headless"]).0;
        assert_shows(&String::from_utf8_lossy(&ran.stderr), &["checkpoint-1 is damaged"]);
        assert_eq!(sandbox.text(&path), damaged);
    }
}

#[test]
fn a_checkpoint_opens_as_a_save_does_in_its_folder_or_out_of_it() {
    for (program, name, keys, playing) in [
        ("rogue", "rogue-checkpoint-1", " ", "Level: "),
        ("adventure", "adventure-1.checkpoint", "", "Stopping now"),
    ] {
        for path in ["downloaded".into(), format!("home/{program}/checkpoint-1")] {
            let sandbox = Sandbox::new();
            sandbox.write(&path, sample(name));
            assert_shows(&sandbox.screen(&[program, &path], keys), &[playing]);
            assert!(!sandbox.path(&format!("home/{program}/checkpoint-1")).exists());
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("home/adventure/named-x.save", sample("adventure-1.checkpoint"));
    assert_shows(&sandbox.screen(&["adventure"], "no\nrestore x\n"), &["(Restored: "]);
}

#[cfg(unix)]
mod beside_a_running_game {
    use super::*;
    use crate::common::{eventually, pty::Pty};
    use rustix::process::Signal;

    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Pty {
        Pty::spawn(sandbox.command(&[arguments, &["--no-sound"]].concat()), 24, 80)
    }

    fn wait_for_file(sandbox: &Sandbox, name: &str) {
        eventually(|| format!("no {name}"), || sandbox.path(name).exists().then_some(()));
    }

    #[test]
    fn a_game_is_offered_after_a_kill_and_not_before() {
        for (arguments, ready, keys) in [
            (&["master"][..], "hidden pegs", "bbbb\r"),
            (&["wf", "2", "--classic", "--graphics", "text"], "your move", "p"),
        ] {
            let sandbox = Sandbox::new();
            let mut running = start(&sandbox, &[arguments, &["--seed", "7"]].concat());
            running.wait_for(ready);
            running.send(keys);
            wait_for_file(&sandbox, &format!("home/{}/checkpoint-1", arguments[0]));
            assert!(!sandbox.screen(arguments, "").contains(QUESTION));
            running.signal(Signal::KILL);
            running.wait_for_exit();
            assert_shows(&sandbox.screen(arguments, ""), &[QUESTION]);
        }
    }

    #[test]
    fn adventure_asks_before_saving_over_a_name_that_another_run_has_taken() {
        let (sandbox, file) = (Sandbox::new(), "home/adventure/named-x.save");
        let first = start(&sandbox, &["adventure"]);
        first.wait_for("Welcome");
        first.send("no\rsave x\r");
        wait_for_file(&sandbox, file);
        sandbox.screen(&["adventure"], "no\nin\nsave x\nyes\n");
        let others = sandbox.read(file);
        first.send("save x\r");
        first.wait_for("Shall I replace it?");
        assert_eq!(sandbox.read(file), others);
    }

    #[test]
    fn an_adventure_that_one_run_has_resumed_is_closed_to_the_others() {
        let sandbox = Sandbox::new();
        sandbox.screen(&["adventure"], "no\nin\ntake keys\n");
        let [mut first, second] = [(); 2].map(|()| start(&sandbox, &["adventure"]));
        for run in [&first, &second] {
            run.wait_for("after 2 turns");
        }
        first.send("yes\rinventory\r");
        first.wait_for("Ring of keys");
        assert!(!sandbox.screen(&["adventure"], "").contains("after 2 turns"));
        second.send("yes\r");
        second.wait_for("in use");
        first.hang_up();
        first.wait_for_exit();
        assert_shows(&sandbox.screen(&["adventure"], ""), &["after 3 turns"]);
    }
}
