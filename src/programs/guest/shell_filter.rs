//! Taking out the codes that today's shells and tools send without asking what the terminal is.
//!
//! These are colours, window titles and modes such as bracketed paste. Other ANSI codes pass, so
//! that a program for another terminal still gets advice.

use crate::hardware::terminal::{Action, Description, Model, Piece, Values};

const ESC: u8 = 0x1b;
/// Longer sequences pass as they are.
const LONGEST_PARAMETERS: usize = 64;
const LONGEST_TITLE: usize = 4096;
/// The private modes that have this many digits are xterm's own.
const XTERM_MODE_DIGITS: usize = 4;
/// What Unix showed on a Hazeltine in place of a tilde, which starts its codes.
const TILDE_STAND_IN: &[u8] = b"`";

pub(crate) struct ShellFilter {
    /// The terminal has ANSI codes of its own, which must pass.
    reads_ansi: bool,
    clear_eol: Vec<u8>,
    /// If a tilde starts codes, the bytes that follow it in them.
    after_tilde: Vec<u8>,
    /// The start of a sequence whose rest has yet to come.
    held: Vec<u8>,
}

enum Verdict<'a> {
    Incomplete,
    Pass,
    /// So many bytes give way to these.
    Replace(usize, &'a [u8]),
}

impl ShellFilter {
    /// `None` for a terminal that drops such codes by itself.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only `run` has one"))]
    pub fn new(description: &Description) -> Option<Self> {
        let bytes_of = |action| description.codes(action).first().map(|it| it.bytes(Values::NONE));
        let codes = Action::ALL.iter().flat_map(|&action| description.codes(action));
        let after_tilde = codes.filter_map(|code| match *code.pieces() {
            [Piece::Byte(b'~'), Piece::Byte(second), ..] => Some(second),
            _ => None,
        });
        matches!(description.model, Model::Described | Model::AnsiSys).then(|| Self {
            reads_ansi: description.reads_ansi(),
            clear_eol: bytes_of(Action::ClearEol).unwrap_or_default(),
            after_tilde: after_tilde.collect(),
            held: Vec::new(),
        })
    }

    /// Filters the next piece of the guest's output. A sequence may be split across calls.
    pub fn filter(&mut self, bytes: &mut Vec<u8>) {
        let mut input = std::mem::take(&mut self.held);
        input.append(bytes);
        let other_lead = if self.after_tilde.is_empty() { ESC } else { b'~' };
        let mut rest = &input[..];
        while !rest.is_empty() {
            let (text, code) =
                rest.split_at(memchr::memchr2(ESC, other_lead, rest).unwrap_or(rest.len()));
            bytes.extend(text);
            rest = code;
            let (length, replacement) = match self.judge(code) {
                Verdict::Incomplete => break,
                Verdict::Pass => (1, &code[..1]),
                Verdict::Replace(length, replacement) => (length, replacement),
            };
            bytes.extend(replacement);
            rest = &code[length..];
        }
        input.drain(..input.len() - rest.len());
        self.held = input;
    }

    fn judge(&self, code: &[u8]) -> Verdict<'_> {
        match code {
            [] | [_] | [ESC, b']'] => Verdict::Incomplete,
            [b'~', second, ..] if !self.after_tilde.contains(second) => {
                Verdict::Replace(1, TILDE_STAND_IN)
            }
            [ESC, b'[', rest @ ..] => self.judge_control_sequence(rest),
            [ESC, b']', b'0'..=b'9', ..] => judge_title(code),
            _ => Verdict::Pass,
        }
    }

    /// `rest` follows `ESC [`.
    fn judge_control_sequence(&self, rest: &[u8]) -> Verdict<'_> {
        let is_parameter = |byte: &&u8| (b'0'..=b'?').contains(byte);
        let length = rest.iter().take(LONGEST_PARAMETERS).take_while(is_parameter).count();
        let Some(last) = rest.get(length) else { return Verdict::Incomplete };
        let replacement: &[u8] = match (&rest[..length], last, self.reads_ansi) {
            ([b'?', number @ ..], b'h' | b'l', true)
                if number.len() == XTERM_MODE_DIGITS && !number.contains(&b';') =>
            {
                &[]
            }
            ([b'?', ..], b'h' | b'l', false) | (_, b'm', false) => &[],
            ([] | [b'0'], b'K', false) => &self.clear_eol,
            _ => return Verdict::Pass,
        };
        Verdict::Replace(length + 3, replacement)
    }
}

/// A title or a link, which runs from `ESC ]` to BEL or to `ESC \`.
fn judge_title(code: &[u8]) -> Verdict<'static> {
    let length = 2 + code[2..].iter().take(LONGEST_TITLE).take_while(|&&byte| byte >= 0x20).count();
    match code[length..] {
        [] | [ESC] => Verdict::Incomplete,
        [0x07, ..] => Verdict::Replace(length + 1, &[]),
        [ESC, b'\\', ..] => Verdict::Replace(length + 2, &[]),
        _ => Verdict::Pass,
    }
}
