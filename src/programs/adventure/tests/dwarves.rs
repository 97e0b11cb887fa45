//! The dwarves and the pirate, over many seeds.

use super::{Message::*, *};

/// Waits in a room, with the lamp off if the room has its own light, until the first dwarf has come.
fn after_first_dwarf(room: Room, seed: u64) -> (Player<'static>, usize) {
    let mut player = Player::at(room, &[]);
    (player.state.random, player.pinned_roll) = (Random::new(seed), None);
    player.state.lamp_life = 1_000_000;
    let waited = (1..).find(|_| player.send("null").heard(FirstDwarf)).unwrap();
    (player, waited)
}

#[test]
fn the_first_dwarf_takes_twenty_moves_on_average_and_leaves_his_axe() {
    let mut moves = 0;
    for seed in 0..400 {
        let (mut player, waited) = after_first_dwarf(Room::Y2, seed);
        player.hears((Object::Axe, Phase::PLAIN)).send("find dwarf").hears(CannotSeeAfar);
        assert!((3..=5).contains(&player.state.band.living_dwarves()));
        moves += waited;
    }
    assert!((17..23).contains(&(moves / 400)), "{moves}");
}

#[test]
fn the_first_knife_always_misses_and_about_one_in_ten_hits_after_that() {
    let (mut knives, mut hits) = (0, 0);
    for seed in 0..300 {
        let (mut player, _) = after_first_dwarf(Room::Y2, seed);
        while !player.send("null").reply.contains(" at you!") {}
        assert!(player.heard(KnifeMisses) || player.heard(AllKnivesMiss), "{}", player.reply);
        player.send("take knife").hears(KnivesVanish).send("take knife").reads("no knife");
        while !player.heard(FirstDeath) {
            knives += usize::from(player.send("null").heard(OneKnife));
            hits += usize::from(player.heard(KnifeHits));
        }
    }
    assert!((75..115).contains(&(hits * 1000 / knives)), "{hits} of {knives}");
}

#[test]
fn a_dwarf_blocks_the_way_he_came_and_dodges_one_axe_in_three() {
    let mut dodges = 0;
    for seed in 0..300 {
        let (mut player, _) = after_first_dwarf(Room::CleanPitBrink, seed);
        player.send("take axe");
        while !player.send("null").sees_dwarf() {}
        player.clone().send("west").hears(DwarfBlocks).is_in(Room::CleanPitBrink);
        dodges += usize::from(player.send("throw axe").heard(DwarfDodges));
        assert!(player.heard(DwarfDodges) != player.heard(FirstDwarfKilled));
    }
    assert!((75..125).contains(&dodges), "{dodges}");
}

/// With no dwarves left to interrupt, waits for the pirate to do something.
fn wait_for_pirate(player: &mut Player) {
    Room::all().for_each(|room| (0..5).for_each(|_| _ = player.state.band.kill_one_in(room)));
    let is_met = |player: &Player| player.heard(PirateRobs) || player.heard(PirateSpotted);
    assert!((0..50_000).any(|_| is_met(player.send("null"))));
}

#[test]
fn the_pirate_takes_what_is_carried_and_what_lies_about_to_his_chest() {
    let (mut player, _) = after_first_dwarf(Room::LowPassage, 1);
    wait_for_pirate(player.give(&[Object::Gold, Object::Keys]));
    let lair = player.hears(PirateRobs).state.things.listed_in(Room::PiratesLair);
    assert_eq!(lair, [Object::Silver, Object::Gold, Object::Chest]);
    player.go_to(Room::VendingDeadEnd).send("read").hears(ReadMazeMessage);
}

#[test]
fn the_pirate_shows_himself_when_his_chest_is_all_that_is_left_to_find() {
    let (mut player, _) = after_first_dwarf(Room::Y2, 1);
    for treasure in Object::treasures().filter(|&treasure| treasure != Object::Chest) {
        player.state.things.set(treasure, Phase::PLAIN);
    }
    wait_for_pirate(&mut player);
    assert!(player.hears(PirateSpotted).state.things.lies_in(Object::Chest, Room::PiratesLair));
}
