//! Testing a program: virtual time, and keys from a script or from a player who watches the screen.

use super::{Button, Capabilities, Click, Event, Host, Machine, MachineBuilder, Observer};
use crate::{
    Error, LocalTime, Result,
    hardware::{Device, Frame, Key, Position},
    storage::Storage,
};
use std::time::Duration;

const USUAL_SEED: u64 = 1;
const USUAL_TIME: &str = "2026-12-25T10:33:00";

type Player = Box<dyn FnMut(&Frame, &[Button]) -> Option<Event>>;

/// Builds a machine for a test. Pauses take no real time, nothing touches the disk, and the machine
/// hangs up when the program asks for a key that it does not have.
///
/// ```
/// use glasstty::{Machine, Result, hardware::*, testing::Rig};
///
/// fn greet(machine: &mut Machine) -> Result<()> {
///     let key = machine.key()?;
///     machine.print(&format!("You pressed {key}."))
/// }
///
/// let mut machine = Rig::new("<Up>").build(Box::new(AnsiSys::new(AdapterKind::Vga)));
/// greet(&mut machine).unwrap();
/// assert_eq!(machine.frame().screen().row_text(0), "You pressed <Up>.");
/// assert!(greet(&mut machine).unwrap_err().is_hang_up());
/// ```
#[must_use]
pub struct Rig(MachineBuilder);

impl Rig {
    /// Takes a key script. Unless that opens with `<Seed>` and `<Now>`, the seed is 1 and the time
    /// is 2026-12-25T10:33:00. Unless it opens with `<Classic on>` or `<Classic off>`, the manners
    /// are those of the stored settings. Panics if it has a mistake.
    #[track_caller]
    pub fn new(script: &str) -> Self {
        let builder =
            MachineBuilder::new(TestHost { player: Box::new(|_, _| None), buttons: None });
        let builder = builder.script(script).expect("a test's script has no mistake");
        let (seed, now) = (builder.script.seed, builder.script.now);
        let usual_time = || USUAL_TIME.parse::<LocalTime>().expect("it is a time");
        Self(builder.seed(seed.unwrap_or(USUAL_SEED)).now(now.unwrap_or_else(usual_time)))
    }

    /// As [`MachineBuilder::storage`]. Give clones of one
    /// [`MemoryStorage`](crate::hosting::MemoryStorage) to test what lasts from run to run.
    pub fn storage(self, storage: impl Storage + 'static) -> Self {
        Self(self.0.storage(storage))
    }

    /// As [`MachineBuilder::option`].
    pub fn option(self, name: &str, value: &str) -> Self {
        Self(self.0.option(name, value))
    }

    /// As [`MachineBuilder::observer`].
    pub fn observer(self, observer: impl Observer + 'static) -> Self {
        Self(self.0.observer(observer))
    }

    /// Once the script has run out, `player` is asked for each key that the program waits for with
    /// no time limit. `None` hangs up.
    pub fn player(self, mut player: impl FnMut(&Frame) -> Option<Key> + 'static) -> Self {
        self.player_with_mouse(move |frame| player(frame).map(Event::Key))
    }

    /// Like [`player`](Self::player), for one who may also click and paste.
    pub fn player_with_mouse(
        self,
        mut player: impl FnMut(&Frame) -> Option<Event> + 'static,
    ) -> Self {
        self.host(TestHost { player: Box::new(move |frame, _| player(frame)), buttons: None })
    }

    /// A player who clicks where each label in turn first shows on a text screen, and then hangs
    /// up. The run panics if a label does not show.
    pub fn clicking(self, labels: &[&'static str]) -> Self {
        let mut labels = Vec::from(labels).into_iter();
        self.player_with_mouse(move |frame| {
            let (label, text) = (labels.next()?, frame.screen().text());
            let found = text.lines().enumerate().find_map(|(row, line)| {
                let column = line[..line.find(label)?].chars().count();
                Some(Click::Cell(Position::new(row, column)))
            });
            Some(Event::Click(found.unwrap_or_else(|| panic!("no {label:?} in\n{text}"))))
        })
    }

    /// A player who presses the [`Button`] with each label in turn, and then hangs up. The run
    /// panics if there is no such button to press.
    pub fn pressing(self, labels: &[&'static str]) -> Self {
        let mut labels = Vec::from(labels).into_iter();
        let player = move |_: &Frame, buttons: &[Button]| {
            let label = labels.next()?;
            let enabled = buttons.iter().filter(|button| button.is_enabled);
            let offered = Vec::from_iter(enabled.map(|button| button.label.as_str()));
            assert!(offered.contains(&label), "no {label:?} among {offered:?}");
            Some(Event::Button { label: label.into(), at: None })
        };
        self.host(TestHost { player: Box::new(player), buttons: Some(Vec::new()) })
    }

    /// In place of a player, for a test of real time or of what a host can do.
    pub(crate) fn host(mut self, host: impl Host + 'static) -> Self {
        self.0.host = Box::new(host);
        self
    }

    /// The machine. Panics if the storage holds a `config.toml` with a mistake.
    #[track_caller]
    pub fn build(self, device: Box<dyn Device>) -> Machine {
        self.0.build(device).expect("a test's settings have no mistake")
    }
}

#[cfg(test)]
impl Rig {
    /// With the real disk, and saves under `home`.
    pub(crate) fn home(mut self, home: &std::path::Path) -> Self {
        self.0.folders = crate::storage::Folders::under(home);
        self.files(std::rc::Rc::new(crate::storage::Disk))
    }

    pub(crate) fn files(mut self, files: std::rc::Rc<dyn crate::storage::Files>) -> Self {
        self.0.files = files;
        self
    }
}

struct TestHost {
    player: Player,
    /// `None` if the player has no use for buttons.
    buttons: Option<Vec<Button>>,
}

impl Host for TestHost {
    fn capabilities(&self) -> Capabilities {
        let buttons = self.buttons.is_some();
        Capabilities { buttons, pixels: true, virtual_time: true, ..Capabilities::default() }
    }

    fn time(&self) -> Duration {
        Duration::ZERO
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        Ok(())
    }

    fn show_buttons(&mut self, buttons: &[Button]) {
        self.buttons = Some(buttons.into());
    }

    fn wait(&mut self, frame: &Frame, limit: Option<Duration>) -> Result<Event> {
        match limit {
            Some(_) => Ok(Event::Timeout),
            None => (self.player)(frame, self.buttons.as_deref().unwrap_or_default())
                .ok_or_else(Error::hang_up),
        }
    }
}
