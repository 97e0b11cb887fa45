//! DOOM's places to save. DOOM has six; Crispy Doom has eight pages of eight.

use std::fmt;

const DOOM_SLOTS: usize = 6;
const CRISPY_SLOTS_A_PAGE: usize = 8;
const CRISPY_PAGES: usize = 8;
/// Crispy Doom's second page starts at `doomsav10.dsg`, its third at `doomsav20.dsg`, and so on.
const FILES_A_PAGE: usize = 10;

/// One place to save, by the number in its file's name. The menus show that number plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SaveSlot(usize);

impl SaveSlot {
    pub const FIRST: Self = Self(0);

    /// Its place on its page, from 0.
    pub fn index(self) -> usize {
        self.0 % FILES_A_PAGE
    }

    /// The last digit of its number, which chooses it on its page.
    pub fn digit(self) -> char {
        char::from(b'1' + self.index() as u8)
    }

    pub fn is_crispy_only(self) -> bool {
        self.0 >= DOOM_SLOTS
    }

    /// The slot's file name. It is in lower case, which is what ports to Unix open.
    pub fn file(self) -> String {
        format!("doomsav{}.dsg", self.0)
    }
}

impl fmt::Display for SaveSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

/// The slots that a menu shows at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlotPage {
    /// DOOM's six, with no other page.
    Doom,
    /// One of Crispy Doom's, from 0. The first includes DOOM's six.
    Crispy(usize),
}

impl SlotPage {
    pub fn slot_count(self) -> usize {
        if self == Self::Doom { DOOM_SLOTS } else { CRISPY_SLOTS_A_PAGE }
    }

    /// Counts round the page, so that the place after the last is the first.
    pub fn slot(self, index: usize) -> SaveSlot {
        let page = if let Self::Crispy(page) = self { page } else { 0 };
        SaveSlot(page * FILES_A_PAGE + index % self.slot_count())
    }

    pub fn slots(self) -> impl Iterator<Item = SaveSlot> {
        (0..self.slot_count()).map(move |index| self.slot(index))
    }

    pub fn slot_for(self, digit: char) -> Option<SaveSlot> {
        self.slots().find(|slot| slot.digit() == digit)
    }

    /// The page that is `pages` further on, or back if that is negative. It wraps round.
    pub fn turned(self, pages: isize) -> Self {
        let Self::Crispy(page) = self else { return self };
        Self::Crispy((page as isize + pages).rem_euclid(CRISPY_PAGES as isize) as usize)
    }

    /// This page and all the others.
    pub fn all(self) -> impl Iterator<Item = Self> {
        let pages = if self == Self::Doom { 1 } else { CRISPY_PAGES as isize };
        (0..pages).map(move |pages| self.turned(pages))
    }

    /// What a menu says of the page, if there are others.
    pub fn caption(self) -> Option<String> {
        let Self::Crispy(page) = self else { return None };
        Some(format!(" <P>age {} of {CRISPY_PAGES} ", page + 1))
    }
}
