use super::*;
use crate::programs::wf::{
    PuzzleList,
    puzzle::{Category, Puzzle},
    rules::Call,
};
use std::path::Path;

/// A game in which the one player has called these letters, earning `value` for each tile.
fn game_after(solution: &str, called: &str, value: u32) -> WfGame {
    let mut game = WfGame::new(1, Puzzle::new(Category::Thing, solution).unwrap());
    for letter in called.chars().filter_map(Letter::of) {
        let call = if letter.is_vowel() { Call::Vowel } else { Call::Consonant(value) };
        game.call(call, letter).unwrap();
    }
    game
}

fn move_in(game: &WfGame, strength: Strength) -> ComputerMove {
    choose_move(strength, &Observation::of(game), &mut Random::new(1))
}

#[test]
fn puzzles_that_look_alike_give_the_same_observation() {
    let [cat, cab] = ["Black cat", "Black cab"].map(|text| game_after(text, "lca", 500));
    assert_eq!(Observation::of(&cat), Observation::of(&cab));
}

#[test]
fn a_stronger_player_recognises_a_puzzle_sooner() {
    let solvers = |called| {
        let game = game_after("Chocolate milk", called, 1000);
        Strength::ALL.map(|it| move_in(&game, it) == ComputerMove::Answer("CHOCOLATE MILK".into()))
    };
    assert_eq!(solvers("c"), [false; 3]);
    assert_eq!(solvers("cltmk"), [false, false, true]);
    assert_eq!(solvers("cltmko"), [false, true, true]);
    assert_eq!(solvers("cltmkhoa"), [true; 3]);
}

#[test]
fn the_strongest_spins_for_letters_that_it_knows_while_it_has_little_to_lose() {
    let poor = game_after("Hippopotamus", "hmsto", 200);
    assert_eq!(move_in(&poor, Strength::Hard), ComputerMove::Spin);
    let letter = choose_consonant(Strength::Hard, &Observation::of(&poor), &mut Random::new(1));
    assert_eq!(letter.to_char(), 'P');
    let rich = game_after("Hippopotamus", "hmsto", 5000);
    assert_eq!(move_in(&rich, Strength::Hard), ComputerMove::Answer("HIPPOPOTAMUS".into()));
}

#[test]
fn with_no_other_move_it_tries_each_answer_once() {
    let (mut game, mut random) = (game_after("Büt", "bt", 100), Random::new(1));
    ["bat", "bit", "bet"].iter().for_each(|wrong| assert!(!game.answer(wrong)));
    for _ in 0..20 {
        let chosen = choose_move(Strength::Easy, &Observation::of(&game), &mut random);
        assert_eq!(chosen, ComputerMove::Answer("BUT".into()));
    }
    let mut game = game_after("Zyx'o", "zyx", 100);
    while let ComputerMove::Answer(answer) = move_in(&game, Strength::Hard)
        && !game.answer(&answer)
    {}
    assert!(game.is_solved() && game.wrong_answers().len() < 5, "{game:?}");
}

#[test]
fn the_stronger_win_more_on_the_built_in_list_and_on_a_users() {
    let own = include_bytes!("../../../../tests/data/wf/family.csv");
    let own = PuzzleList::read(own, Path::new("family.csv"), None).unwrap().list;
    for list in [PuzzleList::built_in(), own] {
        let result = benchmark(&list, 20, &mut Random::new(1));
        let [easy, medium, hard] = result.by_strength;
        assert!(
            easy.rounds_won < medium.rounds_won && medium.rounds_won < hard.rounds_won,
            "{result}"
        );
        assert!(easy.banked < medium.banked && medium.banked < hard.banked, "{result}");
        assert!(hard.games_won > 10, "{result}");
    }
}

#[test]
fn a_list_that_nobody_can_solve_ends_all_the_same() {
    let list = PuzzleList::read(b"Uoiuo aiuoa eoiu", Path::new("list"), None).unwrap().list;
    assert_eq!(benchmark(&list, 1, &mut Random::new(1)).given_up, 10);
}
