//! The PC speaker's square wave.
//!
//! The timer divides its clock by the note's divisor and holds its output high for the first half
//! of each count, which for an odd divisor is the longer half. The cone's own resonance is not
//! modelled.

use super::note::{Note, TIMER_HERTZ};
use std::{collections::VecDeque, time::Duration};

/// The volume of every note. A square wave at full scale is painfully loud.
pub(crate) const AMPLITUDE: i16 = 5000;

/// Phases are counted in steps. One sample lasts this many steps, and one tick of the timer lasts
/// as many steps as the sample rate.
const STEPS_A_SAMPLE: u64 = TIMER_HERTZ as u64;

/// Turns notes into mono samples, as the PC speaker sounded them.
#[derive(Clone, Debug)]
pub struct Speaker {
    rate: u32,
    /// Each note, and how many samples it has left.
    queue: VecDeque<(Note, u64)>,
    /// The phases of the sounding note's first and second tone.
    phases: [u64; 2],
}

impl Speaker {
    /// A silent speaker that gives `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.max(1), queue: VecDeque::new(), phases: [0; 2] }
    }

    /// The whole samples in `time`.
    pub(crate) fn samples_in(&self, time: Duration) -> u64 {
        u64::try_from(time.as_nanos() * u128::from(self.rate) / 1_000_000_000).unwrap_or(u64::MAX)
    }

    /// Starts `notes` in place of any still sounding.
    pub fn play(&mut self, notes: &[Note]) {
        self.queue.clear();
        self.phases = [0; 2];
        // Each note's end is measured from the start of the tune, so that rounding does not add up.
        let (mut time, mut start) = (Duration::ZERO, 0);
        for note in notes {
            time = time.saturating_add(note.length);
            let end = self.samples_in(time);
            self.queue.push_back((*note, end - start));
            start = end;
        }
    }

    /// How many samples remain until the last note ends.
    pub fn samples_left(&self) -> u64 {
        self.queue.iter().map(|&(_, samples)| samples).sum()
    }

    /// The next samples, with silence after the last note.
    pub fn fill(&mut self, mut samples: &mut [i16]) {
        while let Some((note, left)) = self.queue.pop_front() {
            let count = left.min(samples.len() as u64);
            let (now, later) = samples.split_at_mut(count as usize);
            now.fill(0);
            let amplitude = if note.second.is_some() { AMPLITUDE / 2 } else { AMPLITUDE };
            for (divisor, phase) in [note.divisor, note.second].into_iter().zip(&mut self.phases) {
                if let Some(divisor) = divisor {
                    add_wave(divisor, self.rate, amplitude, phase, now);
                }
            }
            if count < left {
                return self.queue.push_front((note, left - count));
            }
            self.phases = [0; 2];
            samples = later;
        }
        samples.fill(0);
    }
}

/// Adds a square wave to `samples`. Each sample gets the wave's mean over its time, because edges
/// that snapped to samples would whistle.
fn add_wave(divisor: u32, rate: u32, amplitude: i16, phase: &mut u64, samples: &mut [i16]) {
    let period = u64::from(divisor) * u64::from(rate);
    let high = u64::from(divisor.div_ceil(2)) * u64::from(rate);
    // Programs played an inaudibly high pitch as a rest. Sampled, it would alias to an audible one.
    if period < 2 * STEPS_A_SAMPLE {
        return;
    }
    let high_until = |phase: u64| phase / period * high + (phase % period).min(high);
    for sample in samples {
        let end = *phase + STEPS_A_SAMPLE;
        let (up, all) = ((high_until(end) - high_until(*phase)) as i64, STEPS_A_SAMPLE as i64);
        *sample += ((2 * up - all) * i64::from(amplitude) / all) as i16;
        *phase = end % period;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sound(notes: &[Note], count: usize) -> Vec<i16> {
        let mut speaker = Speaker::new(48_000);
        speaker.play(notes);
        let mut samples = vec![1; count];
        speaker.fill(&mut samples);
        samples
    }

    #[test]
    fn pitch_goes_through_the_timers_divisor() {
        // 440 Hz is divisor 2,712, which sounds 439.96 Hz: four cycles short in 100 seconds.
        let samples = sound(&[Note::tone(440.0, 100_000)], 4_800_000);
        let rises = samples.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count();
        assert_eq!(rises, 43_996);
    }

    #[test]
    fn the_wave_is_square_and_balanced() {
        let samples = sound(&[Note::tone(100.0, 1000)], 48_000);
        let at = |level| samples.iter().filter(|&&sample| sample == level).count();
        assert!((23_800..=24_000).contains(&at(AMPLITUDE)));
        assert!((23_800..=24_000).contains(&at(-AMPLITUDE)));
    }

    #[test]
    fn two_tones_at_once_are_the_mean_of_each_alone() {
        let [low, high] = [1816.0, 2270.0].map(|hertz| sound(&[Note::tone(hertz, 20)], 960));
        let mixed = sound(&[Note::tone(1816.0, 20).mixed_with(2270.0)], 960);
        assert!((0..960).all(|at| (mixed[at] - (low[at] + high[at]) / 2).abs() <= 1));
    }

    #[test]
    fn rests_inaudible_pitches_and_the_end_are_silent() {
        let samples =
            sound(&[Note::rest(10), Note::tone(1000.0, 10), Note::tone(32767.0, 10)], 2000);
        assert_eq!(samples.iter().position(|&sample| sample != 0), Some(480));
        assert_eq!(samples.iter().rposition(|&sample| sample != 0), Some(959));
    }

    #[test]
    fn the_size_of_the_pieces_changes_nothing() {
        let tune = [Note::tone(523.0, 7), Note::rest(0), Note::rest(3), Note::tone(19.0, 40)];
        for size in [1, 7, 336, 1000] {
            let mut speaker = Speaker::new(48_000);
            speaker.play(&tune);
            let mut samples = vec![1; 3000];
            samples.chunks_mut(size).for_each(|piece| speaker.fill(piece));
            assert_eq!(samples, sound(&tune, 3000));
        }
    }

    #[test]
    fn short_notes_keep_time_and_replace_what_was_sounding() {
        let mut speaker = Speaker::new(44_100);
        speaker.play(&[Note::tone(440.0, u64::MAX); 3]);
        assert_eq!(speaker.samples_left(), u64::MAX);
        speaker.play(&[Note::tone(440.0, 1); 1000]);
        assert_eq!(speaker.samples_left(), 44_100);
    }
}
