//! The adventure program.
