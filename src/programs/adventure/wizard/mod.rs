//! The wizard's limits on play: opening hours, admission and magic mode.

mod challenge;
mod gate;
mod maintenance;
mod settings;

pub use gate::Gatekeeper;
pub use maintenance::{MESSAGE_WIDTH, maintain};
pub use settings::{Preset, WizardSettings};

use super::{names::Line, narrator::Narrator};
use crate::text::counted;

/// Lists the hours at which the cave is open, and any holiday to come.
pub fn show_hours(narrator: &mut Narrator, settings: &WizardSettings) {
    let hours = settings.hours;
    let mut rows = Vec::new();
    for (days, prime_time) in [
        (Line::Weekdays, hours.weekdays),
        (Line::Weekends, hours.weekends),
        (Line::Holidays, hours.holidays),
    ] {
        let openings = match &prime_time.openings()[..] {
            [] => vec![narrator.fill(Line::ClosedAllDay, &[])],
            [day] if *day == (0..settings::HOURS_A_DAY) => {
                vec![narrator.fill(Line::OpenAllDay, &[])]
            }
            some => some
                .iter()
                .map(|open| {
                    narrator.fill(Line::OpenBetween, &[&format!("{:2}", open.start), &open.end])
                })
                .collect(),
        };
        let mut label = narrator.fill(days, &[]);
        rows.extend(
            openings.iter().map(|open| format!("  {:10} {open}", std::mem::take(&mut label))),
        );
    }
    narrator.say_text(&rows.join("\n"));
    let Some(holiday) = &settings.holiday else { return };
    match holiday.days_off(narrator.now()) {
        None => {}
        Some(0) => narrator.say_line(Line::HolidayToday, &[&holiday.name]),
        Some(days) => {
            narrator.say_line(Line::HolidayAhead, &[&counted(days, "day"), &holiday.name])
        }
    }
}
