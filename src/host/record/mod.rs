//! Observers that write a run down: its bytes, its last screen, its keys, or an asciicast.

mod cast;
mod dumps;
mod keys;
mod timeline;

pub(crate) use cast::Cast;
pub(crate) use dumps::{Dump, DumpKind};
pub(crate) use keys::KeyRecording;
pub(crate) use timeline::Timeline;
