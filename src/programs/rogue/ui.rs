//! The game's view of its terminal: the map, the status line, the message line and the keyboard.
//!
//! It also records the keys of the command in progress, and can replay them without drawing.
//! That is how a game that was cut off at a prompt comes back at that prompt.

use super::{
    buttons,
    checkpoint::GameCheckpoint,
    colour::ColourPainter,
    keys,
    pages::PageLine,
    rules::{COLUMNS, MapPoint, Mark, ROWS, RogueGame},
    saves::RogueSave,
};
use crate::{
    ClickArea, Error, Machine, Result,
    hardware::{
        Cell, Colour, Colouring, Glyph, Key, Pen, Position, Screen,
        terminal::{Description, Encoder, Model},
    },
    machine::{
        Manners,
        line_editor::{LineEditor, LineKeys},
    },
    programs::colour_screen::{ColourScreen, ink},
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
/// Pens of the colour edition.
pub(super) const MESSAGE_PEN: Pen = ink(Colour::White);
const MORE_PEN: Pen = Pen::coloured(Colour::Black, Colour::LightGrey);
const FLIGHT_A_CELL: Duration = Duration::from_millis(27);
/// The classic editing keys. On a TeleVideo, Backspace and Left are one byte.
const ERASE_AT_END: LineKeys =
    LineKeys::AtEnd { erase_character: &[Key::BACKSPACE, Key::LEFT], erase_line: &[] };

/// Makes the buttons for a wait. It is called only on a host that has a use for them.
pub(super) type Buttons<'a> = &'a dyn Fn() -> Vec<ClickArea>;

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
    /// `None` in the plain edition.
    pub colour: Option<ColourPainter>,
    pub screen: Screen,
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
        let device = ColourScreen::of(machine, terminal);
        let is_console = terminal.model == Model::AnsiSys;
        let (encoder, colouring) = match device {
            None => (Encoder::basic(terminal), Colouring::Phosphor),
            Some(_) if is_console => (Encoder::exact_ansi_sys(), Colouring::Blinking),
            Some(_) => (Encoder::new(terminal), Colouring::Blinking),
        };
        let has_glyphs = is_console && machine.patch_name().is_none();
        Ok(Self {
            manners: machine.manners(),
            machine,
            encoder,
            colour: device.map(|device| ColourPainter { device, has_glyphs }),
            screen: Screen::new(rows, columns, colouring),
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
    pub fn key(&mut self, buttons: Buttons) -> Result<Key> {
        self.paint()?;
        self.last_key_was_replayed = !self.replay.is_empty();
        let key = match self.replay.pop_front() {
            Some(key) => key,
            None => {
                let buttons = self.machine.buttons_if_wanted(buttons);
                keys::narrowed(self.machine.offering(buttons, Machine::key)?)
            }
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
        self.put_in(at, text, Pen::PLAIN);
    }

    /// The same, in a pen that only the colour edition heeds.
    pub fn put_in(&mut self, at: Position, text: &str, pen: Pen) {
        let text = in_ascii(text, TEXT_WIDTH - at.column);
        self.screen.put(at, &text, self.colour.map_or(Pen::PLAIN, |it| it.device.adapt(pen)));
        self.screen.set_cursor(Position::new(at.row, at.column + text.len()));
    }

    fn put_row(&mut self, row: usize, text: &str) {
        self.screen.row_mut(row).fill(Cell::BLANK);
        self.put_in(Position::new(row, 0), text, MESSAGE_PEN);
    }

    /// Clears the screen and writes lines on it.
    pub fn put_lines(&mut self, lines: &[impl AsRef<str>]) {
        self.clear();
        let lines = lines.iter().map(|line| PageLine::text(in_ascii(line.as_ref(), TEXT_WIDTH)));
        self.put_page("", &Vec::from_iter(lines));
    }

    /// Only the colour edition shows the title.
    fn put_page(&mut self, title: &str, lines: &[PageLine]) {
        if let Some(colour) = self.colour {
            return colour.draw_page(&mut self.screen, title, lines);
        }
        self.clear();
        lines.iter().enumerate().for_each(|(row, line)| self.put_row(row, &line.to_string()));
    }

    /// `in_colour` gives a symbol's cell in the colour edition.
    pub fn put_marks(&mut self, marks: &[Mark], in_colour: fn(ColourPainter, u8) -> Cell) {
        for &(at, symbol) in marks {
            let at = position(at);
            self.screen.row_mut(at.row)[at.column] =
                self.colour.map_or(cell(symbol), |colour| in_colour(colour, symbol));
        }
    }

    pub fn set_cursor(&mut self, to: Position) {
        self.screen.set_cursor(to);
    }

    /// The map, the status and the message, with the cursor on the player.
    pub fn draw(&mut self, game: &RogueGame) {
        let (view, status) = (game.view(), status_line(game));
        if let Some(colour) = self.colour {
            colour.draw_map(&mut self.screen, Position::HOME, &Vec::from_iter(view.rows()));
            colour.draw_status(&mut self.screen, game, &status);
        } else {
            for (row, symbols) in view.rows().enumerate() {
                for (place, &symbol) in self.screen.row_mut(row).iter_mut().zip(symbols) {
                    *place = cell(symbol);
                }
            }
            self.put_row(STATUS_ROW, &status);
        }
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
            let buttons = if takes_directions { buttons::go_on_with_pad } else { buttons::go_on };
            self.await_key(&buttons, |key| {
                keys::passes_more(key) || (takes_directions && keys::direction(key).is_some())
            })?;
            self.messages.showing.clear();
        }
        Ok(())
    }

    pub fn put_more(&mut self) {
        self.put_in(MORE_AT, MORE, MORE_PEN);
    }

    pub fn pass_more(&mut self) -> Result<()> {
        self.await_key(&buttons::go_on, keys::passes_more).map(drop)
    }

    /// Ignores keys until one is `wanted`.
    pub fn await_key(&mut self, buttons: Buttons, wanted: impl Fn(Key) -> bool) -> Result<Key> {
        loop {
            let key = self.key(buttons)?;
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
    pub fn page(&mut self, game: &RogueGame, title: &str, lines: &[PageLine]) -> Result<()> {
        self.finish_message(game)?;
        for screenful in lines.chunks(MESSAGE_ROW) {
            self.draw(game);
            self.put_page(title, screenful);
            self.more()?;
        }
        Ok(())
    }

    pub fn flash(&mut self, game: &RogueGame, marks: &[Mark]) -> Result<()> {
        if !self.replay.is_empty() {
            return Ok(());
        }
        self.draw(game);
        self.put_marks(marks, ColourPainter::cell_in_flight);
        self.paint()?;
        self.machine.pause(FLIGHT_A_CELL)
    }

    /// Prompts for one key. `None` for Esc.
    pub fn ask_key(
        &mut self,
        game: &RogueGame,
        prompt: &str,
        answers: Buttons,
    ) -> Result<Option<Key>> {
        self.finish_message(game)?;
        self.draw(game);
        self.put_row(MESSAGE_ROW, tail(prompt, TEXT_WIDTH));
        let cancel = || ClickArea::button("Cancel", [Key::ESC]);
        let buttons = || answers().into_iter().chain([cancel()]).map(ClickArea::once).collect();
        Ok(Some(self.key(&buttons)?).filter(|&key| key != Key::ESC))
    }

    /// Prompts until `understand` accepts a key. `None` for Esc.
    pub fn ask<T>(
        &mut self,
        game: &RogueGame,
        prompt: &str,
        answers: Buttons,
        understand: impl Fn(Key) -> Option<T>,
    ) -> Result<Option<T>> {
        while let Some(key) = self.ask_key(game, prompt, answers)? {
            if let Some(answer) = understand(key) {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Whether the answer is `y`.
    pub fn confirm(&mut self, game: &RogueGame, prompt: &str) -> Result<bool> {
        Ok(self.ask_key(game, prompt, &ClickArea::yes_and_no)?.and_then(keys::answer) == Some('y'))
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
        self.key(&ClickArea::for_line)
    }
}

/// At most `width` characters, with `?` for any that a terminal lacks.
fn in_ascii(text: &str, width: usize) -> String {
    let plain = |character| if matches!(character, ' '..='~') { character } else { '?' };
    text.chars().take(width).map(plain).collect()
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
