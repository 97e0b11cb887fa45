//! Paths, device names, wildcards and the system's messages.

use crate::{common, wine::Wine};
use std::fs;

#[test]
fn dday_prints_ordinary_paths_and_leaves_only_its_backup() {
    let wine = Wine::start();
    let save = fs::read(common::data("doom/choco-109-start.dsg")).unwrap();
    wine.sandbox.write("Zoë/DOOMSAV0.DSG", save);
    let ran = wine.run("dday patch Zoë/DOOMSAV0.DSG --health 177");
    let said = String::from_utf8_lossy(&ran.0.stderr).into_owned() + &ran.success();
    assert!(said.contains(r"Zoë\DDAY.BAK") && !said.contains(r"\\?\"), "{said}");
    assert_eq!(wine.list("Zoë"), ["DDAY.BAK", "DOOMSAV0.DSG"]);
}

#[test]
fn names_mean_what_they_mean_on_windows() {
    let wine = Wine::start();
    wine.run("master --headless --dump-text NUL --screenshot nul").success();
    for name in ["con.keys", "what?.keys"] {
        let command = format!("master --headless --record-keys {name} --dump-text -");
        let ran = wine.run(&command);
        assert!(ran.0.stdout.is_empty(), "{name} was refused only after the run");
        assert!(ran.failure(1).contains("use another name"));
    }

    let message = wine.run("type missing.ans --headless").failure(1);
    assert!(message.contains("; check the name") && !message.contains(".;"), "{message}");
    assert!(wine.run("type home --headless").failure(1).contains("name a file, not a folder"));

    wine.sandbox.write("ART.ANS", "a picture");
    for command in ["type", "view"] {
        let screen = wine.run(&format!("{command} *.ans --headless --dump-text -")).success();
        assert!(screen.contains("a picture"), "{screen}");
    }
}
