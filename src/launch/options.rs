//! The options that every command with a screen takes.

use crate::{
    LocalTime,
    hardware::{adapter::AdapterKind, raster::Phosphor},
    machine::{Manners, choice::ADAPTERS},
    settings::{Flow, Framing, Graphics, Names, look_up},
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

const SHOWN: &str = "Where it shows";
const MODELLED: &str = "What is modelled";
const REPEATED: &str = "Repeatable runs";

#[derive(clap::Args, Clone, Debug, Default)]
#[command(group = clap::ArgGroup::new("pictures").multiple(true))]
pub(crate) struct ScreenOptions {
    /// Show it in a pixel window
    #[arg(long, group = "host", help_heading = SHOWN)]
    pub window: bool,
    /// Show it in this terminal, whatever the settings file says
    #[arg(long, group = "host", help_heading = SHOWN)]
    pub no_window: bool,
    /// Show it on a real terminal with these codes, on standard input and output or on --line
    #[arg(long, value_name = "NAME|FILE", group = "host", help_heading = SHOWN)]
    pub patch: Option<PathBuf>,
    /// Show it nowhere; time is virtual, and keys come from --keys
    #[arg(long, group = "host", help_heading = SHOWN)]
    pub headless: bool,
    /// The serial port, telnet://HOST:PORT or tcp://HOST:PORT that the patched terminal is on
    #[arg(long, value_name = "PORT", conflicts_with_all = ["window", "no_window", "headless"], help_heading = SHOWN)]
    pub line: Option<PathBuf>,
    /// The port's data bits, parity and stop bits [default: 8N1]
    #[arg(long, value_name = "8N1|7E1|…", help_heading = SHOWN)]
    pub format: Option<Framing>,
    /// The port's flow control
    #[arg(long, value_name = "none|xon|rts", hide_possible_values = true, ignore_case = true, value_parser = named(Flow::NAMES), help_heading = SHOWN)]
    pub flow: Option<Flow>,
    /// The window's size, as a multiple of 640x480
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8), help_heading = SHOWN)]
    pub scale: Option<u8>,
    /// Fill the screen; implies --window
    #[arg(long, overrides_with = "no_fullscreen", conflicts_with_all = ["no_window", "patch", "line", "headless"], help_heading = SHOWN)]
    pub fullscreen: bool,
    /// Keep the window a window, whatever the settings file says
    #[arg(long, help_heading = SHOWN)]
    pub no_fullscreen: bool,
    /// Give the window scan lines and phosphor glow
    #[arg(long, overrides_with = "no_crt", help_heading = SHOWN)]
    pub crt: bool,
    /// Leave scan lines and glow out, whatever the settings file says
    #[arg(long, help_heading = SHOWN)]
    pub no_crt: bool,
    /// How a terminal shows graphics modes [default: auto]
    #[arg(long, value_name = "auto|kitty|sixel|text", hide_possible_values = true, ignore_case = true, value_parser = named(Graphics::NAMES), help_heading = SHOWN)]
    pub graphics: Option<Graphics>,
    /// Sound the speaker, whatever the settings file says
    #[arg(long, overrides_with = "no_sound", help_heading = SHOWN)]
    pub sound: bool,
    /// Keep the speaker and the bell silent
    #[arg(long, help_heading = SHOWN)]
    pub no_sound: bool,
    /// Click at each key, as the terminal did
    #[arg(long, overrides_with = "no_click", help_heading = SHOWN)]
    pub click: bool,
    /// Keep the keys silent, whatever the settings file says
    #[arg(long, help_heading = SHOWN)]
    pub no_click: bool,

    /// The virtual terminal, as `glasstty terminal list` names it
    #[arg(long, value_name = "NAME|FILE", help_heading = MODELLED)]
    pub emulate: Option<PathBuf>,
    /// The settings file's `emulate`, which a DOS program does not refuse.
    #[arg(skip)]
    pub usual_terminal: Option<PathBuf>,
    /// The settings file's manners, which a key script's win over.
    #[arg(skip)]
    pub usual_manners: Manners,
    /// The PC's display adapter [default: vga]
    #[arg(long, value_name = "vga|ega|hercules", hide_possible_values = true, ignore_case = true, value_parser = named(ADAPTERS), help_heading = MODELLED)]
    pub adapter: Option<AdapterKind>,
    /// Give the terminal the look and sound of another, or of the PC [default: its own]
    #[arg(long, value_name = "pc|NAME|FILE", help_heading = MODELLED)]
    pub face: Option<PathBuf>,
    /// A raw or PSF font, in place of the built-in one
    #[arg(long, value_name = "FILE", help_heading = MODELLED)]
    pub font: Option<PathBuf>,
    /// The colour of a monochrome screen [default: the terminal's own, or green]
    #[arg(long, value_name = "green|amber|white", hide_possible_values = true, ignore_case = true, value_parser = named(Phosphor::NAMES), help_heading = MODELLED)]
    pub phosphor: Option<Phosphor>,
    /// Pace the program's bytes like a serial line; with a real port, its speed
    #[arg(long, value_name = "N", help_heading = MODELLED)]
    pub baud: Option<NonZeroU32>,
    /// Give the programs the originals' manners, with none of the comforts
    #[arg(long, overrides_with = "no_classic", help_heading = MODELLED)]
    pub classic: bool,
    /// Keep the comforts, whatever a key script or the settings file says
    #[arg(long, help_heading = MODELLED)]
    pub no_classic: bool,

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
    /// The files that a run writes.
    pub fn outputs(&self) -> Vec<&Path> {
        let Self { record_keys, record_sound, dump_text, dump_vram, screenshot, capture, .. } =
            self;
        let single = [record_keys, record_sound, dump_text, dump_vram, screenshot, capture];
        single.into_iter().flatten().chain(&self.record).map(PathBuf::as_path).collect()
    }

    /// The manners that these options ask for, if they do.
    pub fn manners(&self) -> Option<Manners> {
        (self.classic || self.no_classic).then_some(Manners::classic_if(self.classic))
    }

    /// Whether the command line says where to show the screen.
    pub fn names_host(&self) -> bool {
        self.window
            || self.fullscreen
            || self.no_window
            || self.headless
            || self.patch.is_some()
            || self.line.is_some()
    }
}

/// Keeps clap's traits off the library's public types.
fn named<T: Copy + Send + Sync + 'static>(names: Names<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|(name, _)| *name))
        .try_map(move |name| look_up(names, &name).ok_or("unknown name"))
}
