//! The encoder's copy of the last screen, for finding the cells that have changed since.

use crate::hardware::{Cell, Colour, Colouring, Screen, cell::same_cells};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(super) struct ScreenCopy {
    cells: Vec<Cell>,
    /// The rows, columns and colouring of the screen.
    shape: Option<(usize, usize, Colouring)>,
    /// For each row, the columns from the first to the last that the last update changed.
    pub changed: Vec<Range<usize>>,
    /// How many cells have each background.
    backgrounds: [u32; 16],
}

impl ScreenCopy {
    /// Returns false if the screen has another size or colouring than the last.
    pub fn update(&mut self, screen: &Screen) -> bool {
        let (rows, columns, colouring) = (screen.rows(), screen.columns(), screen.colouring());
        let is_alike = self.shape.replace((rows, columns, colouring)) == self.shape;
        if !is_alike {
            self.cells = vec![Cell::BLANK; rows * columns];
            self.changed = vec![0..0; rows];
            self.backgrounds = [0; 16];
            self.backgrounds[0] = self.cells.len() as u32;
        }
        let background_bits = match colouring {
            Colouring::Blinking => 7,
            Colouring::BrightBackgrounds => 15,
            _ => 0,
        };
        let background = |cell: &Cell| usize::from(cell.pen().attribute() >> 4 & background_bits);
        for (row, old) in self.cells.chunks_exact_mut(columns).enumerate() {
            let new = screen.row(row);
            let changed = if same_cells(old, new) { 0..0 } else { differing(old, new) };
            let (old, new) = (&mut old[changed.clone()], &new[changed.clone()]);
            if background_bits != 0 {
                for (old, new) in old.iter().map(background).zip(new.iter().map(background)) {
                    self.backgrounds[old] -= 1;
                    self.backgrounds[new] += 1;
                }
            }
            old.copy_from_slice(new);
            self.changed[row] = changed;
        }
        is_alike
    }

    /// The commonest background, which is the one that a monochrome terminal leaves dark.
    pub fn page_colour(&self) -> Colour {
        let commonest = (0..16).rev().max_by_key(|&number| self.backgrounds[usize::from(number)]);
        Colour::from_number(commonest.unwrap_or(0))
    }
}

/// The columns from the first at which two rows differ to the last. The range is empty if they are
/// the same.
pub(super) fn differing<T: PartialEq>(one: &[T], other: &[T]) -> Range<usize> {
    let differs = |(one, other): (&T, &T)| one != other;
    let Some(first) = one.iter().zip(other).position(differs) else { return 0..0 };
    first..one.iter().zip(other).rposition(differs).unwrap_or(first) + 1
}
