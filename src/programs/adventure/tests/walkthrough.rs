//! The winning game.

use super::*;
use crate::programs::adventure::names::Line;

const WALKTHROUGH: &str = include_str!("../../../../tests/data/adventure/win-350.txt");

/// Follows the walkthrough up to the comment that starts with `until`. `None` if the dwarves win.
fn follow<'a>(cave: &'a Cave, seed: u64, until: &str) -> Option<Player<'a>> {
    let mut player = Player::new(cave, seed);
    let (mut is_at_war, mut was_robbed) = (true, false);
    let lines = WALKTHROUGH.lines().take_while(|line| !line.starts_with(until));
    for line in lines.filter(|line| !line.starts_with('#')).skip(1) {
        let Some((command, room)) = line.split_once(" @") else {
            while !was_robbed || player.state.band.living_dwarves() > 0 {
                was_robbed |= send_and_fight(&mut player, "look")?;
            }
            is_at_war = false;
            continue;
        };
        if is_at_war {
            was_robbed |= send_and_fight(&mut player, command)?;
        } else {
            player.send(command);
        }
        assert_eq!(player.room.number().to_string(), room, "seed {seed}, {line}: {}", player.reply);
    }
    Some(player)
}

/// Whether the pirate struck meanwhile; `None` if the player was killed or held up.
fn send_and_fight(player: &mut Player, first: &str) -> Option<bool> {
    let (mut command, mut was_robbed) = (first, false);
    loop {
        player.send(command);
        if player.heard(Message::FirstDeath) || player.heard(Message::DwarfBlocks) {
            return None;
        }
        was_robbed |= player.heard(Message::PirateRobs);
        let sees_dwarf = player.sees_dwarf();
        if command == "throw axe" || player.heard(Message::FirstDwarf) {
            player.send("take axe");
        }
        if !sees_dwarf {
            return Some(was_robbed);
        }
        command = "throw axe";
    }
}

/// The first game that the dwarves let get as far as the comment.
pub fn played_up_to<'a>(cave: &'a Cave, until: &str) -> Player<'a> {
    (1..20).find_map(|seed| follow(cave, seed, until)).expect("the dwarves won every game")
}

/// The seed and the player of each game won, out of that many.
pub fn victories(cave: &Cave, games: u64) -> Vec<(u64, Player<'_>)> {
    let finished = (1..=games).filter_map(|seed| Some((seed, follow(cave, seed, "# The end")?)));
    let mut won: Vec<_> = finished.collect();
    for (_, player) in &mut won {
        player.hears(Message::Victory).reads("with 350 of the 350 points").hears(Line::TopRank);
    }
    won
}

#[test]
fn wins_350_points_unless_the_first_dwarves_are_lucky() {
    // The original program, played by the same rules, won 181 games of 200.
    let won = victories(&CAVE, 100).len();
    assert!((80..=98).contains(&won), "{won}");
}

#[test]
fn every_way_out_of_the_repository_has_its_price() {
    let arrived = played_up_to(&CAVE, "# Stage 8");
    for (commands, message, score) in [
        ("sw, take rod, blast", Message::BlownUp, 330),
        ("sw, take rod, drop rod, ne, blast", Message::Lava, 335),
        ("wake dwarf", Message::ProdDwarf, 315),
        ("attack dwarf", Message::DwarvesWake, 315),
        ("sw, break mirror", Message::MirrorShatters, 315),
        ("sw, take bird, drop bird", Message::DwarvesWake, 315),
        ("take oyster, read, yes, quit, yes", Message::Ok, 301),
    ] {
        let mut player = arrived.clone();
        player.send(commands).hears(message);
        assert_eq!((player.ending.is_some(), player.score()), (true, score), "{commands}");
    }
    arrived.clone().send("take rod, blast").hears(Message::NoDynamite);
    arrived.clone().send("sw, take cage, inventory").reads("Wicker cage\n  Small bird");
}

#[test]
fn the_cave_closes_on_time_and_sooner_after_a_panic() {
    let mut player = played_up_to(&CAVE, "# Stage 7");
    player.send("plugh, s");
    // Seven turns of the thirty went on the way back with the pearl.
    let turns = (1..40).find(|_| player.send("nothing").heard(Message::ClosingSoon));
    assert_eq!(turns, Some(23));
    let mut unhurried = player.clone();
    unhurried.repeat(49, "nothing").is_in(Room::LowPassage).send("n").hears(Message::CaveCloses);

    let mut doomed = player.clone();
    doomed.send("n, w, jump").hears(Message::DeathAtClosing);
    assert_eq!(doomed.ending, Some(Ending::Died));

    player.send("n, plugh").hears(Message::ExitClosed).is_in(Room::Y2).repeat(14, "plugh");
    player.is_in(Room::Y2).send("plugh").is_in(Room::RepositoryNortheast);
    player.send("inventory").hears(Message::CarryingNothing);
}
