//! What belongs to the whole process: Xlib's input method and its error handlers.

use crate::common::{Sandbox, eventually, pty::Pty, xvfb::Xvfb};
use glasstty::Program;
use std::{ffi::c_int, fs, process::ExitCode};
use x11_dl::xlib::{Display, XErrorEvent, Xlib};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_menu_opens_a_window_whatever_threads_have_started() {
    let (sandbox, x) = (Sandbox::new(), Xvfb::start());
    let mut command = sandbox.command(&["--record-keys", "typed"]);
    command.env("DISPLAY", &x.display).env("XMODIFIERS", "@im=ibus");
    let pty = Pty::spawn(command, 24, 80);
    pty.wait_for("Adventure");
    // The thread that writes to the terminal is running by now.
    pty.send("p");
    x.focus("glasstty");
    x.xdotool(&["key", "Up"]);
    let typed = || fs::read_to_string(sandbox.path("typed")).unwrap_or_default();
    eventually(typed, || typed().contains("<Up>").then_some(()));
}

#[test]
fn a_guest_has_the_users_input_method() {
    let sandbox = Sandbox::new();
    let guest = ["run", "--headless", "--dump-text", "-", "--", "printenv", "XMODIFIERS"];
    let mut command = sandbox.command(&guest);
    // A headless run opens no display.
    let output = command.env("DISPLAY", "unused").env("XMODIFIERS", "@im=ibus").output();
    assert!(output.unwrap().stdout.starts_with(b"@im=ibus"));
}

#[test]
#[ignore = "needs Xvfb"]
#[allow(unsafe_code)]
fn a_window_puts_back_the_error_handlers_of_its_process() {
    const AS_CHILD: &str = "GLASSTTY_TEST_HANDLERS";
    extern "C" fn on_error(_: *mut Display, _: *mut XErrorEvent) -> c_int {
        1
    }
    extern "C" fn on_disconnection(_: *mut Display) -> c_int {
        2
    }
    if std::env::var_os(AS_CHILD).is_none() {
        let (sandbox, x) = (Sandbox::new(), Xvfb::start());
        let mut command = sandbox.program(std::env::current_exe().unwrap());
        command.args(["a_window_puts_back", "--ignored"]).env(AS_CHILD, "1");
        return assert!(x.spawn(command.env_remove("XMODIFIERS")).wait().success());
    }
    let xlib = Xlib::open().unwrap();
    // SAFETY: the handlers have Xlib's types, and do nothing.
    let install = || unsafe {
        let error = (xlib.XSetErrorHandler)(Some(on_error));
        let disconnection = (xlib.XSetIOErrorHandler)(Some(on_disconnection));
        (error.map(|handler| handler as usize), disconnection.map(|handler| handler as usize))
    };
    install();
    let ours = install();
    let status = Program::new("test").arguments(["--window"]).run_on_dos(|machine| machine.show());
    assert_eq!((status, install()), (ExitCode::SUCCESS, ours));
}
