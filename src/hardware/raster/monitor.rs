//! The user's choices of face, font and phosphor, and what they come to for a frame.

use super::{Phosphor, colours};
use crate::hardware::{colour::Rgb, face::Face, font::Font, frame::Frame};
use std::{borrow::Cow, sync::Arc};

/// What the user chose. Whatever is `None` is left to the device. Any of it may change between two
/// frames: the rasteriser notices, and draws everything again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Monitor {
    /// The face for terminals. An adapter's mode decides its own look.
    pub face: Option<Face>,
    /// A font for all text. It is shown in the PC's cell, whatever the face.
    pub font: Option<Arc<Font>>,
    pub phosphor: Option<Phosphor>,
}

impl Monitor {
    /// The face that the user chose for a terminal, or else its own.
    fn terminal_face<'a>(&'a self, frame: &Frame<'a>) -> Option<&'a Face> {
        frame.face.map(|own| self.face.as_ref().unwrap_or(own))
    }

    /// The face in which a frame's text is drawn.
    pub(super) fn face<'a>(&'a self, frame: &Frame<'a>) -> Cow<'a, Face> {
        match self.terminal_face(frame) {
            Some(face) if self.font.is_none() => Cow::Borrowed(face),
            _ => Cow::Owned(Face::of_adapter(&frame.scan, frame.font.or(self.font.as_ref()))),
        }
    }

    pub(super) fn palette(&self, frame: &Frame) -> [Rgb; 256] {
        let own = self.terminal_face(frame).map(|face| face.phosphor);
        let phosphor = self.phosphor.or(own).unwrap_or_default();
        match frame.graphics {
            Some(picture) if colours::has_one_phosphor(frame) => {
                picture.palette.map(|grey| phosphor.tint(grey))
            }
            Some(picture) => picture.palette,
            None => colours::palette(frame, phosphor),
        }
    }
}
