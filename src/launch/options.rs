//! The options that every command with a screen takes.

use super::setting_options::{PLACE_GROUP, SettingOptions};
use crate::{
    LocalTime,
    settings::{SHOWN, Setting, SettingName},
};
use std::path::PathBuf;

const REPEATED: &str = "Repeatable runs";

#[derive(clap::Args, Clone, Debug, Default)]
#[command(group = clap::ArgGroup::new("pictures").multiple(true))]
pub(crate) struct ScreenOptions {
    #[command(flatten)]
    pub(super) settings: SettingOptions,
    /// Show it nowhere; time is virtual, and keys come from --keys
    #[arg(long, group = PLACE_GROUP, help_heading = SHOWN)]
    pub headless: bool,

    /// The generator's seed [default: the clock, in seconds]
    #[arg(long, value_name = "N", help_heading = REPEATED)]
    pub seed: Option<u64>,
    /// The local time at the start, as 2026-12-25T10:33:00
    #[arg(long, value_name = "TIME", help_heading = REPEATED)]
    pub now: Option<LocalTime>,
    /// Where settings, saves and scores go [env: GLASSTTY_HOME]
    #[arg(long, value_name = "DIR", help_heading = REPEATED)]
    pub home: Option<PathBuf>,
    /// Type this key script first, then go on from the keyboard
    #[arg(long, value_name = "FILE", help_heading = REPEATED)]
    pub keys: Option<PathBuf>,
    /// Write a key script that replays this run
    #[arg(long, value_name = "FILE", help_heading = REPEATED)]
    pub record_keys: Option<PathBuf>,
    /// Record the screen as an animated GIF or an asciicast; may be given twice
    #[arg(long, value_name = "FILE.gif|FILE.cast", group = "pictures", help_heading = REPEATED)]
    pub record: Vec<PathBuf>,
    /// Write what the speaker played
    #[arg(long, value_name = "FILE.wav", help_heading = REPEATED)]
    pub record_sound: Option<PathBuf>,
    /// Write the last screen's characters; - is standard output
    #[arg(long, value_name = "FILE", help_heading = REPEATED)]
    pub dump_text: Option<PathBuf>,
    /// Write the last DOS text screen as character and attribute bytes
    #[arg(long, value_name = "FILE", help_heading = REPEATED)]
    pub dump_vram: Option<PathBuf>,
    /// Write the last picture at the mode's own resolution
    #[arg(long, value_name = "FILE.png", group = "pictures", help_heading = REPEATED)]
    pub screenshot: Option<PathBuf>,
    /// Give the screenshot and the GIF the proportions of the real screen
    #[arg(long, requires = "pictures", help_heading = REPEATED)]
    pub aspect: bool,
    /// Write every byte that the program sent to its device
    #[arg(long, value_name = "FILE", help_heading = REPEATED)]
    pub capture: Option<PathBuf>,
}

impl ScreenOptions {
    /// With settings that a command's own options stand for. They win over the common options.
    pub fn with_settings(mut self, settings: impl IntoIterator<Item = Setting>) -> Self {
        self.settings.0.extend(settings);
        self
    }

    /// Whether a screenshot or a GIF is to be written.
    pub(super) fn takes_pictures(&self) -> bool {
        let is_gif =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gif"));
        self.screenshot.is_some() || self.record.iter().any(is_gif)
    }

    /// Whether an option that only a window can heed was given, with no other place to show.
    pub fn implies_window(&self) -> bool {
        use SettingName::*;
        let face_is_heard = self.asks_for(KeyClick) || self.record_sound.is_some();
        let needs_pixels = self.asks_for(Font) || self.asks_for(Face) && !face_is_heard;
        let needs_window = self.asks_for(Crt) || self.asks_for(Scale);
        !self.names_place() && (needs_window || needs_pixels && !self.takes_pictures())
    }

    /// Whether the command line asks for a place other than this terminal.
    pub fn shows_elsewhere(&self) -> bool {
        let is_elsewhere =
            |setting: &Setting| matches!(setting.name, SettingName::Patch | SettingName::Line);
        self.headless || self.asks_for_window() || self.settings.0.iter().any(is_elsewhere)
    }

    /// Whether the command line gives this setting.
    #[cfg(feature = "cli")]
    pub fn gives(&self, name: SettingName) -> bool {
        self.settings.0.iter().any(|setting| setting.name == name)
    }

    /// Whether the command line asks for a window.
    pub fn asks_for_window(&self) -> bool {
        self.settings.0.contains(&Setting::switch(SettingName::Window, true))
    }

    /// Whether the command line says where to show the screen.
    pub fn names_place(&self) -> bool {
        self.shows_elsewhere() || self.settings.0.iter().any(|it| it.name == SettingName::Window)
    }
}
