//! Other people's screen programs as guests, by the system's terminfo and by our own export.

use crate::{
    ZORBA,
    common::{Sandbox, eventually, pty::Pty},
    shown_on,
};
use glasstty::hardware::Description;

const PERIOD_TERMINALS: [&str; 9] =
    ["tvi925", "adm31", "wy60", "h19", "hz1500", "kaypro84", "osborne1", "soroc120", "viewpoint"];

/// Curses itself says what the screen should hold.
fn assert_curses_agrees(sandbox: &Sandbox, terminal: &str, terminfo: Option<&str>) {
    sandbox.write("scribble.py", include_str!("scribble.py"));
    sandbox.write("keys", "<Wait 60000>");
    let mut command =
        sandbox.command(&["run", "--headless", "--keys", "keys", "--dump-text", "shown.txt"]);
    command.args(["--emulate", terminal, "--", "python3", "scribble.py"]);
    command.envs(terminfo.map(|folder| ("TERMINFO", sandbox.path(folder))));
    let output = command.output().unwrap();
    let shown = sandbox.text("shown.txt");
    assert!(output.status.success() && output.stderr.is_empty(), "{terminal}: {output:?}\n{shown}");
    assert!(shown.len() > 500, "{terminal}:\n{shown}");
    assert_eq!(shown, sandbox.text("expected.txt"), "{terminal}");
}

fn export(sandbox: &Sandbox, terminal: &str) {
    sandbox.write("entry.ti", sandbox.run(&["terminal", "export", terminal]).success());
    let tic = sandbox.program("tic").args(["-o", "terminfo", "entry.ti"]).output().unwrap();
    assert!(tic.status.success() && tic.stderr.is_empty(), "{terminal}: {tic:?}");
}

#[test]
#[ignore = "needs python3 and ncurses-term"]
fn curses_agrees_by_the_systems_terminfo() {
    for name in Description::built_in_names().filter(|&name| name != "c128") {
        assert_curses_agrees(&Sandbox::new(), name, None);
    }
}

#[test]
#[ignore = "needs python3 and tic"]
fn curses_agrees_by_the_exported_terminfo() {
    let odd =
        "name = 'Odd'\nrows = 16\ncolumns = 64\nclear = '^L'\nmove = '\\E%{col+1:2d},{row+64}'";
    for name in Description::built_in_names().chain(["zorba.toml", "odd.toml"]) {
        let sandbox = Sandbox::new();
        sandbox.write("zorba.toml", ZORBA);
        sandbox.write("odd.toml", odd);
        export(&sandbox, name);
        assert_curses_agrees(&sandbox, name, Some("terminfo"));
    }
}

#[test]
#[ignore = "needs python3 and ncurses-term"]
fn curses_agrees_with_an_imported_terminal() {
    let simple = ["adm5", "h19", "osborne", "tvi910", "vt220", "wy30"];
    // Counted codes and `rep`; regions; memory below the screen; eight-bit codes; widths filled
    // with spaces; a code that scrolls otherwise than on a VT100; the last row reached by going up.
    let richer =
        ["ansi", "teraterm2.3", "hp2392", "vt220-8bit", "go140", "ncr260vt100an", "bantam"];
    for name in simple.into_iter().chain(richer) {
        let (sandbox, file) = (Sandbox::new(), format!("{name}.toml"));
        sandbox.write(&file, sandbox.run(&["terminal", "import", name]).success());
        sandbox.run(&["terminal", "check", &file]).success();
        assert_curses_agrees(&sandbox, &file, None);
    }
}

#[test]
#[ignore = "needs ncurses-term"]
fn an_import_names_what_it_leaves_out_and_hides_settings() {
    let sandbox = Sandbox::new();
    let imported = sandbox.run(&["terminal", "import", "c100"]).success();
    let comments = imported.lines().filter_map(|line| line.strip_prefix("#   "));
    let left_out: Vec<_> = comments.flat_map(|line| line.split([',', ' '])).collect();
    assert!(["rep", "is2", "flash"].iter().all(|name| left_out.contains(name)), "{imported}");
    assert!(
        !["cup", "dl1", "kcuu1", "am"].iter().any(|name| left_out.contains(name)),
        "{imported}"
    );

    let imported = sandbox.run(&["terminal", "import", "hp2392"]).success();
    assert!(imported.contains("never_send = [\n    \"delete_line\""), "{imported}");
    assert_eq!(shown_on(&imported, b"a\x1b&k0\\\x1b&dJb").trim_end(), "ab");
}

#[test]
#[ignore = "needs tic"]
fn an_export_imports_as_the_same_codes() {
    let sandbox = Sandbox::new();
    export(&sandbox, "wy60");
    let mut import = sandbox.command(&["terminal", "import", "wy60"]);
    let imported = import.env("TERMINFO", sandbox.path("terminfo")).output().unwrap().stdout;
    let imported = String::from_utf8(imported).unwrap();
    for line in [
        r"move = '\E={row+32}{col+32}'",
        r"attribute = '\EG{bits+48}'",
        r"graphics_on = '\EH^B'",
        "dim = 64",
        "clear = 100",
        "f16 = '^AO^M'",
    ] {
        assert!(imported.lines().any(|written| written == line), "{line} in\n{imported}");
    }
}

fn numbered_lines(sandbox: &Sandbox) -> Vec<String> {
    let lines: Vec<_> = (1..=100).map(|number| format!("line {number} of the text")).collect();
    sandbox.write("text", lines.join("\n") + "\n");
    lines
}

fn start(sandbox: &Sandbox, terminal: &str, program: &[&str]) -> Pty {
    let mut command = sandbox.command(&[&["run", "--emulate", terminal, "--"], program].concat());
    command.env("HOME", sandbox.folder()).env_remove("LESS").env_remove("LESSOPEN");
    Pty::spawn(command, 24, Description::built_in(terminal).unwrap().columns() as u16)
}

/// Waits until all rows but the last show the first of these lines.
fn wait_for_page(pty: &Pty, lines: &[String]) {
    let shows = |screen: String| screen.lines().map(str::trim_end).take(23).eq(&lines[..23]);
    eventually(
        || format!("a page from {:?} on\n{}", lines[0], pty.screen().contents()),
        || shows(pty.screen().contents()).then_some(()),
    );
}

#[test]
#[ignore = "needs less and ncurses-term"]
fn less_pages_scrolls_and_searches() {
    for terminal in PERIOD_TERMINALS {
        let sandbox = Sandbox::new();
        let lines = numbered_lines(&sandbox);
        let mut less = start(&sandbox, terminal, &["less", "-dG", "text"]);
        for (keys, first) in
            [("", 1), (" ", 24), ("\x1b[B", 25), ("kk", 23), ("/line 70\r", 70), ("g", 1)]
        {
            less.send(keys);
            wait_for_page(&less, &lines[first - 1..]);
        }
        less.send("q");
        assert!(less.wait_for_exit().success(), "{terminal}");
    }
}

#[test]
#[ignore = "needs vim and ncurses-term"]
fn vim_edits_scrolls_and_saves() {
    for terminal in PERIOD_TERMINALS {
        let sandbox = Sandbox::new();
        let mut lines = numbered_lines(&sandbox);
        let mut vim = start(&sandbox, terminal, &["vim", "-N", "-u", "NONE", "-i", "NONE", "text"]);
        wait_for_page(&vim, &lines);

        vim.send("\x1b[B\x1b[Bdd\x1b[A\x1b[Cx");
        lines.remove(2);
        lines[1].remove(1);
        wait_for_page(&vim, &lines);

        vim.send("Goa new last line");
        lines.push("a new last line".into());
        wait_for_page(&vim, &lines[lines.len() - 23..]);

        vim.send("\x0f:wq\r");
        assert!(vim.wait_for_exit().success(), "{terminal}");
        assert_eq!(sandbox.text("text"), lines.join("\n") + "\n");
    }
}
