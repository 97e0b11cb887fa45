//! The window: keys, the mouse, its size, and closing it.

use crate::{
    common::{Sandbox, eventually, xvfb::Running},
    wine::Wine,
};

struct Game<'a> {
    wine: &'a Wine,
    running: Running,
    window: String,
}

impl<'a> Game<'a> {
    fn start(wine: &'a Wine, arguments: &str) -> Self {
        let arguments = format!("{arguments} --window --no-sound --record-keys typed");
        let running = wine.x.spawn(&mut wine.glasstty(&arguments));
        let game = Self { wine, running, window: wine.x.focus("glasstty$") };
        game.wait_for_picture("a picture", |shown| shown.lit_area().is_some());
        game
    }

    /// An xdotool command, in which `@` is the window.
    fn act(&self, command: &str) -> String {
        self.wine.x.xdotool(&Vec::from_iter(command.replace('@', &self.window).split(' ')))
    }

    fn wait_for_size(&self, size: &str) {
        let geometry = || self.act("getwindowgeometry @");
        eventually(|| format!("{size}, not {}", geometry()), || geometry().find(size));
    }

    fn wait_for_picture(&self, what: &str, is_right: impl Fn(&crate::common::Image) -> bool) {
        eventually(|| what.into(), || Some(self.wine.x.picture(&self.window)).filter(&is_right));
    }
}

#[test]
fn alt_keys_arrive_and_alt_gr_types() {
    let wine = Wine::start();
    let game = Game::start(&wine, "master");
    game.act("key a alt+x Alt_R+s alt+F5 ctrl+r Up F10 b");
    wine.wait_for_keys("b");
    assert_eq!(wine.typed(), "a<Alt-x><Alt-s><Alt-F5><Ctrl-r><Up><F10>b");

    // Windows sends AltGr as the left Ctrl and the right Alt, which have these X key codes.
    game.act("key 37+108+c z");
    wine.wait_for_keys("z");
    assert!(!wine.typed().contains("-c>"), "{}", wine.typed());
}

#[test]
fn a_german_keyboard_types_with_alt_gr() {
    let wine = Wine::start();
    assert!(wine.x.spawn(wine.sandbox.program("setxkbmap").arg("de")).wait().success());
    let game = Game::start(&wine, "adventure");
    game.act("key at backslash udiaeresis alt+x z");
    wine.wait_for_keys("z");
    assert_eq!(wine.typed(), r"@\ü<Alt-x>z");
}

#[test]
fn closing_the_window_saves() {
    let wine = Wine::start();
    for close in ["key alt+F4", "key super+q"] {
        let mut game = Game::start(&wine, "adventure");
        game.act("key n o Return i n Return");
        wine.wait_for_keys("in\n");
        game.act(close);
        assert!(game.running.wait().success(), "{close}");
        wine.take_adventure_save();
    }
}

#[test]
fn the_window_suits_the_screen_fills_it_and_follows_its_size() {
    let wine = Wine::start();
    let game = Game::start(&wine, "master --seed 7");
    game.wait_for_size("1280x960");
    let icon = wine
        .sandbox
        .program("xprop")
        .env("DISPLAY", &wine.x.display)
        .args(["-id", &game.window, "-f", "_NET_WM_ICON", "32x", "_NET_WM_ICON"])
        .output();
    let icon = String::from_utf8(icon.unwrap().stdout).unwrap();
    assert!(icon.contains("0xff30e454"), "the icon has no green prompt");

    game.act("key alt+Return");
    game.wait_for_size("1600x1200");
    game.wait_for_picture("a larger picture", |shown| {
        shown.width == 1600 && shown.at(1590, 1190) == [0, 0, 0xaa]
    });
    game.act("key F11");
    game.wait_for_size("1280x960");

    // At this size each dot is at least two pixels each way, so its middle is pure.
    game.act("windowsize @ 1440 1080 key question");
    let frame = Sandbox::new().screenshot(&["master", "--seed", "7"], "?").0;
    let middle = |dot: usize, dots: usize, pixels: usize| (2 * dot + 1) * pixels / (2 * dots);
    game.wait_for_picture("the picture that Linux draws", |shown| {
        let is_right = |x, y| {
            shown.at(middle(x, frame.width, 1440), middle(y, frame.height, 1080)) == frame.at(x, y)
        };
        (shown.width, shown.height) == (1440, 1080)
            && (0..frame.height).all(|y| (0..frame.width).all(|x| is_right(x, y)))
    });
}

/// The window manager's answers come late, and only now and then in the harmful order.
#[test]
fn full_screen_holds_every_time_and_after_minimising() {
    let wine = Wine::start();
    let game = Game::start(&wine, "master");
    let wait_until_full = || {
        game.wait_for_picture("a picture that fills the screen", |shown| {
            shown.width == 1600 && shown.at(1590, 1190) == [0, 0, 0xaa]
        });
    };
    for round in 0..30 {
        game.act("key alt+Return");
        game.wait_for_size("1600x1200");
        // A key is handled after whatever the manager has sent so far.
        game.act("key x");
        wine.wait_for_keys(&"x".repeat(round + 1));
        game.wait_for_size("1600x1200");
        game.act("key F11");
        game.wait_for_size("1280x960");
    }
    game.act("key alt+Return");
    wait_until_full();
    game.act("windowminimize --sync @ windowactivate --sync @");
    wait_until_full();
}

#[test]
fn no_quick_click_is_lost() {
    let wine = Wine::start_without_window_manager();
    let game = Game::start(&wine, "--scale 1");
    game.act("key o");
    wine.wait_for_keys("o");
    // On the menu's choice of MASTER's colours.
    game.act("mousemove --window @ 444 163 click --repeat 9 --delay 0 1");
    wine.wait_for_keys(&format!("o<Down>{}", "\n".repeat(9)));
}

#[test]
fn set_up_resizes_the_window() {
    let wine = Wine::start();
    let game = Game::start(&wine, "master --scale 1");
    game.wait_for_size("640x480");
    game.act("key F2 Down Down Down Right Escape");
    game.wait_for_size("1280x960");
}
