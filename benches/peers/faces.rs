//! Text to pixels in each terminal's own face, beside filling a buffer of that size.

use crate::suite::{Goal, Suite, is_timed, time};
use glasstty::{
    hardware::{AdapterKind, Description, Device, Encoder, Moment},
    internals::{
        pixels::terminals_with_distinct_faces,
        workloads::{FrameChange, TextWorkload},
    },
};
use std::hint::black_box;

/// Terminals that each show other random text, with whatever highlights stand in for its colours.
fn terminals(description: &Description) -> Vec<Box<dyn Device>> {
    let mut frames = TextWorkload::new(description.rows());
    let terminal = |_| {
        let (mut device, mut bytes) = (description.device(AdapterKind::Vga), Vec::new());
        Encoder::new(description).paint(frames.advance(FrameChange::AllCells), &mut bytes);
        device.write(&bytes);
        device
    };
    // Too many for a branch predictor to learn.
    (0..if is_timed() { 64 } else { 2 }).map(terminal).collect()
}

pub fn run(suite: &mut Suite) {
    for name in terminals_with_distinct_faces() {
        let mut terminals = terminals(&Description::built_in(name).unwrap());
        let frames: Vec<_> = terminals.iter_mut().map(|terminal| terminal.frame()).collect();
        let mut rasteriser = glasstty::hardware::Rasteriser::default();
        let (width, height) = rasteriser.size(&frames[0]);
        let work = format!("text to {width}x{height} pixels, in the face of {name}");

        rasteriser.render(&frames[0], Moment::Lit);
        let changed = rasteriser.render(&frames[1], Moment::Lit).changed.unwrap();
        assert!(changed.rows.len() > height * 3 / 4, "{work}: too little is redrawn");

        let mut buffer = vec![0_u32; width * height];
        let mut fill = || time(|| black_box(&mut buffer).fill(black_box(0x12_3456)));
        let mut frames = frames.iter().cycle();
        let mut ours = || {
            let frame = frames.next().unwrap();
            time(|| rasteriser.render(frame, Moment::Lit).pixels.len())
        };
        let [ours, fill] =
            suite.measure(&work, [("glasstty", &mut ours), ("filling the buffer", &mut fill)]);
        suite.compare(&work, ours, &[fill], Goal::WithinTimes(2.0), None);
    }
}
