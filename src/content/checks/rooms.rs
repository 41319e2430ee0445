//! The header and the rooms.

use super::{Checker, SOLVABLE};
use crate::content::format::{Passage, Room};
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
    }

    pub(super) fn rooms(&mut self) {
        for room in self.dungeon.rooms.values() {
            let entry = Section::Room.at(&room.id);
            self.named(&entry, &room.name);
            self.exits(&entry, room);
            self.stacks(&entry, "items", &room.items);
            self.passages(&entry, "changes", &room.changes);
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
            self.refer_if(&place, "gate", &exit.gate, SOLVABLE);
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

    fn passages(&mut self, entry: &Place, field: &str, passages: &[Passage]) {
        let wanted = [SOLVABLE, &[Section::Object, Section::Item]].concat();
        for (index, passage) in passages.iter().enumerate() {
            self.refer_if(&entry.nth(field, index), "when", &passage.when, &wanted);
            self.refer_if(&entry.nth(field, index), "until", &passage.until, &wanted);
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
