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
