//! How one attribute goes on and off, whichever way a description puts it.

use crate::hardware::{
    Style,
    terminal::{Action, Description, SWITCHES, Values},
};

pub(crate) struct Highlight {
    pub on: Vec<u8>,
    pub off: Vec<u8>,
}

impl Highlight {
    pub fn of(description: &Description, style: Style) -> Option<Self> {
        let switch = SWITCHES.iter().find(|switch| switch.style == style)?;
        let code = |action, values| description.code(action).map(|code| code.bytes(values));
        let fixed = |action| code(action, Values::NONE);
        match description.bits_of(style) {
            bits @ 1.. if let Some(on) = code(Action::Attribute, Values::of(bits)) => {
                Some(Self { on, off: fixed(Action::Attribute)? })
            }
            _ => Some(Self {
                on: fixed(switch.on)?,
                off: fixed(switch.off).or_else(|| fixed(Action::AttributesOff))?,
            }),
        }
    }

    /// The half intensity of protected text, which takes no cell even where attributes do.
    pub fn protected(description: &Description) -> Option<Self> {
        let fixed = |action| description.code(action).map(|code| code.bytes(Values::NONE));
        Some(Self { on: fixed(Action::ProtectedOn)?, off: fixed(Action::ProtectedOff)? })
    }
}
