//! Rogue: what it sends down the line, and its parsers for the fuzzer.

pub(crate) mod explorer;

use crate::{
    Machine,
    hardware::{Key, Position, Screen, adapter::AdapterKind, terminal::Description},
    machine::{Observer, testing::Rig},
    programs::rogue::{self, RogueOptions},
};
use explorer::Explorer;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

#[derive(Clone, Debug, PartialEq)]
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
/// player visits every door and item and then the stairs. The terminal is a built-in one.
pub fn line_cost(terminal: &str) -> Spread {
    const GAMES: u64 = 40;
    const COMMANDS: usize = 300;
    let terminal = Description::built_in(terminal).expect("a built-in terminal");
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
        let _ =
            rogue::play(&mut machine(&terminal, seed, player), &terminal, &RogueOptions::default());
    }
    Spread::of(sizes.take())
}

/// Takes the bytes as the JSON body of a save and, if it is accepted, plays on from it.
pub fn fuzz_save(bytes: &[u8]) {
    const KEYS: &str =
        "i   hjklyubn  qa  x\r ra  )a  pla  za  thb  wb Wa Pal x\r R d)b  9s  HJKL  e > < Qy";
    let mut keys = KEYS.chars().map(Key::from_ascii);
    let terminal = televideo();
    let _ =
        rogue::play_unsealed(&mut machine(&terminal, 1, move |_, _| keys.next()), &terminal, bytes);
}

/// Takes the first byte as a seed and the rest as keys.
pub fn fuzz_keys(bytes: &[u8]) {
    let Some((&seed, keys)) = bytes.split_first() else { return };
    let mut keys = Vec::from(keys).into_iter().map(|byte| Key::from_ascii(byte.into()));
    let terminal = televideo();
    let mut machine = machine(&terminal, seed.into(), move |_, _| keys.next());
    let _ = rogue::play(&mut machine, &terminal, &RogueOptions::default());
}

/// Takes the bytes as the JSON body of the score table, and lists it.
pub fn fuzz_scores(bytes: &[u8]) {
    if let Ok(table) = serde_json::from_slice::<rogue::scores::ScoreTable>(bytes) {
        assert!(!table.lines().concat().contains(char::is_control));
    }
}

fn televideo() -> Description {
    Description::built_in("tvi925").expect("a built-in terminal")
}

/// A machine with no disk. The player is given the screen and the count of bytes sent so far.
pub(crate) fn machine(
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
