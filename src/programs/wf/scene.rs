//! The state of the screen. Both views draw from a scene and a game, and nothing else.

use super::{
    frontend::AltCommand,
    puzzle::{BoardGrid, Letter, Letters, Puzzle},
    rules::{MoveRefusal, VOWEL_PRICE, WfGame},
    wheel::Angle,
};
use crate::{
    hardware::Key,
    machine::{Manners, line_editor::LineEditor},
};
use std::ops::Range;

pub(super) const NAME_LIMIT: usize = 12;
/// What a click on the footer's "Names" stands for, until it is known whose turn it is.
pub(super) const RENAME: Key = Key::char('1').with_alt();
/// The button beside a name that is being typed.
pub(super) const ACCEPT_NAME: &str = "OK";
pub(super) const TAGLINE: &str = "Spin the wheel, solve the puzzle";
pub(super) const CREDIT: &str = "After the 1992 game by Mary and Brent Barrett";

/// The plain key of each command, and what it does. Classic manners lack the last.
const COMMANDS: [(&str, &str); 9] = [
    ("+", "Add a player"),
    ("-", "Remove the last player"),
    ("1-5", "Rename that player"),
    ("G", "Give up and see the solution"),
    ("N", "New puzzle, solution unseen"),
    ("R", "Reset the scores and start again"),
    ("S", "Sound on or off"),
    ("X", "Quit"),
    ("B", "Best scores"),
];
pub(super) const COMMANDS_ADVICE: [&str; 2] =
    ["Press one now, or with Alt at any time.", "Any other key goes back to the game."];

pub(super) const BEST_SCORES_ADVICE: &str = "Any key goes back.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum BoardTile {
    #[default]
    Unused,
    Hidden,
    Lit,
    /// Part of the way round, in hundredths.
    Turning(char, u8),
    Shown(char),
}

/// The board with these letters showing, and all digits and punctuation.
pub(super) fn board(puzzle: &Puzzle, showing: Letters) -> BoardGrid<BoardTile> {
    let tile = |character: char| match Letter::of(character) {
        Some(letter) if !showing.has(letter) => BoardTile::Hidden,
        _ => BoardTile::Shown(character),
    };
    puzzle.grid().map(|row| row.map(|character| character.map_or(BoardTile::Unused, tile)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Title,
    Board,
    Winners,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mood {
    #[default]
    Plain,
    Good,
    Bad,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Notice {
    pub text: String,
    pub mood: Mood,
}

/// A line that is being typed, as it is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TypedLine {
    pub text: String,
    /// How many characters are before the cursor.
    pub cursor: usize,
}

impl TypedLine {
    pub fn of(editor: &LineEditor) -> Self {
        Self { text: editor.text().into(), cursor: editor.cursor() }
    }

    /// The cursor is counted again, because the capital of ß is two letters.
    pub fn in_capitals(self) -> Self {
        let before = self.text.chars().take(self.cursor).flat_map(char::to_uppercase);
        Self { cursor: before.count(), text: self.text.to_uppercase() }
    }
}

/// A command that waits for a yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Confirmation {
    pub command: AltCommand,
    pub loss: &'static str,
    pub question: &'static str,
}

/// A box over the page, which any key closes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    Commands,
    BestScores(Vec<String>),
}

/// An answer to a prompt, as a button shows it.
pub(super) struct PromptButton {
    pub key: char,
    /// The rest of its word after the key, if it has one.
    pub rest: &'static str,
    pub is_enabled: bool,
}

impl PromptButton {
    pub fn label(&self) -> String {
        format!("({}){}", self.key, self.rest)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Prompt {
    /// An animation is running.
    Busy,
    Spinning,
    /// Whether to resume the game that is shown.
    Resume {
        has_others: bool,
    },
    /// How many people, up to this number.
    Players(usize),
    /// How many computers, up to this number.
    Computers(usize),
    Strength,
    /// The name of the person in this seat, before the game.
    FirstName(usize, TypedLine),
    /// A computer is in turn.
    Thinking,
    ComputerAnswer(TypedLine),
    Confirm(Confirmation),
    Move,
    Consonant(u32),
    Vowel,
    Answer(TypedLine),
    Name(usize, TypedLine),
    GoOn,
    Again,
}

impl Prompt {
    pub fn question(&self, game: Option<&WfGame>) -> String {
        let name = game.map_or("", |game| &game.player().name);
        match self {
            Self::Busy | Self::Spinning => String::new(),
            Self::Resume { .. } => "Resume this game? (Y/N)".into(),
            Self::Players(most) => format!("How many players? (1-{most})"),
            Self::Computers(most) => format!("Computer players? (0-{most})"),
            Self::Strength => "How strong? (E/M/H)".into(),
            Self::FirstName(seat, _) => format!("Name of player {}?", seat + 1),
            Self::Thinking => format!("{name} is thinking..."),
            Self::ComputerAnswer(_) => format!("{name} answers:"),
            Self::Confirm(asked) => format!("{} (Y/N)", asked.question),
            Self::Move => format!("{name}, your move:"),
            Self::Consonant(value) => format!("{name}, call a consonant for {value}:"),
            Self::Vowel => format!("{name}, which vowel? (Esc: none)"),
            Self::Answer(_) => "Your answer? (Esc: none)".into(),
            Self::Name(seat, _) => format!("New name for player {}?", seat + 1),
            Self::GoOn => "Press Enter to go on.".into(),
            Self::Again => "Another game? (Y/N)".into(),
        }
    }

    pub fn is_for_name(&self) -> bool {
        matches!(self, Self::FirstName(..) | Self::Name(..))
    }

    /// What has been typed, if it takes a line of text.
    pub fn typed(&self) -> Option<&TypedLine> {
        match self {
            Self::Answer(typed)
            | Self::ComputerAnswer(typed)
            | Self::Name(_, typed)
            | Self::FirstName(_, typed) => Some(typed),
            _ => None,
        }
    }
}

/// The phrases in a line that stand for keys when clicked, each with its place in characters.
pub(super) fn key_phrases(line: &str) -> impl Iterator<Item = (Range<usize>, Key)> {
    const PHRASES: [(&str, Key); 8] = [
        ("F1 or ? Commands", Key::F1),
        ("B Best scores", Key::char('b')),
        ("Alt-1..5 Names", RENAME),
        ("Alt-X Quit", Key::char('x').with_alt()),
        ("(Esc: none)", Key::ESC),
        ("Enter ", Key::ENTER),
        ("(Y", Key::char('y')),
        ("N)", Key::char('n')),
    ];
    PHRASES.into_iter().filter_map(|(phrase, key)| {
        let start = line[..line.rfind(phrase)?].chars().count();
        Some((start..start + phrase.len(), key))
    })
}

/// The key of a command in the help. For `1-5` it is 1.
pub(super) fn command_key(label: &str) -> Key {
    label.chars().next().map_or(Key::ESC, Key::char)
}

/// Who has won, as a sentence.
pub(super) fn verdict(game: &WfGame) -> String {
    let leaders = game.leaders();
    let names: Vec<_> = leaders.iter().map(|&seat| game.players()[seat].name.as_str()).collect();
    let score = game.players()[leaders[0]].bank;
    match names.split_last() {
        Some((last, others @ [_, ..])) => {
            format!("{} and {last} tie with {score}!", others.join(", "))
        }
        _ => format!("{} wins with {score}!", names.concat()),
    }
}

impl MoveRefusal {
    pub fn words(self) -> String {
        match self {
            Self::OnlyVowelsLeft => "Only vowels are left: no more spins.".into(),
            Self::NoVowelsLeft => "No vowels are left to buy.".into(),
            Self::TooFewPoints => format!("A vowel costs {VOWEL_PRICE} of this round's points."),
            Self::AlreadyCalled(letter) => format!("{letter} has been called. Try another."),
            Self::NotAConsonant(letter) => {
                format!("{letter} is a vowel, and vowels must be bought.")
            }
            Self::NotAVowel(letter) => format!("{letter} is no vowel. Choose A, E, I, O or U."),
            Self::TableFull => "Five players are the most.".into(),
            Self::TooFewPlayers => "Nobody can leave unless two players remain.".into(),
            Self::InTurn => "The player in turn cannot be removed.".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Scene {
    pub page: Page,
    pub tiles: BoardGrid<BoardTile>,
    pub wheel: Angle,
    /// Time into the current animation. It moves the marquee lights and the confetti.
    pub animation_ms: u32,
    pub notice: Notice,
    pub prompt: Prompt,
    /// A prompt opened by a command. It hides `prompt` until it is answered.
    pub modal: Option<Prompt>,
    pub overlay: Option<Overlay>,
    pub manners: Manners,
    pub sound: bool,
    /// A short note of a file error. The full message is printed on leaving.
    pub warning: Option<&'static str>,
}

impl Scene {
    pub fn new(sound: bool, manners: Manners) -> Self {
        Self {
            page: Page::Title,
            tiles: BoardGrid::default(),
            wheel: Angle::START,
            animation_ms: 0,
            notice: Notice::default(),
            prompt: Prompt::Busy,
            modal: None,
            overlay: None,
            manners,
            sound,
            warning: None,
        }
    }

    pub fn asking(&self) -> &Prompt {
        self.modal.as_ref().unwrap_or(&self.prompt)
    }

    pub fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &COMMANDS[..COMMANDS.len() - usize::from(self.manners.is_classic())]
    }

    /// Whether a plain B shows the best scores: before and after a game, unless a name is typed.
    pub fn offers_best_scores(&self) -> bool {
        !self.manners.is_classic() && self.page != Page::Board && self.asking().typed().is_none()
    }

    /// The answers to the prompt, if they are few enough for a row of buttons.
    pub fn buttons(&self, game: Option<&WfGame>) -> Vec<PromptButton> {
        let word = |key, rest, is_enabled| PromptButton { key, rest, is_enabled };
        let keys = |keys: &str| keys.chars().map(|key| word(key, "", true)).collect();
        match (self.asking(), game) {
            (&Prompt::Players(most), _) => keys(&"12345"[..most]),
            (&Prompt::Computers(most), _) => keys(&"01234"[..=most]),
            (&Prompt::Resume { has_others }, _) => vec![
                word('Y', "es", true),
                word('N', "ew game", true),
                word('D', "iscard", true),
                word('O', "ther", has_others),
            ],
            (Prompt::Strength, _) => {
                vec![word('E', "asy", true), word('M', "edium", true), word('H', "ard", true)]
            }
            (Prompt::Again, _) if self.offers_best_scores() => {
                vec![word('Y', "es", true), word('N', "o", true), word('B', "est scores", true)]
            }
            (Prompt::Again | Prompt::Confirm(_), _) => keys("YN"),
            (Prompt::Move, Some(game)) => vec![
                word('A', "nswer", true),
                word('B', "uy a vowel", game.may_buy().is_ok()),
                word('P', "ass", true),
                word('S', "pin", game.may_spin().is_ok()),
            ],
            (Prompt::Vowel, Some(game)) => Letter::all()
                .filter(|letter| letter.is_vowel())
                .map(|vowel| word(vowel.to_char(), "", !game.called().has(vowel)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Whether a letter is being called.
    pub fn takes_letter(&self) -> bool {
        matches!(self.asking(), Prompt::Consonant(_) | Prompt::Vowel)
    }

    /// The key for a click on anything else: it closes an overlay, skips an animation or goes on.
    pub fn background_key(&self) -> Option<Key> {
        use Prompt::*;
        match self.asking() {
            _ if self.overlay.is_some() => Some(Key::ESC),
            Busy | Spinning | Thinking | ComputerAnswer(_) | GoOn => Some(Key::SPACE),
            _ => None,
        }
    }

    /// Which of every three marquee lights is dark.
    pub fn light_phase(&self) -> usize {
        (self.animation_ms / 130 % 3) as usize
    }

    /// The bottom line of the screen: 45 characters at most.
    pub fn footer(&self) -> &'static str {
        self.warning.unwrap_or(match self.page {
            Page::Title if self.offers_best_scores() => {
                "F1 or ? Commands  B Best scores  Alt-X Quit"
            }
            Page::Title => "F1 or ? Commands    Alt-X Quit",
            _ => "F1 or ? Commands  Alt-1..5 Names  Alt-X Quit",
        })
    }
}
