//! The game in pixels, on a VGA, an EGA or a Hercules card. Only what has changed is drawn again.

mod board;
mod font;
mod lettering;
mod pages;
mod palette;
mod panel;
mod prompt;
mod scaled_canvas;
#[cfg(test)]
mod tests;
mod wheel;

use super::{
    puzzle::Letter,
    rules::WfGame,
    scene::{Overlay, Page, Prompt, Scene},
};
use crate::{
    hardware::{
        Key, Picture,
        adapter::{Adapter, Logic, Rect},
    },
    machine::ClickArea,
};
use palette::PaletteColour::{self, *};
use scaled_canvas::{DisplayMetrics, ScaledCanvas};
use wheel::WheelPlacement;

const GOLD: &[PaletteColour] = &[White, Yellow, Yellow, Orange, Orange];

pub(super) struct GraphicsView {
    display: DisplayMetrics,
    /// What the screen shows now.
    drawn: Option<(Scene, Option<WfGame>)>,
    /// The winners' page without its confetti.
    without_confetti: Option<Picture>,
    /// What can be clicked in the prompt and the footer, as they were last drawn.
    prompt_areas: Vec<ClickArea>,
}

impl GraphicsView {
    /// Puts the adapter in its best mode.
    pub fn enter(adapter: &mut Adapter) -> Self {
        let display = DisplayMetrics::of(adapter.kind());
        adapter.set_mode(display.mode);
        palette::load_palette(adapter);
        Self { display, drawn: None, without_confetti: None, prompt_areas: Vec::new() }
    }

    /// Returns what can be clicked.
    pub fn draw(
        &mut self,
        adapter: &mut Adapter,
        scene: &Scene,
        game: Option<&WfGame>,
    ) -> Vec<ClickArea> {
        let mut scaled = ScaledCanvas { canvas: adapter.canvas(), display: &self.display };
        let drawn =
            self.drawn.take().filter(|(old, _)| old.page == scene.page && old.overlay.is_none());
        let same_game = drawn.as_ref().and_then(|(_, old)| old.as_ref()).zip(game);
        let same_game = same_game.is_some_and(|(old, new)| old.has_same_picture(new));
        let old = drawn.as_ref().map(|(old, _)| old);
        match game {
            None => self.prompt_areas = scaled.title(scene),
            Some(game) if scene.page == Page::Winners => {
                match &self.without_confetti {
                    Some(without_confetti)
                        if same_game && old.is_some_and(|old| old.has_same_text(scene)) =>
                    {
                        scaled.canvas.blit((0, 0), without_confetti, Logic::Replace);
                    }
                    _ => {
                        self.prompt_areas = scaled.winners(scene, game);
                        self.without_confetti = Some(scaled.canvas.grab(scaled.canvas.bounds()));
                    }
                }
                scaled.stage_lights(scene.light_phase());
                scaled.confetti(scene.animation_ms, game);
            }
            Some(game) => {
                scaled.board_page(scene, game, old, same_game);
                if !same_game
                    || old.is_none_or(|old| !old.has_same_text(scene) || scene.has_new_readout(old))
                {
                    self.prompt_areas = scaled.panel_prompt(scene, game);
                }
            }
        }
        let mut areas = match &scene.overlay {
            Some(Overlay::Commands) => scaled.help(scene),
            Some(Overlay::BestScores(lines)) => {
                scaled.best_scores(lines);
                Vec::new()
            }
            None => [&self.prompt_areas[..], &scaled.board_click_areas(scene)].concat(),
        };
        areas.extend(
            scene.background_key().map(|key| ClickArea::pixels(scaled.canvas.bounds(), [key])),
        );
        self.drawn = Some((scene.clone(), game.cloned()));
        areas
    }
}

impl Scene {
    fn has_new_readout(&self, old: &Self) -> bool {
        *self.asking() == Prompt::Spinning && old.wheel.index() != self.wheel.index()
    }

    fn has_same_text(&self, other: &Self) -> bool {
        (&self.notice, self.asking(), self.footer())
            == (&other.notice, other.asking(), other.footer())
    }
}

impl WfGame {
    /// Ignores times and key counts, which change often and are not drawn.
    fn has_same_picture(&self, other: &Self) -> bool {
        let state = |game: &Self| (game.turn(), game.round(), game.called(), game.players().len());
        let mut pairs = self.players().iter().zip(other.players());
        state(self) == state(other)
            && self.puzzle() == other.puzzle()
            && pairs.all(|(a, b)| (&a.name, a.points, a.bank) == (&b.name, b.points, b.bank))
    }
}

impl ScaledCanvas<'_> {
    /// Paints the shaded background within an area.
    fn backdrop(&mut self, area: Rect) {
        let height = self.canvas.bounds().height;
        for y in area.y..area.y + area.height {
            let paint = self.shade(&[Black, Night, Navy, Navy, Night], y, height);
            self.canvas.fill_rectangle(Rect { y, height: 1, ..area }, paint);
        }
    }

    fn board_wheel(&self) -> WheelPlacement {
        WheelPlacement {
            centre: self.point(136.0, (355 - self.display.lift) as f32),
            radius: 115.0,
        }
    }

    fn board_page(&mut self, scene: &Scene, game: &WfGame, old: Option<&Scene>, same_game: bool) {
        if old.is_none() {
            self.backdrop(self.canvas.bounds());
            self.board_frame();
        }
        for (row, tiles) in scene.tiles.iter().enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                if old.is_none_or(|old| old.tiles[row][column] != tile) {
                    self.board_tile(row, column, tile);
                }
            }
        }
        if old.is_none_or(|old| old.light_phase() != scene.light_phase()) {
            self.board_lights(scene.light_phase());
        }
        let has_turned = old.is_none_or(|old| old.wheel != scene.wheel);
        if has_turned {
            self.backdrop(self.lower_area(110, 219, 52, 20));
            self.wheel(self.board_wheel(), scene.wheel);
        }
        if !same_game {
            self.panel(game);
        }
    }

    /// The wheel when a move is asked for, and the letters when one is to be called.
    fn board_click_areas(&self, scene: &Scene) -> Vec<ClickArea> {
        if *scene.asking() == Prompt::Move {
            let WheelPlacement { centre, radius } = self.board_wheel();
            let wheel = self.within(Rect::new(centre.x, centre.y, 0, 0), -radius);
            return vec![ClickArea::pixels(wheel, [Key::char('S')])];
        }
        let area = |letter: Letter| {
            ClickArea::pixels(self.letter_key(letter), [Key::char(letter.to_char())])
        };
        Letter::all().filter(|_| scene.takes_letter()).map(area).collect()
    }
}
