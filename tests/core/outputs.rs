//! An output never takes the place of a file that the run uses, however the run came by it.

use crate::common::Sandbox;
use std::fs;

#[test]
fn a_picture_in_a_viewed_folder_is_not_written_over() {
    for output in ["--dump-text", "--record-keys"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.txt", "first");
        sandbox.write("z.txt", "last");
        let message = sandbox.run(&["view", ".", "--headless", output, "z.txt"]).failure(2);
        assert!(message.contains("give the output another name"), "{message}");
        assert_eq!(sandbox.text("z.txt"), "last");
    }
}

#[test]
fn a_description_that_is_found_by_name_is_not_written_over() {
    const OWN: &str = "home/terminals/mine.toml";
    let sandbox = Sandbox::new();
    let description = sandbox.run(&["terminal", "show", "h19"]).success();
    sandbox.write(OWN, &description);
    let message = sandbox.run(&["rogue", "--headless", "--emulate", "mine", "--capture", OWN]);
    assert!(message.failure(2).contains("give the output another name"));
    assert_eq!(sandbox.text(OWN), description);
}

#[test]
fn a_game_that_the_run_saves_is_kept_and_so_is_the_output() {
    const SAVE: &str = "home/rogue/ROGUE.SAV";
    let sandbox = Sandbox::new();
    sandbox.write("home/rogue/other", "");
    sandbox.write("keys", " l");
    let ran = sandbox.run(&["rogue", "--headless", "--keys", "keys", "--dump-text", SAVE]);
    let message = ran.failure(2);
    assert!(sandbox.text(SAVE).starts_with("glasstty rogue-save"));
    let kept = message.split_once("the output is in ").unwrap().1.split(';').next().unwrap();
    assert!(sandbox.text(kept).contains("Level: 1"), "{message}");
}

#[cfg(unix)]
#[test]
fn standard_input_is_not_written_over() {
    let sandbox = Sandbox::new();
    sandbox.write("commands", "no\n");
    let mut command = sandbox.command(&["adventure", "--capture", "commands"]);
    command.stdin(fs::File::open(sandbox.path("commands")).unwrap());
    crate::common::Ran(command.output().unwrap()).failure(2);
    assert_eq!(sandbox.text("commands"), "no\n");
}

#[test]
fn a_file_that_the_run_does_not_use_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("keys", "1");
    sandbox.write("out", "old");
    sandbox.run(&["master", "--headless", "--keys", "keys", "--record-keys", "out"]).success();
    assert!(fs::read_to_string(sandbox.path("out")).unwrap().starts_with("<Seed "));
}
