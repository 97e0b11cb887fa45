//! The puzzle board in its frame of lights.

use super::{
    lettering::LetterStyle,
    palette::PaletteColour::*,
    scaled_canvas::{ScaledCanvas, inset, whole},
};
use crate::{
    hardware::adapter::{Point, Rect},
    programs::wf::{
        puzzle::{COLUMNS, ROWS},
        scene::BoardTile,
    },
};

impl ScaledCanvas<'_> {
    fn tiles_area(&self) -> Rect {
        let (across, down) = self.display.tile_pitch;
        let (width, height) = (across * COLUMNS as i32, down * ROWS as i32);
        Rect::new((self.canvas.bounds().width - width) / 2, self.point(0.0, 19.0).y, width, height)
    }

    pub fn board_frame(&mut self) {
        let tiles = self.tiles_area();
        let face = self.either(&[Red, Purple][..], &[Black]);
        let inside =
            self.plaque(self.within(tiles, -18.0), &[White, Yellow, Orange, Orange], &[Black]);
        self.rounded_box_around(inside, 5.0, face, tiles);
        self.fill(inset(tiles, -2, -2), self.either(Orange, White));
        self.fill(inset(tiles, -1, -1), Black);
    }

    pub fn board_lights(&mut self, light_phase: usize) {
        self.marquee(self.within(self.tiles_area(), -8.6), (30, 9), light_phase);
    }

    /// Lamps round an area, with `along` gaps across it and `down` gaps down it. Every third lamp
    /// is dark.
    pub fn marquee(&mut self, area: Rect, (along, down): (i32, i32), light_phase: usize) {
        let top = (0..along).map(|step| (step, 0));
        let right = (0..down).map(|step| (along, step));
        let half: Vec<_> = top.chain(right).collect();
        let other_half = half.iter().map(|&(x, y)| (along - x, down - y));
        for (number, (x, y)) in half.iter().copied().chain(other_half).enumerate() {
            let at = Point::new(
                area.x + (area.width - 1) * x / along,
                area.y + (area.height - 1) * y / down,
            );
            self.bulb(at, number % 3 != light_phase);
        }
    }

    pub fn board_tile(&mut self, row: usize, column: usize, tile: BoardTile) {
        let (tiles, (across, down)) = (self.tiles_area(), self.display.tile_pitch);
        let area =
            Rect::new(tiles.x + across * column as i32, tiles.y + down * row as i32, across, down);
        self.clipped(area).tile(area, tile);
    }

    pub fn tile(&mut self, slot: Rect, tile: BoardTile) {
        self.fill(slot, Black);
        let area = inset(slot, 1, 1);
        match tile {
            BoardTile::Unused => self.unused_tile(area),
            BoardTile::Hidden => self.white_tile(area, None),
            BoardTile::Shown(character) => self.white_tile(area, Some(character)),
            BoardTile::Lit => self.lit_tile(area),
            BoardTile::Turning(character, turned) => {
                // Its width is nearly a cosine, as that of a card turned on its upright axis.
                let from_edge_on = (f32::from(turned) / 50.0 - 1.0).abs();
                let width = from_edge_on * (2.0 - from_edge_on) * 0.9 + 0.1;
                let area = inset(area, whole(area.width as f32 * (1.0 - width) / 2.0), 0);
                if turned < 50 {
                    self.lit_tile(area)
                } else {
                    self.white_tile(area, Some(character))
                }
            }
        }
    }

    fn unused_tile(&mut self, area: Rect) {
        self.fill(area, Forest);
        if self.is_monochrome() {
            return;
        }
        self.bevel(area, Green, Night);
        let Rect { x, y, width, height } = self.within(area, 9.0);
        let [middle, top] = [(x + width / 2, y + height / 2), (x + width / 2, y)].map(Point::from);
        let [right, bottom, left] =
            [(x + width, middle.y), (middle.x, y + height), (x, middle.y)].map(Point::from);
        for (from, to, glow) in
            [(left, top, 12), (top, right, 8), (right, bottom, 2), (bottom, left, 4)]
        {
            self.canvas.fill_polygon(&[middle, from, to], self.shade(&[Forest, Green], glow, 17));
        }
    }

    fn lit_tile(&mut self, area: Rect) {
        self.rounded_box(area, 0.0, &[Sky, Blue, Blue]);
        self.bevel(area, White, self.either(Navy, White));
    }

    fn white_tile(&mut self, area: Rect, character: Option<char>) {
        self.fill(area, White);
        if !self.is_monochrome() {
            self.bevel(area, White, Slate);
            self.bevel(inset(area, 1, 1), White, Silver);
        }
        if let Some(character) = character {
            let room = inset(area, area.width / 12, (area.height + 3) / 8);
            self.headline(room, character.encode_utf8(&mut [0; 4]), LetterStyle::Flat(Black));
        }
    }
}
