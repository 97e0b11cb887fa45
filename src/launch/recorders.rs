//! The observers that the options ask for. Their files are opened before the run, so that a
//! wrong path is reported before play.

use super::options::ScreenOptions;
use crate::{
    Error, LocalTime, Result,
    hardware::{Frame, Rasteriser},
    host::{
        picture::{GifRecorder, Shape, check_png_size, write_png},
        record::{Cast, Dump, DumpKind, KeyRecording},
        signals,
        sound::{Loudspeaker, Recording},
    },
    machine::{Manners, Observer},
    storage::OutputFile,
};
use std::{
    io::{self, Write},
    path::Path,
    time::Duration,
};

pub(crate) fn observers(
    options: &ScreenOptions,
    rasteriser: &Rasteriser,
    seed: u64,
    now: LocalTime,
    manners: Manners,
    program: &str,
) -> Result<Vec<Box<dyn Observer>>> {
    let mut observers: Vec<Box<dyn Observer>> = Vec::new();
    for (path, kind) in [
        (&options.dump_text, DumpKind::Text),
        (&options.dump_vram, DumpKind::Vram),
        (&options.capture, DumpKind::Capture),
    ] {
        if let Some(path) = path {
            observers.push(Box::new(Dump::new(kind, OutputFile::create(path)?)));
        }
    }
    if let Some(path) = &options.screenshot {
        observers.push(Box::new(Screenshot::create(path, options.aspect, rasteriser.clone())?));
    }
    if let Some(path) = &options.record_keys {
        observers.push(Box::new(KeyRecording::new(
            OutputFile::create(path)?,
            seed,
            now,
            manners,
            program,
        )));
    }
    for path in &options.record {
        observers.push(match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "gif" => Box::new(GifRecorder::new(
                OutputFile::create(path)?,
                rasteriser.clone(),
                Shape::new(options.aspect),
            )),
            Some(ending) if ending == "cast" => Box::new(Cast::new(OutputFile::create(path)?)),
            _ => {
                return Err(Error::usage(format!(
                    "cannot tell how to record {}; end its name with .gif or .cast",
                    path.display()
                )));
            }
        });
    }
    if let Some(path) = &options.record_sound {
        observers.push(Box::new(Recording::create(path)?));
    }
    if !options.headless {
        observers.push(Box::new(Loudspeaker::default()));
    }
    Ok(observers)
}

const QUICK_PICTURE_PIXELS: usize = 16 << 20;

/// `--screenshot`.
pub(crate) struct Screenshot {
    file: OutputFile,
    shape: Shape,
    rasteriser: Rasteriser,
}

impl Screenshot {
    pub fn create(path: &Path, aspect: bool, rasteriser: Rasteriser) -> Result<Self> {
        Ok(Self { file: OutputFile::create(path)?, shape: Shape::new(aspect), rasteriser })
    }

    pub fn take(&mut self, frame: &Frame) -> Result<()> {
        check_png_size(frame, &self.rasteriser, self.shape)?;
        let _catching = signals::catch();
        // The signal that ended the run is no reason to lose its last screen. That signal can come
        // a moment after the terminal has closed, so a picture that is quick to write heeds none.
        let (width, height) = self.rasteriser.size(frame);
        let heeds_signal = width * height > QUICK_PICTURE_PIXELS && !signals::told_to_end();
        let out = UntilSignal { file: &mut self.file, heeds_signal };
        let written = write_png(out, frame, &self.rasteriser, self.shape);
        written.map_err(|cause| self.file.fault(&cause))?;
        self.file.commit()
    }
}

/// Fails once the process is told to end, since a large picture takes seconds to write.
struct UntilSignal<'a> {
    file: &'a mut OutputFile,
    heeds_signal: bool,
}

impl Write for UntilSignal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.heeds_signal && signals::told_to_end() {
            return Err(io::Error::other("stopped by a signal"));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Observer for Screenshot {
    fn finish(&mut self, last: &Frame, _: Duration) -> Result<()> {
        self.take(last)
    }
}
