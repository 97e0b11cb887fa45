use super::*;
use crate::internals::rogue::fuzz_keys;
use rogue_player::Explorer;

/// What an automatic player made of a game.
#[derive(Default)]
struct Expedition {
    deepest: u64,
    points: u64,
    ending: String,
}

/// Plays to the tombstone or the banner. Panics if the player lingers on one level.
fn explore(game: RogueGame, curious: bool) -> Expedition {
    const PATIENCE: usize = 20_000;
    let expedition = Rc::new(RefCell::new(Expedition::default()));
    let (notes, mut explorer) = (Rc::clone(&expedition), Explorer::new(curious));
    let (mut depth, mut keys_here) = (0, 0);
    let player = move |screen: &Screen, _| {
        let mut notes = notes.borrow_mut();
        match Explorer::status(screen, "Level: ") {
            Some(now) if now != depth => (depth, keys_here) = (now, 0),
            Some(_) => notes.points = Explorer::status(screen, "Exp: ").unwrap(),
            None if screen.text().contains(" worth: ") => notes.ending = screen.text(),
            None => {}
        }
        notes.deepest = notes.deepest.max(depth);
        keys_here += 1;
        assert!(keys_here < PATIENCE, "stuck:\n{}", screen.text());
        Some(explorer.key(screen))
    };
    let body = serde_json::to_vec(&RogueSave::of(game)).unwrap();
    play_unsealed(&mut rogue_player::machine(&televideo(), 0, player), &televideo(), &body)
        .unwrap();
    expedition.take()
}

#[test]
fn two_hundred_games_are_played_to_their_end_from_the_screen_alone() {
    let games = Vec::from_iter((0..200).map(|seed| explore(new_game(seed), seed % 4 > 0)));
    assert!(games.iter().all(|game| game.ending.contains("R. I. P.")));
    let count = |holds: fn(&Expedition) -> bool| games.iter().filter(|game| holds(game)).count();
    assert!(count(|game| game.points > 0) > 190);
    assert!(count(|game| game.deepest > 1) > 150 && count(|game| game.deepest > 4) > 30);
}

#[test]
fn a_strengthened_player_fetches_the_amulet_and_wins() {
    for seed in 0..3 {
        let mut game = new_game(seed);
        game.strengthen();
        let expedition = explore(game, seed == 0);
        assert!(expedition.deepest >= 20, "{}", expedition.ending);
        assert!(expedition.ending.contains("Your final worth: "), "{}", expedition.ending);
    }
}

#[test]
fn random_keys_leave_a_game_that_can_be_saved_and_opened() {
    for seed in 0..40 {
        let home = TestHome::with(if seed % 4 == 0 { new_game(seed) } else { rich_game(seed) });
        let keys = [vec![Key::SPACE, Key::char('y')], random_keys(seed, 1500)].concat();
        let run = home.press(keys, &RogueOptions::default());
        assert!(run.outcome.is_ok() || run.hung_up());
        assert!(home.saves().iter().all(|name| home.save(name).is_valid()));
        let last_cell = Position::new(23, 79);
        assert!(run.screens.iter().all(|screen| screen.cell(last_cell).glyph().to_char() == ' '));
    }
}

#[test]
fn any_bytes_are_safe_as_keys() {
    let mut random = Random::new(5);
    for _ in 0..30 {
        fuzz_keys(&Vec::from_iter((0..1500).map(|_| random.below(140) as u8)));
    }
}

#[test]
fn a_move_costs_far_less_than_the_originals_16_and_26_bytes() {
    let cost = rogue_player::line_cost();
    assert!(cost.samples > 8000 && cost.median <= 8 && cost.mean <= 16.0, "{cost:?}");
}

#[test]
fn every_terminal_shows_the_same_game() {
    let screens = |name: &str| {
        let terminal = Description::built_in(name).unwrap();
        let seen = Rc::new(RefCell::new(Vec::new()));
        let (notes, mut keys) = (Rc::clone(&seen), random_keys(9, 400).into_iter());
        let player = move |screen: &Screen, _| {
            notes.borrow_mut().push((screen.text().trim_end().to_owned(), screen.cursor()));
            keys.next()
        };
        let body = serde_json::to_vec(&RogueSave::of(rich_game(9))).unwrap();
        play_unsealed(&mut rogue_player::machine(&terminal, 0, player), &terminal, &body)
            .unwrap_err();
        seen.take()
    };
    let expected = screens("tvi925");
    assert_eq!(expected.len(), 401);
    let is_plain =
        |name: &&str| !["osborne1", "ansi.sys", "ansi-bbs", "xterm-color"].contains(name);
    for name in Description::built_in_names().filter(is_plain) {
        for (screen, expected) in screens(name).iter().zip(&expected) {
            assert_eq!(screen, expected, "{name}");
        }
    }
}
