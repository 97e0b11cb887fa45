//! The window under a window manager: the mouse, the clipboard, full screen and Set-Up.

use crate::{
    Session,
    common::{
        Sandbox, data, eventually,
        xvfb::{Running, Xvfb},
    },
};
use std::fs;

struct Desktop {
    session: Session,
    _manager: Running,
}

impl Desktop {
    fn start(sandbox: Sandbox, arguments: &[&str]) -> Self {
        let x = Xvfb::start();
        // With its usual bindings it grabs the button, and drops some of a burst of clicks.
        sandbox.write(
            "rc.xml",
            "<openbox_config xmlns='http://openbox.org/3.4/rc'><mouse/></openbox_config>",
        );
        let mut openbox = sandbox.program("openbox");
        let manager =
            x.spawn(openbox.args(["--config-file", "rc.xml"]).env("HOME", sandbox.folder()));
        // It is ready once it obeys a request.
        let obeys = || x.xdotool(&["set_num_desktops", "1", "get_num_desktops"]).trim() == "1";
        eventually(|| "openbox".into(), || obeys().then_some(()));
        let recording = ["--record-keys", "run.keys", "--dump-text", "last.txt"];
        Self {
            session: Session::start_on(x, sandbox, &[arguments, &recording].concat()),
            _manager: manager,
        }
    }

    fn mouse(&self, (x, y): (usize, usize), then: &[&str]) {
        let (x, y) = (x.to_string(), y.to_string());
        self.session
            .x
            .xdotool(&[&["mousemove", "--window", &self.session.window, &x, &y], then].concat());
    }

    fn click(&self, at: (usize, usize)) {
        self.mouse(at, &["click", "--delay", "0", "1"]);
    }

    /// The keys that the program has had, as a script spells them.
    fn keys(&self) -> String {
        let script = fs::read_to_string(self.session.sandbox.path("run.keys")).unwrap_or_default();
        let keys = script.split("<At ").skip(1).filter_map(|step| Some(step.split_once('>')?.1));
        keys.filter_map(|key| key.split("<Stored ").next()).collect()
    }

    fn wait_for_keys(&self, last: &str) {
        eventually(
            || format!("{last:?} after {:?}", self.keys()),
            || self.keys().ends_with(last).then_some(()),
        );
    }

    /// A click may come while there is nothing to click, as during a spin.
    fn click_until(&self, at: (usize, usize), key: &str) {
        eventually(
            || format!("{key:?} after {:?}", self.keys()),
            || {
                self.click(at);
                std::thread::sleep(std::time::Duration::from_millis(400));
                self.keys().to_lowercase().contains(key).then_some(())
            },
        );
    }

    fn wait_for_size(&self, size: &str) {
        let geometry = || self.session.x.xdotool(&["getwindowgeometry", &self.session.window]);
        eventually(
            || format!("{size} in {}", geometry()),
            || geometry().contains(size).then_some(()),
        );
    }

    fn clipboard(&self) -> String {
        let mut xclip = self.session.sandbox.program("xclip");
        let output = xclip
            .env("DISPLAY", &self.session.x.display)
            .args(["-o", "-selection", "clipboard"])
            .output();
        String::from_utf8(output.expect("xclip is not installed").stdout).unwrap()
    }

    /// It stays there while the result lives.
    fn put_on_clipboard(&self, text: &str) -> Running {
        self.session.sandbox.write("clip", text);
        let mut xclip = self.session.sandbox.program("xclip");
        let owner = self.session.x.spawn(xclip.args(["-quiet", "-selection", "clipboard", "clip"]));
        eventually(|| "the clipboard".into(), || (self.clipboard() == text).then_some(()));
        owner
    }

    fn last_screen(&mut self) -> String {
        self.session.close();
        self.session.sandbox.text("last.txt")
    }
}

/// The middle of a cell of a DOS screen, in a window of 640x480.
fn cell(row: usize, column: usize) -> (usize, usize) {
    (column * 8 + 4, (2 * row + 1) * 480 / 50)
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn no_quick_click_is_lost_in_the_menu() {
    let mut desktop = Desktop::start(Sandbox::new(), &["--scale", "1"]);
    desktop.click_until(cell(20, 10), "o");
    desktop.mouse(cell(8, 55), &["click", "--repeat", "9", "--delay", "0", "1"]);
    desktop.click(cell(20, 35));
    desktop.click(cell(9, 30));
    desktop.wait_for_keys("3");
    assert_eq!(desktop.keys(), format!("o<Down>{}<Esc>3", "\n".repeat(9)));
    // Nine steps on from five colours, among seven choices.
    assert_eq!(desktop.last_screen(), Sandbox::new().screen(&["master", "--colours", "7"], ""));
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn a_round_of_wf_is_won_by_clicks() {
    let sandbox = Sandbox::new();
    sandbox.write("list", "Thing,TOT");
    let game = ["wf", "1", "--computers", "0", "--puzzles", "list"];
    let as_text = |seed: &str, keys: &str| {
        let arguments = [&game[..], &["--graphics", "text", "--seed", seed]].concat();
        sandbox.screen(&arguments, keys)
    };
    let seed = (1..)
        .map(|seed: u32| seed.to_string())
        .find(|seed| as_text(seed, "\ns").contains("consonant for 500"))
        .unwrap();
    assert!(as_text(&seed, "\nstbo").contains("solves it"));
    let desktop =
        Desktop::start(sandbox, &[&game[..], &["--seed", &seed, "--scale", "1"]].concat());
    desktop.session.press("Return");
    for (at, key) in [((136, 300), "s"), ((544, 265), "t"), ((430, 446), "b"), ((473, 265), "o")] {
        desktop.click_until(at, key);
    }
    // A click that skips an animation is a space.
    assert_eq!(desktop.keys().to_lowercase().replace(' ', ""), "\nstbo");
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and xclip"]
fn a_pasted_walkthrough_wins_adventure() {
    let walkthrough = fs::read_to_string(data("adventure/win-with-seed-1.txt")).unwrap();
    let mut desktop = Desktop::start(Sandbox::new(), &["adventure", "--seed", "1", "--scale", "1"]);
    let _owner = desktop.put_on_clipboard(&walkthrough);
    desktop.session.press("ctrl+shift+v");
    eventually(|| desktop.keys(), || (desktop.keys().len() >= walkthrough.len()).then_some(()));
    assert!(desktop.last_screen().contains("350"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and xclip"]
fn dragged_text_is_copied() {
    let desktop = Desktop::start(Sandbox::new(), &["--scale", "1"]);
    desktop.click_until(cell(20, 10), "o");
    desktop.mouse(cell(7, 7), &["mousedown", "1"]);
    desktop.mouse(cell(8, 12), &["mouseup", "1"]);
    desktop.session.press("ctrl+shift+c");
    desktop.session.x.focus("copied");
    let copied = desktop.clipboard();
    assert!(copied.starts_with("Rogue ") && copied.ends_with(" MASTER"), "{copied:?}");
    assert_eq!(desktop.keys(), "o");
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and ImageMagick"]
fn full_screen_comes_and_goes() {
    let desktop = Desktop::start(Sandbox::new(), &["master", "--scale", "1", "--fullscreen"]);
    desktop.wait_for_size("1600x1200");
    desktop.session.wait_for_picture("the board in the corner", |shown| {
        shown.width == 1600 && shown.at(1590, 1190) != [0; 3]
    });
    for (key, size) in [("alt+Return", "640x480"), ("F11", "1600x1200"), ("F11", "640x480")] {
        desktop.session.press(key);
        desktop.wait_for_size(size);
    }
    assert_eq!(desktop.keys(), "");
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and ImageMagick"]
fn set_up_changes_and_saves_settings_in_mid_game() {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", "# Mine\nscale = 1 # small\n");
    let mut desktop = Desktop::start(sandbox, &["rogue", "--seed", "7"]);
    desktop.session.press("space l F2 Right Right Down Down Right Down Right s Escape h");
    desktop.wait_for_keys("h");
    desktop.wait_for_size("1280x960");
    let is_amber = |&[red, green, blue]: &[u8; 3]| red > 150 && green < red && blue < green / 2;
    desktop.session.wait_for_picture("amber text", |shown| shown.pixels.iter().any(is_amber));
    let settings = desktop.session.sandbox.text("home/config.toml");
    assert!(
        settings.starts_with("# Mine\nscale = 2 # small\nphosphor = \"amber\"\ncrt = true\n"),
        "{settings}"
    );
    assert_eq!(desktop.last_screen(), Sandbox::new().screen(&["rogue", "--seed", "7"], " lh"));
}
