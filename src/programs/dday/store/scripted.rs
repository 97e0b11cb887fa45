//! Reading and patching one named file, for scripts. It needs no installation.

use super::{
    PatchedGame,
    change::Locked,
    folder::Folder,
    games::{Games, patch_alone},
};
use crate::{
    Error, Result,
    programs::dday::save::{DoomSave, HealthPatch, PlayerField, PlayerPatch, Ratio, SavedPlayer},
    storage::{DATA_LIMIT, Files, folder_of},
    text::printable,
};
use std::{ffi::OsString, path::Path};

/// What to change in a file.
pub(crate) struct Request {
    /// `None` for the first one present.
    pub player: Option<u8>,
    /// Start from the maximum of everything.
    pub max: bool,
    pub values: Vec<(PlayerField, i32)>,
}

/// What was changed, and what could not be.
pub(crate) struct PatchReport {
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
}

pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<DoomSave> {
    parse(files.load(path, DATA_LIMIT)?, path)
}

/// Patches the save at `path` into `target`, which may be the same file. What `target` held is
/// backed up.
pub(crate) fn patch(
    files: &dyn Files,
    path: &Path,
    target: &Path,
    request: &Request,
) -> Result<PatchReport> {
    // A link names the file that it leads to, and stays a link.
    let real_target = files.resolve(target).unwrap_or(target.into());
    let (folder, name) = split(files, &real_target)?;
    if files.resolve(path).is_ok_and(|real| real == real_target) {
        let games = Games::open(folder, &[])?;
        let save = parse(games.locked.home.read(&name)?.unwrap_or_default(), path)?;
        let (player, patch) = request.plan(&save, path)?;
        let patched = games.patch(&name, save.clone(), player.number, &patch)?;
        return Ok(report(target, &save, player, &patch, &patched));
    }
    let (save, mut report) = patch_copy(files, path, request)?;
    let backup = Locked::new(folder, &[])?.change(vec![(name, Some(save.bytes().into()))])?;
    report.lines.push(format!("Written to {}", shown(target)));
    report.lines.extend(backup.as_deref().map(kept_as));
    Ok(report)
}

/// Patches in memory only.
pub(crate) fn patch_copy(
    files: &dyn Files,
    path: &Path,
    request: &Request,
) -> Result<(DoomSave, PatchReport)> {
    let save = read(files, path)?;
    let (player, patch) = request.plan(&save, path)?;
    let patched = patch_alone(save.clone(), player.number, &patch);
    let report = report(path, &save, player, &patch, &patched);
    Ok((patched.save, report))
}

impl Request {
    fn plan(&self, save: &DoomSave, path: &Path) -> Result<(SavedPlayer, PlayerPatch)> {
        let refuse = |why: String| Error::failure(format!("{}: {why}", path.display()));
        let number = self.player.unwrap_or(save.players()[0].number);
        let player = save.player(number).ok_or_else(|| {
            let present = save.players().iter().map(|player| player.number.to_string());
            let present = present.collect::<Vec<_>>().join(" or ");
            refuse(format!("player {number} is not in this game; use --player {present}"))
        })?;
        let mut patch = PlayerPatch::default();
        if self.max {
            patch.maximise(save);
        }
        for &(field, value) in &self.values {
            if !save.has(field) {
                let (version, item) = (save.header().version_name(), field.label().to_lowercase());
                return Err(refuse(format!("version {version} has no {item}; drop that option")));
            }
            patch.set(field, value);
        }
        if save.is_dead(player) && patch.fields().eq([PlayerField::Health]) {
            let message = HealthPatch::Dead.message(number).unwrap_or_default();
            return Err(refuse(format!("{message}; use a save in which the player lives")));
        }
        Ok((player, patch))
    }
}

/// Whether a file is a save of DOOM or of a game like it, or is named as one. DOOM 1.0's have no mark.
pub(crate) fn is_meant_as_save(name: &str, bytes: &[u8]) -> bool {
    let has_version = matches!(
        bytes.get(24..36),
        Some([b'v', b'e', b'r', b's', b'i', b'o', b'n', b' ', _, _, _, 0])
    );
    has_version
        || crate::text::has_ending(name, &["dsg", "hsg"])
        || DoomSave::parse(bytes.into()).is_ok()
}

pub(crate) fn parse(bytes: Vec<u8>, path: &Path) -> Result<DoomSave> {
    DoomSave::parse(bytes).map_err(|refusal| {
        Error::failure(format!(
            "{} is not a DOOM save that D-Day can read: {refusal}. It is left as it is; \
             use a save of DOOM 1.0 to 1.9, Chocolate Doom or Crispy Doom",
            path.display()
        ))
    })
}

pub(super) fn split<'a>(files: &'a dyn Files, path: &Path) -> Result<(Folder<'a>, OsString)> {
    let name = path
        .file_name()
        .ok_or_else(|| Error::failure(format!("{} is a folder; name a file", path.display())))?;
    Ok((Folder::new(files, folder_of(path)), name.into()))
}

fn report(
    path: &Path,
    old: &DoomSave,
    player: SavedPlayer,
    patch: &PlayerPatch,
    new: &PatchedGame,
) -> PatchReport {
    let mut lines = vec![format!("{}, player {}", shown(path), player.number)];
    lines.extend(patch.fields().map(|field| {
        let value = |save: &DoomSave| field.show(save.get(player, field), Ratio::ONE);
        format!("  {:<15} {:>6} -> {}", field.label(), value(old), value(&new.save))
    }));
    lines.extend(new.backup.as_deref().map(kept_as));
    let mut warnings = Vec::new();
    if new.health == HealthPatch::Dead {
        warnings.extend(new.health.message(player.number));
    }
    if new.missing > 0 {
        let missing = new.missing;
        warnings.push(format!("{missing} of the game's companions could not be found to patch"));
    }
    PatchReport { lines, warnings }
}

fn kept_as(backup: &Path) -> String {
    format!("The old file is kept as {}", shown(backup))
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
