use super::{super::grid::MapGrid, *};

/// The cells that can be walked to without treading on a trap, once secret doors are found.
fn reachable(level: &Level, from: MapPoint) -> MapGrid<bool> {
    let inside = |at| matches!(level.tiles.get(at), Terrain::Floor | Terrain::Stairs);
    let (mut reached, mut frontier) = (MapGrid::default(), vec![from]);
    reached.set(from, true);
    while let Some(at) = frontier.pop() {
        for next in at.neighbours() {
            let straight = next.row == at.row || next.column == at.column;
            if !reached.get(next)
                && !matches!(level.tiles.get(next), Terrain::Rock | Terrain::Wall(_))
                && (straight || (inside(at) && inside(next)))
                && level.trap_at(next).is_none()
            {
                reached.set(next, true);
                frontier.push(next);
            }
        }
    }
    reached
}

fn assert_well_built(game: &RogueGame) {
    let level = &game.level;
    assert!(game.is_valid());
    let reached = reachable(level, game.player.at);
    let stairs: Vec<_> =
        MapPoint::all().filter(|&at| level.tiles.get(at) == Terrain::Stairs).collect();
    assert!(stairs.len() == 1 && reached.get(stairs[0]));
    assert!(level.loot.iter().all(|loot| reached.get(loot.at)));

    let mut taken: Vec<_> = level.loot.iter().map(|loot| loot.at).collect();
    taken.extend(level.traps.iter().map(|trap| trap.at));
    taken.extend(level.monsters.iter().map(|monster| monster.at).chain([game.player.at]));
    for (index, at) in taken.iter().enumerate() {
        assert!(level.tiles.get(*at) == Terrain::Floor && !taken[..index].contains(at));
    }

    let mut floor = 0;
    for (index, room) in level.rooms.iter().enumerate() {
        let Room { top_left, bottom_right, .. } = *room;
        let (height, width) =
            (bottom_right.row - top_left.row, bottom_right.column - top_left.column);
        assert!((3..=6).contains(&height) && (3..=23).contains(&width));
        floor += (height - 1) * (width - 1);
        let ring = [top_left.step(Direction::UP_LEFT), bottom_right.step(Direction::DOWN_RIGHT)];
        for other in &level.rooms[..index] {
            let apart = other.bottom_right.row < ring[0].row
                || other.bottom_right.column < ring[0].column
                || other.top_left.row > ring[1].row
                || other.top_left.column > ring[1].column;
            assert!(apart, "rooms touch");
        }
        for symbol in *b"*?!" {
            let here =
                level.loot.iter().filter(|it| room.contains(it.at) && it.what.symbol() == symbol);
            assert!(here.count() <= 1);
        }
        assert!(level.monsters.iter().filter(|it| room.contains(it.at) && !it.awake).count() <= 1);
    }
    assert!(floor > 250);

    for next in level.traps.iter().flat_map(|trap| trap.at.orthogonal_neighbours()) {
        let tile = level.tiles.get(next);
        assert!(tile != Terrain::Door && !tile.is_secret_door() && level.trap_at(next).is_none());
    }
    for monster in &level.monsters {
        assert!(monster.species.row().depths.contains(&game.depth));
        assert!(!(monster.awake && game.in_sight(monster.at)));
    }
}

fn count(level: &Level, symbol: u8) -> usize {
    level.loot.iter().filter(|loot| loot.what.symbol() == symbol).count()
}

#[test]
fn ten_thousand_levels_are_connected_and_stocked_at_the_right_rates() {
    const LIT: [i32; 15] = [100, 90, 80, 70, 60, 50, 45, 40, 35, 30, 25, 20, 15, 10, 5];
    const SECRET: [i32; 11] = [0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50];
    let mut game = Arena::new().game;
    let mut all = Vec::new();
    for depth in 1..=30 {
        let make = |_| {
            game.arrive(depth);
            assert_well_built(&game);
            game.level.clone()
        };
        let levels: Vec<_> = (0..340).map(make).collect();
        let of = |table: &[i32]| f64::from(table[(depth as usize - 1).min(table.len() - 1)]);
        assert_rate(levels.iter().flat_map(|level| &level.rooms).map(|room| room.lit), of(&LIT));
        let tiles = levels.iter().flat_map(|level| level.tiles.rows().flatten());
        let doors = tiles.filter(|tile| matches!(tile, Terrain::Door | Terrain::SecretDoor(_)));
        assert_rate(doors.map(|door| door.is_secret_door()), of(&SECRET));
        let amulet = f64::from((10 * depth - 199).clamp(0, 100));
        assert_rate(levels.iter().map(|level| count(level, b',') == 1), amulet);
        assert_eq!(span(levels.iter().map(|level| level.traps.len() as i32)), 0..=depth.min(5) - 1);
        all.extend(levels);
    }

    let rooms = [6, 7, 8, 9].map(|rooms| all.iter().filter(|it| it.rooms.len() == rooms).count());
    assert!(rooms.iter().sum::<usize>() == all.len() && rooms.iter().max() == Some(&rooms[2]));
    for (symbol, percent) in [(b':', 60.0), (b'/', 40.0), (b'=', 25.0), (b')', 60.0), (b']', 40.0)]
    {
        assert_rate(all.iter().map(|level| count(level, symbol) == 1), percent);
    }
    for (number, percent) in [(1, 40.0), (2, 40.0), (3, 20.0)] {
        assert_rate(all.iter().map(|level| count(level, b'?') == number), percent);
        assert_rate(all.iter().map(|level| count(level, b'!') == number), percent);
    }
    let monsters =
        |level: &Level, awake| level.monsters.iter().filter(|it| it.awake == awake).count();
    for number in 3..=6 {
        assert_rate(all.iter().map(|level| count(level, b'*') == number), 25.0);
        assert_rate(all.iter().map(|level| monsters(level, false) == number), 25.0);
    }
    assert_eq!(span(all.iter().map(|level| monsters(level, true))), 1..=3);
    for &kind in Trap::ALL {
        let percent = if kind == Trap::SleepingGas { 6.25 } else { 18.75 };
        assert_rate(
            all.iter().flat_map(|level| &level.traps).map(|trap| trap.what == kind),
            percent,
        );
    }
}

#[test]
fn a_full_pack_stops_more_of_the_same_and_a_second_amulet() {
    let mut arena = Arena::new();
    for (kind, more) in [
        (ItemKind::Wand(Wand::Fire), 5),
        (ItemKind::Ring(Ring::Stealth), 4),
        (ItemKind::Weapon(Weapon::Sling), 5),
        (ItemKind::Armour(Armour::Plate), 2),
    ] {
        arena.game.pack.items.extend(vec![Item::plain(kind); more]);
    }
    arena.game.pack.amulet = true;
    for _ in 0..50 {
        arena.game.arrive(30);
        assert!(b"/=)],".iter().all(|&symbol| count(&arena.game.level, symbol) == 0));
    }
}

#[test]
fn stairs_lead_down_and_with_the_amulet_up_and_out() {
    let mut arena = Arena::tough();
    assert!(arena.play(RogueCommand::Descend).said("no stairs"));
    let take = |arena: &mut Arena, command| {
        arena.game.level.tiles.set(arena.game.player.at, Terrain::Stairs);
        arena.try_to(command).map(|_| arena.game.depth)
    };
    assert_eq!(take(&mut arena, RogueCommand::Descend), Ok(2));
    assert_eq!(take(&mut arena, RogueCommand::Ascend), Ok(2));
    arena.game.pack.amulet = true;
    assert_eq!((take(&mut arena, RogueCommand::Ascend), arena.log.pauses), (Ok(1), 1));
    assert_ne!(arena.game.level.rooms.len(), 2);
    assert_eq!(take(&mut arena, RogueCommand::Ascend), Err(Stop::Ended(Fate::Won)));
}
