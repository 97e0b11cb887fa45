//! The master program.
