//! The disk half of the BDOS, over folders of the host.
//!
//! All that is known of an open file is its FCB, as in CP/M, so a program may copy one, move in a
//! file by changing one, or never close one. Where CP/M would print "Bdos Err" and end the program,
//! the function fails instead, and the user is told why when the run ends.

mod drive;
mod fcb;
mod layout;
mod name;

pub(crate) use name::DriveLetter;
pub(super) use name::FileName;

use super::memory::{ALLOCATION_MAP, DEFAULT_BUFFER, DISK_PARAMETERS, Memory};
use crate::{Result, storage::Files};
use drive::{DiskFault, DiskResult, Drive};
use fcb::{ENTRY_LENGTH, EXTENT_RECORDS, Fcb, MOST_RECORDS, RECORD};
use std::{
    collections::{BTreeMap, VecDeque},
    path::PathBuf,
    rc::Rc,
};

/// What the functions return.
const OK: u8 = 0;
const NO_DATA: u8 = 1;
const DISK_FULL: u8 = 2;
const NO_EXTENT: u8 = 4;
const PAST_THE_DISK: u8 = 6;
const FAILED: u8 = 0xff;

/// Marks a directory entry as unused.
const ERASED: u8 = 0xe5;

/// The functions that take an FCB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileFunction {
    Open,
    Close,
    SearchFirst,
    Delete,
    Read(Access),
    Write(Access),
    Make,
    Rename,
    SetAttributes,
    Size,
    SetRandomRecord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    Sequential,
    Random,
}

pub(super) struct Disks {
    drives: BTreeMap<DriveLetter, Drive>,
    /// Whether the user has forbidden every change.
    read_only: bool,
    pub current: DriveLetter,
    /// Every user number sees the same files.
    pub user: u8,
    /// Where records and directory entries go: the DMA address.
    pub buffer: u16,
    /// Sets of drives, with A in bit 0.
    pub logged_in: u16,
    protected: u16,
    /// What a search has yet to return.
    found: VecDeque<[u8; ENTRY_LENGTH]>,
    /// Why the latest function failed, if the user should know.
    pub refusal: Option<String>,
}

impl Disks {
    pub fn new(
        files: &Rc<dyn Files>,
        folders: &BTreeMap<DriveLetter, PathBuf>,
        read_only: bool,
    ) -> Self {
        let drives =
            folders.iter().map(|(&letter, path)| (letter, Drive::new(files.clone(), path)));
        Self {
            drives: drives.collect(),
            read_only,
            current: DriveLetter::A,
            user: 0,
            buffer: DEFAULT_BUFFER,
            logged_in: DriveLetter::A.bit(),
            protected: 0,
            found: VecDeque::new(),
            refusal: None,
        }
    }

    pub fn reset(&mut self) {
        self.reset_drives(u16::MAX);
        (self.current, self.buffer) = (DriveLetter::A, DEFAULT_BUFFER);
        self.logged_in = DriveLetter::A.bit();
    }

    pub fn reset_drives(&mut self, drives: u16) {
        self.logged_in &= !drives;
        self.protected &= !drives;
    }

    pub fn select(&mut self, number: u8) -> u8 {
        let selected = self.drive(Some(number)).map(|(letter, _)| letter);
        let outcome = selected.map(|letter| self.current = letter);
        self.answer(outcome.map(|()| OK), FAILED)
    }

    pub fn protect_current(&mut self) {
        self.protected |= self.current.bit();
    }

    pub fn protected(&self) -> u16 {
        if self.read_only { u16::MAX } else { self.protected }
    }

    /// Gives the address of the disk parameter block.
    pub fn parameters(&self, memory: &mut Memory) -> u16 {
        memory.write(DISK_PARAMETERS, &layout::parameters());
        DISK_PARAMETERS
    }

    /// Gives the address of the current drive's map of blocks in use.
    pub fn allocation_map(&mut self, memory: &mut Memory) -> u16 {
        let files = self.drive(None).and_then(|(_, drive)| drive.list(&every_name()));
        memory.write(ALLOCATION_MAP, &layout::allocation_map(&files.unwrap_or_default()));
        ALLOCATION_MAP
    }

    /// Puts the next entry first in a directory record, whose other three are unused.
    pub fn search_next(&mut self, memory: &mut Memory) -> u8 {
        let Some(entry) = self.found.pop_front() else { return FAILED };
        memory.write(self.buffer, &[ERASED; RECORD]);
        memory.write(self.buffer, &entry);
        OK
    }

    /// Writes the files that the program has changed and not closed.
    pub fn write_back(&mut self) -> Result<()> {
        let outcomes: Vec<_> = self.drives.values_mut().map(Drive::write_back).collect();
        outcomes.into_iter().collect()
    }

    /// Carries out a function on the FCB at `address`.
    pub fn call(&mut self, function: FileFunction, address: u16, memory: &mut Memory) -> u8 {
        let before = Fcb(memory.read(address));
        let mut fcb = before;
        let outcome = self.carry_out(function, &mut fcb, memory);
        // Only what changed: the default FCB ends just below the default buffer, and others may
        // overlap theirs.
        for (offset, (old, new)) in (0..).zip(before.0.into_iter().zip(fcb.0)) {
            if old != new {
                memory[address.wrapping_add(offset)] = new;
            }
        }
        let failure = match function {
            FileFunction::Read(_) => NO_DATA,
            FileFunction::Write(_) => DISK_FULL,
            _ => FAILED,
        };
        self.answer(outcome, failure)
    }

    fn answer(&mut self, outcome: DiskResult<u8>, failure: u8) -> u8 {
        outcome.unwrap_or_else(|fault| {
            if let DiskFault::Refused(why) = fault {
                self.refusal = Some(why);
            }
            failure
        })
    }

    fn carry_out(
        &mut self,
        function: FileFunction,
        fcb: &mut Fcb,
        memory: &mut Memory,
    ) -> DiskResult<u8> {
        let name = fcb.name();
        match function {
            FileFunction::Open => self.open(fcb)?,
            FileFunction::Close => self.drive(fcb.drive())?.1.close(&name)?,
            FileFunction::SearchFirst => {
                self.search(fcb)?;
                return Ok(self.search_next(memory));
            }
            FileFunction::Delete => self.drive_to_change(fcb)?.delete(&name)?,
            FileFunction::Read(access) => return self.read(fcb, access, memory),
            FileFunction::Write(access) => return self.write(fcb, access, memory),
            FileFunction::Make => self.make(fcb)?,
            FileFunction::Rename => self.drive_to_change(fcb)?.rename(&name, &fcb.new_name())?,
            FileFunction::SetAttributes => {
                self.drive_to_change(fcb)?.set_attributes(&name, fcb.attributes())?;
            }
            FileFunction::Size => {
                let files = self.drive(fcb.drive())?.1.list(&name)?;
                fcb.set_random_record(files.first().map_or(0, |file| file.records));
                files.first().ok_or(DiskFault::NoSuchFile)?;
            }
            FileFunction::SetRandomRecord => fcb.set_random_record(fcb.position()),
        }
        Ok(OK)
    }

    /// Logs in the drive with this number, or else the current one.
    fn drive(&mut self, number: Option<u8>) -> DiskResult<(DriveLetter, &mut Drive)> {
        let letter = number.map_or(Some(self.current), DriveLetter::from_number);
        let letter = letter.ok_or(DiskFault::NoSuchFile)?;
        let drive = self.drives.get_mut(&letter).ok_or_else(|| {
            DiskFault::Refused(format!(
                "there is no drive {letter}; add one with --drive {letter}=DIR"
            ))
        })?;
        self.logged_in |= letter.bit();
        Ok((letter, drive))
    }

    fn drive_to_change(&mut self, fcb: &Fcb) -> DiskResult<&mut Drive> {
        let (read_only, protected) = (self.read_only, self.protected);
        let (letter, drive) = self.drive(fcb.drive())?;
        let why = match (read_only, protected & letter.bit() != 0) {
            (false, false) => return Ok(drive),
            (true, _) => "--read-only forbids it",
            (false, true) => "the program has write-protected that drive",
        };
        Err(DiskFault::Refused(format!("cannot change {letter}:{}: {why}", fcb.name())))
    }

    fn open(&mut self, fcb: &mut Fcb) -> DiskResult<()> {
        let (_, drive) = self.drive(fcb.drive())?;
        let extent = fcb.named_extent();
        // A file that was written to the end of an extent has an empty one after it.
        let files = drive.list(&fcb.name())?;
        let file = files.iter().find(|file| file.records >= extent * EXTENT_RECORDS);
        let file = file.ok_or(DiskFault::NoSuchFile)?;
        drive.open(&file.name)?;
        layout::describe(fcb, (file, 0), extent);
        Ok(())
    }

    fn make(&mut self, fcb: &mut Fcb) -> DiskResult<()> {
        let (name, extent) = (fcb.name(), fcb.named_extent());
        let drive = self.drive_to_change(fcb)?;
        // Making a later extent adds to the file.
        if extent == 0 || drive.file(&name).is_err() {
            drive.create(&name)?;
        }
        fcb.set_extent(extent, 0);
        fcb.set_blocks(std::iter::empty());
        Ok(())
    }

    fn search(&mut self, fcb: &Fcb) -> DiskResult<()> {
        self.found.clear();
        let pattern = if fcb.wants_every_entry() { every_name() } else { fcb.name() };
        let any_extent = fcb.wants_every_entry() || fcb.wants_every_extent();
        let files = self.drive(fcb.drive())?.1.list(&every_name())?;
        for placed in layout::placed(&files).filter(|(file, _)| file.name.matches(&pattern)) {
            for extent in 0..layout::extents(placed.0) {
                if any_extent || extent == fcb.named_extent() {
                    let mut entry = Fcb::BLANK;
                    layout::describe(&mut entry, placed, extent);
                    self.found.push_back(entry.to_entry(self.user));
                }
            }
        }
        Ok(())
    }

    fn read(&mut self, fcb: &mut Fcb, access: Access, memory: &mut Memory) -> DiskResult<u8> {
        let record = record_for(fcb, access);
        let buffer = self.buffer;
        let file = self.drive(fcb.drive())?.1.file(&fcb.name())?;
        let (records, bytes) = (file.records(), file.read(record));
        if access == Access::Random && record >= MOST_RECORDS {
            return Ok(PAST_THE_DISK);
        } else if access == Access::Random || bytes.is_some() {
            fcb.set_position(record, records);
        }
        let Some(bytes) = bytes else {
            let has_extent = record / EXTENT_RECORDS <= records / EXTENT_RECORDS;
            return Ok(if has_extent || access == Access::Sequential {
                NO_DATA
            } else {
                NO_EXTENT
            });
        };
        memory.write(buffer, &bytes);
        if access == Access::Sequential {
            fcb.advance();
        }
        Ok(OK)
    }

    fn write(&mut self, fcb: &mut Fcb, access: Access, memory: &Memory) -> DiskResult<u8> {
        let record = record_for(fcb, access);
        if record >= MOST_RECORDS {
            return Ok(if access == Access::Random { PAST_THE_DISK } else { DISK_FULL });
        }
        let bytes = memory.read(self.buffer);
        let file = self.drive_to_change(fcb)?.file_to_write(&fcb.name())?;
        file.write(record, &bytes);
        // Unlike reading, writing an extent's last record moves on to the next extent at once.
        fcb.set_position(record + usize::from(access == Access::Sequential), file.records());
        Ok(OK)
    }
}

fn record_for(fcb: &Fcb, access: Access) -> usize {
    match access {
        Access::Sequential => fcb.position(),
        Access::Random => fcb.random_record(),
    }
}

fn every_name() -> FileName {
    FileName::from_argument("*.*")
}
