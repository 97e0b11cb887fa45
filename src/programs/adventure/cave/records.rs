//! The framing of an original database: numbered sections of numbered records, in either layout.

const TAB_STOP: usize = 8;

/// What is wrong with a database, and on which line if that is known.
#[derive(Debug)]
pub struct Fault {
    pub line: Option<usize>,
    pub reason: String,
}

impl Fault {
    pub fn anywhere(reason: impl Into<String>) -> Self {
        Self { line: None, reason: reason.into() }
    }
}

#[derive(Clone, Copy)]
enum RecordLayout {
    /// A number ends at a tab or at spaces.
    Tabs,
    /// Numbers are right-aligned in fields this wide, and text follows at once.
    Columns(usize),
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    line: usize,
    pub number: usize,
    rest: &'a str,
    layout: RecordLayout,
}

pub struct Section<'a> {
    /// The line that opens it.
    pub head: Record<'a>,
    pub records: Vec<Record<'a>>,
}

impl RecordLayout {
    /// The number that starts the text, and what follows it.
    fn split(self, text: &str) -> Option<(i32, &str)> {
        let (number, rest) = match self {
            Self::Columns(width) => text.split_at_checked(width.min(text.len()))?,
            Self::Tabs => {
                let text = text.trim_start_matches([' ', '\t']);
                let (number, rest) = text.split_at(text.find([' ', '\t']).unwrap_or(text.len()));
                // Spaces stand for the tab only as far as its stop; any more indent the text.
                let padding = TAB_STOP.saturating_sub(number.len());
                let spaces = rest.bytes().take(padding).take_while(|&byte| byte == b' ').count();
                (number, rest.strip_prefix('\t').unwrap_or(&rest[spaces..]))
            }
        };
        Some((number.trim().parse().ok()?, rest))
    }
}

impl Record<'_> {
    pub fn fault(&self, reason: impl Into<String>) -> Fault {
        Fault { line: Some(self.line), reason: reason.into() }
    }

    /// What follows the number, with tabs spelt out and control codes made harmless.
    pub fn text(&self) -> String {
        let (mut text, mut column) = (String::new(), 0);
        for character in self.rest.chars() {
            let (shown, count) = match character {
                '\t' => (' ', TAB_STOP - column % TAB_STOP),
                _ => (character, 1),
            };
            text.extend(std::iter::repeat_n(shown, count));
            column += count;
        }
        crate::text::printable(&text)
    }

    /// The further numbers on the line.
    pub fn numbers(&self) -> Result<Vec<i32>, Fault> {
        let (mut numbers, mut rest) = (Vec::new(), self.rest);
        while !rest.is_empty() {
            let split = self.layout.split(rest);
            let (number, after) = split.ok_or_else(|| self.fault("only numbers belong here"))?;
            numbers.push(number);
            rest = after;
        }
        Ok(numbers)
    }
}

/// Every section up to section 0. After a fault, they are those that were read before it.
pub fn sections(text: &str) -> (Vec<Section<'_>>, Option<Fault>) {
    let mut sections = Vec::new();
    let fault = read_sections(text, &mut sections).err();
    (sections, fault)
}

fn read_sections<'a>(text: &'a str, sections: &mut Vec<Section<'a>>) -> Result<(), Fault> {
    let lines = (1..).zip(text.lines().map(str::trim_end));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    let layout = match lines.peek() {
        None => return Err(Fault::anywhere("it is empty")),
        Some((_, first)) if first.starts_with(' ') => RecordLayout::Columns(first.len()),
        Some(_) => RecordLayout::Tabs,
    };
    let mut is_in_section = false;
    for (line, text) in lines {
        let fault = |reason: &str| Fault { line: Some(line), reason: reason.into() };
        let (number, rest) =
            layout.split(text).ok_or_else(|| fault("this should start with a number"))?;
        let record = usize::try_from(number).map(|number| Record { line, number, rest, layout });
        match (sections.last_mut().filter(|_| is_in_section), record) {
            (Some(section), Ok(record)) => section.records.push(record),
            (Some(_), Err(_)) if number == -1 => is_in_section = false,
            (None, Ok(Record { number: 0, .. })) => return Ok(()),
            (None, Ok(head)) if rest.is_empty() => {
                sections.push(Section { head, records: Vec::new() });
                is_in_section = true;
            }
            (None, _) => return Err(fault("a section's number should stand here alone")),
            (Some(_), Err(_)) => return Err(fault("no record has a negative number")),
        }
    }
    Err(Fault::anywhere("it stops before section 0, so it is cut short or is one of several files"))
}
