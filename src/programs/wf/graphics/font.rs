//! The big font: the paths of a round pen, from `fonts/wf-big.txt`.

use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

const SOURCE: &str = include_str!("../../../../fonts/wf-big.txt");

/// The distance from the top of a capital to its foot, along the middle of the pen.
pub(super) const HEIGHT: f32 = 26.0;
const SPACE_WIDTH: f32 = 4.0;

pub(super) type PenPoint = (f32, f32);

#[derive(Clone, Copy, Debug)]
struct Node {
    at: PenPoint,
    kind: NodeKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum NodeKind {
    Start,
    Reached,
    /// The pen curves past it.
    Corner,
}

#[derive(Clone, Debug, Default)]
pub(super) struct LetterShape {
    nodes: Vec<Node>,
    pub width: f32,
}

static SHAPES: LazyLock<Vec<(char, LetterShape)>> =
    LazyLock::new(|| SOURCE.lines().filter_map(parse).collect());

/// `None` for a comment, which unlike the line for `#` has one space after it.
fn parse(line: &str) -> Option<(char, LetterShape)> {
    let (name, paths) = line.split_once("  ")?;
    let character = match name.strip_prefix("U+") {
        Some(number) => char::from_u32(u32::from_str_radix(number, 16).ok()?)?,
        None => name.parse().ok()?,
    };
    let (mut shape, mut kind) = (LetterShape::default(), NodeKind::Start);
    for word in paths.split(' ') {
        if word == "|" {
            kind = NodeKind::Start;
            continue;
        }
        let (word, this) =
            word.strip_prefix('~').map_or((word, kind), |word| (word, NodeKind::Corner));
        let (x, y) = word.split_once(',')?;
        let at = (f32::from(x.parse::<i8>().ok()?), f32::from(y.parse::<i8>().ok()?));
        shape.nodes.push(Node { at, kind: this });
        (shape.width, kind) = (shape.width.max(at.0), NodeKind::Reached);
    }
    Some((character, shape))
}

fn find(character: char) -> Option<&'static LetterShape> {
    SHAPES.iter().find(|(known, _)| *known == character).map(|(_, shape)| shape)
}

impl LetterShape {
    /// The shape of a capital, digit or mark, with its accent if the font has that.
    pub fn of(character: char) -> Option<Self> {
        if character == ' ' {
            return Some(Self { nodes: Vec::new(), width: SPACE_WIDTH });
        }
        if let Some(shape) = find(character) {
            return Some(shape.clone());
        }
        let mut parts = character.nfd();
        let mut shape = find(parts.next()?)?.clone();
        if let Some(accent) = parts.next().and_then(find) {
            let middle = shape.width / 2.0;
            shape.nodes.extend(
                accent
                    .nodes
                    .iter()
                    .map(|&node| Node { at: (node.at.0 + middle, node.at.1), ..node }),
            );
            // Shrink the letter, so that it fits the tile with its accent.
            let (scale, shift) = if accent.nodes[0].at.1 < 0.0 { (0.8, 5.2) } else { (0.9, 0.0) };
            shape.nodes.iter_mut().for_each(|node| node.at.1 = node.at.1 * scale + shift);
        }
        Some(shape)
    }

    /// The straight strokes that trace it once `place` has moved its points, each curve in `steps`.
    pub fn strokes(
        &self,
        place: impl Fn(PenPoint) -> PenPoint,
        steps: usize,
    ) -> Vec<(PenPoint, PenPoint)> {
        /// The weight of a curve's control point: 0.707 would give a quarter of an ellipse, and this is a little squarer.
        const WEIGHT: f32 = 0.8;
        let mut strokes = Vec::with_capacity(self.nodes.len() * steps);
        let (mut pen, mut corner) = ((0.0, 0.0), None);
        for node in &self.nodes {
            let to = place(node.at);
            match (node.kind, corner.take()) {
                (NodeKind::Start, _) => pen = to,
                (NodeKind::Corner, _) => corner = Some(to),
                (NodeKind::Reached, None) => strokes.push((std::mem::replace(&mut pen, to), to)),
                (NodeKind::Reached, Some(corner)) => {
                    let from = pen;
                    for step in 1..=steps {
                        let t = step as f32 / steps as f32;
                        let [a, b, c] =
                            [(1.0 - t) * (1.0 - t), 2.0 * WEIGHT * t * (1.0 - t), t * t];
                        let mix = |from: f32, corner: f32, to: f32| {
                            (a * from + b * corner + c * to) / (a + b + c)
                        };
                        let next = (mix(from.0, corner.0, to.0), mix(from.1, corner.1, to.1));
                        strokes.push((std::mem::replace(&mut pen, next), next));
                    }
                }
            }
        }
        strokes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::programs::wf::puzzle::{Category, Puzzle};

    #[test]
    fn every_line_is_a_comment_or_a_shape() {
        let is_comment =
            |line: &str| line == "#" || line.starts_with("# ") && !line.starts_with("#  ");
        for line in SOURCE.lines().filter(|line| !line.is_empty()) {
            assert_eq!(parse(line).is_none(), is_comment(line), "{line}");
        }
    }

    #[test]
    fn whatever_a_puzzle_may_hold_has_a_shape() {
        for character in '\0'..='\u{2fff}' {
            if let Ok(puzzle) = Puzzle::new(Category::Thing, &format!("a {character}")) {
                assert!(
                    puzzle.text().chars().all(|shown| LetterShape::of(shown).is_some()),
                    "{character:?}"
                );
            }
        }
    }
}
