//! Reads the cave that is compiled in. `roms-free-data/adventure/README.md` gives the notation.

use super::{
    Anchor, Cave, Condition, Exit, ExitOutcome, HintPlan, Meaning, Offer, Phrase, Phrasebook, Rank,
    Remark,
};
use crate::programs::adventure::names::{
    Hint, Line, Message, Named, NamedTable, Object, Phase, Room, Verb, WizardMessage,
};
use std::borrow::Cow;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../roms-free-data/adventure/", $name)))),*]
    };
}

/// Objects come before rooms, whose exits name their states.
const FILES: [(&str, &str); 9] = files![
    "objects.txt",
    "rooms.txt",
    "words.txt",
    "messages.txt",
    "wizard.txt",
    "lines.txt",
    "scoring.txt",
    "english.txt",
    "sights.txt"
];

const VERSION_1_ENGLISH: [(&str, &str); 1] = files!["english-1.txt"];

/// A line indented this far continues the one before.
const CONTINUATION: &str = "    ";

type Parsed<T> = Result<T, String>;

impl Cave {
    pub fn built_in() -> Self {
        Self { source: "the built-in text".into(), ..Self::default() }.with_files(&FILES)
    }

    /// A copy that has [`for_version_1_recording`](Self::for_version_1_recording).
    pub fn with_version_1_english(&self) -> Self {
        let phrasebook = Phrasebook { is_version_1: true, ..Phrasebook::default() };
        let old = Self { phrasebook, ..self.clone() }.with_files(&VERSION_1_ENGLISH);
        Self { for_version_1_recording: Some(old.into()), ..self.clone() }
    }

    fn with_files(self, files: &[(&str, &str)]) -> Self {
        read(self, files).unwrap_or_else(|fault| panic!("roms-free-data/adventure/{fault}"))
    }
}

fn read(cave: Cave, files: &[(&str, &str)]) -> Parsed<Cave> {
    let mut reader = CaveReader { cave, ..CaveReader::default() };
    for (name, text) in files {
        for (line, field) in fields(text) {
            reader.take(&field).map_err(|fault| format!("{name}, line {line}: {fault}"))?;
        }
    }
    Ok(reader.cave)
}

/// Each field with the number of its first line, and its continuation lines joined on.
fn fields(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let is_content =
        |(_, line): &(usize, &str)| !matches!(line.trim_ascii().as_bytes(), [] | [b'#', ..]);
    let mut lines = (1..).zip(text.lines()).filter(is_content).peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut field = Cow::from(first.trim_ascii());
        while let Some((_, line)) = lines.next_if(|(_, line)| line.starts_with(CONTINUATION)) {
            let (joint, more) = match line.trim_ascii().strip_prefix('|') {
                Some(fresh_line) => ("\n", fresh_line),
                None => (" ", line),
            };
            field.to_mut().extend([joint, more.trim_ascii()]);
        }
        Some((number, field))
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_ascii_start()))
}

fn named<T: Named>(name: &str) -> Parsed<T> {
    T::from_name(name).ok_or_else(|| format!("no {} is called `{name}`", T::KIND))
}

fn remark(name: &str) -> Parsed<Remark> {
    named::<Message>(name).map(Remark::from)
}

fn number<T: std::str::FromStr>(text: &str) -> Parsed<T> {
    text.parse().map_err(|_| format!("`{text}` should be a number"))
}

#[derive(Default)]
struct CaveReader {
    cave: Cave,
    room: Option<Room>,
    object: Option<Object>,
    state_names: NamedTable<Object, Vec<String>>,
}

impl CaveReader {
    fn take(&mut self, field: &str) -> Parsed<()> {
        let (key, value) = first_word(field);
        let (name, rest) = first_word(value);
        let cave = &mut self.cave;
        let words =
            |text: &str| text.split_ascii_whitespace().map(String::from).collect::<Vec<_>>();
        let standing_for_name = || words(rest).into_iter().map(|word| (word, name.to_owned()));
        match key {
            "room" => (self.room, self.object) = (Some(named(value)?), None),
            "object" => (self.room, self.object) = (None, Some(named(value)?)),
            "message" => drop(cave.messages.insert(remark(name)?, rest.into())),
            "wizard" => cave.wizard[named::<WizardMessage>(name)?] = rest.into(),
            "line" => cave.lines[named::<Line>(name)?] = rest.into(),
            "motion" => self.add_words(rest, Meaning::Motion(named(name)?)),
            "noun" => self.add_words(rest, Meaning::Object(named(name)?)),
            "verb" => self.add_words(rest, Meaning::Verb(named(name)?)),
            "remark" => self.add_words(rest, Meaning::Remark(remark(name)?)),
            "chant" => (1..)
                .zip(value.split_ascii_whitespace())
                .for_each(|(place, word)| cave.vocabulary.add(word, Meaning::Syllable(place))),
            "default" => cave.defaults[named::<Verb>(name)?] = Some(remark(rest)?),
            "hint" => cave.hints[named::<Hint>(name)?] = hint(rest)?,
            "rank" => cave.ranks.push(Rank { highest_score: number(name)?, text: rest.into() }),
            "comfortable-instructions" => cave.comfortable_instructions = Some(value.into()),
            "filler" => cave.phrasebook.fillers.extend(words(value)),
            "preposition" => cave.phrasebook.prepositions.extend(words(value)),
            "synonym" => cave.phrasebook.synonyms.extend(standing_for_name()),
            "override" => cave.phrasebook.overrides.extend(standing_for_name()),
            "phrase" => cave.phrasebook.phrases.push(Phrase::parse(value)?),
            "sight" => {
                let (object, state) =
                    name.split_once('/').map_or((name, None), |it| (it.0, Some(it.1)));
                let object = named(object)?;
                let phase =
                    state.map(|state| phase(object, state, &self.state_names)).transpose()?;
                cave.sights[object].push((phase, rest.into()));
            }
            _ => match (self.room, self.object) {
                (Some(room), _) => self.take_for_room(room, key, value)?,
                (_, Some(object)) => self.take_for_object(object, key, value)?,
                _ => return Err(format!("`{key}` means nothing here")),
            },
        }
        Ok(())
    }

    fn add_words(&mut self, words: &str, meaning: Meaning) {
        words.split_ascii_whitespace().for_each(|word| self.cave.vocabulary.add(word, meaning));
    }

    fn take_for_object(&mut self, object: Object, key: &str, value: &str) -> Parsed<()> {
        let plan = &mut self.cave.objects[object];
        match key {
            "name" => plan.name = value.into(),
            "starts" => plan.start = Some(named(value)?),
            "fixed" if value.is_empty() => plan.anchor = Anchor::Fixed,
            "fixed" => plan.anchor = Anchor::AlsoIn(named(value)?),
            "state" => {
                let (name, text) = first_word(value);
                self.state_names[object].push(name.into());
                plan.texts.push(text.into());
            }
            _ => return Err(format!("an object has no `{key}`")),
        }
        Ok(())
    }

    fn take_for_room(&mut self, room: Room, key: &str, value: &str) -> Parsed<()> {
        let plan = &mut self.cave.rooms[room];
        match key {
            "long" => plan.long = value.into(),
            "short" => plan.short = Some(value.into()),
            "area" => plan.areas.push(named(value)?),
            "exit" => plan.exits.push(exit(value, &self.state_names)?),
            "has" => {
                for feature in value.split_ascii_whitespace() {
                    match feature {
                        "light" => plan.is_lit = true,
                        "water" => plan.liquid = Some(Object::Water),
                        "oil" => plan.liquid = Some(Object::Oil),
                        "no-pirate" => plan.bars_pirate = true,
                        _ => return Err(format!("a room cannot have `{feature}`")),
                    }
                }
            }
            _ => return Err(format!("a room has no `{key}`")),
        }
        Ok(())
    }
}

fn phase(
    object: Object,
    state: &str,
    state_names: &NamedTable<Object, Vec<String>>,
) -> Parsed<Phase> {
    let found = (0..).zip(&state_names[object]).find(|(_, name)| *name == state);
    found.map(|found| Phase(found.0)).ok_or_else(|| format!("{object:?} has no state `{state}`"))
}

fn exit(text: &str, state_names: &NamedTable<Object, Vec<String>>) -> Parsed<Exit> {
    let (motions, rest) = text.split_once('>').ok_or("an exit needs `->`")?;
    let (outcome, condition) = rest.split_once(',').unwrap_or((rest, ""));
    let motions = motions.trim_end_matches('-').split_ascii_whitespace();
    let outcome = match first_word(outcome.trim_ascii()) {
        ("say", message) => ExitOutcome::Say(remark(message)?),
        ("special", "tight-tunnel") => ExitOutcome::TightTunnel,
        ("special", "drop-emerald") => ExitOutcome::DropEmerald,
        ("special", "troll-bridge") => ExitOutcome::TrollBridge,
        _ => ExitOutcome::Go(named(outcome.trim_ascii())?),
    };
    let condition = match first_word(condition.trim_ascii()) {
        ("", _) => Condition::Always,
        ("no-dwarves", "") => Condition::NoDwarves,
        ("chance", percent) => Condition::Percent(number(percent)?),
        ("carrying", object) => Condition::Carrying(named(object)?),
        ("near", object) => Condition::Near(named(object)?),
        ("unless", rest) => {
            let (object, state) = first_word(rest);
            let object: Object = named(object)?;
            Condition::Unless(object, phase(object, state, state_names)?)
        }
        _ => return Err(format!("`{}` is no condition", condition.trim_ascii())),
    };
    Ok(Exit { motions: motions.map(named).collect::<Parsed<_>>()?, condition, outcome })
}

fn hint(text: &str) -> Parsed<HintPlan> {
    match text.split_ascii_whitespace().collect::<Vec<_>>()[..] {
        ["costs", cost] => Ok(HintPlan { cost: number(cost)?, offer: None }),
        ["costs", cost, "after", turns, "asks", question, "tells", answer] => {
            let (question, answer) = (remark(question)?, remark(answer)?);
            let offer = Offer { after_turns: number(turns)?, question, answer };
            Ok(HintPlan { cost: number(cost)?, offer: Some(offer) })
        }
        _ => Err("write a hint as `costs 2 after 4 asks QUESTION tells ANSWER`".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cave_is_whole() {
        let cave = Cave::built_in();
        assert_eq!(cave.check(), Ok(()));
        assert_eq!(Room::all().map(|room| cave.rooms[room].exits.len()).sum::<usize>(), 493);
        assert_eq!(Object::treasures().count(), 15);
        assert!(Line::all().all(|line| !cave.lines[line].is_empty()));
        assert!(WizardMessage::all().all(|message| !cave.wizard[message].is_empty()));
        assert!(FILES.iter().all(|(_, text)| text.is_ascii()), "period terminals have only ASCII");
    }

    #[test]
    fn joins_lines_and_names_the_place_of_a_mistake() {
        let cave = read(
            Cave::default(),
            &[("F", "message Ok One\r\n    two\r\n    |\r\n    | three\r\n")],
        )
        .unwrap();
        assert_eq!(cave.message(Message::Ok), "One two\n\nthree");
        let fault =
            read(Cave::default(), &[("F", "# Note\nroom Hill\n  exit Up -> Attic")]).unwrap_err();
        assert_eq!(fault, "F, line 3: no Room is called `Attic`");
    }
}
