//! The file chooser: recent files and addresses, and then a folder to walk through.

use super::{
    Chosen,
    list::{ListPage, ListRow, Picked},
    recent::recent,
};
use crate::{
    Error, Machine, Result, archive,
    hardware::Colour::{LightCyan, LightGreen, Yellow},
    machine::KeySource,
    programs::{cpm, viewer::art},
    storage::{Entry, Files},
    text::has_ending,
};
use std::path::{Path, PathBuf};

const MOST_RECENT_SHOWN: usize = 5;
/// The name under which a recording holds what was chosen.
const RECORDED: &str = "chosen";

/// What the chooser lists. Whatever is chosen opens as what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    AnyFile,
    /// The same, but the user has named the folder, so nothing recent stands before it.
    FileInFolder,
    Cpm,
    Art,
    Address,
}

impl Wanted {
    fn lists_name(self, name: &str) -> bool {
        match self {
            Self::AnyFile | Self::FileInFolder => true,
            Self::Cpm => has_ending(name, &["com", "cpm", "sub"]) || archive::is_packed_name(name),
            Self::Art => art::is_art_name(name) || has_ending(name, &["zip"]),
            Self::Address => false,
        }
    }

    fn lists(self, chosen: &Chosen) -> bool {
        match (self, chosen) {
            (_, Chosen::File(path)) => self.lists_name(&path.to_string_lossy()),
            (Self::AnyFile, _) | (Self::Cpm, Chosen::Prompt(_)) => true,
            (Self::Art, Chosen::Pictures(_)) | (Self::Address, Chosen::Address(_)) => true,
            _ => false,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::AnyFile | Self::FileInFolder => "Files",
            Self::Cpm => "CP/M",
            Self::Art => "Art",
            Self::Address => "Connect",
        }
    }
}

/// What picking a row does.
#[derive(Clone)]
enum RowAction {
    Open(Chosen),
    Enter(PathBuf),
    /// Has the host ask for files from outside its storage.
    AskHost,
}

/// `None` if the user goes back. `folder` is where the chooser starts, and where it was left.
/// `ports` are the serial ports to offer, and `None` on a host that can connect to nothing.
pub(crate) fn choose(
    machine: &mut Machine,
    wanted: Wanted,
    folder: &mut PathBuf,
    ports: Option<Vec<String>>,
) -> Result<Option<Chosen>> {
    let files = machine.files();
    let (mut shows_recent, mut notice, mut came_from) =
        (wanted != Wanted::FileInFolder, String::new(), None);
    loop {
        *folder = files.resolve(folder).unwrap_or_else(|_| folder.clone());
        let mut choices = Vec::new();
        if shows_recent {
            let mut all = recent(&*files, machine.folders());
            all.retain(|it| {
                wanted.lists(it) && (ports.is_some() || !matches!(it, Chosen::Address(_)))
            });
            let most = if wanted == Wanted::Address { all.len() } else { MOST_RECENT_SHOWN };
            choices.extend(all.into_iter().take(most).map(|it| recent_row(&*files, it)));
        }
        let mut page = if wanted == Wanted::Address {
            let port_row = |port: &String| {
                (ListRow::new(port, "serial port"), RowAction::Open(Chosen::Address(port.clone())))
            };
            choices.extend(ports.iter().flatten().map(port_row));
            let mut page = ListPage::new(wanted.title(), "Where is the computer?");
            page.typing_hint = Some("type HOST, HOST:PORT, tcp://HOST:PORT or a port");
            page
        } else {
            choices.extend(action_rows(machine, wanted, folder));
            match folder_rows(&*files, wanted, folder) {
                Ok(rows) => choices.extend(rows),
                Err(error) => notice = error.to_string(),
            }
            let mut page = ListPage::new(wanted.title(), &shown_folder(&*files, folder));
            (page.typing_hint, page.goes_up) = (Some("type a name or a path"), true);
            page
        };
        let (rows, actions): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let was_left =
            |it: &RowAction| matches!(it, RowAction::Enter(to) if Some(to) == came_from.as_ref());
        let starts_above =
            matches!(actions.first(), Some(RowAction::Enter(to)) if Some(&**to) == folder.parent());
        page.selected = actions.iter().position(was_left).unwrap_or(starts_above.into());
        page.notice = std::mem::take(&mut notice);
        let action = match page.pick(machine, &rows)? {
            Picked::Back => return Ok(None),
            Picked::Row(index) => Some(actions[index].clone()),
            Picked::Up => folder.parent().map(|parent| RowAction::Enter(parent.into())),
            Picked::Typed(text) => typed_action(&*files, wanted, folder, text.trim()),
        };
        // The folders and the recent files may differ in a replay, so it goes by what was chosen.
        let is_replay = machine.key_source() == KeySource::Recording;
        let action =
            if is_replay { machine.replayed_value(RECORDED).map(RowAction::Open) } else { action };
        match action {
            Some(RowAction::Open(chosen)) => {
                machine.record_value(RECORDED, &chosen);
                return Ok(Some(chosen));
            }
            Some(RowAction::Enter(next)) => {
                (came_from, shows_recent) = (Some(std::mem::replace(folder, next)), false);
            }
            Some(RowAction::AskHost) => machine.ask_host_for_files(),
            None => {}
        }
    }
}

fn recent_row(files: &dyn Files, chosen: Chosen) -> (ListRow, RowAction) {
    let (label, note) = match &chosen {
        Chosen::File(path) => (shown_path(files, path), "recent"),
        Chosen::Pictures(folder) => (shown_folder(files, folder), "recent art"),
        Chosen::Prompt(folder) => (shown_folder(files, folder), "recent drive A"),
        Chosen::Address(address) => (address.clone(), "recent"),
    };
    let mut row = ListRow::new(label, note);
    row.ink = LightGreen;
    (row, RowAction::Open(chosen))
}

/// The rows that stand before a folder's own.
fn action_rows(machine: &mut Machine, wanted: Wanted, folder: &Path) -> Vec<(ListRow, RowAction)> {
    let is_page = machine.host_with_downloads().is_some();
    // There the top folder holds the games' saves, and CP/M has one of its own.
    let is_top_of_page = is_page && folder.parent().is_none();
    let drive_a =
        if is_top_of_page { machine.data_folder(cpm::ARCHIVES_FOLDER) } else { folder.into() };
    let whole_folder = match wanted {
        Wanted::Cpm => Some(("The A> prompt", Chosen::Prompt(drive_a))),
        Wanted::Art if !is_top_of_page => {
            Some(("All the art in this folder", Chosen::Pictures(folder.into())))
        }
        _ => None,
    };
    let actions = [
        is_page.then_some(("Files from this device...", RowAction::AskHost)),
        whole_folder.map(|(label, chosen)| (label, RowAction::Open(chosen))),
    ];
    let row = |(label, action)| {
        let mut row = ListRow::new(label, "");
        row.ink = Yellow;
        (row, action)
    };
    actions.into_iter().flatten().map(row).collect()
}

/// The folder above, then the folders and the files in this one. Hidden names are left out.
fn folder_rows(
    files: &dyn Files,
    wanted: Wanted,
    folder: &Path,
) -> Result<Vec<(ListRow, RowAction)>> {
    let listing = files.list(folder).map_err(|cause| Error::file("read", folder, &cause))?;
    let mut entries = Vec::new();
    for (name, entry) in listing {
        let (path, name) = (folder.join(&name), name.to_string_lossy().into_owned());
        let is_folder =
            entry == Entry::Folder || entry == Entry::Link && cpm::is_folder(files, &path);
        if !name.starts_with('.')
            && entry != Entry::Other
            && (is_folder || wanted.lists_name(&name))
        {
            entries.push((!is_folder, name.to_lowercase(), name, path));
        }
    }
    entries.sort_unstable();
    let above = folder.parent().map(|parent| (false, String::new(), "..".into(), parent.into()));
    let row = |(is_file, _, name, path): (bool, String, String, PathBuf)| {
        if is_file {
            return (ListRow::new(name, ""), RowAction::Open(Chosen::File(path)));
        }
        let mut row = ListRow::new(name + "/", "folder");
        row.ink = LightCyan;
        (row, RowAction::Enter(path))
    };
    Ok(above.into_iter().chain(entries).map(row).collect())
}

fn typed_action(
    files: &dyn Files,
    wanted: Wanted,
    folder: &Path,
    typed: &str,
) -> Option<RowAction> {
    // A terminal puts quotes around a file that is dropped on it.
    let typed = Some(typed.trim_matches(['\'', '"'])).filter(|typed| !typed.is_empty())?;
    let open_address = |address: String| Some(RowAction::Open(Chosen::Address(address)));
    if typed.contains("://") {
        return open_address(typed.into());
    }
    if wanted == Wanted::Address {
        let number = typed.get(3..).filter(|_| typed.to_ascii_uppercase().starts_with("COM"));
        let is_port =
            typed.contains(['/', '\\']) || number.is_some_and(|it| it.parse::<u8>().is_ok());
        return open_address(if is_port { typed.into() } else { format!("telnet://{typed}") });
    }
    let path = match (Path::new(typed).strip_prefix("~"), files.home_folder()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(typed),
    };
    Some(match cpm::is_folder(files, &path) {
        true => RowAction::Enter(path),
        false => RowAction::Open(Chosen::File(path)),
    })
}

fn shown_path(files: &dyn Files, path: &Path) -> String {
    let in_home = files.home_folder().and_then(|home| path.strip_prefix(home).ok());
    in_home.map_or(path.into(), |rest| Path::new("~").join(rest)).display().to_string()
}

fn shown_folder(files: &dyn Files, folder: &Path) -> String {
    match shown_path(files, &folder.join("")) {
        top if top.is_empty() => "Your files".into(),
        path => path,
    }
}
