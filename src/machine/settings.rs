//! The settings during a run: what changing each one does, and keeping the changes.

use super::{Appearance, Machine, clock::whole_milliseconds};
use crate::{
    Result,
    hardware::face::Face,
    settings::{self, FieldPlace, Kind, PlayOn, Setting, SettingName, Settings, descriptions},
    text,
};

#[derive(Clone)]
pub(super) struct RunSettings {
    pub current: Settings,
    /// The face that `current` names.
    pub face: Option<Face>,
    /// What the user has changed in Set-Up or the menu, and not yet saved.
    pub unsaved: Vec<Setting>,
    pub has_set_up: bool,
}

/// Whether a program can tell that the setting has changed, so that a recording of keys must say
/// so. The menu's options are not among these, since the keys that change them are recorded.
pub(super) fn affects_replay(name: SettingName) -> bool {
    let place = name.definition().field.map(|field| field.place);
    matches!(place, Some(FieldPlace::PacedHost | FieldPlace::NextProgram))
}

/// The programs' own settings, which the menu's options offer.
pub(super) fn program_options() -> impl Iterator<Item = SettingName> {
    let is_option = |name: &SettingName| {
        name.definition().field.is_some_and(|field| field.place == FieldPlace::MenuOptions)
    };
    SettingName::ALL.iter().copied().filter(is_option)
}

impl Machine {
    /// The terminal, the adapter and the manners in these are for the next program to start.
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings.current
    }

    pub(super) fn change_setting(&mut self, setting: &Setting) {
        if affects_replay(setting.name) {
            self.announce_change(setting);
        }
        self.note_full_screen();
        self.settings.current.choose(setting);
        if setting.name == SettingName::Face {
            let face = descriptions::chosen_face(self.settings(), &*self.files, &self.folders);
            self.settings.face = face.unwrap_or_default();
        }
        self.apply_settings();
    }

    /// The user can enter and leave full screen without Set-Up.
    pub(super) fn note_full_screen(&mut self) {
        if self.host.capabilities().window {
            self.settings.current.full_screen = self.host.appearance().full_screen;
        }
    }

    /// Tells the host and the observers what the settings ask of them.
    pub(super) fn apply_settings(&mut self) {
        let RunSettings { current, face, .. } = &self.settings;
        self.host.set_appearance(Appearance::of(current, face.clone()));
        self.observers.iter_mut().for_each(|observer| observer.sound(current.sound));
        self.unshown = true;
    }

    /// Tells programs whether they can use graphics modes from now on.
    pub(super) fn allow_pixels(&mut self, is_allowed: bool) {
        self.announce_change(if is_allowed { "pixels on" } else { "pixels off" });
        self.pixels = is_allowed && self.host.capabilities().pixels;
    }

    /// Notes the options that a run starts with, unless they are the defaults. The run may save
    /// others, and its replay must not start from those.
    pub(super) fn announce_options(&mut self) {
        for name in program_options() {
            let option = self.settings().get(name);
            if option != Settings::default().get(name) {
                self.announce(&format!("<Option {option}>"), None);
            }
        }
    }

    fn announce_change(&mut self, change: impl std::fmt::Display) {
        let at = whole_milliseconds(self.clock.elapsed());
        self.announce(&format!("<Set-Up {change}>"), Some(at));
    }

    /// The setting's value as Set-Up and the menu show it.
    pub(crate) fn setting_text(&self, name: SettingName) -> String {
        if name == SettingName::PlayOn && self.settings().play_on == PlayOn::Pc {
            return "PC".into();
        }
        let unset = name.definition().field.and_then(|field| field.unset).unwrap_or_default();
        self.settings().get(name).value().map_or(unset.into(), |value| text::printable(&value))
    }

    /// Gives the setting the next value that is offered, or the one before, as the user has asked.
    pub(crate) fn step_setting(&mut self, name: SettingName, forwards: bool) {
        let (offered, current) = (self.offered_values(name), self.settings().get(name));
        let step = if forwards { 1 } else { offered.len() - 1 };
        let place = offered.iter().position(|value| *value == current);
        let next = &offered[place.map_or(0, |place| (place + step) % offered.len())];
        self.choose_setting(next);
    }

    /// Makes a change that the user has asked for, and may go on to save.
    pub(super) fn choose_setting(&mut self, next: &Setting) {
        let played_on = self.settings().play_on;
        self.change_setting(next);
        // Naming a terminal leaves the PC, and that must be saved with it.
        let also = (self.settings().play_on != played_on)
            .then(|| self.settings().get(SettingName::PlayOn));
        for change in [next.clone()].into_iter().chain(also) {
            self.settings.unsaved.retain(|earlier| earlier.name != change.name);
            self.settings.unsaved.push(change);
        }
    }

    fn offered_values(&self, name: SettingName) -> Vec<Setting> {
        let definition = name.definition();
        let values: Vec<String> = match definition.kind {
            Kind::Switch { .. } => vec!["off".into(), "on".into()],
            Kind::Number { offered, .. } => offered.iter().map(u32::to_string).collect(),
            Kind::Word(words) => words().into_iter().map(String::from).collect(),
            Kind::Face => Face::names().map(String::from).collect(),
            Kind::Terminal => descriptions::names(&*self.files, &self.folders),
            Kind::Framing | Kind::Port | Kind::File => Vec::new(),
        };
        let unset = definition.field.and_then(|field| field.unset).map(|_| Setting::unset(name));
        // A key script could not spell a name with angle brackets.
        let values = values.iter().filter(|value| !value.contains(['<', '>']));
        unset.into_iter().chain(values.filter_map(|value| Setting::new(name, value).ok())).collect()
    }

    /// Writes what the user has changed to `config.toml`, and says how that went.
    pub(crate) fn save_settings(&mut self) -> String {
        if self.settings.unsaved.is_empty() {
            return "There is no change to save.".into();
        }
        let saved: Result<_> = settings::save(&*self.files, &self.folders, &self.settings.unsaved);
        saved
            .inspect(|_| self.settings.unsaved.clear())
            .map_or_else(|error| format!("Not saved: {error}"), String::from)
    }
}
