//! Writes from a thread, so that a slow or stopped line holds up neither the keyboard nor a signal.

use super::shared::Shared;
use crate::{Error, Result, host::signals};
use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Write},
    sync::Arc,
    task::Waker,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// If the far end does not read, output is dropped once this many bytes are waiting.
const MOST_UNSENT: usize = 1 << 20;
/// How often a wait for a stalled line looks for a signal, and so how long it outlasts one.
const SIGNAL_CHECK: Duration = Duration::from_millis(250);

/// A slow line is written in pieces that take this long, so that the remainder can be called off.
const PIECE_TIME: Duration = Duration::from_millis(100);

/// Bytes to send, and the delays that a terminal needs among them.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub bytes: Vec<u8>,
    /// How many bytes come before each delay, and its length.
    pub delays: Vec<(usize, Duration)>,
}

impl From<&[u8]> for Batch {
    fn from(bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), delays: Vec::new() }
    }
}

pub(crate) struct Outgoing(Arc<Shared<State>>, Option<JoinHandle<()>>);

#[derive(Default)]
struct State {
    queue: VecDeque<Batch>,
    /// How much of the first batch the thread has taken.
    taken: usize,
    /// Bytes that have yet to cross the line.
    unsent: usize,
    failure: Option<io::Error>,
    waker: Option<Waker>,
    is_dropped: bool,
}

/// What the thread writes at one time.
struct Piece {
    bytes: Vec<u8>,
    /// How long to pause after writing these bytes. `None` if more of the batch follows at once.
    delay_after: Option<Duration>,
}

impl State {
    fn take_piece(&mut self, most: usize) -> Option<Piece> {
        let batch = self.queue.front()?;
        let delays = || batch.delays.iter().filter(|(at, _)| *at > self.taken);
        let stop = delays().next().map_or(usize::MAX, |&(at, _)| at).min(batch.bytes.len());
        let end = stop.min(self.taken.saturating_add(most));
        let delay = delays().take_while(|(at, _)| *at == end).map(|(_, delay)| delay).sum();
        let piece = Piece {
            bytes: batch.bytes[self.taken..end].into(),
            delay_after: (end == stop).then_some(delay),
        };
        self.taken = end;
        if end == batch.bytes.len() {
            self.queue.pop_front();
            self.taken = 0;
        }
        Some(piece)
    }

    fn is_idle(&self) -> Result<bool> {
        match &self.failure {
            Some(cause) if is_a_fault_of_the_file(cause) => {
                Err(Error::file("write", "standard output".as_ref(), cause))
            }
            Some(_) => Err(Error::hang_up()),
            None => Ok(self.unsent == 0),
        }
    }
}

/// Whether output was sent to a file that cannot take it, as against a reader that has gone.
fn is_a_fault_of_the_file(cause: &io::Error) -> bool {
    use ErrorKind::*;
    #[cfg(unix)]
    if cause.raw_os_error() == Some(libc::EBADF) {
        return true;
    }
    matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge | PermissionDenied)
}

impl Outgoing {
    /// Buffers on the way can hide how slow a line is, so a `character_time` is kept to as well.
    pub fn start(
        output: impl Write + Send + 'static,
        character_time: Duration,
    ) -> io::Result<Self> {
        let shared = Arc::<Shared<State>>::default();
        let theirs = Arc::clone(&shared);
        let write = move || write_all(output, character_time, &theirs);
        Ok(Self(shared, Some(thread::Builder::new().name("line out".into()).spawn(write)?)))
    }

    pub fn send(&self, batch: Batch) {
        self.0.change(|state| {
            if !batch.bytes.is_empty() && state.unsent < MOST_UNSENT {
                state.unsent += batch.bytes.len();
                state.queue.push_back(batch);
            }
        });
    }

    /// Whether everything has gone out. If not, `waker` is called when it has. A line that cannot
    /// be written is a hang-up.
    pub fn is_idle(&self, waker: &Waker) -> Result<bool> {
        let mut state = self.0.lock();
        state.waker = (state.unsent > 0).then(|| waker.clone());
        state.is_idle()
    }

    /// Whether everything has gone out, or does within `limit`.
    pub fn is_idle_within(&self, limit: Duration) -> Result<bool> {
        self.0.wait_for(limit, |state| state.unsent == 0).is_idle()
    }

    /// How many bytes have yet to cross the line.
    pub fn unsent(&self) -> usize {
        self.0.lock().unsent
    }

    /// Drops what is waiting. `keep` is given the batch that is going out and how much of it has
    /// gone, and says how much of it must.
    pub fn cut_short(&self, keep: impl FnOnce(&[u8], usize) -> usize) {
        self.0.change(|state| {
            let waiting = |state: &State| {
                state.queue.iter().map(|batch| batch.bytes.len()).sum::<usize>() - state.taken
            };
            state.unsent -= waiting(state);
            let kept = state.queue.front().map_or(0, |batch| keep(&batch.bytes, state.taken));
            if kept > state.taken {
                state.queue.truncate(1);
                state.queue[0].bytes.truncate(kept);
            } else {
                (state.queue, state.taken) = (VecDeque::new(), 0);
            }
            state.unsent += waiting(state);
        });
    }

    /// Waits until everything has gone out. A signal to end is a hang-up.
    pub fn drain(&self) -> Result<()> {
        while !self.is_idle_within(SIGNAL_CHECK)? {
            if signals::told_to_end() {
                return Err(Error::hang_up());
            }
        }
        Ok(())
    }
}

impl Drop for Outgoing {
    fn drop(&mut self) {
        self.0.change(|state| state.is_dropped = true);
        // A thread that is stuck in a write is left behind.
        if let Some(thread) = self.1.take().filter(|_| self.unsent() == 0) {
            let _ = thread.join();
        }
    }
}

fn write_all(mut output: impl Write, character_time: Duration, shared: &Shared<State>) {
    let most = (PIECE_TIME.div_duration_f64(character_time) as usize).max(1);
    let has_work = |state: &State| !state.queue.is_empty() || state.is_dropped;
    loop {
        let Some(piece) = shared.wait_for(Duration::MAX, has_work).take_piece(most) else { return };
        let failure = transmit(&piece, &mut output, character_time).err();
        let waker = shared.change(|state| {
            state.unsent -= piece.bytes.len();
            state.failure = state.failure.take().or(failure);
            state.waker.take_if(|_| state.unsent == 0)
        });
        waker.into_iter().for_each(Waker::wake);
    }
}

fn transmit(piece: &Piece, output: &mut impl Write, character_time: Duration) -> io::Result<()> {
    let start = Instant::now();
    output.write_all(&piece.bytes)?;
    if piece.delay_after.is_some() {
        output.flush()?;
    }
    let on_the_wire = character_time * piece.bytes.len() as u32;
    thread::sleep(
        on_the_wire.saturating_sub(start.elapsed()) + piece.delay_after.unwrap_or_default(),
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc;

    /// Reports each write and its time.
    struct Tap(mpsc::Sender<(Vec<u8>, Instant)>);

    impl Write for Tap {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.send((bytes.to_vec(), Instant::now())).map_err(io::Error::other)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_rest_begins_once_the_code_has_crossed_the_line() {
        let (tap, writes) = mpsc::channel();
        let line = Outgoing::start(Tap(tap), Duration::from_millis(5)).unwrap();
        let start = Instant::now();
        line.send(Batch { bytes: b"\x1b*ab".into(), delays: vec![(2, Duration::from_millis(30))] });
        line.drain().unwrap();
        let [(code, _), (text, at)] = &writes.try_iter().collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!((&code[..], &text[..]), (&b"\x1b*"[..], &b"ab"[..]));
        assert!(*at - start >= Duration::from_millis(40));
    }

    #[test]
    fn a_closed_line_is_a_hang_up() {
        let line = Outgoing::start(Tap(mpsc::channel().0), Duration::ZERO).unwrap();
        line.send(Batch::from(&b"x"[..]));
        assert!(line.drain().unwrap_err().is_hang_up());
    }
}
