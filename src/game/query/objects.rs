//! How a room's levers, doors and containers stand, and the items within reach.

use super::Here;
use crate::content::format::{Object, ObjectType, Room};
use crate::game::event::{Done, Pile, Refusal};
use crate::game::state::Items;
use crate::world::{Flag, ItemId, ObjectId, Sight, Trigger, World};

/// What copying a split clue takes on the delve clock.
pub const COPY_MINUTES: u32 = 10;

/// Hidden ones too.
pub fn all(here: Here<'_>) -> impl Iterator<Item = ObjectId> {
    here.room.objects.iter().filter_map(|id| here.world.find(id))
}

pub fn is_seen(here: Here, object: ObjectId) -> bool {
    here.shows(None, Sight::Object(object))
}

pub fn seen(here: Here<'_>) -> impl Iterator<Item = ObjectId> {
    seen_in(here, here.room)
}

/// Those of any room that are not hidden, nor lost in the dark.
pub fn seen_in<'a>(here: Here<'a>, room: &'a Room) -> impl Iterator<Item = ObjectId> {
    let listed = room.objects.iter().filter_map(|id| here.world.find(id));
    listed
        .filter(move |&it| is_seen(here, it) && (here.world[it].in_the_dark || !here.is_dark(room)))
}

pub fn is_workable(here: Here, object: ObjectId) -> bool {
    !here.world[object].r#type.is_inert()
}

pub fn is_person(here: Here, object: ObjectId) -> bool {
    here.world[object].r#type == ObjectType::Person
}

/// A person's greeting as the dungeon now stands.
pub fn greeting(here: Here<'_>, person: ObjectId) -> &str {
    let Object { greeting_message, greetings, .. } = &here.world[person];
    let shown = (0..greetings.len()).rfind(|&nth| here.shows(None, Sight::Greeting(person, nth)));
    shown.map_or(greeting_message.as_deref().unwrap_or_default(), |nth| &greetings[nth].text)
}

/// Open, pulled, pressed or wedged.
pub fn is_worked(here: Here, object: ObjectId) -> bool {
    here.is_set(None, Flag::Worked(object))
}

/// Whether it has been worked to no purpose so far, since others must be worked along with it.
pub fn is_sprung(here: Here, object: ObjectId) -> bool {
    here.world.interactions.of_lever(object).iter().any(|&it| !here.is_set(None, Flag::Done(it)))
}

/// Worked, or held.
pub fn is_on(here: Here, object: ObjectId) -> bool {
    let is_held = || here.world[object].r#type == ObjectType::Hold && here.holder(object).is_some();
    is_worked(here, object) || is_held()
}

pub fn check_unlocked(here: Here, object: ObjectId) -> Done {
    match here.unmet(Trigger::Work(object)).as_deref() {
        Some([]) => Ok(()),
        Some([_, ..]) => Err(Refusal::NoKey(object)),
        None => Err(Refusal::NotByHand(object)),
    }
}

pub fn piles(world: &World, items: &Items) -> impl Iterator<Item = Pile> {
    items.iter().filter_map(|(item, amount)| Some((world.find(item)?, amount)))
}

pub fn party_pack(here: Here<'_>) -> impl Iterator<Item = ItemId> {
    here.progress().keys.difference(&here.progress().used_up).filter_map(|key| here.world.find(key))
}

/// Whether the item belongs in the party pack.
pub fn is_key(world: &World, item: ItemId) -> bool {
    world.dungeon.is_key(world.written(item))
}
