//! The programs behind `glasstty type` and `glasstty view`, which share SAUCE and the pager.

pub(crate) mod advice;
pub(crate) mod art;
pub(crate) mod gallery;
mod pager;
pub(crate) mod sauce;
pub(crate) mod trace;
#[cfg(feature = "cli")]
pub(crate) mod typing;

use crate::{
    Machine, Result,
    hardware::{AnsiSys, frame::Still},
};
use pager::{PageSize, Pager};

/// The most rows of the console's picture that are kept.
pub(crate) const KEPT_ROWS: usize = 10_000;

/// The console's screen with all that scrolled off it; any other frame as it is.
pub(crate) fn whole_picture(machine: &mut Machine) -> Still {
    let mut still = machine.frame().to_still();
    if let Some(console) = machine.device_as::<AnsiSys>().filter(|_| still.graphics.is_none()) {
        still.screen = console.whole_picture();
    }
    still
}

/// Waits for a key. If there is more picture than shows, the scrolling keys scroll instead.
pub(crate) fn scroll_until_dismissed(machine: &mut Machine) -> Result<()> {
    let mut key = machine.key()?;
    let picture = whole_picture(machine);
    let whole = &picture.screen;
    // Start from where the host has panned to.
    let mut pager = Pager::at_row(
        (whole.cursor().row + 1)
            .saturating_sub(machine.visible_rows())
            .max(whole.rows() - machine.frame().screen().rows()),
    );
    loop {
        let rows = machine.visible_rows();
        let can_scroll = picture.graphics.is_none() && Pager::can_scroll(whole, rows);
        if !can_scroll || !pager.scroll(key, whole, rows) {
            return Ok(());
        }
        let size = PageSize { rows, columns: whole.columns() };
        machine.set_overlay(Some(pager.page(picture.frame(), size)));
        key = machine.key()?;
    }
}
