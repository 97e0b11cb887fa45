//! Frames as picture files: PNG screenshots and GIF recordings.

mod screenshot;

pub(crate) use screenshot::{Shape, save_png, write_png};
