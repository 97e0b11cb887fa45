//! What benchmarks and fuzz targets need of the insides. Nothing here is promised to stay.

#![allow(missing_docs)]

pub mod adventure;
pub mod dday;
pub mod import;
pub mod pixels;
pub mod rogue;
pub mod terminal;
pub mod wf;
