//! Machines for tests: virtual time, and keys from a script or from a player who watches the screen.

use super::{
    Capabilities, Event, Host, Machine, Observer, Setup, SoundSettings, choice::NextProgram,
    script::Script,
};
use crate::{
    Error, LocalTime, Result,
    hardware::{Device, Frame, Key},
    storage::{Disk, Files, Folders},
};
use std::{path::Path, rc::Rc, time::Duration};

type Player = Box<dyn FnMut(&Frame) -> Option<Event>>;

/// Builds a machine. The script may open with `<Seed>`, `<Now>`, `<Rows>`, `<Graphics>` and
/// `<Classic>`.
pub(crate) struct Rig {
    setup: Setup,
    /// Without one, a throwaway home is made.
    has_home: bool,
    host: Box<dyn Host>,
}

#[cfg_attr(not(test), allow(dead_code, reason = "benchmarks and fuzz targets use only part"))]
impl Rig {
    pub fn new(script: &str) -> Self {
        let script = Script::parse(script, "the test's script").unwrap();
        let christmas: LocalTime = "2026-12-25T10:33:00".parse().unwrap();
        let setup = Setup {
            seed: script.seed.unwrap_or(1),
            now: script.now.unwrap_or(christmas),
            next_program: NextProgram { manners: script.manners(), ..NextProgram::default() },
            face_name: None,
            script,
            baud: None,
            sound: SoundSettings { is_on: true, ..SoundSettings::default() },
            files: Rc::new(Disk),
            folders: Folders::under(Path::new("")),
            observers: Vec::new(),
        };
        Self { setup, has_home: false, host: Box::new(TestHost(Box::new(|_| None))) }
    }

    pub fn home(mut self, home: &Path) -> Self {
        (self.setup.folders, self.has_home) = (Folders::under(home), true);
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
    pub fn player(self, mut player: impl FnMut(&Frame) -> Option<Key> + 'static) -> Self {
        self.player_with_mouse(move |frame| player(frame).map(Event::Key))
    }

    /// Like [`player`](Self::player), for one who may also click.
    pub fn player_with_mouse(
        mut self,
        player: impl FnMut(&Frame) -> Option<Event> + 'static,
    ) -> Self {
        self.host = Box::new(TestHost(Box::new(player)));
        self
    }

    /// In place of a player, for a test of real time or of what a host can do.
    pub fn host(mut self, host: impl Host + 'static) -> Self {
        self.host = Box::new(host);
        self
    }

    /// A player who clicks where each label in turn first shows on a text screen, and then hangs up.
    #[cfg(test)]
    pub fn clicking(self, labels: &[&'static str]) -> Self {
        let mut labels = Vec::from(labels).into_iter();
        self.player_with_mouse(move |frame| {
            let (label, text) = (labels.next()?, frame.screen().text());
            let found = text.lines().enumerate().find_map(|(row, line)| {
                let column = line[..line.find(label)?].chars().count();
                Some(super::Click::Cell(crate::hardware::Position::new(row, column)))
            });
            Some(Event::Click(found.unwrap_or_else(|| panic!("no {label:?} in\n{text}"))))
        })
    }

    pub fn build(mut self, device: Box<dyn Device>) -> Machine {
        if !self.has_home {
            self.setup.folders = Folders::throwaway().unwrap();
        }
        Machine::new(device, self.host, self.setup)
    }
}

struct TestHost(Player);

impl Host for TestHost {
    fn capabilities(&self) -> Capabilities {
        Capabilities { pixels: true, virtual_time: true, ..Capabilities::default() }
    }

    fn time(&self) -> Duration {
        Duration::ZERO
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        Ok(())
    }

    fn wait(&mut self, frame: &Frame, limit: Option<Duration>) -> Result<Event> {
        match limit {
            Some(_) => Ok(Event::Timeout),
            None => self.0(frame).ok_or_else(Error::hang_up),
        }
    }
}
