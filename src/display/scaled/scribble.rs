//! Random changes to a picture, for tests of what is redrawn.

use super::{MONITOR_ASPECT, ScaledPicture};
use crate::{
    Random,
    hardware::{
        Colouring, Frame, Picture, Screen,
        colour::{Rgb, STANDARD_COLOURS},
        frame::Sweep,
        raster::{Moment, Rasteriser},
    },
};

/// A scaled picture and what feeds it.
pub struct Display {
    pub scaled: ScaledPicture,
    pub rasteriser: Rasteriser,
    pub sweep: Sweep,
}

impl Display {
    /// As an adapter with a black border.
    pub fn new(crt: bool) -> Self {
        let sweep = Sweep { border: Some(Rgb(0)), doubled: false };
        Self { scaled: ScaledPicture::new(crt), rasteriser: Rasteriser::default(), sweep }
    }

    pub fn show(&mut self, picture: &Picture, size: (usize, usize)) -> &ScaledPicture {
        let screen = Screen::new(1, 1, Colouring::Blinking);
        let mut frame = Frame { graphics: Some(picture), ..Frame::of_text(&screen) };
        frame.scan.sweep = self.sweep;
        self.show_frame(&frame, size)
    }

    pub fn show_frame(&mut self, frame: &Frame, size: (usize, usize)) -> &ScaledPicture {
        self.scaled.update(&self.rasteriser.render(frame, Moment::Lit), size, MONITOR_ASPECT);
        &self.scaled
    }
}

pub fn blank(width: usize, height: usize) -> Picture {
    let mut picture = Picture::new(width, height);
    picture.palette[..16].copy_from_slice(&STANDARD_COLOURS);
    picture
}

/// Fills a small rectangle with noise, or now and then changes the palette.
pub fn on(picture: &mut Picture, random: &mut Random) {
    let mut below = |limit: usize| random.below(limit as u32) as usize;
    if below(12) == 0 {
        return picture.palette.swap(below(16), below(16));
    }
    let (left, top) = (below(picture.width), below(picture.height));
    let right = (left + 1 + below(30)).min(picture.width);
    for y in top..(top + 1 + below(20)).min(picture.height) {
        picture.pixels[y * picture.width..][left..right].fill_with(|| below(16) as u8);
    }
}
