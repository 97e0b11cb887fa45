use super::*;
use crate::storage::{Disk, Folders};
use std::fs;

fn read(source: &str) -> Result<Vec<Setting>> {
    file::parse(source.as_bytes(), &Disk, Path::new("home/config.toml"))
}

/// From `name=value` pairs. A name alone has no value.
fn layer(pairs: &str) -> Vec<Setting> {
    let setting = |pair: &str| match pair.split_once('=') {
        Some((name, value)) => Setting::new(name.parse().unwrap(), value).unwrap(),
        None => Setting::unset(pair.parse().unwrap()),
    };
    pairs.split_whitespace().map(setting).collect()
}

#[test]
fn the_place_where_the_screen_shows_is_replaced_as_a_whole() {
    const PORT: &str = "patch=wy50 line=/dev/ttyS0 baud=1200";
    for (file, given, expected) in [
        (PORT, "", "window=off patch=wy50 line=/dev/ttyS0 baud=1200"),
        (PORT, "window=on", "window=on patch line baud"),
        (PORT, "window=off baud=300", "window=off patch line baud=300"),
        (PORT, "patch=vt52", "patch=vt52 line baud=1200"),
        (PORT, "line=/dev/ttyS1", "patch=wy50 line=/dev/ttyS1 baud=1200"),
        ("window=on baud=1200", "window=off", "window=off baud=1200"),
        ("window=on", "patch=vt52", "window=off patch=vt52"),
    ] {
        let settings = Settings::merge(&layer(file), &[], &layer(given));
        for setting in layer(expected) {
            assert_eq!(settings.get(setting.name), setting, "{file}, then {given}");
        }
    }
}

#[test]
fn a_script_that_had_pixels_keeps_the_files_protocol() {
    for (file, expected) in [("graphics=sixel", Graphics::Sixel), ("graphics=text", Graphics::Auto)]
    {
        assert_eq!(Settings::merge(&layer(file), &layer("graphics=auto"), &[]).graphics, expected);
    }
}

#[test]
fn every_example_in_the_template_changes_its_setting_and_reads_back() {
    assert_eq!(read(&file::template()), Ok(Vec::new()));
    for &name in SettingName::ALL {
        let prefix = format!("#{} = ", name.as_str());
        let template = file::template();
        let line = template.lines().find(|line| line.starts_with(&prefix)).unwrap();
        let layer = read(&line[1..]).unwrap();
        assert_eq!(layer, [Settings::merge(&layer, &[], &[]).get(name)]);
        assert_ne!(layer, [Settings::default().get(name)]);
    }
}

#[test]
fn values_are_read_as_people_write_them() {
    let file = read("Window = true\ncrt = 'yes'\nphosphor = 'Amber'\nscale = '3'\nfont = 'a.psf'");
    let font = Setting::new(SettingName::Font, Path::new("home").join("a.psf")).unwrap();
    assert_eq!(file, Ok([layer("window=on crt=on phosphor=amber scale=3"), vec![font]].concat()));
}

#[test]
fn mistakes_name_the_line_and_a_remedy() {
    for (source, expected) in [
        ("\nphosfor = 'amber'", "line 2: there is no setting `phosfor`; did you mean `phosphor`?"),
        ("adapter = 'cga'", "line 1: `adapter` takes one of 'vga', 'ega', 'hercules'"),
        ("scale = 0", "line 1: `scale` takes a whole number from 1 to 8"),
        ("font = 5", "line 1: `font` takes text in 'single quotes'"),
        ("crt = true\nCRT = false", "line 2: `crt` is set twice"),
        ("crt = true\nphosphor = amber", "line 2: "),
        ("novel = 1\nversion = 2", "line 2: these settings are for a newer glasstty"),
        ("window = true\npatch = 'wy50'", "line 2: `window` and `patch`"),
    ] {
        let message = read(source).unwrap_err().to_string();
        assert!(message.starts_with(&format!("home/config.toml, {expected}")), "{message}");
    }
}

fn saved(old: &[u8], changes: &str) -> (Result<&'static str>, Vec<u8>) {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("config.toml");
    fs::write(&path, old).unwrap();
    (save(&Disk, &Folders::under(home.path()), &layer(changes)), fs::read(path).unwrap())
}

#[test]
fn saving_keeps_comments_and_other_settings() {
    let old = "# Mine\r\nPhosphor = 'green' # easy\r\n# Slow\r\nbaud = 300 # why\r\nfont = 'a.psf'\r\n# Big\r\nscale = 2\r\n# End\r\n";
    let new = "# Mine\r\nPhosphor = \"amber\" # easy\r\n# Slow\r\n# why\r\nfont = 'a.psf'\r\ncrt = true\r\n# Big\r\n# End\r\n";
    assert_eq!(saved(old.as_bytes(), "phosphor=amber baud scale crt=on").1, new.as_bytes());
}

#[test]
fn saving_keeps_the_bytes_of_a_comment_in_any_encoding() {
    for old in [&b"# caf\xe9 \x85\ncrt = true\n"[..], "\u{feff}# кафе\nfont = 'é.psf'\n".as_bytes()]
    {
        let new = [old, "emulate = \"ёж\"\n".as_bytes()].concat();
        assert_eq!(saved(old, "emulate=ёж").1, new);
    }
    let utf_16 = Vec::from_iter("\u{feff}# café\n".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(saved(&utf_16, "crt=on").1, "crt = true\n# café\n".as_bytes());
}

#[test]
fn a_real_terminal_keeps_its_speed() {
    let old = b"patch = 'wy50'\nbaud = 9600\n";
    let (notice, new) = saved(old, "baud");
    assert!(notice.unwrap().contains("except for baud") && new == old);
}

#[test]
fn a_newer_or_mistaken_file_is_left_as_it_is() {
    for old in ["version = 2\n", "phosfor = 'amber'\n"] {
        let (outcome, new) = saved(old.as_bytes(), "crt=on");
        assert!(outcome.is_err() && new == old.as_bytes(), "{old}");
    }
}
