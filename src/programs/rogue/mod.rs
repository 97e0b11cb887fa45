//! The rogue program.
