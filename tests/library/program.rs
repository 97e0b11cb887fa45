use crate::{common::Sandbox, console, text};
use glasstty::{ClickArea, ErrorKind, LineEditor, Program, hardware::*, testing::Rig};
use std::process::ExitCode;

fn program(arguments: &[&str]) -> Program {
    Program::new("test")
        .option("depth", "N", "")
        .option("seed", "WORD", "")
        .switch("easy", "")
        .argument("SAVE", "")
        .arguments([&["--headless"], arguments].concat())
}

#[test]
fn own_options_reach_the_program_and_win_over_glassttys() {
    let arguments = ["old", "--depth", "-3", "--easy", "--seed", "oak", "--glasstty-seed", "7"];
    let status = program(&arguments).run_on_dos(|machine| {
        assert_eq!((machine.option("depth"), machine.switch("easy")), (Ok(Some(-3)), true));
        assert_eq!(machine.option("SAVE"), Ok(Some("old".to_owned())));
        assert_eq!(machine.option("seed"), Ok(Some("oak".to_owned())));
        let expected = glasstty::Random::new(7).between(0..=1_000_000);
        assert_eq!(machine.random().between(0..=1_000_000), expected);
        Ok(())
    });
    assert_eq!(status, ExitCode::SUCCESS);
    let status = program(&[]).run_on_dos(|machine| {
        assert_eq!((machine.option::<u8>("depth"), machine.switch("easy")), (Ok(None), false));
        Ok(())
    });
    assert_eq!(status, ExitCode::SUCCESS);
}

#[test]
fn a_wrong_value_is_a_usage_error_that_quotes_it() {
    let error =
        Rig::new("").option("depth", "deep").build(console()).option::<u8>("depth").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Usage);
    assert!(error.to_string().starts_with("`deep` is no value for depth: "), "{error}");
}

#[test]
fn saves_last_from_run_to_run_in_the_home() {
    let sandbox = Sandbox::new();
    for expected in ["|", "||"] {
        let status =
            program(&["--home", sandbox.folder().to_str().unwrap()]).run_on_dos(|machine| {
                let add =
                    |old: Option<glasstty::Saved>| old.map_or("|".into(), |old| old.text + "|");
                assert_eq!(machine.saves("test", 1).update("runs", add)?, expected);
                Ok(())
            });
        assert_eq!(status, ExitCode::SUCCESS);
    }
    assert!(sandbox.text("programs/test/runs").starts_with("glasstty program-save 1 "));
}

#[test]
fn a_line_is_edited_in_place_on_a_console_and_on_a_terminal() {
    let terminal = Description::built_in("adm3a").unwrap().device(AdapterKind::Vga);
    for (device, shown) in [(console(), "Name: Zoë?"), (terminal, "Name: Zo??")] {
        let mut machine = Rig::new("oë☺xy<Backspace><Backspace><Home>Z\nno<Esc>").build(device);
        let mut editor = LineEditor::new(9);
        machine.print("Name: ").unwrap();
        assert_eq!(machine.read_line(&mut editor), Ok(Some("Zoë☺".into())));
        assert_eq!(text(&mut machine).trim_end(), shown);
        assert_eq!(machine.read_line(&mut editor), Ok(None));
    }
}

#[test]
fn a_click_on_an_offered_area_types_its_keys() {
    let mut machine = Rig::new("").clicking(&["Stay", "Go"]).build(console());
    machine.print("Stay Go").unwrap();
    machine.offer_click_areas([ClickArea::cells(0..1, 5..7, [Key::char('g'), Key::ENTER])]);
    assert_eq!([machine.key(), machine.key()], [Ok(Key::char('g')), Ok(Key::ENTER)]);
}

/// Each byte lights one pixel.
struct Plotter(Screen, Picture);

impl Device for Plotter {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&at| self.1.pixels_mut()[usize::from(at)] = 1);
    }

    fn frame(&mut self) -> Frame<'_> {
        Frame::of_text(&self.0).with_graphics(&self.1)
    }
}

#[test]
fn an_own_device_with_pixels_gets_a_screenshot() {
    let mut picture = Picture::new(7, 3);
    picture.palette_mut()[1] = Rgb(0x123456);
    let (sandbox, plotter) =
        (Sandbox::new(), Plotter(Screen::new(1, 1, Colouring::Blinking), picture));
    let shot = sandbox.path("shot.png");
    let status = program(&["--screenshot", shot.to_str().unwrap()])
        .run_on(plotter, |machine| machine.write(&[9]));
    assert_eq!(status, ExitCode::SUCCESS);
    let image = crate::common::Image::decode(&sandbox.read("shot.png"));
    assert_eq!((image.width, image.height), (7, 3));
    assert_eq!((image.at(2, 1), image.at(3, 1)), ([0x12, 0x34, 0x56], [0; 3]));
}
