use super::{
    super::{puzzle::*, scene, wheel::*},
    *,
};
use crate::{Random, hardware::AdapterKind, machine::Manners};
use std::time::Duration;

const ADAPTERS: [AdapterKind; 3] = [AdapterKind::Vga, AdapterKind::Ega, AdapterKind::Hercules];

struct TestScreen(Adapter, GraphicsView);

impl TestScreen {
    fn new(kind: AdapterKind) -> Self {
        let mut adapter = Adapter::new(kind);
        let view = GraphicsView::enter(&mut adapter);
        Self(adapter, view)
    }

    fn draw(&mut self, scene: &Scene, game: &WfGame) -> Picture {
        self.1.draw(&mut self.0, scene, Some(game));
        self.0.frame().graphics().unwrap().clone()
    }
}

fn opening() -> (Scene, WfGame) {
    let game = WfGame::new(3, Puzzle::new(Category::Place, "Québec, Canada").unwrap());
    let tiles = scene::board(game.puzzle(), Letters::NONE);
    (
        Scene {
            page: Page::Board,
            prompt: Prompt::Move,
            tiles,
            ..Scene::new(true, Manners::Comfortable)
        },
        game,
    )
}

#[test]
fn drawing_only_the_changes_gives_the_same_picture_as_drawing_all() {
    let changes: [fn(&mut Scene, &mut WfGame); 15] = [
        |scene, _| scene.prompt = Prompt::Spinning,
        |scene, _| {
            scene.wheel =
                Spin::throw(scene.wheel, &mut Random::new(1)).at(Duration::from_millis(30))
        },
        |scene, _| {
            (scene.wheel, scene.animation_ms) =
                (Spin::throw(scene.wheel, &mut Random::new(1)).end(), 150)
        },
        |scene, _| {
            scene.prompt = Prompt::Answer(scene::TypedLine { text: "W".repeat(70), cursor: 70 })
        },
        |scene, _| {
            scene.prompt = Prompt::Answer(scene::TypedLine { text: "W".repeat(70), cursor: 3 })
        },
        |scene, _| scene.tiles[1][5] = scene::BoardTile::Turning('É', 70),
        |scene, game| scene.tiles = scene::board(game.puzzle(), game.puzzle().letters()),
        |_, game| game.rename(1, "Wolfgang Øst".into()),
        |_, game| game.add_player().unwrap(),
        |_, game| game.pass(),
        |scene, _| scene.overlay = Some(Overlay::Commands),
        |scene, _| scene.overlay = Some(Overlay::BestScores(vec!["None".into()])),
        |scene, _| (scene.overlay, scene.warning) = (None, Some("Trouble")),
        |scene, _| scene.page = Page::Winners,
        |scene, _| scene.animation_ms = 2000,
    ];
    for kind in ADAPTERS {
        let (mut set, (mut scene, mut game)) = (TestScreen::new(kind), opening());
        let mut last = set.draw(&scene, &game);
        for (step, change) in changes.iter().enumerate() {
            change(&mut scene, &mut game);
            let picture = set.draw(&scene, &game);
            assert!(picture != last, "{kind:?}: change {step} does not show");
            assert!(
                picture == TestScreen::new(kind).draw(&scene, &game),
                "{kind:?}: change {step}"
            );
            last = picture;
        }
    }
}

#[test]
fn the_wedge_under_the_pointer_has_the_colour_of_the_one_that_counts() {
    let (mut scene, game) = opening();
    let mut random = Random::new(2);
    for kind in [AdapterKind::Vga, AdapterKind::Ega] {
        let mut set = TestScreen::new(kind);
        for _ in 0..60 {
            scene.wheel = Spin::throw(scene.wheel, &mut random).end();
            let picture = set.draw(&scene, &game);
            let scaled = ScaledCanvas { canvas: set.0.canvas(), display: &set.1.display };
            // Straight below the pointer there is only one wedge, and its lettering.
            let placement = scaled.board_wheel();
            let [top, bottom] =
                [0.9, 0.3].map(|out| scaled.polar(placement.centre, placement.radius * out, 0.0));
            let line: Vec<_> = (top.y..bottom.y)
                .map(|y| picture.pixels()[y as usize * 640 + top.x as usize])
                .collect();
            let share = |index: usize| {
                line.iter().filter(|&&pixel| pixel == wheel::colours(index % 24).0 as u8).count()
            };
            let index = scene.wheel.index();
            assert!(share(index) * 4 > line.len(), "{kind:?}: {line:?} for wedge {index}");
        }
    }
}

#[test]
fn the_wheel_is_round_on_a_4_by_3_screen() {
    for kind in ADAPTERS {
        let TestScreen(mut adapter, view) = TestScreen::new(kind);
        let mut scaled = ScaledCanvas { canvas: adapter.canvas(), display: &view.display };
        scaled.wheel(scaled.board_wheel(), Angle::START);
        let (Rect { width, height, .. }, centre) =
            (scaled.canvas.bounds(), scaled.board_wheel().centre);
        let is_lit = |x, y| scaled.canvas.pixel((x, y)) != Some(0);
        let right = (centre.x..width).rfind(|&x| is_lit(x, centre.y)).unwrap() - centre.x;
        let below = (centre.y..height).rfind(|&y| is_lit(centre.x, y)).unwrap() - centre.y;
        let ratio = (f64::from(right) * 4.0 / f64::from(width))
            / (f64::from(below) * 3.0 / f64::from(height));
        assert!((ratio - 1.0).abs() < 0.02, "{kind:?}: {ratio}");
    }
}

#[test]
fn the_wheel_and_the_footer_keep_off_the_bottom_edge_of_short_displays() {
    for kind in [AdapterKind::Ega, AdapterKind::Hercules] {
        let (mut scene, game) = opening();
        scene.warning = Some("gjpqy reach lowest");
        let drawn = TestScreen::new(kind).draw(&scene, &game);
        let TestScreen(mut adapter, view) = TestScreen::new(kind);
        let mut scaled = ScaledCanvas { canvas: adapter.canvas(), display: &view.display };
        let bounds = scaled.canvas.bounds();
        scaled.backdrop(bounds);
        let margin = ((bounds.height - 3) * bounds.width) as usize..;
        assert!(
            drawn.pixels()[margin.clone()] == scaled.canvas.grab(bounds).pixels()[margin],
            "{kind:?}"
        );
    }
}
