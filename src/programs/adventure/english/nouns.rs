//! Finding the thing that several words name, as in "the pirate's chest" or "bars of silver".

use crate::programs::adventure::{
    cave::{Cave, Meaning},
    names::{Motion, Object},
};

pub fn object(word: &str, cave: &Cave) -> Option<Object> {
    match cave.vocabulary.meaning(word) {
        Some(Meaning::Object(object)) => Some(object),
        _ => None,
    }
}

/// Whether the first word acts on a noun after it. WATER and OIL do so for two things.
pub fn is_verb(words: &[String], cave: &Cave) -> bool {
    match words.first().and_then(|first| cave.vocabulary.meaning(first)) {
        Some(Meaning::Verb(_) | Meaning::Motion(Motion::Look | Motion::Enter)) => true,
        Some(Meaning::Object(liquid)) if liquid.is_liquid() => words[1..].iter().any(|word| {
            word == "it" || matches!(object(word, cave), Some(Object::Plant | Object::Door))
        }),
        _ => false,
    }
}

/// Whether the words open with the name of a thing, adjectives included.
pub fn starts_with_noun(words: &[String], cave: &Cave) -> bool {
    let first = &words[0];
    let is_described =
        |word: &String| object(word, cave).is_some_and(|it| describes(first, it, cave));
    matches!(first.as_str(), "all" | "it" | "them")
        || object(first, cave).is_some()
        || words.iter().any(is_described)
}

/// Whether the words carry on a list, and are no command of their own.
pub fn is_only_a_noun(words: &[String], cave: &Cave) -> bool {
    let has_verb = |word: &String| matches!(cave.vocabulary.meaning(word), Some(Meaning::Verb(_)));
    let mut name = words.iter().take_while(|&word| word != "on" || words.len() == 2);
    starts_with_noun(words, cave) && !is_verb(words, cave) && !name.any(has_verb)
}

/// Whether the word means treasure in general, as in ALL TREASURES. The original takes the word to
/// mean the chest.
pub fn is_treasure_in_general(word: &str) -> bool {
    matches!(word, "treasure" | "treasures")
}

/// False for ALL THE COINS, which names one thing.
pub fn is_all_alone(words: &[String], cave: &Cave) -> bool {
    let mut name = words
        .iter()
        .take_while(|&word| word != "but" && !cave.phrasebook.prepositions.contains(word));
    !name.any(|word| object(word, cave).is_some() && !is_treasure_in_general(word))
}

/// The words of a text, without its punctuation.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !(it.is_alphanumeric() || matches!(it, '\'' | '-')))
}

/// Whether the game itself uses the word for the object. Only the first letters count, as for any
/// word, so "jeweled" and "jewelled" are one.
fn describes(word: &str, thing: Object, cave: &Cave) -> bool {
    let plan = &cave.objects[thing];
    let mut used = plan.texts.iter().chain([&plan.name]).flat_map(|text| words_in(text));
    let is_verb = matches!(cave.vocabulary.meaning(word), Some(Meaning::Verb(_)));
    object(word, cave) == Some(thing) || !is_verb && used.any(|it| cave.vocabulary.same(it, word))
}

pub struct NounPhrase {
    /// The one word that the rules are given.
    pub noun: String,
    /// The words that neither name nor describe the thing.
    pub ignored: Vec<String>,
}

impl NounPhrase {
    /// `None` for no words.
    pub fn read(words: &[String], cave: &Cave) -> Option<Self> {
        let is_preposition = |word: &String| cave.phrasebook.prepositions.contains(word);
        let end = words.iter().position(is_preposition).unwrap_or(words.len());
        let (name, tail) = words.split_at(end);
        let Some((at, thing)) = find_thing(name, cave) else {
            // A place, or a word for the rules to reject.
            let is_known = |word: &String| cave.vocabulary.meaning(word).is_some();
            let at = name.iter().position(is_known).unwrap_or(end.saturating_sub(1));
            let mut ignored = words.to_vec();
            return (at < words.len()).then(|| Self { noun: ignored.remove(at), ignored });
        };
        let is_used = |word: &str| matches!(word, "of" | "all") || describes(word, thing, cave);
        let ignored = name.iter().filter(|word| !is_used(word)).chain(tail).cloned().collect();
        Some(Self { noun: name[at].clone(), ignored })
    }
}

/// The first thing that is named, unless its word describes a later one, as "jewelled" does the
/// trident. In "chain of gold" it is the one before "of".
fn find_thing(name: &[String], cave: &Cave) -> Option<(usize, Object)> {
    let named = name.iter().enumerate().filter_map(|(at, word)| Some((at, object(word, cave)?)));
    named.reduce(|found, (at, later)| {
        let is_after_of = name[found.0..at].iter().any(|word| word == "of");
        if !is_after_of && describes(&name[found.0], later, cave) { (at, later) } else { found }
    })
}
