//! Whether a file that is given to `type` is art that `view` would show better.

use super::{
    KEPT_ROWS,
    art::{self, Art, Choices},
    sauce::Sauce,
};
use crate::hardware::{AdapterKind, AnsiSys, Cell, Device, Position, Screen, ansi_sys::DosText};

/// How much of the start of a file is enough to judge by.
pub(crate) const SAMPLE_BYTES: usize = 32 << 10;

/// True if the file's name or contents say that it is art, and the two draw `sample` differently.
/// `sample` is the start of the file, without any SAUCE record.
pub(crate) fn view_shows_better(name: &str, sample: &[u8], sauce: Option<&Sauce>) -> bool {
    if !art::is_art(name, sample, sauce) {
        return false;
    }
    // A character or a sequence may have been cut in two at the end.
    let last_line_end = sample.iter().rposition(|&byte| byte == b'\n');
    let sample =
        &sample[..last_line_end.filter(|_| sample.len() >= SAMPLE_BYTES).unwrap_or(sample.len())];
    let Ok(art) = Art::from_parts(name, sample, sauce.cloned(), &Choices::default()) else {
        return false;
    };
    if art.picture.face.is_some() {
        return true;
    }
    let viewed = &art.picture.screen;
    let (mut console, mut cooked) = (AnsiSys::new(AdapterKind::Vga), Vec::new());
    console.adapter().set_text_size(25, viewed.columns());
    console.adapter().set_blink(sauce.is_none_or(|sauce| sauce.ice_colours != Some(true)));
    console.keep_history(KEPT_ROWS);
    console.write(DosText::default().cook(sample, &mut cooked));
    // A file that changes the video mode is meant for the driver.
    console.frame().graphics().is_none() && !look_alike(viewed, &console.whole_picture())
}

fn look_alike(first: &Screen, second: &Screen) -> bool {
    let look = |screen: &Screen, at: Position| {
        let is_inside = at.row < screen.rows() && at.column < screen.columns();
        let cell = if is_inside { screen.cell(at) } else { Cell::BLANK };
        let (character, look) = (cell.glyph().to_char(), cell.pen().look(screen.colouring()));
        let colours = look.colours.map(|(foreground, background)| {
            (Some(foreground).filter(|_| !character.is_whitespace()), background)
        });
        (character, colours)
    };
    (0..first.rows().max(second.rows())).all(|row| {
        let mut cells = (0..first.columns()).map(|column| Position::new(row, column));
        cells.all(|at| look(first, at) == look(second, at))
    })
}
