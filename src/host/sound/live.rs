//! Live sound. The first note starts a thread, which holds the sound card only while there is
//! something to play and sleeps without waking in between.

use crate::{
    hardware::{note::Note, speaker::Speaker},
    machine::Observer,
};
use std::{
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
    thread,
    time::Duration,
};

/// How much is handed to the card at a time, and so how late a new note can start.
const PIECE: Duration = Duration::from_millis(5);
/// The card stays open this long after a sound, since another often follows and opening is slow.
const LINGER: Duration = Duration::from_secs(2);
/// A sound with no more than this left at the end of the run is played out. A longer one is cut.
const LAST_SOUND: Duration = Duration::from_millis(600);
/// The end of the run waits no longer for a card that has stalled.
const LAST_WAIT: Duration = Duration::from_secs(1);

/// An open sound device. Dropping it plays what it still holds.
pub(super) trait Card {
    /// Samples a second.
    fn rate(&self) -> u32;

    /// Queues samples, waiting while the device is full. `None` if it has gone.
    fn write(&mut self, samples: &[i16]) -> Option<()>;
}

type Opener = Box<dyn FnMut() -> Option<Box<dyn Card>> + Send>;

/// Plays a run's notes on the sound card, or on nothing if there is none.
pub(crate) struct Loudspeaker {
    /// Opens the sound card. It is used up by the first note.
    opener: Option<Opener>,
    player: Option<Player>,
    is_muted: bool,
}

struct Player {
    tunes: Sender<Vec<Note>>,
    /// Disconnects when the thread ends.
    running: Receiver<()>,
}

impl Default for Loudspeaker {
    fn default() -> Self {
        Self { opener: Some(Box::new(super::open_card)), player: None, is_muted: false }
    }
}

impl Observer for Loudspeaker {
    fn sound(&mut self, is_on: bool) {
        self.is_muted = !is_on;
        self.notes(&[], Duration::ZERO);
    }

    fn notes(&mut self, notes: &[Note], _: Duration) {
        let notes = if self.is_muted { &[] } else { notes };
        if let Some(opener) = self.opener.take_if(|_| !notes.is_empty()) {
            self.player = Player::start(opener);
        }
        if let Some(player) = &self.player {
            let _ = player.tunes.send(notes.to_vec());
        }
    }
}

impl Drop for Loudspeaker {
    fn drop(&mut self) {
        if let Some(Player { tunes, running }) = self.player.take() {
            drop(tunes);
            let _ = running.recv_timeout(LAST_WAIT);
        }
    }
}

impl Player {
    fn start(mut open: Opener) -> Option<Self> {
        let (tunes, inbox) = mpsc::channel::<Vec<Note>>();
        let (alive, running) = mpsc::channel();
        let work = move || {
            let _alive = alive;
            while let Ok(tune) = inbox.recv() {
                // Tried afresh for each sound, as headphones come and go.
                if !tune.is_empty() && open().and_then(|card| play(card, &tune, &inbox)).is_none() {
                    inbox.try_iter().for_each(drop);
                }
            }
        };
        thread::Builder::new().name("sound".into()).spawn(work).ok()?;
        Some(Self { tunes, running })
    }
}

/// Plays `first` and whatever follows it, until a long silence or the end of the run.
fn play(mut card: Box<dyn Card>, first: &[Note], inbox: &Receiver<Vec<Note>>) -> Option<()> {
    let mut speaker = Speaker::new(card.rate());
    let mut piece = vec![0; speaker.samples_in(PIECE).max(1) as usize];
    let mut silence = Duration::ZERO;
    speaker.play(first);
    while silence < LINGER {
        let ending = loop {
            match inbox.try_recv() {
                Ok(tune) => speaker.play(&tune),
                Err(reason) => break reason == TryRecvError::Disconnected,
            }
        };
        let left = speaker.samples_left();
        if ending && (left == 0 || left > speaker.samples_in(LAST_SOUND)) {
            break;
        }
        silence = if left == 0 { silence + PIECE } else { Duration::ZERO };
        speaker.fill(&mut piece);
        card.write(&piece)?;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc::SyncSender;

    /// Takes a piece only when the test does, as a real card takes them in its own time.
    struct Wire(SyncSender<Vec<i16>>);

    impl Card for Wire {
        fn rate(&self) -> u32 {
            8000
        }

        fn write(&mut self, samples: &[i16]) -> Option<()> {
            self.0.send(samples.to_vec()).ok()
        }
    }

    /// The receiver gives the far end of each card as it is opened.
    fn wired() -> (Loudspeaker, Receiver<Receiver<Vec<i16>>>) {
        let (opened, cards) = mpsc::channel();
        let opener = move || {
            let (wire, end) = mpsc::sync_channel(0);
            opened.send(end).ok()?;
            Some(Box::new(Wire(wire)) as Box<dyn Card>)
        };
        (Loudspeaker { opener: Some(Box::new(opener)), player: None, is_muted: false }, cards)
    }

    fn sounding(card: Receiver<Vec<i16>>) -> usize {
        card.iter().flatten().filter(|&sample| sample != 0).count()
    }

    #[test]
    fn nothing_starts_before_the_first_note() {
        let (mut loudspeaker, _cards) = wired();
        loudspeaker.notes(&[], Duration::ZERO);
        assert!(loudspeaker.player.is_none());
    }

    #[test]
    fn the_card_is_given_back_after_each_sound_and_taken_again() {
        let (mut loudspeaker, cards) = wired();
        for _ in 0..2 {
            loudspeaker.notes(&[Note::tone(100.0, 50)], Duration::ZERO);
            assert_eq!(sounding(cards.recv().unwrap()), 400);
        }
    }

    #[test]
    fn a_stalled_card_holds_up_neither_the_game_nor_its_end() {
        let (mut loudspeaker, cards) = wired();
        for _ in 0..1000 {
            loudspeaker.notes(&[Note::tone(100.0, 50)], Duration::ZERO);
        }
        let card = cards.recv().unwrap();
        drop(loudspeaker);
        assert!(sounding(card) <= 440, "each tune replaces the last");
    }

    #[test]
    fn a_last_short_sound_is_finished_and_a_long_one_cut() {
        for (milliseconds, heard) in [(300, 2400..=2400), (60_000, 0..=40)] {
            let (mut loudspeaker, cards) = wired();
            loudspeaker.notes(&[Note::tone(100.0, milliseconds)], Duration::ZERO);
            drop(loudspeaker.player.take());
            assert!(heard.contains(&sounding(cards.recv().unwrap())));
        }
    }
}
