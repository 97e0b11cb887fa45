//! Standard input and output as a line.

use super::Ends;
use std::io;

/// If standard input `is_taken` for data, keys come from the terminal itself, where there is one.
/// Also says whether the input is a terminal.
#[cfg(unix)]
pub(crate) fn ends(is_taken: bool) -> io::Result<(Ends, bool)> {
    use super::{Closer, Draining};
    use crate::host::tty;
    use std::io::IsTerminal;

    let closer = Closer::new()?;
    let terminal = || io::stdout().is_terminal().then(|| tty::open_keyboard().ok()).flatten();
    let (input, is_terminal): (Box<dyn io::Read + Send>, _) = match is_taken.then(terminal) {
        None => (Box::new(closer.share(io::stdin())?), io::stdin().is_terminal()),
        Some(Some(terminal)) => (Box::new(closer.share(terminal)?), true),
        Some(None) => (Box::new(io::empty()), false),
    };
    let output = Box::new(Draining(closer.share(io::stdout())?));
    Ok((Ends { input, output, medium: Box::new(closer) }, is_terminal))
}

/// If standard input `is_taken` for data, there are no keys. Also says whether the input is a
/// terminal.
#[cfg(not(unix))]
pub(crate) fn ends(is_taken: bool) -> io::Result<(Ends, bool)> {
    /// A read of standard input cannot be ended here, so its thread stays until the next byte.
    struct Console;
    impl super::Medium for Console {}

    let input: Box<dyn io::Read + Send> =
        if is_taken { Box::new(io::empty()) } else { Box::new(io::stdin()) };
    let is_terminal = !is_taken && io::IsTerminal::is_terminal(&io::stdin());
    Ok((Ends { input, output: Box::new(io::stdout()), medium: Box::new(Console) }, is_terminal))
}
