//! What the menu's page of options and scores holds.

use crate::{
    Machine, Result,
    programs::{
        master::{self, Colours, Statistics},
        menu::{self, OptionRow, ScorePage},
        rogue::{self, RogueOptions},
        wf::{self, BestScores, Switches},
    },
    storage::StoredValue,
};

/// What the programs' own command-line options would say.
pub(super) struct ProgramOptions {
    dungeon: OptionRow,
    colours: OptionRow,
    people: OptionRow,
    computers: OptionRow,
    strength: OptionRow,
}

impl ProgramOptions {
    pub fn new() -> Self {
        let row = |program, label, values, chosen| OptionRow { program, label, values, chosen };
        let usual_colours = usize::from(Colours::USUAL) - 2;
        Self {
            dungeon: row("Rogue", "A new game is", &["normal", "easy"], 0),
            colours: row("MASTER", "Colours", &["2", "3", "4", "5", "6", "7", "8"], usual_colours),
            people: row("WF", "Players", &["ask", "1", "2", "3", "4", "5"], 0),
            computers: row("WF", "Computer players", &["ask", "0", "1", "2", "3", "4"], 0),
            strength: row("WF", "The computers' play is", &["easy", "medium", "hard"], 1),
        }
    }

    pub fn edit(&mut self, machine: &mut Machine) -> Result<()> {
        let Self { dungeon, colours, people, computers, strength } = self;
        menu::edit_options(machine, &mut [dungeon, colours, people, computers, strength], &SCORES)
    }

    pub fn rogue(&self) -> RogueOptions {
        RogueOptions { easy: self.dungeon.value() == "easy", ..RogueOptions::default() }
    }

    pub fn master(&self) -> Colours {
        Colours::first(self.colours.value().parse().unwrap_or(Colours::USUAL))
    }

    pub fn wf(&self) -> Result<Switches> {
        let switches =
            Switches { players: self.people.value().parse().ok(), ..Switches::default() };
        let computers = self.computers.value().parse().ok();
        let strength = self.strength.value().parse().ok().filter(|_| computers.is_some());
        switches.with_computers(computers, strength.as_slice())
    }
}

const SCORES: [ScorePage; 3] = [
    ScorePage {
        program: "Rogue",
        lines: |machine| {
            let folder = machine.data_folder(rogue::FOLDER);
            Ok(rogue::scores::ScoreTable::load(&*machine.files(), &folder)?.lines())
        },
    },
    ScorePage {
        program: "MASTER",
        lines: |machine| {
            let statistics =
                Statistics::load(&*machine.files(), &machine.data_folder(master::FOLDER))?;
            Ok(statistics.to_text().lines().map(String::from).collect())
        },
    },
    ScorePage {
        program: "WF",
        lines: |machine| {
            Ok(BestScores::load(&*machine.files(), &machine.data_folder(wf::FOLDER))?.lines())
        },
    },
];
