//! Choosing a terminal from the built-in ones and the system's terminfo.

use super::{
    Terminfo,
    dialogue::{Asked, Dialogue, number_in},
    findings::Findings,
    trials::{self, Basics},
};
use crate::{
    Result,
    hardware::terminal::{Action, Description},
};

/// With its question, a page fits into 24 rows.
const PAGE: usize = 16;

struct Choice {
    id: String,
    name: String,
    /// `None` for a built-in terminal.
    terminfo: Option<Terminfo>,
}

impl Choice {
    fn findings(&self) -> Result<Findings> {
        if let Some(terminfo) = self.terminfo {
            return Findings::of(&(terminfo.import)(&self.id)?);
        }
        let mut findings = Findings::of("version = 1\n")?;
        findings.set_name(&self.name);
        findings.set("base", format!("\"{}\"", self.id), "it gives whatever is not listed here");
        Ok(findings)
    }
}

/// `None` if the user finds no terminal that works.
pub(super) fn choose(
    dialogue: &mut Dialogue,
    findings: &mut Findings,
    terminfo: Option<Terminfo>,
) -> Asked<Option<Basics>> {
    let choices = choices(terminfo);
    let question = "\nType part of the maker's or the model's name, like wyse or vt52. \
                    Return alone leads back to the three ways.";
    loop {
        let matching = dialogue.ask(question, |answer| match matching(&choices, answer) {
            _ if answer.is_empty() => Ok(None),
            found if found.is_empty() => Err("No terminal has that in its name.".into()),
            found => Ok(Some(found)),
        })?;
        let Some(matching) = matching else { return Ok(None) };
        let Some(choice) = pick(dialogue, &matching)? else { continue };
        let chosen = choice.findings().and_then(|chosen| Ok((chosen.description()?, chosen)));
        let (description, chosen) = match chosen {
            Ok(both) => both,
            Err(error) => {
                dialogue.say(&format!("That one cannot be used: {error}."))?;
                continue;
            }
        };
        let code = |action| description.codes(action)[0].clone();
        let basics = Basics { clear: code(Action::Clear), moves: code(Action::Move) };
        if trials::hits_boxes(dialogue, &basics)? {
            *findings = chosen;
            return Ok(Some(basics));
        }
        dialogue.say("Then this terminal has other codes, or is set up to imitate another.")?;
    }
}

fn choices(terminfo: Option<Terminfo>) -> Vec<Choice> {
    let built_in = Description::built_in_names().filter_map(|id| {
        Some(Choice {
            id: id.into(),
            name: Description::built_in(id)?.name().into(),
            terminfo: None,
        })
    });
    let entries = terminfo.into_iter().flat_map(|terminfo| (terminfo.list)());
    let entries = entries.filter(|(id, _)| Description::built_in_names().all(|own| own != id));
    built_in.chain(entries.map(|(id, name)| Choice { id, name, terminfo })).collect()
}

/// Those that have every word, whatever the letter case and the punctuation. An exact name comes
/// first, then the built-in terminals, the maker's own, and plain entries before their variants.
fn matching<'a>(choices: &'a [Choice], wanted: &str) -> Vec<&'a Choice> {
    let plain = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let words = Vec::from_iter(wanted.split(' ').map(plain));
    let has_words = |choice: &&Choice| {
        let names = format!("{} {}", plain(&choice.id), plain(&choice.name));
        words.iter().all(|word| names.contains(word))
    };
    let mut found = Vec::from_iter(choices.iter().filter(has_words));
    found.sort_by_key(|choice| {
        let is_exact = plain(&choice.id) == plain(wanted);
        let is_by_that_maker = plain(&choice.name).starts_with(&words[0]);
        (!is_exact, choice.terminfo.is_some(), !is_by_that_maker, choice.id.contains('-'))
    });
    found
}

fn pick<'a>(dialogue: &mut Dialogue, choices: &[&'a Choice]) -> Asked<Option<&'a Choice>> {
    for (page, shown) in choices.chunks(PAGE).enumerate() {
        let mut question = String::from("\n");
        for (number, choice) in (page * PAGE + 1..).zip(shown) {
            let line = format!("{number:3}  {:14} {}", choice.id, choice.name);
            question.extend(line.chars().take(60).chain(['\n']));
        }
        let listed = page * PAGE + shown.len();
        question += &match choices.len() - listed {
            0 => "Type its number, or press Return for another name.".into(),
            more => format!("Type its number, n for another name, or Return for {more} more."),
        };
        let answer = dialogue.ask(&question, |answer| match answer {
            "" => Ok(None),
            "n" | "N" => Ok(Some(None)),
            _ => number_in(answer, 1, listed).map(|number| Some(Some(choices[number - 1]))),
        })?;
        if let Some(choice) = answer {
            return Ok(choice);
        }
    }
    Ok(None)
}
