//! Attributes by their ANSI numbers, for a described terminal that has `ansi_attributes`.

use crate::hardware::{Style, terminal::action::Change};

/// What a code such as `ESC [ 0 ; 7 m` does. Colours and fonts are passed over.
pub(super) fn change_in(code: &[u8]) -> Change {
    let digits = |part: &[u8]| {
        let digits = part.iter().filter(|byte| byte.is_ascii_digit());
        digits.fold(0_u8, |number, digit| number.saturating_mul(10).saturating_add(digit - b'0'))
    };
    let mut change = Change::default();
    // The numbers after 38 or 48 are those of a colour.
    for number in code.split(|&byte| byte == b';').map(digits).take_while(|n| ![38, 48].contains(n))
    {
        let style = match number % 20 {
            _ if number >= 30 => Style::PLAIN,
            1 => Style::BOLD,
            2 if number == 22 => Style::BOLD | Style::DIM,
            2 => Style::DIM,
            4 => Style::UNDERLINE,
            5 => Style::BLINK,
            7 => Style::REVERSE,
            8 => Style::HIDDEN,
            _ => Style::PLAIN,
        };
        change = match number {
            0 => Change { off: Style::ALL.without(Style::PROTECTED), on: Style::PLAIN },
            20.. => Change { off: change.off | style, on: change.on.without(style) },
            _ => Change { on: change.on | style, ..change },
        };
    }
    change
}
