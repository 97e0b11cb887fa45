//! The text of the full-screen pages: the pack, the discoveries, the commands and the symbols.

use super::{
    rules::{Class, RogueGame, Species},
    ui::MESSAGE_ROW,
};
use crate::machine::Manners;

const COMMANDS: &str = "\
y k u    Step, or attack what stands there. The arrows do the same,
h @ l    and Home, PgUp, End and PgDn are the diagonals.
b j n    With Shift, run until something turns up.

.  rest a turn                      i  list your pack
s  search for traps and doors       e  eat a ration
>  go down the stairs               q  quaff a potion
<  go up, if you have the Amulet    r  read a scroll
                                    z  zap a wand
w  wield a weapon                   p  point a wand in a direction
W  wear armour                      t  throw a weapon
P  put on a ring                    d  drop an item
R  remove a ring                    c  call a kind of item by a name

m  repeat the message (or ^R)       ?  this page
v  redraw the screen (or ^L)        /  the symbols on the map
S  save the game and leave          Q  quit for good

A number before a command repeats it: 20s searches twenty times.
At a prompt, * lists the choices and Esc cancels.
Space, Enter or Esc goes on from a page like this one.";

const GROUND: [(&str, &str); 10] = [
    ("@", "you"),
    (".", "floor"),
    ("- |", "walls"),
    ("+", "door"),
    ("#", "corridor"),
    ("^", "trap"),
    ("%", "stairs"),
    ("*", "gold"),
    (":", "food"),
    (",", "the Amulet of Funidoog"),
];

pub(super) fn commands(manners: Manners) -> Vec<String> {
    let mut lines = Vec::from_iter(COMMANDS.lines().map(String::from));
    if !manners.is_classic() {
        let after_save = lines.iter().take_while(|line| !line.starts_with("S ")).count() + 1;
        lines.insert(after_save, "D  list your discoveries".into());
    }
    lines
}

/// A line for each class of item, with its symbol.
pub(super) fn classes() -> Vec<String> {
    Class::ALL.map(|class| format!("{}    {}", char::from(class.symbol()), class.noun())).into()
}

pub(super) fn symbols() -> Vec<String> {
    let half = Species::ALL.len() / 2;
    let monster = |row: usize, column: usize| match Species::ALL.get(column * half + row) {
        Some(species) if row < half => {
            format!("{}  {}", char::from(species.letter()), species.row().name)
        }
        _ => String::new(),
    };
    let ground = GROUND.iter().map(|(symbol, meaning)| format!("{symbol:5}{meaning}"));
    let line = |(row, thing)| format!("{thing:32}{:24}{}", monster(row, 0), monster(row, 1));
    ground.chain(classes()).enumerate().map(line).collect()
}

/// The pack's entries of one class.
pub(super) fn list(game: &RogueGame, class: Class) -> Vec<String> {
    let entry =
        |slot| format!("{} {}", game.pack.label(slot), game.lore.describe(&game.pack[slot]));
    game.pack.of_class(class).map(entry).collect()
}

/// The lines for food, the Amulet and each class of item. Any but the first may be empty.
fn pack_groups(game: &RogueGame) -> Vec<Vec<String>> {
    let food = vec![match game.pack.rations {
        0 => "No food".into(),
        1 => "1 ration of food".into(),
        rations => format!("{rations} rations of food"),
    }];
    let amulet = Vec::from_iter(game.pack.amulet.then(|| "The Amulet of Funidoog".into()));
    [food, amulet].into_iter().chain(Class::ALL.map(|class| list(game, class))).collect()
}

/// The groups that have lines, with a blank line between them.
fn spaced(groups: &[Vec<String>]) -> Vec<String> {
    let groups = Vec::from_iter(groups.iter().filter(|group| !group.is_empty()).cloned());
    groups.join(&String::new())
}

/// Like `spaced`, but without the blank lines if they would cost a page.
fn on_fewest_pages(groups: &[Vec<String>]) -> Vec<String> {
    let pages = |lines: &Vec<String>| lines.len().div_ceil(MESSAGE_ROW);
    std::cmp::min_by_key(spaced(groups), groups.concat(), pages)
}

/// The classic inventory: up to potions on one page, and from wands on another.
pub(super) fn supplies_and_gear(game: &RogueGame) -> [Vec<String>; 2] {
    let groups = pack_groups(game);
    let (supplies, gear) = groups.split_at(groups.len() / 2);
    [supplies, gear].map(spaced)
}

pub(super) fn inventory(game: &RogueGame, heading: Option<&str>) -> Vec<String> {
    let heading = Vec::from_iter(heading.map(String::from));
    on_fewest_pages(&[vec![heading], pack_groups(game)].concat())
}

/// The kinds that the player knows or has named, each with its look.
pub(super) fn discoveries(game: &RogueGame) -> Vec<String> {
    let groups = Class::ALL.map(|class| game.lore.discoveries(class));
    let heading = match groups.iter().all(Vec::is_empty) {
        true => "You have not yet identified or named a scroll, potion, wand or ring.",
        false => "Your discoveries",
    };
    on_fewest_pages(&[&[vec![heading.into()]], &groups[..]].concat())
}
