//! A file that something else changes while a program is using it.

use crate::{assembler::*, drive_with, records, run_in};

/// Fills a record of `F` with a letter.
fn write(z80: Z80, record: u32, letter: u8) -> Z80 {
    let buffer = DATA + 128 * record as u16;
    z80.data(buffer, &[letter; 128]).bdos(26, buffer).seek(record).bdos(34, FCB)
}

#[test]
fn two_letters_for_one_folder_share_its_files() {
    let sandbox = drive_with(&[("F", &records(1))]);
    let program = Z80::new().fcb("F").fcb_at(OTHER_FCB, 2, "F").bdos(15, FCB).bdos(15, OTHER_FCB);
    let program = write(program, 0, b'a').poke(OTHER_FCB + 33, 1).bdos(34, OTHER_FCB);
    run_in(&sandbox, &program.bdos(16, OTHER_FCB).bdos(16, FCB), &["--drive", "B=a/../a"], "");
    assert_eq!(sandbox.read("a/F"), [b'a'; 256]);
}

#[cfg(unix)]
mod at_the_same_time {
    use super::*;
    use crate::{
        common::{Sandbox, pty::Pty},
        names,
    };

    /// Runs `before`, lets `meanwhile` act on the folder, and then runs `after`.
    fn interleave(
        before: Z80,
        meanwhile: impl FnOnce(&Sandbox),
        after: impl FnOnce(Z80) -> Z80,
    ) -> (Sandbox, String) {
        let program = after(before.fcb("F").send(b"waiting").bios(CONIN)).image();
        let sandbox = drive_with(&[("F", &records(2)), ("FIRST.COM", &program)]);
        let mut pty = Pty::spawn(sandbox.command(&["cpm", "a/FIRST.COM"]), 60, 200);
        pty.wait_for("waiting");
        meanwhile(&sandbox);
        pty.send("x");
        pty.wait_for_exit();
        let told = String::from_utf8_lossy(&pty.received()).into();
        (sandbox, told)
    }

    fn opened() -> Z80 {
        Z80::new().bdos(15, FCB)
    }

    fn append(sandbox: &Sandbox) {
        sandbox.write("a/F", records(3));
    }

    #[test]
    fn what_the_host_appends_stays() {
        let (sandbox, _) = interleave(write(opened(), 0, b'a'), append, |z80| z80.bdos(16, FCB));
        assert_eq!(sandbox.read("a/F"), [&[b'a'; 128], &records(3)[128..]].concat());
        assert_eq!(names(&sandbox, "a"), ["F", "FIRST.COM"]);
    }

    #[test]
    fn two_runs_may_write_different_records() {
        let second = write(opened().fcb("F"), 1, b'b').bdos(16, FCB);
        let meanwhile =
            |sandbox: &Sandbox| assert_eq!(run_in(sandbox, &second, &[], "").remarks, "");
        let (sandbox, _) = interleave(write(opened(), 0, b'a'), meanwhile, |z80| z80.bdos(16, FCB));
        assert_eq!(sandbox.read("a/F"), [[b'a'; 128], [b'b'; 128]].concat());
    }

    #[test]
    fn a_change_that_is_written_over_is_kept_and_named() {
        let saves: [fn(Z80) -> Z80; 3] =
            [|z80| z80, |z80| z80.bdos(15, FCB), |z80| z80.bdos(19, FCB).bdos(22, FCB)];
        for start in saves {
            let (sandbox, told) =
                interleave(opened(), append, |z80| write(start(z80), 2, b'a').bdos(16, FCB));
            assert!(
                told.contains("another program changed a/F") && told.contains("a/F.U01"),
                "{told}"
            );
            assert_eq!((sandbox.read("a/F.U01"), sandbox.read("a/F")[256]), (records(3), b'a'));
        }
    }

    #[test]
    fn a_change_that_the_program_has_read_is_its_own_to_replace() {
        let read_again = |z80: Z80| z80.bdos(15, FCB).repeat(3, |z80| z80.bdos(20, FCB));
        let (sandbox, _) =
            interleave(opened(), append, |z80| write(read_again(z80), 2, b'a').bdos(16, FCB));
        assert_eq!(names(&sandbox, "a"), ["F", "FIRST.COM"]);
    }

    #[test]
    fn a_file_that_is_changed_after_its_erasure_stays() {
        let (sandbox, told) = interleave(Z80::new().bdos(19, FCB), append, |z80| z80);
        assert!(told.contains("kept a/F"), "{told}");
        assert_eq!(sandbox.read("a/F"), records(3));
    }

    #[test]
    fn a_file_that_the_host_adds_is_seen() {
        let add = |sandbox: &Sandbox| sandbox.write("a/New", "x");
        let erase = |z80: Z80| z80.fcb_at(OTHER_FCB, 0, "NEW").bdos(19, OTHER_FCB);
        assert!(interleave(opened(), add, erase).1.contains("erased a/New"));
    }
}
