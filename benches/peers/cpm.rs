//! `cpm --mhz max` beside ntvcm, as whole processes.

use crate::{
    common::Sandbox,
    suite::{Goal, Suite, is_timed, measure_long, time},
};
use glasstty::internals::workloads::{checksum_letter, checksum_program};
use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

/// Names a folder with `ZEXDOC.COM` and `MBASIC.COM`, which are not ours to keep.
const FOLDER_VARIABLE: &str = "GLASSTTY_CPM_PROGRAMS";

/// Twenty rounds of finding the primes among 8,191 odd numbers.
const SIEVE: &str = "10 DEFINT A-Z: DIM F(8190)\r
20 FOR R = 1 TO 20: C = 0\r
30 FOR I = 0 TO 8190: F(I) = 1: NEXT\r
40 FOR I = 0 TO 8190: IF F(I) = 0 THEN 80\r
50 P = I + I + 3: K = I + P\r
60 IF K <= 8190 THEN F(K) = 0: K = K + P: GOTO 60\r
70 C = C + 1\r
80 NEXT I: NEXT R\r
90 PRINT C; \"primes\": SYSTEM\r
\x1a";

pub fn run(suite: &mut Suite) {
    let sandbox = Sandbox::new();
    // 450 million instructions, so that the time to start a process is negligible.
    let rounds = if is_timed() { 10_000 } else { 10 };
    sandbox.write("LOOP.COM", checksum_program(rounds));
    let letter = char::from(checksum_letter(rounds)).to_string();
    assert_eq!(printed(&mut glasstty(&sandbox, &["LOOP.COM"])).trim(), letter);
    if !suite.has_programs("cpm", &["ntvcm"]) {
        return;
    }
    compare(suite, &sandbox, "a checksum loop", &["LOOP.COM"], &letter);

    sandbox.write("SIEVE.BAS", SIEVE);
    for (work, command, last_words) in [
        ("zexdoc", &["ZEXDOC.COM"][..], "Tests complete"),
        ("an MBASIC sieve", &["MBASIC.COM", "SIEVE"], "1899 primes"),
    ] {
        let folder = std::env::var_os(FOLDER_VARIABLE);
        match folder.and_then(|folder| read_in_any_case(folder.as_ref(), command[0])) {
            Some(program) if is_timed() => {
                sandbox.write(command[0], program);
                compare(suite, &sandbox, work, command, last_words);
            }
            Some(_) => {}
            None => suite.note(format!(
                "{FOLDER_VARIABLE} names no folder with {}, so that row is left out.",
                command[0]
            )),
        }
    }
}

fn read_in_any_case(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let mut entries = fs::read_dir(folder).ok()?.flatten();
    fs::read(entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name))?.path()).ok()
}

/// Every run on either side must print `expected`.
fn compare(suite: &mut Suite, sandbox: &Sandbox, work: &str, command: &[&str], expected: &str) {
    let (mut ours, mut peer) = (glasstty(sandbox, command), sandbox.program("ntvcm"));
    peer.args(command);
    let run = |command: &mut Command| {
        time(|| {
            let text = printed(command);
            assert!(text.contains(expected) && !text.contains("ERROR"), "{command:?}: {text}");
        })
    };
    let [ours, peer] =
        measure_long([("glasstty", &mut || run(&mut ours)), ("ntvcm", &mut || run(&mut peer))]);
    let work = format!("`cpm --mhz max`, whole process, {work}");
    suite.compare(&work, ours, &[peer], Goal::TimesFaster(2.0), None);
}

/// With no terminal, the program's output is plain text, as ntvcm's is.
fn glasstty(sandbox: &Sandbox, command: &[&str]) -> Command {
    sandbox.command(&[&["cpm", "--mhz", "max"], command].concat())
}

fn printed(command: &mut Command) -> String {
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into()
}
