//! Bitmap fonts.
