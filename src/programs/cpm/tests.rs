//! Each way of saving, stopped at each of its system calls and at each change that it asks of the
//! host, on a disk and in a host's storage. The calls themselves are tested in `tests/cpm`.

use super::*;
use crate::{
    Random,
    hardware::{AdapterKind, Description},
    machine::testing::Rig,
    storage::{Files, MemoryStorage, Storage, StorageFiles, faulty::Faulty},
};
use std::{cell::Cell, io, ops::Range, rc::Rc};

const NEVER: Range<usize> = 0..0;
/// More than any of these saves asks of the host.
const MOST_CHANGES: usize = 40;
/// Where a test program keeps its FCBs and the records that it writes.
const FILE: u16 = 0x400;
const WORK_FILE: u16 = 0x440;
const BACKUP: u16 = 0x480;
const TO_BACKUP: u16 = 0x4c0;
const TO_FILE: u16 = 0x500;
const RECORDS: u16 = 0x540;

#[derive(Clone, Copy, Debug)]
enum Way {
    Make,
    DeleteAndMake,
    BackUpAndMake,
    TemporaryAndDelete,
    TemporaryAndBackUp,
    UpdateInPlace,
}

use Way::*;

const WAYS: [Way; 6] =
    [Make, DeleteAndMake, BackUpAndMake, TemporaryAndDelete, TemporaryAndBackUp, UpdateInPlace];

/// A program that replaces the contents of `F.TXT`, and takes no notice of errors.
struct Save {
    calls: Vec<(u8, u16)>,
    old: Vec<u8>,
    new: Vec<u8>,
    /// Whether its work file is `F.$$$` or `F.TMP`.
    uses_dollars: bool,
}

impl Save {
    fn new(way: Way, random: &mut Random) -> Self {
        let records = random.between(2..=4) as u16;
        // An update must cover the old contents. The other ways must get rid of a longer file's end.
        let old_length =
            random.between(if matches!(way, UpdateInPlace) { 1..=256 } else { 1..=2000 });
        let mut noise =
            |length| Vec::from_iter((0..length).map(|_| random.below(128) as u8 | 0x80));
        let (old, new) = (noise(old_length), noise(i32::from(records) * 128));
        let write = |first, fcb| {
            let writes = (0..records).flat_map(|record| [(26, RECORDS + record * 128), (21, fcb)]);
            Vec::from_iter([(first, fcb)].into_iter().chain(writes).chain([(16, fcb)]))
        };
        let back_up = vec![(19, BACKUP), (23, TO_BACKUP)];
        let calls = match way {
            Make => write(22, FILE),
            DeleteAndMake => [vec![(19, FILE)], write(22, FILE)].concat(),
            BackUpAndMake => [back_up, write(22, FILE)].concat(),
            TemporaryAndDelete => [write(22, WORK_FILE), vec![(19, FILE), (23, TO_FILE)]].concat(),
            TemporaryAndBackUp => [write(22, WORK_FILE), back_up, vec![(23, TO_FILE)]].concat(),
            UpdateInPlace => write(15, FILE),
        };
        Self { calls, old, new, uses_dollars: matches!(way, TemporaryAndBackUp) }
    }

    /// It waits for a key after so many calls, if it has that many, and is hung up on there.
    fn program(&self, waits_after: usize) -> ComProgram {
        let mut calls = self.calls.clone();
        if waits_after <= calls.len() {
            calls.insert(waits_after, (1, 0));
        }
        let mut code = Vec::new();
        for (function, argument) in calls {
            // LD C,function; LD DE,argument; CALL 5
            code.extend([0x0e, function, 0x11, argument as u8, (argument >> 8) as u8, 0xcd, 5, 0]);
        }
        code.push(0xc9);
        let data: [(u16, &[u8]); 6] = [
            (FILE, b"\0F       TXT"),
            (WORK_FILE, b"\0F       TMP"),
            (BACKUP, b"\0F       BAK"),
            (TO_BACKUP, b"\0F       TXT\0\0\0\0\0F       BAK"),
            (TO_FILE, b"\0F       TMP\0\0\0\0\0F       TXT"),
            (RECORDS, &self.new),
        ];
        for (address, bytes) in data {
            code.resize(usize::from(address - PROGRAM_START), 0);
            code.extend(bytes.iter());
        }
        if self.uses_dollars {
            for address in [WORK_FILE, TO_FILE] {
                code[usize::from(address - PROGRAM_START) + 9..][..3].fill(b'$');
            }
        }
        ComProgram::new("T.COM", code, &[]).unwrap()
    }
}

/// A drive that holds `F.TXT` and a backup, on a disk or in memory.
struct Place {
    memory: Option<MemoryStorage>,
    folder: tempfile::TempDir,
}

impl Place {
    fn new(is_in_memory: bool, old: &[u8]) -> Self {
        let place = Self {
            memory: is_in_memory.then(MemoryStorage::default),
            folder: tempfile::tempdir().unwrap(),
        };
        for (name, bytes) in [("F.TXT", old), ("F.BAK", b"backup")] {
            place.files(NEVER).store(&place.folder.path().join(name), bytes).unwrap();
        }
        place
    }

    /// The changes numbered in `failing` fail.
    fn files(&self, failing: Range<usize>) -> Rc<dyn Files> {
        match self.memory.clone() {
            Some(memory) => {
                Rc::new(StorageFiles::new(FaultyStorage { memory, failing, changes: Cell::new(0) }))
            }
            None => Rc::new(Faulty::new(failing)),
        }
    }

    /// Gives all that the user is told.
    fn run(&self, program: &ComProgram, failing: Range<usize>) -> String {
        let terminal = Description::built_in("tvi925").unwrap().device(AdapterKind::Vga);
        let mut machine = Rig::new("").files(self.files(failing)).build(terminal);
        let outcome = run(
            &mut machine,
            Start::Program(program.clone()),
            CpmOptions::with_drive(self.folder.path()),
        );
        let failure = outcome.err().filter(|error| !error.is_hang_up());
        machine.take_farewells().into_iter().chain(failure.map(|it| it.to_string())).collect()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.files(NEVER).read(&self.folder.path().join(name), 1 << 20).ok()
    }

    /// The file is whole, is still so after the next run, and can be had back as it was.
    #[track_caller]
    fn check(&self, save: &Save, mut told: String, case: &str) {
        let is_whole = || self.read("F.TXT").is_some_and(|now| now == save.old || now == save.new);
        assert!(is_whole(), "{case}: {told}");
        told += &self.run(&ComProgram::new("NEXT.COM", vec![0xc9], &[]).unwrap(), NEVER);
        assert!(is_whole(), "{case}: {told}");
        assert!(self.read("F.U01").is_none() || told.contains("F.U01"), "{case}: {told}");
        let _ = undo(self.files(NEVER), self.folder.path());
        assert_eq!(self.read("F.TXT").unwrap(), save.old, "{case}");
        assert_eq!(self.read("F.BAK").unwrap(), b"backup", "{case}");
    }
}

struct FaultyStorage {
    memory: MemoryStorage,
    failing: Range<usize>,
    changes: Cell<usize>,
}

impl FaultyStorage {
    fn change(&self) -> io::Result<()> {
        let number = self.changes.replace(self.changes.get() + 1);
        if self.failing.contains(&number) { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Storage for FaultyStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.memory.read(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.change().and_then(|()| self.memory.write(name, bytes))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.change().and_then(|()| self.memory.remove(name))
    }

    fn names(&self) -> io::Result<Vec<String>> {
        self.memory.names()
    }
}

fn for_each_save(seed: u64, test: impl Fn(&Save, bool, String)) {
    let mut random = Random::new(seed);
    for way in WAYS {
        for is_in_memory in [false, true] {
            let case = format!("{way:?}, in memory: {is_in_memory}");
            test(&Save::new(way, &mut random), is_in_memory, case);
        }
    }
}

#[test]
fn a_hang_up_at_any_call_leaves_the_old_contents_or_the_new() {
    for_each_save(1, |save, is_in_memory, case| {
        for calls in 0..=save.calls.len() {
            let place = Place::new(is_in_memory, &save.old);
            let told = place.run(&save.program(calls), NEVER);
            let done = |function| save.calls[..calls].iter().any(|call| call.0 == function);
            if done(21) && !done(16) {
                let unfinished =
                    ["F.U01", "F.TMP", "F.$$$"].into_iter().find(|name| told.contains(name));
                assert_eq!(
                    place.read(unfinished.unwrap()).unwrap()[..128],
                    save.new[..128],
                    "{case}"
                );
            }
            assert_eq!(
                place.read("F.TXT").unwrap() == save.new,
                calls == save.calls.len(),
                "{case}"
            );
            place.check(save, told, &format!("{case}, after {calls} calls"));
        }
    });
}

/// To the folder, a kill is the same as every later change failing.
#[test]
fn a_kill_before_any_change_leaves_the_old_contents_or_the_new() {
    for_each_save(2, |save, is_in_memory, case| {
        for change in 0.. {
            let place = Place::new(is_in_memory, &save.old);
            let told = place.run(&save.program(usize::MAX), change..usize::MAX);
            let is_done = told.is_empty()
                && place
                    .files(NEVER)
                    .list(&place.folder.path().join(".glasstty-undo"))
                    .unwrap()
                    .len()
                    == 1;
            assert!(!is_done || place.read("F.TXT").unwrap() == save.new, "{case}");
            place.check(save, told, &format!("{case}, at change {change}"));
            if is_done {
                return assert!((8..MOST_CHANGES).contains(&change), "{case}: {change}");
            }
        }
    });
}

#[test]
fn any_one_failed_change_leaves_the_new_contents_or_the_old_and_a_reason() {
    for_each_save(3, |save, is_in_memory, case| {
        for change in 0..MOST_CHANGES {
            let place = Place::new(is_in_memory, &save.old);
            let told = place.run(&save.program(usize::MAX), change..change + 1);
            let case = format!("{case}, at change {change}");
            assert!(
                place.read("F.TXT") == Some(save.new.clone()) || told.contains("free some space"),
                "{case}: {told}"
            );
            place.check(save, told, &case);
        }
    });
}
