//! The pages without a board: the title and the winners, and the overlays.

use super::{
    GOLD,
    lettering::LetterStyle,
    palette::PaletteColour::*,
    panel::{SEATS, columns, row},
    scaled_canvas::{ScaledCanvas, bearing, inset},
    wheel::WheelPlacement,
};
use crate::{
    Random,
    hardware::adapter::{Point, Rect},
    machine::ClickArea,
    programs::wf::{
        best_scores::PLACES,
        rounds::CONFETTI_TIME,
        rules::WfGame,
        scene::{BEST_SCORES_ADVICE, BoardTile, COMMANDS_ADVICE, CREDIT, Scene, command_key},
    },
};

impl ScaledCanvas<'_> {
    /// Rays from a point, inside a frame of lamps.
    fn stage(&mut self, centre: Point) {
        const RAYS: usize = 18;
        let whole = self.canvas.bounds();
        let inside = self.within(whole, 15.0);
        self.rounded_box_around(whole, 0.0, self.either(&[Red, Purple], &[Black]), inside);
        self.rounded_box_around(inset(inside, -2, -2), 0.0, &[self.either(Orange, White)], inside);
        let mut stage = self.clipped(inside);
        stage.fill(inside, Night);
        for ray in 0..RAYS {
            let [a, b] = [0.0, 0.5]
                .map(|part| stage.polar(centre, 700.0, (ray as f32 + part) / RAYS as f32));
            stage
                .canvas
                .fill_polygon(&[centre, a, b], stage.area_paint(stage.either(Navy, Forest)));
        }
    }

    pub fn stage_lights(&mut self, light_phase: usize) {
        self.marquee(self.within(self.canvas.bounds(), 6.0), (30, 24), light_phase);
    }

    pub fn title(&mut self, scene: &Scene) -> Vec<ClickArea> {
        let placement = WheelPlacement { centre: self.point(199.0, 232.0), radius: 162.0 };
        self.stage(placement.centre);
        self.stage_lights(scene.light_phase());
        self.wheel(placement, scene.wheel);
        self.headline(self.area(372, 36, 236, 124), "WF", LetterStyle::Raised(GOLD));
        for (line, word) in (0..).zip(["SPIN &", "SOLVE!"]) {
            for (place, character) in (0..).zip(word.chars()) {
                let tile =
                    if character == ' ' { BoardTile::Unused } else { BoardTile::Shown(character) };
                self.tile(self.area(384 + 38 * place, 190 + 43 * line, 38, 43), tile);
            }
        }
        let in_prompt = self.prompt(self.area(384, 300, 228, 92), scene, None);
        let foot = self.plaque(self.area(120, 414, 400, 46), GOLD, &[Night]);
        self.write_centred(row(foot, 0, 2), CREDIT, Sky);
        [in_prompt, self.footer(row(foot, 1, 2), scene)].concat()
    }

    pub fn winners(&mut self, scene: &Scene, game: &WfGame) -> Vec<ClickArea> {
        let leaders = game.leaders();
        self.stage(self.point(320.0, 130.0));
        let heading = if leaders.len() > 1 { "It's a tie!" } else { "The winner is" };
        self.headline(
            self.area(120, 30, 400, 28),
            heading,
            LetterStyle::Raised(&[White, Sky, Sky]),
        );
        let names: Vec<_> =
            leaders.iter().map(|&seat| game.players()[seat].name.as_str()).collect();
        let lines: Vec<_> = names
            .chunks(if names.len() == 4 { 2 } else { 3 })
            .map(|names| names.join(" & "))
            .collect();
        for (index, line) in (0..).zip(&lines) {
            let area = self.within(row(self.area(30, 68, 580, 84), index, lines.len() as i32), 6.0);
            self.headline(area, line, LetterStyle::Raised(GOLD));
        }
        let (count, best) = (game.players().len() as i32, game.players()[leaders[0]].bank.max(1));
        for (seat, player) in game.players().iter().enumerate() {
            let left = 320 - 58 * count + 116 * seat as i32;
            let height = 62 + (u64::from(player.bank) * 104 / u64::from(best)) as i32;
            let top = 377 - height;
            let rim = if leaders.contains(&seat) || self.is_monochrome() {
                &[White, Yellow]
            } else {
                &[Silver, Slate]
            };
            self.plaque(self.area(left + 3, top, 110, height), rim, &SEATS[seat]);
            self.rounded_box(self.area(left + 9, top + 6, 98, 50), 4.0, &[Black]);
            self.headline(
                self.area(left + 14, top + 11, 88, 22),
                &player.bank.to_string(),
                LetterStyle::Flat(Yellow),
            );
            self.write_centred(self.area(left + 10, top + 36, 96, 18), &player.name, White);
            if leaders.contains(&seat) {
                self.star(self.point(left as f32 + 58.0, top as f32 - 24.0), 28.0, 0.0);
            }
        }
        let in_prompt = self.prompt(self.area(130, 380, 380, 68), scene, Some(game));
        [in_prompt, self.footer(self.area(130, 448, 380, 17), scene)].concat()
    }

    /// Draws falling confetti. At the end of its time, it stays where it is.
    pub fn confetti(&mut self, milliseconds: u32, game: &WfGame) {
        // A generator of its own: the game's must not depend on how much of this is shown.
        let mut random = Random::new(5);
        let is_tie = game.leaders().len() > 1;
        let to_come = CONFETTI_TIME.as_secs_f32() - milliseconds as f32 / 1000.0;
        let mut stage = self.clipped(self.within(self.canvas.bounds(), 15.0));
        for piece in 0..600 {
            let [x, y, speed, phase] = [640, 1100, 90, 100].map(|bound| random.below(bound) as f32);
            let (sway, flip) = bearing(phase / 100.0 + to_come * (0.6 + speed / 150.0));
            let at = stage.point(x + 12.0 * sway, y - to_come * (130.0 + speed));
            let size = stage.point(5.0, 1.5 + 4.0 * flip.abs());
            // Skip pieces that would end up over text.
            let kept_clear = match y as u32 {
                24..60 => 170.0,
                60..156 if is_tie => 300.0,
                200..376 => 58.0 * game.players().len() as f32 + 16.0,
                376..470 => 208.0,
                _ => 0.0,
            };
            let is_in_the_way = (x - 320.0).abs() < kept_clear;
            if !is_in_the_way {
                let ink = [Yellow, Pink, Sky, Green, White, Orange][piece % 6];
                stage
                    .canvas
                    .fill_rectangle(Rect::new(at.x, at.y, size.x, size.y), stage.solid(ink));
            }
        }
    }

    /// A box with a shadow and a heading. Its area is in units. Returns the pixels inside it.
    fn overlay_box(&mut self, (x, y, width, height): (i32, i32, i32, i32), heading: &str) -> Rect {
        let area = self.area(x, y, width, height);
        self.rounded_box(Rect { x: area.x + 7, y: area.y + 6, ..area }, 8.0, &[Black]);
        let inside = self.plaque(area, GOLD, self.either(&[Navy, Night], &[Black]));
        self.headline(self.area(200, y + 14, 240, 26), heading, LetterStyle::Raised(GOLD));
        inside
    }

    pub fn best_scores(&mut self, lines: &[String]) {
        let inside = self.overlay_box((76, 70, 488, 340), "Best scores");
        let table = Rect { x: inside.x, width: inside.width, ..self.area(0, 122, 0, 253) };
        let line_area = |index| row(table, index, 1 + PLACES as i32);
        if let [only] = lines {
            self.write_centred(line_area(4), only, White);
        } else {
            // Each line is 56 characters at most.
            let margin = (table.width - 56 * 8) / 2;
            for (index, line) in (0..).zip(lines) {
                let ink = [Sky, Yellow].get(index as usize).copied().unwrap_or(White);
                self.write(inset(line_area(index), margin, 0), line, ink);
            }
        }
        self.write_centred(self.area(146, 380, 348, 20), BEST_SCORES_ADVICE, Sky);
    }

    pub fn help(&mut self, scene: &Scene) -> Vec<ClickArea> {
        let mut areas = Vec::new();
        let inside = self.overlay_box((140, 76, 360, 328), "Commands");
        let list = Rect { x: inside.x, width: inside.width, ..self.area(0, 130, 0, 216) };
        for (index, (key, words)) in (0..).zip(scene.commands()) {
            let line = row(list, index, scene.commands().len() as i32);
            let cap = inset(columns(line, 4, 17, 100), 0, 2);
            self.rounded_box(cap, 5.0, &[White, White, White, Silver]);
            self.write_centred(cap, key, Black);
            self.write(columns(line, 21, 100, 100), words, White);
            areas.push(ClickArea::pixels(line, [command_key(key)]));
        }
        for (index, line) in (0..).zip(COMMANDS_ADVICE) {
            self.write_centred(self.area(146, 354 + 20 * index, 348, 20), line, Sky);
        }
        areas
    }
}
