//! Every mechanism in sentences.

use crate::game::view::BoardUpdate;
use crate::mechanisms::Board;
use crate::mechanisms::gauges::GaugesView;
use crate::mechanisms::grid::{Grid, GridView, Part};
use crate::mechanisms::jigsaw::JigsawView;
use crate::mechanisms::logic::LogicView;
use crate::mechanisms::pattern::{PatternView, in_ascii};
use crate::mechanisms::punctuation::spoken;
use crate::mechanisms::spiral::SpiralView;
use crate::render::page::Page;
use crate::render::{crews, words};
use crate::rules::text::{count, list};

const ASK: &str = "Ask about part of it with `row 1`, `column a` or `cell a1`.";

pub fn progress(page: &mut Page, board: &Board) {
    if let Some(progress) = words::progress(board) {
        page.say(&format!("{} of {} {}.", progress.done, progress.total, progress.words));
    }
}

pub fn board(page: &mut Page, board: &Board) {
    if mural(page, board) {
        return;
    }
    match board {
        Board::Sequence(view) => words::sequence(page, view),
        Board::Combination(view) => {
            page.say(&words::dials(view));
        }
        Board::Pattern(view) => pattern(page, view),
        Board::Riddle(view) => {
            page.say(&view.question);
        }
        Board::Logic(view) => logic(page, view),
        Board::Gauges(view) => gauges(page, view),
        Board::Arrow(view) => grid(page, &view.grid),
        Board::Grid(view) => grid(page, view),
        Board::Jigsaw(view) => {
            rows(page, view.grid(), "Tiles, with a letter on each edge", |row| view.describe(row));
            next_gap(page.say(ASK), view);
        }
        Board::Spiral(view) => spiral(page, view),
        Board::Pilot(_) | Board::Manual(_) | Board::Oracles(_) | Board::CrewGauges(_) => {
            crews::board(page, board)
        }
    }
}

/// A short summary: the whole board is there for the asking.
pub fn after_move(page: &mut Page, update: &BoardUpdate) {
    let board = &update.board;
    if board.kind().is_board() || matches!(board, Board::Grid(_)) {
        progress(page, board);
    }
    match board {
        _ if mural(page, board) => {}
        _ if board.crew().is_some() => crews::after_move(page, board),
        Board::Sequence(view) => words::step_timer(page, view),
        Board::Gauges(view) => {
            readings(page, view);
            timer(page, view);
        }
        Board::Spiral(view) => {
            let loose = view.rings.iter().position(|ring| !ring.fixed);
            page.say(&loose.map(|ring| view.describe_edge(ring)).unwrap_or_default());
        }
        Board::Jigsaw(view) => next_gap(page, view),
        Board::Grid(view) => words::grid_notes(page, view),
        _ => {}
    }
}

/// Tells what the mural shows, if the board is solved.
fn mural(page: &mut Page, board: &Board) -> bool {
    let mural = match board {
        Board::Arrow(view) if view.done == view.total => &view.mural,
        Board::Spiral(view) if view.done == view.total => &view.mural,
        Board::Jigsaw(view) if view.done == view.total => &view.mural,
        _ => return false,
    };
    page.label("The mural").plain(&mural.description).end();
    true
}

fn size(grid: Grid) -> String {
    format!("{} by {}", count(grid.width as u32, "column"), count(grid.height as u32, "row"))
}

fn rows(page: &mut Page, grid: Grid, what: &str, describe: impl Fn(Part) -> String) {
    page.say(&format!("{what}, in {}.", size(grid)));
    for row in 0..grid.height {
        page.say(&describe(Part::Row(row)));
    }
}

pub fn grid(page: &mut Page, view: &GridView) {
    rows(page, view.grid(), &view.caption, |row| view.describe(row));
    for column in (0..view.grid().width).map(Part::Column) {
        let clues: Vec<_> = view.describe_clues(column).collect();
        if !clues.is_empty() {
            page.say(&format!("{}. {}", column.name(), clues.join(" ")));
        }
    }
    words::grid_notes(page, view);
    page.say(ASK);
}

fn next_gap(page: &mut Page, view: &JigsawView) {
    if let Some(index) = view.tiles.iter().position(|tile| !tile.locked) {
        let cell = view.grid().cell(index);
        page.say(&format!("Cell {cell} needs {}.", list(&view.needs(cell), "and")));
    }
}

fn spiral(page: &mut Page, view: &SpiralView) {
    let (rings, notches) = (view.rings.len(), view.notches);
    page.say(&format!(
        "{rings} rings, from the outside in, with {notches} notches counted clockwise."
    ));
    let fixed = view.rings.iter().filter(|ring| ring.fixed).count();
    page.say(&if fixed == 1 {
        view.describe_edge(0)
    } else {
        format!("Rings 1 to {fixed} are fixed.")
    });
    for ring in fixed..rings {
        page.say(&view.describe_edge(ring));
    }
    page.say("Ask about one ring with `ring 2`.");
}

pub fn pattern(page: &mut Page, view: &PatternView) {
    let spellings = page.glyph(view.elements.clone(), in_ascii(&view.elements));
    let spell = |cell: &String| {
        let index = view.elements.iter().position(|element| element == cell);
        index.and_then(|index| spellings.get(index)).unwrap_or(cell).clone()
    };
    let shown = view.target.as_ref().map(|cells| ("The pattern to match", cells));
    match shown.or(view.entered.as_ref().map(|cells| ("The last try", cells))) {
        Some((what, cells)) => {
            let cells: Vec<_> = cells.iter().map(spell).collect();
            rows(page, view.grid(), what, |row| view.describe_cells(&cells, row));
            page.say(ASK);
        }
        None => {
            page.say(&format!("An empty grid of {}.", size(view.grid())));
        }
    }
    words::pattern_terms(page, view);
}

fn logic(page: &mut Page, view: &LogicView) {
    match view {
        LogicView::Series { terms } => {
            page.label("The series").plain(&terms.join(", ")).plain(". What comes next?");
        }
        LogicView::Cipher { ciphertext, key } => {
            page.say("The message, letter by letter.");
            for (number, word) in (1..).zip(ciphertext.split_whitespace()) {
                let letters: Vec<_> =
                    word.chars().map(|letter| spoken(&letter.to_string())).collect();
                page.say(&format!("Word {number}: {}.", letters.join(", ")));
            }
            for (written, plain) in key {
                page.plain(&format!("{} stands for {plain}. ", spoken(written)));
            }
        }
        LogicView::Matching { .. } | LogicView::Arrangement { .. } => {
            words::logic_lists(page, view)
        }
    }
    page.end();
}

pub fn readings(page: &mut Page, view: &GaugesView) {
    for gauge in &view.gauges {
        let (target, colour, band) = (words::target(gauge), gauge.band.colour(), gauge.band.name());
        page.say(&format!(
            "{} reads {}, target {target}: {colour}, {band}.",
            gauge.name, gauge.reading
        ));
    }
}

fn timer(page: &mut Page, view: &GaugesView) {
    if let Some(left) = view.turns_left {
        page.say(&format!("{} left.", count(left, "turn")));
    }
}

fn gauges(page: &mut Page, view: &GaugesView) {
    page.say(&format!("The gauges run from 0 to {}.", view.scale));
    readings(page, view);
    for valve in &view.valves {
        let effects = words::effects(view, valve).map(|(gauge, effect)| {
            format!(
                "{} {gauge} by {}",
                if effect > 0 { "raises" } else { "lowers" },
                effect.unsigned_abs()
            )
        });
        page.say(&format!(
            "One notch up on valve {} {}.",
            valve.name,
            list(&effects.collect::<Vec<_>>(), "and")
        ));
    }
    match view.time_limit.filter(|_| view.turns_left.is_none()) {
        Some(limit) => {
            page.say(&words::time_allowed(limit));
        }
        None => timer(page, view),
    }
}
