//! A view laid over the device, such as a scrolled page. The device goes on working under it.

use super::Machine;
use crate::hardware::frame::Still;

impl Machine {
    /// Shows `view` in place of the device's frame, or with `None` the device's again. Dumps always
    /// have the device's own screen.
    pub(crate) fn set_overlay(&mut self, view: Option<Still>) {
        (self.overlay, self.unshown) = (view, true);
    }
}
