//! `WFTOTAL.TXT`, the record of every game played.

use super::{
    rules::{ROUNDS, WfGame},
    scene::NAME_LIMIT,
};
use crate::{Error, LocalTime, Machine, Result, storage::DATA_LIMIT, text};
use encoding_rs::{Encoding, UTF_8};
use std::{fmt::Write, io::ErrorKind};

const FILE: &str = "WFTOTAL.TXT";
const HEADING: &str = "WF totals, format ";
const VERSION: u32 = 1;

/// Adds the game to the file, and returns its entry. A resumed game's `earlier` entry is taken
/// out, so that each game stands once. Every other byte is kept.
pub(super) fn append(machine: &Machine, game: &WfGame, earlier: Option<&str>) -> Result<String> {
    let (files, folder) = (machine.files(), machine.data_folder(super::FOLDER));
    let path = folder.join(FILE);
    let _held = files.create_and_lock_folder(&folder)?;
    let mut bytes = match files.read(&path, DATA_LIMIT) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|cause| Error::file("add to", &path, &cause))?,
    };
    if let Some(earlier) = earlier.map(str::as_bytes).filter(|earlier| !earlier.is_empty())
        && let Some(start) = bytes.windows(earlier.len()).rposition(|part| part == earlier)
    {
        bytes.drain(start..start + earlier.len());
    }
    let text = text::decode(&bytes);
    let version =
        text.lines().next().and_then(|line| line.strip_prefix(HEADING)?.trim().parse().ok());
    if version > Some(VERSION) {
        return Err(Error::failure(format!(
            "{} was written by a newer glasstty; it is left as it is. Upgrade, or move it away",
            path.display()
        )));
    }
    let opening = match text.chars().last() {
        None => format!("{HEADING}{VERSION}\n"),
        Some('\n') => String::new(),
        Some(_) => "\n".into(),
    };
    let entry = record(game, machine.now());
    let added = opening + &entry;
    // UTF-8 would be unreadable in a file that an editor has saved as UTF-16.
    if Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return Err(Error::failure(format!(
            "{} is in UTF-16, and is left as it is; {}, and add these lines:\n{added}",
            path.display(),
            text::SAVE_AS_UTF_8
        )));
    }
    bytes.extend(added.bytes());
    files.store(&path, &bytes).map(|()| entry)
}

/// Puts an apostrophe before a name that a spreadsheet would take for a formula.
fn as_spreadsheet_text(name: &str) -> String {
    let is_formula = name.trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.into() }
}

fn record(game: &WfGame, now: LocalTime) -> String {
    let ending = if game.is_over() {
        "finished".into()
    } else {
        format!("quit in round {} of {ROUNDS}", game.round())
    };
    let mut record = format!("\n{}  {ending}\n", now.to_string().replace('T', " "));
    let mut row = |name: &str, score: &str, time: &str, keys: &str| {
        let _ = writeln!(record, "  {name:NAME_LIMIT$} {score:>8} {time:>9} {keys:>6}");
    };
    row("Name", "Score", "Time", "Keys");
    for player in game.players() {
        let seconds = player.time_taken.as_secs();
        let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        row(
            &as_spreadsheet_text(&player.name),
            &player.bank.to_string(),
            &time,
            &player.keys_pressed.to_string(),
        );
    }
    record
}
