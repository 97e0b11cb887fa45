//! The box with the notice, the question and its buttons.

use super::{
    GOLD,
    lettering::LetterStyle,
    palette::PaletteColour::{self, *},
    panel::{columns, row},
    scaled_canvas::{ScaledCanvas, inset},
    wheel,
};
use crate::{
    hardware::{Key, adapter::Rect},
    machine::ClickArea,
    programs::wf::{
        rules::WfGame,
        scene::{ACCEPT_NAME, Mood, Prompt, PromptButton, Scene, TypedLine, key_phrases},
    },
    text::{self, LongWords},
};

const BUTTON_FACE: &[PaletteColour] = &[White, Yellow, Yellow, Yellow, Orange];

impl ScaledCanvas<'_> {
    /// Three rows: the notice, the question, and the choices or what has been typed.
    pub fn prompt(&mut self, area: Rect, scene: &Scene, game: Option<&WfGame>) -> Vec<ClickArea> {
        let mut areas = Vec::new();
        let inside = inset(self.plaque(area, GOLD, &[Night]), 2, 1);
        let (prompt, question) = (scene.asking(), scene.asking().question(game));
        let ink = match scene.notice.mood {
            Mood::Plain => Sky,
            Mood::Good => Yellow,
            Mood::Bad => Pink,
        };
        let notice = text::wrap(&scene.notice.text, inside.width as usize / 8, LongWords::Keep);
        for (index, line) in (0..2).zip(&notice) {
            areas.extend(self.write_clickable(row(inside, index, 3), line, ink));
        }
        let [middle, bottom] = [1, 2].map(|index| row(inside, index, 3));
        // A long notice takes the question's row, and the question the row below if that is free.
        let is_full =
            matches!(prompt, Prompt::Move | Prompt::Players(_)) || prompt.typed().is_some();
        if notice.len() == 1 || !is_full {
            let line = if notice.len() == 1 { middle } else { bottom };
            areas.extend(self.write_clickable(line, &question, White));
        }
        match prompt {
            Prompt::Spinning => {
                self.readout(Rect { height: middle.height + bottom.height, ..middle }, scene)
            }
            _ if notice.len() > 1 && !is_full => {}
            Prompt::Consonant(_) => self.readout(columns(bottom, 1, 3, 4), scene),
            _ => areas.extend(self.buttons(bottom, &scene.buttons(game), *prompt == Prompt::Move)),
        }
        match prompt.typed() {
            Some(typed) if prompt.is_for_name() => {
                self.typed_line(columns(bottom, 0, 3, 4), typed);
                let place = inset(columns(bottom, 3, 4, 4), 2, 0);
                self.rounded_box(place, 5.0, BUTTON_FACE);
                self.write_centred(place, ACCEPT_NAME, Black);
                areas.push(ClickArea::pixels(place, [Key::ENTER]));
            }
            Some(typed) => self.typed_line(bottom, typed),
            None => {}
        }
        areas
    }

    /// Writes a centred line, and returns the areas of its [key phrases](key_phrases).
    pub fn write_clickable(
        &mut self,
        area: Rect,
        text: &str,
        ink: PaletteColour,
    ) -> Vec<ClickArea> {
        self.write_centred(area, text, ink);
        let left = area.x + (area.width - 8 * text.chars().count() as i32).max(0) / 2;
        let phrases = key_phrases(text).map(|(place, key)| {
            let (x, width) = (left + 8 * place.start as i32, 8 * place.len() as i32);
            ClickArea::pixels(Rect { x, width, ..area }, [key])
        });
        phrases.collect()
    }

    /// A long line scrolls, to keep the cursor in view.
    fn typed_line(&mut self, area: Rect, typed: &TypedLine) {
        let line = inset(area, 4, 0);
        let hidden = (typed.cursor + 1).saturating_sub(line.width as usize / 8);
        let is_at_end = typed.cursor == typed.text.chars().count();
        let shown = typed.text.chars().skip(hidden).chain(is_at_end.then_some('_'));
        self.rounded_box(area, 3.0, &[White]);
        self.write(line, &shown.collect::<String>(), Black);
        if !is_at_end {
            let x = line.x + 8 * (typed.cursor - hidden) as i32;
            self.fill(Rect::new(x, area.y + area.height - 3, 8, 2), Black);
        }
    }

    /// Keys alone are drawn as key caps, and words as buttons that fill the row.
    fn buttons(&mut self, area: Rect, buttons: &[PromptButton], are_moves: bool) -> Vec<ClickArea> {
        const MOVE_WIDTHS: [i32; 4] = [11, 16, 8, 8];
        let are_caps = buttons.iter().all(|button| button.rest.is_empty());
        let widths: Vec<_> = if are_moves {
            MOVE_WIDTHS.into()
        } else {
            buttons.iter().map(|button| button.label().len() as i32 + 2).collect()
        };
        let caps_width = self.point(34.0, 0.0).x * buttons.len() as i32;
        let area = if are_caps { inset(area, (area.width - caps_width) / 2, 0) } else { area };
        let (mut left, total) = (0, widths.iter().sum());
        let mut areas = Vec::new();
        for (button, width) in buttons.iter().zip(widths) {
            let place = inset(columns(area, left, left + width, total), 2 + i32::from(are_caps), 0);
            let (face, ink) =
                if button.is_enabled { (BUTTON_FACE, Black) } else { (&[Navy][..], Blue) };
            self.rounded_box(place, 5.0, face);
            if are_caps {
                let key = button.key.to_string();
                self.headline(inset(place, 2, place.height / 5), &key, LetterStyle::Flat(ink));
            } else {
                self.write_centred(place, &button.label(), ink);
            }
            areas.push(ClickArea::pixels(place, [Key::char(button.key)]));
            left += width;
        }
        areas
    }

    /// The wedge that is passing the pointer, large.
    fn readout(&mut self, area: Rect, scene: &Scene) {
        let area = columns(area, 1, 4, 5);
        let (ground, ink) = self.either(wheel::colours(scene.wheel.index()), (Black, White));
        let inside = self.plaque(area, &[White], &[ground]);
        self.headline(
            inset(inside, 4, inside.height / 7),
            &scene.wheel.wedge().label(),
            LetterStyle::Flat(ink),
        );
    }
}
