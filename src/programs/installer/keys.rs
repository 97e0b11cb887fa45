//! Learning what the arrows and function keys send, by having them pressed.

use super::{
    dialogue::{Asked, Dialogue},
    findings::Findings,
};
use crate::hardware::terminal::Code;

const ARROWS: [&str; 4] = ["up", "down", "left", "right"];
const FUNCTION_KEYS: usize = 16;

pub(super) fn learn(dialogue: &mut Dialogue, findings: &mut Findings) -> Asked<()> {
    dialogue.say("\nIf the terminal lacks a key, or pressing it does nothing, press Return.")?;
    for arrow in ARROWS {
        learn_key(dialogue, findings, arrow, &format!("the {arrow} arrow"))?;
    }
    learn_key(dialogue, findings, "home", "the Home key")?;
    for number in 1..=FUNCTION_KEYS {
        let label = format!("F{number}, or Return to skip the rest");
        if !learn_key(dialogue, findings, &format!("f{number}"), &label)? {
            break;
        }
    }
    Ok(())
}

/// False if the user skips the key.
fn learn_key(
    dialogue: &mut Dialogue,
    findings: &mut Findings,
    name: &str,
    label: &str,
) -> Asked<bool> {
    let learned = dialogue.ask_for_key(&format!("Press {label}."), |bytes| match bytes {
        [] => Ok(None),
        // It would hide the ordinary key that sends the same.
        [0 | 0x1b] | [b' '..=b'}', ..] | [b'~'] => {
            Err("That is an ordinary key. Press another, or Return to skip this one.".into())
        }
        _ => {
            let code = Code::from_bytes(bytes);
            let set = |findings: &mut Findings| findings.set_in("keys", name, code.quoted(), "");
            findings.changed(set).map(|changed| Some((changed, code.in_words())))
        }
    })?;
    let Some((changed, words)) = learned else { return Ok(false) };
    *findings = changed;
    dialogue.say(&format!("It sends {words}."))?;
    Ok(true)
}
