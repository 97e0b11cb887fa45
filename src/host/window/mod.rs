//! The pixel window.
