//! Finding the screen's size, what happens in its last column, and how long a clear takes.

use super::{
    dialogue::{Asked, Dialogue, number_in},
    findings::Findings,
    trials::Basics,
};
use crate::hardware::terminal::Values;
use std::time::Duration;

const WIDEST: usize = 252;
const TALLEST: usize = 120;
const DELAYS_MS: [u64; 4] = [0, 20, 60, 200];
const LONGEST_DELAY_MS: u64 = 500;

pub(super) fn size_and_wrap(
    dialogue: &mut Dialogue,
    findings: &mut Findings,
    basics: &Basics,
) -> Asked<()> {
    let columns = measure(dialogue, findings, "columns", |dialogue| {
        basics.clear_screen(dialogue)?;
        // With no wrap the last bar lands in the last column, where it changes nothing.
        dialogue.send(String::from_iter((4..=WIDEST).step_by(4).map(|end| format!("{end:3}|"))))?;
        dialogue.send("\r\n\r\n")?;
        Ok("Which is the last number on the top line?")
    })?;
    dialogue.fit_into(columns);
    measure(dialogue, findings, "rows", |dialogue| {
        let question = "Which number is on the top line now?";
        // Each line has its number from the bottom, where the question and the prompt will be.
        let lowest = dialogue.lines(question).len() + 2;
        (lowest..=TALLEST).rev().try_for_each(|number| dialogue.send(format!("{number}\r\n")))?;
        Ok(question)
    })?;
    wrap(dialogue, findings, basics, columns)
}

/// Draws again after any slip, since a complaint would scroll the answer away.
fn measure(
    dialogue: &mut Dialogue,
    findings: &mut Findings,
    key: &str,
    draw: impl Fn(&mut Dialogue) -> Asked<&'static str>,
) -> Asked<usize> {
    loop {
        let question = draw(dialogue)?;
        let complaint = match dialogue.ask(question, |answer| Ok(number_in(answer, 8, WIDEST)))? {
            Ok(size) => match findings.changed(|findings| findings.set(key, size, "")) {
                Ok(changed) => {
                    *findings = changed;
                    return Ok(size);
                }
                Err(why) => why,
            },
            Err(why) => why,
        };
        dialogue.ask(&format!("{complaint}\nPress Return to look again."), |_| Ok(()))?;
    }
}

fn wrap(
    dialogue: &mut Dialogue,
    findings: &mut Findings,
    basics: &Basics,
    columns: usize,
) -> Asked<()> {
    const WRAPS: [(&str, &str); 3] = [
        ("none", "the cursor stays in the last column"),
        ("deferred", "the character after the last column starts a new row"),
        ("immediate", "printing in the last column starts a new row"),
    ];
    basics.clear_screen(dialogue)?;
    // Only an immediate wrap goes down after one character, and either kind does after two.
    basics.put(dialogue, 0, columns - 1, " \r")?;
    dialogue.send(format!("{}\r--->", " ".repeat(columns + 1)))?;
    for row in 0..WRAPS.len() {
        basics.put(dialogue, row, 5, &(row + 1).to_string())?;
    }
    basics.put(dialogue, 5, 0, "")?;
    let question = "At which number does the arrow point? Type n if at none.";
    let seen = dialogue.ask(question, |answer| match answer {
        "n" | "N" => Ok(("unknown", "the last column was not understood, and is avoided")),
        _ => number_in(answer, 1, WRAPS.len()).map(|number| WRAPS[number - 1]),
    })?;
    findings.set("wrap", format!("\"{}\"", seen.0), seen.1);
    Ok(())
}

/// How many milliseconds a real terminal needs after a clear.
pub(super) fn delay(dialogue: &mut Dialogue, basics: &Basics) -> Asked<u64> {
    for milliseconds in DELAYS_MS {
        let clear = basics.clear.bytes(Values::NONE);
        dialogue.send_and_rest(&clear, Duration::from_millis(milliseconds))?;
        dialogue.send("ABCDEFGHIJKLMNOPQRSTUVWXYZ\r\n\r\n")?;
        if dialogue.yes_or_no("Is the whole alphabet on the top line, with nothing lost?")? {
            return Ok(milliseconds);
        }
    }
    Ok(LONGEST_DELAY_MS)
}
