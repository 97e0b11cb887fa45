//! Turns frames into pixels.
