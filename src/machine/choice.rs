//! The settings that can change during a run, and what changing each one does.

use super::{Machine, Manners};
use crate::{
    hardware::{AdapterKind, Phosphor, face::Face},
    settings::{Names, look_up},
};
use std::{borrow::Cow, fmt, num::NonZeroU32, path::PathBuf};

/// The names in options, settings and scripts.
pub(crate) const ADAPTERS: Names<AdapterKind> =
    &[("vga", AdapterKind::Vga), ("ega", AdapterKind::Ega), ("hercules", AdapterKind::Hercules)];

/// How a host shows frames. It heeds what it can of this. `None` is the device's or the host's own.
/// It also holds the face that the user chose, for a [`PixelDisplay`](crate::hosting::PixelDisplay).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Appearance {
    /// The colour of monochrome screens.
    pub phosphor: Option<Phosphor>,
    pub(crate) face: Option<Face>,
    /// Whether to draw scan lines and glow.
    pub crt: bool,
    /// The picture's size, in units of 640x480.
    pub scale: Option<u8>,
    /// Whether to fill the screen.
    pub full_screen: bool,
}

/// What the next program that the menu starts is to run on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NextProgram {
    /// `None` is each program's usual one.
    pub terminal: Option<PathBuf>,
    pub adapter: AdapterKind,
    pub manners: Manners,
}

/// One setting with one of its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Phosphor(Option<Phosphor>),
    Face(Option<PathBuf>),
    Crt(bool),
    Scale(Option<u8>),
    FullScreen(bool),
    Baud(Option<NonZeroU32>),
    Sound(bool),
    KeyClick(bool),
    Terminal(Option<PathBuf>),
    Adapter(AdapterKind),
    Classic(bool),
    /// Whether programs are told that the host shows graphics modes.
    Pixels(bool),
}

/// A setting's value as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Written<'a> {
    Unset,
    Switch(bool),
    Number(u32),
    Word(Cow<'a, str>),
}

impl Choice {
    /// The setting's name in `config.toml` and in scripts, and its value.
    pub fn written(&self) -> (&'static str, Written<'_>) {
        use Written::*;
        fn named<T: PartialEq>(names: &[(&'static str, T)], wanted: T) -> Written<'static> {
            names
                .iter()
                .find(|(_, value)| *value == wanted)
                .map_or(Unset, |&(name, _)| Word(name.into()))
        }
        match self {
            Self::Phosphor(colour) => {
                ("phosphor", colour.map_or(Unset, |colour| named(Phosphor::NAMES, colour)))
            }
            Self::Face(name) => {
                ("face", name.as_ref().map_or(Unset, |name| Word(name.to_string_lossy())))
            }
            Self::Crt(on) => ("crt", Switch(*on)),
            Self::Scale(scale) => ("scale", scale.map_or(Unset, |scale| Number(scale.into()))),
            Self::FullScreen(on) => ("fullscreen", Switch(*on)),
            Self::Baud(baud) => ("baud", baud.map_or(Unset, |baud| Number(baud.get()))),
            Self::Sound(on) => ("sound", Switch(*on)),
            Self::KeyClick(on) => ("click", Switch(*on)),
            Self::Terminal(name) => {
                ("emulate", name.as_ref().map_or(Unset, |name| Word(name.to_string_lossy())))
            }
            Self::Adapter(adapter) => ("adapter", named(ADAPTERS, *adapter)),
            Self::Classic(on) => ("classic", Switch(*on)),
            Self::Pixels(on) => ("pixels", Switch(*on)),
        }
    }

    /// Whether a program can tell, so that a recording of keys must have it.
    fn affects_replay(&self) -> bool {
        use Choice::*;
        matches!(self, Baud(_) | Terminal(_) | Adapter(_) | Classic(_) | Pixels(_))
    }

    /// Reads one of those that affect a replay, as it prints.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let value = Some(value.trim()).filter(|value| !value.is_empty());
        let switch = || crate::text::yes_or_no(&value?.to_ascii_lowercase());
        Some(match name.to_ascii_lowercase().as_str() {
            "baud" => Self::Baud(value.map(str::parse).transpose().ok()?),
            "emulate" => Self::Terminal(value.map(PathBuf::from)),
            "adapter" => Self::Adapter(look_up(ADAPTERS, value?)?),
            "classic" => Self::Classic(switch()?),
            "pixels" => Self::Pixels(switch()?),
            _ => return None,
        })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.written() {
            (name, Written::Unset) => f.write_str(name),
            (name, value) => write!(f, "{name} {value}"),
        }
    }
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => Ok(()),
            Self::Switch(on) => f.write_str(if *on { "on" } else { "off" }),
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => f.write_str(word),
        }
    }
}

impl Machine {
    /// What the user wants the next program to run on.
    pub(crate) fn next_program(&self) -> &NextProgram {
        &self.next_program
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        if choice.affects_replay() {
            let at = super::clock::whole_milliseconds(self.clock.elapsed());
            self.announce(&format!("<Set-Up {choice}>"), Some(at));
        }
        let mut appearance = self.host.appearance();
        match choice {
            Choice::Phosphor(phosphor) => appearance.phosphor = phosphor,
            Choice::Face(name) => {
                appearance.face = name.as_ref().and_then(|name| Face::named(name.to_str()?));
                self.sound.face.clone_from(&appearance.face);
                self.face_name = name;
            }
            Choice::Crt(on) => appearance.crt = on,
            Choice::Scale(scale) => appearance.scale = scale,
            Choice::FullScreen(on) => appearance.full_screen = on,
            Choice::Baud(baud) => return self.baud = baud,
            Choice::Sound(on) => return self.set_sound(on),
            Choice::KeyClick(on) => return self.sound.key_click = on,
            Choice::Terminal(name) => return self.next_program.terminal = name,
            Choice::Adapter(adapter) => return self.next_program.adapter = adapter,
            Choice::Classic(on) => return self.next_program.manners = Manners::classic_if(on),
            Choice::Pixels(on) => return self.pixels = on && self.host.capabilities().pixels,
        }
        self.host.set_appearance(appearance);
        self.unshown = true;
    }

    pub(super) fn set_sound(&mut self, on: bool) {
        self.sound.is_on = on;
        self.observers.iter_mut().for_each(|observer| observer.sound(on));
    }
}
