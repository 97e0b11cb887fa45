//! Browsing a pack with `glasstty view`.

use crate::{
    common::{self, Sandbox},
    view::sauce,
};
use glasstty::{
    built_in,
    hardware::{AdapterKind, AnsiSys},
    hosting::Event,
    testing::Rig,
};
use std::io::{Cursor, Write};

fn zip_of(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in members {
        writer.start_file(*name, stored).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A picture of sixty rows, a short one in a subfolder, one with a group's own ending, and a photo.
fn pack() -> Vec<u8> {
    let tall: String = (1..=60).map(|row| format!("row {row}\r\n")).collect();
    let signed = [&b"third"[..], &sauce(80, 0, "")].concat();
    zip_of(&[
        ("Z.CIA", &signed),
        ("more/short.ans", b"second"),
        ("A-TALL.ANS", tall.as_bytes()),
        ("photo.jpg", b"\xff\xd8\xff"),
    ])
}

fn first_line(sandbox: &Sandbox, arguments: &[&str], keys: &str) -> String {
    sandbox.screen(&[&["view"], arguments].concat(), keys).lines().next().unwrap().into()
}

/// The first line of the picture that shows last.
fn browse(rig: Rig) -> String {
    let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
    let outcome = built_in::view_art(&mut machine, &["pack.zip".into()], |_| Ok(pack()));
    assert!(outcome.unwrap_err().is_hang_up());
    machine.frame().screen().row_text(0)
}

#[test]
fn a_zip_stands_for_the_art_in_it() {
    let sandbox = Sandbox::new();
    let reported = common::data("viewer").join("art-pack.zip");
    let details = sandbox.run(&["view", reported.to_str().unwrap(), "--info"]).success();
    assert_eq!(details.matches("Picture").count(), 2);
    sandbox.write("packs/pack.zip", pack());
    sandbox.write("no-ending", pack());
    for name in ["packs/pack.zip", "no-ending", "packs"] {
        let shown = ["", "n", "nn"].map(|keys| first_line(&sandbox, &[name], keys));
        assert_eq!(shown, ["row 1", "second", "third"], "{name}");
    }
    let ran = sandbox.run(&["view", "packs/pack.zip", "--info"]);
    assert!(String::from_utf8_lossy(&ran.0.stderr).contains("left out 1 file"));
    assert!(ran.success().contains("pack.zip/more/short.ans"));
}

#[test]
fn a_zip_that_is_no_pack_is_refused() {
    let sandbox = Sandbox::new();
    let mut bomb = zip_of(&[("a.ans", b"x")]);
    // The length that the directory gives for the member.
    let directory = bomb.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for (bytes, cause) in [
        (bomb, "limit of 64 MiB"),
        (zip_of(&[("a.png", b"x")]), "holds no ANSI"),
        (pack()[..200].into(), "damaged or cut short"),
        (b"<html>".into(), "damaged or cut short"),
    ] {
        sandbox.write("a.zip", bytes);
        assert!(
            sandbox.run(&["view", "a.zip", "--headless"]).failure(1).contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn space_scrolls_to_the_foot_before_it_moves_on() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.zip", pack());
    let shown =
        [" ", "  ", "   ", "G ", "Gjjj"].map(|keys| first_line(&sandbox, &["pack.zip"], keys));
    assert_eq!(shown, ["row 1", "row 1", "second", "second", "row 1"]);
}

#[test]
fn the_wheel_moves_on_only_from_the_edge_and_never_leaves() {
    let turned = |steps: &[isize]| {
        let mut steps = Vec::from(steps).into_iter();
        browse(
            Rig::new("")
                .player_with_mouse(move |_| Some(Event::Scroll { rows_back: steps.next()? })),
        )
    };
    assert_eq!(turned(&[-3; 14]), "row 1");
    assert_eq!(turned(&[-3; 24]), "second");
    assert_eq!(turned(&[-3; 200]), "third");
    assert_eq!(browse(Rig::new("G<At 1000><Shift-Down>")), "second");
    assert_eq!(browse(Rig::new("n<At 1000><Shift-Up>")), "row 1");
}

#[test]
fn a_slideshow_scrolls_each_picture_and_stops_at_the_last() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.zip", pack());
    for (keys, shown) in [
        ("s<Wait 12000>q", "row 1"),
        ("s<Wait 17000>q", "second"),
        ("ss<Wait 60000>", "row 1"),
        ("s", "third"),
    ] {
        assert_eq!(first_line(&sandbox, &["pack.zip"], keys), shown, "{keys}");
    }
    assert_eq!(first_line(&sandbox, &["--slideshow=1", "pack.zip"], "<Wait 7500>q"), "second");
    assert_eq!(first_line(&sandbox, &["--slideshow", "pack.zip"], ""), "third");
}

#[test]
fn clicks_or_buttons_alone_work_it() {
    assert_eq!(browse(Rig::new("").clicking(&["Contents", "Dawn", "Prev"])), "second");
    assert_eq!(browse(Rig::new("").clicking(&["more", "more", "Next", "Next", "Next"])), "third");
    assert_eq!(
        browse(
            Rig::new("").pressing(&["More", "Info", "Continue", "Contents", "3 Z.CIA", "Previous"])
        ),
        "second"
    );
    assert_eq!(browse(Rig::new("").pressing(&["Slideshow"])), "third");
}

#[test]
#[cfg(unix)]
fn a_tall_terminal_is_filled_and_has_the_list_and_set_up() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.zip", pack());
    let terminal = common::pty::Pty::spawn(sandbox.command(&["view", "pack.zip"]), 50, 80);
    let screen = terminal.wait_for("Quit");
    assert!(
        screen.contains("row 49") && screen.contains("1/3 A-TALL.ANS") && screen.contains("more"),
        "{screen}"
    );
    terminal.send("\t");
    let list = terminal.wait_for("Enter shows it");
    assert!(
        list.lines().any(|line| ["Z.CIA", "Dawn", "Ann"].iter().all(|it| line.contains(it))),
        "{list}"
    );
    terminal.send("j\r");
    assert!(!terminal.wait_for("2/3 more/short.ans").contains("▼"));
    terminal.send("\x1bOQ");
    terminal.wait_for("[Esc] goes back");
}
