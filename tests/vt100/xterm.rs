//! xterm as the judge: it prints its screen after the same bytes.

use crate::{
    BOTH,
    common::{Sandbox, eventually, xvfb::Xvfb},
    screen_text,
    streams::random_stream,
};

/// Leaves VT52 mode, and prints the whole screen whatever the region.
const PRINT: &str = "\x1b<\x1b[?19h\x1b[i";

/// Sends each stream, and waits for its page.
const SESSION: &str = "stty raw -echo; for file in *.stream; do
    cat $file; until mv printed $file.page 2> /dev/null; do sleep 0.01; done
done";

/// The text of xterm's screen after each stream, from a reset.
pub fn screens_of(streams: &[String]) -> Vec<String> {
    let (sandbox, display) = (Sandbox::new(), Xvfb::start());
    for (number, stream) in streams.iter().enumerate() {
        sandbox.write(&format!("{number:06}.stream"), format!("\x1bc{stream}{PRINT}"));
    }
    let mut xterm = sandbox.program("xterm");
    xterm.args(["-132", "-ti", "vt102", "-geometry", "80x24"]);
    for resource in [
        "*printerCommand: cat > printing; mv printing printed",
        "*printerAutoClose: true",
        "*printAttributes: 0",
    ] {
        xterm.args(["-xrm", resource]);
    }
    let _running = display.spawn(xterm.args(["-e", "sh", "-c", SESSION]));
    let page = |number| {
        let name = format!("{number:06}.stream.page");
        eventually(
            || format!("xterm to print {name}"),
            || sandbox.path(&name).exists().then_some(()),
        );
        sandbox.text(&name).lines().map(|line| format!("{}\n", line.trim_end())).collect()
    };
    (0..streams.len()).map(page).collect()
}

/// `GLASSTTY_XTERM_STREAMS` asks for more streams than CI's sample.
#[test]
#[ignore = "needs Xvfb and xterm"]
fn random_streams_leave_the_text_that_xterm_shows() {
    let count = std::env::var("GLASSTTY_XTERM_STREAMS").map_or(100, |count| count.parse().unwrap());
    let streams: Vec<_> = (0..count).map(|seed| random_stream(seed, false) + "@").collect();
    let judged = screens_of(&streams);
    for (stream, expected) in streams.iter().zip(judged) {
        for terminal in BOTH {
            let shown = screen_text(terminal, stream);
            assert!(shown == expected, "{terminal}: {stream:?}\n{shown}\nxterm:\n{expected}");
        }
    }
}
