//! What a device shows at one moment: all that a host gets to see of it.

use super::{
    cell::{Cell, Pen, Style},
    colour::{Rgb, STANDARD_COLOURS},
    face::Face,
    font::Font,
    indicators::Indicators,
    screen::Screen,
    terminal::Description,
};
use std::sync::Arc;

/// Pixels as palette numbers, a byte each, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<u8>,
    pub(crate) palette: [Rgb; 256],
}

impl Picture {
    /// A picture whose pixels are all 0, and whose colours are all black.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![0; width * height], palette: [Rgb(0); 256] }
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows of pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The palette number of every pixel.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The pixels, to draw on.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        &mut self.pixels
    }

    /// The colour of every palette number.
    pub fn palette(&self) -> &[Rgb; 256] {
        &self.palette
    }

    /// The palette, to change.
    pub fn palette_mut(&mut self) -> &mut [Rgb; 256] {
        &mut self.palette
    }
}

/// How a display turns cells into scan lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scan {
    pub cell_width: usize,
    pub cell_height: usize,
    /// The picture has at least this many rows of text. Those that the screen lacks stay dark.
    pub rows: usize,
    pub frames_per_second: f64,
    /// The colours of text cells, on a colour screen.
    pub colours: [Rgb; 16],
    pub sweep: Sweep,
    /// A pixel's height over its width, for art. Without it a screen of text fills the tube.
    pub pixel_height: Option<f64>,
}

/// What the beam draws besides the picture's own pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sweep {
    /// The colour around an adapter's picture. A terminal has no border.
    pub border: Option<Rgb>,
    /// Whether each row of pixels takes two scan lines.
    pub doubled: bool,
}

impl Scan {
    /// A VGA's text mode, which is 720x400 at 80 columns. A terminal in the PC's face uses it too.
    pub const VGA_TEXT: Self = Self {
        cell_width: 9,
        cell_height: 16,
        rows: 25,
        frames_per_second: 70.09,
        colours: STANDARD_COLOURS,
        sweep: Sweep { border: None, doubled: false },
        pixel_height: None,
    };
}

/// A view of a device's display.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub(crate) screen: &'a Screen,
    pub(crate) graphics: Option<&'a Picture>,
    pub(crate) scan: Scan,
    /// A terminal's own face. An adapter has none.
    pub(crate) face: Option<&'a Face>,
    /// A font that is part of the picture, as an XBin's is. No other replaces it.
    pub(crate) font: Option<&'a Arc<Font>>,
    /// What a face's status text shows.
    pub(crate) indicators: Indicators,
}

impl<'a> Frame<'a> {
    /// The frame of a screen in a VGA's text mode, for a [`Device`](super::Device) of your own.
    pub fn of_text(screen: &'a Screen) -> Self {
        let indicators = Indicators::default();
        Self { screen, graphics: None, scan: Scan::VGA_TEXT, face: None, font: None, indicators }
    }

    pub(crate) fn of_terminal(screen: &'a Screen, face: &'a Face) -> Self {
        Self { face: Some(face), ..Self::of_text(screen) }
    }

    /// The same frame with a terminal's letters, phosphor and bell.
    #[must_use]
    pub fn with_face_of(self, terminal: &'a Description) -> Self {
        Self { face: Some(&terminal.face), ..self }
    }

    /// The same frame in a graphics mode. A host that shows no pixels shows the screen instead.
    #[must_use]
    pub fn with_graphics(self, picture: &'a Picture) -> Self {
        Self { graphics: Some(picture).filter(|it| !it.pixels.is_empty()), ..self }
    }

    /// The cells, with magic cookies worked out. In a graphics mode, the text that the console wrote.
    pub fn screen(&self) -> &'a Screen {
        self.screen
    }

    /// The pixels, in a graphics mode.
    pub fn graphics(&self) -> Option<&'a Picture> {
        self.graphics
    }

    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
    /// Replaces `cells` with the status row as this face shows it: the terminal's own text, the
    /// program's message, or both. It is as wide as the screen.
    pub(crate) fn status_row(&self, face: &Face, cells: &mut Vec<Cell>) {
        /// Where the program's message starts in a status row above the text.
        const MESSAGE_COLUMN: usize = 32;
        let (message, columns) = (self.screen.status_line(), self.screen.columns());
        let fill_in = |text, cells: &mut _| {
            self.indicators.fill_in(text, self.screen.cursor, Pen::PLAIN, cells);
        };
        cells.clear();
        // The terminal's own text has a look that sets it apart from the screen's rows.
        let look = match (&face.top_status, &face.bottom_status) {
            (Some(text), _) => {
                fill_in(text, cells);
                cells.resize(MESSAGE_COLUMN, Cell::BLANK);
                Style::DIM | Style::UNDERLINE
            }
            (None, Some(text)) if message.is_none() && !self.indicators.shows_message => {
                fill_in(text, cells);
                Style::DIM | Style::REVERSE
            }
            _ => Style::PLAIN,
        };
        cells.extend(message.unwrap_or_default());
        cells.resize(columns, Cell::BLANK);
        for cell in cells {
            *cell = Cell::new(cell.glyph(), cell.pen().styled(cell.pen().style() | look));
        }
    }

    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
    pub(crate) fn to_still(self) -> Still {
        Still {
            screen: self.screen.clone(),
            graphics: self.graphics.cloned(),
            scan: self.scan,
            face: self.face.cloned(),
            font: self.font.cloned(),
            indicators: self.indicators,
        }
    }
}

/// A frame kept after its device has moved on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Still {
    pub screen: Screen,
    pub graphics: Option<Picture>,
    pub scan: Scan,
    pub face: Option<Face>,
    pub font: Option<Arc<Font>>,
    pub indicators: Indicators,
}

#[cfg_attr(not(feature = "machine"), allow(dead_code))]
impl Still {
    pub fn frame(&self) -> Frame<'_> {
        Frame {
            screen: &self.screen,
            graphics: self.graphics.as_ref(),
            scan: self.scan,
            face: self.face.as_ref(),
            font: self.font.as_ref(),
            indicators: self.indicators,
        }
    }
}
