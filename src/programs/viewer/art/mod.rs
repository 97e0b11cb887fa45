//! Art files, read into whole pictures as their artists' editors showed them.
//!
//! It follows the conventions of PabloDraw and ansilove, SAUCE 00.5 and the XBin specification. It
//! leaves out music, fonts other than the PC's and an XBin's own, and colours beyond the sixteen.

mod ansi;
mod colours;
mod details;
mod format;
mod memory;
mod playback;
mod sheet;
#[cfg(test)]
mod tests;

pub(super) use format::{AVATAR, PCB, RIP, TND};
pub(crate) use format::{is_art, is_art_name};

use super::sauce::Sauce;
use crate::{
    Error, Result,
    hardware::{Adapter, AdapterKind, Colouring, CursorShape, Screen, frame::Still},
    text,
};
use ansi::{ArtInterpreter, Conventions};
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
}

pub(crate) struct Art {
    pub name: String,
    pub picture: Still,
    /// The rows of its font that fill a screen.
    pub screen_rows: usize,
    /// Each way in which the picture may differ from what was drawn.
    pub notes: Vec<String>,
    /// The file, without its SAUCE record.
    pub bytes: Vec<u8>,
    format: ArtFormat,
    sauce: Sauce,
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
            return Err(
                "it is over the limit of 16 MiB; `glasstty type` shows a stream of any length"
                    .into(),
            );
        }
        let mut art = Self {
            name: name.into(),
            picture: Adapter::new(choices.adapter).frame().to_still(),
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
        if let Some((cell_height, lines)) = art.named_font() {
            (art.picture.scan.cell_height, scan_lines) = (cell_height, lines);
        }
        let Still { screen, scan, font, .. } = &mut art.picture;
        screen.cursor_shape = CursorShape::Hidden;
        if is_monochrome {
            screen.colouring = Colouring::Monochrome;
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
                "it says that it is {columns} columns wide, and the limit is {MOST_COLUMNS}; if that is wrong, give its width with --columns"
            )),
            columns => Ok(columns),
        }
    }

    fn read_text(&mut self, choices: &Choices) -> Parsed<Screen> {
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = self.bytes[..]
            && self.bytes.contains(&0)
        {
            self.bytes = text::decode(&self.bytes).into_bytes();
        }
        let (text, after) = ansi::split_at_end_mark(&self.bytes);
        let columns = self.stated_columns(choices)?;
        let conventions =
            Conventions::of(&self.name, text, &self.sauce, columns.unwrap_or(USUAL_COLUMNS));
        let mut interpreter = ArtInterpreter::new(text, conventions);
        interpreter.run_to(text.len())?;
        let is_ice =
            choices.ice_colours || self.sauce.ice_colours.unwrap_or(interpreter.asks_for_ice);
        let blink = interpreter.sheet.blink(is_ice);
        self.notes.extend(format::doubt_about_text(text, after));
        self.notes.extend(interpreter.notes(columns.is_some()));
        self.text = Some((conventions, blink));
        Ok(interpreter.sheet.screen(0..interpreter.sheet.height(), blink))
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
        if size.is_none() || words.get(2).is_some_and(|&code_page| code_page != "437") {
            self.notes.push(format!(
                "it was drawn in the font {name}, and is shown in the PC's; --font loads another"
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
        "it has more than {} rows, the limit at {columns} columns; cut it into parts, or show its end with `glasstty type`",
        most_rows(columns)
    )
}
