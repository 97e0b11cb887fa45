//! A tmux server of the test's own.

use super::{BINARY, Sandbox, eventually};

pub struct Tmux<'a>(&'a Sandbox);

impl<'a> Tmux<'a> {
    /// Runs glasstty in an 80x24 pane. When it ends, the pane shows `exit N`.
    pub fn glasstty(sandbox: &'a Sandbox, arguments: &str) -> Self {
        Self::shell(sandbox, &format!("'{BINARY}' {arguments}; echo \"exit $?\"; read -r _"))
    }

    /// Runs a shell command in an 80x24 pane.
    pub fn shell(sandbox: &'a Sandbox, command: &str) -> Self {
        sandbox.write(
            "tmux.conf",
            "set -g status off\nset -s escape-time 0\nset -g default-shell /bin/sh\n",
        );
        let tmux = Self(sandbox);
        tmux.control(&["-f", "tmux.conf", "new-session", "-d", "-x", "80", "-y", "24", command]);
        tmux
    }

    /// Any tmux command.
    pub fn control(&self, arguments: &[&str]) -> String {
        let output = self
            .0
            .program("tmux")
            .args(["-u", "-S"])
            .arg(self.0.path("tmux.socket"))
            .args(arguments)
            .output();
        String::from_utf8_lossy(&output.expect("tmux is not installed").stdout).into()
    }

    /// Types text as it stands.
    pub fn text(&self, text: &str) {
        self.control(&["send-keys", "-l", "--", text]);
    }

    /// Presses keys by tmux's names: `Enter`, `Up`, `M-x`, `C-c`.
    pub fn keys(&self, names: &[&str]) {
        self.control(&[&["send-keys"], names].concat());
    }

    pub fn screen(&self) -> String {
        self.control(&["capture-pane", "-p"])
    }

    /// The screen, once it shows `text`.
    pub fn wait_for(&self, text: &str) -> String {
        self.wait_until(text, |screen| screen.contains(text))
    }

    pub fn wait_until(&self, what: &str, ready: impl Fn(&str) -> bool) -> String {
        eventually(
            || format!("{what:?} on\n{}", self.screen()),
            || Some(self.screen()).filter(|screen| ready(screen)),
        )
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        self.control(&["kill-server"]);
    }
}
