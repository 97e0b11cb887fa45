//! `--puzzles`, `--list` and `--pack`.

use crate::common::{Sandbox, data};

#[test]
fn a_list_is_printed_packed_and_played() {
    let sandbox = Sandbox::new();
    sandbox.write("quiz.csv", "Category;Puzzle\r\nOur pets;Rex the dog\r\n");
    sandbox.run(&["wf", "--puzzles", "quiz.csv", "--pack", "WF.DAT"]).success();
    assert!(!sandbox.text("WF.DAT").to_lowercase().contains("the dog"));
    for file in ["quiz.csv", "WF.DAT"] {
        assert_eq!(
            sandbox.run(&["wf", "--puzzles", file, "--list"]).success(),
            "OUR PETS\tREX THE DOG\n"
        );
        let screen = sandbox
            .screen(&["wf", "1", "--puzzles", file, "--graphics", "text"], "0\narex the dog\n");
        assert!(screen.contains("Our pets") && screen.contains("solves it"), "{screen}");
    }
}

#[test]
fn packing_never_replaces_the_list() {
    let sandbox = Sandbox::new();
    sandbox.write("quiz.txt", "Hat\n");
    sandbox.run(&["wf", "--puzzles", "quiz.txt", "--pack", "./quiz.txt"]).failure(2);
    for _ in 0..2 {
        sandbox.run(&["wf", "--puzzles", "quiz.txt", "--pack", "WF.DAT"]).success();
    }
    sandbox.run(&["wf", "--puzzles", "WF.DAT", "--pack", "quiz.txt"]).failure(2);
    assert_eq!(sandbox.text("quiz.txt"), "Hat\n");
}

#[test]
fn a_bad_line_fails_a_check_and_stops_packing_but_not_the_party() {
    let sandbox = Sandbox::new();
    sandbox.write("quiz.txt", "Hat\n\n1984\n");
    let checked = sandbox.run(&["wf", "--puzzles", "quiz.txt", "--list"]);
    assert_eq!(checked.0.stdout, b"MISCELLANEOUS\tHAT\n");
    assert!(checked.failure(1).contains("quiz.txt, line 3: the puzzle has no letters"));
    sandbox.run(&["wf", "--puzzles", "quiz.txt", "--pack", "WF.DAT"]).failure(1);
    assert!(!sandbox.path("WF.DAT").exists());
    let play = [
        "wf",
        "1",
        "--puzzles",
        "quiz.txt",
        "--headless",
        "--graphics",
        "text",
        "--dump-text",
        "-",
    ];
    let played = sandbox.run(&play);
    assert!(String::from_utf8_lossy(&played.0.stderr).contains("quiz.txt, line 3"));
    assert!(played.success().contains("Some puzzles are left out"));
}

#[test]
fn a_hundred_thousand_puzzles_are_all_read() {
    let sandbox = Sandbox::new();
    let list: String = (0..100_000).map(|number| format!("THING\tROOM {number}\n")).collect();
    sandbox.write("big.csv", list.replace('\t', ","));
    assert!(sandbox.run(&["wf", "--puzzles", "big.csv", "--list"]).success() == list);
}

#[test]
fn lists_as_people_keep_them_are_read_or_remarked_on() {
    let list = |name: &str| {
        let path = data("wf").join(name);
        Sandbox::new().run(&["wf", "--puzzles", path.to_str().unwrap(), "--list"])
    };
    let backwards = "KITCHEN\tGREEN KETTLE\nKITCHEN\tRED LADLE\nGARDEN\tOLD SPADE\n\
                     GARDEN\tTALL LADDER\nGARDEN\tBLUE BUCKET\n";
    for (name, listing, remark) in [
        ("hyphen.csv", "THING\tMARMALADE-FLAVOURED TEA\n", ""),
        ("puzzle-first.csv", backwards, "the second column has fewer different values"),
        ("header.csv", "THING\tGREEN KETTLE\n", "line 1: taken for a header"),
        ("german-header.csv", "ORT\tHAMBURG\nORT\tBREMEN\n", ""),
    ] {
        let output = list(name).0;
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().starts_with(listing), "{name}");
        assert!(said.contains(remark) && said.is_empty() == remark.is_empty(), "{name}: {said}");
    }
    assert!(list("cp850.csv").failure(1).contains("cp850.csv, line 1: this is not UTF-8"));
    assert!(list("mixed.csv").failure(1).contains("mixed.csv, line 2: this is not UTF-8"));
    assert!(list("list.json").failure(1).contains("is JSON, which is not read"));
}
