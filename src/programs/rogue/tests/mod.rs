//! Whole games, played by keys and judged by screens and files.

mod colour;
mod comforts;
mod playing;
#[path = "../../../../tests/common/rogue_player/mod.rs"]
mod rogue_player;
mod saving;
mod screens;

use super::{rules::RogueGame, saves::FORMAT, *};
use crate::{
    self as glasstty, Random,
    hardware::{AdapterKind, Key, Position, Screen},
    machine::{Manners, testing::Rig},
    storage::{Disk, Files, StoredValue},
};
use std::{cell::RefCell, path::Path, rc::Rc};

fn televideo() -> Description {
    Description::built_in("tvi925").unwrap()
}

fn new_game(seed: u64) -> RogueGame {
    RogueGame::new(Random::new(seed), false)
}

/// A game at depth 12 with most kinds of item in the pack.
fn rich_game(seed: u64) -> RogueGame {
    let mut game = new_game(seed);
    game.spoil(12);
    game
}

/// Keys for a game, mostly ones that mean something. `S` and `Q` are left out.
fn random_keys(seed: u64, count: usize) -> Vec<Key> {
    let pool =
        "hjklyubnhjklyubnHJKLYUBN            .s><eqrzptwWPRdci?/mvqrzptabcdeabcde?!/=)]*%259";
    let mut pool = Vec::from_iter(pool.chars().map(Key::char));
    pool.extend([
        Key::ESC,
        Key::ENTER,
        Key::ENTER,
        Key::BACKSPACE,
        Key::LEFT,
        Key::HOME.with_shift(),
    ]);
    pool.extend([keys::RECALL, keys::REDRAW, Key::char('é'), Key::char('x').with_alt(), Key::F1]);
    let mut random = Random::new(seed);
    (0..count).map(|_| *random.pick(&pool).unwrap()).collect()
}

/// A folder for saves and scores, which outlasts the runs in it.
struct TestHome {
    folder: tempfile::TempDir,
    files: Rc<dyn Files>,
    manners: Manners,
    device: Description,
}

struct TestRun {
    outcome: Result<()>,
    /// The screen at each wait for a key.
    screens: Vec<Screen>,
    farewells: String,
}

impl TestHome {
    fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            files: Rc::new(Disk),
            manners: Manners::default(),
            device: televideo(),
        }
    }

    fn classic(self) -> Self {
        Self { manners: Manners::Classic, ..self }
    }

    /// With this game waiting in `ROGUE.SAV`.
    fn with(game: RogueGame) -> Self {
        let home = Self::new();
        FORMAT.store(&Disk, &home.path("ROGUE.SAV"), &RogueSave::of(game)).unwrap();
        home
    }

    /// A file in the game's folder.
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(FOLDER).join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        Disk.load(&self.path(name), u64::MAX).unwrap()
    }

    fn save(&self, name: &str) -> RogueSave {
        FORMAT.open(&self.bytes(name), Path::new(name)).unwrap()
    }

    fn saves(&self) -> Vec<String> {
        let names = Disk.list(&self.path("")).unwrap_or_default().into_iter();
        names
            .map(|(name, _)| name.into_string().unwrap())
            .filter(|it| it.ends_with(".SAV"))
            .collect()
    }

    fn scores(&self) -> Vec<String> {
        scores::ScoreTable::load(&Disk, &self.path("")).unwrap().lines()
    }

    fn rig(&self) -> Rig {
        let script = if self.manners.is_classic() { "<Classic on>" } else { "" };
        Rig::new(script).home(self.folder.path()).files(Rc::clone(&self.files))
    }

    /// Types a key script, then hangs up.
    fn run(&self, script: &str) -> TestRun {
        self.press(keys::parse(script).unwrap().into(), &RogueOptions::default())
    }

    /// The same, once the sign-on is passed and the waiting game accepted.
    fn resume(&self, script: &str) -> TestRun {
        self.run(&format!(" y{script}"))
    }

    fn press(&self, keys: Vec<Key>, options: &RogueOptions) -> TestRun {
        let screens = Rc::new(RefCell::new(Vec::new()));
        let (seen, mut keys) = (Rc::clone(&screens), keys.into_iter());
        let rig = self.rig().player(move |frame| {
            seen.borrow_mut().push(frame.screen().clone());
            keys.next()
        });
        let mut machine = rig.build(self.device.device(AdapterKind::Vga));
        let outcome = play(&mut machine, &self.device, options);
        TestRun { outcome, screens: screens.take(), farewells: machine.take_farewells().join("\n") }
    }
}

impl TestRun {
    fn screen(&self) -> &Screen {
        self.screens.last().unwrap()
    }

    fn text(&self) -> String {
        self.screen().text()
    }

    fn message(&self) -> String {
        self.screen().row_text(23)
    }

    fn hung_up(&self) -> bool {
        self.outcome.as_ref().is_err_and(crate::Error::is_hang_up)
    }

    /// Every message and prompt in turn, with the pieces of a long one joined.
    fn transcript(&self) -> String {
        let line =
            |screen: &Screen| screen.row_text(23).replace("-- More --", "").trim().to_owned();
        self.screens.iter().map(line).collect::<Vec<_>>().join(" ")
    }
}
