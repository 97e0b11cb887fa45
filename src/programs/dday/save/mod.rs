//! DOOM's saved games, from 1.0 to 1.9: reading them, and changing them in place.
//!
//! A file is a header, a record for each player, the sectors and lines, the map objects, the
//! specials and an end marker. The engine ignores whatever follows. A [`DoomSave`] keeps the bytes as
//! they came and changes only those asked for, so what it does not understand survives.

mod doom2;
mod field;
mod layout;
mod objects;
mod patch;
mod report;
#[cfg(test)]
mod tests;

pub(crate) use field::{FieldKind, MOST, PlayerField, Ratio, WALLS};
pub(crate) use patch::{HealthPatch, PlayerPatch};

use crate::hardware::cp437;
use layout::{SaveLayout, Word, object, word_at};
use objects::{ObjectSearch, Objects};

const TITLE_LENGTH: usize = 24;
const VERSION_LENGTH: usize = 16;
const TICS_A_SECOND: u32 = 35;

/// The most characters in a description.
pub(crate) const NOTE_LENGTH: usize = 40;
/// What precedes a description at the end of a file.
const NOTE_MARKER: [u8; 2] = [0xdd, 0xda];

/// What a file says before its first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SaveHeader {
    /// `None` for DOOM 1.0.
    pub version: Option<u16>,
    /// The skill level, from 0 to 4.
    pub skill: u8,
    pub episode: u8,
    pub map: u8,
    in_game: [bool; 4],
    /// The time spent in the level.
    pub tics: u32,
}

impl SaveHeader {
    const LENGTH_FROM_SKILL: usize = 10;

    fn parse(bytes: &[u8]) -> Result<(Self, SaveLayout), String> {
        const TOO_SHORT: &str = "it is too short to hold a game";
        let text = bytes.get(TITLE_LENGTH..TITLE_LENGTH + VERSION_LENGTH);
        let version = until_nul(text.ok_or(TOO_SHORT)?)
            .strip_prefix(b"version ")
            .and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        let layout = SaveLayout::of(version).ok_or_else(|| match version.unwrap_or_default() {
            130 => "it says version 130, which is Heretic's".into(),
            number => format!("it says version {number}, not 101 to 109"),
        })?;
        let [skill, episode, map, one, two, three, four, high, middle, low] =
            *bytes[layout.skill_at..].first_chunk().ok_or(TOO_SHORT)?;
        let flags = [one, two, three, four];
        let in_game = flags.map(|flag| flag == 1);
        let tics = u32::from_be_bytes([0, high, middle, low]);
        let header = Self { version, skill, episode, map, in_game, tics };
        if skill > 4 || map == 0 || flags.iter().max() != Some(&1) {
            return Err(header.wrong_layout());
        }
        Ok((header, layout))
    }

    fn wrong_layout(self) -> String {
        match self.version {
            Some(number) => format!(
                "it says version {number} but is not laid out that way \
                 (it is cut short, damaged, or from a 64-bit port)"
            ),
            None => "it has no version text and is not laid out as DOOM 1.0's saves are \
                     (ports such as dsda-doom have formats of their own)"
                .into(),
        }
    }

    /// The skill as D-Day named it, misspellings and all.
    pub fn skill_name(self) -> &'static str {
        ["Wimp", "Not too rouge", "Hurt me please", "Ultra violins", "Kiss your butt (goodbye)"]
            [usize::from(self.skill)]
    }

    pub fn version_name(self) -> String {
        self.version.map_or("1.0".into(), |number| number.to_string())
    }

    /// The level time. Past an hour it adds SUCKS, as DOOM's tally screen does.
    pub fn time(self) -> String {
        let seconds = self.tics / TICS_A_SECOND;
        let verdict = if self.tics > 3600 * TICS_A_SECOND { " SUCKS" } else { "" };
        format!("{}:{:02}:{:02}{verdict}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

/// Where one player is in a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SavedPlayer {
    /// The player's number, from 1 to 4. A game may have gaps.
    pub number: u8,
    record: usize,
    body: usize,
}

/// A file whose every part was found where it should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DoomSave {
    bytes: Vec<u8>,
    header: SaveHeader,
    layout: SaveLayout,
    players: Vec<SavedPlayer>,
    objects: Objects,
}

impl DoomSave {
    /// A failure says why the file is not taken for a save.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let (header, layout) = SaveHeader::parse(&bytes)?;
        let first = layout.align(layout.skill_at + SaveHeader::LENGTH_FROM_SKILL);
        let record = |index: usize| first + index * layout.player_length();
        let present = (0..4).filter(|&index| header.in_game[index]);
        let world = record(present.clone().count());
        let objects = ObjectSearch::new(&bytes, layout, header.in_game)
            .run(world)
            .ok_or_else(|| header.wrong_layout())?;
        let players = present.enumerate().filter_map(|(place, index)| {
            let body = *objects.owned[index].last()?;
            Some(SavedPlayer { number: index as u8 + 1, record: record(place), body })
        });
        Ok(Self { players: players.collect(), bytes, header, layout, objects })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn header(&self) -> SaveHeader {
        self.header
    }

    /// The players in the game, in order. There is at least one.
    pub fn players(&self) -> &[SavedPlayer] {
        &self.players
    }

    pub fn player(&self, number: u8) -> Option<SavedPlayer> {
        self.players.iter().copied().find(|player| player.number == number)
    }

    /// The name typed into DOOM's save menu. It may hold control codes.
    pub fn title(&self) -> String {
        decode(until_nul(&self.bytes[..TITLE_LENGTH]))
    }

    pub fn set_title(&mut self, title: &str) {
        let padded = cp437::encode(title).take(TITLE_LENGTH - 1).chain(std::iter::repeat(0));
        self.bytes[..TITLE_LENGTH].iter_mut().zip(padded).for_each(|(byte, new)| *byte = new);
    }

    /// D-Day's description, which follows everything else in the file.
    pub fn note(&self) -> Option<String> {
        let text = self.bytes.get(self.length_without_note() + NOTE_MARKER.len()..)?;
        Some(decode(until_nul(text).trim_ascii_end()))
    }

    /// Replaces the description. A blank one removes it.
    pub fn set_note(&mut self, note: &str) {
        self.bytes.truncate(self.length_without_note());
        if !note.trim().is_empty() {
            self.bytes.extend(NOTE_MARKER);
            self.bytes.extend(cp437::encode(note).chain(std::iter::repeat(b' ')).take(NOTE_LENGTH));
        }
    }

    fn length_without_note(&self) -> usize {
        let start = self.bytes.len() - NOTE_MARKER.len() - NOTE_LENGTH;
        let has_note = start >= self.objects.end && self.bytes[start..].starts_with(&NOTE_MARKER);
        if has_note { start } else { self.bytes.len() }
    }

    /// Whether both could be copies of one save of a net game. Each computer writes slightly
    /// different bytes, so only the header and the length can be compared.
    pub fn is_same_moment(&self, other: &Self) -> bool {
        self.header == other.header && self.length_without_note() == other.length_without_note()
    }

    /// Whether only the title and the description differ, if anything.
    pub fn is_same_game(&self, other: &Self) -> bool {
        self.bytes[TITLE_LENGTH..self.length_without_note()]
            == other.bytes[TITLE_LENGTH..other.length_without_note()]
    }

    pub fn is_dead(&self, player: SavedPlayer) -> bool {
        self.word(player, Word::State) != 0 || self.body_health(player) <= 0
    }

    fn body_health(&self, player: SavedPlayer) -> i32 {
        word_at(&self.bytes, player.body + object::HEALTH)
    }

    fn word(&self, player: SavedPlayer, word: Word) -> i32 {
        word_at(&self.bytes, player.record + self.layout.offset(word))
    }
}

fn until_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or(bytes)
}

/// Code page 437, with control codes left as they are.
fn decode(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| if byte < b' ' { byte.into() } else { cp437::to_char(byte) }).collect()
}
