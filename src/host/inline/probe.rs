//! Asks a terminal what it can draw, and picks the answers out of whatever is typed meanwhile.

use super::{Protocol, Size};

/// Input longer than this is typing, since no answer is so long.
const LONGEST_ANSWER: usize = 256;
/// The VT340's cell, which terminals that report none tend to imitate.
const USUAL_CELL: (usize, usize) = (10, 20);
/// The system's figures may include this many pixels of border and scroll bar.
const MOST_PADDING: usize = 64;

/// What a terminal said of itself. The default is one that said nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub(super) kitty: bool,
    pub(super) sixel: bool,
    /// The terminal claims to be a VT200 or VT300, which had 16 colours at most.
    pub(super) vintage: bool,
    pub(super) registers: Option<usize>,
    // Width first, in all of these.
    pub(super) largest_sixel: Option<(usize, usize)>,
    pub(super) cell: Option<(usize, usize)>,
    pub(super) area_pixels: Option<(usize, usize)>,
    pub(super) area_cells: Option<(usize, usize)>,
}

impl Abilities {
    /// The better of the protocols that it has.
    pub fn protocol(&self) -> Option<Protocol> {
        self.kitty.then_some(Protocol::Kitty).or(self.sixel.then_some(Protocol::Sixel))
    }

    pub(super) fn registers(&self) -> usize {
        self.registers.unwrap_or(if self.vintage { 16 } else { 256 })
    }

    /// A cell's size. The terminal's answer is exact, but only the system's follows a change of font.
    pub(super) fn cell(&self, geometry: Size) -> (usize, usize) {
        let Size { columns, rows, width, height } = geometry;
        let sane = |&(width, height): &(usize, usize)| {
            (1..=256).contains(&width) && (1..=256).contains(&height)
        };
        let divide = |(pixels, cells): ((usize, usize), (usize, usize))| {
            pixels.0.checked_div(cells.0).zip(pixels.1.checked_div(cells.1)).filter(sane)
        };
        let answered =
            self.cell.filter(sane).or(self.area_pixels.zip(self.area_cells).and_then(divide));
        let fills =
            |room: usize, used| room.checked_sub(used).is_some_and(|rest| rest < MOST_PADDING);
        let current =
            answered.filter(|cell| fills(width, cell.0 * columns) && fills(height, cell.1 * rows));
        current.or(divide(((width, height), (columns, rows)))).or(answered).unwrap_or(USUAL_CELL)
    }
}

/// Reads the answers to [`Probe::QUERY`], however they are cut up.
#[derive(Default)]
pub(crate) struct Probe {
    abilities: Abilities,
    /// The start of what may be an answer.
    held: Vec<u8>,
    done: bool,
}

impl Probe {
    /// Some terminals print what they do not understand, so the screen should be cleared after it.
    pub const QUERY: &[u8] = concat!(
        "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\", // Would it take a kitty image of one pixel?
        "\x1b[16t\x1b[14t\x1b[18t", // The cell, and the text area in pixels and in cells.
        "\x1b[?1;1;0S\x1b[?2;4;0S", // Colour registers, and the largest sixel image.
        "\x1b[c",                   // Device attributes, which all terminals answer.
    )
    .as_bytes();

    /// Takes input from the terminal. Whatever is no answer is appended to `typed`, in order.
    pub fn feed(&mut self, bytes: &[u8], typed: &mut Vec<u8>) {
        for &byte in bytes {
            if self.done {
                typed.push(byte);
            } else if !self.accept(byte) {
                // The byte that ended a false start may itself begin an answer.
                typed.append(&mut self.held);
                if !self.accept(byte) {
                    typed.push(byte);
                }
            }
        }
    }

    /// Whether the last question has been answered, so that no more answers will come.
    pub fn is_done(&self) -> bool {
        self.done
    }

    /// Stops listening, and hands back the start of a key if one was being held.
    pub fn finish(mut self, typed: &mut Vec<u8>) -> Abilities {
        if self.held.len() <= 2 {
            typed.append(&mut self.held);
        }
        self.abilities
    }

    /// Whether `byte` begins, continues or completes an answer.
    fn accept(&mut self, byte: u8) -> bool {
        match (&self.held[..], byte) {
            (held, _) if held.len() >= LONGEST_ANSWER => return false,
            ([0x1b, b'_', b'G', reply @ .., 0x1b], b'\\') => {
                self.abilities.kitty |= reply == b"i=31;OK";
                self.held.clear();
            }
            ([0x1b, b'_', b'G', .., 0x1b], _) => return false,
            ([0x1b, b'[', ..], b'c' | b't' | b'S') => return self.read_report(byte),
            ([], 0x1b)
            | ([0x1b], b'[' | b'_')
            | ([0x1b, b'['], b'?')
            | ([0x1b, b'[', ..], b'0'..=b'9' | b';')
            | ([0x1b, b'_'], b'G')
            | ([0x1b, b'_', b'G', ..], 0x1b | b' '..=b'~') => self.held.push(byte),
            _ => return false,
        }
        true
    }

    /// Whether the held sequence, ending in `last`, is a report and not a key.
    fn read_report(&mut self, last: u8) -> bool {
        let text = String::from_utf8_lossy(&self.held[2..]);
        let fields = text.trim_start_matches('?').split(';');
        let numbers: Vec<usize> = fields.map(|field| field.parse().unwrap_or(0)).collect();
        let abilities = &mut self.abilities;
        match (text.starts_with('?'), last, &numbers[..]) {
            (true, b'c', [class, features @ ..]) => {
                // A VT100's further numbers mean other things.
                abilities.sixel = *class > 1 && features.contains(&4);
                abilities.vintage = matches!(class, 62 | 63);
                self.done = true;
            }
            (true, b'S', &[1, 0, registers @ (1..)]) => abilities.registers = Some(registers),
            (true, b'S', &[2, 0, width @ (1..), height @ (1..)]) => {
                abilities.largest_sixel = Some((width, height));
            }
            (true, b'S', _) => {}
            (false, b't', &[6, height, width]) => abilities.cell = Some((width, height)),
            (false, b't', &[4, height, width]) => abilities.area_pixels = Some((width, height)),
            (false, b't', &[8, rows, columns]) => abilities.area_cells = Some((columns, rows)),
            _ => return false,
        }
        self.held.clear();
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The abilities and the typing in `input`, which must not depend on where it is cut.
    fn read(input: &str) -> (Abilities, String) {
        let cut_at = |cut: usize| {
            let (mut probe, mut typed) = (Probe::default(), Vec::new());
            probe.feed(&input.as_bytes()[..cut], &mut typed);
            probe.feed(&input.as_bytes()[cut..], &mut typed);
            (probe.finish(&mut typed), String::from_utf8(typed).unwrap())
        };
        assert!((0..input.len()).all(|cut| cut_at(cut) == cut_at(0)));
        cut_at(0)
    }

    #[test]
    fn the_protocol_is_the_best_that_was_claimed() {
        for (answers, protocol) in [
            ("\x1b_Gi=31;OK\x1b\\\x1b[?62;4c", Some(Protocol::Kitty)),
            ("\x1b_Gi=31;ENOTSUPPORTED:no\x1b\\\x1b[?62;4;22c", Some(Protocol::Sixel)),
            ("\x1b[?1;3;0S\x1b[?64;1;2;14;42c", None),
            ("\x1b[?1;4c", None),
            ("\x1b[?4;6c", None),
            ("", None),
        ] {
            let (abilities, typed) = read(answers);
            assert_eq!((abilities.protocol(), &*typed), (protocol, ""), "{answers:?}");
        }
    }

    #[test]
    fn keys_among_the_answers_come_back_in_order() {
        let (abilities, typed) = read(
            "a\x1b\x1b[6;13;6t\x1b[Aé\x1b[?1;0;16S\x1b[1;2S\x1b[?2;0;1000;900S\x1b_\x1b[c\x1b[?63;4c\x1b[?1c",
        );
        assert_eq!(typed, "a\x1b\x1b[Aé\x1b[1;2S\x1b_\x1b[c\x1b[?1c");
        assert_eq!((abilities.cell, abilities.registers()), (Some((6, 13)), 16));
        assert_eq!(abilities.largest_sixel, Some((1000, 900)));
        assert_eq!(read("x\x1b").1, "x\x1b");
        let endless = format!("\x1b_G{}", "x".repeat(300));
        assert_eq!(read(&endless).1, endless);
    }

    #[test]
    fn the_cell_size_comes_from_the_best_source() {
        let cell = |answers, width, height| {
            read(answers).0.cell(Size { columns: 80, rows: 24, width, height })
        };
        assert_eq!(cell("\x1b[6;16;8t", 670, 414), (8, 16), "padding is not counted");
        assert_eq!(cell("\x1b[6;16;8t", 960, 576), (12, 24), "the font has grown since");
        assert_eq!(cell("\x1b[4;312;480t\x1b[8;24;80t", 0, 0), (6, 13));
        assert_eq!(cell("\x1b[6;0;99999t\x1b[4;1;1t\x1b[8;0;0t", 0, 0), USUAL_CELL);
    }
}
