//! Reads a description's `face`: the name of a built-in one, or a table of what differs.

use super::values::{Item, suggest};
use crate::{
    Result,
    hardware::{
        CursorShape, Font, Note, Phosphor,
        face::{BlinkRate, Face, PC, UnderCursor, usual_cursor_lines, usual_underline},
        font::{CellSize, DotShape, Letters, MAX_HEIGHT, MAX_WIDTH, TYPEFACES},
    },
    text,
};
use std::{ops::RangeInclusive, sync::Arc};

/// Loads a font file, given its name as written and the origin of the description that names it.
pub(crate) type LoadFont<'a> = dyn FnMut(&str, &str) -> Result<Font> + 'a;

/// The keys that decide the cell. They are read first, since other keys are measured against it.
const LETTERING_KEYS: [&str; 5] = ["like", "typeface", "font", "dots", "cell"];
#[rustfmt::skip]
const OTHER_KEYS: [&str; 20] = [
    "narrow_width", "top", "rows", "columns", "aspect", "frames_per_second", "phosphor",
    "underline", "hidden_keeps_underline", "text_blink", "blink_dims", "cursor", "cursor_lines",
    "cursor_blink", "cursor_dims", "under_cursor", "top_status", "bottom_status", "bell", "click",
];
const NOTE_KEYS: [&str; 3] = ["hertz", "second_hertz", "milliseconds"];

fn keys() -> impl Iterator<Item = &'static str> {
    LETTERING_KEYS.into_iter().chain(OTHER_KEYS)
}

/// Changes `face`, which is the base's, as `item` says.
pub(super) fn read(face: &mut Face, item: &Item, origin: &str, load: &mut LoadFont) -> Result<()> {
    if item.text().is_ok() {
        *face = named(item)?;
        return Ok(());
    }
    let entries = item.table()?;
    for (index, entry) in entries.iter().enumerate() {
        entry.is_new(&entries[..index])?;
        if !keys().any(|key| key == entry.key) {
            return Err(super::read::not_in_table("face", entry, &keys().collect::<Vec<_>>()));
        }
    }
    if let Some(like) = find(&entries, "like") {
        *face = named(like)?;
    }
    read_lettering(face, &entries, &mut |name| load(name, origin))?;
    let mut others = entries.iter().filter(|entry| OTHER_KEYS.contains(&entry.key.as_str()));
    others.try_for_each(|entry| set(face, entry))
}

fn find<'a, 'b>(entries: &'a [Item<'b>], key: &str) -> Option<&'a Item<'b>> {
    entries.iter().find(|entry| entry.key == key)
}

fn named(item: &Item) -> Result<Face> {
    let name = item.text()?.trim();
    Face::named(name).ok_or_else(|| {
        let remedy = suggest(name, Face::names(), "name a built-in terminal, or \"pc\"");
        item.error(format!("there is no face `{name}`; {remedy}"))
    })
}

fn read_lettering(
    face: &mut Face,
    entries: &[Item],
    load: &mut dyn FnMut(&str) -> Result<Font>,
) -> Result<()> {
    let old = face.lettering.clone();
    let lettering = &mut face.lettering;
    if let Some(item) = find(entries, "dots") {
        use DotShape::*;
        lettering.dots =
            item.choice(&[("plain", Plain), ("stretched", Stretched), ("half", Half)])?;
    }
    match (find(entries, "typeface"), find(entries, "font")) {
        (Some(_), Some(font)) => {
            return Err(font.key_error("`font` and `typeface` both give the letters; keep one"));
        }
        (Some(item), None) => {
            let typefaces = TYPEFACES.iter().map(|typeface| (typeface.name, Some(typeface)));
            let choices: Vec<_> = typefaces.chain([(PC, None)]).collect();
            lettering.letters = item.choice(&choices)?.map_or(Letters::Pc, Letters::Typeface);
        }
        (None, Some(item)) => {
            let font = load(item.text()?.trim()).map_err(|error| item.error(error.to_string()))?;
            lettering.cell.height = font.height();
            lettering.letters = Letters::File(Arc::new(font));
        }
        (None, None) => {}
    }
    let least = lettering.least_cell();
    if let Some(item) = find(entries, "cell") {
        let [width, height] = pair(item, 1..=255, "[7, 9]")?;
        if !(least.width..=MAX_WIDTH).contains(&width)
            || !(least.height..=MAX_HEIGHT).contains(&height)
        {
            return Err(item.error(format!(
                "these letters need a cell from [{}, {}] to [{MAX_WIDTH}, {MAX_HEIGHT}]; \
                 change `cell`, or the letters",
                least.width, least.height
            )));
        }
        lettering.cell = CellSize { width, height };
    } else if *lettering != old {
        // A gap of one dot keeps neighbouring letters apart.
        let gap = if lettering.dots == DotShape::Half { 2 } else { 1 };
        lettering.cell.width = lettering.cell.width.max(least.width + gap).min(MAX_WIDTH);
        lettering.cell.height = lettering.cell.height.max(least.height);
    }

    // What was measured against the old cell does not suit a new one.
    let CellSize { width, height } = lettering.cell;
    if *lettering != old {
        lettering.top = None;
    }
    if width != old.cell.width || face.narrow_width < least.width {
        face.narrow_width = width;
    }
    if height != old.cell.height {
        (face.underline, face.cursor_lines) = (usual_underline(height), usual_cursor_lines(height));
    }
    Ok(())
}

fn set(face: &mut Face, item: &Item) -> Result<()> {
    let (cell, least) = (face.lettering.cell, face.lettering.least_cell());
    let lines = 0..=cell.height - 1;
    let blink_rate = || pair(item, 1..=255, "[16, 16]").map(|[on, off]| BlinkRate { on, off });
    match item.key.as_str() {
        "narrow_width" => {
            face.narrow_width = item.number(least.width..=MAX_WIDTH, &least.width.to_string())?;
        }
        "top" => face.lettering.top = Some(item.number(0..=cell.height - least.height, "0")?),
        "rows" => face.rows = item.number(1..=255, "24")?,
        "columns" => face.columns = item.number(1..=255, "80")?,
        "aspect" => {
            let [width, height] = pair(item, 1..=255, "[4, 3]")?;
            if width > 3 * height || height > 3 * width {
                return Err(item.error("no tube had that shape; keep `aspect` within 3 to 1"));
            }
            face.aspect = [width, height];
        }
        "frames_per_second" => face.frames_per_second = item.number(25..=120, "60")? as f64,
        "phosphor" => face.phosphor = item.choice(Phosphor::NAMES)?,
        "underline" => face.underline = item.number(lines.clone(), &lines.end().to_string())?,
        "hidden_keeps_underline" => face.hidden_keeps_underline = item.flag()?,
        "text_blink" => face.text_blink = blink_rate()?,
        "blink_dims" => face.blink_dims = item.flag()?,
        "cursor" => {
            face.cursor = item.choice(&[
                ("blinking_block", CursorShape::BlinkingBlock),
                ("steady_block", CursorShape::SteadyBlock),
                ("blinking_underline", CursorShape::BlinkingUnderline),
                ("steady_underline", CursorShape::SteadyUnderline),
            ])?;
        }
        "cursor_lines" => {
            let [one, other] = pair(item, lines.clone(), &format!("[{0}, {0}]", lines.end()))?;
            face.cursor_lines = one.min(other)..one.max(other) + 1;
        }
        "cursor_blink" => face.cursor_blink = blink_rate()?,
        "cursor_dims" => face.cursor_dims = item.flag()?,
        "under_cursor" => {
            use UnderCursor::*;
            face.under_cursor =
                item.choice(&[("stays", Stays), ("vanishes", Vanishes), ("blinks", Blinks)])?;
        }
        "top_status" if item.is_false() => face.top_status = None,
        "top_status" => face.top_status = Some(text::printable(item.text()?).into()),
        "bottom_status" if item.is_false() => face.bottom_status = None,
        "bottom_status" => face.bottom_status = Some(text::printable(item.text()?).into()),
        "bell" => face.bell = note(item)?,
        "click" => face.click = note(item)?,
        _ => unreachable!("every one of OTHER_KEYS is read above"),
    }
    Ok(())
}

fn pair(item: &Item, range: RangeInclusive<usize>, example: &str) -> Result<[usize; 2]> {
    match item.list().as_deref() {
        Ok([first, second]) => {
            Ok([first.number(range.clone(), example)?, second.number(range, example)?])
        }
        _ => Err(item.expected("two numbers", example)),
    }
}

fn note(item: &Item) -> Result<Note> {
    let wrong = |at: &Item| {
        let key = item.key_as_written;
        at.error(format!(
            "`{key}` takes a pitch and a length; \
             write it like {key} = {{ hertz = 1000, milliseconds = 200 }}"
        ))
    };
    let entries = item.table().map_err(|_| wrong(item))?;
    if let Some(unknown) = entries.iter().find(|entry| !NOTE_KEYS.contains(&entry.key.as_str())) {
        return Err(wrong(unknown));
    }
    let [Some(hertz), second, Some(length)] = NOTE_KEYS.map(|key| find(&entries, key)) else {
        return Err(wrong(item));
    };
    let pitch = |item: &Item| item.number(20..=20_000, "1000").map(|hertz| hertz as f64);
    let note = Note::tone(pitch(hertz)?, length.number(0..=2000, "200")? as u64);
    second.map_or(Ok(note), |second| Ok(note.mixed_with(pitch(second)?)))
}

#[test]
fn the_manual_names_every_key_typeface_and_face() {
    let manuals =
        [include_str!("../../../../docs/faces.md"), include_str!("../../../../fonts/README.md")];
    let typefaces = TYPEFACES.iter().map(|typeface| typeface.name);
    for name in keys().chain(typefaces).chain(Face::names()) {
        assert!(manuals.iter().any(|manual| manual.contains(&format!("`{name}`"))), "{name}");
    }
}
