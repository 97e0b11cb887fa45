//! Holds the lines between the layers.

use std::{fs, path::Path};

/// Each file under `folder` with its code, leaving out comments, tests and their samples.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        let whole = Path::new(env!("CARGO_MANIFEST_DIR")).join(&path);
        if path.file_stem().is_some_and(|stem| stem == "tests" || stem == "samples") {
            continue;
        } else if whole.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(whole).unwrap();
            let code = text
                .split("mod tests {")
                .next()
                .unwrap()
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            found.push((path.display().to_string(), code.collect::<Vec<_>>().join("\n")));
        }
    }
    found
}

#[track_caller]
fn assert_never_names(folder: &str, forbidden: &[&str]) {
    let sources = sources(Path::new(folder));
    assert!(!sources.is_empty());
    for (path, code) in sources {
        for word in forbidden {
            let in_word = |character: char| character.is_alphanumeric() || character == '_';
            let is_whole = |(at, _): (usize, &str)| {
                let goes_on =
                    word.ends_with(in_word) && code[at + word.len()..].starts_with(in_word);
                !code[..at].ends_with(in_word) && !goes_on
            };
            assert!(!code.match_indices(word).any(is_whole), "{path} names {word}");
        }
    }
}

const THE_OUTSIDE: &[&str] = &[
    "crossterm",
    "minifb",
    "rustix",
    "stdout",
    "stdin",
    "stderr",
    "println!",
    "eprintln!",
    "print!",
    "fs::",
    "env::",
    "Disk",
    "SystemTime",
    "Instant",
    "now_utc",
    "now_local",
    "getrandom",
    "host::",
    "cli::",
    "launch::",
];

#[test]
fn programs_see_only_the_machine() {
    assert_never_names("src/programs", THE_OUTSIDE);
}

#[test]
fn hardware_knows_no_host_and_no_program() {
    assert_never_names(
        "src/hardware",
        &[THE_OUTSIDE, &["programs::", "machine::", "storage::"]].concat(),
    );
}

#[test]
fn conversions_know_no_program() {
    assert_never_names("src/convert", &[THE_OUTSIDE, &["programs::"]].concat());
}

#[test]
fn no_program_imports_another() {
    let programs = ["adventure", "dday", "master", "rogue", "wf"];
    for program in programs {
        let others: Vec<_> = programs
            .iter()
            .filter(|&&other| other != program)
            .map(|other| format!("{other}::"))
            .collect();
        assert_never_names(
            &format!("src/programs/{program}"),
            &others.iter().map(String::as_str).collect::<Vec<_>>(),
        );
    }
}
