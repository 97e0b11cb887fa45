//! An automatic player. It knows the game only by its screen, and acts only by keys.
//!
//! It fights what comes next to it, visits every door and item, searches the walls if that shows
//! no stairs, and goes down; once it has the Amulet, up.

use super::{
    glasstty::hardware::{Key, Position, Screen},
    map::{Direction, MapGrid, MapPoint, ROWS},
};
use std::collections::VecDeque;

const MOVE_KEYS: [char; 8] = ['h', 'j', 'k', 'l', 'y', 'u', 'b', 'n'];
const THINGS: &[u8] = b"?!/=)]*:,";
const STATUS_ROW: usize = ROWS as usize;
const MESSAGE_ROW: usize = STATUS_ROW + 1;

#[derive(Default)]
pub struct Explorer {
    /// It also tries out what it picks up, and rests when hurt.
    curious: bool,
    depth: u64,
    level: Recollection,
    has_amulet: bool,
    may_have_food: bool,
    /// Keys already decided on.
    plan: VecDeque<char>,
    /// The last step tried, until anything shows that it was not blocked.
    attempt: Option<(MapPoint, Direction)>,
    /// Steps from this spot that did nothing.
    blocked: Vec<Direction>,
    questions: usize,
}

/// What it remembers of this level.
#[derive(Default)]
struct Recollection {
    /// The last symbol seen that was no creature; 0 where there has been none.
    ground: MapGrid<u8>,
    visited: MapGrid<bool>,
    /// The rounds of searching done next to each place.
    searched: MapGrid<u32>,
    stairs_tried: MapGrid<bool>,
}

impl Explorer {
    pub fn new(curious: bool) -> Self {
        Self { curious, may_have_food: true, ..Self::default() }
    }

    /// Whether the game is waiting for a command, as its cursor shows.
    pub fn awaits_command(screen: &Screen) -> bool {
        screen.cursor().row < STATUS_ROW && symbol(screen, screen.cursor()) == b'@'
    }

    /// The figure after a label on the status line.
    pub fn status(screen: &Screen, label: &str) -> Option<u64> {
        let line = screen.row_text(STATUS_ROW);
        line.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    pub fn is_step(key: Key) -> bool {
        key.typed().is_some_and(|letter| MOVE_KEYS.contains(&letter))
    }

    pub fn key(&mut self, screen: &Screen) -> Key {
        let message = screen.row_text(MESSAGE_ROW);
        if !message.is_empty() {
            self.attempt = None;
            // Several messages can share the line.
            message.split(". ").for_each(|message| self.read(message));
        }
        if !Self::awaits_command(screen) {
            return self.answer(&message);
        }
        let here = MapPoint::new(screen.cursor().row as i32, screen.cursor().column as i32);
        self.look(screen, here);
        if self.plan.is_empty() {
            self.decide(screen, here);
        }
        self.plan.pop_front().map_or(Key::ESC, Key::char)
    }

    fn read(&mut self, message: &str) {
        let Some(taken) = message.strip_prefix("You take ") else {
            self.may_have_food &= !message.contains("no food");
            return;
        };
        self.has_amulet |= taken.contains("Amulet");
        self.may_have_food |= taken.contains("ration");
        let uses =
            [("potion", "q"), ("scroll", "r"), (" wand", "pz"), ("armour", "W"), (" ring", "RP")];
        if self.curious && taken.contains('(') {
            let known_use = uses.iter().find(|(noun, _)| taken.contains(noun));
            self.plan = known_use.map_or("tw", |(_, keys)| keys).chars().collect();
        }
    }

    /// Answers vary with a count, so that a bad one is followed by another.
    fn answer(&mut self, prompt: &str) -> Key {
        self.questions += 1;
        let one_of = |keys: &[u8]| Key::char(keys[self.questions % keys.len()].into());
        match prompt {
            _ if prompt.is_empty() || prompt.ends_with("-- More --") => Key::SPACE,
            "call it:" => one_of(b"xyz"),
            _ if prompt.starts_with("call it:") => Key::ENTER,
            "Play again? (y/n)" => Key::char('n'),
            "Direction?" => one_of(b"hjklyubn"),
            "Left or Right ring" => one_of(b"lr"),
            // A refused class takes two answers, so an odd number of them reaches all.
            "Which class of item?" => one_of(b"?!/=)])"),
            _ => one_of(b"cba"),
        }
    }

    fn look(&mut self, screen: &Screen, here: MapPoint) {
        let depth = Self::status(screen, "Level: ").unwrap_or(0);
        if depth != self.depth {
            (self.depth, self.level) = (depth, Recollection::default());
        }
        match self.attempt.take() {
            Some((from, direction)) if from == here => self.blocked.push(direction),
            _ => self.blocked.clear(),
        }
        let ground = &mut self.level.ground;
        for row in 0..ROWS {
            for (column, cell) in (0..).zip(screen.row(row as usize)) {
                let (at, seen) = (MapPoint::new(row, column), cell.glyph().code().unwrap_or(b' '));
                match seen {
                    b' ' => {}
                    b'@' | b'A'..=b'Z' if ground.get(at) != 0 => {}
                    b'@' | b'A'..=b'Z' => ground.set(at, b'.'),
                    _ => ground.set(at, seen),
                }
            }
        }
        self.level.visited.set(here, true);
    }

    fn decide(&mut self, screen: &Screen, here: MapPoint) {
        let is_monster = |at: MapPoint| {
            let on_screen = self.level.ground.get(at) != 0;
            on_screen
                && symbol(screen, Position::new(at.row as usize, at.column as usize))
                    .is_ascii_uppercase()
        };
        let enemy = Direction::ALL.into_iter().find(|&direction| {
            is_monster(here.step(direction))
                && self.level.angle_allows(here, direction)
                && !self.blocked.contains(&direction)
        });
        let status = screen.row_text(STATUS_ROW);
        let hungry = status.ends_with(|last: char| last.is_ascii_alphabetic());
        let hurt =
            Self::status(screen, "Hp: ") < Self::status(screen, "(").map(|most| most * 2 / 3);
        if let Some(direction) = enemy {
            self.step(here, direction);
        } else if hungry && self.may_have_food {
            self.plan.push_back('e');
        } else if self.curious && hurt && !hungry {
            self.plan.extend("20.".chars());
        } else {
            self.explore(here);
        }
    }

    fn explore(&mut self, here: MapPoint) {
        let level = &self.level;
        let is_stairs = |at| level.ground.get(at) == b'%' && !level.stairs_tried.get(at);
        let mut routes = Routes::new(level, here, &self.blocked);
        let goal = routes.by_ref().find(|route| level.is_unexplored(route.to));
        let known = routes.found;
        let goal = goal.or_else(|| known.iter().copied().find(|route| is_stairs(route.to)));
        let dullness = |route: &Route| level.search_dullness(route.to).saturating_add(route.steps);
        let goal = goal.or_else(|| known.iter().copied().min_by_key(dullness));
        match goal.and_then(|route| route.first_step) {
            Some(direction) => self.step(here, direction),
            None if is_stairs(here) => {
                // If nothing comes of it, these stairs were a mimic's.
                self.level.stairs_tried.set(here, true);
                self.plan.push_back(if self.has_amulet { '<' } else { '>' });
            }
            None => {
                self.level.stairs_tried = MapGrid::default();
                for at in here.neighbours().into_iter().chain([here]) {
                    self.level.searched.set(at, self.level.searched.get(at) + 1);
                }
                self.plan.extend("9s".chars());
            }
        }
    }

    fn step(&mut self, from: MapPoint, direction: Direction) {
        self.attempt = Some((from, direction));
        let keys = Direction::ALL.into_iter().zip(MOVE_KEYS);
        self.plan.extend(keys.filter(|&(way, _)| way == direction).map(|(_, key)| key));
    }
}

impl Recollection {
    fn is_passage(&self, at: MapPoint) -> bool {
        matches!(self.ground.get(at), b'#' | b'+')
    }

    fn is_open(&self, at: MapPoint) -> bool {
        !matches!(self.ground.get(at), 0 | b'-' | b'|' | b'^')
    }

    fn angle_allows(&self, from: MapPoint, direction: Direction) -> bool {
        !direction.is_diagonal()
            || !(self.is_passage(from) || self.is_passage(from.step(direction)))
    }

    fn is_unexplored(&self, at: MapPoint) -> bool {
        !self.visited.get(at)
            && (self.is_passage(at)
                || THINGS.contains(&self.ground.get(at))
                || at.neighbours().iter().any(|&next| self.ground.get(next) == 0))
    }

    /// How many steps it is worth walking to search somewhere else instead.
    fn search_dullness(&self, at: MapPoint) -> u32 {
        let beside = at.orthogonal_neighbours();
        if self.ground.get(at) == b'#' {
            let dead_end = beside.iter().filter(|&&next| self.is_passage(next)).count() < 2;
            let rounds = self.searched.get(at);
            return if dead_end { 30 * rounds } else { 300 * (rounds + 1) };
        }
        let walls = beside.into_iter().filter(|&next| matches!(self.ground.get(next), b'-' | b'|'));
        walls.map(|wall| 50 + 100 * self.searched.get(wall)).min().unwrap_or(u32::MAX)
    }
}

#[derive(Clone, Copy)]
struct Route {
    to: MapPoint,
    steps: u32,
    first_step: Option<Direction>,
}

/// The shortest routes to every place known to be reachable, the nearest first.
struct Routes<'a> {
    level: &'a Recollection,
    blocked: &'a [Direction],
    found: Vec<Route>,
    next: usize,
    reached: MapGrid<bool>,
}

impl<'a> Routes<'a> {
    fn new(level: &'a Recollection, from: MapPoint, blocked: &'a [Direction]) -> Self {
        let mut reached = MapGrid::default();
        reached.set(from, true);
        let found = vec![Route { to: from, steps: 0, first_step: None }];
        Self { level, blocked, found, next: 0, reached }
    }
}

impl Iterator for Routes<'_> {
    type Item = Route;

    fn next(&mut self) -> Option<Route> {
        let route = *self.found.get(self.next)?;
        self.next += 1;
        for direction in Direction::ALL {
            let to = route.to.step(direction);
            if !self.reached.get(to)
                && self.level.is_open(to)
                && self.level.angle_allows(route.to, direction)
                && (route.steps > 0 || !self.blocked.contains(&direction))
            {
                self.reached.set(to, true);
                let first_step = route.first_step.or(Some(direction));
                self.found.push(Route { to, steps: route.steps + 1, first_step });
            }
        }
        Some(route)
    }
}

fn symbol(screen: &Screen, at: Position) -> u8 {
    screen.cell(at).glyph().code().unwrap_or(b' ')
}
