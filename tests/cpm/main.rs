//! `glasstty cpm`, through the real binary, with small Z80 programs that are put together here.

#[path = "../common/mod.rs"]
mod common;

mod archives;
mod assembler;
mod bios;
mod command_line;
mod console;
mod drives;
mod file_names;
mod files;
mod keys;
mod other_writers;
mod outputs;
#[cfg(unix)]
mod paste;
mod pipes;
mod prompt;
mod random_programs;
mod saving;
mod undo;
mod which_terminal;

use assembler::Z80;
use common::{Ran, Sandbox};

/// So many records, each filled with its own number.
fn records(count: usize) -> Vec<u8> {
    (0..count).flat_map(|record| [record as u8; 128]).collect()
}

/// What a headless run sent to its terminal, and what it told the user at the end.
struct Outcome {
    sent: Vec<u8>,
    remarks: String,
}

/// A sandbox whose folder `a` holds these files.
fn drive_with(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("a/{name}"), bytes));
    sandbox
}

/// Runs the program as `a/T.COM`, which must end with status 0.
#[track_caller]
fn run_in(sandbox: &Sandbox, program: &Z80, arguments: &[&str], keys: &str) -> Outcome {
    sandbox.write("a/T.COM", program.image());
    sandbox.write("keys", keys);
    let headless = ["cpm", "a/T.COM", "--headless", "--keys", "keys", "--capture", "sent"];
    let remarks = sandbox.run(&[&headless, arguments].concat()).failure(0);
    Outcome { sent: sandbox.read("sent"), remarks }
}

/// A small program or archive from `tests/data/cpm`.
fn sample(name: &str) -> Vec<u8> {
    std::fs::read(common::data(&format!("cpm/{name}"))).unwrap()
}

/// Runs `glasstty cpm` in a pipe.
fn with_input(sandbox: &Sandbox, arguments: &[&str], input: &str) -> Ran {
    sandbox.run_with_input(&[&["cpm"], arguments].concat(), input.as_bytes())
}

/// What a program sends, given these keys and an empty drive.
#[track_caller]
fn sent(program: &Z80, keys: &str) -> Vec<u8> {
    run_in(&Sandbox::new(), program, &[], keys).sent
}

/// The names in a folder of the sandbox, but for the program's and the hidden folder's.
fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name != "T.COM" && name != ".glasstty-undo");
    names.sort();
    names
}
