//! What needs a disk that fails. The system calls are tested through the binary, in `tests/cpm`.

use super::*;
use crate::{
    hardware::{AdapterKind, Description, Key},
    machine::testing::Rig,
    storage::faulty::Faulty,
};
use std::{fs, ops::Range, rc::Rc};

/// Writes a record over the file `F` and closes it, while the changes numbered in `failing` fail.
/// Gives the run's outcome, what the user is told, and the file.
fn overwrite(failing: Range<usize>) -> (crate::Result<bool>, String, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("F"), "old").unwrap();
    // For each: LD C,function; LD DE,005Ch; CALL 5. Then RET.
    let calls = [22, 21, 16].map(|function| [0x0e, function, 0x11, 0x5c, 0, 0xcd, 5, 0]);
    let code = [calls.as_flattened(), &[0xc9]].concat();
    let program = ComProgram::new("T.COM", code, &["f".into()]).unwrap();
    let options = CpmOptions {
        drives: [(DriveLetter::A, folder.path().into())].into(),
        read_only: false,
        speed: Speed::USUAL,
        keyboard: GuestKeyboard::new(Key::char(']').with_ctrl()),
    };
    let terminal = Description::built_in("adm3a").unwrap().device(AdapterKind::Vga);
    let mut machine = Rig::new("").files(Rc::new(Faulty::new(failing))).build(terminal);
    let outcome = run(&mut machine, &program, options);
    (outcome, machine.take_farewells().concat(), fs::read(folder.path().join("F")).unwrap())
}

#[test]
fn a_close_that_fails_is_reported_and_tried_again_at_the_end() {
    let (outcome, told, file) = overwrite(0..1);
    assert!(outcome.is_ok() && told.contains("free some space"), "{told}");
    assert_eq!(file.len(), 128);
}

#[test]
fn a_file_that_cannot_be_written_stays_as_it_was_and_fails_the_run() {
    let (outcome, _, file) = overwrite(0..usize::MAX);
    assert!(outcome.unwrap_err().to_string().contains("cannot write"));
    assert_eq!(file, b"old");
}
