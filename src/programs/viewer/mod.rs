//! What `glasstty type` does beside feeding a device: SAUCE, tracing, and looking over a tall picture.

pub(crate) mod sauce;
pub(crate) mod trace;

use crate::{
    Machine, Result,
    hardware::{AnsiSys, CursorShape, Key, Position, Screen, frame::Still},
};

/// The most rows of a picture that are kept.
pub(crate) const KEPT_ROWS: usize = 10_000;
/// The columns that every host shows.
const SURE_COLUMNS: usize = 80;

/// The console's screen with all that scrolled off it; any other frame as it is.
pub(crate) fn whole_picture(machine: &mut Machine) -> Still {
    let mut still = machine.frame().to_still();
    if let Some(console) = machine.device_as::<AnsiSys>().filter(|_| still.graphics.is_none()) {
        still.screen = console.whole_picture();
    }
    still
}

/// Waits for a key. If there is more picture than shows, the scrolling keys scroll instead.
pub(crate) fn look_over(machine: &mut Machine) -> Result<()> {
    let mut key = machine.key()?;
    let picture = whole_picture(machine);
    let whole = &picture.screen;
    let own_rows = machine.frame().screen().rows();
    // Where the host has panned to.
    let first_row = (whole.cursor().row + 1)
        .saturating_sub(machine.visible_rows())
        .max(whole.rows() - own_rows);
    let mut corner = Position::new(first_row, 0);
    loop {
        let rows = machine.visible_rows();
        let last = Position::new(
            whole.rows().saturating_sub(rows),
            whole.columns().saturating_sub(SURE_COLUMNS),
        );
        let Some(moved) = scroll(key, corner, rows)
            .filter(|_| last != Position::HOME && picture.graphics.is_none())
        else {
            return Ok(());
        };
        let rightwards = moved.column > corner.column;
        corner = Position::new(moved.row.min(last.row), moved.column.min(last.column));
        let mut view = Screen::new(rows, whole.columns(), whole.colouring());
        (0..rows).for_each(|row| view.row_mut(row).copy_from_slice(whole.row(corner.row + row)));
        // Hosts pan to the cursor, seen or not.
        view.set_cursor(Position::new(
            0,
            corner.column + if rightwards { SURE_COLUMNS - 1 } else { 0 },
        ));
        view.cursor_shape = CursorShape::Hidden;
        machine.set_overlay(Some(Still {
            screen: view,
            graphics: None,
            scan: picture.scan,
            face: picture.face.clone(),
        }));
        key = machine.key()?;
    }
}

fn scroll(key: Key, from: Position, page: usize) -> Option<Position> {
    const SIDEWAYS: isize = SURE_COLUMNS as isize / 2;
    let page = page as isize - 1;
    let (down, right) = match (key, key.typed()) {
        (Key::UP, _) | (_, Some('k')) => (-1, 0),
        (Key::DOWN, _) | (_, Some('j')) => (1, 0),
        (Key::LEFT, _) | (_, Some('h')) => (0, -SIDEWAYS),
        (Key::RIGHT, _) | (_, Some('l')) => (0, SIDEWAYS),
        (Key::PAGE_UP, _) | (_, Some('b')) => (-page, 0),
        (Key::PAGE_DOWN, _) | (_, Some('f')) => (page, 0),
        (Key::HOME, _) | (_, Some('g')) => (isize::MIN, 0),
        (Key::END, _) | (_, Some('G')) => (isize::MAX, 0),
        _ => return None,
    };
    Some(Position::new(
        from.row.saturating_add_signed(down),
        from.column.saturating_add_signed(right),
    ))
}
