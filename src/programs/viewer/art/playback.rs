//! A picture as it stands while its file is still arriving.

use super::{
    Art,
    ansi::{self, ArtInterpreter},
    sheet::Blink,
};
use crate::hardware::{Cell, Screen};

impl Art {
    pub fn playback(&self) -> Playback<'_> {
        let text = ansi::split_at_end_mark(&self.bytes).0;
        let text =
            self.text.map(|(conventions, blink)| (ArtInterpreter::new(text, conventions), blink));
        Playback { whole: &self.picture.screen, text, arrived: 0 }
    }
}

/// Text is interpreted as it comes. A picture of video memory comes at two bytes a cell.
pub(crate) struct Playback<'a> {
    whole: &'a Screen,
    text: Option<(ArtInterpreter<'a>, Blink)>,
    arrived: usize,
}

impl Playback<'_> {
    /// Lets more bytes arrive, and gives the last `rows` rows so far. `None` once all have come.
    pub fn advance(&mut self, bytes: usize, rows: usize) -> Option<Screen> {
        let earlier = self.arrived;
        self.arrived += bytes;
        if let Some((interpreter, blink)) = &mut self.text {
            interpreter.run_to(self.arrived).ok().filter(|()| earlier < interpreter.length())?;
            let top = interpreter.sheet.height().saturating_sub(rows);
            return Some(interpreter.sheet.screen(top..top + rows, *blink));
        }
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
