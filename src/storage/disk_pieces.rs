//! Writing parts of files on the real file system.

use super::{GrowingFile, Piece, RESERVED_ROOM, put_piece};
use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

/// Pieces that are no further apart go in one write, so that a kill cannot come between them.
const WIDEST_GAP: u64 = 64 << 10;

pub(super) struct GrowingDiskFile {
    contents: LazyFile,
    /// Each piece is written here at its own offset, which tries a limit on file sizes too.
    room: Option<LazyFile>,
}

impl GrowingDiskFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { contents: LazyFile::create(path.into())?, room: None })
    }
}

impl GrowingFile for GrowingDiskFile {
    fn write_at(&mut self, piece: Piece) -> io::Result<()> {
        self.contents.write_at(piece)
    }

    fn reserve(&mut self, piece: Piece) -> io::Result<()> {
        if self.room.is_none() {
            let mut path = self.contents.path.clone().into_os_string();
            path.push(RESERVED_ROOM);
            self.room = Some(LazyFile::create(path.into())?);
        }
        self.room.as_mut().map_or(Ok(()), |room| room.write_at(piece))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.rest();
        self.room.take().map_or(Ok(()), |room| fs::remove_file(room.path))
    }

    fn rest(&mut self) {
        self.contents.file = None;
        self.room.iter_mut().for_each(|room| room.file = None);
    }
}

/// A file that is opened again when it is next written.
struct LazyFile {
    path: PathBuf,
    file: Option<File>,
}

impl LazyFile {
    fn create(path: PathBuf) -> io::Result<Self> {
        Ok(Self { file: Some(File::create_new(&path)?), path })
    }

    fn write_at(&mut self, piece: Piece) -> io::Result<()> {
        let file =
            self.file.take().map_or_else(|| File::options().write(true).open(&self.path), Ok);
        write_piece(self.file.insert(file?), piece)
    }
}

pub(super) fn patch(path: &Path, pieces: &[Piece], length: Option<u64>) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let old_length = file.metadata()?.len();
    let end_of = |(offset, bytes): &Piece| offset + bytes.len() as u64;
    let mut overwritten = Vec::new();
    let mut groups = pieces.chunk_by(|one, next| next.0 <= end_of(one) + WIDEST_GAP);
    let written = groups.try_for_each(|group| {
        let (start, end) = (group[0].0, end_of(&group[group.len() - 1]));
        let mut span = Vec::new();
        file.seek(SeekFrom::Start(start))?;
        (&file).take(end - start).read_to_end(&mut span)?;
        overwritten.push((start, span.clone()));
        group.iter().for_each(|&(offset, bytes)| put_piece(&mut span, (offset - start, bytes)));
        write_piece(&mut file, (start, &span))
    });
    let outcome = written.and_then(|()| length.map_or(Ok(()), |length| file.set_len(length)));
    if outcome.is_err() {
        let _ = file.set_len(old_length);
        for (start, span) in overwritten {
            let _ = write_piece(&mut file, (start, &span));
        }
    }
    outcome
}

#[cfg(unix)]
fn write_piece(file: &mut File, (offset, bytes): Piece) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

#[cfg(not(unix))]
fn write_piece(file: &mut File, (offset, bytes): Piece) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    io::Write::write_all(file, bytes)
}
