//! Wall-clock time as a program sees it: local, to the second, with no zone.

use crate::Error;
use std::{fmt, str::FromStr, time::Duration};
use time::{Date, Month, OffsetDateTime, Time};

const SECONDS_A_DAY: i64 = 86_400;

/// A local date and time. It reads and prints as `2026-12-25T10:33:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalTime {
    seconds: i64,
}

impl LocalTime {
    /// From seconds since local midnight on 1 January 1970, held within the years 0 to 9999.
    pub fn from_seconds(seconds: i64) -> Self {
        Self { seconds: seconds.clamp(-62_167_219_200, 253_402_300_799) }
    }

    /// Seconds since local midnight on 1 January 1970.
    pub fn seconds(self) -> i64 {
        self.seconds
    }

    /// Days since 1 January 1970.
    pub fn day_number(self) -> i64 {
        self.seconds.div_euclid(SECONDS_A_DAY)
    }

    /// Year, month and day.
    pub fn date(self) -> (i32, u8, u8) {
        let (year, month, day) = self.civil().to_calendar_date();
        (year, month.into(), day)
    }

    /// Hour, minute and second.
    pub fn time(self) -> (u8, u8, u8) {
        self.civil().to_hms()
    }

    /// Whether it is Saturday or Sunday.
    pub fn is_weekend(self) -> bool {
        self.civil().weekday().number_from_monday() > 5
    }

    /// This much later.
    pub fn after(self, time: Duration) -> Self {
        Self::from_seconds(self.seconds.saturating_add_unsigned(time.as_secs()))
    }

    fn civil(self) -> OffsetDateTime {
        OffsetDateTime::from_unix_timestamp(self.seconds).unwrap_or(OffsetDateTime::UNIX_EPOCH)
    }

    fn parse(text: &str) -> Option<Self> {
        let (date, time) = text.split_once(['T', 't', ' ']).unwrap_or((text, "0:0"));
        let [year, month, day] = date.split('-').collect::<Vec<_>>()[..] else { return None };
        let (hour, minute, second) = match time.trim().split(':').collect::<Vec<_>>()[..] {
            [hour, minute] => (hour, minute, "0"),
            [hour, minute, second] => (hour, minute, second),
            _ => return None,
        };
        let year = year.parse().ok().filter(|_| year.len() == 4)?;
        let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
        let date = Date::from_calendar_date(year, month, day.parse().ok()?).ok()?;
        let time =
            Time::from_hms(hour.parse().ok()?, minute.parse().ok()?, second.parse().ok()?).ok()?;
        Some(Self::from_seconds(date.with_time(time).assume_utc().unix_timestamp()))
    }
}

impl FromStr for LocalTime {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text.trim()).ok_or_else(|| {
            Error::usage(format!("`{text}` is no date and time; write it as 2026-12-25T10:33:00"))
        })
    }
}

impl fmt::Display for LocalTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((year, month, day), (hour, minute, second)) = (self.date(), self.time());
        write!(f, "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_prints_and_counts_days() {
        let friday: LocalTime = "2026-12-25T23:59:30".parse().unwrap();
        let saturday = friday.after(Duration::from_secs(45));
        assert_eq!(saturday.to_string(), "2026-12-26T00:00:15");
        assert_eq!((friday.is_weekend(), saturday.is_weekend()), (false, true));
        assert_eq!(saturday.day_number() - friday.day_number(), 1);
        for wrong in ["2026-02-30T10:00:00", "25-12-26", "2026-12-25T24:00", "soon"] {
            assert!(wrong.parse::<LocalTime>().is_err(), "{wrong}");
        }
    }
}
