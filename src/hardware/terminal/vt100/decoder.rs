//! Turns bytes into commands, one byte at a time or, for the fast paths, a whole command at once.

use super::{
    character_sets::CharacterSet,
    command::{Dialect, Extent, Question, TerminalMode, VtCommand},
};
use crate::hardware::{CursorShape, Position, fast_text::short_number, screen::RowSize};

/// A VT100 keeps this many parameters of a sequence, and drops the rest.
pub(crate) const MOST_PARAMETERS: usize = 16;
pub(crate) const ESC: u8 = 0x1b;
const CANCEL: u8 = 0x18;
const SUBSTITUTE: u8 = 0x1a;
/// Stands for a mixture of markers that no known sequence has.
const MALFORMED: u8 = 0xff;

const PRINTER: VtCommand = VtCommand::NoEffect("a code for the printer: ignored");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Text,
    Escape,
    /// After `ESC [`.
    ControlSequence,
    /// Inside a window title or another string of later terminals, which is dropped.
    String,
    Vt52Row,
    Vt52Column {
        row: usize,
    },
}

/// What most commands need of a sequence. The rest of its numbers stay in the decoder.
#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    pub first_numbers: [u16; 2],
    pub last: u8,
}

#[derive(Clone)]
pub(crate) struct SequenceDecoder {
    pub dialect: Dialect,
    stage: Stage,
    /// The private marker or intermediate byte of the sequence, such as `?` or `(`.
    marker: Option<u8>,
    numbers: [u16; MOST_PARAMETERS],
    separators: usize,
    modes: Vec<TerminalMode>,
}

impl SequenceDecoder {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            stage: Stage::Text,
            marker: None,
            numbers: [0; MOST_PARAMETERS],
            separators: 0,
            modes: Vec::with_capacity(MOST_PARAMETERS),
        }
    }

    /// Whether it is between sequences.
    pub fn is_idle(&self) -> bool {
        self.stage == Stage::Text
    }

    /// The command that this byte completes. Control codes act even inside a sequence.
    pub fn push(&mut self, byte: u8) -> Option<VtCommand<'_>> {
        match (self.stage, byte) {
            (_, ESC) => {
                (self.stage, self.marker) = (Stage::Escape, None);
                None
            }
            (Stage::Text, _) if self.dialect == Dialect::Bbs => Some(bbs_byte(byte)),
            (_, CANCEL | SUBSTITUTE) => self.end_with(VtCommand::NoEffect("cancel the sequence")),
            (Stage::String, 0x07) => self.end_with(VtCommand::Unknown),
            (Stage::String, _) => None,
            (_, ..0x20 | 0x7f) => Some(control_code(byte)),
            (Stage::Text, _) => Some(VtCommand::Print(byte)),
            (Stage::Escape, _) if self.dialect == Dialect::Vt52 => self.continue_vt52_escape(byte),
            (Stage::Escape, _) => self.continue_escape(byte),
            (Stage::ControlSequence, _) => self.continue_control_sequence(byte),
            (Stage::Vt52Row, _) => self.go_on_to(Stage::Vt52Column { row: (byte - 0x20).into() }),
            (Stage::Vt52Column { row }, _) => {
                self.end_with(VtCommand::Vt52Move(Position::new(row, (byte - 0x20).into())))
            }
        }
    }

    /// The command that `bytes` start with and the bytes after it, if it is a control code or an
    /// escape sequence without `[`. Only for between sequences, and not in VT52 mode.
    #[inline(always)]
    pub fn short_command<'a>(&self, bytes: &'a [u8]) -> Option<(VtCommand<'static>, &'a [u8])> {
        match *bytes {
            [ESC, last @ 0x30..0x7f, ref rest @ ..] if last != b'[' && !starts_string(last) => {
                Some((escape(None, last, self.dialect), rest))
            }
            [ESC, marker @ (b'(' | b')'), last @ 0x30..0x7f, ref rest @ ..] => {
                Some((escape(Some(marker), last, self.dialect), rest))
            }
            // The dialects agree on these.
            [control @ (0x00 | 0x07..=b'\n' | b'\r'), ref rest @ ..] => {
                Some((control_code(control), rest))
            }
            _ => None,
        }
    }

    /// Reads what follows `ESC [`, if it has all come, with no marker and numbers of up to three
    /// digits. Gives it, for [`control_sequence`](Self::control_sequence), and the bytes after it.
    #[inline(always)]
    pub fn read_sequence<'a>(
        &mut self,
        mut bytes: &'a [u8],
        mut each_number: impl FnMut(u16),
    ) -> Option<(Sequence, &'a [u8])> {
        let (first, mut last) = match bytes.first()? {
            0x40.. => (0, *bytes.split_off_first()?),
            _ => take_number(&mut bytes)?,
        };
        each_number(first);
        (self.marker, self.separators, self.numbers[0]) = (None, 0, first);
        let mut second = 0;
        if last == b';' {
            (second, last) = take_number(&mut bytes)?;
            each_number(second);
            (self.separators, self.numbers[1]) = (1, second);
            while last == b';' {
                self.separators += 1;
                let number = self.numbers.get_mut(self.separators)?;
                (*number, last) = take_number(&mut bytes)?;
                each_number(*number);
            }
        }
        (0x40..0x7f)
            .contains(&last)
            .then_some((Sequence { first_numbers: [first, second], last }, bytes))
    }

    fn go_on_to(&mut self, stage: Stage) -> Option<VtCommand<'static>> {
        self.stage = stage;
        None
    }

    fn end_with(&mut self, command: VtCommand<'static>) -> Option<VtCommand<'static>> {
        self.stage = Stage::Text;
        Some(command)
    }

    fn mark(&mut self, byte: u8) {
        self.marker = Some(if self.marker.is_none() { byte } else { MALFORMED });
    }

    fn continue_vt52_escape(&mut self, byte: u8) -> Option<VtCommand<'static>> {
        match byte {
            b'Y' => self.go_on_to(Stage::Vt52Row),
            _ => self.end_with(vt52_escape(byte)),
        }
    }

    fn continue_escape(&mut self, byte: u8) -> Option<VtCommand<'static>> {
        match (self.marker, byte) {
            (None, b'[') => {
                (self.numbers, self.separators) = ([0; MOST_PARAMETERS], 0);
                self.go_on_to(Stage::ControlSequence)
            }
            (None, _) if starts_string(byte) => self.go_on_to(Stage::String),
            (_, 0x20..0x30) => {
                self.mark(byte);
                None
            }
            (marker, _) => self.end_with(escape(marker, byte, self.dialect)),
        }
    }

    fn continue_control_sequence(&mut self, byte: u8) -> Option<VtCommand<'_>> {
        match byte {
            b'0'..=b'9' => {
                if let Some(number) = self.numbers.get_mut(self.separators) {
                    *number = number.saturating_mul(10).saturating_add((byte - b'0').into());
                }
            }
            b';' => self.separators = (self.separators + 1).min(MOST_PARAMETERS),
            b'<'..=b'?' if self.separators > 0 || self.numbers[0] > 0 => self.mark(MALFORMED),
            ..0x40 => self.mark(byte),
            _ => {
                self.stage = Stage::Text;
                let first_numbers = [self.numbers[0], self.numbers[1]];
                return Some(self.control_sequence(Sequence { first_numbers, last: byte }));
            }
        }
        None
    }

    #[inline(always)]
    pub fn control_sequence(
        &mut self,
        Sequence { first_numbers, last }: Sequence,
    ) -> VtCommand<'_> {
        let numbers = &self.numbers[..(self.separators + 1).min(MOST_PARAMETERS)];
        let [first, second] = first_numbers.map(usize::from);
        let count = first.max(1);
        let extent = [Extent::ToEnd, Extent::FromStart, Extent::Whole].get(first).copied();
        let is_bbs = self.dialect == Dialect::Bbs;
        match (self.marker, last) {
            (None, b'J') if is_bbs && first == 2 => VtCommand::ClearAndHome,
            (None, b'M' | b'N' | b'|') if is_bbs && numbers == [0] => VtCommand::MaybeTune(last),
            // Boards take an answer to these for a VT100's, or for typing.
            (_, b'c' | b'x') if is_bbs => VtCommand::NoEffect("a question: not answered"),
            (None, b'@') => VtCommand::InsertBlanks(count),
            (None, b'A') => VtCommand::Up(count),
            (None, b'B') => VtCommand::Down(count),
            (None, b'C') => VtCommand::Right(count),
            (None, b'D') => VtCommand::Left(count),
            (None, b'E') => VtCommand::DownToRowStart(count),
            (None, b'F') => VtCommand::UpToRowStart(count),
            (None, b'G' | b'`') => VtCommand::MoveToColumn(count - 1),
            (None, b'H' | b'f') => VtCommand::Move(Position::new(count - 1, second.max(1) - 1)),
            (None, b'J') => extent.map_or(VtCommand::Unknown, VtCommand::EraseScreen),
            (None, b'K') => extent.map_or(VtCommand::Unknown, VtCommand::EraseLine),
            (None, b'L') => VtCommand::InsertLines(count),
            (None, b'M') => VtCommand::DeleteLines(count),
            (None, b'P') => VtCommand::DeleteCharacters(count),
            (None, b'S') => VtCommand::ScrollUp(count),
            (None, b'T') => VtCommand::ScrollDown(count),
            (None, b'X') => VtCommand::EraseCharacters(count),
            // No row is longer, and a few bytes must not cost thousands of characters' time.
            (None, b'b') => VtCommand::Repeat(count.min(255)),
            (None, b'c') if first == 0 => VtCommand::Ask(Question::Identity),
            (None, b'd') => VtCommand::MoveToRow(count - 1),
            (None, b'g') if first == 0 => VtCommand::ClearTabStop,
            (None, b'g') if first == 3 => VtCommand::ClearAllTabStops,
            (None | Some(b'?'), b'h' | b'l') => {
                let mode = |&number| TerminalMode::of(self.marker.is_some(), number, self.dialect);
                self.modes.clear();
                self.modes.extend(numbers.iter().filter_map(mode));
                match &self.modes[..] {
                    [] => VtCommand::Unknown,
                    modes => VtCommand::SetModes(modes, last == b'h'),
                }
            }
            (None | Some(b'?'), b'i') => PRINTER,
            (None, b'm') => VtCommand::SetAttributes(numbers),
            (None, b'n') if first == 5 => VtCommand::Ask(Question::Status),
            (None, b'n') if first == 6 => VtCommand::Ask(Question::CursorPosition),
            (Some(b'?'), b'n') if first == 15 => VtCommand::Ask(Question::PrinterStatus),
            (None, b'q') => VtCommand::NoEffect("set the keyboard's lamps: ignored"),
            (Some(b' '), b'q') if self.dialect == Dialect::Xterm => cursor_shape(first),
            (None, b'r') => VtCommand::SetRegion { first: count - 1, last: second.checked_sub(1) },
            (None, b's') => VtCommand::SaveCursor,
            (None, b'u') => VtCommand::RestoreCursor,
            (None, b'x') if first <= 1 => {
                VtCommand::Ask(Question::LineSettings { only_when_asked: first == 1 })
            }
            // The self-test ends in a reset.
            (None, b'y') if first == 2 && self.dialect == Dialect::Vt100 => VtCommand::Reset,
            _ => VtCommand::Unknown,
        }
    }
}

/// Takes up to three digits and the byte after them, and gives the number and that byte.
#[inline(always)]
fn take_number(bytes: &mut &[u8]) -> Option<(u16, u8)> {
    let (number, digits) = short_number(bytes.first_chunk()?);
    *bytes = &bytes[digits..];
    match *bytes.split_off_first()? {
        third @ b'0'..=b'9' => {
            Some((u16::from(number) * 10 + u16::from(third - b'0'), *bytes.split_off_first()?))
        }
        next => Some((number.into(), next)),
    }
}

fn starts_string(after_escape: u8) -> bool {
    matches!(after_escape, b']' | b'P' | b'X' | b'^' | b'_')
}

/// Outside a sequence, a PC prints all but a few control codes.
fn bbs_byte(byte: u8) -> VtCommand<'static> {
    match byte {
        0x00 | 0x07..=b'\n' | b'\r' => control_code(byte),
        0x0c => VtCommand::ClearAndHome,
        _ => VtCommand::Print(byte),
    }
}

#[inline(always)]
fn control_code(byte: u8) -> VtCommand<'static> {
    match byte {
        0x00 | 0x7f => VtCommand::NoEffect("padding"),
        0x05 => VtCommand::Ask(Question::Answerback),
        0x07 => VtCommand::Bell,
        0x08 => VtCommand::Left(1),
        b'\t' => VtCommand::Tab,
        b'\n' | 0x0b | 0x0c => VtCommand::LineFeed,
        b'\r' => VtCommand::CarriageReturn,
        0x0e => VtCommand::UseSet(1),
        0x0f => VtCommand::UseSet(0),
        0x11 | 0x13 => VtCommand::NoEffect("flow control"),
        _ => VtCommand::Unknown,
    }
}

fn escape(marker: Option<u8>, last: u8, dialect: Dialect) -> VtCommand<'static> {
    match (marker, last) {
        (Some(_), _) | (None, b'=' | b'N' | b'O' | b'Z') if dialect == Dialect::Bbs => {
            VtCommand::Unknown
        }
        (Some(b'('), _) => VtCommand::LoadSet(0, CharacterSet::named(last)),
        (Some(b')'), _) => VtCommand::LoadSet(1, CharacterSet::named(last)),
        (Some(b'#'), _) if dialect == Dialect::Xterm => VtCommand::Unknown,
        (Some(b'#'), b'3') => VtCommand::SetRowSize(RowSize::DoubleTop),
        (Some(b'#'), b'4') => VtCommand::SetRowSize(RowSize::DoubleBottom),
        (Some(b'#'), b'5') => VtCommand::SetRowSize(RowSize::Single),
        (Some(b'#'), b'6') => VtCommand::SetRowSize(RowSize::DoubleWidth),
        (Some(b'#'), b'8') => VtCommand::AlignmentPattern,
        (None, b'7') => VtCommand::SaveCursor,
        (None, b'8') => VtCommand::RestoreCursor,
        (None, b'<') => VtCommand::NoEffect("use ANSI codes"),
        (None, b'=' | b'>') => VtCommand::ApplicationKeypad(last == b'='),
        (None, b'D') => VtCommand::Index,
        (None, b'E') => VtCommand::NextLine,
        (None, b'H') => VtCommand::SetTabStop,
        (None, b'M') => VtCommand::ReverseIndex,
        (None, b'N' | b'O') => VtCommand::SingleShift,
        (None, b'Z') => VtCommand::Ask(Question::Identity),
        (None, b'c') => VtCommand::Reset,
        _ => VtCommand::Unknown,
    }
}

fn vt52_escape(last: u8) -> VtCommand<'static> {
    match last {
        b'<' => VtCommand::LeaveVt52Mode,
        b'=' | b'>' => VtCommand::ApplicationKeypad(last == b'='),
        b'A' => VtCommand::Up(1),
        b'B' => VtCommand::Down(1),
        b'C' => VtCommand::Right(1),
        b'D' => VtCommand::Left(1),
        b'F' => VtCommand::LoadSet(0, CharacterSet::Vt52Graphics),
        b'G' => VtCommand::LoadSet(0, CharacterSet::Ascii),
        b'H' => VtCommand::Move(Position::HOME),
        b'I' => VtCommand::ReverseIndex,
        b'J' => VtCommand::EraseScreen(Extent::ToEnd),
        b'K' => VtCommand::EraseLine(Extent::ToEnd),
        b'V' | b'W' | b'X' | b']' | b'^' | b'_' => PRINTER,
        b'Z' => VtCommand::Ask(Question::Vt52Identity),
        _ => VtCommand::Unknown,
    }
}

/// There is no bar cursor, so an underline stands in for it.
fn cursor_shape(number: usize) -> VtCommand<'static> {
    VtCommand::SetCursorShape(match number {
        0 | 1 => CursorShape::BlinkingBlock,
        2 => CursorShape::SteadyBlock,
        3 | 5 => CursorShape::BlinkingUnderline,
        4 | 6 => CursorShape::SteadyUnderline,
        _ => return VtCommand::Unknown,
    })
}
