//! The panel beside the wheel: the category, the letters, the scores and the footer.

use super::{
    GOLD,
    lettering::LetterStyle,
    palette::PaletteColour::{self, *},
    scaled_canvas::{ScaledCanvas, inset},
};
use crate::{
    hardware::adapter::Rect,
    machine::ClickArea,
    programs::wf::{
        puzzle::{Category, Letter},
        rules::{Contestant, ROUNDS, WfGame},
        scene::Scene,
    },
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
        self.backdrop(self.lower_area(LEFT, 219, WIDTH, 173));
        self.category(game);
        self.letters(game);
        let (area, count) = (self.lower_area(LEFT, 281, WIDTH, 110), game.players().len() as i32);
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
        let inside = self.plaque(self.lower_area(LEFT, 221, 262, 33), GOLD, face);
        match game.puzzle().category() {
            Category::Own(name) => self.write_centred(inset(inside, 4, 0), name, White),
            standard => {
                self.headline(self.within(inside, 5.0), standard.name(), LetterStyle::Flat(White))
            }
        }
        let inside = self.plaque(self.lower_area(LEFT + 264, 221, WIDTH - 264, 33), GOLD, &[Night]);
        let label = format!("Round {}/{ROUNDS}", game.round());
        self.write_centred(inside, &label, Yellow);
    }

    fn letter_strip(&self) -> Rect {
        self.lower_area(LEFT + 1, 257, WIDTH - 2, 21)
    }

    pub fn letter_key(&self, letter: Letter) -> Rect {
        let place = letter.index() as i32;
        columns(self.letter_strip(), place, place + 1, Letter::COUNT as i32)
    }

    /// A called letter stays in its place, dimmed.
    fn letters(&mut self, game: &WfGame) {
        self.fill(inset(self.letter_strip(), -1, -1), Black);
        for letter in Letter::all() {
            let mut key = self.letter_key(letter);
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

    pub fn panel_prompt(&mut self, scene: &Scene, game: &WfGame) -> Vec<ClickArea> {
        let in_prompt = self.prompt(self.lower_area(LEFT, 393, WIDTH, 69), scene, Some(game));
        let footer = self.lower_area(LEFT - 2, 463, WIDTH + 6, 17);
        self.backdrop(footer);
        [in_prompt, self.footer(footer, scene)].concat()
    }

    pub fn footer(&mut self, area: Rect, scene: &Scene) -> Vec<ClickArea> {
        let ink = if scene.warning.is_some() { Yellow } else { Silver };
        self.write_clickable(area, scene.footer(), ink)
    }
}
