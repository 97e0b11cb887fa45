//! UNDO, and the other ways of going back: RESTORE and RESTART.

use super::{
    english::{play_on, random_line},
    saving::Home,
    walkthrough::played_up_to,
    *,
};
use crate::{
    programs::adventure::{Preset, names::Line},
    storage::faulty::Faulty,
};
use std::rc::Rc;

/// Random lines with their questions answered, and the state before each that took a turn.
fn wander(start: &GameState, random: &mut Random) -> (Vec<String>, Vec<GameState>) {
    let play = |lines: &[String]| play_on(start, Manners::Comfortable, lines);
    let (mut lines, mut states, mut state) = (Vec::new(), Vec::new(), start.clone());
    for _ in 0..40 {
        let mut longer = [lines.clone(), vec![random_line(random)]].concat();
        let mut played = play(&longer);
        while played.is_at_question && !played.is_over {
            longer.push("yes".into());
            played = play(&longer);
        }
        if !played.is_over && played.state.turns > state.turns {
            states.push(std::mem::replace(&mut state, played.state));
            lines = longer;
        }
    }
    (lines, states)
}

#[test]
fn undo_restores_every_part_of_the_state_however_far_back() {
    let mut random = Random::new(4);
    let starts = [
        Player::at(Room::WindowLeft, &[Object::Axe, Object::Vase]).state,
        Player::at(Room::KingsHall, &[Object::Gold]).send("off").state.clone(),
        Player::at(Room::DragonFromEast, &[Object::Axe]).state,
        played_up_to(&CAVE, "# Stage 7").send("plugh, s").repeat(65, "nothing").state.clone(),
    ];
    let (mut steps, mut deaths) = (0, 0);
    for start in starts.iter().cycle().take(16) {
        let (mut lines, states) = wander(start, &mut random);
        let jump = [lines.clone(), vec![format!("undo {}", states.len() + 5)]].concat();
        assert_eq!(&play_on(start, Manners::Comfortable, &jump).state, start);
        deaths += usize::from(states.last().unwrap().deaths);
        for expected in states.iter().rev() {
            lines.push("undo".into());
            assert_eq!(&play_on(start, Manners::Comfortable, &lines).state, expected, "{lines:?}");
            steps += 1;
        }
    }
    assert!(steps > 400 && deaths > 3, "{steps} steps, {deaths} deaths");
}

/// The reply to the last line.
fn last_reply(home: &mut Home, lines: &str) -> String {
    home.try_run(&CAVE, lines).1.pop().unwrap()
}

const TO_A_WINDOW: &str = "no, in, take lamp and keys, on, plugh, w";

#[test]
fn undo_takes_back_a_death_at_its_question_after_it_and_at_the_end_of_the_game() {
    for death in ["jump", "jump, yes", "jump, no", "jump, no, help"] {
        let lines = format!("{TO_A_WINDOW}, {death}, undo, i, quit, yes");
        let replies = Home::new().try_run(&CAVE, &lines).1;
        let [.., undone, carried, _, score] = &replies[..] else { panic!() };
        assert!(undone.contains("back \"jump\"") && undone.contains("low window"), "{undone}");
        assert!(carried.contains("Brass lamp"));
        assert!(score.contains("57 of the 350 points, after 8 turns. You had the help of UNDO."));
    }
    assert!(!Home::new().run("no, undo, quit, yes").contains("help of UNDO"));
}

#[test]
fn leaving_after_the_end_keeps_no_game_and_a_hang_up_at_a_death_can_still_be_undone() {
    let mut home = Home::new();
    home.run(&format!("{TO_A_WINDOW}, jump"));
    assert!(home.run("yes, undo").contains("back \"jump\""));
    assert!(last_reply(&mut home, "yes, jump, no").contains("help of UNDO"));
    assert!(home.waiting().is_empty());
}

#[test]
fn another_move_after_undo_is_saved_although_the_turns_are_the_same() {
    let mut home = Home::new();
    home.run("no, in, save a, undo, s");
    home.run("yes, restore a, undo");
    assert!(home.run("yes").contains("dips into a valley"));
}

#[test]
fn a_named_save_plays_on_takes_no_turn_and_is_written_by_nothing_else() {
    let mut home = Home::new();
    let said = home.run("no, in, save By the Lamp, take all, restore by the lamp, i, out");
    assert!(said.contains("RESTORE BY-THE-LAMP") && said.contains("hands are empty"), "{said}");
    assert_eq!(home.waiting(), [3]);
    let listed = home.try_run(&CAVE, "no, no, restore, by-the-lamp, quit, yes").1;
    assert!(listed[3].contains("1. by-the-lamp: 1970-01-01 00:01, 32 points after 1 turn"));
    assert!(listed[6].contains("after 2 turns"));
    assert!(home.run("no, no, restore by the lamp").contains("well house"));
}

#[test]
fn a_save_of_another_run_is_replaced_only_when_the_player_agrees() {
    let mut home = Home::new();
    assert!(!home.run("no, save a.sav, in, save a.sav, quit, yes").contains("replace"));
    assert!(home.run("no, save A.SAV, no, restore a.sav, quit, yes").contains("after 1 turn.)"));
    assert!(home.run("no, save a.sav, yes, load a.sav").contains("after 0 turns"));
}

#[test]
fn a_request_that_fails_says_why_and_stops_its_line() {
    for (line, reason) in [
        ("save ../a", "up to 40 letters"),
        ("restore b", "No game is saved as \"b\""),
        ("restore then in", "No game is saved."),
        ("save a", "is not saved: cannot write"),
    ] {
        let mut home = Home::new();
        home.files = Rc::new(Faulty::new(0..usize::MAX));
        let reply = last_reply(&mut home, &format!("no, {line} then in"));
        assert!(reply.contains(reason) && reply.contains("not done the rest"), "{reply}");
    }
}

#[test]
fn restart_asks_first_and_begins_with_a_clean_record() {
    let said =
        Home::new().run("no, in, out, undo, restart, no, l, restart, yes, no, undo, quit, yes");
    let (before, after) = said.rsplit_once("Welcome").unwrap();
    assert_eq!(before.matches("This is a well house").count(), 3);
    assert!(after.contains("nothing to take back") && after.contains("after 1 turn.\n"), "{after}");
    assert!(
        last_reply(&mut Home::new(), &format!("{TO_A_WINDOW}, jump, no, restart"))
            .contains("Welcome")
    );
}

#[test]
fn the_wizards_wait_and_demonstrations_hold() {
    let mut home = Home::new();
    home.options.hours = Some(Preset::Classic);
    let replies = home.try_run(&CAVE, "no, in, save a, out, undo, restore a, quit, yes").1;
    assert!(replies[5].contains(&CAVE.lines[Line::NoUndoWithLatency]));
    assert!(replies[6].contains("Not even a wizard") && replies[8].contains("after 3 turns"));
    home.minutes = 100;
    let replies = home.try_run(&CAVE, "no, s, restore a, yes, quit, yes").1;
    assert!(replies[3].contains("leave this game") && replies[4].contains("well house"));

    home.minutes = 9 * 60;
    let replies =
        home.try_run(&CAVE, "no, yes, no, in, undo, save b, restore a, no, restart, yes").1;
    assert!(replies[5].contains(&CAVE.lines[Line::NoUndoInDemo]));
    assert!(replies[6].contains(CAVE.message(Message::NoSuspendingDemo)));
    assert!(replies[7].contains("closed just now") && replies[10].contains("closed just now"));
}
