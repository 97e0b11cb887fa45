//! The envelope of our own stored files: a line with the kind, version and checksum, then JSON.
//!
//! ```text
//! glasstty rogue-save 1 5d0c91e7
//! {"depth":3,…}
//! ```

use super::{DATA_LIMIT, Files, folder_of};
use crate::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::{io, path::Path};

/// One kind of stored file, at the version that this build writes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// One word, such as `rogue-save`.
    pub kind: &'static str,
    pub version: u32,
}

impl Format {
    /// The kind that a file's first line names, if it is one of our files.
    pub fn kind_of(bytes: &[u8]) -> Option<&str> {
        let rest = bytes.strip_prefix(b"glasstty ")?;
        let kind = str::from_utf8(rest.split(u8::is_ascii_whitespace).next()?).ok()?;
        // Every kind has a hyphen, and a sentence about glasstty seldom does.
        kind.contains('-').then_some(kind)
    }

    pub fn seal(self, value: &impl Serialize) -> Result<Vec<u8>> {
        let body = serde_json::to_string(value)
            .map_err(|cause| Error::failure(format!("cannot store a {}: {cause}", self.kind)))?;
        let checksum = crc32fast::hash(body.as_bytes());
        Ok(format!("glasstty {} {} {checksum:08x}\n{body}\n", self.kind, self.version).into_bytes())
    }

    /// `path` only names the file in messages.
    pub fn open<T: DeserializeOwned>(self, bytes: &[u8], path: &Path) -> Result<T> {
        self.open_with_version(bytes, path).map(|(_, value)| value)
    }

    pub fn open_with_version<T: DeserializeOwned>(
        self,
        bytes: &[u8],
        path: &Path,
    ) -> Result<(u32, T)> {
        let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
        let (head, body) =
            (String::from_utf8_lossy(&bytes[..end.min(128)]), bytes[end..].trim_ascii());
        let name = path.display();
        let words: Vec<_> = head.split_whitespace().collect();
        let (version, checksum) = match words[..] {
            ["glasstty", kind, version, ref checksum @ ..] if kind == self.kind => {
                (version.parse::<u32>(), checksum)
            }
            _ => {
                return Err(Error::failure(format!(
                    "{name} is not a glasstty {} file, or is damaged; it is left as it is. Check the name, or move it away",
                    self.kind
                )));
            }
        };
        match version {
            Ok(version) if version > self.version => Err(Error::failure(format!(
                "{name} was written by a newer glasstty (format {version}); it is left as it is. Upgrade to open it"
            ))),
            Ok(version @ 1..) if checksum == [format!("{:08x}", crc32fast::hash(body))] => {
                Ok((version, serde_json::from_slice(body).map_err(|_| Self::damaged(path))?))
            }
            _ => Err(Self::damaged(path)),
        }
    }

    /// The refusal for a file whose contents make no sense.
    pub fn damaged(path: &Path) -> Error {
        Error::failure(format!(
            "{} is damaged; it is left as it is. Restore a copy, or move it away",
            path.display()
        ))
    }

    pub fn store(self, files: &dyn Files, path: &Path, value: &impl Serialize) -> Result<()> {
        let sealed = self.seal(value)?;
        if sealed.len() as u64 > DATA_LIMIT {
            let path = path.display();
            return Err(Error::failure(format!(
                "cannot write {path}: it would be over the limit of 16 MiB"
            )));
        }
        files.store(path, &sealed)
    }

    /// Loads, changes and stores a file while other running copies wait. `change` gets the old
    /// version and value, and gives the new value and a result for the caller. A file that cannot
    /// be loaded is left alone.
    pub fn update<V: Serialize + DeserializeOwned, T>(
        self,
        files: &dyn Files,
        path: &Path,
        change: impl FnOnce(Option<(u32, V)>) -> (V, T),
    ) -> Result<T> {
        let _lock = files.create_and_lock_folder(folder_of(path))?;
        let (value, outcome) = change(self.load_with_version(files, path)?);
        self.store(files, path, &value).map(|()| outcome)
    }

    /// `None` if there is no such file.
    pub fn load<T: DeserializeOwned>(self, files: &dyn Files, path: &Path) -> Result<Option<T>> {
        Ok(self.load_with_version(files, path)?.map(|(_, value)| value))
    }

    pub fn load_with_version<T: DeserializeOwned>(
        self,
        files: &dyn Files,
        path: &Path,
    ) -> Result<Option<(u32, T)>> {
        match files.read(path, DATA_LIMIT) {
            Ok(bytes) => self.open_with_version(&bytes, path).map(Some),
            Err(cause)
                if matches!(
                    cause.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Ok(None)
            }
            Err(cause) => Err(Error::file("read", path, &cause)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { kind: "test", version: 1 };

    fn open(bytes: &[u8]) -> Result<Vec<u32>> {
        FORMAT.open(bytes, Path::new("F"))
    }

    #[test]
    fn any_changed_or_missing_byte_is_noticed() {
        let sealed = FORMAT.seal(&[10, 20]).unwrap();
        assert_eq!(open(&sealed).unwrap(), [10, 20]);
        for at in 0..sealed.len() - 1 {
            let mut changed = sealed.clone();
            changed[at] ^= 1;
            assert!(open(&changed).is_err() && open(&sealed[..at]).is_err(), "byte {at}");
        }
    }

    #[test]
    fn a_newer_file_is_refused_as_newer() {
        let sealed = Format { version: 2, ..FORMAT }.seal(&[1]).unwrap();
        assert!(open(&sealed).unwrap_err().to_string().starts_with("F was written by a newer"));
    }
}
