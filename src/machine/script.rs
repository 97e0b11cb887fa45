//! Key scripts: text typed as it stands, with other keys and timing in angle brackets.

use super::{
    LocalTime, Manners,
    settings::{affects_replay, program_options},
};
use crate::{
    Error, Result,
    hardware::key::{KEY_NAMES, Key, KeyCode},
    settings::{self, SettingName},
    text,
};
use serde::de::IgnoredAny;
use std::{fmt, time::Duration};

/// The longest pause or run that a script may name: a year, which keeps sums far from overflow.
const LONGEST_MILLISECONDS: u64 = 366 * 86_400_000;

/// The version that `--record-keys` writes in `<Recording …>`. Version 1 has no such mark.
pub(crate) const RECORDING_VERSION: u64 = 2;

/// These set up the run, and may only come before the first step.
const OPENING_WORDS: [&str; 7] =
    ["Seed", "Now", "Graphics", "Classic", "Recording", "Program", "Option"];

/// What `<Program …>` calls the menu.
pub(crate) const MENU: &str = "menu";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// A key, and when it is pressed; with no time, whenever the program next waits for one.
    Key(Key, Option<Duration>),
    Wait(Duration),
    Change(HostChange),
    /// The event happens at its time, whatever the program is waiting for.
    Timed(TimedEvent, Duration),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TimedEvent {
    HangUp,
    /// A change in Set-Up.
    SetUp(settings::Setting),
    /// The run moved to a host that shows graphics modes, or to one that does not.
    Pixels(bool),
}

/// A change outside the program, in the host's size, clock or files. It comes with the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HostChange {
    /// The terminal was resized.
    Rows(usize),
    /// The wall clock jumped by this many seconds: the computer slept, or summer time began or
    /// ended.
    ClockJump(i64),
    /// What the recorded run took from a stored file at this point.
    Stored { name: String, json: String },
}

impl fmt::Display for HostChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::Rows(rows) => write!(f, "<Rows {}>", rows.clamp(1, 255)),
            Self::ClockJump(seconds) => write!(f, "<Clock {seconds:+}>"),
            Self::Stored { name, json } => write!(f, "<Stored {name} {json}>"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub seed: Option<u64>,
    pub now: Option<LocalTime>,
    pub rows: Option<usize>,
    /// The command that it is for, or [`MENU`].
    pub program: Option<String>,
    /// Whether the run could show pixels.
    pixels: Option<bool>,
    manners: Option<Manners>,
    options: Vec<settings::Setting>,
    pub steps: Steps,
}

impl Script {
    /// The layer of settings that its opening gives.
    pub fn settings(&self) -> Vec<settings::Setting> {
        let classic = |manners: Manners| {
            settings::Setting::switch(SettingName::Classic, manners.is_classic())
        };
        let graphics = |pixels| {
            settings::Setting::new(SettingName::Graphics, if pixels { "auto" } else { "text" }).ok()
        };
        // A recording notes only the options that were not at their defaults.
        let defaults = program_options().filter(|_| self.steps.is_recording);
        let options = defaults.map(settings::Setting::unset).chain(self.options.iter().cloned());
        options.chain(self.manners.map(classic)).chain(self.pixels.and_then(graphics)).collect()
    }

    /// The run's seed and starting time: those given, or else the script's, or else the clock's.
    pub fn seed_and_time(
        &self,
        seed: Option<u64>,
        now: Option<LocalTime>,
        clock: impl FnOnce() -> LocalTime,
    ) -> (u64, LocalTime) {
        let now = now.or(self.now).unwrap_or_else(clock);
        (seed.or(self.seed).unwrap_or(now.seconds() as u64), now)
    }

    /// Whether a text opens with a word that only a script has.
    pub fn is_opened_as_one(text: &str) -> bool {
        let first_word = text.strip_prefix('<').and_then(|rest| rest.split_once(' '));
        let mut words = OPENING_WORDS.iter().chain(&["At", "Wait", "Rows"]);
        first_word.is_some_and(|(first, _)| words.any(|word| word.eq_ignore_ascii_case(first)))
    }

    /// Checks the whole of a decoded text. `source` names it in messages.
    pub fn parse(text: impl Into<String>, source: &str) -> Result<Self> {
        let mut reader = Reader { text: text.into(), ..Reader::default() };
        let mut script = Self::default();
        let mut steps_start = None;
        loop {
            let start = reader.offset;
            let checked = match reader.next_item() {
                None if reader.at.is_none() => break,
                None => Err("no key follows <At>; add one or remove it".into()),
                Some(Ok(Item::Opening(word, value))) => match steps_start {
                    None => script.open_with(word, &value),
                    Some(_) => Err(format!("<{word} …> comes after a key; move it to the start")),
                },
                Some(Ok(Item::Step(Step::Change(HostChange::Rows(rows)))))
                    if steps_start.is_none() && script.rows.is_none() =>
                {
                    script.rows = Some(rows);
                    Ok(())
                }
                Some(Ok(Item::At)) => Ok(()),
                Some(Ok(Item::Step(step))) => {
                    let at = match step {
                        Step::Key(_, at) => at,
                        Step::Timed(_, at) => Some(at),
                        Step::Wait(_) | Step::Change(_) => reader.at,
                    };
                    steps_start.get_or_insert((start, at));
                    Ok(())
                }
                Some(Err(what)) => Err(what),
            };
            checked.map_err(|what| {
                let before = &reader.text.as_bytes()[..start.min(reader.text.len() - 1)];
                let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
                Error::failure(format!("{source}, line {line}: {what}"))
            })?;
        }
        let is_version_1_recording = is_version_1_recording(&reader.text);
        if is_version_1_recording {
            // The first release had only classic manners, so its recordings name none.
            script.manners.get_or_insert(Manners::Classic);
        }
        if let Some((offset, at)) = steps_start {
            let is_recording = is_version_1_recording || script.steps.is_recording;
            let reader = Reader { offset, at, ..reader };
            script.steps = Steps { reader, is_recording, is_version_1_recording, ..script.steps };
        }
        Ok(script)
    }

    /// Reads the value of one of [`OPENING_WORDS`].
    fn open_with(&mut self, word: &str, value: &str) -> Reading<()> {
        let bad_seed = |_| format!("<Seed …> needs a whole number from 0 to {}", u64::MAX);
        match (word, value.to_ascii_lowercase().as_str()) {
            ("Seed", _) => self.seed = Some(value.parse().map_err(bad_seed)?),
            ("Now", _) => self.now = Some(value.parse().map_err(|error: Error| error.to_string())?),
            ("Graphics", kind @ ("text" | "pixels")) => self.pixels = Some(kind == "pixels"),
            ("Graphics", _) => return Err("write <Graphics text> or <Graphics pixels>".into()),
            ("Program", name) => self.program = Some(name.into()),
            ("Classic", "on") => self.manners = Some(Manners::Classic),
            ("Classic", "off") => self.manners = Some(Manners::Comfortable),
            ("Classic", _) => return Err("write <Classic on> or <Classic off>".into()),
            ("Option", _) => self.options.push(program_option(value)?),
            _ => match value.parse::<u64>() {
                Ok(RECORDING_VERSION) => self.steps.is_recording = true,
                Ok(version) if version > RECORDING_VERSION => {
                    return Err("a newer glasstty made this recording; upgrade to replay it".into());
                }
                _ => return Err(format!("write <Recording {RECORDING_VERSION}>, or remove it")),
            },
        }
        Ok(())
    }
}

/// Version 1 is known by the exact opening that `--record-keys` wrote, and by the time that it gave
/// to the first key.
fn is_version_1_recording(text: &str) -> bool {
    let first_words = text.split_terminator('>').filter_map(|item| item.split(' ').next());
    let mut words = first_words.filter(|&word| word != "<Classic");
    words.by_ref().take(4).eq(["<Seed", "<Now", "<Rows", "<Graphics"])
        && words.find(|word| !matches!(*word, "<Rows" | "<Clock")).is_none_or(|word| word == "<At")
}

/// The steps of a script that has been checked. Each is read again when it is needed, because a
/// list of them would take thirty times the memory of the text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steps {
    reader: Reader,
    pub is_recording: bool,
    pub is_version_1_recording: bool,
    /// Added to every time, for a script that starts in mid-run.
    pub delay: Duration,
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        loop {
            if let Item::Step(mut step) = self.reader.next_item()?.ok()? {
                if let Step::Key(_, Some(at)) | Step::Timed(_, at) = &mut step {
                    *at += self.delay;
                }
                return Some(step);
            }
        }
    }
}

/// One character of a script, or one pair of brackets.
enum Item {
    Step(Step),
    At,
    /// One of [`OPENING_WORDS`], and its value.
    Opening(&'static str, String),
}

type Reading<T> = std::result::Result<T, String>;

#[derive(Clone, Debug, Default)]
struct Reader {
    text: String,
    offset: usize,
    /// The time for the next key.
    at: Option<Duration>,
}

impl Reader {
    fn next_item(&mut self) -> Option<Reading<Item>> {
        let rest = &self.text[self.offset..];
        let first = rest.chars().next()?;
        if first != '<' {
            self.offset += first.len_utf8();
            return Some(if first.is_control() && !first.is_ascii() {
                Err(format!("no key types U+{:04X}; remove it", first as u32))
            } else {
                Ok(Item::Step(Step::Key(Key::from_ascii(first), self.at.take())))
            });
        }
        let Some(mut end) = rest.find(['>', '\n']).filter(|&end| rest[end..].starts_with('>'))
        else {
            return Some(Err("a `<` is never closed; write <lt> to type it".into()));
        };
        // In <Alt->> the first bracket is the key.
        let inside = &rest[..end];
        if inside.ends_with('-') && !inside.ends_with("--") && rest[end + 1..].starts_with('>') {
            end += 1;
        }
        self.offset += end + 1;
        // Only ASCII blanks are padding: a no-break space is a key, and can have Alt held.
        Some(bracketed(rest[1..end].trim_ascii(), &mut self.at))
    }
}

fn bracketed(inside: &str, at: &mut Option<Duration>) -> Reading<Item> {
    let (word, value) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    let value = value.trim();
    if let Some(word) = OPENING_WORDS.iter().find(|known| known.eq_ignore_ascii_case(word)) {
        return Ok(Item::Opening(word, value.into()));
    }
    let number = |low: u64, high: u64| {
        let fits = value.parse().ok().filter(|number| (low..=high).contains(number));
        fits.ok_or_else(|| format!("<{word} …> needs a whole number from {low} to {high}"))
    };
    let time = || number(0, LONGEST_MILLISECONDS).map(Duration::from_millis);
    let mut timed = |event| match at.take() {
        Some(at) => Ok(Item::Step(Step::Timed(event, at))),
        None => Err(format!("<{word}> needs a time; put one before it, as in <At 1250>")),
    };
    Ok(match word.to_ascii_lowercase().as_str() {
        "wait" => Item::Step(Step::Wait(time()?)),
        "at" => {
            *at = Some(time()?);
            Item::At
        }
        "hangup" => timed(TimedEvent::HangUp)?,
        "set-up" => timed(set_up_change(value).ok_or(
            "<Set-Up …> takes baud, emulate, adapter, classic, play-on or pixels, and then its value",
        )?)?,
        "clock" => {
            let seconds = value.parse::<i32>().map_err(|_| "write <Clock +3600>, in seconds")?;
            Item::Step(Step::Change(HostChange::ClockJump(seconds.into())))
        }
        "stored" => match value.split_once(' ') {
            Some((name, json)) if serde_json::from_str::<IgnoredAny>(json).is_ok() => {
                Item::Step(Step::Change(HostChange::Stored {
                    name: name.into(),
                    json: json.into(),
                }))
            }
            _ => return Err("<Stored …> needs a name and then JSON; mend or remove it".into()),
        },
        "rows" => Item::Step(Step::Change(HostChange::Rows(number(1, 255)? as usize))),
        _ => {
            Item::Step(Step::Key(key_named(inside).ok_or_else(|| unknown_key(inside))?, at.take()))
        }
    })
}

fn program_option(text: &str) -> Reading<settings::Setting> {
    let (wanted, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let Some(name) = program_options().find(|name| name.as_str().eq_ignore_ascii_case(wanted))
    else {
        let names = Vec::from_iter(program_options().map(SettingName::as_str)).join(", ");
        return Err(format!("<Option …> takes one of {names}, and then its value"));
    };
    settings::Setting::new(name, value).map_err(|error| error.to_string())
}

fn set_up_change(text: &str) -> Option<TimedEvent> {
    let (name, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    if name.eq_ignore_ascii_case("pixels") {
        return text::yes_or_no(&value.trim().to_ascii_lowercase()).map(TimedEvent::Pixels);
    }
    let name = name.parse().ok().filter(|&name| affects_replay(name))?;
    Some(TimedEvent::SetUp(match value.trim() {
        "" => settings::Setting::unset(name),
        value => settings::Setting::new(name, value).ok()?,
    }))
}

fn key_named(mut name: &str) -> Option<Key> {
    let (mut ctrl, mut alt, mut shift, mut keypad) = (false, false, false, false);
    while let Some((held, rest)) = name.split_once('-').filter(|(held, _)| !held.is_empty()) {
        match held.to_ascii_lowercase().as_str() {
            "ctrl" => ctrl = true,
            "alt" => alt = true,
            "shift" => shift = true,
            "keypad" => keypad = true,
            _ => return None,
        }
        name = rest;
    }
    let mut characters = name.chars();
    let code = match (characters.next()?, characters.as_str()) {
        // Names are in any case, so <Alt-X> is <Alt-x>; Shift- makes a capital.
        (only, "") if (ctrl || alt || shift || keypad) && !only.is_control() => {
            KeyCode::Char(only.to_ascii_lowercase())
        }
        ('f' | 'F', number) => {
            KeyCode::Function(number.parse().ok().filter(|n| (1..=16).contains(n))?)
        }
        _ => KEY_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?.1,
    };
    let key = Key { alt, keypad, ..Key::new(code) };
    let key = if ctrl { key.with_ctrl() } else { key };
    Some(if shift { key.with_shift() } else { key })
}

fn unknown_key(name: &str) -> String {
    let name: String = name.chars().take(40).collect();
    let bare = name.rsplit('-').next().unwrap_or(&name);
    let known = KEY_NAMES
        .iter()
        .map(|(name, _)| *name)
        .chain(["Wait", "At", "Seed", "Now", "Rows", "Classic", "HangUp", "Clock"]);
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
            .filter_map(|step| if let Step::Key(key, _) = step { Some(key) } else { None })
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
        assert_eq!(
            Vec::from_iter(script.steps),
            [Step::Key(Key::char('x'), Some(Duration::from_millis(1250)))]
        );
    }

    #[test]
    fn a_script_has_manners_only_if_it_names_them_or_the_first_release_recorded_it() {
        let (start, display) = ("<Seed 7><Now 2026-12-25T10:33:00>", "<Rows 24><Graphics text>");
        let (classic, comfortable) = (Some(Manners::Classic), Some(Manners::Comfortable));
        for (text, manners, is_version_1) in [
            (String::new(), None, false),
            ("<Classic on>x".into(), classic, false),
            ("<Classic off>x".into(), comfortable, false),
            (format!("{start}<At 5>x"), None, false),
            (format!("{start}{display}x"), None, false),
            (format!("{start}{display}"), classic, false),
            (format!("{start}{display}<At 5>x"), classic, true),
            (format!("{start}{display}<Rows 30><At 5>x"), classic, true),
            (format!("{start}<Classic off>{display}<Clock +9><At 5>x"), comfortable, true),
            (format!("{start}<Classic on><Recording 2>{display}<At 5>x"), classic, false),
        ] {
            let script = Script::parse(&*text, "test").unwrap();
            assert_eq!(script.manners, manners, "{text}");
            assert_eq!(script.steps.is_version_1_recording, is_version_1, "{text}");
        }
    }

    #[test]
    fn mistakes_name_the_line_and_a_remedy() {
        for (text, expected) in [
            ("ok\n<Entr>", "k, line 2: <Entr> is no key; did you mean <Enter>?"),
            ("a < b", "k, line 1: a `<` is never closed"),
            ("<Wait soon>", "k, line 1: <Wait …> needs a whole number"),
            ("x<Seed 1>", "k, line 1: <Seed …> comes after a key"),
            ("<Classic>", "k, line 1: write <Classic on> or <Classic off>"),
            ("<Recording 3>", "k, line 1: a newer glasstty made this recording"),
            ("<Option crt on>", "k, line 1: <Option …> takes one of rogue-easy, "),
            ("<Option wf-players 9>", "k, line 1: `wf-players` takes a whole number"),
            ("<Recording>", "k, line 1: write <Recording 2>"),
            ("<Stored games [>", "k, line 1: <Stored …> needs a name and then JSON"),
            ("<HangUp>", "k, line 1: <HangUp> needs a time"),
            ("<At 5>", "k, line 1: no key follows <At>"),
        ] {
            let message = Script::parse(text, "k").unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
