//! Buttons for fingers, double clicks, and clicks that slip.

use super::console;
use glasstty::{
    ClickArea, Error, LineEditor, Machine, Result, built_in::BuiltIn, hardware::*, hosting::*,
    testing::Rig,
};
use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

/// What a host was told.
#[derive(Default)]
struct Seen {
    labels: Vec<String>,
    gave_up_mouse: bool,
}

/// Each event comes so many milliseconds after the last.
struct TimedUser {
    events: VecDeque<(u64, Event)>,
    time: Duration,
    seen: Rc<RefCell<Seen>>,
}

impl Host for TimedUser {
    fn capabilities(&self) -> Capabilities {
        let mut it = Capabilities::default();
        it.buttons = true;
        it
    }

    fn time(&self) -> Duration {
        self.time
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        Ok(())
    }

    fn wait(&mut self, _: &Frame, limit: Option<Duration>) -> Result<Event> {
        let (delay, _) = self.events.front_mut().ok_or_else(Error::hang_up)?;
        let limit = limit.map_or(u64::MAX, |limit| limit.as_millis() as u64 + 1);
        let waited = limit.min(*delay);
        *delay -= waited;
        self.time += Duration::from_millis(waited);
        Ok(self.events.pop_front_if(|(delay, _)| *delay == 0).map_or(Event::Timeout, |it| it.1))
    }

    fn show_buttons(&mut self, buttons: &[Button]) {
        self.seen.borrow_mut().labels = buttons.iter().map(|it| it.label.clone()).collect();
    }

    fn set_input_mode(&mut self, mode: InputMode) {
        self.seen.borrow_mut().gave_up_mouse |= mode.clicks;
    }
}

fn machine_with(events: impl Into<VecDeque<(u64, Event)>>) -> (Machine, Rc<RefCell<Seen>>) {
    let seen = Rc::default();
    let user = TimedUser { events: events.into(), time: Duration::ZERO, seen: Rc::clone(&seen) };
    (MachineBuilder::new(user).seed(1).build(console()).unwrap(), seen)
}

fn click(row: usize, column: usize) -> Event {
    Event::Click(Click::Cell(Position::new(row, column)))
}

fn tap(label: &str, x: i32) -> Event {
    Event::Button { label: label.into(), at: Some(Point::new(x, 500)) }
}

fn keys(machine: &mut Machine) -> String {
    std::iter::from_fn(|| machine.key().ok()).map(|key| key.to_string()).collect()
}

#[test]
fn an_area_is_labelled_by_its_text_or_else_by_its_keys() {
    let (mut machine, seen) = machine_with([(0, tap("Fire (2)", 0))]);
    machine.print("┌──────┐\r\n│ Fire │ Fire   Leave").unwrap();
    let [a, b] = ['a', 'b'].map(Key::char);
    machine.offer_click_areas([
        ClickArea::cells(0..3, 0..8, [a]),
        ClickArea::cells(1..2, 9..13, [b]),
        ClickArea::cells(1..2, 16..99, [Key::ESC]),
        ClickArea::cells(9..10, 0..5, [a]),
        ClickArea::cells(9..10, 5..9, [a, b, Key::ENTER]),
        ClickArea::pixels(Rect::new(0, 0, 9, 9), [Key::char('x').with_alt()]),
        ClickArea::cells(1..2, 0..8, [Key::TAB]).labelled(""),
        ClickArea::cells(0..usize::MAX, 0..usize::MAX, [Key::SPACE]),
        ClickArea::button("Give up", [Key::ESC]),
    ]);
    assert_eq!(keys(&mut machine), "b");
    assert_eq!(seen.borrow().labels, ["Fire", "Fire (2)", "ab Enter", "Alt-x", "Space", "Give up"]);
}

#[test]
fn buttons_with_no_place_leave_a_terminal_its_mouse() {
    let (mut machine, seen) = machine_with([(0, click(3, 3)), (900, tap("Enter", 0))]);
    machine.offer_click_areas([ClickArea::button("Quit", [Key::ESC])]);
    assert_eq!(machine.any_key(), Ok(Key::SPACE));
    assert_eq!(machine.read_line(&mut LineEditor::new(9)), Ok(Some(String::new())));
    assert_eq!(seen.borrow().labels, ["Type…", "Enter", "Erase", "Cancel", "Quit"]);
    assert!(!seen.borrow().gave_up_mouse);
    machine.offer_click_areas([ClickArea::cells(0..1, 0..1, [Key::ESC])]);
    assert!(seen.borrow().gave_up_mouse);
}

#[test]
fn a_group_shows_its_choices_until_one_is_pressed() {
    let rig = Rig::new("").pressing(&["Take", "Cancel", "Take", "Lamp", "Look"]);
    let mut machine = rig.build(console());
    machine.offer_click_areas([
        ClickArea::group("Take", [ClickArea::button("Lamp", [Key::char('t')])]),
        ClickArea::button("Look", [Key::char('l')]),
    ]);
    assert_eq!(keys(&mut machine), "tl");
}

#[test]
fn a_button_that_is_no_longer_offered_does_nothing() {
    let (mut machine, _) = machine_with([(0, tap("Yes", 0)), (0, tap("Spin", 99))]);
    machine.offer_click_areas([ClickArea::button("Spin", [Key::char('s')])]);
    assert_eq!(keys(&mut machine), "s");
}

#[test]
fn a_second_click_counts_only_on_the_same_screen_or_later_or_elsewhere() {
    let area = |columns, key| ClickArea::cells(0..1, columns, [Key::char(key)]).labelled("Go");
    for (first, next, events, expected) in [
        (area(0..9, 'a'), area(0..9, 'b'), [(0, click(0, 1)), (90, click(0, 1))], "b"),
        (area(0..9, 'a').once(), area(0..9, 'b'), [(0, click(0, 1)), (90, click(0, 1))], ""),
        (area(0..9, 'a'), area(0..8, 'b'), [(0, click(0, 1)), (490, click(0, 2))], ""),
        (area(0..9, 'a'), area(0..8, 'b'), [(0, click(0, 1)), (510, click(0, 1))], "b"),
        (area(0..9, 'a'), area(0..8, 'b'), [(0, click(0, 1)), (90, click(0, 5))], "b"),
        (area(0..9, 'a'), area(0..8, 'b'), [(0, tap("Go", 10)), (90, tap("Go", 20))], ""),
        (area(0..9, 'a'), area(0..8, 'b'), [(0, tap("Go", 10)), (90, tap("Go", 60))], "b"),
    ] {
        let (mut machine, _) = machine_with(events.clone());
        machine.offer_click_areas([first]);
        assert_eq!(machine.key(), Ok(Key::char('a')));
        machine.offer_click_areas([next]);
        assert_eq!(keys(&mut machine), expected, "{events:?}");
    }
}

#[test]
fn each_quick_click_steps_a_setting_in_set_up() {
    let f2 = Event::Key(Key::new(KeyCode::Function(2)));
    let events = [(0, f2), (0, click(1, 70)), (90, click(1, 70)), (90, click(1, 70))];
    let [quick, slow] = [1, 10].map(|slowness| {
        let events = events.iter().map(|(delay, event)| (delay * slowness, event.clone()));
        let seen = Rc::<RefCell<Seen>>::default();
        let user = TimedUser { events: events.collect(), time: Duration::ZERO, seen: seen.clone() };
        keys(&mut MachineBuilder::new(user).seed(1).with_set_up().build(console()).unwrap());
        seen.take().labels
    });
    assert!(slow.contains(&"Close Set-Up".into()) && !slow.contains(&"Baud: no limit".into()));
    assert_eq!(quick, slow);
}

#[test]
fn a_small_slip_is_a_click_and_a_drag_selects() {
    let (mut device, mut display) = (console(), PixelDisplay::default());
    device.write(b"one two");
    let frame = device.frame();
    display.draw(&frame, (640, 480), Moment::Lit);
    for (to, clicked, selected) in [(9, Some(click(0, 0)), None), (20, None, Some("one"))] {
        display.mouse(MouseReport::Press(7, 9), &frame);
        display.mouse(MouseReport::Drag(to, 9), &frame);
        assert_eq!(display.mouse(MouseReport::Release, &frame), clicked);
        assert_eq!(display.selected_text(&frame).as_deref(), selected);
    }
}

/// The last screen of a built-in program.
fn last_screen(program: &str, rig: Rig) -> String {
    let mut machine = rig.storage(MemoryStorage::default()).build(console());
    let _ = program.parse::<BuiltIn>().unwrap().run(&mut machine);
    machine.frame().screen().text()
}

#[test]
fn the_buttons_of_the_five_programs_do_what_their_keys_do() {
    let rogue = [
        "Continue",
        "Down left",
        "Run…",
        "Right",
        "Search",
        "Throw",
        "Left",
        "Cancel",
        "Wear",
        "No armour",
        "Drop",
        "Armour",
        "Cancel",
        "More…",
        "Quit for good",
        "No",
        "Pack",
    ];
    let adventure =
        ["No", "In", "Take…", "Take keys", "Out", "Drop…", "Drop keys", "Undo", "NE", "Inventory"];
    let wf = ["2", "1", "Hard", "Enter", "Cancel", "Pass", "More…", "Rename a player…", "Player 2"];
    for (program, opening, labels, keys) in [
        ("rogue", "", &rogue[..], " bLsth<Esc>W%d]<Esc>Qni"),
        ("rogue", "<Classic on>", &rogue[..5], " bLs"),
        ("adventure", "", &adventure, "no\nin\ntake keys\nout\ndrop keys\nundo\nne\ninventory\n"),
        ("adventure", "<Classic on>", &adventure[..5], "no\nin\ntake keys\nout\n"),
        (
            "master",
            "",
            &["Blue", "Red", "Take it back", "Leave", "No", "Hint"],
            "lr<Backspace><Esc>n?",
        ),
        ("master", "<Classic on>", &["Blue", "Red", "Red", "Black", "Guess"], "lrrb\n"),
        ("wf", "<Graphics text>", &wf, "21h\n<Esc>p<F1>2"),
        ("dday", "", &["Hot Edit", "Exit to Main menu & save", "No"], "8<Esc>n"),
    ] {
        let pressed = last_screen(program, Rig::new(opening).pressing(labels));
        assert_eq!(pressed, last_screen(program, Rig::new(&format!("{opening}{keys}"))));
        assert_ne!(pressed, last_screen(program, Rig::new(opening)));
    }
}

#[test]
fn a_name_in_wf_is_accepted_and_changed_by_clicks() {
    let labels = ["(2)", "(0)", "(OK)", "(OK)", "(P)", "Names"];
    let screen = last_screen("wf", Rig::new("<Graphics text>").clicking(&labels));
    assert!(screen.contains("New name for player 2?"), "{screen}");
}
