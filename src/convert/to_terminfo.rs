//! A description as a terminfo entry: a source for `tic`, or compiled for a guest.

use super::{
    Highlight,
    capabilities::{self, ATTRIBUTES, CODES, LINE_GRAPHICS, MODES},
};
use crate::hardware::{
    Glyph, Key, Style,
    terminal::{
        Action, Code, Cookies, Description, Field, Form, Model, Piece, Values, Wrap, named_keys,
    },
};
use std::collections::BTreeMap;

/// What the full models obey beyond their descriptions, which keep to what every relative has.
#[cfg(unix)]
const VT100_EXTRAS: [(&str, &[u8]); 6] = [
    ("csr", b"\x1b[%i%p1%d;%p2%dr"),
    ("sc", b"\x1b7"),
    ("rc", b"\x1b8"),
    ("el1", b"\x1b[1K"),
    ("u6", b"\x1b[%i%d;%dR"),
    ("u7", b"\x1b[6n"),
];
#[cfg(unix)]
const XTERM_EXTRAS: [(&str, &[u8]); 2] = [("smcup", b"\x1b[?1049h"), ("rmcup", b"\x1b[?1049l")];

/// The compiled entry for a program that runs on the description's model, under this name.
///
/// It highlights with protected text where attributes take a cell, since few of today's programs
/// allow for that cell.
#[cfg(unix)]
pub(crate) fn guest_terminfo(description: &Description, name: &str) -> Vec<u8> {
    let mut entry = ExportedEntry::new(description, true);
    let extras: &[&[_]] = match description.model {
        Model::Vt100 => &[&VT100_EXTRAS],
        Model::XtermColor => &[&VT100_EXTRAS, &XTERM_EXTRAS],
        _ => &[],
    };
    for (name, bytes) in extras.concat() {
        entry.strings.entry(name.into()).or_insert(bytes.into());
    }
    if !description.reads_ansi() {
        // These could be taken for the ANSI codes that a guest's output is cleaned of.
        entry.strings.retain(|_, code| !matches!(code[..], [0x1b, b'[' | b']', b'%', ..]));
    }
    super::compiled_terminfo::compile(name, &entry.flags, &entry.strings)
}

pub(crate) fn to_terminfo(description: &Description) -> String {
    let entry = ExportedEntry::new(description, false);
    let is_plain = |c: &char| (' '..='~').contains(c) && !",|\\:=#@^".contains(*c);
    let long_name: String = description.name().chars().filter(is_plain).take(80).collect();
    let mut source = format!(
        "# Written by glasstty. Install it with: tic FILE\n{}|{} as glasstty describes it,\n\t{},\n",
        description.terminfo_name(),
        long_name,
        entry.flags.join(", ")
    );
    let lines = entry.strings.iter().map(|(name, value)| format!("\t{name}={},\n", escape(value)));
    source.extend(lines);
    source
}

struct ExportedEntry<'a> {
    description: &'a Description,
    /// Booleans and numbers.
    flags: Vec<String>,
    strings: BTreeMap<String, Vec<u8>>,
    /// Whether it leaves out attributes that take a cell.
    avoids_cookies: bool,
}

impl<'a> ExportedEntry<'a> {
    fn new(description: &'a Description, avoids_cookies: bool) -> Self {
        let avoids_cookies = avoids_cookies && description.cookies != Cookies::None;
        let mut entry =
            Self { description, flags: Vec::new(), strings: BTreeMap::new(), avoids_cookies };
        entry.add_screen();
        entry.add_codes();
        entry.add_graphics();
        entry.add_attributes();
        entry.add_colours();
        entry.add_keys();
        entry
    }

    fn flag(&mut self, name: &str, holds: bool) {
        self.flags.extend(holds.then(|| name.into()));
    }

    fn set(&mut self, name: &str, bytes: &[u8]) {
        self.strings.insert(name.into(), bytes.into());
    }

    fn fixed(&self, action: Action) -> Option<Vec<u8>> {
        self.description.code(action).map(|code| code.bytes(Values::NONE))
    }

    fn add_screen(&mut self) {
        let description = self.description;
        // Where the wrap is unknown, `am` is the safe guess: curses then spares the last cell.
        self.flag("am", description.wrap != Wrap::None);
        self.flag("xenl", description.wrap == Wrap::Deferred);
        self.flag("bw", description.left_wraps);
        self.flag("msgr", description.cookies == Cookies::None || self.avoids_cookies);
        self.flag(&format!("cols#{}", description.columns()), true);
        self.flag(&format!("lines#{}", description.rows()), true);
        self.flag("it#8", description.has_tab_stops() && description.starts_with_tabs);
        self.flag("hz", description.starts_a_code(b'~'));
    }

    fn add_code(&mut self, name: &str, action: Action) {
        let Some(code) = self.description.code(action) else { return };
        let mut text = if action.fields().is_empty() {
            code.bytes(Values::NONE)
        } else {
            with_parameters(code, action)
        };
        let delay = self.description.delay(action);
        for (time, mark) in [(delay.fixed, ""), (delay.per_row, "*")] {
            if !time.is_zero() {
                // Terminfo counts in tenths of a millisecond.
                let milliseconds = time.as_micros().div_ceil(100) as f64 / 10.0;
                text.extend(format!("$<{milliseconds}{mark}>").bytes());
            }
        }
        self.strings.insert(name.into(), text);
    }

    fn add_codes(&mut self) {
        let has = |action| self.description.code(action).is_some();
        let whole_modes = MODES.iter().filter(|mode| mode.iter().all(|&(_, action)| has(action)));
        let mut codes = vec![("clear", Action::Clear), ("cup", Action::Move)];
        codes.extend(CODES.iter().chain(whole_modes.flatten()));
        codes.extend([("smcup", Action::Start), ("rmcup", Action::Finish)]);
        if has(Action::InsertCharacter) {
            // Older curses would send both insert mode and the code to insert, and so insert twice.
            codes.retain(|(name, _)| !["smir", "rmir"].contains(name));
        }
        if !self.description.has_tab_stops() {
            codes.retain(|(_, action)| *action != Action::Tab);
        }
        for (name, action) in codes {
            self.add_code(name, action);
        }
        if let (None, Some(line_feed)) = (self.fixed(Action::Down), self.fixed(Action::LineFeed)) {
            self.set("cud1", &line_feed);
        }
    }

    fn add_graphics(&mut self) {
        let description = self.description;
        let switches = self.fixed(Action::GraphicsOn).zip(self.fixed(Action::GraphicsOff));
        let byte_for = |glyph: Glyph| match switches {
            Some(_) => description.graphics().find(|pair| pair.1 == glyph).map(|pair| pair.0),
            None => glyph.code().filter(|&code| description.code_page_437 && code > 0x80),
        };
        let pairs: Vec<_> = (LINE_GRAPHICS.iter())
            .filter_map(|&(letter, drawn)| Some([letter, byte_for(Glyph::from_char(drawn))?]))
            .collect();
        if !pairs.is_empty() {
            self.set("acsc", pairs.as_flattened());
            if let Some((on, off)) = switches {
                self.set("smacs", &on);
                self.set("rmacs", &off);
            }
        }
    }

    fn add_attributes(&mut self) {
        let description = self.description;
        let highlights: Vec<_> = (ATTRIBUTES.iter().filter(|_| !self.avoids_cookies))
            .filter_map(|&(name, style, _)| Some((name, style, Highlight::of(description, style)?)))
            .collect();
        let protected = Highlight::protected(description).filter(|_| highlights.is_empty());
        let Some(standout) = highlights.first().map(|first| &first.2).or(protected.as_ref()) else {
            return;
        };
        self.set("smso", &standout.on);
        self.set("rmso", &standout.off);
        if self.avoids_cookies {
            self.set("rev", &standout.on);
        }
        self.flag("xmc#1", description.cookies != Cookies::None && protected.is_none());

        let mut offs = vec![standout.off.clone()];
        for (name, style, highlight) in &highlights {
            self.set(name, &highlight.on);
            if *style == Style::UNDERLINE {
                self.set("rmul", &highlight.off);
            }
            if !offs.contains(&highlight.off) {
                offs.push(highlight.off.clone());
            }
        }
        let all_off = self.fixed(Action::AttributesOff).filter(|_| protected.is_none());
        let graphics_off =
            self.fixed(Action::GraphicsOff).filter(|_| self.strings.contains_key("rmacs"));
        self.set(
            "sgr0",
            &[all_off.unwrap_or(offs.concat()), graphics_off.unwrap_or_default()].concat(),
        );
        if !highlights.is_empty()
            && highlights.iter().all(|(_, style, _)| description.bits_of(*style) != 0)
        {
            self.add_combined_attributes(highlights.first().map(|first| first.1));
        }
    }

    /// Where one code sets all the attributes, curses needs `sgr` to have two at once.
    fn add_combined_attributes(&mut self, standout: Option<Style>) {
        let Some(code) = self.description.code(Action::Attribute) else { return };
        let mut sum = String::from("%{0}");
        for (_, style, parameter) in ATTRIBUTES {
            let or_standout = if standout == Some(style) { "%p1%|" } else { "" };
            if let bits @ 1.. = self.description.bits_of(style) {
                sum += &format!("%?%p{parameter}{or_standout}%t%{{{bits}}}%|%;");
            }
        }
        let mut program = program(code, |_| sum.clone());
        if self.strings.contains_key("smacs") {
            for (test, action) in [("%?%p9%t", Action::GraphicsOn), ("%e", Action::GraphicsOff)] {
                program.extend(test.bytes());
                program.extend(self.fixed(action).into_iter().flatten().flat_map(literal));
            }
            program.extend(b"%;");
        }
        self.set("sgr", &program);
    }

    fn add_colours(&mut self) {
        if self.description.ansi_colour {
            self.flag("colors#8", true);
            self.flag("pairs#64", true);
            self.flag("bce", self.description.model == Model::AnsiBbs);
            self.set("setaf", b"\x1b[3%p1%dm");
            self.set("setab", b"\x1b[4%p1%dm");
            let has_defaults = !matches!(self.description.model, Model::AnsiSys | Model::AnsiBbs);
            self.set("op", if has_defaults { b"\x1b[39;49m" } else { b"\x1b[37;40m" });
        }
    }

    fn add_keys(&mut self) {
        for (_, key) in named_keys() {
            let described = self.description.keys().find(|pair| pair.0 == key).map(|pair| pair.1);
            let sent = described.or((key == Key::BACKSPACE).then_some(b"\x08"));
            if let Some((name, sent)) = capabilities::of_key(key).zip(sent) {
                self.set(&name, sent);
            }
        }
    }
}

fn with_parameters(code: &Code, action: Action) -> Vec<u8> {
    program(code, |field| if action.fields().get(1) == Some(&field) { "%p2" } else { "%p1" }.into())
}

/// The code in terminfo's stack language. `push` gives what puts a field's value on the stack.
fn program(code: &Code, push: impl Fn(Field) -> String) -> Vec<u8> {
    let translate = |piece: &Piece| match *piece {
        Piece::Byte(byte) => literal(byte),
        Piece::Any(low, high) => literal(b' '.clamp(low, high)),
        Piece::Text | Piece::Numbers => Vec::new(),
        Piece::Number { field, offset, form } => {
            let add = if offset == 0 { String::new() } else { format!("%{{{offset}}}%+") };
            let print = match form {
                Form::Byte => "%c".into(),
                Form::Decimal => "%d".into(),
                Form::Digits(count) => format!("%0{count}d"),
            };
            format!("{}{add}{print}", push(field)).into()
        }
    };
    code.pieces().iter().flat_map(translate).collect()
}

fn literal(byte: u8) -> Vec<u8> {
    vec![byte; if byte == b'%' { 2 } else { 1 }]
}

/// Bytes as a terminfo source spells them.
fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for &byte in bytes {
        text += &match byte {
            // Terminfo's strings cannot hold a NUL, and send 80h in its place.
            0 => r"\200".into(),
            0x1b => r"\E".into(),
            b'\r' => r"\r".into(),
            b'\n' => r"\n".into(),
            b' ' => r"\s".into(),
            b',' | b'^' | b'\\' | b':' => format!(r"\{}", char::from(byte)),
            // After a percent sign, `tic` takes a caret for an operator.
            1..=26 if !text.ends_with('%') => format!("^{}", char::from(byte + 0x40)),
            b'!'..=b'~' => char::from(byte).into(),
            _ => format!(r"\{byte:03o}"),
        };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_lines_give_a_usable_entry() {
        let text = "name = 'Odd, |one'\nclear = '^Z%^A,'\nmove = '\\E%{col+1:3d}{row+32}'\n\
                    [delays]\nclear = 2.5";
        let source = to_terminfo(&Description::parse(text).unwrap());
        for line in [
            "description|Odd one as glasstty describes it,",
            "\tam, msgr, cols#80, lines#24,",
            "\tclear=^Z%\\001\\,$<2.5>,",
            "\tcup=\\E%%%p2%{1}%+%03d%p1%{32}%+%c,",
            "\tcud1=\\n,",
        ] {
            assert!(source.lines().any(|written| written == line), "{line} in {source}");
        }
    }
}
