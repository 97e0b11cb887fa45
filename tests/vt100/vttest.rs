//! vttest as a guest of `run --emulate vt100`.

use crate::{
    common::{Sandbox, eventually, pty::Pty},
    screen_text, xterm,
};

const PAUSE: &str = "Push <RETURN>";
const MENU: &str = "Enter choice number";

struct Vttest {
    sandbox: Sandbox,
    terminal: Pty,
    /// All that it had written when it last stopped for a key.
    written: String,
}

impl Vttest {
    fn start() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("written", "");
        let run =
            ["run", "--emulate", "vt100", "--", "sh", "-c", "stdbuf -o0 vttest | tee written"];
        let terminal = Pty::spawn(sandbox.command(&run), 24, 132);
        let mut vttest = Self { sandbox, terminal, written: String::new() };
        vttest.answer("");
        vttest
    }

    /// Types, and waits for the next question. Says whether that is a menu.
    fn answer(&mut self, keys: &str) -> bool {
        self.terminal.send(keys);
        let written = || String::from_utf8_lossy(&self.sandbox.read("written")).into_owned();
        let (all, is_menu) = eventually(
            || format!("a question on\n{}", screen_text("vt100", written())),
            || {
                // Unread, its pictures would fill the line and stop it.
                self.terminal.received();
                let all = written();
                let new = &all[self.written.len()..];
                let is_menu = new.contains(MENU) && new.ends_with("): ");
                (is_menu || new.ends_with(PAUSE)).then_some((all, is_menu))
            },
        );
        self.written = all;
        is_menu
    }

    /// Chooses from a menu, and gives what was written up to each screen that follows.
    fn choose(&mut self, choice: u32) -> Vec<String> {
        let (mut keys, mut screens) = (format!("{choice}\r"), Vec::new());
        while !self.answer(&keys) {
            screens.push(self.written.clone());
            keys = "\r".into();
        }
        screens
    }
}

#[test]
#[ignore = "needs vttest, Xvfb and xterm"]
fn cursor_screen_vt52_and_editing_tests_show_what_xterm_shows() {
    let menus = [(1, 6), (2, 15), (7, 3), (8, 14)];
    let mut streams = Vec::new();
    for (menu, count) in menus {
        let screens = Vttest::start().choose(menu);
        assert_eq!(screens.len(), count, "menu {menu}");
        streams.extend(screens);
    }
    let judged = xterm::screens_of(&streams);
    for (stream, expected) in streams.iter().zip(judged) {
        let shown = screen_text("vt100", stream);
        assert!(shown == expected, "\n{shown}\nxterm:\n{expected}");
    }
}

#[test]
#[ignore = "needs vttest"]
fn its_questions_get_answers_that_it_accepts() {
    let mut vttest = Vttest::start();
    vttest.choose(6);
    for (choice, verdicts) in [
        (3, &["-- means \"TERMINAL OK\"", "R  -- OK"][..]),
        (4, &["VT100 with AVO"]),
        (7, &["Parity NONE, 8 bits, xmitspeed 9600, recvspeed 9600", "-- OK"]),
    ] {
        let shown = screen_text("vt100", &vttest.choose(choice)[0]);
        assert!(verdicts.iter().all(|verdict| shown.contains(verdict)), "{shown}");
        assert!(
            !["Unknown", "Bad", "Ignores"].iter().any(|fault| shown.contains(fault)),
            "{shown}"
        );
    }
    let identified = screen_text("vt100", &Vttest::start().choose(7)[2]);
    assert!(identified.contains("OK (means VT100 emulating VT52)"), "{identified}");
}
