//! The screens of real games, as work for the encoder.

use crate::{
    Random,
    built_in::BuiltIn,
    hardware::{AdapterKind, AnsiSys, Key, Screen},
    testing::Rig,
};
use std::{cell::RefCell, rc::Rc};

/// A short game of Rogue: the title, 50 steps at random, a look at the pack, and 50 steps more.
pub fn aimless_rogue_screens(seed: u64) -> Vec<Screen> {
    let mut random = Random::new(seed);
    let mut steps = || -> String {
        (0..50).map(|_| char::from(b"hjklyubn"[random.below(8) as usize])).collect()
    };
    let keys: Vec<_> = format!(" {}i {}", steps(), steps()).chars().map(Key::from_ascii).collect();
    let mut keys = keys.into_iter();
    screens_of(BuiltIn::Rogue, seed, move |_| keys.next())
}

/// The screen before each key that `player` gives. The game ends when it gives none.
pub fn screens_of(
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
