//! What the mouse can click. The screens mark their keys with `<` and `>`, and each such entry
//! stands for its key.

use crate::{
    hardware::{Key, Position},
    machine::ClickArea,
};
use std::ops::Range;

/// `span` is a range of the bytes of an ASCII text that is drawn at `from`.
pub(super) fn area(from: Position, span: Range<usize>, keys: impl Into<Vec<Key>>) -> ClickArea {
    ClickArea::cells(from.row..from.row + 1, from.column + span.start..from.column + span.end, keys)
}

/// The entries of a line such as `<E>dit   <PG-UP/DN> file #`. One runs up to the next, or to two
/// spaces. Of a pair of keys, each has its side of the slash.
pub(super) fn entries(from: Position, text: &str) -> Vec<ClickArea> {
    let mut found = Vec::new();
    for (start, _) in text.match_indices('<') {
        let rest = &text[start + 1..];
        let entry = rest.split('<').next().and_then(|it| it.split("  ").next()).unwrap_or(rest);
        let Some((name, words)) = entry.split_once('>') else { continue };
        let end = start + 1 + entry.trim_end().len();
        let mut add = |span, name| {
            // The keys that a sentence mentions have their buttons from elsewhere.
            let label = if text.ends_with('.') { String::new() } else { entry_label(name, words) };
            found.extend(key_named(name).map(|key| area(from, span, [key]).labelled(label)));
        };
        match name.split_once('/') {
            Some((first, second)) => {
                let slash = start + 1 + first.len();
                add(start..slash, first);
                add(slash + 1..end, if first == "PG-UP" { "PG-DN" } else { second });
            }
            None => add(start..end, name),
        }
    }
    found
}

/// The label for the button of an entry: `words` are those that follow the key's `name`.
fn entry_label(name: &str, words: &str) -> String {
    match name {
        "PG-UP" => "Previous game".into(),
        "PG-DN" => "Next game".into(),
        "UP" => "Up".into(),
        "DN" => "Down".into(),
        // These do the same as Up and Down.
        "-" | "+" => String::new(),
        _ if words.is_empty() => String::new(),
        _ if words.starts_with(' ') => words.trim_matches([' ', '-']).into(),
        _ => format!("{name}{}", words.trim_end_matches([' ', '-'])),
    }
}

/// The answers in the brackets of a question such as `Delete? (y/N) `, each with the bracket or
/// slash on either side to make it easier to hit.
pub(super) fn answers(from: Position, question: &str) -> Vec<ClickArea> {
    let Some((open, close)) = question.find('(').zip(question.find(')')) else { return Vec::new() };
    let mut start = open;
    let answer = |name: &str| {
        let span = start..start + name.len() + 2;
        start += name.len() + 1;
        let label = match name {
            "y" | "Y" => "Yes",
            "n" | "N" => "No",
            "cr" => "Enter",
            other => other,
        };
        Some(area(from, span, [key_named(name)?]).labelled(label).once())
    };
    question[open + 1..close].split('/').filter_map(answer).collect()
}

/// The arrow keys that lead from one place in a ring of `count` places to another.
pub(super) fn arrows(from: usize, to: usize, count: usize) -> Vec<Key> {
    let down = (to + count - from) % count;
    if down <= count / 2 { vec![Key::DOWN; down] } else { vec![Key::UP; count - down] }
}

fn key_named(name: &str) -> Option<Key> {
    Some(match name {
        "ESC" => Key::ESC,
        "ENTER" | "cr" => Key::ENTER,
        "SPACE" => Key::SPACE,
        "BKSP" => Key::BACKSPACE,
        "UP" => Key::UP,
        "DN" => Key::DOWN,
        "PG-UP" => Key::PAGE_UP,
        "PG-DN" => Key::PAGE_DOWN,
        "CTL-D" => Key::char('d').with_ctrl(),
        "ALT-9" => Key::char('9').with_alt(),
        // It stands for any slot's number.
        "#" => return None,
        _ => Key::char(name.parse().ok()?),
    })
}
