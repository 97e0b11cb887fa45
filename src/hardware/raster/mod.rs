//! From a frame to pixels, as a monitor would show them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod blink;
mod colours;
#[cfg(test)]
mod face_tests;
mod monitor;
mod phosphor;
mod pixel;
mod rows;
mod stamp;
#[cfg(test)]
mod tests;
mod text;
mod tracker;

pub use blink::Moment;
pub use phosphor::Phosphor;
#[cfg_attr(not(feature = "machine"), allow(unused_imports))]
pub(crate) use {monitor::Monitor, tracker::difference};

use super::{
    colour::Rgb,
    face::Face,
    font::Font,
    frame::{Frame, Picture, Sweep},
    screen::{Position, RowSize},
};
use blink::Blinker;
use pixel::Pixel;
use std::{ops::Range, sync::Arc, time::Duration};
use text::{Cursor, Generator, TextSettings};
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
    /// Rows of pixels.
    pub height: usize,
    /// What differs from the last time, if anything. After a change of size, everything does.
    pub changed: Option<Changed>,
    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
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
    pub(crate) monitor: Monitor,
    colours: (Tracker<u32>, Vec<u32>),
    indexed: (Tracker<u8>, Picture),
    /// How the last frame's cursor and text blink, if they do.
    blinkers: [Option<Blinker>; 2],
}

impl Default for Rasteriser {
    /// Each terminal in its own face and phosphor, and each adapter in its own font.
    fn default() -> Self {
        Self::with_monitor(Monitor::default())
    }
}

impl Clone for Rasteriser {
    /// The same settings, with nothing drawn yet.
    fn clone(&self) -> Self {
        Self::with_monitor(self.monitor.clone())
    }
}

impl Rasteriser {
    /// `font` replaces the built-in fonts and the terminals' faces, and cells then take its height.
    /// `phosphor` colours terminals and monochrome modes.
    pub fn new(font: Option<Font>, phosphor: Phosphor) -> Self {
        Self::with_monitor(Monitor {
            face: None,
            font: font.map(Arc::new),
            phosphor: Some(phosphor),
        })
    }

    pub(crate) fn with_monitor(monitor: Monitor) -> Self {
        Self {
            monitor,
            colours: Default::default(),
            indexed: (Tracker::default(), Picture::new(0, 0)),
            blinkers: [None; 2],
        }
    }

    /// The width and height of a frame's picture.
    pub fn size(&self, frame: &Frame) -> (usize, usize) {
        if let Some(picture) = frame.graphics {
            return (picture.width, picture.height);
        }
        let (face, columns) = (self.monitor.face(frame), frame.screen.columns());
        let cell = face.cell(columns);
        (columns * cell.width, rows::count(frame, &face) * cell.height)
    }

    /// The picture's width over its height on the glass: 4:3 for every real mode. Text of any
    /// other size has cells of the shape that they have at 80x25.
    pub fn aspect(&self, frame: &Frame) -> f64 {
        if frame.graphics.is_some() {
            return 4.0 / 3.0;
        }
        if let Some(pixel_height) = frame.scan.pixel_height {
            let (width, height) = self.size(frame);
            return width as f64 / (height as f64 * pixel_height);
        }
        let face = self.monitor.face(frame);
        let (rows, columns) = (rows::count(frame, &face), frame.screen.columns());
        let one_screen = frame.screen.rows() <= face.rows;
        let full_rows = if one_screen { rows } else { face.rows };
        // An adapter's rows shrink with a small screen, which then fills only part of the glass.
        let full_rows = if frame.face.is_some() { full_rows } else { full_rows.max(25) };
        let fills_width = one_screen && matches!(columns, 40 | 80 | 132);
        let full_columns = if fills_width { columns } else { face.columns };
        let [width, height] = face.aspect;
        (width * columns * full_rows) as f64 / (height * rows * full_columns) as f64
    }

    /// The cell of a text frame that is drawn at a pixel, if one of the screen's is.
    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
    pub(crate) fn cell_at(&self, frame: &Frame, (x, y): (usize, usize)) -> Option<Position> {
        let (face, screen) = (self.monitor.face(frame), frame.screen);
        let cell = face.cell(screen.columns());
        let row = (y / cell.height)
            .checked_sub(rows::above_screen(&face))
            .filter(|&row| row < screen.rows())?;
        let width =
            if screen.row_size(row) == RowSize::Single { cell.width } else { 2 * cell.width };
        Some(Position::new(row, x / width))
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
        let face = self.monitor.face(frame);
        let changed = draw(frame, &face, moment, &palette, tracker, pixels);
        self.blinkers = blinkers(frame, &face, tracker);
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
        let face = self.monitor.face(frame);
        let changed = draw(frame, &face, moment, palette, tracker, pixels);
        self.blinkers = blinkers(frame, &face, tracker);
        (picture, changed)
    }

    /// The first time after `now` at which the frame last drawn changes by blinking, if it does.
    pub fn next_blink(&self, now: Duration) -> Option<Duration> {
        self.blinkers.iter().flatten().map(|blinker| blinker.next_change(now)).min()
    }

    /// The colours of a frame's palette numbers.
    pub(crate) fn palette(&self, frame: &Frame) -> [Rgb; 256] {
        self.monitor.palette(frame)
    }

    /// Hands over the palette numbers of each scan line in turn, with everything lit. Only one row
    /// of text is held at a time, however tall the screen.
    #[cfg_attr(not(feature = "hosts"), allow(dead_code))]
    pub(crate) fn scan_lines<E>(
        &self,
        frame: &Frame,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (width, _) = self.size(frame);
        if let Some(picture) = frame.graphics {
            return picture.pixels.chunks_exact(width).try_for_each(take);
        }
        let (face, palette) = (self.monitor.face(frame), self.palette(frame));
        let settings = TextSettings::new(frame, &face, Moment::Lit, &palette);
        let (mut band, mut spare_row) = (vec![0; width * settings.cell.height], Vec::new());
        let mut generator = Generator::default();
        generator.prepare(&settings);
        (0..rows::count(frame, &face)).try_for_each(|number| {
            let row = rows::get(frame, &face, number, &mut spare_row);
            generator.draw(&settings, &row, 0..row.cells.len(), &mut band);
            band.chunks_exact(width).try_for_each(&mut take)
        })
    }
}

fn draw<P: Pixel>(
    frame: &Frame,
    face: &Face,
    moment: Moment,
    palette: &[Rgb; 256],
    tracker: &mut Tracker<P>,
    pixels: &mut [P],
) -> Option<Changed> {
    match frame.graphics {
        Some(picture) => tracker.draw_graphics(picture, palette, pixels),
        None => tracker.draw_text(frame, &TextSettings::new(frame, face, moment, palette), pixels),
    }
}

fn blinkers<P: Pixel>(frame: &Frame, face: &Face, tracker: &Tracker<P>) -> [Option<Blinker>; 2] {
    [
        (Cursor::blinks(frame, face), face.cursor_blink),
        (tracker.has_blinking_text(), face.text_blink),
    ]
    .map(|(blinks, rate)| {
        (blinks && frame.graphics.is_none()).then(|| Blinker::new(rate, face.frames_per_second))
    })
}

/// Turns palette numbers into as many `0x00RRGGBB` pixels, as fast as this processor can.
#[cfg_attr(not(feature = "hosts"), allow(dead_code))]
pub(crate) fn convert(numbers: &[u8], palette: &[Rgb; 256], pixels: &mut [u32]) {
    u32::convert(numbers, palette, pixels);
}
