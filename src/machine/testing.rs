//! Machines for tests: virtual time, and keys from a script or from a player who watches the screen.

use super::{
    Machine, Setup,
    ports::{Event, Host, Observer, Watch},
    script::Script,
};
use crate::{
    Error, Result,
    hardware::{device::Device, frame::Frame, key::Key},
    storage::{Disk, Files, Folders},
};
use std::{path::Path, rc::Rc, time::Duration};

type Choose = Box<dyn FnMut(&Frame) -> Option<Key>>;

/// Builds a machine. The script may open with `<Seed>`, `<Now>`, `<Rows>` and `<Graphics>`.
pub struct Rig {
    setup: Setup,
    player: Choose,
}

impl Rig {
    pub fn new(script: &str) -> Self {
        let script = Script::parse(script, "the test's script").unwrap();
        let setup = Setup {
            seed: script.seed.unwrap_or(1),
            now: script.now.unwrap_or_else(|| "2026-12-25T10:33:00".parse().unwrap()),
            manners: script.manners(),
            script,
            baud: None,
            bell: true,
            files: Rc::new(Disk),
            folders: Folders::throwaway().unwrap(),
            observers: Vec::new(),
        };
        Self { setup, player: Box::new(|_| None) }
    }

    pub fn home(mut self, home: &Path) -> Self {
        self.setup.folders = Folders::under(home);
        self
    }

    pub fn files(mut self, files: Rc<dyn Files>) -> Self {
        self.setup.files = files;
        self
    }

    pub fn observer(mut self, observer: impl Observer + 'static) -> Self {
        self.setup.observers.push(Box::new(observer));
        self
    }

    /// Asked for each key once the script has run out. `None` hangs up.
    pub fn player(mut self, player: impl FnMut(&Frame) -> Option<Key> + 'static) -> Self {
        self.player = Box::new(player);
        self
    }

    pub fn build(self, device: Box<dyn Device>) -> Machine {
        Machine::new(device, Box::new(Player(self.player)), self.setup)
    }
}

struct Player(Choose);

impl Host for Player {
    fn show(&mut self, _: &Frame) -> Result<()> {
        Ok(())
    }

    fn wait(&mut self, frame: &Frame, limit: Option<Duration>, _: Option<Watch>) -> Result<Event> {
        match limit {
            Some(_) => Ok(Event::Timeout),
            None => self.0(frame).map(Event::Key).ok_or_else(Error::hang_up),
        }
    }

    fn shows_pixels(&self) -> bool {
        true
    }

    fn has_virtual_time(&self) -> bool {
        true
    }
}
