//! A description from a compiled terminfo entry.

use super::{
    capabilities::{self, ATTRIBUTES, CODES, LINE_GRAPHICS, MODES},
    draft::{Draft, DraftLine, DraftTable},
    fit::{fit, fit_move, positions},
};
use crate::{
    Error, Result,
    hardware::{
        Style,
        terminal::{Action, Code, Field, SWITCHES, Values, named_keys, notation},
    },
};
use terminfo_lean::{
    expand::{ExpandContext, Parameter},
    parse::{Terminfo, parse},
};

const LONGEST_PROGRAM: usize = 128;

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
    let is_ansi = moves.to_string() == r"\E[{row+1:d};{col+1:d}H" && entry.has("xenl");

    let mut essentials = vec![
        DraftLine::text("name", &long_name(compiled).unwrap_or(origin.into())),
        DraftLine::new(DraftTable::Top, "rows", entry.rows),
        DraftLine::new(DraftTable::Top, "columns", entry.columns),
    ];
    essentials.extend(entry.edges(is_ansi));
    essentials
        .extend([DraftLine::code(Action::Clear, &clear), DraftLine::code(Action::Move, &moves)]);
    essentials.extend(entry.delays("clear", Action::Clear));
    essentials.extend(entry.delays("cup", Action::Move));

    let mut draft = Draft::new(&format!("Imported from the terminfo entry {origin}."), essentials);
    entry.offer_codes(&mut draft);
    entry.offer_attributes(&mut draft);
    draft.offer(entry.graphics().unwrap_or_default());
    entry.offer_keys(&mut draft);
    draft.finish().map_err(|error| unusable(&format!("has codes that cannot be used ({error})")))
}

/// The last of the names that follow the twelve bytes of the header.
fn long_name(compiled: &[u8]) -> Option<String> {
    let names = compiled.get(12..)?.split(|&byte| byte == 0).next()?;
    let name = String::from_utf8_lossy(names.rsplit(|&byte| byte == b'|').next()?);
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// A string capability, with its `$<5>` and `$<5*>` taken out as milliseconds.
#[derive(Default)]
struct Capability {
    bytes: Vec<u8>,
    delay: f64,
    delay_per_row: f64,
}

impl Capability {
    fn new(mut rest: &[u8]) -> Self {
        let mut capability = Self::default();
        while let Some((&byte, after)) = rest.split_first() {
            let padding = rest.strip_prefix(b"$<").and_then(|inside| {
                let end = inside.iter().position(|&byte| byte == b'>')?;
                let text = str::from_utf8(&inside[..end]).ok()?;
                let time: f64 = text.trim_end_matches(['*', '/']).parse().ok()?;
                Some((time, text.contains('*'), &inside[end + 1..]))
            });
            match padding {
                Some((time, true, _)) => capability.delay_per_row += time,
                Some((time, false, _)) => capability.delay += time,
                None => capability.bytes.push(byte),
            }
            rest = padding.map_or(after, |(.., after)| after);
        }
        capability
    }

    /// Whether it only adds small numbers. The expander panics on overflow and on division by zero,
    /// and a code that multiplies or divides has no fixed offsets anyway.
    fn is_safe_to_expand(&self) -> bool {
        self.bytes.len() <= LONGEST_PROGRAM
            && !self.bytes.windows(2).any(|pair| matches!(pair, [b'%', b'*' | b'/' | b'm' | b'g']))
            && !self.bytes.windows(4).any(|run| run.iter().all(u8::is_ascii_digit))
    }

    fn expand(&self, parameters: &[usize]) -> Option<Vec<u8>> {
        if !self.is_safe_to_expand() {
            return None;
        }
        let mut program = Vec::new();
        for (index, byte) in self.bytes.iter().enumerate() {
            program.extend(match (&self.bytes[..index], byte) {
                ([.., b'%', b'\''], _) => std::slice::from_ref(byte),
                // The expander takes every dollar sign for a delay, and pads `%02d` with spaces.
                (_, b'$') => b"%{36}%c",
                ([.., b'%'], b'0') => b".",
                // These came from termcap, where they mean leading zeros too.
                ([.., b'%'], b'2') => b".2",
                ([.., b'%'], b'3') => b".3",
                _ => std::slice::from_ref(byte),
            });
        }
        let parameters: Vec<_> = parameters.iter().map(|&n| Parameter::from(n as i32)).collect();
        ExpandContext::new().expand(&program, &parameters).ok()
    }
}

/// Terminfo's strings cannot hold a NUL, and have 80h in its place.
fn with_nuls(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|&byte| if byte == 0x80 { 0 } else { byte }).collect()
}

struct ImportedEntry<'a> {
    terminfo: Terminfo<'a>,
    rows: usize,
    columns: usize,
}

impl ImportedEntry<'_> {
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
            _ => positions(self.rows, self.columns).collect(),
        };
        let sample = |at: Values| {
            let value = |&field: &Field| if field == Field::Row { at.row } else { at.value };
            let parameters: Vec<_> = action.fields().iter().map(value).collect();
            Some((at, capability.expand(&parameters)?))
        };
        let samples: Vec<_> = values.into_iter().map(sample).collect::<Option<_>>()?;
        let solve = |samples: &[_]| match action {
            Action::Move => fit_move(samples),
            _ => fit(samples, action.fields()),
        };
        // 80h is more likely a NUL, but on a wide screen it may be itself.
        let as_nuls: Vec<_> = samples.iter().map(|(at, sent)| (*at, with_nuls(sent))).collect();
        solve(&as_nuls).or_else(|| solve(&samples))
    }

    fn clear(&self, moves: &Code) -> Option<Code> {
        let from_home = || Some([moves.bytes(Values::NONE), self.fixed("ed")?].concat());
        self.fixed("clear").or_else(from_home).map(|bytes| Code::from_bytes(&bytes))
    }

    fn edges(&self, is_ansi: bool) -> Vec<DraftLine> {
        let wrap = match (self.has("am"), self.has("xenl")) {
            (false, _) => "none",
            (true, false) => "immediate",
            (true, true) if is_ansi => "deferred",
            // The flag stands for several different quirks.
            (true, true) => "unknown",
        };
        let mut lines = vec![DraftLine::text("wrap", wrap)];
        lines.extend(self.has("bw").then(|| DraftLine::new(DraftTable::Top, "left_wraps", true)));
        if is_ansi {
            lines.push(DraftLine::text("model", "vt100"));
            let colours = self.terminfo.numbers.get("colors").is_some_and(|&count| count >= 8);
            let is_standard = self.string("setaf").and_then(|setaf| setaf.expand(&[1]));
            let has_colour = colours && is_standard.is_some_and(|red| red == b"\x1b[31m");
            lines.extend(has_colour.then(|| DraftLine::new(DraftTable::Top, "ansi_colour", true)));
        }
        lines
    }

    fn delays(&self, name: &str, action: Action) -> impl Iterator<Item = DraftLine> {
        let Capability { delay, delay_per_row, .. } = self.string(name).unwrap_or_default();
        [(DraftTable::Delays, delay), (DraftTable::DelaysPerRow, delay_per_row)]
            .into_iter()
            .filter(|&(_, time)| time > 0.0)
            .map(move |(table, time)| {
                DraftLine::new(table, action.key(), (time * 10.0).round() / 10.0)
            })
    }

    fn lines(&self, name: &str, action: Action) -> Option<Vec<DraftLine>> {
        let code = DraftLine::code(action, &self.code(name, action)?);
        Some([code].into_iter().chain(self.delays(name, action)).collect())
    }

    fn offer_codes(&self, draft: &mut Draft) {
        for (name, action) in CODES {
            let is_unsafe = match action {
                Action::DeleteCharacter => self.string("smdc").is_some(),
                // Lines that the terminal keeps off the screen would come into view.
                Action::DeleteLine => self.has("db"),
                Action::ReverseLineFeed => self.has("da"),
                Action::Tab => self.has("xt") || self.terminfo.numbers.get("it") != Some(&8),
                // Terminfo promises nothing of any other code away from the last row.
                Action::LineFeed => self.fixed(name).is_some_and(|code| code != b"\n"),
                _ => false,
            };
            match self.lines(name, action).filter(|_| !is_unsafe) {
                Some(lines) => draft.offer(lines),
                // These are implied unless they are denied.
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

    fn offer_attributes(&self, draft: &mut Draft) {
        let cookies = self.terminfo.numbers.get("xmc").copied().unwrap_or(0);
        // Wider cookies, and highlights that overwriting leaves behind, have no model.
        if cookies > 1 || self.has("xhp") {
            return;
        }
        if cookies == 1 {
            draft.offer(vec![DraftLine::text("cookies", "screen")]);
        }
        if let Some(lines) = self.attribute_bits() {
            return draft.offer(lines);
        }
        let all_off = self.lines("sgr0", Action::AttributesOff);
        let has_all_off = all_off.is_some();
        draft.offer(all_off.unwrap_or_default());
        for (switch, (name, style, _)) in SWITCHES.iter().zip(ATTRIBUTES) {
            let standout = self.fixed("smso");
            let (on, off) = match style {
                Style::REVERSE if self.fixed(name).is_none_or(|on| Some(on) == standout) => {
                    (if standout.is_some() { "smso" } else { name }, "rmso")
                }
                Style::UNDERLINE => (name, "rmul"),
                _ => (name, ""),
            };
            let off = self.lines(off, switch.off);
            if let Some(on) = self.lines(on, switch.on).filter(|_| has_all_off || off.is_some()) {
                draft.offer(on.into_iter().chain(off.unwrap_or_default()).collect());
            }
        }
    }

    /// Recognises TeleVideo's scheme: one code, whose last byte has a bit for each attribute.
    fn attribute_bits(&self) -> Option<Vec<DraftLine>> {
        let plain = self.fixed("rmul")?;
        let (&offset, prefix) = plain.split_last()?;
        let bit = |name| match self.fixed(name)?.strip_prefix(prefix)? {
            &[last] => last.checked_sub(offset).filter(|bit| bit.is_power_of_two()),
            _ => None,
        };
        let mut lines = Vec::new();
        let mut taken = 0;
        for (switch, (name, style, _)) in SWITCHES.iter().zip(ATTRIBUTES) {
            let standout = || bit("smso").filter(|_| style == Style::REVERSE);
            if let Some(bit) = bit(name).or_else(standout).filter(|bit| taken & bit == 0) {
                taken |= bit;
                lines.push(DraftLine::new(DraftTable::AttributeBits, switch.name, bit));
            }
        }
        let code = Code::parse(&format!("{}{{bits+{offset}}}", notation(prefix))).ok()?;
        lines.push(DraftLine::code(Action::Attribute, &code));
        (taken.count_ones() >= 2 && taken & offset == 0).then_some(lines)
    }

    fn graphics(&self) -> Option<Vec<DraftLine>> {
        let drawn = |letter| LINE_GRAPHICS.iter().find(|pair| pair.0 == letter).map(|pair| pair.1);
        let (mut codes, mut glyphs) = (Vec::new(), String::new());
        for pair in self.terminfo.strings.get("acsc")?.chunks_exact(2) {
            if let Some(glyph) =
                drawn(pair[0]).filter(|_| !codes.contains(&pair[1]) && pair[1] >= b' ')
            {
                codes.push(pair[1]);
                glyphs.push(glyph);
            }
        }
        let on = [self.fixed("enacs").unwrap_or_default(), self.fixed("smacs")?].concat();
        let lines = vec![
            DraftLine::code(Action::GraphicsOn, &Code::from_bytes(&on)),
            DraftLine::code(Action::GraphicsOff, &self.code("rmacs", Action::GraphicsOff)?),
            DraftLine::new(
                DraftTable::Top,
                "graphics_codes",
                format_args!("'{}'", notation(&codes)),
            ),
            DraftLine::text("graphics_glyphs", &glyphs),
        ];
        (!codes.is_empty()).then_some(lines)
    }

    fn offer_keys(&self, draft: &mut Draft) {
        for (name, key) in named_keys() {
            let sent = capabilities::of_key(key).and_then(|name| self.fixed(&name));
            // A key that sends a letter or Return would take the place of that one.
            if let Some(sent) =
                sent.filter(|sent| !matches!(sent[..], [b' '..=b'~' | b'\r' | 0x1b]))
            {
                draft.offer(vec![DraftLine::new(
                    DraftTable::Keys,
                    name,
                    format_args!("'{}'", notation(&sent)),
                )]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_come_out_and_dollar_signs_stay() {
        let capability = Capability::new(b"\x1b$$<2.5*/>%p1%'$'%+%c$<10>$<x>");
        assert_eq!((capability.delay, capability.delay_per_row), (10.0, 2.5));
        assert_eq!(capability.expand(&[1]).unwrap(), b"\x1b$%$<x>");
    }

    #[test]
    fn a_damaged_entry_is_refused() {
        let message = from_terminfo("odd", b"\x1a\x01\x40\x00").unwrap_err().to_string();
        assert!(message.starts_with("the terminfo entry odd is damaged"), "{message}");
    }
}
