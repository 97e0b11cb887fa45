use crate::common::{self, Image, Sandbox};
use std::{fs, path::Path};

fn matches_the_real_driver(folder: &Path) -> usize {
    let sandbox = Sandbox::new();
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "ans")).collect();
    for case in &cases {
        sandbox
            .run(&["type", case.to_str().unwrap(), "--headless", "--dump-vram", "vram"])
            .success();
        assert!(sandbox.read("vram") == fs::read(case.with_extension("vram")).unwrap(), "{case:?}");
    }
    cases.len()
}

#[test]
fn screens_equal_those_of_microsofts_driver() {
    assert_eq!(matches_the_real_driver(&common::data("ansi")), 14);
}

#[test]
#[ignore = "needs the reference data"]
fn real_art_equals_the_screens_of_microsofts_driver() {
    assert_eq!(matches_the_real_driver(&common::reference_data("ansi")), 17);
}

fn sauce(columns: u16, ice: bool) -> Vec<u8> {
    let mut record = [b"SAUCE00".as_slice(), &[0; 121]].concat();
    (record[94], record[95], record[105]) = (1, 1, ice.into());
    record[96..98].copy_from_slice(&columns.to_le_bytes());
    record
}

fn screenshot(sandbox: &Sandbox, options: &[&str], keys: &str) -> (Image, String) {
    sandbox.screenshot(&[&["type", "art"], options].concat(), keys)
}

#[test]
fn sauce_sets_the_width_and_bright_backgrounds() {
    let sandbox = Sandbox::new();
    for (ice, background) in [(true, [0xff, 0x55, 0x55]), (false, [0xaa, 0, 0])] {
        // With no Ctrl-Z before it, the record must still stay off the screen.
        sandbox.write("art", [b"\x1b[5;41m ".as_slice(), &[b'x'; 100], &sauce(100, ice)].concat());
        let (image, screen) = screenshot(&sandbox, &[], "");
        assert_eq!(screen.trim_end(), format!(" {}\nx", "x".repeat(99)));
        assert_eq!((image.width, image.at(0, 0)), (900, background));
    }
    sandbox.write("art", sauce(256, false));
    assert!(sandbox.run(&["type", "art", "--headless"]).failure(1).contains("256 columns"));
}

#[test]
fn a_tall_picture_scrolls_and_renders_whole_while_dumps_show_the_device() {
    let sandbox = Sandbox::new();
    sandbox.write("art", format!("\x1b[42m \x1b[0m{}last", "\r\n".repeat(59)));
    const GREEN: [u8; 3] = [0, 0xaa, 0];
    let (end, own) = screenshot(&sandbox, &[], "");
    assert_eq!((end.width, end.height, end.at(0, 0)), (720, 400, [0; 3]));
    for (keys, top) in
        [("<PgUp><PgUp>", GREEN), ("g", GREEN), ("<Home><Down>", [0; 3]), ("q<Home>", [0; 3])]
    {
        let (image, screen) = screenshot(&sandbox, &[], keys);
        assert_eq!((image.at(0, 0), &screen), (top, &own), "{keys}");
    }
    let (whole, _) = screenshot(&sandbox, &["--whole"], "");
    assert_eq!((whole.height, whole.at(0, 0)), (60 * 16, GREEN));
    assert_eq!(screenshot(&sandbox, &["--aspect"], "").0.height, 540);
}

#[test]
fn standard_input_streams_and_only_dos_heeds_ctrl_z() {
    let sandbox = Sandbox::new();
    let shown = |options: &[&str]| {
        let arguments = [&["type", "-", "--headless", "--dump-text", "-"], options].concat();
        sandbox.run_with_input(&arguments, b"one\x1atwo").success().trim_end().to_owned()
    };
    assert_eq!(
        [shown(&[]), shown(&["--raw"]), shown(&["--emulate", "adm31"])],
        ["one", "one→two", "two"]
    );
}

#[test]
fn baud_paces_bytes_at_ten_bits_each() {
    let sandbox = Sandbox::new();
    sandbox.write("text", "x".repeat(70));
    let screen = sandbox.screen(&["type", "text", "--baud", "300", "--record", "run.cast"], "");
    assert_eq!(screen.trim_end().len(), 70);
    let cast = sandbox.text("run.cast");
    let last: serde_json::Value = serde_json::from_str(cast.lines().last().unwrap()).unwrap();
    assert!((last[0].as_f64().unwrap() - 69.0 / 30.0).abs() < 0.002, "{last}");
}

#[test]
fn a_trace_names_each_command_and_marks_the_unknown() {
    let sandbox = Sandbox::new();
    sandbox.write("stream", "Hi\x1b[1;31m\x1b[2M\r\x1b[");
    assert_eq!(
        sandbox.run(&["type", "stream", "--trace"]).success(),
        r#"       0     text "Hi"
       2     \E[1;31m         attribute: bright, red
       9 ??  \E[2M            no such command; its last byte is printed
      13     ^M               carriage return
      14 ??  \E[              the stream ends inside this sequence
16 bytes; 2 not understood
"#
    );
}

#[test]
fn a_trace_spells_codes_as_a_description_must() {
    let trace = ["type", "-", "--trace", "--emulate", "tvi925"];
    let listing = Sandbox::new().run_with_input(&trace, b"\x1b={'").success();
    assert!(listing.contains(r"\E=\{\x27"), "{listing}");
}
