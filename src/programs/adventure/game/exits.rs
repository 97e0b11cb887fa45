//! A comfort: EXITS lists the ways that the player has already taken from a place.

use super::{Game, Next};
use crate::programs::adventure::names::{Line, Motion, Named, Room};

impl Game<'_> {
    /// Notes a move that is about to be made, unless it leads straight back.
    pub(super) fn note_way(&mut self, motion: Motion, next: &Next) {
        let (cave, here) = (self.cave, self.state.room);
        let &Next::Arrive(there) = next else { return };
        let turns_back = cave.is_forced(there) && cave.rooms[there].exits[0].room() == Some(here);
        let is_taken = there != here && !turns_back && !cave.is_forced(here);
        if is_taken && !self.state.ways_taken.contains(&(here, motion)) {
            self.state.ways_taken.push((here, motion));
        }
    }

    pub(super) fn list_exits(&mut self) {
        let (rooms, here) = (&self.cave.rooms, self.state.room);
        let taken = self.state.ways_taken.iter().filter(|(room, _)| *room == here);
        let ways = Vec::from_iter(taken.map(|(_, way)| format!("{way:?}").to_uppercase()));
        // A list would tell the rooms of a maze apart.
        let has_twin = Room::all().any(|room| room != here && rooms[room].long == rooms[here].long);
        let line = match ways.len() {
            _ if self.is_dark() => Line::TooDarkForExits,
            _ if has_twin => Line::TooAlikeForExits,
            0 => Line::NoExitsTaken,
            _ => Line::ExitsTaken,
        };
        self.narrator.say_line(line, &[&ways.join(", ")]);
    }
}
