use super::*;
use crate::programs::rogue::rules::level::Axis;

const STEP: RogueCommand = RogueCommand::Move(EAST);
const RUN: RogueCommand = RogueCommand::Run(EAST);

#[test]
fn a_blocked_move_is_free_and_doors_are_not_taken_at_an_angle() {
    for (from, direction) in [
        (MapPoint::new(1, 1), Direction::UP),
        (MapPoint::new(4, 19), Direction::DOWN_RIGHT),
        (DOOR, Direction::UP_LEFT),
    ] {
        let mut arena = Arena::new().at(from);
        arena.play(RogueCommand::Move(direction));
        assert_eq!((arena.game.player.at, arena.game.turns), (from, 0));
    }
    let mut arena = Arena::new().at(DOOR).with(Species::Mimic, MapPoint::new(4, 19), false);
    assert!(arena.play(RogueCommand::Move(Direction::UP_LEFT)).log.messages.is_empty());
}

#[test]
fn a_run_stops_for_whatever_is_worth_a_look() {
    let end = |mut arena: Arena| arena.play(RUN).game.player.at;
    let beside = MapPoint::new(4, 15);
    assert_eq!(end(Arena::new()), east(9));
    assert_eq!(end(Arena::new().at(east(9))), DOOR);
    assert_eq!(end(Arena::new().at(east(11))), east(19));
    assert_eq!(end(Arena::new().at(MapPoint::new(1, 1))), MapPoint::new(1, 19));
    assert_eq!(end(Arena::new().with(Species::Mimic, beside, false)), east(4));
    let changed = |from, change: fn(&mut Level, MapPoint)| {
        let mut arena = Arena::new().at(from);
        change(&mut arena.game.level, MapPoint::new(4, from.column + 5));
        end(arena).column - from.column
    };
    assert_eq!(changed(START, |level, at| level.lay(at, Loot::Gold)), 4);
    assert_eq!(changed(START, |level, at| level.tiles.set(at, Terrain::Stairs)), 4);
    assert_eq!(
        changed(START, |level, at| level.traps.push(Placed { at, what: Trap::Dart, seen: true })),
        4
    );
    assert_eq!(changed(east(11), |level, at| level.tiles.set(at, Terrain::Corridor)), 5);
}

#[test]
fn a_count_repeats_until_something_happens() {
    assert_eq!(Arena::new().repeat(STEP, 3).game.player.at, east(3));
    assert_eq!(Arena::new().repeat(RogueCommand::Search, 20).game.turns, 20);
    let mut hunted = Arena::tough().with(Species::Kobold, east(5), true);
    assert_eq!(hunted.repeat(RogueCommand::Rest, 99).game.turns, 5);
    let mut fighting = Arena::tough().with(Species::Kobold, east(1), false);
    assert_eq!(fighting.repeat(STEP, 9).game.turns, 1);
}

#[test]
fn gold_is_counted_when_taken_and_is_richer_below() {
    for (depth, most) in [(1, 83), (2, 147), (9, 211)] {
        let mut arena = Arena::new();
        arena.game.depth = depth;
        arena.game.level.lay(east(1), Loot::Gold);
        assert_eq!(span(arena.trials(|arena| arena.play(STEP).game.player.gold)), 20..=most);
    }
}

#[test]
fn a_lit_room_stays_drawn_and_a_corridor_shows_only_the_way_on() {
    let mut arena = Arena::new().with(Species::Orc, MapPoint::new(1, 1), false);
    assert_eq!(
        [MapPoint::new(0, 0), MapPoint::new(1, 1), DOOR, east(11)].map(|at| arena.sees(at)),
        ['-', 'O', '+', ' ']
    );
    (0..19).for_each(|_| _ = arena.play(STEP));
    assert_eq!([MapPoint::new(1, 1), east(11), FAR_DOOR].map(|at| arena.sees(at)), ['.', '#', '+']);
    assert_eq!([MapPoint::new(4, 30), east(21)].map(|at| arena.sees(at)), [' ', ' ']);
}

#[test]
fn a_dark_room_keeps_its_walls_things_and_sleepers_but_not_its_floor() {
    let (thing, sleeper) = (MapPoint::new(4, 31), MapPoint::new(6, 31));
    let mut arena = Arena::new().with_ring(Ring::Stealth, 0).with(Species::Orc, sleeper, false);
    arena.game.level.lay(thing, Loot::Ration);
    arena = arena.at(east(19));
    (0..5).for_each(|_| _ = arena.play(STEP));
    let places = [MapPoint::new(4, 30), thing, sleeper, east(22), east(23), east(25), east(26)];
    assert_eq!(places.map(|at| arena.sees(at)), ['|', ':', 'O', ' ', '.', '.', ' ']);
    assert_eq!(arena.at(east(19)).sees(sleeper), ' ');
}

#[test]
fn searching_finds_doors_and_traps_and_a_ring_helps() {
    let mut arena = Arena::new().at(east(9)).with_trap(Trap::Arrow, MapPoint::new(4, 18));
    arena.game.level.tiles.set(DOOR, Terrain::SecretDoor(Axis::Down));
    assert!(arena.sees(DOOR) == '|' && arena.clone().play(STEP).game.player.at == east(9));
    for (arena, searching, passing) in
        [(arena.clone(), 21.0, 1.0), (arena.with_ring(Ring::Searching, 0), 100.0, 76.0)]
    {
        let finds = arena.trials(|arena| {
            (arena.play(RogueCommand::Search).sees(DOOR), arena.said("an arrow trap"))
        });
        assert_rate(finds.iter().map(|find| find.0 == '+'), searching);
        assert_rate(finds.iter().map(|find| find.1), searching);
        assert_rate(arena.at(east(8)).trials(|arena| arena.play(STEP).sees(DOOR) == '+'), passing);
    }
}

#[test]
fn confusion_scatters_every_step_and_hiccups_one_in_eight() {
    let astray = |arena: Arena| arena.trials(|arena| arena.play(STEP).game.player.at != east(1));
    let mut confused = Arena::new();
    confused.game.player.confused.left = 5;
    assert_rate(astray(confused), 87.5);
    assert_rate(astray(Arena::new().with_ring(Ring::Hiccups, 0)), 87.5 / 8.0);
}

#[test]
fn arrow_and_dart_traps_wound_every_time_and_can_kill() {
    for (trap, damage, name) in
        [(Trap::Arrow, 1..=6, "an arrow trap"), (Trap::Dart, 1..=4, "a dart trap")]
    {
        let mut arena = Arena::tough().with_trap(trap, east(1));
        assert_eq!(span(arena.trials(|arena| arena.play(STEP).damage_taken())), damage);
        assert_eq!(arena.play(STEP).play(RogueCommand::Move(Direction::LEFT)).sees(east(1)), '^');
        arena.game.player.hit_points = 1;
        assert_eq!(arena.try_to(STEP), killed_by(name));
    }
}

#[test]
fn a_beartrap_yields_to_strength() {
    for (strength, chances) in [(11, 2.0), (12, 3.0), (16, 4.0), (18, 5.0), (19, 6.0)] {
        let mut arena = Arena::new().with_trap(Trap::Bear, east(1));
        arena.play(STEP).game.player.strength = strength;
        let freed = arena.trials(|arena| arena.play(STEP).game.player.at == east(2));
        assert_rate(freed, 100.0 * chances / 11.0);
    }
}

#[test]
fn a_trapdoor_pauses_and_drops_the_player_unhurt() {
    let mut arena = Arena::new().with_trap(Trap::Door, east(1));
    arena.play(STEP);
    assert_eq!((arena.game.depth, arena.log.pauses, arena.game.player.hit_points), (2, 1, 12));
}

#[test]
fn sleeping_gas_takes_turns_but_no_food() {
    let arena = Arena::new().with_trap(Trap::SleepingGas, east(1));
    let food = arena.game.player.food;
    let lost = arena.trials(|arena| {
        assert!(arena.play(STEP).said("obey") && arena.game.player.food == food - 4);
        arena.game.turns - 1
    });
    assert_eq!(span(lost), 4..=7);
}

#[test]
fn a_teleport_trap_says_nothing_and_lands_on_floor() {
    let columns = Arena::new().with_trap(Trap::Teleport, east(1)).trials(|arena| {
        let at = arena.play(STEP).game.player.at;
        assert!(at != east(1) && arena.game.level.tiles.get(at) == Terrain::Floor);
        assert!(arena.log.messages.is_empty());
        at.column
    });
    assert_eq!(span(columns), 1..=44);
}
