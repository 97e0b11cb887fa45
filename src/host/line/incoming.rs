//! Reads from a thread, and wakes the host when bytes have come.

use super::shared::Shared;
use std::{
    io::{self, ErrorKind, Read},
    mem,
    sync::Arc,
    task::Waker,
    thread,
    time::Duration,
};

/// Reading stops while this much has not been received, which holds a fast sender back.
const BUFFER_SIZE: usize = 1 << 16;

pub(crate) struct Incoming(Arc<Shared<State>>);

#[derive(Default)]
struct State {
    bytes: Vec<u8>,
    has_ended: bool,
    failure: Option<io::Error>,
    waker: Option<Waker>,
    is_dropped: bool,
}

impl Incoming {
    pub fn start(input: impl Read + Send + 'static) -> io::Result<Self> {
        let shared = Arc::<Shared<State>>::default();
        let theirs = Arc::clone(&shared);
        thread::Builder::new().name("line in".into()).spawn(move || read_all(input, &theirs))?;
        Ok(Self(shared))
    }

    /// As [`Line::is_ready`](crate::machine::Line::is_ready).
    pub fn is_ready(&self, waker: &Waker) -> bool {
        let mut state = self.0.lock();
        let is_ready = !state.bytes.is_empty() || state.has_ended;
        state.waker = (!is_ready).then(|| waker.clone());
        is_ready
    }

    /// Replaces `bytes` with whatever has arrived. False once the input has ended and all of it has
    /// been received.
    pub fn receive(&self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        bytes.clear();
        self.0.change(|state| {
            mem::swap(bytes, &mut state.bytes);
            if !bytes.is_empty() {
                return Ok(true);
            }
            state.failure.take().map_or(Ok(!state.has_ended), Err)
        })
    }
}

impl Drop for Incoming {
    fn drop(&mut self) {
        self.0.change(|state| state.is_dropped = true);
    }
}

fn read_all(mut input: impl Read, shared: &Shared<State>) {
    let mut buffer = vec![0; BUFFER_SIZE];
    let has_room = |state: &State| state.bytes.len() < BUFFER_SIZE || state.is_dropped;
    let mut has_ended = false;
    while !has_ended && !shared.wait_for(Duration::MAX, has_room).is_dropped {
        let read = input.read(&mut buffer);
        let mut state = shared.lock();
        match read {
            Ok(count @ 1..) => state.bytes.extend(&buffer[..count]),
            Err(cause) if matches!(cause.kind(), ErrorKind::Interrupted | ErrorKind::TimedOut) => {
                continue;
            }
            end => (has_ended, state.has_ended, state.failure) = (true, true, end.err()),
        }
        let waker = state.waker.take();
        drop(state);
        waker.into_iter().for_each(Waker::wake);
    }
}
