//! Wine on an X server of the test's own, with a window manager.

use crate::common::{
    Ran, Sandbox, eventually,
    xvfb::{Running, Xvfb},
};
use std::{
    env, fs,
    process::{Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// The tests share a Wine prefix, which can be on only one display at a time.
static TURN: Mutex<()> = Mutex::new(());

/// Super-Q is the close button. Openbox's usual keys would keep Alt-F4 from the window.
const OPENBOX_SETTINGS: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
    <keyboard><keybind key="W-q"><action name="Close"/></keybind></keyboard>
</openbox_config>"#;

pub struct Wine {
    _window_manager: Option<Running>,
    pub x: Xvfb,
    pub sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

fn start_openbox(x: &Xvfb, sandbox: &Sandbox) -> Running {
    let mut openbox = sandbox.program("openbox");
    // It moves to its home before it does anything else.
    openbox.env("HOME", sandbox.folder());
    sandbox.write("home/openbox.xml", OPENBOX_SETTINGS);
    openbox.args(["--config-file", "home/openbox.xml", "--startup", "touch home/managed"]);
    let window_manager = x.spawn(openbox.stdout(Stdio::null()).stderr(Stdio::null()));
    eventually(|| "openbox".into(), || fs::metadata(sandbox.path("home/managed")).ok());
    window_manager
}

impl Wine {
    pub fn start() -> Self {
        Self::start_with(|x, sandbox| Some(start_openbox(x, sandbox)))
    }

    /// Openbox loses some clicks of a burst before any program sees them.
    pub fn start_without_window_manager() -> Self {
        Self::start_with(|_, _| None)
    }

    fn start_with(window_manager: fn(&Xvfb, &Sandbox) -> Option<Running>) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        env::var_os("WINEPREFIX").expect("run these tests through .ci/windows");
        let (x, sandbox) = (Xvfb::start(), Sandbox::new());
        let window_manager = window_manager(&x, &sandbox);
        let wine = Self { _window_manager: window_manager, x, sandbox, _turn: turn };
        // Wine's services would otherwise hold the first command's pipes open, and restart for each.
        let quietly = |command: &mut Command| {
            let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
            assert!(status.expect("Wine is not installed").success());
        };
        quietly(Command::new("wineserver").arg("-p"));
        quietly(&mut wine.program("cmd", &["/c", "exit"]));
        wine
    }

    /// A program in the prefix's `windows` folder, where `.ci/windows` puts ours.
    pub fn program(&self, name: &str, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.program("wine");
        command.env("DISPLAY", &self.x.display).env("GLASSTTY_HOME", "home");
        command.arg(name).args(arguments).stdin(Stdio::null());
        command
    }

    /// `glasstty` with these arguments, which contain no spaces.
    pub fn glasstty(&self, arguments: &str) -> Command {
        self.program("glasstty.exe", &Vec::from_iter(arguments.split_whitespace()))
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran(self.glasstty(arguments).output().unwrap())
    }

    /// The keys that `--record-keys typed` has recorded, without their times.
    pub fn typed(&self) -> String {
        let script = fs::read_to_string(self.sandbox.path("typed")).unwrap_or_default();
        script.split("<At ").skip(1).filter_map(|key| Some(key.split_once('>')?.1)).collect()
    }

    pub fn wait_for_keys(&self, last: &str) {
        eventually(
            || format!("{last:?}, after {:?}", self.typed()),
            || self.typed().contains(last).then_some(()),
        );
    }

    /// The names in a folder of the sandbox, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.sandbox.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Fails unless Adventure has left a true save, and not a checkpoint. Then removes it.
    #[track_caller]
    pub fn take_adventure_save(&self) {
        let mut names = self.list("home/adventure");
        names.retain(|name| !name.contains("lock"));
        assert!(matches!(&names[..], [save] if !save.contains("checkpoint")), "{names:?}");
        fs::remove_dir_all(self.sandbox.path("home/adventure")).unwrap();
        fs::remove_file(self.sandbox.path("typed")).unwrap();
    }
}

impl Drop for Wine {
    /// Ends what runs in this prefix, and nothing else.
    fn drop(&mut self) {
        for option in ["-k", "-w"] {
            let _ = Command::new("wineserver").arg(option).status();
        }
    }
}
