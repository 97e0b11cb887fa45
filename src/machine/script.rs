//! Key scripts: text typed as it stands, with other keys and timing in angle brackets.

use super::{LocalTime, Manners};
use crate::{
    Error, Result,
    hardware::key::{KEY_NAMES, Key, KeyCode},
    text,
};
use std::{collections::VecDeque, time::Duration};

/// The longest pause or run that a script may name: a year, which keeps sums far from overflow.
const LONGEST_MILLISECONDS: u64 = 366 * 86_400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// A key, and when it is pressed; with no time, whenever the program next waits for one.
    Key(Key, Option<Duration>),
    Wait(Duration),
    /// The terminal was resized.
    Rows(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script {
    pub seed: Option<u64>,
    pub now: Option<LocalTime>,
    pub rows: Option<usize>,
    /// Whether the run could show pixels.
    pub pixels: Option<bool>,
    /// Whether it opens with `<Classic off>`.
    has_comforts: bool,
    pub steps: VecDeque<Step>,
}

impl Script {
    /// Classic unless the script says otherwise, so that those of the first release still replay.
    pub fn manners(&self) -> Manners {
        Manners::classic_if(!self.has_comforts)
    }

    /// Reads decoded text. `source` names it in messages.
    pub fn parse(text: &str, source: &str) -> Result<Self> {
        let mut reader = Reader::default();
        let fault = |line: usize, what| Error::failure(format!("{source}, line {line}: {what}"));
        let mut lines = 0;
        for line in text.split_inclusive('\n') {
            lines += 1;
            reader.line(line).map_err(|what| fault(lines, what))?;
        }
        match reader.at {
            Some(_) => Err(fault(lines, "no key follows <At>; add one or remove it".into())),
            None => Ok(reader.script),
        }
    }
}

#[derive(Default)]
struct Reader {
    script: Script,
    at: Option<Duration>,
}

impl Reader {
    fn line(&mut self, mut rest: &str) -> std::result::Result<(), String> {
        while let Some(first) = rest.chars().next() {
            rest = &rest[first.len_utf8()..];
            if first != '<' {
                if first.is_control() && !first.is_ascii() {
                    return Err(format!("no key types U+{:04X}; remove it", first as u32));
                }
                self.press(Key::from_ascii(first));
                continue;
            }
            let mut end = rest.find('>').ok_or("a `<` is never closed; write <lt> to type it")?;
            // In <Alt->> the first bracket is the key.
            if rest[..end].ends_with('-')
                && !rest[..end].ends_with("--")
                && rest[end + 1..].starts_with('>')
            {
                end += 1;
            }
            // Only ASCII blanks are padding: a no-break space is a key, and can have Alt held.
            self.bracketed(rest[..end].trim_ascii())?;
            rest = &rest[end + 1..];
        }
        Ok(())
    }

    fn press(&mut self, key: Key) {
        self.script.steps.push_back(Step::Key(key, self.at.take()));
    }

    fn bracketed(&mut self, inside: &str) -> std::result::Result<(), String> {
        let (word, value) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        let value = value.trim();
        let number = |low: u64, high: u64| {
            let fits = value.parse().ok().filter(|number| (low..=high).contains(number));
            fits.ok_or(format!("<{word} …> needs a whole number from {low} to {high}"))
        };
        let opening = self.script.steps.is_empty();
        match word.to_ascii_lowercase().as_str() {
            "wait" => {
                let pause = Duration::from_millis(number(0, LONGEST_MILLISECONDS)?);
                self.script.steps.push_back(Step::Wait(pause));
            }
            "at" => self.at = Some(Duration::from_millis(number(0, LONGEST_MILLISECONDS)?)),
            "rows" if opening && self.script.rows.is_none() => {
                self.script.rows = Some(number(1, 255)? as usize);
            }
            "rows" => self.script.steps.push_back(Step::Rows(number(1, 255)? as usize)),
            "seed" | "now" | "graphics" | "classic" if !opening => {
                return Err(format!("<{word} …> comes after a key; move it to the start"));
            }
            "seed" => self.script.seed = Some(number(0, u64::MAX)?),
            "now" => {
                self.script.now = Some(value.parse().map_err(|error: Error| error.to_string())?)
            }
            "graphics" => match value.to_ascii_lowercase().as_str() {
                "text" => self.script.pixels = Some(false),
                "pixels" => self.script.pixels = Some(true),
                _ => return Err("write <Graphics text> or <Graphics pixels>".into()),
            },
            "classic" => match value.to_ascii_lowercase().as_str() {
                "on" => self.script.has_comforts = false,
                "off" => self.script.has_comforts = true,
                _ => return Err("write <Classic on> or <Classic off>".into()),
            },
            _ => self.press(key_named(inside).ok_or_else(|| unknown_key(inside))?),
        }
        Ok(())
    }
}

fn key_named(mut name: &str) -> Option<Key> {
    let (mut ctrl, mut alt, mut shift) = (false, false, false);
    while let Some((held, rest)) = name.split_once('-').filter(|(held, _)| !held.is_empty()) {
        match held.to_ascii_lowercase().as_str() {
            "ctrl" => ctrl = true,
            "alt" => alt = true,
            "shift" => shift = true,
            _ => return None,
        }
        name = rest;
    }
    let mut characters = name.chars();
    let code = match (characters.next()?, characters.as_str()) {
        // Names are in any case, so <Alt-X> is <Alt-x>; Shift- makes a capital.
        (only, "") if (ctrl || alt || shift) && !only.is_control() => {
            KeyCode::Char(only.to_ascii_lowercase())
        }
        ('f' | 'F', number) => {
            KeyCode::Function(number.parse().ok().filter(|n| (1..=16).contains(n))?)
        }
        _ => KEY_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?.1,
    };
    let key = Key { alt, ..Key::new(code) };
    let key = if ctrl { key.with_ctrl() } else { key };
    Some(if shift { key.with_shift() } else { key })
}

fn unknown_key(name: &str) -> String {
    let name: String = name.chars().take(40).collect();
    let bare = name.rsplit('-').next().unwrap_or(&name);
    let known = KEY_NAMES
        .iter()
        .map(|(name, _)| *name)
        .chain(["Wait", "At", "Seed", "Now", "Rows", "Classic"]);
    match text::nearest(bare, known).first() {
        Some(near) => format!("<{name}> is no key; did you mean <{near}>? To type `<`, write <lt>"),
        None => format!(
            "<{name}> is no key; use a name such as <Enter>, <F1> or <Alt-x>, or <lt> to type `<`"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<Key> {
        let steps = Script::parse(text, "test").unwrap().steps;
        steps
            .iter()
            .filter_map(|step| if let Step::Key(key, _) = step { Some(*key) } else { None })
            .collect()
    }

    #[test]
    fn names_are_read_in_any_case() {
        assert_eq!(
            keys("a<LT><up>\n<ALT-X><ctrl-D><Shift-Tab><Alt--><Alt->>>"),
            [
                Key::char('a'),
                Key::char('<'),
                Key::UP,
                Key::ENTER,
                Key::char('x').with_alt(),
                Key::char('d').with_ctrl(),
                Key::TAB.with_shift(),
                Key::char('-').with_alt(),
                Key::char('>').with_alt(),
                Key::char('>'),
            ]
        );
    }

    #[test]
    fn every_key_reads_back_as_it_prints() {
        let codes = KEY_NAMES.iter().map(|(_, code)| *code);
        let codes = codes
            .chain((' '..='\u{3000}').filter(|typed| !typed.is_control()).map(KeyCode::Char))
            .chain((1..=16).map(KeyCode::Function));
        for key in codes.map(Key::new) {
            for key in
                [key, key.with_alt(), key.with_ctrl(), key.with_shift(), key.with_ctrl().with_alt()]
            {
                assert_eq!(keys(&format!("{key}>")), [key, Key::char('>')], "{key}");
            }
        }
    }

    #[test]
    fn the_opening_sets_up_the_run() {
        let script =
            Script::parse("<Seed 7><Now 2026-12-25T10:33:00><Rows 24><At 1250>x", "test").unwrap();
        assert_eq!((script.seed, script.rows), (Some(7), Some(24)));
        assert_eq!(script.now.unwrap().time(), (10, 33, 0));
        assert_eq!(script.steps, [Step::Key(Key::char('x'), Some(Duration::from_millis(1250)))]);
    }

    #[test]
    fn mistakes_name_the_line_and_a_remedy() {
        for (text, expected) in [
            ("ok\n<Entr>", "k, line 2: <Entr> is no key; did you mean <Enter>?"),
            ("a < b", "k, line 1: a `<` is never closed"),
            ("<Wait soon>", "k, line 1: <Wait …> needs a whole number"),
            ("x<Seed 1>", "k, line 1: <Seed …> comes after a key"),
            ("<Classic>", "k, line 1: write <Classic on> or <Classic off>"),
            ("<At 5>", "k, line 1: no key follows <At>"),
        ] {
            let message = Script::parse(text, "k").unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
