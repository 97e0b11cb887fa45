//! Every fatal signal that can be caught gives the terminal back.

use crate::common::{Sandbox, pty::Pty};
use std::os::unix::process::ExitStatusExt;

#[track_caller]
fn assert_given_back(pty: &Pty, case: &str) {
    let screen = pty.screen();
    assert!(!screen.alternate_screen() && !screen.bracketed_paste(), "{case}");
    assert_eq!(pty.settings(), pty.settings_before, "{case}");
}

#[test]
fn a_signal_from_outside_saves_the_game() {
    let signals = "XCPU USR1 USR2 ALRM VTALRM PROF IO PWR QUIT ABRT SEGV BUS FPE ILL SYS TRAP 40";
    for signal in signals.split(' ') {
        let sandbox = Sandbox::new();
        let mut pty = Pty::spawn(sandbox.command(&["rogue"]), 24, 80);
        pty.wait_for("Hit any key");
        pty.send(" ");
        pty.wait_for("Level: 1");
        let kill = format!("kill -{signal} {}", pty.process.0.id());
        assert!(sandbox.program("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(pty.wait_for_exit().success(), "{signal}");
        assert_given_back(&pty, signal);
        assert!(sandbox.path("home/rogue/ROGUE.SAV").exists(), "{signal}");
    }
}

fn overflow_stack(depth: u64) -> u64 {
    let frame = std::hint::black_box([depth; 64]);
    if depth == u64::MAX { 0 } else { overflow_stack(depth + 1) + frame[1] }
}

#[test]
fn a_crash_is_still_a_crash() {
    const AS_CHILD: &str = "GLASSTTY_TEST_CRASHES";
    if let Ok(crash) = std::env::var(AS_CHILD) {
        glasstty::Program::new("doomed").arguments(["--no-sound"]).run_on_dos(|machine| {
            machine.print("Ready")?;
            machine.key()?;
            if crash == "overflow" {
                overflow_stack(0);
            }
            std::process::abort()
        });
    }
    for crash in ["abort", "overflow"] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.program("sh");
        command.args(["-c", "ulimit -c 0; exec \"$0\" a_crash_is_still --nocapture"]);
        command.arg(std::env::current_exe().unwrap()).env(AS_CHILD, crash);
        let mut pty = Pty::spawn(command, 30, 80);
        pty.wait_for("Ready");
        pty.send("x");
        assert_eq!(pty.wait_for_exit().signal(), Some(rustix::process::Signal::ABORT.as_raw()));
        assert_given_back(&pty, crash);
        assert_eq!(pty.screen().contents().contains("overflowed"), crash == "overflow");
    }
}
