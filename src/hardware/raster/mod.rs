//! From a frame to pixels, as a monitor would show them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod blink;
mod phosphor;
mod pixel;
#[cfg(test)]
mod tests;
mod text;
mod tracker;

pub use blink::Moment;
pub use phosphor::Phosphor;
pub(crate) use tracker::difference;

use super::{
    cell::Cell,
    colour::Rgb,
    font::Font,
    frame::{Frame, Picture, Sweep},
};
use pixel::Pixel;
use std::{ops::Range, time::Duration};
use text::{Cursor, Generator, Setting};
use tracker::Tracker;

/// Pixels in a cache line. Vector stores that straddle two lines are much slower.
const CACHE_LINE: usize = 16;

/// A rectangle that holds every pixel that changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changed {
    /// Its scan lines.
    pub rows: Range<usize>,
    /// Its pixels along each.
    pub columns: Range<usize>,
}

/// A frame as colours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rendered<'a> {
    /// Every pixel as `0x00RRGGBB`, top row first.
    pub pixels: &'a [u32],
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// What differs from the last time, if anything. After a change of size, everything does.
    pub changed: Option<Changed>,
    pub(crate) sweep: Sweep,
}

/// Draws frames. It keeps the last one, redraws only what differs, and allocates only when the
/// size changes.
///
/// ```
/// use glasstty::hardware::{Adapter, AdapterKind, Moment, Rasteriser};
///
/// let adapter = Adapter::new(AdapterKind::Vga);
/// let mut rasteriser = Rasteriser::default();
/// let first = rasteriser.render(&adapter.frame(), Moment::Lit);
/// assert_eq!((first.width, first.height), (720, 400));
/// assert_eq!(rasteriser.render(&adapter.frame(), Moment::Lit).changed, None);
/// ```
#[derive(Debug)]
pub struct Rasteriser {
    monitor: Monitor,
    colours: (Tracker<u32>, Vec<u32>),
    indexed: (Tracker<u8>, Picture),
    /// How often the last frame changes by itself: in display frames, and those a second.
    blink: Option<(u64, f64)>,
}

/// What the user chose.
#[derive(Clone, Debug)]
struct Monitor {
    font: Option<Font>,
    phosphor: Phosphor,
}

impl Default for Rasteriser {
    /// The built-in fonts, and green phosphor.
    fn default() -> Self {
        Self::new(None, Phosphor::default())
    }
}

impl Clone for Rasteriser {
    /// The same font and phosphor, with nothing drawn yet.
    fn clone(&self) -> Self {
        Self::new(self.monitor.font.clone(), self.monitor.phosphor)
    }
}

impl Rasteriser {
    /// `font` replaces the built-in fonts in text modes, where cells then take its height.
    /// `phosphor` colours terminals and monochrome modes.
    pub fn new(font: Option<Font>, phosphor: Phosphor) -> Self {
        Self {
            monitor: Monitor { font, phosphor },
            colours: Default::default(),
            indexed: (Tracker::default(), Picture::new(0, 0)),
            blink: None,
        }
    }

    /// The width and height of a frame's picture.
    pub fn size(&self, frame: &Frame) -> (usize, usize) {
        frame.graphics.map_or_else(
            || {
                let height = text::rows_on_glass(frame) * self.monitor.font(frame).height();
                (frame.screen.columns() * frame.scan.cell_width, height)
            },
            |picture| (picture.width, picture.height),
        )
    }

    /// The picture's width over its height on the glass: 4:3 for every real mode. Text of any
    /// other size has cells of the shape that they have at 80x25.
    pub fn aspect(&self, frame: &Frame) -> f64 {
        if frame.graphics.is_some() {
            return 4.0 / 3.0;
        }
        let (rows, columns) = (text::rows_on_glass(frame), frame.screen.columns());
        let one_screen = frame.screen.rows() <= frame.scan.rows;
        let full_rows = if one_screen { rows } else { frame.scan.rows }.max(25);
        let full_columns = if one_screen && matches!(columns, 40 | 132) { columns } else { 80 };
        (4 * columns * full_rows) as f64 / (3 * rows * full_columns) as f64
    }

    /// Draws a frame as colours.
    pub fn render(&mut self, frame: &Frame, moment: Moment) -> Rendered<'_> {
        let (width, height) = self.size(frame);
        let (tracker, buffer) = &mut self.colours;
        if buffer.len() != width * height + CACHE_LINE {
            *buffer = vec![0; width * height + CACHE_LINE];
            tracker.forget();
        }
        let start = buffer.as_ptr().align_offset(CACHE_LINE * size_of::<u32>()).min(CACHE_LINE);
        let pixels = &mut buffer[start..][..width * height];
        let palette = self.monitor.palette(frame);
        let changed = self.monitor.draw(frame, moment, &palette, tracker, pixels);
        self.blink = blink_rate(frame, tracker);
        Rendered { pixels, width, height, changed, sweep: frame.scan.sweep }
    }

    /// Draws a frame as palette numbers, and says what differs from the last one drawn this way.
    pub fn render_indexed(&mut self, frame: &Frame, moment: Moment) -> (&Picture, Option<Changed>) {
        let (width, height) = self.size(frame);
        let (tracker, picture) = &mut self.indexed;
        if (picture.width, picture.height) != (width, height) {
            *picture = Picture::new(width, height);
            tracker.forget();
        }
        picture.palette = self.monitor.palette(frame);
        let Picture { palette, pixels, .. } = picture;
        let changed = self.monitor.draw(frame, moment, palette, tracker, pixels);
        self.blink = blink_rate(frame, tracker);
        (picture, changed)
    }

    /// The first time after `now` at which the frame last drawn changes by blinking, if it does.
    pub fn next_blink(&self, now: Duration) -> Option<Duration> {
        self.blink.map(|(frames, rate)| blink::next_change(now, frames, rate))
    }

    /// The colours of a frame's palette numbers.
    pub(crate) fn palette(&self, frame: &Frame) -> [Rgb; 256] {
        self.monitor.palette(frame)
    }

    /// Hands over the palette numbers of each scan line in turn, with everything lit. Only one row
    /// of text is held at a time, however tall the screen.
    pub(crate) fn scan_lines<E>(
        &self,
        frame: &Frame,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (width, _) = self.size(frame);
        if let Some(picture) = frame.graphics {
            return picture.pixels.chunks_exact(width).try_for_each(take);
        }
        let palette = self.palette(frame);
        let setting = Setting::new(frame, Moment::Lit, self.monitor.font(frame), &palette);
        let dark_row = vec![Cell::BLANK; frame.screen.columns()];
        let mut band = vec![0; width * setting.font.height()];
        let mut generator = Generator::default();
        (0..text::rows_on_glass(frame)).try_for_each(|row| {
            let cells = text::row_on_glass(frame, row).unwrap_or(&dark_row);
            generator.draw(&setting, row, cells, 0..cells.len(), &mut band);
            band.chunks_exact(width).try_for_each(&mut take)
        })
    }
}

impl Monitor {
    fn font(&self, frame: &Frame) -> &Font {
        self.font.as_ref().unwrap_or_else(|| Font::for_cell_height(frame.scan.cell_height))
    }

    fn palette(&self, frame: &Frame) -> [Rgb; 256] {
        match frame.graphics {
            Some(picture) if text::has_one_phosphor(frame) => {
                picture.palette.map(|grey| self.phosphor.tint(grey))
            }
            Some(picture) => picture.palette,
            None => text::palette(frame, self.phosphor),
        }
    }

    fn draw<P: Pixel>(
        &self,
        frame: &Frame,
        moment: Moment,
        palette: &[Rgb; 256],
        tracker: &mut Tracker<P>,
        pixels: &mut [P],
    ) -> Option<Changed> {
        match frame.graphics {
            Some(picture) => tracker.draw_graphics(picture, palette, pixels),
            None => {
                let setting = Setting::new(frame, moment, self.font(frame), palette);
                tracker.draw_text(frame, &setting, pixels)
            }
        }
    }
}

fn blink_rate<P: Pixel>(frame: &Frame, tracker: &Tracker<P>) -> Option<(u64, f64)> {
    let frames = match frame.graphics {
        None if Cursor::blinks(frame) => blink::CURSOR_FRAMES,
        None if tracker.has_blinking_text() => blink::TEXT_FRAMES,
        _ => return None,
    };
    Some((frames, frame.scan.frames_per_second))
}

/// Turns palette numbers into as many `0x00RRGGBB` pixels, as fast as this processor can.
pub(crate) fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
    u32::convert(numbers, palette, pixels);
}
