//! Rogue and Adventure on the PC, and choosing between it and a terminal.

use crate::common::{Sandbox, tmux::Tmux};
use std::collections::BTreeSet;

const EGA: (usize, usize) = (640, 350);
const WALLS: char = '═';

fn vram(arguments: &[&str], keys: &str) -> Vec<[u8; 2]> {
    let sandbox = Sandbox::new();
    sandbox.screen(&[arguments, &["--seed", "1", "--dump-vram", "vram"]].concat(), keys);
    sandbox.read("vram").as_chunks().0.into()
}

/// The attribute of the last place where this text starts.
fn attribute_of(cells: &[[u8; 2]], text: &str) -> u8 {
    let is_text = |cells: &&[[u8; 2]]| cells.iter().map(|cell| cell[0]).eq(text.bytes());
    cells.windows(text.len()).rfind(is_text).unwrap_or_else(|| panic!("no {text}"))[0][1]
}

#[test]
fn each_of_the_five_has_a_colour_picture_on_the_ega() {
    for program in ["rogue", "adventure", "master", "wf", "dday"] {
        let (image, _) = Sandbox::new().screenshot(&[program, "--adapter", "ega"], "");
        let colours = BTreeSet::from_iter(&image.pixels);
        assert_eq!((image.width, image.height), EGA, "{program}");
        assert!(colours.len() >= 4, "{program}");
    }
}

#[test]
fn only_an_adapter_on_the_command_line_or_the_choice_itself_selects_the_pc() {
    const FROM_MENU: &[&str] = &[];
    for (file, arguments, keys, is_pc) in [
        ("adapter = 'ega'", &["rogue"][..], " ", false),
        ("emulate = 'wy50'", &["rogue", "--adapter", "ega"], " ", true),
        ("play-on = 'PC'", &["rogue"], " ", true),
        ("play-on = 'pc'", &["rogue", "--emulate", "wy50"], " ", false),
        ("", &["--adapter", "vga"], "2 ", true),
        ("", &["--adapter", "vga", "--emulate", "wy50"], "2 ", false),
        ("", &["--emulate", "wy50"], "c2 ", true),
        ("", FROM_MENU, "cc2 ", false),
        ("", FROM_MENU, "<F2>cq2 ", true),
        ("", FROM_MENU, "<At 0><Set-Up adapter ega>2 ", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("home/config.toml", file);
        let screen = sandbox.screen(arguments, keys);
        assert!(screen.contains("Level: 1"), "{screen}");
        assert_eq!(screen.contains(WALLS), is_pc, "{file} {arguments:?} {keys}");
    }
}

#[test]
fn the_choice_shows_in_the_menu_is_saved_and_replays() {
    let sandbox = Sandbox::new();
    assert!(sandbox.screen(&[], "").contains("C Play on: terminal"));
    for keys in ["c2 ", "<F2>cq2 "] {
        let played = Sandbox::new().screen(&["--record-keys", "-"], keys);
        let recording = &played[played.find("<Seed").unwrap()..];
        assert!(Sandbox::new().screen(&[], recording).contains(WALLS), "{recording}");
    }
    assert!(sandbox.screen(&[], "<F2>csq").contains("C Play on: PC"));
    assert!(sandbox.screen(&["rogue"], "").contains('█'));
    // A script reaches the same fields as it did before there was this choice.
    sandbox.screen(&[], "<F2>kklklsq");
    let file = sandbox.text("home/config.toml");
    for line in ["adapter = \"ega\"", "emulate = \"adm31\"", "play-on = \"terminal\""] {
        assert!(file.contains(line), "{file}");
    }
}

#[test]
fn classic_manners_keep_the_plain_pictures_on_the_pc() {
    for (program, keys) in [("rogue", " lll"), ("adventure", "no\nin\n")] {
        let cells = vram(&[program, "--adapter", "ega", "--classic"], keys);
        assert!(cells.iter().all(|&[code, attribute]| code.is_ascii() && attribute == 7));
    }
}

#[test]
fn hercules_has_bright_and_underlined_text() {
    let pack = vram(&["rogue", "--adapter", "hercules"], " i");
    let shown = ["Weapons", "mace", "ration"].map(|text| attribute_of(&pack, text));
    assert_eq!(shown, [0x09, 0x0f, 0x07]);
}

#[test]
fn adventure_has_an_ink_for_rooms_things_danger_and_the_player() {
    let cells = vram(&["adventure", "--adapter", "ega"], "no\nin\nxyzzy\n");
    let inks = ["This is a well house", "brass lamp", "utterly dark", "> xyzzy"];
    let inks = BTreeSet::from(inks.map(|text| attribute_of(&cells, text)));
    assert_eq!(inks.len(), 4);
}

#[test]
fn adventures_bar_stays_on_the_last_visible_row_and_out_of_the_text() {
    let keys = format!("no\n{}in\n", "in\nout\n".repeat(6));
    let lines = |screen: String| Vec::from_iter(screen.trim_end().lines().map(String::from));
    let plain = lines(Sandbox::new().screen(&["adventure"], &keys));
    for (device, rows) in
        [("ansi.sys", 25), ("ansi.sys", 24), ("xterm-color", 24), ("ansi-bbs", 25)]
    {
        let script = format!("<Rows {rows}>{keys}");
        let mut shown = lines(Sandbox::new().screen(&["adventure", "--emulate", device], &script));
        assert_eq!(shown.len(), rows);
        let bar = shown.pop().unwrap();
        assert!(
            bar.contains("well house") && bar.ends_with("Score: 32 of 350   Turns: 13"),
            "{bar}"
        );
        assert!(plain.ends_with(&shown), "{shown:#?}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_colour_editions_fit_a_terminal_of_24_rows() {
    let sandbox = Sandbox::new();
    let rogue = Tmux::glasstty(&sandbox, "rogue --adapter ega --seed 7 --no-sound");
    rogue.wait_for("Hit any key");
    rogue.text(" ?");
    assert!(rogue.wait_for("-- More --").contains("Commands"));
    let sandbox = Sandbox::new();
    let adventure = Tmux::glasstty(&sandbox, "adventure --adapter ega --seed 1 --no-sound");
    adventure.wait_for("Don Woods");
    for line in ["no", "in", "take all", "out"] {
        adventure.text(line);
        adventure.keys(&["Enter"]);
    }
    assert!(adventure.wait_for("Turns: 6").lines().nth(23).unwrap().contains("Score"));
}
