//! Opening hours, admission and magic mode. 25 December 2026 is a Friday.

use super::{FIRST_SAVE, assert_says, common::Sandbox, play};

const OFFICE_HOURS: &str = "--hours classic --now 2026-12-25T10:33:00 --seed 1";
const CLOSED: &str = "Colossal Cave is closed just now";
const EVICTED: &str = "a tall wizard in grey";
const FIRST_ROOM: &str = "The road gives up here";
const SETTINGS: &str = "home/adventure/wizard.settings";

/// Answers for a wizard who changes nothing.
const NO_CHANGES: &str = "no, no, no, , , , , no, ";

/// The lines that pass the test after `before`: it is tried once, to see the challenge.
fn as_wizard(
    sandbox: &Sandbox,
    arguments: &str,
    before: &str,
    word: &str,
    number: [u8; 4],
) -> String {
    let opening = format!("{before}yes, {word}, no");
    let output = play(sandbox, arguments, &opening);
    let challenge = output.rsplit_once("> no\n").unwrap().1.as_bytes();
    let time = arguments.split_once('T').unwrap().1.as_bytes();
    let time = [time[0] - b'0', time[1] - b'0', time[3] - b'0', 0];
    let pairs = [3, 0, 1, 2].into_iter().zip(0..4);
    let sums =
        pairs.map(|(last, at)| challenge[at].abs_diff(challenge[last]) * number[at] + time[at]);
    format!("{opening}, {}", sums.map(|sum| char::from(b'a' + sum % 26)).collect::<String>())
}

fn maintain(sandbox: &Sandbox, answers: &str) -> String {
    let arguments = "--now 2026-12-25T20:00:00 --seed 1";
    let entry = as_wizard(sandbox, arguments, "no, magic mode, ", "dwarf", [1; 4]);
    play(sandbox, arguments, &format!("{entry}, {answers}"))
}

#[test]
fn at_home_the_cave_is_always_open_and_nobody_waits() {
    let (sandbox, now) = (Sandbox::new(), "--now 2026-12-25T10:33:00");
    let output = play(&sandbox, now, "no, hours, save, yes");
    assert_says(&output, &["MON-FRI: OPEN ALL DAY SAT-SUN: OPEN ALL DAY HOLIDAYS: OPEN ALL DAY"]);
    assert!(play(&sandbox, &format!("{now} {FIRST_SAVE}"), "").starts_with(FIRST_ROOM));
}

#[test]
fn in_office_hours_the_cave_is_closed() {
    let sandbox = Sandbox::new();
    let output = play(&sandbox, OFFICE_HOURS, "no, no, no");
    let hours = "MON-FRI: 0:00 TO 8:00 12:00 TO 13:00 17:00 TO 24:00 SAT-SUN: OPEN ALL DAY";
    assert_says(&output, &[CLOSED, hours, "ARE YOU A WIZARD?", "short look round"]);
    assert!(output.ends_with("As you wish.\n") && !output.contains("charlatan"));
    for open in ["25T07:59", "25T12:00", "25T17:00", "26T10:33"] {
        let output = play(&sandbox, &format!("--hours classic --now 2026-12-{open}"), "no");
        assert!(output.starts_with("Welcome"), "{open}");
    }
}

#[test]
fn each_step_of_the_test_catches_a_charlatan() {
    let sandbox = Sandbox::new();
    for answers in ["yes, xyzzy", "yes, dwarf, yes", "yes, dwarf, no, abcd"] {
        assert_says(&play(&sandbox, OFFICE_HOURS, answers), &["charlatan", "short look round"]);
    }
    let entry = as_wizard(&sandbox, OFFICE_HOURS, "", "DWARves", [1; 4]);
    let output = play(&sandbox, OFFICE_HOURS, &format!("{entry}, no, {}", ["look"; 60].join(", ")));
    assert!(output.contains("A true wizard") && !output.contains(EVICTED));
}

#[test]
fn a_demonstration_runs_out_on_turn_45() {
    let commands = format!("no, yes, no, {}, in", ["nothing"; 44].join(", "));
    let output = play(&Sandbox::new(), OFFICE_HOURS, &commands);
    assert_says(&output, &["> in", "a tall wizard", "36 of the 350 points, after 45 turns"]);
    assert!(!output.contains("well house"));
}

#[test]
fn the_player_is_evicted_on_the_hour() {
    let keys = "no\n<Wait 59000>in\n<Wait 1000>take lamp\n";
    let arguments = ["adventure", "--hours", "classic", "--now", "2026-12-25T12:59:00"];
    let screen = Sandbox::new().screen(&arguments, keys);
    assert_says(&screen, &["> take lamp There is", EVICTED, "after 2 turns"]);
}

#[test]
fn a_restart_must_wait_unless_you_are_a_wizard_and_even_then_a_little() {
    let sandbox = Sandbox::new();
    let output = play(&sandbox, "--hours classic --now 2026-12-25T18:00:00", "no, save, yes");
    assert_says(&output, &["wait 90 minutes", "saved in"]);
    let saved = sandbox.read(FIRST_SAVE);
    let at = |time: &str| format!("--now 2026-12-{time} --seed 1 --hours classic {FIRST_SAVE}");
    let output = play(&sandbox, &at("25T18:29:59"), "yes");
    assert_says(&output, &["only 29 minutes ago", "Not even a wizard"]);
    assert!(!output.contains("ARE YOU"));
    assert_says(&play(&sandbox, &at("25T19:29"), "no"), &["89 minutes", "WIZARD?", "will keep"]);
    let output = play(&sandbox, &at("28T09:00"), "no, yes");
    assert!(output.contains(CLOSED) && output.ends_with("Come back for it later.\n"));
    assert_eq!(sandbox.read(FIRST_SAVE), saved);

    let entry = as_wizard(&sandbox, &at("25T18:30"), "", "dwarf", [1; 4]);
    assert_says(
        &play(&sandbox, &at("25T18:30"), &entry),
        &["30 minutes", "true wizard", FIRST_ROOM],
    );
    for long_enough in ["25T19:30", "25T17:30"] {
        assert!(play(&sandbox, &at(long_enough), "").starts_with(FIRST_ROOM));
    }
}

#[test]
fn a_holiday_overrides_the_day_of_the_week() {
    let sandbox = Sandbox::new();
    maintain(&sandbox, "no, no, yes, 3, 2, The Feast of the Seven Dwarves, , , , , no, ");
    let on = |day: u8| {
        play(&sandbox, &format!("--hours classic --now 2026-12-{day}T10:00"), "no, hours")
    };
    assert_says(&on(25), &[CLOSED, "starts in 3 days: The Feast of the Sev Until"]);
    for day in [28, 29] {
        assert_says(&on(day), &[FIRST_ROOM, "Today is a holiday: The Feast"]);
    }
    assert!(on(30).contains(CLOSED) && !on(30).contains("Feast"));
}

#[test]
fn everything_set_in_magic_mode_holds_on_the_next_run() {
    let sandbox = Sandbox::new();
    let hours = "yes, 9, noon, 12, 14, 16, 0, 0, 0, 24, -1, 22, 25";
    let message = format!("yes, {}, Mind the bear.,   Really., ", "x".repeat(81));
    let answers = format!("yes, {hours}, no, 3, plover, 12345, 203, 10, {message}, ");
    let new_hours = "MON-FRI: 0:00 TO 9:00 12:00 TO 14:00 16:00 TO 24:00 SAT-SUN: CLOSED ALL DAY HOLIDAYS: OPEN ALL DAY";
    assert_says(
        &maintain(&sandbox, &answers),
        &[
            "MON-FRI: OPEN ALL DAY",
            "PRIME TIME ON WEEKDAYS FROM: 9 TILL: noon That needs to be a whole number. TILL: 12",
            "PRIME TIME ON WEEKENDS FROM: 0 TILL: 24 FROM: -1 PRIME TIME ON HOLIDAYS",
            new_hours,
            "LENGTH OF SHORT GAME (ZERO TO LEAVE AT 45): 3",
            "up to four digits",
            "LATENCY FOR RESTART (ZERO TO LEAVE AT 0): 10 The shortest wait",
            "won't fit",
            "core image",
        ],
    );

    let saturday = "--now 2026-12-26T14:00:00 --seed 2";
    let output = play(&sandbox, saturday, "yes, dwarf, yes, no, in, out, in");
    assert_says(&output, &[CLOSED, new_hours, "charlatan", EVICTED, "after 3 turns"]);
    assert!(output.contains("\nMind the bear.\n  Really.\n\nWelcome"), "{output}");
    let entry = as_wizard(&sandbox, saturday, "", "plov", [0, 2, 0, 3]);
    assert_says(&play(&sandbox, saturday, &format!("{entry}, no, save")), &["wait 45 minutes"]);
    assert!(!play(&sandbox, &format!("{saturday} --hours home"), "no").contains(CLOSED));

    // One test serves for the gate and for magic mode.
    let twenty_lines = ["line"; 20].join(", ");
    let answers =
        format!("{entry}, no, magic mode, no, no, no, -1, , 0, -1, yes, {twenty_lines}, ");
    assert_says(
        &play(&sandbox, saturday, &answers),
        &["AT 3):", "AT 45):", "fills the notice board"],
    );
    assert!(!play(&sandbox, saturday, "no").contains("short look"));
    assert_says(&play(&sandbox, "--now 2026-12-28T20:00", "no, save"), &["whenever you like"]);
}

#[test]
fn magic_mode_stores_nothing_until_the_end_and_nothing_of_a_preset() {
    let sandbox = Sandbox::new();
    maintain(&sandbox, "no, yes, 0, 24, , , , no, 5");
    assert!(!sandbox.path(SETTINGS).exists());
    let entry = as_wizard(&sandbox, OFFICE_HOURS, "", "dwarf", [1; 4]);
    let output = play(&sandbox, OFFICE_HOURS, &format!("{entry}, no, magic mode, {NO_CHANGES}"));
    assert!(output.contains("LEAVE AT 90") && sandbox.path(SETTINGS).exists());
    assert_says(&play(&sandbox, "--now 2026-12-25T10:33", "no, save"), &["whenever you like"]);
}

#[test]
fn magic_mode_is_only_a_first_command_and_takes_no_turn() {
    let commands = "no, magic mode, no, MAGIC MODE, yes, troll, nothing, magic mode, quit, yes";
    let output = play(&Sandbox::new(), "", commands);
    assert_eq!(output.matches("ARE YOU A WIZARD?").count(), 2);
    assert_says(&output, &["charlatan", "after 3 turns"]);
}
