//! Plain lines in and out.

use super::{FIRST_SAVE, assert_says, common, common::Sandbox, play};
use std::fs;

#[test]
fn a_piped_run_reads_as_a_transcript_and_saves_nothing() {
    let sandbox = Sandbox::new();
    let output = play(&sandbox, "", "no, help, in, take lamp");
    assert!(output.ends_with("\n\n> take lamp\nOK.\n\n> \n"), "{output}");
    assert!(output.lines().all(|line| line.len() <= 80 && !line.contains(char::is_control)));
    assert!(!sandbox.path("home").exists());
}

#[test]
fn a_recorded_game_wins_under_both_manners_and_in_a_newcomers_english_in_as_many_turns() {
    let read = |name| fs::read_to_string(common::data(name)).unwrap();
    let recorded = read("adventure/win-with-seed-1.txt");
    let wait = recorded.split_once("take emerald\n").unwrap().1.split_once("drop axe").unwrap().0;
    let english = read("adventure/win-350-in-english.txt");
    let english = english[english.find("No.").unwrap()..].replace("!wait\n", wait);
    for (manners, commands) in
        [("--classic", &recorded), ("--no-classic", &recorded), ("--no-classic", &english)]
    {
        let arguments = ["adventure", "--seed", "1", manners];
        let output = Sandbox::new().run_with_input(&arguments, commands.as_bytes()).success();
        assert_says(
            &output,
            &["MAIN OFFICE", "350 of the 350 points, after 782 turns.", "Grandmaster"],
        );
        assert!(!output.contains("Ignoring") && !output.contains("know the word"), "{output}");
    }
}

#[test]
fn a_huge_line_and_bytes_that_are_no_text_are_just_more_words() {
    let megabyte = 1 << 20;
    let input = [
        b"no\n".to_vec(),
        vec![b'x'; megabyte],
        b"\n\xff\xfe\xc3 \x80\nsay \x1b[2J\xc2\x9b\n".to_vec(),
        vec![b' '; megabyte],
        b"in\nscore".to_vec(),
    ];
    for (manners, echo) in [("--classic", "\"[2J,\" you"), ("--no-classic", "\"[2j,\" you")] {
        let ran = Sandbox::new().run_with_input(&["adventure", manners], &input.concat());
        let output = ran.success();
        assert_says(&output, &[echo, "This is a well house", "32 of the 350"]);
        assert!(output.len() < 4000 && !output.replace('\n', "").contains(char::is_control));
    }
}

#[test]
fn a_piped_run_resumes_only_a_save_that_is_named() {
    let sandbox = Sandbox::new();
    assert_says(&play(&sandbox, "", "no, in, take keys, save, yes"), &["saved in", "game-1.save"]);
    assert_says(&play(&sandbox, "", "no, inventory"), &["Welcome", "hands are empty"]);
    fs::rename(sandbox.path(FIRST_SAVE), sandbox.path("mine")).unwrap();
    play(&sandbox, "mine", "take food, pause, y");
    for _ in 0..2 {
        let output = play(&sandbox, "mine", "inventory, quit, yes");
        assert_says(&output, &["well house", "keys Packet of food", "after 5 turns"]);
    }
}

#[test]
fn what_cannot_be_opened_is_refused_by_name_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("letter.txt", "Dear Don,\n");
    sandbox.write("future", "glasstty adventure-save 99 00000000\n{}\n");
    for (arguments, reason) in [
        (&["missing"][..], "cannot read missing"),
        (&["letter.txt"], "letter.txt is not a glasstty adventure-save"),
        (&["future"], "future was written by a newer"),
        (&["--data", "letter.txt"], "letter.txt, line 1: this layout is not read"),
    ] {
        assert_says(&sandbox.run(&[&["adventure"], arguments].concat()).failure(1), &[reason]);
    }
    sandbox.write("home/adventure/wizard.settings", "glasstty adventure-settings 1 0\n");
    assert_says(&sandbox.run(&["adventure"]).failure(1), &["wizard.settings is damaged"]);
    assert_eq!(sandbox.text("letter.txt"), "Dear Don,\n");
}

#[test]
fn files_of_the_first_format_still_open() {
    let sandbox = Sandbox::new();
    let sample =
        |name: &str| fs::read(common::data(&format!("stored/adventure-1.{name}"))).unwrap();
    sandbox.write("old.save", sample("save"));
    let output = play(&sandbox, "old.save", "no, inventory, n, look");
    assert_says(
        &output,
        &["> score", "would leave you with 59 of", "Brass lamp Silver bars", "Y2"],
    );
    sandbox.write("home/adventure/wizard.settings", sample("settings"));
    let output = play(&sandbox, "--now 2026-12-25T20:00", "no, hours");
    assert_says(&output, &["Mind the bear.", "0:00 TO 9:00 17:00 TO 24:00", "in 7 days: New Year"]);
}

#[test]
#[ignore = "needs GLASSTTY_REFERENCE_DATA"]
fn plays_with_the_original_words_and_refuses_the_longer_game() {
    let sandbox = Sandbox::new();
    let copy = |name: &str| fs::read(common::reference_data("adventure/db").join(name)).unwrap();
    sandbox.write("advent.dat", copy("pdp10-tabs-upper.dat"));
    let first_room = sandbox.text("advent.dat").lines().nth(1).unwrap().replace("1\t", "\n");
    let commands = fs::read_to_string(common::data("adventure/win-with-seed-1.txt")).unwrap();
    let output = play(&sandbox, "--seed 1 --data advent.dat", &commands);
    assert!(output.contains(&first_room) && output.contains("350 of the 350"), "{output}");
    sandbox.write("430.text", copy("not-350-adventure-2.5.text"));
    let refusal = sandbox.run(&["adventure", "--data", "430.text"]).failure(1);
    assert_says(&refusal, &["430.text", "another version", "section 13"]);
}

#[test]
fn script_keeps_what_was_said_and_typed_in_a_new_file_each_time() {
    let sandbox = Sandbox::new();
    let keys = "no\nscript\nin\ntake lamp\nunscript\nout\nscript\nquit\nyes\n";
    sandbox.screen(&["adventure", "--seed", "1"], keys);
    let [first, second] =
        [1, 2].map(|it| sandbox.text(&format!("home/adventure/transcript-{it}.txt")));
    assert!(first.contains("\n\n> in\nThis is a well house"), "{first}");
    assert!(first.ends_with("> take lamp\nOK.\n\n> unscript\n"), "{first}");
    assert!(second.contains("after 4 turns") && !second.contains("> out"), "{second}");
}
