use super::*;

fn quiet_home() -> TestHome {
    let mut game = rich_game(1);
    game.empty_the_level();
    TestHome::with(game)
}

#[test]
fn the_sign_on_leads_to_the_map_with_the_cursor_on_the_player() {
    let run = TestHome::new().run("x");
    assert!(run.screens[0].row_text(12).contains(televideo().name()));
    assert_eq!(run.screens[0].row_text(17).trim(), "Hit any key to continue");
    assert_eq!(
        run.screen().row_text(22),
        "Level: 1  Gold: 0  Ac: 4  Hp: 12(12)  Str: 16  Exp: 0/1"
    );
    assert_eq!(run.screen().cell(run.screen().cursor()).glyph().to_char(), '@');
}

#[test]
fn the_classic_sign_on_has_two_lines() {
    let run = TestHome::new().classic().run("");
    assert!(run.screen().row_text(0).contains(televideo().name()));
    assert_eq!(run.screen().row_text(1), "Hit any key to continue");
}

#[test]
fn wide_figures_close_up_the_status_line() {
    let mut game = rich_game(1);
    let player = &mut game.player;
    (player.gold, player.points, player.level) = (1_234_567, 1_234_567, 18);
    (player.hit_points, player.most_hit_points) = (1000, 1000);
    game.starve();
    let line = TestHome::with(game).resume("").screen().row_text(22);
    assert!(line.starts_with("Level: 12 Gold: 1234567 ") && line.ends_with("Fainting"), "{line}");
}

#[test]
fn the_classic_inventory_has_two_pages_and_then_the_map_returns() {
    let run = TestHome::new().classic().run(" ix <Enter>");
    let lines = |index: usize| Vec::from_iter((0..6).map(|row| run.screens[index].row_text(row)));
    assert_eq!(lines(2), ["1 ration of food", "", "", "", "", ""]);
    assert_eq!(run.screens[2], run.screens[3]);
    assert_eq!(run.screens[2].row_text(23), format!("{:69}-- More --", ""));
    assert_eq!(run.screens[2].cursor(), Position::new(23, 79));
    let gear = lines(4);
    assert_eq!(gear[..2], ["a 1 [+1]mace (weapon in hand)", "b 1 [+1]short bow"]);
    assert_eq!(gear[3..], ["", "a 1 set of [+1]chain armour (being worn)", ""]);
    assert_eq!(run.screen(), &run.screens[1]);
}

#[test]
fn a_long_list_is_paged_and_nothing_is_left_out() {
    let game = rich_game(1);
    let pages = pages::supplies_and_gear(&game);
    assert!(pages[1].len() > 23);
    let shown =
        TestHome::with(game).resume("i     ").screens.iter().map(Screen::text).collect::<String>();
    assert!(pages.iter().flatten().all(|line| shown.contains(&line.to_string())));
}

#[test]
fn each_command_asks_its_questions_and_esc_cancels_at_no_cost() {
    for (keys, prompt) in [
        ("q", "Quaff what? (* for list)"),
        ("q!%* ", "Quaff what? (* for list)"),
        ("r", "Read what? (* for list)"),
        ("z", "Zap what? (* for list)"),
        ("px", "Direction?"),
        ("p<Up>", "Zap what? (* for list)"),
        ("tL", "Throw what? (* for list)"),
        ("w", "Wield what? (* for list, % for no weapon)"),
        ("W", "Wear what? (* for list, % for no armour)"),
        ("P", "Put on which ring? (* for list)"),
        ("PA", "Left or Right ring"),
        ("d* ", "Which class of item?"),
        ("d!", "Which potion? (* for list)"),
        ("c/a", "call it:"),
        ("c/atwenty-one letters...", "call it: twenty-one letters."),
        ("c/aabc<Left><Backspace>d", "call it: adc"),
        ("Q", "Sure?"),
        ("S", "Filename ROGUE.SAV?"),
        ("Sn", "?"),
        ("12", ""),
        ("X", "That key does nothing; ? lists the commands"),
    ] {
        let home = quiet_home();
        let before = home.save("ROGUE.SAV").game;
        assert_eq!(home.resume(keys).message(), prompt, "{keys}");
        assert_eq!(home.resume("<Esc>").message(), "", "{keys}");
        assert!(home.save("ROGUE.SAV").game == before, "{keys}");
    }
}

#[test]
fn only_some_commands_take_turns_and_counts_stop_at_255() {
    for (keys, turns) in [
        ("i  ? / m<Ctrl-r><Ctrl-l>vQnc)a", 0),
        ("c!", 0),
        ("qrzPR>tla<lt>", 8),
        ("0s", 1),
        ("12.", 12),
        ("1000.", 255),
        ("2tlclctlc", 3),
    ] {
        let mut game = new_game(3);
        game.empty_the_level();
        let home = TestHome::with(game);
        home.resume(keys);
        let game = serde_json::to_value(home.save("ROGUE.SAV").game).unwrap();
        assert_eq!(game["turns"], turns, "{keys}");
    }
}

#[test]
fn arrows_and_their_neighbours_move_as_the_letters_do() {
    let named =
        "<Left><Down><Up><Right><Home><PgUp><End><PgDn><Shift-Left><Shift-Down><Shift-PgUp>";
    let run = quiet_home().resume(named);
    assert_eq!(run.screens, quiet_home().resume("hjklyubnHJU").screens);
    assert!(run.screens[2..].iter().any(|screen| screen.cursor() != run.screen().cursor()));
}

#[test]
fn under_classic_manners_a_second_message_waits_for_the_first_to_be_read() {
    let home = quiet_home().classic();
    let first = home.resume("rax").message();
    assert_eq!(first, format!("{:69}-- More --", "The scroll crumbles to ash"));
    assert_ne!(home.resume("<Esc>").message(), first);
}

#[test]
fn a_message_stays_until_the_next_command_and_can_be_called_back() {
    let run = TestHome::new().run(" q<Esc><Ctrl-r><Esc>m");
    let said = "There is no potion in your pack";
    assert_eq!(
        Vec::from_iter(run.screens[2..].iter().map(|it| it.row_text(23))),
        [said, "", said, "", said]
    );
}

#[test]
fn the_help_fits_and_names_a_plain_key_for_every_command() {
    for home in [TestHome::new(), TestHome::new().classic()] {
        let help = home.run(" ?").text();
        assert!(pages::commands(home.manners).iter().all(|line| help.contains(&line.to_string())));
        for key in ".s><ieqrzpwWtPRdcmv?/SQ".chars() {
            assert!(help.contains(&format!("{key}  ")), "{key}");
        }
    }
    let symbols = TestHome::new().run(" /").text();
    assert!(["]    armour", "A  giant ant", "Z  zombie"].iter().all(|it| symbols.contains(it)));
}

#[test]
fn a_classic_death_shows_a_tombstone_then_the_scores_and_removes_the_save() {
    let mut game = new_game(1);
    game.arrive_doomed(259);
    let home = TestHome::with(game).classic();
    let mut run = home.resume(&". ".repeat(200));
    run.screens.dedup();
    assert_eq!(run.outcome, Ok(()));
    let [.., last_blow, tombstone, scores] = &run.screens[..] else { panic!() };
    assert!(
        last_blow.row_text(22).contains("Hp: 0(12)") && last_blow.row_text(23).ends_with("More --")
    );
    let drawn = (0..17).filter(|&row| !tombstone.row_text(row).is_empty());
    assert!(drawn.eq(3..=16) && tombstone.text().contains("R. I. P."));
    assert_eq!(tombstone.row_text(12).trim(), "|        an umber hulk        |");
    assert_eq!(tombstone.row_text(18).trim(), "Total worth: 234 gold pieces");
    assert_eq!(
        scores.row_text(3),
        "> 1    234   1  2026-12-25  killed by an umber hulk at depth 1"
    );
    assert_eq!([tombstone.cursor(), scores.cursor()], [Position::new(22, 0); 2]);
    assert!(home.saves().is_empty());
}
