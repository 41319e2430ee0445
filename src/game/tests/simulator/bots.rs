//! What simulated players type.

use std::collections::BTreeMap;

use crate::game::Table;
use crate::game::scene::{Scene, Seat};
use crate::game::view::{Status, ThingKind};
use crate::rules::dice::Dice;
use crate::rules::mechanism::Rules;

/// Reads a player's surroundings from a copy of their room. `None` while they are between rooms.
fn survey<T>(table: &Table, name: &str, read: impl FnOnce(&Scene, Seat) -> T) -> Option<T> {
    let who = Table::id(name);
    let (id, room) = table.rooms.iter().find(|(_, room)| room.live.players.contains_key(&who))?;
    let (mut live, mut dice) = (room.live.clone(), Dice::new(0));
    let seat = live.players.get_index_of(&who)?;
    let index = table.dungeon.rooms.get_index_of(id)?;
    Some(read(
        &Scene::new(&table.dungeon, &table.tuning, index, &mut live, table.now, &mut dice),
        seat,
    ))
}

fn solutions(scene: &Scene) -> Vec<Vec<String>> {
    let playable = scene.unsolved().into_iter().filter(|puzzle| scene.is_playable(puzzle));
    let moves = |puzzle: &crate::content::Puzzle| {
        let moves = puzzle.mechanism.as_ref()?.solution(&scene.mechanism_state(puzzle)?);
        Some(moves.iter().map(|line| format!("{line} on {}", puzzle.def.id)).collect())
    };
    playable.filter_map(moves).collect()
}

/// Anything that the screen offers, a right move, or a wrong one.
pub fn whim(table: &Table, name: &str, chance: &mut Dice) -> Option<String> {
    survey(table, name, |scene, seat| {
        let (room, pack) = (scene.room_view(seat), scene.inventory_view(seat));
        let puzzles: Vec<_> =
            scene.unsolved().into_iter().map(|puzzle| scene.puzzle_view(seat, puzzle)).collect();
        let friend = chance.pick(&super::NAMES).unwrap();
        let lines: Vec<String> = match chance.below(10) {
            0 | 1 => room.exits.iter().map(|exit| exit.direction.to_string()).collect(),
            2 | 3 => {
                let things =
                    room.things.iter().filter(|thing| !matches!(thing.kind, ThingKind::Detail));
                things
                    .chain(&room.people)
                    .chain(&pack.carried)
                    .flat_map(|thing| &thing.actions)
                    .map(|action| action.command.clone())
                    .collect()
            }
            4 | 5 => puzzles
                .iter()
                .flat_map(|puzzle| {
                    puzzle
                        .approaches
                        .iter()
                        .map(|way| way.command.clone())
                        .chain(puzzle.actions.iter().map(|a| a.command.clone()))
                })
                .collect(),
            6 | 7 => {
                solutions(scene).into_iter().flat_map(|moves| moves.into_iter().next()).collect()
            }
            8 => {
                let garble = |c: char| {
                    if c.is_ascii_digit() { char::from(b'0' + chance.below(10) as u8) } else { c }
                };
                let last: String = solutions(scene)
                    .concat()
                    .pop()
                    .unwrap_or_default()
                    .chars()
                    .map(garble)
                    .collect();
                vec![last, format!("answer {}", chance.next_u64())]
            }
            _ => {
                let give = format!("give all to {friend}");
                [
                    &give,
                    "retry",
                    "again",
                    "1",
                    "search",
                    "hide",
                    "rest",
                    "regroup",
                    "drop all",
                    "take all",
                    "trial",
                    "twist 2 +1",
                    "trial join",
                ]
                .map(String::from)
                .into()
            }
        };
        chance.pick(&lines).cloned()
    })?
}

/// Everything worth doing in this room, with the answers known and honest dice.
fn chores(scene: &Scene, seat: Seat) -> Vec<String> {
    let mut lines = vec!["trial leave".to_owned(), "search".to_owned()];
    for thing in scene.things().iter().filter(|thing| matches!(thing.kind, ThingKind::Object)) {
        let useful = |command: &&String| {
            ["open ", "pull ", "press ", "wedge "].iter().any(|verb| command.starts_with(verb))
        };
        lines.extend(thing.actions.iter().map(|action| &action.command).filter(useful).cloned());
    }
    lines.push("take all".to_owned());
    lines.extend(solutions(scene).concat());
    for puzzle in scene.unsolved() {
        let view = scene.puzzle_view(seat, puzzle);
        let ways = view
            .approaches
            .iter()
            .filter(|way| way.unavailable.is_none() && puzzle.mechanism.is_none());
        let best = ways
            .filter(|way| !way.result.as_ref().is_some_and(|result| result.contains("clue")))
            .max_by_key(|way| way.chance);
        lines.extend(
            best.iter().flat_map(|way| vec![format!("interact {} {}", view.id, way.number); 6]),
        );
        if view.status == Status::Failed {
            lines.push(format!("reset {}", view.id));
        }
    }
    lines
}

/// Plays alone from wherever things stand, always leaving by the way least lately taken.
pub fn finish(table: &mut Table, name: &str) -> bool {
    let mut taken = BTreeMap::new();
    for visit in 1..3000 {
        if table.is_finished() {
            return true;
        }
        let room = table.room_of(name);
        for line in survey(table, name, chores).unwrap() {
            if table.room_of(name) == room {
                table.send(name, &line);
                table.settle();
            }
        }
        let ways = survey(table, name, |scene, _| {
            let open = scene.exit_views().into_iter().filter(|exit| exit.shut_by.is_none());
            let side = scene.way_candidates().into_iter().map(|way| format!("enter {}", way.name));
            open.map(|exit| exit.direction.to_string()).chain(side).collect::<Vec<_>>()
        });
        let ways = ways.unwrap().into_iter().map(|way| (room.clone(), way));
        if let Some(way) =
            ways.min_by_key(|way| taken.get(way).copied()).filter(|_| table.room_of(name) == room)
        {
            table.send(name, &way.1);
            table.settle();
            if table.room_of(name) != room {
                taken.insert(way, visit);
            }
        }
        table.pass_turns(1);
    }
    false
}
