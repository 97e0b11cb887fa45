//! The console's bell, recorded and played.

use crate::common::{Sandbox, xvfb::Xvfb};

/// Checks that `bytes` hold 120 ms at the timer's pitch nearest 900 Hz, and returns when it starts.
fn start_of_bell(bytes: &[u8], rate: usize) -> usize {
    let samples: Vec<_> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    let start = samples.iter().position(|&sample| sample != 0).expect("silence");
    let bell = &samples[start..=samples.iter().rposition(|&sample| sample != 0).unwrap()];
    assert_eq!(bell.len(), rate * 120 / 1000);
    assert_eq!(bell.windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count(), 108);
    start * 1000 / rate
}

#[test]
fn a_headless_run_records_its_sound() {
    let sandbox = Sandbox::new();
    sandbox.screen(&["master", "--record-sound", "bell.wav"], "<Wait 500>x<Wait 1500>");
    let wav = sandbox.read("bell.wav");
    assert_eq!(wav[..44], *b"RIFF\x34\xb1\x02\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data\x10\xb1\x02\0");
    assert_eq!(wav.len(), 44 + 2 * 2 * 44_100);
    assert_eq!(start_of_bell(&wav[44..], 44_100), 500);
}

/// Rings the bell in a window and leaves at once, with ALSA set up as `configuration` says.
fn ring_and_leave(configuration: &str) -> Sandbox {
    let (x, sandbox) = (Xvfb::start(), Sandbox::new());
    sandbox.write("alsa.conf", configuration);
    sandbox.write("test.keys", "x<Wait 20><Esc>yn");
    let mut command =
        sandbox.command(&["master", "--window", "--scale", "1", "--keys", "test.keys"]);
    command.env("DISPLAY", &x.display).env("ALSA_CONFIG_PATH", sandbox.path("alsa.conf"));
    let output = command.output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    sandbox
}

#[test]
#[ignore = "needs Xvfb and libasound2"]
fn a_last_sound_reaches_alsa_whole() {
    let sandbox =
        ring_and_leave("pcm.default { type file; file played.raw; slave.pcm { type null } }");
    assert_eq!(start_of_bell(&sandbox.read("played.raw"), 48_000), 0);
}

#[test]
#[ignore = "needs Xvfb and libasound2"]
fn with_no_sound_device_there_is_no_complaint() {
    ring_and_leave("");
}
