//! Pictures are written, decoded again, and compared with what the rasteriser draws.

use super::*;
use crate::{
    hardware::{
        adapter::{Adapter, AdapterKind, Mode, Rect},
        cell::{Colouring, Pen},
        frame::Frame,
        key::Key,
        raster::{Moment, Rasteriser},
        screen::{CursorShape, Position, Screen},
    },
    machine::Observer,
    storage::OutputFile,
};
use std::{fs::File, io::Cursor, time::Duration};

#[derive(Clone, PartialEq)]
struct Image {
    size: (usize, usize),
    pixels: Vec<u32>,
}

impl Image {
    fn of(frame: &Frame) -> Self {
        let mut rasteriser = Rasteriser::default();
        let rendered = rasteriser.render(frame, Moment::Lit);
        Self { size: (rendered.width, rendered.height), pixels: rendered.pixels.to_vec() }
    }

    fn centred_in(&self, size @ (width, height): (usize, usize)) -> Self {
        let (left, top) = ((width - self.size.0) / 2, (height - self.size.1) / 2);
        let mut pixels = vec![0; width * height];
        for (y, row) in self.pixels.chunks(self.size.0).enumerate() {
            pixels[(top + y) * width + left..][..row.len()].copy_from_slice(row);
        }
        Self { size, pixels }
    }
}

fn colour(bytes: &[u8]) -> u32 {
    u32::from_be_bytes([0, bytes[0], bytes[1], bytes[2]])
}

fn screenshot(frame: &Frame, shape: Shape) -> Image {
    let mut bytes = Vec::new();
    write_png(&mut bytes, frame, &Rasteriser::default(), shape).unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut channels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut channels).unwrap();
    let size = (info.width as usize, info.height as usize);
    Image { size, pixels: channels.chunks(3).map(colour).collect() }
}

fn scene(mode: Mode) -> Adapter {
    let kind = if mode == Mode::Hercules { AdapterKind::Hercules } else { AdapterKind::Vga };
    let mut adapter = Adapter::new(kind);
    adapter.set_mode(mode);
    adapter.set_cursor_shape(CursorShape::SteadyUnderline);
    adapter.screen_mut().put(Position::new(1, 2), "╔═ text", Pen::from_attribute(0x1e));
    (0..=255).for_each(|n| adapter.canvas().line((n.into(), 9), (300, 199), n));
    adapter
}

#[test]
fn a_screenshot_has_the_pixels_of_its_mode_and_corrects_to_four_by_three() {
    for mode in Mode::ALL {
        let adapter = scene(mode);
        assert!(screenshot(&adapter.frame(), Shape::Native) == Image::of(&adapter.frame()));
        let size = screenshot(&adapter.frame(), Shape::Corrected).size;
        assert!(matches!(size, (720, 540) | (640, 480)), "{mode:?} gives {size:?}");
    }
}

#[test]
fn correcting_the_shape_keeps_every_stroke_at_the_same_weight() {
    let mut adapter = Adapter::new(AdapterKind::Ega);
    adapter.set_mode(Mode::Ega640x350);
    (0..350).for_each(|y| adapter.canvas().set_pixel((y, y), 15));
    let image = screenshot(&adapter.frame(), Shape::Corrected);
    for x in 0..350 {
        let light: u32 = image.pixels.iter().skip(x).step_by(640).map(|pixel| pixel & 255).sum();
        assert!(light.abs_diff(255 * 480 / 350) <= 2, "column {x} has {light}");
    }
}

#[test]
fn a_screenshot_can_be_ten_thousand_rows_tall() {
    let mut screen = Screen::new(10_000, 2, Colouring::Blinking);
    screen.put(Position::new(9_999, 1), "█", Pen::PLAIN);
    let image = screenshot(&Frame::of_text(&screen), Shape::Native);
    assert_eq!((image.size, image.pixels.last()), ((18, 160_000), Some(&0xaaaaaa)));
    assert_eq!(screenshot(&Frame::of_text(&screen), Shape::Corrected).size, (18, 216_000));
}

/// One picture of a GIF, as a viewer shows it.
struct Shown {
    image: Image,
    delay: u16,
    change: (u16, u16),
}

/// Records a run that ends with the adapter that `run` returns.
fn record(run: impl FnOnce(&mut GifRecorder) -> (Adapter, Duration)) -> Vec<Shown> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.gif");
    let mut recorder =
        GifRecorder::new(OutputFile::create(&path).unwrap(), Rasteriser::default(), Shape::Native);
    let (last, end) = run(&mut recorder);
    assert!(!path.exists());
    recorder.finish(&last.frame(), end).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let decoder = options.read_info(File::open(&path).unwrap()).unwrap();
    let size @ (width, height) = (decoder.width().into(), decoder.height().into());
    let mut image = Image { size, pixels: vec![u32::MAX; width * height] };
    let show = |frame: gif::Frame| {
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let x = usize::from(frame.left) + index % usize::from(frame.width);
            let y = usize::from(frame.top) + index / usize::from(frame.width);
            image.pixels[y * width + x] = colour(pixel);
        }
        Shown { image: image.clone(), delay: frame.delay, change: (frame.width, frame.height) }
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

fn delays(film: &[Shown]) -> Vec<u16> {
    film.iter().map(|shown| shown.delay).collect()
}

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

#[test]
fn a_recording_follows_changes_of_pixels_palette_and_mode() {
    let steps: [fn(&mut Adapter); 7] = [
        |_| {},
        |adapter| adapter.screen_mut().put(Position::new(9, 9), "██", Pen::PLAIN),
        |adapter| *adapter = scene(Mode::Vga640x480),
        |adapter| adapter.set_palette_register(3, 36),
        |adapter| adapter.canvas().rectangle(Rect::new(400, 300, 5, 4), 3),
        |adapter| *adapter = scene(Mode::Vga320x200),
        |adapter| adapter.canvas().rectangle(Rect::new(100, 30, 50, 40), 255),
    ];
    let mut expected = Vec::new();
    let film = record(|recorder| {
        let mut adapter = scene(Mode::Text80);
        for (index, step) in (0..).zip(steps) {
            step(&mut adapter);
            recorder.frame(&adapter.frame(), ms(500 * index));
            expected.push(Image::of(&adapter.frame()).centred_in((720, 480)));
        }
        (adapter, ms(3000))
    });
    assert!(film.iter().map(|shown| &shown.image).eq(&expected));
    assert_eq!(delays(&film), [50, 50, 50, 50, 50, 50, 200]);
    assert_eq!((film[1].change, film[4].change), ((18, 16), (5, 4)));
}

#[test]
fn frames_too_close_for_a_gif_are_merged_and_no_time_is_lost() {
    let film = record(|recorder| {
        let mut adapter = scene(Mode::Cga320x200);
        for x in 0..100 {
            adapter.canvas().set_pixel((x, 0), 1);
            recorder.frame(&adapter.frame(), ms(x as u64));
        }
        recorder.frame(&adapter.frame(), ms(600));
        (adapter, ms(1000))
    });
    assert_eq!(delays(&film), [2, 2, 2, 2, 292]);
}

#[test]
fn keys_that_take_no_time_still_get_a_picture_each() {
    let film = record(|recorder| {
        let mut adapter = scene(Mode::Text40);
        for text in ["a", "ab"] {
            recorder.frame(&adapter.frame(), Duration::ZERO);
            recorder.key(Key::ENTER, Duration::ZERO);
            adapter.screen_mut().put(Position::HOME, text, Pen::PLAIN);
        }
        (adapter, Duration::ZERO)
    });
    assert_eq!(delays(&film), [12, 12, 200]);
}

#[test]
fn the_cursor_blinks_for_a_while_however_long_the_pause() {
    let film = record(|recorder| {
        let mut adapter = Adapter::new(AdapterKind::Vga);
        adapter.set_text_size(1, 4);
        recorder.frame(&adapter.frame(), Duration::ZERO);
        (adapter, Duration::MAX)
    });
    assert_eq!(delays(&film[..4]), [12, 11, 12, 11]);
    assert!(film.len() < 100 && film[1].change == (9, 2) && film[0].image == film[2].image);
}
