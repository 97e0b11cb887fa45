//! What `--classic` turns off, and the computer players.

use super::*;

fn classic(keys: &str) -> Rig {
    rig(1, &format!("<Classic on>{keys}"))
}

/// Plays with one person, who answers each prompt as `reply` says until it has no reply.
fn against(rig: Rig, computers: &[Strength], reply: fn(&str) -> Option<Key>) -> PlayedGame {
    let rig = rig.player(move |frame| reply(&frame.screen().text()));
    let switches = Switches { players: Some(1), ..Switches::default() };
    run_with(rig, switches.with_computers(None, computers).unwrap(), TOMATO)
}

fn pass_until_the_end(screen: &str) -> Option<Key> {
    let key = if screen.contains("your move") { Key::char('p') } else { Key::ENTER };
    (!screen.contains("Another game?")).then_some(key)
}

#[test]
fn the_cursor_moves_within_a_line() {
    keys("2", "asty tomato<Home>ta\n").shows(&["Player 1 solves it"]);
    keys("2", "astraße<Left><Left>x").shows(&["> STRAXSSE"]);
    keys("2", "<Alt-2>nn<Home>A\n").shows(&["Ann"]);
}

#[test]
fn the_start_asks_for_computers_their_strength_and_names() {
    let after = |switches, keys| run(rig(1, keys), switches, TOMATO);
    after("", "1").shows(&["Computer players? (0-4)", "Press Enter for 2."]);
    after("3", "3x").shows(&["Computer players? (0-2)", "Press Enter for 0.", "(0)  (1)  (2)\n"]);
    after("1", "\n").shows(&["How strong?", "(E)asy  (M)edium  (H)ard"]);
    after("1", "\n\nBob b\n").shows(&["►Bob b◄", "Chip (PC)", "Dot (PC)"]);
    after("5", "").shows(&["Name of player 1?"]);
    assert!(!after("2", "0Ann\nBo<Esc>").shows(&["►Ann◄", "Player 2"]).screen.contains("(PC)"));
    assert!(after("1", "2h<Alt-x>").quit);
}

#[test]
fn names_and_strength_are_remembered_except_under_classic_manners() {
    let home = tempfile::tempdir().unwrap();
    let play = |keys| run(rig(1, keys).home(home.path()), "2", TOMATO);
    play("1hAnn\nBo\n<Alt-2>Zoë\n<Alt-3>Robot\n");
    play("1").shows(&["Press Enter for hard."]);
    play("0").shows(&["Enter keeps Ann."]);
    run(classic("<Alt-1>Cy\n").home(home.path()), "3", TOMATO).shows(&["►Cy◄", "Player 2"]);
    play("\n\n\n").shows(&["►Ann◄", "Zoë"]);
    run(rig(1, "\n\n\n\n").home(home.path()), "3", TOMATO).shows(&["Player 3"]);
}

#[test]
fn whatever_throws_away_play_asks_first() {
    let seed = seed_for("s", "consonant for 500");
    let after = |keys: &str| run(seated(2, seed, &format!("sm{keys}")), "2", TOMATO);
    for command in ["?r", "<Alt-r>", "?n", "?g", "?x", "<Alt-x>"] {
        after(command).shows(&["(Y/N)", "Round    500"]);
        for no in ["n", "<Esc>", "t\n"] {
            let kept = after(&format!("{command}{no}"));
            assert_eq!(kept.shows(&["Player 1, your move", "Round    500"]).board(), "M");
        }
        let done = after(&format!("{command}y"));
        assert!(done.quit == command.contains('x') && (done.quit || done.board() != "M"));
    }
    // The spin that a question interrupted still stands.
    keys("2", "s<At 1500><Alt-r>n").shows(&["call a consonant"]);
    assert!(keys("2", "<Alt-x>").quit);
    assert!(keys("2", &format!("{}<Alt-x>", SOLVE.repeat(5))).quit);
}

#[test]
fn removing_a_player_who_has_points_asks_first() {
    let seed = seed_for("s", "consonant for 500");
    let after = |keys: &str| run(seated(3, seed, keys), "3", TOMATO);
    after("p<Alt-->").shows(&["Player 3 leaves."]);
    after("ppsmp<Alt-->").shows(&["Remove the last player? (Y/N)"]);
    after("ppsmp<Alt-->y").shows(&["Player 3 leaves."]);
}

#[test]
fn finished_games_enter_the_best_scores() {
    let home = tempfile::tempdir().unwrap();
    let seed = seed_for("s", "consonant for 500");
    let play = |switches, keys: &str| run(rig(seed, keys).home(home.path()), switches, TOMATO);
    let game = |name: &str, letter: char| format!("0{name}\n\ns{letter}{}", SOLVE.repeat(5));
    play("", "b").shows(&["BEST SCORES", "None yet"]);
    play("2", &game("Ann", 'm')).shows(&["Ann is No. 1 in the best scores!", "(B)est scores"]);
    play("2", &game("Bo", 't')).shows(&["Bo is No. 1"]);
    play("2 n", &game("Nobody", 't')).shows(&["Thank you for playing!"]);
    play("2", "0Quitter\n\nstatasty tomato\n\n<Alt-x>y");
    let table = play("2", &format!("{}b", game("Cy", 'm')));
    table.shows(&[
        " 1  Bo              2000  2026-12-25  1 rival ",
        " 2  Ann              500  2026-12-25  1 rival ",
        " 3  Cy               500  2026-12-25  1 rival ",
    ]);
    assert!(!table.screen.contains(" 4  "));
    // The key that closes the table is no move.
    play("2", "\n\n\n?bp").shows(&["Cy, your move"]);
    assert!(!run(classic("b<Alt-b>?b").home(home.path()), "", TOMATO).screen.contains("BEST"));
}

#[test]
fn the_best_scores_keep_ten_people_and_no_computer() {
    let (mut scores, now) = (BestScores::default(), "2026-12-25T10:33:00".parse().unwrap());
    let mut enter = |bank| {
        let players =
            [rules::Contestant::in_seat(0), rules::Contestant::computer(0, Strength::Hard)];
        let players = players.map(|player| rules::Contestant { bank, ..player });
        scores.enter(&rules::WfGame::between(players.into(), PuzzleList::built_in().get(0)), now)
    };
    assert!((1..=10).all(|bank| enter(bank * 100) == Some((0, 1))));
    assert_eq!([0, 100, 150, 1000].map(enter), [None, None, Some((0, 10)), Some((0, 2))]);
    let lines = scores.lines();
    assert_eq!(
        (lines.len(), lines[10].as_str()),
        (11, "10  Player 1         200  2026-12-25  1 rival, hard")
    );
}

#[test]
fn damaged_names_and_scores_are_reported_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = |name| home.path().join("wf").join(name);
    fs::create_dir(path("")).unwrap();
    let files =
        [("WFNAMES.DAT", "glasstty wf-names 1 0\n{"), ("WFBEST.DAT", "glasstty wf-best 2 0\n[]")];
    files.iter().for_each(|(name, text)| fs::write(path(name), text).unwrap());
    let keys = format!("0Ann\nBo\n{}", SOLVE.repeat(5));
    let played = run(rig(1, &keys).home(home.path()), "2", TOMATO);
    assert_eq!(played.shows(&["Another game?"]).farewells.len(), 2);
    for ((name, text), farewell) in files.iter().zip(played.farewells) {
        assert!(farewell.contains(name), "{farewell}");
        assert_eq!(&fs::read_to_string(path(name)).unwrap(), text);
    }
}

#[test]
fn computers_play_a_whole_game_at_a_persons_pace_under_either_manners() {
    let home = tempfile::tempdir().unwrap();
    let both = [Strength::Easy, Strength::Hard];
    let played = against(rig(1, "\n").home(home.path()), &both, pass_until_the_end);
    played.shows(&["(PC) wins with", "Thank you for playing!"]);
    assert!(played.elapsed > Duration::from_secs(150), "{:?}", played.elapsed);
    let totals = totals(home.path());
    let keys_of_computers =
        totals.lines().filter(|row| row.contains("(PC)") && row.ends_with(" 0"));
    assert_eq!(keys_of_computers.count(), 2, "{totals}");
    let until_solved = |screen: &str| screen.contains("your move").then_some(Key::char('p'));
    against(classic(""), &[Strength::Hard], until_solved).shows(&["Chip (PC) solves it"]);
}

#[test]
fn commands_are_live_while_a_computer_thinks_and_a_key_skips_one_move() {
    let hard = [Strength::Hard];
    against(rig(1, "\np<At 1000>?"), &hard, |_| None)
        .shows(&["COMMANDS", "Chip (PC) is thinking..."]);
    let skipped = against(rig(1, "\np<At 1000>x<At 1001>?"), &hard, |_| None);
    assert_eq!((skipped.heard(sounds::CLICK), skipped.elapsed.as_millis()), (0, 1001));
    assert!(!skipped.screen.contains("Player 1 passes"), "{}", skipped.screen);
}
