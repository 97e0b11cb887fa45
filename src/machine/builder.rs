//! Puts a machine together for a host that has no command line.

use super::{
    Appearance, Host, LocalTime, Machine, Manners, Observer, OwnOption, Setup, SoundSettings,
    choice::NextProgram, script::Script,
};
use crate::{
    Result,
    hardware::Device,
    settings::{Graphics, SettingsFolder, UserSettings, descriptions},
    storage::{Files, Folders, MemoryStorage, Storage, StorageFiles},
};
use std::{path::Path, rc::Rc};

/// Builds a [`Machine`] before a host of your own. `examples/host.rs` uses it.
#[must_use]
pub struct MachineBuilder {
    pub(super) host: Box<dyn Host>,
    pub(super) script: Option<Script>,
    pub(super) files: Rc<dyn Files>,
    pub(super) folders: Folders,
    seed: Option<u64>,
    now: Option<LocalTime>,
    settings: Vec<(String, String)>,
    own_options: Vec<OwnOption>,
    observers: Vec<Box<dyn Observer>>,
    has_set_up: bool,
}

impl MachineBuilder {
    /// A machine that keeps nothing once it is gone, and has only the host's keys.
    pub fn new(host: impl Host + 'static) -> Self {
        Self {
            host: Box::new(host),
            script: None,
            files: Rc::new(StorageFiles::new(MemoryStorage::default())),
            folders: Folders::in_memory(),
            seed: None,
            now: None,
            settings: Vec::new(),
            own_options: Vec::new(),
            observers: Vec::new(),
            has_set_up: false,
        }
    }

    /// The generator's seed. The default is the script's, or else the starting time in seconds.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The time at the start. The default is the script's, or else the host's
    /// [`local_time`](Host::local_time), or else the start of 1970.
    pub fn now(self, now: LocalTime) -> Self {
        Self { now: Some(now), ..self }
    }

    /// A key script to type before the host's keys, as with `--keys`.
    ///
    /// # Errors
    /// If the script has a mistake. The message gives its line.
    pub fn script(self, script: &str) -> Result<Self> {
        let script = crate::text::decode(script.as_bytes());
        Ok(Self { script: Some(Script::parse(script, "the key script")?), ..self })
    }

    /// Where saves, scores and `config.toml` are kept.
    pub fn storage(self, storage: impl Storage + 'static) -> Self {
        let files = Rc::new(StorageFiles::new(storage));
        Self { files, folders: Folders::under(Path::new("")), ..self }
    }

    /// One setting of `config.toml`, such as `("emulate", "wy50")` or `("crt", "on")`. It wins over
    /// the stored file and the script. `window`, `font` and the settings of a patched terminal
    /// have no effect on a host of your own.
    pub fn setting(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.into(), value.into()));
        self
    }

    /// A value for [`Machine::option`]. With any value, it turns on a [`Machine::switch`].
    pub fn option(mut self, name: &str, value: &str) -> Self {
        self.own_options.push(OwnOption { name: name.into(), value: value.into() });
        self
    }

    /// Adds an observer. Sound is heard only through one.
    pub fn observer(mut self, observer: impl Observer + 'static) -> Self {
        self.observers.push(Box::new(observer));
        self
    }

    /// Gives F2 to the Set-Up screen, which saves its choices in the storage.
    pub fn with_set_up(self) -> Self {
        Self { has_set_up: true, ..self }
    }

    /// The machine, with this device. Call [`Machine::finish`] when the program has returned.
    ///
    /// # Errors
    /// If a setting has a mistake, here or in the stored `config.toml`.
    pub fn build(mut self, device: Box<dyn Device>) -> Result<Machine> {
        let settings = self.user_settings()?;
        let find_face = |name| descriptions::find_face(&*self.files, name, &self.folders);
        let face = settings.face.as_deref().map(find_face).transpose()?;
        let UserSettings { phosphor, crt, scale, fullscreen: full_screen, .. } = settings;
        self.host.set_appearance(Appearance {
            phosphor,
            face: face.clone(),
            crt,
            scale,
            full_screen,
        });
        let mut script = self.script.unwrap_or_default();
        if settings.graphics == Some(Graphics::Text) {
            script.pixels = Some(false);
        }
        let clock = || self.host.local_time().unwrap_or(LocalTime::from_seconds(0));
        let (seed, now) = script.seed_and_time(self.seed, self.now, clock);
        let setup = Setup {
            seed,
            now,
            next_program: NextProgram {
                terminal: settings.emulate,
                adapter: settings.adapter.unwrap_or_default(),
                manners: Manners::classic_if(settings.classic),
            },
            face_name: settings.face,
            script,
            baud: settings.baud.filter(|_| settings.patch.is_none()),
            sound: SoundSettings { is_on: !settings.no_sound, key_click: settings.click, face },
            files: Rc::clone(&self.files),
            folders: self.folders.clone(),
            observers: self.observers,
            own_options: self.own_options,
        };
        let mut machine = Machine::new(device, self.host, setup);
        if self.has_set_up {
            machine
                .offer_set_up(Rc::new(SettingsFolder { files: self.files, folders: self.folders }));
        }
        Ok(machine)
    }

    fn user_settings(&self) -> Result<UserSettings> {
        let mut settings = UserSettings::load(&*self.files, &self.folders)?;
        if let Some(manners) = self.script.as_ref().and_then(Script::manners) {
            settings.classic = manners.is_classic();
        }
        for (name, value) in &self.settings {
            settings.set(name, value, &*self.files)?;
        }
        Ok(settings)
    }
}
