//! WF's input and output: the graphics or text view, the speaker, and the Alt commands.

use super::{
    graphics::GraphicsView,
    rules::WfGame,
    scene::{Mood, Notice, Scene},
    text_view,
};
use crate::{
    Machine, Result,
    hardware::{Key, KeyCode, Note},
    machine::line_editor::{LineEditor, LineKeys},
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

/// What a key means. Keys for the help and the sound switch are handled at once.
pub(super) enum KeyMeaning {
    Plain(Key),
    Command(AltCommand),
    Handled,
}

pub(super) struct Frontend<'a> {
    pub machine: &'a mut Machine,
    pub scene: Scene,
    /// One frame of the display.
    pub frame_time: Duration,
    /// `None` in the text view.
    graphics: Option<GraphicsView>,
}

impl<'a> Frontend<'a> {
    pub fn open(machine: &'a mut Machine, sound: bool) -> Result<Self> {
        machine.expect_alt_with(|key| "+=-_12345gnrsx".contains(key.to_ascii_lowercase()));
        machine.prefer_backspace_to_left();
        let shows_pixels = machine.shows_pixels();
        let adapter = machine.adapter()?;
        adapter.set_mode(adapter.kind().text_mode());
        let graphics = shows_pixels.then(|| GraphicsView::enter(adapter));
        let frame_time = Duration::from_secs_f64(1.0 / adapter.frame().scan.frames_per_second);
        Ok(Self { machine, scene: Scene::new(sound), frame_time, graphics })
    }

    /// Text is redrawn less often, because it may go over a slow serial line.
    pub fn frames_per_picture(&self) -> u32 {
        if self.graphics.is_some() { 1 } else { 3 }
    }

    pub fn draw(&mut self, game: Option<&WfGame>) -> Result<()> {
        let adapter = self.machine.adapter()?;
        match &mut self.graphics {
            Some(view) => view.draw(adapter, &self.scene, game),
            None => text_view::draw(adapter, &self.scene, game),
        }
        Ok(())
    }

    /// An empty line with room for `limit` characters.
    pub fn line_editor(&self, limit: usize) -> LineEditor {
        const CLASSIC: LineKeys = LineKeys::AtEnd {
            erase_character: &[Key::BACKSPACE, Key::LEFT],
            erase_line: &[Key::char('u').with_ctrl()],
        };
        LineEditor::new(CLASSIC.if_classic(self.machine.manners()), limit)
    }

    pub fn play(&mut self, notes: &[Note]) {
        if self.scene.sound {
            self.machine.play(notes);
        }
    }

    pub fn say(&mut self, mood: Mood, text: impl Into<String>) {
        self.scene.notice = Notice { text: text.into(), mood };
    }

    pub fn interpret(&mut self, key: Key) -> KeyMeaning {
        let from_help = std::mem::take(&mut self.scene.help);
        // Within a line of text a question mark is punctuation.
        let is_typing = self.scene.asking().typed().is_some_and(|typed| !typed.text.is_empty());
        if key == Key::F1 || key == Key::char('?') && !is_typing {
            self.scene.help = !from_help;
            return KeyMeaning::Handled;
        }
        if !(key.alt || from_help) {
            return KeyMeaning::Plain(key);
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
            's' => {
                self.switch_sound();
                return KeyMeaning::Handled;
            }
            _ => return KeyMeaning::Handled,
        })
    }

    fn switch_sound(&mut self) {
        // Playing no notes stops those that are sounding.
        self.play(&[]);
        self.scene.sound ^= true;
        self.say(Mood::Plain, if self.scene.sound { "Sound is on." } else { "Sound is off." });
    }
}
