//! `DDAY.DAT`: the settings of the install menu, as text that can also be edited.

use super::{DosPath, Drive, FileResult, folder::Folder};
use crate::{
    Error, Result,
    programs::dday::save::Ratio,
    storage::{Entry, Files},
    text,
};
use std::{collections::BTreeMap, fmt, io, path::Path};

const FILE: &str = "DDAY.DAT";
const FORMAT: u32 = 1;
const COMMENT: [char; 2] = [';', '#'];
const SIZE_LIMIT: u64 = 1 << 20;

/// The four options of the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EditOptions {
    /// Space flips a Y/N field.
    pub space_toggles: bool,
    /// Y and N need no Enter.
    pub hot_keys: bool,
    /// Arrows commit what was typed, and a bare Enter repeats the last number.
    pub arrows_enter: bool,
    /// Arrows page through games and start the editor.
    pub hot_edit: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DdaySettings {
    pub slot_drive: Drive,
    pub slot_path: DosPath,
    pub game_drive: Drive,
    pub game_path: DosPath,
    pub options: EditOptions,
    pub ratio: Ratio,
    /// The only version to accept; `None` for any.
    pub version: Option<u16>,
    /// The folder behind each drive, absolute or from the working folder.
    pub drives: BTreeMap<Drive, String>,
}

/// What the working folder holds in the way of settings.
#[derive(Debug, PartialEq)]
pub(crate) enum Stored {
    Settings(DdaySettings),
    Nothing,
    /// The line and what is wrong with it.
    Damaged(String),
}

enum SettingsMistake {
    Newer(u32),
    Damage(String),
}

impl<T: Into<String>> From<T> for SettingsMistake {
    fn from(what: T) -> Self {
        Self::Damage(what.into())
    }
}

impl Default for DdaySettings {
    fn default() -> Self {
        Self {
            slot_drive: Drive::C,
            slot_path: DosPath::default(),
            game_drive: Drive::C,
            game_path: DosPath::default(),
            options: EditOptions {
                space_toggles: false,
                hot_keys: false,
                arrows_enter: true,
                hot_edit: false,
            },
            ratio: Ratio::ONE,
            version: None,
            drives: BTreeMap::from([(Drive::C, ".".into())]),
        }
    }
}

impl DdaySettings {
    /// The game path, or if it is blank the recommended one.
    pub fn games_path(&self) -> DosPath {
        if self.game_path.is_blank() {
            self.slot_path.join("GAMES")
        } else {
            self.game_path.clone()
        }
    }

    /// Reads the settings kept in `working`. A newer or unreadable file is an error.
    pub fn load(files: &dyn Files, working: &Path) -> Result<Stored> {
        let listing = Folder::new(files, working).list()?;
        let Some((name, entry)) = listing.find(FILE) else { return Ok(Stored::Nothing) };
        if matches!(entry, Entry::Folder | Entry::Other) {
            return Ok(Stored::Damaged(format!("{FILE} is not a plain file")));
        }
        let path = working.join(name);
        match files.read(&path, SIZE_LIMIT) {
            Ok(bytes) => match text::decode_file(&bytes, FILE, without_comment) {
                Ok(text) => Self::parse(&text),
                Err(invalid) => Ok(Stored::Damaged(invalid.to_string())),
            },
            Err(cause) if cause.kind() == io::ErrorKind::FileTooLarge => {
                Ok(Stored::Damaged(format!("{FILE}: {cause}")))
            }
            Err(cause) => Err(Error::file("read", &path, &cause)),
        }
    }

    /// Writes the settings, but never over a file that could not be read.
    pub fn store(&self, files: &dyn Files, working: &Path) -> FileResult<()> {
        if let Stored::Damaged(_) = Self::load(files, working)? {
            Self::set_aside(files, working)?;
        }
        let folder = Folder::new(files, working);
        folder.put(&folder.list()?.spelling(FILE), Some(self.to_string().as_bytes()))
    }

    /// Gives a damaged file a name that is free, and returns it.
    pub fn set_aside(files: &dyn Files, working: &Path) -> FileResult<String> {
        let folder = Folder::new(files, working);
        let listing = folder.list()?;
        let (mut name, mut number) = ("DDAY.BAD".to_owned(), 0);
        while listing.find(&name).is_some() {
            number += 1;
            name = format!("DDAY{number}.BAD");
        }
        let path = working.join(listing.spelling(FILE));
        let renamed = files.rename(&path, &working.join(&name));
        renamed.map(|()| name).map_err(|cause| folder.failed("rename", &path, &cause))
    }

    pub fn parse(text: &str) -> Result<Stored> {
        let mut settings = Self::default();
        let lines = text.lines().map(str::trim).zip(1..);
        let mut lines =
            lines.filter(|(line, _)| !line.is_empty() && !line.starts_with(COMMENT)).peekable();
        if lines.peek().is_none() {
            return Ok(Stored::Damaged(format!("{FILE} holds no settings")));
        }
        for (line, number) in lines {
            match settings.read_line(line) {
                Ok(()) => {}
                Err(SettingsMistake::Damage(what)) => {
                    return Ok(Stored::Damaged(format!("{FILE}, line {number}: {what}")));
                }
                Err(SettingsMistake::Newer(format)) => {
                    return Err(Error::failure(format!(
                        "{FILE} was written by a newer glasstty (format {format}); it is left as \
                         it is. Upgrade to open it, or move it away"
                    )));
                }
            }
        }
        Ok(Stored::Settings(settings))
    }

    fn read_line(&mut self, line: &str) -> std::result::Result<(), SettingsMistake> {
        let (key, value) = line.split_once('=').ok_or("write it as `name = value`")?;
        let key = key.to_ascii_lowercase().replace(['_', '-'], " ");
        let key = key.split_whitespace().collect::<Vec<_>>().join(" ");
        let value = bare(value);
        let word = value.to_ascii_lowercase();
        let switch = || text::yes_or_no(&word).ok_or("write Y or N");
        match key.as_str() {
            "format" => match value.parse() {
                Ok(FORMAT) => {}
                Ok(newer @ 1..) => return Err(SettingsMistake::Newer(newer)),
                _ => return Err(format!("write `format = {FORMAT}`").into()),
            },
            "slot drive" => self.slot_drive = value.parse()?,
            "slot path" => self.slot_path = value.parse()?,
            "game drive" => self.game_drive = value.parse()?,
            "game path" => self.game_path = value.parse()?,
            "space bar toggle" => self.options.space_toggles = switch()?,
            "hot key enter" => self.options.hot_keys = switch()?,
            "arrows equal enter" => self.options.arrows_enter = switch()?,
            "hot edit" => self.options.hot_edit = switch()?,
            "ratio" => self.ratio = value.parse()?,
            "version" => {
                self.version = match word.as_str() {
                    "any" => None,
                    "101" => Some(101),
                    "102" => Some(102),
                    _ => return Err("write Any, 101 or 102".into()),
                }
            }
            _ => {
                let drive = key.strip_prefix("drive ").ok_or_else(|| unknown(&key))?.parse()?;
                if value.is_empty() {
                    self.drives.remove(&drive);
                } else {
                    self.drives.insert(drive, value.into());
                }
            }
        }
        Ok(())
    }

    /// The lines of the file, other than the drives'.
    fn lines(&self) -> [(&'static str, String); 11] {
        let switch = |on| if on { "Y" } else { "N" }.to_owned();
        [
            ("format", FORMAT.to_string()),
            ("slot drive", self.slot_drive.to_string()),
            ("slot path", self.slot_path.to_string()),
            ("game drive", self.game_drive.to_string()),
            ("game path", self.games_path().to_string()),
            ("space bar toggle", switch(self.options.space_toggles)),
            ("hot key enter", switch(self.options.hot_keys)),
            ("arrows equal enter", switch(self.options.arrows_enter)),
            ("hot edit", switch(self.options.hot_edit)),
            ("ratio", self.ratio.to_string()),
            ("version", self.version_name()),
        ]
    }

    pub fn version_name(&self) -> String {
        self.version.map_or("Any".into(), |number| number.to_string())
    }
}

impl fmt::Display for DdaySettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "; D-Day's settings. Its install menu rewrites this file.")?;
        for (key, value) in self.lines() {
            writeln!(f, "{}", format!("{key} = {value}").trim_end())?;
        }
        self.drives.iter().try_for_each(|(drive, folder)| {
            let quote = if bare(&format!(" {folder}")) == folder { "" } else { "\"" };
            writeln!(f, "drive {} = {quote}{folder}{quote}", drive.letter())
        })
    }
}

/// The part of a line that is read as a value.
fn without_comment(line: &str) -> &str {
    match line.split_once('=') {
        _ if line.trim_start().starts_with(COMMENT) => "",
        Some((key, value)) if key.is_ascii() => bare(value),
        _ => line,
    }
}

/// What follows the `=`, without its quotes or a comment.
fn bare(value: &str) -> &str {
    let inside = |quote| Some(value.trim_start().strip_prefix(quote)?.rsplit_once(quote)?.0);
    inside('"').or_else(|| inside('\'')).unwrap_or_else(|| {
        let mut marks = value.match_indices(COMMENT).map(|(at, _)| &value[..at]);
        marks.find(|before| before.ends_with([' ', '\t'])).unwrap_or(value).trim()
    })
}

fn unknown(key: &str) -> String {
    let keys = DdaySettings::default().lines().map(|(key, _)| key);
    match text::nearest(key, keys).first() {
        Some(meant) => format!("there is no such setting; did you mean `{meant}`?"),
        None => "there is no such setting; remove the line".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Stored {
        DdaySettings::parse(text).unwrap()
    }

    #[test]
    fn the_first_format_still_opens_and_is_written_the_same() {
        let sample = text::decode(include_bytes!("../../../../tests/data/stored/dday-1.dat"));
        let Stored::Settings(settings) = parse(&sample) else { panic!("refused") };
        assert_eq!(settings.slot_path.on(settings.slot_drive), "C:\\DOOM");
        assert_eq!(settings.game_path.on(settings.game_drive), "D:\\KEEP\\GAMES");
        assert_eq!((settings.ratio, settings.version), (Ratio::new(1.25).unwrap(), Some(102)));
        assert!(settings.options.space_toggles && !settings.options.arrows_enter);
        assert_eq!(settings.drives[&Drive::FLOPPIES[0]], "/media/USB stick");
        assert_eq!(settings.to_string(), sample);
    }

    #[test]
    fn case_spacing_quotes_and_comments_do_not_matter() {
        let loose = parse("\n  SLOT_PATH=\"doom/\"\n# note\nHot  Edit = yes ; why\nRatio=1,5\n");
        assert_eq!(loose, parse("slot path = \\DOOM\nhot edit = Y\nratio = 1.5"));
        assert!(matches!(loose, Stored::Settings(settings) if settings.options.hot_edit));
    }

    #[test]
    fn odd_folder_names_come_back_as_they_were() {
        for folder in [" spaced ", "\"quoted\"", "a=b;c#d", "disk #2", "#2", "D:\\saves"] {
            let mut settings =
                DdaySettings { game_path: "G".parse().unwrap(), ..DdaySettings::default() };
            settings.drives.insert(Drive::C, folder.into());
            assert_eq!(parse(&settings.to_string()), Stored::Settings(settings));
        }
    }

    #[test]
    fn a_mistake_gets_its_line_and_a_remedy() {
        let wrong = "DDAY.DAT, line 3: there is no such setting; did you mean `slot path`?";
        assert_eq!(parse("format = 1\n\nslot pth = X"), Stored::Damaged(wrong.into()));
        for text in ["", "ratio = 0", "ratio = inf", "game path = ..", "version = 7", "\u{1}\u{2}"]
        {
            assert!(matches!(parse(text), Stored::Damaged(_)), "{text}");
        }
        assert!(
            DdaySettings::parse("format = 2\nnew = 1").unwrap_err().to_string().contains("newer")
        );
    }
}
