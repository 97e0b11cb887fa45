//! Pages of plain lines: scores, the benchmark, and messages that are too long for the notice.

use super::drawing::{NOTICE_ROWS, TEXT_WIDTH};
use crate::{
    Machine, Result,
    hardware::{Colour::*, ansi_sys::Sequences},
    machine::Pacing,
    text::{self, LongWords},
};

const PAGE_ROWS: usize = 22;

pub(super) fn wrapped(text: &str) -> Vec<String> {
    let lines = text.lines().flat_map(|line| text::wrap(line, TEXT_WIDTH, LongWords::Cut));
    lines.map(String::from).collect()
}

/// Gives the farewells a page if the notice would cut them short. One may say how to get a file back.
pub(crate) fn show_long_farewells(machine: &mut Machine) -> Result<()> {
    let farewells = machine.take_farewells();
    if wrapped(&farewells.join(" ").replace('\n', "  ")).len() <= NOTICE_ROWS.len() {
        farewells.into_iter().for_each(|farewell| machine.farewell(farewell));
        return Ok(());
    }
    let shown =
        show_lines(machine, &wrapped(&format!("Please note\n\n{}", farewells.join("\n\n"))));
    // A user who has gone may not have read them.
    shown.inspect_err(|_| farewells.into_iter().for_each(|farewell| machine.farewell(farewell)))
}

/// Shows lines of text, a page at a time. The first is their heading.
pub(crate) fn show_lines(machine: &mut Machine, lines: &[String]) -> Result<()> {
    machine.set_pacing(Pacing::Skipped);
    let pages = lines.chunks(PAGE_ROWS);
    for (pages_left, page) in (0..pages.len()).rev().zip(pages) {
        let mut out = Sequences::default();
        out.say(LightGrey, Black, "\x1b[2J");
        for (row, line) in (1..).zip(page) {
            let ink = if std::ptr::eq(line, &lines[0]) { Yellow } else { White };
            out.go(row, 2).say(ink, Black, &format!("{:.TEXT_WIDTH$}", text::printable(line)));
        }
        let prompt = if pages_left == 0 { "Any key goes back. " } else { "Any key shows more. " };
        out.go(PAGE_ROWS + 2, 2).say(LightGrey, Black, prompt);
        machine.print(&out.take())?;
        machine.any_key()?;
    }
    Ok(())
}
