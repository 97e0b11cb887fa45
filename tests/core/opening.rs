//! Opening any file, by `glasstty FILE` and from the menu. The page's tests read the same table.

use crate::common::{Sandbox, data, reference_data};
use serde::Deserialize;
use std::fs;

const MENU: &str = "A number or Enter starts";
const TEXT_MODE: [&str; 2] = ["--graphics", "text"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    name: String,
    file: Option<String>,
    reference: Option<String>,
    text: Option<String>,
    hex: Option<String>,
    #[serde(default)]
    keys: String,
    shows: Option<String>,
    refused: Option<String>,
}

impl Row {
    fn sandbox(&self) -> Sandbox {
        let path = self.file.as_deref().map(data).or(self.reference.as_deref().map(reference_data));
        let from_hex = |hex: &str| {
            let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
            (0..hex.len()).step_by(2).map(byte).collect()
        };
        let bytes = match (path, &self.hex) {
            (Some(path), _) => fs::read(path).unwrap(),
            (_, Some(hex)) => from_hex(hex),
            _ => self.text.clone().unwrap().into_bytes(),
        };
        let sandbox = Sandbox::new();
        sandbox.write(&self.name, bytes);
        sandbox
    }
}

fn check_table(with_reference_data: bool) {
    let table: Vec<Row> =
        serde_json::from_slice(&fs::read(data("opening/table.json")).unwrap()).unwrap();
    let rows =
        Vec::from_iter(table.iter().filter(|it| it.reference.is_some() == with_reference_data));
    assert!(!rows.is_empty());
    for row in rows {
        let name = &*row.name;
        let from_menu = row.sandbox().screen(&TEXT_MODE, &format!("f{name}\n{}", row.keys));
        let (from_command, expected) = match (&row.shows, &row.refused) {
            (Some(shows), _) => {
                (row.sandbox().screen(&[name, "--graphics", "text"], &row.keys), shows)
            }
            (_, refused) => (row.sandbox().run(&[name]).failure(1), refused.as_ref().unwrap()),
        };
        for screen in [from_command, from_menu] {
            let words = Vec::from_iter(screen.split_whitespace()).join(" ");
            assert!(words.contains(expected), "{name}:\n{screen}");
        }
    }
}

#[test]
fn each_kind_opens_or_is_named_by_the_command_and_from_the_menu() {
    check_table(false);
}

#[test]
#[ignore = "needs the reference data"]
fn the_original_database_opens_by_the_command_and_from_the_menu() {
    check_table(true);
}

fn with_files(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(name.rsplit('/').next().unwrap(), fs::read(data(name)).unwrap());
    }
    sandbox
}

#[test]
fn of_several_files_each_is_listed_or_refused_by_name() {
    let sandbox =
        with_files(&["doom/dos-1.5-start.dsg", "opening/hello.com", "opening/photos.zip"]);
    sandbox.write("keys", "<Down>\n ");
    let files = ["dos-1.5-start.dsg", "photos.zip", "hello.com"];
    let ran =
        sandbox.run(&[&files[..], &["--headless", "--keys", "keys", "--dump-text", "-"]].concat());
    let screen = String::from_utf8_lossy(&ran.0.stdout).into_owned();
    assert!(String::from_utf8_lossy(&ran.0.stderr).contains("photos.zip is a ZIP archive"));
    assert_eq!(ran.0.status.code(), Some(1));
    assert!(screen.contains("DOOM save") && screen.contains("►hello.com"), "{screen}");
}

#[test]
fn a_cpm_program_gets_its_arguments_and_works_in_a_pipe() {
    let sandbox = Sandbox::new();
    // Ends the command tail with a dollar sign, and prints it.
    let echo = b"\x21\x80\x00\x5e\x16\x00\x19\x23\x36\x24\x11\x81\x00\x0e\x09\xc3\x05\x00";
    sandbox.write("echo.com", echo);
    sandbox.write("old.txt", "text");
    assert_eq!(sandbox.run(&["echo.com", "old.txt", "new"]).success().trim(), "OLD.TXT NEW");
}

#[test]
fn a_mistyped_command_is_not_taken_for_a_missing_file() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["rogeu"]).failure(2).contains("did you mean `rogue`?"));
    assert!(sandbox.run(&["--classic", "rogue"]).failure(2).contains("options after `rogue`"));
    assert!(sandbox.run(&["rogue.sav"]).failure(1).contains("cannot read rogue.sav"));
}

#[test]
fn a_doom_save_is_patched_in_its_own_folder() {
    let (sandbox, save) = (Sandbox::new(), fs::read(data("doom/dos-1.5-start.dsg")).unwrap());
    sandbox.write("doom/doomsav2.dsg", &save);
    sandbox.screen(&["doom/doomsav2.dsg"], "e321\n<Esc>y");
    assert!(sandbox.run(&["dday", "show", "doom/doomsav2.dsg"]).success().contains("321"));
    assert!(sandbox.path("doom/DDAY.DAT").exists() && !sandbox.path("DDAY.DAT").exists());
}

#[test]
fn a_recording_names_its_program_and_replays_apart_from_the_users_files() {
    let sandbox = Sandbox::new();
    let keys = "<Wait 1500> lljj<Wait 700>sshk";
    let live = sandbox.screen(&["rogue", "--seed", "5", "--record-keys", "game"], keys);
    let save = sandbox.read("home/rogue/ROGUE.SAV");
    assert_eq!(sandbox.screen(&["game"], ""), live);
    assert_eq!(sandbox.screen(&[], "<Wait 2345>fgame\n"), live);
    assert_eq!(sandbox.read("home/rogue/ROGUE.SAV"), save);
    assert!(!sandbox.path("home/rogue/ROGUE2.SAV").exists());
}

#[test]
fn an_opened_script_reaches_no_file_and_no_script_reaches_a_shell() {
    let sandbox = Sandbox::new();
    sandbox.write("MINE.TXT", "mine");
    sandbox.write("erase.keys", "<Program menu>6\nera mine.txt\n");
    assert!(sandbox.screen(&["erase.keys"], "").contains("A>era mine.txt"));
    assert_eq!(sandbox.text("MINE.TXT"), "mine");
    for keys in ["9tcp://127.0.0.1:9\n", "ftcp://127.0.0.1:9\n", "t\n"] {
        let screen = sandbox.screen(&[], keys);
        assert!(screen.contains("A key script cannot") && screen.contains(MENU), "{screen}");
    }
    assert!(sandbox.screen(&[], "8touch made\n").contains(MENU));
    assert!(!sandbox.path("made").exists());
}

#[test]
fn old_recordings_still_pass_over_the_menus_new_keys() {
    let opening = "<Seed 7><Now 2026-12-25T10:33:00><Classic off><Rows 255><Graphics pixels>";
    let keys = String::from_iter("f6789tb3".chars().map(|key| format!("<At 0>{key}")));
    assert!(Sandbox::new().screen(&[], &format!("{opening}{keys}")).contains("hidden pegs"));
}

#[test]
fn the_chooser_walks_through_folders_and_remembers_what_was_opened() {
    let sandbox = Sandbox::new();
    sandbox.write("art/deep/one.ans", "\x1b[31mThe deep picture");
    sandbox.write("art/notes.doc", "notes");
    let in_art = sandbox.screen(&[], "7art\n");
    assert!(in_art.contains("deep/") && !in_art.contains("notes.doc"), "{in_art}");
    assert!(sandbox.screen(&[], "fart/deep\n<Backspace>").contains("►deep/"));
    let live = sandbox.screen(&["--record-keys", "run.keys"], "7art\nde\none\n");
    assert!(live.contains("The deep picture"), "{live}");
    assert!(sandbox.screen(&[], "7\n").contains("The deep picture"));
    assert!(!sandbox.screen(&[], "6").contains("one.ans"));
    // The list has changed since the recording was made.
    assert_eq!(sandbox.screen(&[], &sandbox.text("run.keys")), live);
    fs::remove_file(sandbox.path("art/deep/one.ans")).unwrap();
    assert!(!sandbox.screen(&[], "7").contains("one.ans"));
}

#[test]
fn the_way_to_undo_an_erasure_is_shown_whole_before_the_menu() {
    let (sandbox, folder) = (Sandbox::new(), "a-folder-with-a-long-name/".repeat(4));
    sandbox.write(&format!("{folder}MINE.TXT"), "mine");
    let screen = sandbox.screen(&[], &format!("6{folder}\n<Home>\nera mine.txt\nexit\n"));
    assert!(screen.contains("Please note") && screen.contains("--undo"), "{screen}");
}

#[test]
fn a_backup_is_added_only_when_the_user_agrees_and_replaces_nothing() {
    let sandbox = with_files(&["opening/backup.zip"]);
    sandbox.write("home/config.toml", "crt = false\n");
    sandbox.write("home/cpm/note.txt", "mine");
    sandbox.screen(&["backup.zip"], "<Esc>");
    assert!(!sandbox.path("home/master").exists());
    for _ in 0..2 {
        sandbox.screen(&["backup.zip"], "use the imported\n");
        let texts = ["config.toml", "config-2.toml", "cpm/note.txt", "cpm/note-2.txt"];
        let texts = texts.map(|name| sandbox.text(&format!("home/{name}")));
        assert_eq!(texts, ["phosphor = \"amber\"\n", "crt = false\n", "theirs", "mine"]);
    }
    assert!(sandbox.screen(&["master"], "").contains("Resume"));
}

#[cfg(unix)]
#[test]
fn an_import_that_waited_at_its_question_sees_what_another_has_added() {
    let sandbox = with_files(&["opening/backup.zip"]);
    sandbox.write("home/cpm/note.txt", "mine");
    let mut waiting = crate::common::pty::Pty::spawn(sandbox.command(&["backup.zip"]), 25, 80);
    waiting.wait_for("is a backup of");
    sandbox.screen(&["backup.zip"], "\n");
    waiting.send("\r");
    assert!(waiting.wait_for_exit().success());
    waiting.wait_for("Imported 0 files.");
    assert_eq!(sandbox.text("home/cpm/NOTE-2.TXT"), "theirs");
    assert!(!sandbox.path("home/cpm/NOTE-3.TXT").exists());
    assert!(!sandbox.path("home/config-2.toml").exists());
}

#[test]
fn a_folder_opens_as_what_it_holds() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/a.ans", "\x1b[31mred");
    sandbox.write("pack/b.ans", "\x1b[32mgreen");
    sandbox.write("drive/HELLO.COM", fs::read(data("opening/hello.com")).unwrap());
    assert!(sandbox.screen(&["pack"], "n").contains("green"));
    assert!(sandbox.screen(&["drive"], "hello\n").contains("A program ran"));
    let chooser = sandbox.screen(&["."], "");
    assert!(chooser.contains("►drive/") && !chooser.contains("recent"), "{chooser}");
}

#[test]
fn the_stored_list_of_recent_things_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("home/menu/recent", fs::read(data("stored/menu-recent-1")).unwrap());
    sandbox.write("art/one.ans", "");
    let screen = sandbox.screen(&[], "f");
    for row in ["telnet://localhost:2323", "one.ans", "recent art", "recent drive A"] {
        assert!(screen.contains(row), "{screen}");
    }
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use crate::common::pty::Pty;
    use std::{io::Write, net::TcpListener};

    fn menu(sandbox: &Sandbox) -> Pty {
        let mut command = sandbox.command(&["--no-sound", "--graphics", "text"]);
        command.env("SHELL", "/bin/sh");
        let pty = Pty::spawn(command, 24, 80);
        pty.wait_for(MENU);
        pty
    }

    #[test]
    fn the_menu_runs_a_shell_and_comes_back() {
        let sandbox = Sandbox::new();
        let pty = menu(&sandbox);
        pty.send("8echo on-$TERM\r");
        pty.wait_for("on-tvi925");
        pty.send("exit\r");
        pty.wait_for(MENU);
    }

    #[test]
    fn the_menu_connects_and_remembers_the_address() {
        let (sandbox, listener) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        let pty = menu(&sandbox);
        for (keys, banner) in
            [(format!("9{}\r", listener.local_addr().unwrap()), "First"), ("9\r".into(), "Again")]
        {
            pty.send(keys);
            let mut caller = listener.accept().unwrap().0;
            caller.write_all(banner.as_bytes()).unwrap();
            pty.wait_for(banner);
            pty.send("\x1dq");
            pty.wait_for(MENU);
        }
    }

    #[test]
    fn the_menu_starts_the_installer_on_a_model_and_on_this_terminal() {
        let sandbox = Sandbox::new();
        for choice in ["model", "started"] {
            let pty = menu(&sandbox);
            pty.send(format!("t{choice}\r"));
            pty.wait_for("Which way");
        }
    }

    #[test]
    fn any_key_ends_a_replay() {
        let sandbox = Sandbox::new();
        sandbox.write("slow.keys", "<Program rogue> <At 600000>l");
        let pty = menu(&sandbox);
        pty.send("fslow\r");
        pty.wait_for("Level: 1");
        pty.send("x");
        assert!(!pty.wait_for("nothing of it was kept").contains("saved game"));
    }
}
