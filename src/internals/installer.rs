//! The installer, and the terminals that it is tried on.

use crate::{
    Machine, Result, convert,
    hardware::terminal::{Action, Code, Description},
    programs::installer::Installer,
    settings::descriptions,
    testing::Rig,
};

/// Runs it on the machine's device, with no terminfo.
pub fn install(machine: &mut Machine) -> Result<()> {
    Installer::default().run(machine)
}

/// The model of a terminfo entry, if the entry has 80x24 cells and can be imported.
pub fn imported_80x24(name: &str) -> Option<Description> {
    let compiled = std::fs::read(descriptions::terminfo_file(name)?).ok()?;
    let numbers = terminfo_lean::parse::parse(&compiled).ok()?.numbers;
    if (numbers.get("cols"), numbers.get("lines")) != (Some(&80), Some(&24)) {
        return None;
    }
    Description::parse(&convert::from_terminfo(name, &compiled).ok()?).ok()
}

/// Any text as a code from a handbook, and as the answers to the installer's questions.
pub fn fuzz_answers(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for action in [Action::Clear, Action::Move] {
        for code in Code::from_handbook(&text, action.fields()) {
            code.in_words();
            let quoted = code.quoted();
            assert_eq!(Code::parse(&quoted[1..quoted.len() - 1]), Ok(code));
        }
    }
    let mut keys = Vec::from_iter(
        bytes.iter().take(400).map(|&byte| crate::hardware::Key::from_ascii(byte.into())),
    )
    .into_iter();
    let terminal = Description::built_in("vt52").expect("it is built in");
    let rig = Rig::new("").player(move |_| keys.next());
    if let Err(error) = install(&mut rig.build(terminal.device(Default::default()))) {
        assert!(error.is_hang_up(), "{error}");
    }
}
