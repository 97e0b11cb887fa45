//! What a screen's text does not show, and what xterm cannot judge.

use crate::{BOTH, fed, screen_text, streams::replies};
use glasstty::hardware::{Colour, CursorShape, Key, KeyCode, Look, Position, Style, Traced};

/// The rows down to the last with text, between bars.
fn rows(terminal: &str, stream: &str) -> String {
    screen_text(terminal, stream).trim_end().replace('\n', "|")
}

fn cursor(terminal: &str, stream: &str) -> (usize, usize) {
    let Position { row, column } = fed(terminal, stream).frame().screen().cursor();
    (row, column)
}

fn look(terminal: &str, stream: &str, column: usize) -> Look {
    let mut device = fed(terminal, stream);
    let screen = device.frame().screen();
    screen.row(0)[column].pen().look(screen.colouring())
}

#[test]
fn modes_sets_and_regions_place_text() {
    for (stream, expected) in [
        ("AB\r\x1b[4hX", "XAB"),
        ("\x1b[20ha\nb\x1bDc", "a|b| c"),
        ("\x1b(A#\x1b(B#\x1b)0\x0eq\x1bNq\x0fq", "£#─qq"),
        ("\x1b(0\x1b7\x1b(B\x1b8q", "─"),
        ("\x1b[3;3H\x1b[2;20rx", "x"),
        ("\x1b[?6h\x1b[2;20rx", "|x"),
        ("ab\x1b[10;5rc", "abc"),
        ("\x1b[2;3r\x1b[2Ha\x1b[H\x1bMb", "b|a"),
        ("a\r\nb\r\nc\x1b[1;2r\x1b[2;2H\x1b[Lx", "a|x|c"),
        ("abcd\x1b[2G\x1b[2P\x1b[@\x1b[2;2Hx\x1b[2b", "a d| xxx"),
    ] {
        for terminal in BOTH {
            assert_eq!(rows(terminal, stream), expected, "{terminal} {stream:?}");
        }
    }
}

#[test]
fn erasing_leaves_no_attributes() {
    for terminal in BOTH {
        assert_eq!(look(terminal, "\x1b[7mTITLE\x1b[K", 4).style, Style::REVERSE);
        assert_eq!(look(terminal, "\x1b[7mTITLE\x1b[K", 5).style, Style::PLAIN);
        assert_eq!(look(terminal, "\x1b[4m\x1b[2J", 0).style, Style::PLAIN);
        assert_eq!(look(terminal, "\x1b[?5h\x1b[4m\x1b[2J", 0).style, Style::REVERSE);
        assert_eq!(look(terminal, "\x1b[?5h\x1b[7;5mx", 0).style, Style::BLINK);
        assert_eq!(look(terminal, "\x1b[?5h\x1b[7mx\x1b[?5l", 0).style, Style::REVERSE);
    }
}

#[test]
fn a_change_of_width_clears_and_ends_the_region() {
    let width = |terminal, stream| fed(terminal, stream).frame().screen().columns();
    assert_eq!(rows("vt100", "old text\x1b[?3lnew"), "new");
    assert_eq!(cursor("vt100", "\x1b[2;3r\x1b[?3h\x1b[99B\x1b[999C"), (23, 131));
    assert_eq!(cursor("vt100", "\x1b[?3h\x1b[1;100H\t"), (0, 104));
    assert_eq!([width("vt100", "\x1b[?3h"), width("vt100", "\x1b[?3h\x1bc")], [132, 80]);
    assert_eq!(width("base = 'vt100'\ncolumns = 100", "\x1b[?3h\x1b[?3l"), 100);
}

#[test]
fn an_enlarged_row_holds_half_as_much() {
    let (half, whole) = ("x".repeat(40), "x".repeat(80));
    assert_eq!(rows("vt100", &format!("\x1b#6{half}y")), format!("{half}|y"));
    assert_eq!(rows("vt100", &format!("{whole}\x1b#3\x1b#5")), half);
    for (stream, last_column) in [
        ("\x1b#6", 39),
        ("\x1b#6\x1b[2K", 39),
        ("\x1b#6x\x1b[J", 39),
        ("\x1b#6\x1b[J", 79),
        ("\x1b#6\x1bM", 79),
        ("\x1b#6\x1bM\n", 39),
        ("\n\x1b#4\x1b[24H\n\x1b[H", 39),
        ("\x1b[?3h\x1b#6", 65),
    ] {
        assert_eq!(cursor("vt100", &format!("{stream}\x1b[999C")).1, last_column, "{stream:?}");
    }
}

#[test]
fn vt52_mode_has_its_own_codes() {
    assert_eq!(rows("vt100", "\x1b[?2l\x1bY!\"a\x1bAb\x1bY~ c\x1bFg\x1bGg"), "c±gb|  a");
    assert_eq!(rows("vt100", "\x1b(A\x1b[?2l#\x1b[2C\x1b<#\x1b[2Cx"), "#2C£  x");
}

#[test]
fn every_question_is_answered() {
    for (question, answer) in [
        ("\x1b[c\x1bZ\x1b[1c\x1b[>c", "\x1b[?1;2c\x1b[?1;2c"),
        ("\x1b[5n\x1b[?15n", "\x1b[0n\x1b[?13n"),
        ("\x1b[5;10r\x1b[?6h\x1b[2;3H\x1b[6n", "\x1b[2;3R"),
        ("\x1b[x\x1b[1x", "\x1b[2;1;1;112;112;1;0x\x1b[3;1;1;112;112;1;0x"),
        ("\x05", ""),
    ] {
        for terminal in BOTH {
            assert_eq!(replies(&mut *fed(terminal, question)), answer, "{terminal} {question:?}");
        }
    }
    assert_eq!(replies(&mut *fed("vt100", "\x1b[?2l\x1bZ")), "\x1b/Z");
    let named = "base = 'vt100'\n[replies]\n'^E' = 'LAB 3^M'";
    assert_eq!(replies(&mut *fed(named, "\x05")), "LAB 3\r");
}

#[test]
fn modes_change_what_keys_send() {
    for (terminal, modes, key, sent) in [
        ("vt100", "\x1b[20h", Key::ENTER, "\r\n"),
        ("vt100", "\x1b[2h", Key::ENTER, ""),
        ("vt100", "\x1b[?1h\x1b[?2l", Key::UP, "\x1bA"),
        ("vt100", "\x1b[?2l", Key::F1, "\x1bP"),
        ("vt100", "\x1b=", Key::new(KeyCode::Function(8)), "\x1bOl"),
        ("vt100", "\x1b=\x1bc", Key::new(KeyCode::Function(8)), ""),
        (
            "base = 'vt100'\nkeys.f8 = '\\E[19~'",
            "\x1b=",
            Key::new(KeyCode::Function(8)),
            "\x1b[19~",
        ),
        ("xterm-color", "\x1b[?1h", Key::LEFT, "\x1bOD"),
        ("xterm-color", "", Key::new(KeyCode::Function(5)), "\x1b[15~"),
        ("xterm-color", "", Key::BACKSPACE, "\x7f"),
    ] {
        let mut bytes = Vec::new();
        fed(terminal, modes).key_bytes(key, &mut bytes);
        assert_eq!(bytes, sent.as_bytes(), "{terminal} {modes:?} {key}");
    }
}

#[test]
fn colours_show_where_the_terminal_has_them() {
    use Colour::*;
    assert_eq!(look("vt100", "\x1b[31mx", 0), look("vt100", "x", 0));
    for terminal in ["xterm-color", "base = 'vt100'\nansi_colour = true"] {
        assert_eq!(look(terminal, "\x1b[31;44mx", 0).colours, Some((Red, Blue)));
        assert_eq!(look(terminal, "\x1b[1;33mx", 0).colours, Some((Yellow, Black)));
        assert_eq!(look(terminal, "\x1b[96;41;49mx", 0).colours, Some((LightCyan, Black)));
        assert_eq!(look(terminal, "\x1b[42m\x1b[K", 9).colours, Some((LightGrey, Green)));
    }
    let many = "\x1b[38;5;124;48;2;250;250;90mx";
    assert_eq!(look("xterm-color", many, 0).colours, Some((Red, Yellow)));
}

#[test]
fn the_xterm_has_a_second_screen_utf8_and_cursor_shapes() {
    for (enter, leave) in
        [("\x1b7\x1b[?47h", "\x1b[2J\x1b[?47l\x1b8"), ("\x1b[?1049h", "\x1b[?1049l")]
    {
        assert_eq!(rows("xterm-color", &format!("$ vi{enter}\x1b[Hx")), "x");
        assert_eq!(rows("xterm-color", &format!("$ vi{enter}\x1b[Hx{leave}!")), "$ vi!");
    }
    assert_eq!(screen_text("xterm-color", b"\xc3\xa9\xff\xe2\x94a\xe2\x94\x80").trim_end(), "éa─");
    let shape = |stream| fed("xterm-color", stream).frame().screen().cursor_shape();
    assert_eq!(shape("\x1b[4 q\x1b[?25l"), CursorShape::Hidden);
    assert_eq!(shape("\x1b[4 q\x1b[?25l\x1b[?25h"), CursorShape::SteadyUnderline);
}

#[test]
fn a_trace_follows_the_change_of_codes() {
    let mut device = fed("vt100", "");
    let stream = "\x1b#6\x1b[?3;6h\x1b[x\x1b[?1049h\x1b[?2l\x1bY!#\x1bD\x1b<\x1bD";
    let words = stream.bytes().filter_map(|byte| match device.trace(byte) {
        Traced::Command(words) | Traced::Unknown(words) => Some(words),
        _ => None,
    });
    assert_eq!(
        words.collect::<Vec<_>>(),
        [
            "make this row double width",
            "132 columns, addresses within the scrolling rows on",
            "a question: how is the line set up?",
            "not a code of this model: ignored",
            "use VT52 codes",
            "move to row 1, column 3",
            "cursor left by 1",
            "use ANSI codes",
            "line feed",
        ]
    );
}
