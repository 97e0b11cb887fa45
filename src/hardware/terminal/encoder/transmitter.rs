//! Sends a terminal's codes, knows their cost in bytes, and tracks its cursor and print mode.

use super::{
    encoded_cell::{CellKind, EncodedCell, PrintMode},
    motion::CheapestLegs,
};
use crate::hardware::terminal::BITS_PER_BYTE;
use crate::hardware::{
    Colour, Pen, Position, Style,
    terminal::{
        Description, Wrap,
        action::{Action, Change, SWITCHES},
        code::{Field, Form, Piece, Values},
    },
};
use std::time::Duration;

/// The cost of what the terminal cannot do. Sums of a few hundred of these do not overflow.
pub(super) const NEVER: usize = 1 << 20;
/// The speed at which delays are weighed against bytes, when the real one is not known.
const USUAL_BAUD: u32 = 9600;

#[derive(Clone, Debug)]
struct ActionFacts {
    /// The action's cost when it moves no rows, without the digits of `decimals`.
    cost: usize,
    /// The numbers whose length varies, each with what is added to it.
    decimals: Vec<(Field, u8)>,
    change: Change,
}

#[derive(Clone, Debug)]
pub(super) struct Transmitter {
    pub description: Description,
    /// Delays become NULs at this speed. If no speed is given, they are listed in `pauses`.
    padding_baud: Option<u32>,
    /// The facts about each action. They are worked out once, since every cursor move weighs dozens
    /// of them.
    facts: Vec<ActionFacts>,
    pub cheapest_legs: CheapestLegs,
    pub pauses: Vec<(usize, Duration)>,
    pub may_scroll: bool,
    /// A space must be printed in its own text colour.
    pub exact_spaces: bool,
    pub cursor: Option<Position>,
    pub mode: PrintMode,
    /// `protected_reverse` must be sent before the first protected text.
    pub must_select_reverse: bool,
}

impl Transmitter {
    pub fn new(description: Description) -> Self {
        let pauses = Vec::with_capacity(4 * description.rows());
        let mut transmitter = Self {
            description,
            padding_baud: None,
            facts: Vec::new(),
            cheapest_legs: CheapestLegs::default(),
            pauses,
            may_scroll: true,
            exact_spaces: false,
            cursor: None,
            mode: PrintMode::PLAIN,
            must_select_reverse: false,
        };
        transmitter.gather_facts();
        transmitter
    }

    pub fn pad_for(&mut self, baud: u32) {
        self.padding_baud = Some(baud);
        self.gather_facts();
    }

    fn gather_facts(&mut self) {
        let facts = |&action: &Action| {
            let Some(code) = self.description.code(action) else {
                return ActionFacts {
                    cost: NEVER,
                    decimals: Vec::new(),
                    change: Change::default(),
                };
            };
            let decimal = |piece: &Piece| match *piece {
                Piece::Number { field, offset, form: Form::Decimal } => Some((field, offset)),
                _ => None,
            };
            let decimals: Vec<_> = code.pieces().iter().filter_map(decimal).collect();
            let length = code.length(Values::NONE) - digits(&decimals, Values::NONE);
            let cost = length + self.bytes_in(self.delay(action, 0));
            ActionFacts { cost, decimals, change: self.description.change_of_code(code) }
        };
        self.facts = Action::ALL.iter().map(facts).collect();
        self.cheapest_legs = self.find_cheapest_legs();
    }

    pub fn has(&self, action: Action) -> bool {
        self.description.code(action).is_some()
    }

    /// The time that an action takes, in bytes, when it moves or erases `rows` rows.
    #[inline]
    pub fn cost_of(&self, action: Action, values: Values, rows: usize) -> usize {
        let facts = &self.facts[action as usize];
        if rows == 0 {
            return facts.cost + digits(&facts.decimals, values);
        }
        let code = self.description.code(action);
        code.map_or(NEVER, |code| code.length(values) + self.bytes_in(self.delay(action, rows)))
    }

    #[inline]
    pub fn cost(&self, action: Action) -> usize {
        self.cost_of(action, Values::NONE, 0)
    }

    fn delay(&self, action: Action, rows: usize) -> Duration {
        match (action, rows) {
            (Action::LineFeed | Action::ReverseLineFeed, 0) => Duration::ZERO,
            _ => self.description.delay(action).for_rows(rows.max(1)),
        }
    }

    fn bytes_in(&self, time: Duration) -> usize {
        if time.is_zero() {
            return 0;
        }
        let baud = u128::from(self.padding_baud.unwrap_or(USUAL_BAUD));
        (time.as_micros() * baud)
            .div_ceil(u128::from(BITS_PER_BYTE) * 1_000_000)
            .min(NEVER as u128 / 4) as usize
    }

    /// Sends an action that moves or erases `rows` rows, if the terminal has it.
    pub fn send_with(&mut self, action: Action, values: Values, rows: usize, out: &mut Vec<u8>) {
        let Some(code) = self.description.code(action) else { return };
        code.write(values, out);
        let delay = self.delay(action, rows);
        if self.padding_baud.is_some() {
            out.resize(out.len() + self.bytes_in(delay), 0);
        } else if !delay.is_zero() {
            self.pauses.push((out.len(), delay));
        }
    }

    pub fn send(&mut self, action: Action, out: &mut Vec<u8>) {
        self.send_with(action, Values::NONE, 0, out);
    }

    /// Whether the cell can be printed without a change of mode.
    pub fn can_print(&self, cell: EncodedCell) -> bool {
        cell.mode == self.mode || (!self.exact_spaces && cell.prints_in(self.mode))
    }

    /// Prints at the cursor, which moves on.
    pub fn put(&mut self, cell: EncodedCell, out: &mut Vec<u8>) {
        match cell.mode.kind {
            CellKind::CookieOn | CellKind::CookieOff => self.put_cookie(cell.mode, out),
            CellKind::OneGraphic => {
                self.set_mode(PrintMode { kind: CellKind::Text, ..cell.mode }, out);
                self.send_with(Action::GraphicCharacter, Values::of(cell.byte.into()), 0, out);
            }
            _ => {
                if !self.can_print(cell) {
                    self.set_mode(cell.mode, out);
                }
                out.push(cell.byte);
            }
        }
        let description = &self.description;
        self.cursor = self.cursor.and_then(|Position { row, column }| match description.wrap {
            _ if column + 1 < description.columns() => Some(Position::new(row, column + 1)),
            Wrap::Immediate if row + 1 < description.rows() => Some(Position::new(row + 1, 0)),
            _ => None,
        });
    }

    fn put_cookie(&mut self, cookie: PrintMode, out: &mut Vec<u8>) {
        self.set_mode(PrintMode::PLAIN, out);
        let opens = cookie.kind == CellKind::CookieOn;
        let bits = self.description.bits_of(cookie.style);
        if bits != 0 && self.has(Action::Attribute) {
            self.send_with(Action::Attribute, Values::of(if opens { bits } else { 0 }), 0, out);
        } else if let Some(switch) = SWITCHES.iter().find(|switch| switch.style == cookie.style) {
            self.send(if opens { switch.on } else { self.off_code(switch.off) }, out);
        }
    }

    fn off_code(&self, own: Action) -> Action {
        if self.has(own) { own } else { Action::AttributesOff }
    }

    /// Makes the terminal print in this mode.
    pub fn set_mode(&mut self, mode: PrintMode, out: &mut Vec<u8>) {
        if mode.kind != self.mode.kind {
            for (from_or_to, graphics, upper_half) in [
                (self.mode.kind, Action::GraphicsOff, Action::UpperHalfOff),
                (mode.kind, Action::GraphicsOn, Action::UpperHalfOn),
            ] {
                match from_or_to {
                    CellKind::Graphics => self.send(graphics, out),
                    CellKind::UpperHalf => self.send(upper_half, out),
                    _ => {}
                }
            }
        }
        if mode.colour != self.mode.colour {
            set_colour(self.mode.colour, mode.colour, out);
        }
        let protected = mode.style.has(Style::PROTECTED);
        if protected != self.mode.style.has(Style::PROTECTED) {
            if protected && std::mem::take(&mut self.must_select_reverse) {
                self.send(Action::ProtectedReverse, out);
            }
            self.send(if protected { Action::ProtectedOn } else { Action::ProtectedOff }, out);
        }
        let (from, to) =
            (self.mode.style.without(Style::PROTECTED), mode.style.without(Style::PROTECTED));
        if from != to {
            self.set_style(from, to, out);
        }
        self.mode = mode;
    }

    /// Ends every mode, even those that the terminal is thought not to be in.
    pub fn end_every_mode(&mut self, out: &mut Vec<u8>) {
        use Action::*;
        for action in [GraphicsOff, UpperHalfOff, InsertModeOff, WrapOn, ProtectedOff] {
            self.send(action, out);
        }
        if self.description.ansi_colour {
            out.extend(b"\x1b[0m");
        } else if self.description.cookies == crate::hardware::terminal::Cookies::None {
            self.set_style(Style::ALL, Style::PLAIN, out);
        }
        self.mode = PrintMode::PLAIN;
    }

    fn set_style(&mut self, mut style: Style, wanted: Style, out: &mut Vec<u8>) {
        let by_bits = if self.has(Action::Attribute) {
            self.description.change_of_bits(0).off
        } else {
            Style::PLAIN
        };
        for switch in SWITCHES {
            if style.without(wanted | by_bits).has(switch.style) {
                style = self.switch(self.off_code(switch.off), style, out);
            }
        }
        let bits = self.description.bits_of(wanted);
        if by_bits != Style::PLAIN && bits != self.description.bits_of(style) {
            self.send_with(Action::Attribute, Values::of(bits), 0, out);
        }
        for switch in SWITCHES {
            if wanted.without(style | by_bits).has(switch.style) {
                style = self.switch(switch.on, style, out);
            }
        }
    }

    /// Sends an attribute's on or off code, and returns the style that results.
    fn switch(&mut self, action: Action, style: Style, out: &mut Vec<u8>) -> Style {
        self.send(action, out);
        self.facts[action as usize].change.apply(style)
    }
}

#[inline(always)]
fn digits(decimals: &[(Field, u8)], values: Values) -> usize {
    let number = |&(field, offset): &(Field, u8)| values.get(field) + usize::from(offset);
    decimals.iter().map(number).map(|number| (number as u32).max(1).ilog10() as usize + 1).sum()
}

/// Goes from one PC attribute byte to another, with only the parameters that ANSI.SYS knows.
fn set_colour(mut from: u8, to: u8, out: &mut Vec<u8>) {
    const BRIGHT: u8 = 0x08;
    const BLINK: u8 = 0x80;
    let plain = Pen::PLAIN.attribute();
    out.extend(b"\x1b[");
    if from & !to & (BRIGHT | BLINK) != 0 || to == plain {
        out.extend(b"0;");
        from = plain;
    }
    for (bit, parameter) in [(BRIGHT, b"1;"), (BLINK, b"5;")] {
        if to & !from & bit != 0 {
            out.extend(parameter);
        }
    }
    for (shift, tens) in [(0, b'3'), (4, b'4')] {
        if (from ^ to) >> shift & 7 != 0 {
            out.extend([tens, b'0' + Colour::from_number(to >> shift).ansi_digit(), b';']);
        }
    }
    out.pop();
    out.push(b'm');
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn an_action_costs_the_bytes_that_it_sends() {
        let mut random = Random::new(1);
        for name in Description::built_in_names() {
            let mut transmitter = Transmitter::new(Description::built_in(name).unwrap());
            transmitter.pad_for(19_200);
            for &action in Action::ALL.iter().cycle().take(20 * Action::ALL.len()) {
                let [row, column, rows] = [24, 132, 2].map(|end| random.below(end) as usize);
                let (values, mut sent) = (Values::at(row, column), Vec::new());
                transmitter.send_with(action, values, rows, &mut sent);
                let expected = if transmitter.has(action) { sent.len() } else { NEVER };
                assert_eq!(
                    transmitter.cost_of(action, values, rows),
                    expected,
                    "{name} {action:?}"
                );
            }
        }
    }
}
