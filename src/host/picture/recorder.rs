//! Follows a run, and decides which pictures its GIF shows and for how long.

use super::reel::Reel;
use crate::{
    Result,
    hardware::{
        frame::{Frame, Still},
        key::Key,
        raster::{Moment, Rasteriser},
    },
    host::record::Timeline,
    machine::Observer,
    storage::OutputFile,
};
use std::time::Duration;

/// GIF counts time in hundredths of a second.
type Ticks = u64;
const TICK: Duration = Duration::from_millis(10);

/// Browsers stretch any shorter picture to a tenth of a second.
const SHORTEST: Ticks = 2;
/// How long a screen goes on blinking, so that a long pause does not swell the file.
const BLINKING: Ticks = 1000;
/// How long the last screen stays before the GIF starts again.
const FINAL_PAUSE: Ticks = 200;

/// Records a run as a looping GIF, in constant memory.
pub(crate) struct GifRecorder {
    output: Option<OutputFile>,
    rasteriser: Rasteriser,
    reel: Reel,
    /// The screen on show, and since when. It is drawn once it is known to have lasted.
    showing: Option<(Still, Ticks)>,
    timeline: Timeline,
}

impl GifRecorder {
    pub fn new(output: OutputFile, rasteriser: Rasteriser) -> Self {
        Self {
            output: Some(output),
            rasteriser,
            reel: Reel::new(),
            showing: None,
            timeline: Timeline::default(),
        }
    }

    /// Puts a screen on the reel, with its blinking, for at least `SHORTEST`.
    fn film(&mut self, still: &Still, start: Ticks, end: Ticks) {
        let mut now = start;
        while now < end {
            let time = Duration::from_millis(now * TICK.as_millis() as u64);
            let blinking = now < start + BLINKING;
            let moment = if blinking { Moment::At(time) } else { Moment::Lit };
            let (picture, changed) = self.rasteriser.render_indexed(&still.frame(), moment);
            self.reel.show(picture, changed);
            let blink = self.rasteriser.next_blink(time).filter(|_| blinking);
            let next = blink.map(|time| (ticks(time) + 1).max(now + SHORTEST));
            let next = next.filter(|next| next + SHORTEST <= end).unwrap_or(end);
            self.reel.hold(next - now);
            now = next;
        }
    }
}

fn ticks(time: Duration) -> Ticks {
    (time.as_millis() / TICK.as_millis()).min(1 << 48) as Ticks
}

impl Observer for GifRecorder {
    fn frame(&mut self, frame: &Frame, at: Duration) {
        let now = ticks(self.timeline.frame(at));
        let since = match self.showing.take() {
            Some((_, since)) if now < since + SHORTEST => since,
            Some((still, since)) => {
                self.film(&still, since, now);
                now
            }
            None => now,
        };
        self.showing = Some((frame.to_still(), since));
    }

    fn key(&mut self, _: Key, at: Duration) {
        self.timeline.key(at);
    }

    fn finish(&mut self, last: &Frame, at: Duration) -> Result<()> {
        self.frame(last, at);
        let Some(mut output) = self.output.take() else { return Ok(()) };
        // Lit, so that the last picture is the one that a screenshot would show.
        let (picture, changed) = self.rasteriser.render_indexed(last, Moment::Lit);
        self.reel.show(picture, changed);
        self.reel.hold(FINAL_PAUSE);
        self.reel.write_to(&mut output).map_err(|cause| output.fault(&cause))?;
        output.commit()
    }
}
