use super::*;
use crate::machine::Observer;
use std::cell::Cell;

/// Next to an umber hulk, with enough health for a long fight.
fn long_fight() -> RogueGame {
    let mut game = new_game(1);
    game.arrive_doomed(0);
    (game.player.hit_points, game.player.most_hit_points) = (5000, 5000);
    game
}

impl TestHome {
    /// Resumes, and gives each command in turn with Space at every `-- More --`. Returns how many
    /// of those there were, and the game as it was left.
    fn play_commands(&self, commands: &str) -> (usize, RogueGame) {
        let (stops, commands) = (Rc::new(Cell::new(0)), format!(" y{commands}"));
        let (counted, mut keys) = (Rc::clone(&stops), keys::parse(&commands).unwrap());
        let rig = self.rig().player(move |frame| {
            let at_more = frame.screen().row_text(23).ends_with("-- More --");
            counted.set(counted.get() + usize::from(at_more));
            if at_more { Some(Key::SPACE) } else { keys.pop_front() }
        });
        let mut machine = rig.build(televideo().device(AdapterKind::Vga));
        play(&mut machine, &televideo(), &RogueOptions::default()).unwrap_err();
        (stops.get(), self.save("ROGUE.SAV").game)
    }
}

#[test]
fn a_blow_and_its_answer_share_the_line() {
    let home = TestHome::with(long_fight());
    let line = home.resume("l").message();
    let messages = Vec::from_iter(line.split(". "));
    assert!(messages.len() >= 2 && messages[..2].iter().all(|it| it.contains("hulk")), "{line}");
}

#[test]
fn the_same_commands_give_the_same_game_with_fewer_stops() {
    let mut stops = [0; 2];
    for seed in 0..8 {
        let mut game = rich_game(seed);
        game.strengthen();
        let mut random = Random::new(seed);
        let pool = Vec::from_iter("hjklyubnHJKL.si".chars());
        let commands = String::from_iter((0..300).map(|_| random.pick(&pool).unwrap()));
        let classic = TestHome::with(game.clone()).classic().play_commands(&commands);
        let with_discoveries = commands.replace('i', "iD");
        let kind = TestHome::with(game.clone()).play_commands(&with_discoveries);
        assert!(classic.1 == kind.1, "seed {seed}");
        let fighting = commands.replace('i', "");
        stops[0] += TestHome::with(game.clone()).classic().play_commands(&fighting).0;
        stops[1] += TestHome::with(game).play_commands(&fighting).0;
    }
    assert!(stops[1] * 3 < stops[0], "{stops:?}");
}

#[test]
fn a_direction_key_passes_more_after_a_message_and_takes_no_step() {
    let home = || TestHome::with(long_fight());
    let waits = |keys: &String| home().resume(keys).message().ends_with("-- More --");
    let to_more = (1..40).map(|count| " l".repeat(count)).find(waits).unwrap();
    let after = |key: &str| home().resume(&format!("{to_more}{key}")).text();
    assert!(after("h") == after(" ") && after("<Up>") == after(" ") && after("i") != after(" "));
    assert!(home().resume("ih").text().contains("ration"), "a page still waits for Space");
}

#[test]
fn the_pack_takes_no_more_pages_than_its_lines_need() {
    let run = TestHome::new().run(" i ");
    let page = run.screens[2].text();
    assert!(page.starts_with("1 ration of food\n\na 1 [+1]mace") && page.contains("chain armour"));
    assert_eq!(run.screen(), &run.screens[1]);
    for seed in 0..10 {
        let game = rich_game(seed);
        let text =
            |lines: Vec<pages::PageLine>| Vec::from_iter(lines.iter().map(|it| it.to_string()));
        let mut entries = text(pages::supplies_and_gear(&game).concat());
        entries.retain(|line| !line.is_empty());
        let lines = text(pages::inventory(&game, None));
        assert!(lines.iter().filter(|line| !line.is_empty()).eq(&entries));
        assert_eq!(lines.len().div_ceil(23), entries.len().div_ceil(23));
    }
}

#[test]
fn discoveries_list_what_is_known_or_named_and_nothing_else() {
    let home = TestHome::with(rich_game(1));
    assert!(home.resume("D").text().starts_with("You have not yet"));
    let pack = home.resume(" q*").text();
    let colour = pack.split_whitespace().nth(2).unwrap();
    let listed = home.resume(" <Esc>c!afizzy\nD").text();
    let words = Vec::from_iter(listed.split_whitespace()).join(" ");
    assert_eq!(words, format!("Your discoveries ! potion called fizzy {colour} -- More --"));
    assert!(home.resume(" ?").text().contains("D  list your discoveries"));
    let mut game = rich_game(1);
    game.reveal_pack();
    assert!(
        pages::discoveries(&game)
            .iter()
            .any(|line| line.to_string().starts_with("? scroll of identify"))
    );
}

#[test]
fn death_reveals_the_pack_and_offers_a_new_game_as_easy_as_the_last() {
    let mut game = rich_game(1);
    game.arrive_doomed(0);
    (game.easy, game.player.hit_points) = (true, 1);
    let dying = ". ".repeat(60);
    let home = TestHome::with(game.clone());
    let run = home.resume(&format!("{dying}n"));
    assert!(run.outcome.is_ok() && home.saves().is_empty());
    assert!(run.message() == "Play again? (y/n)" && run.text().contains("killed by an umber hulk"));
    let shown = String::from_iter(run.screens.iter().map(Screen::text));
    let (_, pack) = shown.split_once("What your pack really held").unwrap();
    assert!(pack.contains("potion of ") && pack.contains("wand of ") && !pack.contains("called"));

    let home = TestHome::with(game);
    let run = home.resume(&format!("{dying}y"));
    assert!(run.text().contains("Level: 1  Gold: 0  Ac: 4  Hp: 12(12)"));
    assert!(home.saves() == ["ROGUE.SAV"] && home.save("ROGUE.SAV").game.easy);
}

#[test]
fn the_title_takes_little_over_three_seconds_at_1200_baud() {
    struct Counter(Rc<Cell<usize>>);
    impl Observer for Counter {
        fn bytes(&mut self, bytes: &[u8]) {
            self.0.set(self.0.get() + bytes.len());
        }
    }
    let sent = Rc::new(Cell::new(0));
    let rig = Rig::new("").observer(Counter(Rc::clone(&sent)));
    let mut machine = rig.build(televideo().device(AdapterKind::Vga));
    play(&mut machine, &televideo(), &RogueOptions::default()).unwrap_err();
    assert!(machine.frame().screen().text().contains("#@#") && sent.get() < 400, "{sent:?}");
}

#[test]
fn keys_in_a_save_are_played_under_the_manners_that_they_were_typed_in() {
    let typed = "c/aabc<Left>";
    let mut home = TestHome::with(rich_game(1)).classic();
    home.resume(typed);
    home.manners = Manners::Comfortable;
    home.resume("x<Left>");
    assert_eq!(home.resume("y").message(), "call it: aby");
    home.resume(&format!("<Esc>{typed}"));
    home.manners = Manners::Classic;
    assert_eq!(home.resume("x<Tab>é<Home>y").message(), "call it: yabxc");
    assert!(home.resume("<Esc>D").message().starts_with("That key does nothing"));
}

#[test]
fn a_hang_up_after_any_key_changes_nothing_under_classic_manners_either() {
    let keys = random_keys(7, 150);
    let play = |home: &TestHome, keys: &[Key]| {
        home.press([&[Key::SPACE, Key::char('y')], keys].concat(), &RogueOptions::default())
    };
    let [unbroken, broken] = [(); 2].map(|()| TestHome::with(rich_game(7)).classic());
    let expected = play(&unbroken, &keys).screens;
    for (key, expected) in keys.iter().zip(&expected[3..]) {
        assert_eq!(play(&broken, &[*key]).screen(), expected);
    }
}
