//! Files that are meant to be watched as they arrive, and the devices that they were made for.

use super::super::{
    KEPT_ROWS,
    pager::{PageSize, cut_out},
    text_page::SHORTEST_HOST,
};
use crate::hardware::{
    AdapterKind, AnsiSys, Cell, Description, Device, Glyph, Position, Style, frame::Still,
};
use std::num::NonZeroU32;

pub(super) const CONSOLE_ROWS: usize = 25;
/// The speed of a VT100 on a campus, and of the modems for which most ANSiMations were drawn.
const TERMINAL_BAUD: u32 = 9600;
const MODEM_BAUD: u32 = 14_400;
/// A file that would take longer than this at those speeds was made for a faster line.
const LONGEST_SECONDS: usize = 300;

/// What an animation is played on.
#[derive(Clone, Debug)]
pub(crate) enum Animation {
    Terminal(Box<Description>),
    /// ANSI.SYS.
    Console {
        columns: usize,
        is_ice: bool,
    },
    /// Drawn as a still picture is, since it needs characters or colours that ANSI.SYS lacks.
    Sheet,
}

impl Animation {
    /// On a VT100, which is given colours if the file has them. UTF-8 needs a later terminal.
    pub(super) fn for_terminal(bytes: &[u8]) -> Self {
        let is_unicode = !bytes.is_ascii() && std::str::from_utf8(bytes).is_ok();
        let name = if is_unicode { "xterm-color" } else { "vt100" };
        let mut terminal = Description::built_in(name).expect("it is built in");
        terminal.ansi_colour |= has_colours(bytes);
        Self::Terminal(Box::new(terminal))
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Terminal(_) => "VT100 animation",
            Self::Console { .. } | Self::Sheet => "ANSiMation",
        }
    }

    /// The speed at which a file of this length plays, unless the user chooses one.
    pub fn usual_baud(&self, length: usize) -> Option<NonZeroU32> {
        let usual = if let Self::Terminal(_) = self { TERMINAL_BAUD } else { MODEM_BAUD };
        NonZeroU32::new(usual.max((length * 10 / LONGEST_SECONDS) as u32))
    }

    /// The device, as it is switched on.
    pub(super) fn device(&self) -> Option<Box<dyn Device>> {
        match *self {
            Self::Terminal(ref terminal) => Some(terminal.device(AdapterKind::Vga)),
            Self::Console { columns, is_ice } => {
                let mut console = AnsiSys::new(AdapterKind::Vga);
                console.adapter().set_text_size(CONSOLE_ROWS, columns);
                console.adapter().set_blink(!is_ice);
                Some(Box::new(console))
            }
            Self::Sheet => None,
        }
    }

    /// The device's last screen, below all that scrolled off it. Empty rows at the foot are left off,
    /// as in a still picture, but never the first `drawn_rows`.
    pub(super) fn last_picture(&self, bytes: &[u8], drawn_rows: usize) -> Option<Still> {
        let mut device = self.device()?;
        device.keep_history(KEPT_ROWS);
        device.write(&with_returns(bytes));
        let mut picture = device.frame().to_still();
        let screen_rows = picture.screen.rows();
        let whole = device.history().unwrap_or(picture.screen);
        // A page with a status bar must still start where the last screen did.
        let least_rows = match whole.rows() - screen_rows {
            0 => drawn_rows.min(screen_rows),
            scrolled => scrolled + SHORTEST_HOST - 1,
        };
        let shows = |cell: &Cell| {
            cell.glyph() != Glyph::SPACE
                || cell.pen().attribute() >> 4 != 0
                || cell.pen().style() != Style::PLAIN
        };
        let last = (0..whole.rows()).rposition(|row| whole.row(row).iter().any(shows));
        let rows = last.map_or(0, |row| row + 1).max(least_rows);
        picture.screen =
            cut_out(&whole, Position::HOME, PageSize { rows, columns: whole.columns() });
        Some(picture)
    }
}

/// Puts a CR before each LF, as Unix does when `cat` sends a file to a terminal.
pub(crate) fn with_returns(bytes: &[u8]) -> Vec<u8> {
    let mut sent = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        sent.extend_from_slice(line);
        if line.ends_with(b"\n") {
            sent.insert(sent.len() - 1, b'\r');
        }
    }
    sent
}

/// Whether any `ESC [ … m` chooses one of the eight colours.
pub(super) fn has_colours(bytes: &[u8]) -> bool {
    bytes.split(|&byte| byte == 0x1b).skip(1).any(|sequence| {
        let Some(body) = sequence.strip_prefix(b"[") else { return false };
        let length = body.iter().take_while(|byte| matches!(byte, b'0'..=b';')).count();
        let mut numbers = body[..length].split(|&byte| byte == b';');
        body.get(length) == Some(&b'm')
            && numbers.any(|number| matches!(number, [b'3' | b'4', b'0'..=b'7']))
    })
}
