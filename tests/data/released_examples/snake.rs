//! A sixth program. Try `cargo run --example snake`, then add `-- --window` or `-- --patch wy50`.

use glasstty::{Machine, Program, Result, hardware::Key, hardware::Note};
use std::{collections::VecDeque, process::ExitCode, time::Duration};

/// Row and column, from 1, as ANSI.SYS counts them.
type Place = (i32, i32);

fn main() -> ExitCode {
    Program::new("snake").about("Steer with the arrows or h j k l; Esc leaves").run_on_dos(play)
}

fn play(machine: &mut Machine) -> Result<()> {
    machine.print("\x1b[0;44m\x1b[2J\x1b[24;2H\x1b[1mArrows or h j k l steer. Esc leaves.")?;
    let (mut snake, mut heading, mut food) = (VecDeque::from([(12, 20)]), (0, 1), (12, 40));
    loop {
        put(machine, food, "\x1b[31m♦")?;
        let key = machine.key_within(Duration::from_millis(90))?;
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
            machine.farewell(format!("Your snake grew to {}.", snake.len()));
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
