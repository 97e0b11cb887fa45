//! The kitty graphics protocol. The picture is a fixed grid of tiles, each an image with a number
//! of its own, and a tile that changes replaces itself. Editing one image in place would be
//! neater, but few terminals besides kitty can do it.

use super::{Area, CellBlock};
use base64::{Engine, engine::general_purpose::STANDARD};
use std::io::Write;

/// The most pixels on a tile's side.
const TILE: usize = 128;
/// Image numbers are shared with every other program in the terminal, so ours start far up.
const FIRST_IMAGE: usize = 0x67_7400;
/// The protocol takes 4,096 characters of base64 at a time.
const CHUNK: usize = 4096 / 4 * 3;

/// Frees every image on the screen in use.
pub(super) const DELETE_ALL: &[u8] = b"\x1b_Ga=d,d=A,q=2\x1b\\";

#[derive(Default)]
pub(super) struct Kitty {
    /// How many images the terminal holds.
    images: usize,
    rgb: Vec<u8>,
    png: Vec<u8>,
    text: String,
}

impl Kitty {
    pub fn draw(&mut self, block: &CellBlock, out: &mut Vec<u8>) {
        for (number, tile) in tiles(block).enumerate().filter(|(_, tile)| block.has_changed(tile)) {
            if self.compress(block, &block.pixels_of(&tile)).is_ok() {
                self.images = self.images.max(number + 1);
                block.move_to(&tile, out);
                self.transmit(FIRST_IMAGE + number, &tile, out);
            }
        }
    }

    pub fn erase(&mut self, out: &mut Vec<u8>) {
        for number in 0..std::mem::take(&mut self.images) {
            let _ = write!(out, "\x1b_Ga=d,d=I,i={},q=2\x1b\\", FIRST_IMAGE + number);
        }
    }

    fn compress(&mut self, block: &CellBlock, area: &Area) -> Result<(), png::EncodingError> {
        self.rgb.resize(area.x.len() * area.y.len() * 3, 0);
        let lines = self.rgb.as_chunks_mut::<3>().0.chunks_exact_mut(area.x.len());
        for (line, row) in lines.zip(area.rows(&block.pixels, block.width())) {
            for (rgb, pixel) in line.iter_mut().zip(row) {
                [_, rgb[0], rgb[1], rgb[2]] = pixel.to_be_bytes();
            }
        }
        self.png.clear();
        let mut encoder =
            png::Encoder::new(&mut self.png, area.x.len() as u32, area.y.len() as u32);
        encoder.set_color(png::ColorType::Rgb);
        // With so few colours, plain repeats pack better than any filter's differences.
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        writer.finish()
    }

    /// Shows the PNG over exactly `cells`, with no reply (`q`) and no move of the cursor (`C`).
    fn transmit(&mut self, image: usize, cells: &Area, out: &mut Vec<u8>) {
        let (columns, rows) = (cells.x.len(), cells.y.len());
        let last = (self.png.len() - 1) / CHUNK;
        for (index, chunk) in self.png.chunks(CHUNK).enumerate() {
            out.extend(b"\x1b_G");
            if index == 0 {
                let _ = write!(out, "a=T,f=100,i={image},p=1,c={columns},r={rows},C=1,");
            }
            self.text.clear();
            STANDARD.encode_string(chunk, &mut self.text);
            let _ = write!(out, "q=2,m={};{}\x1b\\", u8::from(index < last), self.text);
        }
    }
}

/// The grid, in cells.
fn tiles(block: &CellBlock) -> impl Iterator<Item = Area> {
    let (columns, rows) = ((TILE / block.cell.0).max(1), (TILE / block.cell.1).max(1));
    (0..block.rows).step_by(rows).flat_map(move |top| {
        (0..block.columns).step_by(columns).map(move |left| Area {
            x: left..(left + columns).min(block.columns),
            y: top..(top + rows).min(block.rows),
        })
    })
}
