//! Period terminals, for fuzz targets and benchmarks.

use super::rogue::{explorer::Explorer, machine};
use crate::{
    Machine,
    hardware::{
        AdapterKind, Description, Device, Encoder, Key, Screen,
        terminal::{KeyDecoder, Source},
    },
    programs::{adventure, rogue},
};
use std::{cell::RefCell, rc::Rc};

/// The screen before each key of a game of Rogue, played to its end by the automatic explorer.
pub fn rogue_screens(seed: u64) -> Vec<Screen> {
    const MOST_KEYS: usize = 5000;
    let (mut explorer, mut keys) = (Explorer::new(false), 0..MOST_KEYS);
    let player = move |screen: &Screen| keys.next().map(|_| explorer.key(screen));
    screens_of("tvi925", seed, player, |machine, terminal| {
        drop(rogue::play(machine, terminal, &rogue::RogueOptions::default()))
    })
}

/// The screen before each key of a game of Adventure with these commands, one a line.
pub fn adventure_screens(seed: u64, commands: &str) -> Vec<Screen> {
    let keys: Vec<_> = commands.replace('\n', "\r").chars().map(Key::from_ascii).collect();
    let mut keys = keys.into_iter();
    screens_of(
        "adm31",
        seed,
        move |_| keys.next(),
        |machine, terminal| drop((adventure::ENTRY.play)(machine, terminal)),
    )
}

/// A game that hangs up cannot be stored, so `play` drops its result.
fn screens_of(
    terminal: &str,
    seed: u64,
    mut player: impl FnMut(&Screen) -> Option<Key> + 'static,
    play: impl FnOnce(&mut Machine, &Description),
) -> Vec<Screen> {
    let terminal = Description::built_in(terminal).expect("the name is a built-in's");
    let screens = Rc::new(RefCell::new(Vec::new()));
    let seen = Rc::clone(&screens);
    let watched_player = move |screen: &Screen, _| {
        seen.borrow_mut().push(screen.clone());
        player(screen)
    };
    play(&mut machine(&terminal, seed, watched_player), &terminal);
    screens.take()
}

/// Reads a description and, if it is valid, puts it to every use.
pub fn fuzz_description(bytes: &[u8]) {
    let source = Source::new("fuzz.toml", bytes);
    match source.and_then(|source| Description::read(source, &mut |_, _| Ok(None))) {
        Ok(description) => {
            description.clashes();
            exercise(&description, &bytes[..bytes.len().min(1024)]);
        }
        Err(error) => assert!(!error.to_string().contains('\x1b')),
    }
}

/// Sends a stream to the built-in terminal that its first byte picks.
pub fn fuzz_stream(bytes: &[u8]) {
    let Some((&choice, stream)) = bytes.split_first() else { return };
    let names: Vec<_> = Description::built_in_names().collect();
    let name = names[usize::from(choice) % names.len()];
    exercise(&Description::built_in(name).expect("the name is a built-in's"), stream);
}

/// The stream as output, whole and byte by byte, and as keys; the screens go through the encoder.
fn exercise(description: &Description, stream: &[u8]) {
    let device = || -> Box<dyn Device> { description.device(AdapterKind::Vga) };
    let (mut whole, mut by_byte, mut copy) = (device(), device(), device());
    let (mut encoder, mut sent) = (Encoder::new(description), Vec::new());
    for part in stream.chunks(stream.len() / 4 + 1) {
        whole.write(part);
        encoder.paint(whole.frame().screen(), &mut sent);
    }
    for &byte in stream {
        by_byte.trace(byte);
    }
    assert_eq!(whole.frame().screen(), by_byte.frame().screen());
    copy.write(&sent);
    copy.frame();

    let (mut decoder, mut keys) = (KeyDecoder::new(description), Vec::<Key>::new());
    decoder.feed(stream, &mut keys);
    decoder.flush(&mut keys);
    assert!(keys.len() <= stream.len() && !decoder.is_pending());
}
