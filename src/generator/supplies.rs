//! The salve, spares, materials and tools that lie about.

use std::collections::BTreeSet;

use super::draft::{Draft, one_of};
use super::ingredients::INGREDIENTS;
use crate::content::format::{Approach, Item};

/// What every sanctuary holds.
pub const COMFORTS: [&str; 3] = ["salve", "spares", "matting"];

/// Keeps the supplies' ids from being given to anything else.
pub fn reserve_supplies(draft: &mut Draft) {
    for item in &INGREDIENTS.props.supplies {
        draft.id(&item.id);
    }
}

/// The start has the tools as well.
pub fn stock_sanctuaries(draft: &mut Draft) {
    for room in 0..draft.pack.rooms.len() {
        if draft.pack.rooms[room].sanctuary {
            let is_due = |item: &&Item| COMFORTS.contains(&&*item.id) || item.tool && room == 0;
            let due = INGREDIENTS.props.supplies.iter().filter(is_due);
            due.for_each(|item| lay_down(draft, room, item));
        }
    }
}

/// Leaves one of each material that the zone's approaches use.
pub fn deliver_materials(draft: &mut Draft, open: &[usize]) {
    let wanted = std::mem::take(&mut draft.wanted);
    for item in
        INGREDIENTS.props.supplies.iter().filter(|item| !item.tool && wanted.contains(&item.id))
    {
        let fits = |room: &usize| draft.rooms[*room].has_room_for(&item.name);
        let rooms: Vec<_> = open.iter().copied().filter(fits).collect();
        if let Some(&room) = draft.dice.pick(&rooms) {
            lay_down(draft, room, item);
        }
    }
}

fn lay_down(draft: &mut Draft, room: usize, item: &Item) {
    draft.rooms[room].claim(&item.name);
    draft.pack.rooms[room].items.push(one_of(&item.id));
}

/// Defines the supplies that the dungeon uses.
pub fn list_supplies(draft: &mut Draft) {
    let approaches = draft.pack.puzzles.iter().flat_map(|puzzle| &puzzle.solutions);
    let materials = approaches.flat_map(Approach::materials).map(|(id, _)| id.as_str());
    let used: BTreeSet<_> = materials.chain(COMFORTS).collect();
    let supplies =
        INGREDIENTS.props.supplies.iter().filter(|item| item.tool || used.contains(&*item.id));
    draft.pack.items.extend(supplies.cloned());
}
