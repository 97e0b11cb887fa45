//! The two models that read DEC's codes: `vt100` and `xterm-color`.

#[path = "../common/mod.rs"]
mod common;

mod behaviour;
mod hosts;
mod streams;
#[cfg(unix)]
mod vttest;
#[cfg(unix)]
mod xterm;

use glasstty::hardware::{AdapterKind, Description, Device};

const BOTH: [&str; 2] = ["vt100", "xterm-color"];

/// A fresh terminal, given by its name or its description, that has been sent some bytes.
fn fed(terminal: &str, bytes: impl AsRef<[u8]>) -> Box<dyn Device> {
    let description = Description::built_in(terminal);
    let description = description.unwrap_or_else(|| Description::parse(terminal).unwrap());
    let mut device = description.device(AdapterKind::Vga);
    device.write(bytes.as_ref());
    device
}

fn screen_text(terminal: &str, bytes: impl AsRef<[u8]>) -> String {
    fed(terminal, bytes).frame().screen().text()
}
