//! Rewrites one file from a thread, so that play never waits for the disk.

use super::{Contents, Disk, Files, WriteBehind};
use std::{
    io,
    path::PathBuf,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// Changes within this time share one write.
const DELAY: Duration = Duration::from_secs(1);
const _: () =
    assert!(DELAY.as_secs() <= 2, "the manual says that a kill loses five seconds at most");

pub(super) struct WriterThread(Option<(Sender<Contents>, JoinHandle<()>)>);

impl WriterThread {
    pub fn start(path: PathBuf) -> io::Result<Self> {
        let (changes, inbox) = mpsc::channel();
        let write = move || {
            while let Some(contents) = latest(&inbox) {
                if let Some(bytes) = contents() {
                    let _ = Disk.write(&path, &bytes);
                }
            }
        };
        Ok(Self(Some((changes, thread::Builder::new().name("checkpoint".into()).spawn(write)?))))
    }
}

/// Sleeps until there is a change, then gives the last of those that follow within the delay.
fn latest(inbox: &Receiver<Contents>) -> Option<Contents> {
    let first = inbox.recv().ok()?;
    let deadline = Instant::now() + DELAY;
    let next = || inbox.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
    Some(std::iter::from_fn(next).last().unwrap_or(first))
}

impl WriteBehind for WriterThread {
    fn replace(&mut self, contents: Contents) {
        if let Some((changes, _)) = &self.0 {
            let _ = changes.send(contents);
        }
    }
}

impl Drop for WriterThread {
    fn drop(&mut self) {
        if let Some((changes, thread)) = self.0.take() {
            drop(changes);
            let _ = thread.join();
        }
    }
}
