//! A name means one file.

use crate::{assembler::*, drive_with, run_in};

#[test]
fn an_argument_for_a_file_that_cpm_cannot_see_is_refused() {
    let files = ["chapter1.txt", "chapter10.txt", "my notes.txt", "sub/f.txt", "plain", "T.COM"];
    let sandbox = drive_with(&files.map(|name| (name, &[0xc9][..])));
    sandbox.write("outside.txt", "");
    let run = |argument| sandbox.run(&["cpm", "a/T.COM", argument, "--headless"]);
    for (argument, why) in [
        ("chapter10.txt", "it would use chapter1.txt"),
        ("chapter11.txt", "it would use chapter1.txt"),
        ("x.txt=a:CHAPTER10.TXT[v]", "it would use chapter1.txt"),
        ("chapter10", "rename the file"),
        ("my notes.txt", "rename the file"),
        ("a/chapter1.txt", "and no folder"),
        ("sub/f.txt", "and no folder"),
        ("outside.txt", "--drive B=."),
    ] {
        let message = run(argument).failure(2);
        assert!(message.contains("CP/M cannot see") && message.contains(why), "{message}");
    }
    for argument in [
        "CHAPTER1.TXT",
        "chapter1.txt/l",
        "chapter1.txt=new",
        "new.txt",
        "plain.",
        "*.*",
        "/",
        "sub",
        "longsearchword",
    ] {
        run(argument).success();
    }
}

#[test]
fn saving_one_of_two_names_that_differ_in_case_leaves_the_other() {
    let sandbox = drive_with(&[("A.TXT", b"capitals"), ("a.txt", b"small")]);
    if sandbox.text("a/A.TXT") == "small" {
        // This file system ignores case, so there is only one file.
        return;
    }
    let program = Z80::new().fcb("A       TXT").bdos(19, FCB).bdos(22, FCB).bdos(21, FCB);
    run_in(&sandbox, &program.bdos(16, FCB), &[], "");
    assert_eq!((sandbox.read("a/A.TXT").len(), sandbox.text("a/a.txt")), (128, "small".into()));
    let message = sandbox.run(&["cpm", "a/T.COM", "a.txt", "--headless"]).failure(2);
    assert!(message.contains("differs only in case"), "{message}");
}
