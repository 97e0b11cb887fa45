//! `glasstty type`: its options, and the file or pipe that it reads.

use super::{
    options::ScreenOptions,
    output,
    recorders::Screenshot,
    session::{ProgramNeeds, Session},
};
use crate::{
    Error, Machine, Result,
    hardware::{AnsiSys, Device, ansi_sys::DosText},
    host::line::Incoming,
    programs::viewer::{
        self, advice, art,
        sauce::Sauce,
        typing::{ByteSource, TypedStream},
    },
};
use std::{
    any::Any,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    process::ExitCode,
    task::Waker,
};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// ANSI art or a capture; - is standard input
    file: PathBuf,
    /// List the stream command by command in words, marking with ?? what the device does not know
    #[arg(long, conflicts_with_all = ["window", "patch", "screenshot", "dump_text", "dump_vram", "record", "capture"])]
    trace: bool,
    /// Put the whole picture in the screenshot, with all that scrolled away
    #[arg(long, requires = "screenshot")]
    whole: bool,
    /// Send the bytes as they are, without DOS's handling of tabs and Ctrl-Z, or a CR before each LF of a .vt file
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    screen: ScreenOptions,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let reads_stdin = args.file == Path::new("-");
    let title =
        crate::text::printable(&args.file.file_name().unwrap_or_default().to_string_lossy());
    let mut session = Session::prepare(
        &args.screen,
        ProgramNeeds {
            title: &title,
            reads_stdin,
            keeps_function_keys: true,
            ..ProgramNeeds::default()
        },
    )?;
    let is_animation = art::is_vt100_name(&title);
    let description = session.description(if is_animation { "vt100" } else { "ansi.sys" })?;
    let mut device = description.device(session.settings.adapter);
    let mut input = InputFile::open(&args.file)?;
    let mut stream = TypedStream::default();
    stream.name = input.name.display().to_string();
    if let Some(console) = (device.as_mut() as &mut dyn Any).downcast_mut::<AnsiSys>() {
        let (sauce, start) = input.look_ahead().map_err(|cause| input.failure(&cause))?;
        stream.suits_view =
            !start.is_empty() && advice::view_shows_better(&stream.name, &start, sauce.as_ref());
        sauce.map_or(Ok(()), |sauce| stream.follow_sauce(&sauce, console))?;
        let can_scroll = !session.options.headless || session.options.keys.is_some();
        if args.whole || can_scroll {
            console.keep_history(viewer::KEPT_ROWS);
        }
        stream.dos = (!args.raw).then(DosText::default);
    } else {
        // A trace gives offsets in the file, so it gets the file's own bytes.
        stream.adds_returns = is_animation && !args.raw && !args.trace;
    }
    if args.trace {
        use crate::settings::SettingName::{Adapter, Emulate};
        args.screen.refuse_for_listing("--trace", &[Emulate, Adapter])?;
        return stream
            .trace(&mut input, device.as_mut(), output::print)
            .map(|()| ExitCode::SUCCESS);
    }
    let program = |machine: &mut Machine| {
        input.stop_blocking().map_err(|cause| input.failure(&cause))?;
        stream.show(&mut input, machine, &description)
    };
    match args.whole {
        true => run_with_whole_screenshot(&mut session, device, program),
        false => session.run(device, program),
    }
}

/// Runs a program whose screenshot is to be its whole picture, and not the part that shows.
pub(super) fn run_with_whole_screenshot(
    session: &mut Session,
    device: Box<dyn Device>,
    program: impl FnOnce(&mut Machine) -> Result<()>,
) -> Result<ExitCode> {
    let Some(path) = session.options.screenshot.take() else { return session.run(device, program) };
    let mut screenshot = Screenshot::create(&path, session.options.aspect, session.rasteriser()?)?;
    let mut picture = None;
    let status = session.run(device, |machine| {
        let outcome = program(machine);
        picture = Some(viewer::whole_picture(machine));
        outcome
    })?;
    picture.map_or(Ok(()), |picture| screenshot.take(&picture.frame()))?;
    Ok(status)
}

struct InputFile {
    name: PathBuf,
    file: File,
    /// Reads the file in our place, if reading it may block.
    pipe: Option<Incoming>,
    /// Bytes before the SAUCE record.
    left: u64,
    buffer: Vec<u8>,
}

impl InputFile {
    fn open(path: &Path) -> Result<Self> {
        let (name, file) = if path == Path::new("-") {
            ("standard input".into(), stdin_file())
        } else {
            (path.to_owned(), File::open(path))
        };
        let is_folder = |file: &File| file.metadata().is_ok_and(|found| found.is_dir());
        let file = file.and_then(|file| {
            if is_folder(&file) { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(file) }
        });
        let file = file.map_err(|cause| Error::file("read", &name, &cause))?;
        Ok(Self { name, file, pipe: None, left: u64::MAX, buffer: vec![0; 1 << 16] })
    }

    fn failure(&self, cause: &io::Error) -> Error {
        Error::file("read", &self.name, cause)
    }

    /// From now on a read gives only what has arrived.
    fn stop_blocking(&mut self) -> io::Result<()> {
        if !self.file.metadata().is_ok_and(|found| found.is_file()) {
            self.pipe = Some(Incoming::start(self.file.try_clone()?)?);
        }
        Ok(())
    }

    /// The SAUCE record and the first bytes of a regular file. A pipe's end cannot be seen in time.
    fn look_ahead(&mut self) -> io::Result<(Option<Sauce>, Vec<u8>)> {
        let found = self.file.metadata()?;
        if !found.is_file() {
            return Ok((None, Vec::new()));
        }
        let mut file = &self.file;
        let start = file.stream_position()?;
        let mut read = |from: u64, most: u64| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(from))?;
            file.take(most).read_to_end(&mut bytes)?;
            file.seek(SeekFrom::Start(start)).map(|_| bytes)
        };
        let longest = Sauce::LONGEST as u64;
        let sauce = Sauce::find(&read(found.len().saturating_sub(longest).max(start), longest)?);
        if let Some(sauce) = &sauce {
            self.left = found.len().saturating_sub(start + sauce.length as u64);
        }
        Ok((sauce, read(start, self.left.min(advice::SAMPLE_BYTES as u64))?))
    }
}

impl ByteSource for InputFile {
    fn is_ready(&self, waker: &Waker) -> bool {
        self.pipe.as_ref().is_none_or(|pipe| pipe.is_ready(waker))
    }

    fn read(&mut self) -> Result<Option<&[u8]>> {
        let read = match &self.pipe {
            Some(pipe) => {
                pipe.receive(&mut self.buffer).map(|is_open| is_open.then_some(self.buffer.len()))
            }
            None => (&self.file)
                .take(self.left)
                .read(&mut self.buffer)
                .map(|count| (count > 0).then_some(count)),
        };
        let count = match read {
            Ok(None) => return Ok(None),
            Ok(Some(count)) => count,
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => 0,
            Err(cause) => return Err(self.failure(&cause)),
        };
        self.left -= count as u64;
        Ok(Some(&self.buffer[..count]))
    }
}

fn stdin_file() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}
