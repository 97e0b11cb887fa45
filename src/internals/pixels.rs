//! Rendering, for benchmarks.

pub use crate::bench::pixels::PixelWorkload;
use crate::hardware::{Description, Frame, Rasteriser, Rgb, face::Face};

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
