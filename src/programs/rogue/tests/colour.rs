//! The colour edition against the plain one.

use super::*;
use std::collections::{BTreeMap, HashSet};

/// The screen at each wait, and the save that the hang-up after the last key made.
fn played_on(device: &str, game: RogueGame, keys: &[Key]) -> (Vec<Screen>, Option<RogueSave>) {
    let home = TestHome { device: Description::built_in(device).unwrap(), ..TestHome::with(game) };
    let keys = [&[Key::SPACE, Key::char('y')], keys].concat();
    let screens = home.press(keys, &RogueOptions::default()).screens;
    (screens, home.saves().first().map(|name| home.save(name)))
}

#[test]
fn the_same_keys_reach_the_same_save_in_every_edition() {
    let mut saves = 0;
    for seed in 0..6 {
        let game = || if seed % 2 == 0 { new_game(seed) } else { rich_game(seed) };
        let keys = random_keys(seed, 250);
        let (plain_screens, plain_save) = played_on("tvi925", game(), &keys);
        for device in ["ansi.sys", "xterm-color", "ansi-bbs"] {
            let (screens, save) = played_on(device, game(), &keys);
            assert!(save == plain_save && screens.len() == plain_screens.len(), "{seed} {device}");
        }
        saves += usize::from(plain_save.is_some());
    }
    assert!(saves >= 3, "{saves}");
}

#[test]
fn a_symbol_has_one_look_whatever_it_stands_for() {
    let (mut looks, mut secrets) = (BTreeMap::<char, HashSet<_>>::new(), [0; 2]);
    for seed in 0..30 {
        let mut game = new_game(seed);
        let found = game.show_whole_level(20);
        secrets = [secrets[0] + found[0], secrets[1] + found[1]];
        let [plain, coloured] =
            ["tvi925", "ansi.sys"].map(|it| played_on(it, game.clone(), &[]).0.pop().unwrap());
        for at in (0..22 * 80).map(|index| Position::new(index / 80, index % 80)) {
            let (symbol, cell) = (plain.cell(at).glyph().to_char(), coloured.cell(at));
            let glyph = cell.glyph().to_char();
            let glyph = if "╔╗╚╝".contains(glyph) { '═' } else { glyph };
            looks.entry(symbol).or_default().insert((glyph, cell.pen()));
        }
    }
    assert!(secrets.iter().all(|&count| count > 10) && looks.len() > 20, "{secrets:?} {looks:?}");
    assert!(looks.values().all(|looks| looks.len() == 1), "{looks:?}");
    // No two symbols look alike, even where a host has only ASCII.
    let code = |&(glyph, _): &(char, _)| crate::hardware::cp437::from_char(glyph).unwrap();
    let in_ascii = looks.values().flatten().map(code).map(crate::hardware::cp437::to_ascii);
    // The stairs share `=` with the walls.
    assert_eq!(HashSet::<u8>::from_iter(in_ascii).len(), looks.len() - 1, "{looks:?}");
}

#[test]
fn games_that_differ_only_in_their_secrets_look_the_same() {
    for seed in 0..10 {
        let mut game = new_game(seed);
        game.show_whole_level(20);
        let mut twin = game.clone();
        twin.swap_secrets_for_what_they_seem();
        assert!(game != twin);
        let screens = |game| played_on("ansi.sys", game, &[Key::char('i')]).0;
        assert_eq!(screens(game), screens(twin), "{seed}");
    }
}

#[test]
fn every_room_has_its_four_corners() {
    for seed in 0..10 {
        let mut game = new_game(seed);
        game.show_whole_level(20);
        let rooms = game.room_count();
        let text = played_on("ansi.sys", game, &[]).0.pop().unwrap().text();
        assert_eq!(['╔', '╗', '╚', '╝'].map(|it| text.matches(it).count()), [rooms; 4], "{text}");
    }
}

#[test]
fn the_status_line_shows_danger() {
    let background = |hit_points| {
        let mut game = new_game(1);
        game.player.hit_points = hit_points;
        let screen = played_on("ansi.sys", game, &[]).0.pop().unwrap();
        let column = screen.row_text(22).find("(12)").unwrap();
        screen.cell(Position::new(22, column)).pen().attribute() >> 4
    };
    assert_eq!([12, 7, 6, 4, 3].map(background), [1, 1, 6, 6, 4]);
}
