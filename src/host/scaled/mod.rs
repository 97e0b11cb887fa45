//! Fits the rasteriser's picture into a host's pixels. Nothing here knows a window system.

mod crt;
mod scaler;

#[cfg(test)]
pub(crate) use scaler::scribble;
pub(crate) use scaler::{Area, MONITOR_ASPECT, Scaler, Source};

use crate::hardware::raster::Rendered;
use crt::Crt;

/// A picture, scaled and letterboxed, and with the CRT look if that was asked for.
pub(crate) struct ScaledPicture {
    scaler: Scaler,
    crt: Option<Crt>,
}

impl ScaledPicture {
    pub fn new(crt: bool) -> Self {
        Self { scaler: Scaler::new(1, 1, Area::whole(1, 1)), crt: crt.then(Crt::default) }
    }

    /// Shows `picture` in `width` by `height` pixels. Only its changes are redone, so this must
    /// be given every picture that the rasteriser renders.
    pub fn update(&mut self, picture: &Rendered, (width, height): (usize, usize), aspect: f64) {
        let (width, height) = (width.max(1), height.max(1));
        let place = Area::letterbox(width, height, aspect);
        if self.scaler.size() != (width, height) || *self.scaler.place() != place {
            *self = Self {
                scaler: Scaler::new(width, height, place),
                crt: self.crt.as_ref().map(|_| Crt::default()),
            };
        }
        let source =
            Source { pixels: picture.pixels, width: picture.width, height: picture.height };
        let changed =
            picture.changed.clone().map(|changed| Area { x: changed.columns, y: changed.rows });
        self.scaler.update(source, changed.as_slice());
        if let Some(crt) = &mut self.crt {
            crt.update(source, &self.scaler);
        }
    }

    pub fn size(&self) -> (usize, usize) {
        self.scaler.size()
    }

    /// Where the picture is. All around it is black.
    pub fn place(&self) -> &Area {
        self.scaler.place()
    }

    /// As `0x00RRGGBB`, once there has been an update.
    pub fn pixels(&self) -> &[u32] {
        self.crt.as_ref().map_or(self.scaler.pixels(), Crt::pixels)
    }

    /// What the last update may have changed within the picture's place.
    pub fn damage(&self) -> &[Area] {
        self.crt.as_ref().map_or(self.scaler.damage(), Crt::damage)
    }
}
