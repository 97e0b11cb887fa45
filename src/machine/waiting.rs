//! Waiting for keys and for time to pass.

use super::{
    Event, Machine,
    input::{Due, Wanted},
    script::{HostChange, TimedEvent},
};
use crate::{Error, LocalTime, Result, hardware::Key};
use std::time::Duration;

/// In virtual time, a program that has only polled for this long is taken to wait for a key.
const LONGEST_UNANSWERED_POLL: Duration = Duration::from_secs(10 * 60);

impl Machine {
    /// Shows the frame and waits for a key.
    ///
    /// # Errors
    /// When the user has gone or pressed Ctrl-C: see [`Error::is_hang_up`].
    pub fn key(&mut self) -> Result<Key> {
        loop {
            let wanted = Wanted::Next { untimed_at: self.clock.elapsed() };
            if let Some(key) = self.wait(wanted, None)? {
                return Ok(key);
            }
        }
    }

    /// Shows the frame and waits up to `limit`, at least a millisecond, for a key: one step of an
    /// animation. A scripted key arrives here only if its script gives it a time.
    ///
    /// # Errors
    /// As for [`key`](Self::key). A headless run also hangs up once a program has asked only in
    /// this way for ten minutes of its time, and no timed key is left to give it.
    pub fn key_within(&mut self, limit: Duration) -> Result<Option<Key>> {
        let start = self.clock.elapsed();
        let deadline = start.saturating_add(limit.max(Duration::from_millis(1)));
        let key = self.wait(Wanted::Timed, Some(deadline))?;
        let polled_for = start - *self.keyboard.polling_since.get_or_insert(start);
        let is_deserted = if self.clock.is_virtual() {
            polled_for >= LONGEST_UNANSWERED_POLL && self.next_due(Wanted::Timed).is_none()
        } else {
            self.keys_have_ended()
        };
        if key.is_none() && is_deserted { Err(self.stop(Error::hang_up())) } else { Ok(key) }
    }

    /// Shows the frame and lets time pass. Keys typed meanwhile are kept for later.
    ///
    /// # Errors
    /// As for [`key`](Self::key).
    pub fn pause(&mut self, time: Duration) -> Result<()> {
        self.wait(Wanted::Nothing, Some(self.clock.elapsed().saturating_add(time))).map(drop)
    }

    /// Whether the script has run out, and no key can come from the host either.
    pub(crate) fn keys_have_ended(&mut self) -> bool {
        self.keyboard.queue.is_empty() && self.host.capabilities().keys_have_ended
    }

    /// Lets the clock run to the next thing in the queue, or else to `deadline`.
    pub(super) fn wait(
        &mut self,
        wanted: Wanted,
        deadline: Option<Duration>,
    ) -> Result<Option<Key>> {
        self.show()?;
        loop {
            let due = self.next_due(wanted);
            let due = due.filter(|due| deadline.is_none_or(|deadline| due.time() < deadline));
            match due.as_ref().map(Due::time).or(deadline) {
                Some(end) if end <= self.clock.elapsed() => {}
                Some(end) => {
                    if wanted != Wanted::Nothing {
                        self.update_buttons();
                    }
                    let limit = self.clock.time_until(end, self.host.time());
                    let event = self.host_event(Some(limit))?;
                    if event != Event::Timeout {
                        self.queue(event, self.clock.stamp(Some(end), self.host.time()))?;
                        continue;
                    }
                    self.clock.advance_to(end, self.host.time());
                }
                None if self.keys_have_ended() => return Err(self.stop(Error::hang_up())),
                None => {
                    let (event, now) = (self.host_event(None), self.host.time());
                    let at = self.clock.stamp(None, now);
                    self.clock.advance_to(at, now);
                    self.queue(event?, at)?;
                    continue;
                }
            }
            let Some(due) = due else { return Ok(None) };
            let ends_pause = matches!(due, Due::PauseEnd(_));
            match self.take(due)? {
                // The step was for the machine, and the wait goes on.
                None if !ends_pause => self.show()?,
                key => return Ok(key),
            }
        }
    }

    pub(super) fn next_due(&mut self, wanted: Wanted) -> Option<Due> {
        self.keyboard.queue.next(wanted, self.keyboard.preferences.is_guest, self.clock.elapsed())
    }

    /// The one place where a machine blocks.
    pub(super) fn host_event(&mut self, limit: Option<Duration>) -> Result<Event> {
        if limit.is_none() {
            self.update_buttons();
        }
        if let Some(event) = self.event_since_click()? {
            return Ok(event);
        }
        self.wait_for_host(limit)
    }

    pub(super) fn wait_for_host(&mut self, limit: Option<Duration>) -> Result<Event> {
        let frame = self.overlay.as_ref().map_or_else(|| self.device.frame(), |view| view.frame());
        self.host.wait(&frame, limit).map_err(|error| self.stop(error))
    }

    /// The one way into the queue for what the user does.
    pub(super) fn queue(&mut self, event: Event, at: Duration) -> Result<()> {
        let keys = self.keys_for_program(event)?;
        if self.keyboard.queue.is_demonstration && !keys.is_empty() {
            return Err(self.stop(Error::interrupted()));
        }
        let host = self.host.capabilities();
        for key in self.keys_ahead_of_paste(keys) {
            // Ctrl-C does not wait its turn behind a script or type-ahead.
            if key == Key::CTRL_C && !self.keyboard.preferences.is_guest {
                self.keyboard.queue.clear();
            }
            let has_resized = std::mem::replace(&mut self.host_rows, host.rows) != host.rows;
            let rows = has_resized.then(|| HostChange::Rows(host.rows.unwrap_or(usize::MAX)));
            let jump =
                self.host.local_time().and_then(|wall| self.clock.jump(wall, self.host.time()));
            self.keyboard.queue.push(
                rows.into_iter().chain(jump.map(HostChange::ClockJump)),
                key,
                at,
            );
        }
        Ok(())
    }

    /// The one way out of the queue.
    pub(super) fn take(&mut self, due: Due) -> Result<Option<Key>> {
        let (key, at) = match due {
            Due::Key(key, at) => (key, at),
            Due::Pasted(key, at) => {
                if let Some(paste) = &mut self.keyboard.queue.held_paste {
                    paste.keys.pop_front();
                    paste.moved_at = at;
                }
                self.observers.iter_mut().for_each(|observer| observer.key(key, at));
                return Ok(Some(key));
            }
            Due::PauseEnd(_) => {
                self.keyboard.queue.end_pause();
                return Ok(None);
            }
            Due::TimedEvent(event, _) => {
                self.take_step();
                match event {
                    TimedEvent::SetUp(setting) => self.change_setting(&setting),
                    TimedEvent::Pixels(is_allowed) => self.allow_pixels(is_allowed),
                    TimedEvent::HangUp if self.keyboard.queue.is_demonstration => {}
                    TimedEvent::HangUp => {
                        self.hang_up_is_scripted = true;
                        return Err(self.stop(Error::hang_up()));
                    }
                }
                return Ok(None);
            }
        };
        let is_scripted = self.take_step();
        let key = if is_scripted { self.scripted_key_for_program(key)? } else { Some(key) };
        let Some(key) = key else { return Ok(None) };
        self.keyboard.polling_since = None;
        self.observers.iter_mut().for_each(|observer| observer.key(key, at));
        self.sound_key_click();
        if key == Key::CTRL_C && !self.keyboard.preferences.is_guest {
            self.keyboard.queue.end_pause();
            return Err(self.stop(Error::interrupted()));
        }
        Ok(Some(key))
    }

    /// Removes the next step from the queue, and applies the changes that came before it.
    /// True if it was the script's.
    pub(super) fn take_step(&mut self) -> bool {
        let (changes, is_scripted) =
            self.keyboard.queue.take_step(self.keyboard.preferences.is_guest);
        for change in changes {
            match change {
                HostChange::Rows(rows) => self.rows = Some(rows),
                HostChange::ClockJump(seconds) => {
                    self.started = LocalTime::from_seconds(self.started.seconds() + seconds);
                }
                HostChange::Stored { .. } => {}
            }
            self.announce(&change.to_string(), None);
        }
        is_scripted
    }
}
