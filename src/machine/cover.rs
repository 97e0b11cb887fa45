//! A picture laid over the device, as a viewer's scrolled page is.

use super::Machine;
use crate::hardware::{Device, Frame, Key, Traced, frame::Still};

impl Machine {
    /// Shows `still` from now on. Dumps go on showing the device's own screen.
    pub(crate) fn cover(&mut self, still: Still) {
        if self.device_as::<Cover>().is_none() {
            let own = self.device.frame();
            self.observers.iter_mut().for_each(|observer| observer.covered(&own));
        }
        self.device = Box::new(Cover(still));
    }
}

/// A device that shows one frame, and is deaf to bytes and keys.
struct Cover(Still);

impl Device for Cover {
    fn write(&mut self, _: &[u8]) {}

    fn frame(&mut self) -> Frame<'_> {
        self.0.frame()
    }

    fn take_bell(&mut self) -> bool {
        false
    }

    fn take_replies(&mut self, _: &mut Vec<u8>) {}

    fn key_bytes(&self, _: Key, _: &mut Vec<u8>) {}

    fn trace(&mut self, _: u8) -> Traced {
        Traced::Pending
    }
}
