//! `WFTOTAL.TXT`, the record of every game played.

use super::{
    deck::lock_folder,
    rules::{ROUNDS, WfGame},
    scene::NAME_LIMIT,
};
use crate::{Error, LocalTime, Machine, Result, storage::DATA_LIMIT};
use std::{fmt::Write, io::ErrorKind};

const FILE: &str = "WFTOTAL.TXT";
const HEADING: &str = "WF totals, format ";
const VERSION: u32 = 1;

/// Adds the game to the file, which is rewritten whole so that a failure loses nothing.
pub(super) fn append(machine: &Machine, game: &WfGame) -> Result<()> {
    let (files, folder) = (machine.files(), machine.data_folder(super::FOLDER));
    let path = folder.join(FILE);
    let _held = lock_folder(&*files, &folder)?;
    let mut bytes = match files.read(&path, DATA_LIMIT) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|cause| Error::file("add to", &path, &cause))?,
    };
    let text = crate::text::decode(&bytes);
    let version =
        text.lines().next().and_then(|line| line.strip_prefix(HEADING)?.trim().parse().ok());
    if version > Some(VERSION) {
        return Err(Error::failure(format!(
            "{} was written by a newer glasstty; it is left as it is. Upgrade, or move it away",
            path.display()
        )));
    }
    if text.is_empty() {
        bytes = format!("{HEADING}{VERSION}\n").into_bytes();
    } else if bytes.contains(&0) || str::from_utf8(&bytes).is_err() {
        // An editor has saved it in another encoding, which our lines would not match.
        bytes = text.into_bytes();
    }
    if !bytes.ends_with(b"\n") {
        bytes.push(b'\n');
    }
    bytes.extend(record(game, machine.now()).bytes());
    files.store(&path, &bytes)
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
        row(&player.name, &player.bank.to_string(), &time, &player.keys_pressed.to_string());
    }
    record
}
