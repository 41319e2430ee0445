//! The header and the rooms.

use super::{Checker, SOLVABLE};
use crate::content::format::{Header, Room};
use crate::content::report::{Place, Section};

impl Checker<'_> {
    pub(super) fn header(&mut self) {
        let header = &self.dungeon.header;
        let entry = Section::Header.at(&header.id);
        if self.report.locate(&entry).is_none() {
            return;
        }
        self.named(&entry, &header.name);
        if header.id.contains(char::is_whitespace) {
            let message = "players type this after `delve new`, so write it as one word";
            self.report.error(&entry.field("id"), message);
        }
        self.refer(&entry.field("start"), &header.start, &[Section::Room]);
        self.refer(&entry.field("goal"), &header.goal, &[Section::Room]);
        if header.start == header.goal {
            let message = "this is also the start, so there is nothing to do; name another room";
            self.report.warn(&entry.field("goal"), message);
        }
        self.endings(&entry, header);
        let is_colour = |text: &str| {
            let digits = text.strip_prefix('#').filter(|it| matches!(it.len(), 3 | 6));
            digits.is_some_and(|it| it.chars().all(|c| c.is_ascii_hexdigit()))
        };
        if header.colour.as_deref().is_some_and(|colour| !is_colour(colour)) {
            let message = "write # and six hexadecimal digits, such as \"#2a6f97\"";
            self.report.error(&entry.field("colour"), message);
        }
    }

    fn endings(&mut self, entry: &Place, header: &Header) {
        let untimed = "the time never runs out; add `timeLimitMinutes`, or delete this";
        let is_timed = header.time_limit_minutes.is_some();
        if header.losing_ending.is_some() && !is_timed {
            self.report.warn(&entry.field("losingEnding"), untimed);
        }
        for (nth, ending) in header.endings.iter().enumerate() {
            let place = entry.nth("endings", nth);
            self.refer_if(&place, "room", &ending.room, &[Section::Room]);
            if ending.room.as_ref() == Some(&header.start) {
                let message =
                    "this is the start, so the dungeon would end at once; name another room";
                self.report.error(&place.field("room"), message);
            }
            if ending.overtime && !is_timed {
                self.report.warn(&place.field("overtime"), untimed);
            }
        }
    }

    fn darkness(&mut self, entry: &Place, room: &Room) {
        if room.dark && room.lit_by.is_none() && self.dungeon.lights().is_empty() {
            let message = "nothing can light it; add `litBy`, or give an item \"light\": true";
            self.report.error(&entry.field("dark"), message);
        }
        for (field, is_given) in
            [("litBy", room.lit_by.is_some()), ("darkDescription", room.dark_description.is_some())]
        {
            if is_given && !room.dark {
                self.report.warn(&entry.field(field), "the room is not dark; add \"dark\": true");
            }
        }
    }

    pub(super) fn rooms(&mut self) {
        for room in self.dungeon.rooms.values() {
            let entry = Section::Room.at(&room.id);
            self.named(&entry, &room.name);
            self.exits(&entry, room);
            self.stacks(&entry, "items", &room.items);
            self.darkness(&entry, room);
            self.passages(&entry, "tips", &room.tips);
            self.one_room_each(&entry, room);
            let lists: [(_, _, &[Section]); 5] = [
                ("puzzles", &room.puzzles, SOLVABLE),
                ("npcs", &room.npcs, &[Section::Keeper, Section::Puzzle]),
                ("objects", &room.objects, &[Section::Object]),
                ("traps", &room.traps, &[Section::Trap]),
                ("hazards", &room.hazards, &[Section::Hazard]),
            ];
            for (field, ids, wanted) in lists {
                self.refer_all(&entry, field, ids, wanted);
                self.no_repeats(&entry, field, ids);
            }
        }
    }

    fn exits(&mut self, entry: &Place, room: &Room) {
        for (direction, exit) in &room.exits {
            let place = entry.field("exits").field(direction.name());
            self.refer(&place.field("to"), &exit.to, &[Section::Room]);

            self.refer_if(&place, "door", &exit.door, &[Section::Object]);
            let door = exit.door.as_ref().and_then(|id| self.dungeon.objects.get(id));
            if let Some(door) = door
                && door.r#type.is_inert()
                && !self.report.is_faulty(&Section::Object.at(&door.id).field("type"))
            {
                let (id, kind) = (&door.id, door.r#type);
                let message =
                    format!("\"{id}\" is {kind}, which never opens; give it \"type\": \"Door\"");
                self.report.error(&place.field("door"), message);
            }
        }
    }

    fn one_room_each(&mut self, entry: &Place, room: &Room) {
        for (field, ids) in [("puzzles", &room.puzzles), ("npcs", &room.npcs)] {
            for (index, id) in ids.iter().enumerate() {
                let home = self.dungeon.puzzles.get(id).and_then(|puzzle| puzzle.room.as_ref());
                let twice = field == "npcs" && room.puzzles.contains(id);
                if let Some(home) = home.filter(|home| twice || **home != room.id) {
                    let message = format!(
                        "\"{id}\" already stands in room \"{home}\"; list it once (it can be the \
                         `gate` of an exit in any room)"
                    );
                    self.report.error(&entry.nth(field, index), message);
                }
            }
        }
    }
}
