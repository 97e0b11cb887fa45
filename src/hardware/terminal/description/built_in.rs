//! The descriptions that are compiled in.

use super::{Description, Source};

macro_rules! built_in {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../../../terminals/", $name, ".toml")))),*]
    };
}

/// The name and text of every built-in description.
const BUILT_IN: &[(&str, &str)] = &built_in!(
    "adm3a" "adm31" "ansi-bbs" "ansi.sys" "c128" "f100" "h19" "hz1500" "kaypro" "kaypro84"
    "osborne1" "soroc120" "tvi912" "tvi920" "tvi925" "tvi950" "viewpoint" "vt52" "vt100"
    "wy50" "wy60" "xterm-color"
);

impl Source {
    /// The text of a built-in description, by its name in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        let (name, text) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self { origin: (*name).into(), text: (*text).into() })
    }
}

impl Description {
    /// A description that is compiled in, by its terminfo name, such as `tvi925`.
    pub fn built_in(name: &str) -> Option<Self> {
        let description = Self::read(Source::built_in(name)?, &mut |_, _| Ok(None));
        Some(description.expect("the built-in descriptions are valid"))
    }

    /// The names that [`built_in`](Self::built_in) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }
}
