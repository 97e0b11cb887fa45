//! Starting the viewer, CP/M or D-Day on a user's own files.

use super::{start_on_dos, start_on_terminal};
use crate::{
    Error, Machine, Result,
    programs::{
        cpm::{self, CpmOptions, DriveLetter, Software},
        dday, viewer,
    },
    storage::folder_of,
};
use std::path::Path;

/// Shows ANSI, XBin and BIN art as `glasstty view` does. `read` gives the bytes of the file whose
/// name has that index, when it is needed. A ZIP archive stands for the art in it. A file that
/// cannot be shown gets a page that says why.
pub fn view_art(
    machine: &mut Machine,
    names: &[String],
    read: impl FnMut(usize) -> Result<Vec<u8>>,
) -> Result<()> {
    viewer::browse_supplied(start_on_dos(machine), names, read)
}

/// Runs CP/M software from the machine's storage as `glasstty cpm` does.
///
/// A `.COM` or `.SUB` file has its folder as drive A. An archive or a packed file is unpacked
/// under `cpm/` to be drive A, and `cpm/` itself is then drive B. A name that ends in `/` is a
/// folder, and gives the prompt. Ctrl-] and then `q` leaves, with
/// [`Interrupted`](crate::ErrorKind::Interrupted), and so does EXIT at the prompt.
pub fn run_cpm(machine: &mut Machine, name: &str, arguments: &[String]) -> Result<()> {
    run_cpm_at(machine, name.as_ref(), arguments)
}

pub(super) fn run_cpm_at(machine: &mut Machine, path: &Path, arguments: &[String]) -> Result<()> {
    let (name, files) = (path.to_string_lossy(), machine.files());
    if name.ends_with('/') {
        files.create_folder(path).map_err(|cause| Error::file("make drive A of", path, &cause))?;
    }
    let software = Software::open(&*files, || Ok(machine.folders().clone()), path, arguments)?;
    let mut options = CpmOptions::with_drive(&software.folder);
    let archives = machine.data_folder(cpm::ARCHIVES_FOLDER);
    if folder_of(&software.folder) == archives {
        options.drives.insert(DriveLetter::B, archives);
    }
    let own_name = path.file_name().filter(|_| *path != software.folder).unwrap_or_default();
    machine.set_title(&software.folder.join(own_name).to_string_lossy());
    let terminal = cpm::usual_terminal(machine)?;
    start_on_terminal(machine, &terminal);
    let outcome = cpm::run(machine, software.start, options);
    software.notes.into_iter().for_each(|note| machine.farewell(note));
    machine.prefer_keys(|keys| keys.is_guest = false);
    match outcome {
        // If the machine can still show a frame, the user has only left the program.
        Err(error) if error.is_hang_up() => machine.show().and(Err(Error::interrupted())),
        Ok(outcome) if outcome.was_left => Err(Error::interrupted()),
        Ok(outcome) if outcome.has_failed => {
            machine.farewell(format!("{name} reported a failure."));
            Ok(())
        }
        outcome => outcome.map(drop),
    }
}

/// Puts back what the last CP/M program erased or changed in a folder or an archive in the machine's
/// storage, as `glasstty cpm --undo` does, and gives a report for the user.
/// Each call goes one run further back.
pub fn undo_cpm(machine: &mut Machine, folder: &str) -> Result<String> {
    let folders = || Ok(machine.folders().clone());
    let folder = Software::folder_to_undo(&*machine.files(), folders, folder.as_ref())?;
    cpm::undo(machine.files(), &folder)
}

/// Starts D-Day at the patch screen of a DOOM save in the machine's storage. The save is added to
/// the archive, and each patch of it is written back under `name` too, with a backup.
pub fn patch_doom_save(machine: &mut Machine, name: &str) -> Result<()> {
    machine.set_title(dday::ENTRY.title);
    dday::play_with_save(start_on_dos(machine), ".".as_ref(), name.as_ref())
}
