//! The row under a picture: its place and name, a sign that it goes on, and what can be done.

use super::pager::NARROWEST_HOST;
use crate::{
    ClickArea,
    hardware::{
        Cell, Colour, Colouring, Font, Glyph, Key, Pen, Position, Rgb, Style,
        colour::STANDARD_COLOURS, frame::Still, screen::RowSize,
    },
    text::end_of_name,
};
use std::sync::Arc;

/// Where in Unicode's private area a picture's own font is given the PC's letters.
const SPARE_LETTERS: u32 = 0xe100;

/// A word on the screen, its button's label, and its key, which is the word's first letter.
pub(super) type Command = (&'static str, &'static str, char);

pub(super) struct Status<'a> {
    pub place: usize,
    pub count: usize,
    pub name: &'a str,
    pub title: &'a str,
    pub goes_down: bool,
    pub goes_right: bool,
    pub is_wide: bool,
    pub is_animation: bool,
    pub is_in_slideshow: bool,
}

pub(super) struct StatusBar {
    plain: Pen,
    marked: Pen,
    /// The picture's own font with the PC's letters added, since its own may be anything.
    font: Option<Arc<Font>>,
}

impl StatusBar {
    /// Only a window shows a picture's own font.
    pub fn new(picture: &Still, is_in_window: bool) -> Self {
        let colours = picture.scan.colours;
        let [plain, marked] = match picture.screen.colouring() {
            Colouring::Phosphor => {
                [Style::REVERSE, Style::REVERSE | Style::UNDERLINE].map(|it| Pen::PLAIN.styled(it))
            }
            Colouring::Monochrome => [Pen::coloured(Colour::Black, Colour::LightGrey); 2],
            _ if colours == STANDARD_COLOURS => {
                [Colour::White, Colour::Yellow].map(|ink| Pen::coloured(ink, Colour::Blue))
            }
            _ => {
                let mut numbers: [u8; 16] = std::array::from_fn(|number| number as u8);
                numbers.sort_by_key(|&number| colours[usize::from(number)].distance(Rgb(0)));
                let pen = Pen::from_attribute(numbers[15] << 4 | numbers[0]);
                [pen, pen.styled(Style::UNDERLINE)]
            }
        };
        let font = picture.font.as_ref().filter(|_| is_in_window).map(|own| {
            let letters = Font::stand_in(own.height());
            let spare = (0..=u8::MAX)
                .map(|code| (spare_letter(code), letters.rows(Glyph::from_code(code))));
            Arc::new(Font::clone(own).with_glyphs(spare))
        });
        Self { plain, marked, font }
    }

    /// Draws over the page's last row from `first_column`, if that is given. Returns what can be
    /// clicked, which without a column is only buttons.
    pub fn draw(
        &self,
        page: &mut Still,
        status: &Status,
        first_column: Option<usize>,
    ) -> Vec<ClickArea> {
        let commands = commands(status);
        let more = Vec::from_iter(status.goes_down.then_some(Key::SPACE));
        let mut areas = match first_column {
            Some(left) => {
                let (mut areas, free) = self.draw_commands(page, left, &commands);
                let sign = self.draw_status(page, status, left..free);
                let row = page.screen.rows() - 1;
                areas.push(ClickArea::cells(row..row + 1, sign..free, more).labelled("More"));
                self.finish(page);
                areas
            }
            None => Vec::from_iter(
                commands.iter().map(|&(_, label, key)| ClickArea::button(label, [Key::char(key)])),
            ),
        };
        // The key leaves after the last picture, which one tap too many should not.
        let next = commands.iter().position(|&(.., key)| key == 'n');
        if let Some(next) = next.filter(|_| status.place == status.count) {
            areas[next].keys.clear();
        }
        if status.is_wide {
            areas.extend([
                ClickArea::button("Left", [Key::LEFT]),
                ClickArea::button("Right", [Key::RIGHT]),
            ]);
        }
        areas
    }

    /// Clears the last row, and writes the commands at the right of the 80 columns from `left`.
    /// Returns their areas, and the column at which they start.
    pub fn draw_commands(
        &self,
        page: &mut Still,
        left: usize,
        commands: &[Command],
    ) -> (Vec<ClickArea>, usize) {
        let (row, screen) = (page.screen.rows() - 1, &mut page.screen);
        screen.row_mut(row).fill(Cell::new(Glyph::SPACE, self.plain));
        screen.set_row_size(row, RowSize::Single);
        let width: usize = commands.iter().map(|(word, ..)| word.len() + 1).sum();
        let (first, mut areas) = (left + NARROWEST_HOST - width, Vec::new());
        let mut column = first;
        for &(word, label, key) in commands {
            screen.put(Position::new(row, column), word, self.plain);
            screen.put(Position::new(row, column), &word[..1], self.marked);
            let columns = column..column + word.len() + 1;
            column = columns.end;
            areas.push(ClickArea::cells(row..row + 1, columns, [Key::char(key)]).labelled(label));
        }
        (areas, first)
    }

    pub fn write(&self, page: &mut Still, column: usize, text: &str) {
        page.screen.put(Position::new(page.screen.rows() - 1, column), text, self.plain);
    }

    /// Returns the column of the sign that the picture goes on.
    fn draw_status(
        &self,
        page: &mut Still,
        status: &Status,
        columns: std::ops::Range<usize>,
    ) -> usize {
        const SIGN_WIDTH: usize = 9;
        let sign_column = columns.end - SIGN_WIDTH;
        let place = match status.count {
            1 => " ".into(),
            count => format!(" {}/{count} ", status.place),
        };
        let room = (sign_column - columns.start).saturating_sub(place.len() + 1);
        let words = format!("{}  {}", end_of_name(status.name, room), status.title);
        self.write(page, columns.start, &format!("{place}{words:.room$}"));
        let sign = match (status.goes_down, status.goes_right) {
            (true, true) => "▼► more",
            (true, false) => "▼ more",
            (false, true) => "► more",
            (false, false) => "",
        };
        page.screen.put(Position::new(page.screen.rows() - 1, sign_column), sign, self.marked);
        sign_column
    }

    /// Makes the row legible in the picture's own font and colours.
    fn finish(&self, page: &mut Still) {
        let row = page.screen.rows() - 1;
        if let Some(font) = &self.font {
            page.font = Some(Arc::clone(font));
            for cell in page.screen.row_mut(row) {
                *cell = Cell::new(spare_letter(cell.glyph().nearest_code()), cell.pen());
            }
        }
        page.screen.copy_to_many_colours(row, 0..usize::MAX);
    }
}

fn commands(status: &Status) -> Vec<Command> {
    let is_pack = status.count > 1;
    let all = [
        (status.is_animation, ("Replay", "Replay", 'r')),
        (is_pack, ("Prev", "Previous", 'p')),
        (is_pack, ("Next", "Next", 'n')),
        (is_pack, ("Contents", "Contents", 'c')),
        (is_pack && !status.is_in_slideshow, ("Slides", "Slideshow", 's')),
        (status.is_in_slideshow, ("Stop  ", "Stop", 's')),
        (true, ("Info", "Info", 'i')),
        (true, ("Quit", "Leave", 'q')),
    ];
    all.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, command)| command).collect()
}

fn spare_letter(code: u8) -> Glyph {
    char::from_u32(SPARE_LETTERS + u32::from(code)).map_or(Glyph::SPACE, Glyph::from_char)
}
