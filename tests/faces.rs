//! The look and sound of terminals, through the command line.

mod common;

use common::{Image, Sandbox};
use glasstty::hardware::Description;

const PANGRAM: &str = "Sphinx of black quartz, judge my vow: 0123456789";
const ZORBA: &str = "name = 'Zorba'\nclear = '^Z'\nmove = '\\EY{row+32}{col+32}'\n";

fn shot(sandbox: &Sandbox, terminal: &str, text: &str, options: &[&str]) -> Image {
    sandbox.write("text", text);
    sandbox.screenshot(&[&["type", "text", "--emulate", terminal], options].concat(), "").0
}

fn size(image: &Image) -> (usize, usize) {
    (image.width, image.height)
}

/// A rectangle of the picture, with `#` for each pixel that is not black.
fn dots(
    image: &Image,
    (left, top): (usize, usize),
    (width, height): (usize, usize),
) -> Vec<String> {
    let dot = |x, y| if image.at(x, y) == [0; 3] { '.' } else { '#' };
    (top..top + height).map(|y| (left..left + width).map(|x| dot(x, y)).collect()).collect()
}

/// A raw font of eight lines, in which every glyph is one dot at the top left.
fn one_dot_font() -> Vec<u8> {
    [0x80, 0, 0, 0, 0, 0, 0, 0].repeat(256)
}

#[test]
fn each_terminal_has_the_raster_of_the_real_one() {
    let sandbox = Sandbox::new();
    for (terminal, text, raster) in [
        ("adm3a", "", (560, 216)),
        ("adm31", "", (800, 288)),
        ("tvi912", "", (1120, 240)),
        ("tvi920", "", (1120, 240)),
        ("tvi950", "", (1120, 250)),
        ("wy50", "", (800, 338)),
        ("wy50", "\x1b`;", (1188, 338)),
        ("wy60", "", (800, 416)),
        ("wy60", "\x1b`;", (1188, 416)),
        ("kaypro", "", (560, 240)),
        ("kaypro84", "", (640, 400)),
        ("c128", "", (640, 200)),
        ("vt52", "", (720, 240)),
        ("vt100", "", (800, 240)),
        ("vt100", "\x1b[?3h", (1188, 240)),
        ("h19", "", (640, 250)),
        ("osborne1", "", (416, 240)),
        ("hz1500", "", (720, 264)),
        ("ansi.sys", "", (720, 400)),
    ] {
        assert_eq!(size(&shot(&sandbox, terminal, text, &[])), raster, "{terminal}");
    }
    assert_eq!(size(&shot(&sandbox, "vt100", "", &["--aspect"])), (800, 600));
    assert_eq!(size(&shot(&sandbox, "osborne1", "", &["--aspect"])), (416, 312));
    assert_eq!(size(&shot(&sandbox, "adm3a", "", &["--aspect"])), (560, 391));
}

#[test]
fn no_two_terminals_look_alike_but_those_that_share_a_tube() {
    let (sandbox, mut seen) = (Sandbox::new(), std::collections::HashMap::new());
    for terminal in
        Description::built_in_names().filter(|name| !["tvi920", "ansi-bbs"].contains(name))
    {
        let twin = seen.insert(shot(&sandbox, terminal, PANGRAM, &[]).pixels, terminal);
        assert_eq!(twin, None, "{terminal}");
    }
}

#[test]
fn the_pcs_face_gives_every_terminal_one_picture() {
    let sandbox = Sandbox::new();
    let expected = Image::decode(&std::fs::read(common::data("pc-face.png")).unwrap());
    sandbox.write("zorba.toml", ZORBA);
    assert!(shot(&sandbox, "zorba.toml", PANGRAM, &[]).pixels == expected.pixels);
    for terminal in ["adm3a", "tvi912", "wy50", "kaypro", "vt52", "vt100"] {
        let picture = shot(&sandbox, terminal, PANGRAM, &["--face", "pc"]);
        assert!(picture.pixels == expected.pixels, "{terminal}");
    }
    sandbox.write("home/config.toml", "face = 'PC'");
    assert!(shot(&sandbox, "h19", PANGRAM, &[]).pixels == expected.pixels);
}

#[test]
fn a_face_is_named_inherited_or_chosen() {
    let sandbox = Sandbox::new();
    let vt52 = shot(&sandbox, "vt52", PANGRAM, &[]).pixels;
    sandbox.write("named.toml", format!("{ZORBA}face = 'VT52'"));
    sandbox.write("like.toml", format!("{ZORBA}[face]\nlike = 'vt52'"));
    sandbox.write("based.toml", "base = 'vt52'");
    for file in ["named.toml", "like.toml", "based.toml"] {
        assert!(shot(&sandbox, file, PANGRAM, &[]).pixels == vt52, "{file}");
        assert!(shot(&sandbox, "wy50", PANGRAM, &["--face", file]).pixels == vt52, "{file}");
    }
    let dos = shot(&sandbox, "ansi.sys", PANGRAM, &[]).pixels;
    sandbox.write("home/config.toml", "face = 'vt52'");
    assert!(shot(&sandbox, "ansi.sys", PANGRAM, &[]).pixels == dos);
    let message = sandbox.run(&["rogue", "--headless", "--face", "vt53"]).failure(2);
    assert!(message.contains("--face") && message.contains("vt52"), "{message}");
}

#[test]
fn the_users_font_and_phosphor_win_over_a_face() {
    let sandbox = Sandbox::new();
    let colour = |image: Image| image.pixels.into_iter().find(|&pixel| pixel != [0; 3]);
    assert_eq!(colour(shot(&sandbox, "vt100", "x", &[])), Some([0xcc; 3]));
    assert_eq!(
        colour(shot(&sandbox, "vt100", "x", &["--phosphor", "amber"])),
        Some([0xf4, 0xa8, 0])
    );
    sandbox.write("dot.f08", one_dot_font());
    let picture = shot(&sandbox, "vt100", "x", &["--font", "dot.f08"]);
    assert_eq!(size(&picture), (720, 200));
    assert_eq!(dots(&picture, (0, 0), (9, 2)), ["#........", "........."]);
}

#[test]
fn a_description_finds_its_font_beside_itself_and_shapes_its_dots() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/dot.f08", one_dot_font());
    sandbox.write("mine/base.toml", "base = 'vt100'\n[face]\nfont = 'dot.f08'");
    sandbox.write("other.toml", "base = 'mine/base.toml'");
    let picture = shot(&sandbox, "other.toml", "x", &[]);
    assert_eq!(size(&picture), (800, 192));
    assert_eq!(dots(&picture, (0, 0), (10, 2)), ["....##....", ".........."]);
}

#[test]
fn a_bad_face_or_font_gets_its_file_line_and_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("short.psf", "not a font");
    for (lines, line, remedy) in [
        ("face = 'vt101'", 2, "did you mean `vt100`?"),
        ("face = 7", 2, "write [face]"),
        ("[face]\nphosfor = 'amber'", 3, "did you mean `phosphor`?"),
        ("[face]\nphosphor = 'blue'", 3, "write one of \"green\", \"amber\", \"white\""),
        ("[face]\nclear = '^Z'", 3, "move it above the first [table]"),
        ("[face]\ntypeface = '9x9'", 3, "write one of \"5x7\""),
        ("[face]\ncell = '7x9'", 3, "write it like cell = [7, 9]"),
        ("[face]\ncell = [4, 9]", 3, "a cell from [5, 7] to [16, 32]"),
        ("[face]\ncell = [7, 33]", 3, "a cell from [5, 7] to [16, 32]"),
        ("[face]\ntop = 3", 3, "a number from 0 to 2"),
        ("[face]\nunderline = 9", 3, "a number from 0 to 8"),
        ("[face]\ncursor_lines = [8, 9]", 3, "a number from 0 to 8"),
        ("[face]\ncursor_blink = [0, 0]", 3, "a number from 1 to 255"),
        ("[face]\naspect = [9, 1]", 3, "within 3 to 1"),
        ("[face]\nbell = 440", 3, "bell = { hertz = 1000, milliseconds = 200 }"),
        ("[face]\nclick = { hertz = 440 }", 3, "click = { hertz = 1000, milliseconds = 200 }"),
        ("[face]\n\nfont = 'short.psf'", 4, "short.psf: it has no PSF header"),
        ("[face]\nfont = 'missing.psf'", 3, "missing.psf"),
        ("[face]\ntypeface = '5x7'\nfont = 'short.psf'", 4, "keep one"),
        ("model = 'ansi.sys'\nface = 'vt52'", 3, "remove `face`"),
    ] {
        sandbox.write("bad.toml", format!("base = 'adm3a'\n{lines}"));
        let message = sandbox.run(&["rogue", "--headless", "--emulate", "bad.toml"]).failure(1);
        assert!(message.contains(&format!("bad.toml, line {line}, ")), "{lines}: {message}");
        assert!(message.contains(remedy), "{lines}: {message}");
    }
}

#[test]
fn a_wyse_shows_the_hosts_message_above_its_text() {
    let sandbox = Sandbox::new();
    let picture = shot(&sandbox, "wy50", "\x1bFFDX\rFDX", &[]);
    let word = |column: usize, row: usize| dots(&picture, (column * 10, row * 13), (30, 12));
    assert!(word(0, 1).concat().contains('#'));
    assert_eq!([word(0, 0), word(32, 0)], [word(0, 1), word(0, 1)]);
    assert!(!dots(&picture, (0, 25 * 13), (800, 13)).concat().contains('#'));
}

#[test]
fn a_gif_has_the_face_and_aspect_repeats_its_lines() {
    let sandbox = Sandbox::new();
    for (options, expected) in [(&[][..], [1120, 240]), (&["--aspect"], [1120, 960])] {
        shot(&sandbox, "tvi912", PANGRAM, &[&["--record", "run.gif"], options].concat());
        let header = sandbox.read("run.gif");
        assert_eq!([6, 8].map(|at| u16::from_le_bytes([header[at], header[at + 1]])), expected);
    }
}

/// The length in milliseconds of what a run sounded, and how many cycles it had.
fn sound(sandbox: &Sandbox, arguments: &[&str], keys: &str) -> (usize, usize) {
    sandbox.screen(&[arguments, &["--record-sound", "run.wav"]].concat(), keys);
    let wav = sandbox.read("run.wav");
    let samples: Vec<_> = wav[44..].as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    let sounding = samples.iter().filter(|&&sample| sample != 0).count();
    let cycles = samples.windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count();
    ((sounding as f64 / 44.1).round() as usize, cycles)
}

#[test]
fn each_face_rings_its_own_bell() {
    let sandbox = Sandbox::new();
    sandbox.write("bell", "\x07");
    for (options, expected) in [
        (&["--emulate", "tvi912"][..], (500, 604)),
        (&["--emulate", "h19"], (200, 200)),
        (&["--emulate", "tvi912", "--face", "h19"], (200, 200)),
        (&["--emulate", "tvi912", "--face", "pc"], (120, 108)),
        (&["--emulate", "ansi.sys"], (120, 108)),
    ] {
        let heard = sound(&sandbox, &[&["type", "bell"], options].concat(), "<Wait 600>");
        // The last cycle may be cut short.
        assert!(
            heard.0 == expected.0 && heard.1.abs_diff(expected.1) <= 1,
            "{options:?}: {heard:?}"
        );
    }
}

#[test]
fn keys_click_only_when_asked_and_on_a_pc_only_when_asked_for_the_run() {
    let sandbox = Sandbox::new();
    let keys = "<Wait 50>n<Wait 50>o<Wait 50>";
    let heard = |arguments: &[&str]| sound(&sandbox, arguments, keys).0;
    assert_eq!(heard(&["adventure", "--emulate", "h19"]), 0);
    assert_eq!(heard(&["adventure", "--emulate", "h19", "--click"]), 12);
    sandbox.write("home/config.toml", "click = true");
    assert_eq!(heard(&["adventure", "--emulate", "vt100"]), 2);
    assert_eq!(heard(&["adventure", "--emulate", "vt100", "--no-click"]), 0);
    assert_eq!(heard(&["adventure", "--emulate", "ansi.sys"]), 0);
    assert!(heard(&["adventure", "--emulate", "ansi.sys", "--click"]) > 0);
    sandbox.write("bell", "\x07");
    assert_eq!(heard(&["type", "bell", "--emulate", "h19"]), 200, "the bell is not cut short");
}
