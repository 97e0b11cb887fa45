//! Art files, read into whole pictures as their artists' editors showed them.
//!
//! It follows the conventions of PabloDraw and ansilove, SAUCE 00.5 and the XBin specification. It
//! leaves out music, and fonts other than the PC's and an XBin's own.

mod animation;
mod ansi;
mod colours;
mod conventions;
mod details;
mod encoding;
mod format;
mod habits;
mod likeness;
mod memory;
mod palette;
mod playback;
mod sheet;
#[cfg(test)]
mod tests;

pub(super) use format::has_sequences;
pub(super) use format::{AVATAR, PCB, RIP, TND};
pub(crate) use {
    animation::{Animation, with_returns},
    encoding::Encoding,
    format::{is_art, is_art_name, is_vt100_name},
    likeness::{Likeness, check, is_marked, likeness},
};

use super::sauce::{FileKind, Sauce};
use crate::{
    Error, Result,
    error::remedy,
    hardware::{Adapter, AdapterKind, Colouring, CursorShape, Screen, frame::Still},
    text::{self, has_ending},
};
use ansi::ArtInterpreter;
use conventions::Conventions;
use format::ArtFormat;
use sheet::Blink;
use std::sync::Arc;

pub(crate) const LARGEST_FILE: u64 = 16 << 20;
pub(crate) const MOST_COLUMNS: usize = 2000;
const MOST_CELLS: usize = 4_000_000;
/// The width of a picture that does not say.
const USUAL_COLUMNS: usize = 80;

/// A failure is the cause and the remedy, without the file's name.
type Parsed<T> = std::result::Result<T, String>;

/// What the user chose, for files that do not say or say wrongly.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choices {
    pub adapter: AdapterKind,
    pub columns: Option<usize>,
    pub ice_colours: bool,
    pub encoding: Option<Encoding>,
}

pub(crate) struct Art {
    pub name: String,
    /// All of it. For an animation, that is what it leaves behind.
    pub picture: Still,
    pub animation: Option<Animation>,
    /// The rows of its font that fill a screen.
    pub screen_rows: usize,
    /// Each way in which the picture may differ from what was drawn.
    pub notes: Vec<String>,
    /// The file, without its SAUCE record.
    pub bytes: Vec<u8>,
    format: ArtFormat,
    pub sauce: Sauce,
    /// How the bytes were read, if they are text.
    text: Option<(Conventions, Blink)>,
}

impl Art {
    /// Reads the contents of a file. The ending of `name` helps to tell its format.
    pub fn read(name: &str, bytes: &[u8], choices: &Choices) -> Result<Self> {
        let sauce = Sauce::find(bytes);
        let body = &bytes[..bytes.len() - sauce.as_ref().map_or(0, |sauce| sauce.length)];
        Self::from_parts(name, body, sauce, choices)
    }

    pub(super) fn from_parts(
        name: &str,
        body: &[u8],
        sauce: Option<Sauce>,
        choices: &Choices,
    ) -> Result<Self> {
        let name = text::printable(name);
        Self::decode(&name, body, sauce.unwrap_or_default(), choices)
            .map_err(|fault| Error::failure(format!("cannot view {name}: {fault}")))
    }

    fn decode(name: &str, body: &[u8], sauce: Sauce, choices: &Choices) -> Parsed<Self> {
        if body.len() as u64 > LARGEST_FILE {
            return Err(format!(
                "it is over the limit of 16 MiB; {}",
                remedy!("`glasstty type` shows a stream of any length", else "cut it into parts")
            ));
        }
        let mut art = Self {
            name: name.into(),
            picture: Adapter::new(choices.adapter).frame().to_still(),
            animation: None,
            screen_rows: 0,
            notes: Vec::new(),
            bytes: body.into(),
            format: ArtFormat::of(name, body, &sauce)?,
            sauce,
            text: None,
        };
        let is_monochrome = art.picture.screen.colouring == Colouring::Monochrome;
        let mut scan_lines = art.picture.scan.rows * art.picture.scan.cell_height;
        match art.format {
            ArtFormat::XBin => art.picture.screen = art.read_xbin()?,
            ArtFormat::Bin => art.picture.screen = art.read_bin(choices)?,
            ArtFormat::Text => art.picture.screen = art.read_text(choices)?,
        }
        art.picture.screen.cursor_shape = CursorShape::Hidden;
        if let Some(face) = &art.picture.face {
            art.screen_rows = face.rows;
            return Ok(art);
        }
        // Text was decoded as it was read, and an XBin's own font is in the order of its codes.
        if art.format != ArtFormat::Text && art.picture.font.is_none() {
            let encoding = choices.encoding.or_else(|| Encoding::of_font(&art.sauce.font));
            if let Some(encoding) = encoding.filter(|&encoding| encoding != Encoding::PC) {
                encoding.recode(&mut art.picture.screen);
            }
        }
        if let Some((cell_height, lines)) = art.named_font() {
            (art.picture.scan.cell_height, scan_lines) = (cell_height, lines);
        }
        let Still { screen, scan, font, .. } = &mut art.picture;
        if is_monochrome {
            (screen.colouring, screen.many_colours) = (Colouring::Monochrome, None);
        }
        scan.cell_width = art.sauce.cell_width.unwrap_or(8);
        scan.rows = screen.rows().min(scan.rows);
        let tube_pixel = (USUAL_COLUMNS * scan.cell_width * 3) as f64 / (scan_lines * 4) as f64;
        scan.pixel_height = Some(if art.sauce.square_pixels { 1.0 } else { tube_pixel });
        art.screen_rows = scan_lines / font.as_ref().map_or(scan.cell_height, |font| font.height());
        Ok(art)
    }

    fn stated_columns(&self, choices: &Choices) -> Parsed<Option<usize>> {
        match choices.columns.or(self.sauce.columns) {
            Some(columns) if columns > MOST_COLUMNS => Err(format!(
                "it says that it is {columns} columns wide, and the limit is {MOST_COLUMNS}{}",
                remedy!("; if that is wrong, give its width with --columns")
            )),
            columns => Ok(columns),
        }
    }

    fn read_text(&mut self, choices: &Choices) -> Parsed<Screen> {
        let is_utf_16 = matches!(self.bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
            && self.bytes.contains(&0);
        if is_utf_16 {
            self.bytes = text::decode(&self.bytes).into_bytes();
        }
        // A terminal has one width and its own characters, so a choice of either rules it out.
        let may_be_for_vt100 = choices.columns.is_none()
            && choices.encoding.is_none()
            && self.sauce.kind == FileKind::Unstated;
        if may_be_for_vt100 && is_vt100_name(&self.name) {
            return Ok(self.play_on_terminal());
        }
        let (text, after) = ansi::split_at_end_mark(&self.bytes);
        let columns = self.stated_columns(choices)?;
        let encoding = if is_utf_16 { Some(Encoding::Utf8) } else { choices.encoding };
        let encoding = encoding.unwrap_or_else(|| Encoding::of_text(text, &self.sauce));
        let width = columns.unwrap_or(USUAL_COLUMNS);
        let mut conventions = Conventions::of(&self.name, text, &self.sauce, width, encoding);
        let mut interpreter = ArtInterpreter::new(text, conventions);
        interpreter.run_to(text.len())?;
        let habits = interpreter.habits;
        let moves = self.sauce.is_animation || habits.is_animation(&interpreter.sheet);
        let is_named_for_pc = has_ending(&self.name, &["ans", "ice"]);
        if may_be_for_vt100 && !is_named_for_pc && habits.is_for_vt100(text, moves) {
            return Ok(self.play_on_terminal());
        }
        // Only art editors write a record, and they all wrap as a PC does.
        if self.sauce.kind == FileKind::Unstated && habits.expects_late_wrap(text) {
            conventions.wraps_at_once = false;
            interpreter = ArtInterpreter::new(text, conventions);
            interpreter.run_to(text.len())?;
        }
        let is_ice =
            choices.ice_colours || self.sauce.ice_colours.unwrap_or(interpreter.asks_for_ice);
        let blink = interpreter.sheet.blink(is_ice);
        self.notes.extend(format::doubt_about_text(text, after));
        self.notes.extend(interpreter.notes(columns.is_some()));
        self.text = Some((conventions, blink));
        let drawn_rows = interpreter.sheet.height();
        if moves && habits.suits_ansi_sys(&conventions) {
            let animation = Animation::Console { columns: width, is_ice };
            let last = animation.last_picture(text, drawn_rows).expect("the console is a device");
            self.animation = Some(animation);
            return Ok(last.screen);
        }
        self.animation = moves.then_some(Animation::Sheet);
        let (screen, losses) = interpreter.sheet.screen(0..drawn_rows, blink);
        self.notes.extend(losses.notes());
        Ok(screen)
    }

    /// Makes the picture that of a terminal which has been sent the whole file.
    fn play_on_terminal(&mut self) -> Screen {
        let animation = Animation::for_terminal(&self.bytes);
        self.picture = animation.last_picture(&self.bytes, 0).expect("a terminal is a device");
        self.animation = Some(animation);
        self.picture.screen.clone()
    }

    fn read_bin(&mut self, choices: &Choices) -> Parsed<Screen> {
        let mut screen =
            memory::read_bin(&self.bytes, self.stated_columns(choices)?, &mut self.notes)?;
        if choices.ice_colours || self.sauce.ice_colours == Some(true) {
            screen.colouring = Colouring::BrightBackgrounds;
        }
        Ok(screen)
    }

    fn read_xbin(&mut self) -> Parsed<Screen> {
        let xbin = memory::read_xbin(&self.bytes, &mut self.notes)?;
        self.picture.scan.colours = xbin.colours.unwrap_or(self.picture.scan.colours);
        self.picture.font = xbin.font.map(Arc::new);
        Ok(xbin.screen)
    }

    /// The cell's height and the screen's scan lines for the font that SAUCE names.
    fn named_font(&mut self) -> Option<(usize, usize)> {
        let name = &self.sauce.font;
        let words: Vec<&str> = name.split(' ').collect();
        let size = match words[..] {
            [""] => return None,
            ["IBM", "VGA", ..] => Some((16, 400)),
            ["IBM", "VGA50", ..] => Some((8, 400)),
            ["IBM", "VGA25G", ..] => Some((19, 480)),
            ["IBM", "EGA", ..] => Some((14, 350)),
            ["IBM", "EGA43", ..] => Some((8, 350)),
            _ => None,
        };
        if size.is_none() || Encoding::of_font(name).is_none() {
            self.notes.push(format!(
                "it was drawn in the font {name}, and is shown in the PC's{}",
                remedy!("; --font loads another")
            ));
        }
        size
    }
}

fn most_rows(columns: usize) -> usize {
    MOST_CELLS / columns.max(USUAL_COLUMNS)
}

fn too_tall(columns: usize) -> String {
    format!(
        "it has more than {} rows, the limit at {columns} columns; cut it into parts{}",
        most_rows(columns),
        remedy!(", or show its end with `glasstty type`")
    )
}
