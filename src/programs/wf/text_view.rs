//! The game in 80x24 cells. Colour only decorates: everything also reads in plain ASCII.

use super::{
    puzzle::{BoardGrid, COLUMNS, Letter, ROWS},
    rules::{ROUNDS, WfGame},
    scene::{
        self, ACCEPT_NAME, BEST_SCORES_ADVICE, BoardTile, COMMANDS_ADVICE, CREDIT, Mood,
        NAME_LIMIT, Overlay, Page, Prompt, PromptButton, Scene, TAGLINE,
    },
    wheel::{Angle, WEDGES, Wedge},
};
use crate::{
    hardware::{
        Cell,
        Colour::{self, *},
        Colouring, CursorShape, Glyph, Key, Pen, Position, Screen,
        adapter::Adapter,
    },
    machine::ClickArea,
    text::{self, LongWords},
};
use std::ops::Range;

const WIDTH: usize = 80;
const NOTICE_ROW: usize = 20;
const PROMPT_ROW: usize = 21;
const FOOTER_ROW: usize = 23;
const BUTTON_GAP: usize = 2;
const SEAT_COLOURS: [Colour; 5] = [Red, Brown, LightBlue, Green, Magenta];

const LOGO: [&str; 7] = [
    "████          ████   ██████████████",
    "████          ████   ██████████████",
    "████   ████   ████   ████          ",
    "████  ██████  ████   ███████████   ",
    "████████  ████████   ███████████   ",
    "██████      ██████   ████          ",
    "████          ████   ████          ",
];

/// Returns what can be clicked.
pub(super) fn draw(adapter: &mut Adapter, scene: &Scene, game: Option<&WfGame>) -> Vec<ClickArea> {
    adapter.set_blink(false);
    let mut page = TextPage { screen: adapter.screen_mut(), click_areas: Vec::new() };
    page.screen.fill(Cell::new(Glyph::SPACE, page.pen(LightGrey, Blue)));
    match game {
        Some(game) if scene.page == Page::Winners => page.winners(scene, game),
        Some(game) => page.board_page(scene, game),
        None => page.title(scene),
    }
    let asks = page.dialogue(scene, game);
    if scene.overlay.is_some() {
        page.click_areas.clear();
    }
    match &scene.overlay {
        Some(Overlay::Commands) => page.help(scene),
        Some(Overlay::BestScores(lines)) => page.best_scores(lines),
        None => {}
    }
    if let Some(key) = scene.background_key() {
        page.offer(0..FOOTER_ROW + 1, 0..WIDTH, key);
    }
    let click_areas = page.click_areas;
    let shows_cursor = asks && scene.overlay.is_none();
    adapter.set_cursor_shape(if shows_cursor {
        CursorShape::BlinkingUnderline
    } else {
        CursorShape::Hidden
    });
    click_areas
}

struct TextPage<'a> {
    screen: &'a mut Screen,
    click_areas: Vec<ClickArea>,
}

impl TextPage<'_> {
    fn pen(&self, ink: Colour, paper: Colour) -> Pen {
        match (self.screen.colouring(), paper) {
            (Colouring::Monochrome, White) => Pen::coloured(Black, LightGrey),
            (Colouring::Monochrome, _) if matches!(ink, White | Yellow) => {
                Pen::coloured(White, Black)
            }
            (Colouring::Monochrome, _) => Pen::PLAIN,
            _ => Pen::coloured(ink, paper),
        }
    }

    /// Returns the column after the text.
    fn put(&mut self, row: usize, column: usize, text: &str, ink: Colour, paper: Colour) -> usize {
        self.screen.put(Position::new(row, column), text, self.pen(ink, paper));
        column + text.chars().count()
    }

    fn centre(&mut self, row: usize, text: &str, ink: Colour) {
        self.put(row, WIDTH.saturating_sub(text.chars().count()) / 2, text, ink, Blue);
    }

    fn offer(&mut self, rows: Range<usize>, columns: Range<usize>, key: Key) {
        self.click_areas.push(ClickArea::cells(rows, columns, [key]));
    }

    /// Writes a line whose [key phrases](scene::key_phrases) can be clicked, centred unless
    /// `column` is given. Returns the column after it.
    fn put_clickable(
        &mut self,
        row: usize,
        column: Option<usize>,
        text: &str,
        ink: Colour,
    ) -> usize {
        let left = column.unwrap_or(WIDTH.saturating_sub(text.chars().count()) / 2);
        for (place, key) in scene::key_phrases(text) {
            self.offer(row..row + 1, left + place.start..left + place.end, key);
        }
        self.put(row, left, text, ink, Blue)
    }

    /// A box with `width` columns inside it and a row for each line.
    fn frame(
        &mut self,
        at: Position,
        width: usize,
        lines: &[String],
        bold: bool,
        ink: Colour,
        paper: Colour,
    ) {
        let [across, down, a, b, c, d] = if bold {
            ["═", "║", "╔", "╗", "╚", "╝"]
        } else {
            ["─", "│", "┌", "┐", "└", "┘"]
        };
        let rule = across.repeat(width);
        let inside = lines.iter().map(|line| format!("{down}{line:width$.width$}{down}"));
        let rows =
            [format!("{a}{rule}{b}")].into_iter().chain(inside).chain([format!("{c}{rule}{d}")]);
        for (row, text) in (at.row..).zip(rows) {
            self.put(row, at.column, &text, ink, paper);
        }
    }

    fn title(&mut self, scene: &Scene) {
        self.lights(scene, 0);
        for (row, line) in (2..).zip(LOGO) {
            self.centre(row, line, Yellow);
        }
        self.centre(10, TAGLINE, White);
        self.wheel(12, scene.wheel);
        self.centre(18, CREDIT, LightCyan);
    }

    fn lights(&mut self, scene: &Scene, row: usize) {
        for light in 0..26 {
            let is_dark = light % 3 == scene.light_phase();
            let (bulb, colour) = if is_dark { ("·", LightRed) } else { ("*", Yellow) };
            self.put(row, 2 + 3 * light, bulb, colour, Blue);
        }
    }

    fn board_page(&mut self, scene: &Scene, game: &WfGame) {
        let category = text::printable(game.puzzle().category().name());
        self.put(0, 2, &format!("{category:^59.59}"), Yellow, Red);
        self.put(0, 62, &format!("  Round {} of {ROUNDS}   ", game.round()), White, Red);
        self.board(&scene.tiles);
        self.letters(game, scene.takes_letter());
        self.wheel(10, scene.wheel);
        if *scene.asking() == Prompt::Move {
            self.offer(11..14, 2..WIDTH - 2, Key::char('S'));
        }
        self.players(game);
    }

    /// Only the puzzle's own tiles are boxed, so that its words stand out without colour.
    fn board(&mut self, tiles: &BoardGrid<BoardTile>) {
        const LEFT: usize = 3;
        /// The character for each joint, indexed by the lines that meet there: 1 up, 2 down, 4
        /// left, 8 right.
        const JOINTS: [&str; 16] =
            [" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"];
        for row in 0..=2 * ROWS {
            self.put(1 + row, LEFT - 1, &" ".repeat(4 * COLUMNS + 3), Green, Black);
        }
        // Counted from 1, so that the tile before the first can be asked for.
        let is_used = |row: usize, column: usize| {
            let tile =
                tiles.get(row.wrapping_sub(1)).and_then(|row| row.get(column.wrapping_sub(1)));
            tile.is_some_and(|&tile| tile != BoardTile::Unused)
        };
        for (row, column) in
            (0..=ROWS).flat_map(|row| (0..=COLUMNS).map(move |column| (row, column)))
        {
            let (y, x) = (1 + 2 * row, LEFT + 4 * column);
            let [a, b, c, d] =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, on)| is_used(row + down, column + on));
            let lines = [a || b, c || d, a || c, b || d];
            let joint = lines.iter().rev().fold(0, |joint, &line| joint * 2 + usize::from(line));
            for (is_drawn, y, x, line) in [
                (joint > 0, y, x, JOINTS[joint]),
                (lines[1], y + 1, x, "│"),
                (lines[3], y, x + 1, "───"),
            ] {
                if is_drawn {
                    self.put(y, x, line, DarkGrey, White);
                }
            }
            let (face, ink, paper) = match tiles.get(row).and_then(|row| row.get(column)) {
                None => continue,
                Some(BoardTile::Unused) => ("░░░".into(), LightGreen, Black),
                Some(BoardTile::Hidden) => ("   ".into(), Black, White),
                Some(BoardTile::Lit) => ("▒▒▒".into(), LightCyan, LightBlue),
                Some(BoardTile::Turning(..)) => (" █ ".into(), LightGrey, Black),
                Some(&BoardTile::Shown(character)) => {
                    (format!(" {} ", in_code_page(character)), Black, White)
                }
            };
            self.put(y + 1, x + 1, &face, ink, paper);
        }
    }

    fn letters(&mut self, game: &WfGame, are_clickable: bool) {
        for (top, heading, called, ink) in
            [(1, "Called", true, Yellow), (6, "Left", false, LightGrey)]
        {
            self.put(top, 62, heading, LightCyan, Blue);
            let letters = Letter::all().filter(|&letter| game.called().has(letter) == called);
            for (place, letter) in letters.enumerate() {
                let (row, column) = (top + 1 + place / 9, 62 + place % 9 * 2);
                self.put(row, column, &letter.to_string(), ink, Blue);
                if are_clickable {
                    self.offer(row..row + 1, column..column + 2, Key::char(letter.to_char()));
                }
            }
        }
    }

    /// Draws the wheel as a strip of wedges that scrolls between two pointers.
    fn wheel(&mut self, top: usize, angle: Angle) {
        const WEDGE_COLUMNS: usize = 12;
        const POINTER: usize = WIDTH / 2;
        const PAPERS: [Colour; 5] = [Yellow, LightCyan, LightRed, LightGreen, LightMagenta];
        let labels = WEDGES.map(|wedge| format!("│{:^11}", wedge.label()));
        let first = (angle.in_wedges() * WEDGE_COLUMNS as f32) as usize
            + WEDGES.len() * WEDGE_COLUMNS
            - POINTER;
        for column in 2..WIDTH - 2 {
            let (index, within) =
                ((first + column) / WEDGE_COLUMNS % WEDGES.len(), (first + column) % WEDGE_COLUMNS);
            let (ink, paper) = match WEDGES[index] {
                _ if within == 0 => (Yellow, Black),
                Wedge::Bankrupt => (White, Black),
                Wedge::LoseTurn => (Black, White),
                Wedge::Points(_) => (Black, PAPERS[index % PAPERS.len()]),
            };
            let character = labels[index].chars().nth(within).unwrap_or(' ');
            self.put(top + 2, column, character.encode_utf8(&mut [0; 4]), ink, paper);
        }
        for (row, pointer) in [(top + 1, "▼"), (top + 3, "▲")] {
            self.put(row, 2, &"═".repeat(WIDTH - 4), Yellow, Blue);
            self.put(row, POINTER - 1, &format!(" {pointer} "), White, Blue);
        }
    }

    fn players(&mut self, game: &WfGame) {
        const CARD: usize = 16;
        let left = (WIDTH - CARD * game.players().len()) / 2;
        for (seat, player) in game.players().iter().enumerate() {
            let in_turn = seat == game.turn();
            let name = if in_turn { format!("►{}◄", player.name) } else { player.name.clone() };
            let lines = [
                format!("{name:^14}"),
                format!(" Round{:>7}", player.points),
                format!(" Bank{:>8}", player.bank),
            ];
            let (ink, paper) =
                if in_turn { (White, SEAT_COLOURS[seat]) } else { (LightGrey, Blue) };
            self.frame(
                Position::new(14, left + CARD * seat),
                CARD - 2,
                &lines,
                in_turn,
                ink,
                paper,
            );
        }
    }

    fn winners(&mut self, scene: &Scene, game: &WfGame) {
        const LONGEST_BAR: u64 = 44;
        let leaders = game.leaders();
        self.lights(scene, 1);
        self.centre(
            3,
            if leaders.len() > 1 { "I T ' S   A   T I E" } else { "T H E   W I N N E R" },
            White,
        );
        for (row, line) in (5..).zip(text::wrap(&scene::verdict(game), 70, LongWords::Keep)) {
            self.centre(row, line, Yellow);
        }
        let best = u64::from(game.players()[leaders[0]].bank).max(1);
        for (seat, player) in game.players().iter().enumerate() {
            let row = 13 - game.players().len() + 2 * seat;
            let bar = "█".repeat((u64::from(player.bank) * LONGEST_BAR).div_ceil(best) as usize);
            let ink = if leaders.contains(&seat) { Yellow } else { LightCyan };
            self.put(row, 6, &format!("{:>12} {:>7}  {bar}", player.name, player.bank), ink, Blue);
        }
        self.lights(scene, 18);
    }

    /// The notice, the prompt and the footer. Returns whether a key is being asked for.
    fn dialogue(&mut self, scene: &Scene, game: Option<&WfGame>) -> bool {
        let ink = match scene.notice.mood {
            Mood::Plain => LightCyan,
            Mood::Good => LightGreen,
            Mood::Bad => LightRed,
        };
        let (prompt, question) = (scene.asking(), scene.asking().question(game));
        let left =
            if scene.page == Page::Board { 2 } else { (WIDTH - question.chars().count()) / 2 };
        self.put_clickable(
            NOTICE_ROW,
            (scene.page == Page::Board).then_some(left),
            &scene.notice.text,
            ink,
        );
        let after = self.put_clickable(PROMPT_ROW, Some(left), &question, White);
        let mut cursor = Position::new(PROMPT_ROW, after + 1);
        let buttons = scene.buttons(game);
        if *prompt == Prompt::Move {
            cursor.column = self.buttons(PROMPT_ROW, cursor.column + 1, &buttons) - 1;
        } else if !scene.manners.is_classic() {
            let width: usize = buttons.iter().map(|it| it.label().len() + BUTTON_GAP).sum();
            let centred = (WIDTH + BUTTON_GAP - width) / 2;
            let left = if scene.page == Page::Board { left } else { centred };
            self.buttons(PROMPT_ROW + 1, left, &buttons);
        }
        if let Some(typed) = prompt.typed() {
            self.put(PROMPT_ROW + 1, left + 2, &typed.text, Yellow, Blue);
            self.put(PROMPT_ROW + 1, left, ">", White, Blue);
            cursor = Position::new(PROMPT_ROW + 1, left + 2 + typed.cursor);
        }
        if prompt.is_for_name() && !scene.manners.is_classic() {
            let (row, start) = (PROMPT_ROW + 1, left + NAME_LIMIT + 2 * BUTTON_GAP);
            let end = self.put(row, start, &format!("({ACCEPT_NAME})"), Yellow, Blue);
            self.offer(row..row + 1, start..end, Key::ENTER);
        }
        self.screen.set_cursor(cursor);
        self.put_clickable(
            FOOTER_ROW,
            None,
            scene.footer(),
            if scene.warning.is_some() { Yellow } else { Cyan },
        );
        !question.is_empty() && *prompt != Prompt::Thinking
    }

    /// Returns the column after the last button's gap.
    fn buttons(&mut self, row: usize, mut column: usize, buttons: &[PromptButton]) -> usize {
        for button in buttons {
            let (key_ink, ink) = if button.is_enabled { (Yellow, White) } else { (Cyan, Cyan) };
            let next = self.put(row, column, &format!("({})", button.key), key_ink, Blue);
            let end = self.put(row, next, button.rest, ink, Blue);
            self.offer(row..row + 1, column..end, Key::char(button.key));
            column = end + BUTTON_GAP;
        }
        column
    }

    fn best_scores(&mut self, table: &[String]) {
        const INSIDE: usize = 60;
        let mut lines = vec![format!("{:^INSIDE$}", "BEST SCORES"), String::new()];
        lines.extend(table.iter().map(|line| match table {
            [_] => format!("{line:^INSIDE$}"),
            _ => format!("  {line}"),
        }));
        lines.extend([String::new(), format!("{BEST_SCORES_ADVICE:^INSIDE$}")]);
        let at = Position::new(10 - lines.len() / 2, (WIDTH - INSIDE) / 2 - 1);
        self.frame(at, INSIDE, &lines, true, Black, White);
    }

    fn help(&mut self, scene: &Scene) {
        const INSIDE: usize = 46;
        let commands = scene.commands().iter().map(|(key, words)| format!("   {key:^5}  {words}"));
        let advice = COMMANDS_ADVICE.iter().map(|line| format!("{line:^INSIDE$}"));
        let heading = [format!("{:^INSIDE$}", "COMMANDS"), String::new()];
        let lines: Vec<_> =
            heading.into_iter().chain(commands).chain([String::new()]).chain(advice).collect();
        let at = Position::new(4, (WIDTH - INSIDE) / 2 - 1);
        self.frame(at, INSIDE, &lines, true, Black, White);
        for (row, (key, _)) in (at.row + 3..).zip(scene.commands()) {
            self.offer(
                row..row + 1,
                at.column + 1..at.column + 1 + INSIDE,
                scene::command_key(key),
            );
        }
    }
}

/// Code page 437 has few accented capitals. The others are shown without their accent.
fn in_code_page(character: char) -> char {
    match (Glyph::from_char(character).code(), Letter::of(character)) {
        (None, Some(letter)) => letter.to_char(),
        _ => character,
    }
}
