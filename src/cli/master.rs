//! `glasstty master`.

use super::{
    options::ScreenOptions,
    programs::{self, ProgramArgs},
    session::Session,
};
use crate::{
    Result,
    built_in::BuiltIn,
    hardware::AnsiSys,
    settings::{Setting, SettingName},
};
use std::process::ExitCode;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// How many colours are in play [default: 5]
    #[arg(long, alias = "colors", value_name = "N", value_parser = |text: &str| Setting::new(SettingName::MasterColours, text))]
    colours: Option<Setting>,
    /// Run on a PC that has not loaded ANSI.SYS, to see what that looked like
    #[arg(long)]
    no_ansi: bool,
    /// Print your wins, streak and spread of guesses instead of playing
    #[arg(long, conflicts_with_all = ["colours", "no_ansi"])]
    scores: bool,
    #[command(flatten)]
    screen: ScreenOptions,
}

impl ProgramArgs for Args {
    fn run(self, program: BuiltIn) -> Result<ExitCode> {
        if self.scores {
            return programs::print_scores(program, &self.screen);
        }
        let session =
            Session::prepare(&self.screen.with_settings(self.colours), programs::needs(program))?;
        let description = programs::device(program, &session)?;
        let console = if self.no_ansi { AnsiSys::without_driver } else { AnsiSys::new };
        session.run(Box::new(console(session.settings.adapter)), |machine| {
            (program.entry().play)(machine, &description)
        })
    }
}
