//! The run's own clock, which is all the time that a program sees.
//!
//! It stands still while the program computes, and moves to the end of a pause or to the time of a
//! key. So a script of timed keys replays a live run exactly. Only a wait on a line, which cannot
//! be replayed, makes it follow real time. Every `now` here is the host's time.

use super::LocalTime;
use std::time::Duration;

/// A host that falls further behind than this starts afresh, instead of rushing to catch up.
const MOST_LAG: Duration = Duration::from_millis(100);

pub(super) struct Clock {
    elapsed: Duration,
    is_virtual: bool,
    /// The host's time at the start of the run.
    start: Duration,
    /// The host's time that `elapsed` stands for.
    anchor: Duration,
    /// In seconds, how far the wall clock was ahead of the host's time when last seen.
    wall_lead: Option<i64>,
}

impl Clock {
    pub fn new(is_virtual: bool, now: Duration) -> Self {
        Self { elapsed: Duration::ZERO, is_virtual, start: now, anchor: now, wall_lead: None }
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub fn is_virtual(&self) -> bool {
        self.is_virtual
    }

    /// How long the host must really wait until the clock may read `deadline`.
    pub fn time_until(&mut self, deadline: Duration, now: Duration) -> Duration {
        if self.is_virtual {
            return Duration::ZERO;
        }
        self.anchor = self.anchor.max(now.saturating_sub(MOST_LAG));
        deadline.saturating_sub(self.elapsed).saturating_sub(now.saturating_sub(self.anchor))
    }

    pub fn advance_to(&mut self, time: Duration, now: Duration) {
        let step = time.saturating_sub(self.elapsed);
        self.elapsed += step;
        self.anchor = if self.is_virtual { now } else { self.anchor.saturating_add(step).min(now) };
    }

    /// Adds the real time that has passed since the clock last moved.
    pub fn follow(&mut self, now: Duration) {
        self.elapsed += now.saturating_sub(self.anchor);
        self.anchor = now;
    }

    /// By how many seconds the wall clock has jumped since the last call, if it has.
    pub fn jump(&mut self, wall: LocalTime, now: Duration) -> Option<i64> {
        /// Each clock is read in whole seconds, so less than this may be only rounding.
        const LEAST_JUMP: i64 = 3;
        let lead = wall.seconds().saturating_sub_unsigned(now.as_secs());
        let jump = lead - *self.wall_lead.get_or_insert(lead);
        (jump.abs() >= LEAST_JUMP).then(|| {
            self.wall_lead = Some(lead);
            jump
        })
    }

    /// The time of a key pressed now, during a wait that ends at `deadline`.
    pub fn stamp(&self, deadline: Option<Duration>, now: Duration) -> Duration {
        whole_milliseconds(match deadline {
            _ if self.is_virtual => self.elapsed,
            None => now.saturating_sub(self.start).max(self.elapsed),
            Some(deadline) => (self.elapsed + now.saturating_sub(self.anchor)).min(deadline),
        })
    }
}

/// Rounds up to what a script can say.
pub(super) fn whole_milliseconds(time: Duration) -> Duration {
    Duration::from_millis(time.as_nanos().div_ceil(1_000_000) as u64)
}
