//! The command processor: its commands, its line, and submit files.

use crate::{assembler::*, common::Sandbox, drive_with, names, sample, with_input};

/// Prints its command tail in brackets.
fn echo() -> Vec<u8> {
    // LD A,(80h); ADD A,81h; LD L,A; LD H,0; LD (HL),'$'
    let end_tail = [0x3a, 0x80, 0, 0xc6, 0x81, 0x6f, 0x26, 0, 0x36, b'$'];
    Z80::new().send(b"[").code(&end_tail).bdos(9, 0x81).send(b"]\r\n").image()
}

#[test]
fn files_are_listed_shown_renamed_saved_and_erased() {
    let sandbox =
        drive_with(&[("note.txt", b"one\n\ttwo\n"), ("OLD.BAK", b"x"), ("ECHO.COM", &echo())]);
    let typed = "dir\ntype note.txt\nren new.txt=note.txt\necho b\nsave 1 copy.com\ncopy c\nera *.bak\ndir *.b*\n";
    assert_eq!(
        with_input(&sandbox, &["a"], typed).success(),
        "A>dir\nA: ECHO     COM : NOTE     TXT : OLD      BAK\n\
         A>type note.txt\none\n        two\nA>ren new.txt=note.txt\nA>echo b\n[ B]\n\
         A>save 1 copy.com\nA>copy c\n[ C]\nA>era *.bak\nA>dir *.b*\nNo file\nA>\n"
    );
    assert_eq!(names(&sandbox, "a"), ["COPY.COM", "ECHO.COM", "NEW.TXT"]);
    sandbox.run(&["cpm", "--undo", "a"]).success();
    assert_eq!(sandbox.read("a/OLD.BAK"), b"x");
    assert_eq!(sandbox.read("a/note.txt"), b"one\n\ttwo\n");
}

#[test]
fn erasing_everything_is_asked_about_and_told() {
    let sandbox = drive_with(&[("F", b"x")]);
    with_input(&sandbox, &["a"], "ERA *.*\nn\n").success();
    assert_eq!(names(&sandbox, "a"), ["F"]);
    assert!(with_input(&sandbox, &["a"], "ERA *.*\ny\n").failure(0).contains("--undo"));
    assert!(names(&sandbox, "a").is_empty());
}

#[test]
fn a_mistaken_command_says_why_and_changes_nothing() {
    let files: [(&str, &[u8]); 4] =
        [("CHAPTER1.TXT", b"1"), ("B", b"2"), ("ECHO.COM", &echo()), ("HALT.COM", &[0, 0x76])];
    let sandbox = drive_with(&files);
    let long = format!("ERA {}B*", " ".repeat(122));
    for (line, why) in [
        ("ERA CHAPTER10.TXT", "would use CHAPTER1.TXT"),
        ("ERA CHAPTER10.*", "eight characters"),
        ("ECHO CHAPTER10.TXT", "would use CHAPTER1.TXT"),
        ("ERA", "ERA *.BAK"),
        ("ERA B ECHO.COM", "one name"),
        ("REN B=CHAPTER1.TXT", "has that name"),
        ("REN B C", "new name first"),
        ("SAVE 999 B", "up to 247"),
        ("USER 16", "0 to 15"),
        ("B:", "--drive B="),
        ("NOPE", "NOPE?"),
        ("CHAPTER1.TXT", "not a program"),
        ("HALT", "halted"),
        (&long, "127 characters"),
    ] {
        let ran = with_input(&sandbox, &["a"], &format!("{line}\nECHO ON\n"));
        let shown = String::from_utf8_lossy(&ran.0.stdout).into_owned();
        assert!(shown.contains(why) && shown.contains("[ ON]"), "{line}: {shown}");
        ran.failure(1);
        files
            .iter()
            .for_each(|(name, bytes)| assert_eq!(sandbox.read(&format!("a/{name}")), *bytes));
    }
}

#[test]
fn programs_on_drive_a_run_from_other_drives_and_user_areas() {
    let maker = Z80::new().fcb("MADE").bdos(22, FCB).bdos(16, FCB).bdos(14, 0).bdos(32, 0);
    let sandbox = drive_with(&[("MAKE.COM", &maker.image())]);
    sandbox.write("b/F", "");
    let shown =
        with_input(&sandbox, &["a", "--drive", "B=b"], "b:\nuser 3\nmake\ndir\nexit\ndir\n");
    assert_eq!(shown.success(), "A>b:\nB>user 3\nB3>make\nB3>dir\nB: MADE\nB3>exit\n");
    assert_eq!(names(&sandbox, "b/3"), ["MADE"]);
}

#[test]
fn the_line_can_be_edited_and_recalled_and_may_be_wider_than_the_screen() {
    let sandbox = drive_with(&[("ECHO.COM", &echo())]);
    let long = "0123456789".repeat(9);
    let keys =
        format!("cho ac<Left>b<Home>e\n<Up><Backspace>x\nnothing<Ctrl-c>echo {long}<Home><End>\n");
    let screen = sandbox.screen(&["cpm", "a"], &keys);
    let expected = format!("A>echo abc\n[ ABC]\n\nA>echo abx\n[ ABX]\n\nA>{}\n[ 0123", &long[13..]);
    assert!(screen.contains(&expected), "{screen}");
}

#[test]
fn long_text_comes_a_screen_at_a_time() {
    let text = String::from_iter((1..=60).map(|line| format!("line {line}\r\n")));
    let sandbox = drive_with(&[("F", text.as_bytes())]);
    let first = sandbox.screen(&["cpm", "a"], "type f\n");
    assert!(first.starts_with("line 1\n") && first.ends_with("line 23\n-- More --\n"), "{first}");
    assert!(sandbox.screen(&["cpm", "a"], "type f\n q").ends_with("line 46\n\nA>\n"));
}

#[test]
fn submit_files_take_parameters_and_may_run_others() {
    let outer = "\u{feff}; a remark\r\necho $2 $3\r\n\r\ninner $1\r\necho last$$1^a\x1aecho junk";
    let sandbox = drive_with(&[
        ("ECHO.COM", &echo()),
        ("do.sub", outer.as_bytes()),
        ("INNER.SUB", b"echo $1\n"),
    ]);
    for (arguments, typed) in [
        (&["a"][..], "do x y\n"),
        (&["a"], "submit do x y\n"),
        (&["a/do", "x", "y"], ""),
        (&["a", "do", "x", "y"], ""),
    ] {
        let shown = with_input(&sandbox, arguments, typed).success();
        let echoed = Vec::from_iter(shown.lines().filter(|line| line.starts_with('[')));
        assert_eq!(echoed, ["[ Y]", "[ X]", "[ LAST]"], "{shown}");
        assert!(shown.contains("A>echo last$1^A"), "{shown}");
    }
}

#[test]
fn a_submit_file_stops_at_an_unknown_command_or_when_a_program_erases_the_submitted_file() {
    let stopper = Z80::new().fcb("$$$     SUB").bdos(19, FCB).image();
    for first in ["NOPE", "STOP", "S"] {
        let sandbox = drive_with(&[("ECHO.COM", &echo()), ("STOP.COM", &stopper)]);
        sandbox.write("a/S.SUB", format!("{first}\nECHO AFTER\n"));
        let ran = with_input(&sandbox, &["a/S.SUB"], "");
        assert!(!String::from_utf8_lossy(&ran.0.stdout).contains("AFTER"), "{first}");
        ran.failure(1);
    }
}

#[test]
fn xsub_gives_lines_to_programs() {
    let reader =
        Z80::new().data(DATA, b"\x08").bdos(10, DATA).send(b"\n=").send_memory(DATA + 2, 3);
    for lines in ["XSUB\nREAD\nabc\n", "READ\n<abc\n"] {
        let sandbox = drive_with(&[("READ.COM", &reader.image()), ("S.SUB", lines.as_bytes())]);
        assert!(with_input(&sandbox, &["a/S.SUB"], "").success().ends_with("=abc\n"));
    }
}

#[test]
fn what_a_single_program_submits_is_obeyed_but_an_old_file_only_by_the_prompt() {
    let sandbox =
        drive_with(&[("SUBMIT.COM", &sample("submit.com")), ("NEXT.COM", &sample("next.com"))]);
    let ran = with_input(&sandbox, &["a/SUBMIT.COM"], "");
    assert!(ran.0.stderr.is_empty() && ran.success().contains("the next command ran"));
    assert_eq!(names(&sandbox, "a"), ["NEXT.COM", "SUBMIT.COM"]);

    sandbox.write("a/$$$.SUB", [&b"\x04NEXT"[..], &[0; 123]].concat());
    let count = |arguments: &[&str]| {
        with_input(&sandbox, arguments, "").success().matches("command ran").count()
    };
    assert_eq!(
        [count(&["a/NEXT.COM"]), count(&["a", "--read-only"]), count(&["a"]), count(&["a"])],
        [1, 0, 1, 0]
    );
}

#[test]
fn a_program_that_stays_resident_runs_once() {
    // It points the warm boot at itself, and returns.
    let returning = Z80::new().op(0x21, ORIGIN).op(0x22, 1).data(DATA, b"resident$").bdos(9, DATA);
    for code in [sample("resident.com"), returning.image()] {
        let sandbox = drive_with(&[("R.COM", &code), ("ECHO.COM", &echo())]);
        assert_eq!(
            with_input(&sandbox, &["a"], "r\necho\n").success(),
            "A>r\nresident\nA>echo\n[]\nA>\n"
        );
    }
}

#[test]
fn the_escape_key_and_f_switch_the_speed() {
    // It takes 0.6 s at 4 MHz.
    let sandbox = Sandbox::new();
    sandbox.write("T.COM", Z80::new().repeat(50_000, |z80| z80).send(b"done").image());
    let is_done = |keys: &str| {
        let keys = format!("{keys}<At 300><Ctrl-]>q");
        sandbox.screen(&["cpm", "T.COM"], &keys).contains("done")
    };
    assert_eq!(
        ["", "<At 1><Ctrl-]>f", "<At 1><Ctrl-]>f<At 1><Ctrl-]><At 1>f"].map(is_done),
        [false, true, false]
    );
}

#[cfg(unix)]
#[test]
fn a_file_edited_on_the_host_between_commands_is_seen_and_can_be_erased() {
    let sandbox = drive_with(&[("F", b"first\n")]);
    let mut pty = crate::common::pty::Pty::spawn(sandbox.command(&["cpm", "a"]), 24, 80);
    pty.wait_for("A>");
    pty.send("type f\r");
    pty.wait_for("first");
    sandbox.write("a/F", "the second\n");
    pty.send("era f\rexit\r");
    assert!(pty.wait_for_exit().success());
    assert!(names(&sandbox, "a").is_empty());
    sandbox.run(&["cpm", "--undo", "a"]).success();
    assert_eq!(sandbox.text("a/F"), "the second\n");
}
