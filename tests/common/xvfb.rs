//! An X server of the test's own, and xdotool to type at it.

use super::{Image, Sandbox, eventually};
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
};

/// A process that is ended with its test.
pub struct Running(pub Child);

impl Running {
    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), signal).unwrap();
    }

    /// Waits until every thread is blocked, and gives their names.
    #[cfg(target_os = "linux")]
    pub fn wait_until_blocked(&self) -> Vec<String> {
        let name_if_blocked = |thread: std::io::Result<std::fs::DirEntry>| {
            let status = std::fs::read_to_string(thread.ok()?.path().join("stat")).ok()?;
            Some(status.split_once('(')?.1.split_once(") S ")?.0.to_owned())
        };
        let threads = || std::fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap();
        eventually(|| "every thread to block".into(), || threads().map(name_if_blocked).collect())
    }

    pub fn wait(&mut self) -> ExitStatus {
        eventually(|| "the process to end".into(), || self.0.try_wait().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked first, so that an X server removes its socket.
        #[cfg(unix)]
        if let Ok(None) = self.0.try_wait() {
            let _ = rustix::process::kill_process(
                rustix::process::Pid::from_child(&self.0),
                rustix::process::Signal::TERM,
            );
            for _ in 0..100 {
                if let Ok(None) = self.0.try_wait() {
                    std::thread::sleep(std::time::Duration::from_millis(10));
                }
            }
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Xvfb {
    pub server: Running,
    pub display: String,
}

impl Xvfb {
    pub fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1600x1200x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = Running(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is not installed"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { server, display: format!(":{}", number.trim()) }
    }

    pub fn spawn(&self, command: &mut Command) -> Running {
        Running(command.env("DISPLAY", &self.display).stdin(Stdio::null()).spawn().unwrap())
    }

    /// Starts glasstty, and gives its window the keyboard.
    pub fn glasstty(&self, sandbox: &Sandbox, arguments: &[&str]) -> (Running, String) {
        let running = self.spawn(&mut sandbox.command(arguments));
        (running, self.focus("glasstty"))
    }

    /// Waits for a window with this in its title, gives it the keyboard and returns its id.
    pub fn focus(&self, title: &str) -> String {
        let find = || {
            self.xdotool(&["search", "--onlyvisible", "--name", title])
                .lines()
                .next()
                .map(String::from)
        };
        let window = eventually(|| format!("a window named {title}"), find);
        self.xdotool(&["windowfocus", "--sync", &window]);
        window
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .env("LC_ALL", "C.UTF-8")
            .args(arguments)
            .output();
        String::from_utf8_lossy(&output.expect("xdotool is not installed").stdout).into()
    }

    /// What a window shows.
    pub fn picture(&self, window: &str) -> Image {
        let output = Command::new("import")
            .env("DISPLAY", &self.display)
            .args(["-silent", "-window", window, "png24:-"])
            .output();
        Image::decode(&output.expect("ImageMagick is not installed").stdout)
    }
}
