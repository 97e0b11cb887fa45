//! The display adapter: a VGA, an EGA or a Hercules card.
//!
//! It follows the BIOS modes, palettes and memory of IBM's cards and the Hercules card, as programs
//! saw them. Text is kept as cells and graphics as one byte a pixel, whatever the mode's memory
//! looked like. Not modelled: the CRT controller (panning, split screens, tweaked modes), display
//! pages other than the Hercules card's two, and blinking pixels.

mod canvas;
mod geometry;
mod memory;
mod mode;
mod paint;
mod palette;
mod shapes;

pub use canvas::Canvas;
pub use geometry::{Ellipse, Point, Rect};
pub use memory::{ReadMode, Registers, WriteMode};
pub use mode::{AdapterKind, Mode};
pub use paint::{Logic, Paint};

use super::{
    cell::Colouring,
    font::Font,
    frame::{Frame, Picture, Scan, Sweep},
    screen::{CursorShape, Position, Screen},
};
use memory::VideoMemory;
use palette::Palette;

/// The most rows, and the most columns, of a text screen.
const TEXT_LIMIT: usize = 255;

/// A display card with its memory and palette.
///
/// ```
/// use glasstty::hardware::{Adapter, AdapterKind, Colour, Mode, Rect};
///
/// let mut adapter = Adapter::new(AdapterKind::Vga);
/// assert!(adapter.set_mode(Mode::Vga640x480));
/// adapter.canvas().fill_rectangle(Rect::new(10, 10, 100, 50), Colour::Cyan);
/// assert_eq!(adapter.canvas().pixel((10, 10)), Some(3));
/// ```
#[derive(Clone, Debug)]
pub struct Adapter {
    kind: AdapterKind,
    mode: Mode,
    screen: Screen,
    /// The pixels of a graphics mode. There are none in a text mode.
    picture: Picture,
    scan: Scan,
    palette: Palette,
    memory: VideoMemory,
}

impl Adapter {
    /// A card in its 80x25 text mode, with a blank screen.
    pub fn new(kind: AdapterKind) -> Self {
        Self::in_mode(kind, kind.text_mode())
    }

    fn in_mode(kind: AdapterKind, mode: Mode) -> Self {
        let (rows, columns) = mode.text_size(kind);
        let (cell_width, cell_height) = mode.cell_size(kind);
        let (width, height) = mode.resolution().unwrap_or_default();
        let colouring =
            if mode.is_monochrome() { Colouring::Monochrome } else { Colouring::Blinking };
        let mut screen = Screen::new(rows, columns, colouring);
        if mode.is_graphics() {
            screen.cursor_shape = CursorShape::Hidden;
        }
        let frames_per_second = mode.frames_per_second(kind);
        let mut adapter = Self {
            kind,
            mode,
            screen,
            picture: Picture::new(width, height),
            scan: Scan { cell_width, cell_height, rows, frames_per_second, ..Scan::VGA_TEXT },
            palette: Palette::of(mode),
            memory: VideoMemory::default(),
        };
        adapter.recolour();
        adapter
    }

    /// Which card this is.
    pub fn kind(&self) -> AdapterKind {
        self.kind
    }

    /// The mode that it is in.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Enters a mode as the BIOS does: the screen clears, the cursor goes home, and the palette and
    /// registers return to their defaults. False, with nothing changed, if the card lacks the mode.
    pub fn set_mode(&mut self, mode: Mode) -> bool {
        if self.kind.has(mode) {
            *self = Self::in_mode(self.kind, mode);
        }
        self.kind.has(mode)
    }

    /// Enters the card's text mode with a screen of any size, from 1x1 to 255x255.
    pub fn set_text_size(&mut self, rows: usize, columns: usize) {
        *self = Self::new(self.kind);
        self.screen =
            Screen::new(rows.min(TEXT_LIMIT), columns.min(TEXT_LIMIT), self.screen.colouring);
        self.scan.rows = self.scan.rows.min(self.screen.rows());
    }

    /// Enters 80-column text with the 8x8 font: 50 rows on a VGA, 43 on an EGA. False, with nothing
    /// changed, on a Hercules card, whose font is fixed.
    pub fn set_small_text(&mut self) -> bool {
        let rows = match self.kind {
            AdapterKind::Vga => 50,
            AdapterKind::Ega => 43,
            AdapterKind::Hercules => return false,
        };
        self.set_text_size(rows, 80);
        self.scan = Scan { cell_height: 8, rows, ..self.scan };
        true
    }

    /// Whether the top bit of an attribute blinks, or brightens the background ("iCE colours").
    /// Monochrome text always blinks.
    pub fn set_blink(&mut self, blink: bool) {
        if !self.mode.is_monochrome() {
            self.screen.colouring =
                if blink { Colouring::Blinking } else { Colouring::BrightBackgrounds };
        }
    }

    /// Changes how the cursor is drawn in a text mode.
    pub fn set_cursor_shape(&mut self, shape: CursorShape) {
        if !self.mode.is_graphics() {
            self.screen.cursor_shape = shape;
        }
    }

    /// What it shows now.
    pub fn frame(&self) -> Frame<'_> {
        let graphics = self.mode.is_graphics().then_some(&self.picture);
        Frame { graphics, scan: self.scan, ..Frame::of_text(&self.screen) }
    }

    /// The cells. In a graphics mode they record the console's text, and are not shown.
    #[inline]
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The cells, to change.
    #[inline]
    pub fn screen_mut(&mut self) -> &mut Screen {
        &mut self.screen
    }

    /// The pixels, to draw on. In a text mode there are none, and drawing does nothing.
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(&mut self.picture, self.mode.colour_mask())
    }

    /// The built-in font that fits the mode's rows of text.
    pub fn font(&self) -> &'static Font {
        Font::for_cell_height(self.scan.cell_height)
    }

    /// Draws a character on colour 0 at a text position of a graphics mode, as the BIOS does.
    pub(crate) fn draw_cell(&mut self, at: Position, code: u8, colour: u8) {
        let font = self.font();
        let (x, y) = (at.column as i32 * 8, (at.row * font.height()) as i32);
        let mut canvas = self.canvas();
        canvas.fill_rectangle(Rect::new(x, y, 8, font.height() as i32), 0);
        canvas.bitmap((x, y), 8, font.rows(super::Glyph::from_code(code)), colour);
    }

    /// Moves the pixels up by one row of text, and clears the last row to colour 0.
    pub(crate) fn scroll_pixels(&mut self) {
        let row = self.picture.width * self.scan.cell_height;
        let text = &mut self.picture.pixels[..row * self.screen.rows()];
        text.copy_within(row.., 0);
        let kept = text.len() - row;
        text[kept..].fill(0);
    }

    /// The value of one of the sixteen palette registers.
    pub fn palette_register(&self, register: u8) -> u8 {
        self.palette.registers[usize::from(register & 15)]
    }

    /// Gives a colour number one of the EGA's 64 colours (bits `rgbRGB`), which on a VGA names a
    /// DAC entry. What is on the screen changes at once. A Hercules card has no such registers.
    pub fn set_palette_register(&mut self, register: u8, value: u8) {
        if self.kind != AdapterKind::Hercules {
            self.palette.registers[usize::from(register & 15)] = value & 63;
            self.recolour();
        }
    }

    /// The value of the border's register, which is 0 on entering a mode.
    pub fn border(&self) -> u8 {
        self.palette.border
    }

    /// Colours the border around the picture: one of the EGA's 64 colours (of 16 in its 200-line
    /// modes), or on a VGA any DAC entry. Monochrome modes have no border.
    ///
    /// The border shows in a window. It is not part of the picture that [`Rasteriser`] draws.
    ///
    /// [`Rasteriser`]: super::Rasteriser
    pub fn set_border(&mut self, value: u8) {
        if !self.mode.is_monochrome() {
            self.palette.border = if self.kind == AdapterKind::Vga { value } else { value & 63 };
            self.recolour();
        }
    }

    /// Red, green and blue of a DAC entry, each from 0 to 63. Only a VGA has a DAC.
    pub fn dac(&self, index: u8) -> Option<[u8; 3]> {
        (self.kind == AdapterKind::Vga).then(|| self.palette.dac[usize::from(index)])
    }

    /// Loads DAC entries from `first` on, wrapping after 255 and keeping six bits of each level.
    /// What is on the screen changes at once. Only a VGA has a DAC.
    pub fn set_dac(&mut self, first: u8, entries: &[[u8; 3]]) {
        if self.kind == AdapterKind::Vga {
            for (index, entry) in (usize::from(first)..).zip(entries) {
                self.palette.dac[index % 256] = entry.map(|level| level & 63);
            }
            self.recolour();
        }
    }

    fn recolour(&mut self) {
        let colour = |number: usize| self.palette.colour(self.mode, number as u8);
        self.scan.colours = std::array::from_fn(colour);
        self.scan.sweep = Sweep {
            border: Some(self.palette.entry(self.palette.border)),
            doubled: self.kind == AdapterKind::Vga && self.mode.has_200_lines(),
        };
        for number in 0..=usize::from(self.mode.colour_mask()) {
            self.picture.palette[number] = colour(number);
        }
    }
}
