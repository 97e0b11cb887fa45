//! Files as the command processor uses them: whole, and by the names that people type. Each
//! change takes the same steps as a program's, so it is as safe. Errors are for the user to read.

use super::{
    Disks,
    directory::FileId,
    drive::{DiskFault, DiskResult, Drive, Ending},
    fcb::RECORD,
    name::{DriveLetter, FileName},
};
use std::path::PathBuf;

/// The file in which SUBMIT and its like leave commands.
pub(super) const SUBMITTED: FileName = FileName::from_bytes(*b"$$$     SUB");

/// A name or a pattern, and its drive.
#[derive(Clone, Copy)]
pub(crate) struct FileSpec {
    pub drive: DriveLetter,
    pub name: FileName,
}

type Outcome<T> = Result<T, String>;

impl Disks {
    /// Runs `action` on the drive of `file`, in the present user area.
    fn on_drive<T>(
        &mut self,
        file: FileSpec,
        changes: bool,
        action: impl FnOnce(&mut Drive, FileId) -> DiskResult<T>,
    ) -> Outcome<T> {
        let (id, number) = (FileId { user: self.user, name: file.name }, Some(file.drive.number()));
        let drive = match changes {
            true => self.drive_to_change(number, file.name),
            false => self.drive(number).map(|(_, drive)| drive),
        };
        drive.and_then(|drive| action(drive, id)).map_err(|fault| match fault {
            DiskFault::NoSuchFile => "No file".into(),
            DiskFault::Refused(why) => why,
        })
    }

    pub fn list(&mut self, pattern: FileSpec) -> Outcome<Vec<FileName>> {
        let ids = self.on_drive(pattern, false, |drive, id| match drive.all_files(id) {
            Err(DiskFault::NoSuchFile) => Ok(Vec::new()),
            found => found,
        })?;
        Ok(ids.into_iter().map(|id| id.name).collect())
    }

    pub fn has(&mut self, file: FileSpec) -> Outcome<bool> {
        self.on_drive(file, false, Drive::exists)
    }

    pub fn read_whole(&mut self, file: FileSpec) -> Outcome<Vec<u8>> {
        self.on_drive(file, false, |drive, id| {
            drive.open(id)?;
            Ok(drive.file(id)?.bytes.clone())
        })
    }

    pub fn write_whole(&mut self, file: FileSpec, bytes: &[u8]) -> Outcome<()> {
        self.on_drive(file, true, |drive, id| {
            drive.create(id)?;
            for (number, record) in bytes.as_chunks::<RECORD>().0.iter().enumerate() {
                drive.write(id, number, record)?;
            }
            drive.close(id)
        })
    }

    pub fn erase(&mut self, pattern: FileSpec) -> Outcome<()> {
        self.on_drive(pattern, true, Drive::delete)
    }

    pub fn rename(&mut self, old: FileSpec, name: FileName) -> Outcome<()> {
        self.on_drive(old, true, |drive, id| drive.rename(id, FileId { name, ..id }))
    }

    /// Takes `$$$.SUB` off drive A or the current one. Unless `even_if_old`, this run must have
    /// written it. One that cannot be erased is ignored, as it would be obeyed without end.
    pub fn take_submitted(&mut self, even_if_old: bool) -> Option<Vec<u8>> {
        [DriveLetter::A, self.current].into_iter().find_map(|drive| {
            let file = FileSpec { drive, name: SUBMITTED };
            let is_own = self.on_drive(file, false, |drive, id| Ok(drive.has_written(id))).ok()?;
            let bytes = (is_own || even_if_old).then(|| self.read_whole(file))?.ok()?;
            self.erase(file).ok()?;
            self.end_program(Ending::Finished);
            (self.has(file) == Ok(false)).then_some(bytes)
        })
    }

    /// An unused name in drive A's folder.
    pub fn path_for_printout(&mut self) -> Outcome<PathBuf> {
        let numbered = |number| FileName::from_argument(&format!("PRINT{number}.TXT"));
        let first = FileSpec { drive: DriveLetter::A, name: numbered(1) };
        self.on_drive(first, true, |drive, _| {
            for id in (1..1000).map(|number| FileId { user: 0, name: numbered(number) }) {
                if drive.host_status(id)?.is_none() && !drive.exists(id)? {
                    return Ok(drive.directory.path(id));
                }
            }
            Err(DiskFault::Refused("drive A has 999 printouts; remove some".into()))
        })
    }
}
