//! Reads `config.toml`.

use super::{Flow, Graphics, Names, UserSettings, look_up};
use crate::{
    Error, Result,
    hardware::Phosphor,
    machine::choice::ADAPTERS,
    storage::{Entry, Files},
    text,
};
use std::path::{Path, PathBuf};
use toml::de::{DeTable, DeValue};

const VERSION: u32 = 1;
const KEYS: [&str; 19] = [
    "version",
    "window",
    "scale",
    "fullscreen",
    "emulate",
    "crt",
    "click",
    "face",
    "phosphor",
    "font",
    "adapter",
    "graphics",
    "baud",
    "patch",
    "line",
    "format",
    "flow",
    "sound",
    "classic",
];

pub(crate) fn parse(source: &str, files: &dyn Files, path: &Path) -> Result<UserSettings> {
    let fault = |at: usize, what: &str| {
        let line = source.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        Error::failure(format!("{}, line {line}: {what}", path.display()))
    };
    let table = DeTable::parse(source).map_err(|cause| {
        let remedy =
            "write each setting as `name = value`, with words and paths in 'single quotes'";
        fault(cause.span().map_or(0, |span| span.start), &format!("{}; {remedy}", cause.message()))
    })?;
    let mut entries: Vec<_> = table.get_ref().iter().collect();
    // The version first, since a newer file may hold anything.
    entries
        .sort_by_key(|(key, _)| (!key.get_ref().eq_ignore_ascii_case("version"), key.span().start));
    let (mut set, mut seen) = (UserSettings::default(), Vec::new());
    for (key, value) in entries {
        let name = key.get_ref().to_ascii_lowercase();
        let value = Value {
            name: &name,
            value: value.get_ref(),
            files,
            folder: path.parent().unwrap_or(path),
        };
        let taken = if seen.contains(&name) {
            Err(format!("`{name}` is set twice; remove one"))
        } else {
            value.set(&mut set)
        };
        taken.map_err(|what| fault(key.span().start, &what))?;
        if set.window && set.patch.is_some() {
            return Err(fault(
                key.span().start,
                "`window` and `patch` are two places to show the screen; keep one",
            ));
        }
        seen.push(name);
    }
    Ok(set)
}

impl UserSettings {
    /// Changes one setting, as if the file gave it this value in quotes.
    pub fn set(&mut self, name: &str, value: &str, files: &dyn Files) -> Result<()> {
        let (name, value) = (name.to_ascii_lowercase(), DeValue::String(value.into()));
        Value { name: &name, value: &value, files, folder: Path::new("") }
            .set(self)
            .map_err(Error::usage)
    }
}

struct Value<'a> {
    name: &'a str,
    value: &'a DeValue<'a>,
    files: &'a dyn Files,
    folder: &'a Path,
}

type Reading<T> = std::result::Result<T, String>;

impl Value<'_> {
    fn set(&self, set: &mut UserSettings) -> Reading<()> {
        match self.name {
            "version" if self.number(u32::MAX)? > VERSION => {
                return Err("these settings are for a newer glasstty, and are left as they are; upgrade to use them".into());
            }
            "version" => {}
            "window" => set.window = self.switch()?,
            "click" => set.click = self.switch()?,
            "fullscreen" => set.fullscreen = self.switch()?,
            "emulate" => set.emulate = Some(self.file_or_name()?),
            "crt" => set.crt = self.switch()?,
            "classic" => set.classic = self.switch()?,
            "sound" => set.no_sound = !self.switch()?,
            "scale" => set.scale = Some(self.number(8)? as u8),
            "baud" => set.baud = self.number(u32::MAX)?.try_into().ok(),
            "phosphor" => set.phosphor = Some(self.one_of(Phosphor::NAMES)?),
            "adapter" => set.adapter = Some(self.one_of(ADAPTERS)?),
            "graphics" => set.graphics = Some(self.one_of(Graphics::NAMES)?),
            "flow" => set.flow = Some(self.one_of(Flow::NAMES)?),
            "format" => set.format = Some(self.words()?.parse()?),
            "font" => set.font = Some(self.file()?),
            "line" => set.line = Some(self.words()?.into()),
            "patch" => set.patch = Some(self.file_or_name()?),
            "face" => set.face = Some(self.file_or_name()?),
            unknown => {
                return Err(match text::nearest(unknown, KEYS).first() {
                    Some(near) => {
                        format!("there is no setting `{unknown}`; did you mean `{near}`?")
                    }
                    None => format!(
                        "there is no setting `{unknown}`; the settings are {}",
                        KEYS[1..].join(", ")
                    ),
                });
            }
        }
        Ok(())
    }

    fn words(&self) -> Reading<&str> {
        self.value
            .as_str()
            .map(str::trim)
            .ok_or(format!("`{}` takes text in 'single quotes'", self.name))
    }

    /// Relative to the settings file, or with `~/` to the user's home.
    fn file(&self) -> Reading<PathBuf> {
        let name = self.words()?;
        let in_home =
            name.strip_prefix("~/").and_then(|rest| Some(self.files.home_folder()?.join(rest)));
        Ok(in_home.unwrap_or_else(|| self.folder.join(name)))
    }

    fn file_or_name(&self) -> Reading<PathBuf> {
        let file = self.file()?;
        let is_file = matches!(self.files.entry(&file), Some(Entry::File | Entry::Link));
        Ok(if is_file { file } else { self.words()?.into() })
    }

    fn switch(&self) -> Reading<bool> {
        const SPELLINGS: Names<bool> = &[
            ("true", true),
            ("yes", true),
            ("on", true),
            ("false", false),
            ("no", false),
            ("off", false),
        ];
        let spelt = || look_up(SPELLINGS, self.words().ok()?);
        self.value.as_bool().or_else(spelt).ok_or(format!("`{}` takes true or false", self.name))
    }

    fn number(&self, most: u32) -> Reading<u32> {
        let number = match self.value.as_integer() {
            Some(integer) => u32::from_str_radix(integer.as_str(), integer.radix()).ok(),
            None => self.words().ok().and_then(|digits| digits.parse().ok()),
        };
        number
            .filter(|number| (1..=most).contains(number))
            .ok_or(format!("`{}` takes a whole number from 1 to {most}", self.name))
    }

    fn one_of<T: Copy>(&self, names: Names<T>) -> Reading<T> {
        let found = self.words().ok().and_then(|wanted| look_up(names, wanted));
        let choices = || Vec::from_iter(names.iter().map(|&(name, _)| name)).join("', '");
        found.ok_or_else(|| format!("`{}` takes one of '{}'", self.name, choices()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{settings::TEMPLATE, storage::Disk};

    fn read(source: &str) -> Result<UserSettings> {
        parse(source, &Disk, Path::new("home/config.toml"))
    }

    #[test]
    fn every_line_of_the_template_works_once_uncommented() {
        let settings: Vec<_> = TEMPLATE
            .lines()
            .filter_map(|line| {
                line.strip_prefix('#').filter(|rest| !rest.starts_with(' ') && !rest.is_empty())
            })
            .collect();
        assert_eq!(settings.len(), KEYS.len() - 1);
        for setting in settings.into_iter().chain([TEMPLATE]) {
            assert!(read(setting).is_ok(), "{setting}");
        }
    }

    #[test]
    fn mistakes_name_the_line_and_a_remedy() {
        for (source, expected) in [
            (
                "\nphosfor = 'amber'",
                "line 2: there is no setting `phosfor`; did you mean `phosphor`?",
            ),
            ("adapter = 'cga'", "line 1: `adapter` takes one of 'vga', 'ega', 'hercules'"),
            ("scale = 0", "line 1: `scale` takes a whole number from 1 to 8"),
            ("crt = true\nphosphor = amber", "line 2: "),
            ("novel = 1\nversion = 2", "line 2: these settings are for a newer glasstty"),
            ("window = true\npatch = 'wy50'", "line 2: `window` and `patch`"),
        ] {
            let message = read(source).unwrap_err().to_string();
            assert!(message.starts_with(&format!("home/config.toml, {expected}")), "{message}");
        }
    }
}
