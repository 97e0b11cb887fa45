//! All that a host with pixels needs between a frame and its own surface.

mod mouse;
pub(crate) mod scaled;

pub use mouse::MouseReport;

use crate::{
    hardware::{Changed, Frame, Moment, Point, Rasteriser, Rendered},
    machine::{Appearance, Click, Event},
};
use mouse::Mouse;
use scaled::{Area, ScaledPicture};
use std::{ops::Range, time::Duration};

/// Draws frames as glasstty's own window does: in each terminal's face, scaled to fit with black
/// margins, and with the CRT look if that is chosen. It also turns the mouse into clicks and
/// selected text.
///
/// ```
/// use glasstty::{hardware::*, hosting::PixelDisplay};
///
/// let mut terminal = Description::built_in("vt100").unwrap().device(AdapterKind::Vga);
/// let mut display = PixelDisplay::default();
/// let picture = display.draw(&terminal.frame(), (800, 600), Moment::Lit);
/// assert_eq!(picture.pixels.len(), 800 * 600);
/// assert_eq!(display.draw(&terminal.frame(), (800, 600), Moment::Lit).changed, None);
/// ```
pub struct PixelDisplay {
    pub(crate) rasteriser: Rasteriser,
    pub(crate) scaled: ScaledPicture,
    appearance: Appearance,
    mouse: Mouse,
    next_draw: Option<Duration>,
}

impl Default for PixelDisplay {
    fn default() -> Self {
        Self::new(Rasteriser::default(), Appearance::default())
    }
}

impl PixelDisplay {
    pub(crate) fn new(rasteriser: Rasteriser, appearance: Appearance) -> Self {
        let scaled = ScaledPicture::new(appearance.crt);
        Self { rasteriser, scaled, appearance, mouse: Mouse::default(), next_draw: None }
    }

    /// The answer to [`Host::appearance`](crate::hosting::Host::appearance).
    pub fn appearance(&self) -> &Appearance {
        &self.appearance
    }

    /// Heeds the face, the phosphor and the CRT look. The size is the host's business.
    pub fn set_appearance(&mut self, appearance: Appearance) {
        if appearance.crt != self.appearance.crt {
            self.scaled = ScaledPicture::new(appearance.crt);
        }
        let monitor = &mut self.rasteriser.monitor;
        (monitor.phosphor, monitor.face) = (appearance.phosphor, appearance.face.clone());
        self.appearance = appearance;
    }

    /// Draws a frame at a width and height in pixels. A size of 0 counts as 1.
    pub fn draw(&mut self, frame: &Frame, size: (usize, usize), moment: Moment) -> Rendered<'_> {
        let (old_size, old_place) = (self.scaled.size(), self.scaled.place().clone());
        let aspect = self.rasteriser.aspect(frame);
        let highlighted = self.mouse.selection.map(|selection| {
            let mut copy = frame.to_still();
            selection.highlight(&mut copy.screen);
            copy
        });
        let frame = highlighted.as_ref().map_or(*frame, |copy| copy.frame());
        self.scaled.update(&self.rasteriser.render(&frame, moment), size, aspect);
        self.next_draw = match moment {
            Moment::At(now) => self.rasteriser.next_blink(now),
            Moment::Lit => None,
        };
        let (width, height) = self.scaled.size();
        let has_new_margins = (width, height) != old_size || *self.scaled.place() != old_place;
        let mut changed = has_new_margins.then_some(Changed { rows: 0..height, columns: 0..width });
        for Area { x, y } in self.scaled.damage() {
            Changed::add(&mut changed, y.clone(), x.clone());
        }
        Rendered { pixels: self.scaled.pixels(), width, height, changed, sweep: frame.scan.sweep }
    }

    /// When to draw again even if no new frame comes: at the next blink, or at time zero if the
    /// selection has changed.
    pub fn next_draw(&self) -> Option<Duration> {
        self.next_draw
    }

    /// Follows the mouse over the frame last drawn, and gives the event for the machine, if any.
    pub fn mouse(&mut self, report: MouseReport, frame: &Frame) -> Option<Event> {
        let selected = self.mouse.selection;
        match report {
            MouseReport::Press(x, y) => self.mouse.press(self.place_in_frame(x, y, frame), (x, y)),
            MouseReport::Drag(x, y) if self.mouse.is_slip((x, y), self.scaled.place().x.len()) => {}
            MouseReport::Drag(x, y) => self.mouse.drag(self.place_in_frame(x, y, frame)?),
            MouseReport::Release => return self.mouse.release().map(Event::Click),
            MouseReport::Wheel(steps) => {
                return Some(Event::Scroll { rows_back: steps.saturating_mul(Event::WHEEL_ROWS) });
            }
        }
        if self.mouse.selection != selected {
            self.next_draw = Some(Duration::ZERO);
        }
        None
    }

    /// About where the cursor of a text screen is in the frame last drawn, in the host's pixels. A
    /// host that shows only a part of the picture can follow it.
    pub fn cursor_place(&self, frame: &Frame) -> Option<(usize, usize)> {
        let (screen, Area { x, y }) = (frame.screen(), self.scaled.place());
        let middle = |cell: usize, cells: usize, span: &Range<usize>| {
            span.start + (2 * cell + 1) * span.len() / (2 * cells)
        };
        let cursor = Some(screen.cursor()).filter(|_| frame.graphics().is_none())?;
        Some((middle(cursor.column, screen.columns(), x), middle(cursor.row, screen.rows(), y)))
    }

    /// The text that the user has dragged over.
    pub fn selected_text(&self, frame: &Frame) -> Option<String> {
        self.mouse.selection.map(|selection| selection.text(frame.screen()))
    }

    /// Call this for each event that goes to the machine, since the text may then change.
    pub fn clear_selection(&mut self) {
        if self.mouse.selection.take().is_some() {
            self.next_draw = Some(Duration::ZERO);
        }
    }

    /// What one of the host's pixels shows.
    fn place_in_frame(&self, x: i32, y: i32, frame: &Frame) -> Option<Click> {
        let (width, height) = self.scaled.size();
        let inside = |at: i32, size| usize::try_from(at).ok().filter(|&at| at < size);
        let (x, y) = self.scaled.picture_pixel_at((inside(x, width)?, inside(y, height)?))?;
        match frame.graphics() {
            Some(_) => Some(Click::Pixel(Point::new(x as i32, y as i32))),
            None => self.rasteriser.cell_at(frame, (x, y)).map(Click::Cell),
        }
    }
}
