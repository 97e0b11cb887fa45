//! The wf program.
