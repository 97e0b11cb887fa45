//! Saves that are cut short by real signals and real limits, and what a save keeps of a file.
//! The library's own tests stop each way of saving at every step.

#![cfg(unix)]

use crate::{assembler::*, common::pty::Pty, drive_with, names, run_in};
use rustix::process::Signal;
use std::{
    fs,
    os::unix::fs::{MetadataExt, PermissionsExt},
};

const OLD: &[u8] = b"old";
const NEW: [u8; 256] = [b'n'; 256];
const BACK_UP: u16 = 0x1080;
const RENAME: u16 = 0x10c0;

const DELETE_AND_MAKE: &[(u8, u16)] = &[(19, FCB), (22, FCB), (21, FCB), (21, FCB), (16, FCB)];
const TEMPORARY_AND_RENAME: &[(u8, u16)] = &[
    (22, OTHER_FCB),
    (21, OTHER_FCB),
    (21, OTHER_FCB),
    (16, OTHER_FCB),
    (23, BACK_UP),
    (23, RENAME),
];
const UPDATE_IN_PLACE: &[(u8, u16)] = &[(15, FCB), (21, FCB), (21, FCB), (16, FCB)];
const WAYS: [&[(u8, u16)]; 3] = [DELETE_AND_MAKE, TEMPORARY_AND_RENAME, UPDATE_IN_PLACE];

/// Makes these calls towards saving `F.TXT`.
fn saver(calls: &[(u8, u16)]) -> Z80 {
    let z80 = Z80::new().fcb("F       TXT").fcb_at(OTHER_FCB, 0, "F       $$$");
    let z80 = z80.fcb_at(BACK_UP, 0, "F       TXT").fcb_at(BACK_UP + 16, 0, "F       BAK");
    let z80 = z80.fcb_at(RENAME, 0, "F       $$$").fcb_at(RENAME + 16, 0, "F       TXT");
    let z80 = z80.data(DATA, &NEW).bdos(26, DATA);
    calls.iter().fold(z80, |z80, &(function, fcb)| z80.bdos(function, fcb))
}

#[test]
fn a_signal_after_any_call_leaves_the_old_contents_or_the_new() {
    for (way, signal) in WAYS.into_iter().flat_map(|way| [(way, Signal::HUP), (way, Signal::KILL)])
    {
        for calls in (1..=way.len()).map(|count| &way[..count]) {
            let program = saver(calls).send(b"stopped").bios(CONIN).image();
            let sandbox = drive_with(&[("f.txt", OLD), ("T.COM", &program)]);
            let mut pty = Pty::spawn(sandbox.command(&["cpm", "a/T.COM"]), 24, 80);
            pty.wait_for("stopped");
            pty.signal(signal);
            pty.wait_for_exit();
            let expected = if calls == way { &NEW } else { OLD };
            assert_eq!(sandbox.read("a/f.txt"), expected, "{signal:?} {calls:?}");
            let told = run_in(&sandbox, &Z80::new(), &[], "").remarks;
            if signal == Signal::KILL && matches!(calls.last(), Some((21, _))) {
                let spare =
                    names(&sandbox, "a").into_iter().find(|name| name.ends_with(".U01")).unwrap();
                assert!(told.contains("cut short") && told.contains(&spare), "{told}");
                assert!(sandbox.read(&format!("a/{spare}")).starts_with(&NEW[..128]));
            }
            assert_eq!(run_in(&sandbox, &Z80::new(), &[], "").remarks, "");
        }
    }
}

#[test]
fn a_write_past_the_hosts_limit_fails_at_that_call_and_the_old_file_stays() {
    for start in [&DELETE_AND_MAKE[..2], &UPDATE_IN_PLACE[..1]] {
        let program = saver(start).repeat(40, |z80| z80.bdos(21, FCB)).ask(21, FCB).ask(16, FCB);
        let sandbox = drive_with(&[("f.txt", OLD), ("T.COM", &program.image())]);
        let script = r#"ulimit -f 4; exec "$0" cpm a/T.COM --headless --capture sent"#;
        let output = sandbox.program("sh").args(["-c", script, crate::common::BINARY]).output();
        let told = crate::common::Ran(output.unwrap()).failure(1);
        assert!(told.contains("cannot write a/f.txt") && told.contains("a/f.U01"), "{told}");
        assert_eq!((sandbox.read("sent"), sandbox.read("a/f.txt")), (vec![2, 0xff], OLD.into()));
    }
}

#[test]
fn a_private_file_and_every_copy_of_it_stay_private() {
    for way in WAYS {
        for calls in [way, &way[..3]] {
            let sandbox = drive_with(&[("f.txt", OLD)]);
            fs::set_permissions(sandbox.path("a/f.txt"), PermissionsExt::from_mode(0o600)).unwrap();
            run_in(&sandbox, &saver(calls).bios(CONIN), &[], "");
            let kept = (calls == way).then(|| ".glasstty-undo/1".into());
            for name in names(&sandbox, "a").into_iter().chain(kept) {
                let mode = sandbox.path(&format!("a/{name}")).metadata().unwrap().mode();
                assert_eq!(mode & 0o077, 0, "{name} after {calls:?}");
            }
        }
    }
}

#[test]
fn a_save_and_its_undoing_reach_every_hard_link() {
    for way in WAYS {
        let sandbox = drive_with(&[("f.txt", OLD)]);
        fs::hard_link(sandbox.path("a/f.txt"), sandbox.path("other")).unwrap();
        run_in(&sandbox, &saver(way), &[], "");
        assert_eq!([sandbox.read("a/f.txt"), sandbox.read("other")], [NEW, NEW]);
        sandbox.run(&["cpm", "--undo", "a"]).success();
        assert_eq!([sandbox.read("a/f.txt"), sandbox.read("other")], [OLD, OLD]);
    }
}

#[test]
fn a_finished_save_says_nothing_and_leaves_no_work_file() {
    for way in WAYS {
        let sandbox = drive_with(&[("f.txt", OLD)]);
        assert_eq!(run_in(&sandbox, &saver(way), &[], "").remarks, "");
        assert!(names(&sandbox, "a").iter().all(|name| name == "f.txt" || name == "F.BAK"));
    }
}

#[test]
fn closing_an_fcb_that_only_read_does_not_finish_anothers_save() {
    let sandbox = drive_with(&[("f.txt", OLD)]);
    let program = saver(&[(15, BACK_UP), (22, FCB), (21, FCB), (16, BACK_UP)]);
    run_in(&sandbox, &program.bios(CONIN), &[], "");
    assert_eq!(sandbox.read("a/f.txt"), OLD);
}
