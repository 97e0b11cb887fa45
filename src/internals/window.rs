//! The window's scaler and the terminal graphics, for benchmarks and fuzz targets.

use crate::{
    hardware::{
        Frame, Picture,
        raster::{Moment, Rasteriser},
    },
    host::{
        inline::{Abilities, Geometry, Inline, Probe, Protocol},
        window::{Tube, scale::TUBE},
    },
};

/// Brings each frame into a window's buffer, and gives a pixel of the result.
pub fn scaler(width: usize, height: usize, crt: bool) -> impl FnMut(&Frame) -> u32 {
    let (mut rasteriser, mut tube) = (Rasteriser::default(), Tube::new(crt));
    move |frame| {
        tube.update(&rasteriser.render(frame, Moment::Lit), (width, height), TUBE);
        tube.pixels()[height / 2 * width + width / 2]
    }
}

/// Encodes each picture for a terminal of 100 by 38 cells of 10 by 20, and gives the bytes it took.
pub fn inline_encoder(kitty: bool) -> impl FnMut(&Picture) -> usize {
    let protocol = if kitty { Protocol::Kitty } else { Protocol::Sixel };
    let (mut inline, mut out) = (Inline::new(protocol, Abilities::default()), Vec::new());
    move |picture| {
        out.clear();
        inline.draw(
            picture,
            Geometry { columns: 100, rows: 38, width: 1000, height: 760 },
            &mut out,
        );
        out.len()
    }
}

/// Reads a terminal's answers, then draws for the terminal that they describe.
pub fn fuzz_terminal_answers(bytes: &[u8]) {
    let (mut probe, mut typed) = (Probe::default(), Vec::new());
    probe.feed(bytes, &mut typed);
    let abilities = probe.finish(&mut typed);
    assert!(typed.len() <= bytes.len());
    if let Some(protocol) = abilities.protocol() {
        let geometry = Geometry { columns: 3, rows: 4, width: 0, height: 0 };
        Inline::new(protocol, abilities).draw(&Picture::new(4, 3), geometry, &mut Vec::new());
    }
}
