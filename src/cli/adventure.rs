//! `glasstty adventure`.

use super::{
    options::ScreenOptions,
    programs::{self, ProgramArgs},
    session::{PlainText, ProgramNeeds, Session},
};
use crate::{
    Error, Result,
    built_in::BuiltIn,
    machine::OwnOption,
    programs::adventure::{self, AdventureOptions, Cave},
    storage::{DATA_LIMIT, Disk, Files, is_device},
};
use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A saved game to resume, and to save back to
    save: Option<PathBuf>,
    /// Play with the words of your own copy of the original database (advent.dat)
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// Plain lines in and out, with no escape codes and no pauses; the default in a pipe
    #[arg(long)]
    plain: bool,
    /// Opening hours for this run, in place of the wizard's: `home` is always open, and `classic`
    /// is closed in office hours, with a wait of 90 minutes before a restart
    #[arg(long, value_parser = ["home", "classic"], ignore_case = true)]
    hours: Option<String>,
    #[command(flatten)]
    screen: ScreenOptions,
}

impl ProgramArgs for Args {
    fn run(self, program: BuiltIn) -> Result<ExitCode> {
        let cave = match &self.data {
            Some(path) => {
                Cave::from_database(&crate::text::decode(&Disk.load(path, DATA_LIMIT)?), path)?
            }
            None => Cave::built_in(),
        };
        // The save is read once Ctrl-C is only a key, when nothing could end a wait for a pipe.
        // The shell's `<(...)` has no real path, and is let through since it has a writer.
        let is_pipe = |save: &&PathBuf| Disk.resolve(save).is_ok_and(|save| is_device(&save));
        if let Some(pipe) = self.save.as_ref().filter(is_pipe) {
            let reason = io::Error::other("it is a device or a pipe, not a file");
            return Err(Error::file("read", pipe, &reason));
        }
        let plain = if self.plain { PlainText::Always } else { PlainText::IfPiped };
        let hours = self.hours.map(|value| OwnOption { name: "hours".into(), value });
        let needs =
            ProgramNeeds { plain, own_options: hours.as_slice(), ..programs::needs(program) };
        let session = Session::prepare(&self.screen, needs)?;
        let device = programs::device(program, &session)?;
        session.run_on(&device, |machine| {
            let is_fed = machine.is_plain() && !io::stdin().is_terminal();
            let is_piped = is_fed || machine.is_plain() && !io::stdout().is_terminal();
            let options = AdventureOptions {
                save: self.save,
                is_piped,
                is_fed,
                ..AdventureOptions::of(machine, &device)?
            };
            adventure::play(machine, &cave, &options)
        })
    }
}
