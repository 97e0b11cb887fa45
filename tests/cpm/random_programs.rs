//! Rubbish as a program: it can be left, and it touches nothing outside its drive.

use crate::{assembler::*, common::Sandbox, names};
use glasstty::Random;

fn bytes(random: &mut Random, count: usize) -> Vec<u8> {
    (0..count).map(|_| random.below(256) as u8).collect()
}

/// Random bytes seldom call the system, so this calls every function but the reset with FCBs that
/// are nearly right.
fn random_calls(random: &mut Random) -> Vec<u8> {
    let mut program = Z80::new();
    for fcb in [FCB, OTHER_FCB] {
        let names = ["F", "../OUT", "/", "..", "OUT", "?", "???????????", "LINK"];
        program = program.data(fcb, &bytes(random, 36));
        for at in [fcb, fcb + 16] {
            program = program.fcb_at(at, random.below(2) as u8, random.pick(&names).unwrap());
        }
    }
    for _ in 0..150 {
        let fcb = *random.pick(&[FCB, OTHER_FCB]).unwrap();
        let argument = if random.chance(1, 10) { random.below(1 << 16) as u16 } else { fcb };
        let function = random.between(11..=41) as u8;
        program = program.poke(fcb + random.below(64) as u16, random.below(256) as u8);
        program = program.bdos(function, argument);
    }
    program.image()
}

#[test]
fn random_programs_end_cleanly_and_stay_on_their_drive() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let sandbox = Sandbox::new();
        let mut program =
            if seed % 2 == 0 { bytes(&mut random, 4000) } else { random_calls(&mut random) };
        if seed % 4 == 0 {
            // Without HALT it lives longer.
            program.retain(|&byte| byte != 0x76);
        }
        sandbox.write("a/T.COM", program);
        sandbox.write("a/F", "inside");
        sandbox.write("OUT", "outside");
        #[cfg(unix)]
        std::os::unix::fs::symlink("../OUT", sandbox.path("a/LINK")).unwrap();
        sandbox.write("keys", "<At 300><Ctrl-]>q");
        let output = sandbox.run(&["cpm", "a/T.COM", "--headless", "--keys", "keys"]).0;
        let message = String::from_utf8_lossy(&output.stderr);
        let halted = output.status.code() == Some(1) && message.contains("halted the processor");
        assert!(output.status.success() || halted, "seed {seed}: {message}");
        assert_eq!(names(&sandbox, "."), ["OUT", "a", "keys"], "seed {seed}");
        assert_eq!(sandbox.text("OUT"), "outside", "seed {seed}");
    }
}
