//! What the user has named: a program, a submit file, a folder or an archive.

use super::{
    ComProgram, archive_drive::ArchiveDrive, commands::expand_submit_file, disk::FileName,
    not_a_program,
};
use crate::{
    Result, archive,
    storage::{DATA_LIMIT, Entry, Files, Folders, folder_of},
    text::has_ending,
};
use std::path::{Path, PathBuf};

/// What a run begins with.
pub(crate) enum Start {
    Program(ComProgram),
    /// Command lines. The run ends after the last.
    Commands(Vec<String>),
    Prompt,
    /// The prompt, after these remarks and a list of the files.
    Listing(Vec<String>),
}

pub(crate) struct Software {
    pub start: Start,
    /// The folder that is drive A unless the user names another.
    pub folder: PathBuf,
    /// The folder is the software itself, so no other can take its place.
    pub is_a_drive: bool,
    /// What the user is told at the end.
    pub notes: Vec<String>,
}

impl Software {
    /// An archive is unpacked here, into a folder under `folders`.
    pub fn open(
        files: &dyn Files,
        folders: impl FnOnce() -> Result<Folders>,
        path: &Path,
        arguments: &[String],
    ) -> Result<Self> {
        let command = (!arguments.is_empty()).then(|| Start::Commands(vec![arguments.join(" ")]));
        if is_folder(files, path) {
            let start = command.unwrap_or(Start::Prompt);
            return Ok(Self { start, folder: path.into(), is_a_drive: true, notes: Vec::new() });
        }
        let (name, bytes) = (path.display().to_string(), files.load(path, DATA_LIMIT)?);
        if archive::is_packed(&bytes) {
            let drive = ArchiveDrive::unpack(files, &folders()?, path, &bytes)?;
            let start = match &drive.program {
                Some(program) => {
                    let code = files.load(&drive.folder.join(program), DATA_LIMIT)?;
                    Start::Program(ComProgram::new(program, code, arguments)?)
                }
                None => command.unwrap_or_else(|| Start::Listing(drive.left_out.clone())),
            };
            let mut notes = drive.left_out;
            notes.push(format!(
                "{name} is unpacked in {}, which also keeps what its programs write.",
                drive.folder.display()
            ));
            return Ok(Self { start, folder: drive.folder, is_a_drive: true, notes });
        }
        let start = if is_submit_file(&name) {
            Start::Commands(expand_submit_file(&name, &bytes, arguments)?)
        } else {
            Start::Program(ComProgram::new(&name, bytes, arguments)?)
        };
        Ok(Self { start, folder: folder_of(path).into(), is_a_drive: false, notes: Vec::new() })
    }

    /// Fails, with the reason, if a file with these bytes could not be opened.
    pub fn check(name: &str, bytes: &[u8]) -> Result<()> {
        if archive::is_packed(bytes) {
            ArchiveDrive::contents(name.as_ref(), bytes).map(drop)
        } else if is_submit_file(name) {
            expand_submit_file(name, bytes, &[]).map(drop)
        } else {
            ComProgram::new(name, bytes.into(), &[]).map(drop)
        }
    }

    /// The folder that an archive is unpacked in, or else `path` itself.
    pub fn folder_to_undo(
        files: &dyn Files,
        folders: impl FnOnce() -> Result<Folders>,
        path: &Path,
    ) -> Result<PathBuf> {
        Ok(match files.read(path, DATA_LIMIT).ok().filter(|bytes| archive::is_packed(bytes)) {
            Some(bytes) => ArchiveDrive::folder_for(files, &folders()?, path, &bytes),
            None => path.into(),
        })
    }
}

pub(crate) fn is_folder(files: &dyn Files, path: &Path) -> bool {
    files.resolve(path).is_ok_and(|path| files.entry(&path) == Some(Entry::Folder))
}

pub(crate) fn is_submit_file(name: &str) -> bool {
    has_ending(name, &["sub"])
}

/// Whether the name is that of a program, or of an archive or a disk that may hold some.
pub(crate) fn is_software_name(name: &str) -> bool {
    has_ending(name, &["com", "cpm", "sub"]) || not_a_program::names_container(name)
}

/// Whether CP/M can spell the name, and no other system's files end so.
pub(crate) fn could_be_cpm_file(name: &str) -> bool {
    let ending = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    // WordStar's and the linker's endings were taken up again later.
    let is_foreign = infer::is_supported(&ending) && !matches!(&*ending, "doc" | "obj" | "zip");
    FileName::from_host(name.as_ref()).is_some() && !is_foreign
}
