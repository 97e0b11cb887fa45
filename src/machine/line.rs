//! Lines, and waiting for bytes that come in real time: a guest's output, or a pipe's.

use super::{
    Machine,
    input::{Due, Wanted},
};
use crate::{Error, Result, hardware::Key};
use std::{num::NonZeroU32, task::Waker, time::Duration};

/// While bytes keep coming, the frame is shown and the keyboard read once in this time.
const FRAME_TIME: Duration = Duration::from_millis(16);
/// A guest gets a scripted key once it has been silent this long.
pub(crate) const GUEST_READY: Duration = Duration::from_millis(200);
/// How long a guest may go on after the last key. A headless one starts afresh with each byte.
pub(crate) const GUEST_DONE: Duration = Duration::from_secs(1);

/// A stream of bytes each way: a serial port, a pseudo-terminal or a socket. No call on it waits
/// for the far end.
pub(crate) trait Line {
    /// Whether [`receive`](Self::receive) has bytes or the line's end to report. If not, `waker` is
    /// called as soon as it has.
    fn is_ready(&mut self, waker: &Waker) -> bool;

    /// Replaces `bytes` with whatever has arrived. False once the far end has gone and all that it
    /// sent has been received.
    fn receive(&mut self, bytes: &mut Vec<u8>) -> bool;

    /// Queues bytes for the far end. If that has gone, `receive` will say so.
    fn send(&mut self, bytes: &[u8]);

    /// Whether it is holding bytes back, to give a slow computer time. If so, `waker` is called
    /// when they have gone.
    fn is_delaying(&mut self, _waker: &Waker) -> bool {
        false
    }

    /// Does nothing on a line that has no break signal.
    fn send_break(&mut self) {}

    /// Paces what arrives, for a machine that has [left that](super::Pacing::ByGuest) to the line.
    fn set_baud(&mut self, _baud: Option<NonZeroU32>) {}
}

/// What one wait for bytes leaves for the next.
#[derive(Default)]
pub(super) struct LineTimes {
    /// In the host's time.
    next_frame: Duration,
    keys_ended_at: Option<Duration>,
}

impl Machine {
    /// Waits for a key, or until the guest's line is ready (`None`). Time is real here, even in a
    /// headless run.
    pub(crate) fn key_or_line(&mut self, line: &mut dyn Line) -> Result<Option<Key>> {
        // A line has a buffer of its own.
        self.keyboard.queue.held_paste = None;
        self.clock.follow(self.host.time());
        let mut silent_since = self.clock.elapsed();
        let mut was_delaying = false;
        loop {
            line.set_baud(self.baud());
            // A guest cannot answer keys that it has yet to get.
            let is_delaying = line.is_delaying(&self.host.waker());
            if std::mem::replace(&mut was_delaying, is_delaying) || is_delaying {
                (silent_since, self.line_times.keys_ended_at) = (self.clock.elapsed(), None);
            }
            let due = self.next_due(Wanted::Next { untimed_at: silent_since + GUEST_READY });
            let end = due.as_ref().map(Due::time).or_else(|| self.guest_is_done_at(silent_since));
            if end.is_some_and(|end| end <= self.clock.elapsed()) {
                let due = due.ok_or_else(|| self.stop(Error::hang_up()))?;
                match self.take(due)? {
                    Some(key) => return Ok(Some(key)),
                    None => silent_since = self.clock.elapsed(),
                }
            } else if self.wait_for_bytes(&mut |waker| line.is_ready(waker), end)? {
                return Ok(None);
            }
        }
    }

    /// For a guest that runs on the machine's own clock: waits for a key, but not past `deadline` or
    /// the end of a script's `<Wait>`. A scripted key that has no time is pressed at `untimed_at`,
    /// and a key of a [held paste](Self::hold_pastes) at `pasted_at`, if that is given.
    pub(crate) fn guest_key(
        &mut self,
        deadline: Option<Duration>,
        untimed_at: Duration,
        pasted_at: Option<Duration>,
    ) -> Result<Option<Key>> {
        self.keyboard.queue.held_paste.iter_mut().for_each(|paste| paste.wanted_at = pasted_at);
        let key =
            self.wait(Wanted::Next { untimed_at: untimed_at.max(self.clock.elapsed()) }, deadline);
        self.keyboard.queue.held_paste.iter_mut().for_each(|paste| paste.wanted_at = None);
        key
    }

    /// The key that a guest would get next, which is left in the queue.
    pub(crate) fn upcoming_key(&mut self) -> Option<Key> {
        match self.next_due(Wanted::Next { untimed_at: self.clock.elapsed() })? {
            Due::Key(key, _) | Due::Pasted(key, _) => Some(key),
            Due::PauseEnd(_) | Due::TimedEvent(..) => None,
        }
    }

    /// Waits until `is_ready`, which is asked as a [`Line`] is. Keys are kept for later.
    pub(crate) fn wait_for_stream(
        &mut self,
        mut is_ready: impl FnMut(&Waker) -> bool,
    ) -> Result<()> {
        loop {
            let interrupt = self.next_due(Wanted::Nothing).filter(|_| !self.clock.is_virtual());
            let end = interrupt.as_ref().map(Due::time);
            match interrupt {
                Some(due) if due.time() <= self.clock.elapsed() => drop(self.take(due)?),
                _ if self.wait_for_bytes(&mut is_ready, end)? => return Ok(()),
                _ => {}
            }
        }
    }

    fn guest_is_done_at(&mut self, silent_since: Duration) -> Option<Duration> {
        if !self.keys_have_ended() {
            return None;
        }
        let ended_at = *self.line_times.keys_ended_at.get_or_insert(self.clock.elapsed());
        Some(GUEST_DONE + if self.clock.is_virtual() { silent_since } else { ended_at })
    }

    /// True if bytes are ready. Otherwise it waits until they may be, but not past `end`.
    fn wait_for_bytes(
        &mut self,
        is_ready: &mut dyn FnMut(&Waker) -> bool,
        end: Option<Duration>,
    ) -> Result<bool> {
        // A headless stream takes no time, so that its recordings are the same on every run.
        let is_real_time = self.keyboard.preferences.is_guest || !self.clock.is_virtual();
        let frame_is_due = !is_real_time || self.line_times.next_frame <= self.host.time();
        if frame_is_due && self.unshown || self.ending.is_some() {
            self.show()?;
            self.line_times.next_frame = self.host.time() + FRAME_TIME;
        }
        let is_ready = is_ready(&self.host.waker());
        if is_ready && !frame_is_due {
            return Ok(true);
        }
        let limits = [
            is_ready.then_some(Duration::ZERO),
            self.unshown.then(|| self.line_times.next_frame.saturating_sub(self.host.time())),
            end.map(|end| end.saturating_sub(self.clock.elapsed())),
        ];
        let event = self.host_event(limits.into_iter().flatten().min())?;
        if is_real_time {
            self.clock.follow(self.host.time());
        }
        self.queue(event, self.clock.elapsed())?;
        Ok(is_ready)
    }
}
