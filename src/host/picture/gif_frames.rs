//! The frames of a GIF, kept until the run ends.
//!
//! A GIF states its size first, but a run may change mode at any time. So the changed rectangles
//! are compressed as they come and kept in a temporary file, and at the end each is placed on a
//! canvas that holds the largest picture.

use crate::hardware::{
    colour::Rgb,
    frame::Picture,
    raster::{Changed, difference},
};
use bytemuck::{Pod, Zeroable};
use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
};

/// What precedes a change's palette and pixels in the temporary file.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct ChangeHeader {
    /// The size of the picture that it belongs to.
    picture: [u16; 2],
    corner: [u16; 2],
    size: [u16; 2],
    delay: u16,
    /// The palette number that leaves a pixel as it was, or else `OPAQUE`.
    transparent: u16,
    /// 0 if it has the first picture's colours.
    palette_bytes: u32,
    pixel_bytes: u32,
    /// 1 for the first picture of a size. It stays uncompressed, so that margins can be added.
    new_size: u32,
}

const OPAQUE: u16 = 256;

/// One changed rectangle.
#[derive(Default)]
struct GifChange {
    header: ChangeHeader,
    palette: Vec<u8>,
    pixels: Vec<u8>,
}

pub(super) struct GifFrames {
    /// The temporary file, or the first failure to write it, which is reported at the end.
    spool: io::Result<BufWriter<File>>,
    /// The latest change, whose delay is still growing.
    latest: Option<GifChange>,
    shown: Picture,
    first_palette: Option<[Rgb; 256]>,
    canvas: [u16; 2],
}

impl GifFrames {
    pub fn new() -> Self {
        Self {
            spool: tempfile::tempfile().map(BufWriter::new),
            latest: None,
            shown: Picture::new(0, 0),
            first_palette: None,
            canvas: [0; 2],
        }
    }

    /// Adds a picture that differs from the last at most in `changed`.
    pub fn show(&mut self, picture: &Picture, changed: Option<Changed>) {
        let new_size = (picture.width, picture.height) != (self.shown.width, self.shown.height);
        let whole = new_size || picture.palette != self.shown.palette;
        let area = match whole {
            true => Some(Changed { rows: 0..picture.height, columns: 0..picture.width }),
            false => changed.and_then(|changed| self.narrow(picture, changed)),
        };
        let Some(area) = area else { return };
        let mut pixels: Vec<u8> = lines(picture, &area).collect::<Vec<_>>().concat();
        let mut colours = pixels.iter().copied().max().map_or(0, |top| u16::from(top) + 1);
        let transparent = if whole { OPAQUE } else { colours };
        if transparent != OPAQUE {
            colours += 1;
            let rows = pixels.chunks_exact_mut(area.columns.len()).zip(lines(&self.shown, &area));
            for (pixel, old) in rows.flat_map(|(row, old)| row.iter_mut().zip(old)) {
                *pixel = if pixel == old { transparent as u8 } else { *pixel };
            }
        }
        let palette = match *self.first_palette.get_or_insert(picture.palette) == picture.palette {
            true => Vec::new(),
            false => palette_bytes(&picture.palette[..colours.into()]),
        };
        let header = ChangeHeader {
            picture: [picture.width, picture.height].map(|length| length as u16),
            corner: [area.columns.start, area.rows.start].map(|place| place as u16),
            size: [area.columns.len(), area.rows.len()].map(|length| length as u16),
            transparent,
            new_size: new_size.into(),
            ..ChangeHeader::default()
        };
        self.canvas = [0, 1].map(|axis| self.canvas[axis].max(header.picture[axis]));
        self.spool_latest();
        self.latest = Some(GifChange { header, palette, pixels });
        self.shown.clone_from(picture);
    }

    /// Keeps the present picture for `ticks` more hundredths of a second, up to GIF's limit.
    pub fn hold(&mut self, ticks: u64) {
        if let Some(GifChange { header, .. }) = &mut self.latest {
            header.delay = header.delay.saturating_add(ticks.try_into().unwrap_or(u16::MAX));
        }
    }

    /// The smallest rectangle around the pixels that really differ.
    fn narrow(&self, picture: &Picture, changed: Changed) -> Option<Changed> {
        let (mut area, left) = (None, changed.columns.start);
        let pairs = lines(&self.shown, &changed).zip(lines(picture, &changed));
        for (y, (old, new)) in changed.rows.clone().zip(pairs).filter(|(_, (old, new))| old != new)
        {
            let run = difference(old, new)?;
            Changed::add(&mut area, y..y + 1, left + run.start..left + run.end);
        }
        area
    }

    fn spool_latest(&mut self) {
        if let (Some(change), Ok(spool)) = (self.latest.take(), &mut self.spool)
            && let Err(cause) = change.write(spool)
        {
            self.spool = Err(cause);
        }
    }

    pub fn write_to(&mut self, out: impl Write) -> io::Result<()> {
        self.spool_latest();
        let spool = std::mem::replace(&mut self.spool, Err(io::ErrorKind::NotFound.into()))?;
        let mut spool = BufReader::new(spool.into_inner()?);
        spool.rewind()?;
        let [width, height] = self.canvas;
        let palette = palette_bytes(self.first_palette.as_ref().unwrap_or(&self.shown.palette));
        let mut encoder = gif::Encoder::new(out, width, height, &palette).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        while !spool.fill_buf()?.is_empty() {
            let frame = GifChange::read(&mut spool)?.centred_on(self.canvas);
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(as_io)?;
        }
        encoder.into_inner().map(drop).map_err(as_io)
    }
}

impl GifChange {
    fn write(mut self, spool: &mut impl Write) -> io::Result<()> {
        if self.header.new_size == 0 {
            self.pixels = compress(self.pixels);
        }
        self.header.palette_bytes = self.palette.len() as u32;
        self.header.pixel_bytes = self.pixels.len() as u32;
        let parts = [bytemuck::bytes_of(&self.header), &self.palette, &self.pixels];
        parts.into_iter().try_for_each(|part| spool.write_all(part))
    }

    fn read(spool: &mut impl Read) -> io::Result<Self> {
        let mut change = Self::default();
        spool.read_exact(bytemuck::bytes_of_mut(&mut change.header))?;
        change.palette.resize(change.header.palette_bytes as usize, 0);
        change.pixels.resize(change.header.pixel_bytes as usize, 0);
        spool.read_exact(&mut change.palette)?;
        spool.read_exact(&mut change.pixels)?;
        Ok(change)
    }

    fn centred_on(self, canvas: [u16; 2]) -> gif::Frame<'static> {
        let Self { header, palette, mut pixels } = self;
        let margin = [0, 1].map(|axis| (canvas[axis] - header.picture[axis]) / 2);
        let mut corner = [0, 1].map(|axis| margin[axis] + header.corner[axis]);
        let mut size = header.size;
        if header.new_size != 0 {
            // The margins get colour 0, as a monitor's border does.
            let [stride, rows] = canvas.map(usize::from);
            let mut framed = vec![0; stride * rows];
            let inner = framed.chunks_exact_mut(stride).skip(margin[1].into());
            for (line, row) in inner.zip(pixels.chunks_exact(size[0].into())) {
                line[margin[0].into()..][..row.len()].copy_from_slice(row);
            }
            (corner, size, pixels) = ([0; 2], canvas, compress(framed));
        }
        gif::Frame {
            delay: header.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: header.transparent.try_into().ok(),
            left: corner[0],
            top: corner[1],
            width: size[0],
            height: size[1],
            palette: Some(palette).filter(|palette| !palette.is_empty()),
            buffer: Cow::Owned(pixels),
            ..gif::Frame::default()
        }
    }
}

fn lines<'a>(picture: &'a Picture, area: &Changed) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let Changed { rows, columns } = area.clone();
    rows.map(move |y| &picture.pixels[y * picture.width..][columns.clone()])
}

fn compress(pixels: Vec<u8>) -> Vec<u8> {
    let mut frame = gif::Frame { buffer: Cow::Owned(pixels), ..gif::Frame::default() };
    frame.make_lzw_pre_encoded();
    frame.buffer.into_owned()
}

fn palette_bytes(colours: &[Rgb]) -> Vec<u8> {
    colours.iter().flat_map(|colour| colour.channels()).collect()
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}
