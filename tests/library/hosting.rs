use crate::console;
use glasstty::{
    Error, Result,
    built_in::{self, BuiltIn},
    hardware::*,
    hosting::*,
};
use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

/// A window that nobody sees. Its clones share it.
#[derive(Clone, Default)]
struct Window(Rc<RefCell<WindowState>>);

#[derive(Default)]
struct WindowState {
    keys: VecDeque<Key>,
    appearance: Appearance,
    description: String,
    /// The description at each wait for a key.
    seen: Vec<String>,
}

impl Window {
    fn typing(keys: impl IntoIterator<Item = Key>) -> Self {
        Self(Rc::new(RefCell::new(WindowState {
            keys: keys.into_iter().collect(),
            ..Default::default()
        })))
    }
}

impl Host for Window {
    fn capabilities(&self) -> Capabilities {
        let mut it = Capabilities::default();
        (it.window, it.pixels, it.descriptions, it.virtual_time) = (true, true, true, true);
        it
    }

    fn time(&self) -> Duration {
        Duration::ZERO
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        Ok(())
    }

    fn wait(&mut self, _: &Frame, limit: Option<Duration>) -> Result<Event> {
        match limit {
            Some(_) => Ok(Event::Timeout),
            None => {
                let state = &mut *self.0.borrow_mut();
                state.seen.push(state.description.clone());
                state.keys.pop_front().map(Event::Key).ok_or_else(Error::hang_up)
            }
        }
    }

    fn describe_picture(&mut self, text: &Screen) {
        self.0.borrow_mut().description = text.text();
    }

    fn appearance(&self) -> Appearance {
        self.0.borrow().appearance.clone()
    }

    fn set_appearance(&mut self, appearance: Appearance) {
        self.0.borrow_mut().appearance = appearance;
    }
}

#[test]
fn what_set_up_saves_is_the_next_machines_unless_a_setting_is_given() {
    let storage = MemoryStorage::default();
    let builder = |window| MachineBuilder::new(window).storage(storage.clone()).with_set_up();
    let keys = [F2, Key::DOWN, Key::DOWN, Key::RIGHT, Key::char('s')];
    let mut machine = builder(Window::typing(keys)).build(console()).unwrap();
    assert!(built_in::menu(&mut machine).unwrap_err().is_hang_up());

    let window = Window::default();
    builder(window.clone()).build(console()).unwrap();
    assert!(window.appearance().crt);
    builder(window.clone())
        .setting("CRT", "off")
        .setting("phosphor", "amber")
        .build(console())
        .unwrap();
    assert_eq!(
        (window.appearance().crt, window.appearance().phosphor),
        (false, Some(Phosphor::Amber))
    );
}

#[test]
fn mistakes_in_settings_and_scripts_are_named() {
    let builder = || MachineBuilder::new(Window::default());
    let storage = MemoryStorage::default();
    storage.write("config.toml", b"\ncrt = 7").unwrap();
    for (builder, expected) in [
        (Ok(builder().setting("phosfor", "amber")), "did you mean `phosphor`?"),
        (Ok(builder().setting("face", "vt101")), "no terminal named `vt101`"),
        (Ok(builder().setting("emulate", "vt101")), "no terminal named `vt101`"),
        (Ok(builder().storage(storage)), "config.toml, line 2: `crt` takes true or false"),
        (builder().script("a\r\n<Upp>"), "the key script, line 2: "),
    ] {
        let error = builder.and_then(|builder| builder.build(console())).err().unwrap();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn wf_in_graphics_is_described_as_the_text_game_shows_it() {
    let window = Window::default();
    let mut machine = MachineBuilder::new(window.clone()).build(console()).unwrap();
    assert!(BuiltIn::Wf.run(&mut machine).is_err() && machine.frame().graphics().is_some());
    let in_text = crate::common::Sandbox::new().screen(&["wf", "--graphics", "text"], "");
    assert_eq!(window.0.borrow().description, in_text);
}

const F2: Key = Key::new(KeyCode::Function(2));

/// Each description that WF's graphics get while these keys are pressed.
fn descriptions_of_wf(keys: impl IntoIterator<Item = Key>) -> Vec<String> {
    let window = Window::typing(keys);
    let mut machine = MachineBuilder::new(window.clone()).with_set_up().build(console()).unwrap();
    assert!(BuiltIn::Wf.run(&mut machine).unwrap_err().is_hang_up());
    window.0.take().seen
}

#[test]
fn set_up_over_graphics_is_described_until_it_closes() {
    let [before, during, after] = &descriptions_of_wf([F2, Key::ESC])[..] else { panic!() };
    assert!(during.contains("SET-UP") && !before.contains("SET-UP"), "{during}");
    assert_eq!(after, before);
}

#[test]
fn set_up_says_why_the_phosphor_does_not_show_on_a_colour_screen() {
    let seen = descriptions_of_wf([F2, Key::DOWN]);
    assert!(seen[1].contains("This screen is in colour"), "{}", seen[1]);
    assert!(!seen[2].contains("This screen is in colour"), "{}", seen[2]);
}

#[test]
fn the_first_step_from_no_limit_gives_a_usable_baud_rate() {
    for (arrow, speed) in [(Key::RIGHT, " 9600 "), (Key::LEFT, " 38400 ")] {
        let seen = descriptions_of_wf([&[F2][..], &[Key::DOWN; 5], &[arrow]].concat());
        assert!(seen.last().unwrap().contains(speed), "{}", seen.last().unwrap());
    }
}

#[test]
fn wf_refuses_the_letters_of_a_name_that_it_cannot_draw() {
    for script in ["10ZoëСаша", "10\n<Alt-1>ZoëСаша"] {
        let screen = crate::common::Sandbox::new().screen(&["wf", "--graphics", "text"], script);
        assert!(screen.contains("Zoë") && !screen.contains("ë?"), "{screen}");
        assert!(screen.contains("Latin letters"), "{screen}");
    }
}

#[test]
fn copying_only_what_changed_keeps_a_surface_equal_to_the_display() {
    let (mut display, mut surface) = (PixelDisplay::default(), Vec::new());
    let mut devices = ["ansi.sys", "osborne1"]
        .map(|name| Description::built_in(name).unwrap().device(AdapterKind::Vga));
    let mut random = glasstty::Random::new(2);
    for step in 0..48_usize {
        let mut appearance = display.appearance().clone();
        appearance.crt = step % 16 >= 8;
        display.set_appearance(appearance);
        let device = &mut devices[step / 3 % 2];
        device.write(&[*random.pick(b"ab\n\t").unwrap(), b'#']);
        let size = [(320, 200), (150, 300)][step / 12 % 2];
        let picture = display.draw(&device.frame(), size, Moment::Lit);
        if surface.len() != picture.pixels.len() {
            surface = vec![u32::MAX; picture.pixels.len()];
        }
        let changed = picture.changed.unwrap();
        for row in changed.rows {
            let span = row * picture.width + changed.columns.start
                ..row * picture.width + changed.columns.end;
            surface[span.clone()].copy_from_slice(&picture.pixels[span]);
        }
        assert!(surface == picture.pixels, "step {step}");
    }
}
