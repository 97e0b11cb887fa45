//! Taking codes as a terminal's handbook prints them.

use super::{
    dialogue::{Asked, Dialogue, number_in},
    findings::Findings,
    mend,
    trials::{self, Basics},
};
use crate::hardware::terminal::{Action, Code, Values};

const INTRODUCTION: &str = "
Find the handbook's table of control codes. Type each code as it is printed there: ESC E, CTRL-Z, \
SUB, 1B 45 and 27,69 all work.";

pub(super) fn find_basics(dialogue: &mut Dialogue, findings: &mut Findings) -> Asked<Basics> {
    dialogue.say(INTRODUCTION)?;
    let clear = find_clear(dialogue)?;
    findings.set_code(Action::Clear, &clear);
    let question = "\nWhat is the code to move the cursor? It may be called \"cursor addressing\" \
                    or \"load cursor\". Write r for the row and c for the column, like ESC Y r c.";
    loop {
        let Some(moves) = ask_for_code(dialogue, question, Action::Move)? else { continue };
        if let Err(why) = findings.changed(|findings| findings.set_code(Action::Move, &moves)) {
            dialogue.say(&why)?;
            continue;
        }
        let basics = Basics { clear: clear.clone(), moves };
        if trials::hits_boxes(dialogue, &basics)? {
            return Ok(basics);
        }
        let mended = match mend::by_star(dialogue, &basics)? {
            None => mend::by_usual_offsets(dialogue, &basics)?,
            mended => mended,
        };
        if let Some(moves) = mended {
            let news = format!("\nThe move that works is {}. Press Return.", moves.in_words());
            dialogue.ask(&news, |_| Ok(()))?;
            return Ok(Basics { moves, clear });
        }
        dialogue
            .say("That code does not move the cursor, in either order or with any usual offset.")?;
    }
}

fn find_clear(dialogue: &mut Dialogue) -> Asked<Code> {
    let question = "\nWhat is the code to clear the screen? It may be called \"erase all\".";
    loop {
        let Some(mut clear) = ask_for_code(dialogue, question, Action::Clear)? else { continue };
        if !clears(dialogue, &clear)? {
            dialogue.say(
                "Then that is not the code. Check its letter case. If the handbook \
                          has only \"erase to end of screen\", type the home code before that.",
            )?;
            continue;
        }
        if !trials::goes_home(dialogue, &clear)? {
            let question = "What is the code to move the cursor home, to the top left corner?";
            let Some(home) = ask_for_code(dialogue, question, Action::Home)? else { continue };
            clear =
                Code::from_bytes(&[clear.bytes(Values::NONE), home.bytes(Values::NONE)].concat());
            if !trials::goes_home(dialogue, &clear)? {
                dialogue.say("Then that is not the home code. Let us try both again.")?;
                continue;
            }
        }
        return Ok(clear);
    }
}

fn clears(dialogue: &mut Dialogue, clear: &Code) -> Asked<bool> {
    dialogue.send("##########\r\n".repeat(30))?;
    dialogue.send_code(clear)?;
    dialogue.send("\r\r\r\r\r\n")?;
    dialogue.yes_or_no("I filled the screen with rows of # and sent the code. Are they all gone?")
}

/// Asks for a code, and shows how it was read. `None` for Return alone.
pub(super) fn ask_for_code(
    dialogue: &mut Dialogue,
    question: &str,
    action: Action,
) -> Asked<Option<Code>> {
    let readings = dialogue.ask(question, |answer| {
        match Code::from_handbook(answer, action.fields()) {
        readings if readings.is_empty() && !answer.is_empty() => Err(
            "I cannot read that as a code. A code starts with a control character. Write it with \
             spaces between its parts, like ESC E, CTRL-Z, 1B 45 or 27,69."
                .into(),
        ),
        readings => Ok(readings),
    }
    })?;
    let chosen = match &readings[..] {
        [] => return Ok(None),
        [only] => {
            let news = format!("I read that as {}. Press Return to try it.", only.in_words());
            dialogue.ask(&news, |answer| match answer {
                "" => Ok(0),
                _ => Err("Press Return to try it, or type b to correct it.".into()),
            })?
        }
        several => {
            let lines = (1..)
                .zip(several)
                .map(|(number, code)| format!("  {number}  {}\n", code.in_words()));
            let question =
                format!("That can be read as:\n{}Which shall I try?", String::from_iter(lines));
            dialogue.ask(&question, |answer| number_in(answer, 1, several.len()))? - 1
        }
    };
    Ok(Some(readings[chosen].clone()))
}
