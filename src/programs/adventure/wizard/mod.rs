//! The wizard, who kept the cave from eating a working day: hours, admission and magic mode.

mod challenge;
mod gate;
mod maintenance;
mod settings;

pub use gate::Gate;
pub use maintenance::maintain;
pub use settings::{Preset, Settings};

use super::{names::Line, voice::Voice};
use crate::text::counted;

/// Lists the hours at which the cave is open, and any holiday to come.
pub fn show_hours(voice: &mut Voice, settings: &Settings) {
    let hours = settings.hours;
    let mut rows = Vec::new();
    for (days, prime_time) in [
        (Line::Weekdays, hours.weekdays),
        (Line::Weekends, hours.weekends),
        (Line::Holidays, hours.holidays),
    ] {
        let openings = match &prime_time.openings()[..] {
            [] => vec![voice.fill(Line::ClosedAllDay, &[])],
            [day] if *day == (0..settings::HOURS_A_DAY) => vec![voice.fill(Line::OpenAllDay, &[])],
            some => some
                .iter()
                .map(|open| {
                    voice.fill(Line::OpenBetween, &[&format!("{:2}", open.start), &open.end])
                })
                .collect(),
        };
        let mut label = voice.fill(days, &[]);
        rows.extend(
            openings.iter().map(|open| format!("  {:10} {open}", std::mem::take(&mut label))),
        );
    }
    voice.say_text(&rows.join("\n"));
    let Some(holiday) = &settings.holiday else { return };
    match holiday.days_off(voice.now()) {
        None => {}
        Some(0) => voice.say_line(Line::HolidayToday, &[&holiday.name]),
        Some(days) => voice.say_line(Line::HolidayAhead, &[&counted(days, "day"), &holiday.name]),
    }
}
