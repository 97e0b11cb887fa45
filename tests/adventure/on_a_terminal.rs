//! With a screen, and when the line drops.

use super::{FIRST_SAVE, assert_says, common::Sandbox};

#[test]
fn a_script_that_runs_out_is_a_hang_up_and_the_next_start_offers_the_game() {
    let sandbox = Sandbox::new();
    sandbox.screen(&["adventure"], "no\n");
    assert!(!sandbox.path(FIRST_SAVE).exists(), "nothing had been done");
    sandbox.screen(&["adventure"], "no\nin\ntake lamp\n");
    let screen = sandbox.screen(&["adventure", "--emulate", "vt100"], "y\ninventory\n");
    assert_says(&screen, &["well house", "You have with you: Brass lamp"]);
}

#[test]
fn backspace_erases_on_a_real_televideo_where_it_is_also_left() {
    let arguments = ["adventure", "--patch", "tvi925", "--dump-text", "screen"];
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&arguments, b"no\rinxx\x08\x08\r\x0b").success();
    assert_says(&sandbox.text("screen"), &["> in This is a well house", "water. > in"]);
}

#[cfg(unix)]
#[test]
fn a_signal_or_a_dropped_line_saves_the_game_on_a_screen_and_in_plain_lines() {
    use super::{common::pty::Pty, play};
    use rustix::process::Signal;
    for arguments in [&["adventure"][..], &["adventure", "--plain"]] {
        for signal in [Some(Signal::TERM), Some(Signal::INT), None] {
            let sandbox = Sandbox::new();
            let mut pty = Pty::spawn(sandbox.command(arguments), 24, 80);
            pty.wait_for("Welcome");
            pty.send("no\rin\rtake lamp\rquit\r");
            pty.wait_for("Are you sure?");
            match signal {
                Some(signal) => pty.signal(signal),
                None => pty.hang_up(),
            }
            assert!(pty.wait_for_exit().success(), "{arguments:?} {signal:?}");
            let output = play(&sandbox, FIRST_SAVE, "no, inventory");
            assert_says(&output, &["> quit", "Are you sure?", "Brass lamp"]);
        }
    }
}
