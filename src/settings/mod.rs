//! What a user sets once: `config.toml`, and the terminal descriptions in the folder beside it.

pub(crate) mod descriptions;
mod parse;
mod saving;
mod serial;

pub(crate) use parse::parse;
pub(crate) use saving::SettingsFolder;
pub(crate) use serial::{Flow, Framing, Parity};

use crate::{
    Result,
    hardware::{AdapterKind, Phosphor},
    storage::{Entry, Files, Folders},
};
use std::{num::NonZeroU32, path::PathBuf};

/// Every setting, explained and commented out.
pub(crate) const TEMPLATE: &str = include_str!("config.toml");
const LIMIT: u64 = 1 << 20;

/// What `config.toml` says. The template explains each field.
#[derive(Clone, Debug, Default)]
pub(crate) struct UserSettings {
    pub window: bool,
    pub scale: Option<u8>,
    pub fullscreen: bool,
    pub emulate: Option<PathBuf>,
    pub crt: bool,
    pub click: bool,
    pub face: Option<PathBuf>,
    pub phosphor: Option<Phosphor>,
    pub font: Option<PathBuf>,
    pub adapter: Option<AdapterKind>,
    pub graphics: Option<Graphics>,
    pub baud: Option<NonZeroU32>,
    pub patch: Option<PathBuf>,
    pub line: Option<PathBuf>,
    pub format: Option<Framing>,
    pub flow: Option<Flow>,
    pub no_sound: bool,
    pub classic: bool,
}

impl UserSettings {
    /// The defaults, if there is no file.
    pub fn load(files: &dyn Files, folders: &Folders) -> Result<Self> {
        let path = path(folders);
        match files.entry(&path) {
            Some(Entry::File | Entry::Link) => parse(&files.load_toml(&path, LIMIT)?, files, &path),
            _ => Ok(Self::default()),
        }
    }
}

pub(crate) fn path(folders: &Folders) -> PathBuf {
    folders.settings.join("config.toml")
}

/// How a terminal shows graphics modes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Graphics {
    #[default]
    Auto,
    Kitty,
    Sixel,
    Text,
}

impl Graphics {
    pub const NAMES: Names<Self> = &[
        ("auto", Self::Auto),
        ("kitty", Self::Kitty),
        ("sixel", Self::Sixel),
        ("text", Self::Text),
    ];
}

pub(crate) type Names<T> = &'static [(&'static str, T)];

pub(crate) fn look_up<T: Copy>(names: Names<T>, wanted: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
}
