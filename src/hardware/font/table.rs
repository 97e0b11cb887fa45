//! A picture for every glyph.

use crate::hardware::cell::Glyph;

/// One `T` for every code of code page 437, and perhaps for other characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GlyphTable<T> {
    page: Box<[T; 256]>,
    /// Sorted by character.
    others: Vec<(char, T)>,
}

impl<T: Copy + Default> Default for GlyphTable<T> {
    fn default() -> Self {
        Self { page: Box::new([T::default(); 256]), others: Vec::new() }
    }
}

impl<T> GlyphTable<T> {
    /// A character that the table lacks gets the nearest one in code page 437.
    #[inline]
    pub fn get(&self, glyph: Glyph) -> &T {
        match glyph.code() {
            Some(code) => &self.page[usize::from(code)],
            None => self.other(glyph),
        }
    }

    #[cold]
    fn other(&self, glyph: Glyph) -> &T {
        match self.find(glyph.to_char()) {
            Ok(index) => &self.others[index].1,
            Err(_) => &self.page[usize::from(glyph.nearest_code())],
        }
    }

    fn find(&self, character: char) -> Result<usize, usize> {
        self.others.binary_search_by_key(&character, |(other, _)| *other)
    }

    pub(super) fn set_code(&mut self, code: u8, picture: T) {
        self.page[usize::from(code)] = picture;
    }

    /// Adds or replaces a picture. Characters that no cell can hold are dropped.
    pub(super) fn set(&mut self, character: char, picture: T) {
        let glyph = Glyph::from_char(character);
        if glyph.to_char() != character {
            return;
        }
        match (glyph.code(), self.find(character)) {
            (Some(code), _) => self.set_code(code, picture),
            (None, Ok(index)) => self.others[index].1 = picture,
            (None, Err(index)) => self.others.insert(index, (character, picture)),
        }
    }

    pub fn map<U>(&self, change: impl Fn(Glyph, &T) -> U) -> GlyphTable<U> {
        let coded = |code: usize| change(Glyph::from_code(code as u8), &self.page[code]);
        let other = |(character, picture): &(char, T)| {
            (*character, change(Glyph::from_char(*character), picture))
        };
        GlyphTable {
            page: Box::new(std::array::from_fn(coded)),
            others: self.others.iter().map(other).collect(),
        }
    }
}
