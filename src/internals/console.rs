//! The console, key scripts, the keyboard decoder, settings and the modern terminal's painter.

use crate::{
    hardware::{AdapterKind, AnsiSys, Device, Frame, Screen},
    host::modern::{
        abilities::{Abilities, Depth},
        decoder::Decoder,
        painter::Painter,
    },
    machine::script::{Script, Step},
    programs::viewer::{advice, art::Choices, pack::Pack, sauce::Sauce},
    text,
};

/// The modern terminal's painter at 16 colours, on a terminal of the screen's own size.
pub struct SixteenColourPainter(Painter);

impl SixteenColourPainter {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self(Painter::new(Abilities { depth: Depth::Sixteen, unicode: true }, rows, columns))
    }

    pub fn paint(&mut self, screen: &Screen) -> &[u8] {
        self.0.paint(&Frame::of_text(screen))
    }
}

/// The fast path must agree with the trace, and the painter must take whatever results.
pub fn fuzz_ansi_sys(bytes: &[u8]) {
    let kind = [AdapterKind::Vga, AdapterKind::Ega, AdapterKind::Hercules][bytes.len() % 3];
    let (mut fast, mut plain) = (AnsiSys::new(kind), AnsiSys::new(kind));
    fast.write(bytes);
    bytes.iter().for_each(|&byte| drop(plain.trace(byte)));
    assert!(fast.frame().to_still() == plain.frame().to_still());
    Painter::new(Abilities { depth: Depth::True, unicode: true }, 24, 80).paint(&fast.frame());
    assert!(Sauce::find(bytes).is_none_or(|sauce| sauce.length <= bytes.len()));
}

/// Any bytes under any name must give a picture, a pack or an error, and the picture must play to its end.
pub fn fuzz_art(bytes: &[u8]) {
    let name = ["art.ans", "art.txt", "art.bin", "art.xb", "art.vt"][bytes.len() % 5];
    advice::view_shows_better(name, bytes, Sauce::find(bytes).as_ref());
    let mut pack = Pack::new(Choices::default());
    pack.add(name, name, || Ok(bytes.into()));
    let Ok(art) = pack.open(0) else { return };
    assert!(!art.details().concat().contains(char::is_control));
    let mut playback = art.playback();
    while playback.advance(1 + bytes.len().max(art.picture.screen.rows() * 4000) / 8, 25).is_some()
    {
    }
}

/// Whatever keys a script holds must read back as they print.
pub fn fuzz_key_script(bytes: &[u8]) {
    let Ok(script) = Script::parse(text::decode(bytes), "script") else { return };
    for step in script.steps {
        if let Step::Key(key, _) = step {
            assert_replays(key);
        }
    }
}

/// So must every key that a terminal can send.
pub fn fuzz_keyboard(bytes: &[u8]) {
    let mut decoder = Decoder::default();
    bytes.chunks(1 + bytes.len() % 7).for_each(|read| decoder.feed(read));
    decoder.give_up();
    while let Some(event) = decoder.next_event() {
        if let crate::machine::Event::Key(key) = event {
            assert_replays(key);
        }
    }
}

fn assert_replays(key: crate::hardware::Key) {
    let steps =
        Script::parse(key.to_string(), "recording").map(|script| Vec::from_iter(script.steps));
    assert_eq!(steps, Ok(vec![Step::Key(key, None)]));
}

pub fn fuzz_settings(bytes: &[u8]) {
    let _ = crate::settings::file::parse(bytes, &crate::storage::Disk, "config.toml".as_ref());
}
