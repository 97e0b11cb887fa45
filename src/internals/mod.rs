//! What benchmarks and fuzz targets need of the insides. Nothing here is promised to stay.

#![allow(missing_docs)]

pub mod adventure;
pub mod bench;
pub mod console;
pub mod dday;
pub mod guests;
pub mod import;
pub mod installer;
pub mod master;
pub mod opening;
pub mod pixels;
pub mod rogue;
pub mod terminal;
pub mod wf;
pub mod window;

/// Seeded streams, text screens, games and a program for the Z80.
pub mod workloads {
    pub use crate::bench::{games::*, workloads::*};
}
