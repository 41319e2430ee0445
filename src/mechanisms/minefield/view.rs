//! A minefield on the general grid. An untrodden tile looks the same, mined or not.

use super::STRIDE;
use super::floor::{BLOWN, FLAG, Floor, TRODDEN};
use crate::mechanisms::Kind;
use crate::mechanisms::deduction::{MARK, Sheet, WIPE};
use crate::mechanisms::grid::{Cell, Face, FaceState, GridView, Tally, Tap, Tool, members};

const PENNANT: &str = "M7 21V4l11 4.5L7 13";
const CRATER: &str = "M12 3v18M3 12h18M6 6l12 12M18 6 6 18";
const PLATE: &str = "M12 3l9 9-9 9-9-9zm0 6 3 3-3 3-3-3z";

pub fn of(floor: &Floor, sheet: &Sheet) -> GridView {
    let (grid, survey) = (floor.grid, floor.survey(sheet));
    let found_round = |cell: usize| (floor.round[cell] & survey.found).count_ones();
    let overdone = survey.trodden & grid.all_where(|it| found_round(it) > floor.count(it));
    let face = |at: Cell| {
        let cell = grid.index(at);
        let pictured = |path: &'static str, text, spoken| Face {
            path: Some(path.into()),
            ..Face::new(text, spoken)
        };
        match sheet.entries[cell] {
            TRODDEN => {
                let count = floor.count(cell);
                let state = match () {
                    () if overdone & 1 << cell != 0 => FaceState::Broken,
                    () if floor.plates & 1 << cell != 0 => FaceState::Lit,
                    () => FaceState::Plain,
                };
                let face = Face::new(count.to_string(), format!("counts {count}"));
                Face { state, tint: Some(count as u8), tap: Tap::Nothing, ..face }
            }
            BLOWN => Face { tap: Tap::Nothing, ..pictured(CRATER, "*", "crater") },
            _ if sheet.marks[cell] == FLAG => Face {
                tap: Tap::Send(WIPE.with(at).to_string()),
                ..pictured(PENNANT, "M", "marked mine")
            },
            _ if floor.plates & 1 << cell != 0 => pictured(PLATE, "P", "plate"),
            _ => Face::empty("unknown"),
        }
    };
    let too_many = |cell| {
        format!("The {} at {} has too many mines marked.", floor.count(cell), grid.cell(cell))
    };
    let working =
        survey.trodden & grid.all_where(|it| floor.round[it] & survey.unknown & !floor.plates != 0);
    let (plates, reached) = (floor.plates & !survey.trodden, floor.plates & survey.trodden);
    GridView {
        tools: vec![Tool::new("Step", STRIDE), Tool::new("Mark a mine", MARK)],
        notes: members(overdone).take(1).map(too_many).collect(),
        remaining: format!(
            "Plates to reach: {}. Counts that touch unknown tiles: {}.",
            grid.names(plates),
            grid.names(working)
        ),
        tally: Tally {
            done: reached.count_ones(),
            total: floor.plates.count_ones(),
            what: "plates reached".into(),
            ..Tally::default()
        },
        ..GridView::new(
            Kind::Minefield,
            "Counts, marks and plates; any other tile is unknown",
            grid,
            face,
        )
    }
}
