//! The test card: a page for `clear` and `move`, pages of checks, and a page for the keys.

mod checks;

pub(crate) use checks::GRAPHICS_CHECK;

use crate::{
    ClickArea, Error, Machine, Result,
    error::remedy,
    hardware::{
        Key,
        terminal::{Action, Description},
    },
    machine::Pacing,
};
use checks::{CardWriter, MOST_COLUMNS, MOST_ROWS, checks};

/// Whether the terminal's screen is large enough for the card.
pub(crate) fn fits(description: &Description) -> bool {
    description.rows() > MOST_ROWS + 1 && description.columns() >= MOST_COLUMNS
}

/// The writes that draw only the checks with these labels on a blank screen, and the rows they take.
pub(crate) fn some_checks(description: &Description, labels: &[&str]) -> (Vec<Vec<u8>>, usize) {
    let (mut page, mut top) = (CardWriter::new(description), 0);
    for check in checks(description).iter().filter(|check| labels.contains(&&check.label[..])) {
        check.draw(&mut page, top);
        top += check.rows;
    }
    (page.writes, top)
}

pub(crate) fn show(machine: &mut Machine, description: &Description) -> Result<()> {
    let (rows, columns) = (description.rows(), description.columns());
    if !fits(description) {
        return Err(Error::failure(format!(
            "the test card needs {MOST_COLUMNS} columns and {} rows, and this terminal has \
             {columns} and {rows}{}",
            MOST_ROWS + 2,
            remedy!("; try it with `glasstty type` instead")
        )));
    }
    // Pacing would cut codes in two; a patched terminal's line keeps its own pace.
    machine.set_pacing(Pacing::Fixed);
    send(machine, CardWriter::new(description).code(Action::Start))?;
    let buttons = [("Next", Key::SPACE), ("Quit", Key::char('q'))];
    machine.offer_click_areas(buttons.map(|(label, key)| ClickArea::button(label, [key])));
    let outcome = show_pages(machine, description);
    let mut ending = CardWriter::new(description);
    send(machine, ending.at(rows - 1, 0).code(Action::CursorOn).code(Action::Finish))?;
    outcome
}

fn show_pages(machine: &mut Machine, description: &Description) -> Result<()> {
    let pages = pages(description);
    for (index, page) in pages.iter().enumerate() {
        send(machine, page)?;
        let footer = format!(" {}/{}  Space: next  q: quit ", index + 1, pages.len() + 1);
        send(machine, CardWriter::new(description).at(description.rows() - 1, 2).text(footer))?;
        if quits(machine.key()?) {
            return Ok(());
        }
    }
    name_keys(machine, description)
}

fn quits(key: Key) -> bool {
    matches!(key.typed(), Some('q' | 'Q'))
}

fn send(machine: &mut Machine, writer: &CardWriter) -> Result<()> {
    writer.writes.iter().try_for_each(|bytes| machine.write(bytes))
}

fn blank_page(description: &Description) -> CardWriter<'_> {
    let mut page = CardWriter::new(description);
    page.code(Action::CursorOn).code(Action::Clear);
    page
}

fn pages(description: &Description) -> Vec<CardWriter<'_>> {
    let mut pages = vec![border_page(description)];
    let (mut page, mut top) = (blank_page(description), 0);
    for check in checks(description) {
        if top + check.rows >= description.rows() {
            pages.push(std::mem::replace(&mut page, blank_page(description)));
            top = 0;
        }
        check.draw(&mut page, top);
        top += check.rows;
    }
    pages.push(page);
    pages
}

/// Moves to every row and every column.
fn border_page(description: &Description) -> CardWriter<'_> {
    let (bottom, right) = (description.rows() - 1, description.columns() - 1);
    let mut page = CardWriter::new(description);
    page.at(bottom - 1, right - 13).text("clear FAILED").code(Action::Clear).text("+");
    // Backwards, so that no mark is in place merely by following the one before. The last cell is
    // left alone, since it may scroll.
    for column in (1..right).rev() {
        page.at(0, column).text("-").at(bottom, column).text("-");
    }
    for row in (1..bottom).rev() {
        page.at(row, right).text("|").at(row, 0).text("|");
    }
    page.at(0, right).text("+").at(bottom, 0).text("+");
    let name = description.name().chars().map(|c| if c.is_ascii() { c } else { '?' });
    let lines = [
        &name.take(right - 3).collect::<String>(),
        "",
        "clear and move work if this is all",
        "you see, in a straight border that",
        "lacks only its last corner.",
        "",
        "On the next pages, a code that",
        "works has just 'ok' after its name.",
    ];
    for (row, line) in (1..bottom).zip(lines) {
        page.at(row, 2).text(line);
    }
    page
}

fn name_keys(machine: &mut Machine, description: &Description) -> Result<()> {
    let room = description.columns() - 1;
    send(machine, blank_page(description).text("Press keys to see their names; q ends"))?;
    let mut names = String::new();
    loop {
        send(machine, CardWriter::new(description).at(2, 0).text(format!("{names:room$}")))?;
        let key = machine.key()?;
        if quits(key) {
            return Ok(());
        }
        let name = if key == Key::SPACE { "<Space>".into() } else { key.to_string() };
        names.extend(name.chars().map(|c| if c.is_ascii() { c } else { '?' }).chain([' ']));
        names.drain(..names.len().saturating_sub(room));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hardware::AdapterKind;

    /// The pages made for one description, as another's model shows them.
    fn shown(patch: &Description, terminal: &Description) -> String {
        let mut device = terminal.device(AdapterKind::Vga);
        let mut show = |page: &CardWriter| {
            device.write(&page.writes.concat());
            device.frame().screen().text()
        };
        pages(patch).iter().map(&mut show).collect()
    }

    fn result<'a>(card: &'a str, label: &str) -> Option<&'a str> {
        card.lines().find_map(|line| line.strip_prefix(&format!("{label:24}")))
    }

    #[test]
    fn every_built_in_passes_its_own_card() {
        for name in Description::built_in_names() {
            let description = Description::built_in(name).unwrap();
            let card = shown(&description, &description);
            assert!(!card.contains("FAIL") && !card.contains("ED\n"), "{name}:\n{card}");
            let wrap = (name != "osborne1").then_some("wrap");
            for label in ["carriage_return", "left"].into_iter().chain(wrap) {
                assert_eq!(result(&card, label), Some("ok"), "{label} of {name}:\n{card}");
            }
        }
    }

    #[test]
    fn a_code_that_the_terminal_ignores_fails_its_own_check() {
        let mut tried = 0;
        for name in ["tvi950", "vt100"] {
            let terminal = Description::built_in(name).unwrap();
            let good = shown(&terminal, &terminal);
            for action in
                Action::ALL.iter().filter(|action| result(&good, action.key()) == Some("ok"))
            {
                let field = action.fields().first().map(|field| format!("{{{}:2d}}", field.name()));
                let code = field.map_or("^@".into(), |field| format!(r"\E[{field}z"));
                let text = format!("base = '{name}'\n{} = '{code}'", action.key());
                let card = shown(&Description::parse(&text).unwrap(), &terminal);
                assert!(card.contains("FAILED"), "{text}\n{card}");
                assert_ne!(result(&card, action.key()), Some("ok"), "{text}\n{card}");
                tried += 1;
            }
        }
        assert!(tried > 25, "{tried}");
    }

    #[test]
    fn a_wrong_claim_about_clear_wrap_or_cookies_shows() {
        for (name, claim, label) in [
            ("tvi925", "cookies = 'none'", "cookies"),
            ("wy60", "cookies = 'screen'", "cookies"),
            ("tvi925", "wrap = 'deferred'", "wrap"),
            ("tvi925", "wrap = 'none'", "wrap"),
            ("vt100", "wrap = 'immediate'", "wrap"),
        ] {
            let patch = Description::parse(&format!("base = '{name}'\n{claim}")).unwrap();
            let card = shown(&patch, &Description::built_in(name).unwrap());
            assert_ne!(result(&card, label), Some("ok"), "{name} {claim}\n{card}");
        }
        let patch = Description::parse("base = 'adm3a'\nclear = '^^'").unwrap();
        assert!(shown(&patch, &Description::built_in("adm3a").unwrap()).contains("clear FAILED"));
    }
}
