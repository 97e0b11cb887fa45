//! Plays the encoders' output on a model terminal, written from the two protocols' descriptions.

use super::{Abilities, Area, Inline, Protocol, Size};
use crate::{
    Random,
    display::scaled::scribble,
    hardware::{colour::Rgb, frame::Picture},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use std::collections::BTreeMap;

const BOTH: [Protocol; 2] = [Protocol::Kitty, Protocol::Sixel];

/// A terminal, and the encoder that draws on it.
struct FakeTerminal {
    inline: Inline,
    abilities: Abilities,
    geometry: Size,
    cell: (usize, usize),
    /// In pixels.
    cursor: (usize, usize),
    sixels: Vec<u32>,
    images: BTreeMap<String, (Area, Vec<u32>)>,
    /// The first keys and the data of a kitty image that has more to come.
    arriving: Option<(BTreeMap<String, String>, Vec<u8>)>,
}

impl FakeTerminal {
    fn new(
        protocol: Protocol,
        abilities: Abilities,
        size: (usize, usize),
        cell: (usize, usize),
    ) -> Self {
        let (columns, rows) = size;
        let geometry = Size { columns, rows, width: columns * cell.0, height: rows * cell.1 };
        Self {
            inline: Inline::new(protocol, abilities),
            abilities,
            geometry,
            cell,
            cursor: (0, 0),
            sixels: vec![0; geometry.width * geometry.height],
            images: BTreeMap::new(),
            arriving: None,
        }
    }

    /// Returns how many bytes it took.
    fn draw(&mut self, picture: &Picture) -> usize {
        let mut out = Vec::new();
        self.inline.draw(picture, self.geometry, &mut out);
        self.play(&out);
        out.len()
    }

    fn play(&mut self, bytes: &[u8]) {
        for sequence in str::from_utf8(bytes).unwrap().split('\x1b').skip(1) {
            match sequence.split_at(1) {
                ("\\", "") => {}
                ("[", "2J") => self.sixels.fill(0),
                ("[", place) => {
                    let [row, column] = numbers(place.strip_suffix('H').unwrap())[..] else {
                        panic!()
                    };
                    self.cursor = ((column - 1) * self.cell.0, (row - 1) * self.cell.1);
                }
                ("P", image) => self.sixel(image.strip_prefix("9;1q").unwrap()),
                ("_", command) => self.kitty(command.strip_prefix('G').unwrap()),
                _ => panic!("unknown sequence {sequence:?}"),
            }
        }
    }

    fn sixel(&mut self, mut data: &str) {
        let mut registers = vec![None; self.abilities.registers()];
        let (mut x, mut y, mut ink, mut repeat, mut size) = (0, 0, 0, 1, (0, 0));
        while let Some((command, rest)) = data.split_at_checked(1) {
            data = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            match (command.as_bytes()[0], &numbers(&rest[..rest.len() - data.len()])[..]) {
                (b'"', &[1, 1, width, height]) => size = (width, height),
                (b'#', &[register, 2, red, green, blue]) => {
                    let level = |percent: usize| ((percent * 255 + 50) / 100) as u8;
                    registers[register] = Some(Rgb::new(level(red), level(green), level(blue)).0);
                }
                (b'#', &[register]) => ink = registers[register].unwrap(),
                (b'!', &[count]) => repeat = count,
                (b'$', []) => x = 0,
                (b'-', []) => (x, y) = (0, y + 6),
                (dots @ b'?'..=b'~', []) => {
                    let count = std::mem::replace(&mut repeat, 1);
                    for bit in (0..6).filter(|bit| (dots - b'?') >> bit & 1 == 1) {
                        assert!(x + count <= size.0 && y + bit < size.1);
                        let row = (self.cursor.1 + y + bit) * self.geometry.width;
                        self.sixels[row + self.cursor.0 + x..][..count].fill(ink);
                    }
                    x += count;
                }
                other => panic!("unknown sixel command {other:?}"),
            }
        }
        let largest = self.abilities.largest_sixel.unwrap_or(size);
        assert!(size.0 <= largest.0 && size.1 <= largest.1);
        assert!(self.cursor.0 + size.0 <= self.geometry.width);
        let row_after = (self.cursor.1 + y + 6).div_ceil(self.cell.1);
        assert!(row_after < self.geometry.rows, "the terminal would scroll");
    }

    fn kitty(&mut self, command: &str) {
        let (keys, payload) = command.split_once(';').unwrap_or((command, ""));
        let keys = keys.split(',').map(|pair| pair.split_once('=').unwrap());
        let keys: BTreeMap<String, String> = keys.map(|(k, v)| (k.into(), v.into())).collect();
        assert_eq!(keys["q"], "2", "a reply would arrive as typing");
        if keys.get("a").is_some_and(|action| action == "d") {
            assert_eq!(keys["d"], "I");
            return drop(self.images.remove(&keys["i"]));
        }
        assert!(payload.len() <= 4096);
        let more = keys["m"] == "1";
        let (_, data) = self.arriving.get_or_insert((keys, Vec::new()));
        data.extend(STANDARD.decode(payload).unwrap());
        let Some((keys, data)) = self.arriving.take_if(|_| !more) else { return };
        assert_eq!([&keys["a"], &keys["f"], &keys["C"]], ["T", "100", "1"]);
        let mut reader = png::Decoder::new(std::io::Cursor::new(data)).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut rgb).unwrap();
        let size = (info.width as usize, info.height as usize);
        assert_eq!(
            size,
            (numbers(&keys["c"])[0] * self.cell.0, numbers(&keys["r"])[0] * self.cell.1)
        );
        let (x, y) = self.cursor;
        assert!(x + size.0 <= self.geometry.width && y + size.1 <= self.geometry.height);
        let pixels = rgb.chunks(3).map(|rgb| Rgb::new(rgb[0], rgb[1], rgb[2]).0).collect();
        self.images
            .insert(keys["i"].clone(), (Area { x: x..x + size.0, y: y..y + size.1 }, pixels));
    }

    fn pixels(&self) -> Vec<u32> {
        let mut pixels = self.sixels.clone();
        for (area, image) in self.images.values() {
            for (y, row) in area.y.clone().zip(image.chunks(area.x.len())) {
                pixels[y * self.geometry.width..][area.x.clone()].copy_from_slice(row);
            }
        }
        pixels
    }

    /// The largest difference in any channel between `area` of the terminal and `expected`.
    fn error(&self, area: &Area, expected: impl IntoIterator<Item = u32>) -> u8 {
        let pixels = self.pixels();
        let pairs = area.rows(&pixels, self.geometry.width).flatten().zip(expected);
        let channels = pairs.flat_map(|(a, b)| a.to_be_bytes().into_iter().zip(b.to_be_bytes()));
        channels.map(|(a, b)| a.abs_diff(b)).max().unwrap()
    }
}

fn numbers(text: &str) -> Vec<usize> {
    text.split_terminator(';').map(|number| number.parse().unwrap()).collect()
}

fn colours(picture: &Picture) -> impl Iterator<Item = u32> {
    picture.pixels.iter().map(|&number| picture.palette[usize::from(number)].0)
}

fn noise(width: usize, height: usize) -> Picture {
    let (mut picture, mut random) = (scribble::blank(width, height), Random::new(3));
    picture.pixels.fill_with(|| random.below(16) as u8);
    picture
}

#[test]
fn what_is_decoded_equals_the_frame_through_every_change() {
    let vt340 =
        Abilities { registers: Some(16), largest_sixel: Some((320, 240)), ..Abilities::default() };
    // Sixel colours are whole percentages.
    for (protocol, tolerance) in [(Protocol::Kitty, 0), (Protocol::Sixel, 1)] {
        for abilities in [Abilities::default(), vt340] {
            let mut terminal = FakeTerminal::new(protocol, abilities, (40, 19), (8, 16));
            let (mut picture, mut random) = (scribble::blank(320, 240), Random::new(2));
            for _ in 0..15 {
                (0..3).for_each(|_| scribble::on(&mut picture, &mut random));
                terminal.draw(&picture);
                assert!(
                    terminal.error(&Area { x: 0..320, y: 32..272 }, colours(&picture)) <= tolerance
                );
            }
        }
    }
}

#[test]
fn any_terminal_gets_a_centred_picture_at_four_to_three() {
    let mut white = scribble::blank(72, 35);
    white.pixels.fill(15);
    for protocol in BOTH {
        for (size, cell) in
            [((80, 24), (6, 13)), ((31, 50), (9, 18)), ((21, 9), (2, 3)), ((3, 4), (7, 15))]
        {
            let mut terminal = FakeTerminal::new(protocol, Abilities::default(), size, cell);
            terminal.draw(&white);
            let (pixels, Size { width, height, .. }) = (terminal.pixels(), terminal.geometry);
            let first = pixels.iter().position(|&pixel| pixel != 0).unwrap();
            let last = pixels.iter().rposition(|&pixel| pixel != 0).unwrap();
            let lit =
                Area { x: first % width..last % width + 1, y: first / width..last / width + 1 };
            assert_eq!(terminal.error(&lit, std::iter::repeat(0xff_ffff)), 0);
            assert!((lit.x.len() * 3).abs_diff(lit.y.len() * 4) < 4);
            assert!(lit.x.start.abs_diff(width - lit.x.end) <= 1);
            assert!(lit.y.start.abs_diff(height - lit.y.end) <= 3 * cell.1);
        }
        for size in [(0, 0), (1, 1), (200, 2), (1, 60)] {
            FakeTerminal::new(protocol, Abilities::default(), size, (8, 16)).draw(&white);
        }
    }
}

#[test]
fn only_changes_are_sent_and_images_do_not_pile_up() {
    for protocol in BOTH {
        let mut terminal = FakeTerminal::new(protocol, Abilities::default(), (80, 34), (8, 16));
        let mut picture = noise(640, 480);
        let (whole, images) = (terminal.draw(&picture), terminal.images.len());
        assert_eq!(terminal.draw(&picture), 0);
        for at in [0, 640 * 200 + 300, 640 * 480 - 1] {
            picture.pixels[at] ^= 1;
            assert!((1..whole / 15).contains(&terminal.draw(&picture)));
        }
        assert_eq!(terminal.inline.was_sent_in_parts(), protocol == Protocol::Sixel);
        terminal.inline.forget();
        assert!(terminal.draw(&picture) > whole * 9 / 10 && !terminal.inline.was_sent_in_parts());
        assert_eq!(terminal.images.len(), images);

        let mut out = Vec::new();
        terminal.inline.erase(&mut out);
        terminal.play(&out);
        assert!(terminal.images.is_empty() && terminal.pixels().iter().all(|&pixel| pixel == 0));
    }
}

#[test]
fn a_resize_leaves_nothing_of_the_old_picture() {
    let picture = noise(64, 48);
    for protocol in BOTH {
        let mut terminal = FakeTerminal::new(protocol, Abilities::default(), (60, 20), (8, 16));
        terminal.draw(&picture);
        let mut fresh = FakeTerminal::new(protocol, Abilities::default(), (60, 9), (8, 16));
        terminal.geometry = fresh.geometry;
        terminal.draw(&picture);
        fresh.draw(&picture);
        assert_eq!(terminal.images.len(), fresh.images.len());
        let pixels = terminal.pixels();
        let (kept, rest) = pixels.split_at(480 * 144);
        assert!(kept == fresh.pixels() && rest.iter().all(|&pixel| pixel == 0));
    }
}

#[test]
fn spare_registers_keep_scaled_edges_smooth() {
    let mut picture = noise(90, 40);
    picture.pixels.iter_mut().for_each(|pixel| *pixel = (*pixel & 1) * 15);
    let mut terminal = FakeTerminal::new(Protocol::Sixel, Abilities::default(), (16, 10), (8, 16));
    terminal.draw(&picture);
    let scaled = scribble::Display::new(false).show(&picture, (128, 96)).pixels().to_vec();
    assert!(terminal.error(&Area { x: 0..128, y: 32..128 }, scaled) <= 33);
}

#[test]
fn many_colours_share_sixteen_registers() {
    let mut picture = Picture::new(128, 96);
    picture.palette = std::array::from_fn(|level| Rgb(level as u32 * 0x01_0101));
    picture.pixels.iter_mut().enumerate().for_each(|(at, pixel)| *pixel = at as u8);
    let vt340 = Abilities { vintage: true, ..Abilities::default() };
    let mut terminal = FakeTerminal::new(Protocol::Sixel, vt340, (16, 10), (8, 16));
    terminal.draw(&picture);
    assert!(terminal.error(&Area { x: 0..128, y: 32..128 }, colours(&picture)) <= 17);
}

#[test]
fn a_terminal_a_little_larger_than_the_mode_shows_it_dot_for_dot() {
    let picture = noise(640, 480);
    let mut terminal = FakeTerminal::new(Protocol::Kitty, Abilities::default(), (80, 24), (11, 22));
    terminal.draw(&picture);
    assert_eq!(terminal.error(&Area { x: 120..760, y: 24..504 }, colours(&picture)), 0);
}

#[test]
fn a_picture_keeps_within_the_terminals_largest_sixel_image() {
    for (largest, is_drawn) in [((100, 100), true), ((1000, 50), true), ((7, 1000), false)] {
        let abilities = Abilities { largest_sixel: Some(largest), ..Abilities::default() };
        let mut terminal = FakeTerminal::new(Protocol::Sixel, abilities, (41, 19), (8, 16));
        assert_eq!(terminal.draw(&noise(64, 48)) > 0, is_drawn);
    }
}
