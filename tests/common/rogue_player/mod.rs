//! Automatic games of Rogue, for its unit tests and for the benchmarks. The module that includes
//! this one gives the library the name `glasstty`.

mod explorer;
mod map;

pub use explorer::Explorer;

use self::glasstty::{
    Machine,
    built_in::BuiltIn,
    hardware::{AdapterKind, Description, Key, Position, Screen},
    hosting::Observer,
    testing::Rig,
};
use super::glasstty;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

#[derive(Debug, PartialEq)]
pub struct Spread {
    pub samples: usize,
    pub median: usize,
    pub mean: f64,
    pub percentile_95: usize,
}

impl Spread {
    fn of(mut sizes: Vec<usize>) -> Self {
        sizes.sort_unstable();
        let samples = sizes.len();
        Self {
            samples,
            median: sizes[samples / 2],
            mean: sizes.iter().sum::<usize>() as f64 / samples as f64,
            percentile_95: sizes[samples * 95 / 100],
        }
    }
}

/// The bytes sent for a single-step key that moved the player, with everything that it caused.
///
/// Measured as the original was: 40 games of up to 300 commands, in which an automatic
/// player visits every door and item and then the stairs. The terminal is a TeleVideo 925.
pub fn line_cost() -> Spread {
    const GAMES: u64 = 40;
    const COMMANDS: usize = 300;
    let terminal = Description::built_in("tvi925").expect("a built-in terminal");
    let sizes = Rc::new(RefCell::new(Vec::new()));
    for seed in 1..=GAMES {
        let (sizes, mut explorer) = (Rc::clone(&sizes), Explorer::new(false));
        let (mut commands, mut sent_before) = (0, 0);
        let mut stepped_from: Option<Position> = None;
        let player = move |screen: &Screen, sent: usize| {
            if !Explorer::awaits_command(screen) {
                return Some(explorer.key(screen));
            }
            let size = sent - std::mem::replace(&mut sent_before, sent);
            if stepped_from.is_some_and(|from| from != screen.cursor()) {
                sizes.borrow_mut().push(size);
            }
            commands += 1;
            let key = explorer.key(screen);
            stepped_from = Explorer::is_step(key).then_some(screen.cursor());
            (commands <= COMMANDS).then_some(key)
        };
        // Each game ends in a death or a hang-up, and neither can be stored.
        let _ = BuiltIn::Rogue.run(&mut machine(&terminal, seed, player));
    }
    Spread::of(sizes.take())
}

/// A machine with no disk. The player is given the screen and the count of bytes sent so far.
pub fn machine(
    terminal: &Description,
    seed: u64,
    mut player: impl FnMut(&Screen, usize) -> Option<Key> + 'static,
) -> Machine {
    let sent = Rc::new(Cell::new(0));
    Rig::new(&format!("<Seed {seed}>"))
        .observer(ByteCount(Rc::clone(&sent)))
        .player(move |frame| player(frame.screen(), sent.get()))
        .build(terminal.device(AdapterKind::Vga))
}

struct ByteCount(Rc<Cell<usize>>);

impl Observer for ByteCount {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.update(|count| count + bytes.len());
    }
}
