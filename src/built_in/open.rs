//! Opening whatever the user brings: each kind of file in its own program.

use super::{
    BuiltIn, FileKind, file_kind, import_backup, key_script, menu::report_on_file,
    saved_game::open_saved_game, start_on_dos, start_on_file::run_cpm_at, start_on_terminal,
    view_art,
};
use crate::{
    Error, Machine, Result, archive,
    error::remedy,
    hardware::terminal::Source,
    programs::{
        adventure::{self, AdventureOptions, Cave},
        cpm, dday, foreign_kind,
        menu::{self, Chosen, ListPage, ListRow, Picked, Wanted},
        test_card,
        viewer::{self, pack::LARGEST_ZIP},
        wf::{self, PuzzleList, Switches},
    },
    settings::descriptions,
    storage::{Files, folder_of},
    text,
};
use std::path::{Path, PathBuf};

/// A file that is known to be of a kind that opens.
#[derive(Clone)]
pub(crate) struct KnownFile {
    pub path: PathBuf,
    pub kind: FileKind,
}

impl KnownFile {
    /// Finds out what a file or a folder is.
    pub fn at(files: &dyn Files, path: &Path) -> Result<Self> {
        let name = path.to_string_lossy();
        let kind = match files.read(path, LARGEST_ZIP) {
            Ok(bytes) => FileKind::of(&name, &bytes)?,
            Err(_) if cpm::is_folder(files, path) => FileKind::Folder,
            Err(cause) => {
                // A film is better refused as a film than for its size.
                let is_too_large = cause.kind() == std::io::ErrorKind::FileTooLarge;
                let start = is_too_large.then(|| files.read_start(path, 1 << 10).ok());
                let start = start.flatten().unwrap_or_default();
                let film = foreign_kind(&name, &start).filter(|_| !archive::is_zip(&start));
                let unread = || Error::file("read", path, &cause);
                return Err(film.map_or_else(unread, |what| file_kind::refusal(&name, &what)));
            }
        };
        Ok(Self { path: path.into(), kind })
    }

    fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }
}

/// Opens files as `glasstty FILE…` does. Pictures make one show, and files of several kinds get a
/// list to choose from. `read` gives the bytes of the file whose name has that index.
///
/// CP/M software and DOOM saves are changed where they lie, so each of those must be in the machine's
/// storage under its name. [`FileKind::of`] tells beforehand which they are.
///
/// # Errors
/// If no file can be opened. If some can, each of the others gets a [farewell](Machine::farewell).
pub fn open_files(
    machine: &mut Machine,
    names: &[String],
    mut read: impl FnMut(usize) -> Result<Vec<u8>>,
) -> Result<()> {
    let (mut known, mut indexes, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for (index, name) in names.iter().enumerate() {
        match read(index).and_then(|bytes| FileKind::of(name, &bytes)) {
            Ok(kind) => {
                known.push(KnownFile { path: name.into(), kind });
                indexes.push(index);
            }
            Err(refusal) => refusals.push(refusal.to_string()),
        }
    }
    if known.is_empty() {
        return Err(Error::failure(refusals.join("\n")));
    }
    let outcome = open_known(machine, &known, &mut |index| read(indexes[index]));
    refusals.into_iter().for_each(|refusal| machine.farewell(refusal));
    outcome
}

/// Opens files that are in the machine's storage.
pub(crate) fn open_stored(machine: &mut Machine, known: &[KnownFile]) -> Result<()> {
    let files = machine.files();
    open_known(machine, known, &mut |index| files.load(&known[index].path, LARGEST_ZIP))
}

type Read<'a> = &'a mut dyn FnMut(usize) -> Result<Vec<u8>>;

fn open_known(machine: &mut Machine, known: &[KnownFile], read: Read) -> Result<()> {
    if let [only] = known {
        return open_one(machine, only, &mut |_| read(0));
    }
    let is_shown =
        |file: &KnownFile| file.kind.is_for_viewer() || file.kind == FileKind::ShortLines;
    if known.iter().all(is_shown) {
        return view_art(machine, &Vec::from_iter(known.iter().map(KnownFile::name)), read);
    }
    let rows =
        Vec::from_iter(known.iter().map(|file| ListRow::new(file.name(), file.kind.label())));
    let mut page = ListPage::new("Open", "Which of these files?");
    loop {
        page.notice = machine.take_farewells().join(" ");
        let Picked::Row(index) = page.pick(start_on_dos(machine), &rows)? else { return Ok(()) };
        let outcome = open_one(machine, &known[index], &mut |_| read(index));
        report_on_file(machine, outcome)?;
    }
}

/// `read` gives the file's bytes, whatever its argument.
fn open_one(machine: &mut Machine, file: &KnownFile, read: Read) -> Result<()> {
    let (path, name) = (&*file.path, file.name());
    machine.set_title(&name);
    match file.kind {
        FileKind::CpmProgram | FileKind::CpmArchive => run_cpm_to_its_end(machine, path),
        FileKind::Art | FileKind::ArtPack | FileKind::Text => view_art(machine, &[name], read),
        FileKind::ShortLines => {
            let rows = [ListRow::new("Read it", ""), ListRow::new("Play its lines in WF", "")];
            let kind = match ListPage::new("Open", &name).pick(start_on_dos(machine), &rows)? {
                Picked::Row(0) => FileKind::Text,
                Picked::Row(_) => FileKind::PuzzleList,
                _ => return Ok(()),
            };
            open_one(machine, &KnownFile { kind, ..file.clone() }, read)
        }
        FileKind::DoomSave => dday::play_with_save(start_on_dos(machine), folder_of(path), path),
        FileKind::SavedGame(game) => open_saved_game(machine, game, path, &read(0)?),
        FileKind::PuzzleList => {
            let list = PuzzleList::read(&read(0)?, path, None)?;
            let switches = Switches::default().or_settings(machine.settings())?;
            wf::play(start_on_dos(machine), switches, Some(list))
        }
        FileKind::AdventureDatabase => {
            let cave = Cave::from_database(&text::decode(&read(0)?), path)?;
            let device = BuiltIn::Adventure.start(machine)?;
            let options = AdventureOptions::of(machine, &device)?;
            adventure::play(machine, &cave, &options)
        }
        FileKind::KeyScript => key_script::replay(machine, &name, &read(0)?),
        FileKind::Description => {
            let source = Source::new(name, &read(0)?)?;
            let terminal = descriptions::read(&*machine.files(), source, path, machine.folders())?;
            start_on_terminal(machine, &terminal);
            test_card::show(machine, &terminal)
        }
        FileKind::Backup => import_backup(machine, &name, &read(0)?),
        FileKind::Folder => open_folder(machine, path),
    }
}

/// A folder of pictures or of CP/M software opens as that. Any other gets the file chooser.
fn open_folder(machine: &mut Machine, folder: &Path) -> Result<()> {
    let entries =
        machine.files().list(folder).map_err(|cause| Error::file("read", folder, &cause))?;
    let names = Vec::from_iter(entries.iter().map(|(name, _)| name.to_string_lossy().into_owned()));
    let chosen = match FileKind::of_collection(&names) {
        Some(FileKind::ArtPack) => Some(Chosen::Pictures(folder.into())),
        Some(_) => Some(Chosen::Prompt(folder.into())),
        None => {
            menu::choose(start_on_dos(machine), Wanted::FileInFolder, &mut folder.into(), None)?
        }
    };
    chosen.map_or(Ok(()), |chosen| open_chosen(machine, &chosen))
}

/// Opens what the file chooser gave, and adds it to the recent ones.
pub(super) fn open_chosen(machine: &mut Machine, chosen: &Chosen) -> Result<()> {
    let note = |machine: &Machine| menu::note_recent(&*machine.files(), machine.folders(), chosen);
    match chosen {
        Chosen::File(path) => {
            let file = KnownFile::at(&*machine.files(), path)?;
            note(machine);
            open_stored(machine, &[file])
        }
        Chosen::Pictures(folder) => {
            note(machine);
            viewer::browse(start_on_dos(machine), std::slice::from_ref(folder))
        }
        Chosen::Prompt(folder) => {
            note(machine);
            run_cpm_to_its_end(machine, &folder.join(""))
        }
        Chosen::Address(address) => Err(Error::failure(format!(
            "{address} is an address, and no file{}",
            remedy!("; `glasstty connect` calls it")
        ))),
    }
}

/// Whatever comes next would clear the program's last screen, so that waits for a key.
fn run_cpm_to_its_end(machine: &mut Machine, path: &Path) -> Result<()> {
    run_cpm_at(machine, path, &[])?;
    cpm::wait_after_end(machine, " Ended. Any key goes on. ")
}
