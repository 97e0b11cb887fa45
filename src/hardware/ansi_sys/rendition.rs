//! `ESC [ … m`. The attribute byte is the only state, so each parameter is a mask and some bits.

use crate::hardware::Colour;

/// What each parameter keeps of the attribute, and what it sets.
static CHANGES: [(u8, u8); 256] = {
    let mut changes = [(0xff, 0); 256];
    changes[0] = (0x00, 0x07);
    changes[1] = (0xff, 0x08);
    changes[4] = (0xf8, 0x01);
    changes[5] = (0xff, 0x80);
    changes[7] = (0xf8, 0x70);
    changes[8] = (0x88, 0x00);
    let mut number = 0;
    while number < 8 {
        let digit = Colour::from_number(number).ansi_digit() as usize;
        changes[30 + digit] = (0xf8, number);
        changes[40 + digit] = (0x8f, number << 4);
        number += 1;
    }
    changes
};

#[inline(always)]
pub(super) fn apply(attribute: u8, parameter: u8) -> u8 {
    let (kept, set) = CHANGES[usize::from(parameter)];
    attribute & kept | set
}

/// The parameter in words, if the driver knows it.
pub(super) fn describe(parameter: u8) -> Option<String> {
    const COLOURS: [&str; 8] =
        ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"];
    Some(match parameter {
        0 => "reset".into(),
        1 => "bright".into(),
        4 => "blue (underline in monochrome)".into(),
        5 => "blink".into(),
        7 => "black on white".into(),
        8 => "hidden".into(),
        // Terminfo sends it with every attribute, so it is no sign of another terminal.
        10 => "the usual font, which is the only one".into(),
        30..=37 => COLOURS[usize::from(parameter - 30)].into(),
        40..=47 => format!("on {}", COLOURS[usize::from(parameter - 40)]),
        _ => return None,
    })
}
