//! Period terminals, driven by description files.
