//! The things that a name may stand for, each with the words that pick it.

use super::names::words;
use crate::content::format::{Approach, ObjectType};
use crate::game::query::{
    Here, approaches, company, dangers, objects, puzzles, things, trials, ways,
};
use crate::game::state::{Candidate, Items, Target};
use crate::rules::character::CharacterId;
use crate::world::{ObjectId, PuzzleId};

fn of(here: Here, target: Target, keywords: &[String], kind: Option<&str>) -> Candidate {
    let (name, id) = things::label(here, &target);
    let (name, id) = (name.into_owned(), id.to_owned());
    let keywords = keywords.iter().cloned().chain(kind.map(str::to_owned)).collect();
    Candidate { target, name, id, keywords }
}

/// A target under one of several names.
pub fn named(target: Target, name: &str) -> Candidate {
    Candidate { target, name: name.to_owned(), id: String::new(), keywords: Vec::new() }
}

pub fn puzzles(here: Here, puzzles: impl IntoIterator<Item = PuzzleId>) -> Vec<Candidate> {
    let candidate = |id: PuzzleId| {
        let puzzle = &here.world[id];
        let kind = if puzzle.keeper.is_some() { "keeper riddle" } else { "puzzle" };
        of(here, Target::Puzzle(id), &puzzle.def.keywords, Some(kind))
    };
    puzzles.into_iter().map(candidate).collect()
}

pub fn all_puzzles(here: Here) -> Vec<Candidate> {
    self::puzzles(here, puzzles::all(here))
}

/// The names of a puzzle's steps or valves.
pub fn parts(here: Here<'_>, puzzle: PuzzleId) -> &[String] {
    here.world[puzzle].controls().map_or(&[], |it| &it.parts)
}

pub fn approaches(
    here: Here,
    who: CharacterId,
    wanted: impl Fn(&Approach) -> bool,
) -> Vec<Candidate> {
    let unsolved = puzzles::unsolved(here).into_iter();
    let visible = unsolved.flat_map(|puzzle| approaches::visible(here, who, puzzle));
    let candidate = |id| {
        let (puzzle, approach) = here.world.approach(id);
        let keywords = [&puzzle.def.keywords[..], &approach.keywords].concat();
        let candidate = of(here, Target::Approach(id), &keywords, Some(&puzzle.def.name));
        Candidate { id: format!("{} {}", puzzle.def.id, candidate.id), ..candidate }
    };
    visible.filter(|&id| wanted(&here.world[id])).map(candidate).collect()
}

/// Approaches whose name begins with this word, as "Splice the Winch" does with `splice`.
pub fn approaches_called(here: Here, who: CharacterId, verb: &str) -> Vec<Candidate> {
    approaches(here, who, |approach| words(&approach.name).first().is_some_and(|it| it == verb))
}

pub fn far_gates(here: Here) -> Vec<Candidate> {
    let candidate = |id| of(here, Target::FarGate(id), &here.world[id].def.keywords, None);
    puzzles::far_gates(here).into_iter().map(candidate).collect()
}

pub fn objects(here: Here, wanted: impl Fn(ObjectId) -> bool) -> Vec<Candidate> {
    let candidate = |id| of(here, Target::Object(id), &here.world[id].keywords, None);
    objects::seen(here).filter(|&object| wanted(object)).map(candidate).collect()
}

fn items(here: Here, items: &Items, with_party_pack: bool) -> Vec<Candidate> {
    let keys = objects::party_pack(here).filter(|_| with_party_pack);
    let items = objects::piles(here.world, items).map(|(item, _)| item).chain(keys);
    items.map(|id| of(here, Target::Item(id), &here.world[id].keywords, None)).collect()
}

pub fn floor(here: Here) -> Vec<Candidate> {
    items(here, here.floor(), false)
}

pub fn all_items(here: Here) -> Vec<Candidate> {
    let items = here.world.dungeon.items.values();
    items.map(|item| of(here, Target::Item(here.world.id(item)), &item.keywords, None)).collect()
}

/// What a player carries, and the party pack.
pub fn carried(here: Here, who: CharacterId) -> Vec<Candidate> {
    items(here, &here.player(who).member.items, true)
}

pub fn traps(here: Here) -> Vec<Candidate> {
    let candidate = |id| of(here, Target::Trap(id), &here.world[id].keywords, Some("trap"));
    dangers::found_traps(here).map(candidate).collect()
}

pub fn warden(here: Here) -> Option<Candidate> {
    dangers::wardens(here).next().map(|_| of(here, Target::Warden, &["roused".to_owned()], None))
}

pub fn side_ways(here: Here) -> Vec<Candidate> {
    let candidate = |to| of(here, Target::SideWay(to), &[], Some("side way"));
    ways::side_ways(here).into_iter().map(candidate).collect()
}

pub fn seen_rooms(here: Here) -> Vec<Candidate> {
    let seen = here.ledger().visited.iter().filter_map(|id| here.world.find(id));
    seen.map(|room| of(here, Target::Room(room), &[], None)).collect()
}

/// The puzzles and objects of every room that the party has seen.
pub fn seen_fixtures(here: Here) -> Vec<Candidate> {
    let world = here.world;
    let rooms: Vec<_> =
        here.ledger().visited.iter().filter_map(|id| world.dungeon.rooms.get(id)).collect();
    let seen = rooms.iter().flat_map(|room| objects::seen_in(here, room));
    let mut all = self::puzzles(
        here,
        rooms.iter().flat_map(|room| puzzles::known_in(here, room)).map(|it| world.id(it)),
    );
    all.extend(seen.map(|id| of(here, Target::Object(id), &world[id].keywords, None)));
    all
}

/// The dungeon's people and keepers, seen or not.
pub fn all_people(here: Here) -> Vec<Candidate> {
    let (world, dungeon) = (here.world, &here.world.dungeon);
    let people = dungeon.objects.values().filter(|it| it.r#type == ObjectType::Person);
    let people = people.map(|it| of(here, Target::Object(world.id(it)), &it.keywords, None));
    let keepers = dungeon.puzzles.values().filter(|it| it.keeper.is_some());
    let keepers = keepers.map(|it| of(here, Target::Puzzle(world.id(it)), &it.def.keywords, None));
    people.chain(keepers).collect()
}

/// What the journal holds, wherever it was read.
pub fn clues(here: Here) -> Vec<Candidate> {
    let (world, read) = (here.world, here.ledger().journal.read.keys());
    let object =
        |id| world.find(id).map(|id| of(here, Target::Object(id), &world[id].keywords, None));
    let item = |id| world.find(id).map(|id| of(here, Target::Item(id), &world[id].keywords, None));
    read.filter_map(|id| object(id).or_else(|| item(id))).collect()
}

/// The others here. In a crowd, only those whose names begin like `text`, so that it costs little.
pub fn people(here: Here, who: CharacterId, text: &str) -> Vec<Candidate> {
    let initial = |text: &str| words(text).first().and_then(|word| word.chars().next());
    let wanted = initial(text).filter(|_| company::is_crowded(here));
    let others = here.players().filter(|other| other.id() != who);
    let likely = others.filter(|other| wanted.is_none() || initial(other.name()) == wanted);
    likely.map(|other| named(Target::Person(other.id()), other.name())).collect()
}

/// Everything that can be examined.
pub fn everything(here: Here, who: CharacterId, text: &str) -> Vec<Candidate> {
    let world = here.world;
    let mut all = all_puzzles(here);
    for id in puzzles::all(here) {
        let name = Some(&*world[id].def.name);
        all.extend(
            parts(here, id).iter().map(|it| of(here, Target::Part(id, it.clone()), &[], name)),
        );
        let multi_parts = world[id].multi_parts.iter().filter_map(|it| world.find(it));
        all.extend(
            multi_parts.map(|it| of(here, Target::MultiPart(it), &world[it].keywords, None)),
        );
    }
    for index in 0..things::details(here).len() {
        all.extend(
            things::detail_names(here, index).map(|name| named(Target::Detail(index), name)),
        );
    }
    let hazards = dangers::hazards(here).into_iter();
    all.extend(hazards.map(|id| of(here, Target::Hazard(id), &world[id].keywords, None)));
    all.extend(warden(here));
    all.extend(trials::is_in_one(here, who).then(|| of(here, Target::Trial, &[], None)));
    all.extend(far_gates(here));
    all.extend(self::objects(here, |_| true));
    all.extend(floor(here));
    all.extend(carried(here, who));
    all.extend(traps(here));
    all.extend(side_ways(here));
    all.extend(people(here, who, text));
    all
}
