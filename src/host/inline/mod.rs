//! Graphics modes inside a modern terminal.
