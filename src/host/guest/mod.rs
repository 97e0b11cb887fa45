//! Guests of the virtual terminal: a program on a pseudo-terminal, or a computer on a serial port.
#![cfg(unix)]

mod link;
mod program;

pub(crate) use link::{Link, Received};
pub(crate) use program::{Program, Tty};
