//! The screens of `glasstty view`: pictures one after another, to scroll over or to watch arriving.

use super::{
    art::Art,
    contents,
    pack::Pack,
    pager::{NARROWEST_HOST, PageSize, Pager},
    status_bar::{Status, StatusBar},
    text_page::{self, SHORTEST_HOST},
    wheel::{self, Wheel},
};
use crate::{
    Machine, Result,
    hardware::{Device, Frame, Key, Screen, frame::Still},
    machine::{Pacing, pacing},
};
use std::{collections::BTreeSet, num::NonZeroU32, time::Duration};

/// A wider picture would be too small to see in a window, so it scrolls sideways there too.
const WIDEST_PAGE: usize = 160;
pub(crate) const USUAL_SLIDE_SECONDS: u32 = 5;
/// How long a slideshow takes to scroll by a row.
const SLIDE_ROW_TIME: Duration = Duration::from_millis(150);

#[derive(Clone, Copy)]
pub(crate) struct GalleryOptions {
    /// Not if nobody can press a key, so that a recording holds only the pictures.
    pub has_status_bar: bool,
    /// Not if only an animation's end can be seen.
    pub plays_animations: bool,
    /// Start with a slideshow, in which each picture stays for this long.
    pub slideshow: Option<Duration>,
}

impl Default for GalleryOptions {
    fn default() -> Self {
        Self { has_status_bar: true, plays_animations: true, slideshow: None }
    }
}

/// Where the user goes from a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GalleryMove {
    Next,
    Previous,
    To(usize),
    Leave,
}

/// A picture, or the page that says why there is none.
struct Shown<'a> {
    picture: &'a Still,
    art: Option<&'a Art>,
    bar: StatusBar,
}

struct Gallery<'a, 'b> {
    machine: &'a mut Machine,
    pack: &'a mut Pack<'b>,
    options: GalleryOptions,
    index: usize,
    is_in_slideshow: bool,
    wheel: Wheel,
}

/// Shows a pack's pictures. One that cannot be read gets a page that says why. Notes on the others
/// are left as farewells.
pub(crate) fn run(machine: &mut Machine, pack: &mut Pack, options: GalleryOptions) -> Result<()> {
    // Pictures are paced here, at whatever speed Set-Up has at the time.
    machine.set_pacing(Pacing::ByGuest);
    let (is_in_slideshow, wheel) = (options.slideshow.is_some(), Wheel::default());
    let mut gallery = Gallery { machine, pack, options, index: 0, is_in_slideshow, wheel };
    let mut noted = BTreeSet::new();
    while gallery.index < gallery.pack.count() {
        let opened = gallery.pack.open(gallery.index);
        gallery.pack.remarks.drain(..).for_each(|remark| gallery.machine.farewell(remark));
        let chosen = match opened {
            Ok(art) => {
                if noted.insert(art.name.clone()) {
                    let notes = art.notes.iter().map(|note| format!("{}: {note}", art.name));
                    notes.for_each(|note| gallery.machine.farewell(note));
                }
                gallery.show(&art.picture, Some(&art))?
            }
            Err(error) => gallery
                .show(&text_page::with_keys(&gallery.heading(), &[error.to_string()]), None)?,
        };
        gallery.index = match chosen {
            GalleryMove::Next => gallery.index + 1,
            GalleryMove::Previous => gallery.index.saturating_sub(1),
            GalleryMove::To(index) => index,
            GalleryMove::Leave => break,
        };
    }
    Ok(())
}

impl Gallery<'_, '_> {
    fn heading(&self) -> String {
        format!("Picture {} of {}", self.index + 1, self.pack.count())
    }

    fn is_at_last(&self) -> bool {
        self.index + 1 == self.pack.count()
    }

    /// The device holds the whole picture, for dumps and the screenshot. The user sees a page of it.
    fn show(&mut self, picture: &Still, art: Option<&Art>) -> Result<GalleryMove> {
        self.machine.replace_device(Box::new(Fixed(picture.clone())));
        wheel::ask_for_keys(self.machine);
        let shown =
            Shown { picture, art, bar: StatusBar::new(picture, self.machine.is_in_window()) };
        let (mut pager, mut key) = (Pager::default(), None);
        if let Some(art) = art {
            // For `--capture`.
            self.machine.write(&art.bytes)?;
            if self.baud(art).is_some() {
                key = self.play(&shown, art)?;
                let size = self.page_size(&shown, &picture.screen);
                pager = Pager::at_row(picture.screen.rows().saturating_sub(size.rows));
            }
        }
        self.scroll(&shown, pager, key)
    }

    /// Obeys `first_key`, if there is one, and then the user's keys, until one leaves the picture.
    fn scroll(
        &mut self,
        shown: &Shown,
        mut pager: Pager,
        mut first_key: Option<Key>,
    ) -> Result<GalleryMove> {
        let whole = &shown.picture.screen;
        loop {
            let rows = self.page_size(shown, whole).rows;
            let key = match first_key.take() {
                Some(key) => key,
                None => {
                    self.draw(shown, whole, pager, self.options.has_status_bar);
                    let is_midway = !pager.is_at_top() && !pager.is_at_foot(whole, rows);
                    match self.key_before_next_slide(is_midway)? {
                        Some(key) => key,
                        None if !pager.is_at_foot(whole, rows) => Key::DOWN,
                        None if !self.is_at_last() => return Ok(GalleryMove::Next),
                        None => {
                            self.is_in_slideshow = false;
                            continue;
                        }
                    }
                }
            };
            if let Some(chosen) = self.obey(key, shown, &mut pager)? {
                return Ok(chosen);
            }
        }
    }

    /// Waits for a key. In a slideshow it gives `None` once it is time to go on. A key ends the
    /// slideshow, and Space, Esc and `s` do nothing more.
    fn key_before_next_slide(&mut self, is_scrolling: bool) -> Result<Option<Key>> {
        if !self.is_in_slideshow {
            return self.machine.key().map(Some);
        }
        let usual = Duration::from_secs(USUAL_SLIDE_SECONDS.into());
        let time =
            if is_scrolling { SLIDE_ROW_TIME } else { self.options.slideshow.unwrap_or(usual) };
        let end = self.machine.elapsed() + time;
        while self.machine.elapsed() < end {
            // Unlike `key_within`, this takes a script's keys that have no time.
            if let Some(key) = self.machine.guest_key(Some(end), Duration::ZERO, None)? {
                return Ok(Some(self.end_slideshow(key)));
            }
        }
        Ok(None)
    }

    /// Gives the key that is still to be obeyed.
    fn end_slideshow(&mut self, key: Key) -> Key {
        let only_stops = key == Key::ESC || matches!(key.typed(), Some('s' | 'S' | ' '));
        if std::mem::take(&mut self.is_in_slideshow) && only_stops { REDRAW } else { key }
    }

    fn obey(&mut self, key: Key, shown: &Shown, pager: &mut Pager) -> Result<Option<GalleryMove>> {
        let whole = &shown.picture.screen;
        let rows = self.page_size(shown, whole).rows;
        if let Some(arrow) = wheel::arrow_of(key) {
            let is_down = arrow == Key::DOWN;
            let is_at_edge =
                if is_down { pager.is_at_foot(whole, rows) } else { pager.is_at_top() };
            let can_move_on = if is_down { !self.is_at_last() } else { self.index > 0 };
            match self.wheel.turn(self.machine.elapsed(), is_at_edge && can_move_on) {
                wheel::Effect::Scrolls => drop(pager.scroll(arrow, whole, rows)),
                wheel::Effect::MovesOn if is_down => return Ok(Some(GalleryMove::Next)),
                wheel::Effect::MovesOn => return Ok(Some(GalleryMove::Previous)),
                wheel::Effect::Nothing => {}
            }
            return Ok(None);
        }
        let is_animation = shown.art.is_some_and(|art| art.animation.is_some());
        match (key, key.typed().map(|typed| typed.to_ascii_lowercase()), shown.art) {
            (REDRAW, ..) => {}
            (Key::ESC, ..) | (_, Some('q'), _) => return Ok(Some(GalleryMove::Leave)),
            (Key::BACKSPACE, ..) | (_, Some('p'), _) => return Ok(Some(GalleryMove::Previous)),
            (Key::TAB, ..) | (_, Some('c'), _) => {
                let rows = self.machine.room_in_rows().unwrap_or(SHORTEST_HOST + 1);
                return Ok(match contents::choose(self.machine, self.pack, self.index, rows)? {
                    contents::Choice::Picture(index) => Some(GalleryMove::To(index)),
                    contents::Choice::Slideshow(index) => {
                        self.is_in_slideshow = true;
                        Some(GalleryMove::To(index))
                    }
                    contents::Choice::Back => None,
                    contents::Choice::Leave => Some(GalleryMove::Leave),
                });
            }
            (_, Some('s'), _) => self.is_in_slideshow = true,
            (_, Some('r'), _) if is_animation => return Ok(Some(GalleryMove::To(self.index))),
            (_, Some('i' | '?'), Some(art)) => {
                self.machine
                    .set_overlay(Some(text_page::with_keys(&self.heading(), &art.details())));
                self.machine.any_key()?;
            }
            (Key::SPACE, ..) if !pager.is_at_foot(whole, rows) => {
                pager.scroll(Key::PAGE_DOWN, whole, rows);
            }
            (.., Some(_)) if pager.scroll(key, whole, rows) => {}
            _ => return Ok(Some(GalleryMove::Next)),
        }
        Ok(None)
    }

    /// The speed at which a picture arrives, unless it comes all at once.
    fn baud(&self, art: &Art) -> Option<NonZeroU32> {
        let animation = art.animation.as_ref().filter(|_| self.options.plays_animations);
        self.machine.baud().or_else(|| animation?.usual_baud(art.bytes.len()))
    }

    /// Draws the picture as it would come over a line, until it is whole or a key is pressed.
    /// Gives that key, unless it only asks for the rest of the picture.
    fn play(&mut self, shown: &Shown, art: &Art) -> Result<Option<Key>> {
        let (mut playback, mut top) = (art.playback(), 0_usize);
        while let Some(baud) = self.baud(art) {
            let (bytes, whole) = (pacing::bytes_per_frame(baud), &art.picture.screen);
            let mut rows = self.page_size(shown, whole).rows;
            // An animation needs its whole screen more than the user needs the bar.
            let hides_bar =
                self.options.has_status_bar && art.animation.is_some() && rows < art.screen_rows;
            rows += usize::from(hides_bar);
            let Some(screen) = playback.advance(bytes, rows) else { break };
            let cursor_row = screen.cursor().row;
            top = top.clamp((cursor_row + 1).saturating_sub(rows), cursor_row);
            self.draw(
                shown,
                &screen,
                Pager::at_row(top),
                self.options.has_status_bar && !hides_bar,
            );
            let frame_time = pacing::time_to_send(bytes, baud);
            // Asking for a key that can never come would count as a hang-up.
            if self.machine.keys_have_ended() {
                self.machine.pause(frame_time)?;
            } else if let Some(key) = self.machine.key_within(frame_time)? {
                // A swipe that brought the picture up may still be running out.
                if wheel::arrow_of(key).is_some()
                    && self.wheel.is_still_turning(self.machine.elapsed())
                {
                    continue;
                }
                let key = self.end_slideshow(key);
                let commands = if art.animation.is_some() { "qpcsinr" } else { "qpcs" };
                let is_command = matches!(key, Key::ESC | Key::BACKSPACE | Key::TAB)
                    || key
                        .typed()
                        .is_some_and(|typed| commands.contains(typed.to_ascii_lowercase()));
                return Ok(is_command.then_some(key));
            }
        }
        Ok(None)
    }

    /// The rows that fill a window. A wide page gets more, so that it keeps the shape of the screen.
    fn screen_rows(shown: &Shown, columns: usize) -> usize {
        match shown.art {
            Some(art) if art.picture.face.is_some() => art.screen_rows,
            Some(art) => (art.screen_rows * columns / NARROWEST_HOST).min(u8::MAX.into()),
            None => SHORTEST_HOST + 1,
        }
    }

    /// How much of `screen` shows above the status bar.
    fn page_size(&self, shown: &Shown, screen: &Screen) -> PageSize {
        let columns = screen.columns().clamp(NARROWEST_HOST, WIDEST_PAGE);
        let usual = Self::screen_rows(shown, columns);
        let rows = self.machine.room_in_rows().map_or(usual, |room| {
            let wanted = usual.max(shown.picture.screen.rows());
            wanted.min(room - usize::from(self.options.has_status_bar))
        });
        PageSize { rows, columns }
    }

    /// Shows a page of `screen`, which is the picture or a stage of it.
    fn draw(&mut self, shown: &Shown, screen: &Screen, pager: Pager, has_bar: bool) {
        let size = self.page_size(shown, screen);
        let bar_rows = usize::from(self.options.has_status_bar);
        let with_bar = PageSize { rows: size.rows + bar_rows, ..size };
        let mut page = pager.page(Frame { screen, ..shown.picture.frame() }, with_bar);
        // Dark rows go under a short page, so that a window shows all pictures at one size.
        page.scan.rows = Self::screen_rows(shown, size.columns) + bar_rows;
        page.face.iter_mut().for_each(|face| face.rows = page.scan.rows);
        let status = Status {
            place: self.index + 1,
            count: self.pack.count(),
            name: self.pack.short_name(self.index),
            title: shown.art.map_or("", |art| &art.sauce.title),
            goes_down: !pager.is_at_foot(screen, size.rows),
            goes_right: !pager.is_at_right(screen),
            is_wide: screen.columns() > NARROWEST_HOST,
            is_animation: shown.art.is_some_and(|art| art.animation.is_some()),
            is_in_slideshow: self.is_in_slideshow,
        };
        let first_column = has_bar.then(|| pager.first_sure_column(screen, size));
        let areas = shown.bar.draw(&mut page, &status, first_column);
        self.machine.offer_click_areas(areas);
        self.machine.set_overlay(Some(page));
    }
}

/// Stands for a key that has already had its effect. It is the usual key for drawing a screen again.
const REDRAW: Key = Key::char('l').with_ctrl();

/// A device that shows one picture, whatever it is sent.
pub(crate) struct Fixed(pub Still);

impl Device for Fixed {
    fn write(&mut self, _: &[u8]) {}

    fn frame(&mut self) -> Frame<'_> {
        self.0.frame()
    }
}
