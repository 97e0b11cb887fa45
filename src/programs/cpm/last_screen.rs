//! Keeping a program's last screen in view.

use crate::{
    Machine, Result,
    hardware::{Pen, Position, Style},
};

/// Waits for a key, with `note` in the bottom corner unless the program has text there.
pub(crate) fn wait_after_end(machine: &mut Machine, note: &str) -> Result<()> {
    let mut view = machine.frame().to_still();
    let (row, left) =
        (view.screen.rows() - 1, view.screen.columns().saturating_sub(note.len() + 1));
    if view.screen.row_text(row).chars().count() < left {
        view.screen.put(Position::new(row, left), note, Pen::PLAIN.styled(Style::REVERSE));
    }
    machine.set_overlay(Some(view));
    let pressed = machine.any_key();
    machine.set_overlay(None);
    pressed.map(drop)
}
