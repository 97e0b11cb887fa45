//! Records the speaker as a WAV file, on the run's own clock.

use crate::{
    Error, Result,
    hardware::{frame::Frame, note::Note, speaker::Speaker},
    machine::Observer,
    storage::OutputFile,
};
use std::{
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::Duration,
};

const RATE: u32 = 44_100;
const HEADER_BYTES: u64 = 44;
/// The header's sizes have 32 bits, which is thirteen and a half hours.
const MOST_SAMPLES: u64 = (u32::MAX as u64 - HEADER_BYTES) / 2;

/// Streams to a file that takes its name when the run is over.
pub(crate) struct Recording {
    name: PathBuf,
    /// The first failure, once there has been one.
    file: Result<OutputFile>,
    speaker: Speaker,
    /// Samples so far, silent ones included.
    length: u64,
}

impl Recording {
    /// Fails at once if the file cannot be made, so that the user hears of it before playing.
    pub fn create(name: &Path) -> Result<Self> {
        let file = Ok(OutputFile::create(name)?);
        Ok(Self { name: name.into(), file, speaker: Speaker::new(RATE), length: 0 })
    }

    /// Records up to sample `end`. Silence is not written: a gap in a file reads as zeros.
    fn advance(&mut self, end: u64) {
        let start = self.length;
        self.length = end.max(start);
        let count = self.speaker.samples_left().min(self.length - start);
        let (Ok(file), 1..) = (&mut self.file, count) else { return };
        if start + count > MOST_SAMPLES {
            self.file = Err(Error::failure(format!(
                "cannot write {}: a WAV file holds 13 hours at most; record a shorter run",
                self.name.display()
            )));
        } else if let Err(cause) = write_sound(file, &mut self.speaker, start, count) {
            self.file = Err(file.fault(&cause));
        }
    }
}

impl Observer for Recording {
    fn notes(&mut self, notes: &[Note], at: Duration) {
        self.advance(self.speaker.samples_in(at));
        self.speaker.play(notes);
    }

    fn finish(&mut self, _: &Frame, at: Duration) -> Result<()> {
        self.advance(self.length.saturating_add(self.speaker.samples_left()));
        let length = self.length.max(self.speaker.samples_in(at)).min(MOST_SAMPLES);
        let file = self.file.as_mut().map_err(|failure| failure.clone())?;
        write_ends(file, length).map_err(|cause| file.fault(&cause))?;
        file.commit()
    }
}

fn write_sound(
    file: &mut OutputFile,
    speaker: &mut Speaker,
    start: u64,
    count: u64,
) -> io::Result<()> {
    const PIECE: usize = 8192;
    file.seek(SeekFrom::Start(HEADER_BYTES + 2 * start))?;
    let mut buffer = [0; PIECE];
    for done in (0..count).step_by(PIECE) {
        let piece = &mut buffer[..(count - done).min(PIECE as u64) as usize];
        speaker.fill(piece);
        piece.iter_mut().for_each(|sample| *sample = sample.to_le());
        file.write_all(bytemuck::cast_slice(piece))?;
    }
    Ok(())
}

/// Brings the file to `length` samples, and puts the header before them.
fn write_ends(file: &mut OutputFile, length: u64) -> io::Result<()> {
    let size = HEADER_BYTES + 2 * length;
    if file.seek(SeekFrom::End(0))? < size {
        file.seek(SeekFrom::Start(size - 1))?;
        file.write_all(&[0])?;
    }
    file.rewind()?;
    file.write_all(&header(2 * length as u32))
}

fn header(data_bytes: u32) -> Vec<u8> {
    let (pcm, channels, frame_bytes, bits) = (1_u16, 1_u16, 2_u16, 16_u16);
    [
        b"RIFF".as_slice(),
        &(data_bytes + HEADER_BYTES as u32 - 8).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &pcm.to_le_bytes(),
        &channels.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(RATE * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::{Colouring, Screen};
    use std::fs;

    /// Each event is a tone's start and length, in milliseconds.
    fn record(path: &Path, events: &[(u64, u64)], end: u64) -> Result<()> {
        let mut recording = Recording::create(path)?;
        for &(at, length) in events {
            recording.notes(&[Note::tone(100.0, length)], Duration::from_millis(at));
        }
        let screen = Screen::new(1, 1, Colouring::Phosphor);
        recording.finish(&Frame::of_text(&screen), Duration::from_millis(end))
    }

    /// A character for every 10 ms: `#` if it sounds.
    fn outline(events: &[(u64, u64)], end: u64) -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sound.wav");
        record(&path, events, end).unwrap();
        let bytes = fs::read(path).unwrap();
        assert_eq!(bytes[4..8], (bytes.len() as u32 - 8).to_le_bytes());
        assert_eq!(bytes[40..44], (bytes.len() as u32 - 44).to_le_bytes());
        let mark = |piece: &[u8]| if piece.iter().any(|&byte| byte != 0) { '#' } else { '.' };
        bytes[44..].chunks(882).map(mark).collect()
    }

    #[test]
    fn sounds_stand_at_their_times() {
        assert_eq!(outline(&[(20, 30), (80, 10)], 120), "..###...#...");
        assert_eq!(outline(&[(0, 500), (20, 10)], 50), "###..", "a new sound cuts the old");
        assert_eq!(outline(&[(10, 40)], 20), ".####", "the last sound is kept whole");
        assert_eq!(outline(&[], 0), "");
    }

    #[test]
    fn a_failed_or_abandoned_recording_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sound.wav");
        fs::write(&path, "old").unwrap();
        drop(Recording::create(&path).unwrap());
        let error = record(&path, &[(0, 10), (14 * 3_600_000, 10)], u64::MAX).unwrap_err();
        assert!(error.to_string().contains("13 hours"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
