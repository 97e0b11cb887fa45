//! The programs behind `glasstty type` and `glasstty view`, which share SAUCE and the pager.

pub(crate) mod advice;
pub(crate) mod art;
mod contents;
pub(crate) mod gallery;
pub(crate) mod pack;
mod pager;
pub(crate) mod sauce;
mod status_bar;
mod text_page;
pub(crate) mod trace;
#[cfg(feature = "cli")]
pub(crate) mod typing;
mod wheel;

use crate::{
    Machine, Result,
    hardware::{AnsiSys, frame::Still},
};
use art::Choices;
use gallery::GalleryOptions;
use pack::Pack;
use pager::{PageSize, Pager};
use std::{cell::RefCell, path::PathBuf};

/// The most rows of the console's picture that are kept.
pub(crate) const KEPT_ROWS: usize = 10_000;

/// Shows files, folders and ZIP packs from the machine's storage, with the default choices.
///
/// It fails at once if a path leads nowhere, or to the only file and that cannot be shown. Other
/// files that cannot be shown get a page that says why, and a farewell.
pub(crate) fn browse(machine: &mut Machine, paths: &[PathBuf]) -> Result<()> {
    let mut pack = usual_pack(machine);
    paths.iter().try_for_each(|path| pack.add_path(&machine.files(), path).map(drop))?;
    pack.check_lone_file()?;
    let outcome = gallery::run(machine, &mut pack, GalleryOptions::default());
    pack.failures.values().for_each(|error| machine.farewell(error.to_string()));
    outcome
}

/// Like [`browse`], for files that `read` gives by the index of their names. It gives each failure a page.
pub(crate) fn browse_supplied(
    machine: &mut Machine,
    names: &[String],
    read: impl FnMut(usize) -> Result<Vec<u8>>,
) -> Result<()> {
    let read = &RefCell::new(read);
    let mut pack = usual_pack(machine);
    for (index, name) in names.iter().enumerate() {
        pack.add(name, name, move || read.borrow_mut()(index));
    }
    gallery::run(machine, &mut pack, GalleryOptions::default())
}

fn usual_pack<'a>(machine: &Machine) -> Pack<'a> {
    Pack::new(Choices { adapter: machine.settings().adapter, ..Choices::default() })
}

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
