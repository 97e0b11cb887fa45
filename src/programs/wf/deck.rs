//! Dealing puzzles, so that none comes twice until all have been seen, in this run or earlier ones.

use super::{list::PuzzleList, puzzle::Puzzle};
use crate::{
    Error, Machine, Random, Result,
    storage::{Files, Format, Lock},
};
use std::{collections::HashSet, path::Path};

const SEEN: Format = Format { kind: "wf-seen", version: 1 };
const SEEN_FILE: &str = "WFSEEN.DAT";
/// Keeps the file within the size that can be read back. The oldest are forgotten first.
const MOST_SEEN: usize = 750_000;

/// Keeps other running copies away from the files in WF's folder.
pub(super) fn lock_folder(files: &dyn Files, folder: &Path) -> Result<Lock> {
    let locked = files.create_folder(folder).and_then(|()| files.lock_folder(folder));
    locked.map_err(|cause| Error::file("write in", folder, &cause))
}

pub(super) struct Deck {
    list: PuzzleList,
    fingerprints: Vec<u64>,
    /// Oldest first, from this list and any other.
    seen: Vec<u64>,
    /// False once the file has failed. `seen` is then kept in memory only.
    is_stored: bool,
}

impl Deck {
    pub fn new(list: PuzzleList) -> Self {
        let fingerprints = list.puzzles.iter().map(Puzzle::fingerprint).collect();
        Self { list, fingerprints, seen: Vec::new(), is_stored: true }
    }

    /// Deals even if the file of seen puzzles fails. That error is returned the first time only.
    pub fn draw(&mut self, machine: &mut Machine) -> (Puzzle, Option<Error>) {
        if !self.is_stored {
            return (self.pick(machine.random()), None);
        }
        let (files, folder) = (machine.files(), machine.data_folder(super::FOLDER));
        let path = folder.join(SEEN_FILE);
        let lock = lock_folder(&*files, &folder);
        let loaded = SEEN.load(&*files, &path).map(|seen| self.seen = seen.unwrap_or_default());
        let puzzle = self.pick(machine.random());
        let stored =
            lock.and_then(|_held| loaded.and_then(|()| SEEN.store(&*files, &path, &self.seen)));
        self.is_stored = stored.is_ok();
        (puzzle, stored.err())
    }

    fn pick(&mut self, random: &mut Random) -> Puzzle {
        let all = 0..self.fingerprints.len();
        let seen: HashSet<_> = self.seen.iter().copied().collect();
        let mut fresh: Vec<_> =
            all.clone().filter(|&at| !seen.contains(&self.fingerprints[at])).collect();
        if fresh.is_empty() {
            // The list starts over, though not with the puzzle that has just been played.
            let ours: HashSet<_> = self.fingerprints.iter().copied().collect();
            let last = self.seen.iter().copied().rfind(|seen| ours.contains(seen));
            self.seen.retain(|seen| !ours.contains(seen));
            fresh = all.filter(|&at| Some(self.fingerprints[at]) != last).collect();
        }
        let at = random.pick(&fresh).copied().unwrap_or(0);
        self.seen.push(self.fingerprints[at]);
        self.seen.drain(..self.seen.len().saturating_sub(MOST_SEEN));
        self.list.puzzles[at].clone()
    }
}
