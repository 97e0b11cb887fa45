//! How the magical kinds look in this game, what the player knows of them, and so their names.

use super::{
    dice::Rolls,
    item::{Class, Hand, Item, ItemKind, Use},
    tables::{POTION_COLOURS, Potion, RING_STONES, Ring, Scroll, WAND_METALS, Wand},
};
use crate::Random;
use serde::{Deserialize, Serialize};

/// The longest title of a scroll, or name that the player gives to a kind.
pub(crate) const NAME_LIMIT: usize = 19;

#[rustfmt::skip]
const SYLLABLES: [&str; 40] = [
    "ab", "ash", "bex", "brin", "cul", "dov", "dwim", "ek", "eth", "fen", "fyr", "gax", "glim",
    "hob", "id", "ith", "jub", "kesh", "klo", "lun", "mab", "murn", "nix", "ob", "oth", "pell",
    "quo", "rhu", "sarn", "sib", "thu", "trop", "ul", "umb", "vash", "wex", "xan", "yth", "zib",
    "zo",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Knowledge {
    Unknown,
    Called(String),
    Known,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct LoreEntry {
    kind: ItemKind,
    /// A title, colour, metal or stone.
    look: String,
    knowledge: Knowledge,
}

/// An entry for each kind of scroll, potion, wand and ring. Weapons and armour are always known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lore(Vec<LoreEntry>);

fn magical_kinds() -> impl Iterator<Item = ItemKind> {
    (Scroll::ALL.iter().copied().map(ItemKind::Scroll))
        .chain(Potion::ALL.iter().copied().map(ItemKind::Potion))
        .chain(Wand::ALL.iter().copied().map(ItemKind::Wand))
        .chain(Ring::ALL.iter().copied().map(ItemKind::Ring))
}

fn scroll_title(random: &mut Random) -> String {
    let mut title = String::new();
    for _ in 0..random.between(2..=5) {
        title.push_str(random.one_of(&SYLLABLES));
        if random.chance(1, 2) {
            title.push(' ');
        }
    }
    title.truncate(NAME_LIMIT);
    title.trim_end().to_owned()
}

impl Lore {
    pub(super) fn shuffled(random: &mut Random) -> Self {
        let mut looks = Vec::new();
        while looks.len() < Scroll::ALL.len() {
            let title = scroll_title(random);
            if !looks.contains(&title) {
                looks.push(title);
            }
        }
        for mut table in [POTION_COLOURS, WAND_METALS, RING_STONES] {
            random.shuffle(&mut table);
            looks.extend(table.map(String::from));
        }
        let entry = |(kind, look)| LoreEntry { kind, look, knowledge: Knowledge::Unknown };
        Self(magical_kinds().zip(looks).map(entry).collect())
    }

    pub(super) fn is_valid(&self) -> bool {
        let is_name = |text: &str| {
            (1..=NAME_LIMIT).contains(&text.len())
                && text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        };
        self.0.iter().map(|entry| entry.kind).eq(magical_kinds())
            && self.0.iter().all(|entry| match &entry.knowledge {
                Knowledge::Called(name) => is_name(name) && is_name(&entry.look),
                _ => is_name(&entry.look),
            })
    }

    fn entry(&self, kind: ItemKind) -> Option<&LoreEntry> {
        self.0.iter().find(|entry| entry.kind == kind)
    }

    fn note(&mut self, kind: ItemKind, knowledge: Knowledge) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.kind == kind) {
            entry.knowledge = knowledge;
        }
    }

    pub fn is_known(&self, kind: ItemKind) -> bool {
        self.entry(kind).is_none_or(|entry| entry.knowledge == Knowledge::Known)
    }

    /// Neither known nor called anything.
    pub(super) fn is_nameless(&self, kind: ItemKind) -> bool {
        self.entry(kind).is_some_and(|entry| entry.knowledge == Knowledge::Unknown)
    }

    pub(super) fn learn(&mut self, kind: ItemKind) {
        self.note(kind, Knowledge::Known);
    }

    /// Names a kind that is not known. An empty name takes the old one away.
    pub fn call(&mut self, kind: ItemKind, name: &str) {
        match name.trim() {
            "" => self.note(kind, Knowledge::Unknown),
            name => self.note(kind, Knowledge::Called(name.into())),
        }
    }

    /// A line for each kind of this class that is known or has been given a name.
    pub fn discoveries(&self, class: Class) -> Vec<String> {
        let noun = class.noun();
        let line = |entry: &LoreEntry| {
            let name = match &entry.knowledge {
                Knowledge::Unknown => return None,
                Knowledge::Called(name) => format!("{noun} called {name}"),
                Knowledge::Known => format!("{noun} of {}", entry.kind.name()),
            };
            Some(format!("{name:32}{}", entry.look))
        };
        let entries = self.0.iter().filter(|entry| entry.kind.class() == class);
        let mut lines = Vec::from_iter(entries.filter_map(line));
        // In the table's order, a name's place would hint at its true kind.
        lines.sort();
        lines
    }

    /// The count and name, as far as the player knows it: `2 scrolls of identify`.
    pub fn describe(&self, item: &Item) -> String {
        let (class, name) = (item.kind.class(), item.kind.name());
        let s = if item.count == 1 { "" } else { "s" };
        let figure = match item.kind {
            _ if !item.identified => String::new(),
            ItemKind::Wand(_) => format!("[{}]", item.charges),
            ItemKind::Ring(ring) if !ring.row().has_plus => String::new(),
            ItemKind::Ring(_) | ItemKind::Weapon(_) | ItemKind::Armour(_) => {
                format!("[{:+}]", item.plus)
            }
            ItemKind::Scroll(_) | ItemKind::Potion(_) => String::new(),
        };
        let noun = class.noun();
        let name = match self.entry(item.kind).map(|entry| (&entry.knowledge, &entry.look)) {
            None if class == Class::Armour => format!("set{s} of {figure}{name} armour"),
            None => format!("{figure}{name}{s}"),
            Some((Knowledge::Known, _)) => format!("{noun}{s} of {name}{figure}"),
            Some((Knowledge::Called(name), _)) => format!("{noun}{s} called {name}"),
            Some((_, title)) if class == Class::Scroll => format!("{noun}{s} called {title}"),
            Some((_, look)) => format!("{look} {noun}{s}"),
        };
        let in_use = match item.in_use {
            None => "",
            Some(Use::Wielded) => " (weapon in hand)",
            Some(Use::Worn) => " (being worn)",
            Some(Use::OnHand(Hand::Left)) => " (on left hand)",
            Some(Use::OnHand(Hand::Right)) => " (on right hand)",
        };
        format!("{} {name}{in_use}", item.count)
    }
}
