//! The characters and attributes that a terminal has, and its nearest match for any cell.

use super::encoded_cell::{CellKind, EncodedCell, PrintMode};
use crate::hardware::{
    Cell, Colour, Colouring, Glyph, Look, Pen, Style, cp437,
    terminal::{
        Cookies, Description,
        action::{Action, styles_where},
        code::Piece,
    },
};

/// Each double or mixed line of code page 437, and the single line that stands in for it.
const DOUBLE_LINES: &str = "╡╢╖╕╣║╗╝╜╛╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪░▓";
const SINGLE_LINES: &str = "┤┤┐┐┤│┐┘┘┘├├└┌┴┬├─┼┴┴┬┬└└┌┌┼┼▒▒";

#[derive(Clone, Debug)]
pub(super) struct Repertoire {
    /// How to print each code of code page 437.
    codes: [(u8, CellKind); 256],
    /// Line graphics that the code page lacks.
    others: Vec<(Glyph, (u8, CellKind))>,
    colour: bool,
    /// A space keeps its text colour.
    exact_spaces: bool,
    /// Attributes that take no cell.
    stamped: Style,
    /// Attributes that take a cell on either side.
    cookies: Style,
    /// The attribute that protected text stands in for, if any.
    pub protected: Style,
    /// For each attribute byte, the last pen that had it. A change of page colour has every cell
    /// translated again, and working out its pen would be most of that.
    recent_pens: Box<[Option<(PenOnPage, PenModes)>; 256]>,
}

/// A pen, and the colouring and page colour of its screen.
type PenOnPage = (Pen, Colouring, Colour);

/// How to print in a pen.
#[derive(Clone, Copy, Debug)]
struct PenModes {
    /// The mode for text, or `None` if the pen hides its text.
    text: Option<PrintMode>,
    space: PrintMode,
}

impl Repertoire {
    pub fn new(description: &Description, eight_bits: bool) -> Self {
        let has = |action| description.code(action).is_some();
        let switched = styles_where(|index, switch| {
            (has(Action::Attribute) && description.attribute_bits[index] != 0)
                || (has(switch.on) && (has(switch.off) || has(Action::AttributesOff)))
        });
        let has_cookies = description.cookies != Cookies::None;
        let stamped = switched.when(!has_cookies);
        let protected = match has(Action::ProtectedOn) && has(Action::ProtectedOff) {
            true if !stamped.has(Style::REVERSE) && has(Action::ProtectedReverse) => Style::REVERSE,
            true if !stamped.has(Style::DIM) => Style::DIM,
            _ => Style::PLAIN,
        };
        let set = match has(Action::GraphicsOn) && has(Action::GraphicsOff) {
            true => Some(CellKind::Graphics),
            false => has(Action::GraphicCharacter).then_some(CellKind::OneGraphic),
        };
        let graphics = description.graphics().filter(|(byte, _)| eight_bits || byte.is_ascii());
        let others: Vec<_> =
            graphics.filter_map(|(byte, glyph)| Some((glyph, (byte, set?)))).collect();
        let graphic = |glyph| others.iter().find(|(other, _)| *other == glyph).map(|(_, way)| *way);
        let upper_half = has(Action::UpperHalfOn) && has(Action::UpperHalfOff);
        let mut codes = std::array::from_fn(|code| match code as u8 {
            code @ 0x20..=0x7e => (code, CellKind::Text),
            code @ 0x80.. if description.code_page_437 && eight_bits => (code, CellKind::Text),
            code @ 0xa0..0xff if upper_half => (code & 0x7f, CellKind::UpperHalf),
            code if others.is_empty() => (cp437::to_ascii(code), CellKind::Text),
            code => (graphic(Glyph::from_code(code)).or_else(|| graphic(single_line(code)?)))
                .unwrap_or((cp437::to_ascii(code), CellKind::Text)),
        });
        // A byte that starts a code, like the Hazeltine's tilde, cannot be printed.
        for code in Action::ALL.iter().flat_map(|&action| description.codes(action)) {
            if let Piece::Byte(lead @ 0x20..) = code.pieces()[0] {
                let stand_in = if lead == b'?' { b' ' } else { b'?' };
                codes
                    .iter_mut()
                    .filter(|way| way.0 == lead)
                    .for_each(|way| *way = (stand_in, CellKind::Text));
            }
        }
        let cookies = switched
            .when(has_cookies)
            .without(protected | Style::DIM | Style::BOLD | Style::HIDDEN);
        Self {
            codes,
            others,
            colour: description.ansi_colour,
            exact_spaces: false,
            stamped,
            cookies,
            protected,
            recent_pens: Box::new([None; 256]),
        }
    }

    /// Keeps the text colour of spaces, and prints the control codes that ANSI.SYS shows as glyphs.
    pub fn make_exact(&mut self) {
        self.exact_spaces = true;
        self.recent_pens.fill(None);
        for code in (1..0x20).chain([0x7f]).filter(|code| !b"\x07\x08\n\r\x1b".contains(code)) {
            self.codes[usize::from(code)] = (code, CellKind::Text);
        }
    }

    /// An empty cell of a screen with this page colour.
    pub fn page(&self, colour: Colour) -> EncodedCell {
        let colour = if self.colour { (colour.number() & 7) << 4 } else { 0 };
        EncodedCell::space(PrintMode {
            colour: colour | PrintMode::PLAIN.colour,
            ..PrintMode::PLAIN
        })
    }

    /// Encodes cells, each on its own, into the start of `encoded`.
    pub fn translate(
        &mut self,
        cells: &[Cell],
        colouring: Colouring,
        page: Colour,
        encoded: &mut [EncodedCell],
    ) {
        for (target, &cell) in encoded.iter_mut().zip(cells) {
            let (key, place) = ((cell.pen(), colouring, page), cell.pen().attribute());
            let PenModes { text, space } = match self.recent_pens[usize::from(place)] {
                Some((known, modes)) if known == key => modes,
                _ => {
                    let modes = self.modes(cell.pen().look(colouring), page);
                    self.recent_pens[usize::from(place)] = Some((key, modes));
                    modes
                }
            };
            *target = match (text, self.byte_and_kind(cell.glyph())) {
                (None, _) | (_, (b' ', CellKind::Text)) => EncodedCell::space(space),
                (Some(mode), (byte, kind)) => {
                    EncodedCell { byte, mode: PrintMode { kind, ..mode } }
                }
            };
        }
    }

    fn modes(&self, look: Look, page: Colour) -> PenModes {
        let mode = if self.colour { in_colour(look) } else { self.in_monochrome(look, page) };
        let hidden = look.style.has(Style::HIDDEN)
            || look.colours.is_some_and(|(a, b)| a == b && !self.colour);
        let plainest = mode.for_space(self.protected == Style::REVERSE);
        PenModes {
            text: (!hidden).then_some(mode),
            space: if self.exact_spaces { mode } else { plainest },
        }
    }

    fn byte_and_kind(&self, glyph: Glyph) -> (u8, CellKind) {
        match glyph.code() {
            Some(code) => self.codes[usize::from(code)],
            None => (self.others.iter().find(|(other, _)| *other == glyph))
                .map_or_else(|| self.codes[usize::from(glyph.nearest_code())], |(_, way)| *way),
        }
    }

    fn in_monochrome(&self, look: Look, page: Colour) -> PrintMode {
        let mut style = look.style.without(Style::HIDDEN);
        if let Some((text, ground)) = look.colours {
            // Black beside a dark page is a shadow or a margin, not a highlight.
            let stands_out = ground != page && (ground != Colour::Black || is_light(page));
            let reversed = stands_out != style.has(Style::REVERSE);
            let faint = text == Colour::DarkGrey;
            style = style.without(Style::REVERSE)
                | Style::REVERSE.when(reversed)
                | Style::DIM.when(faint && !reversed)
                | Style::BOLD.when(text.is_bright() && !faint && !reversed);
        }
        let available = self.stamped | self.cookies | self.protected;
        if style.has(Style::REVERSE) && !available.has(Style::REVERSE) {
            let stand_ins = [Style::UNDERLINE, Style::BOLD, Style::DIM];
            style = stand_ins.into_iter().find(|&other| available.has(other)).unwrap_or_default();
        }
        let style = style.without(style.without(available));
        PrintMode {
            style: style.without(self.protected) | Style::PROTECTED.when(style.has(self.protected)),
            ..PrintMode::PLAIN
        }
    }

    /// Replaces attributes with cookies in the blanks beside them, so that no text moves.
    ///
    /// Every cookie is closed within its row. A stretch with no blank to spare is dim instead.
    pub fn place_cookies(&self, encoded: &mut [EncodedCell]) {
        if self.cookies == Style::PLAIN {
            return;
        }
        let attribute = |cell: EncodedCell| {
            let wanted = [Style::REVERSE, Style::UNDERLINE, Style::BLINK].into_iter();
            wanted.filter(|&one| self.cookies.has(one)).find(|&one| cell.mode.style.has(one))
        };
        let mut start = 0;
        while start < encoded.len() {
            let Some(style) = attribute(encoded[start]) else {
                start += 1;
                continue;
            };
            let end = start
                + encoded[start..]
                    .iter()
                    .take_while(|&&cell| attribute(cell) == Some(style))
                    .count();
            let is_space =
                |at: &usize| encoded[*at].byte == b' ' && encoded[*at].mode.kind == CellKind::Text;
            let is_free = |at: &usize| encoded.get(*at) == Some(&EncodedCell::BLANK);
            let open = start.checked_sub(1).filter(is_free).or(Some(start).filter(is_space));
            let close = Some(end).filter(is_free).or(Some(end - 1).filter(is_space));
            let pair = open.zip(close).filter(|(open, close)| open + 1 < *close);
            let stand_in = Style::PROTECTED.when(pair.is_none() && self.protected == Style::DIM);
            for cell in &mut encoded[start..end] {
                cell.mode.style = cell.mode.style.without(self.cookies) | stand_in;
                if cell.byte == b' ' && cell.mode.kind == CellKind::Text {
                    cell.mode = cell.mode.for_space(self.protected == Style::REVERSE);
                }
            }
            start = end;
            if let Some((open, close)) = pair {
                encoded[open] = EncodedCell::space(PrintMode {
                    style,
                    kind: CellKind::CookieOn,
                    ..PrintMode::PLAIN
                });
                encoded[close] = EncodedCell::space(PrintMode {
                    style,
                    kind: CellKind::CookieOff,
                    ..PrintMode::PLAIN
                });
                start = close + 1;
            }
        }
    }
}

fn single_line(code: u8) -> Option<Glyph> {
    let index = DOUBLE_LINES.chars().position(|line| line == cp437::to_char(code))?;
    SINGLE_LINES.chars().nth(index).map(Glyph::from_char)
}

fn is_light(colour: Colour) -> bool {
    matches!(colour, Colour::Green | Colour::Cyan | Colour::LightGrey) || colour.number() > 8
}

/// A look as a PC attribute byte whose top bit blinks.
fn in_colour(Look { colours, style, .. }: Look) -> PrintMode {
    let (mut text, mut ground) =
        colours.map_or((7, 0), |(text, ground)| (text.number(), ground.number()));
    if style.has(Style::BOLD | Style::UNDERLINE) {
        text |= 8;
    } else if style.has(Style::DIM) {
        text = if text == 7 { 8 } else { text & 7 };
    }
    if style.has(Style::REVERSE) {
        (text, ground) = (ground, text);
    }
    // A bright background loses its brightness, which must not make its text vanish.
    if ground > 7 && text == ground & 7 {
        text |= 8;
    }
    let blink = if style.has(Style::BLINK) { 0x80 } else { 0 };
    PrintMode { colour: blink | (ground & 7) << 4 | text, ..PrintMode::PLAIN }
}
