//! The one queue of input: the key script, then whatever the user has typed.

use super::{
    clock::whole_milliseconds,
    script::{HostChange, Step, Steps, TimedEvent},
};
use crate::hardware::Key;
use std::{collections::VecDeque, time::Duration};

/// Keys typed ahead beyond this many are dropped, as by a full keyboard buffer.
const MOST_TYPED_AHEAD: usize = 1 << 16;

/// Which keys a wait takes. Ctrl-C ends any wait, unless it is for a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    /// None: they are kept for later.
    Nothing,
    /// Those that have a time: all that the user types, and scripted ones after `<At>`.
    Timed,
    /// The next one. A scripted key that has no time is pressed at `untimed_at`.
    Next { untimed_at: Duration },
}

/// The next thing that the queue has for a wait, and when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Due {
    Key(Key, Duration),
    /// The first key of the held paste.
    Pasted(Key, Duration),
    TimedEvent(TimedEvent, Duration),
    /// The end of a script's `<Wait>`.
    PauseEnd(Duration),
}

impl Due {
    pub fn time(&self) -> Duration {
        match *self {
            Self::Key(_, at)
            | Self::Pasted(_, at)
            | Self::TimedEvent(_, at)
            | Self::PauseEnd(at) => at,
        }
    }
}

/// A paste that waits until a guest is ready for each of its keys. Each is recorded at the time
/// when it is handed over, so a replay needs to know nothing of this.
#[derive(Default)]
pub(super) struct HeldPaste {
    pub keys: VecDeque<Key>,
    /// When the guest wants the next key, if it does during the present wait.
    pub wanted_at: Option<Duration>,
    /// When text was last pasted, or a key of it taken.
    pub moved_at: Duration,
}

impl HeldPaste {
    /// The next key and its time, if the guest wants it.
    fn next(&self, now: Duration) -> Option<(Key, Duration)> {
        Some((*self.keys.front()?, whole_milliseconds(self.wanted_at?.max(now))))
    }
}

/// Where a key came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeySource {
    User,
    /// A key script that someone wrote.
    Script,
    Recording,
    /// A recording of version 1.
    OldRecording,
}

pub(super) struct InputQueue {
    script: Steps,
    /// Read from the script and not yet taken: any changes, then at most one other step.
    scripted: VecDeque<Step>,
    typed: VecDeque<Step>,
    /// `None` unless a guest has asked for pastes to be held.
    pub held_paste: Option<HeldPaste>,
    pause_end: Option<Duration>,
    last_step_was_scripted: bool,
    /// The script is only being watched, so the user's keys end it.
    pub is_demonstration: bool,
}

impl InputQueue {
    pub fn new(script: Steps) -> Self {
        Self {
            script,
            scripted: VecDeque::new(),
            typed: VecDeque::new(),
            held_paste: None,
            pause_end: None,
            last_step_was_scripted: false,
            is_demonstration: false,
        }
    }

    /// Adds a key that the user pressed, after the changes that changed before it.
    pub fn push(&mut self, changes: impl IntoIterator<Item = HostChange>, key: Key, at: Duration) {
        self.typed.extend(changes.into_iter().map(Step::Change));
        if self.typed.len() < MOST_TYPED_AHEAD {
            self.typed.push_back(Step::Key(key, Some(at)));
        }
    }

    /// How many more keys can be typed ahead.
    pub fn room(&self) -> usize {
        MOST_TYPED_AHEAD.saturating_sub(self.typed.len())
    }

    /// Drops the rest of the script and all that was typed ahead.
    pub fn clear(&mut self) {
        *self = Self::new(Steps::default());
    }

    pub fn is_empty(&mut self) -> bool {
        self.pause_end.is_none() && self.peek(false).is_none()
    }

    fn has_typed_keys(&self) -> bool {
        !self.typed.is_empty()
    }

    /// What is next for a wait that began by `now`.
    pub fn next(&mut self, wanted: Wanted, is_guest: bool, now: Duration) -> Option<Due> {
        let pasted = self.held_paste.as_ref().and_then(|paste| paste.next(now));
        if let Some((key, at)) = pasted.filter(|_| !self.has_typed_keys()) {
            return Some(Due::Pasted(key, at));
        }
        loop {
            let step = self.peek(is_guest);
            let skips_pause = is_guest && self.has_typed_keys();
            let pause_end = self.pause_end.filter(|_| !skips_pause);
            return match (step, wanted, pause_end) {
                (Some(Step::Key(Key::CTRL_C, Some(at))), ..)
                    if !is_guest && pause_end.is_none_or(|end| at < end) =>
                {
                    Some(Due::Key(Key::CTRL_C, at))
                }
                (Some(Step::Timed(event, at)), ..) if pause_end.is_none_or(|end| at < end) => {
                    Some(Due::TimedEvent(event, at))
                }
                (_, Wanted::Next { .. }, Some(end)) => Some(Due::PauseEnd(end)),
                (_, Wanted::Nothing, _) | (_, _, Some(_)) => None,
                (Some(Step::Key(key, Some(at))), ..) => Some(Due::Key(key, at)),
                (Some(Step::Key(key, None)), Wanted::Next { untimed_at }, _) => {
                    Some(Due::Key(key, whole_milliseconds(untimed_at)))
                }
                (Some(Step::Wait(pause)), Wanted::Next { .. }, _) => {
                    self.scripted.pop_back();
                    self.pause_end = Some(now.saturating_add(pause));
                    continue;
                }
                _ => None,
            };
        }
    }

    pub fn end_pause(&mut self) {
        self.pause_end = None;
    }

    /// Removes the step that [`next`](Self::next) gave, and returns the changes that came before it
    /// and whether it was the script's.
    pub fn take_step(&mut self, is_guest: bool) -> (Vec<HostChange>, bool) {
        let mut changes = Vec::new();
        let typed_first = is_guest && self.has_typed_keys();
        let is_scripted = !typed_first && take_through_step(&mut self.scripted, &mut changes);
        if !is_scripted {
            take_through_step(&mut self.typed, &mut changes);
        }
        self.last_step_was_scripted = is_scripted;
        (changes, is_scripted)
    }

    pub fn has_version_1_recording(&self) -> bool {
        self.script.is_version_1_recording
    }

    pub fn source_of_last_step(&self) -> KeySource {
        match self.last_step_was_scripted {
            false => KeySource::User,
            true if self.script.is_version_1_recording => KeySource::OldRecording,
            true if self.script.is_recording => KeySource::Recording,
            true => KeySource::Script,
        }
    }

    /// Removes the script's `<Stored name …>`, if it has one before its next key, and gives its JSON.
    pub fn take_stored_value(&mut self, wanted: &str) -> Option<String> {
        self.peek(false);
        let (at, json) = self.scripted.iter().enumerate().find_map(|(at, step)| match step {
            Step::Change(HostChange::Stored { name, json }) if name == wanted => {
                Some((at, json.clone()))
            }
            _ => None,
        })?;
        self.scripted.remove(at);
        Some(json)
    }

    /// Whether a yes-or-no question can be asked without upsetting the rest of the script.
    pub fn script_allows_question(&self) -> bool {
        let mut steps = self.scripted.iter().cloned().chain(self.script.clone());
        if self.script.is_recording {
            return steps.all(|step| matches!(step, Step::Change(_)));
        }
        let key =
            steps.find_map(|step| if let Step::Key(key, _) = step { Some(key) } else { None });
        key.is_none_or(|key| matches!(key.typed(), Some('y' | 'Y' | 'n' | 'N')))
    }

    /// The next step that is not a change in the host.
    fn peek(&mut self, typed_first: bool) -> Option<Step> {
        while self.scripted.back().is_none_or(|step| matches!(step, Step::Change(_))) {
            let Some(step) = self.script.next() else { break };
            self.scripted.push_back(step);
        }
        let is_action = |step: &&Step| !matches!(step, Step::Change(_));
        let (scripted, typed) =
            (self.scripted.back().filter(is_action), self.typed.iter().find(is_action));
        if typed_first { typed.or(scripted) } else { scripted.or(typed) }.cloned()
    }
}

/// Moves the leading changes out of `steps`. True if another step followed them, which is removed too.
fn take_through_step(steps: &mut VecDeque<Step>, changes: &mut Vec<HostChange>) -> bool {
    while let Some(step) = steps.pop_front() {
        let Step::Change(change) = step else { return true };
        changes.push(change);
    }
    false
}
