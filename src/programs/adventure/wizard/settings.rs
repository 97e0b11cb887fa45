//! The wizard's settings, which are stored between runs.

use crate::{
    LocalTime, Result,
    storage::{Files, Format},
};
use serde::{Deserialize, Serialize};
use std::{ops::Range, path::Path};

const FORMAT: Format = Format { kind: "adventure-settings", version: 1 };
pub const FILE_NAME: &str = "wizard.settings";
pub const HOURS_A_DAY: u8 = 24;

/// Hours that stand in for the wizard's for one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Always open, and no wait before a restart.
    Home,
    /// Closed in office hours, with a wait of an hour and a half.
    Classic,
}

impl std::str::FromStr for Preset {
    type Err = &'static str;

    fn from_str(word: &str) -> std::result::Result<Self, Self::Err> {
        match word.to_ascii_lowercase().as_str() {
            "home" => Ok(Self::Home),
            "classic" => Ok(Self::Classic),
            _ => Err("write home or classic"),
        }
    }
}

/// The hours of a day at which the cave is closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrimeTime([bool; HOURS_A_DAY as usize]);

impl PrimeTime {
    pub fn close(&mut self, hours: Range<u8>) {
        hours.for_each(|hour| self.0[usize::from(hour)] = true);
    }

    pub fn openings(&self) -> Vec<Range<u8>> {
        let hours: Vec<_> = (0..).zip(self.0).collect();
        let runs = hours.chunk_by(|one, next| one.1 == next.1);
        runs.filter(|run| !run[0].1).map(|run| run[0].0..run[0].0 + run.len() as u8).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClosedHours {
    pub weekdays: PrimeTime,
    pub weekends: PrimeTime,
    pub holidays: PrimeTime,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holiday {
    /// Counted from 1 January 1970.
    pub first_day: i64,
    pub days: u32,
    pub name: String,
}

impl Holiday {
    /// Days until it starts: 0 while it lasts, and `None` once it is over.
    pub fn days_off(&self, now: LocalTime) -> Option<i64> {
        let ahead = self.first_day.saturating_sub(now.day_number());
        (ahead > -i64::from(self.days)).then_some(ahead.max(0))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WizardSettings {
    pub hours: ClosedHours,
    pub holiday: Option<Holiday>,
    /// `None` forbids demonstration games.
    pub demo_turns: Option<u32>,
    pub magic_word: String,
    /// Its four digits.
    pub magic_number: [u8; 4],
    /// Minutes before a suspended game may be resumed.
    pub latency: u32,
    pub message_of_the_day: Vec<String>,
}

impl Default for WizardSettings {
    fn default() -> Self {
        Self {
            hours: ClosedHours::default(),
            holiday: None,
            demo_turns: Some(45),
            magic_word: "DWARF".into(),
            magic_number: [1; 4],
            latency: 0,
            message_of_the_day: Vec::new(),
        }
    }
}

impl WizardSettings {
    pub fn load(files: &dyn Files, folder: &Path) -> Result<Self> {
        FORMAT.load(files, &folder.join(FILE_NAME)).map(Option::unwrap_or_default)
    }

    pub fn store(&self, files: &dyn Files, folder: &Path) -> Result<()> {
        FORMAT.store(files, &folder.join(FILE_NAME), self)
    }

    pub fn under(&self, preset: Option<Preset>) -> Self {
        let mut settings = self.clone();
        match preset {
            None => {}
            Some(Preset::Home) => (settings.hours, settings.latency) = (ClosedHours::default(), 0),
            Some(Preset::Classic) => {
                settings.hours.weekdays = PrimeTime::default();
                settings.hours.weekdays.close(8..12);
                settings.hours.weekdays.close(13..17);
                settings.latency = 90;
            }
        }
        settings
    }

    pub fn is_prime_time(&self, now: LocalTime) -> bool {
        let today = match &self.holiday {
            Some(holiday) if holiday.days_off(now) == Some(0) => self.hours.holidays,
            _ if now.is_weekend() => self.hours.weekends,
            _ => self.hours.weekdays,
        };
        today.0[usize::from(now.time().0)]
    }
}
