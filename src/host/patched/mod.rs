//! A real terminal, driven by its description.
