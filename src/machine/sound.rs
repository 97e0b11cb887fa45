//! The speaker: a program's notes, and the bell and key click of the terminal's face.

use super::Machine;
use crate::{
    hardware::{
        face::Face,
        note::{BELL, Note},
    },
    settings::SettingName,
};
use std::time::Duration;

impl Machine {
    /// Starts notes on the speaker in place of any still sounding, and returns at once.
    pub fn play(&mut self, notes: &[Note]) {
        let at = self.clock.elapsed();
        self.silent_from = notes.iter().map(|note| note.length).fold(at, Duration::saturating_add);
        self.observers.iter_mut().for_each(|observer| observer.notes(notes, at));
        notes.clone_into(&mut self.last_notes);
    }

    /// Plays the music that the device was sent, after whatever is still sounding.
    pub(super) fn play_music(&mut self) {
        /// Music beyond this many waiting notes is dropped.
        const MOST_NOTES: usize = 4096;
        let mut new = Vec::new();
        self.device.take_notes(&mut new);
        if new.is_empty() {
            return;
        }
        let mut left = self.silent_from.saturating_sub(self.clock.elapsed());
        let unplayed = self.last_notes.iter().rev().map_while(|&note| {
            let length = note.length.min(left);
            left -= length;
            (!length.is_zero()).then_some(Note { length, ..note })
        });
        let mut notes: Vec<_> = unplayed.collect();
        notes.reverse();
        notes.extend(new);
        notes.truncate(MOST_NOTES);
        self.play(&notes);
    }

    pub(super) fn sound_bell(&mut self) {
        if self.settings().sound && self.host.capabilities().bell {
            self.host.ring();
        } else {
            let bell = self.terminal_face().map_or(BELL, |face| face.bell);
            self.play(&[bell]);
        }
    }

    /// A click never cuts another sound short.
    pub(super) fn sound_key_click(&mut self) {
        if self.settings().key_click
            && self.silent_from <= self.clock.elapsed()
            && let Some(click) = self.key_click()
        {
            self.play(&[click]);
        }
    }

    /// A PC clicks only if that was chosen for this run, since the file's setting is for terminals.
    fn key_click(&mut self) -> Option<Note> {
        let is_chosen = self.settings().is_chosen_for_run(SettingName::KeyClick);
        self.terminal_face().map(|face| face.click).or(is_chosen.then(|| Face::pc().click))
    }

    /// A PC has none.
    fn terminal_face(&mut self) -> Option<&Face> {
        self.device.frame().face.map(|own| self.settings.face.as_ref().unwrap_or(own))
    }
}
