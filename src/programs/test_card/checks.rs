//! The checks on the test card. Each is drawn so that a code that works leaves `ok` after its
//! name, and one that does not leaves `FAILED` or a mess. None relies on a code but `move`.

use crate::{
    convert::Highlight,
    hardware::terminal::{Action, Cookies, Description, SWITCHES, Values, Wrap},
};

/// The column where results stand. It is a tab stop.
const RESULT: usize = 24;
const OK: &str = "ok    ";
const FAILED: &str = "FAILED";
/// The length of both, and how far the cursor steps are tried.
const WORD: usize = 6;

pub(crate) const GRAPHICS_CHECK: &str = "graphics: a closed box";

/// The room that any check needs.
pub(super) const MOST_COLUMNS: usize = RESULT + 2 * WORD + 2;
pub(super) const MOST_ROWS: usize = 3;

/// Bytes to send. Each code is a write of its own, so that its delay can be kept.
pub(super) struct CardWriter<'a> {
    description: &'a Description,
    /// Rows count from here.
    top: usize,
    pub writes: Vec<Vec<u8>>,
}

impl<'a> CardWriter<'a> {
    pub fn new(description: &'a Description) -> Self {
        Self { description, top: 0, writes: Vec::new() }
    }

    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.writes.push(text.as_ref().into());
        self
    }

    fn with(&mut self, action: Action, values: Values) -> &mut Self {
        self.writes.extend(self.description.code(action).map(|code| code.bytes(values)));
        self
    }

    /// Nothing, if the description has no such code.
    pub fn code(&mut self, action: Action) -> &mut Self {
        self.with(action, Values::NONE)
    }

    fn repeat(&mut self, action: Action) -> &mut Self {
        (0..WORD).fold(self, |writer, _| writer.code(action))
    }

    pub fn at(&mut self, row: usize, column: usize) -> &mut Self {
        self.with(Action::Move, Values::at(self.top + row, column))
    }

    fn failed(&mut self, row: usize) -> &mut Self {
        self.at(row, RESULT).text(FAILED)
    }

    /// A whole line from the left edge, for checks that should end up there.
    fn ok_line(&mut self) -> &mut Self {
        self.text(format!("{:RESULT$}{OK}", ""))
    }

    fn blank(&mut self, row: usize, column: usize) -> &mut Self {
        self.at(row, column).text(" ".repeat(WORD))
    }
}

type Draw<'a> = Box<dyn Fn(&mut CardWriter) + 'a>;

pub(super) struct Check<'a> {
    pub label: String,
    pub rows: usize,
    result_row: usize,
    draw: Draw<'a>,
}

impl<'a> Check<'a> {
    fn new(
        label: &str,
        [rows, result_row]: [usize; 2],
        draw: impl Fn(&mut CardWriter) + 'a,
    ) -> Self {
        Self { label: label.into(), rows, result_row, draw: Box::new(draw) }
    }

    /// The rows from `top` down must be blank.
    pub fn draw(&self, writer: &mut CardWriter, top: usize) {
        writer.top = top;
        (self.draw)(writer);
        writer.at(self.result_row, 0).text(&self.label);
        writer.top = 0;
    }
}

/// How many rows a check takes, and which of them has its result.
const ONE_ROW: [usize; 2] = [1, 0];
const UPPER_OF_TWO: [usize; 2] = [2, 0];
const LOWER_OF_TWO: [usize; 2] = [2, 1];

/// The checks for a description. The first must be drawn on the top row.
pub(super) fn checks(description: &Description) -> Vec<Check<'_>> {
    let described = Action::ALL.iter().filter(|&&action| description.code(action).is_some());
    let home = described.clone().filter(|&&action| action == Action::Home);
    let others = described.filter(|&&action| action != Action::Home);
    let mut checks: Vec<_> =
        home.chain(others).filter_map(|&action| of_code(description, action)).collect();
    checks.push(of_wrap(description));
    checks.extend(of_appearance(description));
    checks
}

#[rustfmt::skip]
fn of_code(description: &Description, action: Action) -> Option<Check<'static>> {
    use Action::*;
    type Steps = for<'s, 'd> fn(&'s mut CardWriter<'d>, Action) -> &'s mut CardWriter<'d>;
    const BEFORE: usize = RESULT - WORD;
    const AFTER: usize = RESULT + WORD;
    let (shape, steps): (_, Steps) = match action {
        Home | CarriageReturn => (ONE_ROW, |s, code| s.failed(0).code(code).ok_line()),
        NewLine => (LOWER_OF_TWO, |s, code| s.failed(1).at(0, WORD).code(code).ok_line()),
        Up | ReverseLineFeed => (UPPER_OF_TWO, |s, code| s.failed(0).at(1, RESULT).code(code).text(OK)),
        Down | LineFeed => (LOWER_OF_TWO, |s, code| s.failed(1).at(0, RESULT).code(code).text(OK)),
        Left => (ONE_ROW, |s, code| s.failed(0).repeat(code).text(OK)),
        Right => (ONE_ROW, |s, code| s.failed(0).at(0, BEFORE).repeat(code).text(OK)),
        UpBy => ([3, 0], |s, code| s.failed(0).at(2, RESULT).with(code, Values::of(2)).text(OK)),
        DownBy => ([3, 2], |s, code| s.failed(2).at(0, RESULT).with(code, Values::of(2)).text(OK)),
        LeftBy => (ONE_ROW, |s, code| s.failed(0).with(code, Values::of(WORD)).text(OK)),
        RightBy => (ONE_ROW, |s, code| s.failed(0).at(0, BEFORE).with(code, Values::of(WORD)).text(OK)),
        MoveColumn => (ONE_ROW, |s, code| s.failed(0).with(code, Values::of(RESULT)).text(OK)),
        MoveRow => (UPPER_OF_TWO, |s, code| {
            let row = Values::at(s.top, 0);
            s.failed(0).at(1, RESULT).with(code, row).text(OK)
        }),
        RestoreCursor => (ONE_ROW, |s, code| s.at(0, RESULT).code(SaveCursor).text(FAILED).code(code).text(OK)),
        Tab if description.has_tab_stops() => (ONE_ROW, |s, code| {
            if !s.description.starts_with_tabs {
                s.at(0, RESULT).code(SetTab);
            }
            s.failed(0).at(0, BEFORE).code(code).text(OK)
        }),
        BackTab => (ONE_ROW, |s, code| s.failed(0).code(code).text(OK)),
        Bell => (ONE_ROW, |s, code| s.at(0, RESULT).text("rings now").code(code)),
        ClearEol => (ONE_ROW, |s, code| s.at(0, RESULT).text("ok FAILED").at(0, RESULT + 2).code(code)),
        ClearEos => (UPPER_OF_TWO, |s, code| {
            s.failed(1).at(0, RESULT).text("ok FAILED").at(0, RESULT + 2).code(code)
        }),
        InsertLine => ([3, 1], |s, code| {
            s.failed(1).at(0, RESULT).text(OK).at(0, 0).code(code).blank(2, RESULT)
        }),
        DeleteLine => (UPPER_OF_TWO, |s, code| s.failed(0).at(1, RESULT).text(OK).at(0, 0).code(code)),
        InsertCharacter => (ONE_ROW, |s, code| {
            s.failed(0).at(0, BEFORE).text(OK).at(0, BEFORE).repeat(code).blank(0, AFTER)
        }),
        DeleteCharacter => (ONE_ROW, |s, code| s.failed(0).text(OK).at(0, RESULT).repeat(code)),
        InsertModeOn => (ONE_ROW, |s, code| {
            s.failed(0).at(0, BEFORE).text(OK).at(0, BEFORE).code(code).text(" ".repeat(WORD));
            s.code(InsertModeOff).blank(0, AFTER)
        }),
        CursorOff => (ONE_ROW, |s, code| s.at(0, RESULT).text("hidden now").code(code)),
        _ => return None,
    };
    Some(Check::new(action.key(), shape, move |writer| _ = steps(writer, action)))
}

/// Prints in the last column, returns the carriage, and looks which row that left the cursor on.
fn of_wrap(description: &Description) -> Check<'static> {
    let last = description.columns() - 1;
    let print = move |writer: &mut CardWriter, text: &str| {
        writer.at(0, last).text(text).code(Action::CarriageReturn);
    };
    let (text, shape) = match description.wrap {
        Wrap::Immediate => (" ", LOWER_OF_TWO),
        Wrap::Deferred => (" ", UPPER_OF_TWO),
        Wrap::None => ("  ", UPPER_OF_TWO),
        Wrap::Unknown => {
            return Check::new("wrap is not given:", UPPER_OF_TWO, move |writer| {
                print(writer, " ");
                writer.text(format!("{:>RESULT$}", "> "));
                writer.at(0, RESULT).text("deferred/none").at(1, RESULT).text("immediate");
            });
        }
    };
    Check::new("wrap", shape, move |writer| {
        print(writer.failed(shape[1]), text);
        writer.ok_line();
    })
}

/// What only the eye can judge: a sample in each attribute, and the line graphics.
fn of_appearance(description: &Description) -> Vec<Check<'_>> {
    let switched = SWITCHES
        .iter()
        .filter_map(|switch| Some((switch.name, Highlight::of(description, switch.style)?)));
    let mut highlights: Vec<_> = switched.collect();
    let mut checks = Vec::new();
    if let Some((_, Highlight { on, off })) = highlights.first() {
        let cells = if description.cookies == Cookies::None { 0 } else { 2 };
        let codes = [on.clone(), off.clone()];
        checks.push(Check::new("cookies", ONE_ROW, move |writer| {
            // If the codes take more cells than they should, the mark is pushed past its eraser.
            writer.at(0, RESULT + WORD).text(FAILED).at(0, RESULT - cells);
            writer.text(&codes[0]).text(&codes[1]).text(OK).text(FAILED).blank(0, RESULT + WORD);
        }));
    }
    highlights.extend(Highlight::protected(description).map(|dim| ("protected", dim)));
    if description.ansi_colour {
        highlights
            .push(("ansi_colour", Highlight { on: b"\x1b[31m".into(), off: b"\x1b[0m".into() }));
    }
    for (name, Highlight { on, off }) in highlights {
        checks.push(Check::new(name, ONE_ROW, move |writer| {
            writer.at(0, RESULT).text(&on).text("this").text(&off).text(" only");
        }));
    }
    let drawn = |glyph| description.graphics().find(|pair| pair.1.to_char() == glyph);
    let outline: Option<Vec<_>> = "┌─┐│└┘".chars().map(|glyph| Some(drawn(glyph)?.0)).collect();
    if let (Some(&[nw, across, ne, down, sw, se]), Some(_)) =
        (outline.as_deref(), description.code(Action::GraphicsOn))
    {
        checks.push(Check::new(GRAPHICS_CHECK, [3, 1], move |writer| {
            for (row, bytes) in
                [[nw, across, ne], [down, b' ', down], [sw, across, se]].iter().enumerate()
            {
                writer
                    .at(row, RESULT)
                    .code(Action::GraphicsOn)
                    .text(bytes)
                    .code(Action::GraphicsOff);
            }
        }));
    }
    checks
}
