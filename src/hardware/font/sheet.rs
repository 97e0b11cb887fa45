//! The text format of the files in `fonts/`: bands, each a line of characters above their pictures,
//! with blank lines between. Sheets are compiled in, and a test checks that they are well formed.

use super::CellDots;

/// Every character of a sheet, with its picture at the top left of a cell.
pub(super) fn glyphs(sheet: &str) -> impl Iterator<Item = (char, CellDots)> {
    bands(sheet).flat_map(|(characters, lines)| {
        characters.into_iter().enumerate().map(move |(place, character)| {
            let mut dots = CellDots::default();
            for (row, line) in dots.iter_mut().zip(&lines) {
                let picture = line.split(' ').nth(place).unwrap_or_default();
                *row = picture.bytes().rfold(0, |row, dot| row >> 1 | u16::from(dot == b'#') << 15);
            }
            (character, dots)
        })
    })
}

fn bands(sheet: &str) -> impl Iterator<Item = (Vec<char>, Vec<&str>)> {
    let mut lines = sheet.lines();
    std::iter::from_fn(move || {
        let heading = lines.find(|line| !line.is_empty())?;
        let pictures = lines.by_ref().take_while(|line| !line.is_empty());
        Some((heading.chars().filter(|&character| character != ' ').collect(), pictures.collect()))
    })
}

/// Panics unless every picture is `width` by `height`, and no character comes twice.
#[cfg(test)]
pub(super) fn assert_well_formed(
    sheet: &str,
    width: usize,
    height: std::ops::RangeInclusive<usize>,
) {
    let mut seen = std::collections::BTreeSet::new();
    for (characters, lines) in bands(sheet) {
        assert!(height.contains(&lines.len()), "rows under {characters:?}");
        assert!(characters.iter().all(|&c| seen.insert(c)), "a repeat in {characters:?}");
        let shape = vec![".".repeat(width); characters.len()].join(" ");
        for line in lines {
            assert_eq!(line.replace('#', "."), shape, "under {characters:?}");
        }
    }
}
