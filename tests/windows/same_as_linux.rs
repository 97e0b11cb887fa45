//! Headless runs give the same bytes as on Linux.

use crate::{
    common::{self, Sandbox},
    wine::Wine,
};
use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    thread,
};

#[test]
fn all_five_programs_give_the_same_text_pictures_sound_and_bytes() {
    const OUTPUTS: &str = "--dump-text last.txt --screenshot last.png --record-sound all.wav \
                           --capture all.bytes";
    let (wine, linux) = (Wine::start(), Sandbox::new());
    for (program, script) in [
        ("master", "master/second-game"),
        ("wf 3", "wf/whole-game"),
        ("rogue", "rogue/long-walk"),
        ("dday", "dday/stopwatch-editing"),
        ("adventure", "adventure/dying"),
    ] {
        let keys = fs::read(common::data(&format!("goldens/{script}.keys"))).unwrap();
        let arguments = format!("{program} --headless --classic --keys play.keys {OUTPUTS}");
        wine.sandbox.write("play.keys", &keys);
        wine.run(&arguments).success();
        linux.write("play.keys", &keys);
        linux.run(&Vec::from_iter(arguments.split_whitespace())).success();
        assert!(!linux.text("last.txt").trim().is_empty(), "{program}");
        for name in OUTPUTS.split_whitespace().filter(|word| !word.starts_with("--")) {
            assert!(wine.sandbox.read(name) == linux.read(name), "{program}: {name} differs");
        }
    }
}

#[test]
fn connect_talks_to_a_server_and_ends_when_that_hangs_up() {
    let wine = Wine::start();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let server = thread::spawn(move || {
        let (mut line, _) = listener.accept().unwrap();
        line.write_all(b"login: ").unwrap();
        let mut name = [0; 4];
        line.read_exact(&mut name).unwrap();
        line.write_all(b"\r\nWelcome").unwrap();
        name
    });
    wine.sandbox.write("login.keys", "ann\n<Wait 60000>");
    let command = format!("connect tcp://{address} --headless --keys login.keys --dump-text -");
    assert!(wine.run(&command).success().starts_with("login:\nWelcome"));
    assert_eq!(&server.join().unwrap(), b"ann\r");
    assert!(wine.run(&command).failure(1).contains("the connection was refused"));
    assert!(wine.run("connect COM77 --headless").failure(1).contains("there is no such port"));
}
