//! Period terminals, for fuzz targets.

use crate::hardware::{
    AdapterKind, Description, Device, Encoder, Key,
    terminal::{KeyDecoder, Source},
};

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
