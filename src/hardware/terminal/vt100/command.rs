//! What a VT100's or an xterm's byte stream can ask for, apart from how it is spelled.

use super::character_sets::CharacterSet;
use crate::hardware::{CursorShape, Position, screen::RowSize};

/// Which codes a terminal reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Vt100,
    /// A VT100 in its VT52 mode.
    Vt52,
    Xterm,
    /// The DOS communications programs'.
    Bbs,
}

/// Counts are at least 1, and rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VtCommand<'a> {
    Print(u8),
    Repeat(usize),
    Bell,

    Up(usize),
    Down(usize),
    Left(usize),
    Right(usize),
    /// In origin mode, rows count from the top of the scrolling region.
    Move(Position),
    /// If the row is off the screen, the cursor stays in its present row.
    Vt52Move(Position),
    MoveToRow(usize),
    MoveToColumn(usize),
    UpToRowStart(usize),
    DownToRowStart(usize),
    CarriageReturn,
    /// As `Index`; in new-line mode, as `NextLine`.
    LineFeed,
    /// Down one row, scrolling at the bottom of the region.
    Index,
    ReverseIndex,
    NextLine,
    SaveCursor,
    RestoreCursor,
    SetCursorShape(CursorShape),

    Tab,
    SetTabStop,
    ClearTabStop,
    ClearAllTabStops,

    EraseScreen(Extent),
    EraseLine(Extent),
    EraseCharacters(usize),
    InsertBlanks(usize),
    DeleteCharacters(usize),
    InsertLines(usize),
    DeleteLines(usize),
    ScrollUp(usize),
    ScrollDown(usize),
    /// Without a `last` row, the region reaches the bottom of the screen.
    SetRegion {
        first: usize,
        last: Option<usize>,
    },
    SetRowSize(RowSize),
    AlignmentPattern,
    ClearAndHome,
    /// A code that starts a tune if one follows, by its last letter. `M` otherwise deletes a line.
    MaybeTune(u8),
    EndOfTune,

    SetAttributes(&'a [u16]),
    SetModes(&'a [TerminalMode], bool),
    /// Puts a set in place 0 (G0) or 1 (G1).
    LoadSet(usize, CharacterSet),
    UseSet(usize),
    /// The next character comes from G2 or G3, which on a VT102 always hold ASCII.
    SingleShift,
    LeaveVt52Mode,
    ApplicationKeypad(bool),

    Ask(Question),
    Reset,
    /// A code that changes nothing here, with the words for it.
    NoEffect(&'static str),
    Unknown,
}

/// How much of the screen or the line to erase, by its number in a sequence. The cursor's cell is
/// always included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    ToEnd = 0,
    FromStart = 1,
    Whole = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Identity,
    Vt52Identity,
    Status,
    CursorPosition,
    PrinterStatus,
    /// The line's speed and format. `only_when_asked` forbids further reports, and is echoed.
    LineSettings {
        only_when_asked: bool,
    },
    Answerback,
}

/// A switch that `ESC [ … h` sets and `ESC [ … l` resets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TerminalMode {
    KeyboardLocked,
    Insert,
    NewLine,
    ApplicationArrows,
    /// Resetting it enters VT52 mode.
    Ansi,
    Columns132,
    SmoothScroll,
    ReverseScreen,
    Origin,
    Wrap,
    AutoRepeat,
    Interlace,
    CursorVisible,
    AlternateScreen,
    /// Also saves the cursor and clears on the way in, and restores the cursor on the way out.
    FreshAlternateScreen,
    /// Blinking becomes a bright background: "iCE colours".
    BrightBackgrounds,
}

impl TerminalMode {
    /// `private` is whether the number followed a `?`.
    pub(super) fn of(private: bool, number: u16, dialect: Dialect) -> Option<Self> {
        Some(match (private, number, dialect) {
            (true, 33, Dialect::Bbs) => Self::BrightBackgrounds,
            (true, 1 | 5, Dialect::Bbs) | (false, 2, Dialect::Bbs) => return None,
            (false, 2, _) => Self::KeyboardLocked,
            (false, 4, _) => Self::Insert,
            (false, 20, _) => Self::NewLine,
            (true, 1, _) => Self::ApplicationArrows,
            (true, 2, Dialect::Vt100) => Self::Ansi,
            (true, 3, Dialect::Vt100) => Self::Columns132,
            (true, 4, _) => Self::SmoothScroll,
            (true, 5, _) => Self::ReverseScreen,
            (true, 6, _) => Self::Origin,
            (true, 7, _) => Self::Wrap,
            (true, 8, _) => Self::AutoRepeat,
            (true, 9, Dialect::Vt100) => Self::Interlace,
            (true, 25, _) => Self::CursorVisible,
            (true, 47 | 1047, Dialect::Xterm) => Self::AlternateScreen,
            (true, 1049, Dialect::Xterm) => Self::FreshAlternateScreen,
            _ => return None,
        })
    }
}

/// The parameters of `SetAttributes`, an attribute at a time. Only colours such as `38;5;N` and
/// `48;2;R;G;B` take more than one number.
pub(crate) fn each_attribute(mut numbers: &[u16]) -> impl Iterator<Item = &[u16]> {
    std::iter::from_fn(move || {
        let length = match numbers {
            [] => return None,
            [38 | 48, 5, ..] => 3,
            [38 | 48, 2, ..] => 5,
            _ => 1,
        };
        numbers.split_off(..length.min(numbers.len()))
    })
}
