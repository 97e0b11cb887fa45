//! Font files: raw dumps and both versions of the PC Screen Font, gzipped or not.

use super::{Bitmap, Font, MAX_HEIGHT};
use crate::{Error, Result};
use flate2::read::MultiGzDecoder;
use std::{collections::BTreeMap, fmt::Display, io::Read};

/// The most that a font file may hold, packed or unpacked.
pub(crate) const LARGEST_FONT: u64 = 4 << 20;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
const PSF1_MAGIC: &[u8] = &[0x36, 0x04];
const PSF2_MAGIC: &[u8] = &[0x72, 0xb5, 0x4a, 0x86];

const CUT_SHORT: &str = "it is cut short; get a whole copy";

/// A failure is the cause and the remedy, without the file's name.
type Parsed<T> = std::result::Result<T, String>;

impl Font {
    /// Reads the contents of a font file: 256 raw glyphs in the order of code page 437 (`.F08`,
    /// `.F14`, `.F16`), or a PSF font of version 1 or 2, any of them perhaps gzipped. Characters
    /// that a PSF font lacks are taken from the built-in fonts.
    ///
    /// # Errors
    /// If it is none of these, is damaged, is over 4 MiB unpacked, or has glyphs over 8x32.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        parse(bytes).map_err(|fault| Error::failure(format!("cannot use the font: {fault}")))
    }

    /// As [`from_bytes`](Self::from_bytes), with the file's name in a failure.
    #[cfg_attr(not(feature = "machine"), allow(dead_code))]
    pub(crate) fn from_file(name: impl Display, bytes: &[u8]) -> Result<Self> {
        parse(bytes).map_err(|fault| Error::failure(format!("cannot use the font {name}: {fault}")))
    }

    /// The nearest built-in font, centred in a cell of this height.
    pub(crate) fn stand_in(height: usize) -> Self {
        let source = Self::for_cell_height(height);
        let scale = (height / source.height).max(1);
        let margin = (height as isize - (source.height * scale) as isize) / 2;
        let fit = |bitmap: &Bitmap| -> Bitmap {
            std::array::from_fn(|y| match y.checked_add_signed(-margin) {
                Some(from) if y < height => bitmap.get(from / scale).copied().unwrap_or(0),
                _ => 0,
            })
        };
        let mut font = Self { height, glyphs: source.glyphs.map(|_, bitmap| fit(bitmap)) };
        font.add_lines();
        font
    }
}

fn parse(bytes: &[u8]) -> Parsed<Font> {
    let unpacked;
    let bytes = match bytes.starts_with(GZIP_MAGIC) {
        true => {
            unpacked = unpack(bytes)?;
            &unpacked
        }
        false => bytes,
    };
    if bytes.len() as u64 > LARGEST_FONT {
        return Err(
            "unpacked, it is over the limit of 4 MiB; check that it is the right file".into()
        );
    }
    let layout = match bytes {
        _ if bytes.starts_with(PSF2_MAGIC) => psf2(bytes),
        _ if bytes.starts_with(PSF1_MAGIC) => psf1(bytes),
        _ => raw(bytes),
    };
    layout?.into_font()
}

/// Unpacks a gzipped font, and stops one byte past the limit.
fn unpack(packed: &[u8]) -> Parsed<Vec<u8>> {
    let mut bytes = Vec::new();
    match MultiGzDecoder::new(packed).take(LARGEST_FONT + 1).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(_) => Err("its gzip packing is damaged; get a whole copy".into()),
    }
}

/// Where each part of a font file lies.
struct FileLayout<'a> {
    width: usize,
    height: usize,
    count: usize,
    /// The glyphs, then the table.
    body: &'a [u8],
    table: Option<TableReader>,
}

/// Gives the glyph number of each character, from the table and the number of glyphs.
type TableReader = fn(&[u8], usize) -> Parsed<BTreeMap<char, usize>>;

fn raw(bytes: &[u8]) -> Parsed<FileLayout<'_>> {
    let height = bytes.len() / 256;
    if !bytes.len().is_multiple_of(256) || !(1..=MAX_HEIGHT).contains(&height) {
        return Err(format!(
            "it has no PSF header, and {} bytes are not 256 raw glyphs; name a .psf or .psf.gz \
             file, or a raw font such as an .F16 of 4096 bytes",
            bytes.len()
        ));
    }
    Ok(FileLayout { width: 8, height, count: 256, body: bytes, table: None })
}

fn psf1(bytes: &[u8]) -> Parsed<FileLayout<'_>> {
    let &[_, _, mode, height, ref body @ ..] = bytes else { return Err(CUT_SHORT.into()) };
    let count = if mode & 1 != 0 { 512 } else { 256 };
    let table = (mode & 6 != 0).then_some(psf1_table as TableReader);
    Ok(FileLayout { width: 8, height: height.into(), count, body, table })
}

fn psf2(bytes: &[u8]) -> Parsed<FileLayout<'_>> {
    let words = bytes.as_chunks().0.first_chunk::<8>().ok_or(CUT_SHORT)?;
    let [_, version, header, flags, count, glyph_size, height, width] =
        words.map(|word| u32::from_le_bytes(word) as usize);
    if version != 0 {
        return Err(format!("it is in revision {version} of PSF2; use a font in revision 0"));
    }
    if header < 32 || count == 0 || Some(glyph_size) != height.checked_mul(width.div_ceil(8)) {
        return Err("its PSF2 header is damaged; get a sound copy".into());
    }
    let table = (flags & 1 != 0).then_some(psf2_table as TableReader);
    Ok(FileLayout { width, height, count, body: bytes.get(header..).ok_or(CUT_SHORT)?, table })
}

fn psf1_table(table: &[u8], count: usize) -> Parsed<BTreeMap<char, usize>> {
    read_table(table.as_chunks().0, count, [0xfe, 0xff], [0xff, 0xff], |units| {
        let numbers = units.iter().map(|&unit| u32::from(u16::from_le_bytes(unit)));
        Some(numbers.filter_map(char::from_u32).collect())
    })
}

fn psf2_table(table: &[u8], count: usize) -> Parsed<BTreeMap<char, usize>> {
    read_table(table, count, 0xfe, 0xff, |units| String::from_utf8(units.to_vec()).ok())
}

/// A table lists for each glyph its characters, then sequences of them, which no cell can hold.
fn read_table<Unit: PartialEq>(
    units: &[Unit],
    count: usize,
    sequence: Unit,
    end: Unit,
    decode: impl Fn(&[Unit]) -> Option<String>,
) -> Parsed<BTreeMap<char, usize>> {
    let mut entries = units.split_inclusive(|unit| *unit == end);
    let mut numbers = BTreeMap::new();
    for number in 0..count {
        let entry = entries.next().filter(|entry| entry.last() == Some(&end)).ok_or(CUT_SHORT)?;
        let singles = entry.split(|unit| *unit == sequence || *unit == end).next();
        let characters =
            singles.and_then(&decode).ok_or("its Unicode table is damaged; get a sound copy")?;
        for character in characters.chars().filter(|&character| character <= '\u{ffff}') {
            numbers.entry(character).or_insert(number);
        }
    }
    Ok(numbers)
}

impl FileLayout<'_> {
    fn into_font(self) -> Parsed<Font> {
        let Self { width, height, count, body, table } = self;
        if !(1..=8).contains(&width) || !(1..=MAX_HEIGHT).contains(&height) {
            return Err(format!(
                "its glyphs are {width}x{height}, and an adapter holds from 1x1 to 8x{MAX_HEIGHT}; \
                 choose a font that is 8 pixels wide"
            ));
        }
        let (glyphs, rest) =
            body.split_at_checked(count.saturating_mul(height)).ok_or(CUT_SHORT)?;
        let bitmap = |number: usize| {
            let mut bitmap = [0; MAX_HEIGHT];
            bitmap[..height].copy_from_slice(&glyphs[number * height..][..height]);
            bitmap.map(|row| (row & 0xff << (8 - width)) >> ((8 - width) / 2))
        };
        let mut font = Font::stand_in(height);
        match table {
            Some(read) => read(rest, count)?
                .into_iter()
                .for_each(|(character, number)| font.glyphs.set(character, bitmap(number))),
            None => {
                (0..count.min(256)).for_each(|code| font.glyphs.set_code(code as u8, bitmap(code)))
            }
        }
        if width < 8 {
            // The font's own lines and blocks would stop short of the cell's edge.
            font.add_lines();
        }
        Ok(font)
    }
}
