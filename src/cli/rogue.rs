//! `glasstty rogue`.

use super::{
    options::ScreenOptions,
    programs::{self, ProgramArgs},
};
use crate::{
    Result,
    built_in::BuiltIn,
    programs::rogue::{self, RogueOptions},
    settings::{Setting, SettingName},
};
use std::{path::PathBuf, process::ExitCode};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A saved game to resume [default: offer those that are waiting]
    #[arg(value_name = "SAVE")]
    save: Option<PathBuf>,
    /// Make a new game easier, as the original secretly did one time in ten
    #[arg(long, conflicts_with = "save")]
    easy: bool,
    /// Make a new game a normal one, whatever the settings file says
    #[arg(long, conflicts_with_all = ["save", "easy"])]
    no_easy: bool,
    /// Print the ten best scores instead of playing
    #[arg(long, conflicts_with_all = ["save", "easy"])]
    scores: bool,
    #[command(flatten)]
    screen: ScreenOptions,
}

impl ProgramArgs for Args {
    fn run(self, program: BuiltIn) -> Result<ExitCode> {
        if self.scores {
            return programs::print_scores(program, &self.screen);
        }
        let easy =
            (self.easy || self.no_easy).then(|| Setting::switch(SettingName::RogueEasy, self.easy));
        programs::play(program, &self.screen.with_settings(easy), |machine, terminal| {
            rogue::play(
                machine,
                terminal,
                &RogueOptions { save: self.save, ..RogueOptions::of(machine) },
            )
        })
    }
}
