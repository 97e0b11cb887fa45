//! Resuming a game that was cut off: the checkpoints of [`Saves`].

use super::{Machine, Saved, Saves, checkpoint::CheckpointFile};
use crate::{Result, storage::Format};
use std::path::Path;

/// Older games are offered when newer ones are gone.
const MOST_OFFERED: usize = 9;
/// What a recording calls the games that were offered.
const RECORDED_AS: &str = "games";

/// Keeps one game in play, so that it outlives a hang-up, a kill or a power cut.
///
/// Call [`keep`](Self::keep) before each wait, and [`discard`](Self::discard) when the game ends.
/// Whatever is left is among the [`Machine::waiting_games`] of the next start.
///
/// ```
/// # use glasstty::{hardware::*, hosting::MemoryStorage, testing::Rig};
/// # let rig = Rig::new("").storage(MemoryStorage::default());
/// # let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
/// let saves = machine.saves("dice", 1);
/// let mut checkpoint = saves.checkpoint();
/// checkpoint.keep(&machine, "17")?;
/// checkpoint.close(&mut machine);
///
/// let waiting = machine.waiting_games(&saves, |saved| saved.text.parse::<u32>().ok());
/// assert_eq!(waiting[0].game, 17);
/// # glasstty::Result::Ok(())
/// ```
pub struct Checkpoint {
    saves: Saves,
    /// `None` until there is a game to keep.
    file: Option<CheckpointFile>,
    /// The text that this run has kept last.
    kept: Option<String>,
}

/// A game that an earlier run left unfinished. Other running copies cannot open it meanwhile.
#[non_exhaustive]
pub struct WaitingGame<T> {
    /// The game, as the program read it.
    pub game: T,
    /// Play on with this, or discard it. If it is dropped, the game goes on waiting.
    pub checkpoint: Checkpoint,
}

impl Saves {
    /// A checkpoint for a new game. It makes no file until it has something to keep.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { saves: self.clone(), file: None, kept: None }
    }
}

impl Checkpoint {
    /// Replaces what is kept. On a disk another thread writes it within about a second, so this
    /// can be called for every key.
    ///
    /// # Errors
    /// If the folder cannot take a checkpoint. That is said once for each game: tell the player
    /// and play on. Later calls try again.
    pub fn keep(&mut self, machine: &Machine, text: &str) -> Result<()> {
        if self.kept.as_deref() == Some(text) {
            return Ok(());
        }
        let is_first = self.kept.replace(text.into()).is_none();
        let (format, text) = (self.saves.format, text.to_owned());
        let kept =
            self.claim_file(machine, is_first).map(|file| file.keep(move || format.seal(&text)));
        if is_first { kept } else { Ok(()) }
    }

    /// With `to_front`, a resumed game becomes the first to be offered.
    fn claim_file(&mut self, machine: &Machine, to_front: bool) -> Result<&mut CheckpointFile> {
        let folder = self.saves.checkpoint_folder()?;
        let file = match self.file.take() {
            Some(file) if to_front => file.renumbered_as_latest(machine, folder),
            Some(file) => file,
            None => CheckpointFile::fresh(machine, folder)?,
        };
        Ok(self.file.insert(file))
    }

    /// Forgets the game, which has ended or been given up. The checkpoint can then keep another.
    pub fn discard(&mut self) {
        self.file.take().iter_mut().for_each(CheckpointFile::discard);
        self.kept = None;
    }

    /// Call this on the way out. If a game is being kept, it is written now, and a
    /// [farewell](Machine::farewell) says that it waits or why it could not be written.
    pub fn close(&mut self, machine: &mut Machine) {
        if let Some(text) = self.kept.take().filter(|_| !machine.folders().is_throwaway()) {
            let farewell = match self.write_now(machine, &text) {
                Ok(()) => "The game is kept, and the next start offers to resume it.".into(),
                Err(error) => format!("The game could not be kept: {error}"),
            };
            machine.farewell(farewell);
        }
        self.file = None;
    }

    fn write_now(&mut self, machine: &Machine, text: &str) -> Result<()> {
        let format = self.saves.format;
        let file = self.claim_file(machine, false)?;
        file.stop_writing();
        format.store(&*machine.files(), file.path(), &text)
    }
}

impl Machine {
    /// The unfinished games to offer the player, the latest first and nine at most. Ask about them
    /// with a question that Y or N answers.
    ///
    /// `read` turns a checkpoint's text into a game. A checkpoint that is damaged or newer, or for
    /// which `read` gives `None`, is left as it is and named in a farewell.
    ///
    /// A key script plays the same whatever is waiting. A recording gets the games that its own run
    /// was offered, and any other script gets none unless its next key is Y or N.
    pub fn waiting_games<T>(
        &mut self,
        saves: &Saves,
        read: impl Fn(&Saved) -> Option<T>,
    ) -> Vec<WaitingGame<T>> {
        let (mut games, mut offered) = (Vec::new(), Vec::new());
        let mut offer = |(version, text), file| {
            let saved = Saved { version, text };
            let checkpoint = Checkpoint { file, ..saves.checkpoint() };
            games.push(WaitingGame { game: read(&saved)?, checkpoint });
            offered.push((version, saved.text));
            Some(games.len())
        };
        if let Some(recorded) = self.replayed_value::<Vec<_>>(RECORDED_AS) {
            recorded.into_iter().for_each(|stored| _ = offer(stored, None));
        } else if self.keyboard.queue.script_allows_question() {
            for file in self.abandoned_checkpoints(saves) {
                let path = file.path().to_owned();
                let stored = saves.format.load_with_version(&*self.files(), &path);
                match stored.map(|stored| offer(stored?, Some(file))) {
                    Ok(Some(MOST_OFFERED)) => break,
                    Ok(Some(_)) => {}
                    Ok(None) => self.farewell(Format::damaged(&path).to_string()),
                    Err(error) => self.farewell(error.to_string()),
                }
            }
        }
        if !offered.is_empty() {
            self.record_value(RECORDED_AS, &offered);
        }
        games
    }

    pub(crate) fn abandoned_checkpoints(&self, saves: &Saves) -> Vec<CheckpointFile> {
        saves
            .checkpoint_folder()
            .map_or(Vec::new(), |folder| CheckpointFile::abandoned(self, folder))
    }

    /// Makes a copy of a checkpoint the first of the waiting games. `name` is for messages.
    pub(crate) fn add_waiting_game<T>(
        &self,
        saves: &Saves,
        name: &Path,
        bytes: &[u8],
        read: impl Fn(&Saved) -> Option<T>,
    ) -> Result<()> {
        let (version, text) = saves.format.open_with_version(bytes, name)?;
        read(&Saved { version, text }).ok_or_else(|| Format::damaged(name))?;
        let (files, waiting) = (self.files(), self.abandoned_checkpoints(saves));
        files.store(CheckpointFile::fresh(self, saves.checkpoint_folder()?)?.path(), bytes)?;
        let is_copy = |file: &CheckpointFile| {
            files.read(file.path(), bytes.len() as u64).is_ok_and(|other| other == bytes)
        };
        waiting.into_iter().filter(is_copy).for_each(|mut copy| copy.discard());
        Ok(())
    }
}
