//! Sounds the speaker, or records it.
