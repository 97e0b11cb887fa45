use crate::common::{Sandbox, tmux::Tmux};

const GUESS_ROWS: std::ops::RangeInclusive<usize> = 3..=21;

/// Black and white dots of each guess row that has pegs.
fn scores(screen: &str) -> Vec<(usize, usize)> {
    let rows = screen.lines().enumerate().filter(|(row, _)| GUESS_ROWS.contains(row));
    let boards =
        rows.filter_map(|(_, line)| line.split('║').nth(1)).filter(|board| board.contains('█'));
    boards.map(|board| (board.matches('■').count(), board.matches('○').count())).collect()
}

fn goal(screen: &str) -> String {
    screen
        .lines()
        .nth(1)
        .unwrap()
        .chars()
        .filter(|peg| peg.is_ascii_uppercase() || *peg == '?')
        .collect()
}

fn lose(sandbox: &Sandbox, options: &[&str]) -> String {
    let screen = sandbox.screen(&[&["master"], options].concat(), &"bbbb\n".repeat(10));
    assert!(screen.contains("Out of guesses"), "{screen}");
    screen
}

#[test]
fn the_goal_stays_hidden_until_the_game_ends() {
    let sandbox = Sandbox::new();
    assert_eq!(goal(&sandbox.screen(&["master", "--seed", "7"], &"bbbb\n".repeat(9))), "????");
    let lost = lose(&sandbox, &["--seed", "7"]);
    assert_eq!(scores(&lost), [(goal(&lost).matches('B').count(), 0); 10]);

    let won = sandbox.screen(&["master", "--seed", "7"], &format!("{}\n", goal(&lost)));
    assert_eq!(scores(&won), [(4, 0)]);
    assert!(won.contains("You win") && won.contains("Another game?"), "{won}");
}

#[test]
fn the_clock_seeds_the_game_and_a_second_game_goes_on_from_there() {
    let sandbox = Sandbox::new();
    let first = goal(&lose(&sandbox, &["--now", "2026-12-25T10:33:00"]));
    assert_eq!(first, goal(&lose(&sandbox, &["--seed", "1798194780"])));
    let twice = ["bbbb\n".repeat(10), "bbbb\n".repeat(10)].join("y");
    assert_ne!(first, goal(&sandbox.screen(&["master", "--seed", "1798194780"], &twice)));
}

#[test]
fn wrong_keys_beep_and_cost_nothing() {
    let sandbox = Sandbox::new();
    let options = ["master", "--seed", "7", "--capture", "bytes"];
    let clean = sandbox.screen(&options, "bGry\n");
    assert!(!sandbox.read("bytes").contains(&7));
    assert_eq!(sandbox.screen(&options, "<Backspace>bw\ngl<Backspace>ryy<Up>\n"), clean);
    assert_eq!(sandbox.read("bytes").iter().filter(|&&byte| byte == 7).count(), 5);
}

#[test]
fn every_way_out_resets_the_colours() {
    let sandbox = Sandbox::new();
    for keys in ["b<Esc>bbb\n", "b<Ctrl-c>bbb\n", "b"] {
        assert_eq!(scores(&sandbox.screen(&["master", "--capture", "bytes"], keys)), [(0, 0)]);
        assert!(sandbox.read("bytes").ends_with(b"\x1b[0m"));
    }
}

#[test]
fn more_colours_join_the_legend_and_the_hint() {
    let sandbox = Sandbox::new();
    let usual = sandbox.screen(&["master"], "?");
    assert!(usual.contains("625 goals") && usual.contains("Yellow") && !usual.contains("White"));
    assert!(
        sandbox
            .screen(&["master", "--colours", "6"], "?")
            .contains("1296 goals still fit. Try BBLL.")
    );
    assert!(sandbox.screen(&["master", "--colours", "8"], "").contains("Magenta"));
    sandbox.run(&["master", "--colours", "9"]).failure(2);
}

#[test]
fn without_the_driver_the_sequences_show() {
    assert!(Sandbox::new().screen(&["master", "--no-ansi"], "").contains("←[0;30;47m"));
}

#[test]
#[ignore = "needs tmux"]
fn following_the_hints_wins_a_game_in_tmux() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::glasstty(&sandbox, "master --seed 3");
    tmux.wait_for("Find the four hidden pegs");
    for turn in 1.. {
        tmux.text("?");
        let screen = tmux.wait_for("Try ");
        tmux.text(&screen.split("Try ").nth(1).unwrap()[..4]);
        tmux.keys(&["Enter"]);
        let screen = tmux.wait_until("a score", |screen| {
            !screen.contains("Try ") && scores(screen).len() == turn
        });
        if scores(&screen).contains(&(4, 0)) {
            break;
        }
    }
    tmux.wait_for("You win");
    tmux.text("n");
    assert_eq!(tmux.wait_for("exit").trim(), "exit 0");
}
