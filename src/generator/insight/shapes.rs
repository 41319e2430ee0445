//! Tricks with a shape to them: a walk on the map, the map from above, and two punched cards.

use std::collections::BTreeMap;

use super::drawn::{Answer, Drawn, row};
use crate::content::format::Direction;
use crate::generator::clues::joined;
use crate::generator::draft::Draft;
use crate::rules::dice::Dice;
use crate::rules::text::list;

/// The ways from one of `rooms` to the others, none of which is ever shut.
fn ways(draft: &Draft, rooms: &[usize], from: usize) -> Vec<(Direction, usize)> {
    let among = |id| rooms.iter().copied().find(|&room| draft.pack.rooms[room].id == id);
    draft.pack.rooms[from]
        .exits
        .iter()
        .filter_map(|(&way, exit)| Some((way, among(exit.to.clone())?)))
        .collect()
}

/// With `homeward`, the answer is the way back.
pub fn route(draft: &mut Draft, rooms: &[usize], steps: usize, homeward: bool) -> Drawn {
    let (mut walk, mut taken) = (vec![rooms[draft.dice.below(rooms.len())]], Vec::new());
    while taken.len() < steps {
        let mut onward = ways(draft, rooms, walk[taken.len()]);
        draft.dice.shuffle(&mut onward);
        let least_trodden =
            onward.into_iter().min_by_key(|(_, to)| walk.iter().filter(|it| *it == to).count());
        let Some((way, to)) = least_trodden else { break };
        walk.push(to);
        taken.push(way);
    }
    if homeward {
        taken = taken.into_iter().rev().map(Direction::opposite).collect();
    }
    let is_decoy = |way: &&Direction| way.offset()[2] == 0 && !taken.contains(way);
    let decoys = Direction::ALL.iter().filter(is_decoy).map(ToString::to_string).collect();
    let names = walk.iter().map(|&room| format!("the {}", draft.room_name(room)));
    Drawn::new(Answer::Steps { order: taken.iter().map(ToString::to_string).collect(), decoys })
        .with("rooms", format!("from {}", joined(names, ", to ")))
}

/// `None` if the rooms make a line or a block, which would need no map.
pub fn shape(draft: &Draft, rooms: &[usize], south_up: bool) -> Option<Drawn> {
    let (mut cells, mut pending) = (BTreeMap::from([(rooms[0], [0, 0])]), vec![rooms[0]]);
    while let Some(room) = pending.pop() {
        for (way, to) in ways(draft, rooms, room) {
            let ([x, y], [east, south, _]) =
                (cells[&room], if south_up { way.opposite() } else { way }.offset());
            pending.extend(cells.insert(to, [x + east, y + south]).is_none().then_some(to));
        }
    }
    let span = |axis: usize| {
        Some(cells.values().map(|it| it[axis]).min()?..=cells.values().map(|it| it[axis]).max()?)
    };
    let (across, down) = (span(0)?, span(1)?);
    let line = |y| across.clone().map(|x| cells.values().any(|&it| it == [x, y])).collect();
    let rows: Vec<Vec<bool>> = down.map(line).collect();
    let mut names: Vec<_> =
        rooms.iter().map(|&room| format!("the {}", draft.room_name(room))).collect();
    names.sort_unstable();
    rows.concat()
        .contains(&false)
        .then(|| Drawn::new(Answer::Cells(rows)).with("rooms", list(&names, "and")))
}

/// With `turned`, the second card is shown from the back.
pub fn overlay(dice: &mut Dice, width: usize, turned: bool) -> Drawn {
    // Each row has a cell of each sort, so neither card is the answer, whichever way it faces.
    let sorts = [(true, true), (true, false), (false, true)];
    let mut line = |_| {
        let mut cells: Vec<_> =
            sorts.into_iter().chain((sorts.len()..width).map(|_| sorts[dice.below(3)])).collect();
        dice.shuffle(&mut cells);
        cells
    };
    let grid: Vec<Vec<_>> = (0..3).map(&mut line).collect();
    let card = |hole: fn(&(bool, bool)) -> bool, turned: bool| {
        let lines = grid.iter().map(|cells| {
            let holes = row(&cells.iter().map(hole).collect::<Vec<_>>());
            if turned { joined(holes.chars().rev(), " ") } else { joined(holes.chars(), " ") }
        });
        format!("```\n{}\n```", joined(lines, "\n"))
    };
    Drawn::new(Answer::Cells(
        grid.iter().map(|cells| cells.iter().map(|it| it.0 && it.1).collect()).collect(),
    ))
    .with("one", card(|it| it.0, false))
    .with("two", card(|it| it.1, turned))
}
