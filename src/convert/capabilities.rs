//! Terminfo's names for what a description holds.

use crate::hardware::{Key, KeyCode, Style, terminal::Action};

/// Codes that mean the same in terminfo and in a description, the most useful first.
pub(super) const CODES: [(&str, Action); 38] = [
    ("cr", Action::CarriageReturn),
    ("bel", Action::Bell),
    ("el", Action::ClearEol),
    ("ed", Action::ClearEos),
    ("home", Action::Home),
    ("cuu1", Action::Up),
    ("cud1", Action::Down),
    ("cub1", Action::Left),
    ("cuf1", Action::Right),
    ("il1", Action::InsertLine),
    ("dl1", Action::DeleteLine),
    ("ich1", Action::InsertCharacter),
    ("dch1", Action::DeleteCharacter),
    ("ind", Action::LineFeed),
    ("ri", Action::ReverseLineFeed),
    ("nel", Action::NewLine),
    ("vpa", Action::MoveRow),
    ("hpa", Action::MoveColumn),
    ("cuu", Action::UpBy),
    ("cud", Action::DownBy),
    ("cub", Action::LeftBy),
    ("cuf", Action::RightBy),
    ("ht", Action::Tab),
    ("cbt", Action::BackTab),
    ("hts", Action::SetTab),
    ("tbc", Action::ClearAllTabs),
    ("sc", Action::SaveCursor),
    ("rc", Action::RestoreCursor),
    ("el1", Action::ClearBol),
    ("ll", Action::LastRow),
    ("il", Action::InsertLines),
    ("dl", Action::DeleteLines),
    ("ich", Action::InsertCharacters),
    ("dch", Action::DeleteCharacters),
    ("ech", Action::EraseCharacters),
    ("indn", Action::ScrollUpBy),
    ("rin", Action::ScrollDownBy),
    ("csr", Action::ScrollRegion),
];

/// Modes, which are of use only with both their codes.
pub(super) const MODES: [[(&str, Action); 2]; 3] = [
    [("smir", Action::InsertModeOn), ("rmir", Action::InsertModeOff)],
    [("smam", Action::WrapOn), ("rmam", Action::WrapOff)],
    [("civis", Action::CursorOff), ("cnorm", Action::CursorOn)],
];

/// Each attribute's capability, and its parameter of `sgr`.
pub(super) const ATTRIBUTES: [(&str, Style, u8); 6] = [
    ("rev", Style::REVERSE, 3),
    ("smul", Style::UNDERLINE, 2),
    ("blink", Style::BLINK, 4),
    ("bold", Style::BOLD, 6),
    ("dim", Style::DIM, 5),
    ("invis", Style::HIDDEN, 7),
];

/// The letters of `acsc`, and what they draw.
#[rustfmt::skip]
pub(super) const LINE_GRAPHICS: [(u8, char); 26] = [
    (b'+', '→'), (b',', '←'), (b'-', '↑'), (b'.', '↓'), (b'0', '█'), (b'`', '◆'), (b'a', '▒'),
    (b'f', '°'), (b'g', '±'), (b'h', '░'), (b'j', '┘'), (b'k', '┐'), (b'l', '┌'), (b'm', '└'),
    (b'n', '┼'), (b'q', '─'), (b't', '├'), (b'u', '┤'), (b'v', '┴'), (b'w', '┬'), (b'x', '│'),
    (b'y', '≤'), (b'z', '≥'), (b'{', 'π'), (b'}', '£'), (b'~', '·'),
];

/// The capability for a key, if terminfo has one that means the same on every terminal.
pub(super) fn of_key(key: Key) -> Option<String> {
    let name = match key.code {
        KeyCode::Tab if key.shift => "kcbt",
        _ if key.shift => return None,
        KeyCode::Function(number) => return Some(format!("kf{number}")),
        KeyCode::Up => "kcuu1",
        KeyCode::Down => "kcud1",
        KeyCode::Left => "kcub1",
        KeyCode::Right => "kcuf1",
        KeyCode::Home => "khome",
        KeyCode::End => "kend",
        KeyCode::PageUp => "kpp",
        KeyCode::PageDown => "knp",
        KeyCode::Insert => "kich1",
        KeyCode::Delete => "kdch1",
        KeyCode::Backspace => "kbs",
        _ => return None,
    };
    Some(name.into())
}
