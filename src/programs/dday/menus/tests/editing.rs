use super::*;

/// A desk with one game, and these keys pressed in the install menu.
fn desk_with(options: &str, game: &[u8]) -> TestComputer {
    let pc = TestComputer::with(&[("GAMES/GAME", game)]);
    pc.play(&format!("i{options}<Esc>y"));
    pc
}

fn library() -> TestComputer {
    TestComputer::with(&[
        ("GAMES/BAD", b"junk"),
        ("GAMES/COOP", NODE_1),
        ("GAMES/COOP.NC2", NODE_2),
        ("GAMES/KDD", &[POWERS, FIRST_NOTE].concat()),
        ("GAMES/NEWKDD13", PLAYERS_1_AND_3),
    ])
}

#[test]
fn the_screen_shows_the_game() {
    let text = desk_with("", DOLLS).play("p").text();
    let expected = " Game 1 - GAME          Version -> 1.0       Skill -> Hurt me please
 Single player game     Episode -> 1         Time  -> 0:00:04
 Player -> 1            Level   -> 9
 ──────────────────────────────────────────────────────────────────────────────
 Health            100  Bullets          60  Fist            Y  Blue card    N
 Armor             100  Max # bullets   400  Chainsaw        N  Yellow card  Y
 Invincible        0.0  Shells            4  Pistol          Y  Red card     N
 Berserk           0.0  Max # shells    100  Shotgun         N  Blue skull   Y
 Invisible         0.0  Rockets           1  Chaingun        N  Yellow skull N
 Radiation suit    1.0  Max # rockets   100  Rocket launcher N  Red skull    N
 Light amp         0.0  Cells            40  Plasma rifle    N  Computer map N
 Thru walls Invincible  Max # cells     600  BFG             N  Backpack     Y

";
    assert!(text.contains(expected), "{text}");
    assert!(text.ends_with("\n GAME - ** No Description **\n"));
    let mut nightmare = START.to_vec();
    nightmare[40] = 4;
    nightmare[52 + 172..][..4].fill(0x7f);
    desk_with("", &nightmare).play("p").shows(&[
        "butt (goodbye)",
        "Super shotgun N",
        "Max # bullets *****",
    ]);
}

#[test]
fn paging_stops_at_the_ends_and_drops_edits() {
    let pc = library();
    pc.play("p<PgUp>emdrcp").shows(&["Game 1 - BAD", "Version -> * Invalid *"]).lacks("Health");
    pc.play("p<PgDn>+++").shows(&["Game 4 - NEWKDD13", "Net game 2 players"]);
    pc.play("p+++p").shows(&["Player -> 3", "Bullets 47"]);
    pc.play("p+++pp").shows(&["Player -> 1"]);
    pc.play("p+pm<Esc>n+-").shows(&["Game 2 - COOP", "Player -> 1", "Health 100"]);
    pc.play("p++m<Esc>np").shows(&["Health 100"]);
    pc.play("p<Down><Right>").shows(&["Game 1 - BAD"]);
    pc.play("i8<Esc>yp<Down>j<Up><Right>").shows(&["Game 2 - COOP"]).cursor_is_on("Health");
}

#[test]
fn delete_shows_the_next_game_then_the_previous_then_none() {
    let pc = library();
    pc.play("p+<Ctrl-d>").shows(&["Delete game - are you sure (y/N) -> _"]);
    pc.play("p+<Ctrl-d>n<Ctrl-d>y").shows(&["Game 2 - KDD"]);
    assert_eq!(pc.names("GAMES"), ["BAD", "KDD", "NEWKDD13"]);
    pc.play("p++xy").shows(&["Game 2 - KDD"]);
    pc.play("pxyxy").shows(&["** No game files saved..."]);
    assert_eq!(pc.backups().len(), 5);
}

#[test]
fn search_finds_names_and_descriptions_and_continues() {
    let pc = library();
    pc.play("ps").shows(&["Search for -> ________"]);
    pc.play("p+++skdd\n").shows(&["Game 3 - KDD"]);
    pc.play("pskdd\n<Esc>p++s\n").shows(&["Game 4 - NEWKDD13"]);
    pc.play("pskdd\ns\ns\n").shows(&["Game 4 - NEWKDD13"]);
    pc.play("ps.before THE CAFÉ\n").shows(&["KDD - Just before the café"]);
}

#[test]
fn passing_messages_last_a_second_and_a_half() {
    use crate::{hardware::Frame, machine::Observer};
    use std::time::Duration;

    struct Stopwatch(&'static str, Rc<RefCell<Vec<(bool, Duration)>>>);
    impl Observer for Stopwatch {
        fn frame(&mut self, frame: &Frame, at: Duration) {
            self.1.borrow_mut().push((frame.screen().text().contains(self.0), at));
        }
    }
    for (keys, message) in [("psZZ\n", "** Not found! **"), ("p+rkdd\n", "* File Exists! *")] {
        let frames = Rc::default();
        library().play_on(on_disk(keys).observer(Stopwatch(message, Rc::clone(&frames))));
        let last_two = [(true, Duration::ZERO), (false, Duration::from_millis(1500))];
        assert!(frames.borrow().ends_with(&last_two), "{message}");
    }
}

#[test]
fn descriptions_are_stored_cancelled_and_cleared() {
    let pc = desk_with("", START);
    pc.play("pd").shows(&[&format!("Game description: {}", "_".repeat(40))]);
    pc.play(&format!("pd{}\n", "x".repeat(50))).shows(&[&format!("GAME - {}", "x".repeat(40))]);
    assert_eq!(pc.read("GAMES/GAME").len(), START.len() + 42);
    pc.play("pdnew\ndnever<Esc>").shows(&["GAME - new"]);
    pc.play("pd\n").shows(&["** No Description **"]);
    assert!(pc.holds("GAMES/GAME", START));
}

#[test]
fn rename_sorts_again_and_stays_on_the_game() {
    let pc = library();
    pc.play("p+r\nr").shows(&["New name:________"]);
    pc.play("p+prz/z top.123\n").shows(&["Game 4 - ZZ_TOP12", "Player -> 2"]);
    assert!(pc.holds("GAMES/ZZ_TOP12.NC2", &titled(NODE_2, "ZZ_TOP12.NC2")));
}

#[test]
fn the_cursor_wraps_and_moving_changes_nothing() {
    let pc = desk_with("", START);
    for (keys, field) in [
        ("<Up>", "Backpack"),
        ("<Up><Down>", "Health"),
        ("jjjjjjjj", "Bullets"),
        ("<Left>", "Blue card"),
        ("<Down><Left><Right>", "Armor"),
        ("hkl", "Super shotgun"),
    ] {
        pc.play(&format!("pe{keys}")).cursor_is_on(field);
    }
    pc.play(&format!("pe{}<Esc>y", "<Down>".repeat(40)));
    assert!(pc.holds("GAMES/GAME", START));
}

#[test]
fn with_every_option_off_each_entry_needs_enter() {
    let pc = desk_with("7", START);
    pc.play("pe5<Down>\n").shows(&["Health 100", "Armor 0"]);
    pc.play("pe1x.29<Backspace>7#3\n000000099999999\n").shows(&["Health 123", "Armor 65535"]);
    pc.play("pe0\n").shows(&["Health 1 "]);
    pc.play("pellnj \ny\ny\n").shows(&["Fist Y", "Chainsaw N", "Shotgun Y"]);
    pc.play("pehkkkkkkkkkkkkkkkkkk  \n").shows(&["Thru walls Invincible"]);
    pc.play("pe77<Esc>").shows(&["Health 100"]).lacks("Save modifications");
}

#[test]
fn space_flips_and_hot_keys_move_on() {
    desk_with("5", START).play("pell \n  \n j").shows(&["Fist N", "Chainsaw N", "Pistol N"]);
    desk_with("57", START).play("pell j").shows(&["Fist Y"]);
    let seen = desk_with("6", START).play("pellnyn");
    seen.shows(&["Fist N", "Chainsaw Y", "Pistol N"]).cursor_is_on("Shotgun");
}

#[test]
fn a_bare_enter_repeats_the_last_entry_across_games() {
    let pc = library();
    pc.play("p+e\n").shows(&["Health 65535"]);
    pc.play("p+e250<Right>\n").shows(&["Health 250 Bullets 250"]);
    pc.play("p+e250\n<Esc>n<Esc>np++e\n\n2.55\n\n").shows(&[
        "Armor 250",
        "Invincible 2.5",
        "Berserk 0.0",
    ]);
    pc.play("p+ejj3j1\n<Esc>n").shows(&["Invincible 0.0", "Berserk On"]);
    pc.play("p+ejj3\nlk\n").shows(&["Shells 65535"]);
    pc.play("p+eh\ny\n\n").shows(&["Blue card N", "Yellow card Y", "Red card N"]);
    pc.play("i8<Esc>yp+eh\nnjhh\nl\n").shows(&["Blue card Y", "Shells 65535", "Shotgun N"]);
    pc.play("p+ehn\n<Esc>n+ell\n").shows(&["Game 3", "Fist N"]);
}

#[test]
fn refused_edits_stay_until_a_second_refusal() {
    let pc = desk_with("", START);
    pc.play("pe7\n<Esc>").shows(&["Save modifications (y/N) -> _"]);
    pc.play("pe7\n<Esc>nej8\n<Esc><Esc>").shows(&["Health 7", "Armor 8"]).lacks("Save modif");
    pc.play("pe7\n<Esc>n<Esc>n").shows(&["** Main-Menu **"]);
    assert!(pc.holds("GAMES/GAME", START));
    pc.play("pe7\n<Esc>n<Esc>y").shows(&["Successful Health patch 1"]);
    assert_eq!(pc.value("GAMES/GAME", 1, PlayerField::Health), 7);
    pc.play("pm<Esc>y<Esc>").shows(&["** Main-Menu **"]);
    assert_eq!(pc.value("GAMES/GAME", 1, PlayerField::RedSkull), 1);
}

#[test]
fn clone_writes_the_screen_to_another_player_at_once() {
    let pc = library();
    pc.play("p++c").lacks("Clone player");
    pc.play("p+++c2\n1\n").shows(&["Clone player 1 to player __"]);
    pc.play("p+e321\nc2\n")
        .shows(&["Health 321", "Successful Health patch 2"])
        .cursor_is_on("Armor");
    for file in ["GAMES/COOP", "GAMES/COOP.NC2"] {
        assert_eq!([1, 2].map(|player| pc.value(file, player, PlayerField::Health)), [100, 321]);
        assert_eq!(pc.value(file, 2, PlayerField::Bullets), 46);
    }
}

#[test]
fn a_dead_player_and_missing_companions_are_reported() {
    let pc = desk_with("", FOUR_PLAYERS);
    pc.play("ppppm<Esc>y").shows(&[
        "Health not patched",
        "Health 0",
        "Armor 65535",
        "3 files missing",
    ]);
}
