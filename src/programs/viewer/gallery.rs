//! The screens of `glasstty view`: pictures one after another, to scroll over or to watch arriving.

use super::{
    art::Art,
    pager::{NARROWEST_HOST, PageSize, Pager},
};
use crate::{
    Machine, Result,
    hardware::{Colouring, CursorShape, Device, Frame, Key, Pen, Position, Screen, frame::Still},
    machine::{Pacing, pacing},
    text::{self, LongWords},
};
use std::{collections::BTreeSet, num::NonZeroU32};

/// A wider picture would be too small to see in a window, so it scrolls sideways there too.
const WIDEST_PAGE: usize = 160;
/// What every host has room for.
const SHORTEST_HOST: usize = 24;
const KEYS: [&str; 3] = [
    "Scroll    arrows, PgUp, PgDn, Home, End; or h j k l, b f, g G",
    "Pictures  n or Space for the next, p for the one before",
    "Leave     q or Esc",
];

/// Where the user goes from a picture.
enum GalleryMove {
    Next,
    Previous,
    Leave,
}

/// Shows `count` pictures, each read by `open` when its turn comes. One that cannot be read gets a
/// page that says why. Notes on the others are left as farewells.
pub(crate) fn run(
    machine: &mut Machine,
    count: usize,
    mut open: impl FnMut(usize) -> Result<Art>,
) -> Result<()> {
    let (baud, mut seen, mut index) = (machine.set_pacing(Pacing::Fixed), BTreeSet::new(), 0);
    while index < count {
        let heading = format!("Picture {} of {count}", index + 1);
        let chosen = match open(index) {
            Ok(art) => {
                if seen.insert(index) {
                    art.notes
                        .iter()
                        .for_each(|note| machine.farewell(format!("{}: {note}", art.name)));
                }
                show(machine, &art, &heading, baud)?
            }
            Err(error) => {
                machine.replace_device(Box::new(Fixed(text_page(&heading, &[error.to_string()]))));
                move_for(machine.key()?)
            }
        };
        index = match chosen {
            GalleryMove::Next => index + 1,
            GalleryMove::Previous => index.saturating_sub(1),
            GalleryMove::Leave => count,
        };
    }
    Ok(())
}

fn move_for(key: Key) -> GalleryMove {
    match (key, key.typed()) {
        (Key::ESC, _) | (_, Some('q' | 'Q')) => GalleryMove::Leave,
        (Key::BACKSPACE, _) | (_, Some('p' | 'P')) => GalleryMove::Previous,
        _ => GalleryMove::Next,
    }
}

/// The device holds the whole picture, for dumps and the screenshot. The user sees a page of it.
fn show(
    machine: &mut Machine,
    art: &Art,
    heading: &str,
    baud: Option<NonZeroU32>,
) -> Result<GalleryMove> {
    machine.replace_device(Box::new(Fixed(art.picture.clone())));
    let (whole, mut pager) = (&art.picture.screen, Pager::default());
    // For `--capture`.
    machine.write(&art.bytes)?;
    if let Some(baud) = baud {
        if let Some(chosen @ (GalleryMove::Previous | GalleryMove::Leave)) =
            play(machine, art, baud)?.map(move_for)
        {
            return Ok(chosen);
        }
        pager = Pager::at_row(whole.rows().saturating_sub(page_size(machine, art).rows));
    }
    loop {
        let size = page_size(machine, art);
        machine.set_overlay(Some(on_screen(pager.page(art.picture.frame(), size), art)));
        let key = machine.key()?;
        if matches!(key.typed(), Some('i' | 'I' | '?')) {
            machine.set_overlay(Some(text_page(heading, &art.details())));
            machine.key()?;
        } else if !pager.scroll(key, whole, page_size(machine, art).rows) {
            return Ok(move_for(key));
        }
    }
}

/// Draws the picture as it would come over a line, until it is whole or a key is pressed.
fn play(machine: &mut Machine, art: &Art, baud: NonZeroU32) -> Result<Option<Key>> {
    let bytes_per_frame = pacing::bytes_per_frame(baud);
    let frame_time = pacing::time_to_send(bytes_per_frame, baud);
    let (mut playback, size) = (art.playback(), page_size(machine, art));
    while let Some(screen) = playback.advance(bytes_per_frame, size.rows) {
        let page = Pager::default().page(Frame { screen: &screen, ..art.picture.frame() }, size);
        machine.set_overlay(Some(on_screen(page, art)));
        // Asking for a key that can never come would count as a hang-up.
        if machine.keys_have_ended() {
            machine.pause(frame_time)?;
        } else if let Some(key) = machine.key_within(frame_time)? {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

fn page_columns(art: &Art) -> usize {
    art.picture.screen.columns().clamp(NARROWEST_HOST, WIDEST_PAGE)
}

/// A wide page gets more rows too, so that it keeps the shape of the screen.
fn screen_rows(art: &Art) -> usize {
    (art.screen_rows * page_columns(art) / NARROWEST_HOST).min(u8::MAX.into())
}

fn page_size(machine: &mut Machine, art: &Art) -> PageSize {
    let rows = machine.visible_rows().max(SHORTEST_HOST).min(screen_rows(art));
    PageSize { rows, columns: page_columns(art) }
}

/// Leaves dark rows under a short page, so that a window shows all pictures at one size.
fn on_screen(mut page: Still, art: &Art) -> Still {
    page.scan.rows = screen_rows(art);
    page
}

/// A heading, as many of `lines` as fit, and the keys. It has the adapter's own font and colours,
/// since a picture's may have no letters.
fn text_page(heading: &str, lines: &[String]) -> Still {
    const MARGIN: usize = 2;
    let mut screen = Screen::new(SHORTEST_HOST, NARROWEST_HOST, Colouring::Blinking);
    screen.cursor_shape = CursorShape::Hidden;
    screen.put(Position::new(0, MARGIN), heading, Pen::from_attribute(0x0f));
    let first_key_row = SHORTEST_HOST - KEYS.len();
    let wrapped =
        lines.iter().flat_map(|line| text::wrap(line, NARROWEST_HOST - 2 * MARGIN, LongWords::Cut));
    for (row, line) in (2..first_key_row - 1).zip(wrapped) {
        screen.put(Position::new(row, MARGIN), line, Pen::PLAIN);
    }
    for (row, line) in (first_key_row..).zip(KEYS) {
        screen.put(Position::new(row, MARGIN), line, Pen::from_attribute(0x03));
    }
    let mut page = Frame::of_text(&screen).to_still();
    page.scan.sweep.border = Some(Default::default());
    page
}

/// A device that shows one picture, whatever it is sent.
struct Fixed(Still);

impl Device for Fixed {
    fn write(&mut self, _: &[u8]) {}

    fn frame(&mut self) -> Frame<'_> {
        self.0.frame()
    }
}
