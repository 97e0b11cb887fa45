//! A game in progress, and how it waits: for a key or through an animation, with the commands live.

use super::{
    deck::Deck,
    puzzle::Puzzle,
    rules::{Game, Refusal},
    scene::{Mood, NAME_LIMIT, Prompt, Scene},
    sounds,
    studio::{Command, Input, Studio},
    totals,
    wheel::Spin,
};
use crate::{
    Error,
    hardware::{Key, KeyCode, Note},
};
use std::time::Duration;

/// Why play leaves its course. It unwinds through `?` from wherever the key was pressed.
pub(super) enum Break {
    GiveUp,
    NewPuzzle,
    Reset,
    Quit,
    Stop(Error),
}

impl From<Error> for Break {
    fn from(error: Error) -> Self {
        Self::Stop(error)
    }
}

pub(super) type Flow<T = ()> = Result<T, Break>;

pub(super) struct Table<'a> {
    pub studio: Studio<'a>,
    pub game: Game,
    /// The game as it ended, while its winners are shown. Players may come and go for the next.
    pub result: Option<Game>,
    deck: Deck,
    keeps_totals: bool,
    /// A key has asked to skip all that moves until the next question.
    hurried: bool,
    /// How far the clock has been put down to players.
    charged_until: Duration,
}

/// What a key did to a line of text.
pub(super) enum Edit {
    Going,
    Entered,
    Dropped,
}

pub(super) fn edit(line: &mut String, key: Key, limit: usize) -> Edit {
    match (key, key.typed()) {
        (Key::ENTER, _) if !line.trim().is_empty() => return Edit::Entered,
        (Key::ENTER | Key::ESC, _) => return Edit::Dropped,
        // On a Televideo the two are one key.
        (Key::BACKSPACE | Key::LEFT, _) => _ = line.pop(),
        _ if key == Key::char('u').with_ctrl() => line.clear(),
        (_, Some(typed)) if line.chars().count() < limit && !typed.is_control() => line.push(typed),
        _ => {}
    }
    Edit::Going
}

impl<'a> Table<'a> {
    pub fn new(mut studio: Studio<'a>, mut deck: Deck, players: usize, keeps_totals: bool) -> Self {
        let game = Game::new(players, Self::draw_from(&mut deck, &mut studio));
        let charged_until = studio.machine.elapsed();
        Self { studio, game, result: None, deck, keeps_totals, hurried: false, charged_until }
    }

    fn draw_from(deck: &mut Deck, studio: &mut Studio) -> Puzzle {
        let (puzzle, trouble) = deck.draw(studio.machine);
        if let Some(trouble) = trouble {
            studio.scene.warning = Some("Cannot note puzzles seen; details on leaving");
            studio.machine.farewell(format!("Puzzles may come again in later runs: {trouble}"));
        }
        puzzle
    }

    pub fn next_puzzle(&mut self) -> Puzzle {
        Self::draw_from(&mut self.deck, &mut self.studio)
    }

    /// Adds the game to the totals file, if it has had a move.
    pub fn record(&mut self) {
        if self.keeps_totals
            && self.game.has_begun()
            && let Err(trouble) = totals::append(self.studio.machine, &self.game)
        {
            self.studio.scene.warning = Some("Cannot write WFTOTAL.TXT; details on leaving");
            self.studio.machine.farewell(format!("The game is not in the totals: {trouble}"));
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.studio.say(Mood::Bad, refusal.words());
        self.studio.play(sounds::REFUSED);
    }

    fn charge(&mut self, keys: u32) {
        let now = self.studio.machine.elapsed();
        self.game.charge(now - std::mem::replace(&mut self.charged_until, now), keys);
    }

    /// Shows the prompt and waits for a key that is meant for it.
    pub fn ask(&mut self, prompt: Prompt) -> Flow<Key> {
        (self.studio.scene.prompt, self.hurried) = (prompt, false);
        let key = loop {
            if let Some(key) = self.next_key()? {
                break key;
            }
        };
        self.studio.scene.prompt = Prompt::Busy;
        Ok(key)
    }

    pub fn wait_to_go_on(&mut self) -> Flow {
        while !matches!(self.ask(Prompt::GoOn)?, Key::ENTER | Key::SPACE | Key::ESC) {}
        Ok(())
    }

    fn draw(&mut self) -> Flow {
        Ok(self.studio.draw(Some(self.result.as_ref().unwrap_or(&self.game)))?)
    }

    fn next_key(&mut self) -> Flow<Option<Key>> {
        self.draw()?;
        let key = self.studio.machine.key()?;
        self.take(key)
    }

    /// Runs `pose` for each frame, and last for `length` itself, however much was skipped.
    /// The notes that it returns are played, except that last time.
    pub fn animate(
        &mut self,
        length: Duration,
        mut pose: impl FnMut(&mut Scene, Duration) -> Option<&'static [Note]>,
    ) -> Flow {
        let (mut time, mut frames) = (Duration::ZERO, 0);
        while time < length && !self.hurried {
            if let Some(notes) = pose(&mut self.studio.scene, time) {
                self.studio.play(notes);
            }
            if frames % self.studio.frames_a_picture() == 0 {
                self.draw()?;
            }
            let before = self.studio.machine.elapsed();
            let key = self.studio.machine.key_within(self.studio.frame_time)?;
            (time, frames) = (time + (self.studio.machine.elapsed() - before), frames + 1);
            self.charge(0);
            if let Some(key) = key {
                self.hurried = self.take(key)?.is_some();
            }
            // All stands still behind the help and while a name is typed.
            while self.studio.scene.help || self.studio.scene.aside.is_some() {
                self.next_key()?;
            }
        }
        pose(&mut self.studio.scene, length);
        Ok(())
    }

    /// Turns the wheel to where the throw ends, with a click for each wedge.
    pub fn turn_wheel(&mut self, spin: Spin) -> Flow {
        self.studio.scene.prompt = Prompt::Spinning;
        self.animate(Spin::TIME, |scene, time| {
            let before = std::mem::replace(&mut scene.wheel, spin.at(time));
            scene.sparkle = time.as_millis() as u32;
            (scene.wheel.index() != before.index()).then_some(sounds::CLICK)
        })
    }

    /// Acts on a key if it is a command or part of a name, and else hands it back.
    fn take(&mut self, key: Key) -> Flow<Option<Key>> {
        self.charge(1);
        match (self.studio.interpret(key), &mut self.studio.scene.aside) {
            (Input::Spent, _) => {}
            (Input::Command(command), _) => self.obey(command)?,
            (Input::Plain(key), Some(Prompt::Name(seat, name))) => {
                match edit(name, key, NAME_LIMIT) {
                    Edit::Going => return Ok(None),
                    Edit::Entered => {
                        let before = &self.game.players()[*seat];
                        let result = self.result.as_mut();
                        if let Some(result) =
                            result.filter(|it| it.players().get(*seat) == Some(before))
                        {
                            result.rename(*seat, name.trim().into());
                        }
                        self.game.rename(*seat, name.trim().into());
                    }
                    Edit::Dropped => {}
                }
                self.studio.scene.aside = None;
            }
            (Input::Plain(key), _) => {
                return Ok(Some(key).filter(|key| !matches!(key.code, KeyCode::Function(_))));
            }
        }
        Ok(None)
    }

    fn obey(&mut self, command: Command) -> Flow {
        self.studio.scene.aside = None;
        let done = match command {
            Command::AddPlayer => self
                .game
                .add_player()
                .map(|()| format!("Player {} joins.", self.game.players().len())),
            Command::RemovePlayer => {
                self.game.remove_player().map(|player| format!("{} leaves.", player.name))
            }
            Command::Rename(seat) if seat < self.game.players().len() => {
                self.studio.scene.aside = Some(Prompt::Name(seat, String::new()));
                return Ok(());
            }
            Command::Rename(seat) => {
                Ok(format!("There is no player {}; Alt + adds one.", seat + 1))
            }
            Command::GiveUp | Command::NewPuzzle if self.game.is_over() => {
                Ok("This game is over; Alt-R starts another.".into())
            }
            Command::GiveUp => return Err(Break::GiveUp),
            Command::NewPuzzle => return Err(Break::NewPuzzle),
            Command::Reset => return Err(Break::Reset),
            Command::Quit => return Err(Break::Quit),
        };
        match done {
            Ok(words) => self.studio.say(Mood::Plain, words),
            Err(refusal) => self.refuse(refusal),
        }
        Ok(())
    }
}
