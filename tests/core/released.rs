//! What was written against a release keeps working.

use crate::common::{self, Sandbox};
use std::{
    fs,
    panic::{RefUnwindSafe, UnwindSafe},
    path::Path,
};

// The first release's examples, unchanged. It is enough that they compile.
#[allow(dead_code)]
#[path = "../data/released_examples/embed.rs"]
mod embed;
#[allow(dead_code)]
#[path = "../data/released_examples/snake.rs"]
mod snake;

// Callers of the first release may rely on these, which a new field could take away.
const _: fn(glasstty::Program) -> Box<dyn Send + Sync + UnwindSafe + RefUnwindSafe> =
    |program| Box::new(program);

/// Replays each `NAME.keys` in the program's folder, with the words in `NAME.args` if there is
/// one. `NAME.screen` is the last screen that the first release showed.
fn replay_all(program: &str) {
    let folder = common::data("released").join(program);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = files.filter(|path| path.extension().unwrap() == "keys").collect();
    assert!(!scripts.is_empty());
    scripts.iter().for_each(|script| replay(program, script));
}

fn replay(program: &str, script: &Path) {
    let read = |ending| fs::read_to_string(script.with_extension(ending));
    let words = read("args").unwrap_or_default();
    let command = Some(program).filter(|&program| program != "menu");
    let arguments: Vec<_> = command.into_iter().chain(words.split_whitespace()).collect();
    let sandbox = Sandbox::new();
    // They were recorded with a throwaway home, whose path no screen shows.
    let mut command = sandbox.command(&arguments);
    command.env_remove("GLASSTTY_HOME").args(["--headless", "--dump-text", "-", "--keys"]);
    let screen = common::Ran(command.arg(script).output().unwrap()).success();
    assert_eq!(screen, read("screen").unwrap(), "{}", script.display());
}

#[test]
fn key_scripts_give_the_screens_of_the_first_release() {
    for folder in fs::read_dir(common::data("released")).unwrap() {
        replay_all(folder.unwrap().file_name().to_str().unwrap());
    }
}
