//! The host that shows nothing: time is virtual, and the script is the only keyboard.

use super::{
    signals,
    wait::{Woken, wait},
};
use crate::{
    Error, Result,
    hardware::frame::Frame,
    machine::ports::{Event, Host, Watch},
};
use std::time::Duration;

pub(crate) struct Headless {
    pub pixels: bool,
}

impl Host for Headless {
    fn show(&mut self, _: &Frame) -> Result<()> {
        if signals::told_to_end() { Err(Error::hang_up()) } else { Ok(()) }
    }

    fn wait(&mut self, _: &Frame, limit: Option<Duration>, guest: Option<Watch>) -> Result<Event> {
        if guest.is_none() {
            return limit.map(|_| Event::Timeout).ok_or_else(Error::hang_up);
        }
        loop {
            match wait(None, guest, limit)? {
                Woken::Guest => return Ok(Event::Guest),
                Woken::Timeout => return Ok(Event::Timeout),
                Woken::Input | Woken::Signal => {}
            }
        }
    }

    fn shows_pixels(&self) -> bool {
        self.pixels
    }

    fn has_virtual_time(&self) -> bool {
        true
    }
}
