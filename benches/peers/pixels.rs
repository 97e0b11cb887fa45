//! Screen to pixels.

use crate::suite::{Goal, Suite, time};
use embedded_graphics::{
    image::ImageRaw,
    mono_font::{DecorationDimensions, MonoFont, MonoTextStyleBuilder, mapping},
    pixelcolor::{Rgb888, raw::RawU24},
    prelude::*,
    primitives::Rectangle,
    text::{Baseline, Text},
};
use glasstty::{
    hardware::{Font, Glyph, Mode, Rgb, Screen},
    internals::pixels::{PixelWorkload, palette},
};
use std::{convert::Infallible, hint::black_box};

const WIDTH: usize = 640;
const HEIGHT: usize = 400;

struct Canvas(Vec<u32>);

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            self.0[at.y as usize * WIDTH + at.x as usize] = colour.into_storage();
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb888>>(
        &mut self,
        area: &Rectangle,
        colours: I,
    ) -> Result<(), Infallible> {
        let mut colours = colours.into_iter();
        for y in area.rows() {
            let row = &mut self.0[y as usize * WIDTH + area.top_left.x as usize..]
                [..area.size.width as usize];
            row.iter_mut()
                .zip(&mut colours)
                .for_each(|(pixel, colour)| *pixel = colour.into_storage());
        }
        Ok(())
    }
}

/// Each run of one colour as a `Text`.
fn draw_text(screen: &Screen, font: &MonoFont, palette: &[Rgb; 256], canvas: &mut Canvas) {
    let mut text = String::new();
    for row in 0..screen.rows() {
        let mut at = Point::new(0, 16 * row as i32);
        for run in screen.row(row).chunk_by(|a, b| a.pen() == b.pen()) {
            let colour = |shift: u8| {
                Rgb888::from(RawU24::new(
                    palette[usize::from(run[0].pen().attribute() >> shift & 15)].0,
                ))
            };
            let style = MonoTextStyleBuilder::new()
                .font(font)
                .text_color(colour(0))
                .background_color(colour(4))
                .build();
            text.clear();
            text.extend(run.iter().map(|cell| cell.glyph().to_char()));
            let Ok(next) = Text::with_baseline(&text, at, style, Baseline::Top).draw(canvas);
            at = next;
        }
    }
}

fn text(suite: &mut Suite) {
    let work = "80x25 cells to 640x400 pixels";
    let bitmaps: Vec<u8> = (0x20..0x80)
        .flat_map(|code| Font::built_in_8x16().rows(Glyph::from_code(code)))
        .copied()
        .collect();
    let font = MonoFont {
        image: ImageRaw::new(&bitmaps, 8),
        character_size: Size::new(8, 16),
        character_spacing: 0,
        baseline: 0,
        strikethrough: DecorationDimensions::default_strikethrough(16),
        underline: DecorationDimensions::default_underline(16),
        glyph_mapping: &mapping::ASCII,
    };
    let (mut workload, mut canvas) = (PixelWorkload::text(8), Canvas(vec![0; WIDTH * HEIGHT]));
    let (drawn, palette) = (workload.full().to_vec(), palette(&workload.frame()));
    draw_text(workload.frame().screen(), &font, &palette, &mut canvas);
    assert!(canvas.0 == drawn, "embedded-graphics gives other pixels");

    let screens: Vec<_> = workload.frames().map(|frame| frame.screen().clone()).collect();
    let mut screens = screens.iter().cycle();
    let mut peer = || time(|| draw_text(screens.next().unwrap(), &font, &palette, &mut canvas));
    let mut buffer = vec![0_u32; WIDTH * HEIGHT];
    let mut fill = || time(|| black_box(&mut buffer).fill(black_box(0x12_3456)));
    let mut ours = || time(|| workload.full().len());
    let [ours, fill, peer] = suite.measure(
        work,
        [
            ("glasstty", &mut ours),
            ("filling the buffer", &mut fill),
            ("embedded-graphics", &mut peer),
        ],
    );
    suite.compare(work, ours, &[fill, peer], Goal::WithinTimes(2.0), None);
}

fn graphics(suite: &mut Suite) {
    let work = "640x480 indexed pixels to the window's colours";
    let mut workload = PixelWorkload::graphics(Mode::Vga640x480);
    let (drawn, palette) = (workload.full().to_vec(), palette(&workload.frame()));
    let numbers = workload.frame().graphics().unwrap().pixels();
    assert!(numbers.iter().map(|&number| palette[usize::from(number)].0).eq(drawn.iter().copied()));

    let mut copy = vec![0; drawn.len()];
    let mut copying = || time(|| black_box(&mut copy).copy_from_slice(black_box(&drawn)));
    let mut ours = || time(|| workload.full().len());
    let [ours, copying] =
        suite.measure(work, [("glasstty", &mut ours), ("copying the buffer", &mut copying)]);
    suite.compare(work, ours, &[copying], Goal::WithinTimes(2.0), None);
}

pub fn run(suite: &mut Suite) {
    text(suite);
    graphics(suite);
}
