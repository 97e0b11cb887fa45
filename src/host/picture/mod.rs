//! Frames as picture files: PNG screenshots and GIF recordings.

mod gif_frames;
mod recorder;
mod screenshot;
#[cfg(test)]
mod tests;

pub(crate) use recorder::GifRecorder;
pub(crate) use screenshot::{Shape, check_png_size, write_png};
