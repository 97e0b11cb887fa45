//! Commands in plain words, for tracing a stream.

use super::{
    character_sets::CharacterSet,
    command::{Extent, Question, TerminalMode, VtCommand},
};
use crate::hardware::{Position, Traced, screen::RowSize};

const PLACES: [&str; 2] = ["first", "second"];

pub(crate) fn of(command: VtCommand) -> Traced {
    use VtCommand::*;
    Traced::Command(match command {
        Print(_) => return Traced::Text,
        Unknown => return Traced::Unknown("not a code of this model: ignored".into()),
        NoEffect(words) => words.into(),
        Repeat(count) => format!("repeat the last character: {count}"),
        Bell => "ring the bell".into(),
        Up(count) => format!("cursor up by {count}"),
        Down(count) => format!("cursor down by {count}"),
        Left(count) => format!("cursor left by {count}"),
        Right(count) => format!("cursor right by {count}"),
        Move(Position { row, column }) | Vt52Move(Position { row, column }) => {
            format!("move to row {row}, column {column}")
        }
        MoveToRow(row) => format!("move to row {row}"),
        MoveToColumn(column) => format!("move to column {column}"),
        UpToRowStart(count) => format!("to the start of the row {count} above"),
        DownToRowStart(count) => format!("to the start of the row {count} below"),
        CarriageReturn => "carriage return".into(),
        LineFeed | Index => "line feed".into(),
        ReverseIndex => "reverse line feed".into(),
        NextLine => "new line".into(),
        SaveCursor => "remember the cursor's place and attributes".into(),
        RestoreCursor => "go back to the remembered place and attributes".into(),
        SetCursorShape(_) => "set the cursor's shape".into(),
        Tab => "tab".into(),
        SetTabStop => "set a tab stop".into(),
        ClearTabStop => "clear a tab stop".into(),
        ClearAllTabStops => "clear all tab stops".into(),
        EraseScreen(part) => format!("clear {} screen", extent(part)),
        EraseLine(part) => format!("clear {} line", extent(part)),
        EraseCharacters(count) => format!("clear characters: {count}"),
        InsertBlanks(count) => format!("insert blanks: {count}"),
        DeleteCharacters(count) => format!("delete characters: {count}"),
        InsertLines(count) => format!("insert lines: {count}"),
        DeleteLines(count) => format!("delete lines: {count}"),
        ScrollUp(count) => format!("scroll up by {count}"),
        ScrollDown(count) => format!("scroll down by {count}"),
        SetRegion { first, last: None } => format!("scroll from row {first} down"),
        SetRegion { first, last: Some(last) } => format!("scroll only rows {first} to {last}"),
        SetRowSize(size) => format!("make this row {}", row_size(size)),
        ClearAndHome => "clear the screen and go home".into(),
        MaybeTune(b'M') => "delete a line, unless a tune follows".into(),
        MaybeTune(_) => "start a tune".into(),
        EndOfTune => "play what came since the start of the tune".into(),
        AlignmentPattern => "fill the screen with E".into(),
        SetAttributes(numbers) => {
            let numbers: Vec<_> = numbers.iter().map(u16::to_string).collect();
            format!("set the attributes: {}", numbers.join(", "))
        }
        SetModes([TerminalMode::Ansi], false) => "use VT52 codes".into(),
        SetModes(modes, on) => {
            let names: Vec<_> = modes.iter().copied().map(mode).collect();
            format!("{} {}", names.join(", "), if on { "on" } else { "off" })
        }
        LoadSet(place, set) => {
            format!("make {} the {} character set", character_set(set), PLACES[place])
        }
        UseSet(place) => format!("print from the {} character set", PLACES[place]),
        SingleShift => "print the next character from ASCII".into(),
        LeaveVt52Mode => "use ANSI codes".into(),
        ApplicationKeypad(true) => "keypad sends sequences".into(),
        ApplicationKeypad(false) => "keypad sends digits".into(),
        Ask(asked) => format!("a question: {}?", question(asked)),
        Reset => "reset the terminal".into(),
    })
}

fn extent(extent: Extent) -> &'static str {
    match extent {
        Extent::ToEnd => "to the end of the",
        Extent::FromStart => "from the start of the",
        Extent::Whole => "the whole",
    }
}

fn row_size(size: RowSize) -> &'static str {
    match size {
        RowSize::Single => "single width",
        RowSize::DoubleWidth => "double width",
        RowSize::DoubleTop => "the top half of a double-height line",
        RowSize::DoubleBottom => "the bottom half of a double-height line",
    }
}

fn character_set(set: CharacterSet) -> &'static str {
    match set {
        CharacterSet::Ascii => "ASCII",
        CharacterSet::British => "British",
        CharacterSet::LineDrawing => "line graphics",
        CharacterSet::Vt52Graphics => "the VT52's graphics",
    }
}

fn question(question: Question) -> &'static str {
    match question {
        Question::Identity | Question::Vt52Identity => "which terminal is this",
        Question::Status => "is all well",
        Question::CursorPosition => "where is the cursor",
        Question::PrinterStatus => "is there a printer",
        Question::LineSettings { .. } => "how is the line set up",
        Question::Answerback => "what is the answerback message",
    }
}

fn mode(mode: TerminalMode) -> &'static str {
    match mode {
        TerminalMode::KeyboardLocked => "keyboard lock",
        TerminalMode::Insert => "insert mode",
        TerminalMode::NewLine => "new-line mode",
        TerminalMode::ApplicationArrows => "application arrow keys",
        TerminalMode::Ansi => "ANSI codes",
        TerminalMode::Columns132 => "132 columns",
        TerminalMode::SmoothScroll => "smooth scrolling (ignored)",
        TerminalMode::ReverseScreen => "reverse screen",
        TerminalMode::Origin => "addresses within the scrolling rows",
        TerminalMode::Wrap => "wrap",
        TerminalMode::AutoRepeat => "key repeat (ignored)",
        TerminalMode::Interlace => "interlace (ignored)",
        TerminalMode::BrightBackgrounds => "bright backgrounds in place of blinking",
        TerminalMode::CursorVisible => "cursor",
        TerminalMode::AlternateScreen | TerminalMode::FreshAlternateScreen => "alternate screen",
    }
}
