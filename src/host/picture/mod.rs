//! Frames as picture files: PNG screenshots and GIF recordings.

mod recorder;
mod reel;
mod screenshot;

pub(crate) use recorder::GifRecorder;
pub(crate) use screenshot::{Shape, save_png, write_png};
