//! The command line's layer of settings: an option for each row of the settings' table.

use crate::settings::{Kind, Setting, SettingName};
use clap::{
    Arg, ArgAction, ArgMatches, Command,
    builder::{PossibleValuesParser, ValueParser},
    value_parser,
};
use std::path::PathBuf;

/// The options that say where the screen shows. Only one of them may be given.
pub(super) const PLACE_GROUP: &str = "place";

/// The settings that every command with a screen takes.
#[derive(Clone, Debug, Default)]
pub(crate) struct SettingOptions(pub Vec<Setting>);

fn common_settings() -> impl Iterator<Item = SettingName> {
    SettingName::ALL.iter().copied().filter(|name| name.definition().heading.is_some())
}

/// The option `--NAME`, and for a switch `--no-NAME` too.
fn options_for(name: SettingName) -> Vec<Arg> {
    let (long, definition) = (name.as_str(), name.definition());
    let option = |long| Arg::new(long).long(long).help_heading(definition.heading);
    let main = option(long).help(definition.help);
    let checked = move |text: &str| Setting::new(name, text);
    let (value_name, parser): (&str, ValueParser) = match definition.kind {
        Kind::Switch { help_for_no } => {
            // Clap keeps its names for good.
            let no: &str = format!("no-{long}").leak();
            let switches = [main.overrides_with(no), option(no).help(help_for_no)];
            return switches.map(|switch| switch.action(ArgAction::SetTrue)).into();
        }
        Kind::Word(words) => (words().join("|").leak(), PossibleValuesParser::new(words()).into()),
        Kind::Number { .. } => ("N", checked.into()),
        Kind::Framing => ("8N1|7E1|…", checked.into()),
        Kind::Port => ("PORT", value_parser!(PathBuf)),
        Kind::File => ("FILE", value_parser!(PathBuf)),
        Kind::Terminal => ("NAME|FILE", value_parser!(PathBuf)),
        Kind::Face => ("pc|NAME|FILE", value_parser!(PathBuf)),
    };
    vec![
        main.value_name(value_name)
            .value_parser(parser)
            .ignore_case(true)
            .hide_possible_values(true),
    ]
}

fn given(matches: &ArgMatches, name: SettingName) -> Option<Setting> {
    let long = name.as_str();
    if let Kind::Switch { .. } = name.definition().kind {
        let (on, off) = (matches.get_flag(long), matches.get_flag(&format!("no-{long}")));
        return (on || off).then(|| Setting::switch(name, on));
    }
    Setting::new(name, matches.get_raw(long)?.next()?).ok()
}

impl clap::Args for SettingOptions {
    fn augment_args(command: Command) -> Command {
        let options = common_settings().flat_map(options_for);
        command.args(options.map(|option| match option.get_id().as_str() {
            "window" | "no-window" | "patch" => option.group(PLACE_GROUP),
            "line" => option.conflicts_with_all(["window", "no-window", "headless"]),
            "fullscreen" => option.conflicts_with_all(["no-window", "patch", "line", "headless"]),
            _ => option,
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = common_settings().filter_map(|name| given(matches, name));
        let window =
            matches.get_flag("fullscreen").then(|| Setting::switch(SettingName::Window, true));
        Ok(Self(given.chain(window).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}
