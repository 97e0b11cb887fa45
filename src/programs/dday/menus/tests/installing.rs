use super::*;

fn settings(pc: &TestComputer) -> String {
    String::from_utf8(pc.read("DDAY.DAT")).unwrap()
}

#[test]
fn the_defaults_are_enough_in_a_folder_of_saves() {
    let pc = TestComputer::bare(&[("DOOMSAV1.DSG", START)]);
    pc.play("<Esc>").shows(&[
        "<1> Slot Drive - C:",
        "<5> Use Space-Bar toggle - N",
        "<7> Arrows equal <ENTER> Y",
        "<ALT-9> Tics per second ratio - 1.000000",
        "<V>ersion - Any",
        "Is everything correct (y/N) _",
    ]);
    pc.play("8<Esc>n").shows(&["<8> Hot Edit - Y"]);
    assert_eq!(pc.names(""), ["DOOMSAV1.DSG"]);
    pc.play("<Esc>ys2").shows(&["Slot 2 - START 1 player ** Saved **"]);
    assert!(pc.holds("GAMES/START", START));
    pc.play("i").shows(&["<4> Game Path - \\GAMES"]);
}

#[test]
fn paths_are_repaired_refused_and_created() {
    let pc = TestComputer::bare(&[("Doom/doomsav0.dsg", START)]);
    pc.play("2my doom\n").shows(&["A path has no spaces"]);
    pc.play("2..\n<Esc>").lacks("\\..");
    pc.play("2doom/\n<Esc>yi").shows(&["Slot Path - \\DOOM", "Game Path - \\DOOM\\GAMES"]);
    pc.play("i4a/b\\c\n<Esc>ys1");
    assert!(pc.holds("A/B/C/START", START));
    pc.play("i2gone\n<Esc>ys").shows(&["Can't open file!"]);
    pc.play("s<Esc>").shows(&["** Main-Menu **"]);
}

#[test]
fn a_drive_with_no_folder_cannot_be_installed() {
    let pc = TestComputer::bare(&[]);
    for drive in ["1", "3"] {
        pc.play(&format!("{drive}?d<Esc>y")).shows(&["Can't open file!", "D: has no folder"]);
    }
    pc.play("1d<Esc>y<Esc>").shows(&["<1> Slot Drive - D:"]);
    assert!(pc.snapshot().is_empty());
}

#[test]
fn two_of_the_options_exclude_each_other() {
    let pc = TestComputer::bare(&[]);
    pc.play("56").shows(&["toggle - N", "Hot-Key <ENTER> - Y"]);
    pc.play("65").shows(&["toggle - Y", "Hot-Key <ENTER> - N"]);
    pc.play("655").shows(&["toggle - N", "Hot-Key <ENTER> - N"]);
}

#[test]
fn a_version_makes_all_others_invalid() {
    let pc = TestComputer::with(&[("doomsav0.dsg", POWERS), ("doomsav1.dsg", NODE_1)]);
    pc.put("../floppy/doomsav3.dsg", START);
    pc.play("iv<Esc>ysa").shows(&["Slot 1 - POWERS", "Slot 2 - * Invalid *"]);
    pc.play("iv<Esc>ys").shows(&["Slot 1 - * Invalid *", "Slot 2 - COOP"]);
    pc.play("p").shows(&["Version -> * Invalid *", "allows only 102"]);
    pc.play("sla").shows(&["Slot 4 - ** Empty ** * Version *"]);
    pc.play("sla<Esc>").shows(&["Slot 4 - ** Empty **", "** Done **"]);
    pc.play("iv").shows(&["<V>ersion - Any"]);
}

#[test]
fn calibration_compares_the_clock_with_a_stopwatch() {
    let pc = TestComputer::with(&[("GAMES/GAME", START)]);
    pc.play("i<Alt-9>").shows(&["** START **"]);
    pc.play("i9<Wait 9000> 991\n").shows(&["Number of seconds -> ___"]);
    for (reading, ratio) in [
        ("45\n", "1.333333"),
        ("1000\n990\n", "0.060606"),
        ("\n", "1.000000"),
        ("0\n", "1.000000"),
        ("-5\n", "1.000000"),
        ("<Esc>", "2.000000"),
    ] {
        let keys = format!("i9<Wait 2000> 1\n<Alt-9><Wait 60000>x{reading}");
        pc.play(&keys).shows(&[&format!("ratio - {ratio}")]);
    }
    pc.play("i9<Wait 900> 100\n").shows(&["ratio - 1.000000"]);
    pc.play("i9<Wait 60000> 30\n<Esc>ypejj1.5\nj99\n<Esc>y").shows(&[
        "Invincible 1.5",
        "Invisible 16.0",
        "Time -> 0:00:0",
    ]);
    assert!(settings(&pc).contains("ratio = 2.000000"));
    assert_eq!(pc.value("GAMES/GAME", 1, PlayerField::Invincible), 6300);
}

#[test]
fn damaged_settings_are_kept_under_a_free_name() {
    let pc = TestComputer::bare(&[
        ("dday.dat", b"format = 1\nhot edit = maybe"),
        ("DDAY.BAD", b"older"),
    ]);
    pc.play("").shows(&["** Install Sub-menu **", "line 2: write Y or N", "DDAY1.BAD"]);
    assert!(pc.holds("DDAY1.BAD", b"format = 1\nhot edit = maybe"));

    pc.put("DDAY.DAT", b"\xff\x00");
    pc.play_on(Rig::new("<Esc>y").files(Rc::new(Faulty::new(0..1)))).shows(&["Main-Menu"]);
    assert!(pc.holds("DDAY2.BAD", b"\xff\x00") && pc.holds("DDAY.BAD", b"older"));
}
