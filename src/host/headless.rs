//! The host that shows nothing: time is virtual, and the script is the only keyboard.

use super::{
    signals,
    wait::{Waiter, Wakeup},
};
use crate::{
    Error, Result,
    hardware::Frame,
    machine::{Capabilities, Event, Host},
};
use std::{task::Waker, time::Duration};

pub(crate) struct Headless {
    waiter: Waiter,
}

impl Headless {
    pub fn new() -> Result<Self> {
        Ok(Self { waiter: Waiter::new()? })
    }
}

impl Host for Headless {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            pixels: true,
            virtual_time: true,
            keys_have_ended: true,
            ..Capabilities::default()
        }
    }

    fn time(&self) -> Duration {
        self.waiter.time()
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        if signals::told_to_end() { Err(Error::hang_up()) } else { Ok(()) }
    }

    fn wait(&mut self, frame: &Frame, limit: Option<Duration>) -> Result<Event> {
        // Every pause comes here, so it is spared the system call.
        if limit == Some(Duration::ZERO) {
            return self.show(frame).map(|()| Event::Timeout);
        }
        Ok(if self.waiter.wait(None, limit)? == Wakeup::Timeout {
            Event::Timeout
        } else {
            Event::Woken
        })
    }

    fn waker(&self) -> Waker {
        self.waiter.waker()
    }
}
