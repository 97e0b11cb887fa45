//! The game in pixels, on a VGA, an EGA or a Hercules card. Only what has changed is drawn again.

mod board;
mod desk;
mod easel;
mod font;
mod ink;
mod lettering;
mod pages;
#[cfg(test)]
mod tests;
mod wheel;

use super::{
    rules::Game,
    scene::{Page, Prompt, Scene},
};
use crate::hardware::{
    Picture,
    adapter::{Adapter, Logic, Rect},
};
use easel::{Display, Easel};
use ink::Ink;
use wheel::Mount;

const GOLD: &[Ink] = &[Ink::White, Ink::Yellow, Ink::Yellow, Ink::Orange, Ink::Orange];

pub(super) struct GraphicsView {
    display: Display,
    /// What the screen shows now.
    drawn: Option<(Scene, Option<Game>)>,
    /// The winners' page without its confetti.
    bare: Option<Picture>,
}

impl GraphicsView {
    /// Puts the adapter in its best mode.
    pub fn enter(adapter: &mut Adapter) -> Self {
        let display = Display::of(adapter.kind());
        adapter.set_mode(display.mode);
        ink::load_palette(adapter);
        Self { display, drawn: None, bare: None }
    }

    pub fn draw(&mut self, adapter: &mut Adapter, scene: &Scene, game: Option<&Game>) {
        let mut easel = Easel { canvas: adapter.canvas(), display: &self.display };
        let drawn = self.drawn.take().filter(|(old, _)| old.page == scene.page && !old.help);
        let same_game = drawn.as_ref().and_then(|(_, old)| old.as_ref()).zip(game);
        let same_game = same_game.is_some_and(|(old, new)| old.looks_like(new));
        let old = drawn.as_ref().map(|(old, _)| old);
        match game {
            None => easel.title(scene),
            Some(game) if scene.page == Page::Winners => {
                match &self.bare {
                    Some(bare) if same_game && old.is_some_and(|old| old.says_the_same(scene)) => {
                        easel.canvas.blit((0, 0), bare, Logic::Replace);
                    }
                    _ => {
                        easel.winners(scene, game);
                        self.bare = Some(easel.canvas.grab(easel.canvas.bounds()));
                    }
                }
                easel.stage_lights(scene.beat());
                easel.confetti(scene.sparkle, game);
            }
            Some(game) => easel.table(scene, game, old, same_game),
        }
        if scene.help {
            easel.help();
        }
        self.drawn = Some((scene.clone(), game.cloned()));
    }
}

impl Scene {
    fn says_the_same(&self, other: &Self) -> bool {
        (&self.notice, self.asking(), self.footer())
            == (&other.notice, other.asking(), other.footer())
    }
}

impl Game {
    /// Times and keys, which change all the while, are not shown.
    fn looks_like(&self, other: &Self) -> bool {
        let state = |game: &Self| (game.turn(), game.round(), game.called(), game.players().len());
        let mut pairs = self.players().iter().zip(other.players());
        state(self) == state(other)
            && self.puzzle() == other.puzzle()
            && pairs.all(|(a, b)| (&a.name, a.points, a.bank) == (&b.name, b.points, b.bank))
    }
}

impl Easel<'_> {
    /// The studio wall, as much of it as lies in an area.
    fn backdrop(&mut self, area: Rect) {
        use Ink::*;
        let height = self.canvas.bounds().height;
        for y in area.y..area.y + area.height {
            let paint = self.shade(&[Black, Night, Navy, Navy, Night], y, height);
            self.canvas.fill_rectangle(Rect { y, height: 1, ..area }, paint);
        }
    }

    fn table_wheel(&self) -> Mount {
        Mount { centre: self.point(136.0, 355.0), radius: 115.0 }
    }

    fn table(&mut self, scene: &Scene, game: &Game, old: Option<&Scene>, same_game: bool) {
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
        if old.is_none_or(|old| old.beat() != scene.beat()) {
            self.board_lights(scene.beat());
        }
        let has_turned = old.is_none_or(|old| old.wheel != scene.wheel);
        if has_turned {
            self.backdrop(self.area(110, 219, 52, 20));
            self.wheel(self.table_wheel(), scene.wheel);
        }
        if !same_game {
            self.desk(game);
        }
        let reads_anew = |old: &Scene| {
            *scene.asking() == Prompt::Spinning && old.wheel.index() != scene.wheel.index()
        };
        if !same_game || old.is_none_or(|old| !old.says_the_same(scene) || reads_anew(old)) {
            self.desk_prompt(scene, game);
        }
    }
}
