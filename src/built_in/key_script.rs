//! Opening a key script: its program is played by it, apart from the user's own files.

use super::{BuiltIn, menu::run_menu, start_on_dos};
use crate::{
    Machine, Result,
    error::remedy,
    machine::script::{MENU, Script},
    programs::menu::{ListPage, ListRow, Picked},
    text,
};

pub(super) fn replay(machine: &mut Machine, name: &str, bytes: &[u8]) -> Result<()> {
    let script = Script::parse(text::decode_file(bytes, name, |line| line)?, name)?;
    let program = match script.program.as_deref() {
        Some(MENU) => None,
        Some(program) => Some(program.parse()?),
        None => {
            let titles = BuiltIn::ALL.iter().map(|program| program.title()).chain(["The menu"]);
            let rows = Vec::from_iter(titles.map(|title| ListRow::new(title, "")));
            let mut page = ListPage::new("Key script", &format!("Which program is {name} for?"));
            let Picked::Row(row) = page.pick(start_on_dos(machine), &rows)? else { return Ok(()) };
            BuiltIn::ALL.get(row).copied()
        }
    };
    let outcome = machine.demonstrate(script, |machine| match program {
        Some(program) => program.run(machine),
        None => run_menu(machine, None),
    });
    machine.farewell(format!(
        "That was a replay of {name}, and nothing of it was kept.{}",
        remedy!(" To play on from its end, give it to its program with --keys.")
    ));
    outcome
}
