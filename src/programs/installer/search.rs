//! Finding clear and move with no handbook.
//!
//! Each question tries every code that is safe on all the families that are still possible. The
//! three commonest moves each harm another of the three families, so the search starts with signs:
//! codes that only go home.

use super::{
    dialogue::{Asked, Dialogue},
    families::{FAMILIES, Family, distinct, is_safe},
    findings::Findings,
    mend,
    trials::{self, Basics, MOST_CLEARS, MOST_MOVES, Outcome},
};
use crate::hardware::terminal::{Action, Code, Values};

const WARNING: &str = "
I will send codes that other terminals use, and ask what you see. Stray letters and odd jumps do \
no harm, and I avoid the codes that are known to lock a keyboard or change a set-up.

If the screen or the keyboard sticks all the same, switch the terminal off and on, and press \
Return to see the question again. Answer s, for stuck, if it asks for a number, or else n.

Press Return to start.";

/// After this many moves that seemed to work and led nowhere, the pictures cannot be trusted.
const MOST_LEADS: usize = 3;

type Families = Vec<&'static Family>;

/// The codes, and the families that the terminal may be of. `None` if no family fits.
pub(super) fn search(
    dialogue: &mut Dialogue,
    findings: &mut Findings,
) -> Asked<Option<(Basics, Families)>> {
    dialogue.ask(WARNING, |_| Ok(()))?;
    let mut search = MoveSearch { untried: FAMILIES.iter().collect(), signs: Vec::new() };
    for _ in 0..MOST_LEADS {
        let Some(mut families) = search.next_move(dialogue)? else { break };
        let moves = families[0].moves();
        findings.set_code(Action::Move, moves);
        if let Some(clear) = find_clear(dialogue, moves, &mut families)? {
            findings.set_code(Action::Clear, &clear);
            let basics = Basics { clear, moves: moves.clone() };
            if let Some(basics) = confirmed(dialogue, basics)? {
                return Ok(Some((basics, families)));
            }
        }
        *findings = Findings::new();
    }
    Ok(None)
}

struct MoveSearch {
    /// The families whose move has not been ruled out.
    untried: Families,
    /// Each sign that was tried, and whether the terminal obeyed it.
    signs: Vec<(&'static Code, bool)>,
}

impl MoveSearch {
    /// The families that have the next move to work.
    fn next_move(&mut self, dialogue: &mut Dialogue) -> Asked<Option<Families>> {
        let mut most = MOST_MOVES;
        loop {
            let possible = self.possible();
            if let Some(sign) = self.sign_to_try(&possible) {
                self.signs.push((sign, trials::goes_home(dialogue, sign)?));
                continue;
            }
            let batch = self.moves_to_try(&possible, most);
            if batch.is_empty() {
                return Ok(None);
            }
            match trials::which_move(dialogue, &batch)? {
                Outcome::Works(index) => {
                    let found =
                        self.untried.extract_if(.., |family| family.moves() == batch[index]);
                    return Ok(Some(found.collect()));
                }
                Outcome::Stuck if batch.len() > 1 => most = batch.len() / 2,
                _ => {
                    self.untried.retain(|family| !batch.contains(&family.moves()));
                    most = (most * 2).min(MOST_MOVES);
                }
            }
        }
    }

    fn possible(&self) -> Families {
        let agrees = |family: &&Family| {
            self.signs.iter().all(|&(sign, obeyed)| (family.sign.as_ref() == Some(sign)) == obeyed)
        };
        self.untried.iter().copied().filter(agrees).collect()
    }

    /// A sign, if the likeliest move cannot yet be tried.
    fn sign_to_try(&self, possible: &Families) -> Option<&'static Code> {
        if is_safe(&trials::mark(possible.first()?.moves(), 1), possible) {
            return None;
        }
        let mut signs = possible.iter().filter_map(|&family| family.sign.as_ref());
        signs.find(|&sign| {
            self.signs.iter().all(|&(tried, _)| tried != sign)
                && is_safe(&sign.bytes(Values::NONE), possible)
        })
    }

    /// Common families come first, and then the rare ones that stand in their way. Not every member
    /// of a family obeys its sign, so in the end every move is tried.
    fn moves_to_try(&self, possible: &Families, most: usize) -> Vec<&'static Code> {
        let common = |families: &Families| only(families, |family| family.is_common);
        let is_in_the_way = |family: &Family| {
            let mut marks = common(&self.untried).into_iter().map(|it| trials::mark(it.moves(), 1));
            marks.any(|mark| !is_safe(&mark, &[family]))
        };
        let safe_moves = |families: Families| {
            let moves = families.into_iter().map(Family::moves);
            let safe = moves.filter(|moves| is_safe(&trials::mark(moves, 1), possible));
            Some(distinct(safe, most)).filter(|moves| !moves.is_empty())
        };
        safe_moves(common(possible))
            .or_else(|| safe_moves([only(possible, is_in_the_way), common(&self.untried)].concat()))
            .or_else(|| safe_moves(self.untried.clone()))
            .unwrap_or_default()
    }
}

fn only(families: &Families, is_wanted: impl Fn(&Family) -> bool) -> Families {
    families.iter().copied().filter(|family| is_wanted(family)).collect()
}

/// Also takes the families whose clear fails out of `families`, unless that would leave none.
fn find_clear(
    dialogue: &mut Dialogue,
    moves: &Code,
    families: &mut Families,
) -> Asked<Option<Code>> {
    let line_feeds = vec![b'\n'; trials::BLANKING_LINES];
    let by_scrolling = Code::from_bytes(&[line_feeds, moves.bytes(Values::NONE)].concat());
    let (mut failed, mut most) = (Vec::new(), MOST_CLEARS);
    let remaining = |families: &Families, failed: &[&Code]| {
        let left = only(families, |family| !failed.contains(&family.clear()));
        if left.is_empty() { families.clone() } else { left }
    };
    loop {
        let possible = remaining(families, &failed);
        let is_common = |family: &&Family| family.is_common;
        let clears = |families: Families| Vec::from_iter(families.into_iter().map(Family::clear));
        // Makers mixed one family's move with another's clear. Scrolling is the last resort.
        let mut others = clears(FAMILIES.iter().filter(is_common).collect());
        others.push(&by_scrolling);
        let rounds = [clears(only(&possible, |it| it.is_common)), clears(possible.clone()), others];
        let is_worth_trying = |clear: &&Code| {
            !failed.contains(clear) && is_safe(&clear.bytes(Values::NONE), &possible)
        };
        let batches = rounds.map(|round| distinct(round.into_iter().filter(is_worth_trying), most));
        let Some(batch) = batches.into_iter().find(|batch| !batch.is_empty()) else {
            return Ok(None);
        };
        match trials::which_clear(dialogue, moves, &batch)? {
            Outcome::Works(index) => {
                failed.extend(&batch[..index]);
                *families = remaining(families, &failed);
                return Ok(Some(batch[index].clone()));
            }
            Outcome::Stuck if batch.len() > 1 => most = batch.len() / 2,
            _ => failed.extend(batch),
        }
    }
}

/// The codes once they draw in the right places, if they can be made to.
fn confirmed(dialogue: &mut Dialogue, mut basics: Basics) -> Asked<Option<Basics>> {
    if trials::hits_boxes(dialogue, &basics)? {
        return Ok(Some(basics));
    }
    if trials::goes_home(dialogue, &basics.clear)? {
        return Ok(mend::by_star(dialogue, &basics)?.map(|moves| Basics { moves, ..basics }));
    }
    let codes = [&basics.clear, &basics.moves].map(|code| code.bytes(Values::NONE));
    basics.clear = Code::from_bytes(&codes.concat());
    Ok(trials::hits_boxes(dialogue, &basics)?.then_some(basics))
}
