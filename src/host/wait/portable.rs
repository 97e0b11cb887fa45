//! Waiting on a condition variable, where there is no `poll`. Input must come through the waker.

use super::Wakeup;
use std::{
    convert::Infallible,
    io, mem,
    sync::{Arc, Condvar, Mutex, PoisonError},
    task::Wake,
    time::Duration,
};

/// There is none on this platform.
pub(crate) type Source<'a> = &'a Infallible;

#[derive(Default)]
pub(super) struct Alarm {
    has_rung: Mutex<bool>,
    changed: Condvar,
}

impl Alarm {
    pub fn new() -> io::Result<Self> {
        Ok(Self::default())
    }

    pub fn wait(&self, _: Option<Source>, limit: Option<Duration>) -> Wakeup {
        let has_rung = self.has_rung.lock().unwrap_or_else(PoisonError::into_inner);
        let limit = limit.unwrap_or(Duration::MAX);
        let waited = self.changed.wait_timeout_while(has_rung, limit, |has_rung| !*has_rung);
        let (mut has_rung, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if mem::take(&mut *has_rung) { Wakeup::Waker } else { Wakeup::Timeout }
    }
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        *self.has_rung.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.changed.notify_all();
    }
}
