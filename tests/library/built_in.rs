use crate::{
    common::{self, Sandbox},
    console, text,
};
use glasstty::{
    ErrorKind, Machine, Result,
    built_in::{self, BuiltIn},
    hardware::Frame,
    hosting::{MemoryStorage, Observer, Storage},
    testing::Rig,
};
use std::{cell::RefCell, fs, rc::Rc, time::Duration};

struct LastScreen(Rc<RefCell<String>>);

impl Observer for LastScreen {
    fn finish(&mut self, last: &Frame, _: Duration) -> Result<()> {
        self.0.replace(last.screen().text());
        Ok(())
    }
}

fn last_screen(rig: Rig, program: impl FnOnce(&mut Machine) -> Result<()>) -> String {
    let last = Rc::default();
    let mut machine = rig.observer(LastScreen(Rc::clone(&last))).build(console());
    assert!(program(&mut machine).unwrap_err().is_hang_up());
    machine.finish().unwrap();
    last.take()
}

#[test]
fn each_program_shows_what_its_command_does() {
    for (name, keys) in [
        ("adventure", "no\nin\ntake lamp\n"),
        ("rogue", " lljjhi"),
        ("master", "bbgg\nrryy\n"),
        ("wf", "10Ada\nst"),
        ("dday", "<Esc>ys"),
    ] {
        let keys = format!("<Seed 7><Now 2026-12-25T10:33:00><Graphics text>{keys}");
        let program: BuiltIn = name.parse().unwrap();
        let shown = last_screen(Rig::new(&keys), |machine| program.run(machine));
        assert_eq!(shown, Sandbox::new().screen(&[name], &keys), "{name}");
    }
    let error = "zork".parse::<BuiltIn>().unwrap_err().to_string();
    assert!(error.ends_with("adventure, rogue, master, wf, dday"), "{error}");
}

#[test]
fn a_game_that_was_hung_up_on_is_resumed_from_the_storage() {
    let storage = MemoryStorage::default();
    let play = |keys, program: BuiltIn| {
        last_screen(Rig::new(keys).storage(storage.clone()), |machine| program.run(machine))
    };
    let left = play("<Seed 7> lljj", BuiltIn::Rogue);
    let map = |screen: &str| Vec::from_iter(screen.lines().take(21).map(String::from));
    assert_eq!(map(&play("<Seed 8> y", BuiltIn::Rogue)), map(&left));
    play("no\nin\ntake lamp\n", BuiltIn::Adventure);
    assert!(play("yes\ninventory\n", BuiltIn::Adventure).contains("Brass lamp"));
}

#[test]
fn the_menus_notice_breaks_between_words() {
    let screen = last_screen(Rig::new(""), |machine| {
        machine.farewell("sevenths ".repeat(12));
        built_in::menu(machine)
    });
    assert_eq!(screen.matches("sevenths").count(), 12, "{screen}");
}

#[test]
fn an_opened_doom_save_is_patched_as_the_command_patches_it() {
    let [first, second] = ["choco-109-start.dsg", "dos-1.5-start.dsg"]
        .map(|name| fs::read(common::data("doom").join(name)).unwrap());
    // The same title, so that the second needs another name in the archive.
    let second = [&first[..24], &second[24..]].concat();
    let storage = MemoryStorage::default();
    for save in [&first, &second] {
        storage.write("mine.dsg", save).unwrap();
        let rig = Rig::new("e321\n<Esc>y").storage(storage.clone());
        last_screen(rig, |machine| built_in::patch_doom_save(machine, "mine.dsg"));
        let sandbox = Sandbox::new();
        sandbox.write("mine.dsg", save);
        sandbox.run(&["dday", "patch", "mine.dsg", "--health", "321"]).success();
        assert!(storage.read("mine.dsg").unwrap() == Some(sandbox.read("mine.dsg")));
    }
    let names = storage.names().unwrap();
    let is_game = |name: &&String| name.starts_with("GAMES/") && !name.contains("DDAY.");
    assert_eq!(names.iter().filter(is_game).count(), 2, "{names:?}");
    assert!(storage.read("GAMES/DDAY.BAK/MINE.DSG.001").unwrap() == Some(first));
}

#[test]
fn a_cpm_program_can_be_left_and_another_program_started() {
    // Prints `A`, then reads keys for ever.
    let code = [0x1e, b'A', 0x0e, 2, 0xcd, 5, 0, 0x0e, 1, 0xcd, 5, 0, 0xc3, 0x07, 0x01];
    let storage = MemoryStorage::default();
    storage.write("cpm/ECHO.COM", &code).unwrap();
    let mut machine = Rig::new("bc<Ctrl-]>q").storage(storage).build(console());
    let error = built_in::run_cpm(&mut machine, "cpm/ECHO.COM", &[]).unwrap_err();
    assert_eq!((error.kind(), text(&mut machine).trim()), (ErrorKind::Interrupted, "Abc"));
    let art = ["a.ans".to_owned()];
    let error = built_in::view_art(&mut machine, &art, |_| Ok(b"\x1b[31mred".into())).unwrap_err();
    assert_eq!((error.kind(), text(&mut machine).trim()), (ErrorKind::HangUp, "red"));
}
