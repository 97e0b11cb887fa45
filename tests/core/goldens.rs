//! Key scripts for the classic manners, each with the last screen that it gives.
//!
//! After a change that is meant to alter those screens, run this and read the diff:
//!
//! ```sh
//! GLASSTTY_REGENERATE=1 cargo test --test core goldens
//! ```

use crate::common::{self, Image, Sandbox};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// Plays `PROGRAM/NAME.keys`, with the arguments in `NAME.args` if there is one. A picture is
/// given as its checksum.
fn last_screen(script: &Path) -> String {
    let program = script.parent().unwrap().file_name().unwrap().to_str();
    let words = fs::read_to_string(script.with_extension("args")).unwrap_or_default();
    let command = program.filter(|&program| program != "menu");
    let arguments: Vec<_> = command.into_iter().chain(words.split_whitespace()).collect();
    let is_picture = script.file_name().unwrap().to_string_lossy().starts_with("vga-");
    let output = if is_picture { ["--screenshot", "last.png"] } else { ["--dump-text", "-"] };
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&arguments);
    // With no home, a headless run has a throwaway one, whose path no screen shows.
    command.env_remove("GLASSTTY_HOME").args(output).args(["--headless", "--classic", "--keys"]);
    let text = common::Ran(command.arg(script).output().unwrap()).success();
    if !is_picture {
        return text;
    }
    let pixels = Image::decode(&sandbox.read("last.png")).pixels;
    format!("pixels with the CRC-32 {:08x}\n", crc32fast::hash(pixels.as_flattened()))
}

#[test]
fn key_scripts_give_their_screens() {
    let files = paths_in(&common::data("goldens")).flat_map(|folder| paths_in(&folder));
    let scripts: Vec<_> = files.filter(|path| path.extension().unwrap() == "keys").collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let (golden, screen) = (script.with_extension("screen"), last_screen(&script));
        if env::var_os("GLASSTTY_REGENERATE").is_some() {
            fs::write(&golden, &screen).unwrap();
        }
        assert_eq!(screen, fs::read_to_string(&golden).unwrap(), "{}", script.display());
    }
}
