//! Adventure, played through the real binary.

#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "linux")]
mod killed;
mod on_a_terminal;
mod piped;
mod wizard;

use common::Sandbox;

/// Runs Adventure with these arguments on commands that are parted by commas.
fn play(sandbox: &Sandbox, arguments: &str, commands: &str) -> String {
    let arguments: Vec<_> = ["adventure"].into_iter().chain(arguments.split_whitespace()).collect();
    sandbox.run_with_input(&arguments, (commands.replace(", ", "\n") + "\n").as_bytes()).success()
}

/// Each piece must come after the one before, wherever lines happen to break.
#[track_caller]
fn assert_says(output: &str, pieces: &[&str]) {
    let flowing = output.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut rest = flowing.as_str();
    for piece in pieces {
        let found = rest.split_once(piece);
        rest =
            found.unwrap_or_else(|| panic!("{piece:?} is missing or out of place in\n{output}")).1;
    }
}

const FIRST_SAVE: &str = "home/adventure/game-1.save";
