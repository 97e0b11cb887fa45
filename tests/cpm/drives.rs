//! The BDOS's functions on drives, and what a program cannot reach.

use crate::{assembler::*, common::Sandbox, drive_with, names, run_in};

fn two_drives() -> Sandbox {
    let sandbox = drive_with(&[("F", b"on a")]);
    sandbox.write("b/F", "on b");
    sandbox
}

const WITH_C: &[&str] = &["--drive", "c=b"];

/// Tries each way to change the file that the FCB names.
fn change_all_ways(z80: Z80) -> Z80 {
    let z80 = z80.fcb_at(FCB + 16, 0, "RENAMED").ask(23, FCB);
    [21, 34, 40, 22, 19].into_iter().fold(z80, |z80, function| z80.ask(function, FCB))
}

const ALL_REFUSED: [u8; 6] = [0xff, 2, 2, 2, 0xff, 0xff];

#[test]
fn functions_14_and_25_change_the_current_drive_and_an_fcb_may_name_another() {
    let read = |z80: Z80, fcb| z80.bdos(15, fcb).bdos(20, fcb).send_memory(DEFAULT_BUFFER, 4);
    let program = Z80::new().fcb("F").fcb_at(OTHER_FCB, 1, "F").ask(25, 0).ask(14, 2).ask(25, 0);
    let outcome = run_in(&two_drives(), &read(read(program, FCB), OTHER_FCB), WITH_C, "");
    assert_eq!(outcome.sent, b"\0\0\x02on bon a");
}

#[test]
fn a_missing_drive_fails_and_gets_advice() {
    let program = Z80::new().fcb_at(FCB, 2, "F").ask(14, 1).ask(14, 16).ask(25, 0).ask(15, FCB);
    let outcome = run_in(&two_drives(), &program, &[], "");
    assert_eq!(outcome.sent, [0xff, 0xff, 0, 0xff]);
    assert!(outcome.remarks.contains("--drive B=DIR"), "{}", outcome.remarks);
}

#[test]
fn function_13_goes_back_to_drive_a_and_the_default_buffer() {
    let program = Z80::new().fcb("F").bdos(14, 2).bdos(26, DATA).bdos(13, 0).bdos(20, FCB);
    let outcome = run_in(&two_drives(), &program.send_memory(DEFAULT_BUFFER, 4), WITH_C, "");
    assert_eq!(outcome.sent, b"on a");
}

#[test]
fn functions_24_and_37_log_drives_in_and_out() {
    let logged_in = |z80: Z80| z80.bdos(24, 0).send_hl();
    let program = logged_in(logged_in(logged_in(Z80::new()).bdos(14, 2)).ask(37, 0b100));
    assert_eq!(run_in(&two_drives(), &program, WITH_C, "").sent, [1, 0, 5, 0, 0, 1, 0]);
}

#[test]
fn functions_27_and_31_describe_a_disk_of_8_mib() {
    let sandbox = drive_with(&[("F", &[0; 4097])]);
    let program = Z80::new().bdos(31, 0).send_from_hl(15).bdos(27, 0).send_from_hl(4);
    let sent = run_in(&sandbox, &program, &[], "").sent;
    assert_eq!(sent[..15], [64, 0, 4, 15, 0, 0xff, 0x0f, 0xff, 3, 0xff, 0xff, 0, 0, 2, 0]);
    // The directory's 16 blocks, the file's three and the program's one.
    assert_eq!(sent[15..], [0xff, 0xff, 0xf0, 0]);
}

#[test]
fn functions_28_and_29_protect_a_drive_until_a_reset() {
    let program = change_all_ways(Z80::new().fcb("F").bdos(28, 0)).bdos(29, 0).send_hl();
    let sent = run_in(&two_drives(), &program.bdos(13, 0).ask(29, 0).ask(19, FCB), &[], "").sent;
    assert_eq!(sent, [&ALL_REFUSED[..], &[1, 0, 0, 0]].concat());
}

#[test]
fn function_32_chooses_a_user_whose_files_are_in_a_subfolder() {
    let sandbox = two_drives();
    let program = Z80::new().fcb("F").ask(32, 0xff).bdos(32, 5).ask(32, 0xff).ask(19, FCB);
    let copied = program.bdos(22, FCB).bdos(21, FCB).bdos(16, FCB);
    let every_user = copied.poke(FCB, b'?').bdos(17, FCB).bdos(18, 0).bdos(18, 0);
    let sent = run_in(&sandbox, &every_user.send_memory(DEFAULT_BUFFER, 2), &[], "").sent;
    assert_eq!(sent, b"\0\x05\xff\x05F");
    assert_eq!((sandbox.text("a/F"), sandbox.read("a/5/F").len()), ("on a".into(), 128));
}

#[cfg(unix)]
#[test]
fn no_link_is_followed_to_a_users_folder_or_the_hidden_one() {
    for (link, user) in [("a/1", 1), ("a/.glasstty-undo", 0)] {
        let sandbox = two_drives();
        std::os::unix::fs::symlink("../b", sandbox.path(link)).unwrap();
        sandbox.write("a/T.COM", change_all_ways(Z80::new().fcb("F").bdos(32, user)).image());
        sandbox.run(&["cpm", "a/T.COM", "--headless"]).failure(1);
        assert_eq!((names(&sandbox, "b"), sandbox.text("b/F")), (vec!["F".into()], "on b".into()));
    }
}

#[test]
fn read_only_changes_nothing() {
    let sandbox = two_drives();
    let program =
        change_all_ways(Z80::new().fcb("F")).fcb_at(OTHER_FCB, 0, "NEW").ask(22, OTHER_FCB);
    let outcome =
        run_in(&sandbox, &program.ask(15, FCB).ask(20, FCB).ask(16, FCB), &["--read-only"], "");
    assert_eq!(outcome.sent, [&ALL_REFUSED[..], &[0xff, 0, 0, 0]].concat());
    assert!(outcome.remarks.contains("A:F: --read-only"), "{}", outcome.remarks);
    assert_eq!((names(&sandbox, "a"), sandbox.text("a/F")), (vec!["F".into()], "on a".into()));
}

#[test]
fn a_file_that_is_read_only_on_the_host_stays_as_it_is() {
    let sandbox = two_drives();
    let mut permissions = sandbox.path("a/F").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("a/F"), permissions).unwrap();
    assert_eq!(run_in(&sandbox, &change_all_ways(Z80::new().fcb("F")), &[], "").sent, ALL_REFUSED);
    assert_eq!(sandbox.text("a/F"), "on a");
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let sandbox = two_drives();
    sandbox.write("a/SUB/F", "below");
    for name in
        ["../b/F", "../X", r"..\X", "SUB/F", "SUB", "..", ".       /X", "", "A\0B", "A B", "C:X"]
    {
        let renamed_to = Z80::new().fcb_at(OTHER_FCB, 0, "F").fcb_at(OTHER_FCB + 16, 0, name);
        let program =
            change_all_ways(renamed_to.fcb(name)).ask(15, FCB).ask(20, FCB).ask(23, OTHER_FCB);
        let sent = run_in(&sandbox, &program, &[], "").sent;
        assert_eq!(sent, [&ALL_REFUSED[..], &[0xff, 1, 0xff]].concat(), "{name}");
    }
    assert_eq!(names(&sandbox, "a"), ["F", "SUB"]);
    assert_eq!(names(&sandbox, "."), ["a", "b", "keys", "sent"]);
    assert_eq!([sandbox.text("b/F"), sandbox.text("a/SUB/F")], ["on b", "below"]);
}

#[cfg(unix)]
#[test]
fn links_are_neither_followed_nor_replaced() {
    let sandbox = two_drives();
    for (name, target) in [("link", "../b/F"), ("DANGLING", "../b/NEW")] {
        let link = sandbox.path(&format!("a/{name}"));
        std::os::unix::fs::symlink(target, &link).unwrap();
        let program = change_all_ways(Z80::new().fcb(name)).ask(15, FCB).ask(17, FCB).ask(20, FCB);
        let sent = run_in(&sandbox, &program, &[], "").sent;
        assert_eq!(sent, [&ALL_REFUSED[..], &[0xff, 0xff, 1]].concat());
        assert!(link.is_symlink());
    }
    assert_eq!((names(&sandbox, "b"), sandbox.text("b/F")), (vec!["F".into()], "on b".into()));
}

#[test]
fn a_file_of_8_mib_opens_and_a_larger_one_is_named() {
    let sandbox = drive_with(&[("FITS", &vec![0; 8 << 20]), ("LARGE", &vec![0; (8 << 20) + 1])]);
    let program =
        Z80::new().fcb("FITS").fcb_at(OTHER_FCB, 0, "LARGE").ask(15, FCB).ask(15, OTHER_FCB);
    let outcome = run_in(&sandbox, &program, &[], "");
    assert_eq!(outcome.sent, [0, 0xff]);
    assert!(outcome.remarks.contains("LARGE: it is larger than the limit of 8 MiB"));
}
