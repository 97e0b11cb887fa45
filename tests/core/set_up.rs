//! Set-Up, the mouse and the scrollback in a terminal.

use crate::common::{BINARY, Sandbox, eventually, tmux::Tmux};

/// Clicks the first place where the screen shows `text`, as a terminal would report it.
fn click(tmux: &Tmux, text: &str) {
    let screen = tmux.wait_for(text);
    let (row, line) = (1..).zip(screen.lines()).find(|(_, line)| line.contains(text)).unwrap();
    let column = line.split(text).next().unwrap().chars().count() + 1;
    eventually(|| "the mouse".into(), || reports_mouse(tmux).then_some(()));
    tmux.text(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"));
}

fn reports_mouse(tmux: &Tmux) -> bool {
    tmux.control(&["display-message", "-p", "#{mouse_standard_flag}"]).trim() == "1"
}

#[test]
#[ignore = "needs tmux"]
fn the_menu_and_set_up_are_clicked_through_and_a_replay_follows() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::glasstty(&sandbox, "--no-sound --record-keys run.keys --dump-text last");
    click(&tmux, "S Set-Up");
    tmux.wait_for("--window adds");
    click(&tmux, "Classic manners");
    tmux.keys(&["Right"]);
    click(&tmux, "[S] saves");
    tmux.wait_for("Saved in config.toml");
    assert!(sandbox.text("home/config.toml").contains("\nclassic = true\n"));
    click(&tmux, "[Esc]");
    tmux.wait_until("no Set-Up", |screen| !screen.contains("SET-UP"));
    click(&tmux, "Colossal Cave");
    tmux.wait_for("Welcome");
    assert!(!reports_mouse(&tmux), "there is nothing to click in Adventure");
    tmux.text("no\rxylophone\r");
    tmux.wait_until("an answer", |screen| screen.matches("\n>").count() > 2);
    drop(tmux);
    eventually(|| "the dump".into(), || sandbox.path("last").exists().then_some(()));
    assert_eq!(Sandbox::new().screen(&[], &sandbox.text("run.keys")), sandbox.text("last"));
}

#[test]
#[ignore = "needs tmux"]
fn set_up_tints_a_game_at_once_and_leaves_it_as_it_was() {
    let sandbox = Sandbox::new();
    let tmux =
        Tmux::shell(&sandbox, &format!("COLORTERM=truecolor '{BINARY}' rogue --seed 7 --no-sound"));
    tmux.wait_for("any key");
    tmux.text(" ");
    let before = tmux.wait_for("Level: 1");
    tmux.keys(&["F2", "Right", "Right"]);
    assert!(tmux.wait_for("amber").contains("Level: 1"));
    tmux.keys(&["Escape"]);
    tmux.wait_until("the game", |screen| screen == before);
    assert!(tmux.control(&["capture-pane", "-p", "-e"]).contains("38;2;244;168;0"));
}

#[test]
#[ignore = "needs tmux"]
fn a_guest_has_scrollback_and_set_up_behind_its_escape_key() {
    let sandbox = Sandbox::new();
    let tmux = Tmux::glasstty(&sandbox, "run -- sh -c 'seq 100; cat'");
    tmux.wait_for("100");
    tmux.keys(&["C-]", "u"]);
    assert!(tmux.wait_for("23 rows back").starts_with("55 "));
    tmux.keys(&["x"]);
    tmux.wait_for("100\nx");
    tmux.keys(&["C-]", "s"]);
    tmux.wait_for("SET-UP");
}

#[test]
#[ignore = "needs tmux"]
fn a_terminal_that_cannot_take_the_codes_is_told_what_can() {
    for (command, advice) in [
        ("TERM=vt52 PROGRAM master", "--patch vt52"),
        ("TERM=dumb PROGRAM master", "--patch"),
        ("TERM=xterm-256color PROGRAM wf --graphics kitty --keys leave", "tmux does not pass"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("leave", "<Ctrl-c>");
        let tmux = Tmux::shell(
            &sandbox,
            &format!("{}; echo ended; read -r _", command.replace("PROGRAM", BINARY)),
        );
        assert!(tmux.wait_for("ended").replace('\n', "").contains(advice), "{}", tmux.screen());
        assert!(!tmux.control(&["display-message", "-p", "#{pane_title}"]).contains("Gi="));
    }
}
