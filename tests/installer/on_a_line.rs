//! The command itself, with a model at the far end of a pseudo-terminal.

use crate::{
    common::{Sandbox, eventually, pty, xvfb::Running},
    terminal,
    user::{self, User},
};
use glasstty::hardware::{AdapterKind, Device, Key};
use std::{
    cell::RefCell,
    fs::File,
    io::{Read, Write},
};

/// A model that stands for a real terminal.
struct FarEnd {
    line: File,
    model: RefCell<Box<dyn Device>>,
}

impl FarEnd {
    fn new(line: File, name: &str) -> Self {
        Self { line, model: terminal(name).device(AdapterKind::Vga).into() }
    }

    /// Shows what arrives, until those bytes and the screen are as wanted.
    fn wait_until(&self, is_wanted: impl Fn(&[u8], &str) -> bool) {
        let text = || self.model.borrow_mut().frame().screen().text();
        let mut received = Vec::new();
        eventually(text, || {
            let mut bytes = Vec::new();
            // It ends with "would block", having kept what there was.
            let _ = (&self.line).read_to_end(&mut bytes);
            self.model.borrow_mut().write(&bytes);
            received.extend(bytes);
            is_wanted(&received, &text()).then_some(())
        });
    }

    fn press(&self, keys: impl IntoIterator<Item = Key>) {
        let mut bytes = Vec::new();
        keys.into_iter().for_each(|key| self.model.borrow().key_bytes(key, &mut bytes));
        (&self.line).write_all(&bytes).unwrap();
    }

    fn answer_up_to(&self, user: &mut User, last: &str) {
        while user.asked.last().is_none_or(|asked| asked.0 != last) {
            self.wait_until(|received, _| received.ends_with(b"quit] > "));
            let keys = user.next_answer(self.model.borrow_mut().frame().screen());
            self.press(keys);
        }
    }
}

#[test]
fn a_terminal_on_a_port_is_found_made_the_default_and_played_on() {
    let sandbox = Sandbox::new();
    let (line, _port, name) = pty::open_pair();
    let arguments = ["terminal", "new", "--line", &name, "--baud", "115200"];
    let mut command = sandbox.command(&arguments);
    let _running = Running(command.stderr(std::process::Stdio::null()).spawn().unwrap());
    // Its up arrow is Ctrl-Z, its down arrow LF and its left arrow Ctrl-U.
    let far_end = FarEnd::new(line, "viewpoint");
    let mut user = User::answering(&[(user::DEFAULT, "y"), (user::PLAY, "y"), ("Press F1,", "")]);
    far_end.answer_up_to(&mut user, user::PLAY);
    far_end.wait_until(|_, screen| screen.contains("My terminal"));
    far_end.press([Key::SPACE]);
    far_end.wait_until(|_, screen| screen.contains("Level: 1  Gold: 0"));

    let patch = sandbox.run(&["terminal", "show", "my-terminal"]).success();
    assert!(patch.contains("[keys]\nup = '^Z'\ndown = '^J'\n"), "{patch}");
    sandbox.run(&["terminal", "check", "my-terminal"]).success();
    let settings = sandbox.text("home/config.toml");
    for line in ["patch = \"my-terminal\"", &format!("line = \"{name}\""), "baud = 115200"] {
        assert!(settings.lines().any(|it| it == line), "{settings}");
    }
}

#[test]
fn on_standard_output_it_ignores_the_default_patch_and_a_hang_up_keeps_what_is_known() {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", "patch = 'vt100'\nline = '/no/such/port'\n");
    let ran = sandbox.run_with_input(&["terminal", "new"], b"2\r\nCTRL-Z\r\n\r\ny\r\ny\r\n");
    assert!(ran.success().contains("I read that as CTRL-Z."));
    assert!(sandbox.text("home/terminals/my-terminal.toml").contains("clear = '^Z'"));
}

#[test]
fn a_patch_on_the_command_line_is_refused() {
    let message = Sandbox::new().run(&["terminal", "new", "--patch", "vt52"]).failure(2);
    assert!(message.contains("leave out --patch"), "{message}");
}

#[test]
#[ignore = "needs ncurses-term"]
fn an_entry_of_terminfo_is_chosen_and_imported() {
    let sandbox = Sandbox::new();
    let keys = "1<Enter>lsi adm5<Enter>1<Enter>y<Enter>q<Enter>";
    sandbox.screen(&["terminal", "new", "--emulate", "adm3a"], keys);
    let listing = sandbox.run(&["terminal", "list"]).success();
    assert!(listing.to_lowercase().contains("adm5"), "{listing}");
}
