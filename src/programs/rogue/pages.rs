//! The text of the full-screen pages: the pack, the discoveries, the commands and the symbols.

use super::{
    rules::{Class, RogueGame, Species},
    ui::MESSAGE_ROW,
};
use crate::machine::Manners;
use std::fmt;

/// A piece of a line, by what it is. The plain edition draws them all alike.
#[derive(Clone)]
pub(super) enum Span {
    Text(String),
    Strong(String),
    Key(String),
    /// A symbol of the map.
    Symbol(u8),
    /// The key that chooses a class, if the map shows something else for it. Otherwise a blank.
    KeyOfClass(Class),
    /// The margin of the pack, with a symbol and a name on the first line of each group. Only the
    /// colour edition has it.
    Heading(Option<(u8, &'static str)>),
}

#[derive(Clone, Default)]
pub(super) struct PageLine(pub Vec<Span>);

impl PageLine {
    pub fn text(text: impl Into<String>) -> Self {
        Self(vec![Span::Text(text.into())])
    }
}

/// As the plain edition shows it.
impl fmt::Display for PageLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Text(text) | Span::Strong(text) | Span::Key(text) => f.write_str(text),
            &Span::Symbol(symbol) => write!(f, "{}", char::from(symbol)),
            Span::KeyOfClass(_) => f.write_str(" "),
            Span::Heading(_) => Ok(()),
        })
    }
}

/// Keys stand between backticks, which take no room on the screen.
const COMMANDS: &str = "\
`y k u`    Step, or attack what stands there. The arrows do the same,
`h @ l`    and Home, PgUp, End and PgDn are the diagonals.
`b j n`    With Shift, run until something turns up.

`.`  rest a turn                      `i`  list your pack
`s`  search for traps and doors       `e`  eat a ration
`>`  go down the stairs               `q`  quaff a potion
`<`  go up, if you have the Amulet    `r`  read a scroll
                                    `z`  zap a wand
`w`  wield a weapon                   `p`  point a wand in a direction
`W`  wear armour                      `t`  throw a weapon
`P`  put on a ring                    `d`  drop an item
`R`  remove a ring                    `c`  call a kind of item by a name

`m`  repeat the message (or ^R)       `?`  this page
`v`  redraw the screen (or ^L)        `/`  the symbols on the map
`S`  save the game and leave          `Q`  quit for good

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

pub(super) fn commands(manners: Manners) -> Vec<PageLine> {
    let mut lines = Vec::from_iter(COMMANDS.lines());
    if !manners.is_classic() {
        let after_save = lines.iter().take_while(|line| !line.starts_with("`S`")).count() + 1;
        lines.insert(after_save, "`D`  list your discoveries");
    }
    let spans = |line: &str| {
        let kinds = [Span::Text, Span::Key].into_iter().cycle();
        PageLine(line.split('`').zip(kinds).map(|(text, kind)| kind(text.into())).collect())
    };
    lines.into_iter().map(spans).collect()
}

/// A line for each class of item, with its symbol.
pub(super) fn classes() -> Vec<PageLine> {
    let line = |class: Class| {
        let (gap, noun) = (Span::Text(" ".into()), Span::Text(format!("  {}", class.noun())));
        PageLine(vec![Span::Symbol(class.symbol()), gap, Span::KeyOfClass(class), noun])
    };
    Class::ALL.map(line).into()
}

pub(super) fn symbols() -> Vec<PageLine> {
    let ground = GROUND.iter().map(|(symbols, meaning)| {
        let symbols = Vec::from_iter(format!("{symbols:5}").bytes().map(Span::Symbol));
        PageLine([symbols, vec![Span::Text(meaning.to_string())]].concat())
    });
    let mut lines = Vec::from_iter(ground.chain(classes()));
    let halves = Species::ALL.chunks(Species::ALL.len() / 2);
    for (column, half) in [32, 56].into_iter().zip(halves) {
        for (line, species) in lines.iter_mut().zip(half) {
            let gap = Span::Text(" ".repeat(column - line.to_string().len()));
            let name = Span::Text(format!("  {}", species.row().name));
            line.0.extend([gap, Span::Symbol(species.letter()), name]);
        }
    }
    lines
}

/// Puts a symbol and a name in the margin of the first line.
fn with_heading(
    symbol: u8,
    name: &'static str,
    lines: impl IntoIterator<Item = Vec<Span>>,
) -> Vec<PageLine> {
    let mut heading = Some((symbol, name));
    let line = |spans| PageLine([vec![Span::Heading(heading.take())], spans].concat());
    lines.into_iter().map(line).collect()
}

/// The pack's entries of one class.
pub(super) fn list(game: &RogueGame, class: Class) -> Vec<PageLine> {
    let entry = |slot| {
        let item = &game.pack[slot];
        let kind = if item.in_use.is_some() { Span::Strong } else { Span::Text };
        vec![Span::Key(format!("{} ", game.pack.label(slot))), kind(game.lore.describe(item))]
    };
    let name =
        ["Scrolls ?", "Potions !", "Wands /", "Rings =", "Weapons )", "Armour ]"][class as usize];
    with_heading(class.symbol(), name, game.pack.of_class(class).map(entry))
}

/// The lines for food, the Amulet and each class of item. Any but the first may be empty.
fn pack_groups(game: &RogueGame) -> Vec<Vec<PageLine>> {
    let food = Span::Text(match game.pack.rations {
        0 => "No food".into(),
        1 => "1 ration of food".into(),
        rations => format!("{rations} rations of food"),
    });
    let amulet = game.pack.amulet.then(|| vec![Span::Strong("The Amulet of Funidoog".into())]);
    let supplies = [with_heading(b':', "Food", [vec![food]]), with_heading(b',', "Amulet", amulet)];
    supplies.into_iter().chain(Class::ALL.map(|class| list(game, class))).collect()
}

/// The groups that have lines, with a blank line between them.
fn spaced(groups: &[Vec<PageLine>]) -> Vec<PageLine> {
    let groups = Vec::from_iter(groups.iter().filter(|group| !group.is_empty()).cloned());
    groups.join(&PageLine::default())
}

/// Like `spaced`, but without the blank lines if they would cost a page.
fn on_fewest_pages(groups: &[Vec<PageLine>]) -> Vec<PageLine> {
    let pages = |lines: &Vec<PageLine>| lines.len().div_ceil(MESSAGE_ROW);
    std::cmp::min_by_key(spaced(groups), groups.concat(), pages)
}

/// The classic inventory: up to potions on one page, and from wands on another.
pub(super) fn supplies_and_gear(game: &RogueGame) -> [Vec<PageLine>; 2] {
    let groups = pack_groups(game);
    let (supplies, gear) = groups.split_at(groups.len() / 2);
    [supplies, gear].map(spaced)
}

pub(super) fn inventory(game: &RogueGame, heading: Option<&str>) -> Vec<PageLine> {
    let heading = Vec::from_iter(heading.map(|text| PageLine(vec![Span::Strong(text.into())])));
    on_fewest_pages(&[vec![heading], pack_groups(game)].concat())
}

/// The kinds that the player knows or has named, each with its look.
pub(super) fn discoveries(game: &RogueGame) -> Vec<PageLine> {
    let groups = Class::ALL.map(|class| {
        let line =
            |text| PageLine(vec![Span::Symbol(class.symbol()), Span::Text(format!(" {text}"))]);
        Vec::from_iter(game.lore.discoveries(class).into_iter().map(line))
    });
    let heading = match groups.iter().all(Vec::is_empty) {
        true => "You have not yet identified or named a scroll, potion, wand or ring.",
        false => "Your discoveries",
    };
    let heading = PageLine(vec![Span::Strong(heading.into())]);
    on_fewest_pages(&[&[vec![heading]], &groups[..]].concat())
}
