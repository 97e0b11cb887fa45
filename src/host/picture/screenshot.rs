//! One frame as a PNG, written a scan line at a time.

use crate::{
    Error, Result,
    hardware::{colour::Rgb, frame::Frame, raster::Rasteriser},
};
use png::{BitDepth, ColorType, Compression, Encoder, Filter};
use std::io::{self, Write};

/// A few seconds' work, and about as much as an image viewer will open.
const MOST_MEGAPIXELS: u64 = 250;

/// The proportions of a screenshot or a GIF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// One pixel for each of the mode's, such as 720x400.
    Native,
    /// The shape of the real screen, such as 720x540.
    Corrected,
}

impl Shape {
    pub fn new(corrected: bool) -> Self {
        if corrected { Self::Corrected } else { Self::Native }
    }
}

/// Writes a screenshot, with blinking text and the cursor lit.
pub(crate) fn write_png(
    out: impl Write,
    frame: &Frame,
    rasteriser: &Rasteriser,
    shape: Shape,
) -> io::Result<()> {
    let native @ (width, height) = rasteriser.size(frame);
    let size = png_size(frame, rasteriser, shape);
    let palette = rasteriser.palette(frame);
    let mut encoder = Encoder::new(out, size.0 as u32, size.1 as u32);
    encoder.set_depth(BitDepth::Eight);
    // Blended lines have three bytes a pixel, which the quick method leaves large.
    encoder.set_compression(if size == native { Compression::Fast } else { Compression::Balanced });
    encoder.set_filter(Filter::Up);
    if size == native {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(palette.map(Rgb::channels).as_flattened().to_vec());
    } else {
        encoder.set_color(ColorType::Rgb);
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    if size == native {
        rasteriser.scan_lines(frame, |line| stream.write_all(line))?;
    } else {
        let mut stretch = Stretch::new(width, height, size);
        rasteriser.scan_lines(frame, |line| stretch.add(line, &palette, &mut stream))?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Refuses a screenshot that is too large to make.
pub(crate) fn check_png_size(frame: &Frame, rasteriser: &Rasteriser, shape: Shape) -> Result<()> {
    let fits = |(width, height): (usize, usize)| {
        width as u64 * height as u64 <= MOST_MEGAPIXELS * 1_000_000
    };
    let size @ (width, height) = png_size(frame, rasteriser, shape);
    if fits(size) {
        return Ok(());
    }
    let remedy = if fits(rasteriser.size(frame)) {
        "leave out --aspect"
    } else {
        "cut the picture into parts"
    };
    Err(Error::failure(format!(
        "a screenshot of {width}x{height} is over the limit of {MOST_MEGAPIXELS} million pixels; {remedy}"
    )))
}

fn png_size(frame: &Frame, rasteriser: &Rasteriser, shape: Shape) -> (usize, usize) {
    match shape {
        Shape::Native => rasteriser.size(frame),
        Shape::Corrected => corrected_size(rasteriser.size(frame), rasteriser.aspect(frame)),
    }
}

/// Widens by a whole number, until no scan line has to be lost to get the proportions right.
fn corrected_size((width, height): (usize, usize), aspect: f64) -> (usize, usize) {
    let height_at = |width: usize| (width as f64 / aspect).round() as usize;
    let repeat = if height_at(width) < height || width == 320 { 2 } else { 1 };
    (width * repeat, height_at(width * repeat).max(1))
}

/// Resamples scan lines by area, so that all strokes keep the same weight.
struct Stretch {
    repeat: usize,
    /// A line going out is `lines_in` parts high, and one coming in `lines_out`.
    lines_in: usize,
    lines_out: usize,
    /// Parts of the next line out that have been gathered.
    gathered: usize,
    sums: Vec<[u32; 3]>,
    line: Vec<u8>,
}

impl Stretch {
    fn new(width: usize, lines_in: usize, (width_out, lines_out): (usize, usize)) -> Self {
        let (repeat, sums) = (width_out / width, vec![[0; 3]; width]);
        Self { repeat, lines_in, lines_out, gathered: 0, sums, line: Vec::new() }
    }

    fn add(
        &mut self,
        numbers: &[u8],
        palette: &[Rgb; 256],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut left = self.lines_out;
        while left > 0 {
            let parts = left.min(self.lines_in - self.gathered);
            for (sum, &number) in self.sums.iter_mut().zip(numbers) {
                for (sum, level) in sum.iter_mut().zip(palette[usize::from(number)].channels()) {
                    *sum += u32::from(level) * parts as u32;
                }
            }
            left -= parts;
            self.gathered += parts;
            if self.gathered == self.lines_in {
                let whole = std::mem::take(&mut self.gathered) as u32;
                self.line.clear();
                for sum in &mut self.sums {
                    let colour = std::mem::take(sum).map(|sum| ((sum + whole / 2) / whole) as u8);
                    (0..self.repeat).for_each(|_| self.line.extend(colour));
                }
                out.write_all(&self.line)?;
            }
        }
        Ok(())
    }
}
