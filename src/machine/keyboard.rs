//! Waiting: for keys, for time to pass, and for a guest.

use super::{
    Machine,
    clock::whole_milliseconds,
    ports::{Event, Watch},
    script::Step,
};
use crate::{Error, Result, hardware::key::Key};
use std::time::{Duration, Instant};

/// A guest gets a scripted key once it has been silent this long.
const GUEST_READY: Duration = Duration::from_millis(200);
/// A headless guest that stays silent this long past the script is done.
const GUEST_DONE: Duration = Duration::from_secs(1);
/// Keys typed ahead during pauses, beyond which more are dropped as a full buffer dropped them.
const TYPE_AHEAD: usize = 1 << 16;

impl Machine {
    /// Shows the frame and waits for a key.
    ///
    /// # Errors
    /// When the user has gone or pressed Ctrl-C: see [`Error::is_hang_up`].
    pub fn key(&mut self) -> Result<Key> {
        loop {
            self.show()?;
            match self.steps.front().copied() {
                Some(Step::Key(key, at)) => {
                    let at = at.unwrap_or(whole_milliseconds(self.clock.elapsed()));
                    self.wait_until(at, false)?;
                    return self.hand_over(key, at);
                }
                Some(Step::Wait(pause)) => {
                    self.steps.pop_front();
                    self.pause(pause)?;
                }
                Some(Step::Rows(rows)) => self.take_rows(rows),
                None => {
                    if let Event::Key(key) = self.wait(None, None)? {
                        let at = self.clock.stamp(None);
                        self.clock.advance_to(at);
                        self.queue(key, at);
                    }
                }
            }
        }
    }

    /// Shows the frame and waits up to `limit`, at least a millisecond, for a key: one step of an
    /// animation. A scripted key arrives here only if its script gives it a time.
    ///
    /// # Errors
    /// As for [`key`](Self::key).
    pub fn key_within(&mut self, limit: Duration) -> Result<Option<Key>> {
        let deadline = self.clock.elapsed().saturating_add(limit.max(Duration::from_millis(1)));
        self.show()?;
        self.wait_until(deadline, true)?;
        let Some((key, at)) = self.key_due_before(deadline) else {
            let deserted = self.steps.is_empty() && self.host.input_has_ended();
            return if deserted { Err(self.stop(Error::hang_up())) } else { Ok(None) };
        };
        while let Some(&Step::Rows(rows)) = self.steps.front() {
            self.take_rows(rows);
        }
        self.hand_over(key, at).map(Some)
    }

    /// Shows the frame and lets time pass. Keys typed meanwhile are kept for later.
    ///
    /// # Errors
    /// As for [`key`](Self::key).
    pub fn pause(&mut self, time: Duration) -> Result<()> {
        self.show()?;
        self.wait_until(self.clock.elapsed().saturating_add(time), false)
    }

    /// Lets the clock run to `deadline`, or with `until_key` to the first timed key before it.
    fn wait_until(&mut self, deadline: Duration, until_key: bool) -> Result<()> {
        loop {
            // Ctrl-C does not wait its turn behind type-ahead.
            let due =
                self.key_due_before(deadline).filter(|&(key, _)| until_key || key == Key::CTRL_C);
            let end = due.map_or(deadline, |(_, at)| at);
            if end > self.clock.elapsed() {
                let limit = self.clock.time_until(end);
                if let Event::Key(key) = self.wait(Some(limit), None)? {
                    if key == Key::CTRL_C {
                        self.steps.clear();
                        self.queue(key, self.clock.stamp(Some(end)));
                    } else if self.steps.len() < TYPE_AHEAD {
                        self.queue(key, self.clock.stamp(Some(end)));
                    }
                    continue;
                }
                self.clock.advance_to(end);
            }
            return match due {
                Some((key, at)) if !until_key => self.hand_over(key, at).map(drop),
                _ => Ok(()),
            };
        }
    }

    fn key_due_before(&self, deadline: Duration) -> Option<(Key, Duration)> {
        match self.steps.iter().find(|step| !matches!(step, Step::Rows(_))) {
            Some(&Step::Key(key, Some(at))) if at < deadline => Some((key, at)),
            _ => None,
        }
    }

    fn queue(&mut self, key: Key, at: Duration) {
        let rows = self.host.rows();
        if rows != self.host_rows {
            self.host_rows = rows;
            self.steps.extend(rows.map(Step::Rows));
        }
        let bare = Key { alt: false, ..key };
        let unexpected = bare.typed().is_some_and(|character| !(self.alt_keys)(character));
        if key.alt && unexpected && self.host.sends_alt_as_escape() {
            self.steps.extend([Key::ESC, bare].map(|key| Step::Key(key, Some(at))));
        } else if key == Key::LINE_FEED {
            // Only a guest cares for the difference.
            self.steps.push_back(Step::Key(Key::ENTER, Some(at)));
        } else {
            self.steps.push_back(Step::Key(self.as_meant(key), Some(at)));
        }
    }

    /// Settles the byte that is both Left and Backspace on some terminals.
    fn as_meant(&self, key: Key) -> Key {
        let erases = key == Key::LEFT && self.prefers_backspace && self.host.backspace_is_left();
        if erases { Key::BACKSPACE } else { key }
    }

    fn take_rows(&mut self, rows: usize) {
        self.steps.pop_front();
        self.rows = Some(rows);
        self.observers.iter_mut().for_each(|observer| observer.rows(rows));
    }

    /// Takes the next key off the queue.
    fn hand_over(&mut self, key: Key, at: Duration) -> Result<Key> {
        while let Some(Step::Rows(_)) = self.steps.pop_front() {}
        self.observers.iter_mut().for_each(|observer| observer.key(key, at));
        if key == Key::CTRL_C {
            return Err(self.stop(Error::interrupted()));
        }
        Ok(key)
    }

    fn wait(&mut self, limit: Option<Duration>, guest: Option<Watch>) -> Result<Event> {
        let event = self.host.wait(&self.device.frame(), limit, guest);
        event.map_err(|error| self.stop(error))
    }

    /// Shows the frame and waits until `input` can be read. Keys typed meanwhile are kept for later.
    #[cfg(unix)]
    pub(crate) fn wait_for_input(&mut self, input: Watch) -> Result<()> {
        self.show()?;
        while let Event::Key(key) = self.wait(None, Some(input))? {
            let at = self.clock.stamp(None);
            if key == Key::CTRL_C {
                self.steps.clear();
                return self.hand_over(key, at).map(drop);
            } else if self.steps.len() < TYPE_AHEAD {
                self.queue(key, at);
            }
        }
        // A recording of a slow stream should be as slow; a headless one has no real time.
        self.clock.advance_to(self.clock.stamp(None));
        Ok(())
    }

    /// Shows the frame, then waits for a key or for output from a guest (`None`). Ctrl-C is a key
    /// like any other here, and time is real even in a headless run.
    pub(crate) fn key_or_guest(&mut self, guest: Watch) -> Result<Option<Key>> {
        self.show()?;
        loop {
            let now = self.clock.elapsed();
            let limit = match self.steps.front() {
                Some(Step::Key(_, Some(at))) => Some(at.saturating_sub(now)),
                Some(Step::Key(_, None)) => Some(GUEST_READY),
                Some(Step::Wait(pause)) => Some(*pause),
                Some(Step::Rows(_)) => Some(Duration::ZERO),
                None => self.host.has_virtual_time().then_some(GUEST_DONE),
            };
            let start = Instant::now();
            let event = self.wait(limit, Some(guest))?;
            self.clock.advance_to(now + start.elapsed());
            if let Some(Step::Wait(pause)) = self.steps.front_mut() {
                *pause = pause.saturating_sub(start.elapsed());
            }
            // A guest that never falls silent must not hold up a key that has a time.
            let timed = !matches!(self.steps.front(), None | Some(Step::Key(_, None)));
            let due = timed && limit.is_some_and(|limit| limit <= start.elapsed());
            let key = match event {
                Event::Guest if !due => return Ok(None),
                Event::Key(key) => self.as_meant(key),
                Event::Guest | Event::Timeout => match self.steps.pop_front() {
                    Some(Step::Key(key, _)) => key,
                    Some(_) => continue,
                    None => return Err(self.stop(Error::hang_up())),
                },
            };
            let at = whole_milliseconds(self.clock.elapsed());
            self.observers.iter_mut().for_each(|observer| observer.key(key, at));
            return Ok(Some(key));
        }
    }
}
