//! Pictures on their way into a GIF.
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

/// What precedes a patch's palette and pixels in the temporary file.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Label {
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
    /// 1 for the first picture of a size. That stays uncompressed, to be given its margins.
    opens: u32,
}

const OPAQUE: u16 = 256;

/// One changed rectangle.
#[derive(Default)]
struct Patch {
    label: Label,
    palette: Vec<u8>,
    pixels: Vec<u8>,
}

pub(super) struct Reel {
    /// Or the first failure, which is reported at the end.
    spool: io::Result<BufWriter<File>>,
    /// The latest patch, whose delay is still growing.
    held: Option<Patch>,
    shown: Picture,
    first_palette: Option<[Rgb; 256]>,
    canvas: [u16; 2],
}

impl Reel {
    pub fn new() -> Self {
        Self {
            spool: tempfile::tempfile().map(BufWriter::new),
            held: None,
            shown: Picture::new(0, 0),
            first_palette: None,
            canvas: [0; 2],
        }
    }

    /// Goes on to a picture that differs from the last at most in `changed`.
    pub fn show(&mut self, picture: &Picture, changed: Option<Changed>) {
        let opens = (picture.width, picture.height) != (self.shown.width, self.shown.height);
        let whole = opens || picture.palette != self.shown.palette;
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
        let label = Label {
            picture: [picture.width, picture.height].map(|length| length as u16),
            corner: [area.columns.start, area.rows.start].map(|place| place as u16),
            size: [area.columns.len(), area.rows.len()].map(|length| length as u16),
            transparent,
            opens: opens.into(),
            ..Label::default()
        };
        self.canvas = [0, 1].map(|axis| self.canvas[axis].max(label.picture[axis]));
        self.spool_held();
        self.held = Some(Patch { label, palette, pixels });
        self.shown.clone_from(picture);
    }

    /// Keeps the present picture for so many hundredths of a second more, up to GIF's limit.
    pub fn hold(&mut self, ticks: u64) {
        if let Some(Patch { label, .. }) = &mut self.held {
            label.delay = label.delay.saturating_add(ticks.try_into().unwrap_or(u16::MAX));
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

    fn spool_held(&mut self) {
        if let (Some(patch), Ok(spool)) = (self.held.take(), &mut self.spool)
            && let Err(cause) = patch.write(spool)
        {
            self.spool = Err(cause);
        }
    }

    pub fn write_to(&mut self, out: impl Write) -> io::Result<()> {
        self.spool_held();
        let spool = std::mem::replace(&mut self.spool, Err(io::ErrorKind::NotFound.into()))?;
        let mut spool = BufReader::new(spool.into_inner()?);
        spool.rewind()?;
        let [width, height] = self.canvas;
        let palette = palette_bytes(self.first_palette.as_ref().unwrap_or(&self.shown.palette));
        let mut encoder = gif::Encoder::new(out, width, height, &palette).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        while !spool.fill_buf()?.is_empty() {
            let frame = Patch::read(&mut spool)?.centred_on(self.canvas);
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(as_io)?;
        }
        encoder.into_inner().map(drop).map_err(as_io)
    }
}

impl Patch {
    fn write(mut self, spool: &mut impl Write) -> io::Result<()> {
        if self.label.opens == 0 {
            self.pixels = compress(self.pixels);
        }
        self.label.palette_bytes = self.palette.len() as u32;
        self.label.pixel_bytes = self.pixels.len() as u32;
        let parts = [bytemuck::bytes_of(&self.label), &self.palette, &self.pixels];
        parts.into_iter().try_for_each(|part| spool.write_all(part))
    }

    fn read(spool: &mut impl Read) -> io::Result<Self> {
        let mut patch = Self::default();
        spool.read_exact(bytemuck::bytes_of_mut(&mut patch.label))?;
        patch.palette.resize(patch.label.palette_bytes as usize, 0);
        patch.pixels.resize(patch.label.pixel_bytes as usize, 0);
        spool.read_exact(&mut patch.palette)?;
        spool.read_exact(&mut patch.pixels)?;
        Ok(patch)
    }

    fn centred_on(self, canvas: [u16; 2]) -> gif::Frame<'static> {
        let Self { label, palette, mut pixels } = self;
        let margin = [0, 1].map(|axis| (canvas[axis] - label.picture[axis]) / 2);
        let mut corner = [0, 1].map(|axis| margin[axis] + label.corner[axis]);
        let mut size = label.size;
        if label.opens != 0 {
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
            delay: label.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: label.transparent.try_into().ok(),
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
