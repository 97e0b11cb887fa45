//! Questions and answers on a terminal of which nothing is known. Questions and the echo of answers
//! use only text, CR and LF.
//!
//! What the installer does follows from the answers alone. So to take one back, it starts again and
//! replays the others with nothing sent.

use crate::{
    Error, Machine,
    hardware::terminal::{Code, Values},
    text::{self, LongWords},
};
use std::{mem, time::Duration};

/// Fits the 64 columns of many early screens.
const USUAL_WIDTH: usize = 63;
const LONGEST_ANSWER: usize = 255;
/// The longest gap inside the bytes of one key, at 110 baud.
const KEY_GAP: Duration = Duration::from_millis(120);
const LONGEST_KEY: usize = 16;
/// Enough for the slowest terminals to clear their screens.
pub(super) const LONG_REST: Duration = Duration::from_millis(200);

/// Why the questions did not go on.
pub(super) enum Stop {
    Back,
    Quit,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Asked<T> = Result<T, Stop>;

pub(super) struct Dialogue<'a> {
    pub machine: &'a mut Machine,
    width: usize,
    answers: Vec<Vec<u8>>,
    /// How many of the answers have been given since the last start.
    used: usize,
    allows_back: bool,
    follows_return: bool,
    /// Some terminals send LF after the CR of their Return key.
    return_has_line_feed: bool,
}

impl<'a> Dialogue<'a> {
    pub fn new(machine: &'a mut Machine) -> Self {
        let answers = Vec::new();
        Self {
            machine,
            width: USUAL_WIDTH,
            answers,
            used: 0,
            allows_back: false,
            follows_return: false,
            return_has_line_feed: false,
        }
    }

    /// Runs `questions` again each time that the user takes an answer back.
    pub fn with_back<T>(&mut self, mut questions: impl FnMut(&mut Self) -> Asked<T>) -> Asked<T> {
        self.allows_back = true;
        loop {
            (self.used, self.width) = (0, USUAL_WIDTH);
            match questions(self) {
                Err(Stop::Back) => drop(self.answers.pop()),
                outcome => {
                    self.allows_back = false;
                    return outcome;
                }
            }
        }
    }

    pub fn is_replaying(&self) -> bool {
        self.used < self.answers.len()
    }

    pub fn fit_into(&mut self, columns: usize) {
        self.width = USUAL_WIDTH.min(columns - 1);
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> Asked<()> {
        if !self.is_replaying() {
            self.machine.write(bytes.as_ref())?;
        }
        Ok(())
    }

    /// Sends a code, and gives a real terminal time to carry it out.
    pub fn send_and_rest(&mut self, bytes: &[u8], rest: Duration) -> Asked<()> {
        if !self.is_replaying() {
            self.machine.host().rest_after_next_write(rest);
        }
        self.send(bytes)
    }

    pub fn send_code(&mut self, code: &Code) -> Asked<()> {
        self.send_and_rest(&code.bytes(Values::NONE), LONG_REST)
    }

    /// The lines that `say` makes of some text.
    pub fn lines(&self, words: &str) -> Vec<String> {
        // A tilde starts every code of a Hazeltine.
        let plain = |c| if matches!(c, '\n' | ' '..='}') { c } else { '?' };
        let words: String = words.chars().map(plain).collect();
        let wrap = |line| text::wrap(line, self.width, LongWords::Cut).join("\n");
        let wrapped = Vec::from_iter(words.split('\n').map(wrap)).join("\n");
        wrapped.split('\n').map(String::from).collect()
    }

    pub fn say(&mut self, words: &str) -> Asked<()> {
        self.lines(words).iter().try_for_each(|line| self.send(format!("{line}\r\n")))
    }

    /// Asks until `read` takes the answer. Its error is a complaint, which the user is told.
    /// Return alone repeats the question, unless `read` has a use for it.
    pub fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T, String>) -> Asked<T> {
        let read = |answer: &[u8]| read(String::from_utf8_lossy(answer).trim());
        self.ask_by(question, |dialogue| dialogue.finish_line(Vec::new()), read)
    }

    pub fn yes_or_no(&mut self, question: &str) -> Asked<bool> {
        self.ask(&format!("{question} (y/n)"), |answer| {
            text::yes_or_no(&answer.to_ascii_lowercase())
                .ok_or_else(|| "Type y or n, and then press Return.".into())
        })
    }

    /// Asks for a key to be pressed. `read` gets its bytes, or none for Return.
    pub fn ask_for_key<T>(
        &mut self,
        question: &str,
        read: impl Fn(&[u8]) -> Result<T, String>,
    ) -> Asked<T> {
        self.ask_by(question, Self::key_or_line, read)
    }

    fn ask_by<T>(
        &mut self,
        question: &str,
        listen: fn(&mut Self) -> Asked<Vec<u8>>,
        read: impl Fn(&[u8]) -> Result<T, String>,
    ) -> Asked<T> {
        if let Some(Ok(earlier)) = self.answers.get(self.used).map(|answer| read(answer)) {
            self.used += 1;
            return Ok(earlier);
        }
        self.answers.truncate(self.used);
        self.say(question)?;
        loop {
            self.send(self.prompt())?;
            let answer = listen(self)?;
            self.send("\r\n")?;
            match (&answer.trim_ascii().to_ascii_lowercase()[..], read(&answer)) {
                (b"q", _) => return Err(Stop::Quit),
                (b"b", _) if self.can_go_back() => return Err(Stop::Back),
                (b"b", _) => self.say("There is no answer to take back.")?,
                (_, Ok(value)) => {
                    self.answers.push(answer);
                    self.used += 1;
                    return Ok(value);
                }
                ([], Err(_)) => self.say(question)?,
                (_, Err(complaint)) => self.say(&complaint)?,
            }
        }
    }

    fn can_go_back(&self) -> bool {
        self.allows_back && self.used > 0
    }

    fn prompt(&self) -> &'static str {
        if self.can_go_back() { "[b: back, q: quit] > " } else { "[q: quit] > " }
    }

    /// What the terminal sends for the next key. A model whose keyboard is locked sends nothing.
    fn next_bytes(&mut self) -> Asked<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.is_empty() {
            let key = self.machine.key()?;
            self.machine.device().key_bytes(key, &mut bytes);
            if mem::replace(&mut self.follows_return, bytes == b"\r") && bytes == b"\n" {
                self.return_has_line_feed = true;
                bytes.clear();
            }
        }
        Ok(bytes)
    }

    /// Reads up to Return. `line` has been typed and shown already.
    fn finish_line(&mut self, mut line: Vec<u8>) -> Asked<Vec<u8>> {
        let shown = |byte: &u8| if *byte == b'~' { b'-' } else { *byte };
        loop {
            let kept = match self.next_bytes()?[..] {
                [b'\r' | b'\n', ..] => return Ok(line),
                [byte @ b' '..=b'~'] if line.len() < LONGEST_ANSWER => {
                    line.push(byte);
                    self.send([shown(&byte)])?;
                    continue;
                }
                [0x08 | 0x7f] => line.len().saturating_sub(1),
                // Ctrl-U and Ctrl-X erase the line.
                [0x15 | 0x18] => 0,
                _ => continue,
            };
            // BS is not known to go left, so the line is written again.
            let width = self.prompt().len() + line.len();
            line.truncate(kept);
            let erase = if width <= self.width { " ".repeat(width) } else { "\n".into() };
            self.send(format!("\r{erase}\r{}", self.prompt()))?;
            self.send(Vec::from_iter(line.iter().map(shown)))?;
        }
    }

    /// The bytes of a special key, or else a line as for any other question.
    fn key_or_line(&mut self) -> Asked<Vec<u8>> {
        // On other terminals an LF is the down arrow.
        self.follows_return &= self.return_has_line_feed;
        let mut bytes = self.next_bytes()?;
        match bytes[..] {
            [b'\r', ..] => return Ok(Vec::new()),
            [b' '..=b'}'] => {
                self.send(&bytes)?;
                return self.finish_line(bytes);
            }
            _ => {}
        }
        while bytes.len() <= LONGEST_KEY
            && let Some(key) = self.machine.key_within(KEY_GAP)?
        {
            self.machine.device().key_bytes(key, &mut bytes);
        }
        Ok(bytes)
    }
}

/// Reads a number in this range, for [`Dialogue::ask`].
pub(super) fn number_in(answer: &str, lowest: usize, highest: usize) -> Result<usize, String> {
    let number = answer.parse().ok().filter(|number| (lowest..=highest).contains(number));
    number
        .ok_or_else(|| format!("Type a number from {lowest} to {highest}, and then press Return."))
}
