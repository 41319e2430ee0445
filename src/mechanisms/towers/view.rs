//! A Towers board on the general grid.

use super::skyline::{Skyline, in_sight};
use super::{BUILD, named};
use crate::mechanisms::Kind;
use crate::mechanisms::deduction::{Clues, MARK, Sheet, WIPE};
use crate::mechanisms::grid::{
    Cell, EdgeClue, Face, FaceState, GridView, Part, Side, Tally, Tap, Tool, members,
};

pub fn of(skyline: &Skyline, sheet: &Sheet) -> GridView {
    let grid = skyline.grid();
    let twins = grid.all_where(|it| skyline.taken(sheet, it) & 1 << sheet.entries[it] != 0);
    let face = |at: Cell| {
        let cell = grid.index(at);
        let (height, is_given) = (sheet.entries[cell], skyline.given[cell] != 0);
        let state = match () {
            () if twins & 1 << cell != 0 => FaceState::Broken,
            () if is_given => FaceState::Fixed,
            () => FaceState::Plain,
        };
        let tap = if is_given { Tap::Nothing } else { Tap::Tool };
        match height {
            0 => Face {
                marks: named(sheet.marks[cell]).into_iter().map(Into::into).collect(),
                ..Face::empty("empty")
            },
            _ => Face { state, tap, ..Face::new(height.to_string(), format!("height {height}")) },
        }
    };
    let ends = skyline.lines().flat_map(|line| [(line, 0), (line, 1)]);
    let clues: Vec<_> = ends
        .filter_map(|(line, end)| Some((skyline.part(line), clue(skyline, sheet, line, end)?)))
        .collect();
    let twin = members(twins).next().map(|it| {
        format!("The {} at {} has a twin in its row or column.", sheet.entries[it], grid.cell(it))
    });
    let unmet = clues.iter().find(|(_, it)| it.face.state == FaceState::Broken);
    let unmet = unmet
        .map(|(part, it)| format!("{} cannot have {} from that end.", part.name(), it.face.spoken));
    let tools = (1..=skyline.side).flat_map(|it| {
        [(BUILD, ""), (MARK, "?")].map(|(verb, doubt)| Tool {
            value: Some(it.to_string().into()),
            ..Tool::new(format!("{it}{doubt}"), verb)
        })
    });
    let done = skyline.lines().filter(|&line| skyline.is_right(sheet, line)).count() as u32;
    GridView {
        clues: clues.into_iter().map(|(_, clue)| clue).collect(),
        tools: tools.chain([Tool::new("Wipe", WIPE)]).collect(),
        notes: twin.or(unmet).into_iter().collect(),
        remaining: format!("Empty: {}.", grid.names(grid.all_where(|it| sheet.entries[it] == 0))),
        tally: Tally {
            done,
            total: skyline.lines().len() as u32,
            what: "lines right".into(),
            ..Tally::default()
        },
        ..GridView::new(Kind::Towers, "Towers, and their heights", grid, face)
    }
}

/// It is judged by the towers that run unbroken from its edge.
fn clue(skyline: &Skyline, sheet: &Sheet, line: usize, end: usize) -> Option<EdgeClue> {
    let wanted = Some(skyline.clues[line][end]).filter(|&it| it != 0)?;
    let mut towers: Vec<_> = skyline.cells(line).map(|it| sheet.entries[it]).collect();
    if end == 1 {
        towers.reverse();
    }
    let near = || towers.iter().copied().take_while(|&it| it != 0);
    let (seen, still_taller) = (in_sight(near()), skyline.side as u8 - near().max().unwrap_or(0));
    let state = match () {
        () if seen + still_taller.min(1) > wanted || seen + still_taller < wanted => {
            FaceState::Broken
        }
        () if skyline.is_right(sheet, line) => FaceState::Lit,
        () => FaceState::Plain,
    };
    let (side, line) = match skyline.part(line) {
        Part::Column(column) => ([Side::Top, Side::Bottom][end], column),
        _ => ([Side::Left, Side::Right][end], line),
    };
    Some(EdgeClue {
        side,
        line: line as u32,
        face: Face { state, ..Face::new(wanted.to_string(), format!("{wanted} in sight")) },
    })
}
