//! The text of the full-screen pages: the pack, the commands and the symbols.

use super::rules::{Class, RogueGame, Species};

pub(super) const COMMANDS: &str = "\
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

/// Supplies, then gear. A page with no lines is never shown.
pub(super) fn inventory(game: &RogueGame) -> [Vec<String>; 2] {
    let food = vec![match game.pack.rations {
        0 => "No food".into(),
        1 => "1 ration of food".into(),
        rations => format!("{rations} rations of food"),
    }];
    let amulet = Vec::from_iter(game.pack.amulet.then(|| "The Amulet of Funidoog".into()));
    let [scrolls, potions, wands, rings, weapons, armour] =
        Class::ALL.map(|class| list(game, class));
    [[food, amulet, scrolls, potions], [wands, rings, weapons, armour]].map(|groups| {
        let groups: Vec<_> = groups.into_iter().filter(|group| !group.is_empty()).collect();
        groups.join(&String::new())
    })
}
