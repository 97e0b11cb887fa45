//! What the command line, the menu and other hosts need to know of a built-in program.

use crate::{Machine, Result, hardware::Description, settings::SettingName, storage::Files};
use std::path::Path;

/// Reads a table of scores, as lines of text, from the program's folder.
pub(crate) type ReadScores = fn(&dyn Files, &Path) -> Result<Vec<String>>;

pub(crate) struct ProgramEntry {
    /// Its command, and its folder in the data folder.
    pub name: &'static str,
    pub title: &'static str,
    /// One line, of at most 38 characters.
    pub blurb: &'static str,
    /// The keys that a newcomer needs, in two lines of 30 characters.
    pub keys: [&'static str; 2],
    /// What the menu's terminal shows of it: 30 by 18 pixels, from `roms-free-data/pictures`.
    pub picture: &'static str,
    pub device: UsualDevice,
    /// Whether it uses graphics modes where the host can show them.
    pub draws_graphics: bool,
    /// Its own settings, which the menu's options offer.
    pub settings: &'static [SettingName],
    pub scores: Option<ReadScores>,
    pub has_saved_game: fn(&Machine) -> bool,
    /// Plays on a machine whose device is the one described.
    pub play: fn(&mut Machine, &Description) -> Result<()>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UsualDevice {
    /// The ANSI.SYS console and its adapter, whatever terminal is chosen.
    Pc,
    /// This terminal, unless the user chooses another.
    Terminal(&'static str),
    /// The same, or a patched terminal itself if it has less than 80x24.
    TerminalOfAnySize(&'static str),
}
