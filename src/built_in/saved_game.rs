//! Opening a save or a checkpoint that the user brings.

use super::BuiltIn;
use crate::{
    Error, Machine, Result,
    programs::{adventure, master, rogue, wf},
    storage::Format,
};
use std::path::Path;

/// Starts the game that a save or a checkpoint belongs to, which offers to resume it. The file is
/// copied among that game's own, where it replaces none. `name` is used only in messages.
pub fn open_saved_game(machine: &mut Machine, name: &str, bytes: &[u8]) -> Result<()> {
    let path = Path::new(name);
    match Format::kind_of(bytes) {
        Some("adventure-save" | "adventure-checkpoint") => {
            let device = BuiltIn::Adventure.start(machine)?;
            adventure::play_copy_of(machine, &device, path, bytes)
        }
        Some("rogue-save" | "rogue-checkpoint") => {
            let terminal = BuiltIn::Rogue.start(machine)?;
            rogue::play_copy_of(machine, &terminal, path, bytes)
        }
        Some("master-checkpoint") => {
            master::add_waiting_game(machine, path, bytes)?;
            BuiltIn::Master.run(machine)
        }
        Some("wf-checkpoint") => {
            wf::add_waiting_game(machine, path, bytes)?;
            BuiltIn::Wf.run(machine)
        }
        _ => Err(Error::failure(format!(
            "{name} is not a saved game of Adventure, Rogue, MASTER or WF"
        ))),
    }
}
