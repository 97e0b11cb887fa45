//! Seeded frames for the rasteriser to draw.

use crate::{
    Random,
    hardware::{
        adapter::{Adapter, AdapterKind, Mode, Rect},
        cell::{Cell, Glyph, Pen},
        frame::Frame,
        raster::{Moment, Rasteriser},
        screen::CursorShape,
    },
};

/// Pictures that a workload cycles through: too many for a branch predictor to learn.
const TEXT_SCREENS: usize = 64;
/// Drawing graphics does not branch on pixels, so two are enough. More would measure the cache.
const PICTURES: usize = 2;

/// Seeded frames, and the rasteriser that the window and the recorders use.
pub struct PixelWorkload {
    name: String,
    adapters: Vec<Adapter>,
    current: usize,
    /// A cell width for text, which replaces the mode's own.
    cell_width: Option<usize>,
    rasteriser: Rasteriser,
    random: Random,
}

impl PixelWorkload {
    /// 80x25 cells of 8x16 or 9x16 pixels, in colour runs of 1 to 8 cells, with no cursor.
    pub fn text(cell_width: usize) -> Self {
        assert!(matches!(cell_width, 8 | 9), "a cell is 8 or 9 pixels wide");
        let mut random = Random::new(1);
        let adapters = (0..TEXT_SCREENS).map(|_| random_text(&mut random)).collect();
        let name = format!("text {}x400", 80 * cell_width);
        Self { cell_width: Some(cell_width), ..Self::new(name, adapters, random) }
    }

    /// Random pixels in every colour of a graphics mode.
    pub fn graphics(mode: Mode) -> Self {
        let (width, height) = mode.resolution().expect("a graphics mode");
        let mut random = Random::new(2);
        let adapters = (0..PICTURES).map(|_| random_picture(mode, &mut random)).collect();
        let colours = match mode {
            Mode::Ega640x350Mono => 3,
            _ => 1 << mode.colour_mask().count_ones(),
        };
        Self::new(format!("{width}x{height}, {colours} colours"), adapters, random)
    }

    /// Text at 720x400, then each graphics mode.
    pub fn every_mode() -> impl Iterator<Item = Self> {
        let graphics = Mode::ALL.into_iter().filter(|mode| mode.is_graphics());
        std::iter::once(Self::text(9)).chain(graphics.map(Self::graphics))
    }

    fn new(name: String, adapters: Vec<Adapter>, random: Random) -> Self {
        let rasteriser = Rasteriser::default();
        Self { name, adapters, current: 0, cell_width: None, rasteriser, random }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The frame that was drawn last.
    #[allow(dead_code, reason = "only `cargo bench` needs it, as a peer's input")]
    pub fn frame(&self) -> Frame<'_> {
        frame_of(&self.adapters[self.current], self.cell_width)
    }

    /// Every frame that [`full`](Self::full) cycles through.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        self.adapters.iter().map(|adapter| frame_of(adapter, self.cell_width))
    }

    /// Draws the next frame, in which every row differs, as 0RGB pixels.
    pub fn full(&mut self) -> &[u32] {
        self.current = (self.current + 1) % self.adapters.len();
        self.draw()
    }

    /// Changes three cells, or a block of 16x16 pixels, and draws the frame again.
    pub fn incremental(&mut self) -> &[u32] {
        let (adapter, random) = (&mut self.adapters[self.current], &mut self.random);
        if adapter.mode().is_graphics() {
            let Rect { width, height, .. } = adapter.canvas().bounds();
            let (x, y) = (random.between(0..=width - 16), random.between(0..=height - 16));
            let colour = adapter.canvas().pixel((x, y)).unwrap_or(0).wrapping_add(1);
            adapter.canvas().fill_rectangle(Rect::new(x, y, 16, 16), colour);
        } else {
            for _ in 0..3 {
                let row = adapter.screen_mut().row_mut(random.below(25) as usize);
                row[random.below(80) as usize] =
                    Cell::new(random_glyph(random), random_pen(random));
            }
        }
        self.draw()
    }

    fn draw(&mut self) -> &[u32] {
        let frame = frame_of(&self.adapters[self.current], self.cell_width);
        self.rasteriser.render(&frame, Moment::Lit).pixels
    }
}

fn frame_of(adapter: &Adapter, cell_width: Option<usize>) -> Frame<'_> {
    let mut frame = adapter.frame();
    frame.scan.cell_width = cell_width.unwrap_or(frame.scan.cell_width);
    frame
}

fn random_glyph(random: &mut Random) -> Glyph {
    Glyph::from_code(random.between(0x20..=0x7e) as u8)
}

fn random_pen(random: &mut Random) -> Pen {
    Pen::from_attribute(random.below(0x80) as u8)
}

fn random_text(random: &mut Random) -> Adapter {
    let mut adapter = Adapter::new(AdapterKind::Vga);
    adapter.set_cursor_shape(CursorShape::Hidden);
    let (mut pen, mut run) = (Pen::PLAIN, 0);
    for row in 0..25 {
        for cell in adapter.screen_mut().row_mut(row) {
            if run == 0 {
                (pen, run) = (random_pen(random), random.between(1..=8));
            }
            run -= 1;
            *cell = Cell::new(random_glyph(random), pen);
        }
    }
    adapter
}

fn random_picture(mode: Mode, random: &mut Random) -> Adapter {
    let kind = if mode == Mode::Hercules { AdapterKind::Hercules } else { AdapterKind::Vga };
    let mut adapter = Adapter::new(kind);
    adapter.set_mode(mode);
    let mut canvas = adapter.canvas();
    let Rect { width, height, .. } = canvas.bounds();
    for y in 0..height {
        (0..width).for_each(|x| canvas.set_pixel((x, y), random.below(256) as u8));
    }
    adapter
}
