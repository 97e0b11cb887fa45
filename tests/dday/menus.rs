use super::{assert_includes, common::*, sample, show};
use serde_json::json;
use std::fs;

/// Accepts the install menu's defaults.
const INSTALL: &str = "<Esc>y";

/// The last screen of D-Day, started in `folder`, with the folder `floppy` as drive A.
fn dday(sandbox: &Sandbox, folder: &str, keys: &str) -> String {
    sandbox.write("run.keys", keys);
    let mut command = sandbox.command(&["dday", "--drive", "a:=../floppy", "--headless"]);
    command.args(["--keys", "../run.keys", "--dump-text", "-"]).current_dir(sandbox.path(folder));
    Ran(command.output().unwrap()).success()
}

fn with_floppy() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("floppy")).unwrap();
    sandbox
}

#[test]
fn save_patch_and_load_gives_a_slot_full_health() {
    let sandbox = Sandbox::new();
    sandbox.write("DOOMSAV0.DSG", sample("dos-1.1-powers.dsg"));
    let screen = sandbox.screen(&["dday"], "<Esc>yS1<Esc>PE66000\n<Esc>Y<Esc>L1\n<Esc>");
    assert!(screen.contains("** Main-Menu **"), "{screen}");
    let player = &show(&sandbox, "DOOMSAV0.DSG")["players"][0];
    assert_includes(player, json!({"health": 65535, "body_health": 65535}));
    assert!(sandbox.read("GAMES/DDAY.BAK/DOOMSAV0.DSG.001") == sample("dos-1.1-powers.dsg"));
    assert_eq!(sandbox.screen(&["dday"], "xy").trim(), "");
}

#[test]
fn transfer_then_load_returns_identical_slots_every_time() {
    let sandbox = with_floppy();
    let slots = [
        ("pc/doomsav0.dsg", sample("dos-1.0-dolls.dsg")),
        ("pc/doomsav2.dsg", sample("dos-1.2-coop-node2.dsg")),
        ("pc/doomsav5.dsg", sample("choco-109-start.dsg")),
    ];
    slots.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    dday(&sandbox, "pc", INSTALL);
    for between in ["", "D1YD3YD6Y", "TA\n\n\n\n\n\nLA"] {
        let screen = dday(&sandbox, "pc", &format!("STAYYYYYY{between}LA"));
        assert_eq!(screen.matches("Slot Loaded").count(), 3, "{screen}");
        assert!(screen.contains("** Done **") && !screen.contains("Error"), "{screen}");
        assert!(slots.iter().all(|(name, bytes)| sandbox.read(name) == *bytes));
    }
}

#[test]
fn a_net_game_goes_round_by_floppy() {
    let sandbox = with_floppy();
    let originals = ["dos-1.2-coop-node1.dsg", "dos-1.2-coop-node2.dsg"].map(sample);
    sandbox.write("one/DOOMSAV0.DSG", &originals[0]);
    sandbox.write("two/DOOMSAV0.DSG", &originals[1]);

    dday(&sandbox, "two", &format!("{INSTALL}STAYNNNNN"));
    dday(&sandbox, "one", &format!("{INSTALL}S1A<Esc>PE150\n<Esc>YPE250\n80\n<Esc>YRDUEL\n"));
    dday(&sandbox, "one", "L<Down><Down>1\nA");
    assert!(dday(&sandbox, "two", "SLA").contains("Slot 3 - DUEL.NC2"));

    for ((folder, title), original) in [("one", "DUEL"), ("two", "DUEL.NC2")].iter().zip(originals)
    {
        let file = format!("{folder}/doomsav2.dsg");
        let save = show(&sandbox, &file);
        assert_includes(&save, json!({"description": title, "version": 102}));
        assert_includes(
            &save["players"][0],
            json!({"health": 150, "body_health": 150, "armor": 0}),
        );
        assert_includes(
            &save["players"][1],
            json!({"health": 250, "body_health": 250, "armor": 80}),
        );
        // Each computer gets its own copy back: four healths, the armor and its class differ.
        let loaded = sandbox.read(&file);
        assert_eq!(loaded.iter().zip(&original).skip(24).filter(|(a, b)| a != b).count(), 6);
        assert!(sandbox.read(&format!("{folder}/DOOMSAV0.DSG")) == original);
    }
    assert!(dday(&sandbox, "two", "S3").contains("* Skipped *"));
}

#[test]
fn drives_are_remembered_and_newer_settings_left_alone() {
    let sandbox = with_floppy();
    sandbox.write("My Saves/doomsav0.dsg", sample("choco-109-start.dsg"));
    sandbox.screen(&["dday", "--drive", "C=My Saves"], INSTALL);
    sandbox.screen(&["dday", "--drive", "B=floppy"], "");
    assert!(sandbox.screen(&["dday"], "stby").contains("Transferred"));
    assert!(sandbox.run(&["dday", "--drive", "AB=x"]).failure(2).contains("one letter"));

    sandbox.write("DDAY.DAT", "format = 2\n");
    assert!(sandbox.run(&["dday", "--headless"]).failure(1).contains("newer"));
    assert_eq!(sandbox.text("DDAY.DAT"), "format = 2\n");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_in_the_games_folder() {
    use std::os::unix::fs::symlink;
    let sandbox = with_floppy();
    sandbox.write("pc/doomsav0.dsg", sample("choco-109-start.dsg"));
    sandbox.write("outside", "precious");
    dday(&sandbox, "pc", INSTALL);
    symlink("../../outside", sandbox.path("pc/GAMES/START")).unwrap();
    symlink("../../floppy", sandbox.path("pc/GAMES/DDAY.BAK")).unwrap();
    assert!(dday(&sandbox, "pc", "p").contains("No game files"));
    for keys in ["s1y", "sd1y"] {
        assert!(dday(&sandbox, "pc", keys).contains("Can't open file!"));
    }
    assert_eq!(sandbox.text("outside"), "precious");
    assert_eq!(fs::read_dir(sandbox.path("floppy")).unwrap().count(), 0);
    assert!(sandbox.path("pc/doomsav0.dsg").exists());
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_reported_and_loses_nothing() {
    use std::os::unix::{fs::PermissionsExt, process::CommandExt};
    let sandbox = with_floppy();
    let start = sample("choco-109-start.dsg");
    sandbox.write("doomsav0.dsg", &start);
    sandbox.screen(&["dday"], "<Esc>ys1");
    sandbox.write("test.keys", "pm<Esc>y");
    // Permissions do not bind root, and another user may not reach the build folder.
    let is_root = rustix::process::geteuid().is_root();
    let binary = if is_root { sandbox.path("glasstty") } else { BINARY.into() };
    if is_root {
        assert!(sandbox.program("cp").arg(BINARY).arg(&binary).status().unwrap().success());
    }
    let set_mode = |mode| {
        for folder in ["GAMES", "."] {
            fs::set_permissions(sandbox.path(folder), fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    let run = |arguments: &str| {
        let mut command = sandbox.program(&binary);
        if is_root {
            command.uid(65534).gid(65534);
        }
        Ran(command.args(arguments.split(' ')).output().unwrap())
    };
    set_mode(0o555);
    let menus = run("dday --headless --keys test.keys --dump-text -");
    let script = run("dday patch doomsav0.dsg --max");
    set_mode(0o755);
    let screen = menus.success();
    assert!(screen.contains("Can't open file!") && screen.contains("permissions"), "{screen}");
    assert!(script.failure(1).contains("check its permissions"));
    assert!(sandbox.read("doomsav0.dsg") == start && sandbox.read("GAMES/START") == start);
}

#[test]
#[ignore = "needs tmux"]
fn a_real_terminal_of_24_rows_takes_a_burst_of_answers() {
    let sandbox = with_floppy();
    for slot in 0..6 {
        sandbox.write(&format!("doomsav{slot}.dsg"), sample("dos-1.5-start.dsg"));
    }
    let tmux = tmux::Tmux::glasstty(&sandbox, "dday --drive A=floppy");
    tmux.wait_for("** Install Sub-menu **");
    tmux.text("\x1bys1ta\x1b\r\r\x1b\x1bY");
    assert_eq!(tmux.wait_for("** Done **").matches("Transferred").count(), 3);
    let copied = (0..6).filter(|slot| sandbox.path(&format!("floppy/doomsav{slot}.dsg")).exists());
    assert_eq!(copied.collect::<Vec<_>>(), [1, 2, 5]);
    tmux.text("\x1bp");
    let screen = tmux.wait_for("START - ** No Description **");
    assert!(screen.lines().next().unwrap().contains("** Patch Sub-menu **"), "{screen}");
    tmux.text("\x1bxy");
    tmux.wait_for("exit 0");
}
