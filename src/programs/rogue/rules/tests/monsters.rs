use super::*;
use crate::programs::rogue::rules::level::Axis;

fn facing(species: Species) -> Arena {
    Arena::tough().with(species, east(1), true)
}

impl Arena {
    /// The special of the first monster, and the damage that it adds.
    fn special(&mut self) -> i32 {
        self.turn().suffer_special(0).unwrap()
    }

    fn monster_after_a_turn(&mut self) -> MapPoint {
        self.play(RogueCommand::Failed).monster().at
    }
}

#[test]
fn letters_run_from_a_to_z_and_each_depth_has_its_own() {
    assert_eq!((Species::from_letter('a'), Species::Zombie.letter()), (Some(Species::Ant), b'Z'));
    for (depth, letters) in [(1, "BJKS"), (8, "ACEHLOQRSZ"), (15, "FGMNWY"), (99, "DGIPTUVX")] {
        let mut arena = Arena::new();
        arena.game.depth = depth;
        let made = arena.trials(|arena| {
            arena.game.create_monster(east(3), true);
            char::from(arena.monster().symbol())
        });
        assert_eq!(String::from_iter(std::collections::BTreeSet::from_iter(made)), letters);
    }
    let orcs =
        Arena::new().trials(|it| Monster::new(Species::Orc, START, true, &mut it.game.random));
    assert_eq!(span(orcs.iter().map(|orc| orc.hit_points)), 2..=9);
}

#[test]
fn an_ant_saps_strength_down_to_three_unless_it_is_sustained() {
    let weakened = |arena: Arena| {
        let before = arena.game.strength();
        arena.trials(|arena| arena.special() == 0 && arena.game.strength() == before - 1)
    };
    assert_rate(weakened(facing(Species::Ant)), 55.0);
    assert_rate(weakened(facing(Species::Ant).with_ring(Ring::SustainStrength, 0)), 0.0);
    let mut feeble = facing(Species::Ant);
    feeble.game.player.strength = 3;
    assert_rate(weakened(feeble), 0.0);
}

#[test]
fn a_dragon_breathes_once() {
    let breaths = facing(Species::Dragon).trials(|arena| {
        let breath = arena.special();
        assert!(arena.said("breath") && arena.special() == 0);
        breath
    });
    // 4d6 averages 14; two saves in five halve it, rounding down.
    assert!((mean(&breaths) - (0.6 * 14.0 + 0.4 * 6.75)).abs() < 0.5);
}

#[test]
fn a_floating_eye_freezes_but_does_not_prolong_a_freeze() {
    let freezes = facing(Species::Eye).trials(|arena| {
        let mut turn = arena.turn();
        turn.suffer_special(0).unwrap();
        let frozen = turn.helpless;
        turn.helpless = 1;
        turn.suffer_special(0).unwrap();
        assert_eq!(turn.helpless, 1);
        frozen
    });
    assert_rate(freezes.iter().map(|&turns| turns > 0), 60.0);
    assert_eq!(span(freezes.into_iter().filter(|&turns| turns > 0)), 2..=4);
    assert_eq!(
        span(facing(Species::Eye).trials(|arena| arena.play(RogueCommand::Rest).game.turns)),
        1..=5
    );
}

#[test]
fn a_fungus_holds_until_it_or_the_player_is_gone() {
    let mut held = facing(Species::Fungus);
    held.special();
    assert!(held.log.messages.is_empty());
    assert_eq!(held.play(RogueCommand::Move(Direction::LEFT)).game.player.at, START);
    assert!(held.clone().turn().walk(EAST).is_ok() && held.game.player.held);
    for (wand, direction) in [
        (Wand::LifeDrain, Some(EAST)),
        (Wand::Polymorph, Some(EAST)),
        (Wand::TeleportAway, Some(EAST)),
        (Wand::TeleportTo, None),
    ] {
        let mut arena = held.clone();
        let slot = arena.give(ItemKind::Wand(wand));
        arena.turn().zap(slot, direction).unwrap();
        assert!(!arena.game.player.held, "{wand:?}");
    }
}

#[test]
fn a_leprechaun_takes_gold_but_never_more_than_there_is() {
    for (gold, left) in [(1000, 851..=950), (30, 0..=0)] {
        let mut arena = facing(Species::Leprechaun);
        arena.game.player.gold = gold;
        let purses = arena.trials(|arena| {
            assert!(arena.special() == 0 && arena.game.level.monsters.is_empty());
            arena.game.player.gold
        });
        assert_eq!(span(purses), left);
    }
}

#[test]
fn a_dead_leprechaun_leaves_a_pile_and_the_next_is_rich() {
    let piles = facing(Species::Leprechaun).trials(|arena| {
        arena.turn().slay(0).unwrap();
        let gold = arena.play(RogueCommand::Move(EAST)).game.player.gold;
        assert!(!arena.game.hoard_due);
        gold
    });
    assert!(matches!(span(piles).into_inner(), (200..=203, 516..=519)));
    let mut arena = facing(Species::Leprechaun);
    arena.game.level.lay(east(5), Loot::Gold);
    arena.turn().slay(0).unwrap();
    assert_eq!(arena.game.level.loot.len(), 1);
}

#[test]
fn a_nymph_steals_one_loose_thing_or_scratches() {
    let mut arena = facing(Species::Nymph);
    arena.give(ItemKind::Potion(Potion::Haste));
    let carried = |arena: &Arena| arena.game.pack.items.iter().map(|item| item.count).sum::<i32>();
    let before = carried(&arena);
    let thefts = arena.trials(|arena| {
        let (damage, vanished) = (arena.special(), arena.game.level.monsters.is_empty());
        assert!(matches!(
            (damage, vanished, before - carried(arena)),
            (0, true, 1) | (1..=2, false, 0)
        ));
        assert!(!arena.said("mace") && !arena.said("armour"));
        (vanished, arena.said("potion"))
    });
    assert_rate(thefts.iter().map(|theft| theft.0), 70.0);
    assert_rate(thefts.iter().map(|theft| theft.1), 35.0);
    arena.game.pack.items.retain(|item| item.in_use.is_some());
    assert_eq!(span(arena.trials(Arena::special)), 1..=2);
}

#[test]
fn a_dead_nymph_leaves_something_good_on_plain_floor() {
    let gifts = facing(Species::Nymph).trials(|arena| {
        arena.turn().slay(0).unwrap();
        let Loot::Item(item) = arena.game.level.loot[0].what else { panic!("no item") };
        assert!(!item.cursed && item.kind != ItemKind::Ring(Ring::Hiccups));
        match item.kind {
            ItemKind::Wand(_) => assert!((16..=31).contains(&item.charges)),
            ItemKind::Weapon(Weapon::Dart | Weapon::Arrow) => {
                assert!((16..=31).contains(&item.count))
            }
            ItemKind::Weapon(_) | ItemKind::Armour(_) => assert!((1..=2).contains(&item.plus)),
            _ => {}
        }
        item.kind.class()
    });
    for (class, percent) in Class::ALL.into_iter().zip([40.0, 40.0, 5.0, 5.0, 5.0, 5.0]) {
        assert_rate(gifts.iter().map(|&gift| gift == class), percent);
    }
    let mut in_corridor = Arena::new().with(Species::Nymph, east(12), true);
    in_corridor.turn().slay(0).unwrap();
    assert!(in_corridor.game.level.loot.is_empty());
}

#[test]
fn a_rust_monster_eats_metal_armour_down_to_nothing() {
    for (&armour, class) in Armour::ALL.iter().zip([10, 10, 10, 10, 6, 7]) {
        let mut arena = facing(Species::RustMonster);
        arena.using(Use::Worn).kind = ItemKind::Armour(armour);
        (0..12).for_each(|_| _ = arena.special());
        assert_eq!((arena.game.armour_class(), arena.said("Rust")), (class, class == 10));
    }
}

#[test]
fn an_umber_hulk_confuses() {
    let spells = facing(Species::UmberHulk).trials(|arena| {
        arena.special();
        arena.game.player.confused.left
    });
    assert_rate(spells.iter().map(|&turns| turns > 0), 70.0);
    assert_eq!(span(spells.into_iter().filter(|&turns| turns > 0)), 2..=4);
}

#[test]
fn a_vampire_has_one_try_at_draining_a_level() {
    let mut arena = facing(Species::Vampire);
    let fatal = arena.trials(|arena| arena.turn().suffer_special(0) == killed_by("a vampire"));
    assert_rate(fatal, 20.0);
    (arena.game.player.level, arena.game.player.points) = (4, 70);
    let drains = arena.trials(|arena| {
        (0..30).for_each(|_| _ = arena.special());
        let player = &arena.game.player;
        assert!(matches!((player.level, player.points), (4, 70) | (3, 21)));
        assert_eq!(player.hit_points, player.most_hit_points);
        (player.level == 3).then(|| arena.damage_taken())
    });
    assert_rate(drains.iter().map(Option::is_some), 30.0);
    assert_eq!(span(drains.into_iter().flatten()), 1..=10);
}

#[test]
fn a_wraith_chills_without_a_word() {
    let chills =
        facing(Species::Wraith).trials(|arena| (arena.special(), arena.log.messages.len()));
    assert_rate(chills.iter().map(|chill| chill.0 > 0), 70.0);
    assert_eq!(span(chills.into_iter().filter(|chill| chill.0 > 0)), (2, 0)..=(12, 0));
}

#[test]
fn a_stalker_shows_only_to_those_who_see_the_invisible() {
    assert_eq!(facing(Species::Stalker).sees(east(1)), '.');
    assert_eq!(facing(Species::Stalker).with_ring(Ring::SeeInvisible, 0).sees(east(1)), 'I');
}

#[test]
fn a_mimic_poses_until_it_is_attacked() {
    let poses =
        Arena::new().trials(|it| it.clone().with(Species::Mimic, east(1), false).sees(east(1)));
    assert_eq!(String::from_iter(std::collections::BTreeSet::from_iter(poses)), "!%)*/:=?]");
    let mut arena = Arena::tough().with(Species::Mimic, east(1), false);
    assert!(arena.play(RogueCommand::Move(EAST)).said("a mimic!") && arena.sees(east(1)) == 'M');
}

#[test]
fn each_look_may_wake_a_neighbour() {
    let wakes = |arena: Arena, species, at, command| {
        arena.with(species, at, false).trials(|arena| arena.play(command).monster().awake)
    };
    assert_rate(wakes(Arena::new(), Species::Orc, east(1), RogueCommand::Rest), 25.0);
    assert_rate(wakes(Arena::new(), Species::Orc, east(1), RogueCommand::Search), 43.75);
    assert_rate(wakes(Arena::new(), Species::Orc, east(2), RogueCommand::Search), 0.0);
    assert_rate(wakes(Arena::new(), Species::Stalker, east(1), RogueCommand::Rest), 100.0);
    assert_rate(wakes(Arena::new(), Species::Mimic, east(1), RogueCommand::Search), 0.0);
    let stealthy = Arena::new().with_ring(Ring::Stealth, 0);
    assert_rate(wakes(stealthy, Species::Stalker, east(1), RogueCommand::Search), 0.0);
}

#[test]
fn monsters_head_straight_for_the_player_and_find_no_paths() {
    let next = |from| Arena::new().with(Species::Orc, from, true).monster_after_a_turn();
    assert_eq!(next(MapPoint::new(1, 1)), MapPoint::new(2, 2));
    assert_eq!(next(MapPoint::new(4, 31)), MapPoint::new(5, 31));
    let mut walled_in =
        Arena::new().at(MapPoint::new(2, 2)).with(Species::Orc, MapPoint::new(2, 31), true);
    assert_eq!(walled_in.monster_after_a_turn(), MapPoint::new(2, 31));
    let barred = Arena::new().with(Species::Orc, MapPoint::new(1, 1), true).with(
        Species::Orc,
        MapPoint::new(2, 2),
        false,
    );
    assert_rate(barred.trials(|arena| arena.monster_after_a_turn() == MapPoint::new(1, 2)), 50.0);
    let mut over_a_trap =
        Arena::new().with_trap(Trap::Door, east(4)).with(Species::Orc, east(5), true);
    assert_eq!(over_a_trap.monster_after_a_turn(), east(4));
}

#[test]
fn only_a_distant_monster_uses_a_secret_door() {
    for (player, next) in [(START, DOOR), (east(8), east(11))] {
        let mut arena = Arena::new().at(player).with(Species::Orc, east(11), true);
        arena.game.level.tiles.set(DOOR, Terrain::SecretDoor(Axis::Down));
        assert_eq!(arena.monster_after_a_turn(), next);
    }
}

#[test]
fn bats_flit_and_the_confused_wander() {
    let astray = |arena: Arena| arena.trials(|arena| arena.monster_after_a_turn() != east(4));
    assert_rate(astray(Arena::new().with(Species::Bat, east(5), true)), 43.75);
    let mut confused = Arena::new().with(Species::Orc, east(5), true);
    confused.monster().confused = true;
    assert_rate(astray(confused), 87.5);
}

#[test]
fn the_awake_heal_every_sixteenth_turn_and_trolls_thrice_as_much() {
    for (species, awake, healed) in
        [(Species::Orc, true, 2), (Species::Troll, true, 5), (Species::Troll, false, 0)]
    {
        let mut arena =
            Arena::new().at(MapPoint::new(2, 2)).with(species, MapPoint::new(2, 31), awake);
        arena.monster().hit_points -= 5;
        assert_eq!(5 - arena.repeat(RogueCommand::Rest, 33).damage_dealt(), healed);
    }
}

#[test]
fn wanderers_appear_out_of_sight_once_in_512_turns() {
    let mut arena = Arena::new();
    let arrivals = (0..60_000).map(|_| {
        arena.play(RogueCommand::Failed);
        let wanderer = arena.game.level.monsters.pop();
        wanderer.inspect(|it| assert!(it.awake && it.at.column > FAR_DOOR.column)).is_some()
    });
    assert_rate(arrivals, 100.0 / 512.0);
}
