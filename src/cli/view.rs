//! `glasstty view`: finds the art files that were named, for the gallery to show.

use super::{
    options::ScreenOptions,
    output,
    session::{ProgramNeeds, Session},
    type_file::run_with_whole_screenshot,
};
use crate::{
    Error, Result,
    hardware::{AnsiSys, Device},
    host::picture::{Shape, check_png_size},
    programs::viewer::{
        art::{self, Choices, Encoding},
        gallery::{self, Fixed, GalleryOptions},
        pack::Pack,
    },
    storage::{Disk, Files, file_uses, is_device},
};
use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Path, PathBuf},
    process::ExitCode,
    rc::Rc,
    time::Duration,
};

const STDIN: &str = "-";

#[derive(clap::Args, Debug, Default)]
pub(super) struct Args {
    /// ANSI, text, XBin or BIN files or VT100 animations, or folders or ZIP packs of them; - is standard input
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
    /// The characters of pictures that do not name theirs, or name them wrongly: a DOS code page such
    /// as 437, 850 or 866, latin-1 for the Amiga, or utf-8
    #[arg(long, value_name = "PAGE")]
    code_page: Option<Encoding>,
    /// Start with a slideshow, in which each picture stays for so many seconds [default: 5]
    #[arg(long, value_name = "SECONDS", require_equals = true, conflicts_with = "info", value_parser = clap::value_parser!(u32).range(1..=3600))]
    slideshow: Option<Option<u32>>,
    /// Accepted as for `type`; a screenshot always has the whole picture
    #[arg(long, hide = true)]
    whole: bool,
    #[command(flatten)]
    screen: ScreenOptions,
}

/// For `glasstty FILE…`.
pub(super) fn open(files: Vec<PathBuf>, screen: ScreenOptions) -> Result<ExitCode> {
    run(Args { files, screen, ..Args::default() })
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let reads_stdin = args.files.iter().any(|file| file == Path::new(STDIN));
    let mut session = Session::prepare(
        &args.screen,
        ProgramNeeds { title: "view", reads_stdin, ..ProgramNeeds::default() },
    )?;
    if session.settings.terminal_for_run().is_some() {
        return Err(Error::usage(
            "each picture is shown on what it was made for, so leave out --emulate; `glasstty type` shows a file on a terminal",
        ));
    }
    let mut pack = gather(&args, &session)?;
    if args.info {
        args.screen.refuse_for_listing("--info", &[crate::settings::SettingName::Adapter])?;
        let mut index = 0;
        while index < pack.count() {
            if let Ok(art) = pack.open(index) {
                let gap = if index + 1 < pack.count() { "\n\n" } else { "\n" };
                output::print(&(art.details().join("\n") + gap))?;
            }
            index += 1;
        }
        return outcome(pack);
    }
    pack.check_lone_file()?;
    // The first device decides which options have an effect, such as a terminal's phosphor.
    let device: Box<dyn Device> = match pack.open(0) {
        Ok(art) if art.picture.face.is_some() && args.screen.dump_vram.is_none() => {
            Box::new(Fixed(art.picture.clone()))
        }
        _ => Box::new(AnsiSys::new(session.settings.adapter)),
    };
    let has_keys = !args.screen.headless || args.screen.keys.is_some();
    let options = GalleryOptions {
        has_status_bar: has_keys,
        plays_animations: has_keys || !args.screen.record.is_empty(),
        slideshow: args.slideshow.map(|seconds| {
            Duration::from_secs(seconds.unwrap_or(gallery::USUAL_SLIDE_SECONDS).into())
        }),
    };
    run_with_whole_screenshot(&mut session, device, |machine| {
        gallery::run(machine, &mut pack, options)
    })?;
    outcome(pack)
}

/// The files as they were named, with the art of each folder and archive in its place.
fn gather(args: &Args, session: &Session) -> Result<Pack<'static>> {
    let mut pack = Pack::new(Choices {
        adapter: session.settings.adapter,
        columns: args.columns.map(usize::from),
        ice_colours: args.ice,
        encoding: args.code_page,
    });
    let (disk, mut streams): (Rc<dyn Files>, _) = (Rc::new(Disk), BTreeMap::new());
    for path in &args.files {
        if path != STDIN && !is_device(path) {
            // Even a picture that the user never gets to must not be written over.
            pack.add_path(&disk, path)?.iter().for_each(|file| file_uses::note(file));
            continue;
        }
        // A pipe can be read only once, and it may block, so it is read while Ctrl-C still works.
        let read = || if path == STDIN { read_stdin() } else { Disk.load(path, art::LARGEST_FILE) };
        let bytes = streams.entry(path).or_insert_with(read).clone();
        let name = if path == STDIN { "standard input".into() } else { path.to_string_lossy() };
        pack.add(&name, &name, move || bytes.clone());
    }
    pack.remarks.drain(..).for_each(|remark| output::remark(&remark));
    if args.screen.screenshot.is_some() {
        let (rasteriser, shape) = (session.rasteriser()?, Shape::new(args.screen.aspect));
        pack.check = Box::new(move |art| {
            check_png_size(&art.picture.frame(), &rasteriser, shape)
                .map_err(|cause| Error::failure(format!("{}: {cause}", art.name)))
        });
    }
    Ok(pack)
}

/// Stops far enough past the limit for the excess to be noticed.
fn read_stdin() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match io::stdin().take(2 * art::LARGEST_FILE).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(cause) => Err(Error::file("read", "standard input".as_ref(), &cause)),
    }
}

/// Reports every failure, the last by returning it.
fn outcome(mut pack: Pack) -> Result<ExitCode> {
    pack.remarks.iter().for_each(|remark| output::remark(remark));
    let last = pack.failures.pop_last();
    pack.failures.values().for_each(|error| output::remark(&format!("glasstty: {error}")));
    last.map_or(Ok(ExitCode::SUCCESS), |(_, error)| Err(error))
}
