//! Keeping the game in a checkpoint, and offering it at the next start.

use super::{
    FOLDER,
    frontend::{AltCommand, Frontend},
    puzzle::Letter,
    rules::{Call, WfGame},
    runner::PlayResult,
    scene::{self, Confirmation, Mood, Page, Prompt},
    wheel::{Angle, WEDGES, Wedge},
};
use crate::{Machine, Result, Saved, Saves, WaitingGame, hardware::Key, storage::Format};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: Format = Format { kind: "wf-checkpoint", version: 1 };
/// More bytes than any answer that fits the board.
const LONGEST_ANSWER: usize = 256;

/// A move that is settled but has not yet changed the game. It is completed on resuming, so that
/// leaving cannot undo it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PendingMove {
    /// The wheel stops here, and no consonant has been called for it.
    Spin(Angle),
    ComputerCall(Call, Letter),
    ComputerAnswer(String),
    /// The solution has been shown, so a new puzzle is due.
    GiveUp,
}

/// What a checkpoint holds.
#[derive(Serialize, Deserialize)]
pub(super) struct KeptGame {
    pub game: WfGame,
    pub pending: Option<PendingMove>,
    /// The game's entry in the totals, from when it was last left. The next entry replaces it.
    pub totals_entry: Option<String>,
    /// The fingerprint of the list that it was dealt from.
    pub list: u64,
}

impl KeptGame {
    /// In Base64, so that a glance at the file or at a recording does not give the puzzle away.
    pub fn to_text(&self) -> String {
        BASE64_STANDARD.encode(serde_json::to_vec(self).expect("a game is plain data"))
    }

    /// `None` unless the checkpoint holds a game that can be played on.
    fn read(saved: &Saved) -> Option<Self> {
        let kept: Self = serde_json::from_slice(&BASE64_STANDARD.decode(&saved.text).ok()?).ok()?;
        (kept.game.can_go_on() && kept.allows_pending_move()).then_some(kept)
    }

    fn allows_pending_move(&self) -> bool {
        match self.pending {
            None | Some(PendingMove::GiveUp) => true,
            Some(PendingMove::Spin(stop)) => stop.is_valid() && self.game.may_spin().is_ok(),
            Some(PendingMove::ComputerCall(Call::Consonant(value), _))
                if !WEDGES.contains(&Wedge::Points(value)) =>
            {
                false
            }
            Some(PendingMove::ComputerCall(call, letter)) => {
                self.game.clone().call(call, letter).is_ok()
            }
            Some(PendingMove::ComputerAnswer(ref answer)) => answer.len() <= LONGEST_ANSWER,
        }
    }
}

pub(crate) fn saves(machine: &Machine) -> Saves {
    machine.built_in_saves(FOLDER, FORMAT)
}

pub(crate) fn has_saved_game(machine: &Machine) -> bool {
    !machine.abandoned_checkpoints(&saves(machine)).is_empty()
}

/// Makes a copy of a checkpoint the first game that the next start offers.
pub(crate) fn add_waiting_game(machine: &Machine, name: &Path, bytes: &[u8]) -> Result<()> {
    machine.add_waiting_game(&saves(machine), name, bytes, KeptGame::read)
}

impl Frontend<'_> {
    /// Shows the waiting games one at a time. `None` if a new game is wanted.
    pub fn offer_waiting_games(&mut self, list: u64) -> PlayResult<Option<WaitingGame<KeptGame>>> {
        let mut waiting = self.machine.waiting_games(&saves(self.machine), KeptGame::read);
        while let Some(WaitingGame { game: kept, .. }) = waiting.first() {
            self.scene.page = Page::Board;
            self.scene.tiles = scene::board(kept.game.puzzle(), kept.game.called());
            match kept.list == list {
                true => self.say(Mood::Good, "A game is waiting. N keeps it for later."),
                false => self.say(Mood::Bad, "This game began with another puzzle list."),
            }
            let prompt = Prompt::Resume { has_others: waiting.len() > 1 };
            let key = self.ask_before_play(prompt, Some(&kept.game))?;
            match (key, key.typed().map(|typed| typed.to_ascii_lowercase())) {
                (Key::ENTER, _) | (_, Some('y')) => return Ok(Some(waiting.remove(0))),
                (Key::ESC, _) | (_, Some('n')) => break,
                (_, Some('o')) => waiting.rotate_left(1),
                (_, Some('d')) if self.confirm_discard(&kept.game)? => {
                    let mut discarded = waiting.remove(0);
                    let KeptGame { game, totals_entry, .. } = &mut discarded.game;
                    self.enter_in_totals(game, totals_entry);
                    discarded.checkpoint.discard();
                }
                _ => {}
            }
        }
        self.scene.page = Page::Title;
        self.say(Mood::Plain, "");
        Ok(None)
    }

    fn confirm_discard(&mut self, game: &WfGame) -> PlayResult<bool> {
        let (loss, question) = ("This game would be lost.", "Discard it?");
        self.say(Mood::Bad, loss);
        let asked = Confirmation { command: AltCommand::Reset, loss, question };
        let key = self.ask_before_play(Prompt::Confirm(asked), Some(game))?;
        Ok(matches!(key.typed(), Some('y' | 'Y')))
    }
}
