//! The screens of whole games, as work for the encoders.

use crate::rogue_player::Explorer;
use glasstty::{
    built_in::BuiltIn,
    hardware::{AdapterKind, AnsiSys, Key, Screen},
    testing::Rig,
};
use std::{cell::RefCell, rc::Rc};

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

fn screens_of(
    program: BuiltIn,
    seed: u64,
    mut player: impl FnMut(&Screen) -> Option<Key> + 'static,
) -> Vec<Screen> {
    let screens = Rc::new(RefCell::new(Vec::new()));
    let seen = Rc::clone(&screens);
    let rig = Rig::new(&format!("<Seed {seed}>")).player(move |frame| {
        seen.borrow_mut().push(frame.screen().clone());
        player(frame.screen())
    });
    // The program puts in its own terminal, and may end in a hang-up.
    let _ = program.run(&mut rig.build(Box::new(AnsiSys::new(AdapterKind::Vga))));
    screens.take()
}
