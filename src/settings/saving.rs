//! Set-Up's way to the user's files: it lists terminals, and writes its choices to `config.toml`.

use super::descriptions;
use crate::{
    Error, Result,
    hardware::Description,
    machine::{
        SetUpStore,
        choice::{Choice, Written},
    },
    storage::{Files, Folders},
};
use std::rc::Rc;
use toml_edit::{DocumentMut, Item, RawString, Value};

pub(crate) struct SettingsFolder {
    pub files: Rc<dyn Files>,
    pub folders: Folders,
}

impl SetUpStore for SettingsFolder {
    fn terminals(&self) -> Vec<String> {
        let mut names: Vec<_> = Description::built_in_names().map(String::from).collect();
        names.extend(
            descriptions::in_folder(&*self.files, &self.folders.terminals())
                .into_iter()
                .map(|(name, _)| name),
        );
        // A key script could not name the others.
        names.retain(|name| !name.contains(['<', '>']));
        names.sort();
        names.dedup();
        names
    }

    fn save(&self, choices: &[Choice]) -> Result<()> {
        let files = &*self.files;
        let (folder, path) = (&self.folders.settings, super::path(&self.folders));
        let _lock = files.create_and_lock_folder(folder)?;
        // People keep this file among their others, behind a link.
        let path = files.resolve(&path).unwrap_or(path);
        let old = match files.entry(&path) {
            Some(_) => files.load(&path, super::LIMIT)?,
            None => super::TEMPLATE.into(),
        };
        let text =
            crate::text::decode_file(&old, path.display(), crate::text::without_toml_comment)?;
        // A file with a mistake in it, or from a newer version, is left as it is.
        super::parse(&text, files, &path)?;
        let mut document = text.parse().map_err(|cause: toml_edit::TomlError| {
            Error::failure(format!("{}: {}; mend that first", path.display(), cause.message()))
        })?;
        choices.iter().for_each(|choice| set(&mut document, choice));
        files.store(&path, &crate::text::encode_edited(&document.to_string(), &old))
    }
}

fn set(document: &mut DocumentMut, choice: &Choice) {
    let spelling = |name: &str| {
        document
            .iter()
            .map(|(key, _)| key)
            .find(|key| key.eq_ignore_ascii_case(name))
            .map(String::from)
    };
    let (name, written) = choice.written();
    // Beside `patch`, the speed is that terminal's.
    if name == "baud" && spelling("patch").is_some() {
        return;
    }
    let key = spelling(name).unwrap_or(name.into());
    let mut value: Value = match written {
        Written::Unset => return remove(document, &key),
        Written::Switch(on) => on.into(),
        Written::Number(number) => i64::from(number).into(),
        Written::Word(word) => word.as_ref().into(),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{hardware::Phosphor, storage::Disk};
    use std::fs;

    fn saved(old: &str, choices: &[Choice]) -> (Result<()>, String) {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("config.toml");
        fs::write(&path, old).unwrap();
        let outcome = SettingsFolder { files: Rc::new(Disk), folders: Folders::under(home.path()) }
            .save(choices);
        (outcome, fs::read_to_string(path).unwrap())
    }

    #[test]
    fn comments_and_other_settings_stay() {
        let old = "# Mine\r\nPhosphor = 'green' # easy\r\n# Slow\r\nbaud = 300 # why\r\nfont = 'a.psf'\r\n# Big\r\nscale = 2\r\n# End\r\n";
        let choices = [
            Choice::Phosphor(Some(Phosphor::Amber)),
            Choice::Baud(None),
            Choice::Scale(None),
            Choice::Crt(true),
        ];
        let new = "# Mine\r\nPhosphor = \"amber\" # easy\r\n# Slow\r\n# why\r\nfont = 'a.psf'\r\ncrt = true\r\n# Big\r\n# End\r\n";
        assert_eq!(saved(old, &choices), (Ok(()), new.into()));
    }

    #[test]
    fn a_real_terminal_keeps_its_speed() {
        let old = "patch = 'wy50'\nbaud = 9600\n";
        assert_eq!(saved(old, &[Choice::Baud(None)]), (Ok(()), old.into()));
    }

    #[test]
    fn a_newer_or_mistaken_file_is_left_as_it_is() {
        for old in ["version = 2\n", "phosfor = 'amber'\n"] {
            let (outcome, new) = saved(old, &[Choice::Crt(true)]);
            assert!(outcome.is_err() && new == old, "{old}");
        }
    }
}
