//! The terminal that the user is sitting at, whatever modern kind it is.

pub(crate) mod abilities;
pub(crate) mod decoder;
mod output;
pub(crate) mod painter;
mod rendition;
