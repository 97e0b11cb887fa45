//! Puts a machine together, for the command and for a host of your own alike.

use super::{
    Host, LocalTime, Machine, Manners, Observer, OwnOption, Pacing, Random,
    clock::Clock,
    input::InputQueue,
    keyboard::Keyboard,
    script::{self, Script},
    settings::RunSettings,
};
use crate::{
    Result,
    hardware::Device,
    settings::{self, Graphics, Setting, SettingName, Settings, descriptions},
    storage::{Files, Folders, MemoryStorage, Storage, StorageFiles},
};
use std::{path::Path, rc::Rc, time::Duration};

/// Builds a [`Machine`] before a host of your own. `examples/host.rs` uses it.
#[must_use]
pub struct MachineBuilder {
    pub(crate) host: Box<dyn Host>,
    pub(crate) script: Script,
    pub(crate) files: Rc<dyn Files>,
    pub(crate) folders: Folders,
    seed: Option<u64>,
    now: Option<LocalTime>,
    given_settings: Vec<(String, String)>,
    /// The command merges its settings early, since they choose its host.
    pub(crate) merged_settings: Option<Settings>,
    pub(crate) own_options: Vec<OwnOption>,
    pub(crate) observers: Vec<Box<dyn Observer>>,
    pub(crate) has_set_up: bool,
}

impl MachineBuilder {
    /// A machine that keeps nothing once it is gone, and has only the host's keys.
    pub fn new(host: impl Host + 'static) -> Self {
        Self::with_boxed_host(Box::new(host))
    }

    pub(crate) fn with_boxed_host(host: Box<dyn Host>) -> Self {
        Self {
            host,
            script: Script::default(),
            files: Rc::new(StorageFiles::new(MemoryStorage::default())),
            folders: Folders::in_memory(),
            seed: None,
            now: None,
            given_settings: Vec::new(),
            merged_settings: None,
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
        Ok(Self { script: Script::parse(script, "the key script")?, ..self })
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
        self.given_settings.push((name.into(), value.into()));
        self
    }

    /// Whether [`setting`](Self::setting) knows this name.
    pub fn is_setting(name: &str) -> bool {
        name.parse::<SettingName>().is_ok()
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
        let settings = self.merged_settings.take().map_or_else(|| self.merge_settings(), Ok)?;
        let face = descriptions::chosen_face(&settings, &*self.files, &self.folders)?;
        let Self { host, script, .. } = self;
        let capabilities = host.capabilities();
        let clock = || host.local_time().unwrap_or(LocalTime::from_seconds(0));
        let (seed, started) = script.seed_and_time(self.seed, self.now, clock);
        let mut machine = Machine {
            device,
            observers: self.observers,
            own_options: self.own_options,
            overlay: None,
            picture_description: None,
            keyboard: Keyboard {
                queue: InputQueue::new(script.steps),
                preferences: Default::default(),
                reserved: Default::default(),
                offer: Default::default(),
                polling_since: None,
            },
            has_scrollback: false,
            clock: Clock::new(capabilities.virtual_time, host.time()),
            line_times: Default::default(),
            started,
            random: Random::new(seed),
            manners: Manners::classic_if(settings.classic),
            pacing: Pacing::ByMachine,
            port_baud: None,
            silent_from: Duration::ZERO,
            last_notes: Vec::new(),
            files: self.files,
            folders: self.folders,
            rows: script.rows.or(capabilities.rows),
            host_rows: capabilities.rows,
            pixels: capabilities.pixels && settings.graphics != Graphics::Text,
            unshown: true,
            ending: None,
            hang_up_is_scripted: false,
            farewells: Vec::new(),
            settings: RunSettings {
                current: settings,
                face,
                unsaved: Vec::new(),
                has_set_up: self.has_set_up,
            },
            host,
        };
        if let Some(wall) = machine.host.local_time() {
            machine.clock.jump(wall, machine.host.time());
        }
        machine.apply_settings();
        if self.has_set_up {
            machine.update_input_mode();
        }
        machine.announce_options();
        machine.announce(
            &script::HostChange::Rows(machine.rows.unwrap_or(usize::MAX)).to_string(),
            None,
        );
        machine
            .announce(if machine.pixels { "<Graphics pixels>" } else { "<Graphics text>" }, None);
        Ok(machine)
    }

    fn merge_settings(&self) -> Result<Settings> {
        let check = |(name, value): &(String, String)| Setting::new(name.parse()?, value.trim());
        let mut given = self.given_settings.iter().map(check).collect::<Result<Vec<_>>>()?;
        // The host is the place where the screen shows, whatever the settings say.
        given.retain(|setting| !matches!(setting.name, SettingName::Patch | SettingName::Line));
        given.push(Setting::switch(SettingName::Window, false));
        let file = settings::file::load(&*self.files, &self.folders)?;
        let settings = Settings::merge(&file, &self.script.settings(), &given);
        // Otherwise a wrong name would show only when a program starts on that terminal.
        if let Some(terminal) = settings.terminal_for_run() {
            descriptions::find(&*self.files, terminal, &self.folders)?;
        }
        Ok(settings)
    }
}
