use super::*;

/// The damage of each blow at a monster; `None` for a miss.
fn blows(arena: &Arena, species: Species) -> Vec<Option<i32>> {
    arena.clone().with(species, east(1), false).trials(|arena| {
        arena.turn().attack(0).unwrap();
        assert!(arena.monster().awake && arena.said(species.row().name));
        arena.said("strike").then(|| arena.damage_dealt())
    })
}

#[track_caller]
fn assert_attacks(attacks: Vec<Option<i32>>, percent: f64, damage: RangeInclusive<i32>) {
    assert_rate(attacks.iter().map(Option::is_some), percent);
    assert_eq!(span(attacks.into_iter().flatten()), damage);
}

fn rounds(arena: &Arena, species: Species) -> Vec<Option<i32>> {
    arena.trials(|arena| arena.game.roll_round(species))
}

#[test]
fn the_new_player_hits_a_kobold_60_times_in_100_and_is_hit_30() {
    let mut game = Arena::new().game;
    let attack = game.melee_attack();
    assert_rate((0..50_000).map(|_| game.roll_attack(attack, Species::Kobold).is_some()), 60.0);
    assert_rate((0..50_000).map(|_| game.roll_round(Species::Kobold).is_some()), 30.0);
    assert_attacks(blows(&Arena::new(), Species::Kobold), 60.0, 2..=7);
    assert_attacks(rounds(&Arena::new(), Species::Kobold), 30.0, 1..=4);
}

#[test]
fn the_easy_game_shifts_both_rolls_and_softens_the_big_monsters() {
    let mut arena = Arena::new();
    assert_attacks(rounds(&arena, Species::Giant), 65.0, 2..=16);
    arena.game.easy = true;
    assert_attacks(blows(&arena, Species::Kobold), 70.0, 2..=7);
    assert_attacks(rounds(&arena, Species::Kobold), 20.0, 1..=4);
    assert_attacks(rounds(&arena, Species::Giant), 55.0, 2..=12);
}

#[test]
fn a_round_rolls_each_attack_and_level_eight_helps() {
    let mut arena = Arena::new();
    assert_attacks(rounds(&arena, Species::Centaur), 100.0 - 55.0 * 0.55, 1..=12);
    assert_attacks(rounds(&arena, Species::RustMonster), 50.0, 0..=0);
    arena.game.player.level = 16;
    assert_attacks(rounds(&arena, Species::Kobold), 20.0, 1..=4);
    arena.using(Use::Worn).plus = 30;
    assert_attacks(rounds(&arena, Species::Kobold), 5.0, 1..=4);
}

#[test]
fn strength_hunger_and_rings_bear_on_a_blow() {
    let kobold = |arena: Arena| blows(&arena, Species::Kobold);
    assert_attacks(kobold(Arena::new().with_ring(Ring::Strength, 2)), 65.0, 3..=8);
    assert_attacks(kobold(Arena::new().with_ring(Ring::IncreaseDamage, 2)), 60.0, 4..=9);
    let deft = Arena::new().with_ring(Ring::Dexterity, 2).with_ring(Ring::Dexterity, 1);
    assert_attacks(kobold(deft), 75.0, 2..=7);
    let mut feeble = Arena::new();
    (feeble.game.player.strength, feeble.game.player.food) = (3, 799);
    assert_attacks(kobold(feeble), 40.0, 0..=4);
}

/// Each weapon's dice in the hand and thrown, and its chance of hitting a kobold when thrown.
const WEAPONS: [(Weapon, i32, RangeInclusive<i32>, f64); 12] = [
    (Weapon::ShortBow, 3, 0..=2, 50.0),
    (Weapon::Crossbow, 3, 0..=2, 50.0),
    (Weapon::Sling, 3, 0..=2, 50.0),
    (Weapon::TwoHandedSword, 10, 0..=2, 50.0),
    (Weapon::LongSword, 8, 0..=2, 50.0),
    (Weapon::Mace, 6, 0..=2, 50.0),
    (Weapon::Spear, 3, 1..=6, 55.0),
    (Weapon::Dagger, 3, 1..=4, 55.0),
    (Weapon::Dart, 3, 1..=3, 55.0),
    (Weapon::Arrow, 3, 0..=3, 50.0),
    (Weapon::CrossbowBolt, 3, 0..=4, 50.0),
    (Weapon::Rock, 3, 0..=3, 50.0),
];

fn throws(arena: &Arena, weapon: Weapon) -> Vec<Option<i32>> {
    arena.clone().with(Species::Kobold, east(4), false).trials(|arena| {
        let slot = arena.give(ItemKind::Weapon(weapon));
        arena.turn().throw(slot, EAST).unwrap();
        let hit = arena.said("strikes");
        let landed = arena.game.level.loot.first().map(|loot| loot.at.distance(east(4)));
        assert_eq!(landed, (!hit).then_some(1));
        hit.then(|| arena.damage_dealt())
    })
}

#[test]
fn every_weapon_in_the_hand_and_thrown() {
    for (weapon, sides, thrown, percent) in WEAPONS {
        let mut arena = Arena::new();
        assert_attacks(throws(&arena, weapon), percent, thrown);
        let slot = arena.give(ItemKind::Weapon(weapon));
        arena.turn().wield(Some(slot)).unwrap();
        assert_attacks(blows(&arena, Species::Kobold), 55.0, 1..=sides);
    }
    let mut bare = Arena::new();
    bare.turn().wield(None).unwrap();
    assert_attacks(blows(&bare, Species::Kobold), 55.0, 1..=3);
}

#[test]
fn ammunition_gains_two_from_its_launcher_whatever_the_plus() {
    for (launcher, missile, sides) in [
        (Weapon::ShortBow, Weapon::Arrow, 4),
        (Weapon::Crossbow, Weapon::CrossbowBolt, 5),
        (Weapon::Sling, Weapon::Rock, 4),
    ] {
        let mut arena = Arena::new();
        *arena.using(Use::Wielded) =
            Item { kind: ItemKind::Weapon(launcher), plus: 9, ..arena.game.pack.items[0] };
        assert_attacks(throws(&arena, missile), 65.0, 1..=sides);
    }
}

#[test]
fn a_missile_flies_to_the_wall_and_rejoins_its_own_bundle() {
    let mut arena = Arena::new();
    let arrows = arena.game.pack.labelled(Class::Weapon, 'c').unwrap();
    let count = arena.game.pack[arrows].count;
    arena.play(RogueCommand::Throw(arrows, Direction::UP));
    let path: Vec<_> = (1..5).rev().map(|row| vec![(MapPoint::new(row, 10), b')')]).collect();
    assert_eq!((&arena.log.flashes, arena.game.pack[arrows].count), (&path, count - 1));
    arena.game.level.loot[0].at = east(1);
    arena.give(ItemKind::Weapon(Weapon::Arrow));
    arena.play(RogueCommand::Move(EAST));
    assert_eq!(arena.game.pack[arrows].count, count);
    assert_eq!(arena.game.pack.of_class(Class::Weapon).count(), 4);

    let mace = arena.game.pack.in_use(Use::Wielded).unwrap();
    assert!(arena.play(RogueCommand::Throw(mace, EAST)).said("cannot throw"));
}

#[test]
fn a_missile_with_no_room_lands_elsewhere() {
    let mut arena = Arena::new().at(east(15));
    [east(14), east(16)].into_iter().for_each(|at| arena.game.level.lay(at, Loot::Gold));
    let dart = arena.give(ItemKind::Weapon(Weapon::Dart));
    arena.play(RogueCommand::Throw(dart, Direction::UP));
    assert!(arena.game.level.loot[2].at.distance(east(15)) > 1);
}

#[test]
fn a_monster_dies_only_below_zero() {
    let mut arena = Arena::new().with(Species::Kobold, east(1), false);
    arena.monster().hit_points = 7;
    let left =
        arena.trials(|arena| arena.turn().attack(0).map(|()| arena.monster().hit_points).unwrap());
    assert_eq!(span(left), 0..=7);
    arena.monster().hit_points = 1;
    let slain = arena.trials(|arena| {
        arena.turn().attack(0).unwrap();
        arena.game.level.monsters.is_empty() && arena.game.player.points == 3 && arena.said("slay")
    });
    assert_rate(slain, 60.0);
}

#[test]
fn the_player_dies_at_zero_and_the_killer_is_named() {
    let mut arena = Arena::new().with(Species::Orc, east(1), true);
    arena.game.player.hit_points = 1;
    assert_rate(
        arena.trials(|arena| arena.try_to(RogueCommand::Failed) == killed_by("an orc")),
        30.0,
    );
}
