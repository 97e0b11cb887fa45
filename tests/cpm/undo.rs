//! Getting back what a run erased or changed.

use crate::{
    assembler::*,
    common::{self, Sandbox},
    drive_with, names, run_in,
};

fn undo(sandbox: &Sandbox) -> common::Ran {
    sandbox.run(&["cpm", "--undo", "a"])
}

fn overwrite_with(byte: u8) -> Z80 {
    Z80::new().fcb("F").poke(DEFAULT_BUFFER, byte).bdos(22, FCB).bdos(21, FCB).bdos(16, FCB)
}

#[test]
fn erased_files_are_named_and_come_back() {
    let sandbox = drive_with(&[("tax2025.pdf", b"tax"), ("photo.jpg", b"photo"), ("2/x", b"x")]);
    let program = Z80::new().fcb("???????????").bdos(19, FCB).bdos(32, 2).bdos(19, FCB);
    let told = run_in(&sandbox, &program, &[], "").remarks;
    assert!(told.contains("photo.jpg") && told.contains("glasstty cpm --undo a"), "{told}");
    assert_eq!(names(&sandbox, "a"), ["2"]);
    assert!(undo(&sandbox).success().contains("tax2025.pdf"));
    let contents = ["a/tax2025.pdf", "a/photo.jpg", "a/2/x"].map(|name| sandbox.text(name));
    assert_eq!(contents, ["tax", "photo", "x"]);
    assert!(undo(&sandbox).failure(1).contains("nothing to undo"));
}

#[test]
fn each_undo_goes_one_run_further_back_and_keeps_what_it_displaces() {
    let sandbox = drive_with(&[("F", &[0])]);
    for run in 1..=11 {
        run_in(&sandbox, &overwrite_with(run), &[], "");
    }
    // Neither of these changes the file, so neither is a run to undo.
    run_in(&sandbox, &overwrite_with(11), &[], "");
    run_in(&sandbox, &Z80::new(), &[], "");
    sandbox.write("a/F", "edited since");
    for run in (0..=10).rev() {
        assert!(undo(&sandbox).success().contains("displaced"));
        assert_eq!(sandbox.read("a/F")[0], run);
    }
    assert_eq!(sandbox.text("a/.glasstty-undo/displaced/1/F"), "edited since");
}

#[test]
fn runs_beyond_the_last_ten_go_once_all_take_64_mib() {
    let sandbox = drive_with(&[]);
    for run in 1..=12 {
        let size = if run == 2 { 65 << 20 } else { 1 };
        sandbox.write("a/F", "");
        std::fs::File::create(sandbox.path("a/F")).unwrap().set_len(size).unwrap();
        run_in(&sandbox, &Z80::new().fcb("F").bdos(19, FCB), &[], "");
        let kept = names(&sandbox, "a/.glasstty-undo");
        assert_eq!((kept.len(), kept.contains(&"2".into())), (run.min(10), (2..12).contains(&run)));
    }
}

#[test]
fn a_run_that_only_adds_files_leaves_no_hidden_folder() {
    let sandbox = drive_with(&[]);
    run_in(&sandbox, &overwrite_with(1), &[], "");
    assert!(!sandbox.path("a/.glasstty-undo").exists());
}

#[test]
fn the_first_format_of_a_killed_run_is_recovered_and_undone() {
    let sandbox = drive_with(&[("data.dat", b"half")]);
    for name in
        ["1.running", "1/old.2.0.data.dat", "1/update.3.0.data.dat", "1/draft.4.3.letter.txt"]
    {
        let sample = std::fs::read(common::data("stored/cpm-undo-1").join(name)).unwrap();
        sandbox.write(&format!("a/.glasstty-undo/{name}"), sample);
    }
    let told = run_in(&sandbox, &Z80::new(), &[], "").remarks;
    assert!(told.contains("has been completed") && told.contains("letter.U01"), "{told}");
    let contents = ["a/data.dat", "a/data.U01", "a/3/letter.U01"].map(|name| sandbox.text(name));
    assert_eq!(contents, ["u".repeat(128), "half".into(), "d".repeat(128)]);
    undo(&sandbox).success();
    assert_eq!(sandbox.text("a/data.dat"), "first");
}

#[test]
fn the_next_run_says_what_a_killed_one_had_erased() {
    let sandbox =
        drive_with(&[(".glasstty-undo/1.running", b""), (".glasstty-undo/1/old.1.0.f", b"f")]);
    let told = run_in(&sandbox, &Z80::new(), &[], "").remarks;
    assert!(told.contains("cut short after it erased") && told.contains("--undo a"), "{told}");
}
