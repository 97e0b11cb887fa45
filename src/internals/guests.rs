//! The CP/M computer and the Telnet client.

use crate::{
    hardware::{AdapterKind, Description, Key},
    host::line::telnet::{FarEnd, Telnet, TerminalIdentity},
    machine::testing::Rig,
    programs::{
        cpm::{self, ComProgram, CpmOptions, DriveLetter, Speed},
        guest::GuestKeyboard,
    },
};

/// Any bytes as a program, for a tenth of a second of its time, on an empty drive.
pub fn fuzz_cpm_program(bytes: &[u8]) {
    let Ok(program) = ComProgram::new("FUZZ.COM", bytes.into(), &[]) else { return };
    let folder = tempfile::tempdir().expect("a temporary folder");
    let options = CpmOptions {
        drives: [(DriveLetter::A, folder.path().into())].into(),
        read_only: false,
        speed: Speed::USUAL,
        keyboard: GuestKeyboard::new(Key::char(']').with_ctrl()),
    };
    let terminal = Description::built_in("adm3a").expect("it is built in").device(AdapterKind::Vga);
    let mut machine = Rig::new("<At 10>a<At 20><Enter><At 100><Ctrl-]>q").build(terminal);
    // Leaving and halting are both errors.
    let _ = cpm::run(&mut machine, &program, options);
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
