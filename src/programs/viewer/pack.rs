//! The pictures that were asked for: files, the art in folders, and the art in ZIP archives.

use super::{
    art::{self, Art, Choices},
    sauce::{FileKind, Sauce},
};
use crate::{
    Error, Result,
    archive::{self, Fault},
    storage::{Entry, Files},
    text::{self, has_ending},
};
use std::{
    cell::OnceCell,
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

/// A pack may hold music and videos beside its pictures.
pub(crate) const LARGEST_ZIP: u64 = 256 << 20;
/// The most that is kept from all archives together.
const MOST_UNPACKED: usize = 256 << 20;
/// Groups gave their pictures endings of their own, such as `.CIA`. A member with an unknown ending
/// is looked into if it is no longer than this.
const LARGEST_UNKNOWN_MEMBER: u64 = 256 << 10;
const ENDINGS_OF_OTHER_FILES: [&str; 9] =
    ["png", "jpg", "jpeg", "gif", "exe", "com", "mod", "mp3", "zip"];
/// How many levels of folders are searched below one that has no art of its own.
const DEEPEST_FOLDER: usize = 4;

type Reader<'a> = Box<dyn Fn() -> Result<Vec<u8>> + 'a>;
type Check<'a> = Box<dyn Fn(&Art) -> Result<()> + 'a>;

struct Item<'a> {
    /// For messages.
    name: String,
    /// Its name within the folder or the archive that was asked for.
    short_name: String,
    read: Reader<'a>,
    sauce: OnceCell<Sauce>,
}

pub(crate) struct Pack<'a> {
    items: Vec<Item<'a>>,
    choices: Choices,
    unpacked_bytes: usize,
    last_opened: Option<(usize, Rc<Art>)>,
    /// Refuses pictures that can be read, but not used.
    pub check: Check<'a>,
    /// What was left out.
    pub remarks: Vec<String>,
    /// Why pictures could not be opened, by their places.
    pub failures: BTreeMap<usize, Error>,
}

impl<'a> Pack<'a> {
    pub fn new(choices: Choices) -> Self {
        Self {
            items: Vec::new(),
            choices,
            unpacked_bytes: 0,
            last_opened: None,
            check: Box::new(|_| Ok(())),
            remarks: Vec::new(),
            failures: BTreeMap::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    /// Adds a file that is read when its turn comes. One that is named as a ZIP archive is read now.
    pub fn add(&mut self, name: &str, short_name: &str, read: impl Fn() -> Result<Vec<u8>> + 'a) {
        let item = Item::new(name, short_name, Box::new(read));
        match has_ending(name, &["zip"]).then(|| (item.read)()) {
            Some(Ok(bytes)) if archive::is_zip(&bytes) => {
                let members = self.members(&item, &bytes);
                self.items.extend(members);
            }
            Some(Ok(_)) => self.items.push(item.refused(Fault::Damaged)),
            _ => self.items.push(item),
        }
    }

    /// Adds a file, or a folder's art in order of name. Returns the files that were added.
    pub fn add_path(&mut self, files: &Rc<dyn Files>, path: &Path) -> Result<Vec<PathBuf>> {
        let is_folder = followed_entry(&**files, path) == Some(Entry::Folder);
        let found = if is_folder { self.search(&**files, path, 0)? } else { vec![path.into()] };
        if found.is_empty() {
            return Err(Error::failure(format!(
                "the folder {} has no .ans, .xb, .bin or text files; name another folder, or the files themselves",
                printable(path)
            )));
        } else if !is_folder && files.entry(path).is_none() {
            files.load(path, art::LARGEST_FILE)?;
        }
        for file in &found {
            let inside = file.strip_prefix(path).ok().filter(|_| is_folder);
            let short_name = inside.or(file.file_name().map(Path::new)).unwrap_or(file);
            let (name, files, owned) = (file.to_string_lossy(), Rc::clone(files), file.clone());
            let limit = if has_ending(&name, &["zip"]) { LARGEST_ZIP } else { art::LARGEST_FILE };
            self.add(&name, &short_name.to_string_lossy(), move || files.load(&owned, limit));
        }
        Ok(found)
    }

    /// The art in a folder. One that has none stands for the packs in it, zipped or not.
    fn search(&mut self, files: &dyn Files, folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
        let mut entries =
            files.list(folder).map_err(|cause| Error::file("read", folder, &cause))?;
        entries.sort_by_cached_key(|(name, _)| (name.to_ascii_lowercase(), name.clone()));
        let (mut plain_files, mut folders) = (Vec::new(), Vec::new());
        for (name, entry) in entries {
            let path = folder.join(&name);
            let linked = (entry == Entry::Link).then(|| followed_entry(files, &path)).flatten();
            match (entry, linked) {
                (Entry::Folder, _) if !name.to_string_lossy().starts_with('.') => {
                    folders.push(path)
                }
                (Entry::Folder, _) | (_, Some(Entry::Folder)) => {}
                (Entry::Other, _) | (_, Some(Entry::Other)) => self.remarks.push(format!(
                    "{}: left out {}, which is a pipe or a device",
                    printable(folder),
                    printable(name.as_ref())
                )),
                _ => plain_files.push(path),
            }
        }
        let has_art = plain_files.iter().any(|path| art::is_art_name(&path.to_string_lossy()));
        let (mut found, others): (Vec<_>, Vec<_>) = plain_files.into_iter().partition(|path| {
            let name = path.to_string_lossy();
            if has_art { art::is_art_name(&name) } else { has_ending(&name, &["zip"]) }
        });
        // A pack's own subfolders belong to it, but those of a folder that was named do not.
        if depth < DEEPEST_FOLDER && (depth > 0 || !has_art) {
            for inner in folders {
                match self.search(files, &inner, depth + 1) {
                    Ok(more) => found.extend(more),
                    Err(error) => self.remarks.push(error.to_string()),
                }
            }
        }
        if !found.is_empty() {
            self.remark_on_left_out(&printable(folder), others.len());
        }
        Ok(found)
    }

    fn remark_on_left_out(&mut self, place: &str, count: usize) {
        if count > 0 {
            let files = text::counted(count, "file");
            self.remarks
                .push(format!("{place}: left out {files} not named as ANSI, text, XBin or BIN"));
        }
    }

    /// An archive's art in order of name, or else one item that says why there is none.
    fn members(&mut self, zip: &Item, bytes: &[u8]) -> Vec<Item<'a>> {
        let is_wanted = |path: &str, length| {
            art::is_art_name(path)
                || length <= LARGEST_UNKNOWN_MEMBER && !has_ending(path, &ENDINGS_OF_OTHER_FILES)
        };
        let mut members = match archive::unpack_from_zip(bytes, is_wanted) {
            Ok(members) => members,
            Err(fault) => return vec![zip.refused(fault)],
        };
        members.sort_by_cached_key(|(path, _)| (path.to_lowercase(), path.clone()));
        let (count, mut items, mut length) = (members.len(), Vec::new(), 0);
        for (path, unpacked) in members {
            let item = |read| Item::new(&format!("{}/{path}", zip.name), &path, read);
            match unpacked {
                Some(Ok(bytes)) if art::is_art_name(&path) || looks_like_art(&bytes) => {
                    length += bytes.len();
                    items.push(item(Box::new(move || Ok(bytes.clone()))));
                }
                Some(Err(fault)) if art::is_art_name(&path) => {
                    items.push(item(Box::new(|| Ok(Vec::new()))).refused(fault))
                }
                _ => {}
            }
        }
        if items.is_empty() {
            return vec![zip.refused(
                "holds no ANSI, text, XBin or BIN files; check that it is the right file",
            )];
        } else if self.unpacked_bytes + length > MOST_UNPACKED {
            return vec![zip.refused(
                "would take the packs together past the limit of 256 MiB; open it alone",
            )];
        }
        self.unpacked_bytes += length;
        self.remark_on_left_out(&zip.name, count - items.len());
        items
    }

    /// Reads a picture. If the file turns out to be a ZIP archive, its art takes its place.
    pub fn open(&mut self, index: usize) -> Result<Rc<Art>> {
        if let Some((_, art)) = self.last_opened.as_ref().filter(|(last, _)| *last == index) {
            return Ok(Rc::clone(art));
        }
        let opened = self.read(index).map(Rc::new);
        match &opened {
            Ok(art) => self.last_opened = Some((index, Rc::clone(art))),
            Err(error) => drop(self.failures.insert(index, error.clone())),
        }
        opened
    }

    fn read(&mut self, index: usize) -> Result<Art> {
        let mut bytes = (self.items[index].read)()?;
        if archive::is_zip(&bytes) {
            let zip = self.items.remove(index);
            let members = self.members(&zip, &bytes);
            let moved = self.failures.split_off(&(index + 1)).into_iter();
            self.failures.extend(moved.map(|(place, error)| (place + members.len() - 1, error)));
            self.items.splice(index..index, members);
            self.last_opened = None;
            bytes = (self.items[index].read)()?;
        }
        let art = Art::read(&self.items[index].name, &bytes, &self.choices)?;
        (self.check)(&art).map(|()| art)
    }

    /// Fails if there is only one file and it cannot be shown, which needs no screen to say.
    pub fn check_lone_file(&mut self) -> Result<()> {
        match (self.count() > 0).then(|| self.open(0)) {
            Some(Err(error)) if self.count() == 1 => Err(error),
            _ => Ok(()),
        }
    }

    pub fn short_name(&self, index: usize) -> &str {
        &self.items[index].short_name
    }

    /// An empty record if it has none. No picture is drawn for this, so a list is quick.
    pub fn sauce(&self, index: usize) -> &Sauce {
        let item = &self.items[index];
        let find = || (item.read)().ok().and_then(|bytes| Sauce::find(&bytes));
        item.sauce.get_or_init(|| find().unwrap_or_default())
    }
}

impl<'a> Item<'a> {
    fn new(name: &str, short_name: &str, read: Reader<'a>) -> Self {
        let (name, short_name) = (text::printable(name), text::printable(short_name));
        Self { name, short_name, read, sauce: OnceCell::new() }
    }

    /// An item of the same name that cannot be read. `reason` is the rest of a sentence about it.
    fn refused<'b>(&self, reason: impl std::fmt::Display) -> Item<'b> {
        let error = Error::failure(format!("cannot view {}: it {reason}", self.name));
        Item::new(&self.name, &self.short_name, Box::new(move || Err(error.clone())))
    }
}

fn followed_entry(files: &dyn Files, path: &Path) -> Option<Entry> {
    files.entry(&files.resolve(path).ok()?)
}

fn printable(path: &Path) -> String {
    text::printable(&path.to_string_lossy())
}

fn looks_like_art(bytes: &[u8]) -> bool {
    match Sauce::find(bytes).map_or(FileKind::Unstated, |sauce| sauce.kind) {
        FileKind::Unstated => art::has_sequences(bytes) && !bytes[..bytes.len() / 2].contains(&0),
        kind => !matches!(kind, FileKind::Other(_)),
    }
}
