//! A file that the user named for output, filled bit by bit and put in place whole.

use super::{Disk, Files, file_uses, folder_of, is_device, replacement::Replacement};
use crate::{Error, Result};
use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

/// Until [`commit`](Self::commit) an older file of that name is untouched. If the run has used
/// that file by then, it stays, and the output is kept under another name.
///
/// `-` is standard output. That, pipes and devices get their bytes at the commit, which also
/// keeps them off a screen that is still in use. A link is followed, since the user named it.
pub(crate) struct OutputFile {
    name: PathBuf,
    writer: BufWriter<File>,
    destination: Destination,
    failure: Option<io::Error>,
}

enum Destination {
    Replace(Replacement),
    /// The file has its name already.
    InPlace,
    /// Standard output, a pipe or a device, to which the file is copied.
    Stream,
}

impl OutputFile {
    /// Fails at once if the place cannot be written, so that no run is wasted.
    pub fn create(name: &Path) -> Result<Self> {
        file_uses::check_unused(name)?;
        // Windows takes `con.keys` for the console, but whoever wrote that meant a file.
        let is_meant_as_file = cfg!(windows) && name.extension().is_some();
        let is_stream = name == Path::new("-") || (is_device(name) && !is_meant_as_file);
        let open = || match fs::metadata(name) {
            _ if is_stream => Ok((tempfile::tempfile()?, Destination::Stream)),
            Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            _ => {
                let replacement =
                    Replacement::begin(&dunce::canonicalize(name).unwrap_or(name.into()))?;
                Ok((replacement.file().try_clone()?, Destination::Replace(replacement)))
            }
        };
        let (file, destination) = open().map_err(|cause| Error::file("write", name, &cause))?;
        Ok(Self { name: name.into(), writer: BufWriter::new(file), destination, failure: None })
    }

    /// Writes, and keeps any failure for the commit to report.
    pub fn append(&mut self, bytes: &[u8]) {
        if self.failure.is_none() {
            self.failure = self.writer.write_all(bytes).err();
        }
    }

    /// Whether it would replace a file that has something in it and does not start with `opening`.
    pub fn replaces_other_kind(&self, opening: &[u8]) -> bool {
        let is_other_kind = |start: Vec<u8>| !start.is_empty() && start != opening;
        matches!(self.destination, Destination::Replace(_))
            && Disk.read_start(&self.name, opening.len()).is_ok_and(is_other_kind)
    }

    /// Puts a file in its place as far as it goes, for one that is of use even if the run is killed.
    /// An older file that does not start with `opening` stays until the commit, since the run may
    /// yet read it.
    pub fn publish(&mut self, opening: &[u8]) {
        let may_move = match self.destination {
            Destination::Replace(_) => {
                !self.replaces_other_kind(opening) && file_uses::check_unused(&self.name).is_ok()
            }
            Destination::InPlace => true,
            Destination::Stream => false,
        };
        if self.failure.is_none() && may_move {
            self.failure = self.put_in_place().err();
        }
    }

    /// The message for a failure in writing this file. Encoders hide the system's own error, which
    /// decides the remedy, so the file remembers that.
    pub fn fault(&self, cause: &io::Error) -> Error {
        Error::file("write", &self.name, self.failure.as_ref().unwrap_or(cause))
    }

    fn remember(&mut self, cause: io::Error) -> io::Error {
        self.failure =
            self.failure.take().or(cause.raw_os_error().map(io::Error::from_raw_os_error));
        cause
    }

    pub fn commit(&mut self) -> Result<()> {
        if matches!(self.destination, Destination::Replace(_))
            && let Err(refusal) = file_uses::check_unused(&self.name)
        {
            let Ok(kept) = self.keep_under_another_name() else { return Err(refusal) };
            return Err(Error::usage(format!(
                "{} was used by this run, so it is left as it is, and the output is in {}; \
                 give the output another name",
                self.name.display(),
                kept.display()
            )));
        }
        self.put_in_place().map_err(|cause| self.fault(&cause))
    }

    /// Copies the output to a new file, named like `P-x7Qa.BAS` for `P.BAS`.
    fn keep_under_another_name(&mut self) -> io::Result<PathBuf> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.writer.rewind()?;
        let stem = self.name.file_stem().unwrap_or_default().to_string_lossy();
        let ending = self.name.extension().map(|ending| format!(".{}", ending.display()));
        let mut copy = tempfile::Builder::new()
            .prefix(&format!("{stem}-"))
            .suffix(&ending.unwrap_or_default())
            .rand_bytes(4)
            .tempfile_in(folder_of(&self.name))?;
        io::copy(self.writer.get_mut(), &mut copy)?;
        Ok(self.name.with_file_name(copy.keep()?.1.file_name().unwrap_or_default()))
    }

    fn put_in_place(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.writer.flush()?;
        match std::mem::replace(&mut self.destination, Destination::InPlace) {
            Destination::Replace(replacement) => return replacement.finish(),
            Destination::InPlace => return Ok(()),
            Destination::Stream => {}
        }
        let file = self.writer.get_mut();
        file.rewind()?;
        let copied = if self.name == Path::new("-") {
            io::copy(file, &mut io::stdout()).and_then(|_| io::stdout().flush())
        } else {
            io::copy(file, &mut File::options().write(true).open(&self.name)?).map(drop)
        };
        copied.or_else(
            |cause| if cause.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) },
        )
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|cause| self.remember(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|cause| self.remember(cause))
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.writer.seek(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stands_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        OutputFile::create(&path).unwrap().append(b"abandoned");
        let mut output = OutputFile::create(&path).unwrap();
        output.append(b"new");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        output.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
