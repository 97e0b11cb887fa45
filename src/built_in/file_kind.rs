//! What a file is, by its contents and then by its name.

use super::BuiltIn;
use crate::{
    Error, Result,
    archive::{self, DataFolder},
    machine::script::Script,
    programs::{
        adventure::Cave,
        cpm::{self, Software},
        dday::store::scripted,
        foreign_kind,
        viewer::art,
        wf::{LoadedList, PuzzleList},
    },
    storage::{DATA_LIMIT, Format, within_limit},
    text::{self, has_ending},
};
use std::path::Path;

/// How much of a text is looked at to tell what it holds.
const SAMPLE_BYTES: usize = 32 << 10;
/// Fewer lines than this are taken for a note, and not for a list of puzzles.
const FEWEST_PLAIN_PUZZLES: usize = 5;
const WHAT_OPENS: &str = "glasstty opens CP/M software, ANSI art, DOOM saves, puzzle lists, \
                          Adventure databases, and its own saves, key scripts and descriptions";

/// A kind of file that [`open_files`](super::open_files) opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A CP/M program or submit file.
    CpmProgram,
    /// An archive of CP/M software, or a packed file.
    CpmArchive,
    /// A picture or an animation.
    Art,
    /// A ZIP archive of pictures.
    ArtPack,
    /// Text that has no escape sequences, and is not named as art.
    Text,
    /// Text whose lines would all fit WF's board, so that only its owner knows which it is.
    ShortLines,
    /// A saved game of DOOM.
    DoomSave,
    /// A save or a checkpoint of this game.
    SavedGame(BuiltIn),
    /// Puzzles for WF.
    PuzzleList,
    /// The original Adventure's database.
    AdventureDatabase,
    /// A key script or a recording.
    KeyScript,
    /// A terminal's description.
    Description,
    /// A ZIP archive of saves and settings, such as the page exports.
    Backup,
    /// A folder. Only a path can be one, so [`FileKind::of`] never gives this.
    Folder,
}

impl FileKind {
    /// What a file with this name and these bytes is.
    ///
    /// # Errors
    /// If it is of another kind or has a mistake. The message says what it is.
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self> {
        // Word's files and their like are ZIP archives too, but have names of their own.
        let is_ours = |what: &String| what.ends_with("archive") && archive::is_packed(bytes);
        if let Some(what) = foreign_kind(name, bytes).filter(|what| !is_ours(what)) {
            return Err(refusal(name, &what));
        }
        match archive::is_zip(bytes).then(|| archive::unpack_from_zip(bytes, |_, _| false)) {
            Some(_) if DataFolder::is_in_zip(name, bytes) => {
                DataFolder::from_zip(name, bytes).map(|_| Self::Backup)
            }
            Some(Ok(members)) => {
                let last_part = |path: &str| path.rsplit(['/', '\\']).next().map(String::from);
                let names = members.iter().filter_map(|(path, _)| last_part(path));
                Self::of_zip(name, bytes, &Vec::from_iter(names))
            }
            _ => check_size(name, bytes).and_then(|()| Self::of_own(name, bytes)),
        }
    }

    fn of_own(name: &str, bytes: &[u8]) -> Result<Self> {
        let path = Path::new(name);
        if bytes.is_empty() {
            Err(Error::failure(format!("{name} is empty; copy or download it again")))
        } else if let Some(kind) = Format::kind_of(bytes) {
            Self::of_stored(name, kind, bytes)
        } else if archive::is_packed(bytes) {
            Software::check(name, bytes).map(|()| Self::CpmArchive)
        } else if scripted::is_meant_as_save(name, bytes) {
            scripted::parse(bytes.into(), path).map(|_| Self::DoomSave)
        } else if art::is_marked(bytes) {
            art::check(name, bytes).map(|()| Self::Art)
        } else if let Some(kind) = Self::of_text(name, bytes)? {
            Ok(kind)
        } else if cpm::is_software_name(name) {
            Software::check(name, bytes).map(|()| Self::CpmProgram)
        } else {
            art::check(name, bytes)?;
            match art::likeness(name, bytes) {
                art::Likeness::Picture => Ok(Self::Art),
                art::Likeness::Text if art::is_art_name(name) && !has_ending(name, &["txt"]) => {
                    Ok(Self::Art)
                }
                art::Likeness::Text if has_only_short_lines(name, bytes) => Ok(Self::ShortLines),
                art::Likeness::Text => Ok(Self::Text),
                art::Likeness::None => Err(refusal(name, "data of an unknown kind")),
            }
        }
    }

    /// One of glasstty's own files, whose first line names its `kind`.
    fn of_stored(name: &str, kind: &str, bytes: &[u8]) -> Result<Self> {
        let game = kind.strip_suffix("-save").or(kind.strip_suffix("-checkpoint"));
        match game.map(str::parse) {
            Some(Ok(game)) if game != BuiltIn::Dday => Ok(Self::SavedGame(game)),
            _ if kind == "wf-puzzles" => Self::checked_list(name, bytes),
            _ => Err(Error::failure(format!(
                "{name} is a glasstty {kind} file, which has nothing to open; \
                 its program reads it from the data folder"
            ))),
        }
    }

    /// The kinds of text that have a syntax of their own.
    fn of_text(name: &str, bytes: &[u8]) -> Result<Option<Self>> {
        let (path, start) = (Path::new(name), &bytes[..bytes.len().min(SAMPLE_BYTES)]);
        let sample = text::decode(start);
        let whole = || text::decode_file(bytes, name, |line| line);
        let checked_script = || Script::parse(whole()?, name).map(|_| Self::KeyScript);
        let kind = if infer::text::is_html(start) {
            return Err(refusal(name, "a web page; if it was a download, get the file itself"));
        } else if start.contains(&0x1b) || cpm::is_submit_file(name) {
            return Ok(None);
        } else if Script::is_opened_as_one(&sample) {
            checked_script()?
        } else if is_adventure_database(&sample) {
            Cave::from_database(&text::decode(bytes), path).map(|_| Self::AdventureDatabase)?
        } else if gives_any_key(&sample, &["base", "clear", "move"]) {
            Self::Description
        } else if has_ending(name, &["keys"]) {
            checked_script()?
        } else if has_ending(name, &["toml"]) {
            return Err(refusal(name, "a settings file, with none of a terminal's codes"));
        } else if has_ending(name, &["csv", "tsv"]) || PuzzleList::has_categories(&sample) {
            Self::checked_list(name, bytes)?
        } else {
            return Ok(None);
        };
        Ok(Some(kind))
    }

    fn checked_list(name: &str, bytes: &[u8]) -> Result<Self> {
        PuzzleList::read(bytes, name.as_ref(), None).map(|_| Self::PuzzleList)
    }

    fn of_zip(name: &str, bytes: &[u8], members: &[String]) -> Result<Self> {
        match Self::of_collection(members) {
            Some(Self::ArtPack) => Ok(Self::ArtPack),
            None if members.iter().any(|member| !cpm::could_be_cpm_file(member)) => {
                Err(refusal(name, "a ZIP archive with neither art nor CP/M software in it"))
            }
            _ => check_size(name, bytes)
                .and_then(|()| Software::check(name, bytes))
                .map(|()| Self::CpmArchive),
        }
    }

    /// Whether files with these names are a pack of art or a drive of CP/M software. A pack often
    /// has a viewer for DOS among its pictures, and software has its notes.
    pub(super) fn of_collection(names: &[String]) -> Option<Self> {
        let count = |test: &dyn Fn(&str) -> bool| names.iter().filter(|name| test(name)).count();
        let programs = count(&|name| has_ending(name, &["com", "cpm"]));
        let is_note = |name: &str| has_ending(name, &["txt", "diz", "nfo", "asc", "bin"]);
        let pictures = count(&|name| art::is_art_name(name) && !is_note(name));
        if pictures > programs || programs == 0 && 2 * count(&art::is_art_name) > names.len() {
            Some(Self::ArtPack)
        } else {
            (programs > 0).then_some(Self::CpmArchive)
        }
    }

    /// Whether the viewer shows it, so that several such files make one show.
    pub(crate) fn is_for_viewer(self) -> bool {
        matches!(self, Self::Art | Self::ArtPack | Self::Text)
    }

    /// A few words for a list.
    pub(super) fn label(self) -> String {
        let label = match self {
            Self::SavedGame(game) => return format!("saved {}", game.title()),
            Self::CpmProgram => "CP/M program",
            Self::CpmArchive => "CP/M archive",
            Self::Art => "picture",
            Self::ArtPack => "art pack",
            Self::Text | Self::ShortLines => "text",
            Self::DoomSave => "DOOM save",
            Self::PuzzleList => "puzzle list",
            Self::AdventureDatabase => "Adventure database",
            Self::KeyScript => "key script",
            Self::Description => "terminal",
            Self::Backup => "backup",
            Self::Folder => "folder",
        };
        label.into()
    }
}

pub(super) fn refusal(name: &str, what: &str) -> Error {
    Error::failure(format!("{name} is {what}. {WHAT_OPENS}"))
}

fn check_size(name: &str, bytes: &[u8]) -> Result<()> {
    within_limit(bytes, DATA_LIMIT)
        .map(drop)
        .map_err(|cause| Error::file("open", name.as_ref(), &cause))
}

/// A database opens with the number of its first section, and then the first room's text.
fn is_adventure_database(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_first_room = |line: &str| {
        line.strip_prefix('1')
            .is_some_and(|rest| rest.trim_start().starts_with(char::is_alphabetic))
    };
    lines.next() == Some("1") && lines.next().is_some_and(is_first_room)
}

/// Whether a line gives one of these keys a string, as TOML does.
fn gives_any_key(text: &str, keys: &[&str]) -> bool {
    text.lines().filter_map(|line| line.split_once('=')).any(|(key, value)| {
        keys.iter().any(|known| key.trim().eq_ignore_ascii_case(known))
            && value.trim_start().starts_with(['"', '\'', '['])
    })
}

/// Tables and listings have short lines too, but more digits and signs than phrases have.
fn has_only_short_lines(name: &str, bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let last_line_end = start.iter().rposition(|&byte| byte == b'\n').filter(|_| start != bytes);
    let lines = &start[..last_line_end.unwrap_or(start.len())];
    let count = |test: fn(&u8) -> bool| lines.iter().filter(|byte| test(byte)).count();
    let letters = count(u8::is_ascii_alphabetic);
    let all_fit =
        |loaded: LoadedList| loaded.left_out == 0 && loaded.list.len() >= FEWEST_PLAIN_PUZZLES;
    10 * (count(u8::is_ascii_graphic) - letters) < letters
        && PuzzleList::read(lines, name.as_ref(), None).is_ok_and(all_fit)
}
