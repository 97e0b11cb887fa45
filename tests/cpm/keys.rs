//! Time, and how keys reach a program.

use crate::{assembler::*, common::Sandbox, run_in, sent};

/// Takes about so many milliseconds at 4 MHz. By Zilog's figures, an empty round takes 45 cycles.
fn work(z80: Z80, milliseconds: u16) -> Z80 {
    z80.repeat(milliseconds, |z80| z80.repeat(4000 / 45, |z80| z80))
}

#[test]
fn speed_is_counted_on_the_machines_clock() {
    let program = Z80::new().forever(|z80| work(z80, 100).send(b"."));
    for (options, dots) in
        [(&[][..], 10), (&["--mhz", "2"], 5), (&["--mhz", "8"], 20), (&["--baud", "100"], 5)]
    {
        let sent = run_in(&Sandbox::new(), &program, options, "<At 1040><Ctrl-]>q").sent;
        assert_eq!(sent.len(), dots, "{options:?}");
    }
}

#[test]
fn a_program_that_polls_while_it_works_loses_no_scripted_key() {
    let busy = Z80::new().repeat(20, |z80| work(z80.bdos(6, 0xff), 100).send(b"."));
    let program =
        work(busy.bdos(6, 0xff), 1500).bdos(6, 0xff).forever(|z80| z80.poll_for_key().send_a());
    assert_eq!(sent(&program, "ab"), b"....................ab");
}

#[test]
fn a_scripted_key_comes_after_200_ms_and_the_run_ends_a_second_after_the_last() {
    let sandbox = Sandbox::new();
    let polling = Z80::new().forever(|z80| z80.poll_for_key());
    let waiting = Z80::new().forever(|z80| z80.bios(CONIN));
    for (program, speed) in [(&polling, "4"), (&polling, "max"), (&waiting, "4")] {
        run_in(&sandbox, program, &["--mhz", speed, "--record-keys", "recorded"], "ab");
        let recorded = sandbox.text("recorded");
        let times = recorded.split("<At ").skip(1).map(|rest| rest.split('>').next().unwrap());
        let times: Vec<u32> = times.map(|time| time.parse().unwrap()).collect();
        assert!(matches!(times[..], [190..=220, 390..=440]), "{recorded}");
    }
    let polls_for =
        |milliseconds| Z80::new().repeat(milliseconds, |z80| work(z80, 1).bdos(11, 0)).send(b"!");
    assert_eq!([sent(&polls_for(900), ""), sent(&polls_for(1100), "")], [&b"!"[..], b""]);
    assert_eq!(sent(&polls_for(1100), "<Wait 2000>"), b"!");
}

#[test]
fn at_full_speed_a_program_that_only_polls_is_slowed_and_one_that_works_is_not() {
    // Each program takes over a second at 4 MHz, so the run ends early only if it is slowed.
    let long_loop = |z80: Z80| z80.repeat(50, |z80| z80).bdos(11, 0);
    let tight = Z80::new().repeat(30_000, |z80| z80.bdos(11, 0));
    let working = Z80::new().repeat(3000, long_loop);
    let sandbox = Sandbox::new();
    let at_max =
        |program: Z80, keys| run_in(&sandbox, &program.send(b"!"), &["--mhz", "max"], keys).sent;
    assert_eq!([at_max(tight, ""), at_max(working, "")], [&b""[..], b"!"]);
    // Unslowed, ten seconds of this would be a hundred thousand million cycles.
    assert_eq!(at_max(Z80::new().forever(long_loop), "<Wait 10000>"), b"");
}

#[test]
fn a_script_leaves_any_endless_loop() {
    for program in [Z80::new().forever(|z80| z80), Z80::new().forever(|z80| z80.send(b"."))] {
        for keys in ["<Ctrl-]>q", "<Wait 50><Ctrl-]>q", "<At 50><Ctrl-]>q"] {
            assert!(sent(&program.clone().send(b"!"), keys).iter().all(|&byte| byte == b'.'));
        }
    }
}

#[test]
fn wordstar_arrows_send_control_keys() {
    let echo = Z80::new().forever(|z80| z80.bios(CONIN).send_a());
    let keys = "<Up><Down><Left><Right><PgUp><PgDn><Del><Home>a";
    let sent = run_in(&Sandbox::new(), &echo, &["--arrows", "wordstar"], keys).sent;
    assert_eq!(sent, b"\x05\x18\x13\x04\x12\x03\x07\x11\x13a");
    assert_eq!(crate::sent(&echo, "<Up><Ctrl-z><Ctrl-]><Ctrl-]>"), b"\x0b\x1a\x1d");
}

#[test]
fn the_refresh_register_follows_the_seed() {
    // LD A,R
    let program = Z80::new().repeat(4, |z80| z80.bios(CONIN).code(&[0xed, 0x5f]).send_a());
    let [first, again, other] = [1, 1, 2].map(|seed| sent(&program, &format!("<Seed {seed}>abcd")));
    assert!(first == again && first != other, "{first:?} {other:?}");
}

#[cfg(unix)]
mod live {
    use super::*;
    use crate::common::pty::Pty;

    fn start(sandbox: &Sandbox, program: &Z80, options: &[&str]) -> Pty {
        sandbox.write("a/T.COM", program.image());
        let pty = Pty::spawn(sandbox.command(&[&["cpm", "a/T.COM"], options].concat()), 24, 80);
        pty.wait_for("ready");
        pty
    }

    #[test]
    fn the_escape_key_leaves_an_endless_loop_at_any_speed() {
        let ready = Z80::new().send(b"ready").fcb("F");
        let on_disk = ready.clone().forever(|z80| z80.bdos(22, FCB).bdos(21, FCB).bdos(16, FCB));
        for program in [ready.forever(|z80| z80), on_disk] {
            for speed in ["4", "max"] {
                let sandbox = Sandbox::new();
                let mut pty = start(&sandbox, &program, &["--mhz", speed]);
                pty.send("unread\x03\x1dq");
                assert!(pty.wait_for_exit().success());
                assert_eq!(pty.settings(), pty.settings_before);
            }
        }
    }

    #[test]
    fn a_recorded_run_replays_to_the_cycle() {
        // Counts its polls in IX, and sends the count with each key. INC IX; PUSH IX; POP HL
        let program = Z80::new().send(b"ready").forever(|z80| {
            let start = z80.here();
            let polled = z80.code(&[0xdd, 0x23]).bdos(11, 0).code(&[0xb7]).op(0xca, start);
            polled.code(&[0xdd, 0xe5, 0xe1, 0xcb, 0xf5, 0xcb, 0xf4]).send_hl().bdos(1, 0)
        });
        for speed in ["4", "max"] {
            let sandbox = Sandbox::new();
            let options = ["--mhz", speed, "--record-keys", "recorded", "--capture", "live"];
            let mut pty = start(&sandbox, &program.clone(), &options);
            for keys in ["1", "23", "4"] {
                pty.send(keys);
                pty.wait_for(&keys[keys.len() - 1..]);
            }
            pty.send("\x1dq");
            assert!(pty.wait_for_exit().success());
            let replayed = run_in(&sandbox, &program, &["--mhz", speed], &sandbox.text("recorded"));
            assert_eq!(replayed.sent, sandbox.read("live"));
        }
    }

    #[test]
    fn hold_keeps_the_screen_until_a_key() {
        let sandbox = Sandbox::new();
        let program = Z80::new().send(b"ready");
        let mut pty = start(&sandbox, &program, &["--hold"]);
        pty.send(" ");
        assert!(pty.wait_for_exit().success());
    }
}
