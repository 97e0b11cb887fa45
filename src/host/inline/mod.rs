//! Graphics modes inside a modern terminal, by the kitty graphics protocol or as sixels.
//!
//! Nothing here reads or writes: a [`Probe`] is fed the terminal's answers, and an [`Inline`] turns
//! pictures into bytes. Both protocols place images by the cell, so cells are the unit of change.

mod kitty;
#[cfg_attr(not(unix), allow(dead_code, reason = "Windows's console gives keys, and no bytes"))]
mod probe;
mod registers;
mod sixel;
#[cfg(test)]
mod tests;

pub(crate) use probe::{Abilities, Probe};

use super::{tty::Size, window::UNIT};
use crate::display::scaled::{Area, MONITOR_ASPECT, Scaler, SourcePicture};
use crate::hardware::{Point, Position, frame::Picture, raster};
use std::io::Write;

/// Larger pictures would cost a terminal more than a frame's time, and show no more.
const LARGEST: (usize, usize) = (1920, 1440);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Kitty,
    Sixel,
}

/// Keeps a picture up to date in the middle of a terminal.
pub(crate) struct Inline {
    abilities: Abilities,
    encoder: ProtocolEncoder,
    block: Option<CellBlock>,
}

enum ProtocolEncoder {
    Kitty(kitty::Kitty),
    Sixel(Box<sixel::Sixel>),
}

impl Inline {
    pub fn new(protocol: Protocol, abilities: Abilities) -> Self {
        let encoder = match protocol {
            Protocol::Kitty => ProtocolEncoder::Kitty(kitty::Kitty::default()),
            Protocol::Sixel => ProtocolEncoder::Sixel(Box::new(sixel::Sixel::new(&abilities))),
        };
        Self { abilities, encoder, block: None }
    }

    /// Appends the bytes that make the terminal show `picture`: none if it does already. They move
    /// the cursor, and never scroll.
    pub fn draw(&mut self, picture: &Picture, geometry: Size, out: &mut Vec<u8>) {
        let cell = self.abilities.cell(geometry);
        if self.block.as_ref().is_some_and(|block| block.geometry != geometry) {
            self.erase(out);
        }
        let (rows, largest) = match self.encoder {
            ProtocolEncoder::Kitty(_) => (geometry.rows, LARGEST),
            ProtocolEncoder::Sixel(_) => (
                geometry.rows.saturating_sub(sixel::spare_rows(cell.1)),
                self.abilities.largest_sixel.unwrap_or(LARGEST),
            ),
        };
        let columns = geometry.columns.min(largest.0.min(LARGEST.0) / cell.0);
        let room = (columns, rows.min(largest.1.min(LARGEST.1) / cell.1));
        if room.0 == 0 || room.1 == 0 {
            return;
        }
        let block = self.block.get_or_insert_with(|| CellBlock::new(geometry, rows, room, cell));
        block.update(picture);
        match &mut self.encoder {
            ProtocolEncoder::Kitty(kitty) => kitty.draw(block, out),
            ProtocolEncoder::Sixel(sixel) => sixel.draw(picture, block, out),
        }
        block.changed.fill(false);
    }

    /// The pixel of the picture that shows in the middle of one of the terminal's cells.
    pub fn pixel_at(&self, at: Position) -> Option<Point> {
        let CellBlock { geometry, cell, columns, top, scaler, .. } = self.block.as_ref()?;
        let middle = |cells: usize, first: usize, size: usize| {
            (cells as f32 + 0.5 - first as f32) * size as f32
        };
        let left = (geometry.columns - columns) / 2;
        let (x, y) =
            scaler.source_at(middle(at.column, left, cell.0), middle(at.row, *top, cell.1))?;
        Some(Point::new(x as i32, y as i32))
    }

    /// Whether the picture should be sent whole, by [`forget`](Self::forget) and a draw, once it
    /// has come to rest. xterm remembers only 16 sixel images, so after many small ones it has no
    /// picture to repaint its window from.
    pub fn was_sent_in_parts(&self) -> bool {
        self.block.is_some()
            && matches!(&self.encoder, ProtocolEncoder::Sixel(sixel) if sixel.was_sent_in_parts)
    }

    /// The terminal's screen can no longer be trusted: the next picture is sent whole.
    pub fn forget(&mut self) {
        if let Some(block) = &mut self.block {
            block.changed.fill(true);
        }
    }

    /// Bytes that clean up whatever has been drawn, which a panic hook can send.
    pub fn cleanup_bytes(&self) -> &'static [u8] {
        match self.encoder {
            ProtocolEncoder::Kitty(_) => kitty::DELETE_ALL,
            ProtocolEncoder::Sixel(_) => sixel::CLEAR,
        }
    }

    /// Appends the bytes that take the picture off the screen and out of the terminal's memory.
    pub fn erase(&mut self, out: &mut Vec<u8>) {
        match (self.block.take(), &mut self.encoder) {
            (None, _) => {}
            (Some(_), ProtocolEncoder::Kitty(kitty)) => kitty.erase(out),
            (Some(_), ProtocolEncoder::Sixel(_)) => out.extend(sixel::CLEAR),
        }
    }
}

/// The largest 4:3 size that fits, or a whole multiple of 640x480 if that is nearly as large,
/// since it is sharper and takes fewer bytes.
fn picture_size(width: usize, height: usize) -> (usize, usize) {
    let largest = Area::letterbox(width, height, MONITOR_ASPECT);
    let (width, height) = (largest.x.len(), largest.y.len());
    let times = (width / UNIT.0).min(height / UNIT.1);
    if times * UNIT.0 * 8 >= width * 7 { (times * UNIT.0, times * UNIT.1) } else { (width, height) }
}

/// The block of whole cells that holds the picture.
struct CellBlock {
    geometry: Size,
    /// A cell's width and height.
    cell: (usize, usize),
    columns: usize,
    rows: usize,
    /// The terminal's rows above it.
    top: usize,
    /// The last picture, as palette numbers and as colours.
    shown: (Picture, Vec<u32>),
    scaler: Scaler,
    /// The pixels that the terminal has, or is about to get.
    pixels: Vec<u32>,
    /// For each cell, whether it is still to be sent.
    changed: Vec<bool>,
}

impl CellBlock {
    /// It takes no more columns and rows than `room`, and stays within the first `usable_rows`.
    fn new(geometry: Size, usable_rows: usize, room: (usize, usize), cell: (usize, usize)) -> Self {
        let size = picture_size(room.0 * cell.0, room.1 * cell.1);
        let (columns, rows) = (size.0.div_ceil(cell.0), size.1.div_ceil(cell.1));
        // With an odd number of columns to spare, the block could not stand in the middle.
        let columns = (columns + (geometry.columns - columns) % 2).min(room.0);
        let (width, height) = (columns * cell.0, rows * cell.1);
        let scaler = Scaler::new(width, height, Area::centred(size, width, height));
        let pixels = scaler.pixels().to_vec();
        let top = ((geometry.rows - rows) / 2).min(usable_rows - rows);
        let changed = vec![true; columns * rows];
        Self {
            geometry,
            cell,
            columns,
            rows,
            top,
            shown: (Picture::new(0, 0), Vec::new()),
            scaler,
            pixels,
            changed,
        }
    }

    fn width(&self) -> usize {
        self.columns * self.cell.0
    }

    /// Scales the rows that differ from the last picture's.
    fn scale(&mut self, picture: &Picture) {
        let (Picture { width, height, palette, .. }, (shown, colours)) = (picture, &mut self.shown);
        let afresh = (width, height, palette) != (&shown.width, &shown.height, &shown.palette);
        if afresh {
            *shown = picture.clone();
            colours.resize(width * height, 0);
        }
        let mut changed = Vec::new();
        for y in 0..*height {
            let row = y * width..(y + 1) * width;
            let (old, new) = (&mut shown.pixels[row.clone()], &picture.pixels[row.clone()]);
            if afresh || old != new {
                let x = raster::difference(old, new).unwrap_or(0..*width);
                old.copy_from_slice(new);
                raster::convert(new, palette, &mut colours[row]);
                Area::append(&mut changed, Area { x, y: y..y + 1 });
            }
        }
        self.scaler
            .update(SourcePicture { pixels: colours, width: *width, height: *height }, &changed);
    }

    fn update(&mut self, picture: &Picture) {
        self.scale(picture);
        let (width, (cell_width, cell_height)) = (self.width(), self.cell);
        for area in self.scaler.damage() {
            for y in area.y.clone() {
                for column in area.x.start / cell_width..area.x.end.div_ceil(cell_width) {
                    let start = y * width + column * cell_width;
                    let new = &self.scaler.pixels()[start..][..cell_width];
                    let old = &mut self.pixels[start..][..cell_width];
                    if old != new {
                        old.copy_from_slice(new);
                        self.changed[y / cell_height * self.columns + column] = true;
                    }
                }
            }
        }
    }

    fn has_changed(&self, cells: &Area) -> bool {
        cells.rows(&self.changed, self.columns).any(|row| row.contains(&true))
    }

    fn pixels_of(&self, cells: &Area) -> Area {
        let (width, height) = self.cell;
        Area {
            x: cells.x.start * width..cells.x.end * width,
            y: cells.y.start * height..cells.y.end * height,
        }
    }

    /// Puts the cursor on the first of `cells`.
    fn move_to(&self, cells: &Area, out: &mut Vec<u8>) {
        let row = self.top + cells.y.start + 1;
        let column = (self.geometry.columns - self.columns) / 2 + cells.x.start + 1;
        let _ = write!(out, "\x1b[{row};{column}H");
    }
}
