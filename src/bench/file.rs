//! `glasstty bench FILE`: the user's own capture or art, from its bytes to each kind of output.

use super::{Job, median, report::Measurement, timed, workloads::PIECE_BYTES};
use crate::{
    Error, Result,
    hardware::{
        AdapterKind, AnsiSys, Description, Device, Encoder, Frame, Moment, Rasteriser,
        ansi_sys::DosText,
    },
    programs::viewer::sauce::{FileKind, Sauce},
};
use std::{any::Any, hint::black_box, rc::Rc, time::Duration};

/// The file is held in memory, so that the disk is not measured.
pub(crate) const SIZE_LIMIT: u64 = 64 << 20;

/// A file's bytes as `glasstty type` gives them to a device, and that device.
pub(crate) struct Playback {
    name: String,
    bytes: Vec<u8>,
    description: Description,
    adapter: AdapterKind,
    /// The screen's width, where the art's SAUCE record gives one.
    columns: Option<usize>,
}

impl Playback {
    pub fn new(
        name: &str,
        mut bytes: Vec<u8>,
        description: Description,
        adapter: AdapterKind,
    ) -> Result<Self> {
        let refuse = |why: &str| Err(Error::failure(format!("cannot measure {name}: {why}")));
        if bytes.is_empty() {
            return refuse("it is empty");
        }
        let mut columns = None;
        if as_console(description.device(adapter).as_mut()).is_some() {
            let sauce = Sauce::find(&bytes);
            let holds_cells = |sauce: &Sauce| matches!(sauce.kind, FileKind::Bin | FileKind::XBin);
            if bytes.starts_with(b"XBIN\x1a") || sauce.as_ref().is_some_and(holds_cells) {
                return refuse("XBin and BIN art hold no terminal codes; give it ANSI art");
            }
            if let Some(sauce) = sauce {
                bytes.truncate(bytes.len() - sauce.length);
                columns = sauce.columns;
            }
            if columns.is_some_and(|columns| columns > 255) {
                return refuse("it is wider than the 255 columns that a screen can have");
            }
            bytes = DosText::default().cook(&bytes, &mut Vec::new()).to_vec();
            if bytes.is_empty() {
                return refuse(
                    "DOS finds no text before its first Ctrl-Z; if it is a capture, name its terminal with --emulate",
                );
            }
        }
        let name = format!("{name} on {}", description.id());
        Ok(Self { name, bytes, description, adapter, columns })
    }

    /// Each measurement includes the device's work. `real` is the terminal on the patched line.
    pub fn jobs(self, rasteriser: Rasteriser, real: Description) -> Vec<Job> {
        let playback = Rc::new(self);
        let (for_cells, for_pixels) = (playback.clone(), playback.clone());
        let name = playback.name.clone();
        vec![
            Job::new("File to cells", name.clone(), move |budget| for_cells.measure_cells(budget)),
            Job::new("File to pixels", name.clone(), move |budget| {
                for_pixels.measure_pixels(rasteriser, budget)
            }),
            Job::new(
                "File to a patched line",
                format!("{name}, to {}", real.id()),
                move |budget| playback.measure_line(&real, budget),
            ),
        ]
    }

    fn measure_cells(&self, budget: Duration) -> Measurement {
        let time = median(budget, || self.play(|frame| _ = black_box(frame.screen().cursor())));
        self.throughput(time)
    }

    fn measure_pixels(&self, mut rasteriser: Rasteriser, budget: Duration) -> Measurement {
        let mut draw = |frame: &Frame| _ = black_box(rasteriser.render(frame, Moment::Lit));
        let time = median(budget, || self.play(&mut draw));
        self.throughput(time).with_frames(self.frame_count(), time)
    }

    fn measure_line(&self, real: &Description, budget: Duration) -> Measurement {
        let mut sent = Vec::new();
        let mut total = 0;
        let time = median(budget, || {
            let mut encoder = Encoder::new(real);
            total = 0;
            self.play(|frame| {
                sent.clear();
                encoder.paint(frame.screen(), &mut sent);
                total += sent.len();
            })
        });
        let frames = self.frame_count();
        self.throughput(time).with_frames(frames, time).with_bytes(total as f64 / frames as f64)
    }

    /// Shows a new device's blank screen, and then times the file, with a frame after each piece.
    fn play(&self, mut show: impl FnMut(&Frame)) -> Duration {
        let mut device = self.description.device(self.adapter);
        if let (Some(console), Some(columns)) = (as_console(device.as_mut()), self.columns) {
            console.adapter().set_text_size(25, columns);
        }
        show(&device.frame());
        timed(|| {
            for piece in self.bytes.chunks(PIECE_BYTES) {
                device.write(piece);
                show(&device.frame());
            }
        })
    }

    fn frame_count(&self) -> usize {
        self.bytes.len().div_ceil(PIECE_BYTES)
    }

    fn throughput(&self, time: Duration) -> Measurement {
        let size = self.bytes.len();
        Measurement { input_bytes: Some(size), ..Measurement::of_stream(size, time) }
    }
}

fn as_console(device: &mut dyn Device) -> Option<&mut AnsiSys> {
    (device as &mut dyn Any).downcast_mut()
}
