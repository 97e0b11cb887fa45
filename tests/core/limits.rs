//! Each documented limit, reached and passed by one, under a cap on memory.

use crate::common::{self, BINARY, Ran, Sandbox};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

const MIB: usize = 1 << 20;
const PATCH: &str = "name = 'Small'\nclear = '^Z'\nmove = '\\E={row+32}{col+32}'\n";

/// Runs a shell command in which `$0` is glasstty.
fn capped(sandbox: &Sandbox, mebibytes: usize, command: &str) -> Ran {
    let script = format!("ulimit -d {}; {command}", mebibytes * 1024);
    Ran(sandbox.program("sh").args(["-c", &script, BINARY]).output().unwrap())
}

/// `contents` makes the file, `input`, at a given size. Refusing it may take hardly any memory.
#[track_caller]
fn assert_limit(arguments: &str, limit: usize, refusal: &str, contents: impl Fn(usize) -> Vec<u8>) {
    let (sandbox, command) = (Sandbox::new(), format!("$0 {arguments}"));
    sandbox.write("input", contents(limit));
    capped(&sandbox, 1024, &command).success();
    sandbox.write("input", contents(limit + 1));
    let message = capped(&sandbox, 64, &command).failure(1);
    assert!(message.contains(refusal) && message.lines().count() == 1, "{message}");
}

fn padded(start: impl Into<Vec<u8>>, padding: u8, length: usize) -> Vec<u8> {
    let mut bytes = start.into();
    bytes.resize(length, padding);
    bytes
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(common::data(name)).unwrap()
}

#[test]
fn a_description() {
    assert_limit("terminal check ./input", MIB, "1 MiB", |length| padded(PATCH, b'\n', length));
    for key in ["rows", "columns"] {
        assert_limit("type input --headless --emulate ./input", 255, "255", |size| {
            format!("name = 'Large'\nclear = '^Z'\nmove = '^P{{row}}{{col}}'\n{key} = {size}")
                .into()
        });
    }
}

#[test]
fn a_chain_of_bases() {
    let sandbox = Sandbox::new();
    sandbox.write("0.toml", PATCH);
    for level in 1..=17 {
        let description = format!("name = 'Deep'\nbase = '{}.toml'\n", level - 1);
        sandbox.write(&format!("{level}.toml"), description);
    }
    capped(&sandbox, 64, "$0 terminal check 16.toml").success();
    assert!(capped(&sandbox, 64, "$0 terminal check 17.toml").failure(1).contains("16 levels"));
}

#[test]
fn a_font() {
    let psf1 = |length| padded([0x36, 0x04, 0, 16], 0, length);
    assert_limit("master --headless --screenshot shot.png --font input", 4 * MIB, "4 MiB", psf1);
    assert_limit(
        "master --headless --screenshot shot.png --font input",
        4 * MIB,
        "4 MiB",
        |length| {
            let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
            packer.write_all(&psf1(length)).unwrap();
            packer.finish().unwrap()
        },
    );
}

#[test]
fn a_key_script() {
    assert_limit("master --headless --keys input", 16 * MIB, "16 MiB", |length| {
        padded("<Ctrl-c>", b'x', length)
    });
}

#[test]
fn a_puzzle_list() {
    assert_limit("wf 1 --headless --puzzles input", 16 * MIB, "16 MiB", |length| {
        let line = |number| format!("Phrase,Puzzle number {number:07} of many\n");
        let lines: String = (0..length / line(0).len()).map(line).collect();
        padded(lines, b'\n', length)
    });
}

#[test]
fn a_save() {
    for (arguments, name) in [
        ("rogue input --headless", "stored/rogue-save-1.sav"),
        ("adventure input --plain", "stored/adventure-1.save"),
        ("dday show input", "doom/dos-1.2-coop-node1.dsg"),
    ] {
        assert_limit(arguments, 16 * MIB, "16 MiB", |length| padded(sample(name), b' ', length));
    }
}

#[test]
#[ignore = "needs the reference data"]
fn a_database() {
    let database =
        std::fs::read(common::reference_data("adventure/db/pdp10-tabs-upper.dat")).unwrap();
    assert_limit("adventure --data input", 16 * MIB, "16 MiB", |length| {
        padded(&database[..], b'\n', length)
    });
}

#[test]
fn a_stream_has_none() {
    for device in ["ansi.sys", "tvi925"] {
        let source =
            format!("yes 'a line of some length that scrolls away' | head -c {}", 40 * MIB);
        let command = format!("{source} | $0 type - --emulate {device} --headless --dump-text -");
        assert!(capped(&Sandbox::new(), 24, &command).success().contains("scrolls away"));
    }
}
