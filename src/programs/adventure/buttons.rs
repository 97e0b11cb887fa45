//! Commands as buttons, for a touch screen. They name only what the player has been told of, and
//! everything else is typed.

use super::{cave::Cave, game::GameState, names::Object};
use crate::{ClickArea, hardware::Key, text::capitalised};

/// Each with its word, and its place across and down the pad.
const COMPASS: [(&str, &str, i8, i8); 9] = [
    ("NW", "nw", -1, -1),
    ("North", "north", 0, -1),
    ("NE", "ne", 1, -1),
    ("West", "west", -1, 0),
    ("Look", "look", 0, 0),
    ("East", "east", 1, 0),
    ("SW", "sw", -1, 1),
    ("South", "south", 0, 1),
    ("SE", "se", 1, 1),
];

/// Types a whole line, in place of whatever has been begun.
fn line(words: &str) -> ClickArea {
    let keys = [Key::char('u').with_ctrl()].into_iter().chain(words.chars().map(Key::char));
    ClickArea::button(capitalised(words), Vec::from_iter(keys.chain([Key::ENTER])))
}

pub fn answers(words: &[&str]) -> Vec<ClickArea> {
    words.iter().map(|word| line(word).once()).collect()
}

/// For a choice among this many numbered games.
pub fn numbers(count: usize) -> Vec<ClickArea> {
    (1..=count).map(|number| line(&number.to_string()).once()).chain(answers(&["no"])).collect()
}

pub fn commands(cave: &Cave, state: &GameState, can_undo: bool) -> Vec<ClickArea> {
    let with_each = |verb: &str, objects: Vec<Object>| {
        let lines = objects.into_iter().map(|object| line(&format!("{verb} {}", object.word())));
        ClickArea::group(capitalised(verb) + "…", lines)
    };
    let in_sight = if state.is_dark(cave) { Vec::new() } else { state.loose_objects() };
    let compass =
        COMPASS.map(|(label, word, across, down)| line(word).labelled(label).on_pad(across, down));
    let mut buttons = Vec::from(compass);
    buttons.extend(["up", "down", "in", "out"].map(line));
    buttons.extend([with_each("take", in_sight), with_each("drop", state.objects_in_hand())]);
    buttons.extend(["inventory", "back", "score", "help"].map(line));
    buttons.push(if can_undo { line("undo") } else { ClickArea::button("Undo", []) });
    buttons
}
