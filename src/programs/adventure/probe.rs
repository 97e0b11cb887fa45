//! Games without a machine, for fuzz targets and benchmarks.

use super::{
    cave::Cave,
    console::ScriptedConsole,
    game::{Admission, Game, GameState, Halt},
    narrator::Narrator,
    saves::SavedAdventure,
    wizard::{self, WizardSettings},
};
use crate::{Random, machine::Manners};

/// Touches most kinds of state.
const TOUR: &str = "no\nin\ntake lamp\nlook\ninventory\non\nxyzzy\nw\nback\nplugh\nscore\nno\ns\nd\n\
                    take all\nx it\nundo\nthrow axe\nfee\nblast\nhours\njump\nyes\nout\nquit\nyes";

/// Plays a new game through the lines, and returns all that was said.
pub fn play_new(cave: &Cave, lines: &str, manners: Manners) -> String {
    play(cave, lines, manners, GameState::new(cave, Random::new(1)), None)
}

pub fn tour(cave: &Cave) -> String {
    play_new(cave, TOUR, Manners::Comfortable)
}

/// Resumes from the body of a save, if it is valid, and plays on.
pub fn tour_from_save(cave: &Cave, json: &[u8]) -> Option<String> {
    let save: SavedAdventure = serde_json::from_slice(json).ok()?;
    save.state
        .is_valid(cave)
        .then(|| play(cave, TOUR, Manners::Comfortable, save.state, Some(save.typed)))
}

/// Shows the hours from the body of a settings file, then answers the wizard's prompts with `lines`.
pub fn maintain(cave: &Cave, json: &[u8], lines: &str) -> String {
    let settings: WizardSettings = serde_json::from_slice(json).unwrap_or_default();
    let mut console = ScriptedConsole::new(lines.lines());
    let mut narrator = Narrator::new(cave, &mut console);
    wizard::show_hours(&mut narrator, &settings);
    if let Ok(changed) = wizard::maintain(&mut narrator, &settings, None) {
        wizard::show_hours(&mut narrator, &changed);
    }
    console.replies.concat()
}

fn play(
    cave: &Cave,
    lines: &str,
    manners: Manners,
    state: GameState,
    typed: Option<Vec<String>>,
) -> String {
    let (mut console, settings) = (ScriptedConsole::new(lines.lines()), WizardSettings::default());
    console.manners = manners;
    let mut game =
        Game::new(Narrator::new(cave, &mut console), state.clone(), &settings, Admission::Ordinary);
    let first = match typed {
        Some(typed) => Ok(game.restore(state, typed)),
        None => game.greet(),
    };
    if let Ok(Halt::Over(ending)) = first.and_then(|next| game.play(next)) {
        game.report_score(ending);
    }
    console.replies.concat()
}
