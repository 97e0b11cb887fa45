//! The `adventure` command.
