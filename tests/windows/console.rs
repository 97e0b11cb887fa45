//! Keys from the console, and the events with which Windows ends a console's programs.

use crate::{common::xvfb::Running, wine::Wine};
use std::process::Stdio;

const CTRL_C: &str = "0";
const CTRL_BREAK: &str = "1";
const CLOSE: &str = "2";

#[test]
fn every_console_event_saves_the_game_on_every_host() {
    let wine = Wine::start();
    for (host, event) in [
        ("--no-window", CLOSE),
        ("--no-window", CTRL_BREAK),
        ("--plain", CTRL_C),
        ("--plain", CLOSE),
        ("--window --keys walk.keys", CTRL_C),
        ("--window --keys walk.keys", CLOSE),
    ] {
        println!("{host}, event {event}");
        wine.sandbox.write("walk.keys", "no\nenter\n");
        let game = format!("glasstty.exe adventure --no-sound --record-keys typed {host}");
        let mut console = wine.program("in_console.exe", &[&game, "no\renter\r", event]);
        let mut console = Running(console.stdin(Stdio::piped()).spawn().unwrap());
        wine.wait_for_keys("no\nenter\n");
        drop(console.0.stdin.take());
        assert_eq!(console.wait().code(), Some(0));
        wine.take_adventure_save();
        assert!(!wine.list(".").iter().any(|name| name.ends_with(".tmp")));
    }
}
