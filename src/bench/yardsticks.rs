//! The five rows of `glasstty bench`: each of our jobs, and a yardstick that does the same work.

use super::{
    built_in,
    games::aimless_rogue_screens,
    medians,
    pixels::PixelWorkload,
    report::Measurement,
    timed,
    workloads::{
        COLUMNS, CodeSet, FrameChange, PIECE_BYTES, ROWS, StreamKind, TextWorkload,
        checksum_letter, checksum_program,
    },
};
use crate::{
    hardware::{
        AdapterKind, Colouring, Encoder, Frame, Screen,
        raster::difference,
        z80::{Stop, TRAP, Z80},
    },
    host::modern::{
        abilities::{Abilities, Depth},
        painter::Painter,
    },
};
use std::{hint::black_box, time::Duration};

/// One row of the summary.
pub(crate) struct Comparison {
    pub title: &'static str,
    /// What both sides are given to do.
    pub work: &'static str,
    pub yardstick: &'static str,
    /// Measures glasstty and then the yardstick, in about this much time in all.
    pub measure: fn(Duration) -> [Measurement; 2],
}

pub(super) static COMPARISONS: [Comparison; 5] = [
    Comparison {
        title: "Bytes to cells",
        work: "mixed ANSI text",
        yardstick: "the vt100 crate",
        measure: bytes_to_cells,
    },
    Comparison {
        title: "Cells to pixels",
        work: "all of 720x400",
        yardstick: "a plain fill",
        measure: cells_to_pixels,
    },
    Comparison {
        title: "A frame to a terminal",
        work: "all of 80x25",
        yardstick: "the vt100 crate",
        measure: frame_to_terminal,
    },
    Comparison {
        title: "Bytes to a real one",
        work: "Rogue on a TeleVideo",
        yardstick: "a plain diff",
        measure: |_| bytes_to_real_terminal(),
    },
    Comparison {
        title: "The Z80",
        work: "a checksum loop",
        yardstick: "native code",
        measure: z80,
    },
];

/// A terminal of the `vt100` crate, with no scrollback.
fn vt100_crate() -> vt100::Parser {
    let size = |length: usize| (length as u16).try_into().expect("it is not zero");
    vt100::Parser::new(size(ROWS), size(COLUMNS), 0)
}

fn bytes_to_cells(budget: Duration) -> [Measurement; 2] {
    let kinds = [StreamKind::Lines, StreamKind::Colours, StreamKind::Moves];
    let bytes = kinds.map(|kind| kind.bytes(CodeSet::Ansi)).concat();
    let (mut device, mut parser) = (built_in("ansi.sys").device(AdapterKind::Vga), vt100_crate());
    let pieces = || bytes.chunks(PIECE_BYTES);
    let times = medians(budget, || {
        [
            timed(|| {
                pieces().for_each(|piece| device.write(piece));
                device.frame().screen().cursor()
            }),
            timed(|| pieces().for_each(|piece| parser.process(piece))),
        ]
    });
    times.map(|time| Measurement::of_stream(bytes.len(), time))
}

fn cells_to_pixels(budget: Duration) -> [Measurement; 2] {
    let mut workload = PixelWorkload::text(9);
    let mut buffer = workload.full().to_vec();
    let times = medians(budget, || {
        [
            timed(|| workload.full().len()),
            timed(|| black_box(&mut buffer).fill(black_box(0x12_3456))),
        ]
    });
    times.map(|time| Measurement::of_frames(1, time))
}

/// Each side finds and encodes the changes. Getting a frame into the crate's own form is not timed.
fn frame_to_terminal(budget: Duration) -> [Measurement; 2] {
    let abilities = Abilities { depth: Depth::Sixteen, unicode: true };
    let (mut painter, mut frames) =
        (Painter::new(abilities, ROWS, COLUMNS), TextWorkload::new(ROWS));
    let (mut before, mut after, mut bytes) = (vt100_crate(), vt100_crate(), Vec::new());
    let times = medians(budget, || {
        let frame = Frame::of_text(frames.advance(FrameChange::AllCells));
        bytes.clear();
        let ours = timed(|| bytes.extend_from_slice(painter.paint(&frame)));
        after.process(&bytes);
        let theirs = timed(|| after.screen().contents_diff(before.screen()));
        before.process(&bytes);
        [ours, theirs]
    });
    times.map(|time| Measurement::of_frames(1, time))
}

/// Bytes are counted and not timed, so these figures are the same on every computer.
fn bytes_to_real_terminal() -> [Measurement; 2] {
    let (description, mut bytes) = (built_in("tvi925"), Vec::new());
    let (mut frames, mut plain_bytes) = (0, 0);
    for seed in 1..=5 {
        let screens = aimless_rogue_screens(seed);
        let mut encoder = Encoder::new(&description);
        screens.iter().for_each(|screen| encoder.paint(screen, &mut bytes));
        let blank = Screen::new(description.rows(), description.columns(), Colouring::Phosphor);
        let pairs = std::iter::once(&blank).chain(&screens).zip(&screens);
        plain_bytes += pairs.map(|(old, new)| plain_diff_bytes(old, new)).sum::<usize>();
        frames += screens.len();
    }
    [bytes.len(), plain_bytes]
        .map(|bytes| Measurement::default().with_bytes(bytes as f64 / frames as f64))
}

/// What it takes to send each row from its first change to its last, and then place the cursor.
fn plain_diff_bytes(old: &Screen, new: &Screen) -> usize {
    /// A TeleVideo's `ESC = row column`.
    const MOVE_BYTES: usize = 4;
    let changes = (0..new.rows()).filter_map(|row| difference(old.row(row), new.row(row)));
    let text: usize = changes.map(|columns| MOVE_BYTES + columns.len()).sum();
    text + if text > 0 || old.cursor() != new.cursor() { MOVE_BYTES } else { 0 }
}

/// Native code's figure is the clock at which a Z80 would finish as soon.
fn z80(budget: Duration) -> [Measurement; 2] {
    const ROUNDS: u16 = 20;
    const BDOS: u16 = 5;
    let mut loaded = Box::<Z80>::default();
    loaded.memory.write(BDOS, &TRAP);
    loaded.memory.write(0x100, &checksum_program(ROUNDS));
    loaded.registers.pc = 0x100;
    let mut cycles = 0;
    let times = medians(budget, || {
        let (mut z80, mut stop, mut letter) = (loaded.clone(), Stop::OutOfCycles, 0);
        let ours = timed(|| (cycles, stop) = z80.run(u64::MAX));
        let native = timed(|| letter = checksum_letter(black_box(ROUNDS)));
        assert_eq!((stop, z80.registers.de as u8), (Stop::Trap(BDOS), letter));
        [ours, native]
    });
    times.map(|time| Measurement::of_cycles(cycles, time))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::{Pen, Position};

    #[test]
    fn a_plain_diff_sends_only_the_changed_part_of_a_row() {
        let old = Screen::new(24, 80, Colouring::Phosphor);
        let mut new = old.clone();
        assert_eq!(plain_diff_bytes(&old, &new), 0);
        new.put(Position::new(3, 10), "a b", Pen::PLAIN);
        assert_eq!(plain_diff_bytes(&old, &new), b"\x1b=#*a b\x1b=  ".len());
    }
}
