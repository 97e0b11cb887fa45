//! Hosts: the only code that touches a terminal, a window, a pty, a serial port or a sound card.

pub(crate) mod clock;
pub(crate) mod headless;
pub(crate) mod inline;
pub(crate) mod line;
pub(crate) mod modern;
pub(crate) mod patched;
pub(crate) mod picture;
pub(crate) mod plain;
pub(crate) mod record;
pub(crate) mod signals;
pub(crate) mod sound;
pub(crate) mod stream;
pub(crate) mod tty;
pub(crate) mod viewport;
pub(crate) mod wait;
pub(crate) mod window;
