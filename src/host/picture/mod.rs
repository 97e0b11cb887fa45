//! Screenshots and animated recordings.
