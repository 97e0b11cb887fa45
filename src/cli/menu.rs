//! `glasstty` alone: the menu, and each program in turn before the same host.

use super::{
    Cli,
    options::ScreenOptions,
    output,
    session::{Needs, Session},
};
use crate::{
    ErrorKind, Machine, Result,
    hardware::{AnsiSys, Description},
    programs::{
        adventure, dday, master,
        menu::{self, Entry},
        rogue, wf,
    },
};
use clap::CommandFactory;
use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

enum Start {
    OnDos(fn(&mut Machine) -> Result<()>),
    /// On the terminal that the first function chooses.
    OnTerminal(fn(&Session) -> Result<Description>, fn(&mut Machine, &Description) -> Result<()>),
}

fn programs(machine: &Machine) -> [(Entry, Start); 5] {
    let entry = |name, about, keys, saved_game| Entry { name, about, keys, saved_game };
    [
        (
            entry(
                "Adventure",
                "Explore Colossal Cave, and bring out its treasure",
                "one or two words: GO EAST, TAKE LAMP, HELP, SAVE, QUIT",
                adventure::has_saved_game(machine),
            ),
            Start::OnTerminal(
                |session| session.teletype(),
                |machine, _| adventure::play_from_menu(machine),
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
                |session| session.description(rogue::TERMINAL),
                rogue::play_from_menu,
            ),
        ),
        (
            entry(
                "MASTER",
                "Break a code of four coloured pegs in ten guesses",
                "B L G R Y place pegs, Enter guesses, ? hints, Esc ends",
                false,
            ),
            Start::OnDos(master::play_from_menu),
        ),
        (
            entry(
                "WF",
                "Spin the wheel and solve puzzles, with up to five",
                "S spins, B buys a vowel, A answers, ? lists the rest",
                false,
            ),
            Start::OnDos(wf::play_from_menu),
        ),
        (
            entry(
                "D-Day",
                "Archive and patch the DOOM saves in this folder",
                "the letters in <brackets>, Esc goes back, X exits",
                false,
            ),
            Start::OnDos(dday::play_from_menu),
        ),
    ]
}

pub(super) fn run(options: &ScreenOptions) -> Result<ExitCode> {
    if !(options.names_host() || io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return output::print(&Cli::command().render_help().to_string())
            .map(|()| ExitCode::SUCCESS);
    }
    let session = Session::prepare(options, Needs { graphics: true, ..Needs::default() })?;
    if options.emulate.is_some() {
        // A wrong name is better reported now than from the menu.
        session.description(rogue::TERMINAL)?;
    }
    let console = || Box::new(AnsiSys::new(session.adapter()));
    session.run(console(), |machine| {
        let (mut chosen, mut notice) = (0, String::new());
        loop {
            let (entries, starts): (Vec<_>, Vec<_>) = programs(machine).into_iter().unzip();
            let choice = menu::choose(machine, &entries, chosen, &notice);
            let Ok(Some(next)) = choice else {
                // The menu may have had room for only the start of it.
                if !notice.is_empty() {
                    machine.farewell(notice);
                }
                return choice.map(drop);
            };
            chosen = next;
            let outcome = match starts[chosen] {
                Start::OnDos(play) => {
                    machine.replace_device(console());
                    play(machine)
                }
                Start::OnTerminal(choose, play) => choose(&session).and_then(|terminal| {
                    machine.replace_device(terminal.device(session.adapter()));
                    play(machine, &terminal)
                }),
            };
            let failure = match outcome {
                Err(error) if matches!(error.kind(), ErrorKind::HangUp | ErrorKind::EndOfInput) => {
                    return Err(error);
                }
                Err(error) if error.kind() != ErrorKind::Interrupted => Some(error.to_string()),
                _ => None,
            };
            notice =
                machine.take_farewells().into_iter().chain(failure).collect::<Vec<_>>().join(" ");
            machine.forget_interrupt();
            machine.replace_device(console());
        }
    })
}
