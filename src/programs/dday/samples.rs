//! Real saves, and a scratch computer to keep them on, for the tests.

use super::{
    save::{DoomSave, PlayerField},
    store::{DdaySettings, Drive, Store},
};
use crate::storage::{Disk, Entry, Files};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};
use tempfile::TempDir;

macro_rules! sample {
    ($name:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/", $name))
    };
}

pub const DOLLS: &[u8] = sample!("doom/dos-1.0-dolls.dsg");
pub const POWERS: &[u8] = sample!("doom/dos-1.1-powers.dsg");
pub const NODE_1: &[u8] = sample!("doom/dos-1.2-coop-node1.dsg");
pub const NODE_2: &[u8] = sample!("doom/dos-1.2-coop-node2.dsg");
pub const UNPADDED: &[u8] = sample!("doom/dos-1.5-start.dsg");
pub const START: &[u8] = sample!("doom/choco-109-start.dsg");
pub const FOUR_PLAYERS: &[u8] = sample!("doom/choco-109-4p-corpse.dsg");
pub const PLAYERS_1_AND_3: &[u8] = sample!("doom/choco-109-players13.dsg");
pub const DOOM_2: &[u8] = sample!("doom/choco-109-map14.dsg");
pub const ALL: [&[u8]; 9] =
    [DOLLS, POWERS, NODE_1, NODE_2, UNPADDED, START, FOUR_PLAYERS, PLAYERS_1_AND_3, DOOM_2];

pub const FIRST_JOURNAL: &[u8] = sample!("stored/dday-1.jnl");
pub const FIRST_LAST_GAME: &[u8] = sample!("stored/dday-1.lst");
pub const FIRST_NOTE: &[u8] = sample!("stored/dday-1.note");

pub fn save(bytes: &[u8]) -> DoomSave {
    DoomSave::parse(bytes.into()).unwrap()
}

pub fn titled(bytes: &[u8], title: &str) -> Vec<u8> {
    let mut title = title.as_bytes().to_vec();
    title.resize(24, 0);
    [&title, &bytes[24..]].concat()
}

/// A folder `pc` with D-Day installed in it, beside a folder `floppy` that is its drive A.
pub struct TestComputer(TempDir);

impl TestComputer {
    /// `files` are named from the `pc` folder.
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let pc = Self::bare(files);
        Disk.create_folder(&pc.path("GAMES")).unwrap();
        pc.store(Rc::new(Disk)).install().unwrap();
        pc
    }

    /// A PC with these files, on which nothing is installed.
    pub fn bare(files: &[(&str, &[u8])]) -> Self {
        let pc = Self(tempfile::tempdir().unwrap());
        Disk.create_folder(&pc.working()).unwrap();
        Disk.create_folder(&pc.path("../floppy")).unwrap();
        files.iter().for_each(|(name, bytes)| pc.put(name, bytes));
        pc
    }

    pub fn working(&self) -> PathBuf {
        self.0.path().join("pc")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.working().join(name)
    }

    pub fn store(&self, files: Rc<dyn Files>) -> Store {
        let mut settings = DdaySettings::default();
        settings.drives.insert(Drive::FLOPPIES[0], "../floppy".into());
        Store::new(files, &self.working(), settings)
    }

    pub fn put(&self, name: &str, bytes: &[u8]) {
        Disk.store(&self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        Disk.load(&self.path(name), u64::MAX).unwrap()
    }

    pub fn holds(&self, name: &str, bytes: &[u8]) -> bool {
        Disk.read(&self.path(name), u64::MAX).is_ok_and(|held| held == bytes)
    }

    pub fn save(&self, name: &str) -> DoomSave {
        save(&self.read(name))
    }

    pub fn value(&self, name: &str, player: u8, field: PlayerField) -> i32 {
        let save = self.save(name);
        save.get(save.player(player).unwrap(), field)
    }

    /// The plain files in one folder.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = Disk.list(&self.path(folder)).unwrap_or_default().into_iter();
        let files = entries.filter(|(_, entry)| *entry == Entry::File);
        let names = files.map(|(name, _)| name.into_string().unwrap());
        names.filter(|name| !name.starts_with('.')).collect()
    }

    /// The checksum of every file but the backups, by its path from the folder above `pc`.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, u32> {
        let mut found = BTreeMap::new();
        let mut folders = vec![PathBuf::new()];
        while let Some(folder) = folders.pop() {
            for (name, entry) in Disk.list(&self.0.path().join(&folder)).unwrap() {
                let path = folder.join(&name);
                if entry == Entry::Folder && name != "DDAY.BAK" {
                    folders.push(path);
                } else if entry == Entry::File && !name.to_string_lossy().starts_with('.') {
                    found.insert(path.clone(), checksum(&self.0.path().join(path)));
                }
            }
        }
        found
    }

    /// The checksums of the backups.
    pub fn backups(&self) -> Vec<u32> {
        let names = self.names("GAMES/DDAY.BAK");
        names.iter().map(|name| checksum(&self.path("GAMES/DDAY.BAK").join(name))).collect()
    }
}

fn checksum(path: &Path) -> u32 {
    crc32fast::hash(&Disk.read(path, u64::MAX).unwrap())
}
