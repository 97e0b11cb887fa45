use super::*;
use crate::programs::dday::samples::{self, *};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use std::collections::BTreeSet;

fn patched(
    bytes: &[u8],
    number: u8,
    values: &[(PlayerField, i32)],
) -> (DoomSave, SavedPlayer, HealthPatch) {
    let mut save = samples::save(bytes);
    let (player, mut patch) = (save.player(number).unwrap(), PlayerPatch::default());
    values.iter().for_each(|&(field, value)| patch.set(field, value));
    let health = save.apply(player, &patch);
    (save, player, health)
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1994);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// The offsets that a patch of `field` may touch, worked out apart from the code under test.
fn bytes_of(save: &DoomSave, player: SavedPlayer, field: PlayerField) -> Vec<usize> {
    use PlayerField::*;
    let (health, ammo) = match save.header.version {
        None => (52, 172),
        Some(101) => (42, 162),
        Some(102..=104) => (32, 152),
        Some(_) => (32, 156),
    };
    let [health, ammo] = [health, ammo].map(|offset| player.record + offset);
    let among = |first: usize, fields: &[PlayerField]| {
        fields.iter().position(|&other| other == field).map(|index| first + 4 * index)
    };
    let guns = [Fist, Pistol, Shotgun, Chaingun, RocketLauncher, PlasmaRifle, Bfg, Chainsaw];
    let weapon = among(health + 88, &[&guns[..], &[SuperShotgun]].concat());
    let powers = [Invincible, Berserk, Invisible, RadiationSuit, ComputerMap, LightAmp];
    let keys = [BlueCard, YellowCard, RedCard, BlueSkull, YellowSkull, RedSkull, Backpack];
    let rounds = [Bullets, Shells, Cells, Rockets, MaxBullets, MaxShells, MaxCells, MaxRockets];
    let words = [
        among(health, &[Health, Armor]),
        among(health + 12, &powers),
        among(health + 36, &keys),
        weapon,
        among(ammo, &rounds),
        among(ammo + 40, &[ThruWalls]),
        among(player.body + 108, &[Health]),
        among(health + 8, &[Armor]),
        among(player.body + 104, &[Invisible]),
        weapon.map(|_| health + 84),
    ];
    words.into_iter().flatten().flat_map(|at| at..at + 4).collect()
}

fn any_values() -> impl Strategy<Value = Vec<(PlayerField, i32)>> {
    let value = prop_oneof![0..4, 0..70_000, any::<i32>()];
    prop::collection::vec((select(PlayerField::all().collect::<Vec<_>>()), value), 0..6)
}

/// How many records the search looks at, if the header lets it start.
fn steps(bytes: &[u8]) -> usize {
    SaveHeader::parse(bytes).map_or(0, |(header, layout)| {
        let mut search = ObjectSearch::new(bytes, layout, header.in_game);
        search.run(layout.skill_at + SaveHeader::LENGTH_FROM_SKILL);
        search.steps
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_patch_changes_only_its_own_bytes(
        sample in 0..ALL.len(),
        trailer in prop::collection::vec(any::<u8>(), 0..90),
        who: Index,
        values in any_values(),
    ) {
        let bytes = [ALL[sample], &trailer].concat();
        let before = samples::save(&bytes);
        let number = who.get(before.players()).number;
        let (after, player, _) = patched(&bytes, number, &values);
        let asked: std::collections::BTreeMap<_, _> =
            values.into_iter().filter(|&(field, _)| before.has(field)).collect();
        let allowed: BTreeSet<_> =
            asked.keys().flat_map(|&field| bytes_of(&before, player, field)).collect();

        prop_assert_eq!(after.bytes.len(), bytes.len());
        prop_assert!(after.bytes.ends_with(&trailer));
        let stray = (0..bytes.len()).find(|at| after.bytes[*at] != bytes[*at] && !allowed.contains(at));
        prop_assert_eq!(stray, None);

        let reread = samples::save(&after.bytes);
        prop_assert_eq!(&reread.objects, &before.objects);
        for field in before.fields() {
            let applies = field != PlayerField::Health || !before.is_dead(player);
            let asked = asked.get(&field).filter(|_| applies).map(|&value| field.limit(value));
            prop_assert_eq!(reread.get(player, field), asked.unwrap_or(before.get(player, field)));
        }
    }

    #[test]
    fn no_damage_panics_or_slows_the_search(
        sample in 0..ALL.len(),
        // Near the ends, where the header, the players and the specials are, or anywhere.
        damage in prop::collection::vec(
            (prop_oneof![0..700usize, usize::MAX - 900.., any::<usize>()], any::<u8>(), 1..9usize),
            1..40,
        ),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let mut bytes = ALL[sample].to_vec();
        let length = bytes.len();
        for (at, byte, run) in damage {
            let at = if at > usize::MAX - 1000 { length - 1 - (usize::MAX - at) } else { at % length };
            bytes[at..(at + run).min(length)].fill(byte % [8, 255][run % 2]);
        }
        bytes.truncate(cut.map_or(length, |cut| cut.index(length)));
        prop_assert!(steps(&bytes) <= 2 * bytes.len());
        crate::internals::dday::fuzz_save(&bytes);
    }
}

#[test]
fn no_truncated_save_is_accepted() {
    for bytes in ALL {
        let lengths = (0..400).chain((400..bytes.len()).step_by(997));
        for length in lengths.chain(bytes.len() - 60..bytes.len()) {
            assert!(
                DoomSave::parse(bytes[..length].into()).is_err(),
                "{length} of {}",
                bytes.len()
            );
        }
    }
}

#[test]
fn files_made_to_be_slow_take_linear_time() {
    let start = samples::save(START);
    let body = &START[start.players[0].body - 2..][..156];
    // Every object starts a list that fails only at the very end.
    let long_list = [&START[..402], &body.repeat(4000)].concat();
    // Zeros pass for specials, so each of these bodies is followed by specials to the very end.
    let mut lone_body = [0; 208];
    (lone_body[2], lone_body[4 + object::OWNER]) = (1, 1);
    let many_lists = [&START[..400], &lone_body.repeat(2000)].concat();
    for bytes in [long_list, many_lists, [&START[..400], &[1; 100_000][..]].concat()] {
        assert!((500..=bytes.len()).contains(&steps(&bytes)), "{} steps", steps(&bytes));
        assert!(DoomSave::parse(bytes).unwrap_err().contains("109 but is not laid out"));
    }
}

#[test]
fn the_version_text_alone_proves_nothing() {
    let relabelled = |bytes: &[u8], text: &[u8]| {
        DoomSave::parse([&bytes[..24], text, &bytes[24 + text.len()..]].concat()).unwrap_err()
    };
    assert!(relabelled(START, b"version 102").contains("102 but is not laid out"));
    assert!(relabelled(NODE_1, b"version 109").contains("109 but is not laid out"));
    assert!(relabelled(START, b"version 110").contains("110, not 101 to 109"));
    assert!(relabelled(START, b"version 130").contains("Heretic's"));
    assert!(relabelled(START, &[2, 1, 1, 1, 0, 0, 0]).contains("no version text"));
}

#[test]
fn health_goes_to_the_record_and_the_body_but_not_to_dolls() {
    let (save, player, health) = patched(DOLLS, 1, &[(PlayerField::Health, 500)]);
    assert_eq!((health, save.get(player, PlayerField::Health)), (HealthPatch::Done, 500));
    let healths = [19605, 19742, 36593].map(|at| word_at(&save.bytes, at + 108));
    assert_eq!(healths, [100, 100, 500]);
    let (save, player, _) = patched(START, 1, &[(PlayerField::Health, 0)]);
    assert_eq!(save.body_health(player), 1);
}

#[test]
fn the_dead_keep_their_health_but_get_the_rest() {
    let (save, player, health) =
        patched(FOUR_PLAYERS, 4, &[(PlayerField::Health, 99), (PlayerField::Shells, 7)]);
    assert_eq!((health, save.body_health(player)), (HealthPatch::Dead, -5));
    assert_eq!(
        [PlayerField::Health, PlayerField::Shells].map(|field| save.get(player, field)),
        [0, 7]
    );
}

#[test]
fn armor_gets_a_class_only_if_it_has_none() {
    for (bytes, armor, class) in [(START, 0, 0), (START, 100, 1), (START, 101, 2), (DOLLS, 900, 1)]
    {
        let (save, player, _) = patched(bytes, 1, &[(PlayerField::Armor, armor)]);
        assert_eq!(save.word(player, Word::ArmorClass), class);
    }
}

#[test]
fn invisibility_sets_and_clears_the_shadow() {
    let (hidden, player, _) = patched(START, 1, &[(PlayerField::Invisible, 35)]);
    assert_eq!(word_at(&hidden.bytes, player.body + 104) & 0x40000, 0x40000);
    assert!(patched(&hidden.bytes, 1, &[(PlayerField::Invisible, 0)]).0.bytes == START);
}

#[test]
fn taking_the_held_weapon_raises_another() {
    use PlayerField::*;
    let next = |values: &[(PlayerField, i32)]| {
        let (save, player, _) = patched(START, 1, values);
        save.word(player, Word::NextWeapon)
    };
    assert_eq!(next(&[(Fist, 0), (Chaingun, 1)]), 10, "the pistol stays");
    assert_eq!(next(&[(Pistol, 0)]), 0);
    assert_eq!(next(&[(Pistol, 0), (Shotgun, 1)]), 0, "there are no shells");
    assert_eq!(next(&[(Pistol, 0), (Shotgun, 1), (Shells, 4)]), 2);
    assert_eq!(next(&[(Pistol, 0), (Fist, 0), (Bfg, 1)]), 6);
    assert_eq!(next(&[(Pistol, 0), (Fist, 0)]), 0);

    let switching = patched(START, 1, &[(Pistol, 0), (Chaingun, 1)]).0;
    let (save, player, _) = patched(&switching.bytes, 1, &[(Pistol, 1), (Chaingun, 0)]);
    assert_eq!(save.word(player, Word::NextWeapon), 1);
}

#[test]
fn thru_walls_keeps_the_other_cheat_bits() {
    let mut bytes = START.to_vec();
    bytes[52 + 196] = 4 | 2;
    let (save, player, _) = patched(&bytes, 1, &[(PlayerField::ThruWalls, 1)]);
    assert_eq!(save.word(player, Word::Cheats), 4 | 1);
}

#[test]
fn max_gives_the_super_shotgun_only_in_doom_2() {
    for (bytes, given) in [(START, None), (NODE_1, None), (DOOM_2, Some(1))] {
        let mut patch = PlayerPatch::default();
        patch.maximise(&samples::save(bytes));
        assert_eq!(patch.get(PlayerField::SuperShotgun), given);
        let values = [
            PlayerField::MaxCells,
            PlayerField::Backpack,
            PlayerField::Berserk,
            PlayerField::ThruWalls,
        ];
        assert_eq!(values.map(|field| patch.get(field)), [Some(65535), Some(1), None, None]);
    }
}

#[test]
fn a_description_follows_any_other_trailer_and_goes_without_trace() {
    let bytes = [START, b"a port's own text, longer than a description is\n"].concat();
    let mut save = samples::save(&bytes);
    assert_eq!(save.note(), None);
    save.set_note("first");
    save.set_note("Just before the café");
    assert!(save.bytes == [&bytes, FIRST_NOTE].concat());
    assert_eq!(samples::save(&save.bytes).note().unwrap(), "Just before the café");
    assert!(save.is_same_game(&samples::save(&titled(&bytes, "OTHER"))));
    save.set_note("  ");
    assert!(save.bytes == bytes);
}

#[test]
fn timers_are_minutes_by_the_stopwatch() {
    let fast = Ratio::new(2.0).unwrap();
    assert_eq!((Ratio::ONE.tics(2.5), fast.tics(2.5)), (5250, 10500));
    let most = PlayerField::LightAmp.limit(Ratio::ONE.tics(99.0));
    assert_eq!(
        [Ratio::ONE, fast].map(|ratio| PlayerField::LightAmp.show(most, ratio)),
        ["32.0", "16.0"]
    );
    assert_eq!([0, 1].map(|tics| PlayerField::Berserk.show(tics, fast)), ["0.0", "On"]);
}

#[test]
fn more_than_an_hour_sucks() {
    let time =
        |seconds: u32| SaveHeader { tics: seconds * 35, ..samples::save(START).header }.time();
    assert_eq!([727, 3600, 3601].map(time), ["0:12:07", "1:00:00", "1:00:01 SUCKS"]);
}
