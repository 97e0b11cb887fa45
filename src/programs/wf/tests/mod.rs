//! The game as its players meet it, mostly through the text view.

mod clicks;
mod comforts;

use super::{wheel::WEDGES, *};
use crate::{
    hardware::{AdapterKind, AnsiSys, Frame, Key, Note},
    machine::{Observer, testing::Rig},
    storage::faulty::Faulty,
};
use std::{cell::RefCell, collections::BTreeSet, fs, path::Path, rc::Rc, time::Duration};

const TOMATO: &str = "Thing,Tasty tomato";
const SOLVE: &str = "atasty tomato\n\n";
/// By then the first puzzle is up, and a spin begun at once is in full swing.
const MID_SPIN: &str = "s<At 1500>";

#[derive(Clone, Default)]
struct SoundLog(Rc<RefCell<Vec<Vec<Note>>>>);

impl Observer for SoundLog {
    fn notes(&mut self, notes: &[Note], _: Duration) {
        self.0.borrow_mut().push(notes.to_vec());
    }
}

struct PlayedGame {
    screen: String,
    /// The game ended by itself, before its keys ran out.
    quit: bool,
    sounds: Vec<Vec<Note>>,
    farewells: Vec<String>,
    elapsed: Duration,
}

impl PlayedGame {
    #[track_caller]
    fn shows(&self, texts: &[&str]) -> &Self {
        texts.iter().for_each(|text| {
            assert!(self.screen.contains(text), "no {text:?} on\n{}", self.screen)
        });
        self
    }

    /// The letters and marks on the board.
    fn board(&self) -> String {
        let rows = self.screen.lines().skip(1).take(9).flat_map(|row| row.chars().take(60));
        rows.filter(char::is_ascii_graphic).collect()
    }

    fn heard(&self, notes: &[Note]) -> usize {
        self.sounds.iter().filter(|played| *played == notes).count()
    }
}

fn rig(seed: u64, keys: &str) -> Rig {
    Rig::new(&format!("<Seed {seed}><Graphics text>{keys}"))
}

/// The answers to the questions before a game: no computers, and no names.
fn seating(people: usize) -> String {
    format!("{}{}", if people < 5 { "0" } else { "" }, "\n".repeat(people))
}

/// With the keys beginning at the first puzzle.
fn seated(people: usize, seed: u64, keys: &str) -> Rig {
    rig(seed, &(seating(people) + keys))
}

/// The number of people is the first of the switches.
fn people_in(switches: &str) -> usize {
    switches[..1].parse().unwrap()
}

fn run(rig: Rig, switches: &str, list: &str) -> PlayedGame {
    run_with(rig, Switches::parse(switches.split_whitespace()).unwrap(), list)
}

fn run_with(rig: Rig, switches: Switches, list: &str) -> PlayedGame {
    let ear = SoundLog::default();
    let mut machine = rig.observer(ear.clone()).build(Box::new(AnsiSys::new(AdapterKind::Vga)));
    let own = PuzzleList::read(list.as_bytes(), Path::new("list"), None).unwrap();
    let outcome = play(&mut machine, switches, Some(own));
    assert!(outcome.as_ref().err().is_none_or(crate::Error::is_hang_up), "{outcome:?}");
    PlayedGame {
        screen: machine.frame().screen().text(),
        quit: outcome.is_ok(),
        sounds: ear.0.take(),
        farewells: machine.take_farewells(),
        elapsed: machine.elapsed(),
    }
}

fn keys(switches: &str, keys: &str) -> PlayedGame {
    run(seated(people_in(switches), 1, keys), switches, TOMATO)
}

/// A seed with which these keys put `text` on the screen, for two players.
fn seed_for(keys: &str, text: &str) -> u64 {
    let keys = keys.replace('s', "s<At 0><Tab>");
    (0..2000)
        .find(|&seed| run(seated(2, seed, &keys), "2 n", TOMATO).screen.contains(text))
        .unwrap()
}

fn totals(home: &Path) -> String {
    fs::read_to_string(home.join("wf/WFTOTAL.TXT")).unwrap_or_default()
}

#[test]
fn asks_how_many_play_unless_a_switch_says() {
    let asked = |keys: &str| run(rig(1, keys), "", TOMATO);
    asked("06x").shows(&["How many players?"]);
    let four = asked(&format!("4{}", seating(4)));
    assert!(!four.shows(&["Player 4", "Round 1 of 5", "Thing"]).screen.contains("Player 5"));
    keys("1", "").shows(&["►Player 1◄", "(A)nswer  (B)uy a vowel  (P)ass  (S)pin"]);
    assert!(asked("<Alt-x>").quit);
}

#[test]
fn digits_and_punctuation_show_from_the_start() {
    assert_eq!(run(seated(2, 1, ""), "2", "Title,It's 1 o'clock!").board(), "'1'!");
}

#[test]
fn exactly_500_points_buy_a_vowel_and_less_do_not() {
    let seed = seed_for("s", "consonant for 500");
    let bought = run(seated(2, seed, "smbya"), "2", TOMATO);
    assert_eq!(bought.shows(&["There are 2 A's", "►Player 1◄", "Round      0"]).board(), "AMA");
    run(seated(2, seed, "smb<Esc>"), "2", TOMATO).shows(&["Round    500", "Player 1, your move"]);
    let seed = seed_for("s", "consonant for 450");
    run(seated(2, seed, "smb"), "2", TOMATO).shows(&[
        "A vowel costs 500",
        "Round    450",
        "Player 1, your move",
    ]);
}

#[test]
fn a_refused_letter_leaves_the_spin_standing() {
    let seed = seed_for("stsm", "There is one M");
    run(seated(2, seed, "stst"), "2", TOMATO)
        .shows(&["T has been called", "Player 1, call a consonant"]);
    run(seated(2, seed, "sa<Esc>"), "2", TOMATO)
        .shows(&["A is a vowel", "Player 1, call a consonant"]);
}

#[test]
fn bankrupt_takes_the_points_and_the_turn() {
    let played = run(seated(2, seed_for("sts", "BANKRUPT! Player 1 loses"), "sts"), "2", TOMATO);
    assert_eq!(played.shows(&["►Player 2◄"]).screen.matches("Round      0").count(), 2);
    assert_eq!((played.heard(sounds::BANKRUPT), played.heard(sounds::HIT)), (1, 4));
}

#[test]
fn the_screen_says_why_there_is_no_spin_with_only_vowels_left() {
    let seed = seed_for("s", "consonant");
    let played = run(seated(2, seed, "sts"), "2", "Thing,Tattoo");
    played.shows(&["Only vowels are left: no more spins", "Player 1, your move"]);
}

#[test]
fn a_wrong_answer_ends_the_turn_and_backing_out_does_not() {
    assert_eq!(keys("2", "atasty potato\n").shows(&["►Player 2◄"]).heard(sounds::MISS), 1);
    keys("2", "atasty<Esc>a\n").shows(&["Player 1, your move"]);
    let right = keys("2", "aTasty-tomatx<Backspace>o?\n");
    assert_eq!(right.shows(&["Player 1 solves it"]).board(), "TASTYTOMATO");
    assert_eq!(right.heard(sounds::SOLVED), 1);
}

#[test]
fn the_pointer_shows_the_wedge_that_is_scored_and_each_wedge_clicks() {
    let mut seen = BTreeSet::new();
    for seed in 0..120 {
        let played = run(seated(2, seed, "s"), "2", TOMATO);
        let rows: Vec<Vec<char>> = played.screen.lines().map(|row| row.chars().collect()).collect();
        let row = rows.iter().position(|row| row.contains(&'▼')).unwrap();
        let column = rows[row].iter().position(|&character| character == '▼').unwrap();
        let (before, after) = rows[row + 1].split_at(column);
        let start = before.iter().rposition(|&character| character == '│').unwrap();
        let label: String =
            before[start + 1..].iter().chain(after).take_while(|&&c| c != '│').collect();
        let label = label.trim();
        let scored = if label.parse::<u32>().is_ok() {
            format!("consonant for {label}:")
        } else {
            format!("{label}!")
        };
        played.shows(&[&scored]);
        let clicks = played.heard(sounds::CLICK);
        assert_eq!(WEDGES[clicks % 24].label(), label);
        seen.insert(clicks % 24);
    }
    assert_eq!(seen.len(), 24);
}

#[test]
fn a_plain_key_skips_the_show_and_changes_nothing_else() {
    let (watched, skipped) = (keys("2", "s"), keys("2", &format!("{MID_SPIN}t")));
    assert_eq!(watched.screen, skipped.screen);
    assert_eq!((watched.elapsed > wheel::Spin::TIME, skipped.elapsed.as_millis()), (true, 1500));
}

#[test]
fn a_spin_has_a_picture_for_every_frame_of_the_display() {
    struct FrameLog(Rc<RefCell<Vec<Duration>>>);
    impl Observer for FrameLog {
        fn frame(&mut self, _: &Frame, at: Duration) {
            self.0.borrow_mut().push(at);
        }
    }
    for (kind, rate) in
        [(AdapterKind::Vga, 60), (AdapterKind::Ega, 60), (AdapterKind::Hercules, 50)]
    {
        let times = Rc::default();
        let rig =
            Rig::new("0\n\n<At 0><Tab>s<At 1200><Alt-x>y").observer(FrameLog(Rc::clone(&times)));
        let switches = Switches { players: Some(2), ..Switches::default() };
        play(&mut rig.build(Box::new(AnsiSys::new(kind))), switches, None).unwrap();
        let second = Duration::from_millis(110)..Duration::from_millis(1110);
        assert_eq!(times.take().iter().filter(|at| second.contains(*at)).count(), rate, "{kind:?}");
    }
}

#[test]
fn players_are_added_removed_and_renamed() {
    keys("2", "<Alt-+><Alt-=>").shows(&["Player 4 joins"]);
    keys("5", "<Alt-+>").shows(&["Five players are the most"]);
    assert!(!keys("3", "<Alt-->p").screen.contains("Player 3"));
    keys("2", "<Alt-->").shows(&["unless two players remain", "Player 2"]);
    keys("3", "pp<Alt-->").shows(&["in turn cannot be removed", "►Player 3◄"]);
    keys("2", "<Alt-2>Grandma Moses\n<Alt-1>Oops<Esc>p")
        .shows(&["Player 1 passes", "►Grandma Mose◄"]);
    keys("2", "<Alt-3>").shows(&["There is no player 3"]);
    keys("2", "atasty <Alt-1>Ann\ntomato\n").shows(&["Ann solves it"]);
}

#[test]
fn giving_up_shows_the_solution_and_neither_it_nor_a_new_puzzle_uses_up_the_round() {
    let two = "Thing,Hat\nPlace,Rome";
    let is_first = |keys| run(seated(2, 1, keys), "2", two).screen.contains("Thing");
    assert!(["HAT", "ROME"].contains(&run(seated(2, 1, "<Alt-g>"), "2", two).board().as_str()));
    for keys in ["<Alt-g>\n", "<Alt-n>", "s<At 1500><Alt-n>y", "aha<Alt-n>"] {
        assert_eq!(
            run(seated(2, 1, keys), "2", two).shows(&["Round 1 of 5", "your move"]).board(),
            ""
        );
        assert_ne!(is_first(keys), is_first(""));
    }
    keys("2", "atasty tomato\n<Alt-n>").shows(&["Round 2 of 5"]);
}

#[test]
fn reset_clears_the_scores_and_keeps_the_names() {
    let seed = seed_for("s", "consonant for 500");
    let before = format!("<Alt-1>Ann\nst{SOLVE}");
    run(seated(2, seed, &before), "2", TOMATO).shows(&[
        "Bank    2000",
        "Round 2 of 5",
        "►Player 2◄",
    ]);
    let after = run(seated(2, seed, &format!("{before}<Alt-r>y")), "2", TOMATO);
    assert_eq!(after.shows(&["Round 1 of 5", "►Ann◄"]).screen.matches("Bank       0").count(), 2);
}

#[test]
fn sound_is_switched_by_word_and_by_key() {
    assert!(keys("2 s", "sz").sounds.is_empty());
    assert!(keys("2 s", "<Alt-s>s").heard(sounds::CLICK) >= 24);
    assert_eq!(keys("2", "<Alt-s>s").heard(sounds::CLICK), 0);
}

#[test]
fn commands_are_live_during_a_spin_which_then_goes_on() {
    let plain = keys("3", "s");
    let question = plain.screen.lines().nth(21).unwrap();
    for (command, sign) in [
        ("<Alt-+>", "Player 4"),
        ("<Alt-2>Bo\n", "Bo"),
        ("<F1>=", "Player 4"),
        ("?<Esc>", "Player 3"),
    ] {
        let played = keys("3", &format!("{MID_SPIN}{command}"));
        assert_eq!(
            played.shows(&[question, sign]).heard(sounds::CLICK),
            plain.heard(sounds::CLICK)
        );
    }
    assert!(keys("3", &format!("{MID_SPIN}<Alt-x>y")).quit);
    assert_eq!(keys("3", &format!("{MID_SPIN}<Alt-g>y")).board(), "TASTYTOMATO");
}

#[test]
fn the_help_takes_each_command_by_its_plain_key() {
    keys("2", "<F1>").shows(&["COMMANDS", "Give up"]);
    for command in ["+", "-", "1Ann\n", "gy", "Ny", "ry", "s", "xy"] {
        let (key, rest) = command.split_at(1);
        let (by_help, by_alt) =
            (keys("3", &format!("p?{command}")), keys("3", &format!("p<Alt-{key}>{rest}")));
        assert_eq!(by_help.quit, by_alt.quit);
        assert!(by_alt.quit || by_help.screen == by_alt.screen, "{command}");
    }
}

#[test]
fn five_rounds_end_with_the_winner_or_a_tie_and_another_game_is_offered() {
    let rounds = SOLVE.repeat(5);
    keys("3", &rounds).shows(&["Player 1, Player 2 and Player 3 tie with 0!", "Another game?"]);
    let seed = seed_for("s", "consonant for 500");
    run(seated(2, seed, &format!("psm{rounds}")), "2", TOMATO).shows(&["Player 2 wins with 500!"]);
    run(seated(3, seed, &format!("ppsm{rounds}<Alt-->")), "3", TOMATO)
        .shows(&["Player 3 wins with 500!", "Player 3 leaves."]);
    keys("2", &format!("{rounds}<Alt-+><Alt-1>Ann\n")).shows(&["Ann and Player 2 tie with 0!"]);
    keys("3", &format!("{rounds}<Alt-n><Alt-g>")).shows(&["Another game?"]);
    keys("3", &format!("{rounds}y")).shows(&["Round 1 of 5", "►Player 1◄"]);
    assert!(keys("3", &format!("{rounds}n")).quit);
}

#[test]
fn totals_hold_each_game_once_with_its_times_and_keys() {
    let home = tempfile::tempdir().unwrap();
    let play = |switches, keys: &str| {
        run(seated(people_in(switches), 1, keys).home(home.path()), switches, TOMATO)
    };
    play("2", "<Alt-+><Alt-x>");
    play("2 n", &SOLVE.repeat(5));
    assert_eq!(totals(home.path()), "");
    play("2", "<At 61000>p<At 64500>xp");
    assert_eq!(
        totals(home.path()),
        "WF totals, format 1\n\n\
         2026-12-25 10:34:04  quit in round 1 of 5\n  \
         Name            Score      Time   Keys\n  \
         Player 1            0   0:01:01      1\n  \
         Player 2            0   0:00:03      2\n"
    );
    play("1", &format!("{}yp<Alt-r>y<Alt-x>", SOLVE.repeat(5)));
    let text = totals(home.path());
    assert_eq!((text.matches("finished").count(), text.matches("quit in").count()), (1, 2));
}

#[test]
fn adding_to_the_totals_keeps_their_bytes() {
    let old = "\u{feff}WF totals, format 1\r\nZoë";
    let wide: Vec<u8> = old.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (before, is_added_to) in [([old.as_bytes(), b" \xff\0"].concat(), true), (wide, false)] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("wf/WFTOTAL.TXT");
        fs::create_dir(home.path().join("wf")).unwrap();
        fs::write(&path, &before).unwrap();
        run(seated(1, 1, "<Alt-1>Åsa\np").home(home.path()), "1", TOMATO);
        let after = fs::read(path).unwrap();
        let added = after.strip_prefix(&before[..]).unwrap();
        assert_eq!(str::from_utf8(added).unwrap().contains("\n  Åsa "), is_added_to);
        assert_eq!(added.is_empty(), !is_added_to);
    }
}

#[test]
fn a_name_like_a_formula_is_text_in_the_totals() {
    let home = tempfile::tempdir().unwrap();
    let keys = "<Alt-1>=1+1\n<Alt-2>+A1\n<Alt-3>-2\n<Alt-4>@SUM(A1)\n<Alt-5>Jo-Ann\np";
    run(seated(5, 1, keys).home(home.path()), "5", TOMATO);
    let totals = totals(home.path());
    let names: Vec<_> =
        totals.lines().skip(4).flat_map(|row| row.split_whitespace().next()).collect();
    assert_eq!(names, ["'=1+1", "'+A1", "'-2", "'@SUM(A1)", "Jo-Ann"]);
}

#[test]
fn when_nothing_can_be_written_the_players_are_told_and_play_on() {
    let keys = format!("{}y", SOLVE.repeat(5));
    let played = run(seated(2, 1, &keys).files(Rc::new(Faulty::new(0..usize::MAX))), "2", TOMATO);
    played.shows(&["Cannot keep best scores", "Player 1, your move"]);
    assert_eq!(played.farewells.len(), 3);
    assert!(played.farewells[1].contains("not in the totals"), "{:?}", played.farewells);
    assert!(played.farewells[1].contains("free some space"), "{:?}", played.farewells);
    // Classic manners keep no best scores, so the notice about the totals is the last.
    let classic = rig(1, &format!("<Classic on>{keys}")).files(Rc::new(Faulty::new(0..usize::MAX)));
    run(classic, "2", TOMATO).shows(&["Cannot write WFTOTAL.TXT", "Player 1, your move"]);
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let files =
        [("WFSEEN.DAT", "glasstty wf-seen 1 0\n[1"), ("WFTOTAL.TXT", "WF totals, format 2\n")];
    fs::create_dir(home.path().join("wf")).unwrap();
    files
        .iter()
        .for_each(|(name, text)| fs::write(home.path().join("wf").join(name), text).unwrap());
    let played = run(seated(2, 1, "<Alt-n>p").home(home.path()), "2", TOMATO);
    // The third says that the game is kept.
    assert_eq!(played.farewells.len(), 3);
    for ((name, text), farewell) in files.iter().zip(played.farewells) {
        assert!(farewell.contains(name), "{farewell}");
        assert_eq!(&fs::read_to_string(home.path().join("wf").join(name)).unwrap(), text);
    }
}

#[test]
fn no_puzzle_comes_twice_until_all_have_been_seen_across_runs() {
    let home = tempfile::tempdir().unwrap();
    let deal = |list| run(seated(1, 1, "<Alt-g>").home(home.path()), "1", list).board();
    let mut dealt = Vec::new();
    for _ in 0..20 {
        dealt.push(deal("Ant\nBee\nCow\nDog\nEel"));
        assert_eq!(deal("Another list"), "ANOTHERLIST");
    }
    assert!(
        dealt.chunks(5).all(|five| five.iter().collect::<BTreeSet<_>>().len() == 5),
        "{dealt:?}"
    );
    assert!(dealt.windows(2).all(|pair| pair[0] != pair[1]), "{dealt:?}");
}

#[test]
fn any_keys_are_safe_in_either_view_and_keep_to_24_rows() {
    let mut random = crate::Random::new(7);
    let choices = "s s s t m y z a b o p \n <Esc> <Backspace> ? é Ж <Alt-+> <Alt--> <Alt-1> <Alt-5> <Alt-g> <Alt-n> <Alt-s> atastytomato\n\n";
    let choices: Vec<_> = choices.split(' ').collect();
    for seed in 0..12 {
        // Keys that are already due cut every animation short at its first frame.
        let keys: String =
            (0..150).map(|_| format!("<At 0>{}", random.pick(&choices).unwrap())).collect();
        let screen = run(seated(3, seed, &keys), "3", TOMATO).screen;
        assert_eq!(screen.lines().nth(24), Some(""));
        if seed < 2 {
            assert!(!run(Rig::new(&(seating(3) + &keys)), "3", TOMATO).quit);
        }
    }
}
