//! A world's interactions, sorted by where and how they are set off, so that nothing scans them all.

use std::collections::HashSet;

use super::condition::Flag;
use super::ids::{InteractionId, ObjectId, Readable, RoomId, TypedId};
use super::rule::{Rule, Trigger};
use crate::content::Dungeon;
use crate::content::format::Occasion;
use crate::rules::QuickMap;

#[derive(Debug, Default)]
pub struct InteractionIndex {
    by_room: QuickMap<RoomId, Vec<InteractionId>>,
    /// Those that can be typed in any room.
    anywhere: Vec<InteractionId>,
    by_lever: QuickMap<ObjectId, Vec<InteractionId>>,
    /// Those that no player sets off.
    pub unattended: Vec<InteractionId>,
    pub secrets: Vec<InteractionId>,
    /// Whether any of them depends on how many are playing.
    pub count_heads: bool,
    /// Whether any is done with an item.
    pub take_items: bool,
    /// The interactions and the readings that some rule asks about.
    asked: HashSet<Flag>,
    /// The interactions that are some puzzle's clue.
    clues: HashSet<Flag>,
}

impl InteractionIndex {
    pub(super) fn new(dungeon: &Dungeon, rules: &[Rule]) -> Self {
        let mut index = Self::default();
        for (id, interaction) in (0..).map(InteractionId::at).zip(dungeon.interactions.values()) {
            let mut rooms: Vec<_> = dungeon.sites(interaction).iter().collect();
            match interaction.on.occasion() {
                Occasion::Timer(_) | Occasion::Consequence => index.unattended.push(id),
                Occasion::Together(levers) => {
                    for lever in levers.iter().filter_map(|it| dungeon.objects.get_index_of(it)) {
                        index.by_lever.entry(ObjectId::at(lever)).or_default().push(id);
                    }
                    rooms.extend(levers.iter().flat_map(|lever| dungeon.homes(lever)));
                }
                _ if rooms.is_empty() => index.anywhere.push(id),
                _ => {}
            }
            for room in rooms.into_iter().filter_map(|it| dungeon.rooms.get_index_of(it)) {
                index.by_room.entry(RoomId::at(room)).or_default().push(id);
            }
            index.count_heads |=
                interaction.on.everyone_in.is_some() || !interaction.on.together.is_empty();
            index.take_items |= interaction.on.item.is_some();
            index.secrets.extend(interaction.is_secret().then_some(id));
        }
        for rule in rules {
            let is_clue = matches!(rule.trigger, Trigger::Deduce(_));
            for flag in rule.condition.flags() {
                match flag {
                    Flag::Done(_) if is_clue => _ = index.clues.insert(flag),
                    Flag::Done(_) | Flag::Read(Readable::Object(_)) if !is_clue => {
                        index.asked.insert(flag);
                    }
                    _ => {}
                }
            }
        }
        index
    }

    /// Those that can be set off in this room, in the order written.
    pub fn in_room(&self, room: RoomId) -> Vec<InteractionId> {
        let own = self.by_room.get(&room).into_iter().flatten();
        let mut all: Vec<_> = own.chain(&self.anywhere).copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Those that want this lever worked along with others.
    pub fn of_lever(&self, lever: ObjectId) -> &[InteractionId] {
        self.by_lever.get(&lever).map_or(&[], Vec::as_slice)
    }

    pub fn is_clue(&self, interaction: InteractionId) -> bool {
        self.clues.contains(&Flag::Done(interaction))
    }

    /// Whether anything but a puzzle's answer follows from it.
    pub fn is_asked_about(&self, flag: Flag) -> bool {
        self.asked.contains(&flag)
    }

    /// Whether having done it makes any difference.
    pub fn matters(&self, interaction: InteractionId) -> bool {
        self.is_clue(interaction) || self.is_asked_about(Flag::Done(interaction))
    }
}
