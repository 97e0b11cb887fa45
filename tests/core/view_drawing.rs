//! What `glasstty view` makes of animations, code pages, full rows and many colours.

use crate::{
    common::{self, Sandbox},
    view::sauce,
};
use glasstty::hardware::{Font, Glyph};
use std::collections::BTreeSet;

fn sample(name: &str) -> String {
    common::data("viewer").join(name).to_str().unwrap().into()
}

fn text_of(name: &str, bytes: impl AsRef<[u8]>, options: &[&str]) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, bytes);
    sandbox.screen(&[&["view", name], options].concat(), "").trim_end().into()
}

/// The line of `--info` that says what kind of picture it is.
fn kind_of(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, bytes);
    let details = sandbox.run(&["view", name, "--info"]).success();
    details.lines().find_map(|line| line.strip_prefix("Picture")).unwrap().trim().into()
}

#[test]
fn a_vt100_animation_is_played_as_cat_would() {
    let sandbox = Sandbox::new();
    let file = sample("vt-lf.vt");
    for command in ["view", "type"] {
        assert_eq!(sandbox.screen(&[command, &file], "").trim_end(), "+---+\n| O |\n+---+");
    }
    assert!(sandbox.screen(&["type", &file, "--raw"], "").contains("     | O |"));
    sandbox.write("slow.vt", ["\x1b[Hfirst", &"\0".repeat(960), "\x1b[Hlater"].concat());
    sandbox.run(&["view", "slow.vt", "--headless", "--record", "run.cast"]).success();
    let cast = sandbox.text("run.cast");
    let time_of = |text| {
        let event = cast.lines().find(|line| line.contains(text)).unwrap();
        serde_json::from_str::<(f64, String, String)>(event).unwrap().0
    };
    assert!((time_of("later") - time_of("first") - 1.0).abs() < 0.05, "{cast}");
}

#[test]
fn an_animation_is_known_by_what_it_does() {
    let frames = |colour: &str| format!("{colour}\x1b[Hone\n1\x1b[Htwo\n2\x1b[Hsix\n6");
    assert!(kind_of("movie", frames("")).starts_with("VT100 animation"));
    assert!(kind_of("movie", frames("\x1b[31m")).starts_with("ANSiMation"));
    assert!(kind_of("movie.ans", frames("")).starts_with("ANSiMation"));
    assert_eq!(text_of("movie.ans", frames(""), &[]), "six\n6");
    let dots =
        String::from_iter((0..200).map(|dot| format!("\x1b[{};{}H.", 1 + dot % 2, 1 + dot / 3)));
    assert!(kind_of("dots.ans", dots).starts_with("ANSiMation"));
    let log = String::from_iter((0..500).map(|step| format!("\r{step}"))) + "\n";
    assert!(kind_of("log.txt", log).starts_with("ANSI,"));
    assert_eq!(text_of("box", "\x1b(0lqk\x1b(B", &[]), "┌─┐");
    let mut record = sauce(80, 0, "");
    assert!(kind_of("box.vt", [&b"\x1b(0lqk"[..], &record].concat()).starts_with("ANSI,"));
    record[96] = 2;
    assert!(kind_of("still", [&b"x"[..], &record].concat()).starts_with("ANSiMation"));
}

#[test]
fn an_ansimation_has_a_screen_that_scrolls() {
    let mut record = sauce(80, 0, "");
    record[96] = 2;
    let lines: String = (1..=30).map(|number| format!("{number}\n")).collect();
    let text = text_of("a.ans", [lines.as_bytes(), b"\x1b[1;5Htop", &record].concat(), &[]);
    assert_eq!(text.lines().nth(6), Some("7   top"));
}

#[test]
fn full_rows_leave_no_empty_row_unless_they_were_drawn_on_a_pc() {
    let full_rows = std::fs::read(sample("full-rows.ans")).unwrap();
    assert!(kind_of("a.ans", &full_rows).contains("80x3 "));
    assert!(kind_of("a.ans", [full_rows, sauce(80, 0, "")].concat()).contains("80x5 "));
    let row = "x".repeat(80);
    for (bytes, rows) in [
        (format!("{row}\r\n{row}\r\ny"), 3),
        (format!("a\nb\n{row}\ny"), 4),
        (format!("a\r\nb\r\n\x1b[38;5;9m{row}\r\ny"), 4),
        (format!("a\r\nb\r\n{row}\r\ny"), 5),
        (format!("{row}\r\n\x1b[A{row}\r\n\x1b[Ay"), 3),
    ] {
        assert_eq!(text_of("a.ans", &bytes, &[]).lines().count(), rows, "{bytes:?}");
    }
}

#[test]
fn the_record_or_the_option_names_the_characters() {
    let [amiga, russian] =
        ["amiga.ans", "code-page.ans"].map(|it| std::fs::read(sample(it)).unwrap());
    assert_eq!(text_of("a", amiga, &[]), " _/¯¯¯\\_ ¦·\n \\__¸__/ ®©");
    assert_eq!(text_of("a", &russian, &[]), "Добрый день");
    assert_eq!(text_of("a", &russian[..11], &["--code-page", "866"]), "Добрый день");
    assert_eq!(text_of("a", &russian, &["--code-page", "437"]), "ä«íαδ⌐ ñÑ¡∞");
    assert_eq!(
        text_of("a", [&b"\xd0\x9d\xdb"[..], &sauce(80, 0, "IBM VGA 850")].concat(), &[]),
        "ðØ█"
    );
    assert_eq!(text_of("a.bin", b"\x84\x07", &["--code-page", "cp866"]), "Д");
    // These two bytes are valid UTF-8 by chance.
    assert_eq!(text_of("a", [&b"\xdb\xb2"[..], &sauce(80, 0, "IBM VGA")].concat(), &[]), "█▓");
    assert_eq!(text_of("a", ["█▓".as_bytes(), &sauce(80, 0, "IBM VGA")].concat(), &[]), "█▓");
    assert!(Sandbox::new().run(&["view", "a", "--code-page", "9"]).failure(2).contains("850"));
}

#[test]
fn every_font_has_the_characters_of_the_three_sets() {
    for set in ["850", "866", "latin-1"] {
        let text = text_of("a.ans", Vec::from_iter(0x80..=0xff_u8), &["--code-page", set]);
        for font in [Font::built_in_8x8(), Font::built_in_8x14(), Font::built_in_8x16()] {
            let rows = |character| font.rows(Glyph::from_char(character));
            for character in text.chars().filter(|character| !character.is_whitespace()) {
                assert!(
                    rows(character) != rows('?') && rows(character) != rows(' '),
                    "{character}"
                );
            }
        }
    }
}

/// One cell for each colour, and the colours of those cells in a screenshot.
fn shown_colours(colours: &[[u8; 3]]) -> Vec<[u8; 3]> {
    let sandbox = Sandbox::new();
    let cells =
        colours.iter().map(|[red, green, blue]| format!("\x1b[48;2;{red};{green};{blue}m "));
    sandbox.write("a.ans", String::from_iter(cells));
    let image = sandbox.screenshot(&["view", "a.ans", "--columns", "16"], "").0;
    (0..colours.len()).map(|cell| image.at(cell % 16 * 8, cell / 16 * 16)).collect()
}

#[test]
fn up_to_256_colours_are_exact() {
    let image = Sandbox::new().screenshot(&["view", &sample("many-colours.ans")], "").0;
    let level = |step: usize| [0, 95, 135, 175, 215, 255][step];
    for cell in 0..36 {
        assert_eq!(image.at(cell * 8, 0), [0, level(cell / 6), level(cell % 6)]);
    }
    let colours = Vec::from_iter((0..=255).map(|level| [level, 255 - level, 9]));
    assert_eq!(shown_colours(&colours), colours);
}

#[test]
fn bold_and_blink_end_the_colours_of_pablodraw() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ans", b"\x1b[32m\x1b[1;1;2;3t\xdb\x1b[1m\xdb\x1b[44m\x1b[0;4;5;6t \x1b[5m \x1b[0;7;8;9t \x1b[41m ");
    let image = sandbox.screenshot(&["view", "a.ans", "--ice"], "").0;
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|cell| image.at(cell * 8, 0)),
        [
            [1, 2, 3],
            [0x55, 0xff, 0x55],
            [4, 5, 6],
            [0x55, 0x55, 0xff],
            [7, 8, 9],
            [0xff, 0x55, 0x55]
        ]
    );
}

#[test]
fn more_colours_get_a_palette_of_their_own() {
    let colours =
        Vec::from_iter((0..1024).map(|at| [at / 32 * 4, at % 32 * 4, 200].map(|it| it as u8)));
    let shown = shown_colours(&colours);
    assert!(BTreeSet::from_iter(&shown).len() > 200);
    let errors =
        shown.as_flattened().iter().zip(colours.as_flattened()).map(|(a, b)| a.abs_diff(*b));
    assert!(errors.max().unwrap() <= 12);
}

#[test]
#[cfg(unix)]
fn a_terminal_with_true_colour_gets_them_too() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ans", "\x1b[1;10;20;30t\x1b[0;200;100;50tsunset");
    let mut command = sandbox.command(&["view", "a.ans"]);
    command.env("COLORTERM", "truecolor");
    let terminal = common::pty::Pty::spawn(command, 24, 80);
    terminal.wait_for("Quit");
    let screen = terminal.screen();
    let cell = screen.cell(0, 0).unwrap();
    assert_eq!(
        [cell.fgcolor(), cell.bgcolor()],
        [vt100::Color::Rgb(10, 20, 30), vt100::Color::Rgb(200, 100, 50)]
    );
}
