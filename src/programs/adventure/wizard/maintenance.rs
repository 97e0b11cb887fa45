//! MAGIC MODE: the dialogue in which a wizard changes the settings.

use super::{
    Preset, Settings,
    settings::{HOURS_A_DAY, Holiday, Hours, PrimeTime},
    show_hours,
};
use crate::{
    Result,
    programs::adventure::{
        names::{Line, WizardMessage::*},
        voice::{PROMPT, Speech, Voice},
    },
};

const HOLIDAY_NAME_LENGTH: usize = 20;
const SHORTEST_LATENCY: u32 = 45;
const MESSAGE_WIDTH: usize = 80;
const MESSAGE_LINES: usize = 20;

/// Returns the settings to store. The wizard is shown them as `preset` makes them for this run,
/// but nothing of the preset is kept.
pub fn maintain(voice: &mut Voice, stored: &Settings, preset: Option<Preset>) -> Result<Settings> {
    let (mut settings, in_force) = (stored.clone(), stored.under(preset));
    if voice.ask(SeeHours)? {
        show_hours(voice, &in_force);
    }
    if voice.ask(ChangeHours)? {
        voice.say(ExplainHours);
        settings.hours = Hours {
            weekdays: prime_time(voice, Line::PrimeWeekdays)?,
            weekends: prime_time(voice, Line::PrimeWeekends)?,
            holidays: prime_time(voice, Line::PrimeHolidays)?,
        };
        voice.say(NewHours);
        show_hours(voice, &settings);
    }
    if voice.ask(ScheduleHoliday)? {
        settings.holiday = holiday(voice)?;
    }

    voice.say(Line::ExplainDemo);
    let prompt = voice.fill(Line::DemoLength, &[&settings.demo_turns.map_or(-1, i64::from)]);
    match number(voice, &prompt)? {
        None | Some(0) => {}
        Some(turns) => settings.demo_turns = u32::try_from(turns).ok(),
    }

    if let Some(word) = answer(voice, NewWord)?.split_whitespace().next() {
        settings.magic_word = word.to_uppercase();
    }
    settings.magic_number = magic_number(voice)?.unwrap_or(settings.magic_number);
    settings.latency = latency(voice, in_force.latency)?.unwrap_or(settings.latency);
    if voice.ask(ChangeMessage)? {
        settings.message_of_the_day = message_of_the_day(voice)?;
    }
    Ok(settings)
}

fn answer(voice: &mut Voice, question: impl Speech) -> Result<String> {
    voice.say(question);
    voice.read_line(PROMPT).map(|line| line.trim().into())
}

/// `None` for an empty line.
fn number(voice: &mut Voice, prompt: &str) -> Result<Option<i32>> {
    loop {
        match voice.read_line(&format!("{} ", prompt.trim_end()))?.trim() {
            "" => return Ok(None),
            typed => match typed.parse() {
                Ok(number) => return Ok(Some(number)),
                Err(_) => voice.say(Line::WholeNumber),
            },
        }
    }
}

/// A number of days; 0 for an empty line.
fn days(voice: &mut Voice, question: impl Speech) -> Result<u32> {
    voice.say(question);
    loop {
        match u32::try_from(number(voice, PROMPT)?.unwrap_or(0)) {
            Ok(days) => return Ok(days),
            Err(_) => voice.say(Line::NotNegative),
        }
    }
}

fn prime_time(voice: &mut Voice, heading: Line) -> Result<PrimeTime> {
    voice.say(heading);
    let mut hour = |label: Line| {
        let typed = number(voice, label.words(voice.cave));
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

fn holiday(voice: &mut Voice) -> Result<Option<Holiday>> {
    let first_day = i64::from(days(voice, HolidayStart)?) + voice.now().day_number();
    let days = days(voice, HolidayLength)?;
    let name = answer(voice, HolidayName)?.chars().take(HOLIDAY_NAME_LENGTH).collect();
    Ok((days > 0).then_some(Holiday { first_day, days, name }))
}

/// `None` keeps the old one.
fn magic_number(voice: &mut Voice) -> Result<Option<[u8; 4]>> {
    voice.say(NewNumber);
    loop {
        match number(voice, PROMPT)? {
            None | Some(0) => return Ok(None),
            Some(number @ 1..=9999) => {
                return Ok(Some([1000, 100, 10, 1].map(|place| (number / place % 10) as u8)));
            }
            Some(_) => voice.say(Line::FourDigits),
        }
    }
}

/// `None` keeps the old one.
fn latency(voice: &mut Voice, present: u32) -> Result<Option<u32>> {
    voice.say(Line::ExplainLatency);
    let prompt = voice.fill(Line::Latency, &[&present]);
    Ok(match number(voice, &prompt)?.map(u32::try_from) {
        None | Some(Ok(0)) => None,
        Some(Err(_)) => Some(0),
        Some(Ok(..SHORTEST_LATENCY)) => {
            voice.say(LatencyTooSmall);
            Some(SHORTEST_LATENCY)
        }
        Some(Ok(minutes)) => Some(minutes),
    })
}

fn message_of_the_day(voice: &mut Voice) -> Result<Vec<String>> {
    voice.say(ExplainMessage);
    let mut lines = Vec::new();
    while lines.len() < MESSAGE_LINES {
        match voice.read_line(PROMPT)?.trim_end() {
            "" => return Ok(lines),
            line if line.chars().count() > MESSAGE_WIDTH => voice.say(LineTooLong),
            line => lines.push(line.into()),
        }
    }
    voice.say(MessageFull);
    Ok(lines)
}
