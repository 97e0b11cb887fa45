//! One rule merges the settings for the command and for a host of the library, and Set-Up saves only
//! what was changed.

use crate::common::Sandbox;
use glasstty::{Error, Result, built_in, hardware::*, hosting::*};
use std::time::Duration;

/// Presses each key in turn, after doing what stands beside it, and then hangs up.
struct Typist(Vec<(Box<dyn FnOnce()>, Key)>);

impl Typist {
    fn typing(text: &str) -> Self {
        Self(text.chars().map(|key| (Box::new(|| ()) as _, Key::from_ascii(key))).collect())
    }
}

impl Host for Typist {
    fn capabilities(&self) -> Capabilities {
        let mut it = Capabilities::default();
        (it.pixels, it.virtual_time) = (true, true);
        it
    }

    fn time(&self) -> Duration {
        Duration::ZERO
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        Ok(())
    }

    fn wait(&mut self, _: &Frame, limit: Option<Duration>) -> Result<Event> {
        if limit.is_some() {
            return Ok(Event::Timeout);
        }
        let (before, key) =
            (!self.0.is_empty()).then(|| self.0.remove(0)).ok_or_else(Error::hang_up)?;
        before();
        Ok(Event::Key(key))
    }
}

fn console() -> Box<dyn Device> {
    Box::new(AnsiSys::new(AdapterKind::Vga))
}

/// Whether the manners are classic, and whether there are pixels.
type Outcome = (bool, bool);

fn by_command(file: &str, script: &str, given: &[(&str, &str)]) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", file);
    sandbox.write("in.keys", script);
    let mut arguments = vec!["master", "--headless", "--keys", "in.keys", "--record-keys", "-"];
    for setting in given {
        match *setting {
            ("classic", "on") => arguments.push("--classic"),
            ("classic", "off") => arguments.push("--no-classic"),
            (_, value) => arguments.extend(["--graphics", value]),
        }
    }
    let recorded = sandbox.run(&arguments).success();
    (recorded.contains("<Classic on>"), recorded.contains("<Graphics pixels>"))
}

fn by_library(file: &str, script: &str, given: &[(&str, &str)]) -> Outcome {
    let storage = MemoryStorage::default();
    storage.write("config.toml", file.as_bytes()).unwrap();
    let builder =
        MachineBuilder::new(Typist::typing("\x1b")).storage(storage).script(script).unwrap();
    let builder = given.iter().fold(builder, |builder, (name, value)| builder.setting(name, value));
    let mut machine = builder.build(console()).unwrap();
    // Only under classic manners does Esc leave MASTER with no question.
    (built_in::BuiltIn::Master.run(&mut machine).is_ok(), machine.shows_pixels())
}

#[test]
fn the_defaults_yield_to_the_file_then_a_script_and_then_what_is_given() {
    const FILE: &str = "classic = true\ngraphics = 'text'";
    const OTHER_FILE: &str = "classic = false\ngraphics = 'sixel'";
    const SCRIPT: &str = "<Classic on><Graphics text>";
    const OTHER_SCRIPT: &str = "<Classic off><Graphics pixels>";
    const GIVEN: &[(&str, &str)] = &[("classic", "on"), ("graphics", "text")];
    const OTHER_GIVEN: &[(&str, &str)] = &[("classic", "off"), ("graphics", "auto")];
    let (changed, usual) = ((true, false), (false, true));
    for (file, script, given, expected) in [
        ("", "", &[][..], usual),
        (FILE, "", &[], changed),
        (OTHER_FILE, SCRIPT, &[], changed),
        (FILE, OTHER_SCRIPT, &[], usual),
        (FILE, SCRIPT, OTHER_GIVEN, usual),
        (OTHER_FILE, OTHER_SCRIPT, GIVEN, changed),
    ] {
        assert_eq!(by_command(file, script, given), expected, "{file} {script} {given:?}");
        assert_eq!(by_library(file, script, given), expected, "{file} {script} {given:?}");
    }
}

#[test]
fn set_up_saves_only_its_own_changes_onto_the_file_as_it_is_then() {
    let storage = MemoryStorage::default();
    storage.write("config.toml", b"classic = false\n").unwrap();
    let (mut typist, editor) = (Typist::typing("sjl"), storage.clone());
    let edit = move || editor.write("config.toml", b"click = true # mine\n").unwrap();
    typist.0.push((Box::new(edit), Key::char('s')));
    let builder = MachineBuilder::new(typist).storage(storage.clone()).with_set_up();
    let mut machine = builder.setting("adapter", "ega").build(console()).unwrap();
    assert!(built_in::menu(&mut machine).unwrap_err().is_hang_up());
    assert_eq!(
        storage.read("config.toml").unwrap().unwrap(),
        b"click = true # mine\nsound = false\n"
    );
}

#[test]
fn the_menus_options_last_for_the_visit_and_s_keeps_them() {
    let sandbox = Sandbox::new();
    let has_six_colours = |screen: String| screen.contains("1296 goals");
    assert!(has_six_colours(sandbox.screen(&[], "ojl<Esc>m?")));
    assert!(!has_six_colours(sandbox.screen(&["master"], "?")));
    assert!(sandbox.screen(&[], "ojls").contains("Saved in config.toml"));
    assert!(has_six_colours(sandbox.screen(&["master"], "?")));
    assert!(sandbox.screen(&["master", "--colours", "2"], "?").contains("16 goals"));
}

#[test]
fn the_menus_options_outlast_the_menu_on_a_host_that_starts_it_again() {
    let mut machine = MachineBuilder::new(Typist::typing("ojl\x1bqm?")).build(console()).unwrap();
    built_in::menu(&mut machine).unwrap();
    assert!(built_in::menu(&mut machine).unwrap_err().is_hang_up());
    assert!(machine.frame().screen().text().contains("1296 goals"));
}

#[test]
fn an_invisible_character_in_the_settings_is_named() {
    for (text, expected) in [
        ("crt = true\nsound\u{a0}= false", "line 2: this line has a no-break space (U+00A0)"),
        ("sound =\u{a0}false", "line 1: this line has a no-break space (U+00A0)"),
        ("\u{200b}sound = false", "line 1: this line has an invisible character (U+200B)"),
        ("sound false # a\u{a0}comment", "write each setting as `name = value`"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("home/config.toml", text);
        let message = sandbox.run(&["master", "--headless"]).0.stderr;
        let message = String::from_utf8_lossy(&message);
        assert!(message.contains(expected), "{message}");
    }
}
