//! The CP/M computer and the Telnet client.

use crate::{
    hardware::{AdapterKind, Description},
    host::line::telnet::{FarEnd, Telnet, TerminalIdentity},
    machine::testing::Rig,
    programs::cpm::{self, ComProgram, CpmOptions},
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
    let terminal = Description::built_in("adm3a").expect("it is built in").device(AdapterKind::Vga);
    let keys = "<At 10>a<At 20><Enter><At 100><Ctrl-]>q";
    let mut machine = Rig::new(keys).storage(storage.clone()).build(terminal);
    // Leaving and halting are both errors, and so is having nothing to undo.
    let _ = cpm::run(&mut machine, &program, CpmOptions::with_drive("a".as_ref()));
    let _ = cpm::undo(machine.files(), "a".as_ref());
    assert_eq!(storage.read("a/F").expect("memory can be read").as_deref(), Some(&b"old"[..]));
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
    fn any_program_can_be_left() {
        let mut random = Random::new(17);
        for _ in 0..50 {
            fuzz_cpm_program(&Vec::from_iter((0..300).map(|_| random.below(256) as u8)));
        }
    }
}
