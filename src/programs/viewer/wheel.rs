//! The wheel scrolls a picture, and goes on to the next only when that is plainly meant.

use crate::{Machine, hardware::Key, machine::Event};
use std::time::Duration;

/// Turns with less than this between them are one movement, as a swipe that runs out is.
const REST: Duration = Duration::from_millis(300);
/// How many rows one movement must push against a picture's edge to get past it.
const FIRM_PUSH: usize = 30;

pub(super) fn ask_for_keys(machine: &mut Machine) {
    machine.prefer_keys(|keys| (keys.wheel_is_arrows, keys.wheel_adds_shift) = (true, true));
}

/// Up or Down, if the key stands for a row of the wheel.
pub(super) fn arrow_of(key: Key) -> Option<Key> {
    [Key::UP, Key::DOWN].into_iter().find(|arrow| arrow.with_shift() == key)
}

pub(super) enum Effect {
    Scrolls,
    MovesOn,
    Nothing,
}

#[derive(Default)]
pub(super) struct Wheel {
    last_turn: Option<Duration>,
    pushed_rows: usize,
    /// What is left of the step that moved on, which must not scroll the new picture.
    spare_rows: usize,
}

impl Wheel {
    /// Notes a turn, and says whether it belongs to the same movement as the last.
    pub fn is_still_turning(&mut self, now: Duration) -> bool {
        self.last_turn.replace(now).is_some_and(|last| now.saturating_sub(last) < REST)
    }

    /// What a turn by one row does.
    pub fn turn(&mut self, now: Duration, is_at_edge: bool) -> Effect {
        let is_still_turning = self.is_still_turning(now);
        if is_still_turning && self.spare_rows > 0 {
            self.spare_rows -= 1;
            return Effect::Nothing;
        }
        self.spare_rows = 0;
        self.pushed_rows = if is_at_edge { self.pushed_rows + 1 } else { 0 };
        if !is_at_edge || is_still_turning && self.pushed_rows < FIRM_PUSH {
            return Effect::Scrolls;
        }
        (self.pushed_rows, self.spare_rows) = (0, Event::WHEEL_ROWS.unsigned_abs() - 1);
        Effect::MovesOn
    }
}
