//! Mending a move whose row and column are swapped, or whose offsets are wrong.

use super::{
    dialogue::{Asked, Dialogue},
    trials::{self, Basics, MOST_MOVES, Outcome},
};
use crate::hardware::terminal::{Code, Field, Form, Piece};

/// Where the star is sent. Swapped, or off by a few, it is still in the grid.
const STAR_ROW: usize = 7;
const STAR_COLUMN: usize = 13;
const GRID_ROWS: usize = 17;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
const FIRST_LETTER_COLUMN: usize = 3;

/// The move, mended by where it puts a star, if that is near the right place.
pub(super) fn by_star(dialogue: &mut Dialogue, basics: &Basics) -> Asked<Option<Code>> {
    basics.clear_screen(dialogue)?;
    for row in 0..GRID_ROWS {
        dialogue.send(format!("{:2} {LETTERS}\r\n", row + 1))?;
    }
    basics.put(dialogue, STAR_ROW, STAR_COLUMN, "*")?;
    dialogue.send("\r\n".repeat(GRID_ROWS))?;
    let question = "Is there a * in the grid? Type its line's number and the letter \
                    just before it, like 5k. If there is none, type n.";
    let Some(seen) = dialogue.ask(question, place_of_star)? else { return Ok(None) };
    let Some(moves) = aimed(&basics.moves, seen).filter(|mended| *mended != basics.moves) else {
        return Ok(None);
    };
    let mended = Basics { moves, clear: basics.clear.clone() };
    Ok(trials::hits_boxes(dialogue, &mended)?.then_some(mended.moves))
}

/// The move with each usual offset, in both orders, for when it is too far off to show a star.
pub(super) fn by_usual_offsets(dialogue: &mut Dialogue, basics: &Basics) -> Asked<Option<Code>> {
    let forms = [32, 0, 64, 96, 31].map(|offset| (offset, Form::Byte));
    let forms =
        forms.into_iter().chain([(1, Form::Decimal), (1, Form::Digits(2)), (1, Form::Digits(3))]);
    let variants = forms.flat_map(|(offset, form)| {
        [false, true].map(|swaps| {
            with_numbers(&basics.moves, |field, _, _| {
                Some((swapped_if(swaps, field), offset, form))
            })
        })
    });
    let variants = Vec::from_iter(variants.flatten().filter(|code| *code != basics.moves));
    let variants = Vec::from_iter(variants.iter().take(MOST_MOVES));
    let Outcome::Works(index) = trials::which_move(dialogue, &variants)? else { return Ok(None) };
    let nearer = Basics { moves: variants[index].clone(), clear: basics.clear.clone() };
    if trials::hits_boxes(dialogue, &nearer)? {
        return Ok(Some(nearer.moves));
    }
    by_star(dialogue, &nearer)
}

fn place_of_star(answer: &str) -> Result<Option<(usize, usize)>, String> {
    let answer = answer.to_ascii_lowercase().replace([' ', ','], "");
    if matches!(&answer[..], "n" | "no" | "none") {
        return Ok(None);
    }
    let digits = answer.trim_end_matches(|c: char| c.is_ascii_lowercase());
    let letter = Some(&answer[digits.len()..]).filter(|letter| letter.len() == 1);
    match (digits.parse(), letter.and_then(|letter| LETTERS.find(letter))) {
        (Ok(line @ 1..=GRID_ROWS), Some(index)) => {
            Ok(Some((line - 1, FIRST_LETTER_COLUMN + index + 1)))
        }
        _ => Err("Type a number and a letter, like 5k, or type n.".into()),
    }
}

/// The move that would have put the star in its place.
fn aimed(moves: &Code, (row, column): (usize, usize)) -> Option<Code> {
    let miss = |row: usize, column: usize| row.abs_diff(STAR_ROW) + column.abs_diff(STAR_COLUMN);
    let swaps = miss(column, row) < miss(row, column);
    with_numbers(moves, |field, offset, form| {
        let sent = if field == Field::Row { STAR_ROW } else { STAR_COLUMN };
        let field = swapped_if(swaps, field);
        let seen = if field == Field::Row { row } else { column };
        let offset = (usize::from(offset) + sent).checked_sub(seen)?;
        Some((field, offset.try_into().ok()?, form))
    })
}

fn swapped_if(swaps: bool, field: Field) -> Field {
    if (field == Field::Row) == swaps { Field::Column } else { Field::Row }
}

fn with_numbers(
    code: &Code,
    change: impl Fn(Field, u8, Form) -> Option<(Field, u8, Form)>,
) -> Option<Code> {
    let pieces = code.pieces().iter().map(|&piece| match piece {
        Piece::Number { field, offset, form } => change(field, offset, form)
            .map(|(field, offset, form)| Piece::Number { field, offset, form }),
        _ => Some(piece),
    });
    pieces.collect::<Option<_>>().map(Code::from_pieces)
}
