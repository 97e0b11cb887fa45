//! `--record FILE.cast`: asciicast version 2, which is what a modern terminal would be sent.

use super::Timeline;
use crate::{
    Result,
    hardware::{Frame, Key},
    host::modern::{
        abilities::{Abilities, Depth},
        painter::Painter,
    },
    machine::Observer,
    storage::OutputFile,
};
use serde_json::json;
use std::time::Duration;

pub(crate) struct Cast {
    file: OutputFile,
    painter: Painter,
    timeline: Timeline,
    /// Rows and columns; `None` until the header is written.
    size: Option<(usize, usize)>,
}

impl Cast {
    pub fn new(file: OutputFile) -> Self {
        let painter = Painter::new(Abilities { depth: Depth::True, unicode: true }, 1, 1);
        Self { file, painter, timeline: Timeline::default(), size: None }
    }
}

impl Observer for Cast {
    fn frame(&mut self, frame: &Frame, at: Duration) {
        let mut line = |value: serde_json::Value| self.file.append(format!("{value}\n").as_bytes());
        let seconds = self.timeline.frame(at).as_millis() as f64 / 1000.0;
        let rows = frame.screen.rows() + usize::from(frame.screen.status_line().is_some());
        let columns = frame.screen.columns();
        let before = self.size.replace((rows, columns));
        if before != self.size {
            self.painter.reset(rows, columns);
            line(match before {
                None => {
                    json!({ "version": 2, "width": columns, "height": rows, "env": { "TERM": "xterm-256color" } })
                }
                Some(_) => json!([seconds, "r", format!("{columns}x{rows}")]),
            });
        }
        let bytes = self.painter.paint(frame);
        if !bytes.is_empty() {
            line(json!([seconds, "o", String::from_utf8_lossy(bytes)]));
        }
    }

    fn key(&mut self, _: Key, at: Duration) {
        self.timeline.key(at);
    }

    fn finish(&mut self, last: &Frame, at: Duration) -> Result<()> {
        self.frame(last, at);
        self.file.commit()
    }
}
