//! The panel beside the wheel: the category, the letters, the scores and the prompt.

use super::{
    GOLD,
    lettering::LetterStyle,
    palette::PaletteColour::{self, *},
    scaled_canvas::{ScaledCanvas, inset},
    wheel,
};
use crate::{
    hardware::adapter::Rect,
    programs::wf::{
        puzzle::{Category, Letter},
        rules::{Contestant, ROUNDS, WfGame},
        scene::{self, Mood, Prompt, Scene, TypedLine},
    },
    text::{self, LongWords},
};

const LEFT: i32 = 274;
const WIDTH: i32 = 360;

/// Each seat's colour, shaded from top to bottom.
pub(super) const SEATS: [[PaletteColour; 3]; 5] = [
    [Pink, Red, Red],
    [Yellow, Orange, Orange],
    [Sky, Blue, Blue],
    [Green, Green, Forest],
    [Pink, Purple, Purple],
];

/// One of `count` equal rows of an area.
pub(super) fn row(area: Rect, index: i32, count: i32) -> Rect {
    let [top, bottom] = [index, index + 1].map(|edge| area.height * edge / count);
    Rect { y: area.y + top, height: bottom - top, ..area }
}

/// The part of an area between two of `count` equal steps across it.
pub(super) fn columns(area: Rect, from: i32, to: i32, count: i32) -> Rect {
    let [left, right] = [from, to].map(|edge| area.width * edge / count);
    Rect { x: area.x + left, width: right - left, ..area }
}

impl ScaledCanvas<'_> {
    /// Draws the parts that depend only on the game: all but the prompt and the footer.
    pub fn panel(&mut self, game: &WfGame) {
        self.backdrop(self.area(LEFT, 219, WIDTH, 173));
        self.category(game);
        self.letters(game);
        let (area, count) = (self.area(LEFT, 281, WIDTH, 110), game.players().len() as i32);
        for (seat, player) in game.players().iter().enumerate() {
            let (place, in_turn) = (seat as i32, seat == game.turn());
            if count <= 3 {
                let left = 3 - count + 2 * place;
                self.podium(inset(columns(area, left, left + 2, 6), 1, 0), seat, player, in_turn);
            } else {
                self.score_row(row(area, place, count), seat, player, in_turn);
            }
        }
    }

    fn category(&mut self, game: &WfGame) {
        let face = self.either(&[Purple, Purple, Night][..], &[Black]);
        let inside = self.plaque(self.area(LEFT, 221, 262, 33), GOLD, face);
        match game.puzzle().category() {
            Category::Own(name) => self.write_centred(inset(inside, 4, 0), name, White),
            standard => {
                self.headline(self.within(inside, 5.0), standard.name(), LetterStyle::Flat(White))
            }
        }
        let inside = self.plaque(self.area(LEFT + 264, 221, WIDTH - 264, 33), GOLD, &[Night]);
        let label = format!("Round {}/{ROUNDS}", game.round());
        self.write_centred(inside, &label, Yellow);
    }

    /// A called letter stays in its place, dimmed.
    fn letters(&mut self, game: &WfGame) {
        let strip = self.area(LEFT + 1, 257, WIDTH - 2, 21);
        self.fill(inset(strip, -1, -1), Black);
        for (place, letter) in (0..).zip(Letter::all()) {
            let mut key = columns(strip, place, place + 1, 26);
            key.width -= 1;
            let (ground, ink) = match (game.called().has(letter), letter.is_vowel()) {
                (true, _) => (Night, Sky),
                (false, true) => (Yellow, Black),
                (false, false) => (White, Black),
            };
            self.fill(key, ground);
            self.write_centred(key, &letter.to_string(), ink);
        }
    }

    fn card(&mut self, area: Rect, seat: usize, in_turn: bool) -> Rect {
        match (in_turn, self.is_monochrome()) {
            (true, false) => self.plaque(area, &[White, Yellow], &SEATS[seat]),
            (false, false) => self.plaque(area, &SEATS[seat][1..2], &[Navy, Night]),
            (true, true) => self.plaque(area, &[White], &[White]),
            (false, true) => self.plaque(area, &[Red], &[Black]),
        }
    }

    /// The ink for small words on a card.
    fn card_ink(&self, seat: usize, in_turn: bool) -> PaletteColour {
        if in_turn && (self.is_monochrome() || SEATS[seat][1] == Orange) { Black } else { White }
    }

    fn points(&mut self, area: Rect, margin: f32, points: u32, in_turn: bool) {
        self.rounded_box(area, 4.0, &[Black]);
        let ink = if in_turn { Yellow } else { Silver };
        self.headline(self.within(area, margin), &points.to_string(), LetterStyle::Flat(ink));
    }

    fn podium(&mut self, area: Rect, seat: usize, player: &Contestant, in_turn: bool) {
        let inside = self.card(area, seat, in_turn);
        let (ink, window) =
            (self.card_ink(seat, in_turn), self.within(inset(inside, 0, inside.height / 4), 4.0));
        let name = self.within(Rect { height: window.y - inside.y, ..inside }, 7.0);
        let style =
            if ink == White { LetterStyle::Bordered(White, Black) } else { LetterStyle::Flat(ink) };
        self.headline(name, &player.name, style);
        self.points(window, 8.0, player.points, in_turn);
        self.write_centred(row(inset(inside, 2, 2), 3, 4), &format!("Bank {}", player.bank), ink);
    }

    fn score_row(&mut self, area: Rect, seat: usize, player: &Contestant, in_turn: bool) {
        let (inside, ink) = (self.card(area, seat, in_turn), self.card_ink(seat, in_turn));
        let name = format!("{} {}", if in_turn { '►' } else { ' ' }, player.name);
        self.write(columns(inside, 2, 38, 100), &name, ink);
        self.points(columns(inside, 39, 66, 100), 2.0, player.points, in_turn);
        self.write(columns(inside, 70, 99, 100), &format!("Bank {:>6}", player.bank), ink);
    }

    pub fn panel_prompt(&mut self, scene: &Scene, game: &WfGame) {
        self.prompt(self.area(LEFT, 393, WIDTH, 69), scene, Some(game));
        let footer = self.area(LEFT - 2, 463, WIDTH + 6, 17);
        self.backdrop(footer);
        self.footer(footer, scene);
    }

    pub fn footer(&mut self, area: Rect, scene: &Scene) {
        self.write_centred(
            area,
            scene.footer(),
            if scene.warning.is_some() { Yellow } else { Silver },
        );
    }

    /// Three rows: the notice, the question, and the choices or what has been typed.
    pub fn prompt(&mut self, area: Rect, scene: &Scene, game: Option<&WfGame>) {
        let inside = inset(self.plaque(area, GOLD, &[Night]), 2, 1);
        let (prompt, question) = (scene.asking(), scene.asking().question(game));
        let ink = match scene.notice.mood {
            Mood::Plain => Sky,
            Mood::Good => Yellow,
            Mood::Bad => Pink,
        };
        let notice = text::wrap(&scene.notice.text, inside.width as usize / 8, LongWords::Keep);
        for (index, line) in (0..2).zip(&notice) {
            self.write_centred(row(inside, index, 3), line, ink);
        }
        let [middle, bottom] = [1, 2].map(|index| row(inside, index, 3));
        // A long notice takes the question's row, and the question the row below if that is free.
        let is_full = matches!(prompt, Prompt::Move | Prompt::Players) || prompt.typed().is_some();
        if notice.len() == 1 || !is_full {
            self.write_centred(if notice.len() == 1 { middle } else { bottom }, &question, White);
        }
        match (prompt, game) {
            (Prompt::Move, Some(game)) => self.moves(bottom, game),
            (Prompt::Spinning, _) => {
                self.readout(Rect { height: middle.height + bottom.height, ..middle }, scene)
            }
            (Prompt::Consonant(_), _) if notice.len() == 1 => {
                self.readout(columns(bottom, 1, 3, 4), scene);
            }
            (Prompt::Players, _) => self.keycaps(bottom, ('1'..='5').map(|key| (key, true))),
            (Prompt::Again, _) if notice.len() == 1 => {
                self.keycaps(bottom, [('Y', true), ('N', true)].into_iter());
            }
            (Prompt::Vowel, Some(game)) if notice.len() == 1 => {
                let vowels = Letter::all().filter(|letter| letter.is_vowel());
                self.keycaps(
                    bottom,
                    vowels.map(|vowel| (vowel.to_char(), !game.called().has(vowel))),
                );
            }
            _ => {}
        }
        if let Some(typed) = prompt.typed() {
            self.typed_line(bottom, typed);
        }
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

    fn button(&mut self, area: Rect, is_open: bool) {
        let face = if is_open { &[White, Yellow, Yellow, Yellow, Orange][..] } else { &[Navy] };
        self.rounded_box(area, 5.0, face);
    }

    /// A row of keys, each with whether it is enabled.
    fn keycaps(&mut self, area: Rect, keys: impl Iterator<Item = (char, bool)>) {
        let (keys, pitch) = (keys.collect::<Vec<_>>(), self.point(34.0, 0.0).x);
        let area = inset(area, (area.width - pitch * keys.len() as i32) / 2, 0);
        for (place, &(key, is_open)) in (0..).zip(&keys) {
            let cap = inset(columns(area, place, place + 1, keys.len() as i32), 3, 0);
            self.button(cap, is_open);
            let ink = if is_open { Black } else { Blue };
            self.headline(inset(cap, 2, cap.height / 5), &key.to_string(), LetterStyle::Flat(ink));
        }
    }

    fn moves(&mut self, area: Rect, game: &WfGame) {
        const EDGES: [i32; 5] = [0, 11, 27, 35, 43];
        for (place, (key, rest, is_open)) in scene::moves(game).into_iter().enumerate() {
            let button = inset(columns(area, EDGES[place], EDGES[place + 1], EDGES[4]), 2, 0);
            self.button(button, is_open);
            self.write_centred(
                button,
                &format!("({key}){rest}"),
                if is_open { Black } else { Blue },
            );
        }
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
