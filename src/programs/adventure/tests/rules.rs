//! The puzzles, and the corners that a winning game never visits.

use super::{Message::*, Object::*, *};
use crate::programs::adventure::names::Hint;

#[test]
fn a_command_may_come_in_either_order_or_over_two_lines() {
    let mut player = Player::at(Room::WellHouse, &[]);
    player.send("KEYS take").hears(Ok).send("Food").reads("do with the food?");
    player.send("  eat").hears(Delicious);
}

#[test]
fn the_classic_parser_hears_two_words_and_keeps_one_for_the_next_line() {
    let mut player = Player::at(Room::WellHouse, &[]).classic();
    player.send("KEYS take").hears(Ok).send("Food").reads("do with the Food?");
    player.send("frobnicate").hears(UnknownWord).send("  eat").hears(Delicious);
    player
        .send("take")
        .hears(Ok)
        .send("drop")
        .reads("\"drop\" what?")
        .send("keys please")
        .hears(UnknownWord);
    player
        .send("say, abcdefghijklm")
        .reads("\"abcdefghij,\"")
        .send("say xyzzy")
        .is_in(Room::DebrisRoom);
    player.send("open grate").is_in(Room::BelowGrate);
}

#[test]
fn back_retraces_a_step_even_through_a_room_that_passes_you_on() {
    let mut player = Player::at(Room::MistsWest, &[]);
    player.send("n").is_in(Room::FissureWest).send("back").is_in(Room::MistsWest);
    player.send("nw").hears(NoWay).send("back").hears(ForgottenTheWay);
    player.go_to(Room::ColumnBrink).send("down, back").hears(NoWayBack).is_in(Room::BirdChamber);
}

#[test]
fn the_lamp_warns_on_turn_300_and_dies_on_turn_330() {
    let mut player = Player::at(Room::LowPassage, &[]);
    assert!(!player.repeat(299, "nothing").heard(LampDimBuyBatteries));
    player.send("nothing").hears(LampDimBuyBatteries);
    assert!(!player.repeat(29, "nothing").heard(LampIsDead));
    player.send("nothing").hears(LampIsDead).send("on").hears(LampIsDead);
    player.send("n, plugh, out").hears(NoLampNoGame);
    assert_eq!(player.ending, Some(Ending::LampDied));
}

#[test]
fn coins_buy_one_set_of_batteries() {
    let mut player = Player::at(Room::VendingDeadEnd, &[Coins]);
    player.send("drop coins").hears((Batteries, Phase::BATTERIES_FRESH)).send("n");
    player.state.lamp_life = 31;
    player.send("nothing").hears(LampDimFetchBatteries).send("s, nothing").hears(BatteriesChanged);
    assert_eq!(player.state.lamp_life, 2528);
    player.state.lamp_life = 31;
    player.send("nothing").hears(LampDimNoSpares).send("find coins").hears(CannotSeeAfar);
}

#[test]
fn only_a_second_step_in_the_dark_is_dangerous() {
    let mut player = Player::at(Room::WellHouse, &[Keys]);
    player.pinned_roll = Some(34);
    player.send("off, plugh").hears(PitchDark).send("look").hears(PitchDark);
    player.send("s").hears(FellInTheDark).send("yes").is_in(Room::WellHouse);
    assert!(player.state.things.lies_in(Keys, Room::LowPassage));
    assert!(player.state.things.lies_in(Lamp, Room::RoadEnd));
}

#[test]
fn seven_things_can_be_carried_but_bird_and_cage_make_eight() {
    let mut player = Player::at(Room::CobbleCrawl, &[Keys, Food, Bottle, Axe, Pillow, Cage, Bird]);
    player.send("drop cage, take cage").hears(Ok).send("drop keys, take keys").hears(HandsFull);
    assert_eq!(player.state.things.load().len(), 7);
}

#[test]
fn the_tight_tunnel_takes_only_the_emerald_and_plover_never_does() {
    let mut player = Player::at(Room::Alcove, &[]);
    player
        .send("e")
        .hears(TunnelTooTight)
        .send("drop lamp, e, take emerald, w")
        .is_in(Room::Alcove);
    player.send("e, plover").is_in(Room::Y2);
    assert!(player.state.things.lies_in(Emerald, Room::PloverRoom));
}

#[test]
fn the_vase_survives_only_on_something_soft() {
    Player::at(Room::SoftRoom, &[Vase]).send("take pillow, drop vase").hears(Ok);
    let mut player = Player::at(Room::WellHouse, &[Vase, Pillow]);
    player
        .clone()
        .send("drop vase")
        .hears((Vase, Phase::VASE_SMASHING))
        .send("take vase")
        .hears(NotSerious);
    player.send("drop pillow, drop vase").hears((Vase, Phase::VASE_LANDING_SOFTLY));
    player.clone().send("break vase").hears(VaseHurled);
    player
        .send("take vase, fill vase")
        .hears(VaseCracks)
        .send("look")
        .hears((Vase, Phase::VASE_BROKEN));
}

#[test]
fn a_treasure_changed_in_the_dark_still_counts_as_seen() {
    let mut player = Player::at(Room::LowRoom, &[]);
    player.send("off, se, take vase, drop vase");
    assert_eq!(player.state.things.unseen_treasures(), 14);
}

#[test]
fn the_dragon_takes_any_other_answer_as_a_command() {
    let mut player = Player::at(Room::DragonFromNorth, &[Axe, Cage, Bird]);
    player.send("throw axe").hears(AxeBouncesOff).send("attack").hears(BareHands);
    player.send("drop bird").hears(DragonBurnsBird).send("kill dragon, y");
    player.is_in(Room::DragonsCanyon).hears((Axe, Phase::PLAIN)).hears((Rug, Phase::PLAIN));
    player.send("kill dragon").hears(AlreadyDead).send("take rug").hears(Ok);
}

#[test]
fn finding_the_last_treasure_that_is_not_lost_cuts_the_lamp_short() {
    let mut player = Player::at(Room::KingsHall, &[Cage, Bird]);
    player.send("feed snake").hears(SnakeEatsBird);
    for treasure in Object::treasures().filter(|it| ![Gold, Jewelry].contains(it)) {
        player.state.things.set(treasure, Phase::PLAIN);
    }
    player.send("up, s").is_in(Room::GoldRoom);
    assert_eq!(player.state.lamp_life, 35);
}

#[test]
fn the_troll_wants_a_fare_each_way_and_notices_the_eggs_go() {
    let mut player = Player::at(Room::ChasmSouthwest, &[Eggs, Gold, Axe]);
    player.send("over").hears(TrollInTheWay).send("throw axe").hears(TrollReturnsAxe);
    player.send("throw eggs, fee, fie, foe, foo").hears((Eggs, Phase::EGGS_ELSEWHERE));
    player.send("over").hears((Troll, Phase::TROLL_PAID_ONCE)).is_in(Room::ChasmSouthwest);
    player.send("throw gold, over").is_in(Room::ChasmNortheast);
    player.send("over").hears((Troll, Phase::TROLL_PAID_ONCE));
    player.send("fee, foe").hears(ChantSpoiled).send("fum").hears(NothingHappens);
}

#[test]
fn the_bear_guards_the_axe_frightens_the_troll_and_breaks_the_bridge() {
    let mut player = Player::at(Room::BarrenRoom, &[Axe, Food, Keys]);
    player.send("throw axe").hears(AxeLandsByBear).send("take axe").hears(NotSerious);
    player.send("unlock").hears(BearGuardsChain).send("throw food").hears(BearIsFed);
    player.send("take axe").hears(Ok).send("take bear").hears(BearIsChained);
    player.send("unlock, lock chain").hears(ChainLocked).send("take chain").hears(ChainIsLocked);
    player.send("take bear, fork, w, w").hears(BearFollows).send("drop bear").hears(BearRoutsTroll);
    player.send("take bear, over").hears(BridgeCollapses).send("yes");
    assert_eq!(player.state.lost, 1, "the spices");
    player.send("out, take lamp, on").go_to(Room::ChasmSouthwest);
    player.hears((Chasm, Phase::CHASM_COLLAPSED)).hears((Keys, Phase::PLAIN));
    player.send("over").hears(BridgeIsGone).send("feed bear").hears(Ridiculous);
}

#[test]
fn the_plant_grows_twice_and_then_drowns() {
    let mut player = Player::at(Room::WestPit, &[Bottle]);
    for (change, climbs_to) in [
        (Phase::PLANT_FIRST_SPURT, Room::TwopitWest),
        (Phase::PLANT_SECOND_SPURT, Room::NarrowCorridor),
        (Phase::PLANT_DROWNING, Room::WestPit),
    ] {
        player.state.things.set(Bottle, Phase::BOTTLE_OF_WATER);
        player.send("water plant").hears((Plant, change)).clone().send("climb").is_in(climbs_to);
    }
    player.go_to(Room::EastPit).send("take oil").hears(FilledWithOil);
    player.go_to(Room::WestPit).send("oil plant").hears(PlantRefusesOil);
    player.go_to(Room::Valley).send("water find").hears(RightHere);
}

#[test]
fn take_alone_refuses_something_seen_from_its_second_room() {
    Player::at(Room::HallOfMists, &[]).send("take").hears(NotSerious);
}

#[test]
fn each_hint_comes_after_its_turns_and_costs_its_points() {
    for (room, carrying, line, turns, question, answer, cost) in [
        (Room::OutsideGrate, &[][..], "nothing", 4, AskGrate, HintGrate, 2),
        (Room::BirdChamber, &[Rod], "bird", 5, AskBird, HintBird, 2),
        (Room::KingsHall, &[], "nothing", 8, AskSnake, HintSnake, 2),
        (Room::AlikeA, &[Keys], "n", 75, AskMaze, HintMaze, 4),
        (Room::PloverRoom, &[], "nothing", 25, AskDarkRoom, HintDarkRoom, 5),
        (Room::WittsEnd, &[], "nothing", 20, AskWittsEnd, HintWittsEnd, 3),
    ] {
        let mut player = Player::at(room, carrying);
        // Arriving counts as the first.
        assert!(!player.repeat(turns - 2, line).heard(question), "{question:?}");
        let (score, life) = (player.score(), player.state.lamp_life - 1);
        player.send(line).hears(question).send("yes").reads(&format!("{cost} points"));
        assert_eq!(player.clone().send("no").score(), score);
        player.send("yes").hears(answer);
        assert_eq!((player.score(), player.state.lamp_life), (score - cost, life + 30 * cost));
        assert!(!player.state.hints[Hint::Clue].taken);
    }
}

#[test]
fn long_descriptions_come_round_every_fifth_visit_until_brief() {
    let long = &CAVE.rooms[Room::Valley].long;
    let mut player = Player::at(Room::Slit, &[]);
    let mut visit = |before: &str| player.send(before).send("s").reply.contains(long);
    let seen: Vec<_> =
        (0..11).map(|time| visit(["building", "brief, building"][time / 7])).collect();
    assert_eq!((0..11).filter(|&time| seen[time]).collect::<Vec<_>>(), [0, 5]);
}
