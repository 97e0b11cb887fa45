//! Finding codes that cannot be told apart.

use super::{Description, source::Place};
use crate::{
    Error,
    hardware::terminal::{
        action::Action,
        code::{Code, Field, Fit, Piece, Values, notation},
        keys::named_keys,
    },
};

/// A longer list would hide the first clash, which often causes the rest.
pub(super) const MOST_REPORTED: usize = 20;

/// A code that the terminal receives. A question from `[replies]` has no action.
struct Received<'a> {
    action: Option<Action>,
    code: &'a Code,
    place: &'a Place,
}

impl Received<'_> {
    fn label(&self) -> String {
        match self.action {
            Some(action) => format!("`{}` ('{}')", action.key(), self.code),
            None => format!("the question '{}'", self.code),
        }
    }

    /// Samples of the code's bytes, with every row and every column, though not every pair.
    fn samples(&self, description: &Description) -> Vec<Vec<u8>> {
        let largest = |rows: bool| {
            let fields = self.action.map_or(&[][..], Action::fields).iter();
            let fields = fields.filter(|&&field| (field == Field::Row) == rows);
            fields.map(|&field| description.largest(field)).max().unwrap_or(0)
        };
        let (row, value) = (largest(true), largest(false));
        (0..=row.max(value))
            .map(|n| self.code.bytes(Values::at(n.min(row), n.min(value))))
            .collect()
    }
}

impl Description {
    /// Every pair of codes, or of keys, that cannot be told apart, and every code with a
    /// doubtful spelling, with its place and a remedy.
    ///
    /// Such a description still loads, since the real terminal may tell them apart.
    pub(crate) fn clashes(&self) -> Vec<Error> {
        let skipped = [Action::AnsiAttributes, Action::Ignore, Action::Start, Action::Finish];
        let actions = Action::ALL.iter().filter(|action| !skipped.contains(action));
        let codes = actions.flat_map(|&action| {
            let place = &self.entries[action as usize].place;
            self.codes(action).iter().map(move |code| Received {
                action: Some(action),
                code,
                place,
            })
        });
        let questions =
            self.replies.iter().map(|(code, _, place)| Received { action: None, code, place });
        let all: Vec<_> = codes.chain(questions).collect();
        let samples: Vec<Vec<_>> = all.iter().map(|one| one.samples(self)).collect();

        let codes = pairs(all.len()).filter_map(|(a, b)| {
            let why = self
                .clash(&all[a], &all[b], &samples[b])
                .or_else(|| self.clash(&all[b], &all[a], &samples[a]))?;
            Some(blame(all[a].place, all[b].place).error(why))
        });
        let keys = pairs(self.keys.len()).filter_map(|(a, b)| {
            let ((key, bytes, place), (other, other_bytes, other_place)) =
                (&self.keys[a], &self.keys[b]);
            let name =
                |wanted| named_keys().find(|(_, key)| *key == wanted).map_or("", |(name, _)| name);
            if bytes != other_bytes || key == other || bytes == b"\x08" {
                return None;
            }
            Some(blame(place, other_place).error(format!(
                "the keys `{}` and `{}` both send '{}' and cannot be told apart; \
                 correct one, or set it to false",
                name(*key),
                name(*other),
                notation(bytes)
            )))
        });
        self.doubtful_spellings().into_iter().chain(codes).chain(keys).take(MOST_REPORTED).collect()
    }

    /// Why `long`, arriving as one of `samples`, could be taken for `short`.
    fn clash(&self, short: &Received, long: &Received, samples: &[Vec<u8>]) -> Option<String> {
        if short.action.is_some() && short.action == long.action {
            return None;
        }
        let fit = |sample: &Vec<u8>| match short.code.fit(sample, 0xff) {
            Fit::Whole(length, values) => Some((sample.get(length).copied(), values)),
            _ => None,
        };
        let (next, values) = samples.iter().find_map(fit)?;
        let (a, b) = (short.label(), long.label());
        match next {
            None if self.may_share(short.action, long.action, values) => None,
            // The call with `short` and `long` swapped decides this case.
            None if short.code.is_fixed() && !long.code.is_fixed() => None,
            None => {
                Some(format!("{a} and {b} cannot be told apart; correct one, or set it to false"))
            }
            // A code may be made of others, as a clear is of "home" and "clear to the end".
            Some(..0x20 | 0x80..0xa0)
                if matches!(long.code.pieces().last(), Some(Piece::Byte(_))) =>
            {
                None
            }
            Some(_) => Some(format!(
                "{a} is the start of {b}, so they cannot be told apart; correct one, or set it to false"
            )),
        }
    }

    /// Whether it makes sense for the code of `general`, with these values, to be that of `special`.
    fn may_share(&self, general: Option<Action>, special: Option<Action>, values: Values) -> bool {
        use Action::*;
        let (Some(general), Some(special)) = (general, special) else { return false };
        let cursor_shapes = CursorBlinkingBlock..=CursorSteadyUnderline;
        match (general.min(special), general.max(special)) {
            (ClearUnprotected, Clear)
            | (LineFeed | Index, Down)
            | (LineFeed, Index)
            | (ReverseLineFeed, Up) => true,
            (Move, Home) => values == Values::NONE,
            (ProtectedDim | ProtectedReverse | ProtectedNormal, ProtectedAttribute) => true,
            (GraphicsOn | GraphicsOff, GraphicCharacter) => true,
            (shape, CursorOn) => cursor_shapes.contains(&shape),
            (Up, UpBy)
            | (Down, DownBy)
            | (Left, LeftBy)
            | (Right, RightBy)
            | (InsertLine, InsertLines)
            | (DeleteLine, DeleteLines)
            | (InsertCharacter, InsertCharacters)
            | (DeleteCharacter, DeleteCharacters)
            | (Index, ScrollUpBy)
            | (ReverseLineFeed, ScrollDownBy) => values.value == 1,
            (Move, LastRow) => values == Values::at(self.rows - 1, 0),
            (Attribute, other) => other.change().is_some(),
            (one, other) => match (one.change(), other.change()) {
                (Some(one), Some(other)) => !one.on.has(other.off) && !other.on.has(one.off),
                _ => false,
            },
        }
    }
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|later| (0..later).map(move |earlier| (earlier, later)))
}

fn blame<'a>(one: &'a Place, other: &'a Place) -> &'a Place {
    if one.blame() > other.blame() { one } else { other }
}
