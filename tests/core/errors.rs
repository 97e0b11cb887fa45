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
