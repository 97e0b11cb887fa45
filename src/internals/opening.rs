//! Telling what a file is.

use crate::built_in::FileKind;

/// The first byte chooses the name. A refusal must name the file.
pub fn fuzz_file_kind(bytes: &[u8]) {
    const NAMES: [&str; 9] =
        ["it", "it.com", "it.sub", "it.bin", "it.dsg", "it.csv", "it.keys", "it.txt", "it.zip"];
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let name = NAMES[usize::from(choice) % NAMES.len()];
    if let Err(refusal) = FileKind::of(name, bytes) {
        assert!(refusal.to_string().contains(name), "{refusal}");
    }
}

#[cfg(test)]
mod tests {
    use crate::Random;

    #[test]
    fn any_bytes_are_known_or_refused_by_name() {
        let pieces: [&[u8]; 12] = [
            b"PK\x03\x04",
            b"glasstty wf-puzzles ",
            b"<Seed 1>",
            b"1\n1\tA",
            b"base='",
            b"Place,",
            b"\x1b[1m",
            b"\n",
            b"\0",
            b"\xff\xfe",
            b"word",
            b"\x1a",
        ];
        let mut random = Random::new(1);
        for name in 0..=255 {
            let mut bytes = vec![name];
            (0..random.below(12)).for_each(|_| bytes.extend(*random.pick(&pieces).unwrap()));
            super::fuzz_file_kind(&bytes);
        }
    }
}
