//! The views without a machine, for benchmarks and fuzz targets.

use super::{
    PuzzleList,
    graphics::GraphicsView,
    puzzle::Letters,
    rules::WfGame,
    scene::{self, Page, Prompt, Scene},
    wheel::Spin,
};
use crate::{
    Random,
    hardware::{Adapter, AdapterKind},
    machine::Manners,
};
use std::time::Duration;

pub(crate) struct OffscreenGame {
    adapter: Adapter,
    view: GraphicsView,
    game: WfGame,
    scene: Scene,
    spin: Spin,
    time: Duration,
}

impl OffscreenGame {
    /// A game of three players, showing the list's first puzzle.
    pub fn new(kind: AdapterKind, list: &PuzzleList) -> Self {
        let game = WfGame::new(3, list.get(0));
        let tiles = scene::board(game.puzzle(), Letters::NONE);
        let scene = Scene {
            page: Page::Board,
            prompt: Prompt::Spinning,
            tiles,
            ..Scene::new(false, Manners::default())
        };
        let spin = Spin::throw(scene.wheel, &mut Random::new(1));
        let mut adapter = Adapter::new(kind);
        let view = GraphicsView::enter(&mut adapter);
        Self { adapter, view, game, scene, spin, time: Duration::ZERO }
    }

    pub fn spin_frame(&mut self) -> &Adapter {
        self.time += Duration::from_secs(1) / 60;
        if self.time > Spin::TIME {
            self.time = Duration::ZERO;
        }
        (self.scene.wheel, self.scene.animation_ms) =
            (self.spin.at(self.time), self.time.as_millis() as u32);
        self.view.draw(&mut self.adapter, &self.scene, Some(&self.game));
        &self.adapter
    }

    #[cfg(feature = "internals")]
    pub fn show_solution(&mut self) {
        self.scene.tiles = scene::board(self.game.puzzle(), self.game.puzzle().letters());
        self.view.draw(&mut self.adapter, &self.scene, Some(&self.game));
        super::text_view::draw(
            &mut Adapter::new(self.adapter.kind()),
            &self.scene,
            Some(&self.game),
        );
    }
}
