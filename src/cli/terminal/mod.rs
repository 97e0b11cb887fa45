//! The `terminal` command.
