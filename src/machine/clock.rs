//! The run's own clock. It moves only by waits that ran out and by the times of keys, so that a
//! script of timed keys replays a live run exactly.

use std::time::{Duration, Instant};

/// A host that falls further behind than this starts afresh, instead of rushing to catch up.
const MOST_LAG: Duration = Duration::from_millis(100);

pub(super) struct Clock {
    elapsed: Duration,
    /// `None` when time is virtual.
    real: Option<RealTime>,
}

struct RealTime {
    start: Instant,
    /// The moment that `elapsed` stands for.
    anchor: Instant,
}

impl Clock {
    pub fn new(is_virtual: bool) -> Self {
        let start = Instant::now();
        Self {
            elapsed: Duration::ZERO,
            real: (!is_virtual).then_some(RealTime { start, anchor: start }),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How long the host must really wait until the clock may read `deadline`.
    pub fn time_until(&mut self, deadline: Duration) -> Duration {
        let Some(real) = &mut self.real else { return Duration::ZERO };
        let ahead = deadline.saturating_sub(self.elapsed);
        real.anchor = real.anchor.max(Instant::now().checked_sub(MOST_LAG).unwrap_or(real.anchor));
        ahead.saturating_sub(real.anchor.elapsed())
    }

    pub fn advance_to(&mut self, time: Duration) {
        let step = time.saturating_sub(self.elapsed);
        self.elapsed += step;
        if let Some(real) = &mut self.real {
            let now = Instant::now();
            real.anchor = real.anchor.checked_add(step).map_or(now, |anchor| anchor.min(now));
        }
    }

    /// The time of a key pressed now, during a wait that ends at `deadline`.
    pub fn stamp(&self, deadline: Option<Duration>) -> Duration {
        let time = match (&self.real, deadline) {
            (None, _) => self.elapsed,
            (Some(real), None) => real.start.elapsed().max(self.elapsed),
            (Some(real), Some(deadline)) => (self.elapsed + real.anchor.elapsed()).min(deadline),
        };
        whole_milliseconds(time)
    }
}

/// Rounds up to what a script can say.
pub(super) fn whole_milliseconds(time: Duration) -> Duration {
    Duration::from_millis(time.as_nanos().div_ceil(1_000_000) as u64)
}
