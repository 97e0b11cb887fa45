//! A pipe is read when the user names it, and never when it is only found in a folder.

use crate::common::{BINARY, Sandbox, xvfb::Running};
use std::fs::File;

fn make_fifo(sandbox: &Sandbox, name: &str) {
    std::fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
    assert!(sandbox.program("mkfifo").arg(name).status().unwrap().success());
}

/// All that the command prints. It fails the test if the command blocks.
fn printed(sandbox: &Sandbox, arguments: &str) -> String {
    let mut command = sandbox.command(&Vec::from_iter(arguments.split(' ')));
    let log = File::create(sandbox.path("log")).unwrap();
    Running(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap()).wait();
    sandbox.text("log")
}

#[test]
fn view_leaves_out_a_pipe_in_a_folder_and_a_link_to_one() {
    let sandbox = Sandbox::new();
    make_fifo(&sandbox, "art/b.txt");
    std::os::unix::fs::symlink("b.txt", sandbox.path("art/c.ans")).unwrap();
    sandbox.write("art/d.txt", "the picture");
    let text = printed(&sandbox, "view art --headless --dump-text -");
    for wanted in ["left out b.txt", "left out c.ans", "the picture"] {
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn a_pipe_among_the_stored_files_holds_nothing_up() {
    for (fifo, arguments) in [
        ("home/terminals/mine.toml", "terminal list"),
        ("home/adventure/game-1.save", "adventure --headless"),
        ("home/adventure/checkpoint-1", "adventure --headless"),
        ("home/rogue/checkpoint-1", "rogue --headless"),
        ("home/wf/WFSEEN.DAT", "wf --headless"),
        ("game.save", "adventure game.save --headless"),
        ("T.COM", "cpm t --headless"),
    ] {
        let sandbox = Sandbox::new();
        make_fifo(&sandbox, fifo);
        printed(&sandbox, arguments);
        assert!(!sandbox.path(fifo).is_file(), "{fifo} was replaced");
    }
}

#[test]
fn a_named_pipe_is_read_and_can_be_viewed_twice() {
    let sandbox = Sandbox::new();
    sandbox.write("second.txt", "second");
    make_fifo(&sandbox, "first");
    make_fifo(&sandbox, "keys");
    let script = "printf piped > first & printf np > keys & \
                  exec \"$0\" view first second.txt --headless --keys keys --dump-text screen";
    let mut command = sandbox.program("sh");
    assert!(Running(command.args(["-c", script, BINARY]).spawn().unwrap()).wait().success());
    assert!(sandbox.text("screen").starts_with("piped"));
}
