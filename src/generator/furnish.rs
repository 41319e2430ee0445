//! What the way forward does not need: treasure, shortcuts, traps, hazards and patrols.

use super::bags::VaultGuard;
use super::draft::{Draft, effect, one_of};
use super::ingredients::PuzzleForm;
use super::layout::{Doorway, Task, Zone};
use super::puzzle::{PuzzleSite, add_keeper, add_puzzle};
use super::supplies::{COMFORTS, deliver_materials};
use crate::content::format::{
    EffectType, Hazard, Item, Object, ObjectType, Passage, Patrol, Reward, Room, Stack, Trap,
};
use crate::rules::Id;

const FIRST_PATROLLED_TIER: u32 = 2;
/// In rooms.
const LONGEST_PATROL: usize = 4;

pub fn furnish(draft: &mut Draft, zone: &Zone) {
    if let Some(way) = zone.vault {
        fill_vault(draft, way);
    }
    if let Some(way) = zone.shortcut {
        add_shortcut(draft, way);
    }
    for &hall in &zone.halls {
        let is_hazardous = draft.dice.below(2) == 0 && !draft.pack.rooms[hall].sanctuary;
        if is_hazardous { add_hazard(draft, hall) } else { add_cache(draft, hall) }
    }
    for task in &zone.tasks {
        match *task {
            Task::Wing(way) if has_no_puzzle(draft, way.to) => add_cache(draft, way.to),
            Task::Deep(way) if draft.pack.rooms[way.from].sanctuary => {}
            Task::Deep(way) if draft.dice.roll(6) <= draft.stars => {
                add_trap(
                    draft,
                    way.from,
                    Trap { direction: Some(way.direction), ..Trap::default() },
                );
            }
            _ => {}
        }
    }
    deliver_materials(draft, &zone.open);
    if draft.stars >= FIRST_PATROLLED_TIER {
        add_patrol(draft, &zone.open);
    }
}

/// The longest walk through a zone's open rooms. It spares the room by which the zone is entered,
/// where it can, so that the party hears the patrol before meeting it.
fn add_patrol(draft: &mut Draft, open: &[usize]) {
    let rooms = &draft.pack.rooms;
    let walk_among = |places: &[usize]| {
        let usable: Vec<_> =
            places.iter().map(|&it| &rooms[it]).filter(|it| !it.sanctuary).collect();
        let walks = usable.iter().map(|&first| longest_walk(vec![first], &usable));
        walks.filter(|walk| walk.len() > 1).max_by_key(Vec::len)
    };
    let Some(walk) = walk_among(open.get(1..).unwrap_or_default()).or_else(|| walk_among(open))
    else {
        return;
    };
    let mut route: Vec<_> = walk.iter().map(|room| room.id.clone()).collect();
    if walk.len() > 2 && adjoin(walk[walk.len() - 1], walk[0]) {
        route.push(walk[0].id.clone());
    }
    let id = format!("patrol-{}", draft.pack.patrols.len() + 1);
    let turns = Some(if draft.stars < 4 { 5 } else { 4 });
    draft.pack.patrols.push(Patrol { id, route, turns });
}

fn longest_walk<'a>(walk: Vec<&'a Room>, usable: &[&'a Room]) -> Vec<&'a Room> {
    let is_next = |room: &&&Room| {
        walk.len() < LONGEST_PATROL
            && walk.last().is_some_and(|last| adjoin(last, room))
            && walk.iter().all(|passed| passed.id != room.id)
    };
    let onward = usable.iter().filter(is_next);
    let longest = onward.map(|&room| longest_walk([&walk[..], &[room]].concat(), usable));
    longest.max_by_key(Vec::len).unwrap_or(walk)
}

fn adjoin(from: &Room, to: &Room) -> bool {
    from.exits.values().any(|exit| exit.to == to.id)
}

fn has_no_puzzle(draft: &Draft, room: usize) -> bool {
    let room = &draft.pack.rooms[room];
    room.puzzles.is_empty() && room.npcs.is_empty()
}

/// An obstacle with loot behind it.
fn add_cache(draft: &mut Draft, room: usize) {
    let beyond = draft.bags.caches.draw(&mut draft.dice).clone();
    let items = draft.dice.pick(&COMFORTS).map(|id| one_of(id)).into_iter().collect();
    let mut site = PuzzleSite::before(room, beyond);
    site.reward = Some(add_purse(draft, items));
    add_puzzle(draft, PuzzleForm::Obstacle, site);
}

fn add_purse(draft: &mut Draft, items: Vec<Stack>) -> Id {
    draft.add_reward(Reward { items, currency: Some(draft.tier.coins), ..Reward::default() })
}

fn fill_vault(draft: &mut Draft, way: Doorway) {
    guard_vault(draft, way);
    let relic = draft.bags.relics.draw(&mut draft.dice);
    let (id, name) = draft.unique_id_and_name(&relic.name);
    let chest = add_chest(draft, way.to, vec![one_of(&id), one_of("salve")]);
    draft.pack.items.push(Item { id, name, ..relic.clone() });
    if draft.pack.traps.len() <= draft.pack.hazards.len() {
        add_trap(draft, way.to, Trap { object_id: Some(chest), ..Trap::default() });
    } else {
        add_hazard(draft, way.to);
    }
}

fn guard_vault(draft: &mut Draft, way: Doorway) {
    // The last vault is held shut if none has been, so that two players have that to do.
    let unheld = || draft.pack.objects.iter().all(|object| object.r#type != ObjectType::Hold);
    let due = !draft.pack.multi_part_puzzles.is_empty() && unheld();
    let guard = *draft.bags.guards.best(&mut draft.dice, |guard| due && *guard == VaultGuard::Hold);
    let (bag, r#type) = match guard {
        VaultGuard::Hold => (&mut draft.bags.holds, ObjectType::Hold),
        VaultGuard::Secret => (&mut draft.bags.secrets, ObjectType::Door),
        VaultGuard::Obstacle | VaultGuard::Keeper => {
            let mut site = PuzzleSite::across(way);
            site.reward = Some(add_purse(draft, Vec::new()));
            let made = match guard {
                VaultGuard::Keeper => add_keeper(draft, site),
                _ => add_puzzle(draft, PuzzleForm::Obstacle, site),
            };
            draft.exit(way).gate = Some(made.id.into());
            return;
        }
    };
    let blank = bag.fitting(&mut draft.dice, |o| draft.rooms[way.from].has_room_for(&o.name));
    let mut door = Object { r#type, ..facing(draft, blank, way) };
    if r#type == ObjectType::Door {
        (door.hidden, door.search_dc) = (true, Some(draft.tier.check - 2));
    }
    let door = draft.add_object(way.from, door);
    if r#type == ObjectType::Door {
        hint_at_secret(&mut draft.pack.rooms[way.from], way, &door);
    }
    draft.exit(way).door = Some(door);
}

/// The description says only what stays true. The advice is a tip, which goes once the door is open.
fn hint_at_secret(room: &mut Room, way: Doorway, door: &Id) {
    room.description += &format!(" A thin draught comes from the {} wall.", way.direction);
    room.tips.push(Passage {
        text: "A draught means a way through: `search` to find it, and then `open` it.".into(),
        tap_text: Some(
            "A draught means a way through: Search to find it, and then open it.".into(),
        ),
        until: Some(door.clone().into()),
        ..Passage::default()
    });
}

fn facing(draft: &mut Draft, blank: &Object, way: Doorway) -> Object {
    let description = draft.fill_prose(&blank.description, &[("beyond", &way.in_words())]);
    Object { description, ..blank.clone() }
}

fn add_chest(draft: &mut Draft, room: usize, contents: Vec<Stack>) -> Id {
    let room_draft = &draft.rooms[room];
    let blank = draft.bags.chests.fitting(&mut draft.dice, |o| room_draft.has_room_for(&o.name));
    draft.add_object(room, Object { r#type: ObjectType::Container, contents, ..blank.clone() })
}

/// Shut from both ends until someone reaches the lever on the far side.
fn add_shortcut(draft: &mut Draft, way: Doorway) {
    let (far, near) = (&draft.rooms[way.from], &draft.rooms[way.to]);
    let blank = draft.bags.shortcuts.fitting(&mut draft.dice, |pair| {
        near.has_room_for(&pair.door.name)
            && [&pair.door, &pair.lever].iter().all(|part| far.has_room_for(&part.name))
    });
    let mut door = Object { r#type: ObjectType::Door, locked: true, ..blank.door.clone() };
    door.description += &format!(" It is worked from the {}.", draft.room_name(way.from));
    let door = draft.add_object(way.from, door);
    draft.rooms[way.to].claim(&blank.door.name);
    draft.pack.rooms[way.to].objects.push(door.clone());
    let back = Doorway { from: way.to, to: way.from, direction: way.direction.opposite() };
    for end in [way, back] {
        draft.exit(end).door = Some(door.clone());
    }
    let [far, near] = [way.from, way.to].map(|room| draft.room_name(room));
    let told = format!("A shortcut opens between the {far} and the {near}.");
    let effects = effect(EffectType::OpenDoor, door, told);
    let lever = Object { r#type: ObjectType::Lever, effects, ..facing(draft, &blank.lever, way) };
    draft.add_object(way.from, lever);
}

/// `trigger` says what springs it.
fn add_trap(draft: &mut Draft, room: usize, trigger: Trap) {
    let room_draft = &draft.rooms[room];
    let blank = draft.bags.traps.fitting(&mut draft.dice, |t| room_draft.has_room_for(&t.name));
    let check = Some(draft.tier.check);
    let trap = Trap {
        id: draft.id(&blank.name),
        direction: trigger.direction,
        object_id: trigger.object_id,
        search_dc: check,
        disarm_dc: check,
        save_dc: check,
        damage: Some(draft.tier.damage),
        ..blank.clone()
    };
    draft.rooms[room].claim(&trap.name);
    draft.pack.rooms[room].traps.push(trap.id.clone());
    draft.pack.traps.push(trap);
}

/// Hazards stay out of rooms with puzzles, where they would punish thinking.
fn add_hazard(draft: &mut Draft, room: usize) {
    let room_draft = &draft.rooms[room];
    let blank = draft.bags.hazards.fitting(&mut draft.dice, |h| room_draft.has_room_for(&h.name));
    let id = draft.id(&blank.name);
    let (save_dc, damage) = (Some(draft.tier.check), Some(draft.tier.damage));
    draft.pack.hazards.push(Hazard { id: id.clone(), save_dc, damage, ..blank.clone() });
    draft.rooms[room].claim(&blank.name);
    draft.pack.rooms[room].hazards.push(id.clone());
    let told = format!("That puts a stop to the {}.", blank.name.to_lowercase());
    let effects = effect(EffectType::DisableHazard, id, told);
    let room_draft = &draft.rooms[room];
    let blank = draft.bags.stopcocks.fitting(&mut draft.dice, |o| room_draft.has_room_for(&o.name));
    draft.add_object(room, Object { r#type: ObjectType::Lever, effects, ..blank.clone() });
}
