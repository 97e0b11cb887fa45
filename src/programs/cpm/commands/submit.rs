//! Submit files, and the lines from them that are yet to be obeyed.

use super::{Exit, LONGEST_LINE};
use crate::{Error, text};
use std::collections::VecDeque;

const MOST_LINES: usize = 10_000;
const END_OF_TEXT: u8 = 0x1a;
const RECORD: usize = 128;

#[derive(Default)]
pub(crate) struct Batch {
    lines: VecDeque<String>,
    /// XSUB was given, so a program that reads a line gets the next of these.
    pub feeds_programs: bool,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// These come before any that are waiting.
    pub(super) fn insert(&mut self, lines: Vec<String>) -> Result<(), Exit> {
        if self.lines.len() + lines.len() > MOST_LINES {
            return Err("10,000 commands are waiting; check that no submit file runs itself".into());
        }
        lines.into_iter().rev().for_each(|line| self.lines.push_front(line));
        Ok(())
    }

    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    /// As in CP/M 3, a line that starts with `:` is skipped after a failure, and one that starts
    /// with `<` is only for a program to read.
    pub(super) fn next_command(&mut self, has_failed: bool) -> Option<String> {
        while let Some(line) = self.lines.pop_front() {
            match line.strip_prefix(':') {
                Some(command) if !has_failed => return Some(command.into()),
                None if !line.trim().is_empty() && !line.starts_with('<') => return Some(line),
                _ => {}
            }
        }
        self.feeds_programs = false;
        None
    }

    /// The line for a program that reads one, if the batch is to give it.
    pub fn next_input(&mut self) -> Option<String> {
        let line = self.lines.pop_front_if(|line| self.feeds_programs || line.starts_with('<'))?;
        Some(line.strip_prefix('<').unwrap_or(&line).into())
    }
}

/// The lines of a submit file, with `$1` to `$9` replaced by the parameters, `$$` by a dollar sign,
/// and `^A` to `^Z` by control codes.
pub(crate) fn expand_submit_file(
    name: &str,
    bytes: &[u8],
    parameters: &[String],
) -> crate::Result<Vec<String>> {
    let text = text::decode(bytes.split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default());
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.trim_end_matches('\0').lines()) {
        let refuse = |why: &str| Err(Error::failure(format!("{name}, line {number}: {why}")));
        let is_comment = line.trim_start().starts_with(';');
        let line = if is_comment { line.into() } else { expand_line(line, parameters) };
        if number > MOST_LINES {
            return refuse("a submit file may have 10,000 lines; split it");
        } else if !is_comment && (!line.is_ascii() || line.trim_end().len() > LONGEST_LINE) {
            return refuse("a command may have 127 characters, all in ASCII; shorten or retype it");
        }
        lines.push(line.trim_end().into());
    }
    Ok(lines)
}

fn expand_line(line: &str, parameters: &[String]) -> String {
    let (mut expanded, mut characters) = (String::new(), line.chars().peekable());
    while let Some(character) = characters.next() {
        match (character, characters.peek().copied()) {
            ('$', Some(digit @ '1'..='9')) => {
                expanded += parameters.get(digit as usize - '1' as usize).map_or("", |it| it)
            }
            ('$', Some('$')) => expanded.push('$'),
            ('^', Some(letter)) if letter.is_ascii_alphabetic() => {
                expanded.push(char::from(letter as u8 & 0x1f))
            }
            _ => {
                expanded.push(character);
                continue;
            }
        }
        characters.next();
    }
    expanded
}

/// `$$$.SUB` has a record for each line, the last first: its length, and then its characters.
pub(super) fn lines_of_records(records: &[u8]) -> Vec<String> {
    let line = |record: &[u8]| {
        record[1..].iter().take(record[0].into()).map(|&byte| char::from(byte & 0x7f)).collect()
    };
    records.chunks(RECORD).rev().map(line).collect()
}
