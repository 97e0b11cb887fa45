//! WF, the wheel-and-letters party game, after version 2.0 (1992) by Mary and Brent Barrett.
//!
//! `rules` has no input or output. `rounds` plays a game by changing a `scene`, which
//! `graphics` draws in pixels and `text_view` in cells.

mod deck;
mod frontend;
mod graphics;
mod list;
mod offscreen;
mod puzzle;
mod rounds;
mod rules;
mod runner;
mod scene;
mod sounds;
mod switches;
#[cfg(test)]
mod tests;
mod text_view;
mod totals;
mod wheel;

pub(crate) use list::{LoadedList, PuzzleList};
pub(crate) use offscreen::OffscreenGame;
pub(crate) use switches::Switches;

use crate::{Machine, Result};
use deck::Deck;
use frontend::{AltCommand, Frontend, KeyMeaning};
use runner::GameRunner;
use scene::{Mood, Prompt};

/// WF's folder in the data folder.
pub(crate) const FOLDER: &str = "wf";

/// Plays on whichever adapter the machine has, with the built-in puzzles unless others are given.
pub(crate) fn play(
    machine: &mut Machine,
    switches: Switches,
    own: Option<LoadedList>,
) -> Result<()> {
    let mut frontend = Frontend::open(machine, !switches.silent)?;
    if let Some(reading) = &own {
        reading.remarks.iter().for_each(|remark| frontend.machine.farewell(remark));
        if reading.left_out > 0 {
            frontend.scene.warning = Some("Some puzzles are left out; details on leaving");
        }
    }
    let players = match switches.players {
        Some(players) => players,
        None => match ask_how_many(&mut frontend)? {
            Some(players) => players,
            None => return Ok(()),
        },
    };
    let deck = Deck::new(own.map_or_else(PuzzleList::built_in, |reading| reading.list));
    GameRunner::new(frontend, deck, players, !switches.no_totals).run()
}

pub(crate) fn play_from_menu(machine: &mut Machine) -> Result<()> {
    play(machine, Switches::default(), None)
}

/// `None` if the user quits instead.
fn ask_how_many(frontend: &mut Frontend) -> Result<Option<usize>> {
    frontend.scene.prompt = Prompt::Players;
    frontend.say(Mood::Good, "Welcome to the show!");
    loop {
        frontend.draw(None)?;
        let key = frontend.machine.key()?;
        match frontend.interpret(key) {
            KeyMeaning::Plain(key) => {
                if let Some(digit @ '1'..='5') = key.typed() {
                    return Ok(Some(digit as usize - '0' as usize));
                }
            }
            KeyMeaning::Command(AltCommand::Quit) => return Ok(None),
            KeyMeaning::Command(_) => frontend.say(Mood::Plain, "First say how many play."),
            KeyMeaning::Handled => {}
        }
    }
}
