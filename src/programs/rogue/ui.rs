//! The game's view of its terminal: the map, the status line, the message line and the keyboard.
//!
//! It also records the keys of the command in progress, and can replay them without drawing.
//! That is how a game that was cut off at a prompt comes back at that prompt.

use super::{
    checkpoint::GameCheckpoint,
    keys,
    rules::{COLUMNS, MapPoint, Mark, ROWS, RogueGame},
    saves::RogueSave,
};
use crate::{
    Error, Machine, Result,
    hardware::{
        Cell, Colouring, Glyph, Key, Pen, Position, Screen,
        terminal::{Description, Encoder},
    },
    machine::{
        Manners,
        line_editor::{LineEditor, LineKeys},
    },
    text::{LongWords, wrap},
};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, time::Duration};

pub(super) const STATUS_ROW: usize = ROWS as usize;
pub(super) const MESSAGE_ROW: usize = STATUS_ROW + 1;
/// The last column stays empty, as writing in the last cell scrolls many terminals.
pub(super) const TEXT_WIDTH: usize = COLUMNS as usize - 1;
const MORE: &str = "-- More --";
const MORE_AT: Position = Position::new(MESSAGE_ROW, TEXT_WIDTH - MORE.len());
const MESSAGE_WIDTH: usize = MORE_AT.column - 1;
const FLIGHT_A_CELL: Duration = Duration::from_millis(27);
/// The classic editing keys. On a TeleVideo, Backspace and Left are one byte.
const ERASE_AT_END: LineKeys =
    LineKeys::AtEnd { erase_character: &[Key::BACKSPACE, Key::LEFT], erase_line: &[] };

/// The state of the message line, which a save keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Messages {
    /// The message that is on the screen and not yet read. It is empty if there is none.
    pub showing: String,
    /// The last message, to be repeated on request.
    pub last: String,
}

pub(super) struct RogueUi<'m> {
    pub machine: &'m mut Machine,
    /// The machine's, except while a command that was begun under the other manners is finished.
    pub manners: Manners,
    encoder: Encoder,
    screen: Screen,
    bytes: Vec<u8>,
    pub messages: Messages,
    /// The keys of this command as a key script, while they are being recorded.
    typed: Option<String>,
    /// Brought up to date with each key that is recorded.
    pub checkpoint: Option<GameCheckpoint>,
    replay: VecDeque<Key>,
    last_key_was_replayed: bool,
}

impl<'m> RogueUi<'m> {
    pub fn new(machine: &'m mut Machine, terminal: &Description) -> Result<Self> {
        let frame = machine.frame();
        let (rows, columns) = (frame.screen().rows(), frame.screen().columns());
        if rows <= MESSAGE_ROW || columns < COLUMNS as usize {
            return Err(Error::usage(format!(
                "Rogue needs 80 columns by 24 rows, and {} has {columns} by {rows}; name a larger terminal",
                terminal.name()
            )));
        }
        machine.prefer_keys(|keys| keys.alt_keys = Some(|_| false));
        machine.prefer_keys(|keys| keys.asks_before_pasting = true);
        Ok(Self {
            manners: machine.manners(),
            machine,
            encoder: Encoder::basic(terminal),
            screen: Screen::new(rows, columns, Colouring::Phosphor),
            bytes: Vec::new(),
            messages: Messages::default(),
            typed: None,
            checkpoint: None,
            replay: VecDeque::new(),
            last_key_was_replayed: false,
        })
    }

    /// Starts a new record of keys.
    pub fn record(&mut self, before_command: &RogueSave) {
        self.typed = Some(String::new());
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.begin_command(before_command);
        }
    }

    pub fn discard_checkpoint(&mut self) {
        if let Some(checkpoint) = self.checkpoint.take() {
            checkpoint.discard();
        }
    }

    /// Ends the record, and hands it over.
    pub fn take_record(&mut self) -> String {
        self.typed.take().unwrap_or_default()
    }

    pub fn replay(&mut self, keys: VecDeque<Key>) {
        self.replay = keys;
    }

    pub fn last_key_was_replayed(&self) -> bool {
        self.last_key_was_replayed
    }

    /// Shows what has been drawn, and waits for a key.
    pub fn key(&mut self) -> Result<Key> {
        self.paint()?;
        self.last_key_was_replayed = !self.replay.is_empty();
        let key = match self.replay.pop_front() {
            Some(key) => key,
            None => keys::narrowed(self.machine.key()?),
        };
        if let Some(typed) = &mut self.typed {
            typed.push_str(&key.to_string());
            if let Some(checkpoint) =
                self.checkpoint.as_mut().filter(|_| !self.last_key_was_replayed)
            {
                checkpoint.keep(typed, self.machine.now());
            }
        }
        Ok(key)
    }

    /// Sends the terminal whatever has changed.
    pub fn paint(&mut self) -> Result<()> {
        if !self.replay.is_empty() {
            return Ok(());
        }
        self.bytes.clear();
        self.encoder.paint(&self.screen, &mut self.bytes);
        self.machine.write(&self.bytes)
    }

    /// Makes the next paint start from a cleared screen.
    pub fn repaint_all(&mut self) {
        self.encoder.forget();
    }

    pub fn clear(&mut self) {
        self.screen.fill(Cell::BLANK);
    }

    /// Writes plain ASCII, and leaves the cursor after it.
    pub fn put(&mut self, at: Position, text: &str) {
        let plain = |character| if matches!(character, ' '..='~') { character } else { '?' };
        let text: String = text.chars().take(TEXT_WIDTH - at.column).map(plain).collect();
        self.screen.put(at, &text, Pen::PLAIN);
        self.screen.set_cursor(Position::new(at.row, at.column + text.len()));
    }

    fn put_row(&mut self, row: usize, text: &str) {
        self.screen.row_mut(row).fill(Cell::BLANK);
        self.put(Position::new(row, 0), text);
    }

    /// Clears the screen and writes lines from its top.
    pub fn put_lines(&mut self, lines: &[impl AsRef<str>]) {
        self.clear();
        lines.iter().enumerate().for_each(|(row, line)| self.put_row(row, line.as_ref()));
    }

    pub fn put_marks(&mut self, marks: &[Mark]) {
        for &(at, symbol) in marks {
            let at = position(at);
            self.screen.row_mut(at.row)[at.column] = cell(symbol);
        }
    }

    pub fn set_cursor(&mut self, to: Position) {
        self.screen.set_cursor(to);
    }

    /// The map, the status and the message, with the cursor on the player.
    pub fn draw(&mut self, game: &RogueGame) {
        for (row, symbols) in game.view().rows().enumerate() {
            for (place, &symbol) in self.screen.row_mut(row).iter_mut().zip(symbols) {
                *place = cell(symbol);
            }
        }
        self.put_row(STATUS_ROW, &status_line(game));
        self.put_row(MESSAGE_ROW, &self.messages.showing.clone());
        self.set_cursor(position(game.player.at));
    }

    /// Shows a message beside the one before it, or else once that has been read. A long one comes
    /// in pieces.
    pub fn say(&mut self, game: &RogueGame, message: &str) -> Result<()> {
        let showing = &self.messages.showing;
        let stop = if showing.ends_with(['.', '!', '?']) { "" } else { "." };
        let shared = format!("{showing}{stop} {message}");
        if !self.manners.is_classic() && !showing.is_empty() && shared.len() <= MESSAGE_WIDTH {
            self.messages = Messages { showing: shared.clone(), last: shared };
            return Ok(());
        }
        for piece in wrap(message, MESSAGE_WIDTH, LongWords::Cut) {
            self.finish_message(game)?;
            self.messages.showing = piece.into();
        }
        self.messages.last = message.into();
        Ok(())
    }

    /// If a message is showing, waits at `-- More --` and then clears it.
    pub fn finish_message(&mut self, game: &RogueGame) -> Result<()> {
        if !self.messages.showing.is_empty() {
            self.draw(game);
            self.put_more();
            // In a fight the player's hand is on a direction key. Here it takes no step.
            let takes_directions = !self.manners.is_classic();
            self.await_key(|key| {
                keys::passes_more(key) || (takes_directions && keys::direction(key).is_some())
            })?;
            self.messages.showing.clear();
        }
        Ok(())
    }

    pub fn put_more(&mut self) {
        self.put(MORE_AT, MORE);
    }

    pub fn pass_more(&mut self) -> Result<()> {
        self.await_key(keys::passes_more).map(drop)
    }

    /// Ignores keys until one is `wanted`.
    pub fn await_key(&mut self, wanted: impl Fn(Key) -> bool) -> Result<Key> {
        loop {
            let key = self.key()?;
            if wanted(key) {
                return Ok(key);
            }
        }
    }

    pub fn more(&mut self) -> Result<()> {
        self.put_more();
        self.pass_more()
    }

    /// Shows lines in place of the map, a screenful at a time.
    pub fn page(&mut self, game: &RogueGame, lines: &[impl AsRef<str>]) -> Result<()> {
        self.finish_message(game)?;
        for screenful in lines.chunks(MESSAGE_ROW) {
            self.put_lines(screenful);
            self.more()?;
        }
        Ok(())
    }

    pub fn flash(&mut self, game: &RogueGame, marks: &[Mark]) -> Result<()> {
        if !self.replay.is_empty() {
            return Ok(());
        }
        self.draw(game);
        self.put_marks(marks);
        self.paint()?;
        self.machine.pause(FLIGHT_A_CELL)
    }

    /// Prompts for one key. `None` for Esc.
    pub fn ask_key(&mut self, game: &RogueGame, prompt: &str) -> Result<Option<Key>> {
        self.finish_message(game)?;
        self.draw(game);
        self.put_row(MESSAGE_ROW, tail(prompt, TEXT_WIDTH));
        Ok(Some(self.key()?).filter(|&key| key != Key::ESC))
    }

    /// Prompts until `understand` accepts a key. `None` for Esc.
    pub fn ask<T>(
        &mut self,
        game: &RogueGame,
        prompt: &str,
        understand: impl Fn(Key) -> Option<T>,
    ) -> Result<Option<T>> {
        while let Some(key) = self.ask_key(game, prompt)? {
            if let Some(answer) = understand(key) {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Whether the answer is `y`.
    pub fn confirm(&mut self, game: &RogueGame, prompt: &str) -> Result<bool> {
        Ok(self.ask_key(game, prompt)?.and_then(keys::answer) == Some('y'))
    }

    /// Prompts for a line of up to `limit` characters. `None` for Esc.
    pub fn ask_line(
        &mut self,
        game: &RogueGame,
        prompt: &str,
        limit: usize,
    ) -> Result<Option<String>> {
        self.finish_message(game)?;
        let mut editor = LineEditor::with_keys(ERASE_AT_END.if_classic(self.manners), limit);
        let line =
            self.with_text_keys(|ui| editor.read(|line, _| ui.key_for_line(game, prompt, line)))?;
        Ok(line.map(|line| line.trim().into()))
    }

    /// Runs `read` with the keypad typing digits, and a TeleVideo's Left erasing.
    pub fn with_text_keys<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.machine.prefer_keys(|keys| keys.is_reading_line = true);
        let answer = read(self);
        self.machine.prefer_keys(|keys| keys.is_reading_line = false);
        answer
    }

    fn key_for_line(&mut self, game: &RogueGame, prompt: &str, line: &LineEditor) -> Result<Key> {
        // A long line scrolls, prompt and all, so that its cursor shows.
        let cursor = prompt.len() + line.cursor();
        let hidden = cursor.saturating_sub(TEXT_WIDTH);
        let visible: String = prompt.chars().chain(line.text().chars()).skip(hidden).collect();
        self.draw(game);
        self.put_row(MESSAGE_ROW, &visible);
        self.set_cursor(Position::new(MESSAGE_ROW, cursor - hidden));
        self.key()
    }
}

fn position(at: MapPoint) -> Position {
    Position::new(at.row as usize, at.column as usize)
}

fn cell(symbol: u8) -> Cell {
    Cell::new(Glyph::from_code(symbol), Pen::PLAIN)
}

fn status_line(game: &RogueGame) -> String {
    let player = &game.player;
    let line = format!(
        "Level: {}  Gold: {}  Ac: {}  Hp: {}({})  Str: {}  Exp: {}/{}  {}",
        game.depth,
        player.gold,
        game.armour_class_as_shown(),
        player.hit_points,
        player.most_hit_points,
        game.strength_as_shown(),
        player.points,
        player.level,
        player.hunger().map_or("", |hunger| hunger.label()),
    );
    // Late in a game the figures would push the word for hunger off the line.
    if line.trim_end().len() > TEXT_WIDTH { line.replace("  ", " ") } else { line }
}

/// The last `width` characters.
fn tail(text: &str, width: usize) -> &str {
    &text[text.char_indices().nth_back(width - 1).map_or(0, |(start, _)| start)..]
}
