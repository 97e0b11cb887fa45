//! Drives the real binary: through pipes, on a pty, in tmux and under Xvfb.

#![allow(dead_code, reason = "each test target uses its own part")]

#[cfg(unix)]
pub mod pty;
pub mod tmux;
pub mod xvfb;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_glasstty");

/// A file under `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// A file or folder of other people's data, which is not kept in the project.
pub fn reference_data(name: &str) -> PathBuf {
    let folder = std::env::var_os("GLASSTTY_REFERENCE_DATA").expect("set GLASSTTY_REFERENCE_DATA");
    fs::canonicalize(Path::new(&folder).join(name)).expect("the reference data is incomplete")
}

/// Polls until `found` gives something. The limit is only there to end a failing test.
pub fn eventually<T>(what: impl Fn() -> String, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {}", what());
        thread::sleep(Duration::from_millis(15));
    }
}

/// An empty working folder, with a home for glasstty inside it.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    /// Creates the file's folder too.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Any program, in this folder, with an environment that the tester's own cannot disturb.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder()).env("GLASSTTY_HOME", self.path("home"));
        command.env("TERM", "xterm-256color").env("LC_ALL", "C.UTF-8");
        for name in ["NO_COLOR", "COLORTERM", "DISPLAY", "WAYLAND_DISPLAY", "TMUX"] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with_input(arguments, b"")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> Ran {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // The program need not read it all.
            scope.spawn(move || drop(stdin.write_all(input)));
            Ran(child.wait_with_output().unwrap())
        })
    }

    /// The last screen of a headless run of this key script.
    pub fn screen(&self, arguments: &[&str], keys: &str) -> String {
        self.write("test.keys", keys);
        self.run(&[arguments, &["--headless", "--keys", "test.keys", "--dump-text", "-"]].concat())
            .success()
    }

    /// The last picture of such a run, and its screen.
    pub fn screenshot(&self, arguments: &[&str], keys: &str) -> (Image, String) {
        let screen = self.screen(&[arguments, &["--screenshot", "shot.png"]].concat(), keys);
        (Image::decode(&self.read("shot.png")), screen)
    }
}

pub struct Ran(pub Output);

impl Ran {
    /// Standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(
            self.0.status.success(),
            "{}: {}",
            self.0.status,
            String::from_utf8_lossy(&self.0.stderr)
        );
        String::from_utf8_lossy(&self.0.stdout).into()
    }

    /// Standard error of a run that must have ended with this status.
    #[track_caller]
    pub fn failure(self, status: i32) -> String {
        let message = String::from_utf8_lossy(&self.0.stderr).into_owned();
        assert_eq!(self.0.status.code(), Some(status), "{message}");
        message
    }
}

/// A decoded PNG.
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn decode(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut samples).unwrap();
        let pixels = samples.chunks_exact(info.color_type.samples());
        let pixels =
            pixels.map(|pixel| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3])).collect();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    /// Left, top, width and height, from the first pixel that is not black to the last.
    pub fn lit_area(&self) -> Option<[usize; 4]> {
        let is_lit = |pixel: &[u8; 3]| *pixel != [0; 3];
        let (first, last) =
            (self.pixels.iter().position(is_lit)?, self.pixels.iter().rposition(is_lit)?);
        let (left, top) = (first % self.width, first / self.width);
        Some([left, top, (last % self.width + 1).checked_sub(left)?, last / self.width + 1 - top])
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }
}
