//! The patched host, serial lines, guests and the terminal tools, through the real binary.

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod forms;
#[cfg(unix)]
mod guests;
#[cfg(unix)]
mod live_programs;
#[cfg(unix)]
mod on_a_terminal;
mod sockets;
mod through_pipes;
mod tools;
#[cfg(unix)]
mod wire;

use glasstty::hardware::{AdapterKind, Description};

/// A whole patch.
const ZORBA: &str = r#"name = "Telcon Zorba"
clear = '\EH\EE'
move = '\EY{row+32}{col+32}'
"#;

/// What a built-in terminal, or the one that this text describes, shows after these bytes.
fn shown_on(terminal: &str, bytes: &[u8]) -> String {
    let description =
        Description::built_in(terminal).unwrap_or_else(|| Description::parse(terminal).unwrap());
    let mut device = description.device(AdapterKind::Vga);
    device.write(bytes);
    device.frame().screen().text()
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
