//! Every mechanism as a terminal shows it.

use super::drawing::Drawing;
use super::grid::DrawnGrid;
use super::{figures, mural};
use crate::game::view::BoardUpdate;
use crate::mechanisms::Board;
use crate::mechanisms::combination::CombinationView;
use crate::mechanisms::gauges::{GaugeBand, GaugesView};
use crate::mechanisms::grid::GridView;
use crate::mechanisms::logic::LogicView;
use crate::mechanisms::pattern::PatternView;
use crate::render::page::{Page, columns};
use crate::render::style::Style;
use crate::render::{crews, reader, words};
use crate::rules::text::count;

pub fn progress(page: &mut Page, board: &Board) {
    if let Some(progress) = words::progress(board) {
        page.label("Progress").meter(Style::Good, progress.done, progress.total);
        page.space(1).plain(&progress.words).end();
    }
}

pub fn board(page: &mut Page, board: &Board) {
    match board {
        Board::Sequence(view) => words::sequence(page, view),
        Board::Combination(view) => combination(page, view),
        Board::Pattern(view) => pattern(page, view),
        Board::Riddle(view) => {
            page.indent(2, 2).text(Style::Speech, &view.question).end();
        }
        Board::Logic(view) => logic(page, view),
        Board::Gauges(view) => gauges(page, view),
        Board::Grid(view) => grid(page.say(&format!("{}:", view.caption)), view, &[]),
        Board::Pilot(_) | Board::Manual(_) | Board::Oracles(_) | Board::CrewGauges(_) => {
            crews::board(page, board)
        }
        Board::Arrow(_) | Board::Spiral(_) | Board::Jigsaw(_) => {
            pictured(page, board, &[], &[1, 2])
        }
    }
}

/// Only what the note of the move has not told.
pub fn after_move(page: &mut Page, update: &BoardUpdate) {
    let board = &update.board;
    let finished = words::progress(board).is_some_and(|progress| progress.done == progress.total);
    match board {
        Board::Sequence(_) | Board::Gauges(_) if finished => {}
        Board::Sequence(view) => {
            progress(page, board);
            words::step_timer(page, view);
        }
        Board::Combination(_) | Board::Riddle(_) => {}
        Board::Pilot(_) | Board::Manual(_) | Board::Oracles(_) | Board::CrewGauges(_) => {
            crews::after_move(page, board)
        }
        Board::Pattern(view) => {
            let entered =
                view.entered.as_ref().and_then(|cells| figures::pattern(page, view, "", cells));
            entered.into_iter().for_each(|drawing| drawing.show(page));
        }
        Board::Logic(view) => words::pairs_so_far(page, view),
        Board::Gauges(view) => {
            gauges(page, view);
            progress(page, board);
        }
        Board::Grid(view) => {
            grid(page, view, &update.bounced);
            progress(page, board);
        }
        Board::Arrow(_) | Board::Spiral(_) | Board::Jigsaw(_) => {
            pictured(page, board, &update.bounced, &[2]);
            progress(page, board);
        }
    }
}

/// A grid with no key, if the page is wide enough.
pub fn cells(page: &mut Page, view: &GridView) -> bool {
    DrawnGrid::new(page, view, &[]).map(|drawn| drawn.drawing.show(page)).is_some()
}

fn grid(page: &mut Page, view: &GridView, bounced: &[String]) {
    let Some(drawn) = DrawnGrid::new(page, view, bounced) else { return reader::grid(page, view) };
    drawn.show(page);
    words::grid_notes(page, view);
}

/// A board with what is uncovered of its mural beside it, shrunk by the first of `shrinks` that fits.
fn pictured(page: &mut Page, board: &Board, bounced: &[String], shrinks: &[usize]) {
    let Some(picture) = mural::uncovered(board) else { return };
    let (done, total) =
        words::progress(board).map_or((0, 0), |progress| (progress.done, progress.total));
    if done == total {
        return mural::whole(page, &picture);
    }
    let drawing = match board {
        Board::Arrow(view) => DrawnGrid::new(page, &view.grid, bounced).map(|drawn| drawn.drawing),
        Board::Spiral(view) => figures::spiral(page, view),
        Board::Jigsaw(view) => figures::jigsaw(page, view),
        _ => None,
    };
    let Some(mut drawing) = drawing else { return reader::board(page, board) };
    for &shrink in shrinks.iter().filter(|_| done > 0) {
        if drawing.add_beside(page, mural::draw(page, &picture, shrink)) {
            break;
        }
    }
    drawing.show(page);
}

fn combination(page: &mut Page, view: &CombinationView) {
    page.indent(2, 2);
    for _ in 0..view.length {
        page.piece(Style::Strong, "[_]").space(1);
    }
    page.say(&words::dials(view));
}

fn pattern(page: &mut Page, view: &PatternView) {
    let blank = vec![String::new(); view.grid().area()];
    let shown = match (&view.target, &view.entered) {
        (Some(target), _) => figures::pattern(page, view, "Target", target),
        (None, Some(entered)) => figures::pattern(page, view, "Last try", entered),
        (None, None) => figures::pattern(page, view, "", &blank),
    };
    let Some(mut drawing) = shown else { return reader::pattern(page, view) };
    let entered = view.entered.as_ref().filter(|_| view.target.is_some());
    if let Some(beside) = entered.and_then(|cells| figures::pattern(page, view, "Last try", cells))
    {
        drawing.add_beside(page, beside);
    }
    drawing.show(page);
    words::pattern_terms(page, view);
}

fn logic(page: &mut Page, view: &LogicView) {
    match view {
        LogicView::Series { terms } => {
            page.indent(2, 2).commas(terms, |page, term| {
                page.text(Style::Strong, term);
            });
            page.plain(", ").piece(Style::Puzzle, "?");
        }
        LogicView::Cipher { ciphertext, key } => {
            page.indent(2, 2).verbatim(Style::Strong, ciphertext);
            if !key.is_empty() {
                page.gap().label("Known").commas(key, |page, (written, plain)| {
                    page.phrase(Style::Plain, &format!("{written} stands for {plain}"));
                });
            }
        }
        LogicView::Matching { .. } | LogicView::Arrangement { .. } => {
            words::logic_lists(page, view)
        }
    }
    page.end();
}

fn gauges(page: &mut Page, view: &GaugesView) {
    match dials(page, view) {
        drawing if drawing.fits(page) => drawing.show(page),
        _ => reader::readings(page, view),
    }
    page.gap().label("One notch up (+1) on each valve");
    for valve in &view.valves {
        page.indent(2, 4).text(Style::Command, &valve.name).plain(": ");
        page.commas(words::effects(view, valve), |page, (gauge, effect)| {
            page.phrase(Style::Plain, &format!("{gauge} {effect:+}"));
        });
    }
    match (view.time_limit, view.turns_left) {
        (Some(limit), Some(left)) => page
            .label("Time")
            .bar(Style::Warning, left, limit)
            .plain(&format!(" {} left", count(left, "turn")))
            .end(),
        (Some(limit), None) => page.say(&words::time_allowed(limit)),
        (None, _) => page.end(),
    };
}

fn dials(page: &Page, view: &GaugesView) -> Drawing {
    let names: Vec<_> = view.gauges.iter().map(|gauge| page.inert(&gauge.name)).collect();
    let longest = |texts: &mut dyn Iterator<Item = usize>| texts.max().unwrap_or(0);
    let name_width = longest(&mut names.iter().map(|name| columns(name)));
    let target_width = longest(&mut view.gauges.iter().map(|gauge| words::target(gauge).len()));
    let (full, empty) = page.glyph(("█", "░"), ("#", "."));
    let mut drawing = Drawing::new(page);
    for (gauge, name) in view.gauges.iter().zip(&names) {
        let style = match gauge.band {
            GaugeBand::Optimal => Style::Good,
            GaugeBand::Borderline => Style::Warning,
            GaugeBand::Critical => Style::Bad,
        };
        drawing.row().put(Style::Strong, name).pad(name_width - columns(name) + 1);
        drawing.put(style, &full.repeat(gauge.reading as usize));
        drawing.put(Style::Faint, &empty.repeat(view.scale.saturating_sub(gauge.reading) as usize));
        drawing.put(
            Style::Plain,
            &format!(" {:>2}  target {:target_width$}  ", gauge.reading, words::target(gauge)),
        );
        drawing
            .put(style, &format!("{} ({})", gauge.band.colour().to_uppercase(), gauge.band.name()));
    }
    drawing
}
