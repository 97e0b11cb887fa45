//! A picture as it stands while its file is still arriving.

use super::{
    Animation, Art,
    ansi::{self, ArtInterpreter},
    sheet::Blink,
    with_returns,
};
use crate::hardware::{Cell, Colouring, Device, Screen};

impl Art {
    pub fn playback(&self) -> Playback<'_> {
        let text = match self.text {
            Some(_) => ansi::split_at_end_mark(&self.bytes).0,
            None => &self.bytes,
        };
        let receiver = match (self.animation.as_ref().and_then(Animation::device), self.text) {
            (Some(device), _) => Receiver::Device(device, text),
            (None, Some((conventions, blink))) => {
                Receiver::Sheet(Box::new(ArtInterpreter::new(text, conventions)), blink)
            }
            (None, None) => Receiver::VideoMemory,
        };
        Playback { whole: &self.picture.screen, receiver, arrived: 0 }
    }
}

pub(crate) struct Playback<'a> {
    whole: &'a Screen,
    receiver: Receiver<'a>,
    arrived: usize,
}

enum Receiver<'a> {
    /// With the bytes that are still to come.
    Device(Box<dyn Device>, &'a [u8]),
    Sheet(Box<ArtInterpreter<'a>>, Blink),
    /// It takes two bytes a cell.
    VideoMemory,
}

impl Playback<'_> {
    /// Lets more bytes arrive, and gives a device's screen, or else the last `rows` rows so far.
    /// `None` once all have come.
    pub fn advance(&mut self, bytes: usize, rows: usize) -> Option<Screen> {
        let earlier = self.arrived;
        self.arrived += bytes;
        let mut screen = match &mut self.receiver {
            Receiver::Device(device, rest) => {
                let piece = rest.split_off(..bytes.min(rest.len()))?;
                device.write(&with_returns(piece));
                Some(device.frame().screen().clone()).filter(|_| !piece.is_empty())?
            }
            Receiver::Sheet(interpreter, blink) => {
                interpreter
                    .run_to(self.arrived)
                    .ok()
                    .filter(|()| earlier < interpreter.length())?;
                let top = interpreter.sheet.height().saturating_sub(rows);
                interpreter.sheet.screen(top..top + rows, *blink).0
            }
            Receiver::VideoMemory => self.video_memory(earlier, rows)?,
        };
        if self.whole.colouring == Colouring::Monochrome {
            (screen.colouring, screen.many_colours) = (Colouring::Monochrome, None);
        }
        Some(screen)
    }

    fn video_memory(&self, earlier: usize, rows: usize) -> Option<Screen> {
        let (cells, columns) = (self.arrived / 2, self.whole.columns());
        let top = cells.div_ceil(columns).min(self.whole.rows()).saturating_sub(rows);
        let mut screen = Screen::new(rows, columns, self.whole.colouring);
        for (row, source) in (0..rows).zip(top..self.whole.rows()) {
            screen.row_mut(row).copy_from_slice(self.whole.row(source));
            screen.row_mut(row)[cells.saturating_sub(source * columns).min(columns)..]
                .fill(Cell::BLANK);
        }
        (earlier / 2 < self.whole.rows() * columns).then_some(screen)
    }
}
