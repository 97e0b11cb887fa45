//! Cutting a byte stream into text and commands, by the codes of a description.

use crate::hardware::{
    Key,
    terminal::{
        Description,
        action::{Action, Change},
        code::{Code, Fit, Piece, Values},
    },
};

/// The most that is kept of a command's `{text}`.
const LONGEST_TEXT: usize = 512;

#[derive(Clone, Debug)]
pub(super) enum Effect {
    Act(Action),
    /// A switch of attributes, with those of other keys that have the same code.
    Switch(Action, Change),
    Reply(Code),
    /// One of the actions that program a key, with the key that its code names.
    Program(Action, Key),
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub code: Code,
    pub effect: Effect,
}

/// What a byte means outside any sequence.
#[derive(Clone, Copy, Debug, Default)]
struct FirstByte {
    /// The rule that this byte completes by itself.
    alone: Option<u16>,
    starts_longer: bool,
}

pub(super) enum Decoded<'a> {
    /// A byte that belongs to no code. It may be a control code.
    Byte(u8),
    /// A command, with its `{text}` if it has one, and otherwise with all its bytes.
    Command(&'a Effect, Values, &'a [u8]),
    /// Bytes that started like a code and then matched none.
    Dropped,
}

#[derive(Clone, Debug)]
pub(super) struct Decoder {
    /// If two rules fit the same bytes, the earlier rule wins.
    pub rules: Vec<Rule>,
    first_bytes: [FirstByte; 256],
    /// For each second byte, the rules that could go on with it.
    by_second: Vec<Vec<u16>>,
    pub mask: u8,
    pending: Vec<u8>,
    /// How much of `pending` was a whole code, and has been acted on.
    acted: usize,
    /// The rule whose `{text}` is arriving, and how many bytes of its end have come.
    in_text: Option<(u16, usize)>,
    text: Vec<u8>,
}

impl Decoder {
    pub fn new(description: &Description) -> Self {
        let rules = rules(description);
        let mut first_bytes = [FirstByte::default(); 256];
        let mut by_second = vec![Vec::new(); 256];
        for (index, rule) in (0..).zip(&rules) {
            let pieces = rule.code.pieces();
            let first_byte = &mut first_bytes[usize::from(pieces[0].span().0)];
            match pieces.get(1) {
                None | Some(Piece::Text) => first_byte.alone = first_byte.alone.or(Some(index)),
                Some(second) => {
                    first_byte.starts_longer = true;
                    let (low, high) = second.span();
                    by_second[low.into()..=high.into()]
                        .iter_mut()
                        .for_each(|list| list.push(index));
                }
            }
        }
        Self {
            rules,
            first_bytes,
            by_second,
            mask: description.mask(),
            pending: Vec::with_capacity(32),
            acted: 0,
            in_text: None,
            text: Vec::with_capacity(LONGEST_TEXT),
        }
    }

    /// Whether it is outside any sequence.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty() && self.in_text.is_none()
    }

    /// Takes one byte, and reports whatever that completes.
    ///
    /// A code that is also the start of a longer one is reported at once, and the longer one too
    /// if it follows: `home` must not wait to see whether it is the first half of `clear`.
    pub fn push(&mut self, byte: u8, report: &mut impl FnMut(Decoded)) {
        let mut seen = self.pending.len();
        self.pending.push(byte & self.mask);
        while seen < self.pending.len() {
            seen += 1;
            if let Some(used) = self.examine(seen, report) {
                self.pending.drain(..used);
                (seen, self.acted) = (0, 0);
            }
        }
    }

    /// Matches the first `length` pending bytes. Returns how many are used up, if any are.
    fn examine(&mut self, length: usize, report: &mut impl FnMut(Decoded)) -> Option<usize> {
        let bytes = &self.pending[..length];
        if let Some((index, matched)) = self.in_text {
            let rule = &self.rules[usize::from(index)];
            let end = rule.code.text_end().unwrap_or_default();
            let continues = |&at: &usize| end[at] == Piece::Byte(bytes[0]);
            let matched = [matched, 0].into_iter().find(continues).map_or(0, |at| at + 1);
            self.in_text = (matched < end.len()).then_some((index, matched));
            if self.in_text.is_none() {
                report(Decoded::Command(&rule.effect, Values::NONE, &self.text));
            } else if matched == 0 && self.text.len() < LONGEST_TEXT {
                self.text.push(bytes[0]);
            }
            return Some(1);
        }
        let (whole, may_go_on) = self.look_up(bytes);
        if let Some((index, values)) = whole {
            let rule = &self.rules[usize::from(index)];
            if rule.code.text_end().is_some() {
                self.in_text = Some((index, 0));
                self.text.clear();
                return Some(length);
            }
            report(Decoded::Command(&rule.effect, values, bytes));
            self.acted = length;
        }
        if may_go_on {
            None
        } else if self.acted > 0 {
            Some(self.acted)
        } else if let [byte] = *bytes {
            report(Decoded::Byte(byte));
            Some(1)
        } else {
            // Two bytes are always dropped. A later control code may start a new sequence.
            let restarts = |&at: &usize| {
                bytes[at] & 0x7f < 0x20 && self.first_bytes[usize::from(bytes[at])].starts_longer
            };
            let dropped = (2..length).find(restarts).unwrap_or(length);
            report(Decoded::Dropped);
            Some(dropped)
        }
    }

    /// The rule that `bytes` complete, and whether some rule could go on from them.
    pub fn look_up(&self, bytes: &[u8]) -> (Option<(u16, Values)>, bool) {
        let Some(&second) = bytes.get(1) else {
            let first_byte = self.first_bytes[usize::from(bytes[0])];
            return (first_byte.alone.map(|rule| (rule, Values::NONE)), first_byte.starts_longer);
        };
        let (mut whole, mut may_go_on) = (None, false);
        for &index in &self.by_second[usize::from(second)] {
            match self.rules[usize::from(index)].code.fit(bytes, self.mask) {
                Fit::Whole(length, values) if length == bytes.len() => {
                    whole = whole.or(Some((index, values)));
                }
                Fit::Partly => may_go_on = true,
                _ => {}
            }
        }
        (whole, may_go_on)
    }

    /// The rules that could go on from `bytes`.
    pub fn rules_open_after(&self, bytes: &[u8]) -> Vec<usize> {
        let is_open = |&index: &usize| self.rules[index].code.fit(bytes, self.mask) == Fit::Partly;
        (0..self.rules.len()).filter(is_open).collect()
    }

    /// The command that `text` starts with, and its length.
    pub fn command_in(&self, text: &[u8]) -> Option<(&Effect, Values, usize)> {
        self.rules.iter().find_map(|rule| match rule.code.fit(text, self.mask) {
            Fit::Whole(length, values) => Some((&rule.effect, values, length)),
            _ => None,
        })
    }
}

fn rules(description: &Description) -> Vec<Rule> {
    let (programming, others): (Vec<Action>, _) =
        Action::ALL.iter().partition(|action| action.programs_key());
    let commands = others.iter().flat_map(|&action| {
        description.codes(action).iter().map(move |code| Rule {
            code: code.clone(),
            effect: match action.change() {
                Some(_) => Effect::Switch(action, description.change_of_code(code)),
                None => Effect::Act(action),
            },
        })
    });
    let replies = (description.replies()).map(|(question, answer)| Rule {
        code: question.clone(),
        effect: Effect::Reply(answer.clone()),
    });
    let mut rules: Vec<_> = commands.chain(replies).collect();
    // Each key has its own rule, since other bytes in that place may make another code.
    for action in programming {
        for code in description.codes(action) {
            rules.extend(description.programmable_keys().map(|(key, name)| {
                let naming = |&piece| match piece {
                    Piece::Number { .. } => Piece::Byte(name),
                    other => other,
                };
                let code = Code::from_pieces(code.pieces().iter().map(naming).collect());
                Rule { code, effect: Effect::Program(action, key) }
            }));
        }
    }
    rules.sort_by_key(|rule| {
        let has_no_effect =
            matches!(rule.effect, Effect::Act(Action::Start | Action::Finish | Action::Ignore));
        (!rule.code.is_fixed(), has_no_effect)
    });
    rules
}
