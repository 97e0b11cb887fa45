use super::{testing::Rig, *};
use crate::hardware::{AdapterKind, Key, Point, Position, Rect};

const TICK: Duration = Duration::from_millis(100);

fn machine(script: &str) -> Machine {
    Rig::new(script).build(Box::new(AnsiSys::new(AdapterKind::Vga)))
}

#[test]
fn a_scripted_key_never_cuts_an_animation_short() {
    let mut machine = machine("a<Wait 500>b");
    assert_eq!(machine.key_within(TICK), Ok(None));
    assert_eq!((machine.key(), machine.elapsed()), (Ok(Key::char('a')), TICK));
    assert_eq!((machine.key(), machine.elapsed()), (Ok(Key::char('b')), 6 * TICK));
    assert_eq!(machine.key().unwrap_err().kind(), ErrorKind::HangUp);
}

#[test]
fn a_timed_key_comes_at_its_time_and_outlasts_a_pause() {
    let mut machine = machine("<At 150>a<At 200>b<At 61000>c");
    assert_eq!(machine.key_within(TICK), Ok(None));
    assert_eq!(machine.key_within(TICK), Ok(Some(Key::char('a'))));
    assert_eq!(machine.elapsed(), Duration::from_millis(150));
    machine.pause(TICK).unwrap();
    assert_eq!(machine.key_within(TICK), Ok(Some(Key::char('b'))));
    assert_eq!(machine.key(), Ok(Key::char('c')));
    assert_eq!(machine.now().to_string(), "2026-12-25T10:34:01");
}

#[test]
fn ctrl_c_ends_a_pause_and_every_wait_after_it() {
    let mut machine = machine("<At 50><Ctrl-c>a");
    assert_eq!(machine.pause(TICK).unwrap_err().kind(), ErrorKind::Interrupted);
    assert!(machine.key().unwrap_err().is_hang_up());
    machine.start_program(Box::new(AnsiSys::new(AdapterKind::Vga)));
    assert_eq!(machine.key(), Ok(Key::char('a')));
}

#[test]
fn a_program_that_only_polls_is_hung_up_on() {
    let mut machine = machine("<At 3600000>a b");
    let mut keys = Vec::new();
    let error = loop {
        match machine.key_within(Duration::from_secs(1)) {
            Ok(key) => keys.extend(key),
            Err(error) => break error,
        }
    };
    assert_eq!((error.kind(), keys), (ErrorKind::HangUp, vec![Key::char('a')]));
    assert_eq!(machine.elapsed().as_secs() / 60, 70);
}

#[test]
fn a_click_types_the_keys_of_its_area() {
    let mut clicks = [
        Click::Cell(Position::new(2, 9)),
        Click::Cell(Position::new(2, 8)),
        Click::Pixel(Point::new(30, 10)),
        Click::Pixel(Point::new(29, 10)),
    ]
    .into_iter();
    let rig = Rig::new("").player_with_mouse(move |_| clicks.next().map(Event::Click));
    let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
    machine.offer_click_areas([
        ClickArea::cells(2..3, 4..9, [Key::char('a'), Key::ENTER]),
        ClickArea::pixels(Rect::new(10, 10, 20, 5), [Key::ESC]),
    ]);
    let keys: Vec<_> = std::iter::from_fn(|| machine.key().ok()).collect();
    assert_eq!(keys, [Key::char('a'), Key::ENTER, Key::ESC]);
}

#[test]
fn the_device_goes_on_under_an_overlay() {
    let top_row = |frame: &Frame| frame.screen().row_text(0).chars().next().map(Key::char);
    let rig = Rig::new("").player(top_row);
    let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
    machine.print("a").unwrap();
    let view = machine.frame().to_still();
    machine.set_overlay(Some(view));
    machine.print("\rb").unwrap();
    assert_eq!(machine.key(), Ok(Key::char('a')));
    machine.set_overlay(None);
    assert_eq!(machine.key(), Ok(Key::char('b')));
}

#[test]
fn ctrl_c_is_only_a_key_to_a_guest() {
    let mut machine = machine("<At 50><Ctrl-c>");
    machine.prefer_keys(|keys| keys.is_guest = true);
    machine.pause(TICK).unwrap();
    assert_eq!(machine.key(), Ok(Key::CTRL_C));
}

#[test]
fn a_scripted_hang_up_ends_a_pause() {
    let mut machine = machine("<At 150><HangUp>");
    assert_eq!(machine.pause(TICK), Ok(()));
    assert_eq!(machine.pause(TICK).unwrap_err().kind(), ErrorKind::HangUp);
    assert_eq!(machine.elapsed(), Duration::from_millis(150));
}

/// Its user presses a key every ten seconds, and the wall clock gains an hour before the second.
struct SleepingLaptop(u32);

impl Host for SleepingLaptop {
    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
    }

    fn time(&self) -> Duration {
        Duration::from_secs(10) * self.0
    }

    fn local_time(&self) -> Option<LocalTime> {
        Some(LocalTime::from_seconds(if self.0 < 2 { 0 } else { 3600 }).after(self.time()))
    }

    fn show(&mut self, _: &Frame) -> Result<()> {
        Ok(())
    }

    fn wait(&mut self, _: &Frame, _: Option<Duration>) -> Result<Event> {
        self.0 += 1;
        Ok(Event::Key(Key::SPACE))
    }
}

#[test]
fn a_live_run_follows_the_wall_clock_and_its_recording_does_the_same() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("keys");
    let times = |machine: &mut Machine| {
        [(); 3].map(|()| machine.key().map(|_| machine.now().time()).unwrap())
    };
    let start = "2026-12-25T10:33:00".parse().unwrap();
    let file = crate::storage::OutputFile::create(&path).unwrap();
    let recording = crate::host::record::KeyRecording::new(file, 1, start, Manners::Classic, "");
    let rig = Rig::new("").observer(recording).host(SleepingLaptop(0));
    let live = times(&mut rig.build(Box::new(AnsiSys::new(AdapterKind::Vga))));
    assert_eq!(live, [(10, 33, 10), (11, 33, 20), (11, 33, 30)]);
    assert_eq!(times(&mut machine(&std::fs::read_to_string(path).unwrap())), live);
}

#[test]
fn rows_follow_the_script_and_never_fall_below_24() {
    let mut machine = machine("<Rows 24>a<Rows 40>b<Rows 10>c");
    let rows = [(); 3].map(|()| machine.key().map(|_| machine.visible_rows()).unwrap());
    assert_eq!(rows, [24, 25, 24]);
}

#[test]
fn a_seed_gives_the_numbers_that_recorded_scripts_rely_on() {
    let mut machine = machine("<Seed 7>");
    assert_eq!([(); 4].map(|()| machine.random().below(1000)), [681, 796, 860, 308]);
}
