//! Fonts and rendering, for benchmarks and fuzz targets.

pub use crate::bench::pixels::PixelWorkload;
use crate::hardware::{
    adapter::{Adapter, AdapterKind},
    cell::{Cell, Glyph, Pen},
    colour::Rgb,
    face::Face,
    font::Font,
    frame::Frame,
    raster::{Moment, Phosphor, Rasteriser},
    terminal::Description,
};

/// The colour of each number in a frame's cells or pixels.
pub fn palette(frame: &Frame) -> [Rgb; 256] {
    Rasteriser::default().palette(frame)
}

/// The built-in terminals, but for those whose face an earlier one has.
pub fn terminals_with_distinct_faces() -> Vec<&'static str> {
    let mut names: Vec<&str> = Vec::new();
    for name in Description::built_in_names() {
        let face = Face::named(name);
        if names.iter().all(|earlier| Face::named(earlier) != face) {
            names.push(name);
        }
    }
    names
}

/// Reads a font file and, if it is accepted, draws every code with it.
pub fn fuzz_font(bytes: &[u8]) {
    let Ok(font) = Font::from_bytes(bytes) else { return };
    let mut adapter = Adapter::new(AdapterKind::Hercules);
    adapter.set_text_size(1, 255);
    for (code, cell) in (1..=255).zip(adapter.screen_mut().row_mut(0)) {
        *cell = Cell::new(Glyph::from_code(code), Pen::from_attribute(code));
    }
    Rasteriser::new(Some(font), Phosphor::Green).render_indexed(&adapter.frame(), Moment::Lit);
}
