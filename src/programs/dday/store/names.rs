//! DOS's names: drives, paths, games and the other computers of a net game.

use super::SaveSlot;
use crate::error::remedy;
use std::{fmt, str::FromStr};

/// A drive's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Drive(char);

impl Drive {
    pub const C: Self = Self('C');
    pub const FLOPPIES: [Self; 2] = [Self('A'), Self('B')];

    pub fn new(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then_some(Self(letter.to_ascii_uppercase()))
    }

    pub fn letter(self) -> char {
        self.0
    }
}

impl FromStr for Drive {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letter = text.strip_suffix(':').unwrap_or(text).parse().ok();
        letter.and_then(Self::new).ok_or("a drive is one letter, such as C")
    }
}

impl fmt::Display for Drive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.0)
    }
}

/// A path from the root of a drive, such as `\DOOM\GAMES`. It cannot leave the drive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DosPath(Vec<String>);

impl DosPath {
    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    pub fn levels(&self) -> &[String] {
        &self.0
    }

    pub fn join(&self, level: &str) -> Self {
        Self([&self.0[..], &[level.into()]].concat())
    }

    /// The full path on a drive, such as `C:\DOOM`.
    pub fn on(&self, drive: Drive) -> String {
        format!("{drive}\\{}", self.0.join("\\"))
    }
}

impl FromStr for DosPath {
    type Err = &'static str;

    /// Takes `/` or `\` between levels. Leading, trailing and doubled ones are ignored.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let levels = text.split(['\\', '/']).filter(|level| !matches!(*level, "" | "."));
        let check = |level: &str| match level {
            _ if level.contains(char::is_whitespace) => Err(remedy!(
                "a path has no spaces; map a drive to that folder with --drive",
                else "a path has no spaces"
            )),
            _ if level.trim_matches('.').is_empty() => Err(remedy!(
                "a path cannot climb; map a drive to that folder with --drive",
                else "a path cannot climb"
            )),
            _ if level.contains(':') => Err("write the path without its drive"),
            _ if level.contains(|c: char| c.is_control() || "*?\"<>|".contains(c)) => {
                Err("a path has none of * ? \" < > |")
            }
            _ => Ok(level.to_ascii_uppercase()),
        };
        levels.map(check).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for DosPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|level| write!(f, "\\{level}"))
    }
}

/// A remote computer of a net game, from 2 to 4. Its number need not be its player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Computer(usize);

impl Computer {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::in_game_of(4)
    }

    pub fn in_game_of(players: usize) -> impl Iterator<Item = Self> {
        (2..=players).map(Self)
    }

    /// The extensions of its copy of a game: the one that is written, then one that is also read.
    fn extensions(self) -> [String; 2] {
        [format!(".NC{self}"), format!(".CN{self}")]
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whether a save with this title is another computer's copy of a net game.
pub(crate) fn is_remote_title(title: &str) -> bool {
    let title = title.to_ascii_uppercase();
    title == "NET GAME"
        || Computer::all().flat_map(Computer::extensions).any(|ending| title.ends_with(&ending))
}

/// The name of an archived game: a legal DOS name in upper case, with no extension.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameName(String);

impl GameName {
    pub const LENGTH: usize = 8;

    pub fn allows(character: char) -> bool {
        character.is_ascii_alphanumeric() || "_-!#$%&'()@^{}~".contains(character)
    }

    /// The nearest legal name; `None` for no text at all.
    pub fn from_text(text: &str) -> Option<Self> {
        let legal = |c: char| if Self::allows(c) { c.to_ascii_uppercase() } else { '_' };
        let mut name: String = text.chars().take(Self::LENGTH).map(legal).collect();
        if is_device(&name) {
            name.push('_');
        }
        (!name.is_empty()).then_some(Self(name))
    }

    /// What a save in `slot` is archived as.
    pub fn for_title(title: &str, slot: SaveSlot) -> Self {
        Self::from_text(title).unwrap_or_else(|| Self(format!("SLOT{slot}")))
    }

    /// The game that a file of this name is, if it is one.
    pub fn of_file(file: &str) -> Option<Self> {
        Self::from_text(file).filter(|name| name.0.eq_ignore_ascii_case(file))
    }

    /// This name with a number at its end, in place of its last characters if it must be.
    pub fn numbered(&self, number: u16) -> Self {
        let suffix = format!("-{number}");
        Self(self.0.chars().take(Self::LENGTH - suffix.len()).chain(suffix.chars()).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The names that a computer's copy may have, the usual one first.
    pub fn companions(&self, computer: Computer) -> [String; 2] {
        computer.extensions().map(|extension| format!("{self}{extension}"))
    }

    pub fn companion(&self, computer: Computer) -> String {
        let [usual, _] = self.companions(computer);
        usual
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn is_device(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | b"CLOCK$"
            | b"CONIN$"
            | b"CONOUT$"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    use super::{super::SlotPage, *};

    #[test]
    fn any_title_gives_a_plain_file_name() {
        for (title, name) in [
            ("I finally won", "I_FINALL"),
            ("AB\\CD", "AB_CD"),
            ("../X", "___X"),
            ("\x1b[2J\x07é", "__2J__"),
            ("", "SLOT2"),
            ("con", "CON_"),
            ("LPT1", "LPT1_"),
            ("CONSOLE", "CONSOLE"),
            ("{a}~#1!", "{A}~#1!"),
        ] {
            assert_eq!(GameName::for_title(title, SlotPage::Doom.slot(1)).as_str(), name);
        }
    }

    #[test]
    fn only_legal_names_without_extension_are_games() {
        assert_eq!(GameName::of_file("k1end").unwrap().as_str(), "K1END");
        for other in ["K1END.NC2", "NINECHARS", "A B", "NUL", "É", ".X", ""] {
            assert_eq!(GameName::of_file(other), None, "{other}");
        }
    }

    #[test]
    fn remote_titles_are_judged_whole() {
        for title in ["NET GAME", "LONGNAME.NC2", "X.CN4", "x.nc3"] {
            assert!(is_remote_title(title), "{title}");
        }
        for title in ["NET GAME 2", "X.NC1", "X.NC5", "NC2"] {
            assert!(!is_remote_title(title), "{title}");
        }
    }

    #[test]
    fn paths_have_their_slashes_repaired_and_stay_on_the_drive() {
        for typed in ["doom/games/", "\\DOOM\\\\GAMES", "./doom\\games"] {
            assert_eq!(typed.parse::<DosPath>().unwrap().to_string(), "\\DOOM\\GAMES");
        }
        for typed in ["\\MY GAMES", "..\\X", "\\A\\..\\..", "C:\\DOOM", "\\A*"] {
            assert!(typed.parse::<DosPath>().is_err(), "{typed}");
        }
    }
}
