//! The pixel window, graphics in a real terminal, and sound.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod keyboard;
mod pictures;
mod sound;
mod xlib_state;

use common::{
    Image, Sandbox, eventually,
    xvfb::{Running, Xvfb},
};
use rustix::process::Signal;
use x11_dl::xlib;

/// glasstty in a window, on an X server of its own.
struct Session {
    running: Running,
    x: Xvfb,
    sandbox: Sandbox,
    window: String,
}

impl Session {
    fn start(arguments: &[&str]) -> Self {
        Self::start_on(Xvfb::start(), Sandbox::new(), arguments)
    }

    fn start_on(x: Xvfb, sandbox: Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command(&[arguments, &["--window", "--no-sound"]].concat());
        // An input method that is named but not running is common, and must do no harm.
        let running = x.spawn(command.env("XMODIFIERS", "@im=ibus"));
        let window = x.focus("glasstty");
        Self { running, x, sandbox, window }
    }

    /// Presses keys, named as xdotool names them, with no pause between them.
    fn press(&self, keys: &str) {
        let keys: Vec<_> = keys.split_whitespace().collect();
        self.x.xdotool(&[&["key", "--delay", "0"], &keys[..]].concat());
    }

    fn wait_for_picture(&self, what: &str, is_right: impl Fn(&Image) -> bool) -> Image {
        eventually(|| what.into(), || Some(self.x.picture(&self.window)).filter(&is_right))
    }

    /// Asks the window to close, as a window manager does, and waits for a clean exit.
    #[allow(unsafe_code)]
    fn close(&mut self) {
        let xlib = xlib::Xlib::open().unwrap();
        let name = std::ffi::CString::new(self.x.display.clone()).unwrap();
        let window = self.window.parse().unwrap();
        // SAFETY: the connection is checked and then open, and a zeroed event is a valid one.
        unsafe {
            (xlib.XInitThreads)();
            let display = (xlib.XOpenDisplay)(name.as_ptr());
            assert!(!display.is_null());
            let atom = |name: &std::ffi::CStr| (xlib.XInternAtom)(display, name.as_ptr(), 0);
            let mut message = xlib::XClientMessageEvent {
                type_: xlib::ClientMessage,
                window,
                message_type: atom(c"WM_PROTOCOLS"),
                format: 32,
                ..std::mem::zeroed()
            };
            message.data.set_long(0, atom(c"WM_DELETE_WINDOW") as _);
            (xlib.XSendEvent)(display, window, 0, 0, &mut message.into());
            (xlib.XCloseDisplay)(display);
        }
        assert!(self.running.wait().success());
    }
}

/// Whether the 4:3 area of `shown` at `corner`, `width` wide, has every dot of `frame` in its place.
/// Each dot must be at least two pixels each way, so that its middle is pure.
fn shows(shown: &Image, corner: (usize, usize), width: usize, frame: &Image) -> bool {
    let height = width * 3 / 4;
    let middle = |dot: usize, dots: usize, pixels: usize| (2 * dot + 1) * pixels / (2 * dots);
    corner.0 + width <= shown.width
        && corner.1 + height <= shown.height
        && (0..frame.height).all(|y| {
            let row = corner.1 + middle(y, frame.height, height);
            (0..frame.width)
                .all(|x| shown.at(corner.0 + middle(x, frame.width, width), row) == frame.at(x, y))
        })
}

#[test]
fn with_no_display_the_message_says_to_leave_out_the_window() {
    let message = Sandbox::new().run(&["master", "--window"]).failure(1);
    assert!(message.contains("DISPLAY") && message.contains("leave out --window"), "{message}");
    assert_eq!(message.lines().count(), 1);
}

#[test]
fn on_wayland_alone_the_message_names_xwayland() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.command(&["master", "--window"]).env("WAYLAND_DISPLAY", "wayland-0").output();
    assert!(common::Ran(output.unwrap()).failure(1).contains("XWayland"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_game_of_master_is_played_to_a_win() {
    let (game, rehearsal) = (["master", "--classic", "--seed", "7"], Sandbox::new());
    let mut session = Session::start(&[&game[..], &["--dump-text", "last.txt"]].concat());
    session.x.xdotool(&["windowsize", &session.window, "1440", "1080"]);
    let mut keys = String::new();
    while !rehearsal.screen(&game, &keys).contains("You win") {
        let hint = rehearsal.screen(&game, &format!("{keys}?"));
        let guess = format!("?{}\n", &hint.split_once("Try ").unwrap().1[..4]);
        keys += &guess;
        session.x.xdotool(&["type", &guess.replace('\n', "\r")]);
        let expected = rehearsal.screenshot(&game, &keys).0;
        session.wait_for_picture(&keys, |shown| shows(shown, (0, 0), 1440, &expected));
    }
    session.press("n");
    assert!(session.running.wait().success());
    assert_eq!(session.sandbox.text("last.txt"), rehearsal.screen(&game, &format!("{keys}n")));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn however_the_window_goes_the_run_ends_as_a_hang_up() {
    let endings: [fn(&mut Session); 5] = [
        Session::close,
        |session| drop(session.x.xdotool(&["windowclose", &session.window])),
        |session| drop(session.x.xdotool(&["windowkill", &session.window])),
        |session| session.x.server.signal(Signal::TERM),
        |session| session.running.signal(Signal::TERM),
    ];
    for end in endings {
        let mut session = Session::start(&["master", "--scale", "1", "--dump-text", "last.txt"]);
        session.wait_for_picture("the board", |shown| shown.at(5, 5) != [0; 3]);
        end(&mut session);
        assert!(session.running.wait().success());
        assert_eq!(
            session.sandbox.text("last.txt"),
            session.sandbox.screen(&["master", "--no-classic"], "")
        );
    }
}
