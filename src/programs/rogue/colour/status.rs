//! The status line, in colours that show danger.

use super::ColourPainter;
use crate::{
    hardware::{Colour::*, Pen, Position, Screen},
    programs::rogue::{
        rules::{Hunger, RogueGame},
        ui::{STATUS_ROW, TEXT_WIDTH},
    },
};

const LABEL: Pen = Pen::coloured(LightCyan, Blue);
const FIGURE: Pen = Pen::coloured(White, Blue);
const WARNING: Pen = Pen::coloured(Yellow, Brown);
const DANGER: Pen = Pen::coloured(White, Red);
const GAUGE_CELLS: i32 = 10;

impl ColourPainter {
    /// Colours the words of the plain edition's line, and adds a gauge of health if there is room.
    pub fn draw_status(self, screen: &mut Screen, game: &RogueGame, line: &str) {
        let (left, most) = (game.player.hit_points.max(0), game.player.most_hit_points.max(1));
        let (health, gauge) = match left {
            _ if left <= most / 4 => (DANGER, LightRed),
            _ if left <= most / 2 => (WARNING, Yellow),
            _ => (FIGURE, LightGreen),
        };
        self.put(screen, Position::new(STATUS_ROW, 0), &" ".repeat(TEXT_WIDTH + 1), LABEL);
        let (mut column, mut label) = (usize::from(line.len() < TEXT_WIDTH), "");
        for word in line.split(' ') {
            let pen = match label {
                _ if word.ends_with(':') => LABEL,
                "Hp:" => health,
                "Gold:" => Pen::coloured(Yellow, Blue),
                _ if label.ends_with(':') => FIGURE,
                _ if game.player.hunger() == Some(Hunger::Hungry) => WARNING,
                _ => DANGER,
            };
            self.put(screen, Position::new(STATUS_ROW, column.min(TEXT_WIDTH)), word, pen);
            (column, label) = (column + word.len() + 1, word);
        }
        let start = TEXT_WIDTH - GAUGE_CELLS as usize;
        if line.trim_end().len() + 1 < start {
            for cell in 0..GAUGE_CELLS {
                let is_full =
                    i64::from(cell) * i64::from(most) < i64::from(left) * i64::from(GAUGE_CELLS);
                let (mark, colour) = if is_full { ("■", gauge) } else { ("·", LightGrey) };
                let at = Position::new(STATUS_ROW, start + cell as usize);
                self.put(screen, at, mark, Pen::coloured(colour, Blue));
            }
        }
    }
}
