//! WF, the wheel-and-letters party game, after version 2.0 (1992) by Mary and Brent Barrett.
//!
//! `rules` has no input or output. `rounds` plays a game by changing a `scene`, which
//! `graphics` draws in pixels and `text_view` in cells.

mod best_scores;
mod buttons;
mod commands;
mod computer;
mod computer_turn;
mod deck;
mod frontend;
mod graphics;
mod list;
mod offscreen;
mod puzzle;
mod resuming;
mod rounds;
mod rules;
mod runner;
mod scene;
mod seating;
mod sounds;
mod switches;
#[cfg(test)]
mod tests;
mod text_view;
mod totals;
mod wheel;

pub(crate) use computer::{Strength, benchmark};
pub(crate) use list::{ListEncoding, LoadedList, PuzzleList};
pub(crate) use offscreen::OffscreenGame;
pub(crate) use resuming::{add_waiting_game, has_saved_game, saves};
pub(crate) use switches::Switches;

use crate::{
    Machine, Result,
    programs::{ProgramEntry, UsualDevice},
    settings::SettingName,
    storage::StoredValue,
};
use best_scores::BestScores;
use deck::Deck;
use frontend::Frontend;
use resuming::KeptGame;
use rules::WfGame;
use runner::{GameRunner, Interruption, PlayResult};

/// WF's folder in the data folder.
pub(crate) const FOLDER: &str = "wf";

pub(crate) const ENTRY: ProgramEntry = ProgramEntry {
    name: FOLDER,
    title: "WF",
    blurb: "Spin the wheel and solve puzzles",
    keys: ["S spins, B buys a vowel,", "A answers, ? lists the rest"],
    picture: include_str!("../../../roms-free-data/pictures/menu-wf.txt"),
    device: UsualDevice::Pc,
    draws_graphics: true,
    settings: &[SettingName::WfPlayers, SettingName::WfComputers, SettingName::WfStrength],
    scores: Some(|files, folder| Ok(BestScores::load(files, folder)?.lines())),
    has_saved_game,
    play: |machine, _| play(machine, Switches::default().or_settings(machine.settings())?, None),
};

/// Plays on whichever adapter the machine has, with the built-in puzzles unless others are given.
pub(crate) fn play(
    machine: &mut Machine,
    switches: Switches,
    own: Option<LoadedList>,
) -> Result<()> {
    let mut frontend = Frontend::open(machine, &switches)?;
    if let Some(loaded) = &own {
        loaded.remarks.iter().for_each(|remark| frontend.machine.farewell(remark));
        if loaded.left_out > 0 {
            frontend.scene.warning = Some("Some puzzles are left out; details on leaving");
        }
    }
    let deck = Deck::new(own.map_or_else(PuzzleList::built_in, |loaded| loaded.list));
    match resume_or_begin(frontend, deck, &switches) {
        Err(Interruption::Stop(error)) => Err(error),
        _ => Ok(()),
    }
}

fn resume_or_begin(mut frontend: Frontend, mut deck: Deck, switches: &Switches) -> PlayResult {
    let mut runner = match frontend.offer_waiting_games(deck.fingerprint())? {
        Some(waiting) => GameRunner::new(frontend, deck, waiting.game, waiting.checkpoint),
        None => {
            let players = frontend.seat_players(switches)?;
            let game = WfGame::between(players, frontend.deal_from(&mut deck));
            let checkpoint = saves(frontend.machine).checkpoint();
            let kept =
                KeptGame { game, pending: None, totals_entry: None, list: deck.fingerprint() };
            GameRunner::new(frontend, deck, kept, checkpoint)
        }
    };
    Ok(runner.run()?)
}
