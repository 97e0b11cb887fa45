use crate::common::Sandbox;

#[test]
fn each_mistake_gets_one_message_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.keys", "bb\n<Entre>");
    sandbox.write("bad.font", [1; 100]);
    for (arguments, status, expected) in [
        ("type missing.ans --headless", 1, "cannot read missing.ans"),
        ("type . --headless", 1, "name a file, not a folder"),
        (
            "master --headless --keys bad.keys",
            1,
            "bad.keys, line 2: <Entre> is no key; did you mean <Enter>?",
        ),
        ("master --headless --font bad.font", 1, "bad.font"),
        ("master --headless --screenshot no/such/folder.png", 1, "cannot write no/such/folder.png"),
        ("master --headless --record film.mp4", 2, ".gif or .cast"),
        ("type bad.keys --headless --emulate tvi952", 2, "the nearest names are tvi9"),
        ("type bad.keys --headless --emulate adm31 --dump-vram v", 2, "use --dump-text"),
        ("master --headless --emulate adm31", 2, "leave out --emulate"),
        ("master --line port", 2, "--line needs --patch"),
        ("master", 2, "--headless"),
        #[cfg(target_os = "linux")]
        ("master --window", 1, "--window"),
    ] {
        let message = sandbox.run(&arguments.split(' ').collect::<Vec<_>>()).failure(status);
        assert!(
            message.contains(expected) && message.lines().count() == 1,
            "{arguments}: {message}"
        );
    }
}

#[test]
fn an_output_that_is_also_an_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("mine", "b");
    sandbox.write("home/config.toml", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("mine", sandbox.path("link")).unwrap();
    for arguments in [
        "type mine --capture mine",
        "view mine --screenshot ./mine",
        "master --keys mine --record-keys mine",
        "master --font mine --dump-vram mine",
        "rogue mine --dump-text mine",
        "rogue --emulate mine --dump-text mine",
        "adventure --data mine --record-sound mine",
        "wf --puzzles mine --dump-text mine",
        "master --dump-text home/config.toml",
        "master --dump-text new --capture new",
        #[cfg(unix)]
        "type link --capture mine",
    ] {
        let words: Vec<_> = arguments.split(' ').chain(["--headless"]).collect();
        assert!(
            sandbox.run(&words).failure(2).contains("give the output another name"),
            "{arguments}"
        );
        assert_eq!(sandbox.text("mine"), "b");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_path_may_be_in_any_encoding() {
    use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};
    let sandbox = Sandbox::new();
    let folder = sandbox.folder().join(OsStr::from_bytes(b"caf\xe9"));
    fs::create_dir(&folder).unwrap();
    for (name, bytes) in [
        ("t.toml", &b"name = 'T'\nbase = './u.toml'"[..]),
        ("u.toml", b"name = 'U'\nbase = 'adm3a'"),
        ("keys", b"b"),
        ("list", b"Thing,A SLOW TERMINAL"),
        ("RET.COM", b"\xc9"),
    ] {
        fs::write(folder.join(name), bytes).unwrap();
    }
    for arguments in [
        "type @/keys --emulate @/t.toml --headless --keys @/keys --dump-text @/text --screenshot @/png",
        "master --patch @/t.toml --home @ --record @/a.gif --record-keys @/typed --capture @/bytes",
        "terminal check @/t.toml",
        "terminal show @/t.toml",
        "terminal export @/t.toml",
        "view @/keys --headless",
        "wf --puzzles @/list --pack @/packed",
        "cpm @/RET.COM --drive B=@ --headless",
    ] {
        let spelt = |word: &str| {
            word.bytes()
                .flat_map(|byte| if byte == b'@' { b"caf\xe9".to_vec() } else { vec![byte] })
                .collect::<Vec<_>>()
        };
        let words: Vec<_> = arguments.split(' ').map(spelt).collect();
        let output = sandbox
            .command(&[])
            .args(words.iter().map(|word| OsStr::from_bytes(word)))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn no_message_passes_a_control_code_on() {
    let sandbox = Sandbox::new();
    let name = "x\x1b]0;owned\x07";
    for arguments in [
        &["type", name, "--headless"][..],
        &[name],
        &["master", "--seed", name],
        &["type", "-", "--emulate", name],
    ] {
        let stderr = sandbox.run(arguments).0.stderr;
        assert!(
            !stderr.is_empty() && !stderr.contains(&0x1b) && !stderr.contains(&7),
            "{arguments:?}"
        );
    }
}
