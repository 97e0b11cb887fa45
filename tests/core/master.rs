use crate::common::{Sandbox, data, tmux::Tmux};

/// The characters in these columns of these rows.
fn part(screen: &str, rows: std::ops::Range<usize>, left: usize, width: usize) -> String {
    let rows = screen.lines().take(rows.end).skip(rows.start);
    rows.flat_map(|line| line.chars().skip(left).take(width)).collect()
}

/// Black and white dots of each guess that has pegs.
fn scores(screen: &str) -> Vec<(usize, usize)> {
    let guesses = (0..10).map(|turn| part(screen, 2..17, 4 + 6 * turn, 6));
    let guesses = guesses.filter(|guess| guess.contains('█'));
    guesses.map(|guess| (guess.matches('■').count(), guess.matches('♦').count())).collect()
}

fn goal(screen: &str) -> String {
    part(screen, 3..14, 65, 12)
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
    for keys in ["b<Esc>ynbbb\n", "<Classic on>b<Esc>bbb\n", "b<Ctrl-c>bbb\n", "b"] {
        let screen = sandbox.screen(&["master", "--capture", "bytes"], keys);
        assert!(screen.contains("M A S T E R"), "{screen}");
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
    assert!(Sandbox::new().screen(&["master", "--no-ansi"], "").contains("←[0;1;37;44m"));
}

/// With seed 7 the goals are these, in turn.
const GOALS: [&str; 2] = ["RRYL", "GBBY"];
const STATISTICS: &str = "home/master/statistics";

fn play(sandbox: &Sandbox, keys: &str) -> String {
    sandbox.screen(&["master", "--seed", "7"], keys)
}

#[test]
fn esc_asks_first_and_then_shows_the_goal() {
    let sandbox = Sandbox::new();
    let asked = play(&sandbox, "bbbb\ngr<Esc>");
    assert!(asked.contains("Give up this game? (Y/N)") && goal(&asked) == "????", "{asked}");
    let unbroken = play(&sandbox, "bbbb\ngrry");
    assert_eq!(play(&sandbox, "bbbb\ngr<Esc>nr<Esc>b<Esc>y"), unbroken);
    let given_up = play(&sandbox, "<Esc>y");
    assert!(goal(&given_up) == GOALS[0] && given_up.contains("Another game?"), "{given_up}");
    assert!(!sandbox.path(STATISTICS).exists());
}

#[test]
fn wins_streaks_and_guesses_are_kept_between_runs_but_not_under_classic_manners() {
    let (sandbox, [first, second]) = (Sandbox::new(), GOALS);
    lose(&sandbox, &["--seed", "7", "--classic"]);
    assert!(sandbox.run(&["master", "--scores"]).success().starts_with("No game"));
    play(&sandbox, &format!("bbbb\n{first}\ny?{second}\n"));
    play(&sandbox, "bbbb\n<Esc>y");
    play(&sandbox, &"bbbb\n".repeat(10));
    let screen = play(&sandbox, &format!("bbbb\n{first}\n"));
    for line in ["Won 3 of 5", "1 with hints", "Streak 1, best 2", " 1     2     0 "] {
        assert!(screen.contains(line), "{line} in\n{screen}");
    }
}

#[test]
fn statistics_of_format_1_are_listed_and_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write(STATISTICS, std::fs::read(data("stored").join("master-statistics-1")).unwrap());
    play(&sandbox, &format!("{}\n", GOALS[0]));
    let listed = sandbox.run(&["master", "--scores"]).success();
    let five = "With 5 colours\nWon 3 of 4\n1 with hints\nStreak 1, best 2\nGuesses to win\n";
    let spread = " 1 ########## 2\n 2 ##### 1\n 3\n";
    assert!(listed.starts_with(&format!("{five}{spread}")), "{listed}");
    assert!(listed.contains("10\n\nWith 8 colours\nWon 0 of 1\n"), "{listed}");
}

#[test]
fn damaged_statistics_are_kept_and_the_player_is_told() {
    let sandbox = Sandbox::new();
    sandbox.write(STATISTICS, "mine");
    assert!(play(&sandbox, &"bbbb\n".repeat(10)).contains("(Not counted.) Another"));
    assert!(sandbox.run(&["master", "--scores"]).failure(1).contains("statistics is not"));
    assert_eq!(sandbox.text(STATISTICS), "mine");
}

/// The characters and attributes of the left sides of the eight pegs, in two guesses that use them all.
fn peg_cells(adapter: &str) -> Vec<Vec<[u8; 2]>> {
    let sandbox = Sandbox::new();
    let options = "master --seed 4 --colours 8 --dump-vram vram --adapter";
    let options = Vec::from_iter(options.split(' ').chain([adapter]));
    sandbox.screen(&options, "blgr\nywcm\n");
    let vram = sandbox.read("vram");
    let cells = |row: usize, left: usize| &vram.as_chunks().0[80 * row + left..][..2];
    let places = (0..8).map(|peg| (3 + peg % 4 * 3, 4 + peg / 4 * 6));
    places.map(|(row, left)| cells(row, left).to_vec()).collect()
}

#[test]
fn on_hercules_each_peg_has_its_own_shape() {
    let pegs = std::collections::BTreeSet::from_iter(peg_cells("hercules"));
    assert!(pegs.len() == 8 && pegs.iter().flatten().all(|cell| cell[1] == 0x0f));
}

#[test]
fn in_colour_each_peg_is_one_colour_of_its_own_on_the_wood() {
    let pegs = peg_cells("vga");
    let attributes = std::collections::BTreeSet::from_iter(pegs.iter().flatten().map(|it| it[1]));
    assert!(attributes.len() == 8 && attributes.iter().all(|attribute| attribute >> 4 == 6));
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
