//! What a player sees on looking round, and what each thing is called.

use std::borrow::Cow;

use super::{Here, dangers, objects, puzzles, trials, ways};
use crate::game::state::Target;
use crate::rules::character::CharacterId;
use crate::world::{Sight, Thing};

const DARK: &str = "It is too dark to see anything but the ways out.";

/// In the order that a room lists them.
pub fn in_view(here: Here) -> Vec<Target> {
    let floor = objects::piles(here.world, here.floor());
    (puzzles::all(here).map(Target::Puzzle))
        .chain(puzzles::far_gates(here).into_iter().map(Target::FarGate))
        .chain(objects::seen(here).map(Target::Object))
        .chain(floor.map(|(item, _)| Target::Item(item)))
        .chain(dangers::found_traps(here).map(Target::Trap))
        .chain(dangers::hazards(here).into_iter().map(Target::Hazard))
        .chain(dangers::wardens(here).take(1).map(|_| Target::Warden))
        .chain(ways::side_ways(here).into_iter().map(Target::SideWay))
        .chain((0..details(here).len()).map(Target::Detail))
        .collect()
}

/// What players call it, and the id that also picks it, which may be empty.
pub fn label<'a>(here: Here<'a>, target: &'a Target) -> (Cow<'a, str>, &'a str) {
    let world = here.world;
    let (name, id): (&str, &str) = match *target {
        Target::Puzzle(id) | Target::FarGate(id) => (&world[id].def.name, world.written(id)),
        Target::MultiPart(id) => (&world[id].name, world.written(id)),
        Target::Approach(id) => (&world[id].name, &world[id].solution_id),
        Target::Part(_, ref part) => (part, ""),
        Target::Object(id) => (&world[id].name, world.written(id)),
        Target::Detail(index) => (detail_names(here, index).next().unwrap_or_default(), ""),
        Target::Item(id) => (&world[id].name, world.written(id)),
        Target::Trap(id) => (&world[id].name, world.written(id)),
        Target::Hazard(id) => (&world[id].name, world.written(id)),
        Target::Warden => (world.dungeon.warden_name(), "warden"),
        Target::SideWay(to) => return (format!("Side Way to {}", world[to].name).into(), ""),
        Target::Room(id) => (&world[id].name, world.written(id)),
        Target::Exit(direction) => (direction.name(), ""),
        Target::Person(who) => (here.find_player(who).map_or("", |it| it.name()), ""),
        Target::Trial => ("Trial Board", "trial"),
    };
    (name.into(), id)
}

pub fn detail_names(here: Here<'_>, index: usize) -> impl Iterator<Item = &str> {
    let names = here.room.details.get_index(index).map(|(names, _)| names);
    names.into_iter().flat_map(|names| names.split(',')).map(str::trim)
}

/// The room's description as the dungeon now stands.
pub fn description(here: Here<'_>) -> &str {
    match change(here) {
        _ if !here.has_light() => here.room.dark_description.as_deref().unwrap_or(DARK),
        Some(nth) => &here.room.changes[nth].text,
        None => &here.room.description,
    }
}

/// The same, of an object, an item or a puzzle.
pub fn description_of(here: Here<'_>, thing: Thing) -> &str {
    let (first, changes) = match thing {
        Thing::Object(id) => (&here.world[id].description, &here.world[id].changes),
        Thing::Item(id) => (&here.world[id].description, &here.world[id].changes),
        Thing::Puzzle(id) => (&here.world[id].def.description, &here.world[id].def.changes),
        _ => return "",
    };
    let shown = (0..changes.len()).rfind(|&nth| here.shows(None, Sight::Description(thing, nth)));
    shown.map_or(first, |nth| &changes[nth].text)
}

/// The text of each detail that can be seen.
pub fn details(here: Here<'_>) -> impl ExactSizeIterator<Item = &str> {
    here.room.details.values().map(String::as_str).take(if here.has_light() {
        usize::MAX
    } else {
        0
    })
}

/// The place of the change that has replaced the room's first description.
pub fn change(here: Here) -> Option<usize> {
    (0..here.room.changes.len())
        .rfind(|&nth| here.shows(None, Sight::Description(Thing::Room(here.id), nth)))
}

/// The place of the room's tip that applies to this player.
pub fn tip(here: Here, who: CharacterId) -> Option<usize> {
    let shown = |&nth: &usize| here.shows(Some(who), Sight::Tip(here.id, nth));
    // A room's tip is the wrong advice for someone at a trial.
    let nth =
        (0..here.room.tips.len()).find(shown).filter(|_| trials::board(here, who).is_none())?;
    // So is how to join a crew, for someone who has.
    let has_followed =
        here.player(who).visit.is_in_crew && here.room.tips[nth].text.contains("`solve");
    (!has_followed).then_some(nth)
}

/// Where it stands among the room's puzzles, objects or loose items of the same name, if there are any.
pub fn place_among_namesakes(here: Here, target: &Target) -> Option<usize> {
    fn place<T: PartialEq + Copy>(
        it: T,
        all: impl Iterator<Item = T>,
        is_alike: impl Fn(T) -> bool,
    ) -> Option<usize> {
        let (mut place, mut count) = (None, 0);
        for other in all.filter(|&other| is_alike(other)) {
            place = place.or((other == it).then_some(count));
            count += 1;
        }
        place.filter(|_| count > 1)
    }
    let world = here.world;
    match *target {
        Target::Puzzle(id) => {
            place(id, puzzles::all(here), |it| world[it].def.name == world[id].def.name)
        }
        Target::Object(id) => place(id, objects::all(here), |it| {
            world[it].name == world[id].name && objects::is_seen(here, it)
        }),
        Target::Item(id) => {
            let floor = objects::piles(world, here.floor()).map(|(item, _)| item);
            place(id, floor, |it| world[it].name == world[id].name)
        }
        _ => None,
    }
}

/// Every sentence that looking round would show.
pub fn sentences(here: Here<'_>) -> impl Iterator<Item = &str> {
    let prose = std::iter::once(description(here))
        .chain(puzzles::all(here).map(move |puzzle| description_of(here, Thing::Puzzle(puzzle))))
        .chain(objects::seen(here).map(move |object| description_of(here, Thing::Object(object))))
        .chain(details(here));
    prose.flat_map(|text| text.split_inclusive(". "))
}
