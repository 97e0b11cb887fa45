//! Finding the way that several words name, as in "climb down" or "go back up the stairs".

use super::Interpreter;
use crate::programs::adventure::{
    cave::{Cave, Meaning},
    game::GameState,
    names::{Motion, Verb},
};

fn motion(word: &str, cave: &Cave) -> Option<Motion> {
    match cave.vocabulary.meaning(word) {
        Some(Meaning::Motion(motion)) => Some(motion),
        _ => None,
    }
}

impl Interpreter {
    /// False unless the words are a verb of motion and some way to go.
    pub(super) fn read_going(&mut self, words: &[String], cave: &Cave, state: &GameState) -> bool {
        use Motion::*;
        let (verb, rest) = (&words[0], &words[1..]);
        let own = motion(verb, cave);
        let takes_places = match own {
            Some(Climb | Crawl | Cross) => true,
            // LEAVE THE VALLEY must not go there.
            Some(Jump | Forward | Back | Out | Up | Down) => false,
            // The original understands GO with one word.
            None if rest.len() > 1
                && cave.vocabulary.meaning(verb) == Some(Meaning::Verb(Verb::Walk)) =>
            {
                true
            }
            _ => return false,
        };
        let named = rest.iter().filter_map(|word| Some((word, motion(word, cave)?)));
        let exits = &cave.rooms[state.room].exits;
        let exit_for = |way: Motion| exits.iter().position(|exit| exit.motions.contains(&way));
        let is_place = |way| takes_places && (own.is_none() || exit_for(way).is_some());
        let mut ways =
            Vec::from_iter(named.filter(|&(_, way)| way.is_direction() || is_place(way)));
        ways.sort_by_key(|(_, way)| !way.is_direction());
        let (word, way) = match own {
            _ if ways.is_empty() => return false,
            // Where the original's own word works, it keeps its effect.
            Some(own) if exit_for(own).is_some() || own == Back && rest.len() == 1 => (verb, own),
            _ => {
                let open = ways.iter().find(|&&(_, way)| exit_for(way).is_some());
                *open.or(ways.iter().find(|(_, way)| *way == Back)).unwrap_or(&ways[0])
            }
        };
        let is_heeded = |other: &String| match motion(other, cave) {
            Some(other) if way == Back => other == Back || !other.is_direction(),
            Some(other) if exit_for(other).is_some() => exit_for(other) == exit_for(way),
            Some(other) => word != verb || !other.is_direction(),
            None => cave.phrasebook.prepositions.contains(other),
        };
        self.ignore(&Vec::from_iter(rest.iter().filter(|word| !is_heeded(word)).cloned()));
        self.command(word, None);
        true
    }
}
