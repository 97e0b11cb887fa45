//! A list scrambled so that players cannot read it. This is not encryption: there is no key.

use super::{PuzzleList, rows::LONGEST_LINE};
use crate::{
    Error, Random, Result,
    programs::wf::puzzle::Category,
    storage::{DATA_LIMIT, Format},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::path::Path;

const FORMAT: Format = Format { kind: "wf-puzzles", version: 1 };

/// Scrambling twice gives the original bytes.
fn scramble(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut stream = Random::new(1992);
    bytes.iter_mut().for_each(|byte| *byte ^= stream.below(256) as u8);
    bytes
}

pub(super) fn seal(list: &PuzzleList) -> Result<Vec<u8>> {
    let check_size = |bytes: usize| match bytes as u64 {
        ..=DATA_LIMIT => Ok(()),
        _ => Err(Error::failure("packed, the list would be over 16 MiB; split it in two")),
    };
    let mut lines = String::new();
    for (category, text) in list.entries() {
        lines.extend([Category::named(category).name(), "\t", text, "\n"]);
        check_size(lines.len())?;
    }
    let sealed = FORMAT.seal(&BASE64_STANDARD.encode(scramble(lines.into_bytes())))?;
    check_size(sealed.len()).map(|()| sealed)
}

pub(super) fn open(bytes: &[u8], path: &Path) -> Result<PuzzleList> {
    let body: String = FORMAT.open(bytes, path)?;
    let lines = BASE64_STANDARD.decode(body).map(scramble).ok();
    lines
        .and_then(|lines| PuzzleList::from_packed_lines(&lines))
        .ok_or_else(|| Format::damaged(path))
}

impl PuzzleList {
    /// What every packed list starts with.
    pub fn packed_opening() -> String {
        format!("glasstty {} ", FORMAT.kind)
    }

    /// Reads what a packed file holds once it is unscrambled.
    pub fn from_packed_lines(lines: &[u8]) -> Option<Self> {
        let mut list = Self::EMPTY;
        for line in str::from_utf8(lines).ok()?.lines() {
            let (category, text) = line.split_once('\t').filter(|_| line.len() <= LONGEST_LINE)?;
            list.push(category, text).ok()?;
        }
        (list.len > 0).then_some(list)
    }
}
