//! The screens of whole games, as work for the encoders.

use crate::rogue_player::Explorer;
use glasstty::{
    built_in::BuiltIn,
    hardware::{Key, Screen},
    internals::workloads::screens_of,
};

/// The screen before each key of a game of Rogue, played to its end by the automatic explorer.
pub fn rogue_screens(seed: u64) -> Vec<Screen> {
    const MOST_KEYS: usize = 5000;
    let (mut explorer, mut keys) = (Explorer::new(false), 0..MOST_KEYS);
    screens_of(BuiltIn::Rogue, seed, move |screen| keys.next().map(|_| explorer.key(screen)))
}

/// The screen before each key of a game of Adventure with these commands, one a line.
pub fn adventure_screens(seed: u64, commands: &'static str) -> Vec<Screen> {
    let mut keys = commands.chars().map(Key::from_ascii);
    screens_of(BuiltIn::Adventure, seed, move |_| keys.next())
}
