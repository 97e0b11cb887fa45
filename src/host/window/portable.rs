//! The window through minifb alone, which can neither wait for events nor draw in part.

use super::{cannot_open, keys::Keyboard};
use crate::{Result, host::wait::Source};
use crate::{display::MouseReport, display::scaled::ScaledPicture};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(15);
/// minifb does not say when the window has been uncovered, so it is drawn this often anyway.
const REFRESH: Duration = Duration::from_millis(500);

pub(super) struct Surface {
    pub window: minifb::Window,
    presented: Option<Instant>,
    input: Keyboard,
    /// Where the mouse was last seen with its button down.
    held_at: Option<(i32, i32)>,
}

impl Surface {
    pub fn open(
        input: &Keyboard,
        create: impl FnOnce(Option<(usize, usize)>) -> minifb::Result<minifb::Window>,
    ) -> Result<Self> {
        let window = create(None).map_err(|cause| cannot_open(&cause.to_string()))?;
        #[cfg(target_os = "macos")]
        super::macos::make_quit_close(&window);
        Ok(Self { window, presented: None, input: input.clone(), held_at: None })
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
            self.poll_mouse();
        }
    }

    pub fn present(&mut self, scaled: &ScaledPicture) {
        if !scaled.damage().is_empty() {
            self.present_whole(scaled);
        }
    }

    /// minifb has already handed the picture over when it returns.
    pub fn catch_up(&mut self) {}

    pub fn present_whole(&mut self, scaled: &ScaledPicture) {
        let (width, height) = scaled.size();
        // It fails only if the buffer is smaller than its stated size.
        let _ = self.window.update_with_buffer(scaled.pixels(), width, height);
        self.presented = Some(Instant::now());
        self.poll_mouse();
    }

    fn poll_mouse(&mut self) {
        let place = self.window.get_unscaled_mouse_pos(minifb::MouseMode::Pass);
        let place = place.filter(|_| self.window.get_mouse_down(minifb::MouseButton::Left));
        let held_at = place.map(|(x, y)| (x as i32, y as i32));
        let button = match (std::mem::replace(&mut self.held_at, held_at), held_at) {
            (None, Some((x, y))) => Some(MouseReport::Press(x, y)),
            (Some(before), Some((x, y))) if before != (x, y) => Some(MouseReport::Drag(x, y)),
            (Some(_), None) => Some(MouseReport::Release),
            _ => None,
        };
        let wheel = self.window.get_scroll_wheel().filter(|&(_, up)| up != 0.0);
        let wheel = wheel.map(|(_, up)| MouseReport::Wheel(up.signum() as isize));
        button.into_iter().chain(wheel).for_each(|report| self.input.push_mouse(report));
    }

    pub fn screen_size(&self) -> Option<(usize, usize)> {
        None
    }

    /// minifb has no call for it.
    pub fn resize(&mut self, _size: (usize, usize)) {}

    /// minifb has no call for it.
    pub fn set_full_screen(&mut self, _wanted: bool) {}
}
