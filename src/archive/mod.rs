//! Archives and packed files, opened in memory: LBR, ARC, ZIP, squeeze, crunch and CrLZH.
//!
//! Every checksum is checked. A member that fails is left out and named, and the rest are given.

mod arc;
mod crlzh;
mod data_folder;
mod library;
mod lzw;
mod packed_file;
mod squeeze;
mod zip_file;

pub use data_folder::DataFolder;

use std::{fmt, io};

/// The most that one archive may unpack to. A member that was packed twice counts twice.
const MOST_BYTES: usize = 64 << 20;
const MOST_MEMBERS: usize = 4096;
/// How many layers of packing are taken off.
const MOST_LAYERS: usize = 4;

/// A file from an archive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    /// It has no folder, drive or control code, and is never empty, `.` or `..`.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What an archive holds, in its own order.
#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub members: Vec<Member>,
    /// The name of each member that could not be unpacked, and why.
    pub left_out: Vec<(String, Fault)>,
}

/// Why an archive or a member cannot be unpacked. It reads as the rest of a sentence about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Damaged,
    WrongChecksum,
    UnknownMethod,
    Empty,
    TooLarge,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "is damaged or cut short; download it again",
            Self::WrongChecksum => "fails its checksum; download it again",
            Self::UnknownMethod => {
                "has a password, or is packed in an unknown way; unpack it with another tool"
            }
            Self::Empty => "holds no files; check that it is the right file",
            Self::TooLarge => {
                "unpacks to more than the limit of 64 MiB or 4,096 files; unpack what you need \
                 with another tool"
            }
        })
    }
}

/// Reading from memory fails only at its end.
impl From<io::Error> for Fault {
    fn from(_: io::Error) -> Self {
        Self::Damaged
    }
}

type Unpacked<T = Vec<u8>> = Result<T, Fault>;

/// Whether these are the bytes of an archive or a packed file that [`unpack`] knows.
pub(crate) fn is_packed(bytes: &[u8]) -> bool {
    packed_file::is_one(bytes) || reader_for(bytes).is_some()
}

/// Whether the name is that of an archive, or has a packed file's letter in the middle of its ending.
pub(crate) fn is_packed_name(name: &str) -> bool {
    let ending = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    matches!(ending.as_bytes(), b"lbr" | b"arc" | b"ark" | b"zip" | [_, b'q' | b'y' | b'z', _])
}

/// Gives the files of an archive, or the one in a packed file. Members that are packed files are
/// unpacked too, and so is an archive that is the only member. Fails if that leaves no file.
pub(crate) fn unpack(bytes: &[u8]) -> Unpacked<Contents> {
    let mut unpacker = Unpacker { contents: Contents::default(), room: Room(MOST_BYTES) };
    match reader_for(bytes) {
        Some(read) => read(bytes, &mut unpacker)?,
        None if packed_file::is_one(bytes) => unpacker.add(b"", Ok(bytes.into()))?,
        None => return Err(Fault::UnknownMethod),
    }
    for _ in 1..MOST_LAYERS {
        let [only] = &unpacker.contents.members[..] else { break };
        let Some(read) = reader_for(&only.bytes) else { break };
        let inner = unpacker.contents.members.remove(0);
        read(&inner.bytes, &mut unpacker)?;
    }
    let contents = unpacker.contents;
    if contents.members.is_empty() {
        return Err(contents.left_out.first().map_or(Fault::Empty, |&(_, fault)| fault));
    }
    Ok(contents)
}

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    zip_file::is_one(bytes)
}

/// The whole path of a file in a ZIP archive, and what came of unpacking it, if that was tried.
pub(crate) type ZipMember = (String, Option<Unpacked>);

/// Lists a ZIP archive's files, and unpacks those that are wanted, going by their path and length.
/// The others are `None`, and do not count towards the limit on bytes.
pub(crate) fn unpack_from_zip(
    bytes: &[u8],
    is_wanted: impl Fn(&str, u64) -> bool,
) -> Unpacked<Vec<ZipMember>> {
    zip_file::read_wanted(bytes, is_wanted)
}

type Reader = fn(&[u8], &mut Unpacker) -> Unpacked<()>;

fn reader_for(bytes: &[u8]) -> Option<Reader> {
    if library::is_one(bytes) {
        Some(library::read)
    } else if arc::is_one(bytes) {
        Some(arc::read)
    } else if zip_file::is_one(bytes) {
        Some(zip_file::read)
    } else {
        None
    }
}

/// How many more bytes may be unpacked. Damaged members count too, so it bounds the time as well.
struct Room(usize);

impl Room {
    fn take(&mut self, bytes: usize) -> Unpacked<()> {
        self.0 = self.0.checked_sub(bytes).ok_or(Fault::TooLarge)?;
        Ok(())
    }

    fn copy(&mut self, bytes: &[u8]) -> Unpacked {
        self.take(bytes.len()).map(|()| bytes.into())
    }
}

struct Unpacker {
    contents: Contents,
    room: Room,
}

impl Unpacker {
    /// Takes in a member, or the reason why there is none. Fails only at a limit.
    fn add(&mut self, name: &[u8], mut bytes: Unpacked) -> Unpacked<()> {
        let mut name = safe_name(name);
        for _ in 0..MOST_LAYERS {
            let Some(packed) = bytes.as_ref().ok().filter(|it| packed_file::is_one(it)) else {
                break;
            };
            name = safe_name(&packed_file::true_name(packed));
            bytes = packed_file::unpack(packed, &mut self.room);
        }
        let Contents { members, left_out } = &mut self.contents;
        match bytes {
            _ if members.len() + left_out.len() == MOST_MEMBERS => return Err(Fault::TooLarge),
            Err(Fault::TooLarge) => return Err(Fault::TooLarge),
            Err(fault) => left_out.push((name, fault)),
            Ok(bytes) => members.push(Member { name, bytes }),
        }
        Ok(())
    }
}

/// A slash is an ordinary character in CP/M's names, so it is replaced and not cut at.
fn safe_name(name: &[u8]) -> String {
    let name = String::from_utf8_lossy(name);
    let name = name.trim_matches([' ', '.']);
    let safe = name.replace(|it: char| it.is_control() || "/\\:".contains(it), "-");
    if safe.is_empty() { "NAMELESS".into() } else { safe }
}

/// The number at `offset`, low byte first.
fn word_at(bytes: &[u8], offset: usize) -> Unpacked<u16> {
    let pair = bytes.get(offset..).and_then(|rest| rest.first_chunk());
    pair.map(|&pair| u16::from_le_bytes(pair)).ok_or(Fault::Damaged)
}

fn checked(bytes: Vec<u8>, is_right: bool) -> Unpacked {
    if is_right { Ok(bytes) } else { Err(Fault::WrongChecksum) }
}

/// Undoes the run-length coding that squeeze, crunch and ARC share: 90h and a count stand for that
/// many of the byte before, itself included, and 90h 00h for 90h.
fn expand_runs(coded: &[u8], room: &mut Room) -> Unpacked {
    const RUN: u8 = 0x90;
    let (mut bytes, mut coded) = (Vec::with_capacity(coded.len()), coded.iter().copied());
    while let Some(byte) = coded.next() {
        if byte != RUN {
            bytes.push(byte);
            continue;
        }
        match coded.next().ok_or(Fault::Damaged)? {
            0 => bytes.push(RUN),
            count => {
                let (last, more) = (*bytes.last().ok_or(Fault::Damaged)?, usize::from(count) - 1);
                room.take(more)?;
                bytes.resize(bytes.len() + more, last);
            }
        }
    }
    Ok(bytes)
}
