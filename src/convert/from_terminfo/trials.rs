//! Trying an entry's strings on the model of its description, to see what the model still lacks.

use super::{ImportedEntry, capability::with_nuls};
use crate::{
    convert::capabilities::CODES,
    hardware::{
        AdapterKind, Device, Traced,
        terminal::{Action, Code, DescribedTerminal, Description, Piece, Values},
    },
};
use std::collections::BTreeSet;

/// Strings that draw nothing, and that programs send.
#[rustfmt::skip]
const SETTINGS: [&str; 42] = [
    "is1", "is2", "is3", "rs1", "rs2", "rs3", "smcup", "rmcup", "smkx", "rmkx", "smm", "rmm",
    "smam", "rmam", "smdc", "rmdc", "smir", "rmir", "smln", "rmln", "civis", "cnorm", "cvvis",
    "flash", "enacs", "smacs", "rmacs", "sgr0", "smso", "rmso", "smul", "rmul", "sitm", "ritm",
    "rev", "bold", "dim", "blink", "invis", "prot", "op", "oc",
];
const COLOUR_SETTINGS: [&str; 5] = ["setaf", "setab", "setf", "setb", "scp"];
const SGR_PARAMETERS: usize = 9;
/// Well below the limit of a description's list.
const MOST_IGNORED: usize = 100;
const LONGEST_IGNORED: usize = 64;

impl ImportedEntry<'_> {
    /// The codes in `SETTINGS`, attributes and colours that would leave text on the model's screen.
    pub(super) fn codes_to_ignore(&self, description: &Description) -> Vec<Code> {
        let expansions = |name, parameters: Vec<Vec<usize>>| {
            let capability = self.string(name).unwrap_or_default();
            parameters
                .into_iter()
                .filter_map(move |each| Some(with_nuls(&capability.expand(&each)?)))
        };
        let flags = |bits: usize| (0..SGR_PARAMETERS).map(|bit| bits >> bit & 1).collect();
        let colours = || (0..8).map(|colour| vec![colour]).collect();
        let strings: Vec<_> = (SETTINGS.into_iter().filter_map(|name| self.fixed(name)))
            .chain(expansions("sgr", (0..1 << SGR_PARAMETERS).map(flags).collect()))
            .chain(COLOUR_SETTINGS.into_iter().flat_map(|name| expansions(name, colours())))
            .collect();
        let parts: BTreeSet<_> =
            strings.iter().flat_map(|string| split_into_codes(string)).collect();
        let model = DescribedTerminal::new(description);
        let unknown = parts
            .into_iter()
            .filter(|part| part.len() <= LONGEST_IGNORED && leaves_text(model.clone(), part));
        let mut codes: Vec<Vec<Piece>> = Vec::new();
        for part in unknown {
            let pieces = Code::from_bytes(part).pieces().to_vec();
            if !codes.iter_mut().any(|code| widen(code, &pieces)) {
                codes.push(pieces);
            }
        }
        codes.into_iter().take(MOST_IGNORED).map(Code::from_pieces).collect()
    }

    /// Whether a string first moves the cursor with another code, and so is best read in parts.
    pub(super) fn is_made_of_others(&self, name: &str) -> bool {
        let Some(string) = self.fixed(name) else { return false };
        let first = split_into_codes(&string).next().filter(|first| first.len() < string.len());
        first.is_some_and(|first| {
            ["home", "cr"].iter().any(|other| self.fixed(other).is_some_and(|other| other == first))
        })
    }
}

/// Cuts a string before each control code.
fn split_into_codes(string: &[u8]) -> impl Iterator<Item = &[u8]> {
    string.chunk_by(|&before, &byte| byte & 0x7f >= 0x20 || before == 0x1b)
}

/// Whether the model knows no such code, and shows some of it or waits for more.
fn leaves_text(mut model: DescribedTerminal, code: &[u8]) -> bool {
    let traced: Vec<_> = code.iter().map(|&byte| model.trace(byte)).collect();
    let first = traced.iter().find(|traced| **traced != Traced::Pending);
    matches!(first, Some(Traced::Unknown(_))) && traced.contains(&Traced::Text)
}

/// Makes `code` take `other` too, if they differ in only one parameter byte.
fn widen(code: &mut [Piece], other: &[Piece]) -> bool {
    const ANY: Piece = Piece::Any(0, 255);
    /// The bytes that say which code it is.
    const LEAD: usize = 2;
    let differs = |&at: &usize| code[at] != other[at];
    match Vec::from_iter((0..code.len().min(other.len())).filter(differs))[..] {
        // In an ANSI sequence any byte may say which code it is.
        [at] if code.len() == other.len() && at >= LEAD && !is_ansi(code) => code[at] = ANY,
        _ => return false,
    }
    true
}

fn is_ansi(code: &[Piece]) -> bool {
    matches!(code, [Piece::Byte(0x1b), Piece::Byte(b'['), ..] | [Piece::Byte(0x9b), ..])
}

/// Whether the codes that draw do the same to two models.
pub(super) fn draw_alike(one: &Description, other: &Description) -> bool {
    use Action::*;
    let moves = |row, column| one.code(Move).map(|code| code.bytes(Values::at(row, column)));
    let last_row = one.rows() - 1;
    let mut page = Vec::new();
    for row in 0..=last_row {
        page.extend(moves(row, 0).unwrap_or_default());
        page.extend(format!("{row} abcdefghij").bytes().take(one.columns() - 1));
    }
    let actions =
        CODES.into_iter().map(|(_, action)| action).chain([Clear, Index, RepeatLast, InsertModeOn]);
    let untried = [Bell, NewLine, Tab, BackTab, SetTab, ClearAllTabs, SaveCursor, RestoreCursor];
    actions.filter(|action| !untried.contains(action)).all(|action| {
        let Some(code) = one.codes(action).first() else { return true };
        // Terminfo says where each may be used.
        let from = match action {
            LineFeed | Index | ScrollUpBy => moves(last_row, 0),
            ReverseLineFeed | ScrollDownBy => moves(0, 0),
            InsertLine | InsertLines | DeleteLine | DeleteLines | Down => moves(last_row / 2, 0),
            _ => moves(last_row / 2, 5),
        };
        let values = Values { end_row: last_row, ..Values::at(2, 2) };
        let trial = [&page[..], &from.unwrap_or_default(), &code.bytes(values), b"X"].concat();
        let [one, other] = [one, other].map(|description| {
            let mut model = description.device(AdapterKind::Vga);
            model.write(&trial);
            model.frame().screen().text()
        });
        one == other
    })
}
