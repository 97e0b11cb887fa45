//! The game's keys as buttons, for a touch screen. None has a place on the map, so a terminal keeps
//! its mouse.

use super::rules::{Class, RogueGame, Species};
use crate::{ClickArea, hardware::Key, machine::Manners};

/// Each with its key, and its place across and down the pad.
const DIRECTIONS: [(&str, char, i8, i8); 8] = [
    ("Up left", 'y', -1, -1),
    ("Up", 'k', 0, -1),
    ("Up right", 'u', 1, -1),
    ("Left", 'h', -1, 0),
    ("Right", 'l', 1, 0),
    ("Down left", 'b', -1, 1),
    ("Down", 'j', 0, 1),
    ("Down right", 'n', 1, 1),
];

/// The most used come first, where they are beside the pad.
const COMMANDS: [(&str, char); 16] = [
    ("Search", 's'),
    ("Stairs down", '>'),
    ("Pack", 'i'),
    ("Quaff", 'q'),
    ("Read", 'r'),
    ("Eat", 'e'),
    ("Throw", 't'),
    ("Point wand", 'p'),
    ("Zap", 'z'),
    ("Wield", 'w'),
    ("Wear", 'W'),
    ("Put on ring", 'P'),
    ("Remove ring", 'R'),
    ("Drop", 'd'),
    ("Stairs up", '<'),
    ("Symbols", '/'),
];

/// Classic manners lack the last.
const RARE_COMMANDS: [(&str, char); 6] = [
    ("Call an item", 'c'),
    ("Last message", 'm'),
    ("List the keys", '?'),
    ("Save and leave", 'S'),
    ("Quit for good", 'Q'),
    ("Discoveries", 'D'),
];

fn command(&(label, key): &(&str, char)) -> ClickArea {
    ClickArea::button(label, [Key::char(key)])
}

fn pad(key_for: fn(char) -> Key) -> impl Iterator<Item = ClickArea> {
    DIRECTIONS.into_iter().map(move |(label, letter, across, down)| {
        ClickArea::button(label, [key_for(letter)]).on_pad(across, down)
    })
}

pub(super) fn commands(manners: Manners) -> Vec<ClickArea> {
    let rare = &RARE_COMMANDS[..RARE_COMMANDS.len() - usize::from(manners.is_classic())];
    let mut buttons = Vec::from_iter(pad(Key::char));
    buttons.push(command(&("Rest", '.')).on_pad(0, 0));
    buttons.push(ClickArea::group("Run…", pad(|letter| Key::char(letter).with_shift())));
    buttons.extend(COMMANDS.iter().map(command));
    buttons.push(ClickArea::group("More…", rare.iter().map(command)));
    buttons
}

pub(super) fn go_on() -> Vec<ClickArea> {
    vec![ClickArea::go_on()]
}

/// For `-- More --` where a direction passes it, so that the pad stays under the player's thumb.
pub(super) fn go_on_with_pad() -> Vec<ClickArea> {
    pad(Key::char).chain(go_on()).collect()
}

pub(super) fn directions() -> Vec<ClickArea> {
    pad(Key::char).collect()
}

pub(super) fn hands() -> Vec<ClickArea> {
    [("Left hand", 'l'), ("Right hand", 'r')].iter().map(command).collect()
}

pub(super) fn classes(game: &RogueGame) -> Vec<ClickArea> {
    let button = |class: Class| {
        let is_in_pack = game.pack.of_class(class).next().is_some();
        let key = is_in_pack.then(|| Key::char(class.symbol().into()));
        ClickArea::button(crate::text::capitalised(class.noun()), Vec::from_iter(key))
    };
    Class::ALL.map(button).into()
}

pub(super) fn items(game: &RogueGame, class: Class, or_none: bool) -> Vec<ClickArea> {
    let item = |slot| {
        let letter = game.pack.label(slot);
        command(&(&format!("{letter}) {}", game.lore.describe(&game.pack[slot])), letter))
    };
    let none = or_none.then(|| command(&(&format!("No {}", class.noun()), '%')));
    game.pack.of_class(class).map(item).chain(none).collect()
}

pub(super) fn species() -> Vec<ClickArea> {
    let button = |species: &Species| command(&(species.row().name, species.letter().into()));
    Species::ALL.iter().map(button).collect()
}

/// For the question about this many saved games.
pub(super) fn saved_games(count: usize) -> Vec<ClickArea> {
    let resume = |digit| match count {
        1 => ClickArea::answer("Resume", Key::char('y')),
        _ => ClickArea::answer(format!("Resume {digit}"), Key::char(digit)),
    };
    let new_game = ClickArea::answer("New game", Key::char('n'));
    ('1'..='9').take(count).map(resume).chain([new_game]).collect()
}
