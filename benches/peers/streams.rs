//! Bytes to screen.

use crate::{
    emulators::{Emulator, PEERS, peer},
    suite::{Goal, Suite, as_side, time},
};
use glasstty::{
    hardware::{AdapterKind, Description, Device},
    internals::workloads::{COLUMNS, CodeSet, ROWS, StreamKind},
};

fn ours(name: &str) -> Box<dyn Device> {
    Description::built_in(name).unwrap().device(AdapterKind::Vga)
}

/// The built-in VT100 has no colours, and would have less to do than its peers.
fn vt100_for(stream: StreamKind) -> Box<dyn Device> {
    let has_colours = stream == StreamKind::Colours;
    let text = format!("base = 'vt100'\nrows = {ROWS}\nansi_colour = {has_colours}");
    Description::parse(&text).unwrap().device(AdapterKind::Vga)
}

pub fn run(suite: &mut Suite) {
    for (stream, ansi_sys_goal, vt100_goal) in [
        (StreamKind::Lines, 4.0, 3.0),
        (StreamKind::Colours, 2.5, 2.0),
        (StreamKind::Moves, 2.5, 2.0),
    ] {
        beside_peers(suite, "ANSI.SYS", ours("ansi.sys"), stream, ansi_sys_goal);
        beside_peers(suite, "DEC VT100", vt100_for(stream), stream, vt100_goal);
        if stream != StreamKind::Colours {
            televideo(suite, stream);
        }
    }
}

fn beside_peers(
    suite: &mut Suite,
    name: &'static str,
    mut device: Box<dyn Device>,
    stream: StreamKind,
    goal: f64,
) {
    let (bytes, work) = (stream.bytes(CodeSet::Ansi), format!("{name}, {}", stream.name()));
    device.feed_all(&bytes);
    let expected = device.rows(0..ROWS);
    let mut peers = PEERS.map(|name| {
        let (bytes, mut peer) = (&bytes, peer(name, ROWS, COLUMNS));
        peer.feed_all(bytes);
        assert!(peer.rows(0..ROWS) == expected, "{name} gives another screen for {work}");
        (name, move || time(|| peer.feed_all(bytes)))
    });
    let [first, second, third] = peers.each_mut().map(as_side);
    let mut own = || time(|| device.feed_all(&bytes));
    let [own, others @ ..] = suite.measure(&work, [(name, &mut own), first, second, third]);
    suite.compare(&work, own, &others, Goal::TimesFaster(goal), Some(bytes.len()));
}

/// The same moves and text in each one's own codes. The Televideo's stream is the 1 MiB one.
fn televideo(suite: &mut Suite, stream: StreamKind) {
    let work = format!("Televideo, {}", stream.name());
    let (own, ansi) = (stream.bytes(CodeSet::Televideo), stream.bytes(CodeSet::Ansi));
    let (mut terminal, mut console) = (ours("tvi925"), ours("ansi.sys"));
    terminal.feed_all(&own);
    console.feed_all(&in_ansi_codes(&own));
    // The console has a row more, which shows as an older line above scrolling text.
    let first = usize::from(stream == StreamKind::Lines);
    assert!(
        terminal.rows(0..24) == console.rows(first..first + 24),
        "the screens differ for {work}"
    );
    let mut terminal = || time(|| terminal.feed_all(&own));
    let mut console = || time(|| console.feed_all(&ansi));
    let [terminal, console] =
        suite.measure(&work, [("tvi925", &mut terminal), ("ANSI.SYS", &mut console)]);
    suite.compare(&work, terminal, &[console], Goal::WithinTimes(1.0), Some(own.len()));
}

fn in_ansi_codes(televideo: &[u8]) -> Vec<u8> {
    let translate = |piece: &[u8]| match *piece {
        [b'=', row, column, ref text @ ..] if televideo[0] == 0x1b => {
            [format!("\x1b[{};{}H", row - 31, column - 31).as_bytes(), text].concat()
        }
        _ => piece.to_vec(),
    };
    televideo.split(|&byte| byte == 0x1b).flat_map(translate).collect()
}
