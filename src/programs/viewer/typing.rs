//! The program behind `glasstty type`: it sends a byte stream to the device, in constant memory.

use super::{
    art::with_returns,
    sauce::{FileKind, Sauce},
    trace::Trace,
};
use crate::{
    Error, Machine, Result,
    convert::which_terminal::OutputSample,
    hardware::{AnsiSys, Description, Device, ansi_sys::DosText},
    text,
};
use std::task::Waker;

/// A file or a pipe.
pub(crate) trait ByteSource {
    /// Whether `read` has something to give. If not, `waker` is woken when it has.
    fn is_ready(&self, waker: &Waker) -> bool;

    /// The next bytes, or `None` at the end.
    fn read(&mut self) -> Result<Option<&[u8]>>;
}

/// One stream on its way to a device.
#[derive(Default)]
pub(crate) struct TypedStream {
    /// The stream's name, for messages.
    pub name: String,
    /// Whether it is art that `view` would show better.
    pub suits_view: bool,
    /// DOS's handling of tabs and Ctrl-Z, if the stream gets that.
    pub dos: Option<DosText>,
    /// Whether LF starts a line, as it does when Unix sends a file to a terminal.
    pub adds_returns: bool,
    cooked: Vec<u8>,
    /// Taken before DOS ends the text at Ctrl-Z, which is how a TeleVideo's stream begins.
    sample: OutputSample,
}

impl TypedStream {
    /// Sets the console up as the file's SAUCE record says.
    pub fn follow_sauce(&self, sauce: &Sauce, console: &mut AnsiSys) -> Result<()> {
        if sauce.kind != FileKind::Text {
            return Ok(());
        }
        match sauce.columns {
            Some(columns @ 256..) => {
                return Err(Error::failure(format!(
                    "{} says that it is {columns} columns wide, and a screen has at most 255; `glasstty view` shows it",
                    self.name
                )));
            }
            Some(columns) => console.adapter().set_text_size(25, columns),
            None => {}
        }
        console.adapter().set_blink(sauce.ice_colours != Some(true));
        Ok(())
    }

    /// Shows the whole stream, and then lets the user scroll through it.
    pub fn show(
        &mut self,
        source: &mut dyn ByteSource,
        machine: &mut Machine,
        shown_on: &Description,
    ) -> Result<()> {
        let sent = self.send(source, machine);
        if self.suits_view {
            let name = text::printable(&self.name);
            machine.farewell(format!(
                "{name} looks like art; `glasstty view` shows it as it was drawn"
            ));
        } else {
            self.sample.advise(machine, shown_on);
        }
        sent.and_then(|()| super::scroll_until_dismissed(machine))
    }

    fn send(&mut self, source: &mut dyn ByteSource, machine: &mut Machine) -> Result<()> {
        // A headless run makes a frame at each wait, which on `xterm-color` copies the whole screen.
        const PIECES_PER_WAIT: usize = 8;
        let mut pieces = 0;
        loop {
            if pieces % PIECES_PER_WAIT == 0 || !source.is_ready(Waker::noop()) {
                machine.wait_for_stream(|waker| source.is_ready(waker))?;
            }
            pieces += 1;
            let Some(bytes) = self.next(source)? else { return Ok(()) };
            machine.write(bytes)?;
        }
    }

    /// Prints the stream command by command, in words.
    pub fn trace(
        &mut self,
        source: &mut dyn ByteSource,
        device: &mut dyn Device,
        mut print: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        let (mut trace, mut listing) = (Trace::default(), String::new());
        while let Some(bytes) = self.next(source)? {
            trace.feed(device, bytes, &mut listing);
            print(&std::mem::take(&mut listing))?;
        }
        trace.finish(&mut listing);
        print(&listing)
    }

    /// The next bytes, as the device is to get them.
    fn next<'a>(&'a mut self, source: &'a mut dyn ByteSource) -> Result<Option<&'a [u8]>> {
        if self.dos.as_ref().is_some_and(DosText::has_ended) {
            return Ok(None);
        }
        let Some(raw) = source.read()? else { return Ok(None) };
        self.sample.add(raw);
        if self.adds_returns {
            self.cooked = with_returns(raw);
            return Ok(Some(&self.cooked));
        }
        let Some(dos) = &mut self.dos else { return Ok(Some(raw)) };
        Ok(Some(dos.cook(raw, &mut self.cooked)))
    }
}
