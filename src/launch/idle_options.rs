//! Refuses options that would do nothing in this run.
//!
//! Only the command line is judged, since the settings file serves every program. An option that
//! turns something off, or leaves the choice to glasstty, asks for what is so already and passes.

use super::options::ScreenOptions;
use crate::{
    Error, Result,
    settings::{Setting, SettingName},
};

/// What a run has that an option could act on.
pub(super) struct Outlets {
    pub window: bool,
    pub modern_terminal: bool,
    /// The modern terminal has colours.
    pub tints: bool,
    pub plain: bool,
    /// A window, a screenshot or a GIF.
    pub pixels: bool,
    /// Something is heard or recorded.
    pub sound: bool,
    /// Something is heard of a terminal's face.
    pub sound_of_face: bool,
    /// A patched terminal, or the line of `connect`.
    pub line: bool,
    pub graphics_modes: bool,
    /// `None` for the menu, whose programs have devices of every kind.
    pub device: Option<DeviceKind>,
}

#[derive(Clone, Copy)]
pub(super) struct DeviceKind {
    pub is_pc: bool,
    pub has_face: bool,
    pub has_colours: bool,
}

impl Outlets {
    /// Why the option would do nothing, and what would give it an effect.
    fn why_idle(&self, name: SettingName) -> Option<&'static str> {
        use SettingName::*;
        let device_is = |test: fn(DeviceKind) -> bool| self.device.is_some_and(test);
        Some(match name {
            Crt | Scale if !self.window => "it is for --window",
            Format | Flow if !self.line => "it is for the line of --patch",
            Emulate | Adapter | Phosphor | Face | Font if self.plain && !self.pixels => {
                "plain text has no screen"
            }
            Adapter if device_is(|it| !it.is_pc) => {
                "a terminal has no display adapter, and the PC is --emulate ansi.sys"
            }
            Face if device_is(|it| !it.has_face) => {
                "only a terminal has a face, and a PC looks as its --adapter does"
            }
            Phosphor if device_is(|it| it.has_colours) => {
                "this screen has colours, and a PC's monochrome screen is --adapter hercules"
            }
            Phosphor if !(self.pixels || self.tints) => {
                "it needs --window, --screenshot, a GIF, or a modern terminal with colours"
            }
            Face if self.sound_of_face => return None,
            Face | Font if !self.pixels => "it needs --window, --screenshot or a GIF",
            Graphics if !self.graphics_modes => "this program shows only text",
            Graphics if !self.modern_terminal => "kitty and sixel are for a modern terminal",
            KeyClick if !self.sound => "it needs --sound, and with --headless also --record-sound",
            _ => return None,
        })
    }
}

fn asks_for_something(setting: &Setting) -> bool {
    let values_that_ask_nothing: &[&str] = match setting.name {
        SettingName::Graphics => &["auto", "text"],
        SettingName::Flow => &["none"],
        _ => &["off"],
    };
    setting.value().is_some_and(|value| !values_that_ask_nothing.contains(&&*value))
}

pub(crate) fn refusal(option: &str, reason: &str) -> Error {
    Error::usage(format!("--{option} would do nothing here, so leave it out; {reason}"))
}

impl ScreenOptions {
    fn asked_for(&self) -> impl Iterator<Item = SettingName> {
        self.settings.0.iter().filter(|it| asks_for_something(it)).map(|setting| setting.name)
    }

    pub(crate) fn asks_for(&self, name: SettingName) -> bool {
        self.asked_for().any(|asked| asked == name)
    }

    pub(super) fn refuse_idle(&self, outlets: &Outlets) -> Result<()> {
        let idle = self.asked_for().find_map(|name| Some((name, outlets.why_idle(name)?)));
        idle.map_or(Ok(()), |(name, reason)| Err(refusal(name.as_str(), reason)))
    }

    /// For a command that `option` makes print, in place of showing a screen. It still heeds the
    /// settings in `heeded`.
    pub(crate) fn refuse_for_listing(&self, option: &str, heeded: &[SettingName]) -> Result<()> {
        let files = [
            ("keys", self.keys.is_some()),
            ("record-keys", self.record_keys.is_some()),
            ("record", !self.record.is_empty()),
            ("record-sound", self.record_sound.is_some()),
            ("dump-text", self.dump_text.is_some()),
            ("dump-vram", self.dump_vram.is_some()),
            ("screenshot", self.screenshot.is_some()),
            ("capture", self.capture.is_some()),
        ];
        let settings = self.asked_for().filter(|name| !heeded.contains(name));
        let files = files.into_iter().filter(|&(_, is_given)| is_given).map(|(name, _)| name);
        match settings.map(SettingName::as_str).chain(files).next() {
            Some(idle) => Err(refusal(idle, &format!("{option} shows no screen"))),
            None => Ok(()),
        }
    }
}
