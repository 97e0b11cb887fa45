use super::*;
use crate::programs::rogue::rules::{player::Hunger, tables::strength_modifier};

#[test]
fn the_player_starts_with_the_usual_kit() {
    let games: Vec<_> = (0..200).map(|seed| RogueGame::new(Random::new(seed), false)).collect();
    assert_eq!(span(games.iter().map(|game| game.pack.items[2].count)), 25..=40);
    assert!(games.iter().all(|game| (5120..=5375).contains(&game.player.food)));
    let game = &games[0];
    assert_eq!((game.player.hit_points, game.strength(), game.armour_class()), (12, 16, 4));
    assert_eq!((game.depth, game.player.level, game.pack.rations), (1, 1, 1));
}

#[test]
fn the_starting_kit_with_32_arrows_wins_1461() {
    let mut game = Arena::new().game;
    game.pack.items[2].count = 32;
    assert_eq!(game.worth(&Fate::Won), 1461);
    game.player.gold = 259;
    let endings = [Fate::Won, Fate::Quit, Fate::killed_by("orc")];
    assert_eq!(endings.map(|ending| game.worth(&ending)), [1720, 259, 234]);
}

#[test]
fn strength_shows_in_percentiles_from_18() {
    let mut game = Arena::new().game;
    for (strength, shown, modifier) in [
        (3, "3", -3),
        (5, "5", -2),
        (6, "6", -1),
        (8, "8", 0),
        (17, "17", 1),
        (18, "18/0", 1),
        (20, "18/50", 1),
        (21, "18/65", 2),
        (31, "18/99", 2),
        (32, "18/100", 3),
    ] {
        game.player.strength = strength;
        assert_eq!((&*game.strength_as_shown(), strength_modifier(strength)), (shown, modifier));
    }
}

#[test]
fn a_level_comes_when_points_exceed_the_threshold() {
    let gains = Arena::new().trials(|arena| {
        arena.turn().gain_points(10).unwrap();
        assert_eq!(arena.game.player.level, 1);
        arena.game.player.hit_points = 5;
        arena.turn().gain_points(1).unwrap();
        let player = &arena.game.player;
        assert!(arena.said("level 2") && player.most_hit_points - player.hit_points == 7);
        player.hit_points - 5
    });
    assert_eq!(span(gains), 1..=12);
    let mut arena = Arena::new();
    arena.turn().gain_points(81).unwrap();
    assert_eq!(arena.game.player.level, 5);
    arena.turn().gain_points(u64::MAX).unwrap();
    assert!(arena.game.is_valid());
}

/// The hit points gained and the food spent over 50 of a command.
fn upkeep(mut arena: Arena, command: RogueCommand) -> (i32, i32) {
    (arena.game.player.hit_points, arena.game.player.food) = (1, 5000);
    for _ in 0..50 {
        arena.play(command).game.level.monsters.clear();
    }
    (arena.game.player.hit_points - 1, 5000 - arena.game.player.food)
}

#[test]
fn rest_heals_faster_and_costs_less_than_work() {
    assert_eq!(upkeep(Arena::new(), RogueCommand::Rest), (5, 100));
    assert_eq!(upkeep(Arena::new(), RogueCommand::Search), (3, 200));
    assert_eq!(upkeep(Arena::new(), RogueCommand::Failed), (0, 0));
}

#[test]
fn rings_of_regeneration_slow_digestion_and_adornment() {
    let with = |ring| upkeep(Arena::new().with_ring(ring, 0), RogueCommand::Search);
    assert_eq!(with(Ring::Regeneration), (6, 200));
    assert_eq!(with(Ring::SlowDigestion), (3, 100));
    assert_eq!(with(Ring::Adornment), (3, 200));
}

#[test]
fn hunger_comes_in_stages_and_never_kills() {
    let mut arena = Arena::new();
    for (food, stage, messages) in [
        (1603, None, 0),
        (1602, Some(Hunger::Hungry), 1),
        (403, Some(Hunger::Hungry), 1),
        (402, Some(Hunger::Weak), 2),
        (1, Some(Hunger::Fainting), 2),
    ] {
        arena.game.player.food = food;
        arena.play(RogueCommand::Rest);
        assert_eq!((arena.game.player.hunger(), arena.log.messages.len()), (stage, messages));
    }
    assert_eq!((arena.game.player.food, arena.game.player.hit_points), (0, 12));
}

#[test]
fn a_starving_player_faints_but_never_at_a_meal() {
    let mut arena = Arena::new();
    arena.game.player.food = 0;
    let turns = arena.trials(|arena| arena.play(RogueCommand::Rest).game.turns);
    assert_rate(turns.iter().map(|&turns| turns > 1), 12.5);
    assert_eq!(span(turns.into_iter().filter(|&turns| turns > 1)), 4..=7);
    let meals =
        arena.trials(|arena| (arena.play(RogueCommand::Eat).game.player.food, arena.said("tasty")));
    assert!(meals.iter().all(|meal| matches!(meal, (8192, true) | (6144, false))));
    assert_rate(meals.iter().map(|meal| meal.1), 50.0);
}

#[test]
fn a_feast_does_not_wrap_the_food_counter() {
    let mut arena = Arena::new();
    arena.game.pack.rations = 10;
    arena.repeat(RogueCommand::Eat, 12);
    assert!(arena.game.player.food > 60_000 && arena.said("no food"));
    assert_eq!(arena.game.turns, 11);
}

#[test]
fn saving_throws_improve_with_level_and_are_never_certain() {
    for (level, easy, target, percent) in
        [(1, false, 15, 30.0), (6, false, 15, 45.0), (1, true, 15, 40.0), (40, false, 9, 95.0)]
    {
        let mut arena = Arena::new();
        (arena.game.player.level, arena.game.easy) = (level, easy);
        assert_rate(arena.trials(|arena| arena.game.saves(target)), percent);
    }
}
