//! The virtual hardware: bytes in, state out, no I/O.

pub(crate) mod adapter;
pub(crate) mod ansi_sys;
pub(crate) mod cell;
pub(crate) mod colour;
pub(crate) mod cp437;
pub(crate) mod device;
pub(crate) mod enlarged;
pub(crate) mod face;
pub(crate) mod fast_text;
pub(crate) mod font;
pub(crate) mod frame;
pub(crate) mod history;
pub(crate) mod indicators;
pub(crate) mod key;
pub(crate) mod many_colours;
pub(crate) mod note;
pub(crate) mod raster;
pub(crate) mod screen;
pub(crate) mod speaker;
pub(crate) mod terminal;
pub(crate) mod vectors;
#[cfg(feature = "programs")]
pub(crate) mod z80;

pub use adapter::{
    Adapter, AdapterKind, Canvas, Ellipse, Logic, Mode, Paint, Point, ReadMode, Rect, Registers,
    WriteMode,
};
pub use ansi_sys::AnsiSys;
pub use cell::{Cell, Colouring, Glyph, Look, Pen, Style};
pub use colour::{Colour, Rgb};
pub use device::{Device, Traced};
pub use font::Font;
pub use frame::{Frame, Picture};
pub use key::{Key, KeyCode};
pub use note::Note;
pub use raster::{Changed, Moment, Phosphor, Rasteriser, Rendered};
pub use screen::{CursorShape, Position, Screen};
pub use speaker::Speaker;
pub use terminal::{Description, Encoder, Terminal};
