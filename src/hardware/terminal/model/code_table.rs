//! A table that finds a whole code in a few look-ups, for the fast path.
//!
//! It is a tree with a row of 256 entries for each start of a code. An entry is filled in by asking
//! the decoder when its byte first comes, so a terminal pays only for the codes that it is sent.

use super::decoder::{Decoder, Effect};
use crate::hardware::{
    fast_text::StopBytes,
    terminal::{
        Description,
        action::{Action, Change},
        code::{Field, Form, Piece, Values},
    },
};

/// Codes that would need more rows than this are left to the decoder.
const MOST_ROWS: usize = 64;

/// What the bytes so far mean.
#[derive(Clone, Copy, Debug)]
#[repr(u8, align(16))]
pub(super) enum Entry {
    NotAskedYet,
    /// Only the decoder can tell: the code has digits or text, starts a longer one, or is unknown.
    ForDecoder,
    /// A byte that belongs to no code, without its parity bit.
    Byte(u8),
    Attributes {
        change: Change,
        length: u8,
    },
    Act(Action, Layout),
}

impl Entry {
    /// `values` need be known only if the code's last byte has come.
    fn of(
        rule: usize,
        values: Values,
        decoder: &Decoder,
        description: &Description,
    ) -> Option<Self> {
        let rule = &decoder.rules[rule];
        let layout = Layout::of(rule.code.pieces(), decoder.mask)?;
        let Layout { length, value, .. } = layout;
        Some(match rule.effect {
            Effect::Switch(_, change) => Entry::Attributes { change, length },
            Effect::Act(Action::Attribute) if value.at + 1 == length => {
                Entry::Attributes { change: description.change_of_bits(values.value), length }
            }
            // These need the bytes of their codes.
            Effect::Act(Action::SetDelimiter | Action::StatusText | Action::AnsiAttributes) => {
                return None;
            }
            Effect::Act(action) => Entry::Act(action, layout),
            Effect::Reply(_) | Effect::Program(..) => return None,
        })
    }
}

/// The length of a code, and the places of its numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    length: u8,
    row: ByteField,
    value: ByteField,
}

/// A number that is one byte of a code. A number that the code lacks has a mask of 0.
#[derive(Clone, Copy, Debug, Default)]
struct ByteField {
    at: u8,
    offset: u8,
    mask: u8,
}

impl Layout {
    /// `None` unless each piece is one byte, and the numbers are only a row and a value.
    fn of(pieces: &[Piece], mask: u8) -> Option<Self> {
        let mut layout = Self { length: pieces.len().try_into().ok()?, ..Self::default() };
        for (at, &piece) in (0..layout.length).zip(pieces) {
            let Piece::Number { field, offset, .. } = piece else { continue };
            match field {
                Field::EndRow | Field::EndColumn | Field::Page => return None,
                Field::Row => layout.row = ByteField { at, offset, mask },
                _ => layout.value = ByteField { at, offset, mask },
            }
        }
        pieces.iter().all(is_one_byte).then_some(layout)
    }

    /// The numbers of the code that `bytes` start with, and the bytes after it, if it has all come.
    #[inline(always)]
    pub fn read(self, bytes: &[u8]) -> Option<(Values, &[u8])> {
        let rest = bytes.get(self.length.into()..)?;
        Some((self.values(|at| bytes[at]), rest))
    }

    #[inline(always)]
    pub fn values(self, byte_at: impl Fn(usize) -> u8) -> Values {
        let number = |ByteField { at, offset, mask }| {
            usize::from(byte_at(at.into()).wrapping_sub(offset) & mask)
        };
        Values::at(number(self.row), number(self.value))
    }
}

fn is_one_byte(piece: &Piece) -> bool {
    matches!(piece, Piece::Byte(_) | Piece::Any(..) | Piece::Number { form: Form::Byte, .. })
}

/// What each byte means after one start of a code.
#[derive(Clone, Debug)]
struct Row {
    /// The row in which to look up the byte after this one, or 0 if this one has an entry.
    next_rows: [u8; 256],
    entries: [Entry; 256],
}

impl Row {
    const EMPTY: Self = Self { next_rows: [0; 256], entries: [Entry::NotAskedYet; 256] };
}

/// What a row of the table follows.
#[derive(Clone, Debug, Default)]
struct CodeStart {
    /// One example. Any bytes of this length that leave the same rules open go on alike.
    bytes: Vec<u8>,
    open_rules: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct CodeTable {
    rows: Vec<Row>,
    starts: Vec<CodeStart>,
    /// The printable bytes that start a code, filled up with NUL. `None` if there are more.
    pub printable_leads: Option<StopBytes>,
    /// CR and LF have their usual meanings, and start no other code.
    pub has_usual_line_end: bool,
    /// The byte that moves right, once it has come. An editor may send it for each space.
    pub step_right: Option<u8>,
    /// The last move that was learned, if it is two fixed bytes and two numbers. It is the commonest
    /// code, so it is tried before the table.
    pub short_move: Option<([u8; 2], Layout)>,
}

impl CodeTable {
    pub fn new(decoder: &Decoder) -> Self {
        let mut leads =
            (b' '..=b'~').filter(|&byte| !matches!(decoder.look_up(&[byte]), (None, false)));
        let first_leads = [(); 2].map(|()| leads.next().unwrap_or(0));
        let means = |byte, action| match decoder.look_up(&[byte]) {
            (Some((rule, _)), false) => {
                matches!(decoder.rules[usize::from(rule)].effect, Effect::Act(own) if own == action)
            }
            _ => false,
        };
        Self {
            rows: vec![Row::EMPTY],
            starts: vec![CodeStart::default()],
            printable_leads: leads.next().is_none().then(|| StopBytes::new(first_leads)),
            step_right: None,
            short_move: None,
            has_usual_line_end: means(b'\r', Action::CarriageReturn)
                && means(b'\n', Action::LineFeed),
        }
    }

    /// The entry of the code that `bytes` start with.
    #[inline(always)]
    pub fn look_up(&self, bytes: &[u8]) -> &Entry {
        let mut row = &self.rows[0];
        for &byte in bytes {
            match row.next_rows[usize::from(byte)] {
                0 => return &row.entries[usize::from(byte)],
                next => row = &self.rows[usize::from(next)],
            }
        }
        &Entry::ForDecoder
    }

    /// Takes one more step with the code that `bytes` start with, whose entry is `NotAskedYet`.
    #[cold]
    pub fn learn(&mut self, bytes: &[u8], decoder: &Decoder, description: &Description) {
        let (mut row, mut at) = (0, 0);
        while let next @ 1.. = self.rows[row].next_rows[usize::from(bytes[at])] {
            (row, at) = (next.into(), at + 1);
        }
        let place = usize::from(bytes[at]);
        let start = [&self.starts[row].bytes[..], &[bytes[at] & decoder.mask]].concat();
        let entry = match (decoder.look_up(&start), &start[..]) {
            ((None, false), &[byte]) => Some(Entry::Byte(byte)),
            ((Some((rule, values)), false), _) => {
                Entry::of(rule.into(), values, decoder, description)
            }
            ((None, true), _) => {
                let start =
                    CodeStart { open_rules: decoder.rules_open_after(&start), bytes: start };
                if let Some(rule) = start.certain_rule(decoder) {
                    Entry::of(rule, Values::NONE, decoder, description)
                } else if let Some(next) = self.row_for(start, decoder) {
                    self.rows[row].next_rows[place] = next;
                    return;
                } else {
                    None
                }
            }
            _ => None,
        };
        match (entry, &bytes[..=at]) {
            (
                Some(Entry::Act(Action::Move, layout @ Layout { length: 4, .. })),
                &[first, second],
            ) => {
                self.short_move = Some(([first, second], layout));
            }
            (Some(Entry::Act(Action::Right, Layout { length: 1, .. })), &[byte]) => {
                self.step_right = Some(byte);
            }
            _ => {}
        }
        self.rows[row].entries[place] = entry.unwrap_or(Entry::ForDecoder);
    }

    /// The row that follows this start, which is added if it is new.
    fn row_for(&mut self, start: CodeStart, decoder: &Decoder) -> Option<u8> {
        let length = start.bytes.len();
        let has_fixed_places = |&rule: &usize| {
            decoder.rules[rule].code.pieces().iter().take(length + 1).all(is_one_byte)
        };
        if !start.open_rules.iter().all(has_fixed_places) {
            return None;
        }
        let is_alike =
            |known: &CodeStart| known.bytes.len() == length && known.open_rules == start.open_rules;
        let row = self.starts.iter().position(is_alike).unwrap_or(self.starts.len());
        if row == self.starts.len() && row < MOST_ROWS {
            self.starts.push(start);
            self.rows.push(Row::EMPTY);
        }
        (row < MOST_ROWS).then_some(row as u8)
    }
}

impl CodeStart {
    /// The rule that follows whatever bytes come, as a move does after its lead. Attributes are
    /// followed to their last byte, so that the table can hold each change.
    fn certain_rule(&self, decoder: &Decoder) -> Option<usize> {
        let &[index] = &self.open_rules[..] else { return None };
        let rule = &decoder.rules[index];
        let rest = rule.code.pieces().get(self.bytes.len()..)?;
        let takes_any_bytes = rest.iter().all(|piece| piece.span() == (0, 255));
        (takes_any_bytes && !matches!(rule.effect, Effect::Act(Action::Attribute))).then_some(index)
    }
}
