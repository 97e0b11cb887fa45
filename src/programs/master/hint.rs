//! Knuth's strategy, from *The Computer as Master Mind* (1977).

use super::rules::{CodeBits, Colours, GuessScore, PEGS, PegCode, score};

pub(super) struct Hint {
    /// How many goals fit the scores so far.
    pub goals: usize,
    pub guess: PegCode,
}

/// The guess whose worst answer leaves the fewest goals: if several do, one that could be the
/// goal, then the first in colour order. `None` if the scores contradict each other.
pub(super) fn hint(colours: Colours, scored: &[(PegCode, GuessScore)]) -> Option<Hint> {
    let fits = |&goal: &PegCode| scored.iter().all(|&(guess, given)| score(goal, guess) == given);
    let (possible, impossible): (Vec<_>, Vec<_>) = colours.codes().partition(fits);
    let goals: Vec<_> = possible.iter().copied().map(CodeBits::of).collect();
    let (mut best, mut fewest) = (*possible.first()?, usize::MAX);
    for guess in possible.into_iter().chain(impossible) {
        if let Some(left) = worst_answer_below(fewest, CodeBits::of(guess), &goals) {
            (best, fewest) = (guess, left);
        }
    }
    Some(Hint { goals: goals.len(), guess: best })
}

/// Gives up as soon as some answer leaves `limit` goals.
fn worst_answer_below(limit: usize, guess: CodeBits, goals: &[CodeBits]) -> Option<usize> {
    let mut left = [[0; PEGS + 1]; PEGS + 1];
    for &goal in goals {
        let GuessScore { black, white } = guess.score(goal);
        left[black][white] += 1;
        if left[black][white] >= limit {
            return None;
        }
    }
    left.into_iter().flatten().max()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Guesses in all and in the worst game, over the goals that fit `scored`.
    fn follow(colours: Colours, scored: &mut Vec<(PegCode, GuessScore)>) -> (usize, usize) {
        let Some(Hint { goals, guess }) = hint(colours, scored) else { return (0, 0) };
        let (mut total, mut worst) = (goals, 0);
        for black in 0..PEGS {
            for white in 0..=PEGS - black {
                scored.push((guess, GuessScore { black, white }));
                let (guesses, longest) = follow(colours, scored);
                (total, worst) = (total + guesses, worst.max(longest));
                scored.pop();
            }
        }
        (total, worst + 1)
    }

    #[test]
    fn six_colours_take_knuths_5801_guesses_and_never_more_than_five() {
        assert_eq!(follow(Colours::first(6), &mut Vec::new()), (5_801, 5));
    }
}
