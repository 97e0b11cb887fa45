//! `glasstty bench --live`: frames all the way to the user's terminal or window.

use super::{
    pixels::Workload,
    report::Measurement,
    workloads::{Change, Frames},
};
use crate::{
    Error, Result,
    hardware::{AdapterKind, Frame, Key, Mode},
    host::{modern::Modern, window::Window},
    machine::{Event, Host},
    programs::wf::{OffscreenGame, PuzzleList},
};
use std::time::{Duration, Instant};

const CHANGES: [Change; 2] = [Change::AllCells, Change::ThreeCells];
/// What every terminal has room for.
const ROWS: usize = 24;

/// Each frame counts only once the terminal has answered a cursor query sent after it.
pub(crate) fn terminal(mut terminal: Modern, budget: Duration) -> Result<Vec<Measurement>> {
    if !terminal.has_room_for(ROWS, super::COLUMNS) {
        return Err(Error::failure(
            "this terminal is too small to measure; make it at least 80x24",
        ));
    }
    let mut frames = Frames::new(ROWS);
    let measure = |change: Change| {
        let measured = repeat(budget / 2, || {
            terminal.show(&Frame::of_text(frames.advance(change)))?;
            let unanswered = || {
                Error::failure(
                    "this terminal does not report its cursor, so it cannot be timed; leave out --live",
                )
            };
            terminal.catch_up()?.then_some(()).ok_or_else(unanswered)
        });
        Ok(measured?.named("This terminal, end to end", change.name().into()))
    };
    CHANGES.into_iter().map(measure).collect()
}

pub(crate) fn window(mut window: Window, budget: Duration) -> Result<Vec<Measurement>> {
    const GROUP: &str = "The window, end to end";
    let mut show = |frame: &Frame| {
        window.show(frame)?;
        match window.wait(frame, Some(Duration::ZERO))? {
            Event::Key(Key::CTRL_C | Key::ESC) => Err(Error::interrupted()),
            _ => Ok(()),
        }
    };
    let (mut frames, mut measurements) = (Frames::new(super::ROWS), Vec::new());
    for change in CHANGES {
        let measured = repeat(budget / 4, || show(&Frame::of_text(frames.advance(change))))?;
        measurements.push(measured.named(GROUP, format!("text, {}", change.name())));
    }
    let workload = Workload::graphics(Mode::Vga640x480);
    let pictures: Vec<_> = workload.frames().collect();
    let mut pictures = pictures.iter().cycle();
    let measured = repeat(budget / 4, || pictures.next().map_or(Ok(()), &mut show))?;
    measurements.push(measured.named(GROUP, "640x480, all pixels changed".into()));
    let mut wheel = OffscreenGame::new(AdapterKind::Vga, &PuzzleList::built_in());
    let measured = repeat(budget / 4, || show(&wheel.spin_frame().frame()))?;
    measurements.push(measured.named(GROUP, "WF's wheel, drawn and shown".into()));
    Ok(measurements)
}

/// The mean over the whole time, since a queue makes single frames look fast.
fn repeat(budget: Duration, mut frame: impl FnMut() -> Result<()>) -> Result<Measurement> {
    frame()?;
    let (start, mut count) = (Instant::now(), 0);
    while count == 0 || start.elapsed() < budget {
        frame()?;
        count += 1;
    }
    Ok(Measurement::of_frames(count, start.elapsed()))
}
