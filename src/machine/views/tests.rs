use crate::{
    Machine,
    hardware::{AdapterKind, Description, Frame, Key, KeyCode, Position},
    machine::{Click, Event, ViewCommand, testing::Rig},
};
use std::{cell::RefCell, num::NonZeroU32, rc::Rc};

const F2: Key = Key::new(KeyCode::Function(2));
const ESCAPE: Key = Key { ctrl: true, ..Key::char(']') };

type Screens = Rc<RefCell<Vec<String>>>;

/// A machine whose user does these things, and the screen that showed before each.
fn machine_on(terminal: &str, events: Vec<Event>) -> (Machine, Screens) {
    let (screens, mut events) = (Screens::default(), events.into_iter());
    let seen = Rc::clone(&screens);
    let player = move |frame: &Frame| {
        seen.borrow_mut().push(frame.screen().text());
        events.next()
    };
    let device = Description::built_in(terminal).unwrap().device(AdapterKind::Vga);
    (Rig::new("").player_with_mouse(player).build(device), screens)
}

fn typed(text: &str) -> Vec<Event> {
    text.chars().map(Key::from_ascii).map(Event::Key).collect()
}

fn keys(machine: &mut Machine) -> String {
    std::iter::from_fn(|| machine.key().ok()).map(|key| key.to_string()).collect()
}

#[test]
fn set_up_changes_and_saves_settings_without_the_program_knowing() {
    let events = [typed("a"), vec![Event::Key(F2)], typed("lljjjlsqb")].concat();
    let (mut machine, screens) = machine_on("tvi925", events);
    machine.settings.has_set_up = true;
    machine.print("The game").unwrap();
    assert_eq!(keys(&mut machine), "ab");
    assert_eq!(machine.settings().baud, NonZeroU32::new(19200));
    assert_eq!(machine.settings().emulate, Some("adm31".into()));
    let saved = crate::settings::file::load(&*machine.files(), machine.folders()).unwrap();
    assert_eq!(
        Vec::from_iter(saved.iter().map(|it| it.to_string())),
        ["baud 19200", "emulate adm31"]
    );
    let screens = screens.borrow();
    assert!(screens[2].starts_with("The game") && screens[2].contains("SET-UP"), "{}", screens[2]);
    assert!(screens[2].contains("--window adds") && !screens[2].contains("Full screen"));
    assert_eq!(screens.last(), screens.first());
}

#[test]
fn a_click_changes_its_field() {
    let click = |row, column| Event::Click(Click::Cell(Position::new(row, column)));
    let (mut machine, _) = machine_on("tvi925", vec![Event::Key(F2), click(2, 70), click(1, 59)]);
    machine.settings.has_set_up = true;
    assert_eq!(keys(&mut machine), "");
    assert_eq!(
        (machine.settings().sound, machine.settings().baud),
        (false, NonZeroU32::new(38400))
    );
}

#[test]
fn f2_stays_with_a_program_that_has_not_asked_and_with_an_old_classic_recording() {
    assert_eq!(keys(&mut machine_on("tvi925", vec![Event::Key(F2)]).0), "<F2>");
    let old_recording = "<Seed 1><Now 2026-12-25T10:33:00><Rows 24><Graphics text><At 5>";
    for (opening, expected) in [("", "a"), ("<Classic on>", "a"), (old_recording, "<F2>qa")] {
        let device = Description::built_in("adm3a").unwrap().device(AdapterKind::Vga);
        let mut machine = Rig::new(&format!("{opening}<F2>qa")).build(device);
        machine.settings.has_set_up = true;
        assert_eq!(keys(&mut machine), expected);
    }
}

#[test]
fn a_guest_keeps_f2_and_every_key_after_its_escape_key_but_those_reserved() {
    let events = [vec![Event::Key(F2)], typed("\x1dx\x1d\x1ds\x1dsqa")].concat();
    let (mut machine, _) = machine_on("tvi925", events);
    machine.settings.has_set_up = true;
    machine.prefer_keys(|keys| keys.is_guest = true);
    machine.reserve_keys_after(ESCAPE, &[(Key::char('s'), ViewCommand::SetUp)]);
    assert_eq!(keys(&mut machine), "<F2><Ctrl-]>x<Ctrl-]><Ctrl-]>sa");
}

#[test]
fn a_paste_is_typed_without_its_control_codes() {
    let paste = Event::Paste("go\tin\x1b[2J\x03\r\né\n".into());
    assert_eq!(keys(&mut machine_on("adm31", vec![paste]).0), "go in[2J<Enter>é<Enter>");
}

#[test]
fn a_paste_that_would_be_commands_needs_a_yes_and_a_huge_one_is_refused() {
    let paste = |text: &str| vec![Event::Paste(text.into())];
    let events =
        [paste("Qy"), typed("n"), paste("hj"), typed("y"), paste(&"x".repeat(40_000)), typed("y")];
    let (mut machine, screens) = machine_on("tvi925", events.concat());
    machine.prefer_keys(|keys| keys.asks_before_pasting = true);
    assert_eq!(keys(&mut machine), "hj");
    assert!(
        screens.borrow()[1].contains("2 characters") && screens.borrow()[5].contains("too long")
    );
}

#[test]
fn every_model_keeps_what_scrolls_away_and_any_key_returns() {
    for terminal in Description::built_in_names() {
        let scroll = |rows_back| Event::Scroll { rows_back };
        let events = [vec![scroll(3), scroll(1000), Event::Key(Key::PAGE_DOWN)], typed("a")];
        let (mut machine, screens) = machine_on(terminal, events.concat());
        machine.keep_scrollback();
        (1..=100).for_each(|number| machine.print(&format!("\r\nline {number}")).unwrap());
        assert_eq!(keys(&mut machine), "a", "{terminal}");
        let screens = screens.borrow();
        let last_lines: Vec<_> =
            screens.iter().map(|screen| screen.lines().last().unwrap()).collect();
        let page = screens[0].lines().count() - 1;
        let expected = [100, 97, page, 2 * page, 100].map(|number| format!("line {number}"));
        assert_eq!(last_lines, expected, "{terminal}");
    }
}
