//! A description from a compiled terminfo entry.

mod attributes;
mod capability;
mod trials;

use super::{
    capabilities::{self, CODES, MODES},
    draft::{Draft, DraftLine, DraftTable},
    fit::{fit, fit_move, positions},
};
use crate::{
    Error, Result,
    hardware::terminal::{Action, Code, Description, Field, Piece, Values, named_keys},
};
use capability::{Capability, with_nuls};
use terminfo_lean::parse::{Terminfo, parse};

const ANSI_MOVE: &str = r"\E[{row+1:d};{col+1:d}H";

/// Whether a file starts with one of terminfo's two magic numbers.
pub(crate) fn is_compiled_terminfo(file: &[u8]) -> bool {
    matches!(file, [0x1a, 0x01, ..] | [0x1e, 0x02, ..])
}

/// A description's text. `origin` names the entry in messages.
pub(crate) fn from_terminfo(origin: &str, compiled: &[u8]) -> Result<String> {
    let unusable = |why: &str| {
        Error::failure(format!(
            "the terminfo entry {origin} {why}; import a related entry, \
             or write the description from the terminal's handbook"
        ))
    };
    let terminfo = parse(compiled).map_err(|_| unusable("is damaged"))?;
    let size =
        |name, usual| terminfo.numbers.get(name).map_or(usual, |&n| n.clamp(1, 255) as usize);
    let entry = ImportedEntry { rows: size("lines", 24), columns: size("cols", 80), terminfo };
    if entry.string("cup").is_none() {
        return Err(unusable("has no way to move the cursor"));
    }
    let moves = entry.code("cup", Action::Move).ok_or_else(|| {
        unusable("does not send the row and column as bytes or decimal numbers with fixed offsets")
    })?;
    let clear = entry.clear(&moves).ok_or_else(|| unusable("has no way to clear the screen"))?;

    let mut essentials = vec![
        DraftLine::text("name", &terminfo_names(compiled).map_or(origin.into(), |names| names.1)),
        DraftLine::new(DraftTable::Top, "rows", entry.rows).standing_for(&["lines"]),
        DraftLine::new(DraftTable::Top, "columns", entry.columns).standing_for(&["cols"]),
    ];
    essentials.extend(entry.edges(&moves));
    essentials.extend(entry.with_delays("clear", Action::Clear, &clear));
    essentials.extend(entry.with_delays("cup", Action::Move, &moves));

    let mut draft = Draft::new(&format!("Imported from the terminfo entry {origin}."), essentials);
    draft.sources = entry.names().map(String::from).collect();
    entry.offer_codes(&mut draft);
    entry.offer_attributes(&mut draft);
    draft.offer(entry.ansi_attributes().into_iter().collect());
    draft.offer(entry.graphics().unwrap_or_default());
    entry.offer_keys(&mut draft);
    let described = draft
        .settle()
        .map_err(|error| unusable(&format!("has codes that cannot be used ({error})")))?;
    if let Some(vt100) = entry.on_the_vt100_model(&draft, &described) {
        return Ok(vt100.text());
    }
    draft.require(entry.codes_to_ignore(&described).iter().map(DraftLine::ignore));
    Ok(draft.text())
}

/// The first and the last of the names that follow the twelve bytes of an entry's header.
pub(crate) fn terminfo_names(compiled: &[u8]) -> Option<(String, String)> {
    let names = String::from_utf8_lossy(compiled.get(12..)?.split(|&byte| byte == 0).next()?);
    let (short, long) = (names.split('|').next()?, names.rsplit('|').next()?.trim());
    (!long.is_empty()).then(|| (short.into(), long.into()))
}

struct ImportedEntry<'a> {
    terminfo: Terminfo<'a>,
    rows: usize,
    columns: usize,
}

impl ImportedEntry<'_> {
    /// The names of all the entry's capabilities.
    fn names(&self) -> impl Iterator<Item = &str> {
        let Terminfo { booleans, numbers, strings, .. } = &self.terminfo;
        booleans.iter().chain(numbers.keys()).chain(strings.keys()).copied()
    }

    fn has(&self, flag: &str) -> bool {
        self.terminfo.booleans.contains(flag)
    }

    fn string(&self, name: &str) -> Option<Capability> {
        let capability = Capability::new(self.terminfo.strings.get(name)?);
        (!capability.bytes.is_empty()).then_some(capability)
    }

    fn fixed(&self, name: &str) -> Option<Vec<u8>> {
        self.string(name).map(|capability| with_nuls(&capability.bytes))
    }

    fn code(&self, name: &str, action: Action) -> Option<Code> {
        let capability = self.string(name)?;
        let values: Vec<_> = match action.fields() {
            [] => return Some(Code::from_bytes(&with_nuls(&capability.bytes))),
            [Field::Row] => positions(self.rows, 1).collect(),
            [_] => positions(1, self.columns).collect(),
            [_, Field::EndRow] => positions(self.rows, self.rows)
                .map(|at| Values { end_row: at.value, ..Values::at(at.row, 0) })
                .collect(),
            _ => positions(self.rows, self.columns).collect(),
        };
        let sample = |at: Values| {
            let parameters: Vec<_> = action.fields().iter().map(|&field| at.get(field)).collect();
            let sent = match action {
                // `rep` prints a character, and counts that one too.
                Action::RepeatLast => {
                    capability.expand(&[b'x'.into(), at.value + 1])?.strip_prefix(b"x")?.to_vec()
                }
                _ => capability.expand(&parameters)?,
            };
            Some((at, sent))
        };
        let samples: Vec<_> = values.into_iter().map(sample).collect::<Option<_>>()?;
        let solve = |samples: &[_]| match action {
            Action::Move => fit_move(samples),
            _ => fit(samples, action.fields()),
        };
        // 80h usually stands for a NUL, but on a wide screen it may be a real coordinate.
        let as_nuls: Vec<_> = samples.iter().map(|(at, sent)| (*at, with_nuls(sent))).collect();
        solve(&as_nuls).or_else(|| solve(&samples))
    }

    fn clear(&self, moves: &Code) -> Option<Code> {
        let from_home = || Some([moves.bytes(Values::NONE), self.fixed("ed")?].concat());
        self.fixed("clear").or_else(from_home).map(|bytes| Code::from_bytes(&bytes))
    }

    fn edges(&self, moves: &Code) -> Vec<DraftLine> {
        let is_ansi = moves.to_string().replace(r"\x9B", r"\E[") == ANSI_MOVE;
        let wrap = match (self.has("am"), self.has("xenl")) {
            (false, _) => "none",
            (true, false) => "immediate",
            (true, true) if is_ansi => "deferred",
            // The flag stands for several different quirks.
            (true, true) => "unknown",
        };
        let mut lines = vec![DraftLine::text("wrap", wrap).standing_for(&["am", "xenl"])];
        let left_wraps = DraftLine::new(DraftTable::Top, "left_wraps", true).standing_for(&["bw"]);
        lines.extend(self.has("bw").then_some(left_wraps));
        let up_wraps = DraftLine::new(DraftTable::Top, "up_wraps", true).standing_for(&["ll"]);
        lines.extend(self.up_wraps().then_some(up_wraps));
        lines
    }

    /// The draft on the full model of a VT100, which has colours and reports, if that obeys it.
    fn on_the_vt100_model(&self, draft: &Draft, described: &Description) -> Option<Draft> {
        if described.code(Action::Move)?.to_string() != ANSI_MOVE || !self.has("xenl") {
            return None;
        }
        let mut draft = draft.clone();
        draft.require([DraftLine::text("model", "vt100")]);
        let colours = self.terminfo.numbers.get("colors").is_some_and(|&count| count >= 8);
        let red = self.string("setaf").and_then(|setaf| setaf.expand(&[1]));
        if colours && red.is_some_and(|red| red == b"\x1b[31m") {
            let line = DraftLine::new(DraftTable::Top, "ansi_colour", true);
            draft.require([line.standing_for(&["colors", "pairs", "setaf", "setab", "op"])]);
        }
        trials::draw_alike(described, &draft.description().ok()?).then_some(draft)
    }

    /// The line of a code, and those of the delays in the capability that it comes from.
    fn with_delays(&self, name: &str, action: Action, code: &Code) -> Vec<DraftLine> {
        let Capability { delay, delay_per_row, .. } = self.string(name).unwrap_or_default();
        let delays = [(DraftTable::Delays, delay), (DraftTable::DelaysPerRow, delay_per_row)]
            .into_iter()
            .filter(|&(_, time)| time > 0.0)
            .map(|(table, time)| DraftLine::new(table, action.key(), (time * 10.0).round() / 10.0));
        [DraftLine::code(action, code).standing_for(&[name])].into_iter().chain(delays).collect()
    }

    fn lines(&self, name: &str, action: Action) -> Option<Vec<DraftLine>> {
        let code = self.code(name, action).filter(|code| !self.starts_like_text(code))?;
        Some(self.with_delays(name, action, &code))
    }

    /// Whether a code starts with a character that the terminal also prints.
    fn starts_like_text(&self, code: &Code) -> bool {
        let lead = self.fixed("cup").and_then(|cup| cup.first().copied());
        matches!(code.pieces(), [Piece::Byte(first @ b' '..=b'~'), ..] if Some(*first) != lead)
    }

    /// Whether the entry reaches the last row by moving up from the first.
    fn up_wraps(&self) -> bool {
        let up_from_home = || Some([self.fixed("home")?, self.fixed("cuu1")?].concat());
        self.fixed("ll").is_some_and(|last_row| Some(last_row) == up_from_home())
    }

    /// Whether the encoder may send a code. The model obeys it in any case.
    fn is_safe_to_send(&self, action: Action) -> bool {
        match action {
            Action::DeleteCharacter => self.string("smdc").is_none(),
            // Lines that the terminal keeps off the screen would come into view.
            Action::DeleteLine => !self.has("db"),
            Action::ReverseLineFeed => !self.has("da"),
            Action::Tab => !self.has("xt") && self.terminfo.numbers.get("it") == Some(&8),
            _ => true,
        }
    }

    fn offer_codes(&self, draft: &mut Draft) {
        for (name, action) in CODES.into_iter().chain([("rep", Action::RepeatLast)]) {
            // Terminfo promises nothing of any other code away from the last row.
            let is_line_feed = self.fixed(name).is_some_and(|code| code == b"\n");
            let action =
                if action == Action::LineFeed && !is_line_feed { Action::Index } else { action };
            let needs_no_key = match action {
                Action::Index => self.is_made_of_others(name),
                Action::LastRow => self.up_wraps(),
                _ => false,
            };
            match self.lines(name, action).filter(|_| !needs_no_key) {
                Some(mut lines) => {
                    lines.extend(
                        (!self.is_safe_to_send(action)).then(|| DraftLine::never_send(action)),
                    );
                    draft.offer(lines);
                }
                // A description implies these codes unless it sets them to `false`.
                None if matches!(action, Action::Left | Action::Bell) => {
                    draft.offer(vec![DraftLine::new(DraftTable::Top, action.key(), false)]);
                }
                None => {}
            }
        }
        // The keypad's codes hold only between `smkx` and `rmkx`.
        let keypad = [("smkx", Action::Start), ("rmkx", Action::Finish)];
        for [on, off] in MODES.into_iter().chain([keypad]) {
            if let Some((on, off)) = self.lines(on.0, on.1).zip(self.lines(off.0, off.1)) {
                draft.offer(on.into_iter().chain(off).collect());
            }
        }
    }

    fn offer_keys(&self, draft: &mut Draft) {
        for (name, key) in named_keys() {
            let Some(capability) = capabilities::of_key(key) else { continue };
            // A special key that sends a letter or Return would hide the ordinary key.
            let is_own = |sent: &Vec<u8>| !matches!(sent[..], [b' '..=b'~' | b'\r' | 0x1b]);
            if let Some(sent) = self.fixed(&capability).filter(is_own) {
                let line = DraftLine::new(DraftTable::Keys, name, Code::from_bytes(&sent).quoted());
                draft.offer(vec![line.standing_for(&[&capability])]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_entry_is_refused() {
        let message = from_terminfo("odd", b"\x1a\x01\x40\x00").unwrap_err().to_string();
        assert!(message.starts_with("the terminfo entry odd is damaged"), "{message}");
    }
}
