//! Opening a save or a checkpoint that the user brings.

use super::BuiltIn;
use crate::{
    Machine, Result,
    programs::{adventure, master, rogue, wf},
};
use std::path::Path;

/// Starts the game that a save or a checkpoint belongs to, which offers to resume it. The file is
/// copied among that game's own, where it replaces none. `path` is used only in messages.
pub(super) fn open_saved_game(
    machine: &mut Machine,
    game: BuiltIn,
    path: &Path,
    bytes: &[u8],
) -> Result<()> {
    let device = game.start(machine)?;
    match game {
        BuiltIn::Adventure => return adventure::play_copy_of(machine, &device, path, bytes),
        BuiltIn::Rogue => return rogue::play_copy_of(machine, &device, path, bytes),
        BuiltIn::Master => master::add_waiting_game(machine, path, bytes)?,
        BuiltIn::Wf => wf::add_waiting_game(machine, path, bytes)?,
        BuiltIn::Dday => {}
    }
    (game.entry().play)(machine, &device)
}
