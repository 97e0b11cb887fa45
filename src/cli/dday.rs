//! The `dday` command.
