//! Follows a run, and decides which pictures its GIF shows and for how long.

use super::{Shape, gif_frames::GifFrames};
use crate::{
    Result,
    hardware::{
        frame::{Frame, Picture, Still},
        key::Key,
        raster::{Changed, Moment, Rasteriser},
    },
    host::record::Timeline,
    machine::Observer,
    storage::OutputFile,
};
use std::{iter::repeat_n, time::Duration};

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
    output: OutputFile,
    rasteriser: Rasteriser,
    shape: Shape,
    frames: GifFrames,
    /// The screen on show, and since when. It is drawn once it is known to have lasted.
    showing: Option<(Still, Ticks)>,
    timeline: Timeline,
}

impl GifRecorder {
    pub fn new(output: OutputFile, rasteriser: Rasteriser, shape: Shape) -> Self {
        Self {
            output,
            rasteriser,
            shape,
            frames: GifFrames::new(),
            showing: None,
            timeline: Timeline::default(),
        }
    }

    fn draw(&mut self, frame: &Frame, moment: Moment) {
        let aspect = self.rasteriser.aspect(frame);
        let (picture, changed) = self.rasteriser.render_indexed(frame, moment);
        // A GIF has too few colours for blended lines, so each is repeated a whole number of times.
        let times = (picture.width as f64 / aspect / picture.height as f64).round() as usize;
        if self.shape == Shape::Native || times <= 1 {
            return self.frames.show(picture, changed);
        }
        let lines = picture.pixels.chunks_exact(picture.width);
        let pixels = lines.flat_map(|line| repeat_n(line, times)).collect::<Vec<_>>().concat();
        let changed = changed.map(|Changed { rows, columns }| Changed {
            rows: rows.start * times..rows.end * times,
            columns,
        });
        self.frames.show(&Picture { height: picture.height * times, pixels, ..*picture }, changed);
    }

    /// Records a screen, with its blinking, for at least `SHORTEST`.
    fn record(&mut self, still: &Still, start: Ticks, end: Ticks) {
        let mut now = start;
        while now < end {
            let time = Duration::from_millis(now * TICK.as_millis() as u64);
            let blinking = now < start + BLINKING;
            let moment = if blinking { Moment::At(time) } else { Moment::Lit };
            self.draw(&still.frame(), moment);
            let blink = self.rasteriser.next_blink(time).filter(|_| blinking);
            let next = blink.map(|time| (ticks(time) + 1).max(now + SHORTEST));
            let next = next.filter(|next| next + SHORTEST <= end).unwrap_or(end);
            self.frames.hold(next - now);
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
                self.record(&still, since, now);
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
        // Lit, so that the last picture is the one that a screenshot would show.
        self.draw(last, Moment::Lit);
        self.frames.hold(FINAL_PAUSE);
        self.frames.write_to(&mut self.output).map_err(|cause| self.output.fault(&cause))?;
        self.output.commit()
    }
}
