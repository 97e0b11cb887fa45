//! Runs a game: waits for keys, plays animations, and acts on Alt commands during both.

use super::{
    best_scores::BestScores,
    deck::Deck,
    frontend::{Frontend, KeyMeaning},
    puzzle::Puzzle,
    resuming::{KeptGame, PendingMove},
    rules::{MoveRefusal, WfGame},
    scene::{Mood, NAME_LIMIT, Prompt, Scene},
    sounds,
    wheel::Spin,
};
use crate::{
    Checkpoint, Error,
    hardware::{Key, KeyCode, Note},
    machine::line_editor::LineEditor,
    storage::StoredValue,
};
use std::time::Duration;

/// A command or error that ends the current puzzle. It unwinds through `?`.
pub(super) enum Interruption {
    GiveUp,
    NewPuzzle,
    Reset,
    Quit,
    Stop(Error),
}

impl From<Error> for Interruption {
    fn from(error: Error) -> Self {
        Self::Stop(error)
    }
}

pub(super) type PlayResult<T = ()> = Result<T, Interruption>;

pub(super) struct GameRunner<'a> {
    pub frontend: Frontend<'a>,
    pub game: WfGame,
    /// The game as it ended, while its winners are shown. Players may come and go for the next.
    pub result: Option<WfGame>,
    /// What the last finished game did in the best scores, as a sentence.
    pub new_best: Option<String>,
    pub pending: Option<PendingMove>,
    /// This game's entry in the totals, if it has been left before.
    pub totals_entry: Option<String>,
    pub checkpoint: Checkpoint,
    deck: Deck,
    /// The fingerprint of the list that the game began with.
    list: u64,
    /// The line of a modal prompt for a name.
    pub name: LineEditor,
    /// Set by a key during an animation, and cleared at the next prompt.
    pub skips_animations: bool,
    /// The time up to which players' turns have been counted.
    timed_until: Duration,
}

impl<'a> GameRunner<'a> {
    pub fn new(frontend: Frontend<'a>, deck: Deck, kept: KeptGame, checkpoint: Checkpoint) -> Self {
        let KeptGame { game, pending, totals_entry, list } = kept;
        let timed_until = frontend.machine.elapsed();
        Self {
            name: frontend.line_editor(NAME_LIMIT),
            frontend,
            game,
            result: None,
            new_best: None,
            pending,
            totals_entry,
            checkpoint,
            deck,
            list,
            skips_animations: false,
            timed_until,
        }
    }

    pub fn next_puzzle(&mut self) -> Puzzle {
        self.pending = None;
        self.frontend.deal_from(&mut self.deck)
    }

    pub fn enter_in_totals(&mut self) {
        self.frontend.enter_in_totals(&self.game, &mut self.totals_entry);
    }

    /// For when the game has finished or the players have thrown it away.
    pub fn end_game(&mut self) {
        self.checkpoint.discard();
        self.enter_in_totals();
        (self.totals_entry, self.list) = (None, self.deck.fingerprint());
    }

    /// Called before each wait, and on the way out.
    pub fn keep_game(&mut self) {
        if !self.game.has_begun() || self.game.is_over() {
            return;
        }
        let kept = KeptGame {
            game: self.game.clone(),
            pending: self.pending.clone(),
            totals_entry: self.totals_entry.clone(),
            list: self.list,
        };
        if self.checkpoint.keep(self.frontend.machine, &kept.to_text()).is_err() {
            self.frontend.scene.warning = Some("Cannot keep this game; details on leaving");
        }
    }

    /// Enters a finished game in the best scores.
    pub fn record_best(&mut self) {
        self.new_best = None;
        if !self.frontend.keeps_totals || self.frontend.scene.manners.is_classic() {
            return;
        }
        let (machine, game) = (&*self.frontend.machine, &self.game);
        let (files, folder) = (machine.files(), machine.data_folder(super::FOLDER));
        match BestScores::update(&*files, &folder, |scores| scores.enter(game, machine.now())) {
            Ok(gained) => {
                self.new_best = gained.map(|(seat, place)| {
                    format!("{} is No. {place} in the best scores!", game.players()[seat].name)
                });
            }
            Err(trouble) => {
                let message = format!("The game is not in the best scores: {trouble}");
                self.frontend.report("Cannot keep best scores; details on leaving", message);
            }
        }
    }

    pub fn refuse(&mut self, refusal: MoveRefusal) {
        self.frontend.say(Mood::Bad, refusal.words());
        self.frontend.play(sounds::REFUSED);
    }

    fn add_time_and_keys(&mut self, keys: u32) {
        let now = self.frontend.machine.elapsed();
        self.game.add_time_and_keys(now - std::mem::replace(&mut self.timed_until, now), keys);
    }

    /// Shows the prompt and waits for a key that is meant for it.
    pub fn ask(&mut self, prompt: Prompt) -> PlayResult<Key> {
        (self.frontend.scene.prompt, self.skips_animations) = (prompt, false);
        let key = loop {
            if let Some(key) = self.next_key()? {
                break key;
            }
        };
        self.frontend.scene.prompt = Prompt::Busy;
        Ok(key)
    }

    pub fn wait_to_go_on(&mut self) -> PlayResult {
        while !matches!(self.ask(Prompt::GoOn)?, Key::ENTER | Key::SPACE | Key::ESC) {}
        Ok(())
    }

    fn draw(&mut self) -> PlayResult {
        Ok(self.frontend.draw(Some(self.result.as_ref().unwrap_or(&self.game)))?)
    }

    fn next_key(&mut self) -> PlayResult<Option<Key>> {
        self.keep_game();
        self.draw()?;
        let key = self.frontend.machine.key()?;
        self.take(key)
    }

    /// Runs `update` for each frame, and last for `length` itself, however much was skipped.
    /// The notes that it returns are played, except that last time.
    pub fn animate(
        &mut self,
        length: Duration,
        mut update: impl FnMut(&mut Scene, Duration) -> Option<&'static [Note]>,
    ) -> PlayResult {
        self.keep_game();
        let (mut time, mut frames) = (Duration::ZERO, 0);
        while time < length && !self.skips_animations {
            if let Some(notes) = update(&mut self.frontend.scene, time) {
                self.frontend.play(notes);
            }
            if frames % self.frontend.frames_per_picture() == 0 {
                self.draw()?;
            }
            let before = self.frontend.machine.elapsed();
            let key = self.frontend.machine.key_within(self.frontend.frame_time)?;
            (time, frames) = (time + (self.frontend.machine.elapsed() - before), frames + 1);
            self.add_time_and_keys(0);
            if let Some(key) = key {
                self.skips_animations = self.take(key)?.is_some();
            }
            // The animation pauses while an overlay or a modal prompt is open.
            while self.frontend.scene.overlay.is_some() || self.frontend.scene.modal.is_some() {
                self.next_key()?;
            }
        }
        update(&mut self.frontend.scene, length);
        Ok(())
    }

    /// Turns the wheel to where the throw ends, with a click for each wedge.
    pub fn turn_wheel(&mut self, spin: Spin) -> PlayResult {
        self.frontend.scene.prompt = Prompt::Spinning;
        self.animate(Spin::TIME, |scene, time| {
            let before = std::mem::replace(&mut scene.wheel, spin.at(time));
            scene.animation_ms = time.as_millis() as u32;
            (scene.wheel.index() != before.index()).then_some(sounds::CLICK)
        })
    }

    /// Acts on a key if it is a command or answers a modal prompt, and else hands it back.
    fn take(&mut self, key: Key) -> PlayResult<Option<Key>> {
        self.add_time_and_keys(self.game.player().computer.is_none().into());
        match (self.frontend.interpret(key), &self.frontend.scene.modal) {
            (KeyMeaning::Handled, _) => {}
            (KeyMeaning::Command(command), _) => self.request(command)?,
            (KeyMeaning::Plain(key), &Some(Prompt::Name(seat, _))) => self.edit_name(seat, key),
            (KeyMeaning::Plain(key), Some(Prompt::Confirm(asked))) => {
                self.confirm(asked.command, key)?
            }
            (KeyMeaning::Plain(key), _) => {
                return Ok(Some(key).filter(|key| !matches!(key.code, KeyCode::Function(_))));
            }
        }
        Ok(None)
    }
}
