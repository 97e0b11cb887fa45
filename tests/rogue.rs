//! `glasstty rogue` as its users meet it: on each host, with real files and real signals.

mod common;

use common::{Sandbox, data, eventually, tmux::Tmux, xvfb::Xvfb};
use std::fs;

const ROGUE: [&str; 3] = ["rogue", "--seed", "7"];
const SAVE: &str = "home/rogue/ROGUE.SAV";
const CHECKPOINT: &str = "home/rogue/checkpoint-1";
/// Past the sign-on, a walk, a throw, and a prompt left open.
const OPENING: &str = " llljhtkcw";
const PROMPT: &str = "Wield what?";

fn opening_screen() -> String {
    Sandbox::new().screen(&ROGUE, OPENING)
}

fn resumed_screen(sandbox: &Sandbox) -> String {
    sandbox.screen(&["rogue"], " y")
}

fn wait_for_checkpoint_of_opening(sandbox: &Sandbox) {
    let kept = || fs::read_to_string(sandbox.path(CHECKPOINT)).unwrap_or_default();
    eventually(kept, || kept().contains(r#""typed":"w""#).then_some(()));
}

fn with_stored(name: &str, at: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(at, fs::read(data("stored").join(name)).unwrap());
    sandbox
}

#[test]
fn a_save_of_format_1_opens_at_its_prompt() {
    let sandbox = with_stored("rogue-save-1.sav", "old game");
    let screen = sandbox.screen(&["rogue", "old game"], " ");
    assert!(
        screen.contains("Level: 13  Gold: 0") && screen.ends_with("call it: cold\n"),
        "{screen}"
    );
    let gear = sandbox.screen(&["rogue", "old game"], " <Enter>z*");
    assert!(gear.starts_with("a 1 wand called hot\nb 1 wand called cold\n"), "{gear}");
}

#[test]
fn a_save_of_format_2_opens_at_its_prompt_with_the_editing_keys_that_it_was_typed_with() {
    let sandbox = with_stored("rogue-save-2.sav", "old game");
    let screen = sandbox.screen(&["rogue", "old game", "--classic"], " l");
    assert!(screen.ends_with("call it: cold\n"), "{screen}");
}

#[test]
fn a_checkpoint_of_format_1_is_offered_and_a_damaged_one_is_named_and_kept() {
    assert_eq!(resumed_screen(&with_stored("rogue-checkpoint-1", CHECKPOINT)), opening_screen());
    let sandbox = with_stored("rogue-scores-1", CHECKPOINT);
    let before = sandbox.read(CHECKPOINT);
    assert!(sandbox.screen(&["rogue"], " ").contains("checkpoint-1"));
    sandbox.screen(&["rogue"], "  lQy");
    assert_eq!(sandbox.read(CHECKPOINT), before);
}

#[test]
fn a_home_that_cannot_be_written_is_reported_on_the_title_screen() {
    let sandbox = Sandbox::new();
    sandbox.write("home/rogue", "in the way");
    for manners in ["--classic", "--no-classic"] {
        let title = sandbox.screen(&["rogue", manners], "");
        assert!(title.contains("No score or save can be kept: cannot write in"), "{title}");
    }
    sandbox.screen(&ROGUE, " Snelsewhere\n");
    assert!(sandbox.path("elsewhere").exists());
}

#[test]
fn a_score_table_of_format_1_is_listed_and_added_to() {
    let sandbox = with_stored("rogue-scores-1", "home/rogue/scores");
    sandbox.screen(&["rogue", "--easy", "--now", "2027-01-02T03:04:05"], " Qy");
    assert_eq!(
        sandbox.run(&["rogue", "--scores"]).success(),
        "The ten best games

     Worth Exp  Date        Fate
  1  27453  32  2026-12-25  brought out the Amulet
  2   4174   9  2026-12-25  killed by a mimic at depth 17
  3    136   1  2026-12-25  quit at depth 1
  4      0   1  2027-01-02  quit at depth 1 (easy)
"
    );
    assert!(Sandbox::new().run(&["rogue", "--scores"]).success().starts_with("No game"));
}

#[test]
fn copies_that_end_together_all_get_their_scores_and_saves() {
    let sandbox = Sandbox::new();
    // The second key declines any saved game on offer, and is otherwise idle.
    sandbox.write("quit", " <Esc>Qy");
    sandbox.write("leave", " <Esc>");
    std::thread::scope(|scope| {
        for keys in ["quit", "leave"].repeat(6) {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.run(&["rogue", "--headless", "--keys", keys]).success());
        }
    });
    assert_eq!(sandbox.run(&["rogue", "--scores"]).success().matches("quit at").count(), 6);
    assert_eq!(sandbox.screen(&["rogue"], " ").matches(".SAV").count(), 6);
}

#[test]
fn a_game_saved_by_name_is_resumed_by_name() {
    let sandbox = Sandbox::new();
    let left = sandbox.screen(&ROGUE, " llSnmy game\n");
    assert!(sandbox.path("my game").exists() && !sandbox.path(SAVE).exists());
    assert_eq!(sandbox.screen(&["rogue", "my game"], " "), left);
}

#[test]
fn a_bad_save_or_terminal_gets_one_message() {
    let sandbox = Sandbox::new();
    sandbox.write("letter", "Dear Sir");
    sandbox.write("newer", "glasstty rogue-save 99 0\n{}");
    for (name, words) in
        [("gone", "cannot read gone"), ("letter", "letter is not"), ("newer", "newer glasstty")]
    {
        let message = sandbox.run(&["rogue", name, "--headless"]).failure(1);
        assert!(message.contains(words) && message.lines().count() == 1, "{message}");
    }
    assert_eq!(sandbox.text("letter"), "Dear Sir");
    sandbox.write("small.toml", "name = 'Small'\nbase = 'adm31'\nrows = 16\n");
    let message = sandbox.run(&["rogue", "--headless", "--emulate", "small.toml"]).failure(2);
    assert!(message.contains("80 columns by 24 rows"), "{message}");
}

#[test]
fn clear_and_move_are_all_that_it_needs() {
    let sandbox = Sandbox::new();
    sandbox
        .write("zorba.toml", "name = 'Zorba'\nclear = '\\EH\\EE'\nmove = '\\EY{row+32}{col+32}'\n");
    let arguments = [&ROGUE[..], &["--emulate", "zorba.toml"]].concat();
    assert!(sandbox.screen(&arguments, "").contains("(Zorba)"));
    assert_eq!(sandbox.screen(&arguments, OPENING), opening_screen());
}

#[test]
fn it_sends_a_televideo_only_the_codes_that_the_original_did() {
    let sandbox = Sandbox::new();
    sandbox.screen(
        &[&ROGUE[..], &["--capture", "sent"]].concat(),
        &format!("{OPENING}<Esc>i  ? HJKLv"),
    );
    let mut sent = sandbox.read("sent").into_iter();
    while let Some(byte) = sent.next() {
        match (byte, (byte == 0x1b).then(|| sent.next().unwrap())) {
            (_, Some(b'=')) => drop(sent.nth(1)),
            (_, Some(b'T')) | (0x1a | 0x08 | b'\r' | b'\n' | b' '..=b'~', None) => {}
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_patched_vt100_shows_the_game_and_the_end_of_its_input_saves() {
    let sandbox = Sandbox::new();
    let arguments = [&ROGUE[..], &["--patch", "vt100"]].concat();
    let sent = sandbox.run_with_input(&arguments, OPENING.as_bytes()).success();
    let mut terminal = avt::Terminal::new(80, 24).unwrap();
    terminal.feed(sent.as_str());
    let shown: String = terminal
        .screen()
        .visible_rows()
        .map(|line| format!("{}\n", line.text().trim_end()))
        .collect();
    assert_eq!(shown, opening_screen());
    assert_eq!(resumed_screen(&sandbox), shown);
}

#[test]
fn a_patched_televideos_arrows_move_and_its_backspace_erases() {
    let sandbox = Sandbox::new();
    let arguments = [&ROGUE[..], &["--patch", "tvi925"]].concat();
    sandbox.run_with_input(&arguments, b" \x0c\x0c\x0b\x08Snab\x08c").success();
    assert_eq!(resumed_screen(&sandbox), Sandbox::new().screen(&ROGUE, " llkhSnac"));
}

#[cfg(unix)]
mod on_a_pty {
    use super::*;
    use common::pty::Pty;
    use glasstty::Random;
    use rustix::process::Signal;
    use serde_json::Value;

    #[test]
    fn a_hang_up_a_signal_or_ctrl_c_saves_at_the_prompt() {
        let endings: [fn(&mut Pty); 3] =
            [Pty::hang_up, |pty| pty.signal(Signal::TERM), |pty| pty.send("\x03")];
        for end in endings {
            let sandbox = Sandbox::new();
            let mut pty = Pty::spawn(sandbox.command(&ROGUE), 24, 80);
            pty.wait_for("Hit any key");
            pty.send(OPENING);
            pty.wait_for(PROMPT);
            end(&mut pty);
            assert!(pty.wait_for_exit().success());
            assert_eq!(resumed_screen(&sandbox), opening_screen());
        }
    }

    #[test]
    fn a_kill_in_play_or_in_the_middle_of_a_save_leaves_the_old_save_whole() {
        let sandbox = Sandbox::new();
        sandbox.screen(&ROGUE, " ");
        let before = sandbox.read(SAVE);
        let mut pty = Pty::spawn(sandbox.command(&["rogue"]), 24, 80);
        pty.wait_for("Hit any key");
        pty.send(" yllw");
        pty.wait_for(PROMPT);
        pty.signal(Signal::KILL);
        pty.wait_for_exit();
        assert_eq!(sandbox.read(SAVE), before);

        // A limit on the size of files stops the process after the first block of the new save.
        sandbox.write("keys", " yllSy");
        let script = "ulimit -c 0; ulimit -f 1; exec \"$0\" rogue --headless --keys keys";
        let ran = sandbox.program("sh").args(["-c", script, common::BINARY]).output().unwrap();
        assert!(!ran.status.success());
        assert_eq!(sandbox.read(SAVE), before);
        assert!(resumed_screen(&sandbox).contains("Level: 1"));
    }

    /// The game and the pending keys in the save that a hang-up after `keys` leaves.
    fn state_after(sandbox: &Sandbox, keys: &str) -> [Value; 2] {
        sandbox.screen(&ROGUE, keys);
        let save: Value = serde_json::from_str(sandbox.text(SAVE).lines().nth(1).unwrap()).unwrap();
        ["game", "typed"].map(|part| save[part].clone())
    }

    /// Kills a game some keys after its checkpoint has caught up with play.
    fn kill_and_resume(seed: u64) {
        let (sandbox, mut random) = (Sandbox::new(), Random::new(seed));
        let (promised, later) = (5 + random.below(30) as usize, random.below(10) as usize);
        let mut any_key = || *random.pick(&['h', 'j', 'k', 'l', 's', 'H', 'L', ' ']).unwrap();
        let keys =
            String::from_iter([' '].into_iter().chain((0..promised + later).map(|_| any_key())));
        let mut pty = Pty::spawn(sandbox.command(&ROGUE), 24, 80);
        pty.wait_for("Hit any key");
        pty.send(&keys[..=promised]);
        let reached = state_after(&Sandbox::new(), &keys[..=promised]);
        let has_caught_up = || {
            let copy = Sandbox::new();
            copy.write(CHECKPOINT, fs::read(sandbox.path(CHECKPOINT)).ok()?);
            (state_after(&copy, " y") == reached).then_some(())
        };
        eventually(|| format!("a checkpoint after {keys:?}"), has_caught_up);
        pty.send(&keys[promised + 1..]);
        pty.signal(Signal::KILL);
        pty.wait_for_exit();

        assert!(sandbox.screen(&["rogue"], " ").contains("1  checkpoint"));
        let resumed = state_after(&sandbox, " y");
        let is_resumed = |count: usize| state_after(&Sandbox::new(), &keys[..=count]) == resumed;
        assert!((promised..keys.len()).any(is_resumed), "{keys:?}");
        assert!(!sandbox.screen(&["rogue"], " ").contains("checkpoint"), "the save replaces it");
    }

    #[test]
    fn a_game_killed_at_a_random_moment_resumes_from_its_checkpoint() {
        std::thread::scope(|scope| {
            for seed in 1..=5 {
                scope.spawn(move || kill_and_resume(seed));
            }
        });
    }

    /// A named save, and the checkpoint of a run that went on from it and was killed at a prompt.
    fn killed_after_saving(name: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.screen(&ROGUE, &format!("{}Sn{name}\n", &OPENING[..3]));
        let before = sandbox.read(name);
        let mut pty = Pty::spawn(sandbox.command(&["rogue", name]), 24, 80);
        pty.wait_for("Hit any key");
        pty.send(format!(" {}", &OPENING[3..]));
        wait_for_checkpoint_of_opening(&sandbox);
        pty.signal(Signal::KILL);
        pty.wait_for_exit();
        assert_eq!(sandbox.read(name), before);
        sandbox
    }

    #[test]
    fn a_checkpoint_stands_for_its_save_and_both_go_when_the_game_ends() {
        for name in ["mine", "home/rogue/MINE.SAV"] {
            let sandbox = killed_after_saving(name);
            let offer = sandbox.screen(&["rogue"], " ");
            assert!(offer.contains("1  checkpoint") && !offer.contains("MINE"), "{offer}");
            sandbox.screen(&["rogue"], " nQy");
            assert!(sandbox.path(CHECKPOINT).exists(), "a declined checkpoint is kept");
            sandbox.screen(&["rogue"], " y<Esc>Qy");
            assert!(!sandbox.path(name).exists() && !sandbox.path(CHECKPOINT).exists(), "{name}");
        }
    }

    #[test]
    fn naming_the_save_asks_whether_to_take_its_checkpoint() {
        let at_the_save = Sandbox::new().screen(&ROGUE, &OPENING[..3]);
        for (answer, expected) in [(" <Esc>y", opening_screen()), (" n", at_the_save)] {
            let sandbox = killed_after_saving("mine");
            assert_eq!(sandbox.screen(&["rogue", "mine"], answer), expected);
            assert!(!sandbox.path(CHECKPOINT).exists() && !sandbox.path(SAVE).exists());
        }
    }
}

#[test]
#[ignore = "needs tmux"]
fn it_plays_in_an_80_by_24_terminal() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::glasstty(&sandbox, "rogue --seed 7");
    tmux.wait_for("Hit any key");
    tmux.keys(&["Space", "Right", "Right", "l", "Down", "Left", "t", "Up", "c", "w"]);
    let expected = opening_screen();
    tmux.wait_until("the opening", |screen| screen.trim_end() == expected.trim_end());
    tmux.keys(&["Escape", "S", "y"]);
    assert!(tmux.wait_for("exit 0").contains("ROGUE.SAV"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_plays_in_the_window_and_closing_that_saves() {
    let (sandbox, xvfb) = (Sandbox::new(), Xvfb::start());
    let (mut running, window) = xvfb.glasstty(&sandbox, &[&ROGUE[..], &["--window"]].concat());
    // The same steps as in `OPENING`, on the keypad with Num Lock on.
    xvfb.xdotool(&["key", "space", "KP_6", "KP_6", "KP_6", "KP_2", "KP_4"]);
    xvfb.xdotool(&["type", &OPENING[6..]]);
    // The throw lights the last row too, and the last key waits while the missile flies.
    wait_for_checkpoint_of_opening(&sandbox);
    eventually(
        || "the prompt".into(),
        || {
            let picture = xvfb.picture(&window);
            let last_row = picture.height * 23 / 25 + 2..picture.height * 24 / 25;
            last_row.into_iter().find(|&y| (0..40).any(|x| picture.at(x, y)[1] > 128))
        },
    );
    xvfb.xdotool(&["windowclose", &window]);
    assert!(running.wait().success());
    assert_eq!(resumed_screen(&sandbox), opening_screen());
}
