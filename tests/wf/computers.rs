//! `--computers`, `--strength` and `--benchmark`.

use crate::common::{Sandbox, data, tmux::Tmux};

fn screen(options: &str, keys: &str) -> String {
    let command = format!("wf --graphics text {options}");
    Sandbox::new().screen(&command.split(' ').collect::<Vec<_>>(), keys)
}

#[test]
fn the_options_seat_computers_after_the_people() {
    for (options, computers) in [
        ("1 --computers 0", 0),
        ("2 --computers 3", 3),
        ("1 --computers 2 --strength HARD", 2),
        ("1 --strength easy,hard,e,m", 4),
    ] {
        let no_names = &"\n".repeat(options[..1].parse().unwrap());
        assert_eq!(screen(options, no_names).matches("(PC)").count(), computers, "{options}");
    }
    assert!(screen("--computers 3", "3").contains("How many players? (1-2)"));
}

#[test]
fn impossible_computers_are_refused() {
    for (options, expected) in [
        ("wf 4 --computers 2", "at most 5 can play"),
        ("wf --strength e,e,e,e,e", "at most 5 can play"),
        ("wf --computers 5", "0..=4"),
        ("wf --computers 3 --strength easy,hard", "one for each"),
        ("wf --strength fierce", "easy, medium and hard"),
    ] {
        let message = Sandbox::new().run(&options.split(' ').collect::<Vec<_>>()).failure(2);
        assert!(message.contains(expected), "{options}: {message}");
    }
}

#[test]
fn the_benchmark_accounts_for_every_round_of_a_users_list() {
    let list = data("wf/family.csv");
    let run = ["wf", "--benchmark", "3", "--puzzles", list.to_str().unwrap()];
    let table = Sandbox::new().run(&run).success();
    let rounds = |row: &str| row.split_whitespace().nth(2).unwrap().parse::<u32>().unwrap();
    assert_eq!(table.lines().skip(1).take(3).map(rounds).sum::<u32>(), 15, "{table}");
}

#[test]
#[ignore = "needs tmux"]
fn a_newcomer_is_seated_and_a_computer_takes_its_turn_in_80_by_24() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::glasstty(&sandbox, "wf --seed 6 --no-sound");
    for (shown, keys) in [
        ("How many players?", "1"),
        ("Computer players?", "1"),
        ("How strong?", "h"),
        ("Name of player 1?", "Ann\r"),
        ("Ann, your move", "p"),
        ("Chip (PC) spins", "?x"),
        ("Quit? (Y/N)", "y"),
    ] {
        tmux.wait_for(shown);
        tmux.text(keys);
    }
    tmux.wait_for("exit 0");
}
