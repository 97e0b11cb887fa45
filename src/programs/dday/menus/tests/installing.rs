use super::*;

fn settings(desk: &Desk) -> String {
    String::from_utf8(desk.read("DDAY.DAT")).unwrap()
}

#[test]
fn the_defaults_are_enough_in_a_folder_of_saves() {
    let desk = Desk::bare(&[("DOOMSAV1.DSG", START)]);
    desk.play("<Esc>").shows(&[
        "<1> Slot Drive - C:",
        "<5> Use Space-Bar toggle - N",
        "<7> Arrows equal <ENTER> Y",
        "<ALT-9> Tics per second ratio - 1.000000",
        "<V>ersion - Any",
        "Is everything correct (y/N) _",
    ]);
    desk.play("8<Esc>n").shows(&["<8> Hot Edit - Y"]);
    assert_eq!(desk.names(""), ["DOOMSAV1.DSG"]);
    desk.play("<Esc>ys2").shows(&["Slot 2 - START 1 player ** Saved **"]);
    assert!(desk.holds("GAMES/START", START));
    desk.play("i").shows(&["<4> Game Path - \\GAMES"]);
}

#[test]
fn paths_are_repaired_refused_and_created() {
    let desk = Desk::bare(&[("Doom/doomsav0.dsg", START)]);
    desk.play("2my doom\n").shows(&["A path has no spaces"]);
    desk.play("2..\n<Esc>").lacks("\\..");
    desk.play("2doom/\n<Esc>yi").shows(&["Slot Path - \\DOOM", "Game Path - \\DOOM\\GAMES"]);
    desk.play("i4a/b\\c\n<Esc>ys1");
    assert!(desk.holds("A/B/C/START", START));
    desk.play("i2gone\n<Esc>ys").shows(&["Can't open file!"]);
    desk.play("s<Esc>").shows(&["** Main-Menu **"]);
}

#[test]
fn a_drive_with_no_folder_cannot_be_installed() {
    let desk = Desk::bare(&[]);
    for drive in ["1", "3"] {
        desk.play(&format!("{drive}?d<Esc>y")).shows(&["Can't open file!", "D: has no folder"]);
    }
    desk.play("1d<Esc>y<Esc>").shows(&["<1> Slot Drive - D:"]);
    assert!(desk.snapshot().is_empty());
}

#[test]
fn two_of_the_options_exclude_each_other() {
    let desk = Desk::bare(&[]);
    desk.play("56").shows(&["toggle - N", "Hot-Key <ENTER> - Y"]);
    desk.play("65").shows(&["toggle - Y", "Hot-Key <ENTER> - N"]);
    desk.play("655").shows(&["toggle - N", "Hot-Key <ENTER> - N"]);
}

#[test]
fn a_version_makes_all_others_invalid() {
    let desk = Desk::with(&[("doomsav0.dsg", POWERS), ("doomsav1.dsg", NODE_1)]);
    desk.put("../floppy/doomsav3.dsg", START);
    desk.play("iv<Esc>ysa").shows(&["Slot 1 - POWERS", "Slot 2 - * Invalid *"]);
    desk.play("iv<Esc>ys").shows(&["Slot 1 - * Invalid *", "Slot 2 - COOP"]);
    desk.play("p").shows(&["Version -> * Invalid *", "allows only 102"]);
    desk.play("sla").shows(&["Slot 4 - ** Empty ** * Version *"]);
    desk.play("sla<Esc>").shows(&["Slot 4 - ** Empty **", "** Done **"]);
    desk.play("iv").shows(&["<V>ersion - Any"]);
}

#[test]
fn calibration_compares_the_clock_with_a_stopwatch() {
    let desk = Desk::with(&[("GAMES/GAME", START)]);
    desk.play("i<Alt-9>").shows(&["** START **"]);
    desk.play("i9<Wait 9000> 991\n").shows(&["Number of seconds -> ___"]);
    for (reading, ratio) in [
        ("45\n", "1.333333"),
        ("1000\n990\n", "0.060606"),
        ("\n", "1.000000"),
        ("0\n", "1.000000"),
        ("-5\n", "1.000000"),
        ("<Esc>", "2.000000"),
    ] {
        let keys = format!("i9<Wait 2000> 1\n<Alt-9><Wait 60000>x{reading}");
        desk.play(&keys).shows(&[&format!("ratio - {ratio}")]);
    }
    desk.play("i9<Wait 900> 100\n").shows(&["ratio - 1.000000"]);
    desk.play("i9<Wait 60000> 30\n<Esc>ypejj1.5\nj99\n<Esc>y").shows(&[
        "Invincible 1.5",
        "Invisible 16.0",
        "Time -> 0:00:0",
    ]);
    assert!(settings(&desk).contains("ratio = 2.000000"));
    assert_eq!(desk.value("GAMES/GAME", 1, Field::Invincible), 6300);
}

#[test]
fn damaged_settings_are_kept_under_a_free_name() {
    let desk = Desk::bare(&[("dday.dat", b"format = 1\nhot edit = maybe"), ("DDAY.BAD", b"older")]);
    desk.play("").shows(&["** Install Sub-menu **", "line 2: write Y or N", "DDAY1.BAD"]);
    assert!(desk.holds("DDAY1.BAD", b"format = 1\nhot edit = maybe"));

    desk.put("DDAY.DAT", b"\xff\x00");
    desk.play_on(Rig::new("<Esc>y").files(Rc::new(Faulty::new(0..1)))).shows(&["Main-Menu"]);
    assert!(desk.holds("DDAY2.BAD", b"\xff\x00") && desk.holds("DDAY.BAD", b"older"));
}
