//! The window through minifb alone, which can neither wait for events nor draw in part.

use super::cannot_open;
use crate::host::scaled::ScaledPicture;
use crate::{Result, host::wait::Source};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(15);
/// minifb does not say when the window has been uncovered, so it is drawn this often anyway.
const REFRESH: Duration = Duration::from_millis(500);

pub(super) struct Surface {
    window: minifb::Window,
    presented: Option<Instant>,
}

impl Surface {
    pub fn open(
        create: impl FnOnce(Option<(usize, usize)>) -> minifb::Result<minifb::Window>,
    ) -> Result<Self> {
        let window = create(None).map_err(|cause| cannot_open(&cause.to_string()))?;
        Ok(Self { window, presented: None })
    }

    pub fn window(&mut self) -> &mut minifb::Window {
        &mut self.window
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn source(&self) -> Option<Source<'_>> {
        None
    }

    pub fn timeout(&self) -> Option<Duration> {
        Some(POLL)
    }

    pub fn pump(&mut self, scaled: &ScaledPicture) {
        if self.presented.is_some_and(|presented| presented.elapsed() >= REFRESH) {
            self.present_whole(scaled);
        } else {
            self.window.update();
        }
    }

    pub fn present(&mut self, scaled: &ScaledPicture) {
        if !scaled.damage().is_empty() {
            self.present_whole(scaled);
        }
    }

    fn present_whole(&mut self, scaled: &ScaledPicture) {
        let (width, height) = scaled.size();
        // It fails only if the buffer is smaller than its stated size.
        let _ = self.window.update_with_buffer(scaled.pixels(), width, height);
        self.presented = Some(Instant::now());
    }
}
