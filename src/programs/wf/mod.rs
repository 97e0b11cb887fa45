//! WF, the wheel-and-letters party game, after version 2.0 (1992) by Mary and Brent Barrett.
//!
//! `rules` knows no screen. `show` leads the players through a game by changing a `scene`, which
//! `graphics` draws in pixels and `text_view` in cells.

mod deck;
mod graphics;
mod list;
mod puzzle;
mod rehearsal;
mod rules;
mod scene;
mod show;
mod sounds;
mod studio;
mod switches;
mod table;
#[cfg(test)]
mod tests;
mod text_view;
mod totals;
mod wheel;

pub(crate) use list::{List, Reading};
pub(crate) use rehearsal::Rehearsal;
pub(crate) use switches::Switches;

use crate::{Machine, Result};
use deck::Deck;
use scene::{Mood, Prompt};
use studio::{Command, Input, Studio};
use table::Table;

/// WF's folder in the data folder.
pub(crate) const FOLDER: &str = "wf";

/// Plays on whichever adapter the machine has, with the built-in puzzles unless others are given.
pub(crate) fn play(machine: &mut Machine, switches: Switches, own: Option<Reading>) -> Result<()> {
    let mut studio = Studio::open(machine, !switches.silent)?;
    if let Some(reading) = &own {
        reading.remarks.iter().for_each(|remark| studio.machine.farewell(remark));
        if reading.left_out > 0 {
            studio.scene.warning = Some("Some puzzles are left out; details on leaving");
        }
    }
    let players = match switches.players {
        Some(players) => players,
        None => match ask_how_many(&mut studio)? {
            Some(players) => players,
            None => return Ok(()),
        },
    };
    let deck = Deck::new(own.map_or_else(List::built_in, |reading| reading.list));
    Table::new(studio, deck, players, !switches.no_totals).host()
}

pub(crate) fn play_from_menu(machine: &mut Machine) -> Result<()> {
    play(machine, Switches::default(), None)
}

/// `None` if nobody wants to play after all.
fn ask_how_many(studio: &mut Studio) -> Result<Option<usize>> {
    studio.scene.prompt = Prompt::Players;
    studio.say(Mood::Good, "Welcome to the show!");
    loop {
        studio.draw(None)?;
        let key = studio.machine.key()?;
        match studio.interpret(key) {
            Input::Plain(key) => {
                if let Some(digit @ '1'..='5') = key.typed() {
                    return Ok(Some(digit as usize - '0' as usize));
                }
            }
            Input::Command(Command::Quit) => return Ok(None),
            Input::Command(_) => studio.say(Mood::Plain, "First say how many play."),
            Input::Spent => {}
        }
    }
}
