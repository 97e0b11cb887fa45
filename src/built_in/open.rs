//! Opening a user's own files: art, a CP/M program, a DOOM save.

use super::{chosen_terminal, start_on_dos, start_on_terminal};
use crate::{
    Error, Machine, Result,
    convert::which_terminal,
    programs::{
        cpm::{self, ComProgram, CpmOptions},
        dday, guest,
        viewer::{
            art::{Art, Choices},
            gallery,
        },
    },
    storage::{DATA_LIMIT, folder_of},
};
use std::path::Path;

/// Shows ANSI, XBin and BIN art as `glasstty view` does. `read` gives the bytes of the file whose
/// name has that index, when its turn comes. A file that cannot be shown gets a page that says why.
pub fn view_art(
    machine: &mut Machine,
    names: &[String],
    mut read: impl FnMut(usize) -> Result<Vec<u8>>,
) -> Result<()> {
    let choices = Choices { adapter: machine.settings().adapter, ..Choices::default() };
    let open = |index: usize| Art::read(&names[index], &read(index)?, &choices);
    gallery::run(start_on_dos(machine), names.len(), open)
}

/// Runs a `.COM` file from the machine's storage as `glasstty cpm` does, with its folder as drive A.
/// Ctrl-] and then `q` leaves it, with [`Interrupted`](crate::ErrorKind::Interrupted).
pub fn run_cpm(machine: &mut Machine, name: &str, arguments: &[String]) -> Result<()> {
    let path = Path::new(name);
    let code = machine.files().load(path, DATA_LIMIT)?;
    let patched_for = which_terminal::patched_for(&code)
        .filter(|_| machine.settings().terminal_for_run().is_none());
    let terminal = patched_for.map_or_else(|| chosen_terminal(machine, guest::TERMINAL), Ok)?;
    let program = ComProgram::new(name, code, arguments)?;
    let options = CpmOptions::with_drive(folder_of(path));
    start_on_terminal(machine, &terminal);
    let run = |machine: &mut Machine| cpm::run(machine, &program, options);
    match which_terminal::advising(machine, &terminal, run) {
        // If the machine can still show a frame, the user has only left the program.
        Err(error) if error.is_hang_up() => machine.show().and(Err(Error::interrupted())),
        outcome => outcome.map(drop),
    }
}

/// Puts back what the last CP/M program erased or changed in a folder of the machine's storage, as
/// `glasstty cpm --undo` does, and gives a report for the user. Each call goes one run further back.
pub fn undo_cpm(machine: &mut Machine, folder: &str) -> Result<String> {
    cpm::undo(machine.files(), folder.as_ref())
}

/// Starts D-Day at the patch screen of a DOOM save in the machine's storage. The save is added to
/// the archive, and each patch of it is written back under `name` too, with a backup.
pub fn patch_doom_save(machine: &mut Machine, name: &str) -> Result<()> {
    dday::play_with_save(start_on_dos(machine), name.as_ref())
}
