//! WF's input and output: the graphics or text view, the speaker, and the Alt commands.

use super::{
    Switches,
    best_scores::BestScores,
    buttons,
    deck::Deck,
    graphics::GraphicsView,
    puzzle::Puzzle,
    rules::WfGame,
    scene::{Mood, Notice, Overlay, RENAME, Scene},
    text_view, totals,
};
use crate::{
    ClickArea, Machine, Result,
    hardware::{Adapter, AdapterKind, Key, KeyCode, Note},
    machine::line_editor::{LineEditor, LineKeys},
    storage::StoredValue,
};
use std::time::Duration;

/// What Alt and a key ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AltCommand {
    AddPlayer,
    RemovePlayer,
    Rename(usize),
    GiveUp,
    NewPuzzle,
    Reset,
    Quit,
}

/// What a key means. Keys for the overlays and the sound switch are handled at once.
pub(super) enum KeyMeaning {
    Plain(Key),
    Command(AltCommand),
    Handled,
}

pub(super) struct Frontend<'a> {
    pub machine: &'a mut Machine,
    pub scene: Scene,
    /// Whether games enter the totals and the best scores.
    pub keeps_totals: bool,
    /// One frame of the display.
    pub frame_time: Duration,
    /// `None` in the text view.
    graphics: Option<GraphicsView>,
    /// The file errors that have been reported.
    reported: Vec<String>,
}

impl<'a> Frontend<'a> {
    pub fn open(machine: &'a mut Machine, switches: &Switches) -> Result<Self> {
        const ALT_KEYS: &str = "+=-_12345gnrsx";
        let manners = machine.manners();
        machine.prefer_keys(|keys| {
            keys.alt_keys = Some(if manners.is_classic() {
                |key| ALT_KEYS.contains(key.to_ascii_lowercase())
            } else {
                |key| ALT_KEYS.contains(key.to_ascii_lowercase()) || key.eq_ignore_ascii_case(&'b')
            })
        });
        machine.prefer_keys(|keys| keys.prefers_backspace = true);
        let shows_pixels = machine.shows_pixels();
        let adapter = machine.adapter()?;
        adapter.set_mode(adapter.kind().text_mode());
        let graphics = shows_pixels.then(|| GraphicsView::enter(adapter));
        let frame_time = Duration::from_secs_f64(1.0 / adapter.frame().scan.frames_per_second);
        Ok(Self {
            machine,
            scene: Scene::new(!switches.silent, manners),
            keeps_totals: !switches.no_totals,
            frame_time,
            graphics,
            reported: Vec::new(),
        })
    }

    /// Text is redrawn less often, because it may go over a slow serial line.
    pub fn frames_per_picture(&self) -> u32 {
        if self.graphics.is_some() { 1 } else { 3 }
    }

    pub fn draw(&mut self, game: Option<&WfGame>) -> Result<()> {
        let adapter = self.machine.adapter()?;
        let areas = match &mut self.graphics {
            Some(view) => view.draw(adapter, &self.scene, game),
            None => text_view::draw(adapter, &self.scene, game),
        };
        let in_turn = char::from(b'1' + game.map_or(0, WfGame::turn) as u8);
        let on_screen = areas.into_iter().map(|mut area| {
            if area.keys == [RENAME] {
                area.keys = vec![Key::char(in_turn).with_alt()];
            }
            area.labelled("")
        });
        let buttons = self.machine.buttons_if_wanted(&|| buttons::for_scene(&self.scene, game));
        // The next player is offered the same moves, and must not get the last one's second click.
        self.machine.offer_click_areas(on_screen.chain(buttons).map(ClickArea::once));
        if self.graphics.is_some() {
            self.machine.describe_picture(|| {
                let mut in_text = Adapter::new(AdapterKind::Vga);
                text_view::draw(&mut in_text, &self.scene, game);
                in_text.frame().screen().clone()
            });
        }
        Ok(())
    }

    /// An empty line with room for `limit` characters.
    pub fn line_editor(&self, limit: usize) -> LineEditor {
        const CLASSIC: LineKeys = LineKeys::AtEnd {
            erase_character: &[Key::BACKSPACE, Key::LEFT],
            erase_line: &[Key::char('u').with_ctrl()],
        };
        LineEditor::with_keys(CLASSIC.if_classic(self.machine.manners()), limit)
    }

    pub fn play(&mut self, notes: &[Note]) {
        if self.scene.sound {
            self.machine.play(notes);
        }
    }

    pub fn say(&mut self, mood: Mood, text: impl Into<String>) {
        self.scene.notice = Notice { text: text.into(), mood };
    }

    /// Notes a file error on the bottom line, and leaves its message for when the screen is gone.
    pub fn report(&mut self, note: &'static str, message: String) {
        self.scene.warning = Some(note);
        if !self.reported.contains(&message) {
            self.reported.push(message.clone());
            self.machine.farewell(message);
        }
    }

    pub fn deal_from(&mut self, deck: &mut Deck) -> Puzzle {
        let (puzzle, trouble) = deck.draw(self.machine);
        if let Some(trouble) = trouble {
            let message = format!("Puzzles may come again in later runs: {trouble}");
            self.report("Cannot note puzzles seen; details on leaving", message);
        }
        puzzle
    }

    /// Adds the game to the totals file, if it has had a move. `entry` is the game's entry so far.
    pub fn enter_in_totals(&mut self, game: &WfGame, entry: &mut Option<String>) {
        if !(self.keeps_totals && game.has_begun()) {
            return;
        }
        match totals::append(self.machine, game, entry.as_deref()) {
            Ok(added) => *entry = Some(added),
            Err(trouble) => {
                let message = format!("The game is not in the totals: {trouble}");
                self.report("Cannot write WFTOTAL.TXT; details on leaving", message);
            }
        }
    }

    pub fn interpret(&mut self, key: Key) -> KeyMeaning {
        let overlay = self.scene.overlay.take();
        let from_help = overlay == Some(Overlay::Commands);
        // Within a line of text a question mark is punctuation.
        let is_typing = self.scene.asking().typed().is_some_and(|typed| !typed.text.is_empty());
        if key == Key::F1 || key == Key::char('?') && !is_typing {
            self.scene.overlay = (!from_help).then_some(Overlay::Commands);
            return KeyMeaning::Handled;
        }
        let is_b = matches!(key.code, KeyCode::Char('b' | 'B'));
        let opens_scores = is_b && overlay.is_none() && self.scene.offers_best_scores();
        if !(key.alt || from_help || opens_scores) {
            return if overlay.is_some() { KeyMeaning::Handled } else { KeyMeaning::Plain(key) };
        }
        let KeyCode::Char(character) = key.code else { return KeyMeaning::Handled };
        KeyMeaning::Command(match character.to_ascii_lowercase() {
            '+' | '=' => AltCommand::AddPlayer,
            '-' | '_' => AltCommand::RemovePlayer,
            digit @ '1'..='5' => AltCommand::Rename(digit as usize - '1' as usize),
            'g' => AltCommand::GiveUp,
            'n' => AltCommand::NewPuzzle,
            'r' => AltCommand::Reset,
            'x' => AltCommand::Quit,
            'b' if !self.scene.manners.is_classic() => {
                self.show_best_scores();
                return KeyMeaning::Handled;
            }
            's' => {
                self.switch_sound();
                return KeyMeaning::Handled;
            }
            _ => return KeyMeaning::Handled,
        })
    }

    fn show_best_scores(&mut self) {
        match BestScores::load(&*self.machine.files(), &self.machine.data_folder(super::FOLDER)) {
            Ok(scores) => self.scene.overlay = Some(Overlay::BestScores(scores.lines())),
            Err(error) => {
                self.report("Cannot read best scores; details on leaving", error.to_string());
            }
        }
    }

    fn switch_sound(&mut self) {
        // Playing no notes stops those that are sounding.
        self.play(&[]);
        self.scene.sound ^= true;
        self.say(Mood::Plain, if self.scene.sound { "Sound is on." } else { "Sound is off." });
    }
}
