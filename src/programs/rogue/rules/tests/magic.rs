use super::*;
use crate::programs::rogue::rules::level::Axis;

impl Arena {
    fn quaff(&mut self, potion: Potion) -> &mut Self {
        let slot = self.give(ItemKind::Potion(potion));
        self.play(RogueCommand::Quaff(slot))
    }

    fn read(&mut self, scroll: Scroll) -> &mut Self {
        let slot = self.give(ItemKind::Scroll(scroll));
        self.play(RogueCommand::Read(slot))
    }

    /// Without the monsters' answer.
    fn zap(&mut self, wand: Wand, direction: Option<Direction>) -> &mut Self {
        let slot = self.give(ItemKind::Wand(wand));
        self.turn().zap(slot, direction).unwrap();
        assert_eq!(self.game.pack[slot].charges, 4);
        self
    }
}

fn kobold_at(cells: i32) -> Arena {
    Arena::tough().with(Species::Kobold, east(cells), false)
}

#[test]
fn a_use_either_gives_the_kind_away_or_asks_for_a_name() {
    let mut furnished = kobold_at(5);
    furnished.game.level.lay(east(3), Loot::Gold);
    furnished.game.level.lay(east(4), Loot::Item(Item::plain(ItemKind::Ring(Ring::Stealth))));
    let given_away = |mut arena: Arena| {
        (arena.log.identify, arena.log.wipe_out) = (Some(Class::Weapon), Some(Species::Bat));
        let potions =
            Potion::ALL.iter().map(|&it| (ItemKind::Potion(it), arena.clone().quaff(it).clone()));
        let scrolls =
            Scroll::ALL.iter().map(|&it| (ItemKind::Scroll(it), arena.clone().read(it).clone()));
        let known = potions.chain(scrolls).filter(|(kind, after)| {
            assert!(after.game.pack.items.iter().all(|item| item.kind != *kind), "not used up");
            assert_ne!(after.game.lore.is_known(*kind), after.log.asked_for_name);
            after.game.lore.is_known(*kind)
        });
        known.map(|(kind, _)| kind.name()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        given_away(furnished),
        "poison, healing, extra healing, detect gold, haste, confusion, detect monsters, \
         raise level, magic mapping, light, detect magic, identify, teleport, genocide"
    );
    assert!(!given_away(Arena::new()).contains("detect"));
}

#[test]
fn poison_takes_strength_and_restore_strength_gives_it_back() {
    assert_eq!(span(Arena::new().trials(|it| it.quaff(Potion::Poison).game.strength())), 13..=15);
    let mut sustained = Arena::new().with_ring(Ring::SustainStrength, 0);
    assert_eq!(sustained.quaff(Potion::Poison).game.strength(), 16);
    let mut arena = Arena::new();
    assert_eq!(arena.quaff(Potion::Poison).quaff(Potion::RestoreStrength).game.strength(), 16);
    assert_eq!(arena.quaff(Potion::RestoreStrength).game.strength(), 17);
    assert_eq!(arena.quaff(Potion::Poison).quaff(Potion::RestoreStrength).game.strength(), 17);
}

#[test]
fn healing_heals_the_hurt_and_toughens_the_whole() {
    for (potion, average, doses) in [(Potion::Healing, 4.5, 1), (Potion::ExtraHealing, 13.5, 3)] {
        let mut hurt = Arena::tough();
        hurt.game.player.hit_points = 100;
        let gains = hurt.trials(|arena| arena.quaff(potion).game.player.hit_points - 100);
        assert!((mean(&gains) - average).abs() < 0.5 && *span(gains).end() <= 9 * doses);
        let player = Arena::new().quaff(potion).game.player.clone();
        assert_eq!((player.hit_points, player.most_hit_points), (12 + doses, 12 + doses));
    }
}

#[test]
fn detection_marks_gold_monsters_or_magic() {
    let mut arena =
        Arena::new().with(Species::Stalker, east(25), false).with(Species::Mimic, east(26), false);
    let suit = Loot::Item(Item::plain(ItemKind::Armour(Armour::Ring)));
    for (cells, loot) in (21..).zip([Loot::Gold, Loot::Ration, Loot::Amulet, suit]) {
        arena.game.level.lay(east(cells), loot);
    }
    assert_eq!(arena.quaff(Potion::DetectGold).log.revealed, [(east(21), b'$')]);
    assert_eq!(arena.read(Scroll::DetectMagic).log.revealed, [(east(24), b'$')]);
    assert_eq!(
        arena.quaff(Potion::DetectMonsters).log.revealed,
        [(east(25), b'I'), (east(26), b'M')]
    );
}

#[test]
fn thirst_quenching_feeds_and_raise_level_raises() {
    let mut arena = Arena::new();
    let food = arena.game.player.food;
    assert_eq!(arena.quaff(Potion::ThirstQuenching).game.player.food, food + 4096);
    let player = &arena.quaff(Potion::RaiseLevel).quaff(Potion::RaiseLevel).game.player;
    assert_eq!((player.level, player.points), (3, 21));
}

#[test]
fn haste_confusion_and_see_invisible_wear_off() {
    let lasts = |potion, holds: fn(&RogueGame) -> bool, messages| {
        span(Arena::new().trials(|arena| {
            let commands = arena.quaff(potion).commands_while(holds);
            assert_eq!(arena.log.messages.len(), messages);
            commands
        }))
    };
    assert_eq!(lasts(Potion::Haste, |game| game.player.hasted.is_running(), 2), 12..=27);
    assert_eq!(lasts(Potion::Confusion, |game| game.player.confused.is_running(), 2), 8..=15);
    assert_eq!(
        lasts(Potion::SeeInvisible, |game| game.player.seeing_invisible.is_running(), 1),
        8..=15
    );
    let mut arena = Arena::new().with(Species::Stalker, east(5), false);
    assert_eq!(arena.quaff(Potion::SeeInvisible).sees(east(5)), 'I');
}

#[test]
fn haste_and_slowness_each_halve_a_monsters_pace() {
    let mut hasted = Arena::new();
    hasted.quaff(Potion::Haste);
    let mut hasted = hasted.with(Species::Kobold, east(9), true);
    assert_eq!(hasted.repeat(RogueCommand::Rest, 6).monster().at, east(6));
    assert_eq!(
        kobold_at(9).zap(Wand::SlowMonster, Some(EAST)).repeat(RogueCommand::Rest, 6).monster().at,
        east(6)
    );
}

#[test]
fn extra_damage_waits_for_the_next_hit() {
    let mut arena = kobold_at(1);
    arena.quaff(Potion::ExtraDamage);
    let damage = arena.trials(|arena| {
        arena.turn().attack(0).unwrap();
        assert_eq!(arena.game.player.green_hands, arena.damage_dealt() == 0);
        arena.damage_dealt()
    });
    assert_eq!(span(damage.into_iter().filter(|&damage| damage > 0)), 9..=23);
}

#[test]
fn confuse_monster_waits_for_a_hit_on_anything_but_a_fungus() {
    for (species, percent) in [(Species::Kobold, 60.0), (Species::Fungus, 0.0)] {
        let mut arena = Arena::tough();
        arena.read(Scroll::ConfuseMonster);
        let confused = arena.with(species, east(1), false).trials(|arena| {
            arena.turn().attack(0).unwrap();
            assert_ne!(arena.game.player.red_hands, arena.game.level.monsters[0].confused);
            arena.monster().confused
        });
        assert_rate(confused, percent);
    }
}

#[test]
fn magic_mapping_shows_the_plan_but_not_the_contents() {
    let mut arena = Arena::new().with_trap(Trap::Dart, east(23));
    arena.game.level.tiles.set(FAR_DOOR, Terrain::SecretDoor(Axis::Down));
    arena.game.level.tiles.set(east(21), Terrain::Stairs);
    arena.game.level.lay(east(22), Loot::Gold);
    arena.read(Scroll::MagicMapping);
    assert_eq!(
        String::from_iter((19..=35).map(|cells| arena.sees(east(cells)))),
        "#+%             |"
    );
}

#[test]
fn enchantment_adds_one_and_lifts_a_curse() {
    for (scroll, how) in [(Scroll::EnchantArmour, Use::Worn), (Scroll::EnchantWeapon, Use::Wielded)]
    {
        let mut arena = Arena::new();
        *arena.using(how) = arena.using(how).with_plus(-2);
        let item = *arena.read(scroll).using(how);
        assert_eq!((item.plus, item.cursed), (-1, false));
        arena.using(how).in_use = None;
        assert!(arena.read(scroll).said("almost"));
    }
}

#[test]
fn remove_curse_lasts_two_commands_and_cures_nothing() {
    for (delay, comes_off) in [(0, true), (1, true), (2, false)] {
        let mut arena = Arena::new();
        arena.using(Use::Worn).cursed = true;
        arena.read(Scroll::RemoveCurse);
        (0..delay).for_each(|_| _ = arena.play(RogueCommand::Rest));
        let suit = arena.play(RogueCommand::Wear(None)).game.pack.items[3];
        assert_eq!((suit.in_use.is_none(), suit.cursed), (comes_off, true));
    }
}

#[test]
fn light_lights_a_room_for_good_and_not_a_corridor() {
    let sources: [fn(&mut Arena) -> &mut Arena; 3] = [
        |it| it.read(Scroll::Light),
        |it| it.zap(Wand::Light, None),
        |it| it.zap(Wand::Light, Some(EAST)),
    ];
    for light in sources {
        for (from, shows) in [(east(25), '.'), (east(15), ' ')] {
            assert_eq!(light(&mut Arena::new().at(from)).clone().at(START).sees(east(33)), shows);
        }
    }
}

#[test]
fn identify_tells_kind_and_charges_and_cancelling_keeps_the_scroll() {
    let mut arena = Arena::new();
    arena.give(ItemKind::Wand(Wand::Cold));
    arena.read(Scroll::Identify);
    assert_eq!((arena.game.pack.of_class(Class::Scroll).count(), arena.game.turns), (1, 0));
    arena.log.identify = Some(Class::Wand);
    assert!(arena.read(Scroll::Identify).said("1 wand of cold[5]"));
}

#[test]
fn teleport_aggravate_and_create_monster() {
    assert_ne!(Arena::new().read(Scroll::Teleport).game.player.at, START);
    assert!(kobold_at(30).read(Scroll::AggravateMonster).monster().awake);
    for mut arena in Arena::tough().trials(|arena| {
        let slot = arena.give(ItemKind::Scroll(Scroll::CreateMonster));
        assert!(arena.turn().read(slot).is_ok());
        arena.clone()
    }) {
        assert!(arena.monster().awake && arena.monster().at.distance(START) == 1);
    }
    let mut hemmed_in = kobold_at(14).with(Species::Kobold, east(16), false).at(east(15));
    assert!(hemmed_in.read(Scroll::CreateMonster).game.level.monsters[2].at.distance(east(15)) > 1);
}

#[test]
fn genocide_spares_the_living_and_ends_the_line() {
    let mut arena = kobold_at(5);
    let newcomers = |arena: &Arena| {
        arena.trials(|arena| {
            arena.game.create_monster(east(3), false);
            arena.game.level.monsters[1].species
        })
    };
    arena.log.wipe_out = Some(Species::Kobold);
    assert_eq!(arena.read(Scroll::Genocide).monster().species, Species::Kobold);
    assert!(!newcomers(&arena).contains(&Species::Kobold));
    arena.game.genocided.extend([Species::Bat, Species::Jackal, Species::Skeleton]);
    assert!(newcomers(&arena).contains(&Species::Dragon));
}

#[test]
fn pointing_always_teaches_and_zapping_seldom() {
    for &wand in Wand::ALL {
        let known =
            |direction| kobold_at(3).zap(wand, direction).game.lore.is_known(ItemKind::Wand(wand));
        assert!(known(Some(EAST)));
        assert_eq!(known(None), ["wonder", "light", "life drain"].contains(&wand.row().name));
    }
}

#[test]
fn an_empty_wand_and_a_wand_of_nothing_change_nothing() {
    let mut arena = kobold_at(3);
    let level = arena.game.level.clone();
    let slot = arena.game.pack.add(Item::plain(ItemKind::Wand(Wand::LifeDrain)));
    arena.turn().zap(slot, Some(EAST)).unwrap();
    assert!(!arena.game.lore.is_known(ItemKind::Wand(Wand::LifeDrain)));
    arena.zap(Wand::Nothing, Some(EAST));
    for wand in [Wand::Nothing, Wand::Polymorph, Wand::SlowMonster] {
        arena.zap(wand, None);
    }
    assert!(arena.log.messages.iter().all(|message| message.contains("does nothing")));
    for wand in [Wand::Lightning, Wand::Fire, Wand::Cold, Wand::MagicMissile] {
        assert!(arena.zap(wand, None).log.messages.last().unwrap().contains("tingle"));
    }
    assert!(arena.game.level == level && arena.damage_taken() == 0);
}

#[test]
fn a_bolt_covers_five_cells_and_attacks_all_in_them() {
    for wand in [Wand::Lightning, Wand::Fire, Wand::Cold] {
        let arena = kobold_at(5).with(Species::Kobold, east(2), false).with(
            Species::Kobold,
            east(6),
            false,
        );
        let damage = arena.trials(|arena| {
            arena.zap(wand, Some(EAST));
            assert_eq!(
                arena.log.flashes[4],
                Vec::from_iter((1..=5).map(|cells| (east(cells), b'-')))
            );
            assert!(arena.game.level.monsters.iter().map(|it| it.awake).eq([true, true, false]));
            arena.damage_dealt()
        });
        assert_rate(damage.iter().map(|&damage| damage > 0), 55.0);
        assert!((mean(&damage) - 0.55 * 14.0).abs() < 0.8);
    }
    for (direction, stroke) in
        [(Direction::UP, b'|'), (Direction::UP_RIGHT, b'/'), (Direction::UP_LEFT, b'\\')]
    {
        assert_eq!(Arena::new().zap(Wand::Fire, Some(direction)).log.flashes[0][0].1, stroke);
    }
}

#[test]
fn a_bolt_comes_back_off_a_wall() {
    let mut arena = Arena::tough().at(MapPoint::new(3, 10));
    let damage = arena.trials(|arena| arena.zap(Wand::Fire, Some(Direction::UP)).damage_taken());
    assert_rate(damage.iter().map(|&damage| damage > 0), 70.0);
    assert_eq!(span(damage.into_iter().filter(|&damage| damage > 0)), 2..=12);
    arena.game.player.hit_points = 1;
    let zap = RogueCommand::Zap(arena.give(ItemKind::Wand(Wand::Cold)), Some(Direction::UP));
    assert_rate(arena.trials(|arena| arena.try_to(zap) == killed_by("a wand of cold")), 70.0);
}

#[test]
fn magic_missile_attacks_the_first_in_line() {
    let arena = kobold_at(7).with(Species::Kobold, east(8), false);
    let damage = arena.trials(|arena| {
        assert!(!arena.zap(Wand::MagicMissile, Some(EAST)).game.level.monsters[1].awake);
        arena.damage_dealt()
    });
    assert_rate(damage.iter().map(|&damage| damage > 0), 55.0);
    assert_eq!(span(damage.into_iter().filter(|&damage| damage > 0)), 2..=12);
}

#[test]
fn polymorph_makes_any_other_kind() {
    let letters = kobold_at(3).trials(|arena| {
        let monster = arena.zap(Wand::Polymorph, Some(EAST)).monster();
        assert!(monster.awake && monster.hit_points < TOUGH && monster.at == east(3));
        char::from(monster.symbol())
    });
    assert_eq!(
        String::from_iter(std::collections::BTreeSet::from_iter(letters)),
        "ABCDEFGHIJLMNOPQRSTUVWXYZ"
    );
}

#[test]
fn teleport_wands_move_the_target_along_the_line_or_the_player_anywhere() {
    for (wand, lands) in [(Wand::TeleportTo, east(1)), (Wand::TeleportAway, east(34))] {
        let monster = kobold_at(4).zap(wand, Some(EAST)).monster().clone();
        assert_eq!((monster.at, monster.awake), (lands, true));
        assert_ne!(Arena::new().zap(wand, None).game.player.at, START);
    }
}

#[test]
fn life_drain_kills_outright_or_bites_its_owner() {
    let mut arena = Arena::new().with(Species::Dragon, east(4), false);
    assert_eq!(arena.zap(Wand::LifeDrain, Some(EAST)).game.player.points, 1000);
    assert!(arena.game.level.monsters.is_empty());
    assert_eq!(
        span(Arena::tough().trials(|arena| arena.zap(Wand::LifeDrain, None).damage_taken())),
        1..=8
    );
}

#[test]
fn wonder_works_as_any_of_the_other_eleven() {
    let after = kobold_at(3).trials(|arena| arena.zap(Wand::Wonder, Some(EAST)).clone());
    for (words, kinds) in
        [("slay", 1.0), ("bolt of", 3.0), ("sluggish", 1.0), ("nothing", 1.0), ("Light", 1.0)]
    {
        assert_rate(after.iter().map(|arena| arena.said(words)), 100.0 * kinds / 11.0);
    }
}
