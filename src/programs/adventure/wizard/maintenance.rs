//! MAGIC MODE: the dialogue in which a wizard changes the settings.

use super::{
    Preset, WizardSettings,
    settings::{ClosedHours, HOURS_A_DAY, Holiday, PrimeTime},
    show_hours,
};
use crate::{
    Result,
    programs::adventure::{
        names::{Line, WizardMessage::*},
        narrator::{Narrator, PROMPT, Saying},
    },
};

const HOLIDAY_NAME_LENGTH: usize = 20;
const SHORTEST_LATENCY: u32 = 45;
/// Characters in a line of the message of the day.
pub const MESSAGE_WIDTH: usize = 80;
const MESSAGE_LINES: usize = 20;

/// Returns the settings to store. The wizard is shown them as `preset` makes them for this run,
/// but nothing of the preset is kept.
pub fn maintain(
    narrator: &mut Narrator,
    stored: &WizardSettings,
    preset: Option<Preset>,
) -> Result<WizardSettings> {
    let (mut settings, in_force) = (stored.clone(), stored.under(preset));
    if narrator.ask(SeeHours)? {
        show_hours(narrator, &in_force);
    }
    if narrator.ask(ChangeHours)? {
        narrator.say(ExplainHours);
        settings.hours = ClosedHours {
            weekdays: prime_time(narrator, Line::PrimeWeekdays)?,
            weekends: prime_time(narrator, Line::PrimeWeekends)?,
            holidays: prime_time(narrator, Line::PrimeHolidays)?,
        };
        narrator.say(NewHours);
        show_hours(narrator, &settings);
    }
    if narrator.ask(ScheduleHoliday)? {
        settings.holiday = holiday(narrator)?;
    }

    narrator.say(Line::ExplainDemo);
    let prompt = narrator.fill(Line::DemoLength, &[&settings.demo_turns.map_or(-1, i64::from)]);
    match number(narrator, &prompt)? {
        None | Some(0) => {}
        Some(turns) => settings.demo_turns = u32::try_from(turns).ok(),
    }

    if let Some(word) = answer(narrator, NewWord)?.split_whitespace().next() {
        settings.magic_word = word.to_uppercase();
    }
    settings.magic_number = magic_number(narrator)?.unwrap_or(settings.magic_number);
    settings.latency = latency(narrator, in_force.latency)?.unwrap_or(settings.latency);
    if narrator.ask(ChangeMessage)? {
        settings.message_of_the_day = message_of_the_day(narrator)?;
    }
    Ok(settings)
}

fn answer(narrator: &mut Narrator, question: impl Saying) -> Result<String> {
    narrator.say(question);
    narrator.read_line(PROMPT).map(|line| line.trim().into())
}

/// `None` for an empty line.
fn number(narrator: &mut Narrator, prompt: &str) -> Result<Option<i32>> {
    loop {
        match narrator.read_line(&format!("{} ", prompt.trim_end()))?.trim() {
            "" => return Ok(None),
            typed => match typed.parse() {
                Ok(number) => return Ok(Some(number)),
                Err(_) => narrator.say(Line::WholeNumber),
            },
        }
    }
}

/// A number of days; 0 for an empty line.
fn days(narrator: &mut Narrator, question: impl Saying) -> Result<u32> {
    narrator.say(question);
    loop {
        match u32::try_from(number(narrator, PROMPT)?.unwrap_or(0)) {
            Ok(days) => return Ok(days),
            Err(_) => narrator.say(Line::NotNegative),
        }
    }
}

fn prime_time(narrator: &mut Narrator, heading: Line) -> Result<PrimeTime> {
    narrator.say(heading);
    let mut hour = |label: Line| {
        let typed = number(narrator, label.words(narrator.cave));
        typed.map(|hour| u8::try_from(hour?).ok())
    };
    let mut closed = PrimeTime::default();
    while let Some(from @ ..HOURS_A_DAY) = hour(Line::From)?
        && let Some(till @ ..=HOURS_A_DAY) = hour(Line::Till)?
        && till > from
    {
        closed.close(from..till);
    }
    Ok(closed)
}

fn holiday(narrator: &mut Narrator) -> Result<Option<Holiday>> {
    let first_day = i64::from(days(narrator, HolidayStart)?) + narrator.now().day_number();
    let days = days(narrator, HolidayLength)?;
    let name = answer(narrator, HolidayName)?.chars().take(HOLIDAY_NAME_LENGTH).collect();
    Ok((days > 0).then_some(Holiday { first_day, days, name }))
}

/// `None` keeps the old one.
fn magic_number(narrator: &mut Narrator) -> Result<Option<[u8; 4]>> {
    narrator.say(NewNumber);
    loop {
        match number(narrator, PROMPT)? {
            None | Some(0) => return Ok(None),
            Some(number @ 1..=9999) => {
                return Ok(Some([1000, 100, 10, 1].map(|place| (number / place % 10) as u8)));
            }
            Some(_) => narrator.say(Line::FourDigits),
        }
    }
}

/// `None` keeps the old one.
fn latency(narrator: &mut Narrator, present: u32) -> Result<Option<u32>> {
    narrator.say(Line::ExplainLatency);
    let prompt = narrator.fill(Line::Latency, &[&present]);
    Ok(match number(narrator, &prompt)?.map(u32::try_from) {
        None | Some(Ok(0)) => None,
        Some(Err(_)) => Some(0),
        Some(Ok(..SHORTEST_LATENCY)) => {
            narrator.say(LatencyTooSmall);
            Some(SHORTEST_LATENCY)
        }
        Some(Ok(minutes)) => Some(minutes),
    })
}

fn message_of_the_day(narrator: &mut Narrator) -> Result<Vec<String>> {
    narrator.say(ExplainMessage);
    let mut lines = Vec::new();
    while lines.len() < MESSAGE_LINES {
        match narrator.read_line(PROMPT)?.trim_end() {
            "" => return Ok(lines),
            line if line.chars().count() > MESSAGE_WIDTH => narrator.say(LineTooLong),
            line => lines.push(line.into()),
        }
    }
    narrator.say(MessageFull);
    Ok(lines)
}
