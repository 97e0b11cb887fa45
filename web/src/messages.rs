//! What passes between the module and the page. `site/messages.js` has the same types.

use crate::keys::BrowserKey;
use glasstty::built_in::FileKind;
use serde::{Deserialize, Serialize};

/// What the page is told. It does not answer.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Update<'a> {
    /// Comes with the RGBA bytes of the rectangle that changed.
    Picture {
        size: (usize, usize),
        left: usize,
        top: usize,
        width: usize,
    },
    Text {
        text: &'a str,
    },
    Buttons {
        buttons: Vec<PageButton<'a>>,
    },
    /// In the canvas's pixels. A graphics mode has none.
    Cursor {
        place: Option<(usize, usize)>,
    },
    Selection {
        text: Option<String>,
    },
    Appearance {
        scale: Option<u8>,
        full_screen: bool,
    },
    InputMode {
        guest: bool,
        clicks: bool,
        keypad_moves: bool,
        has_unsaved_work: bool,
    },
    /// The answer to an [`Input::Check`].
    Verdict {
        role: Option<FileRole>,
        refusal: Option<String>,
    },
    /// Comes with the file's bytes.
    Download {
        name: &'a str,
    },
    /// The user wants the browser's own chooser of files.
    AskForFiles,
    /// Comes with 16-bit samples, which replace whatever is sounding.
    Sound {
        rate: u32,
    },
    Title {
        text: &'a str,
    },
    Notice {
        text: &'a str,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageButton<'a> {
    pub label: &'a str,
    pub is_enabled: bool,
    pub is_keyboard: bool,
    /// Across and down from the middle of the direction pad.
    pub on_pad: Option<(i8, i8)>,
}

/// What the module waits for an answer to.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Question<'a> {
    Start,
    /// `is_idle` says that only the user can make anything happen.
    Input {
        milliseconds: Option<f64>,
        is_idle: bool,
    },
    /// The job that an [`Input::MakeWay`] was for.
    NextJob,
    /// The bytes of one of the files of a [`Job::Open`] or a [`Job::Import`].
    Opened {
        index: usize,
    },
    Read {
        name: &'a str,
    },
    Write {
        name: &'a str,
    },
    /// Comes with the bytes of all pieces. `places` has the offset and the length of each.
    Patch {
        name: &'a str,
        places: Vec<(u64, usize)>,
        length: Option<u64>,
    },
    /// The answer is a [`FileVersion`], if there is such a file.
    Version {
        name: &'a str,
    },
    Remove {
        name: &'a str,
    },
    Names,
    NamesAround {
        name: &'a str,
    },
    Lock {
        name: &'a str,
        wait: bool,
    },
    Unlock {
        name: &'a str,
    },
}

#[derive(Deserialize)]
pub struct FileVersion {
    pub size: u64,
    pub stamp: u64,
}

/// What the address asks for.
#[derive(Deserialize)]
pub struct Start {
    pub program: Option<String>,
    pub seed: Option<String>,
    pub now: Option<String>,
    pub settings: Vec<(String, String)>,
    pub view: View,
}

/// The canvas, and how the user wants to see it.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub size: (usize, usize),
    pub full_screen: bool,
    pub blinks: bool,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Input {
    Key {
        key: BrowserKey,
    },
    Paste {
        text: String,
    },
    /// `at` is the place of the tap on the page.
    Button {
        label: String,
        at: Option<(i32, i32)>,
    },
    Press {
        x: i32,
        y: i32,
    },
    Drag {
        x: i32,
        y: i32,
    },
    Release,
    Wheel {
        steps: isize,
    },
    View {
        view: View,
    },
    /// What is this file? Comes with its bytes.
    Check {
        name: String,
        /// The user has said that it is one.
        is_backup: bool,
    },
    /// The running program is to save and end, because the page has another job.
    MakeWay,
    /// The Files dialog or another tab has changed the storage.
    FilesChanged,
    /// Another tab needs the storage.
    HangUp,
    Timeout,
}

/// As much of a file's kind as the page needs, to know where to store it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum FileRole {
    CpmProgram,
    CpmArchive,
    DoomSave,
    Text,
    Other,
}

impl From<FileKind> for FileRole {
    fn from(kind: FileKind) -> Self {
        match kind {
            FileKind::CpmProgram => Self::CpmProgram,
            FileKind::CpmArchive => Self::CpmArchive,
            FileKind::DoomSave => Self::DoomSave,
            FileKind::Text | FileKind::ShortLines => Self::Text,
            _ => Self::Other,
        }
    }
}

/// Something to run.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Job {
    Menu,
    Program { name: String },
    Open { names: Vec<String> },
    Import { name: String },
    Cpm { name: String, arguments: Vec<String> },
    UndoCpm { folder: String },
}

/// The answer to a question about storage or a file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome<T> {
    Done(T),
    Full,
    Failed(String),
}

impl<T> Outcome<T> {
    pub fn into_result(self) -> std::io::Result<T> {
        use std::io::{Error, ErrorKind};
        match self {
            Self::Done(value) => Ok(value),
            Self::Full => Err(Error::new(ErrorKind::StorageFull, "the browser's storage is full")),
            Self::Failed(reason) => Err(Error::other(reason)),
        }
    }
}
