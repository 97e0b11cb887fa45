//! `glasstty view`: finds the art files that were named, for the gallery to show.

use super::{
    options::ScreenOptions,
    output,
    session::{ProgramNeeds, Session},
    type_file::run_with_whole_screenshot,
};
use crate::{
    Error, Result,
    hardware::{AnsiSys, Rasteriser},
    host::picture::{Shape, check_png_size},
    programs::viewer::{
        art::{self, Art, Choices},
        gallery,
    },
    storage::{Disk, Files, file_uses, is_device},
    text,
};
use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Path, PathBuf},
    process::ExitCode,
};

const STDIN: &str = "-";

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// ANSI, text, XBin or BIN files, or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print each picture's title, artist, group and size, and show nothing
    #[arg(long, conflicts_with_all = ["window", "patch", "screenshot", "dump_text", "dump_vram", "record", "capture"])]
    info: bool,
    /// The width of pictures that do not give theirs, or give it wrongly
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=art::MOST_COLUMNS as i64))]
    columns: Option<u16>,
    /// Show bright backgrounds in place of blinking (iCE colours), whatever the files say
    #[arg(long)]
    ice: bool,
    /// Accepted as for `type`; a screenshot always has the whole picture
    #[arg(long, hide = true)]
    whole: bool,
    #[command(flatten)]
    screen: ScreenOptions,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let reads_stdin = args.files.iter().any(|file| file == Path::new(STDIN));
    let mut session = Session::prepare(
        &args.screen,
        ProgramNeeds {
            title: "view",
            reads_stdin,
            keeps_function_keys: true,
            ..ProgramNeeds::default()
        },
    )?;
    if session.settings.terminal_for_run().is_some() {
        return Err(Error::usage(
            "art is drawn for a PC, so leave out --emulate; `glasstty type` shows a file on a terminal",
        ));
    }
    let shape = Shape::new(args.screen.aspect);
    let mut files = ArtFiles {
        paths: list(&args.files)?,
        streams: read_streams(&args.files),
        choices: Choices {
            adapter: session.settings.adapter,
            columns: args.columns.map(usize::from),
            ice_colours: args.ice,
        },
        screenshot: args.screen.screenshot.is_some().then_some((session.rasteriser()?, shape)),
        failures: BTreeMap::new(),
    };
    let count = files.paths.len();
    if args.info {
        args.screen.refuse_for_listing("--info", &[crate::settings::SettingName::Adapter])?;
        for index in 0..count {
            if let Ok(art) = files.open(index) {
                let gap = if index + 1 < count { "\n\n" } else { "\n" };
                output::print(&(art.details().join("\n") + gap))?;
            }
        }
        return files.outcome();
    }
    // A lone file that cannot be shown needs no screen to say so.
    let mut first = Some(files.open(0));
    if let Some(Err(error)) = first.take_if(|first| first.is_err() && count == 1) {
        return Err(error);
    }
    let device = Box::new(AnsiSys::new(session.settings.adapter));
    run_with_whole_screenshot(&mut session, device, |machine| {
        gallery::run(machine, count, |index| first.take().unwrap_or_else(|| files.open(index)))
    })?;
    files.outcome()
}

/// The files as they were named, with each folder's art in its place in order of name.
fn list(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in named {
        if path == Path::new(STDIN)
            || !path.metadata().map_err(|cause| Error::file("read", path, &cause))?.is_dir()
        {
            paths.push(path.clone());
            continue;
        }
        let entries = Disk.list(path).map_err(|cause| Error::file("read", path, &cause))?;
        let files =
            entries.into_iter().map(|(name, _)| name).filter(|name| !path.join(name).is_dir());
        let (special, files): (Vec<_>, Vec<_>) =
            files.partition(|name| is_device(&path.join(name)));
        let (mut names, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|name| art::is_art_name(&name.to_string_lossy()));
        let folder = text::printable(&path.to_string_lossy());
        for name in special {
            let name = name.display();
            output::remark(&format!("{folder}: left out {name}, which is a pipe or a device"));
        }
        if names.is_empty() {
            return Err(Error::failure(format!(
                "the folder {folder} has no .ans, .xb, .bin or text files; name another folder, or the files themselves"
            )));
        }
        if !others.is_empty() {
            let others = text::counted(others.len(), "file");
            output::remark(&format!(
                "{folder}: left out {others} not named as ANSI, text, XBin or BIN"
            ));
        }
        names.sort_by_cached_key(|name| (name.to_ascii_lowercase(), name.clone()));
        paths.extend(names.iter().map(|name| path.join(name)));
    }
    // Even a picture that the user never gets to must not be written over.
    paths.iter().for_each(|path| file_uses::note(path));
    Ok(paths)
}

/// Reads standard input and the pipes that were named. Each can be read only once, and it may
/// block, so this is done while Ctrl-C still works as usual.
fn read_streams(named: &[PathBuf]) -> BTreeMap<PathBuf, Result<Vec<u8>>> {
    let mut streams = BTreeMap::new();
    for path in named.iter().filter(|path| *path == STDIN || is_device(path)) {
        streams.entry(path.clone()).or_insert_with(|| {
            if path == STDIN { read_stdin() } else { Disk.load(path, art::LARGEST_FILE) }
        });
    }
    streams
}

/// Stops far enough past the limit for the excess to be noticed.
fn read_stdin() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match io::stdin().take(2 * art::LARGEST_FILE).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(cause) => Err(Error::file("read", "standard input".as_ref(), &cause)),
    }
}

/// Reads the pictures by their number, and remembers which could not be read.
struct ArtFiles {
    paths: Vec<PathBuf>,
    streams: BTreeMap<PathBuf, Result<Vec<u8>>>,
    choices: Choices,
    /// How the screenshot will be drawn, if one was asked for.
    screenshot: Option<(Rasteriser, Shape)>,
    failures: BTreeMap<usize, Error>,
}

impl ArtFiles {
    fn open(&mut self, index: usize) -> Result<Art> {
        self.read(&self.paths[index])
            .inspect_err(|error| drop(self.failures.insert(index, error.clone())))
    }

    fn read(&self, path: &Path) -> Result<Art> {
        let name = if path == STDIN { "standard input".into() } else { path.to_string_lossy() };
        let stream = self.streams.get(path).cloned();
        let bytes = stream.unwrap_or_else(|| Disk.load(path, art::LARGEST_FILE))?;
        let art = Art::read(&name, &bytes, &self.choices)?;
        if let Some((rasteriser, shape)) = &self.screenshot {
            check_png_size(&art.picture.frame(), rasteriser, *shape)
                .map_err(|cause| Error::failure(format!("{}: {cause}", art.name)))?;
        }
        Ok(art)
    }

    /// Reports every failure, the last by returning it.
    fn outcome(mut self) -> Result<ExitCode> {
        let last = self.failures.pop_last();
        self.failures.values().for_each(|error| output::remark(&format!("glasstty: {error}")));
        last.map_or(Ok(ExitCode::SUCCESS), |(_, error)| Err(error))
    }
}
