//! The `rogue` command.
