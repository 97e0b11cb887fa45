//! The disk half of the BDOS, over folders of the host.
//!
//! All that is known of an open file is its FCB, as in CP/M, so a program may copy one, move in a
//! file by changing one, or never close one. Where CP/M would print "Bdos Err" and end the program,
//! the function fails instead, and the user is told why when the run ends.

mod arguments;
mod directory;
mod draft;
mod drive;
mod fcb;
mod held_file;
mod history;
mod layout;
mod messages;
mod name;
mod recovery;
mod search;
mod text;
mod undo;
mod whole_files;

pub(super) use drive::Ending;
pub(crate) use history::history_of;
pub(crate) use name::DriveLetter;
pub(super) use name::FileName;
pub(crate) use undo::undo;
pub(super) use whole_files::FileSpec;

use super::{
    CpmOptions,
    memory::{ALLOCATION_MAP, DEFAULT_BUFFER, DISK_PARAMETERS, Memory},
};
use crate::{Result, error::remedy, storage::Files};
use directory::FileId;
use drive::{DiskFault, DiskResult, Drive};
use fcb::{EXTENT_RECORDS, Fcb, MOST_RECORDS, RECORD};
use search::Search;
use std::{collections::BTreeMap, rc::Rc};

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
    drives: Vec<Drive>,
    /// Indexes `drives`. Letters for the same folder share one drive.
    letters: BTreeMap<DriveLetter, usize>,
    /// Whether the user has forbidden every change.
    read_only: bool,
    pub current: DriveLetter,
    pub user: u8,
    /// Where records and directory entries go: the DMA address.
    pub buffer: u16,
    /// Sets of drives, with A in bit 0.
    pub logged_in: u16,
    protected: u16,
    search: Search,
    /// The file and the record count that the FCB at each address was last given.
    given_counts: BTreeMap<u16, (FileName, usize)>,
    /// Why the latest function failed, if the user should know.
    pub refusal: Option<String>,
    /// A program has tried to erase `$$$.SUB`, which is how compilers stop a submit file.
    pub has_erased_submitted: bool,
}

impl Disks {
    pub fn new(files: &Rc<dyn Files>, options: &CpmOptions) -> Self {
        let (mut drives, mut letters) = (Vec::<Drive>::new(), BTreeMap::new());
        for (&letter, folder) in &options.drives {
            let drive = Drive::new(files.clone(), folder, !options.binary);
            let same = drives
                .iter()
                .position(|other| other.directory.resolved == drive.directory.resolved);
            letters.insert(letter, same.unwrap_or(drives.len()));
            drives.extend(same.is_none().then_some(drive));
        }
        Self {
            drives,
            letters,
            read_only: options.read_only,
            current: DriveLetter::A,
            user: 0,
            buffer: DEFAULT_BUFFER,
            logged_in: DriveLetter::A.bit(),
            protected: 0,
            search: Search::default(),
            given_counts: BTreeMap::new(),
            refusal: None,
            has_erased_submitted: false,
        }
    }

    /// Recovers what killed runs left unfinished.
    pub fn recover(&mut self) {
        if !self.read_only {
            self.drives.iter_mut().for_each(Drive::recover);
        }
    }

    /// The user has had time to add files.
    pub fn expect_changes(&mut self) {
        self.drives.iter_mut().for_each(|drive| drive.directory.expect_changes());
    }

    /// Resets all but the current drive and the user area, as a warm boot does.
    pub fn begin_program(&mut self) {
        let current = self.current;
        self.reset();
        (self.current, self.logged_in) = (current, self.logged_in | current.bit());
        (self.search, self.given_counts) = Default::default();
        self.drives.iter_mut().for_each(Drive::begin_program);
    }

    /// Completes what a program has left undone, if it finished. Another program may follow.
    pub fn end_program(&mut self, ending: Ending) {
        self.drives.iter_mut().for_each(|drive| drive.close_all(ending));
        // A file that was erased on one drive may be the source of a failed copy on another.
        let reason_to_keep = match ending {
            Ending::CutShort => Some("it did not run to its end"),
            _ if self.drives.iter().any(|drive| drive.has_failed) => {
                Some("a file could not be saved")
            }
            _ => None,
        };
        self.drives.iter_mut().for_each(|drive| drive.settle_removals(reason_to_keep));
    }

    /// Ends the run, and adds what the user should know to `notes`. Fails if a file is unsaved.
    pub fn finish(&mut self, notes: &mut Vec<String>) -> Result<()> {
        let outcomes: Vec<_> = self.drives.iter_mut().map(|drive| drive.finish(notes)).collect();
        outcomes.into_iter().collect()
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
        let (pattern, mut after) = (FileId { user: self.user, name: FileName::ANY }, None);
        let mut drive = self.drive(None).ok().map(|(_, drive)| drive);
        let file_records = std::iter::from_fn(|| {
            let drive = drive.as_mut()?;
            let id = drive.next_file(pattern, after).ok()??;
            after = Some(id.name);
            Some(drive.listed(id).ok()?.records)
        });
        memory.write(ALLOCATION_MAP, &layout::allocation_map(file_records));
        ALLOCATION_MAP
    }

    /// Puts the next entry first in a directory record, whose other three are unused.
    pub fn search_next(&mut self, memory: &mut Memory) -> u8 {
        let (fcb, user) = (Fcb(memory.read(self.search.fcb_address)), self.user);
        let mut search = std::mem::take(&mut self.search);
        let found = self.drive(fcb.drive()).and_then(|(_, drive)| search.next(drive, &fcb, user));
        self.search = search;
        let outcome = found.and_then(|entry| entry.ok_or(DiskFault::NoSuchFile)).map(|entry| {
            memory.write(self.buffer, &[ERASED; RECORD]);
            memory.write(self.buffer, &entry);
            OK
        });
        self.answer(outcome, FAILED)
    }

    /// Carries out a function on the FCB at `address`.
    pub fn call(&mut self, function: FileFunction, address: u16, memory: &mut Memory) -> u8 {
        let before = Fcb(memory.read(address));
        let mut fcb = before;
        let outcome = self.carry_out(function, &mut fcb, address, memory);
        let gives_count = matches!(
            function,
            FileFunction::Open
                | FileFunction::Make
                | FileFunction::Read(_)
                | FileFunction::Write(_)
        );
        if gives_count && outcome.is_ok() {
            self.given_counts.insert(address, (fcb.name(), fcb.record_count()));
        }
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
        address: u16,
        memory: &mut Memory,
    ) -> DiskResult<u8> {
        let id = self.file_id(fcb);
        match function {
            FileFunction::Open => self.open(fcb)?,
            FileFunction::Close => self.close(fcb, address)?,
            FileFunction::SearchFirst => {
                self.search = Search::new(address);
                return Ok(self.search_next(memory));
            }
            FileFunction::Delete => {
                self.has_erased_submitted |= id.name == whole_files::SUBMITTED;
                self.drive_to_change(fcb.drive(), id.name)?.delete(id)?;
            }
            FileFunction::Read(access) => return self.read(fcb, access, memory),
            FileFunction::Write(access) => return self.write(fcb, access, memory),
            FileFunction::Make => self.make(fcb)?,
            FileFunction::Rename => {
                self.drive_to_change(fcb.drive(), id.name)?
                    .rename(id, FileId { name: fcb.new_name(), ..id })?;
            }
            FileFunction::SetAttributes => {
                self.drive_to_change(fcb.drive(), id.name)?.set_attributes(id, fcb.attributes())?;
            }
            FileFunction::Size => {
                let (_, drive) = self.drive(fcb.drive())?;
                fcb.set_random_record(0);
                let found = drive.next_file(id, None)?.ok_or(DiskFault::NoSuchFile)?;
                fcb.set_random_record(drive.listed(found)?.records);
            }
            FileFunction::SetRandomRecord => fcb.set_random_record(fcb.position()),
        }
        Ok(OK)
    }

    fn file_id(&self, fcb: &Fcb) -> FileId {
        FileId { user: self.user, name: fcb.name() }
    }

    /// Logs in the drive with this number, or else the current one.
    fn drive(&mut self, number: Option<u8>) -> DiskResult<(DriveLetter, &mut Drive)> {
        let letter = number.map_or(Some(self.current), DriveLetter::from_number);
        let letter = letter.ok_or(DiskFault::NoSuchFile)?;
        let &index = self.letters.get(&letter).ok_or_else(|| {
            let remedy =
                remedy!(format!("add one with --drive {letter}=DIR"), else "use drive A".into());
            DiskFault::Refused(format!("there is no drive {letter}; {remedy}"))
        })?;
        self.logged_in |= letter.bit();
        Ok((letter, &mut self.drives[index]))
    }

    fn drive_to_change(&mut self, number: Option<u8>, name: FileName) -> DiskResult<&mut Drive> {
        let (read_only, protected) = (self.read_only, self.protected);
        let (letter, drive) = self.drive(number)?;
        let why = match (read_only, protected & letter.bit() != 0) {
            (false, false) => return Ok(drive),
            (true, _) => remedy!("--read-only forbids it", else "the drives are read-only"),
            (false, true) => "the program has write-protected that drive",
        };
        Err(DiskFault::Refused(format!("cannot change {letter}:{name}: {why}")))
    }

    fn open(&mut self, fcb: &mut Fcb) -> DiskResult<()> {
        let (pattern, extent) = (self.file_id(fcb), fcb.named_extent());
        let (_, drive) = self.drive(fcb.drive())?;
        let mut after = None;
        while let Some(id) = drive.next_file(pattern, after)? {
            drive.open(id)?;
            let file = drive.listed(id)?;
            // A file that was written to the end of an extent has an empty one after it.
            if file.records >= extent * EXTENT_RECORDS {
                layout::describe(fcb, (&file, 0), extent);
                // A program may open what it has written, and close it only then.
                fcb.set_written(drive.has_changes(id));
                return Ok(());
            }
            after = Some(id.name);
        }
        Err(DiskFault::NoSuchFile)
    }

    fn close(&mut self, fcb: &Fcb, address: u16) -> DiskResult<()> {
        let id = self.file_id(fcb);
        // A count that is merely out of date must not undo what another FCB has added.
        let given = self.given_counts.get(&address).filter(|(name, _)| *name == id.name);
        let may_be_lowered =
            given.map_or(fcb.has_blocks(), |&(_, count)| fcb.record_count() < count);
        let (_, drive) = self.drive(fcb.drive())?;
        if !fcb.is_written() {
            return drive.exists(id)?.then_some(()).ok_or(DiskFault::NoSuchFile);
        }
        if may_be_lowered {
            let (records, start) = (drive.file(id)?.records(), fcb.extent() * EXTENT_RECORDS);
            // A host's file can have no hole, so only its last extent can be shortened.
            if (start + fcb.record_count() + 1..=start + EXTENT_RECORDS).contains(&records) {
                self.drive_to_change(fcb.drive(), id.name)?.cut(id, start + fcb.record_count())?;
            }
        }
        self.drive(fcb.drive())?.1.close(id)
    }

    fn make(&mut self, fcb: &mut Fcb) -> DiskResult<()> {
        let (id, extent) = (self.file_id(fcb), fcb.named_extent());
        let drive = self.drive_to_change(fcb.drive(), id.name)?;
        // Making a later extent adds to the file.
        if extent == 0 || !drive.exists(id)? {
            drive.create(id)?;
        }
        fcb.set_extent(extent, 0);
        fcb.set_blocks(std::iter::empty());
        fcb.set_written(true);
        Ok(())
    }

    fn read(&mut self, fcb: &mut Fcb, access: Access, memory: &mut Memory) -> DiskResult<u8> {
        let (id, record, buffer) = (self.file_id(fcb), record_for(fcb, access), self.buffer);
        let (bytes, records) = self.drive(fcb.drive())?.1.read(id, record)?;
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
        let (id, bytes) = (self.file_id(fcb), memory.read(self.buffer));
        fcb.set_written(true);
        let records = self.drive_to_change(fcb.drive(), id.name)?.write(id, record, &bytes)?;
        // Unlike reading, writing an extent's last record moves on to the next extent at once.
        fcb.set_position(record + usize::from(access == Access::Sequential), records);
        Ok(OK)
    }
}

fn record_for(fcb: &Fcb, access: Access) -> usize {
    match access {
        Access::Sequential => fcb.position(),
        Access::Random => fcb.random_record(),
    }
}
