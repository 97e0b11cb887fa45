//! The kinds of value that settings take, and how each is spelt.

use super::{Flow, Framing, Graphics, PlayOn};
use crate::{
    hardware::{AdapterKind, Phosphor},
    text,
};
use std::{
    ffi::{OsStr, OsString},
    num::NonZeroU32,
    ops::RangeInclusive,
    path::PathBuf,
};

pub(crate) enum Kind {
    Switch {
        /// The help of the option `--no-NAME`.
        help_for_no: &'static str,
    },
    Number {
        allowed: RangeInclusive<u32>,
        /// The values that Set-Up steps through.
        offered: &'static [u32],
    },
    Word(fn() -> Vec<&'static str>),
    Framing,
    Port,
    File,
    /// A terminal's name or the file of its description.
    Terminal,
    /// The same, or `pc`.
    Face,
}

impl Kind {
    pub(super) fn words_of<T: Named>() -> Self {
        Self::Word(|| T::NAMES.iter().map(|&(name, _)| name).collect())
    }

    /// The standard spelling of a value, or what this kind takes instead.
    pub(super) fn check(&self, value: &OsStr) -> Result<OsString, String> {
        let text = value.to_string_lossy().trim().to_ascii_lowercase();
        match self {
            Self::Switch { .. } => text::yes_or_no(&text)
                .and_then(|on| on.to_text())
                .ok_or("takes true or false".into()),
            Self::Number { allowed, .. } => match text.parse() {
                Ok(number) if allowed.contains(&number) => Ok(number.to_string().into()),
                _ => Err(format!(
                    "takes a whole number from {} to {}",
                    allowed.start(),
                    allowed.end()
                )),
            },
            Self::Word(words) if words().contains(&text.as_str()) => Ok(text.into()),
            Self::Word(words) => Err(format!("takes one of '{}'", words().join("', '"))),
            Self::Framing => match text.parse::<Framing>() {
                Ok(framing) => Ok(framing.to_string().into()),
                Err(remedy) => Err(format!("has a mistake: {remedy}")),
            },
            Self::Port | Self::File | Self::Terminal | Self::Face => Ok(value.into()),
        }
    }
}

/// A type that has a word for each of its values.
pub(super) trait Named: Copy + PartialEq + 'static {
    const NAMES: &[(&str, Self)];
}

impl Named for Phosphor {
    const NAMES: &[(&str, Self)] = Phosphor::NAMES;
}

impl Named for AdapterKind {
    const NAMES: &[(&str, Self)] =
        &[("vga", Self::Vga), ("ega", Self::Ega), ("hercules", Self::Hercules)];
}

impl Named for Graphics {
    const NAMES: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("kitty", Self::Kitty),
        ("sixel", Self::Sixel),
        ("text", Self::Text),
    ];
}

impl Named for PlayOn {
    const NAMES: &[(&str, Self)] = &[("terminal", Self::Terminal), ("pc", Self::Pc)];
}

impl Named for Flow {
    const NAMES: &[(&str, Self)] = &[("none", Self::None), ("xon", Self::Xon), ("rts", Self::Rts)];
}

/// Converts a field of `Settings` from and to its standard spelling.
pub(super) trait SettingType: Sized {
    fn from_text(text: &OsStr) -> Option<Self>;

    /// `None` if the setting has no value.
    fn to_text(&self) -> Option<OsString>;
}

impl<T: Named> SettingType for T {
    fn from_text(text: &OsStr) -> Option<Self> {
        T::NAMES.iter().find(|(name, _)| text == *name).map(|&(_, value)| value)
    }

    fn to_text(&self) -> Option<OsString> {
        T::NAMES.iter().find(|(_, value)| value == self).map(|(name, _)| name.into())
    }
}

impl<T: SettingType> SettingType for Option<T> {
    fn from_text(text: &OsStr) -> Option<Self> {
        T::from_text(text).map(Some)
    }

    fn to_text(&self) -> Option<OsString> {
        self.as_ref()?.to_text()
    }
}

impl SettingType for bool {
    fn from_text(text: &OsStr) -> Option<Self> {
        Some(text == "on")
    }

    fn to_text(&self) -> Option<OsString> {
        Some(if *self { "on" } else { "off" }.into())
    }
}

impl SettingType for PathBuf {
    fn from_text(text: &OsStr) -> Option<Self> {
        Some(text.into())
    }

    fn to_text(&self) -> Option<OsString> {
        Some(self.into())
    }
}

macro_rules! spelt_as_displayed {
    ($($type:ty),*) => {$(
        impl SettingType for $type {
            fn from_text(text: &OsStr) -> Option<Self> {
                text.to_str()?.parse().ok()
            }

            fn to_text(&self) -> Option<OsString> {
                Some(self.to_string().into())
            }
        }
    )*};
}

spelt_as_displayed!(u8, NonZeroU32, Framing, String);
