//! Frames as picture files: PNG screenshots and GIF recordings.

mod recorder;
mod reel;
mod screenshot;
#[cfg(test)]
mod tests;

pub(crate) use recorder::GifRecorder;
pub(crate) use screenshot::{Shape, write_png};
