//! The one place where hosts block: on their input, a guest, a signal or the time.

use super::signals;
use crate::{Error, Result, machine::ports::Watch};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Woken {
    /// The input can be read, or has closed.
    Input,
    Guest,
    /// A signal that does not end the run: look at the flags in [`signals`].
    Signal,
    Timeout,
}

/// Sleeps without waking until something happens. A signal that ends the run is a hang-up.
#[cfg(unix)]
pub(crate) fn wait(
    input: Option<Watch>,
    guest: Option<Watch>,
    limit: Option<Duration>,
) -> Result<Woken> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    if signals::told_to_end() {
        return Err(Error::hang_up());
    }
    let sources = [(signals::wake(), Woken::Signal), (input, Woken::Input), (guest, Woken::Guest)];
    let mut present = sources.iter().filter_map(|(source, woken)| Some((source.as_ref()?, *woken)));
    let mut polled =
        [(); 3].map(|()| PollFd::from_borrowed_fd(rustix::stdio::stdin(), PollFlags::IN));
    let mut count = 0;
    for (slot, (source, _)) in polled.iter_mut().zip(present.clone()) {
        *slot = PollFd::new(source, PollFlags::IN);
        count += 1;
    }
    let limit = limit.and_then(|limit| Timespec::try_from(limit).ok());
    let woken = match poll(&mut polled[..count], limit.as_ref()) {
        Ok(_) => {
            let ready = polled[..count].iter().position(|slot| !slot.revents().is_empty());
            ready.and_then(|index| present.nth(index)).map_or(Woken::Timeout, |(_, woken)| woken)
        }
        Err(rustix::io::Errno::INTR) => Woken::Signal,
        Err(_) => return Err(Error::hang_up()),
    };
    if woken == Woken::Signal {
        signals::drain();
    }
    if signals::told_to_end() { Err(Error::hang_up()) } else { Ok(woken) }
}

/// With nothing to watch on this platform, only time can end the wait.
#[cfg(not(unix))]
pub(crate) fn wait(_: Option<Watch>, _: Option<Watch>, limit: Option<Duration>) -> Result<Woken> {
    std::thread::sleep(limit.ok_or_else(Error::hang_up)?);
    if signals::told_to_end() { Err(Error::hang_up()) } else { Ok(Woken::Timeout) }
}
