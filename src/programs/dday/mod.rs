//! The dday program.
