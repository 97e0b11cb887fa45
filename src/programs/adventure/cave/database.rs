//! Reads a player's own copy of the original database, `advent.dat`.

use super::{
    Anchor, Cave, Condition, Exit, ExitOutcome, HintPlan, Meaning, Offer, Rank, Remark, foreign,
    records::{self, Fault, Record},
};
use crate::{
    Error, Result,
    error::remedy,
    programs::adventure::{
        names::{Hint, Motion, Named, Object, Phase, Room, Verb, WizardMessage},
        wizard::MESSAGE_WIDTH,
    },
};
use std::{collections::BTreeMap, path::Path};

pub const LAST_SECTION: usize = 12;
/// A text that starts with this says nothing.
const SILENCE: &str = ">$<";
const SYLLABLES: usize = 5;

type Parsed<T> = std::result::Result<T, Fault>;
type SectionReader = fn(&mut Cave, &[Record]) -> Parsed<()>;

impl Cave {
    /// `path` only names the file.
    pub fn from_database(text: &str, path: &Path) -> Result<Self> {
        let cave = read(text).map_err(|Fault { line, reason }| {
            let place = line.map(|line| format!(", line {line}")).unwrap_or_default();
            Error::failure(format!(
                "{}{place}: {reason}; {} needs the 350-point game in one file: the advent.dat of the PDP-10 original or of its Fortran 77 port, or BSD's glorkz{}",
                path.display(),
                remedy!("--data", else "Adventure"),
                remedy!(". Without --data, the built-in text is used")
            ))
        })?;
        let name = path.file_name().unwrap_or(path.as_os_str()).display();
        Ok(Self { source: name.to_string(), ..cave })
    }
}

fn read(text: &str) -> Parsed<Cave> {
    let (sections, fault) = records::sections(text);
    // Only records are checked, since notes may follow section 0 in any encoding.
    let mut all_records = sections.iter().flat_map(|section| &section.records);
    if let Some(record) = all_records.find(|record| record.text().contains('\u{fffd}')) {
        return Err(record.fault(format!("this is not UTF-8 text; {}", crate::text::SAVE_AS_UTF_8)));
    }
    let foreign = foreign::other_layout(text, &sections, fault.as_ref())
        .or_else(|| foreign::other_version(&sections, fault.is_none()));
    if let Some(fault) = foreign.or(fault) {
        return Err(fault);
    }
    let Cave { wizard, lines, phrasebook, sights, .. } = Cave::built_in();
    let mut cave = Cave { wizard, lines, phrasebook, sights, ..Cave::default() };
    let readers: [SectionReader; LAST_SECTION] = [
        long_texts,
        short_texts,
        exits,
        words,
        objects,
        messages,
        places,
        defaults,
        features,
        ranks,
        hints,
        wizard_messages,
    ];
    for (number, reader) in (1..).zip(readers) {
        let mut found = sections.iter().filter(|section| section.head.number == number);
        match (found.next(), found.next()) {
            (_, Some(again)) => return Err(again.head.fault(format!("section {number} again"))),
            (Some(section), _) if !section.records.is_empty() => {
                reader(&mut cave, &section.records)?;
            }
            _ if number == LAST_SECTION => {}
            _ => return Err(Fault::anywhere(format!("section {number} is missing or empty"))),
        }
    }
    // The 1977 text gives its own limit for the message of the day.
    let limit = &mut cave.wizard[WizardMessage::ExplainMessage];
    *limit = limit.replace("70", &MESSAGE_WIDTH.to_string());
    cave.check().map_err(Fault::anywhere)?;
    Ok(cave)
}

/// The room, object or the like that a number stands for.
fn known<T: Named>(record: &Record, number: impl TryInto<usize> + ToString) -> Parsed<T> {
    let spelt = number.to_string();
    number.try_into().ok().and_then(T::from_number).ok_or_else(|| {
        record.fault(format!("the 350-point game has no {} {spelt}", T::KIND.to_lowercase()))
    })
}

fn unsigned<T: TryFrom<i32>>(record: &Record, number: i32) -> Parsed<T> {
    number.try_into().map_err(|_| record.fault(format!("{number} is out of range")))
}

/// Joins neighbours that share a number, and gives each text with its first record.
fn texts<'a>(records: &'a [Record<'a>]) -> impl Iterator<Item = (&'a Record<'a>, String)> {
    records.chunk_by(|one, next| one.number == next.number).map(|run| {
        let text = run.iter().map(Record::text).collect::<Vec<_>>().join("\n");
        (&run[0], if text.starts_with(SILENCE) { String::new() } else { text })
    })
}

fn long_texts(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    let mut undescribed: Vec<_> = Room::all().filter(|&room| room != Room::Nowhere).collect();
    for (record, text) in texts(records) {
        let room: Room = known(record, record.number)?;
        cave.rooms[room].long = text;
        undescribed.retain(|&other| other != room);
    }
    undescribed.first().map_or(Ok(()), |room| {
        Err(Fault::anywhere(format!("section 1 does not describe room {}", room.number())))
    })
}

fn short_texts(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    for (record, text) in texts(records) {
        cave.rooms[known::<Room>(record, record.number)?].short = Some(text);
    }
    Ok(())
}

fn exits(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    for record in records {
        let numbers = record.numbers()?;
        let [code, _, ..] = numbers[..] else {
            return Err(record.fault("a way out needs a destination and a motion"));
        };
        let code: usize = unsigned(record, code)?;
        let (test, target) = (code / 1000, code % 1000);
        let condition = match test {
            0 => Condition::Always,
            1..100 => Condition::Percent(test as u32),
            100 => Condition::NoDwarves,
            101..=200 => Condition::Carrying(known(record, test % 100)?),
            201..=300 => Condition::Near(known(record, test % 100)?),
            _ => {
                let phase = unsigned(record, (test / 100 - 3) as i32)?;
                Condition::Unless(known(record, test % 100)?, Phase(phase))
            }
        };
        let outcome = match target {
            301 => ExitOutcome::TightTunnel,
            302 => ExitOutcome::DropEmerald,
            303 => ExitOutcome::TrollBridge,
            501.. => ExitOutcome::Say(Remark(target - 500)),
            _ => ExitOutcome::Go(known(record, target)?),
        };
        // The original itself lists one motion that no word has, so such are passed over.
        let motions = numbers[1..].iter().filter_map(|&motion| known(record, motion).ok());
        let exit = Exit { motions: motions.collect(), condition, outcome };
        cave.rooms[known::<Room>(record, record.number)?].exits.push(exit);
    }
    Ok(())
}

fn words(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    for record in records {
        let text = record.text();
        let word = text.split_whitespace().next();
        let word = word.ok_or_else(|| record.fault("a word belongs after the number"))?;
        let meaning = match (record.number / 1000, record.number % 1000) {
            (0, motion) => Meaning::Motion(known::<Motion>(record, motion)?),
            (1, object) => Meaning::Object(known(record, object)?),
            (2, verb) if verb > Verb::Resume.number() => continue,
            (2, verb) => Meaning::Verb(known(record, verb)?),
            (3, place @ 1..=SYLLABLES) => Meaning::Syllable(place as u8),
            (3, message) => Meaning::Remark(Remark(message)),
            _ => return Err(record.fault("a word's number must be below 4000")),
        };
        cave.vocabulary.add(word, meaning);
    }
    Ok(())
}

fn objects(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    let mut current = None;
    for (record, text) in texts(records) {
        if record.number % 100 != 0 {
            let object: Object = known(record, record.number)?;
            cave.objects[object].name = text;
            current = Some(object);
            continue;
        }
        let object = current.ok_or_else(|| record.fault("this text belongs to no object"))?;
        let texts = &mut cave.objects[object].texts;
        if record.number / 100 != texts.len() {
            return Err(record.fault(format!("text {}00 should come next", texts.len())));
        }
        texts.push(text);
    }
    Ok(())
}

fn messages(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    let numbered = texts(records).map(|(record, text)| (Remark(record.number), text));
    cave.messages = BTreeMap::from_iter(numbered);
    Ok(())
}

fn places(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    for record in records {
        let (start, second) = match record.numbers()?[..] {
            [start] => (start, 0),
            [start, second] => (start, second),
            _ => return Err(record.fault("an object needs one room, or two")),
        };
        let plan = &mut cave.objects[known::<Object>(record, record.number)?];
        plan.start = Some(known(record, start)?).filter(|&room| room != Room::Nowhere);
        if plan.start.is_some() && second == 0 && plan.name.is_empty() {
            return Err(record.fault("section 5 does not describe this object"));
        }
        plan.anchor = match second {
            0 => Anchor::Loose,
            -1 => Anchor::Fixed,
            _ => Anchor::AlsoIn(known(record, second)?),
        };
    }
    Ok(())
}

fn defaults(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    for record in records.iter().filter(|record| record.number <= Verb::Resume.number()) {
        let [message] = record.numbers()?[..] else {
            return Err(record.fault("a verb needs one message"));
        };
        let remark = Some(Remark(unsigned(record, message)?)).filter(|_| message != 0);
        cave.defaults[known::<Verb>(record, record.number)?] = remark;
    }
    Ok(())
}

fn features(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    let mut oily = Vec::new();
    for record in records {
        for room in record.numbers()? {
            let room: Room = known(record, room)?;
            if room == Room::Nowhere || cave.is_forced(room) {
                continue;
            }
            let plan = &mut cave.rooms[room];
            match record.number {
                0 => plan.is_lit = true,
                1 => oily.push(room),
                2 => plan.liquid = Some(Object::Water),
                3 => plan.bars_pirate = true,
                hint => plan.areas.push(known(record, hint)?),
            }
        }
    }
    for room in oily {
        cave.rooms[room].liquid = cave.rooms[room].liquid.and(Some(Object::Oil));
    }
    Ok(())
}

fn ranks(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    let rank = |(record, text): (&Record, _)| Rank { highest_score: record.number as i32, text };
    cave.ranks = texts(records).map(rank).collect();
    Ok(())
}

fn hints(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    for record in records {
        let [turns, cost, question, answer] = record.numbers()?[..] else {
            return Err(record.fault("a hint needs its turns, cost, question and answer"));
        };
        let offer = Offer {
            after_turns: unsigned(record, turns)?,
            question: Remark(unsigned(record, question)?),
            answer: Remark(unsigned(record, answer)?),
        };
        cave.hints[known::<Hint>(record, record.number)?] =
            HintPlan { cost: unsigned(record, cost)?, offer: (question != 0).then_some(offer) };
    }
    Ok(())
}

fn wizard_messages(cave: &mut Cave, records: &[Record]) -> Parsed<()> {
    for (record, text) in texts(records) {
        if let Some(message) = WizardMessage::from_number(record.number) {
            cave.wizard[message] = text;
        }
    }
    Ok(())
}
