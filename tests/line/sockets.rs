//! `connect` and `--line` over TCP and Telnet, with servers of the tests' own on loopback.

use crate::{common::Sandbox, holds, shown_on};
use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    process::Output,
    thread,
    time::{Duration, Instant},
};

/// One connection, as its server sees it.
struct Server {
    stream: TcpStream,
    heard: Vec<u8>,
}

impl Server {
    fn say(&mut self, bytes: &[u8]) {
        self.stream.write_all(bytes).unwrap();
    }

    /// Reads until what it has heard is as wanted.
    fn listen_until(&mut self, is_enough: impl Fn(&[u8]) -> bool) {
        while !is_enough(&self.heard) {
            let mut byte = [0];
            let read = self.stream.read_exact(&mut byte);
            read.unwrap_or_else(|cause| panic!("{cause} after {}", self.heard.escape_ascii()));
            self.heard.extend(byte);
        }
    }

    /// Gives all that it heard up to the end of `wanted`, and forgets that.
    fn hear(&mut self, wanted: &[u8]) -> Vec<u8> {
        self.listen_until(|heard| heard.ends_with(wanted));
        std::mem::take(&mut self.heard)
    }
}

/// Runs glasstty, with `ADDRESS` in its arguments standing for a server that does `serve` and then
/// hangs up.
fn with_server(
    arguments: &[&str],
    keys: &str,
    input: &[u8],
    serve: impl FnOnce(&mut Server) + Send + 'static,
) -> Output {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let server = thread::spawn(move || {
        let (stream, _) = listener.accept().unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut server = Server { stream, heard: Vec::new() };
        serve(&mut server);
        // Closing with bytes unread would reset the connection.
        let _ = server.stream.shutdown(std::net::Shutdown::Write);
        let _ = server.stream.read_to_end(&mut Vec::new());
    });
    let sandbox = Sandbox::new();
    sandbox.write("keys", keys);
    let arguments: Vec<_> =
        arguments.iter().map(|word| word.replace("ADDRESS", &address)).collect();
    let arguments: Vec<_> =
        arguments.iter().map(String::as_str).chain(["--keys", "keys"]).collect();
    let output = sandbox.run_with_input(&arguments, input).0;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    server.join().unwrap();
    output
}

/// The last screen and the remarks of a headless `connect`, which lasts until the server hangs up.
fn connect(
    arguments: &[&str],
    keys: &str,
    serve: impl FnOnce(&mut Server) + Send + 'static,
) -> (String, String) {
    let arguments = [&["connect", "--headless", "--dump-text", "-"], arguments].concat();
    let output = with_server(&arguments, &format!("{keys}<Wait 60000>"), b"", serve);
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn tcp_carries_bytes_as_they_are_and_its_end_is_reported() {
    let (screen, remarks) =
        connect(&["tcp://ADDRESS", "--emulate", "ansi.sys"], "hi\n<Ctrl-]>b", |server| {
            server.say(b"\xff\xfd\x18>");
            assert_eq!(server.hear(b"b"), b"hi\r\x1db");
            server.say(b"bye");
        });
    assert!(screen.contains("²↑>bye"), "{screen}");
    assert!(remarks.contains("tcp://127.0.0.1:") && remarks.contains("closed the connection"));
}

#[test]
fn telnet_negotiates_with_options_that_come_a_byte_at_a_time() {
    let (screen, _) = connect(&["telnet://ADDRESS", "--emulate", "wy50"], "", |server| {
        let requests = b"he\xff\xfd\x18\xff\xfd\x1f\xff\xfb\x01\xff\xfd\0\xff\xfb\0\xff\xfd\x27\
                         \xff\xfa\x18\x01\xff\xf0l\xff\xf1lo";
        for &byte in requests {
            server.say(&[byte]);
            thread::sleep(Duration::from_millis(2));
        }
        let heard = server.hear(b"\xff\xfa\x18\0wy50\xff\xf0");
        let size = b"\xff\xfa\x1f\0\x50\0\x18\xff\xf0";
        for answer in [&size[..], b"\xff\xfd\x01", b"\xff\xfb\0", b"\xff\xfd\0", b"\xff\xfc\x27"] {
            assert!(holds(&heard, answer), "{answer:?} in {heard:?}");
        }
    });
    assert!(screen.starts_with("hello\n"), "{screen}");
}

#[test]
fn telnet_pads_enter_and_has_a_break() {
    connect(&["telnet://ADDRESS"], "a\n<Ctrl-]>b", |server| {
        server.hear(b"a\r\0\xff\xf3");
    });
}

#[test]
fn seven_bit_formats_drop_the_parity_bit() {
    let arguments = ["tcp://ADDRESS", "--emulate", "ansi.sys", "--format", "7E1", "--baud", "9600"];
    assert!(connect(&arguments, "", |server| server.say(b"\xe8\xe9")).0.starts_with("hi\n"));
}

#[test]
fn local_echo_shows_what_is_typed() {
    for (options, expected) in
        [(&["tcp://ADDRESS"][..], "!\n"), (&["tcp://ADDRESS", "--echo"], "ab!\n")]
    {
        let (screen, _) = connect(options, "ab", |server| {
            server.hear(b"ab");
            server.say(b"!");
        });
        assert!(screen.starts_with(expected), "{screen}");
    }
}

#[test]
fn a_paste_is_delayed_and_none_of_it_is_lost_when_the_input_ends() {
    let start = Instant::now();
    let delays = ["--char-delay", "100", "--line-delay", "500"];
    let arguments = [&["connect", "tcp://ADDRESS", "--patch", "vt100"], &delays[..]].concat();
    with_server(&arguments, "", b"ab\rcd\re", move |server| {
        assert_eq!(server.hear(b"e"), b"ab\rcd\re");
        assert!(start.elapsed() >= Duration::from_millis(6 * 100 + 2 * 500));
    });
}

#[test]
fn a_silent_server_and_a_reset_are_reported() {
    let output = with_server(&["connect", "telnet://ADDRESS", "--headless"], "", b"", |server| {
        server.stream.read_to_end(&mut Vec::new()).unwrap();
    });
    assert!(holds(&output.stderr, b"Nothing came from telnet://127.0.0.1:"));

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("tcp://{}", listener.local_addr().unwrap());
    // A server that closes with a byte unread resets the connection.
    thread::spawn(move || listener.accept().unwrap().0.peek(&mut [0]));
    let sandbox = Sandbox::new();
    sandbox.write("keys", "a<Wait 60000>");
    let remarks = sandbox.run(&["connect", &address, "--headless", "--keys", "keys"]).failure(0);
    assert!(remarks.contains("was lost (connection"), "{remarks}");
}

#[test]
fn a_refusal_and_a_mistaken_address_get_a_remedy() {
    // The port of a connection's own end is taken, and nothing listens on it.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let holder = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed = holder.local_addr().unwrap().to_string();
    let sandbox = Sandbox::new();
    for (line, status, advice) in [
        (format!("telnet://{closed}"), 1, "refused; check the port"),
        (closed.clone(), 1, "write telnet://127.0.0.1:"),
        (format!("ssh://{closed}"), 2, "tcp://HOST:PORT"),
    ] {
        for command in [&["connect", "--headless"][..], &["master", "--patch", "vt100", "--line"]] {
            let message = sandbox.run(&[command, &[&line]].concat()).failure(status);
            assert!(message.contains(advice), "{message}");
        }
    }
}

#[test]
fn a_patched_terminal_plays_through_a_terminal_server() {
    for line in ["tcp://ADDRESS", "telnet://ADDRESS"] {
        let output =
            with_server(&["adventure", "--patch", "adm3a", "--line", line], "", b"", |server| {
                server.listen_until(|heard| heard.len() > 40);
                server.say(b"xyzzy");
                server.listen_until(|heard| {
                    shown_on("adm3a", heard).to_lowercase().contains("xyzzy")
                });
            });
        assert!(holds(&output.stderr, b"closed the connection"), "{output:?}");
    }
}

#[test]
fn a_bulletin_board_gets_its_report_and_draws_only_its_banner() {
    let (screen, remarks) = connect(
        &["tcp://ADDRESS", "--emulate", "ansi-bbs"],
        "<Up>é",
        |server| {
            server.say(b"\x1b[999;999H\x1b[6n\x1b[H\x1b[0c\x1b[0;40 D\x1b[1;36m\xdb\xb2 Harbour\x1b[0m\r\n");
            server.listen_until(|heard| heard.len() == 12);
            assert!(holds(&server.heard, b"\x1b[25;80R") && holds(&server.heard, b"\x1b[A"));
            assert!(server.heard.contains(&0x82));
        },
    );
    assert_eq!(screen.trim_end(), "█▓ Harbour");
    assert!(!remarks.contains("--emulate"), "{remarks}");
}

#[test]
fn line_ends_are_chosen_each_way() {
    for (new_line, lines, enter, sent) in [
        ("lf", &b"boot\nready\nok\n"[..], "lf", &b"a\nb"[..]),
        ("cr", b"boot\rready\rok\r", "crlf", b"a\r\nb"),
    ] {
        let options = ["telnet://ADDRESS", "--new-line", new_line, "--enter", enter];
        let (screen, _) = connect(&options, "a<Enter>b", move |server| {
            server.say(lines);
            assert!(server.hear(b"b").ends_with(sent));
        });
        assert_eq!(screen.trim_end(), "boot\nready\nok");
    }
}

#[test]
fn the_urgent_byte_of_a_telnet_synch_stays_in_the_stream() {
    let (screen, _) = connect(&["telnet://ADDRESS"], "<Ctrl-c>", |server| {
        server.hear(b"\x03");
        socket2::SockRef::from(&server.stream).send_out_of_band(b"\xff").unwrap();
        server.say(b"\xf2stopped");
    });
    assert_eq!(screen.trim_end(), "stopped");
}
