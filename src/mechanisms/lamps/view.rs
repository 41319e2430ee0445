//! A Lamps board on the general grid.

use super::PLACE;
use super::hall::{Flaw, Hall, LAMP, NO_LAMP};
use crate::mechanisms::Kind;
use crate::mechanisms::deduction::{MARK, Sheet, WIPE};
use crate::mechanisms::grid::{Cell, Face, FaceState, GridView, Tally, Tap, Tool};
use crate::rules::text::capitalise;

const BULB: &str = "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z";
/// The tint of whatever is lit.
const GLOW: u8 = 2;

pub fn of(hall: &Hall, sheet: &Sheet) -> GridView {
    let (grid, light) = (hall.grid, hall.light(sheet));
    // That a cell can no longer be lit is for the players to notice.
    let flaws: Vec<_> =
        hall.flaws(&light).filter(|it| !matches!(it, Flaw::Unlightable(_))).collect();
    let face = |at: Cell| {
        let cell = grid.index(at);
        let is_lit = !hall.is_wall(cell) && light.dark & 1 << cell == 0;
        let wipes = |face| Face { tap: Tap::Send(WIPE.with(at).to_string()), ..face };
        let wall = |face| Face { state: FaceState::Fixed, tap: Tap::Nothing, ..face };
        let face = match hall.number(cell) {
            Some(number) => wall(Face::new(number.to_string(), format!("wall {number}"))),
            None if hall.is_wall(cell) => {
                wall(Face { path: Some("".into()), ..Face::new("#", "wall") })
            }
            None if sheet.entries[cell] == LAMP => {
                wipes(Face { path: Some(BULB.into()), ..Face::new("O", "lamp") })
            }
            None if sheet.marks[cell] == NO_LAMP && is_lit => {
                wipes(Face::new("x", "lit and marked"))
            }
            None if sheet.marks[cell] == NO_LAMP => wipes(Face::new("X", "dark and marked")),
            None if is_lit => Face {
                text: "░".into(),
                path: Some("M12 10v4m-2-2h4".into()),
                ..Face::new("+", "lit")
            },
            None => Face::empty("dark"),
        };
        let is_at_fault = |flaw: &Flaw| matches!(*flaw, Flaw::Dazzled(it) | Flaw::Crowded(it) | Flaw::Short(it) if it == cell);
        let state = if flaws.iter().any(is_at_fault) { FaceState::Broken } else { face.state };
        Face { state, tint: is_lit.then_some(GLOW), ..face }
    };
    let total = hall.floor.count_ones();
    let is_wanting =
        |wall: usize| hall.number(wall) > Some((hall.beside[wall] & light.lamps).count_ones());
    GridView {
        tools: vec![Tool::new("Lamp", PLACE), Tool::new("No lamp", MARK)],
        notes: flaws.iter().take(1).map(|&it| capitalise(&hall.tell(it)) + ".").collect(),
        remaining: format!(
            "Dark: {}. Walls that need more: {}.",
            grid.names(light.dark),
            grid.names(grid.all_where(is_wanting))
        ),
        tally: Tally {
            done: total - light.dark.count_ones(),
            total,
            what: "cells lit".into(),
            ..Tally::default()
        },
        ..GridView::new(Kind::Lamps, "Walls, lamps and lit cells; any other is dark", grid, face)
    }
}
