//! `glasstty type --headless` on a long file, beside peers that are processes too.

use crate::{
    common::Sandbox,
    drawings::{self, ANSI, Spelling, TELEVIDEO},
    emulators::{self, AS_PEER, PEERS},
    suite::{Goal, Suite, as_side, is_timed, measure_each, time},
};
use glasstty::{
    hardware::{Description, Device, Position, Style, Terminal},
    internals::workloads::{CodeSet, StreamKind},
};
use std::cell::RefCell;

const SEED: u64 = 32;

/// A terminal that is not built in, as a user would describe it.
const OWN_FILE: &str = "own.toml";
const OWN_TERMINAL: &str = r"
    name = 'Telcon Zorba'
    clear = '\EH\EE'
    move = '\EY{row+32}{col+32}'
";

/// The same screens drawn by some terminals, each from its own codes, and by peers from ANSI's.
pub struct Contest<'a> {
    pub work: &'a str,
    /// The terminals are all of one size.
    pub terminals: &'a [(&'static str, &'a [u8])],
    pub peers: &'a [&'static str],
    pub ansi: &'a [u8],
    /// Every stream is repeated as often as it takes to make the ANSI one this long.
    pub mebibytes: usize,
    pub goal: Goal,
}

impl Contest<'_> {
    /// Adds a row for each terminal. Every process, timed or not, must end on the same screen.
    pub fn run(self, suite: &mut Suite) {
        let sandbox = Sandbox::new();
        let repeats = if is_timed() { (self.mebibytes << 20).div_ceil(self.ansi.len()) } else { 2 };
        sandbox.write(OWN_FILE, OWN_TERMINAL);
        sandbox.write("ansi", self.ansi.repeat(repeats));
        let mut commands = Vec::new();
        for &(terminal, bytes) in self.terminals {
            let file = if bytes == self.ansi { "ansi" } else { terminal };
            if bytes != self.ansi {
                sandbox.write(file, bytes.repeat(repeats));
            }
            let mut command = sandbox.command(&["type", file, "--headless", "--dump-text", "-"]);
            command.args(["--emulate", terminal]);
            commands.push((terminal, command));
        }
        let description = described(self.terminals[0].0);
        let size = [description.rows(), description.columns()].map(|count| count.to_string());
        for &peer in self.peers {
            let mut command = sandbox.program(std::env::current_exe().unwrap());
            command.args([AS_PEER, peer]).args(&size).arg("ansi");
            commands.push((peer, command));
        }
        let first_screen = &RefCell::new(None);
        let mut sides = Vec::from_iter(commands.into_iter().map(|(name, mut command)| {
            (name, move || {
                let mut output = None;
                let time = time(|| output = Some(command.output().unwrap()));
                let output = output.unwrap();
                assert!(output.status.success(), "{name}: {}", output.stderr.escape_ascii());
                let screen = String::from_utf8(output.stdout).unwrap();
                assert!(!screen.trim().is_empty(), "{name} gives a blank screen for {}", self.work);
                let mut first_screen = first_screen.borrow_mut();
                let expected = first_screen.get_or_insert_with(|| screen.clone());
                assert!(
                    screen == *expected,
                    "{name} ends {} on\n{screen}and not on\n{expected}",
                    self.work
                );
                time
            })
        }));
        let timings = measure_each(&mut Vec::from_iter(sides.iter_mut().map(as_side)));
        let (ours, peers) = timings.split_at(self.terminals.len());
        for &timing in ours {
            let work =
                format!("`type` on {}: {} ({} MiB in ANSI)", timing.0, self.work, self.mebibytes);
            suite.compare(&work, timing, peers, self.goal, None);
        }
    }
}

fn described(terminal: &str) -> Description {
    Description::built_in(terminal).unwrap_or_else(|| Description::parse(OWN_TERMINAL).unwrap())
}

/// Enough strokes that a branch predictor cannot learn them.
fn drawing_length() -> usize {
    if is_timed() { 1 << 20 } else { 1 << 12 }
}

pub fn console(suite: &mut Suite) {
    for (stream, goal) in
        [(StreamKind::Lines, 5.0), (StreamKind::Colours, 3.0), (StreamKind::Moves, 3.0)]
    {
        let ansi = &stream.bytes(CodeSet::Ansi)[..];
        let (terminals, goal) = (&[("ansi.sys", ansi)], Goal::TimesFaster(goal));
        Contest { work: stream.name(), terminals, peers: &["avt"], ansi, mebibytes: 64, goal }
            .run(suite);
    }
}

/// On every terminal but `xterm-color`, which has its own goal, and `ansi.sys`, which is in `console`.
pub fn lines(suite: &mut Suite) {
    let names =
        Description::built_in_names().filter(|name| !["xterm-color", "ansi.sys"].contains(name));
    let mut terminals = Vec::from_iter(names.chain([OWN_FILE]).map(|name| {
        let description = described(name);
        ((description.rows(), description.columns()), name)
    }));
    terminals.sort();
    for of_one_size in terminals.chunk_by(|a, b| a.0 == b.0) {
        let ((_, columns), _) = of_one_size[0];
        let ansi = &ANSI.spell(&drawings::lines(SEED, drawing_length(), columns as u32))[..];
        let terminals = &Vec::from_iter(of_one_size.iter().map(|&(_, name)| (name, ansi)));
        // The other two peers take at least twice as long on lines, as the `streams` part shows.
        let (peers, goal) = (&["avt"], Goal::TimesFaster(5.0));
        Contest { work: "plain lines", terminals, peers, ansi, mebibytes: 64, goal }.run(suite);
    }
}

pub fn attributes(suite: &mut Suite) {
    let strokes = drawings::attributes(SEED, drawing_length());
    let televideo = &TELEVIDEO.spell(&strokes)[..];
    let adm31 = &Spelling::Televideo { underline_bit: 1 }.spell(&strokes)[..];
    let with_cookies = [("tvi925", televideo), ("adm31", adm31), ("wy50", televideo)];
    for (attribute_takes_cell, terminals) in
        [(true, &with_cookies[..]), (false, &[("wy60", televideo)])]
    {
        let ansi = &Spelling::Ansi { attribute_takes_cell }.spell(&strokes)[..];
        for &(terminal, bytes) in terminals {
            check_attributes(terminal, bytes, ansi);
        }
        let (work, goal) = ("an attribute every few letters", Goal::TimesFaster(3.0));
        Contest { work, terminals, peers: &PEERS, ansi, mebibytes: 24, goal }.run(suite);
    }
}

/// The processes give only their characters, so the attributes are compared here.
fn check_attributes(name: &str, bytes: &[u8], ansi: &[u8]) {
    let (mut ours, mut theirs) = (Terminal::new(&described(name)), emulators::vt100(24, 80));
    ours.write(bytes);
    theirs.process(ansi);
    let frame = ours.frame();
    for at in (0..24 * 80).map(|index| Position::new(index / 80, index % 80)) {
        let (cell, other) = (
            frame.screen().cell(at),
            theirs.screen().cell(at.row as u16, at.column as u16).unwrap(),
        );
        let style = Style::REVERSE.when(other.inverse()) | Style::UNDERLINE.when(other.underline());
        assert!(cell.glyph().to_char() == ' ' || cell.pen().style() == style, "{name} at {at:?}");
    }
}

pub fn edits(suite: &mut Suite) {
    let strokes = drawings::edits(SEED, drawing_length());
    let (televideo, ansi) = (&TELEVIDEO.spell(&strokes)[..], &ANSI.spell(&strokes)[..]);
    let terminals = &[
        ("tvi925", televideo),
        ("adm31", televideo),
        ("wy50", televideo),
        ("wy60", televideo),
        ("vt100", ansi),
    ];
    let (work, goal) = ("edits between moves", Goal::TimesFaster(3.0));
    Contest { work, terminals, peers: &PEERS, ansi, mebibytes: 24, goal }.run(suite);
}

pub fn xterm_color(suite: &mut Suite) {
    for stream in [StreamKind::Lines, StreamKind::Colours, StreamKind::Moves] {
        beside_bare_crate(suite, stream.name(), &stream.bytes(CodeSet::Ansi), 16);
    }
    let edits = ANSI.spell(&drawings::edits(SEED, drawing_length()));
    beside_bare_crate(suite, "edits between moves", &edits, 16);
}

/// `xterm-color` beside the crate that it stands on.
pub fn beside_bare_crate(suite: &mut Suite, work: &str, ansi: &[u8], mebibytes: usize) {
    let (terminals, goal) = (&[("xterm-color", ansi)], Goal::WithinTimes(1.2));
    Contest { work, terminals, peers: &["vt100"], ansi, mebibytes, goal }.run(suite);
}
