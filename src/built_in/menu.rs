//! The menu, and each program in turn on the same machine.

use super::{BuiltIn, options::ProgramOptions, start_on_dos};
use crate::{
    ErrorKind, Machine, Result,
    hardware::Description,
    programs::{
        adventure,
        menu::{Menu, MenuChoice, MenuEntry},
        rogue,
    },
};

/// What only the `glasstty` command can add to the menu.
pub(crate) trait Desktop {
    /// Adventure's terminal, if the user has chosen none and the usual one will not do.
    fn small_terminal(&self) -> Result<Option<Description>> {
        Ok(None)
    }

    fn can_move_to_window(&self, _machine: &Machine) -> bool {
        false
    }

    fn move_to_window(&self, _machine: &mut Machine) -> Result<()> {
        Ok(())
    }
}

pub(super) struct NoDesktop;

impl Desktop for NoDesktop {}

fn entry(program: BuiltIn, machine: &Machine) -> MenuEntry {
    let (about, keys, saved_game) = match program {
        BuiltIn::Adventure => (
            "Explore Colossal Cave, and bring out its treasure",
            "one or two words: GO EAST, TAKE LAMP, HELP, SAVE, QUIT",
            adventure::has_saved_game(machine),
        ),
        BuiltIn::Rogue => (
            "Fetch the Amulet of Funidoog from the dungeon",
            "arrows or h j k l move, ? helps, S saves, Q quits",
            rogue::has_saved_game(machine),
        ),
        BuiltIn::Master => (
            "Break a code of four coloured pegs in ten guesses",
            "B L G R Y place pegs, Enter guesses, ? hints, Esc ends",
            false,
        ),
        BuiltIn::Wf => (
            "Spin the wheel and solve puzzles, with up to five",
            "S spins, B buys a vowel, A answers, ? lists the rest",
            false,
        ),
        BuiltIn::Dday => (
            "Archive and patch the DOOM saves in this folder",
            "the letters in <brackets>, Esc goes back, X exits",
            false,
        ),
    };
    MenuEntry { name: program.title(), about, keys, saved_game }
}

pub(crate) fn run_menu(machine: &mut Machine, desktop: &dyn Desktop) -> Result<()> {
    let (mut menu, mut options) = (Menu::default(), ProgramOptions::new());
    loop {
        menu.notice = machine.take_farewells().join(" ");
        start_on_dos(machine);
        let entries = Vec::from_iter(BuiltIn::ALL.iter().map(|&program| entry(program, machine)));
        menu.can_move_to_window = desktop.can_move_to_window(machine);
        let outcome = match menu.choose(machine, &entries) {
            Ok(MenuChoice::Start) => BuiltIn::ALL[menu.chosen].start(machine, &options, desktop),
            Ok(MenuChoice::Options) => options.edit(machine),
            Ok(MenuChoice::MoveToWindow) => desktop.move_to_window(machine),
            left => {
                // The menu may have had room for only the start of it.
                if !menu.notice.is_empty() {
                    machine.farewell(menu.notice);
                }
                return left.map(drop);
            }
        };
        match outcome {
            Err(error) if matches!(error.kind(), ErrorKind::HangUp | ErrorKind::EndOfInput) => {
                return Err(error);
            }
            Err(error) if error.kind() != ErrorKind::Interrupted => {
                machine.farewell(error.to_string());
            }
            _ => {}
        }
    }
}
