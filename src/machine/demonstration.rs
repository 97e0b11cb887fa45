//! Playing a key script in mid-run, as a run of its own would, and apart from the user's files.

use super::{Machine, Random, input::InputQueue, script::Script};
use crate::{
    Error, LocalTime, Result,
    settings::Graphics,
    storage::{Folders, MemoryStorage, StorageFiles},
};
use std::{mem::replace, rc::Rc, time::Duration};

impl Machine {
    /// Runs `program` on the script's keys, seed and time, with empty storage. The script may come
    /// from anyone, so it reaches no file. Its last screen stays, and the user's first key ends it.
    pub(crate) fn demonstrate(
        &mut self,
        mut script: Script,
        program: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.keyboard.queue.is_demonstration {
            return Err(Error::failure("a key script cannot open another"));
        }
        let (seed, now) = script.seed_and_time(None, None, || self.now());
        // Whole seconds, so that the local time turns when it did in the script's run.
        let start = Duration::from_secs(self.clock.elapsed().as_secs() + 1);
        self.clock.advance_to(start, self.host.time());
        let started = LocalTime::from_seconds(now.seconds() - start.as_secs() as i64);

        let files = replace(&mut self.files, Rc::new(StorageFiles::new(MemoryStorage::default())));
        let folders = replace(&mut self.folders, Folders::in_memory());
        let random = replace(&mut self.random, Random::new(seed));
        let started = replace(&mut self.started, started);
        let (settings, pixels) = (self.settings.clone(), self.pixels);
        let farewells = self.take_farewells();
        script.settings().iter().for_each(|setting| self.settings.current.choose(setting));
        self.pixels &= self.settings().graphics != Graphics::Text;
        self.rows = script.rows.or(self.rows);
        script.steps.delay = start;
        self.keyboard.queue = InputQueue::new(script.steps);
        self.keyboard.queue.is_demonstration = true;

        let outcome = program(self);

        self.keyboard.queue.clear();
        (self.files, self.folders, self.random, self.started) = (files, folders, random, started);
        (self.settings, self.pixels, self.farewells) = (settings, pixels, farewells);
        self.rows = self.host_rows;
        self.apply_settings();
        outcome
    }
}
