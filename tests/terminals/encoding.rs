//! The encoder: any screens arrive whole, and in few bytes.

use crate::{Probe, ZORBA, after, described};
use glasstty::{
    Random,
    hardware::{
        Cell, Colour, Colouring, Description, Encoder, Glyph, Pen, Position, Screen, Style,
    },
};
use std::time::Duration;

/// A VT100 that is no part of this project.
pub struct Judge(avt::Terminal);

impl Judge {
    pub fn new() -> Self {
        Self(avt::Terminal::new(80, 24).unwrap())
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.0.feed(std::str::from_utf8(bytes).unwrap());
    }

    pub fn text(&self) -> String {
        self.0.screen().visible_rows().map(|row| row.text().trim_end().to_owned() + "\n").collect()
    }
}

/// These wrap at once, or may, and have no way round it.
const SPARE_THE_LAST_CELL: [&str; 7] =
    ["adm3a", "hz1500", "kaypro", "kaypro84", "osborne1", "soroc120", "viewpoint"];

fn below(random: &mut Random, bound: usize) -> usize {
    random.below(bound as u32) as usize
}

/// Changes a screen as programs do: words, bars, erased ends, rows that slide and blocks that scroll.
fn change(screen: &mut Screen, random: &mut Random, alphabet: &[char]) {
    let (rows, columns) = (screen.rows(), screen.columns());
    let near_an_edge = |random: &mut Random, size: usize| match random.below(6) {
        0 => 0,
        1 => size - 1 - below(random, size.min(3)),
        _ => below(random, size),
    };
    for _ in 0..[1, 1, 3, 30][below(random, 4)] {
        let at = Position::new(near_an_edge(random, rows), near_an_edge(random, columns));
        match random.below(40) {
            0 => (at.row..rows).for_each(|row| screen.row_mut(row).fill(Cell::BLANK)),
            1..5 => screen.row_mut(at.row)[at.column..].fill(Cell::BLANK),
            12..15 => {
                let rest = &mut screen.row_mut(at.row)[at.column..];
                let by = below(random, 4).min(rest.len());
                if random.chance(1, 2) { rest.rotate_left(by) } else { rest.rotate_right(by) }
            }
            5..12 => {
                let other = near_an_edge(random, rows);
                let block = at.row.min(other)..at.row.max(other) + 1;
                let old: Vec<_> = block.clone().map(|row| screen.row(row).to_vec()).collect();
                let by = random.between(-3..=3) as isize;
                for (index, row) in block.enumerate() {
                    match index.checked_add_signed(by).and_then(|from| old.get(from)) {
                        Some(cells) => screen.row_mut(row).copy_from_slice(cells),
                        None => screen.row_mut(row).fill(Cell::BLANK),
                    }
                }
            }
            _ => {
                let styles = [
                    Style::REVERSE,
                    Style::UNDERLINE,
                    Style::DIM,
                    Style::BOLD | Style::BLINK,
                    Style::REVERSE | Style::DIM,
                ];
                let pen = match screen.colouring() {
                    _ if random.chance(1, 2) => Pen::PLAIN,
                    Colouring::Phosphor => Pen::PLAIN.styled(styles[below(random, 5)]),
                    _ => {
                        Pen::from_attribute([0x1e, 0x70, 0x0c, 0x87, 0x4f, 0x08][below(random, 6)])
                    }
                };
                let longest = [2, 12, 100][below(random, 3)];
                let text: String = (0..=below(random, longest))
                    .map(|_| alphabet[below(random, alphabet.len())])
                    .collect();
                screen.put(at, &text, pen);
            }
        }
    }
    screen.set_cursor(Position::new(near_an_edge(random, rows), near_an_edge(random, columns)));
}

/// Paints a run of random screens, and hands each to `check` with its bytes.
fn paint_screens(
    description: &Description,
    mut encoder: Encoder,
    (seed, alphabet): (u64, &str),
    mut check: impl FnMut(&Screen, &[u8]),
) {
    let (mut random, alphabet) = (Random::new(seed), alphabet.chars().collect::<Vec<_>>());
    let colouring = [Colouring::Phosphor, Colouring::Blinking][seed as usize % 2];
    let mut screen = Screen::new(description.rows(), description.columns(), colouring);
    if seed % 3 == 0 {
        encoder.pad_for(2400);
    }
    for _ in 0..40 {
        change(&mut screen, &mut random, &alphabet);
        let mut bytes = Vec::new();
        encoder.paint(&screen, &mut bytes);
        check(&screen, &bytes);
    }
}

/// `writes_corner` is false where printing in the last cell might scroll, so that it stays blank.
fn assert_text_arrives(
    description: &Description,
    encoder: Encoder,
    seed: u64,
    writes_corner: bool,
) {
    let mut terminal = Probe::of(description);
    terminal.send("left over");
    paint_screens(description, encoder, (seed, "abcXYZ019[;=   "), |screen, bytes| {
        let mut expected = screen.clone();
        if !writes_corner {
            expected.put(Position::new(screen.rows() - 1, screen.columns() - 1), " ", Pen::PLAIN);
        }
        let shown = terminal.send(bytes).screen();
        let context = format!("{}, seed {seed}: {}", description.name(), bytes.escape_ascii());
        assert_eq!(
            (shown.text(), shown.cursor()),
            (expected.text(), expected.cursor()),
            "{context}"
        );
    });
}

#[test]
fn random_screens_arrive_on_every_terminal() {
    for name in Description::built_in_names() {
        let description = described(name);
        for seed in 0..6 {
            assert_text_arrives(
                &description,
                Encoder::new(&description),
                seed,
                !SPARE_THE_LAST_CELL.contains(&name),
            );
        }
        let writes_corner = matches!(name, "vt52" | "vt100" | "xterm-color");
        assert_text_arrives(&description, Encoder::basic(&description), 6, writes_corner);
    }
}

/// A description with only a clear and a move, of any shape.
fn generated(random: &mut Random) -> String {
    let mut pick = |choices: &[&'static str]| *random.pick(choices).unwrap();
    let clear = pick(&["^Z", "^L", "^A", r"\EH\EJ", r"\E[2J\E[1;1H", r"\E*", r"\x9bJ"]);
    let lead = pick(&[r"\E=", r"\EY", "^P", r"\E&a", r"\E[", "^K"]);
    let [one, two] = if pick(&["row", "col"]) == "row" { ["row", "col"] } else { ["col", "row"] };
    let (form, between, end) = match pick(&["", "+32", "+70", "+128", "+1:d", ":d", ":3d"]) {
        form if form.ends_with('d') => (form, pick(&[";", "r"]), pick(&["H", "C"])),
        form if lead == r"\E[" => (if form.is_empty() { ":3d" } else { "+1:d" }, ";", "f"),
        form => (form, pick(&["", "^Y"]), ""),
    };
    let size = pick(&[
        "",
        "",
        "rows = 16\ncolumns = 64",
        "rows = 1",
        "rows = 3\ncolumns = 1",
        "rows = 50\ncolumns = 100",
    ]);
    format!(
        "name = '{clear} {lead}{one}{form}'\nclear = '{clear}'\nmove = '{lead}{{{one}{form}}}{between}{{{two}{form}}}{end}'\n{size}\n"
    )
}

#[test]
fn random_screens_arrive_with_only_clear_and_move_however_the_terminal_really_wraps() {
    let mut random = Random::new(4);
    for (seed, text) in (0..).zip((0..40).map(|_| generated(&mut random)).chain([ZORBA.into()])) {
        let wrap = ["unknown", "immediate", "deferred", "none"][seed as usize % 4];
        let real = described(&format!("{text}wrap = '{wrap}'"));
        assert_text_arrives(&real, Encoder::new(&described(&text)), seed, false);
    }
}

#[test]
fn random_screens_arrive_with_any_part_of_a_rich_terminal() {
    let optional = [
        "home",
        "up",
        "left",
        "right",
        "carriage_return",
        "line_feed",
        "reverse_line_feed",
        "clear_eol",
        "clear_eos",
        "insert_line",
        "delete_character",
        "delete_line",
        "attribute",
        "protected_on",
        "protected_reverse",
    ];
    let mut random = Random::new(5);
    for seed in 0..40 {
        let lacks: String = optional
            .iter()
            .filter(|_| random.chance(1, 2))
            .map(|key| format!("{key} = false\n"))
            .collect();
        let wrap = ["unknown", "immediate", "deferred", "none"][below(&mut random, 4)];
        let description = described(&format!("base = 'wy50'\nwrap = '{wrap}'\n{lacks}"));
        assert_text_arrives(&description, Encoder::new(&description), seed, wrap != "unknown");
    }
}

#[test]
fn another_vt100_shows_the_same_text() {
    let vt100 = described("vt100");
    let vt102 = described(
        "base = 'vt100'\ninsert_line = '\\E[L'\ndelete_line = '\\E[M'\nansi_colour = true",
    );
    for (seed, description) in (0..12).zip([&vt100, &vt100, &vt102].into_iter().cycle()) {
        let mut judge = Judge::new();
        paint_screens(
            description,
            Encoder::new(description),
            (seed, "aqx[;1┌─│  "),
            |screen, bytes| {
                judge.send(bytes);
                assert_eq!(judge.text(), screen.text(), "seed {seed}: {}", bytes.escape_ascii());
            },
        );
    }
}

/// What the eye gets from a screen: a space shows only its background, reverse and underline.
fn appearance(screen: &Screen) -> Vec<(char, Style, u8)> {
    let of = |cell: &Cell| match (cell.glyph().to_char(), cell.pen().look(screen.colouring()).style)
    {
        (' ', style) => (
            ' ',
            style.without(Style::DIM | Style::BOLD | Style::BLINK),
            cell.pen().attribute() & 0x70,
        ),
        (character, style) => (character, style, cell.pen().attribute()),
    };
    (0..screen.rows()).flat_map(|row| screen.row(row)).map(of).collect()
}

#[test]
fn attributes_and_graphics_do_not_depend_on_what_was_painted_before() {
    for name in Description::built_in_names() {
        let description = described(name);
        for seed in 0..2 {
            let mut terminal = Probe::of(&description);
            paint_screens(
                &description,
                Encoder::new(&description),
                (seed, "aK2q┌─═█é╭    "),
                |screen, bytes| {
                    let mut afresh = Vec::new();
                    Encoder::new(&description).paint(screen, &mut afresh);
                    let expected = appearance(Probe::of(&description).send(afresh).screen());
                    let shown = appearance(terminal.send(bytes).screen());
                    assert!(shown == expected, "{name}, seed {seed}: {}", bytes.escape_ascii());
                    if name == "ansi.sys" && screen.colouring() == Colouring::Blinking {
                        assert!(
                            shown
                                .iter()
                                .zip(appearance(screen))
                                .all(|(shown, source)| shown.2 == source.2)
                        );
                    } else if screen.colouring() == Colouring::Phosphor {
                        let leaks = |(shown, source): (&(_, Style, _), (_, Style, _))| {
                            shown.1.without(source.1).has(Style::REVERSE)
                        };
                        assert!(!shown.iter().zip(appearance(screen)).any(leaks), "{name}");
                    }
                },
            );
        }
    }
}

fn screen_of(lines: &[&str], cursor: (usize, usize)) -> Screen {
    let mut screen = Screen::new(24, 80, Colouring::Phosphor);
    lines
        .iter()
        .enumerate()
        .for_each(|(row, line)| screen.put(Position::new(row, 0), line, Pen::PLAIN));
    screen.set_cursor(Position::new(cursor.0, cursor.1));
    screen
}

fn painted(encoder: &mut Encoder, screen: &Screen) -> String {
    let mut bytes = Vec::new();
    encoder.paint(screen, &mut bytes);
    bytes.into_iter().map(char::from).collect()
}

fn between(mut encoder: Encoder, before: &Screen, after: &Screen) -> String {
    painted(&mut encoder, before);
    let bytes = painted(&mut encoder, after);
    assert_eq!(painted(&mut encoder, after), "");
    bytes
}

fn full(name: &str) -> Encoder {
    Encoder::new(&described(name))
}

#[test]
fn a_step_in_any_direction_takes_at_most_seven_bytes_with_basic_codes() {
    let room = |row, column| {
        let mut screen =
            screen_of(&["........................................"; 12], (row, column));
        screen.put(Position::new(row, column), "@", Pen::PLAIN);
        screen
    };
    let cost = |row, column| {
        between(Encoder::basic(&described("tvi925")), &room(9, 30), &room(row, column)).len()
    };
    let costs = [8, 9, 10].map(|row| [29, 30, 31].map(|column| cost(row, column)));
    assert_eq!(costs, [[7, 7, 7], [5, 0, 3], [6, 5, 4]]);
}

#[test]
fn basic_codes_are_all_that_a_basic_encoder_sends() {
    let description = described("wy60");
    paint_screens(&description, Encoder::basic(&description), (0, "ab─  "), |_, mut bytes| {
        while let [0x1b, b'=', _, _, rest @ ..]
        | [0x1b, b'+' | b'T', rest @ ..]
        | [0x08 | b'\r' | b'\n' | b' '..=b'~', rest @ ..] = bytes
        {
            bytes = rest;
        }
        assert_eq!(bytes, b"");
    });
}

#[test]
fn each_code_is_used_where_it_is_cheapest() {
    let words: Vec<_> =
        (b'a'..=b'z').map(|letter| char::from(letter).to_string().repeat(30)).collect();
    let lines: Vec<_> = words.iter().map(String::as_str).collect();
    let page = screen_of(&lines[1..24], (23, 0));
    let without_fifth = [&lines[1..5], &lines[6..24]].concat();
    let with_gap = [&lines[1..5], &[""], &lines[5..10], &lines[11..24]].concat();
    for (name, next, bytes) in [
        ("tvi925", screen_of(&lines[1..24], (21, 0)), "\x0b\x0b"),
        ("tvi925", screen_of(&lines[1..24], (1, 1)), "\x1e\nc"),
        ("vt100", screen_of(&lines[1..24], (23, 40)), "\x1b[40C"),
        (ZORBA, screen_of(&lines[3..24], (23, 0)), "\n\n"),
        ("vt52", screen_of(&[&[""], &lines[1..24]].concat(), (0, 0)), "\x1bH\x1bI"),
        ("tvi925", screen_of(&without_fifth, (4, 0)), "\x1b=$ \x1bR"),
        ("tvi925", screen_of(&with_gap, (4, 0)), "\x1b=) \x1bR\x1b=$ \x1bE"),
        ("tvi925", screen_of(&lines[1..13], (12, 0)), "\x1b=, \x1bY"),
        ("tvi925", screen_of(&lines[1..23], (22, 0)), "\x0b\x1bT"),
        ("tvi925", screen_of(&["x"], (0, 1)), "\x1ax"),
    ] {
        assert_eq!(between(full(name), &page, &next), bytes, "{name}");
    }
}

#[test]
fn the_rest_of_a_row_slides_and_rows_are_painted_in_the_shortest_order() {
    let status = |hits| screen_of(&[&format!("Hp: {hits}(12)  Str: 16")], (0, 4));
    assert_eq!(between(full("tvi925"), &status(10), &status(9)), "\x1bW9\x08");
    assert_eq!(between(full("tvi925"), &status(9), &status(10)), "\x1bQ10\x08\x08");
    let steps = ["        c", "       b", "      a", "     |"];
    let (before, after) = (screen_of(&[], (3, 5)), screen_of(&steps, (0, 9)));
    assert_eq!(between(full("adm3a"), &before, &after), "|\x0ba\x0bb\x0bc");
}

#[test]
fn a_new_line_is_one_byte_where_the_terminal_has_a_code_for_it() {
    let (before, after) = (screen_of(&[], (0, 0)), screen_of(&["first", "second"], (1, 6)));
    assert_eq!(between(full("tvi925"), &before, &after), "first\x1fsecond");
    assert_eq!(between(full("adm3a"), &before, &after), "first\r\nsecond");
}

#[test]
fn the_cursor_weaves_between_rows_where_that_is_shorter_than_crossing_their_gaps() {
    let (before, after) = (screen_of(&[], (0, 0)), screen_of(&["ab   fg", "  cde  hi"], (1, 9)));
    assert_eq!(between(full("tvi925"), &before, &after), "ab\ncde\x0bfg\nhi");
}

#[test]
fn forgetting_starts_again_with_a_clear() {
    let (mut encoder, screen) = (full(ZORBA), screen_of(&["hi"], (0, 2)));
    painted(&mut encoder, &screen);
    encoder.forget();
    assert_eq!(painted(&mut encoder, &screen), "\x1bH\x1bEhi");
}

#[test]
fn delays_are_pauses_or_padding() {
    let (mut encoder, screen) = (full("tvi912"), screen_of(&["hi"], (0, 2)));
    assert_eq!(painted(&mut encoder, &screen), "\x1ahi");
    assert_eq!(encoder.pauses(), [(1, Duration::from_millis(50))]);
    encoder.forget();
    encoder.pad_for(9600);
    assert_eq!(painted(&mut encoder, &screen), format!("\x1a{}hi", "\0".repeat(48)));
    assert_eq!(encoder.pauses(), []);
}

#[test]
fn a_highlight_takes_the_blanks_beside_it_for_cookies_or_else_is_dim() {
    let mut screen = screen_of(&["go north now", "abc"], (0, 0));
    screen.put(Position::new(0, 3), "north", Pen::PLAIN.styled(Style::REVERSE));
    screen.put(Position::new(1, 1), "b", Pen::PLAIN.styled(Style::REVERSE));
    for (name, cramped) in [
        ("tvi912", Style::DIM),
        ("tvi925", Style::DIM),
        ("wy50", Style::REVERSE),
        ("wy60", Style::REVERSE),
    ] {
        let mut terminal = after(name, painted(&mut full(name), &screen));
        assert_eq!(terminal.text(), "go north now|abc");
        let styles = [(0, 1), (0, 3), (0, 7), (0, 9), (1, 1)]
            .map(|(row, column)| terminal.style(row, column));
        assert_eq!(
            styles,
            [Style::PLAIN, Style::REVERSE, Style::REVERSE, Style::PLAIN, cramped],
            "{name}"
        );
    }
}

#[test]
fn characters_become_the_nearest_that_the_terminal_has() {
    let screen = screen_of(&["╔═┐█░é╭►"], (0, 0));
    for (name, text) in [
        ("adm3a", "+=+#.e+>"),
        ("tvi950", "┌─┐#.e╭>"),
        ("wy50", "┌═┐█░e┌>"),
        ("wy60", "╔═┐█░e┌>"),
        ("vt100", "┌─┐#▒e┌>"),
        ("ansi.sys", "╔═┐█░é┌>"),
    ] {
        let mut bytes = Vec::new();
        full(name).paint(&screen, &mut bytes);
        assert_eq!(after(name, bytes).text(), text, "{name}");
    }
    let mut seven_bit = full("ansi.sys");
    seven_bit.seven_bit();
    assert!(painted(&mut seven_bit, &screen).contains("+=+#.e+>"));
}

#[test]
fn colours_become_a_dark_page_with_highlights_and_secrets_stay_hidden() {
    let mut screen = Screen::new(24, 80, Colouring::Blinking);
    screen.fill(Cell::new(Glyph::SPACE, Pen::coloured(Colour::White, Colour::Blue)));
    screen.put(Position::new(0, 0), "text", Pen::coloured(Colour::Yellow, Colour::Blue));
    screen.put(Position::new(1, 0), "chosen", Pen::coloured(Colour::White, Colour::Red));
    screen.put(Position::new(2, 0), "secret", Pen::coloured(Colour::Blue, Colour::Blue));
    let mut terminal = after("f100", painted(&mut full("f100"), &screen));
    assert_eq!(terminal.text(), "text|chosen");
    assert_eq!(
        [0, 1, 5].map(|row| terminal.style(row, 0)),
        [Style::PLAIN, Style::REVERSE, Style::PLAIN]
    );
}

#[test]
fn a_screen_of_another_size_is_shown_from_an_origin() {
    let mut large = Screen::new(50, 132, Colouring::Phosphor);
    large.put(Position::new(30, 98), "abcd", Pen::PLAIN);
    large.set_cursor(Position::new(31, 101));
    let (mut encoder, mut bytes) = (full("adm31"), Vec::new());
    encoder.paint_from(&large, Position::new(29, 100), &mut bytes);
    let mut terminal = after("adm31", bytes);
    assert_eq!((terminal.text(), terminal.cursor()), ("|cd".into(), (2, 1)));
    let mut small = Screen::new(1, 2, Colouring::Phosphor);
    small.put(Position::HOME, "xy", Pen::PLAIN);
    assert_eq!(terminal.send(painted(&mut encoder, &small)).text(), "xy");
}

#[test]
fn finishing_gives_back_the_cursor_and_plain_text() {
    let mut source = after("wy60", "\x1b`0\x1bG4\x1bcED");
    for name in ["tvi925", "tvi950", "wy50", "wy60", "vt100", "ansi.sys"] {
        let (mut encoder, mut bytes) = (full(name), Vec::new());
        encoder.paint(source.screen(), &mut bytes);
        encoder.finish(&mut bytes);
        let mut terminal = after(name, bytes);
        let (row, column) = terminal.cursor();
        let cell = terminal.send("K").screen().row(row)[column];
        assert_eq!(cell, Cell::new(Glyph::from_char('K'), Pen::PLAIN), "{name}");
        assert_eq!(terminal.screen().cursor_shape(), after(name, "").screen().cursor_shape());
    }
}
