//! Printing for the commands that show no screen.

use crate::{Error, Result, host::stream, text};
use std::io::{self, Write};

/// Prints text as it is but for control codes, which become visible. Tabs and line feeds stay.
pub(crate) fn print(listing: &str) -> Result<()> {
    let safe = listing.split('\t').map(text::printable_lines).collect::<Vec<_>>().join("\t");
    let mut out = io::stdout().lock();
    match out.write_all(safe.as_bytes()).and_then(|()| out.flush()) {
        // A reader such as `head` may stop when it has had enough.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Err(Error::end_of_input()),
        written => {
            written.map_err(|cause| Error::file("write", "standard output".as_ref(), &cause))
        }
    }
}

/// Tells the user something on standard error, if that is still there.
pub(crate) fn remark(message: &str) {
    stream::send_to_errors(format!("{}\n", text::printable_lines(message)).as_bytes());
}
