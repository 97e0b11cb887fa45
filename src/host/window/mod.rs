//! The pixel window.

pub(crate) mod scale;
