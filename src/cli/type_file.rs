//! `glasstty type`: a byte stream on a device, in constant memory.

use super::{
    options::ScreenOptions,
    output,
    recorders::Screenshot,
    session::{Needs, Session},
    which_terminal::OutputSample,
};
use crate::{
    Error, Machine, Result,
    hardware::{AnsiSys, Device, ansi_sys::DosText},
    host::line::Incoming,
    programs::viewer::{
        self, advice,
        sauce::{FileKind, Sauce},
        trace::Trace,
    },
};
use std::{
    any::Any,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    process::ExitCode,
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
    /// Send the bytes straight to ANSI.SYS, without DOS's handling of tabs and Ctrl-Z
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    screen: ScreenOptions,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let reads_stdin = args.file == Path::new("-");
    let title = crate::text::inert(&args.file.file_name().unwrap_or_default().to_string_lossy());
    let mut session = Session::prepare(
        &args.screen,
        Needs { title: &title, reads_stdin, keeps_function_keys: true, ..Needs::default() },
    )?;
    let description = session.description("ansi.sys")?;
    let mut device = description.device(session.adapter());
    let mut stream = Stream::open(&args.file)?;
    if let Some(console) = (device.as_mut() as &mut dyn Any).downcast_mut::<AnsiSys>() {
        stream.prepare(console)?;
        let can_scroll = !session.options.headless || session.options.keys.is_some();
        if args.whole || can_scroll {
            console.keep_history(viewer::KEPT_ROWS);
        }
        stream.dos = (!args.raw).then(DosText::default);
    }
    if args.trace {
        return trace(stream, device.as_mut());
    }
    let (name, suits_view) = (stream.name.clone(), stream.suits_view);
    let program = |machine: &mut Machine| {
        if suits_view {
            let name = crate::text::inert(&name.to_string_lossy());
            machine.farewell(format!(
                "{name} looks like art; `glasstty view` shows it as it was drawn"
            ));
        }
        let shown = show(&mut stream, machine);
        if !suits_view {
            stream.sample.advise(machine, &description);
        }
        shown?;
        viewer::scroll_until_dismissed(machine)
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

fn show(stream: &mut Stream, machine: &mut Machine) -> Result<()> {
    stream.stop_blocking().map_err(|cause| Error::file("read", &stream.name, &cause))?;
    loop {
        machine.wait_for_stream(|waker| {
            stream.pipe.as_ref().is_none_or(|pipe| pipe.is_ready(waker))
        })?;
        match stream.next()? {
            Some(bytes) => machine.write(bytes)?,
            None => return Ok(()),
        }
    }
}

fn trace(mut stream: Stream, device: &mut dyn Device) -> Result<ExitCode> {
    let (mut trace, mut listing) = (Trace::default(), String::new());
    while let Some(bytes) = stream.next()? {
        trace.feed(device, bytes, &mut listing);
        output::print(&std::mem::take(&mut listing))?;
    }
    trace.finish(&mut listing);
    output::print(&listing).map(|()| ExitCode::SUCCESS)
}

struct Stream {
    name: PathBuf,
    file: File,
    /// Reads the file in our place, if reading it may block.
    pipe: Option<Incoming>,
    /// Bytes before the SAUCE record.
    left: u64,
    /// Whether it is art that `view` would show better.
    suits_view: bool,
    dos: Option<DosText>,
    raw: Vec<u8>,
    cooked: Vec<u8>,
    /// Taken before DOS ends the text at Ctrl-Z, which is how a TeleVideo's stream begins.
    sample: OutputSample,
}

impl Stream {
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
        Ok(Self {
            name,
            file,
            pipe: None,
            left: u64::MAX,
            suits_view: false,
            dos: None,
            raw: vec![0; 1 << 16],
            cooked: Vec::new(),
            sample: OutputSample::default(),
        })
    }

    /// From now on [`next`](Self::next) gives only what has arrived.
    fn stop_blocking(&mut self) -> io::Result<()> {
        if !self.file.metadata().is_ok_and(|found| found.is_file()) {
            self.pipe = Some(Incoming::start(self.file.try_clone()?)?);
        }
        Ok(())
    }

    /// Sets the console up as the file's SAUCE record says. A pipe's end cannot be seen in time.
    fn prepare(&mut self, console: &mut AnsiSys) -> Result<()> {
        let Some(sauce) =
            self.look_ahead().map_err(|cause| Error::file("read", &self.name, &cause))?
        else {
            return Ok(());
        };
        if sauce.kind != FileKind::Text {
            return Ok(());
        }
        match sauce.columns {
            Some(columns @ 256..) => {
                let name = self.name.display();
                return Err(Error::failure(format!(
                    "{name} says that it is {columns} columns wide, and a screen has at most 255; `glasstty view` shows it"
                )));
            }
            Some(columns) => console.adapter().set_text_size(25, columns),
            None => {}
        }
        console.adapter().set_blink(sauce.ice_colours != Some(true));
        Ok(())
    }

    /// Reads both ends of a regular file, for its SAUCE record and for signs of art.
    fn look_ahead(&mut self) -> io::Result<Option<Sauce>> {
        let found = self.file.metadata()?;
        if !found.is_file() {
            return Ok(None);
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
        let sample = read(start, self.left.min(advice::SAMPLE_BYTES as u64))?;
        self.suits_view =
            advice::view_shows_better(&self.name.to_string_lossy(), &sample, sauce.as_ref());
        Ok(sauce)
    }

    /// The next piece, as the device is to get it.
    fn next(&mut self) -> Result<Option<&[u8]>> {
        if self.dos.as_ref().is_some_and(DosText::has_ended) {
            return Ok(None);
        }
        let read = match &self.pipe {
            Some(pipe) => {
                pipe.receive(&mut self.raw).map(|is_open| is_open.then_some(self.raw.len()))
            }
            None => (&self.file)
                .take(self.left)
                .read(&mut self.raw)
                .map(|count| (count > 0).then_some(count)),
        };
        let count = match read {
            Ok(None) => return Ok(None),
            Ok(Some(count)) => count,
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => 0,
            Err(cause) => return Err(Error::file("read", &self.name, &cause)),
        };
        self.left -= count as u64;
        self.sample.add(&self.raw[..count]);
        let Some(dos) = &mut self.dos else { return Ok(Some(&self.raw[..count])) };
        Ok(Some(dos.cook(&self.raw[..count], &mut self.cooked)))
    }
}

fn stdin_file() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}
