//! `glasstty dday`: the menus, and `show` and `patch` for scripts.

use super::{
    options::ScreenOptions,
    output,
    programs::{self, ProgramArgs},
};
use crate::{
    Error, Result,
    built_in::BuiltIn,
    programs::dday::{
        self,
        save::{FieldKind, PlayerField, Ratio, WALLS},
        store::{
            Drive,
            scripted::{self, Request},
        },
    },
    storage::{Disk, OutputFile},
};
use clap::{Arg, ArgMatches, Command, Subcommand};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

#[derive(clap::Args, Debug)]
#[command(args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Start it in the folder that holds the saves. Its settings are kept there, in DDAY.DAT."
)]
pub(super) struct Args {
    #[command(subcommand)]
    script: Option<Script>,

    /// Let a folder stand for a DOS drive, from now on. C is the working folder at first; A and B
    /// are the floppies
    #[arg(long, value_name = "LETTER=FOLDER", value_parser = parse_drive)]
    drive: Vec<(Drive, String)>,

    #[command(flatten)]
    screen: ScreenOptions,
}

#[derive(Subcommand, Debug)]
enum Script {
    /// Print what a save holds
    Show {
        /// A save of DOOM 1.0 to 1.9, Chocolate Doom or Crispy Doom
        file: PathBuf,
        /// Print the stored values as JSON
        #[arg(long)]
        json: bool,
    },
    /// Change a player in a save, keeping the old file in DDAY.BAK beside it
    #[command(override_usage = "glasstty dday patch <FILE> [OPTIONS]")]
    Patch {
        /// The save. If it is an archived net game, its companions are patched too
        file: PathBuf,
        /// Which player [default: the first one present]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
        player: Option<u8>,
        /// Set every number to 65535 and give every item; other options then apply on top
        #[arg(long)]
        max: bool,
        /// Write the result here and leave the save as it is; `-` is standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        values: Values,
    },
}

impl ProgramArgs for Args {
    fn run(self, program: BuiltIn) -> Result<ExitCode> {
        match self.script {
            None => {
                return programs::play(program, &self.screen, |machine, _| {
                    dday::run(machine, Path::new("."), &self.drive)
                });
            }
            Some(Script::Show { file, json }) => {
                let save = scripted::read(&Disk, &file)?;
                output::print(&if json {
                    format!("{:#}\n", save.to_json())
                } else {
                    save.to_text()
                })?;
            }
            Some(Script::Patch { file, player, max, output, values: Values(values) }) => {
                patch(&file, output.as_deref(), &Request { player, max, values })?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn patch(file: &Path, target: Option<&Path>, request: &Request) -> Result<()> {
    if !request.max && request.values.is_empty() {
        return Err(Error::usage(
            "there is nothing to change; add an option such as --health 200 or --max",
        ));
    }
    let is_stream = |path: &&Path| *path == Path::new("-") || path.exists() && !path.is_file();
    let warnings = if let Some(stream) = target.filter(is_stream) {
        let (save, report) = scripted::patch_copy(&Disk, file, request)?;
        let mut stream = OutputFile::create(stream)?;
        stream.append(save.bytes());
        stream.commit()?;
        report.warnings
    } else {
        let report = scripted::patch(&Disk, file, target.unwrap_or(file), request)?;
        // The save is written by now, and a failure status would say that it is not.
        let _ = output::print(&(report.lines.join("\n") + "\n"));
        report.warnings
    };
    warnings.iter().for_each(|warning| output::remark(warning));
    Ok(())
}

fn parse_drive(text: &str) -> std::result::Result<(Drive, String), &'static str> {
    match text.split_once('=') {
        Some((_, folder)) if folder.contains(char::is_control) => {
            Err("the folder's name holds a control code; rename the folder")
        }
        Some((letter, folder)) if !folder.is_empty() => Ok((letter.parse()?, folder.into())),
        _ => Err("write a letter, `=` and a folder, such as A=/media/stick"),
    }
}

/// An option for each field of the editor.
#[derive(Debug)]
struct Values(Vec<(PlayerField, i32)>);

fn option_name(field: PlayerField) -> String {
    field.label().to_lowercase().replace(" # ", " ").replace(' ', "-")
}

fn option(field: PlayerField) -> Arg {
    let name: &'static str = option_name(field).leak();
    let arg = Arg::new(name).long(name).value_parser(move |text: &str| parse_value(field, text));
    match field.kind() {
        FieldKind::Number => arg
            .value_name("N")
            .allow_negative_numbers(true)
            .help_heading("Numbers, up to 65535 (more is cut down to that)"),
        FieldKind::Timer => arg
            .value_name("MINUTES")
            .allow_negative_numbers(true)
            .help_heading("Power-ups, up to 32 minutes (berserk lasts the level)"),
        FieldKind::Flag => arg
            .value_name("yes|no")
            .num_args(0..=1)
            .default_missing_value("yes")
            .help_heading("Items (alone, the option gives the item)"),
        FieldKind::Walls => arg
            .value_name("off|thru-walls|invincible|both")
            .num_args(0..=1)
            .default_missing_value("thru-walls")
            .help_heading("Cheats (no clipping, god mode)"),
    }
}

fn parse_value(field: PlayerField, text: &str) -> std::result::Result<i32, &'static str> {
    let word = text.trim().to_lowercase();
    let switch = crate::text::yes_or_no(&word).map(i32::from);
    match field.kind() {
        FieldKind::Number if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) => {
            Ok(word.parse().unwrap_or(i32::MAX))
        }
        FieldKind::Number => Err("write a whole number from 0 to 65535"),
        FieldKind::Timer => {
            let minutes = word.parse().ok().filter(|minutes| (0.0..f64::MAX).contains(minutes));
            let tics = minutes.map(|minutes| Ratio::ONE.tics(minutes));
            tics.or(switch.filter(|&on| on == 0 || field == PlayerField::Berserk))
                .ok_or("write minutes from 0 to 32, such as 2.5")
        }
        FieldKind::Flag => {
            switch.ok_or("write yes or no, and put the save's name before the options")
        }
        FieldKind::Walls => {
            let named =
                WALLS.iter().position(|name| name.eq_ignore_ascii_case(&word.replace('-', " ")));
            named
                .map(|index| index as i32)
                .or(switch)
                .ok_or("write off, thru-walls, invincible or both")
        }
    }
}

impl clap::Args for Values {
    fn augment_args(command: Command) -> Command {
        command.args(PlayerField::all().map(option))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Values {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let given = |field| Some((field, *matches.get_one(&option_name(field))?));
        Ok(Self(PlayerField::all().filter_map(given).collect()))
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|values| *self = values)
    }
}
