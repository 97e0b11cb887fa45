//! Pages of text, each in a frame over the dimmed map.

use super::ColourPainter;
use crate::{
    hardware::{Cell, Colour::*, Pen, Position, Screen},
    programs::{
        colour_screen::{ink, ink_or_underline},
        rogue::{
            pages::{PageLine, Span},
            ui::{MESSAGE_ROW, TEXT_WIDTH},
        },
    },
};

const FRAME: Pen = ink(Cyan);
const HEADING_WIDTH: usize = 13;

/// Text in one pen.
pub(super) type Run = (String, Pen);

impl ColourPainter {
    /// Draws at most `MESSAGE_ROW` lines, and leaves the cursor after the last.
    pub fn draw_page(self, screen: &mut Screen, title: &str, lines: &[PageLine]) {
        let dim = self.device.adapt(ink(DarkGrey));
        for row in 0..screen.rows() {
            screen.row_mut(row).iter_mut().for_each(|cell| *cell = Cell::new(cell.glyph(), dim));
        }
        let runs = |line: &PageLine| line.0.iter().flat_map(|span| self.runs(span)).collect();
        self.draw_framed(screen, 0, title, &Vec::from_iter(lines.iter().map(runs)));
    }

    fn runs(self, span: &Span) -> Vec<Run> {
        let symbol = |symbol: u8| {
            let (glyph, pen) = self.glyph_and_pen(symbol);
            (glyph.to_string(), pen)
        };
        match span {
            Span::Text(text) => vec![(text.clone(), ink(LightGrey))],
            Span::Strong(text) => vec![(text.clone(), ink(White))],
            Span::Key(text) => vec![(text.clone(), ink(Yellow))],
            &Span::Symbol(code) => vec![symbol(code)],
            Span::KeyOfClass(class) => {
                let key = if self.has_glyphs { class.symbol().into() } else { ' ' };
                vec![(key.to_string(), ink(Yellow))]
            }
            Span::Heading(None) => vec![(" ".repeat(HEADING_WIDTH), Pen::PLAIN)],
            &Span::Heading(Some((code, name))) => vec![
                symbol(code),
                (" ".into(), Pen::PLAIN),
                (name.into(), ink_or_underline(LightCyan)),
                (" ".repeat(HEADING_WIDTH - 2 - name.len()), Pen::PLAIN),
            ],
        }
    }

    /// Centres lines in the rows from `first_row` down. As room runs short they lose their margins,
    /// and then the top and the sides of their frame.
    pub(super) fn draw_framed(
        self,
        screen: &mut Screen,
        first_row: usize,
        title: &str,
        lines: &[Vec<Run>],
    ) {
        let length = |line: &Vec<Run>| line.iter().map(|(text, _)| text.chars().count()).sum();
        let text_width = lines.iter().map(length).fold(title.len() + 2, usize::max);
        let inside = (text_width + 4).min(TEXT_WIDTH - 2);
        let left = (TEXT_WIDTH - inside - 1) / 2;
        let spare_rows = (MESSAGE_ROW - first_row).saturating_sub(lines.len());
        let margin = usize::from(spare_rows >= 4);
        let first_line = first_row + spare_rows.div_ceil(2);
        let bottom = first_line + lines.len() + margin;
        let (top_edge, bottom_edge) =
            (format!("╔{:═<inside$}╗", ""), format!("╚{:═<inside$}╝", ""));
        if let Some(top) = first_line.checked_sub(1 + margin) {
            self.put(screen, Position::new(top, left), &top_edge, FRAME);
            if !title.is_empty() {
                self.centre(screen, top, &format!(" {title} "), Pen::coloured(Black, Cyan));
            }
        }
        for row in first_line - margin..bottom {
            self.put(screen, Position::new(row, left), &format!("║{:inside$}║", ""), FRAME);
        }
        self.put(screen, Position::new(bottom, left), &bottom_edge, FRAME);
        let text_left = (TEXT_WIDTH + 1).saturating_sub(text_width) / 2;
        for (row, line) in (first_line..).zip(lines) {
            screen.set_cursor(Position::new(row, text_left));
            for (text, pen) in line {
                self.put(screen, screen.cursor(), text, *pen);
            }
        }
    }
}
