//! Patrols: a route must be one that players can read, and wait out.

use super::Checker;
use crate::content::format::Patrol;
use crate::content::report::{Place, Section};
use crate::rules::Id;

impl Checker<'_> {
    pub(super) fn patrols(&mut self) {
        for patrol in self.dungeon.patrols.values() {
            let entry = Section::Patrol.at(&patrol.id);
            if !(2..=Patrol::LONGEST_ROUTE).contains(&patrol.route.len()) {
                let message = format!("list from 2 to {} adjoining rooms", Patrol::LONGEST_ROUTE);
                self.report.error(&entry.field("route"), message);
                continue;
            }
            self.refer_all(&entry, "route", &patrol.route, &[Section::Room]);
            for (nth, room) in patrol.route.iter().enumerate() {
                let last = nth.checked_sub(1).map(|last| &patrol.route[last]);
                self.stop(&entry.nth("route", nth), last, room);
            }
        }
    }

    fn stop(&mut self, place: &Place, last: Option<&Id>, room: &Id) {
        let rooms = &self.dungeon.rooms;
        let is_apart = |from: &Id, to: &Id| {
            rooms.get(from).is_some_and(|from| from.exits.values().all(|exit| exit.to != *to))
        };
        let message = match last {
            _ if self.dungeon.is_sanctuary(room) => {
                let what =
                    if *room == self.dungeon.header.start { "the start, and so " } else { "" };
                format!("\"{room}\" is {what}a sanctuary, which no warden enters; leave it out")
            }
            Some(last) if last == room => {
                format!(
                    "it is in \"{room}\" already; list it once, and raise `turns` for a longer stay"
                )
            }
            Some(last) if is_apart(last, room) && is_apart(room, last) => {
                format!("no exit joins \"{last}\" and \"{room}\"; list the rooms between them")
            }
            _ => return,
        };
        self.report.error(place, message);
    }
}
