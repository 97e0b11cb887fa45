//! `glasstty` alone: the menu, and each program in turn on the same machine.

use super::{
    Cli,
    options::ScreenOptions,
    output,
    session::{Needs, Session},
};
use crate::{
    ErrorKind, Machine, Result,
    hardware::{AnsiSys, Description},
    host::window,
    programs::{
        adventure, dday,
        master::{self, Colours, Statistics},
        menu::{self, Menu, MenuChoice, MenuEntry, OptionRow, ScorePage},
        rogue::{self, RogueOptions},
        wf::{self, BestScores, StoredValue, Switches},
    },
};
use clap::CommandFactory;
use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

enum Start {
    OnDos(fn(&mut Machine, &ProgramOptions) -> Result<()>),
    /// On the terminal that the first function finds for the user's choice.
    OnTerminal(
        fn(&Session, Option<&std::path::Path>) -> Result<Description>,
        fn(&mut Machine, &Description, &ProgramOptions) -> Result<()>,
    ),
}

fn programs(machine: &Machine) -> [(MenuEntry, Start); 5] {
    let entry = |name, about, keys, saved_game| MenuEntry { name, about, keys, saved_game };
    [
        (
            entry(
                "Adventure",
                "Explore Colossal Cave, and bring out its treasure",
                "one or two words: GO EAST, TAKE LAMP, HELP, SAVE, QUIT",
                adventure::has_saved_game(machine),
            ),
            Start::OnTerminal(
                |session, chosen| session.teletype_as(chosen),
                |machine, _, _| adventure::play_from_menu(machine),
            ),
        ),
        (
            entry(
                "Rogue",
                "Fetch the Amulet of Funidoog from the dungeon",
                "arrows or h j k l move, ? helps, S saves, Q quits",
                rogue::has_saved_game(machine),
            ),
            Start::OnTerminal(
                |session, chosen| session.find(chosen.unwrap_or(rogue::TERMINAL.as_ref())),
                |machine, terminal, options| rogue::play(machine, terminal, &options.rogue()),
            ),
        ),
        (
            entry(
                "MASTER",
                "Break a code of four coloured pegs in ten guesses",
                "B L G R Y place pegs, Enter guesses, ? hints, Esc ends",
                false,
            ),
            Start::OnDos(|machine, options| master::play(machine, options.master())),
        ),
        (
            entry(
                "WF",
                "Spin the wheel and solve puzzles, with up to five",
                "S spins, B buys a vowel, A answers, ? lists the rest",
                false,
            ),
            Start::OnDos(|machine, options| wf::play(machine, options.wf()?, None)),
        ),
        (
            entry(
                "D-Day",
                "Archive and patch the DOOM saves in this folder",
                "the letters in <brackets>, Esc goes back, X exits",
                false,
            ),
            Start::OnDos(|machine, _| dday::play_from_menu(machine)),
        ),
    ]
}

/// What the programs' own command-line options would say.
struct ProgramOptions {
    dungeon: OptionRow,
    colours: OptionRow,
    people: OptionRow,
    computers: OptionRow,
    strength: OptionRow,
}

impl ProgramOptions {
    fn new() -> Self {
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

    fn edit(&mut self, machine: &mut Machine) -> Result<()> {
        let Self { dungeon, colours, people, computers, strength } = self;
        menu::edit_options(machine, &mut [dungeon, colours, people, computers, strength], &SCORES)
    }

    fn rogue(&self) -> RogueOptions {
        RogueOptions { easy: self.dungeon.value() == "easy", ..RogueOptions::default() }
    }

    fn master(&self) -> Colours {
        Colours::first(self.colours.value().parse().unwrap_or(Colours::USUAL))
    }

    fn wf(&self) -> Result<Switches> {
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
    ScorePage { program: "WF", lines: |machine| Ok(BestScores::load(machine)?.lines()) },
];

pub(super) fn run(options: &ScreenOptions) -> Result<ExitCode> {
    if !(options.names_host() || io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return output::print(&Cli::command().render_help().to_string())
            .map(|()| ExitCode::SUCCESS);
    }
    let session = Session::prepare(options, Needs { graphics: true, ..Needs::default() })?;
    if let Some(name) = &options.emulate {
        // A wrong name is better reported now than from the menu.
        session.find(name)?;
    }
    session.run(Box::new(AnsiSys::new(session.adapter())), |machine| {
        let (mut menu, mut options) = (Menu::default(), ProgramOptions::new());
        loop {
            let (entries, starts): (Vec<_>, Vec<_>) = programs(machine).into_iter().unzip();
            menu.can_move_to_window = machine.is_in_modern_terminal() && window::has_display();
            let outcome = match menu.choose(machine, &entries) {
                Ok(MenuChoice::Start) => start(&starts[menu.chosen], machine, &session, &options),
                Ok(MenuChoice::Options) => options.edit(machine),
                Ok(MenuChoice::MoveToWindow) => session.move_to_window(machine),
                left => {
                    // The menu may have had room for only the start of it.
                    if !menu.notice.is_empty() {
                        machine.farewell(menu.notice);
                    }
                    return left.map(drop);
                }
            };
            let failure = match outcome {
                Err(error) if matches!(error.kind(), ErrorKind::HangUp | ErrorKind::EndOfInput) => {
                    return Err(error);
                }
                Err(error) if error.kind() != ErrorKind::Interrupted => Some(error.to_string()),
                _ => None,
            };
            menu.notice =
                Vec::from_iter(machine.take_farewells().into_iter().chain(failure)).join(" ");
            machine.forget_interrupt();
            machine.start_program(console(machine));
        }
    })
}

fn console(machine: &Machine) -> Box<AnsiSys> {
    Box::new(AnsiSys::new(machine.next_program().adapter))
}

fn start(
    start: &Start,
    machine: &mut Machine,
    session: &Session,
    options: &ProgramOptions,
) -> Result<()> {
    match start {
        Start::OnDos(play) => {
            machine.start_program(console(machine));
            play(machine, options)
        }
        Start::OnTerminal(find, play) => {
            let next = machine.next_program();
            let terminal = find(session, next.terminal.as_deref())?;
            machine.start_program(terminal.device(next.adapter));
            play(machine, &terminal, options)
        }
    }
}
