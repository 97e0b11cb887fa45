//! The menu of programs, on the ANSI.SYS console. It fits 24 rows, and knows no program itself.

use crate::{
    Machine, Result,
    hardware::{Colour, Colour::*, Key, ansi_sys::Sequences},
    text,
};

/// Rows and columns count from 1, as the sequences do.
const LEFT: usize = 4;
const INSIDE: usize = 72;
const FIRST_ENTRY_ROW: usize = 7;
const ENTRY_ROWS: usize = 3;
const NOTICE_ROWS: [usize; 2] = [23, 24];

const BANNER: [&str; 3] = [
    "▄▀▀▀▀ █     ▄▀▀▀▄ ▄▀▀▀▀ ▄▀▀▀▀ ▀▀█▀▀ ▀▀█▀▀ █   █",
    "█  ▀█ █     █▄▄▄█  ▀▀▀▄  ▀▀▀▄   █     █    ▀▄▀ ",
    "▀▄▄▄█ █▄▄▄▄ █   █ ▄▄▄▄▀ ▄▄▄▄▀   █     █     █  ",
];

pub(crate) struct Entry {
    /// Its first letter starts it.
    pub name: &'static str,
    pub about: &'static str,
    pub keys: &'static str,
    pub saved_game: bool,
}

/// The entry that the user starts; `None` to leave. `notice` is what the last program had to say.
pub(crate) fn choose(
    machine: &mut Machine,
    entries: &[Entry],
    mut chosen: usize,
    notice: &str,
) -> Result<Option<usize>> {
    let mut out = Sequences::default();
    backdrop(&mut out, entries.len(), notice);
    (0..entries.len()).for_each(|index| entry(&mut out, entries, index, chosen));
    loop {
        out.go(FIRST_ENTRY_ROW + chosen * ENTRY_ROWS, LEFT + 3);
        machine.print(&out.take())?;
        let key = machine.key()?;
        let typed = key.typed().map(|character| character.to_ascii_uppercase());
        let named = |(number, entry): (u32, &Entry)| {
            typed.is_some_and(|typed| {
                entry.name.starts_with(typed) || typed.to_digit(10) == Some(number)
            })
        };
        if let Some(index) = (1..).zip(entries).position(named) {
            return Ok(Some(index));
        }
        let before = chosen;
        match (key, typed) {
            (Key::ENTER | Key::SPACE, _) => return Ok(Some(chosen)),
            (Key::ESC, _) | (_, Some('Q')) => return Ok(None),
            (Key::UP, _) | (_, Some('K')) => chosen = (chosen + entries.len() - 1) % entries.len(),
            (Key::DOWN | Key::TAB, _) | (_, Some('J')) => chosen = (chosen + 1) % entries.len(),
            _ => continue,
        }
        [before, chosen].into_iter().for_each(|index| entry(&mut out, entries, index, chosen));
    }
}

fn backdrop(out: &mut Sequences, entries: usize, notice: &str) {
    out.say(LightGrey, Black, "\x1b[2J");
    // Blocks are hard to read in ASCII, so the name is spelt out on the frame too.
    for ((row, line), ink) in (2..).zip(BANNER).zip([White, LightCyan, Cyan]) {
        out.go(row, 17).say(ink, Black, line);
    }
    let bottom = FIRST_ENTRY_ROW + entries * ENTRY_ROWS - 1;
    out.go(FIRST_ENTRY_ROW - 1, LEFT).say(
        LightCyan,
        Blue,
        &format!("╔{:═^INSIDE$}╗", " glasstty "),
    );
    for row in FIRST_ENTRY_ROW..bottom {
        out.go(row, LEFT).say(LightCyan, Blue, &format!("║{:INSIDE$}║", ""));
    }
    out.go(bottom, LEFT).say(LightCyan, Blue, &format!("╚{:═^INSIDE$}╝", ""));
    let help = "A number or Enter starts.  Up, Down or k, j choose.  Esc or Q leaves.";
    out.go(bottom + 1, 6).say(LightGrey, Black, help);

    let notice: Vec<char> = text::inert(&notice.replace('\n', "  ")).chars().collect();
    for (row, line) in NOTICE_ROWS.into_iter().zip(notice.chunks(78)) {
        out.go(row, 2).say(Yellow, Black, &String::from_iter(line));
    }
}

fn entry(out: &mut Sequences, entries: &[Entry], index: usize, chosen: usize) {
    let Entry { name, about, keys, saved_game } = entries[index];
    let ink = |usual: Colour| if index == chosen { Black } else { usual };
    let (paper, pointer) = if index == chosen { (LightGrey, '►') } else { (Blue, ' ') };
    let row = FIRST_ENTRY_ROW + index * ENTRY_ROWS;
    out.go(row, LEFT + 2).say(ink(Yellow), paper, &format!("{pointer}{} {name:13}", index + 1));
    out.say(ink(White), paper, &format!("{about:54}"));
    out.go(row + 1, LEFT + 2).say(
        ink(LightGreen),
        paper,
        &format!("   {:13}", if saved_game { "saved game" } else { "" }),
    );
    out.say(ink(LightGrey), paper, &format!("{keys:54}"));
}
