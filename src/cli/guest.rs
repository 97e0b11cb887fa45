//! The `guest` command.
