//! The desktop's clipboard.

use crate::host::signals;

/// Opened at its first use, since on X11 that takes a connection and a thread.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn copy(&mut self, text: String) -> Result<(), arboard::Error> {
        self.open()?.set_text(text)
    }

    pub fn paste(&mut self) -> Result<String, arboard::Error> {
        self.open()?.get_text()
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }
}

impl Drop for Clipboard {
    fn drop(&mut self) {
        // Closing it waits for the X server, which may be why the run was told to end.
        if signals::told_to_end() {
            std::mem::forget(self.0.take());
        }
    }
}
