//! Which terminal was a program written for? Its patch area may say, and its output may show.

use super::from_patch_area;
use crate::{
    Machine,
    error::remedy,
    hardware::{
        AdapterKind, Position,
        terminal::{Action, Description, Model, Reading, Terminal, Values},
    },
    machine::Observer,
};
use std::{cell::RefCell, rc::Rc};

/// When several terminals fit equally well, these are preferred, in this order.
const COMMONEST: [&str; 8] =
    ["tvi925", "vt100", "kaypro", "adm3a", "vt52", "xterm-color", "ansi-bbs", "ansi.sys"];
const ESC: u8 = 0x1b;
/// The Hazeltine's codes have no Esc, so this byte of its cursor address also starts a sample.
const HAZELTINE_ADDRESS: u8 = 0x11;
/// Control codes that say nothing about the terminal: padding, the bell, and those of plain text.
const ON_EVERY_TERMINAL: &[u8] = b"\0\x07\x08\t\n\r\x7f";
/// How much output is judged, from its first Esc on.
const SAMPLE_SIZE: usize = 1 << 14;
/// The points by which one terminal must lead another to be preferred.
const CLEAR_LEAD: i32 = 4;
/// A lead of less than one point in this many comes from stray codes.
const SMALLEST_SHARE: i32 = 16;

fn built_ins(is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Description> {
    let others = Description::built_in_names().filter(|name| !COMMONEST.contains(name));
    let names = COMMONEST.into_iter().chain(others);
    names.filter(move |name| is_wanted(name)).filter_map(Description::built_in)
}

/// Output for a Kaypro may differ from a TeleVideo's in one code among hundreds.
fn is_kaypro(name: &str) -> bool {
    name.starts_with("kaypro")
}

/// The terminal that a program's QTERM patch area describes: a built-in one that obeys its codes,
/// since that has keys and a face too, or else one made of the codes alone.
pub(crate) fn patched_for(program: &[u8]) -> Option<Description> {
    let patch = Description::parse(&from_patch_area("the program", program).ok()?).ok()?;
    Some(built_ins(|_| true).find(|built_in| obeys(built_in, &patch)).unwrap_or(patch))
}

/// Whether the patch's codes to clear, move and clear to the end of a line work on a terminal.
fn obeys(terminal: &Description, patch: &Description) -> bool {
    let code =
        |action, values| patch.code(action).map(|code| code.bytes(values)).unwrap_or_default();
    let mut probe = [&b"junk\r\njunk"[..], &code(Action::Clear, Values::NONE), b"home"].concat();
    for Position { row, column } in
        [Position::new(23, 70), Position::new(9, 10), Position::new(2, 0)]
    {
        probe.extend(code(Action::Move, Values::at(row, column)));
        probe.extend(b"text\x08\x08");
        probe.extend(code(Action::ClearEol, Values::NONE));
    }
    let [shown, meant] = [terminal, patch].map(|description| {
        let mut device = description.device(AdapterKind::Vga);
        device.write(&probe);
        let frame = device.frame();
        let rows = 0..frame.screen().rows().min(patch.rows());
        rows.map(|row| frame.screen().row_text(row)).collect::<Vec<_>>()
    });
    shown == meant
}

/// Runs `program`, and leaves the user advice if it wrote for another terminal than `shown_on`.
pub(crate) fn advising<T>(
    machine: &mut Machine,
    shown_on: &Description,
    program: impl FnOnce(&mut Machine) -> T,
) -> T {
    let sample = OutputSample::default();
    machine.observe(Box::new(sample.clone()));
    let outcome = program(machine);
    sample.advise(machine, shown_on);
    outcome
}

/// The part of some output that is judged. Its clones share it.
#[derive(Clone, Default)]
pub(crate) struct OutputSample(Rc<RefCell<Vec<u8>>>);

impl OutputSample {
    pub fn add(&self, bytes: &[u8]) {
        add_to_sample(&mut self.0.borrow_mut(), bytes);
    }

    pub fn advise(&self, machine: &mut Machine, shown_on: &Description) {
        let mut judge = TerminalJudge::new(shown_on);
        judge.add(&self.0.borrow());
        if let Some(better) = judge.better_terminal() {
            machine.farewell(format!(
                "That output has codes that the {} obeys, and the {} does not.\nTry {} {}",
                better.name(),
                shown_on.name(),
                remedy!("--emulate", else "Set-Up's terminal"),
                better.id()
            ));
        }
    }
}

impl Observer for OutputSample {
    fn bytes(&mut self, bytes: &[u8]) {
        self.add(bytes);
    }
}

fn add_to_sample(sample: &mut Vec<u8>, mut bytes: &[u8]) {
    if sample.is_empty() {
        let start = memchr::memchr2(ESC, HAZELTINE_ADDRESS, bytes);
        bytes = &bytes[start.unwrap_or(bytes.len())..];
    }
    let room = SAMPLE_SIZE - sample.len();
    sample.extend(&bytes[..bytes.len().min(room)]);
}

/// Tells from a program's output, as it comes, which terminal it is meant for.
///
/// Each terminal reads the output, and gains points for the codes that it obeys and loses some for
/// those that it does not have. A longer code gains more, as it is less likely to fit by chance.
pub(crate) struct TerminalJudge {
    sample: Vec<u8>,
    usual: Candidate,
    /// The built-in terminals, in order of preference. Empty until the usual one is in doubt.
    rivals: Vec<Candidate>,
    /// If not, only the Kaypros have been needed so far.
    has_all_rivals: bool,
}

impl TerminalJudge {
    /// `usual` is the terminal that is kept unless another reads the output clearly better.
    pub fn new(usual: &Description) -> Self {
        let usual = Candidate::new(usual.clone());
        Self { sample: Vec::new(), usual, rivals: Vec::new(), has_all_rivals: false }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        add_to_sample(&mut self.sample, bytes);
    }

    /// The terminal to use in place of the usual one, by the output so far.
    pub fn better_terminal(&mut self) -> Option<&Description> {
        let usual = self.usual.catch_up(&self.sample);
        if !usual.is_in_doubt() {
            return None;
        }
        // Reading the sample on every terminal takes longer than showing most files.
        let needs_all = !usual.has_only_stray_codes();
        if self.rivals.is_empty() || needs_all && !self.has_all_rivals {
            let rivals = built_ins(|name| needs_all || is_kaypro(name));
            (self.rivals, self.has_all_rivals) = (rivals.map(Candidate::new).collect(), needs_all);
        }
        for rival in &mut self.rivals {
            rival.catch_up(&self.sample);
        }
        let beats_usual = |Candidate { score, description, .. }: &&Candidate| {
            let gain = score.points - usual.points;
            let leads_clearly = gain >= CLEAR_LEAD && gain * SMALLEST_SHARE >= score.points;
            let fits_kaypro = is_kaypro(description.id()) && score.is_flawless();
            let obeys_more = score.obeyed_codes() > usual.obeyed_codes();
            score.is_convincing() && (leads_clearly || fits_kaypro && obeys_more)
        };
        let mut winners = self.rivals.iter().filter(beats_usual);
        let best = winners.clone().map(|rival| rival.score.points).max()?;
        winners.find(|rival| best - rival.score.points < CLEAR_LEAD).map(|rival| &rival.description)
    }
}

/// One terminal, and how well it has read the sample.
struct Candidate {
    description: Description,
    /// Made when there is something to read.
    terminal: Option<Terminal>,
    bytes_read: usize,
    /// The bytes so far of the code that is arriving.
    code_length: usize,
    score: Score,
}

impl Candidate {
    fn new(description: Description) -> Self {
        Self { description, terminal: None, bytes_read: 0, code_length: 0, score: Score::default() }
    }

    fn catch_up(&mut self, sample: &[u8]) -> Score {
        for &byte in &sample[self.bytes_read..] {
            let terminal = self.terminal.get_or_insert_with(|| Terminal::new(&self.description));
            let reading = terminal.read(byte);
            self.code_length += 1;
            if reading == Reading::Pending {
                continue;
            }
            let length = std::mem::take(&mut self.code_length);
            // A byte from 80h up is as often a letter of some code page as a code with parity.
            // Only UTF-8 has rules that such a byte can break.
            let is_telling = byte.is_ascii() || self.description.model == Model::XtermColor;
            if length > 1 || (is_telling && !ON_EVERY_TERMINAL.contains(&byte)) {
                self.score.count(reading, length);
            }
        }
        self.bytes_read = sample.len();
        self.score
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Score {
    points: i32,
    /// Addresses, and obeyed codes of three bytes or more. Shorter codes mean something on many
    /// terminals.
    distinctive_codes: i32,
    short_codes: i32,
    swallowed_codes: i32,
    unknown_codes: i32,
}

impl Score {
    fn count(&mut self, reading: Reading, length: usize) {
        let (points, counter) = match (reading, length) {
            (Reading::Pending | Reading::Text, _) => return,
            (Reading::Address, _) => (4, &mut self.distinctive_codes),
            (Reading::Obeyed, 3..) => (3, &mut self.distinctive_codes),
            (Reading::Obeyed, 1) => (1, &mut self.short_codes),
            (Reading::Obeyed | Reading::ObeyedWithAnyBytes, _) => (2, &mut self.short_codes),
            (Reading::Swallowed, _) => (-2, &mut self.swallowed_codes),
            (Reading::Unknown, _) => (-2, &mut self.unknown_codes),
        };
        self.points += points;
        *counter += 1;
    }

    fn obeyed_codes(self) -> i32 {
        self.distinctive_codes + self.short_codes
    }

    fn is_flawless(self) -> bool {
        self.unknown_codes + self.swallowed_codes == 0
    }

    /// Whether a terminal that obeyed each of the other codes too would still have no clear lead.
    fn has_only_stray_codes(self) -> bool {
        const MOST_GAINED_BY_A_CODE: i32 = 6;
        let most_gained = MOST_GAINED_BY_A_CODE * (self.unknown_codes + self.swallowed_codes);
        self.distinctive_codes > 0 && most_gained > 0 && most_gained * SMALLEST_SHARE < self.points
    }

    fn is_in_doubt(self) -> bool {
        self.unknown_codes + self.swallowed_codes > 0
            || (self.distinctive_codes == 0 && self.short_codes > 0)
    }

    /// Whether the terminal reads the output too well for chance. Noise is not convincing on any.
    fn is_convincing(self) -> bool {
        self.distinctive_codes * 2 > self.unknown_codes
    }
}
