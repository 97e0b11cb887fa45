//! How a run is configured: one table of settings, and one rule that merges their layers.
//!
//! A layer is a list of [`Setting`]s. `config.toml`, a key script's opening, the command line or a
//! page's address, and the changes made in Set-Up each give one.

pub(crate) mod descriptions;
pub(crate) mod file;
mod saving;
mod serial;
mod table;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use saving::save;
pub(crate) use serial::{Flow, Framing, Parity};
pub(crate) use table::{Field, FieldPlace, SHOWN, SettingName, Settings};
pub(crate) use value::Kind;

use crate::{Error, Result, hardware::AdapterKind, text};
use std::{
    ffi::{OsStr, OsString},
    fmt,
    path::Path,
    str::FromStr,
};
use value::SettingType;

/// How a terminal shows graphics modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Graphics {
    Auto,
    Kitty,
    Sixel,
    Text,
}

/// Where Rogue and Adventure play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayOn {
    Terminal,
    Pc,
}

/// One setting with a value that has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub name: SettingName,
    /// In its standard spelling. `None` returns the setting to its default.
    value: Option<OsString>,
}

impl Setting {
    pub fn new(name: SettingName, value: impl AsRef<OsStr>) -> Result<Self> {
        match name.definition().kind.check(value.as_ref()) {
            Ok(value) => Ok(Self { name, value: Some(value) }),
            Err(complaint) => Err(Error::usage(format!("`{}` {complaint}", name.as_str()))),
        }
    }

    pub fn switch(name: SettingName, is_on: bool) -> Self {
        Self { name, value: is_on.to_text() }
    }

    pub fn adapter(adapter: AdapterKind) -> Self {
        Self { name: SettingName::Adapter, value: adapter.to_text() }
    }

    pub fn unset(name: SettingName) -> Self {
        Self { name, value: None }
    }

    pub fn value(&self) -> Option<std::borrow::Cow<'_, str>> {
        self.value.as_deref().map(OsStr::to_string_lossy)
    }
}

/// As a key script spells it: `baud 300`, or `baud` for no value.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name.as_str())?;
        self.value().map_or(Ok(()), |value| write!(f, " {value}"))
    }
}

impl FromStr for SettingName {
    type Err = Error;

    fn from_str(wanted: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|name| name.as_str().eq_ignore_ascii_case(wanted));
        found.copied().ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|name| name.as_str()));
            let remedy = match text::nearest(wanted, names.iter().copied()).first() {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the settings are {}", names.join(", ")),
            };
            Error::usage(format!("there is no setting `{wanted}`; {remedy}"))
        })
    }
}

impl Settings {
    /// The one rule of precedence: the defaults, then the file, then a key script, and last what
    /// was given on the command line, in an address or to a `MachineBuilder`.
    pub fn merge(file: &[Setting], script: &[Setting], given: &[Setting]) -> Self {
        let mut settings = Self::default();
        file.iter().for_each(|setting| settings.set_text(setting.name, setting.value.as_ref()));
        settings.drop_the_place_that_is_replaced(given);
        // A script asks for pixels, and leaves it to the file to say which protocol carries them.
        let names_protocol = matches!(settings.graphics, Graphics::Kitty | Graphics::Sixel);
        let is_settled_by_file = |setting: &&Setting| {
            names_protocol
                && setting.name == SettingName::Graphics
                && setting.value() == Some("auto".into())
        };
        let script = script.iter().filter(|setting| !is_settled_by_file(setting));
        // An adapter in the file or from Set-Up says only which card the PC has.
        if given.iter().any(|setting| setting.name == SettingName::Adapter) {
            settings.play_on = PlayOn::Pc;
        }
        script.chain(given).for_each(|setting| settings.choose(setting));
        settings
    }

    /// `window`, `patch` and `line` together say where the screen shows, so a layer that has any of
    /// them replaces the place as a whole. A `line` alone is for the file's `patch`.
    fn drop_the_place_that_is_replaced(&mut self, given: &[Setting]) {
        let is_given = |name| given.iter().any(|setting| setting.name == name);
        let [window, patch, line] =
            [SettingName::Window, SettingName::Patch, SettingName::Line].map(is_given);
        if window || patch || line {
            (self.window, self.line) = (false, None);
        }
        // The speed of a real terminal would slow any other host for no reason.
        if window && !line && self.patch.take().is_some() && !patch {
            self.baud = None;
        }
    }

    /// Changes a setting for this run. Naming a terminal also chooses to play on it.
    pub fn choose(&mut self, setting: &Setting) {
        self.set_text(setting.name, setting.value.as_ref());
        if setting.name == SettingName::Emulate && setting.value.is_some() {
            self.play_on = PlayOn::Terminal;
        }
        self.chosen_for_run.retain(|&name| name != setting.name);
        self.chosen_for_run.extend(setting.value.is_some().then_some(setting.name));
    }

    pub fn get(&self, name: SettingName) -> Setting {
        Setting { name, value: self.text_of(name) }
    }

    /// Whether the setting was chosen for this run, and so says more than a line in the file.
    pub fn is_chosen_for_run(&self, name: SettingName) -> bool {
        self.chosen_for_run.contains(&name)
    }

    /// The terminal that was chosen for this run. It overrides a program that names its own.
    pub fn terminal_for_run(&self) -> Option<&Path> {
        self.emulate.as_deref().filter(|_| self.is_chosen_for_run(SettingName::Emulate))
    }

    /// The terminal for a program that usually runs on `usual`. `emulate` in config.toml does not
    /// apply when that is ansi.sys.
    pub fn terminal_or<'a>(&'a self, usual: &'a str) -> &'a Path {
        let chosen =
            if usual == "ansi.sys" { self.terminal_for_run() } else { self.emulate.as_deref() };
        chosen.unwrap_or(usual.as_ref())
    }
}
