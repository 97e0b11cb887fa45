//! Settings, recordings and the generated manual.

use crate::common::{self, Image, Sandbox};

#[test]
fn settings_apply_unless_the_command_line_says_otherwise() {
    let sandbox = Sandbox::new();
    let size = |options: &[&str]| {
        let (image, _) = sandbox.screenshot(&[&["master"], options].concat(), "");
        (image.width, image.height)
    };
    assert!(sandbox.run(&["paths", "--init"]).success().contains("config.toml\n"));
    assert_eq!(size(&[]), (720, 400));
    let edited = sandbox
        .text("home/config.toml")
        .replace("#adapter", "adapter")
        .replace("#window", "window");
    sandbox.write("home/config.toml", format!("\u{feff}{}", edited.replace('\n', "\r\n")));
    sandbox.run(&["paths", "--init"]).success();
    assert_eq!([size(&[]), size(&["--adapter", "hercules"])], [(640, 350), (720, 350)]);
}

#[test]
fn the_stored_settings_and_key_script_of_version_1_still_work() {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", std::fs::read(common::data("stored/config-1.toml")).unwrap());
    let keys = std::fs::read_to_string(common::data("stored/master-1.keys")).unwrap();
    assert!(
        sandbox
            .screen(&["master", "--screenshot", "shot.png"], &keys)
            .contains("You win, in 2 guesses")
    );
    assert_eq!(Image::decode(&sandbox.read("shot.png")).height, 350);
}

#[test]
fn an_asciicast_plays_back_to_the_last_screen() {
    let sandbox = Sandbox::new();
    let screen = sandbox
        .screen(&["master", "--record", "run.cast", "--record", "run.gif"], "bb<Wait 1500>ll\n");
    let cast = sandbox.text("run.cast");
    let lines: Vec<serde_json::Value> =
        cast.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&lines[0]["version"], &lines[0]["width"], &lines[0]["height"]], [2, 80, 25]);
    let times: Vec<_> = lines[1..].iter().map(|event| event[0].as_f64().unwrap()).collect();
    assert!(
        times.is_sorted_by(|a, b| a < b) && times.windows(2).any(|pair| pair[1] - pair[0] >= 1.5),
        "{times:?}"
    );

    let mut player = vt100::Parser::new(25.try_into().unwrap(), 80.try_into().unwrap(), 0);
    lines[1..].iter().for_each(|event| player.process(event[2].as_str().unwrap().as_bytes()));
    let played: String =
        player.screen().rows(0, 80).map(|row| format!("{}\n", row.trim_end())).collect();
    assert_eq!(played, screen);
    assert!(sandbox.read("run.gif").starts_with(b"GIF89a"));
}

#[test]
fn completions_and_manual_pages_know_the_options() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["completions", "bash"]).success().contains("--colours"));
    assert!(sandbox.run(&["man"]).success().contains(".TH glasstty 1"));
    sandbox.run(&["man", "--output", "man1"]).success();
    assert!(sandbox.text("man1/glasstty-type.1").contains("trace"));
}

#[test]
fn an_option_that_would_do_nothing_is_refused_but_its_setting_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("font", [0; 256 * 16]);
    sandbox.write("art.ans", "art");
    for (command, option) in [
        ("master --headless", "--crt"),
        ("master --patch wy50", "--scale 2"),
        ("master --headless --screenshot x.png", "--phosphor amber"),
        ("rogue --patch wy50", "--phosphor amber"),
        ("master --headless --screenshot x.png", "--face vt52"),
        ("view art.ans --headless --screenshot x.png", "--face vt52"),
        ("rogue --headless", "--face vt52"),
        ("rogue --patch wy50", "--font font"),
        ("wf --headless --screenshot x.png", "--font font"),
        ("rogue --headless", "--format 7E1"),
        ("master --headless", "--flow xon"),
        ("rogue --headless", "--click"),
        ("rogue --headless --record-sound x.wav --no-sound", "--click"),
        ("rogue", "--graphics sixel"),
        ("wf --headless", "--graphics kitty"),
        ("rogue --headless --emulate wy50", "--adapter ega"),
        ("terminal test --headless", "--adapter ega"),
        ("adventure", "--adapter ega"),
        ("adventure --plain", "--emulate vt52"),
        ("adventure", "--crt"),
        ("rogue --scores", "--window"),
        ("wf --list", "--screenshot x.png"),
        ("type art.ans --trace", "--baud 300"),
        ("view art.ans --info", "--crt"),
    ] {
        let line = format!("{command} {option}");
        let message = sandbox.run(&Vec::from_iter(line.split(' '))).failure(2);
        let name = option.split(' ').next().unwrap();
        assert!(message.contains(&format!("{name} would do nothing")), "{line}: {message}");
    }
    let file = "crt = true\nscale = 2\nphosphor = 'amber'\nface = 'vt52'\nfont = '../font'\n\
                format = '7E1'\nflow = 'xon'\nclick = true\ngraphics = 'sixel'\nadapter = 'ega'";
    sandbox.write("home/config.toml", file);
    for program in ["master", "rogue"] {
        sandbox.screen(&[program, "--no-crt", "--no-click", "--graphics", "text"], "");
        sandbox.screen(&[program], "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_option_that_needs_the_window_opens_one() {
    for option in ["--crt", "--scale=2", "--face=vt52"] {
        let sandbox = Sandbox::new();
        let failure_with = |option| {
            let mut command = sandbox.command(&["rogue", option]);
            common::Ran(
                command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap(),
            )
            .0
            .stderr
        };
        assert_eq!(failure_with(option), failure_with("--window"));
    }
}
