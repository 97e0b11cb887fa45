//! The CP/M computer and the Telnet client.

use crate::{
    archive,
    hardware::{AdapterKind, Description},
    host::line::telnet::{FarEnd, Telnet, TerminalIdentity},
    machine::testing::Rig,
    programs::cpm::{self, ComProgram, CpmOptions, Start},
    storage::{MemoryStorage, Storage},
};

/// Any bytes as a program, for a tenth of a second of its time, and as an update that a killed run
/// left on its drive. Undoing must then bring back the drive's file.
pub fn fuzz_cpm_program(bytes: &[u8]) {
    let Ok(program) = ComProgram::new("FUZZ.COM", bytes.into(), &["F".into()]) else { return };
    let storage = MemoryStorage::default();
    let update = [b"GUP1", bytes].concat();
    for (name, contents) in [
        ("a/F", &b"old"[..]),
        ("a/G", b"other"),
        ("a/.glasstty-undo/1.running", b""),
        ("a/.glasstty-undo/1/update.1.0.G", &update),
    ] {
        storage.write(name, contents).expect("memory has room");
    }
    let terminal =
        Description::built_in("tvi925").expect("it is built in").device(AdapterKind::Vga);
    let keys = "<At 10>a<At 20><Enter><At 100><Ctrl-]>q";
    let mut machine = Rig::new(keys).storage(storage.clone()).build(terminal);
    // Leaving and halting are both errors, and so is having nothing to undo.
    let _ = cpm::run(&mut machine, Start::Program(program), CpmOptions::with_drive("a".as_ref()));
    let _ = cpm::undo(machine.files(), "a".as_ref());
    assert_eq!(storage.read("a/F").expect("memory can be read").as_deref(), Some(&b"old"[..]));
}

/// Any bytes as a submit file, and as the records of a `$$$.SUB`. Undoing must then bring back the
/// drive's file.
pub fn fuzz_cpm_commands(bytes: &[u8]) {
    let storage = MemoryStorage::default();
    for (name, contents) in [("a/F", &b"old"[..]), ("a/S.SUB", bytes), ("a/$$$.SUB", bytes)] {
        storage.write(name, contents).expect("memory has room");
    }
    for start in [Start::Commands(vec!["S F G".into()]), Start::Prompt] {
        let terminal =
            Description::built_in("tvi925").expect("it is built in").device(AdapterKind::Vga);
        // Each key has a time, since an endless batch never asks for one.
        let keys = "<At 10>y<At 20><Enter><At 50><Ctrl-]>q";
        let mut machine = Rig::new(keys).storage(storage.clone()).build(terminal);
        let _ = cpm::run(&mut machine, start, CpmOptions::with_drive("a".as_ref()));
        let _ = cpm::undo(machine.files(), "a".as_ref());
        assert_eq!(storage.read("a/F").expect("memory can be read").as_deref(), Some(&b"old"[..]));
    }
}

/// Any bytes after the start of each kind of archive, and of each method of packing.
pub fn fuzz_archive(bytes: &[u8]) {
    let Some((&kind, rest)) = bytes.split_first() else { return };
    let length = (rest.len() as u32).to_le_bytes();
    let start = match kind % 16 {
        0 => b"\0           \0\0".to_vec(),
        method @ 1..=9 => {
            [&[0x1a, method][..], b"A\0\0\0\0\0\0\0\0\0\0\0\0", &length, &[0; 10]].concat()
        }
        10 => b"\x76\xff".to_vec(),
        packer @ 11..=14 => vec![0x76, 0xfd + packer % 2, b'A', 0, 0, 0x10 << (packer / 13), 0, 0],
        _ => Vec::new(),
    };
    for member in archive::unpack(&[&start, rest].concat()).unwrap_or_default().members {
        let parts = Vec::from_iter(std::path::Path::new(&member.name).components());
        assert!(matches!(parts[..], [std::path::Component::Normal(_)]), "{}", member.name);
    }
}

/// Any bytes as a ZIP of the data folder give only names that stay inside it.
pub fn fuzz_data_folder(bytes: &[u8]) {
    for (name, _) in archive::DataFolder::from_zip("fuzz.zip", bytes).unwrap_or_default().files {
        assert!(name.split(['/', '\\']).all(|part| !matches!(part, "" | "." | "..")), "{name}");
    }
}

/// Any bytes from a server mean the same whole as one at a time.
pub fn fuzz_telnet(bytes: &[u8]) {
    let [whole, singly] = [bytes.len().max(1), 1].map(|piece| {
        let terminal = TerminalIdentity { name: "fuzz".into(), rows: 24, columns: 255 };
        let (mut data, mut answers) = (Vec::new(), Vec::new());
        let mut client = Telnet::new(terminal, FarEnd::Computer, &mut answers);
        for piece in bytes.to_vec().chunks_mut(piece) {
            let kept = client.decode(piece, &mut answers);
            data.extend_from_slice(&piece[..kept]);
        }
        (data, answers)
    });
    assert_eq!(whole, singly);
}

/// What is left of a guest's output is the same however it is split, and no longer than it was.
pub fn fuzz_shell_filter(bytes: &[u8]) {
    for name in ["hz1500", "ansi.sys"] {
        let description = Description::built_in(name).expect("it is built in");
        let [whole, singly] = [bytes.len().max(1), 1].map(|piece| {
            let mut filter =
                crate::programs::guest::ShellFilter::new(&description).expect("it needs one");
            let filtered = bytes.chunks(piece).flat_map(|piece| {
                let mut piece = piece.to_vec();
                filter.filter(&mut piece);
                piece
            });
            filtered.collect::<Vec<_>>()
        });
        assert!(whole == singly && whole.len() <= bytes.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn a_telnet_stream_means_the_same_however_it_is_split() {
        let mut random = Random::new(17);
        let common = [255, 255, 255, 254, 253, 252, 251, 250, 240, 241, 0, 1, 24, 31, 13, 65];
        for _ in 0..200 {
            fuzz_telnet(&Vec::from_iter((0..200).map(|_| *random.pick(&common).unwrap())));
        }
    }

    #[test]
    fn any_bytes_can_be_unpacked_or_obeyed() {
        let mut random = Random::new(29);
        let words =
            ["ERA ", "REN ", "SAVE 1 ", "S ", "$1", "$2", "=", "*.*", "B:", "^", "<", "\n", "\n"];
        for _ in 0..100 {
            fuzz_archive(&Vec::from_iter((0..300).map(|_| random.below(256) as u8)));
        }
        for _ in 0..20 {
            fuzz_cpm_commands(
                String::from_iter((0..20).map(|_| *random.pick(&words).unwrap())).as_bytes(),
            );
        }
    }

    #[test]
    fn a_submit_file_that_runs_itself_for_ever_can_be_left() {
        fuzz_cpm_commands(b"S");
    }

    #[test]
    fn any_program_can_be_left() {
        let mut random = Random::new(17);
        for _ in 0..50 {
            fuzz_cpm_program(&Vec::from_iter((0..300).map(|_| random.below(256) as u8)));
        }
    }
}
