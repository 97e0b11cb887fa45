use super::*;

fn made(class: Class) -> Vec<Item> {
    let mut random = Random::new(3);
    (0..30_000).map(|_| Item::random(class, &mut random)).collect()
}

#[test]
fn the_last_of_each_twelve_kinds_is_rare() {
    for (class, rare) in [
        (Class::Scroll, ItemKind::Scroll(Scroll::Genocide)),
        (Class::Potion, ItemKind::Potion(Potion::RaiseLevel)),
        (Class::Wand, ItemKind::Wand(Wand::LifeDrain)),
        (Class::Ring, ItemKind::Ring(Ring::Regeneration)),
    ] {
        let items = made(class);
        let names: std::collections::BTreeSet<_> =
            items.iter().map(|item| item.kind.name()).collect();
        assert_eq!(names.len(), 12);
        for name in names {
            let chances = if name == rare.name() { 1.0 } else { 4.0 };
            assert_rate(items.iter().map(|item| item.kind.name() == name), 100.0 * chances / 45.0);
        }
    }
}

#[test]
fn weapons_and_armour_come_with_their_pluses_and_counts() {
    let (weapons, suits) = (made(Class::Weapon), made(Class::Armour));
    for (plus, percent) in [(0, 75.0), (1, 8.33), (2, 8.33), (-1, 4.17), (-2, 4.17)] {
        assert_rate(weapons.iter().chain(&suits).map(|item| item.plus == plus), percent);
    }
    assert!(weapons.iter().chain(&suits).all(|item| item.cursed == (item.plus < 0)));
    assert_rate(suits.iter().map(|item| item.kind == ItemKind::Armour(Armour::Plate)), 16.67);
    for (weapon, percent, counts, several) in [
        (Weapon::Mace, 6.67, 1..=1, 0.0),
        (Weapon::Spear, 10.0, 1..=4, 18.75),
        (Weapon::Dagger, 10.0, 1..=6, 50.0),
        (Weapon::Dart, 10.0, 8..=12, 100.0),
        (Weapon::Rock, 10.0, 12..=21, 100.0),
    ] {
        let is_one = |item: &Item| item.kind == ItemKind::Weapon(weapon);
        let found = || weapons.iter().filter(|item| is_one(item)).map(|item| item.count);
        assert_rate(weapons.iter().map(is_one), percent);
        assert_rate(found().map(|count| count > 1), several);
        assert_eq!(span(found()), counts);
    }
}

#[test]
fn wands_have_charges_and_rings_have_pluses_and_curses() {
    let (plenty, few): (Vec<_>, _) = made(Class::Wand)
        .into_iter()
        .partition(|item| matches!(item.kind, ItemKind::Wand(Wand::Wonder | Wand::Light)));
    assert_eq!(
        [plenty, few].map(|wands| span(wands.iter().map(|it| it.charges))),
        [12..=23, 5..=9]
    );
    for ring in made(Class::Ring) {
        let name = ring.kind.name();
        let has_plus = ["protection", "strength", "dexterity", "increase damage"].contains(&name);
        assert!((ring.plus != 0) == has_plus && ring.plus.abs() <= 2);
        assert_eq!(ring.cursed, ring.plus < 0 || name == "hiccups");
    }
}

#[test]
fn values_follow_plus_count_and_charges() {
    let value =
        |kind, plus, count| Item { count, charges: 3, ..Item::plain(kind).with_plus(plus) }.value();
    assert_eq!(value(ItemKind::Armour(Armour::Plate), -1, 1), 1);
    assert_eq!(value(ItemKind::Armour(Armour::Plate), 5, 1), 300);
    assert_eq!(value(ItemKind::Weapon(Weapon::Spear), 1, 2), 220);
    assert_eq!(value(ItemKind::Weapon(Weapon::Dart), 2, 10), 220);
    assert_eq!(value(ItemKind::Wand(Wand::LifeDrain), 0, 1), 2300);
    assert_eq!(value(ItemKind::Ring(Ring::Strength), -2, 1), 500);
    assert_eq!(value(ItemKind::Potion(Potion::ExtraHealing), 0, 3), 300);
}

#[test]
fn every_suit_gives_its_class_and_wearing_identifies() {
    let mut arena = Arena::new();
    for (&armour, class) in Armour::ALL.iter().zip(3..=8) {
        let slot = arena.give(ItemKind::Armour(armour));
        arena.play(RogueCommand::Wear(Some(slot)));
        assert_eq!((arena.game.armour_class(), arena.game.pack[slot].identified), (class, true));
    }
    assert_eq!(arena.play(RogueCommand::Wear(None)).game.armour_class(), 10);
    let sword = arena.give(ItemKind::Weapon(Weapon::LongSword));
    assert!(!arena.play(RogueCommand::Wield(Some(sword))).game.pack[sword].identified);
}

#[test]
fn rings_of_protection_add_up_and_the_class_never_shows_above_ten() {
    let guarded = Arena::new().with_ring(Ring::Protection, 2).with_ring(Ring::Protection, 1);
    assert_eq!(guarded.game.armour_class(), 1);
    let mut exposed = Arena::new().with_ring(Ring::Protection, -2);
    exposed.play(RogueCommand::Wear(None));
    assert_eq!((exposed.game.armour_class(), exposed.game.armour_class_as_shown()), (12, 10));
}

#[test]
fn a_ring_of_strength_lends_it_only_while_worn() {
    let mut arena = Arena::new().with_ring(Ring::Strength, 2);
    assert_eq!(arena.game.strength(), 18);
    arena.game.weaken(40);
    assert!(arena.game.strength() == 3 && arena.game.is_valid());
    let potion = arena.give(ItemKind::Potion(Potion::RestoreStrength));
    assert_eq!(arena.play(RogueCommand::Quaff(potion)).game.strength(), 18);
    assert_eq!(arena.play(RogueCommand::Remove(Hand::Left)).game.strength(), 16);
}

#[test]
fn cursed_things_stay_on() {
    let mut arena = Arena::new().with_ring(Ring::Dexterity, -1);
    arena.using(Use::Wielded).cursed = true;
    arena.using(Use::Worn).cursed = true;
    let (bow, before) = (arena.game.pack.labelled(Class::Weapon, 'b'), arena.game.pack.clone());
    for command in
        [RogueCommand::Wield(bow), RogueCommand::Wear(None), RogueCommand::Remove(Hand::Left)]
    {
        arena.log = Log::default();
        assert!(arena.play(command).said("curse") && arena.game.pack == before);
    }
}

#[test]
fn an_entry_is_dropped_whole_on_bare_ground_and_letters_close_up() {
    let mut arena = Arena::new();
    let weapon = |arena: &Arena, label| arena.game.pack.labelled(Class::Weapon, label).unwrap();
    assert!(arena.play(RogueCommand::Drop(weapon(&arena, 'a'))).game.level.loot.is_empty());
    let arrows = arena.game.pack.items[2];
    arena.play(RogueCommand::Drop(weapon(&arena, 'b')));
    assert_eq!(arena.game.pack[weapon(&arena, 'B')], arrows);
    for (at, lying) in [(START, 1), (DOOR, 1), (east(12), 2)] {
        arena = arena.at(at);
        assert_eq!(
            arena.play(RogueCommand::Drop(weapon(&arena, 'b'))).game.level.loot.len(),
            lying
        );
    }
    assert_eq!(arena.game.level.loot[1].what, Loot::Item(arrows));
}

#[test]
fn names_say_no_more_than_is_known() {
    let mut arena = Arena::new();
    let lore = &mut arena.game.lore;
    let wand = Item { charges: 5, ..Item::plain(ItemKind::Wand(Wand::Fire)) };
    assert!(lore.describe(&wand).ends_with(" wand"));
    lore.call(wand.kind, " hot ");
    assert_eq!(lore.describe(&wand), "1 wand called hot");
    lore.learn(wand.kind);
    assert_eq!(lore.describe(&wand), "1 wand of fire");
    assert_eq!(lore.describe(&Item { identified: true, ..wand }), "1 wand of fire[5]");
    let scrolls = Item { count: 2, ..Item::plain(ItemKind::Scroll(Scroll::Identify)) };
    assert!(lore.describe(&scrolls).starts_with("2 scrolls called "));
    lore.learn(scrolls.kind);
    assert_eq!(lore.describe(&scrolls), "2 scrolls of identify");
    let ring = Item::plain(ItemKind::Ring(Ring::Dexterity)).with_plus(2);
    lore.learn(ring.kind);
    let worn = Item { identified: true, in_use: Some(Use::OnHand(Hand::Left)), ..ring };
    assert_eq!(lore.describe(&worn), "1 ring of dexterity[+2] (on left hand)");
    let suit = Item::plain(ItemKind::Armour(Armour::StuddedLeather)).with_plus(-1);
    assert_eq!(lore.describe(&suit), "1 set of studded leather armour");
}

#[test]
fn looks_differ_between_kinds_and_between_games() {
    let looks = |seed| {
        let lore = Lore::shuffled(&mut Random::new(seed));
        assert!(lore.is_valid());
        let kinds = Scroll::ALL.iter().zip(Potion::ALL);
        let kinds = kinds
            .flat_map(|(&scroll, &potion)| [ItemKind::Scroll(scroll), ItemKind::Potion(potion)]);
        kinds.map(|kind| lore.describe(&Item::plain(kind))).collect::<Vec<_>>()
    };
    for seed in 0..100 {
        assert_eq!(std::collections::BTreeSet::from_iter(looks(seed)).len(), 24);
        assert_ne!(looks(seed), looks(seed + 1));
    }
}

#[test]
fn a_new_ring_asks_for_a_name_once() {
    let mut arena = Arena::new();
    let ring = arena.give(ItemKind::Ring(Ring::Stealth));
    assert!(arena.play(RogueCommand::PutOn(ring, Hand::Right)).log.asked_for_name);
    arena.log = Log::default();
    arena.play(RogueCommand::Remove(Hand::Right)).play(RogueCommand::PutOn(ring, Hand::Left));
    assert!(!arena.log.asked_for_name && arena.said("ring called fizzy"));
}
