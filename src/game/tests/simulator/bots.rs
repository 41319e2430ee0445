//! What simulated players type.

use std::collections::BTreeMap;

use super::invariants::Auditor;
use super::panels::Panels;
use crate::content::format::Occasion;
use crate::game::view::{PuzzleView, Status, ThingKind};
use crate::rules::dice::Dice;
use crate::scheduler::table::Table;

fn unsolved(panels: &Panels) -> impl Iterator<Item = &PuzzleView> {
    panels.puzzles().filter(|puzzle| puzzle.status != Status::Solved)
}

/// The moves that would solve a mechanism as it is stored, if it is open to play.
fn solution(table: &Table, panels: &Panels, view: &PuzzleView) -> Option<Vec<String>> {
    let puzzle = &table.world.dungeon.puzzles[&view.id];
    let mechanism = puzzle.mechanism.as_ref().filter(|_| view.board.is_some())?;
    let stored =
        table.disk.room(&panels.room.as_ref()?.id).puzzles.remove(&view.id).unwrap_or_default();
    let state = stored.mechanism.unwrap_or_else(|| mechanism.deal(puzzle.seed));
    let moves = mechanism.solution(&state).into_iter().map(|line| format!("{line} on {}", view.id));
    stored.failure.is_none().then(|| moves.collect())
}

fn solutions(table: &Table, panels: &Panels) -> Vec<Vec<String>> {
    unsolved(panels).filter_map(|view| solution(table, panels, view)).collect()
}

/// What sets off each of the pack's interactions that could be typed here.
fn interactions(table: &Table, panels: &Panels) -> Vec<String> {
    let world = &table.world;
    let room = panels.room.as_ref().and_then(|room| world.find(&room.id));
    let all = room.into_iter().flat_map(|room| world.interactions.in_room(room));
    let typed = all.map(|id| &world[id].on).filter(|on| on.occasion() == Occasion::Typed);
    typed.map(|on| on.command(on.item.as_deref(), on.target.as_deref())).collect()
}

/// What takes a place at each crew puzzle here, and deals its stage.
fn crew_calls(table: &Table, panels: &Panels) -> Vec<String> {
    let crews = unsolved(panels).filter(|it| table.world.dungeon.puzzles[&it.id].is_for_a_crew());
    crews.flat_map(|it| [format!("solve {}", it.id), "begin".to_owned()]).collect()
}

/// The next right move at a crew puzzle here or, between stages, what leads to another.
fn crew_work(table: &Table, panels: &Panels) -> Vec<String> {
    let is_crews = |it: &&PuzzleView| table.world.dungeon.puzzles[&it.id].is_for_a_crew();
    let work = |view: &PuzzleView| {
        let next = solution(table, panels, view).and_then(|moves| moves.into_iter().next());
        match next {
            Some(next) => vec![next.clone(), next, format!("solve {}", view.id)],
            None => vec![format!("solve {}", view.id), "begin".to_owned()],
        }
    };
    unsolved(panels).filter(is_crews).flat_map(work).collect()
}

/// One whim, or now and then a chain of two.
pub fn line(table: &Table, panels: &Panels, chance: &mut Dice) -> Option<String> {
    // A stage takes several right moves in a row, which whims alone would seldom make.
    if chance.below(3) == 0
        && let Some(work) = chance.pick(&crew_work(table, panels))
    {
        return Some(work.clone());
    }
    let first = (0..4).find_map(|_| whim(table, panels, chance))?;
    let second = (chance.below(10) == 0).then(|| whim(table, panels, chance)).flatten();
    Some(second.map(|second| format!("{first}; {second}")).unwrap_or(first))
}

/// Anything that the screen offers, a right move, or a wrong one.
fn whim(table: &Table, panels: &Panels, chance: &mut Dice) -> Option<String> {
    let (room, pack) = (panels.room.as_ref()?, panels.inventory.as_ref()?);
    let friend = chance.pick(&super::NAMES).unwrap();
    let lines: Vec<String> = match chance.below(13) {
        11 => interactions(table, panels),
        12 => crew_calls(table, panels),
        0 | 1 => room.exits.iter().map(|exit| exit.direction.to_string()).collect(),
        10 => {
            let rooms = table.world.dungeon.rooms.values();
            let seen =
                rooms.filter(|room| table.disk.facts.iter().any(|(from, _)| *from == room.id));
            seen.map(|room| format!("go to {}", room.name)).collect()
        }
        2 | 3 => {
            let things =
                room.things.iter().filter(|thing| !matches!(thing.kind, ThingKind::Detail));
            things
                .chain(room.people.iter().map(AsRef::as_ref))
                .chain(&pack.carried)
                .flat_map(|thing| &thing.actions)
                .map(|action| action.command.to_string())
                .collect()
        }
        4 | 5 => unsolved(panels)
            .flat_map(|puzzle| {
                puzzle
                    .approaches
                    .iter()
                    .map(|way| way.command.clone())
                    .chain(puzzle.actions.iter().map(|a| a.command.to_string()))
            })
            .collect(),
        6 | 7 => solutions(table, panels)
            .into_iter()
            .flat_map(|moves| moves.into_iter().next())
            .collect(),
        8 => {
            let garble = |c: char| {
                if c.is_ascii_digit() { char::from(b'0' + chance.below(10) as u8) } else { c }
            };
            let last: String = solutions(table, panels)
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
                "persist",
                "lure",
                "buy luck",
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
                "trial manual",
                "begin afresh",
                "crew leave",
            ]
            .map(String::from)
            .into()
        }
    };
    chance.pick(&lines).cloned()
}

/// Everything worth doing in this room, with the answers known and honest dice.
fn chores(table: &Table, panels: &Panels) -> Vec<String> {
    let mut lines = vec!["trial leave".to_owned(), "search".to_owned()];
    for thing in panels
        .room
        .iter()
        .flat_map(|room| room.things.iter())
        .filter(|thing| matches!(thing.kind, ThingKind::Object))
    {
        let useful = |command: &String| {
            ["open ", "pull ", "press ", "wedge "].iter().any(|verb| command.starts_with(verb))
        };
        lines.extend(thing.actions.iter().map(|action| action.command.to_string()).filter(useful));
    }
    let things = panels.room.iter().flat_map(|room| room.things.iter());
    let objects = things.filter(|thing| matches!(thing.kind, ThingKind::Object));
    lines.extend(objects.map(|thing| format!("examine {}", thing.name)));
    lines.push("take all".to_owned());
    lines.extend(interactions(table, panels));
    lines.extend(crew_calls(table, panels));
    for view in unsolved(panels) {
        let puzzle = &table.world.dungeon.puzzles[&view.id];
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
pub fn finish(table: &mut Table, auditor: &mut Auditor, name: &str) -> bool {
    let mut taken = BTreeMap::new();
    for visit in 1..3000 {
        if table.is_finished() {
            return true;
        }
        let room = table.room_of(name);
        auditor.watch(table);
        // A crew's stage has no solution until it has been dealt.
        for plan in [chores, |table: &Table, panels: &Panels| solutions(table, panels).concat()] {
            for line in plan(table, auditor.panels(name)) {
                if table.room_of(name) == room {
                    table.send(name, &line);
                    table.settle();
                }
            }
            auditor.watch(table);
        }
        let view = auditor.panels(name).room.as_ref().unwrap();
        let open = view.exits.iter().filter(|exit| exit.shut_by.is_none());
        let side = view.things.iter().filter(|thing| thing.kind == ThingKind::Way);
        let ways = open.map(|exit| exit.direction.to_string());
        let ways = ways.chain(side.map(|way| format!("enter {}", way.name)));
        let ways = ways.map(|way| (room.clone(), way));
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
