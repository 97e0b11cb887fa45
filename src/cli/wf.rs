//! The `wf` command.
