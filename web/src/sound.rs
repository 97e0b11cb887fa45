//! The speaker's samples, for the page to play.

use crate::{messages::Update, page};
use glasstty::{
    hardware::{Note, Speaker},
    hosting::Observer,
};
use std::time::Duration;

const SAMPLES_A_SECOND: u32 = 48_000;
/// A tune is made whole before it is played. The built-in programs' are far shorter than this.
const MOST_SAMPLES: u64 = 30 * SAMPLES_A_SECOND as u64;

#[derive(Default)]
pub struct Loudspeaker {
    is_on: bool,
}

impl Observer for Loudspeaker {
    fn sound(&mut self, is_on: bool) {
        self.is_on = is_on;
        self.notes(&[], Duration::ZERO);
    }

    fn notes(&mut self, notes: &[Note], _: Duration) {
        let mut speaker = Speaker::new(SAMPLES_A_SECOND);
        speaker.play(if self.is_on { notes } else { &[] });
        let mut samples = vec![0; speaker.samples_left().min(MOST_SAMPLES) as usize];
        speaker.fill(&mut samples);
        page::tell(&Update::Sound { rate: SAMPLES_A_SECOND }, bytemuck::cast_slice(&samples));
    }
}
