//! What the speaker can be asked to play.

use std::time::Duration;

/// The rate of the PC's timer chip, which the speaker's pitch divides.
pub(crate) const TIMER_HERTZ: f64 = 1_193_182.0;

/// A square wave or a silence, with its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// The timer's divisor, 1 to 65,536; `None` is silence.
    pub(crate) divisor: Option<u32>,
    /// The divisor of a second tone that sounds with the first, as in the Kaypro's bell.
    pub(crate) second: Option<u32>,
    pub(crate) length: Duration,
}

impl Note {
    /// The pitch nearest to `hertz` that the timer can make.
    pub const fn tone(hertz: f64, milliseconds: u64) -> Self {
        let divisor = (TIMER_HERTZ / hertz + 0.5).clamp(1.0, 65_536.0) as u32;
        let divisor = if divisor == 0 { 65_536 } else { divisor };
        Self { divisor: Some(divisor), second: None, length: Duration::from_millis(milliseconds) }
    }

    /// Silence.
    pub const fn rest(milliseconds: u64) -> Self {
        Self { divisor: None, second: None, length: Duration::from_millis(milliseconds) }
    }

    /// This note with a second tone mixed in.
    pub(crate) const fn mixed_with(self, hertz: f64) -> Self {
        Self { second: Self::tone(hertz, 0).divisor, ..self }
    }

    /// How long it lasts.
    pub fn length(self) -> Duration {
        self.length
    }

    /// The pitch that really sounds; `None` for a rest.
    pub fn hertz(self) -> Option<f64> {
        self.divisor.map(|divisor| TIMER_HERTZ / f64::from(divisor))
    }
}

/// The PC's bell.
pub(crate) const BELL: Note = Note::tone(900.0, 120);
