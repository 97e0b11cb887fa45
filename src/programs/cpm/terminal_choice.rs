//! Which terminal each program is shown on: the user's choice, else the one in its patch area, else
//! the one that its output turns out to be for.

use crate::{
    Machine, Result,
    convert::which_terminal::{self, TerminalJudge},
    hardware::{Description, cp437},
    programs::guest,
    settings::descriptions,
};

/// Of a program's output, the last half of this at least is kept for a redraw.
const MOST_KEPT: usize = 1 << 18;

/// The terminal for a program that shows no need of another.
pub(crate) fn usual_terminal(machine: &Machine) -> Result<Description> {
    let name = machine.settings().terminal_or(guest::TERMINAL);
    descriptions::find(&*machine.files(), name, machine.folders())
}

/// Another terminal to change to, and the bytes that bring its screen up to date.
pub(super) struct Redraw {
    pub terminal: Description,
    pub bytes: Vec<u8>,
}

pub(super) struct TerminalChoice {
    shown: Description,
    watch: Option<OutputWatch>,
}

struct OutputWatch {
    judge: TerminalJudge,
    usual: Description,
    /// The text from before the program, and all that it has sent.
    output: Vec<u8>,
}

impl TerminalChoice {
    pub fn new(shown: Description) -> Self {
        Self { shown, watch: None }
    }

    pub fn start_program(&mut self, machine: &mut Machine, code: &[u8]) -> Result<Option<Redraw>> {
        let is_chosen = machine.settings().terminal_for_run().is_some();
        let patched_for = if is_chosen { None } else { which_terminal::patched_for(code) };
        let is_settled = is_chosen || patched_for.is_some();
        let terminal = patched_for.map_or_else(|| usual_terminal(machine), Ok)?;
        let bytes = text_before_cursor(machine);
        self.watch = (!is_settled).then(|| OutputWatch {
            judge: TerminalJudge::new(&terminal),
            usual: terminal.clone(),
            output: bytes.clone(),
        });
        let is_another = std::mem::replace(&mut self.shown, terminal.clone()) != terminal;
        Ok(is_another.then_some(Redraw { terminal, bytes }))
    }

    /// Judges bytes that are about to be shown. A redraw leaves them out.
    pub fn judge(&mut self, bytes: &[u8]) -> Option<Redraw> {
        let OutputWatch { judge, usual, output } = self.watch.as_mut()?;
        judge.add(bytes);
        let best = judge.better_terminal().unwrap_or(usual);
        let redraw = (best.id() != self.shown.id()).then(|| {
            self.shown = best.clone();
            Redraw { terminal: best.clone(), bytes: output.clone() }
        });
        if output.len() > MOST_KEPT {
            output.drain(..MOST_KEPT / 2);
        }
        output.extend(bytes);
        redraw
    }

    /// Gives the terminal that the program's output chose, if it chose one.
    pub fn end_program(&mut self) -> Option<&Description> {
        let watch = self.watch.take()?;
        (watch.usual.id() != self.shown.id()).then_some(&self.shown)
    }
}

/// The scrollback and the screen down to the cursor's row, as lines that any terminal can show.
fn text_before_cursor(machine: &mut Machine) -> Vec<u8> {
    let screen = machine.frame().screen().clone();
    let rows_below = screen.rows() - screen.cursor().row;
    let all = machine.device().history().unwrap_or(screen);
    let mut bytes = Vec::new();
    for row in 0..all.rows().saturating_sub(rows_below) {
        let codes = all.row(row).iter().map(|cell| cp437::to_ascii(cell.glyph().nearest_code()));
        bytes.extend(Vec::from_iter(codes).trim_ascii_end());
        bytes.extend(b"\r\n");
    }
    bytes
}
