//! Fits the rasteriser's picture into a host's pixels. Nothing here knows a window system.

mod area;
mod block;
mod crt;
mod gather;
mod glass;
mod glow;
mod lanes;
mod light;
mod scaler;
#[cfg(test)]
pub(crate) mod scribble;
#[cfg(test)]
mod tests;

pub(crate) use area::Area;
pub(crate) use scaler::{Scaler, SourcePicture};

use crate::hardware::{
    colour::Rgb,
    frame::Sweep,
    raster::{Rendered, difference},
    vectors::Vectors,
};
use crt::Crt;

/// A picture tube's width over its height.
#[cfg_attr(not(feature = "hosts"), allow(dead_code))]
pub(crate) const MONITOR_ASPECT: f64 = 4.0 / 3.0;
/// The share of the width and height that is left for the picture inside a margin or a border.
const INSIDE_BORDER: f32 = 0.96;

/// A picture, scaled and letterboxed, and with the CRT look if that was asked for.
pub(crate) struct ScaledPicture {
    wants_crt: bool,
    vectors: Vectors,
    layout: Layout,
    look: Rendering,
    /// The picture last given, to find exactly what the next one changes.
    shown: Vec<u32>,
    changed: Vec<Area>,
    damage: Vec<Area>,
}

/// Everything that affects all pixels at once.
#[derive(Clone, Default, PartialEq)]
struct Layout {
    /// The host's width and height.
    size: (usize, usize),
    place: Area,
    /// The picture's own width and height.
    dots: (usize, usize),
    sweep: Sweep,
}

enum Rendering {
    Flat(Box<Scaler>),
    Crt(Box<Crt>),
}

impl ScaledPicture {
    pub fn new(crt: bool) -> Self {
        let place = Area::whole(1, 1);
        Self {
            wants_crt: crt,
            vectors: Vectors::widest(),
            layout: Layout { size: (1, 1), place: place.clone(), ..Layout::default() },
            look: Rendering::Flat(Box::new(Scaler::new(1, 1, place))),
            shown: Vec::new(),
            changed: Vec::new(),
            damage: Vec::new(),
        }
    }

    /// Shows `picture` in `width` by `height` pixels. Only its changes are redone, so this must be
    /// given every picture that the rasteriser renders.
    pub fn update(&mut self, picture: &Rendered, (width, height): (usize, usize), aspect: f64) {
        let size @ (width, height) = (width.max(1), height.max(1));
        let place = Area::letterbox(width, height, aspect);
        let layout =
            Layout { size, place, dots: (picture.width, picture.height), sweep: picture.sweep };
        let afresh = layout != self.layout;
        if afresh {
            self.start_afresh(layout, picture);
        } else {
            self.find_changes(picture);
        }
        let source =
            SourcePicture { pixels: picture.pixels, width: picture.width, height: picture.height };
        let damage = match &mut self.look {
            Rendering::Flat(scaler) => {
                scaler.update(source, &self.changed);
                scaler.damage()
            }
            Rendering::Crt(crt) => crt.update(source, &self.changed),
        };
        self.damage.clear();
        self.damage.extend_from_slice(match afresh {
            true => std::slice::from_ref(&self.layout.place),
            false => damage,
        });
    }

    fn start_afresh(&mut self, layout: Layout, picture: &Rendered) {
        self.look = match self.wants_crt {
            true => Rendering::Crt(Box::new(Crt::new(&layout, self.vectors))),
            false => Rendering::Flat(Box::new(flat(&layout).with_vectors(self.vectors))),
        };
        picture.pixels.clone_into(&mut self.shown);
        self.changed = vec![Area::whole(picture.width, picture.height)];
        self.layout = layout;
    }

    /// Finds the changed part of each row. The rasteriser reports only one rectangle, which covers
    /// most of the screen if two changes are far apart.
    fn find_changes(&mut self, picture: &Rendered) {
        self.changed.clear();
        let Some(changed) = &picture.changed else { return };
        let left = changed.columns.start;
        for y in changed.rows.clone() {
            let old = &mut self.shown[y * picture.width..][changed.columns.clone()];
            let new = &picture.pixels[y * picture.width..][changed.columns.clone()];
            // Comparing rows is far quicker than searching them.
            if old != new
                && let Some(x) = difference(old, new)
            {
                old.copy_from_slice(new);
                let x = left + x.start..left + x.end;
                Area::append(&mut self.changed, Area { x, y: y..y + 1 });
            }
        }
    }

    pub fn size(&self) -> (usize, usize) {
        self.layout.size
    }

    /// Where the picture is, with its margin or border. All around that is black.
    pub fn place(&self) -> &Area {
        &self.layout.place
    }

    /// The pixels as `0x00RRGGBB`, top row first.
    pub fn pixels(&self) -> &[u32] {
        match &self.look {
            Rendering::Flat(scaler) => scaler.pixels(),
            Rendering::Crt(crt) => crt.pixels(),
        }
    }

    /// What the last update may have changed within the picture's place.
    pub fn damage(&self) -> &[Area] {
        &self.damage
    }

    /// The x and y in the rasteriser's picture of what a host's pixel shows. `None` in the margins.
    pub fn picture_pixel_at(&self, (x, y): (usize, usize)) -> Option<(usize, usize)> {
        match &self.look {
            Rendering::Flat(scaler) => scaler.source_at(x as f32 + 0.5, y as f32 + 0.5),
            Rendering::Crt(crt) => crt.source_at(x, y),
        }
    }
}

/// An adapter's black border is left out, so that whole multiples of its modes fill the window.
fn flat(Layout { size, place, sweep, .. }: &Layout) -> Scaler {
    if sweep.border == Some(Rgb(0)) {
        return Scaler::new(size.0, size.1, place.clone());
    }
    Scaler::new(size.0, size.1, place.shrunk(INSIDE_BORDER)).with_border(place, sweep.border)
}
