//! Period terminals. One [`Description`] drives the model that interprets a terminal's bytes
//! ([`Terminal`]) and the [`Encoder`] that produces them.
//!
//! The behaviour follows ncurses' terminfo entries and what is recorded of the makers' manuals and
//! ROMs; none of it was checked on a physical terminal. Printers are left out: their
//! codes are read and dropped.

mod action;
mod any_model;
mod code;
mod description;
mod encoder;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod keys;
mod model;
mod reading;
mod vt100;
mod xterm_color;

pub use any_model::Terminal;
pub use description::Description;
pub use encoder::Encoder;

#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use {
    action::{Action, SWITCHES},
    code::{Code, Field, Form, Piece, Values, notation},
    description::{Cookies, LARGEST_DESCRIPTION, Model, Source, Wrap},
    keys::{KeyDecoder, named_keys},
    model::DescribedTerminal,
    reading::Reading,
};

/// On a serial line: a start bit, eight of data and a stop bit.
pub(crate) const BITS_PER_BYTE: u32 = 10;
