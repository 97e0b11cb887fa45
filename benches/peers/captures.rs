//! What real programs send to a TeleVideo and to a VT100, captured when the benchmark runs.

use crate::{
    common::Sandbox,
    drawings::{ANSI, TELEVIDEO, read_capture},
    emulators::PEERS,
    processes::run_quietly,
    suite::{Goal, Suite, is_timed},
    typed::{Contest, beside_bare_crate},
};
use glasstty::Random;
use std::{fs, path::Path, thread};

/// It names a folder with WordStar 3, installed for a Kaypro or a TeleVideo.
const WORDSTAR_VARIABLE: &str = "GLASSTTY_WORDSTAR";

const MEBIBYTES: usize = 32;

pub fn run(suite: &mut Suite) {
    if suite.has_programs("vim", &["vim"]) {
        let commands = [
            "<Ctrl-f>",
            "<Ctrl-f>",
            "<Ctrl-b>",
            "j,j,j,j,j,j,j,j,j,j,j,j",
            "k,k,k,k,k,k,k,k",
            "w,w,w,w,w,w",
            "d,d",
            "x,x,x",
            "o,s,o,m,e, ,w,o,r,d,s,<Esc>",
        ];
        // What vim leaves on its last row depends on how many keys it finds waiting.
        let keys = timed_keys(&commands) + ":redraw!\n";
        let vim = [
            "run",
            "--",
            "vim",
            "-u",
            "NONE",
            "-N",
            "-n",
            "-i",
            "NONE",
            "-c",
            "syntax on",
            "text.rs",
        ];
        let [televideo, ansi, xterm] = captures(["tvi925", "vt100", "xterm-color"], &vim, &keys);
        compare(suite, "vim", &televideo, &ansi);
        beside_bare_crate(suite, "a capture of vim", &xterm, MEBIBYTES);
    }
    if suite.has_programs("less", &["less"]) {
        let commands = [" ", " ", "d", "u", "j,j,j,j,j,j,j,j", "k,k,k,k,k", "/,t,h,e,<Enter>"];
        let less = ["run", "--", "less", "text.rs"];
        let [televideo, ansi] = captures(["tvi925", "vt100"], &less, &timed_keys(&commands));
        compare(suite, "less", &televideo, &ansi);
    }

    let commands = [
        "hhhh", "jj", "kk", "llll", "hhhhhhhh", "jjjj", "kkkk", "llllllll", "y", "u", "b", "n",
        " ", "i ",
    ];
    let keys = format!("<Seed 3> {}", choose(&commands, 600).concat());
    let [televideo, ansi] = captures(["tvi925", "vt100"], &["rogue"], &keys);
    compare(suite, "Rogue", &televideo, &ansi);

    match std::env::var_os(WORDSTAR_VARIABLE) {
        Some(folder) => wordstar(suite, folder.as_ref()),
        None => suite.note(format!(
            "{WORDSTAR_VARIABLE} names no folder with WS.COM, so the WordStar rows are left out."
        )),
    }
}

fn compare(suite: &mut Suite, program: &str, televideo: &[u8], ansi: &[u8]) {
    let (work, terminals) =
        (&format!("a capture of {program}"), &[("tvi925", televideo), ("vt100", ansi)]);
    Contest {
        work,
        terminals,
        peers: &PEERS,
        ansi,
        mebibytes: MEBIBYTES,
        goal: Goal::TimesFaster(3.0),
    }
    .run(suite);
}

/// WordStar is installed for one terminal, so its codes are translated one for one.
fn wordstar(suite: &mut Suite, folder: &Path) {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if name.starts_with("WS") {
            sandbox.write(&name, fs::read(entry.path()).unwrap());
        }
    }
    let commands = [
        "<Ctrl-c>",
        "<Ctrl-c>",
        "<Ctrl-r>",
        "<Ctrl-y>",
        "more words ",
        &"<Ctrl-x>".repeat(6),
        &"<Ctrl-f>".repeat(4),
        &"<Ctrl-z>".repeat(3),
    ];
    let keys = format!("<Wait 5000>{}<Wait 1500>", choose(&commands, 60).join("<Wait 1500>"));
    let strokes = read_capture(&capture(&sandbox, &["cpm", "WS.COM", "TEXT.RS"], &keys));
    compare(suite, "WordStar", &TELEVIDEO.spell(&strokes), &ANSI.spell(&strokes));
}

/// A seeded choice of `count` commands, or of a tenth as many when nothing is timed.
fn choose<'a>(commands: &[&'a str], count: usize) -> Vec<&'a str> {
    let (mut random, count) = (Random::new(32), if is_timed() { count } else { count / 10 });
    (0..count).map(|_| commands[random.below(commands.len() as u32) as usize]).collect()
}

/// A key every 10 ms, from commands whose keys are parted by commas. A key with no time would wait
/// for a fifth of a second.
fn timed_keys(commands: &[&str]) -> String {
    let keys = choose(commands, 60).into_iter().flat_map(|command| command.split(','));
    (100..).zip(keys).map(|(tick, key)| format!("<At {}>{key}", tick * 10)).collect()
}

/// The same session on each terminal. They run at once, since they mostly wait.
fn captures<const N: usize>(terminals: [&str; N], command: &[&str], keys: &str) -> [Vec<u8>; N] {
    thread::scope(|scope| {
        let sessions = terminals.map(|terminal| {
            let command = [&[command[0], "--emulate", terminal], &command[1..]].concat();
            scope.spawn(move || capture(&Sandbox::new(), &command, keys))
        });
        sessions.map(|session| session.join().unwrap())
    })
}

/// Runs a subcommand of glasstty beside `text.rs`, which has prose and source from this project.
fn capture(sandbox: &Sandbox, command: &[&str], keys: &str) -> Vec<u8> {
    let text = concat!(
        include_str!("../../docs/architecture.md"),
        include_str!("../../src/hardware/screen.rs"),
        include_str!("../../src/hardware/terminal/code.rs"),
        include_str!("../../docs/cpm.md"),
    );
    // Terminals differ in the last column.
    let short_line =
        |line: &'static str| line.chars().filter(char::is_ascii).take(78).chain(['\n']);
    sandbox.write("text.rs", String::from_iter(text.lines().flat_map(short_line)));
    sandbox.write("keys", keys);
    let options = [command[0], "--headless", "--keys", "keys", "--capture", "capture"];
    run_quietly(sandbox.command(&options).args(&command[1..]));
    // vim probes the terminal with a character beyond ASCII, which a piece for avt must not split.
    sandbox.read("capture").into_iter().filter(u8::is_ascii).collect()
}
