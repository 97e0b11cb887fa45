//! The PC speaker's square wave.
