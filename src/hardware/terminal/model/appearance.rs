//! How cells look when that depends on more than the cell: magic cookies, protection, and
//! settings of the whole screen. It is worked out for each frame, never while writing.

use crate::hardware::{
    Cell, Colour, Colouring, CursorShape, Glyph, Pen, Screen, Style,
    terminal::{
        Cookies,
        action::{Change, SWITCHES, styles_where},
    },
};

#[derive(Clone, Debug)]
pub(super) struct ScreenEffects {
    /// False as long as every cell looks as it is stored.
    pub needs_resolving: bool,
    pub protected: Style,
    pub reverse: bool,
    pub dark: bool,
    /// Set once a colour has been chosen; until then the terminal has one phosphor.
    pub background: Option<Colour>,
}

/// The cell that stores a change of attributes. The attributes that it turns off are kept in place
/// of a glyph.
#[inline(always)]
pub(super) fn cookie(change: Change, protection: Style) -> Cell {
    let off = SWITCHES
        .iter()
        .rev()
        .fold(0, |bits, switch| bits << 1 | u8::from(change.off.has(switch.style)));
    Cell::new(Glyph::from_code(off), Pen::PLAIN.styled(change.on | protection | Style::COOKIE))
}

/// The change that a cookie makes.
pub(super) fn change_in(cookie: Cell) -> Change {
    let off = cookie.glyph().code().unwrap_or(0);
    Change {
        off: styles_where(|index, _| off >> index & 1 != 0),
        on: cookie.pen().style().without(Style::COOKIE | Style::PROTECTED),
    }
}

/// Unicode's pictures of control codes start here. They are stored, and drawn as letters in reverse.
const CONTROL_PICTURES: u32 = 0x2400;

pub(super) fn control_picture(code: u8) -> Glyph {
    Glyph::from_char(char::from_u32(CONTROL_PICTURES + u32::from(code)).unwrap_or_default())
}

pub(super) fn control_code_in(cell: Cell) -> Option<u8> {
    if cell.glyph().code().is_some() {
        return None;
    }
    let code = u32::from(cell.glyph().to_char()).checked_sub(CONTROL_PICTURES)?;
    u8::try_from(code).ok().filter(u8::is_ascii_control)
}

impl ScreenEffects {
    pub const PLAIN: Self = Self {
        needs_resolving: false,
        protected: Style::DIM,
        reverse: false,
        dark: false,
        background: None,
    };

    pub fn resolve(&self, stored: &Screen, cookies: Cookies, shown: &mut Screen) {
        if (shown.rows(), shown.columns()) != (stored.rows(), stored.columns()) {
            *shown = Screen::new(stored.rows(), stored.columns(), stored.colouring);
        }
        shown.cursor = stored.cursor;
        shown.cursor_shape = if self.dark { CursorShape::Hidden } else { stored.cursor_shape };
        shown.colouring =
            if self.background.is_some() { Colouring::BrightBackgrounds } else { stored.colouring };
        shown.status.clone_from(&stored.status);
        for cell in shown.status.iter_mut().flatten() {
            *cell = self.finish(*cell, Style::PLAIN);
        }
        let mut governing = Style::PLAIN;
        for row in 0..stored.rows() {
            if cookies == Cookies::Row {
                governing = Style::PLAIN;
            }
            for (shown, &cell) in shown.row_mut(row).iter_mut().zip(stored.row(row)) {
                *shown = if cell.pen().style().has(Style::COOKIE) {
                    governing = change_in(cell).apply(governing);
                    self.finish(Cell::BLANK, Style::PLAIN)
                } else {
                    self.finish(cell, governing)
                };
            }
        }
    }

    fn finish(&self, cell: Cell, governing: Style) -> Cell {
        let own = cell.pen().style();
        let mut style = own.without(Style::PROTECTED)
            | governing
            | self.protected.when(own.has(Style::PROTECTED));
        let mut glyph = cell.glyph();
        if let Some(code) = control_code_in(cell) {
            (glyph, style) = (Glyph::from_code(code ^ 0x40), style.toggled(Style::REVERSE));
        }
        if self.dark {
            style = Style::HIDDEN;
        } else if self.reverse {
            style = style.without(Style::REVERSE) | Style::REVERSE.when(!style.has(Style::REVERSE));
        }
        let background = self.background.unwrap_or(Colour::Black);
        let pen = Pen::coloured(Colour::from_number(cell.pen().attribute()), background);
        Cell::new(glyph, pen.styled(style))
    }
}
