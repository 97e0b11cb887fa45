//! Dealing puzzles, so that none comes twice until all have been seen, in this run or earlier ones.

use super::{
    list::PuzzleList,
    puzzle::{self, Puzzle},
};
use crate::{
    Error, Machine, Random,
    storage::{Format, StoredValue},
};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// Keeps the file within the size that can be read back. The oldest are forgotten first.
const MOST_SEEN: usize = 750_000;

/// The fingerprints of the puzzles that have been dealt from any list, oldest first.
#[derive(Default, Serialize, Deserialize)]
struct SeenPuzzles(Vec<u64>);

impl StoredValue for SeenPuzzles {
    const FILE: &str = "WFSEEN.DAT";
    const FORMAT: Format = Format { kind: "wf-seen", version: 1 };
}

/// How a puzzle was chosen. A recording holds this, since its run changes which have been seen.
#[derive(Serialize, Deserialize)]
struct Pick {
    /// The puzzle's place in the list.
    index: usize,
    /// How many puzzles the generator chose among.
    among: u32,
}

pub(super) struct Deck {
    list: PuzzleList,
    fingerprints: Vec<u64>,
    seen: Vec<u64>,
    /// False once the file has failed. `seen` is then kept in memory only.
    is_stored: bool,
}

impl Deck {
    pub fn new(list: PuzzleList) -> Self {
        let fingerprints = list.entries().map(|(_, text)| puzzle::fingerprint(text)).collect();
        Self { list, fingerprints, seen: Vec::new(), is_stored: true }
    }

    /// Tells this list from another.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprints.iter().fold(0, |sum, puzzle| sum.wrapping_add(*puzzle))
    }

    /// Deals even if the file of seen puzzles fails. That error is returned the first time only.
    pub fn draw(&mut self, machine: &mut Machine) -> (Puzzle, Option<Error>) {
        const RECORDED_AS: &str = "puzzle";
        let (pick, trouble) = match machine.replayed_value::<Pick>(RECORDED_AS) {
            Some(pick) if pick.index < self.list.len() => {
                // The wheel shares the generator, which must move on as it did.
                machine.random().below(pick.among);
                (pick, None)
            }
            _ => self.pick_and_store(machine),
        };
        machine.record_value(RECORDED_AS, &pick);
        (self.list.get(pick.index), trouble)
    }

    fn pick_and_store(&mut self, machine: &mut Machine) -> (Pick, Option<Error>) {
        if !self.is_stored {
            return (self.pick(machine.random()), None);
        }
        let (files, folder) = (machine.files(), machine.data_folder(super::FOLDER));
        let mut picked = None;
        let stored = SeenPuzzles::update(&*files, &folder, |SeenPuzzles(seen)| {
            self.seen.clone_from(seen);
            picked = Some(self.pick(machine.random()));
            seen.clone_from(&self.seen);
        });
        self.is_stored = stored.is_ok();
        (picked.unwrap_or_else(|| self.pick(machine.random())), stored.err())
    }

    fn pick(&mut self, random: &mut Random) -> Pick {
        // The puzzles that may not be dealt.
        let mut barred: HashSet<_> = self.seen.iter().copied().collect();
        if self.fingerprints.iter().all(|fingerprint| barred.contains(fingerprint)) {
            // The list starts over, though not with the puzzle that has just been played.
            self.fingerprints.iter().for_each(|ours| _ = barred.remove(ours));
            let last = self.seen.iter().copied().rfind(|seen| !barred.contains(seen));
            self.seen.retain(|seen| barred.contains(seen));
            barred = last.into_iter().collect();
        }
        let mut fresh = (0..self.list.len()).filter(|&at| !barred.contains(&self.fingerprints[at]));
        let among = fresh.clone().count() as u32;
        let index = fresh.nth(random.below(among) as usize).unwrap_or(0);
        self.seen.push(self.fingerprints[index]);
        self.seen.drain(..self.seen.len().saturating_sub(MOST_SEEN));
        Pick { index, among }
    }
}
