//! Archives and packed files as drives. `tests/data/cpm/README.md` says how the samples were made.

use crate::{assembler::*, common::Sandbox, drive_with, names, sample, with_input};
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

const PACKED_SQUARES: [&str; 5] =
    ["SQUARES.TQT", "SQUARES.TZT", "SQUARES1.TZT", "SQUARES.TYT", "SQUARES.ARK"];

/// It is long enough to fill LZW's table, and has runs and the byte that marks them.
fn squares() -> Vec<u8> {
    let line =
        |n: usize| [format!("{}{}", n * n, "-".repeat(n % 7)).as_bytes(), b"\x90\r\n"].concat();
    let mut text = Vec::from_iter((0..1400).flat_map(line));
    text.resize(text.len().next_multiple_of(128), 0x1a);
    text
}

fn zip_of(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn saying(word: &str) -> Vec<u8> {
    Z80::new().send(word.as_bytes()).image()
}

/// What the run showed, and the folder that it named.
fn open(sandbox: &Sandbox, name: &str, typed: &str) -> (String, String) {
    let ran = with_input(sandbox, &[name], typed);
    let remarks = String::from_utf8_lossy(&ran.0.stderr).into_owned();
    let shown = ran.success();
    (shown, remarks.split_once("unpacked in ").unwrap().1.split_once(", which").unwrap().0.into())
}

#[test]
fn what_the_original_packers_made_is_unpacked_alone_or_in_an_archive() {
    for name in PACKED_SQUARES {
        for bytes in [sample(name), zip_of(&[(name, &sample(name))])] {
            let sandbox = drive_with(&[("X", &bytes)]);
            let (shown, folder) = open(&sandbox, "a/X", "");
            assert!(shown.contains("A: SQUARES  TXT"), "{name}: {shown}");
            assert!(sandbox.read(&format!("{folder}/SQUARES.TXT")) == squares(), "{name}");
        }
    }
}

#[test]
fn a_changed_byte_or_a_lost_end_is_noticed() {
    let stored = zip_of(&[("SQUARES.TXT", &squares())]);
    let mut library = sample("archive.lbr");
    // The member's CRC, which is 0 for none.
    library[48] = 1;
    let damaged = PACKED_SQUARES.map(sample).into_iter().chain([stored]).flat_map(|mut bytes| {
        let short = bytes[..bytes.len() / 2].to_vec();
        bytes[2000] ^= 4;
        [short, bytes]
    });
    for bytes in damaged.chain([library]) {
        let message = with_input(&drive_with(&[("X.COM", &bytes)]), &["a/X.COM"], "").failure(1);
        assert!(message.contains("X.COM") && message.contains("download it again"), "{message}");
    }
}

#[test]
fn the_only_program_starts_or_the_one_named_like_the_archive() {
    let (game, set_up) = (saying("game"), saying("set-up"));
    let two = zip_of(&[("ladconf.com", &set_up), ("dir/ladder.com", &game)]);
    let mut damaged = sample("squeezed.cqm");
    damaged[2] ^= 1;
    for (name, bytes, expected) in [
        ("A.LBR", sample("archive.lbr"), "plum from a library\n"),
        ("A.CQM", sample("squeezed.cqm"), "fig was squeezed\n"),
        ("A.ZIP", zip_of(&[("DOS.COM", b"MZ\x90"), ("Z80.COM", &game)]), "game\n"),
        ("Ladder13 (1).zip", two.clone(), "game\n"),
        ("GAMES.ZIP", two, "A>DIR\nA: LADCONF  COM : LADDER   COM\nA>\n"),
        ("A.ZIP", zip_of(&[("FIG.CQM", &damaged), ("OTHER.COM", &game)]), "fails its checksum"),
    ] {
        let shown = open(&drive_with(&[(name, &bytes)]), &format!("a/{name}"), "").0;
        assert!(shown.contains(expected), "{name}: {shown}");
    }
}

#[test]
fn what_is_written_is_found_again_and_can_be_undone_and_the_archive_stays() {
    // It shows the file's first byte, and adds one to it.
    let read = Z80::new().fcb("COUNT").bdos(15, FCB).bdos(33, FCB).send_memory(DEFAULT_BUFFER, 1);
    let counter = read.op(0x21, DEFAULT_BUFFER).code(&[0x34]).bdos(34, FCB).bdos(16, FCB);
    let archive = zip_of(&[("C.COM", &counter.image()), ("COUNT", b"1")]);
    let sandbox = drive_with(&[("C.ZIP", &archive), ("MOVED.ZIP", &archive)]);
    let counts = ["a/C.ZIP", "a/C.ZIP", "a/MOVED.ZIP"].map(|name| open(&sandbox, name, "").0);
    assert_eq!(counts, ["1\n", "2\n", "3\n"]);
    sandbox.run(&["cpm", "--undo", "a/C.ZIP"]).success();
    assert_eq!(open(&sandbox, "a/C.ZIP", "").0, "3\n");
    assert_eq!(sandbox.read("a/C.ZIP"), archive);
    assert_eq!(names(&sandbox, "a"), ["C.ZIP", "MOVED.ZIP"]);
}

#[test]
fn every_member_gets_a_short_name_of_its_own_inside_the_folder() {
    let members = [
        "../../up.txt",
        "/root.txt",
        r"c:\dos\up.txt",
        "..",
        "chapter10.text",
        "UP-1.TXT",
        ".glasstty-undo",
    ];
    let archive = zip_of(&members.map(|name| (name, name.as_bytes())));
    let sandbox = drive_with(&[("X.ZIP", &archive)]);
    let folder = open(&sandbox, "a/X.ZIP", "").1;
    assert_eq!(
        names(&sandbox, &folder),
        ["CHAPTE-3.TEX", "GLASST-4", "NAMELESS", "ROOT.TXT", "UP-1.TXT", "UP-2.TXT", "UP.TXT"]
    );
    assert_eq!(sandbox.text(&format!("{folder}/UP.TXT")), "../../up.txt");
}

#[test]
fn unpacking_has_a_limit() {
    // Method 3 of ARC: each pair of bytes stands for 254 more.
    let runs = [&b"x"[..], &b"\x90\xff".repeat(270_000)].concat();
    let header =
        [&b"\x1a\x03BIG"[..], &[0; 10], &(runs.len() as u32).to_le_bytes(), &[0; 10]].concat();
    let sandbox = drive_with(&[("X.ARC", &[header, runs].concat())]);
    assert!(with_input(&sandbox, &["a/X.ARC"], "").failure(1).contains("limit of 64 MiB"));
}

#[test]
fn what_is_not_a_program_is_refused_with_a_remedy() {
    for (name, bytes, remedy) in [
        ("A.DSK", &b"\xc9"[..], "cpmtools"),
        ("A.COM", b"IMD 1.18", "cpmtools"),
        ("A.COM", b"\x20\xc9-lh1-\x01", "7-Zip"),
        ("A.PMA", b"\xc9", "7-Zip"),
        ("A.ARC", b"\x02\x03\xc9", "Commodore"),
        ("A.BAS", b"\xff\x01", "MBASIC"),
        ("A.COM", b"<!DOCTYPE html>\n<p>caf\xc3\xa9\n", "is text"),
        ("READ.ME", b"Read me.\r\n\x1a\xc9\x00", "is text"),
        ("A", b"\x7fELF\x02", "glasstty run"),
    ] {
        let message =
            with_input(&drive_with(&[(name, bytes)]), &[&format!("a/{name}")], "").failure(1);
        assert!(message.contains(name) && message.contains(remedy), "{message}");
    }
}
