//! Writes the user's changes into `config.toml`, and leaves the rest of it as it is.

use super::{Kind, Setting, SettingName, file};
use crate::{
    Error, Result,
    storage::{Files, Folders},
    text,
};
use toml_edit::{DocumentMut, Item, RawString, Value};

/// Applies `changes` to the file as it is at this moment, and says what was saved.
pub(crate) fn save(
    files: &dyn Files,
    folders: &Folders,
    changes: &[Setting],
) -> Result<&'static str> {
    let _lock = files.create_and_lock_folder(&folders.settings)?;
    let path = file::path(folders);
    // People keep this file among their others, behind a link.
    let path = files.resolve(&path).unwrap_or(path);
    let old = match files.entry(&path) {
        Some(_) => files.load(&path, file::SIZE_LIMIT)?,
        None => file::template().into(),
    };
    // A file with a mistake in it, or from a newer version, is left as it is.
    let has_patch = file::parse(&old, files, &path)?.iter().any(|it| it.name == SettingName::Patch);
    let mut document = text::decode(&old).parse().map_err(|cause: toml_edit::TomlError| {
        Error::failure(format!("{}: {}; mend that first", path.display(), cause.message()))
    })?;
    let keeps_patch = has_patch && changes.iter().all(|change| change.name != SettingName::Patch);
    let is_port_speed = |change: &Setting| keeps_patch && change.name == SettingName::Baud;
    changes.iter().filter(|change| !is_port_speed(change)).for_each(|it| set(&mut document, it));
    files.store(&path, &text::encode_edited(&document.to_string(), &old))?;
    Ok(if changes.iter().any(is_port_speed) {
        "Saved in config.toml, except for baud, which there is the speed of the patched terminal."
    } else {
        "Saved in config.toml."
    })
}

fn set(document: &mut DocumentMut, setting: &Setting) {
    let name = setting.name.as_str();
    let spelling = document.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case(name));
    let key = spelling.unwrap_or(name).to_owned();
    let Some(text) = setting.value() else { return remove(document, &key) };
    let mut value: Value = match (setting.name.definition().kind, text.parse::<i64>()) {
        (Kind::Switch { .. }, _) => (text == "on").into(),
        (Kind::Number { .. }, Ok(number)) => number.into(),
        _ => text.as_ref().into(),
    };
    if let Some(old) = document.get(&key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    document[&key] = Item::Value(value);
}

/// The comments above and beside the setting stay, before whatever follows it.
fn remove(document: &mut DocumentMut, key: &str) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let next = document
        .iter()
        .map(|(name, _)| name)
        .skip_while(|name| *name != key)
        .nth(1)
        .map(String::from);
    let Some((key, item)) = document.remove_entry(key) else { return };
    let beside = text(item.as_value().and_then(|value| value.decor().suffix()));
    let beside =
        if beside.trim().is_empty() { String::new() } else { format!("{}\n", beside.trim()) };
    let comments = text(key.leaf_decor().prefix()) + &beside;
    if let Some(mut next) = next.and_then(|next| document.key_mut(&next)) {
        let own = text(next.leaf_decor().prefix());
        next.leaf_decor_mut().set_prefix(comments + &own);
    } else {
        let own = text(Some(document.trailing()));
        document.set_trailing(comments + &own);
    }
}
