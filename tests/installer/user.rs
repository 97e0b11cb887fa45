//! A simulated user, who sees only the screen and types only answers.

use glasstty::hardware::{CursorShape, Key, KeyCode, Screen};
use std::collections::VecDeque;

pub const WAY: &str = "Which way would you like?";
pub const START: &str = "Press Return to start.";
pub const MARK: &str = "Do you see the word CODE";
pub const BOXES: &str = "Are there three boxes";
pub const CLEAR_CODE: &str = "the code to clear the screen?";
pub const MOVE_CODE: &str = "the code to move the cursor?";
pub const FURTHER_CODE: &str = "Press Return if there is none.";
pub const COLUMNS: &str = "the last number on the top line?";
pub const NAME: &str = "What is this terminal called?";
pub const REPLACE: &str = "already. Replace it?";
pub const DEFAULT: &str = "Make it the default?";
pub const PROGRAM: &str = "ROGUE.COM or QTERM.COM";
pub const PLAY: &str = "Play Rogue now?";
const PRESS: [(&str, KeyCode); 7] = [
    ("Press the up arrow", KeyCode::Up),
    ("Press the down arrow", KeyCode::Down),
    ("Press the left arrow", KeyCode::Left),
    ("Press the right arrow", KeyCode::Right),
    ("Press the Home key", KeyCode::Home),
    ("Press F1,", KeyCode::Function(1)),
    ("Press F2,", KeyCode::Function(2)),
];
const NO_QUESTION: &str = "(none is in view)";
const MOST_QUESTIONS: usize = 120;

type Look = fn(&Screen) -> String;

/// Words of each question, and how to answer it.
const QUESTIONS: &[(&str, Look)] = &[
    (WAY, |_| "3".into()),
    (START, nothing),
    // The installer has said that Return shows the question again.
    (NO_QUESTION, nothing),
    ("Is the word HERE on the top line", |screen| yes_if(screen.row_text(0).trim() == "HERE")),
    (MARK, |screen| number_after(screen, "CODE ")),
    ("the first number in the row above", |screen| number_after(screen, "Numbers:")),
    (BOXES, |screen| yes_if(screen.text().matches("[X]").count() == 3)),
    ("Is there a * in the grid?", place_of_star),
    ("Are they all gone?", |screen| yes_if(!screen.text().contains("###"))),
    (CLEAR_CODE, give_up),
    (MOVE_CODE, give_up),
    ("the code to move the cursor home, to", give_up),
    (FURTHER_CODE, nothing),
    ("Press Return to try it.", nothing),
    ("Which shall I try?", give_up),
    ("The move that works is", nothing),
    ("Type part of the maker's", give_up),
    ("Type its number", |_| "1".into()),
    (COLUMNS, |screen| {
        let top = screen.row_text(0);
        top.rsplit('|').map(str::trim).find(|word| !word.is_empty()).unwrap_or("?").into()
    }),
    ("Which number is on the top line now?", |screen| screen.row_text(0)),
    ("does the arrow point?", |screen| number_after(screen, "--->")),
    ("Is the whole alphabet", |screen| yes_if(screen.row_text(0).starts_with("ABCD"))),
    ("Shall we try them?", |_| "y".into()),
    ("say ok after its name", lines_say_ok),
    ("Does THIS stand out", this_stands_out),
    ("Is THIS red", this_stands_out),
    ("Which digit is right under the #", |screen| {
        let column = screen.row_text(0).chars().position(|c| c == '#');
        let digit = column.and_then(|column| screen.row_text(1).chars().nth(column));
        digit.filter(char::is_ascii_digit).unwrap_or('n').into()
    }),
    ("Has the cursor vanished?", |screen| yes_if(screen.cursor_shape() == CursorShape::Hidden)),
    ("Is the cursor back?", |screen| yes_if(screen.cursor_shape() != CursorShape::Hidden)),
    ("box of unbroken lines", |screen| yes_if(screen.text().contains("┌─┐"))),
    ("Shall I learn the arrows", |_| "y".into()),
    ("Press F3,", nothing),
    ("page by page. Show it?", |_| "n".into()),
    ("If a line of the card said FAILED", nothing),
    (NAME, |_| "My terminal".into()),
    (REPLACE, give_up),
    (DEFAULT, |_| "n".into()),
    (PROGRAM, nothing),
    ("What shall the copy be called?", nothing),
    (PLAY, |_| "n".into()),
];

#[derive(Default)]
pub struct User {
    /// What to type in place of the usual answer. Each is used once, at its question.
    plans: Vec<(&'static str, String)>,
    keys: VecDeque<Key>,
    pub asked: Vec<(&'static str, String)>,
}

impl User {
    pub fn answering(plans: &[(&'static str, &str)]) -> Self {
        let plans = plans.iter().map(|&(question, answer)| (question, answer.into())).collect();
        Self { plans, ..Self::default() }
    }

    /// `None` once the user sees no question even after Return, or is getting nowhere.
    pub fn next_key(&mut self, screen: &Screen) -> Option<Key> {
        if self.keys.is_empty() && self.asked.len() < MOST_QUESTIONS {
            self.answer(screen);
        }
        self.keys.pop_front()
    }

    /// All the keys of the next answer.
    #[cfg(unix)]
    pub fn next_answer(&mut self, screen: &Screen) -> Vec<Key> {
        self.answer(screen);
        assert!(!self.keys.is_empty() && self.asked.len() < MOST_QUESTIONS, "{}", screen.text());
        self.keys.drain(..).collect()
    }

    fn answer(&mut self, screen: &Screen) {
        let words = Vec::from_iter(screen.text().split_whitespace().map(String::from)).join(" ");
        let known = QUESTIONS.iter().map(|it| it.0).chain(PRESS.map(|it| it.0));
        let places = known.filter_map(|question| Some((words.rfind(question)?, question)));
        let question = places.max().map_or(NO_QUESTION, |(_, question)| question);
        let is_again = self.asked.last().is_some_and(|last| last.0 == question);
        if question == NO_QUESTION && (is_again || self.asked.iter().any(|it| it.0 == PLAY)) {
            return;
        }
        let plan = self.plans.iter().position(|plan| plan.0 == question);
        if let (Some((_, key)), None) = (PRESS.iter().find(|it| it.0 == question), plan) {
            // A key that did nothing, or was refused, is skipped.
            self.keys.push_back(if is_again { Key::ENTER } else { Key::new(*key) });
            return self.asked.push((question, String::new()));
        }
        let answer = match plan {
            Some(index) => self.plans.remove(index).1,
            None if question == WAY && self.asked.iter().any(|it| it.0 == WAY) => give_up(screen),
            None => QUESTIONS.iter().find(|it| it.0 == question).unwrap().1(screen),
        };
        self.keys.extend(answer.chars().chain(['\r']).map(Key::from_ascii));
        self.asked.push((question, answer));
    }
}

fn nothing(_: &Screen) -> String {
    String::new()
}

fn give_up(_: &Screen) -> String {
    "q".into()
}

fn yes_if(seen: bool) -> String {
    if seen { "y" } else { "n" }.into()
}

fn number_after(screen: &Screen, label: &str) -> String {
    let text = screen.text();
    let rests = text.lines().filter_map(|line| line.split_once(label)).map(|(_, rest)| rest);
    let mut numbers =
        rests.filter_map(|rest| rest.split_whitespace().next()?.parse::<usize>().ok());
    numbers.next().map_or("n".into(), |number| number.to_string())
}

fn place_of_star(screen: &Screen) -> String {
    let text = screen.text();
    let place = text.lines().find_map(|line| {
        let (number, letters) = line.split_once('*')?.0.trim().split_once(' ')?;
        let letter = letters.chars().last().filter(char::is_ascii_lowercase)?;
        Some(format!("{}{letter}", number.parse::<usize>().ok()?))
    });
    place.unwrap_or("n".into())
}

fn lines_say_ok(screen: &Screen) -> String {
    let text = screen.text();
    let above = text.lines().take_while(|line| !line.starts_with("Does "));
    let lines = Vec::from_iter(above.filter(|line| !line.is_empty()));
    let says_ok = |line: &&str| matches!(Vec::from_iter(line.split_whitespace())[..], [_, "ok"]);
    yes_if(!lines.is_empty() && lines.iter().all(says_ok))
}

fn this_stands_out(screen: &Screen) -> String {
    let top = screen.row_text(0);
    let look = |word| Some(screen.row(0)[top.find(word)?].pen().look(screen.colouring()));
    let is_whole = Vec::from_iter(top.split_whitespace()) == ["only", "THIS", "word"];
    yes_if(is_whole && look("THIS") != look("only") && look("word") == look("only"))
}
