//! `glasstty bench --live`: frames all the way to the user's terminal or window.

use super::{
    built_in,
    pixels::PixelWorkload,
    report::Measurement,
    workloads::{FrameChange, TextWorkload},
};
use crate::{
    Error, Result,
    hardware::{AdapterKind, Device, Frame, Key, Mode},
    host::{modern::Modern, window::Window},
    machine::{Event, Host},
    programs::wf::{OffscreenGame, PuzzleList},
};
use std::time::{Duration, Instant};

const CHANGES: [FrameChange; 2] = [FrameChange::AllCells, FrameChange::ThreeCells];
/// The height of the smallest usual terminal.
const ROWS: usize = 24;
const KEY_GROUP: &str = "From a key to its picture";
/// A 99th percentile needs at least this many.
const FEWEST_KEYS: usize = 100;
/// One key in this many starts a new line, and so scrolls the screen.
const KEYS_PER_LINE: usize = 60;

/// Each frame counts only once the terminal has answered a cursor query sent after it.
pub(crate) fn terminal(mut terminal: Modern, budget: Duration) -> Result<Vec<Measurement>> {
    if !terminal.has_room_for(ROWS, super::COLUMNS) {
        return Err(Error::failure(
            "this terminal is too small to measure; make it at least 80x24",
        ));
    }
    let mut show = |frame: &Frame| {
        terminal.show(frame)?;
        let unanswered = || {
            Error::failure(
                "this terminal does not report its cursor, so it cannot be timed; leave out --live",
            )
        };
        terminal.catch_up()?.then_some(()).ok_or_else(unanswered)
    };
    let (mut frames, mut measurements) = (TextWorkload::new(ROWS), Vec::new());
    let budget = budget / 3;
    for change in CHANGES {
        let measured = repeat(budget, || show(&Frame::of_text(frames.advance(change))))?;
        measurements.push(measured.named("This terminal, end to end", change.name().into()));
    }
    let measured = echo_keys(built_in("vt100").device(AdapterKind::Vga), budget, show)?;
    measurements.push(measured.named(KEY_GROUP, "this terminal".into()));
    Ok(measurements)
}

pub(crate) fn window(mut window: Window, budget: Duration) -> Result<Vec<Measurement>> {
    const GROUP: &str = "The window, end to end";
    let (mut frames, mut measurements) = (TextWorkload::new(super::ROWS), Vec::new());
    let budget = budget / 6;

    let unchanged = Frame::of_text(frames.screen());
    show_in(&mut window, &unchanged)?;
    let measured = repeat(budget, || {
        window.present_again();
        check_for_escape(&mut window, &unchanged)
    })?;
    measurements.push(measured.named(GROUP, "bare present".into()));

    let mut show = |frame: &Frame| show_in(&mut window, frame);
    for change in CHANGES {
        let measured = repeat(budget, || show(&Frame::of_text(frames.advance(change))))?;
        measurements.push(measured.named(GROUP, format!("text, {}", change.name())));
    }
    let workload = PixelWorkload::graphics(Mode::Vga640x480);
    let pictures: Vec<_> = workload.frames().collect();
    let mut pictures = pictures.iter().cycle();
    let measured = repeat(budget, || pictures.next().map_or(Ok(()), &mut show))?;
    measurements.push(measured.named(GROUP, "640x480, all pixels changed".into()));
    let mut wheel = OffscreenGame::new(AdapterKind::Vga, &PuzzleList::built_in());
    let measured = repeat(budget, || show(&wheel.spin_frame().frame()))?;
    measurements.push(measured.named(GROUP, "WF's wheel, drawn and shown".into()));

    let measured = echo_keys(built_in("ansi.sys").device(AdapterKind::Vga), budget, |frame| {
        show_in(&mut window, frame).map(|()| window.catch_up())
    })?;
    measurements.push(measured.named(KEY_GROUP, "the window".into()));
    Ok(measurements)
}

fn show_in(window: &mut Window, frame: &Frame) -> Result<()> {
    window.show(frame)?;
    check_for_escape(window, frame)
}

fn check_for_escape(window: &mut Window, frame: &Frame) -> Result<()> {
    match window.wait(frame, Some(Duration::ZERO))? {
        Event::Key(Key::CTRL_C | Key::ESC) => Err(Error::interrupted()),
        _ => Ok(()),
    }
}

/// Types lines at the foot of a full screen, and times each key from the device's keyboard until
/// `show` returns, which it must not do before the display has the picture.
fn echo_keys(
    mut device: Box<dyn Device>,
    budget: Duration,
    mut show: impl FnMut(&Frame) -> Result<()>,
) -> Result<Measurement> {
    let mut letters = ('a'..='z').cycle();
    for _ in 0..super::ROWS {
        let line: String = letters.by_ref().take(KEYS_PER_LINE - 1).chain(['\r', '\n']).collect();
        device.write(line.as_bytes());
    }
    show(&device.frame())?;
    let (start, mut times, mut echo) = (Instant::now(), Vec::new(), Vec::new());
    for letter in letters {
        let ends_line = (times.len() + 1).is_multiple_of(KEYS_PER_LINE);
        let pressed = Instant::now();
        echo.clear();
        device.key_bytes(if ends_line { Key::ENTER } else { Key::char(letter) }, &mut echo);
        echo.extend(ends_line.then_some(b'\n'));
        device.write(&echo);
        show(&device.frame())?;
        times.push(pressed.elapsed());
        if times.len() >= FEWEST_KEYS && start.elapsed() >= budget {
            break;
        }
    }
    Ok(Measurement::of_latencies(times))
}

/// Gives the mean, since a frame that is only queued for the display returns at once.
fn repeat(budget: Duration, mut frame: impl FnMut() -> Result<()>) -> Result<Measurement> {
    frame()?;
    let (start, mut count) = (Instant::now(), 0);
    while count == 0 || start.elapsed() < budget {
        frame()?;
        count += 1;
    }
    Ok(Measurement::of_frames(count, start.elapsed()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_timed_key_changes_the_screen() {
        for name in ["vt100", "ansi.sys"] {
            let mut screens = Vec::new();
            let show = |frame: &Frame| {
                screens.push(frame.screen().text());
                Ok(())
            };
            echo_keys(built_in(name).device(AdapterKind::Vga), Duration::ZERO, show).unwrap();
            assert_eq!(screens.len(), 1 + FEWEST_KEYS);
            assert!(screens.windows(2).all(|pair| pair[0] != pair[1]), "{name}");
        }
    }
}
