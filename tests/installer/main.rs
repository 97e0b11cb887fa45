//! `glasstty terminal new`, and the checks on descriptions that are written by hand.

#[path = "../common/mod.rs"]
mod common;

mod by_hand;
#[cfg(unix)]
mod on_a_line;
mod questions;
mod user;
mod without_a_handbook;

use glasstty::{
    Machine,
    built_in::BuiltIn,
    hardware::{AdapterKind, Description, Encoder, Key, Screen},
    hosting::{MemoryStorage, Observer, Storage},
    internals::installer::install,
    testing::Rig,
};
use std::{cell::RefCell, rc::Rc, sync::LazyLock};
use user::User;

/// A built-in by its name, or a description by its codes.
fn terminal(name_or_codes: &str) -> Description {
    Description::built_in(name_or_codes)
        .unwrap_or_else(|| Description::parse(&format!("name = 'x'\n{name_or_codes}")).unwrap())
}

/// A run of the installer that has ended.
struct Installed {
    /// It still has the model, in whatever state the installer left it.
    machine: Machine,
    storage: MemoryStorage,
    /// Each question that the user met, with the answer.
    asked: Vec<(&'static str, String)>,
    sent: Vec<u8>,
}

struct Tap(Rc<RefCell<Vec<u8>>>);

impl Observer for Tap {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.borrow_mut().extend(bytes);
    }
}

fn run(terminal: &Description, user: User) -> Installed {
    run_with(terminal, user, MemoryStorage::default())
}

fn run_with(terminal: &Description, user: User, storage: MemoryStorage) -> Installed {
    let (user, sent) = (Rc::new(RefCell::new(user)), Rc::default());
    let player = user.clone();
    let mut machine = Rig::new("")
        .storage(storage.clone())
        .observer(Tap(Rc::clone(&sent)))
        .player(move |frame| player.borrow_mut().next_key(frame.screen()))
        .build(terminal.device(AdapterKind::Vga));
    if let Err(error) = install(&mut machine) {
        assert!(error.is_hang_up(), "{error}");
    }
    let asked = user.borrow().asked.clone();
    Installed { machine, storage, asked, sent: sent.take() }
}

impl Installed {
    fn file(&self, name: &str) -> Option<String> {
        self.storage.read(name).unwrap().map(|bytes| String::from_utf8(bytes).unwrap())
    }

    fn patch(&self) -> String {
        self.file("terminals/my-terminal.toml").unwrap_or_default()
    }

    /// The line of the saved description for a key, without its comment.
    fn value(&self, key: &str) -> Option<String> {
        let patch = self.patch();
        let value = patch.lines().find_map(|line| line.strip_prefix(&format!("{key} = ")))?;
        Some(value.split("  #").next()?.trim().into())
    }

    /// The questions about clear and move.
    fn search_questions(&self) -> usize {
        let started =
            self.asked.iter().skip_while(|(question, _)| *question != user::START).skip(1);
        started.take_while(|(question, _)| *question != user::COLUMNS).count()
    }

    /// Draws a game on the model as `--patch` would, and compares each screen with Rogue's own.
    fn check_rogue(&mut self) -> Result<(), String> {
        if self.asked.last().is_none_or(|(question, _)| *question != user::PLAY) {
            return Err(format!("it did not finish: {:?}", self.asked.last()));
        }
        let patch = Description::parse(&self.patch()).map_err(|error| error.to_string())?;
        let mut encoder = Encoder::new(&patch);
        for screen in ROGUE_SCREENS.iter() {
            let mut bytes = Vec::new();
            encoder.paint(screen, &mut bytes);
            self.machine.write(&bytes).unwrap();
            let shown = self.machine.frame().screen();
            if shown.text().trim_end() != screen.text().trim_end()
                || shown.cursor() != screen.cursor()
            {
                return Err(format!("Rogue is drawn wrongly:\n{}\n{}", shown.text(), self.patch()));
            }
        }
        Ok(())
    }
}

/// The title, a walk, the pack and the help.
static ROGUE_SCREENS: LazyLock<Vec<Screen>> = LazyLock::new(|| {
    let screens: Rc<RefCell<Vec<Screen>>> = Rc::default();
    let (seen, mut keys) = (screens.clone(), " llllljjjhhhhhhhhkkki ?* lljjyubn".chars());
    let player = move |frame: &glasstty::hardware::Frame| {
        seen.borrow_mut().push(frame.screen().clone());
        keys.next().map(Key::char)
    };
    let mut machine =
        Rig::new("<Seed 7>").player(player).build(terminal("tvi925").device(AdapterKind::Vga));
    assert!(BuiltIn::Rogue.run(&mut machine).unwrap_err().is_hang_up());
    let screens = screens.take();
    assert!(screens.iter().filter(|screen| screen.text().contains("Level: 1")).count() > 20);
    screens
});
