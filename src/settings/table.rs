//! Every setting, defined once. The settings file and its template, the command line's options,
//! Set-Up, the menu's options and a host's own settings are all made from this table.

use super::{
    Flow, Framing, Graphics, PlayOn,
    value::{Kind, SettingType},
};
use crate::{
    error::remedy,
    hardware::{AdapterKind, Phosphor},
};
use std::{ffi::OsString, num::NonZeroU32, path::PathBuf};

pub(crate) struct Definition {
    pub kind: Kind,
    /// One sentence with no full stop, for `--help` and the template.
    pub help: &'static str,
    /// A value for the template, in TOML.
    pub example: &'static str,
    /// Where `--help` lists its option. `None` if it has no common option of its own.
    pub heading: Option<&'static str>,
    /// `None` if the user cannot change it during a run.
    pub field: Option<Field>,
}

/// A setting's line in Set-Up or in the menu's options.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub label: &'static str,
    /// What to show when the setting has no value. `None` if it always has one.
    pub unset: Option<&'static str>,
    pub place: FieldPlace,
}

/// When and where a field is offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FieldPlace {
    EveryHost,
    HostWithColours,
    Window,
    /// Wherever the machine, and not a real line, sets the speed.
    PacedHost,
    /// In Set-Up on every host, under "For the next program".
    NextProgram,
    MenuOptions,
}

pub(crate) const SHOWN: &str = "Where it shows";
const MODELLED: &str = "What is modelled";
const SPEEDS: &[u32] = &[110, 300, 600, 1200, 2400, 4800, 9600, 19200, 38400];

const fn field(
    label: &'static str,
    unset: Option<&'static str>,
    place: FieldPlace,
) -> Option<Field> {
    Some(Field { label, unset, place })
}

macro_rules! settings {
    ($($name:literal, $variant:ident, $field:ident: $type:ty = $default:expr => $definition:tt)*) => {
        /// The value of every setting in one run.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) struct Settings {
            $(pub $field: $type,)*
            /// The settings that were chosen for this run, and not by the file.
            pub(super) chosen_for_run: Vec<SettingName>,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* chosen_for_run: Vec::new() }
            }
        }

        impl Settings {
            pub(super) fn text_of(&self, name: SettingName) -> Option<OsString> {
                match name { $(SettingName::$variant => self.$field.to_text(),)* }
            }

            /// With no text, the setting returns to its default.
            pub(super) fn set_text(&mut self, name: SettingName, text: Option<&OsString>) {
                match name {
                    $(SettingName::$variant => {
                        self.$field = text.and_then(|text| <$type>::from_text(text)).unwrap_or($default);
                    })*
                }
            }
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum SettingName { $($variant),* }

        impl SettingName {
            /// In the order of Set-Up and of `--help`.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As the file, the command line and key scripts spell it.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn definition(self) -> Definition {
                use FieldPlace::*;
                match self { $(Self::$variant => Definition $definition,)* }
            }
        }
    };
}

settings! {
    "window", Window, window: bool = false => {
        kind: Kind::Switch { help_for_no: "Show it in this terminal, whatever the settings file says" },
        help: "Show it in a pixel window",
        example: "true", heading: Some(SHOWN), field: None,
    }
    "patch", Patch, patch: Option<PathBuf> = None => {
        kind: Kind::Terminal,
        help: remedy!(
            "Show it on a real terminal with these codes, on standard input and output or on --line",
            else "Show it on a real terminal with these codes"
        ),
        example: "'wy50'", heading: Some(SHOWN), field: None,
    }
    "line", Line, line: Option<PathBuf> = None => {
        kind: Kind::Port,
        help: "The serial port, telnet://HOST:PORT or tcp://HOST:PORT that the patched terminal is on",
        example: "'/dev/ttyUSB0'", heading: Some(SHOWN), field: None,
    }
    "format", Format, format: Option<Framing> = None => {
        kind: Kind::Framing,
        help: "The port's data bits, parity and stop bits [default: 8N1]",
        example: "'7E1'", heading: Some(SHOWN), field: None,
    }
    "flow", Flow, flow: Option<Flow> = None => {
        kind: Kind::words_of::<Flow>(),
        help: "The port's flow control",
        example: "'xon'", heading: Some(SHOWN), field: None,
    }
    "graphics", Graphics, graphics: Graphics = Graphics::Auto => {
        kind: Kind::words_of::<Graphics>(),
        help: "How a terminal shows graphics modes [default: auto]",
        example: "'text'", heading: Some(SHOWN), field: None,
    }
    "phosphor", Phosphor, phosphor: Option<Phosphor> = None => {
        kind: Kind::words_of::<Phosphor>(),
        help: "The colour of a monochrome screen [default: the terminal's own, or green]",
        example: "'amber'", heading: Some(MODELLED),
        field: field("Phosphor", Some("its own"), HostWithColours),
    }
    "face", Face, face: Option<PathBuf> = None => {
        kind: Kind::Face,
        help: "Give the terminal the look and sound of another, or of the PC [default: its own]",
        example: "'vt100'", heading: Some(MODELLED), field: field("Face", Some("its own"), Window),
    }
    "font", Font, font: Option<PathBuf> = None => {
        kind: Kind::File,
        help: "A raw or PSF font, in place of the built-in one",
        example: "'my-font.psf'", heading: Some(MODELLED), field: None,
    }
    "crt", Crt, crt: bool = false => {
        kind: Kind::Switch { help_for_no: "Leave scan lines and glow out, whatever the settings file says" },
        help: remedy!(
            "Give the window scan lines and phosphor glow; as an option, it implies --window",
            else "Give the window scan lines and phosphor glow"
        ),
        example: "true", heading: Some(SHOWN), field: field("CRT look", None, Window),
    }
    "scale", Scale, scale: Option<u8> = None => {
        kind: Kind::Number { allowed: 1..=8, offered: &[1, 2, 3, 4] },
        help: remedy!(
            "The window's size, as a multiple of 640x480; as an option, it implies --window",
            else "The window's size, as a multiple of 640x480"
        ),
        example: "2", heading: Some(SHOWN), field: field("Scale", Some("to fit"), Window),
    }
    "fullscreen", FullScreen, full_screen: bool = false => {
        kind: Kind::Switch { help_for_no: "Keep the window a window, whatever the settings file says" },
        help: remedy!(
            "Let the window fill the screen; as an option, it implies --window",
            else "Let the window fill the screen"
        ),
        example: "true", heading: Some(SHOWN), field: field("Full screen", None, Window),
    }
    "baud", Baud, baud: Option<NonZeroU32> = None => {
        kind: Kind::Number { allowed: 1..=u32::MAX, offered: SPEEDS },
        help: "Pace the program's bytes like a serial line; with a real port, its speed",
        example: "9600", heading: Some(MODELLED), field: field("Baud", Some("no limit"), PacedHost),
    }
    "sound", Sound, sound: bool = true => {
        kind: Kind::Switch { help_for_no: "Keep the speaker and the bell silent" },
        help: "Sound the speaker and the bell",
        example: "false", heading: Some(SHOWN), field: field("Sound", None, EveryHost),
    }
    "click", KeyClick, key_click: bool = false => {
        kind: Kind::Switch { help_for_no: "Keep the keys silent, whatever the settings file says" },
        help: "Click at each key, as the terminal did",
        example: "true", heading: Some(SHOWN), field: field("Key click", None, EveryHost),
    }
    "emulate", Emulate, emulate: Option<PathBuf> = None => {
        kind: Kind::Terminal,
        help: remedy!(
            "The virtual terminal, as `glasstty terminal list` names it",
            else "The virtual terminal, as Set-Up names it"
        ),
        example: "'wy50'", heading: Some(MODELLED),
        field: field("Terminal", Some("its own"), NextProgram),
    }
    "adapter", Adapter, adapter: AdapterKind = AdapterKind::Vga => {
        kind: Kind::words_of::<AdapterKind>(),
        help: "The PC's display adapter; as an option, it also puts Rogue and Adventure on the PC [default: vga]",
        example: "'ega'", heading: Some(MODELLED), field: field("Adapter", None, NextProgram),
    }
    "classic", Classic, classic: bool = false => {
        kind: Kind::Switch { help_for_no: "Keep the comforts, whatever a key script or the settings file says" },
        help: "Give the programs the originals' manners, with none of the comforts",
        example: "true", heading: Some(MODELLED), field: field("Classic manners", None, NextProgram),
    }
    "play-on", PlayOn, play_on: PlayOn = PlayOn::Terminal => {
        kind: Kind::words_of::<PlayOn>(),
        help: "Whether Rogue and Adventure play on a terminal, or on the PC in colour [default: terminal]",
        example: "'pc'", heading: None, field: field("[C] Play on", None, NextProgram),
    }
    "rogue-easy", RogueEasy, rogue_easy: bool = false => {
        kind: Kind::Switch { help_for_no: "" },
        help: "Make a new game of Rogue easier, as the original secretly did one time in ten",
        example: "true", heading: None, field: field("An easier new game", None, MenuOptions),
    }
    "master-colours", MasterColours, master_colours: u8 = 5 => {
        kind: Kind::Number { allowed: 2..=8, offered: &[2, 3, 4, 5, 6, 7, 8] },
        help: "How many colours MASTER has in play [default: 5]",
        example: "6", heading: None, field: field("Colours", None, MenuOptions),
    }
    "wf-players", WfPlayers, wf_players: Option<u8> = None => {
        kind: Kind::Number { allowed: 1..=5, offered: &[1, 2, 3, 4, 5] },
        help: "How many people play WF [default: it asks]",
        example: "2", heading: None, field: field("Players", Some("ask"), MenuOptions),
    }
    "wf-computers", WfComputers, wf_computers: Option<u8> = None => {
        kind: Kind::Number { allowed: 0..=4, offered: &[0, 1, 2, 3, 4] },
        help: "How many computer players join WF [default: it asks]",
        example: "1", heading: None, field: field("Computer players", Some("ask"), MenuOptions),
    }
    "wf-strength", WfStrength, wf_strength: String = "medium".into() => {
        kind: Kind::Word(|| vec!["easy", "medium", "hard"]),
        help: "How well WF's computer players play [default: medium]",
        example: "'hard'", heading: None,
        field: field("The computers' play is", None, MenuOptions),
    }
}
