//! Other people's screen programs as guests, by the system's terminfo and by our own export.

use crate::{
    ZORBA,
    common::{Sandbox, eventually, pty::Pty},
    shown_on,
};
use glasstty::hardware::Description;

/// Whose terminfo entry a guest uses.
#[derive(Clone, Copy)]
enum Entry<'a> {
    MadeByRun,
    /// The system's, or the one in the sandbox's folder `terminfo`.
    Named(&'a str),
}

/// Curses itself says what the screen should hold.
fn assert_curses_agrees(sandbox: &Sandbox, terminal: &str, entry: Entry) {
    sandbox.write("scribble.py", include_str!("scribble.py"));
    sandbox.write("keys", "<Wait 60000>");
    let mut command =
        sandbox.command(&["run", "--headless", "--keys", "keys", "--dump-text", "shown.txt"]);
    if let Entry::Named(name) = entry {
        command.args(["--term", name]);
    }
    command.args(["--emulate", terminal, "--", "python3", "scribble.py"]);
    command.env("TERMINFO", sandbox.path("terminfo"));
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
    // The entry of the ADM-31 does not allow for the cell that an attribute takes.
    let has_entry = |name: &&str| !["adm31", "ansi-bbs", "c128"].contains(name);
    for name in Description::built_in_names().filter(has_entry) {
        assert_curses_agrees(&Sandbox::new(), name, Entry::Named(name.trim_end_matches("84")));
    }
}

#[test]
#[ignore = "needs python3"]
fn curses_agrees_by_the_entry_that_run_makes() {
    for name in Description::built_in_names() {
        assert_curses_agrees(&Sandbox::new(), name, Entry::MadeByRun);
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
        assert_curses_agrees(&sandbox, name, Entry::Named(name.trim_end_matches(".toml")));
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
        assert_curses_agrees(&sandbox, &file, Entry::Named(name));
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
    let description = Description::built_in(terminal).unwrap();
    Pty::spawn(command, description.rows() as u16, description.columns() as u16)
}

/// The arrows of DOS send a NUL, which Unix programs do not take for the start of a key.
fn keys_for(terminal: &str, keys: &str) -> String {
    let letters = [("\x1b[A", "k"), ("\x1b[B", "j"), ("\x1b[C", "l")];
    let letters = letters.into_iter().filter(|_| terminal == "ansi.sys");
    letters.fold(keys.into(), |keys, (arrow, letter)| keys.replace(arrow, letter))
}

#[test]
#[ignore = "needs bash"]
fn bash_prompts_edits_and_prints_cleanly() {
    for terminal in Description::built_in_names() {
        let sandbox = Sandbox::new();
        let prompt = r"PS1=\[\e]0;title\a\e[1;32m\]me\[\e[0m\]> ";
        let mut bash = start(&sandbox, terminal, &["env", prompt, "bash", "--norc"]);
        let expected = ["me>", "me> echo one two | grep --color=always two", "one two", "me>"];
        for (keys, shown) in [
            ("", &expected[..1]),
            ("echo twx\x7fo | grep --color=always two\x01\x06\x06\x06\x06 one\r", &expected[1..]),
        ] {
            bash.send(keys);
            let shows = |screen: String| {
                screen.trim_end().lines().map(str::trim_end).eq(shown.iter().copied())
            };
            eventually(
                || format!("{shown:?} on {terminal}:\n{}", bash.screen().contents()),
                || shows(bash.screen().contents()).then_some(()),
            );
        }
        bash.send("\x04");
        assert!(bash.wait_for_exit().success(), "{terminal}");
    }
}

/// Waits until all rows but the last show the first of these lines.
fn wait_for_page(pty: &Pty, terminal: &str, lines: &[String]) {
    let lines = &lines[..page_rows(terminal)];
    let shows = |screen: String| screen.lines().map(str::trim_end).take(lines.len()).eq(lines);
    eventually(
        || format!("a page from {:?} on {terminal}:\n{}", lines[0], pty.screen().contents()),
        || shows(pty.screen().contents()).then_some(()),
    );
}

fn page_rows(terminal: &str) -> usize {
    Description::built_in(terminal).unwrap().rows() - 1
}

#[test]
#[ignore = "needs less"]
fn less_pages_scrolls_and_searches() {
    for terminal in Description::built_in_names() {
        let sandbox = Sandbox::new();
        let lines = numbered_lines(&sandbox);
        let mut less = start(&sandbox, terminal, &["less", "-d", "text"]);
        let rows = page_rows(terminal);
        for (keys, first) in [
            ("", 1),
            (" ", rows + 1),
            ("\x1b[B", rows + 2),
            ("kk", rows),
            ("/line 70\r", 70),
            ("g", 1),
        ] {
            less.send(keys_for(terminal, keys));
            wait_for_page(&less, terminal, &lines[first - 1..]);
        }
        less.send("q");
        assert!(less.wait_for_exit().success(), "{terminal}");
    }
}

#[test]
#[ignore = "needs vim"]
fn vim_edits_scrolls_and_saves() {
    for terminal in Description::built_in_names() {
        let sandbox = Sandbox::new();
        let mut lines = numbered_lines(&sandbox);
        let mut vim = start(&sandbox, terminal, &["vim", "-N", "-u", "NONE", "-i", "NONE", "text"]);
        wait_for_page(&vim, terminal, &lines);

        vim.send(keys_for(terminal, "\x1b[B\x1b[Bdd\x1b[A\x1b[Cx"));
        lines.remove(2);
        lines[1].remove(1);
        wait_for_page(&vim, terminal, &lines);

        vim.send("Goa new last line");
        lines.push("a new last line".into());
        wait_for_page(&vim, terminal, &lines[lines.len() - page_rows(terminal)..]);

        vim.send("\x0f:wq\r");
        assert!(vim.wait_for_exit().success(), "{terminal}");
        assert_eq!(sandbox.text("text"), lines.join("\n") + "\n");
    }
}
