//! The menus, driven by key scripts on the ANSI.SYS console.

mod clicking;
mod comforts;
mod editing;
mod installing;
mod slots;

use crate::{
    hardware::{Screen, adapter::AdapterKind, ansi_sys::AnsiSys},
    machine::testing::Rig,
    programs::dday::{self, samples::*, save::PlayerField},
    storage::{Disk, Files, faulty::Faulty},
};
use std::{cell::RefCell, rc::Rc};

/// The screen when the keys ran out.
struct LastScreen(Option<Screen>);

impl LastScreen {
    fn text(&self) -> String {
        self.0.as_ref().expect("D-Day has exited").text()
    }

    /// Runs of spaces count as one.
    fn has(&self, wanted: &str) -> bool {
        let squeeze = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        self.text().lines().any(|line| squeeze(line).contains(wanted))
    }

    #[track_caller]
    fn shows(&self, wanted: &[&str]) -> &Self {
        wanted.iter().for_each(|text| assert!(self.has(text), "no {text:?} in\n{}", self.text()));
        self
    }

    #[track_caller]
    fn lacks(&self, unwanted: &str) -> &Self {
        assert!(!self.has(unwanted), "{unwanted:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    fn cursor_is_on(&self, wanted: &str) {
        let screen = self.0.as_ref().unwrap();
        let row = screen.row_text(screen.cursor().row);
        let before: String = row.chars().take(screen.cursor().column + 1).collect();
        let field: String = before.chars().skip(before.len().saturating_sub(21)).collect();
        assert!(field.contains(wanted), "the cursor is after {before:?}");
    }
}

fn on_disk(keys: &str) -> Rig {
    Rig::new(keys).files(Rc::new(crate::storage::Disk))
}

impl TestComputer {
    fn play(&self, keys: &str) -> LastScreen {
        self.play_on(on_disk(keys))
    }

    fn play_classic(&self, keys: &str) -> LastScreen {
        self.play(&format!("<Classic on>{keys}"))
    }

    fn play_on(&self, rig: Rig) -> LastScreen {
        let last = Rc::new(RefCell::new(None));
        let seen = Rc::clone(&last);
        self.run(rig.player(move |frame| {
            seen.replace(Some(frame.screen().clone()));
            None
        }));
        LastScreen(last.take())
    }

    fn run(&self, rig: Rig) {
        let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
        let outcome = dday::run(&mut machine, &self.working(), &[]);
        let is_clear = machine.frame().screen().text().trim().is_empty();
        match outcome {
            Ok(()) => assert!(is_clear, "Exit clears the screen"),
            Err(error) => assert!(error.is_hang_up() && !is_clear, "{error}"),
        }
    }
}

fn many_games(count: usize) -> TestComputer {
    let pc = TestComputer::with(&[]);
    (1..=count).for_each(|number| pc.put(&format!("GAMES/G{number:02}"), POWERS));
    pc
}

#[test]
fn the_main_menu_ignores_strange_keys_and_exits_only_on_yes() {
    let pc = TestComputer::with(&[]);
    pc.play("zq7<Esc><F1>\n").shows(&["** Main-Menu **", "<X> Exit to DOS"]);
    pc.play("x").shows(&["Are you sure you want to exit (y/N) -> _"]);
    pc.play("x\n").lacks("Are you sure");
    assert!(pc.play("XY").0.is_none());
    for menu in ["l", "Px\n"] {
        pc.play(menu).shows(&["** No game files saved... Use slot file management first. **"]);
    }
    pc.play("p<Esc>").lacks("No game files");
}

#[test]
fn the_load_list_runs_down_balanced_columns() {
    many_games(10).play("l").lacks("G01 6-");
    many_games(15).play("l").shows(&["1-G01 9-G09", "7-G07 15-G15"]);
    many_games(18).play("l").shows(&["9-G09 18-G18"]).lacks("more not shown");
    let pc = many_games(62);
    pc.put("GAMES/G02", FOUR_PLAYERS);
    pc.put("GAMES/A.TXT", b"");
    pc.play("l").shows(&["2-G02 4P 17-G17", "15-G15 30-G30 45-G45 60-G60", "2 more not shown"]);
    pc.play(&format!("p{}", "+".repeat(70))).shows(&["Game 60 - G60", "2 more not shown"]);
    pc.play("prZZ\n").shows(&["Game 62 - ZZ"]);
}

#[test]
fn loading_moves_through_the_slots() {
    let pc = TestComputer::with(&[
        ("GAMES/BAD", b"junk"),
        ("GAMES/GOOD", START),
        ("doomsav0.dsg", DOLLS),
    ]);
    pc.play("l").shows(&["Game # for slot 1: __", "1 holds DOLLS"]).lacks("slot 2: __");
    pc.play("l2<Up>").shows(&["Game # for slot 8: __"]).lacks("slot 1: __");
    pc.play_classic("l").shows(&["Game # for slot 1: __"]).lacks("for slot 2");
    pc.play_classic("l2<Up>").shows(&["Game # for slot 6: __"]).lacks("for slot 5");
    pc.play("l9\n0\n").shows(&["Game # for slot 1: __"]);
    pc.play("l2<Esc>").shows(&["Game # for slot 1: __"]);
    pc.play("l1\n2\n").shows(&["* Invalid *"]);
    assert_eq!(pc.names(""), ["DDAY.DAT", "doomsav0.dsg"]);
    pc.play("l1<Left>2\n\n+2\n").shows(&["slot 1: 2 GOOD", "slot 4: 2 GOOD", "slot 5: __"]);
    assert!(pc.holds("doomsav0.dsg", START) && pc.holds("doomsav3.dsg", START));
    assert!(pc.holds("GAMES/DDAY.BAK/DOOMSAV0.DSG.001", DOLLS));
}

#[test]
fn every_screen_fits_in_24_rows() {
    let pc = many_games(61);
    pc.put("doomsav0.dsg", &titled(NODE_1, "G01"));
    let scripts = ["", "x", "i", "i2", "i9 ", "s", "s1y", "sta", "l", "p", "pe", "pd", "ps."];
    for keys in scripts.into_iter().chain(["sp", "lp-", "<Classic on>s", "<Classic on>l"]) {
        let [tall, short] = [25, 24].map(|rows| pc.play(&format!("<Rows {rows}>{keys}")));
        assert!(short.0.as_ref().unwrap().cursor().row < 24);
        let [tall, short] = [tall.text(), short.text()];
        let [mut tall, short] = [&tall, &short].map(|text| text.lines().collect::<Vec<_>>());
        tall.swap(23, 24);
        assert_eq!((&tall, short[24]), (&short, ""), "{keys}");
    }
}

#[test]
fn hostile_titles_stay_text_and_stay_in_the_games_folder() {
    let pc = TestComputer::with(&[
        ("doomsav0.dsg", &titled(START, "../X")),
        ("doomsav1.dsg", &titled(START, "\x1b[2J\r\n\x07\x08\tEND")),
        (
            "doomsav2.dsg",
            &[&titled(START, "/")[..], b"\xdd\xda", &b"\x1b[1;1H\n".repeat(6)[..40]].concat(),
        ),
    ]);
    let mut expected: Vec<_> = pc.snapshot().into_keys().collect();
    pc.play("sa").shows(&["Slot 1 - ../X", "Slot 2 - ?[2J?????END 1 player ** Saved **"]);
    pc.play("p").shows(&["** Patch Sub-menu **", "_ - ?[1;1H??[1;1H"]);
    expected.extend(
        ["DDAY.LST", "_", "__2J____", "___X"].map(|name| format!("pc/GAMES/{name}").into()),
    );
    expected.sort();
    assert_eq!(pc.snapshot().into_keys().collect::<Vec<_>>(), expected);
}

#[test]
fn where_nothing_can_be_written_each_command_says_so_and_nothing_changes() {
    let pc = TestComputer::with(&[
        ("doomsav0.dsg", START),
        ("../floppy/doomsav1.dsg", POWERS),
        ("GAMES/COOP", NODE_1),
        ("GAMES/COOP.NC2", NODE_2),
    ]);
    let before = pc.snapshot();
    let play = |keys: &str| pc.play_on(Rig::new(keys).files(Rc::new(Faulty::new(0..usize::MAX))));
    for keys in
        ["s1", "sd1y", "sla", "l1\n", "pm<Esc>y", "pc2\n", "pdX\n", "prX\n", "pxy", "i<Esc>y"]
    {
        play(keys).shows(&["Can't open file!", "free some"]);
        play(&format!("{keys}<Esc>")).lacks("Can't open file!").lacks("Saved");
    }
    play("stay").shows(&["** Error **"]);
    play("pm<Esc>y<Esc>").shows(&["Health 65535", "not written yet"]);
    assert_eq!(pc.snapshot(), before);
}

#[test]
fn no_run_of_keys_panics_or_loses_a_save() {
    let keys = "s l p i a a d t e m c r v y y y n 1 1 2 2 3 5 6 7 8 9 . + - # <Space> <Esc> <Esc> \
        <Esc> <Enter> <Enter> <Enter> <Up> <Down> <Left> <Right> <Ctrl-d> <Backspace>";
    let keys: Vec<_> = keys.split_whitespace().collect();
    for seed in 0..24 {
        let pc = TestComputer::with(&[
            ("doomsav0.dsg", NODE_1),
            ("doomsav2.dsg", b"junk"),
            ("../floppy/doomsav0.dsg", NODE_2),
            ("GAMES/QUAD", FOUR_PLAYERS),
            ("GAMES/QUAD.NC3", FOUR_PLAYERS),
            ("GAMES/SOLO", DOLLS),
        ]);
        let mut saves = pc.snapshot();
        saves.retain(|path, _| !path.ends_with("DDAY.DAT"));
        let mut random = crate::Random::new(seed);
        // Without the install menu, the backups stay in one place.
        let usable: Vec<_> = keys.iter().filter(|&&key| key != "i" || seed % 4 == 3).collect();
        let script: String = (0..250).map(|_| **random.pick(&usable).unwrap()).collect();
        let manners = if seed < 12 { "<Classic on>" } else { "<Classic off>" };
        let script = format!("{manners}{}{script}", ["s", "l", "p", "i"][seed as usize % 4]);
        pc.play(&script);
        let kept = [pc.snapshot().into_values().collect(), pc.backups()].concat();
        assert!(seed % 4 == 3 || saves.values().all(|save| kept.contains(save)), "{script}");
    }
}
