//! A sixth program. Try `cargo run --example snake`, then add `-- --window` or `-- --patch wy50`.

use glasstty::{
    ClickArea, Machine, Program, Result, Saved,
    hardware::{Key, Note},
};
use std::{collections::VecDeque, num::NonZeroU8, process::ExitCode, time::Duration};

/// Row and column, from 1, as ANSI.SYS counts them.
type Place = (i32, i32);

const USUAL_STEP: Duration = Duration::from_millis(90);

fn main() -> ExitCode {
    Program::new("snake")
        .about("Steer with the arrows or h j k l; Esc leaves")
        .option("speed", "N", "Steps a second")
        .run_on_dos(play)
}

fn play(machine: &mut Machine) -> Result<()> {
    let speed: Option<NonZeroU8> = machine.option("speed")?;
    let step = speed.map_or(USUAL_STEP, |speed| Duration::from_secs(1) / u32::from(speed.get()));
    let saves = machine.saves("snake", 1);
    let best = score_in(saves.load("best")?);
    machine.print("\x1b[0;44m\x1b[2J\x1b[24;2H\x1b[1mArrows or h j k l steer. Esc leaves.")?;
    put(machine, (24, 68), &format!("Best: {best}"))?;
    machine.offer_click_areas([ClickArea::cells(23..24, 26..37, [Key::ESC])]);

    let mut snake = VecDeque::from([(12, 20)]);
    // No `?` yet, so that the score counts even if the window was closed.
    let outcome = crawl(machine, &mut snake, step);
    // Another copy may have set a record meanwhile.
    let best = saves.update("best", |old| score_in(old).max(snake.len()).to_string())?;
    machine.farewell(format!("Your snake grew to {}. The best is {best}.", snake.len()));
    outcome
}

fn score_in(saved: Option<Saved>) -> usize {
    saved.and_then(|saved| saved.text.parse().ok()).unwrap_or(0)
}

fn crawl(machine: &mut Machine, snake: &mut VecDeque<Place>, step: Duration) -> Result<()> {
    let (mut heading, mut food) = ((0, 1), (12, 40));
    loop {
        put(machine, food, "\x1b[31m♦")?;
        let key = machine.key_within(step)?;
        heading = match (key, key.and_then(Key::typed)) {
            (Some(Key::ESC), _) => return Ok(()),
            (Some(Key::UP), _) | (_, Some('k')) => (-1, 0),
            (Some(Key::DOWN), _) | (_, Some('j')) => (1, 0),
            (Some(Key::LEFT), _) | (_, Some('h')) => (0, -1),
            (Some(Key::RIGHT), _) | (_, Some('l')) => (0, 1),
            _ => heading,
        };
        let head = (snake[0].0 + heading.0, snake[0].1 + heading.1);
        if !(1..=23).contains(&head.0) || !(1..=80).contains(&head.1) || snake.contains(&head) {
            return machine.bell();
        }
        snake.push_front(head);
        put(machine, head, "\x1b[32m█")?;
        if head == food {
            machine.play(&[Note::tone(660.0, 40), Note::tone(880.0, 60)]);
            food = (machine.random().between(1..=23), machine.random().between(1..=80));
        } else if let Some(tail) = snake.pop_back() {
            put(machine, tail, " ")?;
        }
    }
}

fn put(machine: &mut Machine, (row, column): Place, text: &str) -> Result<()> {
    machine.print(&format!("\x1b[{row};{column}H{text}"))
}

#[cfg(test)]
mod tests {
    use glasstty::{hardware::*, hosting::MemoryStorage, testing::Rig};

    #[test]
    fn a_touch_screen_gets_a_button_for_leaving() {
        let rig = Rig::new("").pressing(&["Esc leaves."]);
        let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
        super::play(&mut machine).unwrap();
        assert_eq!(machine.key(), Ok(Key::ESC));
    }

    #[test]
    fn a_shorter_snake_leaves_the_best_score_standing() {
        let storage = MemoryStorage::default();
        for (keys, farewell) in [
            ("", "Your snake grew to 2. The best is 2."),
            ("<At 0><Up>", "Your snake grew to 1. The best is 2."),
        ] {
            let rig = Rig::new(keys).storage(storage.clone());
            let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
            super::play(&mut machine).unwrap();
            assert_eq!(machine.take_farewells(), [farewell]);
        }
    }
}
